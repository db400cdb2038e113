package solve

import "math/bits"

const noKind = -1

// relaxed returns n's scan with every undecided kind relaxed but the held one.
func (s *search) relaxed(n node, held int) *scan {
	sc := s.copyOf(n.scan)
	work := s.work[:0]
	for kind, k := range n.kinds {
		if k.rule == allFree && k.lifted == 0 && kind != held {
			work = s.loosen(sc, kind, n.ways[kind], work)
		}
	}
	s.run(sc, work)
	return sc
}

// survey reports whether n is cleared with every undecided kind relaxed. If so, the lanes are ready to start from it.
func (s *search) survey(n node) bool {
	sc := s.relaxed(n, noKind)
	defer s.giveBack(sc)
	if sc.left == 0 {
		s.lanes.follow(n, s.work)
	}
	return sc.left == 0
}

// A half is a choice of ways that is being narrowed, in half of the lanes.
type half struct {
	ways   []rule
	failed bool  // some kind has no way left
	kinds  []int // that have more than one way
	next   int   // among those, the first to try in the next scan
	passed int   // the kinds tried since one last lost a way
}

const (
	kindsInAPart = 64 / 3
	kindsInAHalf = 2 * kindsInAPart
)

func (h *half) isSettled() bool { return h.failed || h.passed >= len(h.kinds) }

// narrow takes two choices of ways at the node that was last surveyed. In each it rules out every way that fails even
// with all other kinds relaxed, and it reports whether each kind has one left. The second may be nil.
func (s *search) narrow(n node, first, second []rule) (firstHolds, secondHolds bool) {
	s.lists = undecided(n.scan, s.lists[:0])
	for i, ways := range [...][]rule{first, second} {
		h := &s.halves[i]
		*h = half{ways: ways, kinds: append(h.kinds[:0], s.lists...), failed: ways == nil}
		if h.failed {
			h.ways = first
		}
		h.dropDecided(s)
	}
	for (!s.halves[0].isSettled() || !s.halves[1].isSettled()) && s.steps <= s.budget {
		s.try()
	}
	return !s.halves[0].failed, !s.halves[1].failed
}

func (h *half) dropDecided(s *search) {
	kept := 0
	for _, kind := range h.kinds {
		if h.ways[kind].ways() > 1 && !s.isWide(kind) {
			h.kinds[kept] = kind
			kept++
		}
	}
	h.kinds = h.kinds[:kept]
}

// due returns the kinds that the next scan tries.
func (h *half) due() []int {
	if h.isSettled() {
		return nil
	}
	if h.next >= len(h.kinds) {
		h.next = 0
	}
	return h.kinds[h.next:min(h.next+kindsInAHalf, len(h.kinds))]
}

// try gives each way of the kinds that are due a lane, and rules out those that get stuck.
func (s *search) try() {
	low, high := s.halves[0].ways, s.halves[1].ways
	for kind := range low {
		s.lanes.setWays(kind, low[kind], high[kind])
	}
	var running word
	for i := range s.halves {
		h := &s.halves[i]
		for place, kind := range h.due() {
			part, lane := 2*i+place&1, place>>1*3
			s.lanes.test(kind, part, lane)
			running[part] |= uint64(h.ways[kind]) << lane
		}
	}
	stuck, visits := s.lanes.scan(running)
	s.steps += int64(visits*4/10 + 60)
	for i := range s.halves {
		s.ruleOut(&s.halves[i], stuck[2*i:2*i+2])
	}
}

func (s *search) ruleOut(h *half, stuck []uint64) {
	due := h.due()
	h.next += len(due)
	h.passed += len(due)
	if stuck[0]|stuck[1] == 0 {
		return
	}
	for part, lanes := range stuck {
		for ; lanes != 0; lanes &= lanes - 1 {
			lane := bits.TrailingZeros64(lanes)
			kind := due[lane/3*2+part]
			h.ways[kind] &^= 1 << (lane % 3)
			s.blame[kind] += blameForAWay
			if h.ways[kind] == 0 {
				h.failed = true
				return
			}
		}
	}
	h.passed = 0
	h.dropDecided(s)
}

// settle plays on at n as far as its ways now allow, and reports whether its wide kinds can still leave.
func (s *search) settle(n node) bool {
	s.lists = undecided(n.scan, s.lists[:0])
	for _, kind := range s.lists {
		if s.isWide(kind) && !s.narrowWide(n, kind) {
			return false
		}
		if n.ways[kind].ways() == 1 {
			s.run(n.scan, s.loosen(n.scan, kind, n.ways[kind], s.work[:0]))
		}
	}
	return true
}

// tighten narrows and settles a node by itself.
func (s *search) tighten(n node) bool {
	if !s.survey(n) {
		return false
	}
	holds, _ := s.narrow(n, n.ways, nil)
	return holds && s.settle(n)
}

// narrowWide pairs two tiles of a wide kind if no others of it can come free before they go.
func (s *search) narrowWide(n node, kind int) bool {
	sc := s.relaxed(n, kind)
	defer s.giveBack(sc)
	s.options = s.unpaired(sc, kind, true, s.options[:0])
	if free := s.options; len(free) == 2 {
		n.mates[free[0]] = int16(free[1])
		n.mates[free[1]] = int16(free[0])
		s.run(n.scan, s.loosen(n.scan, kind, allFree, s.work[:0]))
	}
	return sc.kinds[kind].lifted != 0 || len(s.options) >= 2
}
