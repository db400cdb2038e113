package replay

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
)

// A view looks for steps in a position. Its kinds are numbered in the order of their first tiles, since the numbers of
// the groups may depend on buried faces.
type view struct {
	*Checker
	kindOf  []int
	tilesOf [][]int // by kind
	seen    []int   // by kind: how many of its first tiles are known to be in view, which they then stay
	gone    []bool
	left    int
	budget  int // positions, for the search of one step

	savesSpares bool // a second order of moves, which suits very large kinds; see movesWorthTrying

	inView, tiles []int
	moves         []boards.Move   // of the step that is being tried
	failed        map[string]bool // by the step's tiles that have gone
}

func (c *Checker) viewOf(groups []int) *view {
	n := len(groups)
	v := &view{Checker: c, kindOf: make([]int, n), gone: make([]bool, n), moves: make([]boards.Move, 0, n/2)}
	kindOfGroup := make(map[int]int, 64)
	var sizes []int
	for tile, group := range groups {
		v.gone[tile] = group == faces.NoGroup
		v.kindOf[tile] = -1
		if v.gone[tile] {
			continue
		}
		kind, isKnown := kindOfGroup[group]
		if !isKnown {
			kind = len(sizes)
			kindOfGroup[group] = kind
			sizes = append(sizes, 0)
		}
		v.kindOf[tile] = kind
		sizes[kind]++
		v.left++
	}
	v.tilesOf, v.seen = make([][]int, len(sizes)), make([]int, len(sizes))
	store := make([]int, n)
	for kind, size := range sizes {
		v.tilesOf[kind], store = store[:0:size], store[size:]
	}
	for tile, kind := range v.kindOf {
		if kind >= 0 {
			v.tilesOf[kind] = append(v.tilesOf[kind], tile)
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

// isShut is for a tile that is in view.
func (v *view) isShut(tile int) bool {
	b := &v.blockers[tile]
	return !v.gone[tile] &&
		(standing(b.Left, v.gone) >= 0 && standing(b.Right, v.gone) >= 0 || v.IsLocked(tile, v.gone))
}

// beside lists all that can block a tile which is in view.
func (v *view) beside(tile int) [3][]int {
	return [...][]int{v.blockers[tile].Left, v.blockers[tile].Right, v.keys[tile]}
}

func (v *view) isWhollyInView(kind int) bool {
	tiles := v.tilesOf[kind]
	for v.seen[kind] < len(tiles) && v.isInView(tiles[v.seen[kind]], v.gone) {
		v.seen[kind]++
	}
	return v.seen[kind] == len(tiles) && !v.gone[tiles[0]]
}

// nextStep returns a shallowest step of at most some depth.
func (v *view) nextStep(deepest int) (Step, boards.Verdict) {
	step, verdict := v.findStep(deepest)
	if verdict == boards.Undecided {
		v.savesSpares = !v.savesSpares
		step, verdict = v.findStep(deepest)
	}
	return step, verdict
}

func (v *view) findStep(deepest int) (Step, boards.Verdict) {
	v.inView = v.inView[:0]
	v.budget = 200_000
	for kind, tiles := range v.tilesOf {
		if !v.isWhollyInView(kind) {
			continue
		}
		if !slices.ContainsFunc(tiles, v.isShut) {
			if moves := v.clear(kind); moves != nil {
				return Step{moves, 0}, boards.Yes
			}
		}
		v.inView = append(v.inView, kind)
	}
	sets := slices.Collect(slices.Chunk(v.inView, 1))
	for depth := 1; depth <= deepest; depth++ {
		if depth > 1 {
			sets = v.widen(sets)
		}
		for _, kinds := range sets {
			if moves := v.clear(kinds...); moves != nil {
				return Step{moves, depth}, boards.Yes
			}
		}
		if v.budget < 0 {
			return Step{}, boards.Undecided
		}
	}
	return Step{}, boards.No
}

// widen adds one kind to each set in every way that could help: a kind that lies beside one of its shut tiles.
func (v *view) widen(sets [][]int) (wider [][]int) {
	isListed := map[[MostKinds]int]bool{}
	for _, kinds := range sets {
		for _, tile := range v.tilesOfAll(kinds) {
			if !v.isShut(tile) {
				continue
			}
			for _, neighbours := range v.beside(tile) {
				for _, neighbour := range neighbours {
					kind := v.kindOf[neighbour]
					if v.gone[neighbour] || slices.Contains(kinds, kind) || !v.isWhollyInView(kind) {
						continue
					}
					var sorted [MostKinds]int
					sorted[copy(sorted[:], kinds)] = kind
					slices.Sort(sorted[:len(kinds)+1])
					if !isListed[sorted] {
						isListed[sorted] = true
						wider = append(wider, append(slices.Clip(kinds), kind))
					}
				}
			}
		}
	}
	return wider
}

// tilesOfAll returns a list that is valid until the next call.
func (v *view) tilesOfAll(kinds []int) []int {
	v.tiles = v.tiles[:0]
	for _, kind := range kinds {
		v.tiles = append(v.tiles, v.tilesOf[kind]...)
	}
	return v.tiles
}

// clear returns moves that take some kinds and nothing else, or nil.
func (v *view) clear(kinds ...int) []boards.Move {
	tiles := v.tilesOfAll(kinds)
	before := len(v.moves)
	clear(v.failed)
	if !v.leaveSingly(tiles) || !v.pairOff(tiles) {
		return nil
	}
	return slices.Clip(v.moves[before:])
}

// leaveSingly reports whether those of the tiles that still stand could all go if they needed no partners.
func (v *view) leaveSingly(tiles []int) bool {
	lifted := make([]int, 0, 16)
	shut := 0
	for before := -1; before < len(lifted); {
		before, shut = len(lifted), 0
		for _, tile := range tiles {
			if v.isShut(tile) {
				shut++
			} else if !v.gone[tile] {
				v.gone[tile] = true
				lifted = append(lifted, tile)
			}
		}
		if shut == 0 {
			break
		}
	}
	for _, tile := range lifted {
		v.gone[tile] = false
	}
	return shut == 0
}

// pairOff tries every way to take those of the tiles that still stand, and adds the first that works to the moves.
func (v *view) pairOff(tiles []int) bool {
	if standing(tiles, v.gone) < 0 {
		return true
	}
	v.budget--
	if v.budget < 0 || len(v.failed) > 0 && v.failed[v.keyOf(tiles)] {
		return false
	}
	for _, move := range v.movesWorthTrying(tiles, make([]boards.Move, 0, 8)) {
		v.moves = append(v.moves, move)
		v.gone[move[0]], v.gone[move[1]] = true, true
		isCleared := v.pairOff(tiles)
		v.gone[move[0]], v.gone[move[1]] = false, false
		if isCleared {
			return true
		}
		v.moves = v.moves[:len(v.moves)-1]
	}
	if v.failed == nil {
		v.failed = map[string]bool{}
	}
	v.failed[v.keyOf(tiles)] = true
	return false
}

func (v *view) keyOf(tiles []int) string {
	key := make([]byte, len(tiles)/8+1)
	for i, tile := range tiles {
		if v.gone[tile] {
			key[i/8] |= 1 << (i % 8)
		}
	}
	return string(key)
}

// movesWorthTrying leaves out moves that make no difference. A free tile beside none of the shut ones is a spare:
// one is as good as another, and two need not go together while anything is shut.
func (v *view) movesWorthTrying(tiles []int, moves []boards.Move) []boards.Move {
	inTheWay, openers, spares := make([]int, 0, 32), make([]int, 0, 12), make([]int, 0, 12)
	for _, tile := range tiles {
		if v.isShut(tile) {
			for _, neighbours := range v.beside(tile) {
				inTheWay = append(inTheWay, neighbours...)
			}
		}
	}
	for _, tile := range tiles {
		switch {
		case v.gone[tile] || v.isShut(tile):
		case slices.Contains(inTheWay, tile):
			openers = append(openers, tile)
		default:
			spares = append(spares, tile)
		}
	}
	if len(inTheWay) == 0 {
		openers, spares = spares[:1], spares[1:]
	}
	for i, tile := range openers {
		matches := func(other int) bool { return v.kindOf[other] == v.kindOf[tile] }
		if spare := slices.IndexFunc(spares, matches); spare >= 0 {
			moves = append(moves, boards.Move{tile, spares[spare]})
		}
		for _, other := range openers[:i] {
			if matches(other) {
				moves = append(moves, boards.Move{other, tile})
			}
		}
	}
	if v.savesSpares {
		v.putLongestRowsFirst(moves, tiles)
	}
	return moves
}

// putLongestRowsFirst favours tiles that many of the step's others wait behind, so that no row is left to the end
// without partners.
func (v *view) putLongestRowsFirst(moves []boards.Move, tiles []int) {
	waiting := map[int]int{}
	for _, tile := range tiles {
		waiting[tile] = 0
	}
	for _, tile := range tiles {
		for side := range 2 {
			after := func(tile int) int { return standing(v.beside(tile)[side], v.gone) }
			for next := after(tile); next >= 0; next = after(next) {
				if _, isInStep := waiting[next]; !isInStep || !v.isShut(next) {
					break
				}
				waiting[tile]++
			}
		}
	}
	slices.SortStableFunc(moves, func(a, b boards.Move) int {
		return waiting[b[0]] + waiting[b[1]] - waiting[a[0]] - waiting[a[1]]
	})
}
