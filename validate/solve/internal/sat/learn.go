package sat

import (
	"cmp"
	"math/bits"
	"slices"
)

const (
	conflictsPerRun = 100 // between restarts, times a term of Luby's sequence
	firstRoom       = 2000
	deepestReason   = 30 // how far back a literal is followed to see whether a clause can do without it
)

// An analysis is the scratch space for learning one clause.
type analysis struct {
	seen      []bool // by variable
	variables []int  // that are seen
}

func (a *analysis) see(variable int) {
	a.seen[variable] = true
	a.variables = append(a.variables, variable)
}

// learn turns a conflict into a clause, and goes back to the level at which that implies something.
func (s *Search) learn(conflict []Literal) {
	a := &s.analysis
	literals := s.resolve(conflict)
	s.queue.promote(a.variables)
	rest := slices.DeleteFunc(literals[1:], func(l Literal) bool { return s.follows(l.Variable(), deepestReason) })
	literals = literals[:1+len(rest)]
	s.Steps += int64(4 * len(a.variables))
	for _, variable := range a.variables {
		a.seen[variable] = false
	}
	a.variables = a.variables[:0]

	if len(rest) == 0 {
		s.backtrack(0)
		s.Imply(literals[0], nil)
		return
	}
	slices.SortFunc(rest, func(a, b Literal) int { return cmp.Or(s.levelOf(b)-s.levelOf(a), int(a-b)) })
	c := &clause{literals: literals}
	for i, l := range rest {
		if s.levelOf(l) != s.levelOf(literals[i]) {
			c.levels++
		}
	}
	s.backtrack(s.levelOf(rest[0]))
	s.learned = append(s.learned, c)
	s.watch(c)
	s.Imply(literals[0], literals)
}

func (s *Search) levelOf(l Literal) int { return s.levels[l.Variable()] }

// resolve replaces literals of the latest level by their reasons until one is left, which it puts first.
func (s *Search) resolve(conflict []Literal) []Literal {
	a := &s.analysis
	literals := make([]Literal, 1, 16)
	unresolved := 0
	place := len(s.trail)
	for reason := conflict; ; reason = s.reasons[s.trail[place].Variable()] {
		for _, l := range reason {
			if a.seen[l.Variable()] || s.levelOf(l) == 0 {
				continue
			}
			a.see(l.Variable())
			if s.levelOf(l) == len(s.decisions) {
				unresolved++
			} else {
				literals = append(literals, l)
			}
		}
		place--
		for !a.seen[s.trail[place].Variable()] {
			place--
		}
		unresolved--
		if unresolved == 0 {
			literals[0] = s.trail[place].Not()
			return literals
		}
	}
}

// follows reports whether a variable's value is implied by those that are seen.
func (s *Search) follows(variable, depth int) bool {
	a := &s.analysis
	if depth == 0 || s.reasons[variable] == nil {
		return false
	}
	s.Steps++
	for _, l := range s.reasons[variable] {
		cause := l.Variable()
		if cause == variable || a.seen[cause] || s.levels[cause] == 0 {
			continue
		}
		if !s.follows(cause, depth-1) {
			return false
		}
		a.see(cause)
	}
	return true
}

// restart takes back every decision, and returns how many conflicts the next run may have.
func (s *Search) restart() int {
	s.backtrack(0)
	if len(s.learned) > s.room {
		s.forget()
	}
	s.restarts++
	return conflictsPerRun * luby(s.restarts)
}

// forget drops the half of the learned clauses that spanned the most levels.
func (s *Search) forget() {
	slices.Reverse(s.learned) // of equals, the newer stay
	slices.SortStableFunc(s.learned, func(a, b *clause) int { return a.levels - b.levels })
	half := len(s.learned) / 2
	for _, c := range s.learned[half:] {
		c.literals = nil
	}
	s.learned = s.learned[:half]
	for l, watches := range s.watches {
		s.watches[l] = slices.DeleteFunc(watches, func(w watch) bool { return w.literals == nil })
	}
	s.room += firstRoom / 8
}

// luby gives the terms 1, 1, 2, 1, 1, 2, 4 and so on, counting from 1.
func luby(i int) int {
	half := 1 << (bits.Len(uint(i)) - 1)
	if i == 2*half-1 {
		return half
	}
	return luby(i - half + 1)
}
