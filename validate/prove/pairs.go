package prove

import "github.com/mahsmith/mahsmith/boards/rules"

// CanPair reports whether n things can all be paired off, where allowed says which two may pair.
func CanPair(n int, allowed func(a, b int) bool) bool {
	pairs := newMatrix(n)
	for a := range n {
		for b := range a {
			if allowed(a, b) {
				pairs.row(a).add(b)
				pairs.row(b).add(a)
			}
		}
	}
	return len(newMatching(n, new(int64)).maximise(pairs)) == 0
}

// Together returns a test for whether two tiles can ever be free at the same moment.
func Together(g *rules.Graph) func(a, b int) bool {
	p := newPrecedence(g)
	p.fill(make([]side, len(g.Tiles)))
	return func(a, b int) bool { return p.pairs.row(a).has(b) }
}
