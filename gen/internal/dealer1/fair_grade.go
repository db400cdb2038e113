package dealer1

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
)

// A grader plays a deal by its shallowest steps. The deepest of those is the deal's depth.
type grader struct {
	graph   *rules.Graph
	kindOf  []int
	tilesOf [][]int // by kind
	buried  []int   // by kind: its tiles that are covered
	covers  []int   // by tile: the tiles on it
	gone    []bool
	inView  []int // the kinds that are wholly in view, and still there
	apart   bool
	budget  int

	kinds []int // of the step that is being tried
	tiles []int
	order []boards.Move
	steps []int

	// With large kinds, the same failure comes up again and again. These say what each cost the first time, so that
	// it takes as much of the budget without being played, and grading ends just as it would without them.
	failedKinds map[[mostKinds + 1]int]int
	failedMoves map[string]int // by the tiles of the step that have gone
	key         []byte
}

func newGrader(g *rules.Graph) *grader {
	return &grader{
		graph: g, covers: make([]int, len(g.Tiles)), gone: make([]bool, len(g.Tiles)),
		failedKinds: map[[mostKinds + 1]int]int{}, failedMoves: map[string]int{},
	}
}

// gradeBudget is the moves that grading may try. Only kinds of very many tiles come near it.
const gradeBudget = 200_000

// grade reports false for a deal that is not fair, or is too much work. The kind last, if any, waits for the end.
func (g *grader) grade(kindOf []int, last int, apart bool) (fairDeal, bool) {
	g.reset(kindOf, last)
	g.apart = apart
	depth := 0
	for 2*len(g.order) < len(kindOf) {
		if last != none && 2*len(g.order)+len(g.tilesOf[last]) == len(kindOf) {
			g.reveal(last)
		}
		before := len(g.order)
		stepDepth := g.findStep()
		if stepDepth == none || g.budget < 0 {
			return fairDeal{}, false
		}
		depth = max(depth, stepDepth)
		g.steps = append(g.steps, len(g.order)-before)
		g.endStep()
	}
	return fairDeal{kindOf, g.order, g.steps, depth}, true
}

func (g *grader) reset(kindOf []int, last int) {
	g.kindOf = kindOf
	for kinds := slices.Max(kindOf) + 1; len(g.tilesOf) < kinds; {
		g.tilesOf = append(g.tilesOf, nil)
		g.buried = append(g.buried, 0)
	}
	for kind := range g.tilesOf {
		g.tilesOf[kind] = g.tilesOf[kind][:0]
	}
	clear(g.buried)
	clear(g.gone)
	for tile, kind := range kindOf {
		g.tilesOf[kind] = append(g.tilesOf[kind], tile)
		g.covers[tile] = len(g.graph.Above[tile])
		g.buried[kind] += min(g.covers[tile], 1)
	}
	if last != none {
		g.buried[last]++
	}
	g.inView = g.inView[:0]
	for kind, tiles := range g.tilesOf {
		if len(tiles) > 0 && g.buried[kind] == 0 {
			g.inView = append(g.inView, kind)
		}
	}
	g.order = g.order[:0]
	g.steps = g.steps[:0]
	g.budget = gradeBudget
}

func (g *grader) reveal(kind int) {
	g.buried[kind]--
	if g.buried[kind] == 0 {
		g.inView = append(g.inView, kind)
	}
}

func (g *grader) endStep() {
	g.inView = slices.DeleteFunc(g.inView, func(kind int) bool { return slices.Contains(g.kinds, kind) })
	for _, tile := range g.tiles {
		for _, under := range g.graph.Below[tile] {
			g.covers[under]--
			if g.covers[under] == 0 {
				g.reveal(g.kindOf[under])
			}
		}
	}
}

func (g *grader) anyStands(tiles []int) bool {
	for _, tile := range tiles {
		if !g.gone[tile] {
			return true
		}
	}
	return false
}

// isShut reports whether a tile has neighbours on both sides. It assumes that nothing covers the tile.
func (g *grader) isShut(tile int) bool {
	return !g.gone[tile] && g.anyStands(g.graph.Left[tile]) && g.anyStands(g.graph.Right[tile])
}

// findStep plays a shallowest step and returns its depth, or none.
func (g *grader) findStep() int {
	clear(g.failedKinds)
	for depth := 0; depth <= mostKinds; depth++ {
		for _, kind := range g.inView {
			if depth == 0 && slices.ContainsFunc(g.tilesOf[kind], g.isShut) {
				continue
			}
			g.kinds = g.kinds[:0]
			g.tiles = g.tiles[:0]
			if g.tryWith(kind, max(depth, 1)) {
				return depth
			}
		}
	}
	return none
}

