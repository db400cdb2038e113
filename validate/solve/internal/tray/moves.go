package tray

import (
	"math/bits"
	"slices"
)

// Only the tiles that the tray has room to reach matter to a state's moves. They get numbers of their own, so that
// any set of them is two words.

const mostNear = 128

type nearSet struct{ low, high uint64 }

var outOfReach = nearSet{^uint64(0), ^uint64(0)}

func (a nearSet) or(b nearSet) nearSet  { return nearSet{a.low | b.low, a.high | b.high} }
func (a nearSet) and(b nearSet) nearSet { return nearSet{a.low & b.low, a.high & b.high} }
func (a nearSet) size() int             { return bits.OnesCount64(a.low) + bits.OnesCount64(a.high) }

func only(near int) nearSet { return nearSet{1 << near, 1 << uint(near-64)} }

// first returns the lowest member of a set that has one, and the others.
func (a nearSet) first() (near int, rest nearSet) {
	if a.low != 0 {
		return bits.TrailingZeros64(a.low), nearSet{a.low & (a.low - 1), a.high}
	}
	return 64 + bits.TrailingZeros64(a.high), nearSet{0, a.high & (a.high - 1)}
}

// A way is one set of picks that ends with a tile.
type way struct {
	picks nearSet
	near  int
}

// A mover lists the moves of one state.
type mover struct {
	*Board
	kindOf []uint16
	slots  int

	left   []int16 // each kind's tiles on the board
	held   []uint8
	room   int
	tiles  [mostNear]uint16
	count  int
	ways   [][]way // by kind
	ofKind []nearSet
	kinds  []uint16 // that have ways
	moves  []nearSet
	steps  int64
	// isCut says that some move has been left out for want of numbers, so that no loss can be proved.
	isCut bool

	reach  []nearSet      // by tile, without sides
	lists  [][3][]nearSet // by tile, with sides or locks: its ways from the left, from the right, and both
	nearOf []int16
	store  []nearSet
}

// findMoves lists every way to make the next match, or just one that can't be a mistake.
func (m *mover) findMoves(lifted set) {
	for _, kind := range m.kinds {
		m.ways[kind], m.ofKind[kind] = m.ways[kind][:0], nearSet{}
	}
	m.kinds, m.moves, m.count = m.kinds[:0], m.moves[:0], 0
	m.countTray(lifted)
	if m.hasSides || m.keys != nil {
		m.findWaysPastSides(lifted)
	} else {
		m.findWays(lifted)
	}
	for _, kind := range m.kinds {
		if m.isWhollyFree(kind) {
			m.combine(kind, m.ways[kind][:m.match-int(m.held[kind])], nearSet{}, nearSet{})
			return
		}
	}
	for _, kind := range m.kinds {
		if need := m.match - int(m.held[kind]); need <= m.room && need <= len(m.ways[kind]) {
			m.combine(kind, m.ways[kind], nearSet{}, nearSet{})
		}
	}
	m.steps += int64(len(m.kindOf)/4 + 2*m.count + 4*len(m.moves))
}

func (m *mover) countTray(lifted set) {
	clear(m.left)
	for i, word := range lifted[:m.words] {
		kinds := m.kindOf[i<<6:]
		for word = ^word; word != 0; word &= word - 1 {
			m.left[kinds[bits.TrailingZeros64(word)]]++
		}
	}
	m.room = m.slots
	for kind, count := range m.left {
		held := uint8(count & 1)
		if m.match == 3 {
			held = uint8((3 - count%3) % 3)
		}
		m.held[kind] = held
		m.room -= int(held)
	}
}

// isWhollyFree reports whether all that is left of a kind can go at once, which never hurts.
func (m *mover) isWhollyFree(kind uint16) bool {
	ways := m.ways[kind]
	return len(ways) == int(m.left[kind]) && m.match-int(m.held[kind]) <= m.room &&
		!slices.ContainsFunc(ways, func(w way) bool { return w.picks != only(w.near) })
}

func (m *mover) addWay(tile uint16, w way) {
	kind := m.kindOf[tile]
	if len(m.ways[kind]) == 0 {
		m.kinds = append(m.kinds, kind)
	}
	m.ways[kind] = append(m.ways[kind], w)
	m.ofKind[kind] = m.ofKind[kind].or(only(w.near))
}

// findWays finds the picks that reach each tile when only covering blocks. Each tile then has just one way.
func (m *mover) findWays(lifted set) {
	reach, room := m.reach, m.room
	for _, tile := range m.sweeps[0] {
		if lifted[tile>>6]>>(tile&63)&1 == 1 {
			reach[tile] = nearSet{}
			continue
		}
		above := &m.above[tile]
		picks := reach[above[0]].or(reach[above[1]]).or(reach[above[2]]).or(reach[above[3]])
		reach[tile] = outOfReach
		if picks.size() >= room {
			continue
		}
		if m.count == mostNear {
			m.isCut = true
			continue
		}
		reach[tile] = picks.or(only(m.count))
		m.tiles[m.count] = tile
		m.addWay(tile, way{reach[tile], m.count})
		m.count++
	}
}

// combine adds tiles of a kind to some picks until they hold a match. Chosen are those that it has added itself.
func (m *mover) combine(kind uint16, ways []way, picks, chosen nearSet) {
	const mostMoves = 4096
	need := m.match - int(m.held[kind])
	hasPassedLoose := false
	missing, ofKind := need-chosen.size(), m.ofKind[kind]
	for i, w := range ways[:max(len(ways)-missing+1, 0)] {
		more := picks.or(w.picks)
		own := more.and(ofKind).size()
		// The tiles that the match still lacks need room too.
		if more.size()+need-own > m.room || own > need || chosen.and(only(w.near)) != (nearSet{}) {
			continue
		}
		// Free tiles of a kind that block nothing are all alike, so only the first few are tried.
		if m.isLoose[m.tiles[w.near]] && w.picks == only(w.near) {
			if hasPassedLoose {
				continue
			}
			hasPassedLoose = true
		}
		switch {
		case missing > 1:
			m.combine(kind, ways[i+1:], more, chosen.or(only(w.near)))
		case len(m.moves) == mostMoves:
			m.isCut = true
		case !m.matchesAnother(kind, more):
			m.moves = append(m.moves, more)
		}
	}
	m.steps += int64(len(ways))
}

// matchesAnother reports whether some picks would make another match first, which is then a move of its own.
func (m *mover) matchesAnother(kind uint16, picks nearSet) bool {
	others := nearSet{picks.low &^ m.ofKind[kind].low, picks.high &^ m.ofKind[kind].high}
	for others != (nearSet{}) {
		var near int
		near, others = others.first()
		other := m.kindOf[m.tiles[near]]
		if picks.and(m.ofKind[other]).size()+int(m.held[other]) >= m.match {
			return true
		}
	}
	return false
}
