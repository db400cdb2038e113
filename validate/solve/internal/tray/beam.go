package tray

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
)

// These are the penalties on a state's score for what its tray holds, and the most noise, on the scale of Board.weigh.
// They were tuned on deep deals.
const heldTileCost, heldKindCost, mostNoise = 120, 25, 10

// A search is the working memory for one deal at a time.
type search struct {
	mover
	budget int64
	// A state is the lifted tiles. With goals, those of them that are still in the tray follow.
	start    set
	kindSets []set // with goals

	codes  []uint64 // by tile; a state's hash is the exclusive or of its tiles'
	weight []int32  // the board's worths, with this round's noise
	chance rand.PCG

	level, next layer
	trail       [][]link // by level
	seen        []int32  // a hash table of places in the next layer, plus one
	scores      []int32
	width       int
	tileCost    int
	worst       int32 // a child must score more to be kept
	hasDropped  bool
}

// A layer has states with the same number of matches made.
type layer struct {
	nodes  []node
	states set
}

// A link says which move of which state of the level before led to a state.
type link struct{ parent, move int32 }

type node struct {
	link
	hash          uint64
	lifted, score int32 // the worth of the tiles that have gone; and that, less the cost of the tray
}

func newSearch(b *Board) *search {
	n := len(b.above)
	s := &search{mover: mover{Board: b}, codes: make([]uint64, n), weight: make([]int32, n)}
	s.kindOf, s.reach = make([]uint16, n), make([]nearSet, n+1)
	s.lists, s.nearOf = make([][3][]nearSet, n+1), make([]int16, n+1)
	for tile := range s.codes {
		s.codes[tile] = s.chance.Uint64()
	}
	return s
}

func (s *search) begin(d Deal, slots int, budget int64) {
	s.slots, s.budget, s.steps = slots, budget, 0
	s.chance.Seed(1, 2)
	count := slices.Max(d.Kinds) + 1
	s.left, s.held, s.ofKind = make([]int16, count), make([]uint8, count), make([]nearSet, count)
	s.kinds = s.kinds[:0]
	s.ways = slices.Grow(s.ways[:0], count)[:count]
	for kind := range s.ways {
		s.ways[kind] = s.ways[kind][:0]
	}
	s.start = make(set, s.words+len(s.goals))
	s.kindSets = make([]set, count)
	for tile := range 64 * s.words {
		if tile >= len(d.Kinds) || d.Kinds[tile] < 0 {
			s.start.with(tile, 0)
			continue
		}
		s.kindOf[tile] = uint16(d.Kinds[tile])
		if s.goals != nil {
			s.kindSets[d.Kinds[tile]] = s.kindSets[d.Kinds[tile]].with(tile, s.words)
		}
	}
	for _, tile := range d.Held {
		s.start.with(tile, 0)
		if s.goals.has(tile) {
			s.start[s.words:].with(tile, 0)
		}
	}
}

func (s *search) isWon(state set) bool {
	if s.goals == nil {
		return state.size() == 64*s.words
	}
	for i, word := range s.goals {
		if word&^state[i] != 0 || state[s.words+i] != 0 {
			return false
		}
	}
	return true
}

func (s *search) stateOf(l *layer, i int) set { return l.states[i*len(s.start):][:len(s.start)] }

// widthOf returns the beam's width, which grows by half with each round as far as memory allows.
func (s *search) widthOf(round int) int {
	const mostBytes = 96 << 20
	perState := 8*len(s.above)/s.match + 4*(8*len(s.start)+32)
	width := 1
	for range min(round, 40) {
		width += width/2 + 1
	}
	return min(width, mostBytes/perState)
}

func (s *search) beam(round int) (boards.Verdict, []int) {
	s.width, s.hasDropped, s.isCut = s.widthOf(round), false, false
	s.tileCost = heldTileCost
	if round > 12 && round%3 == 2 { // a few deals need a fuller tray
		s.tileCost /= 2
	}
	for tile, worth := range s.worth {
		s.weight[tile] = worth + int32(s.chance.Uint64()%uint64(1+mostNoise*min(round, 1)))
	}
	s.level = layer{append(s.level.nodes[:0], node{}), append(s.level.states[:0], s.start...)}
	s.trail = s.trail[:0]
	for len(s.level.nodes) > 0 {
		s.next = layer{s.next.nodes[:0], s.next.states[:0]}
		s.worst = math.MinInt32
		s.rehash(min(4*len(s.level.nodes), 2*s.width))
		for i := range s.level.nodes {
			if s.isWon(s.stateOf(&s.level, i)) {
				return boards.Yes, s.picksTo(i)
			}
			if s.steps > s.budget {
				return boards.Undecided, nil
			}
			s.expand(i)
		}
		s.narrow()
		s.level, s.next = s.next, s.level
		s.trail = slices.Grow(s.trail, 1)[:len(s.trail)+1]
		links := s.trail[len(s.trail)-1][:0]
		for _, n := range s.level.nodes {
			links = append(links, n.link)
		}
		s.trail[len(s.trail)-1] = links
	}
	if s.hasDropped || s.isCut {
		return boards.Undecided, nil
	}
	return boards.No, nil
}

