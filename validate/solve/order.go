package solve

import (
	"github.com/mahsmith/mahsmith/validate/solve/internal/sat"
)

// A wait says that one event must come before another, as long as a literal holds.
type wait struct {
	first, then int32
	when        sat.Literal
}

const always sat.Literal = -1

// An order is the waits among some events, which must never form a circle.
type order struct {
	later, earlier walk
	possible       [][]wait // by their first event: those that depend on a literal
}

// A walk finds what comes after an event or, with the waits turned round, before it.
type walk struct {
	waits   [][]wait // by their first event: those that hold
	round   int
	visits  []visit
	reached []int32
}

type visit struct {
	round int
	by    wait
}

func newOrder(events int) order {
	newWalk := func() walk { return walk{waits: make([][]wait, events), visits: make([]visit, events)} }
	return order{later: newWalk(), earlier: newWalk(), possible: make([][]wait, events)}
}

func (w wait) turned() wait { return wait{w.then, w.first, w.when} }

func (o *order) link(w wait) {
	o.later.waits[w.first] = append(o.later.waits[w.first], w)
	o.earlier.waits[w.then] = append(o.earlier.waits[w.then], w.turned())
}

// unlink takes back a wait, if it was ever linked. Later ones must have gone already.
func (o *order) unlink(w wait) {
	o.later.drop(w)
	o.earlier.drop(w.turned())
}

// assume links a wait, and rules out each other that would now close a circle.
// If it closes one itself, it returns instead a clause against that circle.
func (o *order) assume(s *sat.Search, w wait) (circle []sat.Literal) {
	o.later.from(w.then)
	s.Steps += int64(len(o.later.reached))
	if o.later.has(w.first) {
		return o.later.against(w.first, []sat.Literal{w.when.Not()})
	}
	o.link(w)
	o.earlier.from(w.first)
	s.Steps += int64(len(o.earlier.reached))
	for _, event := range o.later.reached {
		for _, closing := range o.possible[event] {
			if o.earlier.has(closing.then) && s.IsOpen(closing.when) {
				reason := append(make([]sat.Literal, 0, 8), w.when.Not())
				s.Imply(closing.when.Not(), o.earlier.against(closing.then, o.later.against(event, reason)))
			}
		}
	}
	return nil
}

func (k *walk) drop(w wait) {
	waits := k.waits[w.first]
	if last := len(waits) - 1; last >= 0 && waits[last] == w {
		k.waits[w.first] = waits[:last]
	}
}

// from visits the nearest events first, which keeps the clauses short.
func (k *walk) from(start int32) {
	k.round++
	k.visits[start].round = k.round
	k.reached = append(k.reached[:0], start)
	for next := 0; next < len(k.reached); next++ {
		for _, w := range k.waits[k.reached[next]] {
			if !k.has(w.then) {
				k.visits[w.then] = visit{k.round, w}
				k.reached = append(k.reached, w.then)
			}
		}
	}
}

func (k *walk) has(event int32) bool { return k.visits[event].round == k.round }

// against appends the opposite of each literal on the way to an event.
func (k *walk) against(event int32, clause []sat.Literal) []sat.Literal {
	for event != k.reached[0] {
		w := k.visits[event].by
		if w.when != always {
			clause = append(clause, w.when.Not())
		}
		event = w.first
	}
	return clause
}
