package solve

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/validate/prove"
	"github.com/mahsmith/mahsmith/validate/solve/internal/sat"
)

// A learner decides deals with wide kinds, where the relaxed scan rules out too little.
//
// It chooses a partner for each tile, and for each tile between two others the side that is cleared first. The choices
// win unless they make some tile wait for itself, and each such circle teaches it a clause.
type learner struct {
	*sat.Search
	order order

	// The first variables say, tile by tile, that the left side goes first. The others each stand for a pair.
	tiles   int
	pairs   []boards.Move
	choices [][]sat.Literal // by tile: its pairs
	waits   [][]wait        // by literal: what it brings about
}

// Each tile has two events: it comes free, and it leaves.
func comesFree(tile int) int32 { return int32(2 * tile) }
func leaves(tile int) int32    { return int32(2*tile + 1) }

// canLearn reports whether the kinds have few enough pairs for a variable each.
func canLearn(kinds [][]int) bool {
	const mostPairs = 50_000
	pairs := 0
	for _, tiles := range kinds {
		pairs += len(tiles) * (len(tiles) - 1) / 2
	}
	return pairs <= mostPairs
}

func newLearner(g *rules.Graph, kinds [][]int) *learner {
	l := &learner{tiles: len(g.Tiles), pairs: possiblePairs(g, kinds)}
	variables := l.tiles + len(l.pairs)
	l.Search = sat.New(variables, l)
	l.waits = make([][]wait, 2*variables)
	l.order = newOrder(2 * l.tiles)
	l.stateCovers(g)
	l.stateSides(g)
	l.statePairs()
	return l
}

func possiblePairs(g *rules.Graph, kinds [][]int) (pairs []boards.Move) {
	together := prove.Together(g)
	for _, tiles := range kinds {
		for i, a := range tiles {
			for _, b := range tiles[:i] {
				if together(a, b) {
					pairs = append(pairs, boards.Move{a, b})
				}
			}
		}
	}
	return pairs
}

func (l *learner) stateCovers(g *rules.Graph) {
	for tile, covers := range g.Above {
		l.order.link(wait{comesFree(tile), leaves(tile), always})
		for _, cover := range covers {
			l.order.link(wait{leaves(cover), comesFree(tile), always})
		}
	}
}

func (l *learner) stateSides(g *rules.Graph) {
	for tile := range l.tiles {
		leftFirst := sat.True(tile)
		for _, left := range g.Left[tile] {
			l.stateWait(wait{leaves(left), comesFree(tile), leftFirst})
		}
		for _, right := range g.Right[tile] {
			l.stateWait(wait{leaves(right), comesFree(tile), leftFirst.Not()})
		}
		if len(g.Left[tile]) == 0 {
			l.Require(leftFirst)
		} else if len(g.Right[tile]) == 0 {
			l.Require(leftFirst.Not())
		}
	}
}

func (l *learner) statePairs() {
	l.choices = make([][]sat.Literal, l.tiles)
	for index, pair := range l.pairs {
		chosen := sat.True(l.tiles + index)
		for i, tile := range pair {
			l.stateWait(wait{comesFree(tile), leaves(pair[1-i]), chosen})
			l.choices[tile] = append(l.choices[tile], chosen)
		}
	}
	for _, choices := range l.choices {
		l.Require(choices...)
	}
}

func (l *learner) stateWait(w wait) {
	l.waits[w.when] = append(l.waits[w.when], w)
	l.order.possible[w.first] = append(l.order.possible[w.first], w)
}

// pairing gives each tile's partner, after Yes.
func (l *learner) pairing() []int {
	mates := make([]int, l.tiles)
	for index, pair := range l.pairs {
		if l.Holds(sat.True(l.tiles + index)) {
			mates[pair[0]] = pair[1]
			mates[pair[1]] = pair[0]
		}
	}
	return mates
}

// Assume checks that a choice leaves each tile one partner, and makes none wait for itself.
func (l *learner) Assume(choice sat.Literal) []sat.Literal {
	if index := choice.Variable() - l.tiles; index >= 0 && choice == sat.True(choice.Variable()) {
		if conflict := l.ruleOutRivals(choice, l.pairs[index]); conflict != nil {
			return conflict
		}
	}
	for _, w := range l.waits[choice] {
		if circle := l.order.assume(l.Search, w); circle != nil {
			return circle
		}
	}
	return nil
}

func (l *learner) ruleOutRivals(chosen sat.Literal, pair boards.Move) (conflict []sat.Literal) {
	reason := []sat.Literal{chosen.Not()}
	for _, tile := range pair {
		for _, rival := range l.choices[tile] {
			if l.IsOpen(rival) {
				l.Imply(rival.Not(), reason)
			} else if rival != chosen && l.Holds(rival) {
				return append(reason, rival.Not())
			}
		}
	}
	return nil
}

// Retract takes back the waits of a choice.
func (l *learner) Retract(choice sat.Literal) {
	for _, w := range slices.Backward(l.waits[choice]) {
		l.order.unlink(w)
	}
}
