package sat

import (
	"cmp"
	"slices"
)

// A queue orders the variables by how lately each took part in a conflict.
type queue struct {
	entries []entry
	newest  int
	cursor  int // all that are newer have values
}

type entry struct {
	older, newer int
	stamp        int64
	last         Literal // the value that it had last, which is guessed again
}

const none = -1

func newQueue(variables int) queue {
	q := queue{entries: make([]entry, variables), newest: variables - 1, cursor: variables - 1}
	for variable := range q.entries {
		q.entries[variable] = entry{variable - 1, variable + 1, int64(variable), True(variable)}
	}
	return q
}

// guess returns a literal of the newest open variable. There must be one.
func (q *queue) guess(isOpen func(Literal) bool) Literal {
	for !isOpen(True(q.cursor)) {
		q.cursor = q.entries[q.cursor].older
	}
	return q.entries[q.cursor].last
}

// reopen notes that a literal has ceased to hold.
func (q *queue) reopen(l Literal) {
	e := &q.entries[l.Variable()]
	e.last = l
	if e.stamp > q.entries[q.cursor].stamp {
		q.cursor = l.Variable()
	}
}

// promote makes some variables the newest, in the order that they had. It sorts them.
func (q *queue) promote(variables []int) {
	slices.SortFunc(variables, func(a, b int) int { return cmp.Compare(q.entries[a].stamp, q.entries[b].stamp) })
	for _, variable := range variables {
		if variable == q.newest {
			continue
		}
		e := &q.entries[variable]
		q.entries[e.newer].older = e.older
		if e.older != none {
			q.entries[e.older].newer = e.newer
		}
		e.older = q.newest
		e.stamp = q.entries[q.newest].stamp + 1
		q.entries[q.newest].newer = variable
		q.newest = variable
	}
	q.cursor = q.newest
}
