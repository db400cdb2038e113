package dealer1

import (
	"math"
	"math/bits"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/fill"
)

const none = -1

// A builder empties the nameless board in steps, and gives the tiles of each step to a few kinds.
type builder struct {
	*fairShape
	source   *random.Source
	position *rules.Position
	free     []int
	order    []boards.Move
	kindOf   []int

	// By tile. Times are counted in moves made.
	seenAt, freedAt, liftedAt []int
	shunnedUntil              []int // it shares an edge with a tile that would then be its twin
	bonuses                   []int // in the lottery of this step, once it is free

	start    int   // when the step began
	opened   []int // when each tile came within a step's reach: seenAt, or at depth 0 freedAt
	urgency  []int
	pull     int // the bonus, in the lottery, of each point of urgency
	chaining int

	// These count the step's moves and kinds from 0.
	sharing, best []int    // a kind for each move
	meeting       [][2]int // two moves, once for each edge that their tiles share
	waiting       [][2]int // a move, and the move that freed one of its tiles

	// These are nil without marks.
	setKinds []int
	isDown   []bool
}

func newBuilder(s *fairShape) *builder {
	n := len(s.graph.Tiles)
	return &builder{
		fairShape:    s,
		position:     s.graph.Start(),
		kindOf:       make([]int, n),
		seenAt:       make([]int, n),
		freedAt:      make([]int, n),
		liftedAt:     make([]int, n),
		bonuses:      make([]int, n),
		shunnedUntil: make([]int, n),
	}
}

// build fills kindOf, with the kinds leaving by turns, and reports whether it got to the end. With more effort it
// cares less for variety, and more for the tiles that many others wait on.
func (b *builder) build(source *random.Source, turns, sizes []int, how style, effort int) bool {
	b.reset(source, how, effort)
	first := 0 // the turn with which the step began
	for turn := 0; turn < len(turns); {
		if first == turn {
			b.beginStep()
		}
		kindStart := b.start
		for _, kind := range turns[first:turn] {
			kindStart += sizes[kind]
		}
		switch {
		case b.liftUntil(kindStart+sizes[turns[turn]], how):
			turn++
			if turn-first < how.kinds && turn < len(turns) {
				continue
			}
		case first == turn:
			return false
		}
		// The step is full, or has run out of tiles. Any that it has lifted beyond its last kind begin the next.
		b.share(turns[first:turn], sizes, how.sharings)
		first = turn
	}
	return true
}

func (b *builder) reset(source *random.Source, how style, effort int) {
	b.source = source
	b.position.Reset()
	b.free = b.graph.AppendFree(b.free[:0])
	b.order = b.order[:0]
	b.start = 0
	clear(b.seenAt)
	clear(b.freedAt)
	clear(b.liftedAt)
	clear(b.shunnedUntil)
	for tile := range b.kindOf {
		b.kindOf[tile] = none
	}
	b.opened = b.seenAt
	if how.kinds == 0 {
		b.opened = b.freedAt
	}
	b.urgency = b.urgencies[source.Below(2)]
	b.pull = source.Below(1 + min(effort*effort, 2*lottery))
	b.chaining = how.chaining
}

func (b *builder) beginStep() {
	if b.setKinds != nil {
		b.liftSetPairs()
	}
	for _, tile := range b.free {
		b.setBonus(tile)
	}
}

// liftUntil lifts pairs until the order has the given number of moves, and reports whether it could.
func (b *builder) liftUntil(moves int, how style) bool {
	for len(b.order) < moves {
		i := b.draw()
		if i == none {
			return false
		}
		first := b.free[i]
		b.shun(first, moves, how)
		j := b.drawPartner(first)
		if j == none {
			return false
		}
		b.shun(b.free[j], moves, how)
		b.lift(i, j)
	}
	return true
}

// shun discourages a tile's neighbours from getting its kind. In a step of several kinds this lasts for one move, since
// only the tile's partner is sure to match it.
func (b *builder) shun(tile, kindEnd int, how style) {
	until := kindEnd
	if how.kinds > 1 {
		until = len(b.order) + 1
	}
	for _, neighbour := range b.touching[tile] {
		b.shunnedUntil[neighbour] = until
	}
}

const (
	lottery    = 256
	shunning   = 24
	outOfReach = 1 << 24 // far more than any score
)

// setBonus works out the part of a free tile's score that holds for the whole step. It does so without a branch, which
// the processor could not predict.
func (b *builder) setBonus(tile int) {
	b.bonuses[tile] = b.pull*b.urgency[tile] + b.chaining&whenLess(b.start, b.freedAt[tile]) -
		outOfReach&whenLess(b.start, b.opened[tile])
	if b.setKinds != nil && b.isHeldBack(tile) {
		b.bonuses[tile] = -outOfReach
	}
}

// draw returns the index of a free tile within the step's reach, or none. Each gets a random score plus its bonus, and
// the highest wins.
func (b *builder) draw() int {
	const lotsADraw, placeBits = 8, 12 // a place's bits hold boards.MaxTiles
	highest := int64(math.MinInt64)
	source, now := *b.source, len(b.order)
	bonuses, shunnedUntil := b.bonuses, b.shunnedUntil[:len(b.bonuses)]
	var lots uint64
	for place, tile := range b.free {
		if place%lotsADraw == 0 {
			lots = source.Next()
		}
		score := int(lots%lottery) + bonuses[tile] - shunning&whenLess(now, shunnedUntil[tile])
		lots /= lottery
		highest = max(highest, int64(score)<<placeBits-int64(place)) // the first wins a tie
	}
	*b.source = source
	if highest < -outOfReach/2<<placeBits {
		return none
	}
	return int(-highest & (1<<placeBits - 1))
}

