package replay

import (
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
)

// A view looks for steps in a position.
type view struct {
	*Checker
	groups  []int
	tilesOf map[int][]int // by kind
	gone    []bool
	left    int
	budget  int // positions, for the search of one step
}

func (c *Checker) viewOf(groups []int) *view {
	v := &view{Checker: c, groups: groups, tilesOf: map[int][]int{}, gone: make([]bool, len(groups))}
	for tile, kind := range groups {
		v.gone[tile] = kind == faces.NoGroup
		if !v.gone[tile] {
			v.tilesOf[kind] = append(v.tilesOf[kind], tile)
			v.left++
		}
	}
	return v
}

func (v *view) take(moves []boards.Move) {
	for _, move := range moves {
		v.gone[move[0]], v.gone[move[1]] = true, true
		v.left -= 2
	}
}

func (v *view) isCovered(tile int) bool { return !v.isInView(tile, v.gone) }

func (v *view) isShut(tile int) bool { return !v.gone[tile] && !v.IsFree(tile, v.gone) }

// beside lists all that can block a tile which is in view.
func (v *view) beside(tile int) []int {
	return slices.Concat(v.blockers[tile].Left, v.blockers[tile].Right, v.keys[tile])
}

// kindsInView lists the kinds that are wholly in view. It orders them by their first tile, since the kinds' numbers may
// depend on buried faces.
func (v *view) kindsInView() (kinds []int) {
	for tile, kind := range v.groups {
		if !v.gone[tile] && v.tilesOf[kind][0] == tile && !slices.ContainsFunc(v.tilesOf[kind], v.isCovered) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func (v *view) nextStep() (Step, boards.Verdict) {
	inView := v.kindsInView()
	v.budget = 200_000
	var sets [][]int
	for _, kind := range inView {
		if !slices.ContainsFunc(v.tilesOf[kind], v.isShut) {
			if moves := v.clear(kind); moves != nil {
				return Step{moves, 0}, boards.Yes
			}
		}
		sets = append(sets, []int{kind})
	}
	for depth := 1; depth <= MostKinds; depth++ {
		for _, kinds := range sets {
			if moves := v.clear(kinds...); moves != nil {
				return Step{moves, depth}, boards.Yes
			}
		}
		if v.budget < 0 {
			return Step{}, boards.Undecided
		}
		sets = v.widen(sets, inView)
	}
	return Step{}, boards.No
}

// widen adds one kind to each set in every way that could help: a kind that lies beside one of its shut tiles.
func (v *view) widen(sets [][]int, inView []int) (wider [][]int) {
	for _, kinds := range sets {
		tried := slices.Clone(kinds)
		for _, tile := range v.tilesOfAll(kinds) {
			if !v.isShut(tile) {
				continue
			}
			for _, neighbour := range v.beside(tile) {
				if kind := v.groups[neighbour]; slices.Contains(inView, kind) && !slices.Contains(tried, kind) {
					tried = append(tried, kind)
					wider = append(wider, append(slices.Clone(kinds), kind))
				}
			}
		}
	}
	return wider
}

func (v *view) tilesOfAll(kinds []int) (tiles []int) {
	for _, kind := range kinds {
		tiles = append(tiles, v.tilesOf[kind]...)
	}
	return tiles
}

// clear returns moves that take some kinds and nothing else, or nil.
func (v *view) clear(kinds ...int) []boards.Move {
	tiles := v.tilesOfAll(kinds)
	if !v.leaveSingly(tiles) {
		return nil
	}
	return v.pairOff(tiles, map[string]bool{})
}

// leaveSingly reports whether the tiles could all go if they needed no partners.
func (v *view) leaveSingly(tiles []int) bool {
	isFree := func(tile int) bool { return v.IsFree(tile, v.gone) }
	lifted := 0
	for next := slices.IndexFunc(tiles, isFree); next >= 0; next = slices.IndexFunc(tiles, isFree) {
		v.gone[tiles[next]] = true
		lifted++
	}
	for _, tile := range tiles {
		v.gone[tile] = false
	}
	return lifted == len(tiles)
}

// pairOff tries every way to take the tiles, and returns nil if none works.
func (v *view) pairOff(tiles []int, failed map[string]bool) []boards.Move {
	if len(tiles) == 0 {
		return []boards.Move{}
	}
	key := fmt.Sprint(tiles)
	v.budget--
	if failed[key] || v.budget < 0 {
		return nil
	}
	for _, move := range v.movesWorthTrying(tiles) {
		rest := slices.DeleteFunc(slices.Clone(tiles), func(tile int) bool {
			return tile == move[0] || tile == move[1]
		})
		v.gone[move[0]], v.gone[move[1]] = true, true
		later := v.pairOff(rest, failed)
		v.gone[move[0]], v.gone[move[1]] = false, false
		if later != nil {
			return append([]boards.Move{move}, later...)
		}
	}
	failed[key] = true
	return nil
}

// movesWorthTrying leaves out moves that make no difference. A free tile beside none of the shut ones is a spare:
// one is as good as another, and two need not go together while anything is shut.
func (v *view) movesWorthTrying(tiles []int) (moves []boards.Move) {
	var inTheWay, openers, spares []int
	for _, tile := range tiles {
		if v.isShut(tile) {
			inTheWay = append(inTheWay, v.beside(tile)...)
		}
	}
	for _, tile := range tiles {
		switch {
		case v.isShut(tile):
		case slices.Contains(inTheWay, tile):
			openers = append(openers, tile)
		default:
			spares = append(spares, tile)
		}
	}
	if inTheWay == nil {
		openers, spares = spares[:1], spares[1:]
	}
	for i, tile := range openers {
		matches := func(other int) bool { return v.groups[other] == v.groups[tile] }
		if spare := slices.IndexFunc(spares, matches); spare >= 0 {
			moves = append(moves, boards.Move{tile, spares[spare]})
		}
		for _, other := range openers[:i] {
			if matches(other) {
				moves = append(moves, boards.Move{other, tile})
			}
		}
	}
	return moves
}
