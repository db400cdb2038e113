// Package tray decides whether a deal can be won with a tray.
//
// The set of lifted tiles is the whole state, since the tray holds each kind's count modulo the size of a match. A
// pick that the next match does not need can wait at no cost. So a move is a whole match: the tiles that complete a
// kind, with all that must go before them, if that fits the tray.
//
// Beams of growing width go from match to match. A beam that never had to drop a state has seen them all, and so
// proves a loss. A bound on the tray's size proves some losses at once.
package tray

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
)

// A Board is what all deals of one shape, one set of rules and one set of marks share.
type Board struct {
	graph    *rules.Graph
	match    int
	hasSides bool
	goals    set // nil without any

	words   int
	above   [][4]uint16 // filled up with a spare tile that has always gone
	sides   [][2][2]uint16
	keys    [][]int     // nil without locks
	sweeps  [2][]uint16 // the tiles, from the top layer down, and within it from the left and from the right
	closure []set       // each tile, and those that must go before it whatever its sides
	worth   []int32     // of lifting each
	isLoose []bool      // it blocks nothing, and is no goal
	spare   sync.Pool
}

// NewBoard takes a graph that is under the rules and the marks.
func NewBoard(g *rules.Graph, r boards.Rules, goals []int) *Board {
	n := len(g.Tiles)
	b := &Board{graph: g, match: r.Match, hasSides: r.Sides, words: (n + 63) / 64}
	for _, tile := range goals {
		b.goals = b.goals.with(tile, b.words)
	}
	b.link()
	b.close()
	b.weigh()
	return b
}

func (b *Board) link() {
	g := b.graph
	n := len(g.Tiles)
	fill := func(into []uint16, tiles []int) {
		for i := range into {
			into[i] = uint16(n)
		}
		for i, tile := range tiles {
			into[i] = uint16(tile)
		}
	}
	b.above, b.sides, b.isLoose = make([][4]uint16, n), make([][2][2]uint16, n), make([]bool, n)
	for tile := range n {
		fill(b.above[tile][:], g.Above[tile])
		fill(b.sides[tile][0][:], g.Left[tile])
		fill(b.sides[tile][1][:], g.Right[tile])
		b.isLoose[tile] = len(g.Below[tile])+len(g.Left[tile])+len(g.Right[tile]) == 0 && !b.goals.has(tile)
	}
	if g.Locks != nil {
		b.keys = make([][]int, n)
	}
	for _, lock := range g.Locks {
		for _, tile := range lock.Tiles {
			b.keys[tile] = lock.Keys
		}
		for _, key := range lock.Keys {
			b.isLoose[key] = false
		}
	}
	for _, tile := range slices.Backward(g.Rising) {
		b.sweeps[1] = append(b.sweeps[1], uint16(tile))
	}
	b.sweeps[0] = slices.Clone(b.sweeps[1])
	slices.SortStableFunc(b.sweeps[0], func(i, j uint16) int {
		return (g.Tiles[j].Z-g.Tiles[i].Z)*4*boards.MaxSpan + g.Tiles[i].X - g.Tiles[j].X
	})
}

// close computes each tile's closure. It repeats until nothing changes, since a key may lie lower than its lock.
func (b *Board) close() {
	store := make(set, len(b.above)*b.words)
	b.closure = slices.Collect(slices.Chunk(store, b.words))
	for size, last := 0, -1; size != last; size = store.size() {
		last = size
		for _, tile := range b.sweeps[0] {
			closure := b.closure[tile].with(int(tile), b.words)
			for _, over := range b.graph.Above[tile] {
				closure.add(b.closure[over])
			}
			for i := 0; b.keys != nil && i < len(b.keys[tile]); i++ {
				closure.add(b.closure[b.keys[tile][i]])
			}
		}
	}
}

