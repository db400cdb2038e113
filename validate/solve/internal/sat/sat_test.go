package sat_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/validate/solve/internal/sat"
)

type noTheory struct{}

func (noTheory) Assume(sat.Literal) []sat.Literal { return nil }
func (noTheory) Retract(sat.Literal)              {}

func satisfies(clauses [][]sat.Literal, holds func(sat.Literal) bool) bool {
	return !slices.ContainsFunc(clauses, func(clause []sat.Literal) bool { return !slices.ContainsFunc(clause, holds) })
}

func TestRandomClausesAgainstEveryAssignment(t *testing.T) {
	const variables = 10
	random := rand.New(rand.NewPCG(1, 1))
	count := map[boards.Verdict]int{}
	for range 1000 {
		search := sat.New(variables, noTheory{})
		clauses := make([][]sat.Literal, 45)
		for i := range clauses {
			for _, variable := range random.Perm(variables)[:3] {
				l := sat.True(variable)
				clauses[i] = append(clauses[i], []sat.Literal{l, l.Not()}[random.IntN(2)])
			}
			search.Require(clauses[i]...)
		}
		possible := false
		for values := 0; values < 1<<variables && !possible; values++ {
			possible = satisfies(clauses, func(l sat.Literal) bool {
				return (values>>l.Variable()&1 == 1) == (l == sat.True(l.Variable()))
			})
		}
		verdict := search.Run(math.MaxInt64)
		count[verdict]++
		if (verdict == boards.Yes) != possible || possible && !satisfies(clauses, search.Holds) {
			t.Fatalf("%v: got %v", clauses, verdict)
		}
	}
	if min(count[boards.Yes], count[boards.No]) < 200 {
		t.Errorf("the clauses are too one-sided to test much: %v", count)
	}
}

// Eight pigeons in seven holes take so many conflicts that the search restarts and forgets.
func TestPigeonsNeedAHoleEach(t *testing.T) {
	const pigeons = 8
	for holes, want := range map[int]boards.Verdict{pigeons: boards.Yes, pigeons - 1: boards.No} {
		search := sat.New(pigeons*holes, noTheory{})
		sits := func(pigeon, hole int) sat.Literal { return sat.True(pigeon*holes + hole) }
		for pigeon := range pigeons {
			var somewhere []sat.Literal
			for hole := range holes {
				somewhere = append(somewhere, sits(pigeon, hole))
				for other := range pigeon {
					search.Require(sits(pigeon, hole).Not(), sits(other, hole).Not())
				}
			}
			search.Require(somewhere...)
		}
		if got := search.Run(1); got != boards.Undecided {
			t.Errorf("%d holes in one step: got %v", holes, got)
		}
		if got := search.Run(math.MaxInt64); got != want {
			t.Errorf("%d holes: got %v", holes, got)
		}
	}
}
