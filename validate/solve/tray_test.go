package solve_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/solve"
)

type trayCase struct {
	Rules      boards.Rules
	Tiles      []boards.Tile
	Faces      []string
	Solvable   boards.Verdict
	LeastSlots int `json:"least_slots"`

	solver *solve.Solver
	groups []int
}

func trayCases(t testing.TB, path string) (cases []trayCase) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for lines := bufio.NewScanner(file); lines.Scan(); {
		var c trayCase
		err := json.Unmarshal(lines.Bytes(), &c)
		if err == nil {
			c.solver, err = solve.New(c.Tiles)
		}
		if err != nil {
			t.Fatal(err)
		}
		c.solver = c.solver.Under(c.Rules, nil)
		c.groups = faces.Matcher{}.Groups(c.Faces)
		cases = append(cases, c)
	}
	return cases
}

func TestSmallTrayDealsAndTheirLeastSlots(t *testing.T) {
	for i, c := range trayCases(t, "testdata/tray-small.jsonl") {
		result, err := c.solver.Solve(c.groups, solve.Options{})
		if err != nil || result.Solvable != c.Solvable {
			t.Errorf("case %d: %+v, %v", i+1, result, err)
		}
		bounds, err := c.solver.LeastSlots(c.groups, nil, 0)
		if err != nil || bounds != (solve.Slots{c.LeastSlots, c.LeastSlots}) {
			t.Errorf("case %d needs %d slots, not %+v: %v", i+1, c.LeastSlots, bounds, err)
		}
	}
}

func TestEveryRuleSetAgreesWithBruteForce(t *testing.T) {
	chance := rand.New(rand.NewPCG(8, 9))
	verdicts := map[boards.Verdict]int{}
	for i := range 4000 {
		r := boardtest.SomeRules(chance)
		b := boardtest.Heap(chance, r.MatchSize()*(2+chance.IntN(16/r.MatchSize())))
		marks := boardtest.SomeMarks(chance, len(b.Tiles))
		kinds := 2 + chance.IntN(5)
		var dealt []string
		for _, place := range chance.Perm(len(b.Tiles)) {
			dealt = append(dealt, fmt.Sprint(place/r.MatchSize()%kinds))
		}
		solver, _ := solve.New(b.Tiles)
		result, err := solver.Under(r, marks).Solve(faces.Matcher{}.Groups(dealt), solve.Options{})
		verdicts[result.Solvable]++
		if err != nil || result.Solvable == boards.Yes != boardtest.CanWin(b.Tiles, r, marks, dealt) {
			t.Fatalf("case %d, %v, %+v, %v, %v: %+v, %v", i, r, marks, b.Tiles, dealt, result, err)
		}
	}
	if verdicts[boards.Yes] < 1000 || verdicts[boards.No] < 1000 || verdicts[boards.Undecided] > 0 {
		t.Error(verdicts)
	}
}

func BenchmarkDeepTriples(b *testing.B) {
	cases := trayCases(b, boardtest.Shared(b, "cases/tray-deep.jsonl"))
	for b.Loop() {
		var times []time.Duration
		decided := 0
		for _, c := range cases {
			start := time.Now()
			result, err := c.solver.Solve(c.groups, solve.Options{})
			times = append(times, time.Since(start))
			if err == nil && result.Solvable != boards.Undecided {
				decided++
			}
		}
		slices.Sort(times)
		b.ReportMetric(float64(decided), "decided")
		b.ReportMetric(times[len(times)/2].Seconds(), "median-s")
	}
}

func BenchmarkAThousandTurtlesWithTheHolder(b *testing.B) {
	solver, _ := solve.New(library.Get("turtle").Tiles)
	holder, _ := boards.RulesNamed(boards.Holder, 0)
	solver = solver.Under(holder, nil)
	matcher, _ := faces.NewMatcher(faces.Standard().Match)
	var deals [][]int
	for seed := range random.Seed(1000) {
		deals = append(deals, matcher.Groups(gen.Shuffled(faces.Standard(), 144, seed)))
	}
	for b.Loop() {
		for seed, groups := range deals {
			if result, err := solver.Solve(groups, solve.Options{}); err != nil || result.Solvable == boards.Undecided {
				b.Fatal(seed, err)
			}
		}
	}
}
