package fit

import (
	"cmp"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/relief"
)

// spareSteps is how many sets a search may try and take back.
const spareSteps = 60

// A flip is a symmetry: left for right, top for bottom, or both, which is half a turn.
type flip struct{ across, down bool }

func (f flip) of(t, last boards.Tile) boards.Tile {
	if f.across {
		t.X = last.X - t.X
	}
	if f.down {
		t.Y = last.Y - t.Y
	}
	return t
}

// symmetriesOf returns the flips that a shape has. A board in the making may lack a few twins, so with none it
// returns the one that comes nearest, if that holds for nine tiles in ten.
func symmetriesOf(tiles []boards.Tile) []flip {
	has := setOf(tiles)
	_, last := boards.Bounds(tiles)
	var exact, nearest []flip
	fewestLone := len(tiles)/10 + 1
	for _, f := range []flip{{across: true}, {down: true}, {true, true}} {
		lone := 0
		for _, t := range tiles {
			if !has[f.of(t, last)] {
				lone++
			}
		}
		if lone == 0 {
			exact = append(exact, f)
		}
		if lone < fewestLone {
			nearest, fewestLone = []flip{f}, lone
		}
	}
	if exact != nil {
		return exact
	}
	return nearest
}

// A search goes depth first, the best-looking change first.
type search struct {
	attempt
	Setting
	given []boards.Tile // as the marks count them
	count int
	last  boards.Tile // the far corner, which fixes the axes
	steps int
}

// A change is a symmetric set of tiles to add or remove. A lower rank looks better.
type change struct {
	tiles []boards.Tile
	rank  [4]int
}

func (s *search) from(tiles []boards.Tile) []boards.Tile {
	s.steps--
	missing := s.count - len(tiles)
	if missing == 0 {
		if s.isEmptiable(tiles) {
			return tiles
		}
		return nil
	}
	changes := s.removals
	if missing > 0 {
		changes = s.additions
	}
	options := changes(tiles)
	slices.SortStableFunc(options, func(a, b change) int { return slices.Compare(a.rank[:], b.rank[:]) })
	for _, c := range options {
		if s.steps < 0 {
			return nil
		}
		if len(c.tiles) > max(missing, -missing) || slices.ContainsFunc(c.tiles, s.isMarked) {
			continue
		}
		next := slices.Concat(tiles, c.tiles)
		if missing < 0 {
			next = without(tiles, c.tiles)
		}
		if fitted := s.from(next); fitted != nil {
			return fitted
		}
	}
	return nil
}

// twins returns a tile and its images, the least first.
func (s *search) twins(t boards.Tile) []boards.Tile {
	set := []boards.Tile{t}
	for _, f := range s.flips {
		set = append(set, f.of(t, s.last))
	}
	slices.SortFunc(set, boards.Tile.Compare)
	return slices.Compact(set)
}

// additions prefers a missing twin, then a place that continues a layer, then a low one, then the middle.
func (s *search) additions(tiles []boards.Tile) (changes []change) {
	ground := relief.Of(tiles)
	has := setOf(tiles)
	tried := map[boards.Tile]bool{}
	for _, under := range tiles {
		for _, step := range [...][2]int{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {-1, 1}} {
			t := boards.Tile{X: under.X + step[0], Y: under.Y + step[1], Z: under.Z + 1}
			if t.Z >= boards.MaxLayers || !ground.Takes(t) || tried[t] {
				continue
			}
			whole := s.twins(t)
			set := slices.DeleteFunc(slices.Clone(whole), func(twin boards.Tile) bool { return has[twin] })
			for _, twin := range set {
				tried[twin] = true
			}
			if canBeLaid(set, ground) {
				tidiness := 2*t.Z - 2*min(neighbours(t, has), 2) + max(step[0], step[1])
				changes = append(changes, change{set, [4]int{len(set) - len(whole), tidiness, t.Z, s.fromMiddle(t)}})
			}
		}
	}
	return changes
}

func canBeLaid(set []boards.Tile, ground *relief.Map) bool {
	for i, t := range set {
		if !ground.Takes(t) || slices.ContainsFunc(set[:i], t.Overlaps) {
			return false
		}
	}
	return true
}

// removals prefers a tile without its twin, then a high one, then one that sticks out.
func (s *search) removals(tiles []boards.Tile) (changes []change) {
	ground := relief.Of(tiles)
	has := setOf(tiles)
	for _, t := range tiles {
		if t.Z == 0 && !s.mayErode || !ground.Shows(t) {
			continue
		}
		whole := s.twins(t)
		set := slices.DeleteFunc(slices.Clone(whole), func(twin boards.Tile) bool { return !has[twin] })
		if set[0] == t && !slices.ContainsFunc(set, func(twin boards.Tile) bool { return !ground.Shows(twin) }) {
			isLone := cmp.Compare(len(set), len(whole))
			changes = append(changes, change{set, [4]int{isLone, -t.Z, neighbours(t, has), -s.fromMiddle(t)}})
		}
	}
	return changes
}

func neighbours(t boards.Tile, has map[boards.Tile]bool) (count int) {
	for _, next := range [...]boards.Tile{t.Moved(-2, 0), t.Moved(2, 0), t.Moved(0, -2), t.Moved(0, 2)} {
		if has[next] {
			count++
		}
	}
	return count
}

// fromMiddle grows with the distance on the screen, where a tile is 3 wide to 4 high.
func (s *search) fromMiddle(t boards.Tile) int {
	dx := 3 * (2*t.X - s.last.X)
	dy := 4 * (2*t.Y - s.last.Y)
	return dx*dx + dy*dy
}
