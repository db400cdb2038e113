package solve

import (
	"math/bits"
	"slices"

	"github.com/mahsmith/mahsmith/boards/rules"
)

// A rule says when the tiles of one kind may leave. From 1 to 7 it is a set of
// the three ways to pair four tiles, and a tile leaves once any partner that
// the set gives it has come free. With one way that is real play. With more it
// is relaxed: it clears whatever any of them could, and perhaps more.
type rule uint8

const (
	firstWay rule = 1 // tiles 0+1 and 2+3; 2 is 0+2 and 1+3; 4 is 0+3 and 1+2
	anyWay   rule = 7
	allFree  rule = 8 // the tiles leave when all are free, which is safe however they pair
	wild     rule = 9 // each tile leaves alone
)

func (r rule) ways() int { return bits.OnesCount8(uint8(r)) }

// leaving gives, for a rule and the set of a kind's tiles that have come free, those that may leave.
var leaving = func() (table [16][16]uint8) {
	for freed := range uint8(16) {
		for r := firstWay; r <= anyWay; r++ {
			for slot := range 4 {
				for way := range 3 {
					if r>>way&1 == 1 && freed>>slot&1 == 1 && freed>>(slot^(way+1))&1 == 1 {
						table[r][freed] |= 1 << slot
					}
				}
			}
		}
		table[wild][freed] = freed
	}
	table[allFree][15] = 15
	return table
}()

// A kindState is one kind's part of a scan, with a bit for each of its tiles.
type kindState struct {
	rule          rule
	freed, lifted uint8
}

// A scan is a position that has lifted all that its rules allow. Lifting never
// blocks, so the order makes no difference.
type scan struct {
	position *rules.Position
	kinds    []kindState
	mates    []int16 // chosen partners in wide kinds; empty if the deal has none
	left     int
}

func (s *scan) set(other *scan) {
	s.position.Set(other.position)
	s.kinds = append(s.kinds[:0], other.kinds...)
	s.mates = append(s.mates[:0], other.mates...)
	s.left = other.left
}

// A kindBit is a tile's kind and its bit there. Tiles of a wide kind, one of more than four, have no bit.
type kindBit struct {
	kind uint16
	bit  uint8
}

// A table is a deal laid out for scanning.
type table struct {
	graph    *rules.Graph
	kindBits []kindBit
	members  [][]int
	quads    [][4]uint16 // the members again, where the hot loop finds them faster
	work     []int
	spare    []*scan
	steps    int64
}

const noMate = -1

func (t *table) isWide(kind int) bool { return len(t.members[kind]) > 4 }

// lay gives the tiles their bits. Kinds are numbered from 0 without gaps, and have even sizes.
func (t *table) lay(members [][]int) {
	t.members = members
	t.steps = 0
	t.kindBits = slices.Grow(t.kindBits[:0], len(t.graph.Tiles))[:len(t.graph.Tiles)]
	t.quads = slices.Grow(t.quads[:0], len(members))[:len(members)]
	for kind, tiles := range members {
		for slot, tile := range tiles {
			t.kindBits[tile] = (kindBit{kind: uint16(kind)})
			if len(tiles) <= 4 {
				t.kindBits[tile].bit = 1 << slot
				t.quads[kind][slot] = uint16(tile)
			}
		}
	}
}

// start scans the full board, with each kind's rule given by ruleOf.
func (t *table) start(ruleOf func(kind int) rule) *scan {
	s := t.borrow()
	s.position.Reset()
	s.kinds = s.kinds[:0]
	s.mates = s.mates[:0]
	s.left = len(t.kindBits)
	for kind := range t.members {
		s.kinds = append(s.kinds, kindState{rule: ruleOf(kind)})
		for t.isWide(kind) && len(s.mates) < s.left {
			s.mates = append(s.mates, noMate)
		}
	}
	t.run(s, t.graph.AppendFree(t.work[:0]))
	return s
}

func (t *table) borrow() *scan {
	if last := len(t.spare) - 1; last >= 0 {
		s := t.spare[last]
		t.spare = t.spare[:last]
		return s
	}
	return &scan{position: t.graph.Start()}
}

func (t *table) copyOf(original *scan) *scan {
	s := t.borrow()
	s.set(original)
	t.steps += int64(2 + len(t.kindBits)/64)
	return s
}

func (t *table) giveBack(s *scan) { t.spare = append(t.spare, s) }

// loosen gives a kind a rule that allows more, and appends the tiles that this frees.
func (t *table) loosen(s *scan, kind int, r rule, work []int) []int {
	k := &s.kinds[kind]
	k.rule = r
	if t.isWide(kind) {
		return t.settleWide(s, kind, work)
	}
	going := leaving[r&15][k.freed&15] &^ k.lifted
	for k.lifted |= going; going != 0; going &= going - 1 {
		work = s.position.Lift(int(t.quads[kind][bits.TrailingZeros8(going)&3]), work)
		s.left--
	}
	return work
}

// run follows up tiles that have just come free, until nothing more can leave.
// It leaves every tile that came free in t.work, in order.
func (t *table) run(s *scan, work []int) {
	kindBits := t.kindBits
	kinds := s.kinds
	quads := t.quads
	position := s.position
	next := 0
	for ; next < len(work); next++ {
		kindBit := kindBits[work[next]]
		if kindBit.bit == 0 {
			work = t.settleWide(s, int(kindBit.kind), work)
			continue
		}
		k := &kinds[kindBit.kind]
		k.freed |= kindBit.bit
		going := leaving[k.rule&15][k.freed&15] &^ k.lifted
		for k.lifted |= going; going != 0; going &= going - 1 {
			work = position.Lift(int(quads[kindBit.kind][bits.TrailingZeros8(going)&3]), work)
			s.left--
		}
	}
	t.work, t.steps = work, t.steps+int64(next+1)
}

// settleWide lifts what a wide kind's rule allows. Relaxed, its first two
// unpaired tiles leave together and the rest alone.
func (t *table) settleWide(s *scan, kind int, work []int) []int {
	k := &s.kinds[kind]
	tiles := t.members[kind]
	t.steps += int64(len(tiles) / 4)
	free, blocked := 0, 0
	for _, tile := range tiles {
		switch mate := int(s.mates[tile]); {
		case mate != noMate:
			if s.position.IsFree(tile) && s.position.IsFree(mate) {
				work = s.position.Lift(mate, s.position.Lift(tile, work))
				s.left -= 2
			}
		case s.position.IsFree(tile):
			free++
		case s.position.Has(tile):
			blocked++
		}
	}
	if blocked > 0 && k.lifted == 0 && k.rule != wild && (k.rule == allFree || free < 2) {
		return work
	}
	k.lifted = 1
	if blocked == 0 {
		k.lifted = 15
	}
	for _, tile := range tiles {
		if s.mates[tile] == noMate && s.position.IsFree(tile) {
			work = s.position.Lift(tile, work)
			s.left--
		}
	}
	return work
}

// unpaired appends the tiles of a wide kind that have no partner yet, and are free or else blocked.
func (t *table) unpaired(s *scan, kind int, free bool, list []int) []int {
	t.steps += int64(len(t.members[kind]) / 4)
	for _, tile := range t.members[kind] {
		if s.mates[tile] == noMate && s.position.Has(tile) && s.position.IsFree(tile) == free {
			list = append(list, tile)
		}
	}
	return list
}