// tryWith adds a kind to the step, and then kinds from beside its shut tiles, until the step has the given number of
// kinds. It reports whether that step could be cleared.
func (g *grader) tryWith(kind, kinds int) bool {
	if g.budget < 0 {
		return false
	}
	isLarge := len(g.tilesOf[kind]) > usualStep/2
	tried := [...]int{kinds, none, none, none}
	if isLarge {
		tried[1+copy(tried[1:], g.kinds)] = kind
		if cost, hasFailed := g.failedKinds[tried]; hasFailed {
			g.budget -= cost
			return false
		}
	}
	before := g.budget
	g.kinds = append(g.kinds, kind)
	g.tiles = append(g.tiles, g.tilesOf[kind]...)
	if len(g.kinds) == kinds && g.canOpen() && g.clearAll() || len(g.kinds) < kinds && g.tryWider(kinds) {
		return true
	}
	g.kinds = g.kinds[:len(g.kinds)-1]
	g.tiles = g.tiles[:len(g.tiles)-len(g.tilesOf[kind])]
	if isLarge {
		g.failedKinds[tried] = before - g.budget
	}
	return false
}

// usualStep is the most tiles of a step for which remembering failures does not pay.
const usualStep = 12

func (g *grader) tryWider(kinds int) bool {
	for _, tile := range g.tiles {
		if !g.isShut(tile) {
			continue
		}
		for _, side := range [...][]int{g.graph.Left[tile], g.graph.Right[tile]} {
			for _, neighbour := range side {
				kind := g.kindOf[neighbour]
				if !g.gone[neighbour] && g.buried[kind] == 0 && !slices.Contains(g.kinds, kind) &&
					g.tryWith(kind, kinds) {
					return true
				}
			}
		}
	}
	return false
}

// canOpen reports whether each of the step's tiles has a side that only the step's tiles shut.
func (g *grader) canOpen() bool {
	for _, tile := range g.tiles {
		if !g.opensBy(g.graph.Left, tile) && !g.opensBy(g.graph.Right, tile) {
			return false
		}
	}
	return true
}

func (g *grader) opensBy(side [][]int, tile int) bool {
	for _, neighbour := range side[tile] {
		if !g.gone[neighbour] && (!slices.Contains(g.kinds, g.kindOf[neighbour]) || !g.opensBy(side, neighbour)) {
			return false
		}
	}
	return true
}

// opens reports whether a tile lies beside one of the step's that is shut.
func (g *grader) opens(tile int) bool {
	waits := func(other int) bool { return slices.Contains(g.kinds, g.kindOf[other]) && g.isShut(other) }
	return slices.ContainsFunc(g.graph.Left[tile], waits) || slices.ContainsFunc(g.graph.Right[tile], waits)
}

// clearAll plays the step's tiles, or leaves them all.
func (g *grader) clearAll() bool {
	if len(g.failedMoves) > 0 {
		clear(g.failedMoves)
	}
	return g.clear()
}

// clearOnce is clear, unless that has failed here before.
func (g *grader) clearOnce() bool {
	if len(g.tiles) <= usualStep {
		return g.clear()
	}
	g.key = append(g.key[:0], make([]byte, len(g.tiles)/8+1)...)
	for i, tile := range g.tiles {
		if g.gone[tile] {
			g.key[i/8] |= 1 << (i % 8)
		}
	}
	if cost, hasFailed := g.failedMoves[string(g.key)]; hasFailed {
		g.budget -= cost
		return false
	}
	key, before := string(g.key), g.budget
	if g.clear() {
		return true
	}
	g.failedMoves[key] = before - g.budget
	return false
}

// clear plays the rest of the step's tiles, or leaves them. Moves that open nothing can wait until no tile is shut.
func (g *grader) clear() bool {
	if !slices.ContainsFunc(g.tiles, g.isShut) {
		first := slices.IndexFunc(g.tiles, func(tile int) bool { return !g.gone[tile] })
		return first < 0 || g.clearFrom(g.tiles[first])
	}
	return slices.ContainsFunc(g.tiles, func(tile int) bool {
		return g.budget >= 0 && !g.gone[tile] && !g.isShut(tile) && g.opens(tile) && g.clearFrom(tile)
	})
}

func (g *grader) clearFrom(tile int) bool {
	for _, partner := range g.tilesOf[g.kindOf[tile]] {
		if partner == tile || g.gone[partner] || g.isShut(partner) || g.budget < 0 {
			continue
		}
		if g.apart && shareAnEdge(g.graph.Tiles[tile], g.graph.Tiles[partner]) {
			continue
		}
		g.budget--
		g.gone[tile], g.gone[partner] = true, true
		g.order = append(g.order, boards.Move{tile, partner})
		if g.clearOnce() {
			return true
		}
		g.gone[tile], g.gone[partner] = false, false
		g.order = g.order[:len(g.order)-1]
	}
	return false
}
