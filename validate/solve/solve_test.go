package solve_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/validate/solve"
)

func solved(t testing.TB, tiles []boards.Tile, groups []int, o solve.Options) solve.Result {
	t.Helper()
	solver, err := solve.New(tiles)
	if err != nil {
		t.Fatal(err)
	}
	result, err := solver.Solve(groups, o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestCauses(t *testing.T) {
	for _, c := range []struct {
		board       *boards.Board
		faces, want string
	}{
		{
			boardtest.Drawn("[][][][]"),
			"A B A B",
			"the side rule alone loses it: kinds shut each other in (A and B), as in a row A B A B",
		},
		{
			boardtest.Drawn("[]..[]..[]..[]", "[]..[]"),
			"A B C C B A",
			"stacks of different kinds pin each other (A and B), whichever way they are paired",
		},
		{
			boardtest.Drawn("[]..[]", "[]", "[]"),
			"A A A A",
			"a kind is stacked on itself (A): every way to pair it puts a tile on its partner",
		},
		{boardtest.Drawn("[]..[]"), "A B", "a kind has an odd number of tiles (A), so one would be left over"},
	} {
		dealt := strings.Fields(c.faces)
		got := solved(t, c.board.Tiles, faces.Matcher{}.Groups(dealt), solve.Options{})
		if got.Solvable != boards.No || got.Reason(dealt) != c.want {
			t.Errorf("%s: %v, %s", c.faces, got.Solvable, got.Reason(dealt))
		}
	}
}

// shuffled deals n tiles in groups of the given sizes, taken in turn.
func shuffled(random *rand.Rand, n int, sizes ...int) (groups []int) {
	for group := 0; len(groups) < n; group++ {
		groups = append(groups, slices.Repeat([]int{group}, sizes[group%len(sizes)])...)
	}
	random.Shuffle(n, func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	return groups[:n]
}

func TestAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	count := map[solve.Cause]int{}
	for range 8000 {
		var tiles []boards.Tile
		for width, n := 6+random.IntN(14), 4+2*random.IntN(11); len(tiles) < n; {
			tile := boards.Tile{X: random.IntN(width) &^ random.IntN(2), Y: random.IntN(3)}
			for slices.ContainsFunc(tiles, tile.Overlaps) {
				tile.Z++
			}
			tiles = append(tiles, tile)
		}
		groups := shuffled(random, len(tiles), 4, 2+2*random.IntN(4), 2+2*random.IntN(3))
		rest, restGroups := tiles, groups
		if random.IntN(3) == 0 { // a position in mid-game
			rest, restGroups = nil, nil
			for i := range groups {
				if groups[i] == 1 {
					groups[i] = faces.NoGroup
				} else {
					rest = append(rest, tiles[i])
					restGroups = append(restGroups, groups[i])
				}
			}
		}
		got := solved(t, tiles, groups, solve.Options{})
		count[got.Cause]++
		if got.Solvable == boards.Undecided || (got.Solvable == boards.Yes) != boardtest.CanClear(rest, restGroups) {
			t.Fatalf("%v %v: got %v", tiles, groups, got.Solvable)
		}
	}
	for _, cause := range []solve.Cause{"", solve.Stacked, solve.Pinned, solve.SideRule} {
		if count[cause] < 100 {
			t.Errorf("the deals are too one-sided to test much: %v", count)
		}
	}
}

func TestWideKindsOnLargeBoards(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	turtle := library.Get("turtle")
	for _, board := range []*boards.Board{turtle, boardtest.Repeated(turtle, 10), boardtest.Tower(30, 30)} {
		for _, size := range []int{6, 8, 40, 2000} {
			for range 5 {
				got := solved(t, board.Tiles, shuffled(random, len(board.Tiles), size), solve.Options{Budget: 1e8})
				if got.Solvable == boards.Undecided {
					t.Errorf("%d tiles in groups of %d are undecided", len(board.Tiles), size)
				}
			}
		}
	}
}

func TestWideKindsOnLongRows(t *testing.T) {
	row := strings.Repeat("[]", 18) + "/"
	random := rand.New(rand.NewPCG(4, 4))
	board := boardtest.Drawn(strings.Repeat(row, 8), strings.Repeat(row, 8))
	for range 10 {
		got := solved(t, board.Tiles, shuffled(random, len(board.Tiles), 8), solve.Options{Budget: 1e7})
		if got.Solvable == boards.Undecided {
			t.Error("undecided")
		}
	}
}

// solveTight returns a function that solves shuffles in eights of a layout with very few ways in.
func solveTight(t testing.TB, file string, deals int) func() {
	corpus := boardtest.Corpus(t)
	tiles := corpus[slices.IndexFunc(corpus, func(c boardtest.Case) bool { return c.File == file })].Tiles
	return func() {
		random := rand.New(rand.NewPCG(5, 5))
		for deal := range deals {
			got := solved(t, tiles, shuffled(random, len(tiles), 8), solve.Options{NoCause: true})
			if got.Solvable == boards.Undecided {
				t.Errorf("%s, deal %d is undecided", file, deal)
			}
		}
	}
}

var tightLayouts = []string{"xmahjongg/hourglass", "kmahjongg/current/cross.layout"}

func TestWideKindsOnTightLayouts(t *testing.T) {
	for _, file := range tightLayouts {
		solveTight(t, file, 8)()
	}
}

func BenchmarkWideKindsOnTightLayouts(b *testing.B) {
	for _, file := range tightLayouts {
		b.Run(file, func(b *testing.B) {
			solveAll := solveTight(b, file, 60)
			for b.Loop() {
				solveAll()
			}
		})
	}
}

func TestSpentBudgetIsUndecided(t *testing.T) {
	groups := shuffled(rand.New(rand.NewPCG(3, 3)), 144, 4)
	got := solved(t, library.Get("turtle").Tiles, groups, solve.Options{Budget: 1})
	if got.Solvable != boards.Undecided {
		t.Errorf("got %v", got.Solvable)
	}
}

var layouts = []string{"turtle", "bridge", "ox", "stairs", "checkers"}

func solveReference(t testing.TB, layout string) func() {
	lines := boardtest.Lines[struct {
		Boards   []struct{ Tiles []boards.Tile }
		Match    [][]string
		Faces    []string
		Solvable bool
	}](t, boardtest.Shared(t, "cases/shuffled-"+layout+".jsonl"))
	matcher, _ := faces.NewMatcher(lines[0].Match)
	solver, _ := solve.New(lines[0].Boards[0].Tiles)
	return func() {
		for i, deal := range lines[1:] {
			got, err := solver.Solve(matcher.Groups(deal.Faces), solve.Options{})
			if err != nil || got.Solvable == boards.Undecided || (got.Solvable == boards.Yes) != deal.Solvable {
				t.Errorf("%s, deal %d: %v, %v", layout, i, got.Solvable, err)
			}
		}
	}
}

func TestReferenceDeals(t *testing.T) {
	for _, layout := range layouts {
		solveReference(t, layout)()
	}
}

func BenchmarkReferenceDeals(b *testing.B) {
	for _, layout := range layouts {
		b.Run(layout, func(b *testing.B) {
			solveAll := solveReference(b, layout)
			for b.Loop() {
				solveAll()
			}
		})
	}
}
