package solve

import (
	"math/bits"
	"slices"
)

// lanes runs 256 scans or games at once, one in each bit of a word. Each such bit is a lane.
//
// The search keeps asking "could this kind still be paired in that way?", and each question is a scan that differs
// from the others in one kind alone. Take this row, with the tiles of kind A numbered by their slot:
//
//	A0 A1 B B A2 A3
//
// Four tiles can be paired in three ways. Three lanes test one each, and the other lanes allow A all three:
//
//	                             lane 2  lane 1  lane 0
//	ways[0]: A0+A1 and A2+A3       0       0       1
//	ways[1]: A0+A2 and A1+A3       0       1       0
//	ways[2]: A0+A3 and A1+A2       1       0       0
//	testers                        1       1       1
//
// Those words, with one for each slot that says in which lanes its tile has come free, are A's quad. A cell is one
// slot of one quad, and gone[cell] says in which lanes its tile has left. At first A0 and A3 are free in every lane:
//
//	gone[A0] = free[A0] & (free[A1]&ways[0] | free[A2]&ways[1] | free[A3]&ways[2])
//	         =    111   & (   000  &  001   |    000  &  010   |    111  &  100  ) = 100
//
// So A0 and A3 leave in lane 2 alone. That frees A1 and A2 there, all of A has come free, and lane 2 passes.
// Nothing changes in lanes 0 and 1: they are stuck, which rules out their ways.
type lanes struct {
	cells  []uint64 // the quads, one after another
	checks []check  // by tile
	order  []uint32 // the tiles of the node in hand, in a good order to visit
	active []uint32
}

// A word has a bit for each lane, in four parts.
type word [parts]uint64

const (
	parts    = 4
	allLanes = ^uint64(0)
)

var everyLane = word{allLanes, allLanes, allLanes, allLanes}

func (w *word) isZero() bool { return w[0]|w[1]|w[2]|w[3] == 0 }

// A lane is one bit of every word.
type lane struct{ part, bit int }

func (w *word) firstLane() lane {
	part := slices.IndexFunc(w[:], func(lanes uint64) bool { return lanes != 0 })
	return lane{part, bits.TrailingZeros64(w[part])}
}

// A quad is a kind in every lane: twelve words, at these places. A tile of a wide kind has a quad of its own, and
// leaves alone.
const (
	goneAt   = 0 * parts  // a word for each slot
	freeAt   = 4 * parts  // and another
	waysAt   = 8 * parts  // a word for each way
	markedAt = 11 * parts // in scans, the testers; in games, the lanes in which the kind is undecided
	quadSize = 12 * parts
)

// A check has the cells of a tile and of its blockers, each as the place of its gone word. The slots of a quad
// differ in two bits of that place, so the partner that a way gives a cell is an exclusive or away.
// Missing blockers are a cell of the last quad, which has always gone.
type check struct {
	cell        uint32
	above       [4]uint32
	left, right [2]uint32
}

func (l *lanes) wordAt(place uint32) *word { return (*word)(l.cells[place:]) }

func (l *lanes) quadOf(kind int) *[quadSize]uint64 {
	return (*[quadSize]uint64)(l.cells[kind*quadSize:])
}

func (l *lanes) lay(t *table) {
	n, count := len(t.kindBits), len(t.members)
	l.checks = slices.Grow(l.checks[:0], n)[:n]
	for kind, tiles := range t.members {
		for slot, tile := range tiles {
			l.checks[tile].cell = uint32(kind*quadSize + slot*parts)
			if t.isWide(kind) {
				l.checks[tile].cell = uint32(count * quadSize)
				count++
			}
		}
	}
	l.cells = slices.Grow(l.cells[:0], (count+1)*quadSize)[:(count+1)*quadSize]
	for quad := len(t.members); quad <= count; quad++ {
		l.setWays(quad, firstWay, firstWay)
		*l.wordAt(uint32(quad*quadSize + markedAt)) = word{}
	}
	fill := func(cells []uint32, tiles []int) {
		for i := range cells {
			cells[i] = uint32(count * quadSize)
			if i < len(tiles) {
				cells[i] = l.checks[tiles[i]].cell
			}
		}
	}
	for tile := range l.checks {
		c := &l.checks[tile]
		fill(c.above[:], t.graph.Above[tile])
		fill(c.left[:], t.graph.Left[tile])
		fill(c.right[:], t.graph.Right[tile])
	}
}

// follow has the lanes start from n, and visit tiles as a relaxed scan freed them, so that few passes are needed.
func (l *lanes) follow(n node, freed []int) {
	l.order = l.order[:0]
	for tile := range l.checks {
		if n.position.IsFree(tile) {
			l.order = append(l.order, uint32(tile))
		}
	}
	for _, tile := range freed {
		l.order = append(l.order, uint32(tile))
	}
	for quad := 0; quad < len(l.cells); quad += quadSize {
		*(*[waysAt]uint64)(l.cells[quad:]) = allGone
	}
}

