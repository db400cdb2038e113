// Package sat is a small clause-learning search that a theory can take part in.
//
// The Go libraries for satisfiability let no theory answer during propagation, and bound their work by the clock.
// This one counts steps in whole numbers, so that a verdict is the same on every machine.
package sat

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
)

// A Literal says that a variable is true, or that it is false.
type Literal int32

// True is the literal that says so of a variable. Variables count from 0.
func True(variable int) Literal { return Literal(2 * variable) }

// Not is the opposite literal.
func (l Literal) Not() Literal { return l ^ 1 }

// Variable is the one that l speaks of.
func (l Literal) Variable() int { return int(l >> 1) }

// A Theory holds the constraints that are too many to list as clauses.
type Theory interface {
	// Assume hears of each literal that has come to hold, and may call Imply.
	// If l can't hold, it returns a clause of false literals that says why, with l's opposite among them.
	Assume(l Literal) (conflict []Literal)
	// Retract hears of each literal that holds no longer, the latest first, even if Assume has not heard of it.
	Retract(l Literal)
}

type clause struct {
	literals []Literal // the first two are watched
	levels   int       // how many decisions it spanned when it was learned; 0 if it was given
}

type watch struct {
	*clause
	blocker Literal // while this one holds, the clause need not be read
}

// A Search looks for values that satisfy its clauses and its theory.
type Search struct {
	Steps int64 // the theory adds its own

	theory  Theory
	holds   []bool    // by literal
	watches [][]watch // by literal
	levels  []int     // by variable
	reasons [][]Literal
	queue   queue

	trail      []Literal
	propagated int   // how many literals of the trail have been propagated
	decisions  []int // where each level begins on the trail
	refuted    bool

	learned  []*clause
	room     int // for learned clauses
	restarts int
	analysis analysis
}

// New returns a search with no clauses. It first guesses that the highest variable is true.
func New(variables int, theory Theory) *Search {
	return &Search{
		theory:   theory,
		holds:    make([]bool, 2*variables),
		watches:  make([][]watch, 2*variables),
		levels:   make([]int, variables),
		reasons:  make([][]Literal, variables),
		queue:    newQueue(variables),
		room:     firstRoom,
		analysis: analysis{seen: make([]bool, variables)},
	}
}

// Require adds a clause of distinct variables, before the first Run. One of its literals must hold.
func (s *Search) Require(literals ...Literal) {
	switch {
	case len(literals) > 1:
		s.watch(&clause{literals: slices.Clone(literals)})
	case len(literals) == 0 || s.Holds(literals[0].Not()):
		s.refuted = true
	case !s.Holds(literals[0]):
		s.Imply(literals[0], nil)
	}
}

// Holds reports whether l is true now. After Yes, that is the answer.
func (s *Search) Holds(l Literal) bool { return s.holds[l] }

// IsOpen reports whether l's variable has no value yet.
func (s *Search) IsOpen(l Literal) bool { return !s.holds[l] && !s.holds[l.Not()] }

// Imply makes an open literal hold, because every other literal of reason is false. It keeps reason.
func (s *Search) Imply(l Literal, reason []Literal) {
	s.holds[l] = true
	s.levels[l.Variable()] = len(s.decisions)
	s.reasons[l.Variable()] = reason
	s.trail = append(s.trail, l)
}

// Run goes on until there is a verdict, or Steps has passed until. After Undecided it can be run again.
func (s *Search) Run(until int64) boards.Verdict {
	patience := s.restart()
	for !s.refuted {
		conflict := s.propagate()
		switch {
		case conflict != nil && len(s.decisions) == 0:
			s.refuted = true
		case conflict != nil:
			s.learn(conflict)
			patience--
		case len(s.trail) == len(s.levels):
			return boards.Yes
		case s.Steps > until:
			return boards.Undecided
		case patience <= 0:
			patience = s.restart()
		default:
			s.decisions = append(s.decisions, len(s.trail))
			s.Imply(s.queue.guess(s.IsOpen), nil)
		}
	}
	return boards.No
}

func (s *Search) watch(c *clause) {
	first, second := c.literals[0], c.literals[1]
	s.watches[first] = append(s.watches[first], watch{c, second})
	s.watches[second] = append(s.watches[second], watch{c, first})
}

// propagate draws every consequence of the trail, and returns a clause that has become false, if any.
func (s *Search) propagate() []Literal {
	for ; s.propagated < len(s.trail); s.propagated++ {
		l := s.trail[s.propagated]
		if conflict := s.visit(l.Not()); conflict != nil {
			return conflict
		}
		if conflict := s.theory.Assume(l); conflict != nil {
			return conflict
		}
	}
	return nil
}

// visit has each clause that watches a false literal watch another, or else imply its last one.
func (s *Search) visit(failed Literal) (conflict []Literal) {
	watches := s.watches[failed]
	s.Steps += int64(1 + len(watches)/2)
	kept := watches[:0]
	for _, w := range watches {
		if conflict != nil || s.holds[w.blocker] {
			kept = append(kept, w)
			continue
		}
		literals := w.literals
		if literals[0] == failed {
			literals[0], literals[1] = literals[1], failed
		}
		w.blocker = literals[0]
		if !s.holds[w.blocker] && s.rewatch(w) {
			continue
		}
		kept = append(kept, w)
		if s.holds[w.blocker.Not()] {
			conflict = literals
		} else if !s.holds[w.blocker] {
			s.Imply(w.blocker, literals)
		}
	}
	s.watches[failed] = kept
	return conflict
}

// rewatch moves a clause's second watch to a literal that is not false, and reports whether it has one.
func (s *Search) rewatch(w watch) bool {
	literals := w.literals
	for i := 2; i < len(literals); i++ {
		if l := literals[i]; !s.holds[l.Not()] {
			literals[1], literals[i] = l, literals[1]
			s.watches[l] = append(s.watches[l], w)
			return true
		}
	}
	return false
}

// backtrack undoes all but the first level decisions.
func (s *Search) backtrack(level int) {
	if level >= len(s.decisions) {
		return
	}
	start := s.decisions[level]
	for _, l := range slices.Backward(s.trail[start:]) {
		s.holds[l] = false
		s.queue.reopen(l)
		s.theory.Retract(l)
	}
	s.trail = s.trail[:start]
	s.propagated = start
	s.decisions = s.decisions[:level]
}
