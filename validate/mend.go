package validate

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/validate/replay"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/validate/prove"
)

// A mender looks for one or two tiles to add or remove. Of all tiles that could
// be added, a loose one on the table is the best partner and blocks nothing, so
// no other needs trying.
type mender struct {
	graph  *rules.Graph
	loose  []boards.Tile
	budget int64
	found  *boards.Mend
}

// findMend returns a proved mend, or nil. The obstruction is nil for an odd
// count. It tries the changes that a designer would like best first.
func findMend(g *rules.Graph, origin boards.Tile, o *prove.Obstruction, budget int64) *boards.Mend {
	// On a hopeless board every pair of tiles would be tried, so the search gets only a part of the budget.
	n := int64(len(g.Tiles))
	m := &mender{graph: g, loose: looseSpots(g.Tiles, origin), budget: min(budget/3, 30_000_000+25*n*n)}
	if o == nil {
		m.mendOdd()
	} else {
		m.mendEven(o)
	}
	return m.found
}

func (m *mender) done() bool { return m.found != nil || m.budget <= 0 }

func (m *mender) mendOdd() {
	tiles := m.graph.Tiles
	if lone, ok := lacksItsMirror(tiles); ok {
		_, high := boards.Bounds(tiles)
		m.try(nil, mirrored(tiles[lone], high.X))
		m.try([]int{lone})
	}
	if stray, ok := onlyStray(m.graph); ok {
		m.try([]int{stray})
	}
	m.try([]int{len(tiles) - 1})
	if len(m.loose) > 0 {
		m.try(nil, m.loose[0])
	}
	for tile := len(tiles) - 2; tile >= 0 && !m.done(); tile-- {
		m.try([]int{tile})
	}
}

// onlyStray returns the tile that has no other next to it, over it or under it, if there is just one.
func onlyStray(g *rules.Graph) (stray int, ok bool) {
	var strays []int
	for tile, t := range g.Tiles {
		isNear := func(other boards.Tile) bool {
			return other != t && max(other.X-t.X, t.X-other.X, other.Y-t.Y, t.Y-other.Y) <= 2
		}
		isLinked := len(g.Above[tile])+len(g.Below[tile])+len(g.Left[tile])+len(g.Right[tile]) > 0
		if len(strays) < 2 && !isLinked && !slices.ContainsFunc(g.Tiles, isNear) {
			strays = append(strays, tile)
		}
	}
	if len(strays) != 1 {
		return 0, false
	}
	return strays[0], true
}

func (m *mender) mendEven(o *prove.Obstruction) {
	stuck := slices.Concat(o.Stages...)
	slices.Sort(stuck)
	if top := len(stuck) - 1; top > 0 {
		m.try([]int{stuck[top], stuck[top-1]})
	}
	if len(m.loose) == 2 {
		m.try(nil, m.loose...)
	}
	tried := make([]bool, len(m.graph.Tiles))
	for _, first := range m.suspects(o) {
		if m.done() {
			return
		}
		tried[first] = true
		m.mendAfterRemoving(first, tried)
	}
}

func (m *mender) mendAfterRemoving(first int, tried []bool) {
	var rest []int
	for tile := range m.graph.Tiles {
		if tile != first {
			rest = append(rest, tile)
		}
	}
	result, _ := prove.Among(m.graph.Tiles, rest, m.budget) // part of a linked board links too
	m.budget -= result.Steps
	if result.Obstruction == nil {
		return
	}
	oneShort := len(result.Obstruction.Stages)-len(result.Obstruction.Partners) == 1
	if oneShort && len(m.loose) > 0 {
		m.try([]int{first}, m.loose[0])
	}
	for _, second := range m.suspects(result.Obstruction) {
		if !tried[second] && (oneShort || m.isLink(second) || m.touches(first, second)) {
			m.try([]int{first, second})
		}
	}
}

// suspects returns, highest first, the tiles whose removal could change an
// obstruction: its own, and those through which one of them blocks another.
func (m *mender) suspects(o *prove.Obstruction) (between []int) {
	g := m.graph
	staged := slices.Concat(slices.Concat(o.Stages...), o.Forks, o.Others)
	blocked := reach(staged, g.Below, g.Left, g.Right)
	blocking := reach(staged, g.Above, g.Left, g.Right)
	for tile := len(g.Tiles) - 1; tile >= 0; tile-- {
		if blocked[tile] && blocking[tile] {
			between = append(between, tile)
		}
	}
	return between
}

