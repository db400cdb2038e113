package level

import (
	"math"
	"slices"
)

// A cell is a digit of a grid.
type cell struct{ value, at int }

// rowOf reads a list of digits, or a text of digits and dots.
func rowOf(n *node) (row []cell, ok bool) {
	if n.isLeaf {
		for _, letter := range n.text {
			row = append(row, cell{max(int(letter-'0'), 0), n.at})
		}
		return row, cells.MatchString(n.text) && !n.isBare
	}
	for _, child := range n.children {
		value, ok := child.number()
		if !ok || value != math.Trunc(value) || value < 0 || value > 9 || child.key != "" {
			return nil, false
		}
		row = append(row, cell{int(value), child.at})
	}
	return row, row != nil
}

// A grid is rows of digits.
type grid struct {
	rows          [][]cell
	highest, wide int
	spelled       bool // its rows are texts, so they can't be positions
}

func gridOf(n *node) *grid {
	g := &grid{spelled: true}
	for _, child := range n.children {
		row, ok := rowOf(child)
		if !ok || child.key != n.children[0].key {
			return nil
		}
		g.rows = append(g.rows, row)
		g.wide = max(g.wide, len(row))
		g.spelled = g.spelled && child.isLeaf
		for _, c := range row {
			g.highest = max(g.highest, c.value)
		}
	}
	if g.rows == nil {
		return nil
	}
	return g
}

func (g *grid) isLayer() bool { return g != nil && g.highest <= 1 }

// addTo stacks each cell's tiles from layer z up.
func (g *grid) addTo(l *Level, z int) {
	for y, row := range g.rows {
		for x, c := range row {
			for height := range c.value {
				at := [3]float64{float64(x), float64(y), float64(z + height)}
				l.Spots = append(l.Spots, Spot{Values: at, At: c.at})
			}
		}
	}
}

// grids reads layers of 0 and 1, or one map of heights.
func (f *finder) grids(n *node) *Level {
	const longestPosition = 4 // x, y, z and an id
	l := &Level{Form: Layers}
	isLayer := func(child *node) bool { return gridOf(child).isLayer() }
	if n.every(isLayer) && (len(n.children) > 1 || n.children[0].key == "") {
		l.Flat = len(n.children) == 1
		for z, child := range n.children {
			gridOf(child).addTo(l, z)
		}
		return l
	}
	if g := gridOf(n); g != nil && (f.Grid || g.spelled && n.key != "faces" || g.wide > longestPosition) {
		l.Form = Heights
		g.addTo(l, 0)
		return l
	}
	hasPosition := func(item *node) bool {
		return slices.ContainsFunc(item.children, func(child *node) bool {
			return isRow(child) && positionKey.MatchString(child.key)
		})
	}
	if f.doubt == nil && len(n.children) > 1 && (n.every(isRow) || n.every(hasPosition)) {
		f.doubt = errorAt(n.children[0].at, NeedsColumns+
			", so give their order with --columns, such as x,y,z or z,x,y; "+
			"for a map of heights, give --columns grid")
	}
	return nil
}