func (s *search) expand(parent int) {
	state, from := s.stateOf(&s.level, parent), s.level.nodes[parent]
	s.findMoves(state)
	heldKinds := 0
	for _, count := range s.held {
		heldKinds += int(min(count, 1))
	}
	for i, picks := range s.moves {
		child := node{link{int32(parent), int32(i)}, from.hash, from.lifted, 0}
		kinds := heldKinds - 1
		for rest := picks; rest != (nearSet{}); {
			var near int
			near, rest = rest.first()
			tile := s.tiles[near]
			child.hash ^= s.codes[tile]
			child.lifted += s.weight[tile]
			if kind := s.kindOf[tile]; s.held[kind] == 0 && rest.and(s.ofKind[kind]) == (nearSet{}) {
				kinds++
			}
		}
		held := s.slots - s.room + picks.size() - s.match
		child.score = child.lifted - int32(s.tileCost*held+heldKindCost*kinds)
		if child.score > s.worst {
			s.add(child, state, picks)
		}
	}
}

// apply appends the state after a move.
func (s *search) apply(into, state set, picks nearSet) set {
	into = append(into, state...)
	after := into[len(into)-len(state):]
	matched := -1
	for rest := picks; rest != (nearSet{}); {
		var near int
		near, rest = rest.first()
		tile := int(s.tiles[near])
		after[tile>>6] |= 1 << (tile & 63)
		if s.goals == nil {
			continue
		}
		after[s.words+tile>>6] |= 1 << (tile & 63) & s.goals[tile>>6]
		if kind := s.kindOf[tile]; picks.and(s.ofKind[kind]).size()+int(s.held[kind]) == s.match {
			matched = int(kind)
		}
	}
	for i := range s.goals {
		after[s.words+i] &^= s.kindSets[matched][i]
	}
	return into
}

func (s *search) add(child node, state set, picks nearSet) {
	next := &s.next
	count := len(next.nodes)
	next.states = s.apply(next.states, state, picks)
	place := s.placeOf(child.hash, s.stateOf(next, count))
	if *place != 0 {
		next.states = next.states[:count*len(state)]
		return
	}
	*place = int32(count + 1)
	next.nodes = append(next.nodes, child)
	s.steps += 8
	if count+1 >= 2*s.width {
		s.narrow()
		s.rehash(2 * s.width)
	} else if 2*(count+1) > len(s.seen) {
		s.rehash(4 * count)
	}
}

// placeOf returns the entry of the hash table that has a state, or the empty one where it belongs.
func (s *search) placeOf(hash uint64, state set) *int32 {
	for i := hash; ; i++ {
		place := &s.seen[i&uint64(len(s.seen)-1)]
		if other := int(*place) - 1; other < 0 ||
			s.next.nodes[other].hash == hash && slices.Equal(s.stateOf(&s.next, other), state) {
			return place
		}
	}
}

func (s *search) rehash(count int) {
	size := 2 << bits.Len(uint(count))
	s.seen = slices.Grow(s.seen[:0], size)[:size]
	clear(s.seen)
	for i, n := range s.next.nodes {
		*s.placeOf(n.hash, s.stateOf(&s.next, i)) = int32(i + 1)
	}
}

// narrow keeps the best of the next layer.
func (s *search) narrow() {
	next := &s.next
	if len(next.nodes) <= s.width {
		return
	}
	s.hasDropped = true
	s.scores = s.scores[:0]
	for _, n := range next.nodes {
		s.scores = append(s.scores, n.score)
	}
	slices.Sort(s.scores)
	s.worst = s.scores[len(s.scores)-s.width]
	firstBetter, _ := slices.BinarySearch(s.scores, s.worst+1)
	ties := s.width - (len(s.scores) - firstBetter)
	kept := 0
	for i, n := range next.nodes {
		if n.score < s.worst || n.score == s.worst && ties == 0 {
			continue
		}
		if n.score == s.worst {
			ties--
		}
		next.nodes[kept] = n
		copy(s.stateOf(next, kept), s.stateOf(next, i))
		kept++
	}
	next.nodes, next.states = next.nodes[:kept], next.states[:kept*len(s.start)]
}

// picksTo follows the links back from a state of the last level, and then makes those moves again.
func (s *search) picksTo(last int) []int {
	moves := make([]int32, len(s.trail))
	for level, links := range slices.Backward(s.trail) {
		moves[level] = links[last].move
		last = int(links[last].parent)
	}
	position, freed := s.graph.StartWithout(s.start.has)
	state, picks := s.start, make([]int, 0, len(s.above))
	var waiting []int
	for _, move := range moves {
		s.findMoves(state)
		state = s.apply(nil, state, s.moves[move])
		for rest := s.moves[move]; rest != (nearSet{}); {
			var near int
			near, rest = rest.first()
			waiting = append(waiting, int(s.tiles[near]))
		}
		for len(waiting) > 0 {
			i := slices.IndexFunc(waiting, position.IsFree)
			freed = position.Lift(waiting[i], freed[:0])
			picks = append(picks, waiting[i])
			waiting = slices.Delete(waiting, i, i+1)
		}
	}
	return picks
}