func reach(from []int, edges ...[][]int) []bool {
	reached := make([]bool, len(edges[0]))
	for work := slices.Clone(from); len(work) > 0; {
		tile := work[len(work)-1]
		work = work[:len(work)-1]
		if !reached[tile] {
			reached[tile] = true
			for _, next := range edges {
				work = append(work, next[tile]...)
			}
		}
	}
	return reached
}

// isLink reports whether removing a tile could free others from each other.
// Removing any other tile makes up for one missing partner at most.
func (m *mender) isLink(tile int) bool {
	g := m.graph
	if len(g.Left[tile])+len(g.Right[tile]) > 0 {
		return true
	}
	for _, over := range g.Above[tile] {
		if slices.ContainsFunc(g.Below[tile], func(under int) bool { return !g.Tiles[over].Covers(g.Tiles[under]) }) {
			return true
		}
	}
	return false
}

func (m *mender) touches(a, b int) bool {
	return slices.Contains(m.graph.Above[a], b) || slices.Contains(m.graph.Below[a], b)
}

func (m *mender) try(remove []int, add ...boards.Tile) {
	if m.done() {
		return
	}
	tiles := append(make([]boards.Tile, 0, len(m.graph.Tiles)+len(add)), add...)
	for i, t := range m.graph.Tiles {
		if !slices.Contains(remove, i) {
			tiles = append(tiles, t)
		}
	}
	g, err := rules.NewGraph(tiles)
	if err != nil || len(tiles) == 0 {
		return
	}
	result := replayed(g, m.budget/2)
	m.budget -= result.Steps
	if result.Verdict == boards.Yes {
		m.found = &boards.Mend{Add: add, Remove: remove}
	}
}

// lowerUntilEmptiable takes away the highest stuck tiles, one for each partner that is lacking, until the rest can
// be emptied. It returns them, or nil if that takes too long or leaves nothing.
func lowerUntilEmptiable(tiles []boards.Tile, budget int64) (removed []int) {
	rest := make([]int, len(tiles))
	for tile := range rest {
		rest[tile] = tile
	}
	for budget > 0 && len(rest) > 0 {
		result, _ := prove.Among(tiles, rest, budget) // part of a linked board links too
		budget -= result.Steps
		o := result.Obstruction
		if o == nil {
			return onlyIfEmptied(tiles, removed, result.Order)
		}
		stuck := sortedTiles(tellingStages(o))
		lacking := min(max(len(o.Stages)-len(o.Partners), 1), len(stuck))
		removed = append(removed, stuck[len(stuck)-lacking:]...)
		rest = slices.DeleteFunc(rest, func(tile int) bool { return slices.Contains(stuck[len(stuck)-lacking:], tile) })
	}
	return nil
}

func sortedTiles(stages [][]int) []int { return slices.Sorted(slices.Values(slices.Concat(stages...))) }

func onlyIfEmptied(tiles []boards.Tile, removed []int, order []boards.Move) []int {
	groups := make([]int, len(tiles))
	for _, tile := range removed {
		groups[tile] = faces.NoGroup
	}
	if replay.New(tiles).Solves(order, groups) != nil {
		return nil
	}
	return removed
}

func mirrored(t boards.Tile, lastX int) boards.Tile {
	return boards.Tile{X: lastX - t.X, Y: t.Y, Z: t.Z}
}

// lacksItsMirror finds the one tile, if there is just one, that spoils the left-right symmetry.
func lacksItsMirror(tiles []boards.Tile) (lone int, ok bool) {
	_, high := boards.Bounds(tiles)
	count := 0
	for i, t := range tiles {
		if _, found := slices.BinarySearchFunc(tiles, mirrored(t, high.X), boards.Tile.Compare); !found {
			lone = i
			count++
		}
	}
	return lone, count == 1
}

// looseSpots returns up to two places on the table that touch no tile, to the
// right of the board if the limits leave room there.
func looseSpots(tiles []boards.Tile, origin boards.Tile) (spots []boards.Tile) {
	_, high := boards.Bounds(tiles)
	width := boards.MaxSpan - max(origin.X, 0)
	height := boards.MaxSpan - max(origin.Y, 0)
	for x := min(high.X+4, width-1); x >= 0; x -= 4 {
		for y := 0; y < height; y += 2 {
			touches := func(t boards.Tile) bool { return max(t.X-x, x-t.X) <= 2 && max(t.Y-y, y-t.Y) <= 1 }
			if slices.ContainsFunc(tiles, touches) {
				continue
			}
			spots = append(spots, boards.Tile{X: x, Y: y})
			if len(spots) == 2 {
				return spots
			}
		}
	}
	return spots
}
