package tray1

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/fill"
)

const none = -1

// A builder plays a position, and gives each open tile its kind as it is lifted.
type builder struct {
	fill.Problem
	start, position *rules.Position
	firstFree, free []int
	goals           []int

	source *random.Source
	supply []int // by kind
	inTray []int // by kind
	begun  []int // the kinds in the tray
	places []int // by kind, among those
	turns  []int // a kind for each whole match of the supply
	room   int
}

func newBuilder(g *rules.Graph, p fill.Problem) *builder {
	b := &builder{Problem: p, goals: p.Marks.Goals()}
	isGone := func(tile int) bool { return p.Kinds[tile] == fill.Gone || slices.Contains(p.Held, tile) }
	b.start, b.firstFree = g.StartWithout(isGone)
	b.position = b.start.Clone()
	return b
}

func (b *builder) emptyTray(kinds int) {
	b.inTray = slices.Grow(b.inTray[:0], kinds)[:kinds]
	b.places = slices.Grow(b.places[:0], kinds)[:kinds]
	clear(b.inTray)
	b.begun, b.room = b.begun[:0], b.Rules.Slots
	for _, tile := range b.Held {
		b.hold(b.Kinds[tile])
	}
}

func (b *builder) hold(kind int) {
	b.room--
	b.inTray[kind]++
	switch b.inTray[kind] {
	case 1:
		b.places[kind] = len(b.begun)
		b.begun = append(b.begun, kind)
	case b.Rules.Match:
		b.inTray[kind] = 0
		b.room += b.Rules.Match
		last := b.begun[len(b.begun)-1]
		b.begun[b.places[kind]], b.places[last] = last, b.places[kind]
		b.begun = b.begun[:len(b.begun)-1]
	}
}

// build uses up a supply, and reports whether it got to the end.
func (b *builder) build(source *random.Source, supply []int, how manner, l *layout) bool {
	b.source, b.supply = source, supply
	b.emptyTray(len(supply))
	b.position.Set(b.start)
	b.free = append(b.free[:0], b.firstFree...)
	b.turns = b.turns[:0]
	for kind, count := range supply {
		for ; count >= b.Rules.Match; count -= b.Rules.Match {
			b.turns = append(b.turns, kind)
		}
	}
	random.Shuffle(source, b.turns)
	l.kinds, l.picks = append(l.kinds[:0], b.Kinds...), l.picks[:0]
	for freed := 0; len(b.free) > 0; {
		place, kind := b.choose(how, freed)
		if place == none {
			return false
		}
		tile, last := b.free[place], len(b.free)-1
		b.free[place] = b.free[last]
		b.free = b.position.Lift(tile, b.free[:last])
		freed = len(b.free) - last
		if b.Kinds[tile] == fill.Open {
			b.supply[kind]--
		}
		b.hold(kind)
		l.kinds[tile], l.picks = kind, append(l.picks, tile)
	}
	isStuck := b.Marks != nil &&
		slices.ContainsFunc(b.Marks, func(m boards.Mark) bool { return b.position.Has(m.Tile) })
	return len(b.begun) == 0 && !isStuck
}

// choose returns the index in b.free of the tile to lift next, and the kind to give it. Freed is how many tiles at the
// end of b.free have just come free.
func (b *builder) choose(how manner, freed int) (place, kind int) {
	lots := b.source.Next()
	first := int(lots >> 32 * uint64(len(b.free)) >> 32)
	if freed > 0 && int(lots&255) < how.chain {
		first = len(b.free) - 1 - first%freed
	}
	for i := range b.free {
		place = first + i
		if place >= len(b.free) {
			place -= len(b.free)
		}
		kind = b.Kinds[b.free[place]]
		if kind == fill.Open {
			kind = b.kindForOpen(int(lots>>8&255) < how.spread, int(lots>>16&0xffff))
		} else if !b.leavesAWayOut(kind) {
			kind = none
		}
		if kind != none {
			return place, kind
		}
	}
	return none, none
}

// leavesAWayOut reports whether, with one more tile of a kind, some match could still be made in the tray.
func (b *builder) leavesAWayOut(kind int) bool {
	match := b.Rules.Match
	if match-b.inTray[kind] <= b.room {
		return true
	}
	for _, other := range b.begun {
		if need := match - b.inTray[other]; need < b.room && (b.supply[other] >= need || b.Marks != nil) {
			return true
		}
	}
	return false
}

func (b *builder) kindForOpen(wantsNew bool, lot int) int {
	if wantsNew || len(b.begun) == 0 {
		if kind := b.newKind(); kind != none {
			return kind
		}
	}
	isUsable := func(kind int) bool { return b.supply[kind] > 0 && b.leavesAWayOut(kind) }
	if drawn := lot * len(b.begun) >> 16; len(b.begun) > 0 && isUsable(b.begun[drawn]) {
		return b.begun[drawn]
	}
	if i := slices.IndexFunc(b.begun, isUsable); i >= 0 {
		return b.begun[i]
	}
	if kind := b.newKind(); kind != none {
		return kind
	}
	// What is left of the supply completes set faces that have yet to come free.
	return slices.IndexFunc(b.supply, func(count int) bool { return count > 0 && b.room > b.Rules.Match })
}

// newKind removes from b.turns and returns the next kind that is not in the tray, or none.
func (b *builder) newKind() int {
	for i := len(b.turns) - 1; i >= 0; i-- {
		kind, last := b.turns[i], len(b.turns)-1
		if b.inTray[kind] > 0 || b.supply[kind] == 0 {
			continue
		}
		if !b.leavesAWayOut(kind) {
			return none
		}
		b.turns[i] = b.turns[last]
		b.turns = b.turns[:last]
		return kind
	}
	return none
}

// wins reports whether a layout's picks, which are known to be free in turn, keep within the tray and win.
func (b *builder) wins(l *layout) bool {
	b.emptyTray(slices.Max(l.kinds) + 1)
	var owed []int // the kinds of the goals in the tray
	for _, tile := range l.picks {
		if b.room == 0 {
			return false
		}
		kind := l.kinds[tile]
		b.hold(kind)
		if slices.Contains(b.goals, tile) {
			owed = append(owed, kind)
		}
		owed = slices.DeleteFunc(owed, func(kind int) bool { return b.inTray[kind] == 0 })
	}
	return len(owed) == 0
}