// keepOrder is follow for a node that lies below the last one, whose order still serves. It reports whether n does.
func (l *lanes) keepOrder(n node) bool {
	kept := l.order[:0]
	for _, tile := range l.order {
		if n.position.Has(int(tile)) {
			kept = append(kept, tile)
			continue
		}
		*l.wordAt(l.checks[tile].cell + goneAt) = everyLane
		*l.wordAt(l.checks[tile].cell + freeAt) = everyLane
	}
	l.order = kept
	return len(kept) == n.left
}

var allGone = [waysAt]uint64(slices.Repeat([]uint64{allLanes}, waysAt))

// reset puts the tiles back in every lane.
func (l *lanes) reset() {
	for _, tile := range l.order {
		cell := (*[freeAt + parts]uint64)(l.cells[l.checks[tile].cell:])
		*(*word)(cell[goneAt:]) = word{}
		*(*word)(cell[freeAt:]) = word{}
	}
	l.active = append(l.active[:0], l.order...)
}

// waysInHalves has a quad's ways and its mark, for the ways that each half of the lanes allows. Nothing is marked.
var waysInHalves = func() (table [8][8][quadSize - waysAt]uint64) {
	for low := range table {
		for high := range table[low] {
			for way := range 3 {
				inLow, inHigh := -uint64(low>>way&1), -uint64(high>>way&1)
				*(*word)(table[low][high][way*parts:]) = word{inLow, inLow, inHigh, inHigh}
			}
		}
	}
	return table
}()

func (l *lanes) setWays(kind int, low, high rule) {
	*(*[quadSize - waysAt]uint64)(l.quadOf(kind)[waysAt:]) = waysInHalves[low&7][high&7]
}

// test has three lanes of a part, from the given one, each allow a kind one way only.
func (l *lanes) test(kind, part, lane int) {
	q := l.quadOf(kind)
	part &= parts - 1
	lane &= 63
	q[markedAt+part] |= 0b111 << lane
	q[waysAt+part] &^= 0b110 << lane
	q[waysAt+parts+part] &^= 0b101 << lane
	q[waysAt+2*parts+part] &^= 0b011 << lane
}

// A sweep is what passes over the tiles have in common.
type sweep struct {
	running word // a tile is dropped once it has nothing more to do in these lanes
	moving  word // the lanes in which the last pass found something to do
	found   word // in scans, the lanes that have passed; in games, those with tiles left
}

// scan visits tiles until each of the running lanes has passed or is stuck, and returns the stuck ones. A lane passes
// when its kind's last tile comes free, since from there on it is the plain relaxed scan.
func (l *lanes) scan(running word) (stuck word, visits int) {
	l.reset()
	s := sweep{running: running}
	for active := l.active; !s.running.isZero(); {
		visits += len(active)
		active = active[:scanPass(l.cells, l.checks, active, &s)]
		for i := range stuck {
			stuck[i] |= s.running[i] &^ s.found[i] &^ s.moving[i]
			s.running[i] &= s.moving[i] &^ s.found[i]
		}
	}
	return stuck, visits
}

// play has every lane play a game, until one is won or all are stuck. A safe move is made at once, and any other only
// where the chances have a bit, so that safe moves tend to go first.
func (l *lanes) play(chances func() []word) (won word, visits int) {
	l.reset()
	s := sweep{running: everyLane}
	active := l.active
	for !s.running.isZero() && won.isZero() {
		visits += len(active)
		active = active[:gamePass(l.cells, l.checks, active, &s, chances()[:len(active)+2])]
		for i := range won {
			won[i] = s.running[i] &^ s.found[i]
			s.running[i] &= s.moving[i]
		}
	}
	return won, visits
}

// furthest returns a lane whose game has lifted the most tiles.
func (l *lanes) furthest() lane {
	var counts [16]word // a word for each binary digit, the lowest first
	for _, tile := range l.order {
		for part, carry := range l.wordAt(l.checks[tile].cell + goneAt) {
			for digit := 0; carry != 0; digit++ {
				counts[digit][part], carry = counts[digit][part]^carry, counts[digit][part]&carry
			}
		}
	}
	best := everyLane
	for _, digit := range slices.Backward(counts[:]) {
		with := word{best[0] & digit[0], best[1] & digit[1], best[2] & digit[2], best[3] & digit[3]}
		if !with.isZero() {
			best = with
		}
	}
	return best.firstLane()
}

// choiceIn returns the way in which a lane's game has paired a kind, or 0, and whether all of the kind has left.
func (l *lanes) choiceIn(game lane, kind int) (way rule, isCleared bool) {
	q := l.quadOf(kind)
	bit := func(at int) rule { return rule(q[at+game.part] >> game.bit & 1) }
	if bit(markedAt) == 0 {
		way = bit(waysAt) | bit(waysAt+parts)<<1 | bit(waysAt+2*parts)<<2
	}
	return way, bit(goneAt)&bit(goneAt+parts)&bit(goneAt+2*parts)&bit(goneAt+3*parts) == 1
}
