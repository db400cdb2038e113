package level

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
)

// A Placing is spots turned into tiles.
type Placing struct {
	Tiles []boards.Tile // in the order of the spots
	Moved int           // how many had to be moved to lie on half tiles
	Most  float64       // the farthest move, in tiles

	// Clash, if not nil, has two spots of which one blocks the other either before the move or after it.
	Clash *[2]int
}

// Distances are in half tiles.
const (
	exactSlack = 0.01
	coverSlack = 0.03 // a pixel or so, which games do not count as cover
	sideSlack  = 0.2  // games leave gaps between neighbours, or let their edges overlap
	farthest   = 1e6  // still past every limit
)

// Place puts each spot on the nearest half tile. A layer that lies midway goes whichever way leaves what blocks what
// unchanged. Layers count from the lowest that has a tile, and must be whole numbers.
func Place(spots []Spot, size Size) Placing {
	s := snapper{at: inHalves(spots, size), tiles: make([]boards.Tile, len(spots))}
	all := make([]int, len(spots))
	for i := range all {
		all[i] = i
	}
	s.round(all, 0, 0)
	if s.placing().Moved == 0 {
		return s.placing()
	}
	slices.SortStableFunc(all, func(a, b int) int { return cmp.Compare(s.at[a][Z], s.at[b][Z]) })
	s.under = make([][2]big.Int, len(spots))
	for start := 0; start < len(all); {
		end := start + 1
		for end < len(all) && s.at[all[end]][Z] == s.at[all[start]][Z] {
			end++
		}
		if clash := s.snapLayer(all[start:end], all[:start]); clash != nil {
			s.round(all, 0, 0)
			nearest := s.placing()
			nearest.Clash = clash
			return nearest
		}
		start = end
	}
	return s.placing()
}

// inHalves counts from an origin at which most tiles of the lowest layer lie on half tiles.
func inHalves(spots []Spot, size Size) [][3]float64 {
	low := spots[0].Values
	for _, spot := range spots {
		for axis, value := range spot.Values {
			low[axis] = min(low[axis], value)
		}
	}
	at := make([][3]float64, len(spots))
	for axis, scale := range []float64{2 / size[X], 2 / size[Y], 1} {
		counts := map[int]int{}
		most, phase := 0, 0.0
		for i, spot := range spots {
			at[i][axis] = min((spot.Values[axis]-low[axis])*scale, farthest)
			rest := math.Remainder(at[i][axis], 1)
			hundredths := int(math.Round(100*rest)+100) % 100
			if spot.Values[Z] == low[Z] {
				counts[hundredths]++
			}
			if counts[hundredths] > most {
				most, phase = counts[hundredths], rest
			}
		}
		for i := range at {
			at[i][axis] -= phase
		}
	}
	return at
}

type snapper struct {
	at    [][3]float64
	tiles []boards.Tile
	under [][2]big.Int // for each tile the set of those that wait for it, before the move and after
}

func (s *snapper) round(spots []int, biasX, biasY float64) {
	for _, i := range spots {
		s.tiles[i] = boards.Tile{
			X: int(math.Floor(s.at[i][X] + 0.5 + biasX)),
			Y: int(math.Floor(s.at[i][Y] + 0.5 + biasY)),
			Z: int(math.Round(s.at[i][Z])),
		}
	}
}

func (s *snapper) placing() Placing {
	var p Placing
	low, _ := boards.Bounds(s.tiles)
	for i, t := range s.tiles {
		p.Tiles = append(p.Tiles, t.Moved(-low.X, -low.Y))
		distance := max(math.Abs(s.at[i][X]-float64(t.X)), math.Abs(s.at[i][Y]-float64(t.Y)))
		if distance > exactSlack {
			p.Moved++
			p.Most = max(p.Most, distance/2)
		}
	}
	return p
}

// snapLayer returns the clash of the nearest rounding, unless some rounding has none.
func (s *snapper) snapLayer(layer, lower []int) (first *[2]int) {
	biases := []float64{0, -0.06, 0.06}
	for _, biasX := range biases {
		for _, biasY := range biases {
			s.round(layer, biasX, biasY)
			clash := cmp.Or(s.sideClash(layer), s.coverClash(layer, lower))
			if clash == nil {
				return nil
			}
			first = cmp.Or(first, clash)
		}
	}
	return first
}

func (s *snapper) apart(a, b int) (dx, dy float64) {
	return math.Abs(s.at[a][X] - s.at[b][X]), math.Abs(s.at[a][Y] - s.at[b][Y])
}

func (s *snapper) sideClash(layer []int) *[2]int {
	for i, a := range layer {
		for _, b := range layer[:i] {
			dx, dy := s.apart(a, b)
			wasBeside := math.Abs(dx-2) < sideSlack && dy < 2-sideSlack
			isBeside := s.tiles[a].ShutsLeftOf(s.tiles[b]) || s.tiles[a].ShutsRightOf(s.tiles[b])
			if wasBeside != isBeside {
				return &[2]int{a, b}
			}
		}
	}
	return nil
}

// coverClash compares which tiles wait for which. A cover that tiles in between already imply changes nothing.
func (s *snapper) coverClash(layer, lower []int) *[2]int {
	for _, a := range layer {
		s.under[a] = [2]big.Int{}
		for _, b := range lower {
			dx, dy := s.apart(a, b)
			for when, covers := range [...]bool{max(dx, dy) < 2-coverSlack, s.tiles[a].Covers(s.tiles[b])} {
				if set := &s.under[a][when]; covers {
					set.Or(set, &s.under[b][when]).SetBit(set, b, 1)
				}
			}
		}
		for _, b := range slices.Backward(lower) {
			if s.under[a][0].Bit(b) != s.under[a][1].Bit(b) {
				return &[2]int{a, b}
			}
		}
	}
	return nil
}
