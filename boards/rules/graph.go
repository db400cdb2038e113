// Package rules plays the free-tile rule fast.
//
// A tile is free when nothing covers it and its left or its right side is open:
//
//	[][][]     the middle tile is shut on both sides
//	()[]()     and so is this one: half a row of contact is enough
//
// Lifting a tile never makes another less free.
package rules

import (
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
)

// A Graph holds, for each tile by index, the tiles that touch it. It does not
// change, so any number of goroutines may play on it.
type Graph struct {
	Tiles []boards.Tile

	// Above has the nearest tile over each quarter of a tile. Higher ones are
	// left out, since they must go before the nearest can.
	Above       [][]int
	Below       [][]int // the reverse of Above
	Left, Right [][]int

	// Rising lists the tiles by layer, then from left to right.
	Rising []int

	// Locks are those of the marks that the graph is Under.
	Locks []Lock

	opens    []int16 // for each tile, the number from 1 of the lock that it is a key to; nil without locks
	releases [][]release
	start    []blockers
	free     []int
}

// A release is what lifting one tile takes off another's blockers.
type release struct {
	tile   uint16
	amount blockers
}

// An OverlapError says that tiles claim the same space. Each pair has the tile
// that sorts earlier first.
type OverlapError struct{ Pairs [][2]int }

func (e *OverlapError) Error() string {
	return fmt.Sprintf("tiles %d and %d overlap", e.Pairs[0][0], e.Pairs[0][1])
}

// NewGraph links tiles, which may be in any order. It refuses tiles past the
// limits of a board, and overlapping ones with an *OverlapError.
func NewGraph(tiles []boards.Tile) (*Graph, error) {
	if err := boards.CheckLimits(tiles); err != nil {
		return nil, err
	}
	n := len(tiles)
	g := &Graph{
		Tiles: tiles,
		Above: lists[int](n, 4), Below: lists[int](n, 4),
		Left: lists[int](n, 2), Right: lists[int](n, 2),
		Rising: rising(tiles),
	}
	if overlaps := g.link(); overlaps != nil {
		return nil, &OverlapError{overlaps}
	}
	g.count()
	return g, nil
}

// lists returns n empty lists that share one allocation.
func lists[T any](n, room int) [][]T {
	all := make([][]T, n)
	store := make([]T, n*room)
	for i := range all {
		all[i] = store[i*room : i*room : (i+1)*room]
	}
	return all
}

func rising(tiles []boards.Tile) []int {
	const indexBits, xBits = 12, 11
	keys := make([]int, len(tiles))
	for i, t := range tiles {
		keys[i] = (t.Z<<xBits|(t.X+boards.MaxSpan))<<indexBits | i
	}
	slices.Sort(keys)
	for i := range keys {
		keys[i] &= 1<<indexBits - 1
	}
	return keys
}

// link lays the tiles one by one on a table of quarter-tile cells, each of
// which remembers its top tile, and notes what each lands on and beside.
func (g *Graph) link() (overlaps [][2]int) {
	low, high := boards.Bounds(g.Tiles)
	width := high.X - low.X + 3
	tops := make([]int16, width*(high.Y-low.Y+2)) // index + 1
	for _, i := range g.Rising {
		t := g.Tiles[i]
		corner := (t.Y-low.Y)*width + t.X - low.X + 1
		for _, cell := range [...]int{corner - 1, corner - 1 + width} {
			if left := int(tops[cell]) - 1; left >= 0 && g.Tiles[left].Z == t.Z {
				join(g.Right, g.Left, left, i)
			}
		}
		clash := -1
		for _, cell := range [...]int{corner, corner + 1, corner + width, corner + width + 1} {
			if under := int(tops[cell]) - 1; under >= 0 && g.Tiles[under].Z == t.Z {
				clash = under
			} else if under >= 0 {
				join(g.Above, g.Below, under, i)
			}
			tops[cell] = int16(i + 1)
		}
		if clash >= 0 {
			overlaps = append(overlaps, [2]int{min(clash, i), max(clash, i)})
		}
	}
	return overlaps
}

func join(forward, backward [][]int, from, to int) {
	if !slices.Contains(forward[from], to) {
		forward[from] = append(forward[from], to)
		backward[to] = append(backward[to], from)
	}
}

// count fills in what a Position needs. Releases come out in index order,
// which the dealer's specification relies on.
func (g *Graph) count() {
	g.releases = lists[release](len(g.Tiles), 8)
	g.start = make([]blockers, len(g.Tiles))
	for i := range g.Tiles {
		block := func(by []int, amount blockers) {
			for _, blocker := range by {
				g.start[i] += amount
				g.releases[blocker] = append(g.releases[blocker], release{uint16(i), amount})
			}
		}
		block(g.Above[i], oneAbove)
		block(g.Left[i], oneLeft)
		block(g.Right[i], oneRight)
		if isFree[g.start[i]] == 1 {
			g.free = append(g.free, i)
		}
	}
	// Lists of one length let the processor predict Lift's loop. The padding releases nothing.
	const usual = 4
	for i := range g.releases {
		for len(g.releases[i]) < usual {
			g.releases[i] = append(g.releases[i], release{tile: uint16(i)})
		}
	}
}

// AppendFree appends the tiles that are free on the full board, in index order.
func (g *Graph) AppendFree(list []int) []int { return append(list, g.free...) }

// WithoutSides returns the same board under the cover rule alone.
func (g *Graph) WithoutSides() *Graph {
	none := make([][]int, len(g.Tiles))
	covers := &Graph{Tiles: g.Tiles, Above: g.Above, Below: g.Below, Left: none, Right: none, Rising: g.Rising}
	covers.count()
	return covers
}