// weigh prefers tiles that many others wait for, and above all those that a goal waits for.
func (b *Board) weigh() {
	waiting := make([]int, len(b.closure))
	b.worth = make([]int32, len(b.closure))
	var needed set
	for tile, closure := range b.closure {
		for over := range closure.all {
			waiting[over]++
		}
		if b.goals.has(tile) {
			needed = needed.with(tile, b.words)
			needed.add(closure)
		}
	}
	for tile, count := range waiting {
		b.worth[tile] = int32(2 * squareRoot(256*count))
		if b.hasSides {
			b.worth[tile] += int32(16 * (len(b.graph.Left[tile]) + len(b.graph.Right[tile])))
		}
		if needed.has(tile) {
			b.worth[tile] += 200
		}
	}
}

func squareRoot(n int) (root int) {
	for (root+1)*(root+1) <= n {
		root++
	}
	return root
}

// A Deal is a position. Every kind's tiles, on the board and in the tray, are a multiple of a match.
type Deal struct {
	Kinds []int // by tile, from 0, or -1 for one that has been matched
	Held  []int // the tiles in the tray
}

// A Result is the answer for one size of tray.
type Result struct {
	Verdict boards.Verdict
	Picks   []int
	Knot    int // after No: a tile that can't be lifted without filling the tray, or -1
	Steps   int64
}

// Solve decides a deal within a budget of steps.
func (b *Board) Solve(d Deal, slots int, budget int64) Result {
	s, _ := b.spare.Get().(*search)
	if s == nil {
		s = newSearch(b)
	}
	defer b.spare.Put(s)
	s.begin(d, slots, budget)
	result := Result{Knot: -1}
	for round := 0; result.Verdict == boards.Undecided && s.steps <= budget; round++ {
		result.Verdict, result.Picks = s.beam(round)
		if round == 1 && result.Verdict == boards.Undecided {
			if least, knot := b.Bound(d); least > slots {
				result.Verdict, result.Knot = boards.No, knot
			}
		}
	}
	result.Steps = s.steps
	return result
}

// Bound returns a size of tray below which the deal is surely lost, and the tile that shows it.
//
// When a tile has just been lifted, all that must go before it has gone, and nothing that waits for it has. That
// bounds each kind's lifted count from both sides, and where no multiple of a match lies between, some are in the tray.
func (b *Board) Bound(d Deal) (least, knot int) {
	least, knot = b.match, -1
	count := slices.Max(d.Kinds) + 1
	total, held := make([]int, count), make([]int, count)
	var standing, needed set
	for tile, kind := range d.Kinds {
		if kind >= 0 && !slices.Contains(d.Held, tile) {
			total[kind]++
			standing = standing.with(tile, b.words)
		}
		if b.goals == nil || b.goals.has(tile) {
			needed = needed.with(tile, b.words)
			needed.add(b.closure[tile])
		}
	}
	for _, tile := range d.Held {
		held[d.Kinds[tile]]++
	}
	gone, spare := make([]int, count), make([]int, count)
	for tile := range standing.all {
		if !needed.has(tile) {
			continue
		}
		copy(gone, held)
		copy(spare, total)
		for other := range standing.all {
			if b.closure[tile].has(other) {
				gone[d.Kinds[other]]++
			}
			if b.closure[tile].has(other) || b.closure[other].has(tile) {
				spare[d.Kinds[other]]--
			}
		}
		stuck := 0
		for kind, lifted := range gone {
			if extra := lifted % b.match; extra+spare[kind] < b.match {
				stuck += extra
			}
		}
		if stuck+1 > least && (b.goals == nil || !b.goals.has(tile)) {
			least, knot = stuck+1, tile
		}
	}
	return least, knot
}

// A set has a bit for each tile. The nil one is empty.
type set []uint64

func (s set) has(tile int) bool { return s != nil && s[tile>>6]>>(tile&63)&1 == 1 }

func (s set) with(tile, words int) set {
	if s == nil {
		s = make(set, words)
	}
	s[tile>>6] |= 1 << (tile & 63)
	return s
}

func (s set) add(other set) {
	for i, word := range other {
		s[i] |= word
	}
}

func (s set) size() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

func (s set) all(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(i<<6 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