// drawPartner is draw without the tile itself, and without those that touch it if pairs must lie apart.
func (b *builder) drawPartner(tile int) int {
	var touching []int
	if b.apart {
		touching = b.touching[tile]
	}
	b.bonuses[tile] = -outOfReach
	for _, other := range touching {
		b.bonuses[other] = -outOfReach
	}
	place := b.draw()
	for _, other := range touching {
		b.setBonus(other)
	}
	b.setBonus(tile)
	return place
}

// whenLess has every bit set if a < b, and else none.
func whenLess(a, b int) int { return (a - b) >> (bits.UintSize - 1) }

// isHeldBack reports whether a free tile has its kind, or lay face down when the step began.
func (b *builder) isHeldBack(tile int) bool {
	return b.setKinds[tile] != fill.Open || b.isDown != nil && b.isDown[tile] && b.freedAt[tile] > b.start
}

// lift takes the tiles at two places in the free list.
func (b *builder) lift(i, j int) {
	move := boards.Move{b.free[i], b.free[j]}
	last := len(b.free) - 1
	b.free[max(i, j)] = b.free[last]
	b.free[min(i, j)] = b.free[last-1]
	b.free = b.free[:last-1]
	b.order = append(b.order, move)
	for _, tile := range move {
		b.liftedAt[tile] = len(b.order)
		for _, under := range b.graph.Below[tile] {
			b.seenAt[under] = len(b.order)
		}
		before := len(b.free)
		b.free = b.position.Lift(tile, b.free)
		for _, freed := range b.free[before:] {
			b.freedAt[freed] = len(b.order)
			b.setBonus(freed)
		}
	}
}

func (b *builder) name(move boards.Move, kind int) {
	b.kindOf[move[0]] = kind
	b.kindOf[move[1]] = kind
}

// share ends the step: it gives the step's pairs to its kinds, in the best of some random ways.
func (b *builder) share(kinds, sizes []int, ways int) {
	b.sharing = b.sharing[:0]
	for place, kind := range kinds {
		for range sizes[kind] {
			b.sharing = append(b.sharing, place)
		}
	}
	moves := b.order[b.start:][:len(b.sharing)]
	b.best = append(b.best[:0], b.sharing...)
	if len(kinds) > 1 {
		b.findRelations(moves)
		highest := math.MinInt
		for range ways {
			random.Shuffle(b.source, b.sharing)
			if merit := b.merit(len(kinds)); merit > highest {
				highest = merit
				copy(b.best, b.sharing)
			}
		}
	}
	for i, move := range moves {
		b.name(move, kinds[b.best[i]])
	}
	b.start += len(moves)
}

// findRelations notes what merit depends on, which is the same however the step's pairs are shared.
func (b *builder) findRelations(moves []boards.Move) {
	b.meeting, b.waiting = b.meeting[:0], b.waiting[:0]
	for i, move := range moves {
		for _, tile := range move {
			for _, neighbour := range b.touching[tile] {
				if earlier := b.liftedAt[neighbour] - 1 - b.start; uint(earlier) < uint(i) {
					b.meeting = append(b.meeting, [2]int{i, earlier})
				}
			}
			if freeing := b.freedAt[tile] - 1 - b.start; freeing >= 0 {
				b.waiting = append(b.waiting, [2]int{i, freeing})
			}
		}
	}
}

// merit scores a step: higher where its kinds wait on each other, and lower where matching tiles share an edge.
func (b *builder) merit(kinds int) (merit int) {
	const twinWeight = 4
	sharing := b.sharing
	for _, pair := range b.meeting {
		merit -= twinWeight & whenLess(sharing[pair[0]]^sharing[pair[1]], 1)
	}
	var waits uint // a bit for each kind that waits on each
	for _, pair := range b.waiting {
		waits |= 1 << ((sharing[pair[0]]*mostKinds + sharing[pair[1]]) & 15)
	}
	waitsOn := func(from, to int) bool { return waits>>(from*mostKinds+to)&1 != 0 }
	for from := range kinds {
		for to := range kinds {
			third := (2 * (from + to)) % mostKinds
			if from != to && (waitsOn(from, to) || waitsOn(from, third) && waitsOn(third, to)) {
				merit++
			}
		}
	}
	return merit
}

// rounds says for each tile in which round it would go, from 0, if every free tile went at once.
func rounds(g *rules.Graph) (roundOf, inOrder []int) {
	roundOf = make([]int, len(g.Tiles))
	position := g.Start()
	inOrder = g.AppendFree(nil)
	for next := 0; next < len(inOrder); next++ {
		tile, before := inOrder[next], len(inOrder)
		inOrder = position.Lift(tile, inOrder)
		for _, freed := range inOrder[before:] {
			roundOf[freed] = roundOf[tile] + 1
		}
	}
	return roundOf, inOrder
}

// urgencies gives each tile the length of the longest chain of tiles that wait on it.
func urgencies(g *rules.Graph) []int {
	roundOf, inOrder := rounds(g)
	urgency := make([]int, len(g.Tiles))
	for _, tile := range slices.Backward(inOrder) {
		for _, other := range slices.Concat(g.Below[tile], g.Left[tile], g.Right[tile]) {
			if roundOf[other] > roundOf[tile] {
				urgency[tile] = max(urgency[tile], urgency[other]+1)
			}
		}
	}
	return urgency
}
