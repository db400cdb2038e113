package validate_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/validate"
)

var hasMatching = boardtest.Drawn("[][][]", ".()[]", "()[][]")

func verdict(yes bool) boards.Verdict {
	if yes {
		return boards.Yes
	}
	return boards.No
}

func find(r *validate.Report, code boards.Code) (boards.Diagnostic, bool) {
	i := slices.IndexFunc(r.Diagnostics, func(d boards.Diagnostic) bool { return d.Code == code })
	if i < 0 {
		return boards.Diagnostic{}, false
	}
	return r.Diagnostics[i], true
}

func TestWording(t *testing.T) {
	drawn := boardtest.Drawn
	for _, c := range []struct {
		board      *boards.Board
		code       boards.Code
		want, hint string
	}{
		{drawn("[]..[]..[]", "[]", "[]", "[]"), boards.CodeNotEmptiable,
			"line 15, column 1: the board can't be emptied: the stack at line 15, column 1 needs 4 partners and " +
				"only 2 tiles can be free beside it",
			"remove the tiles at line 15, column 1 and at line 11, column 1; the board can then be emptied (checked)"},
		{drawn("[]", "[]"), boards.CodeNotEmptiable,
			"line 7, column 1: the board can't be emptied: the stack at line 7, column 1 needs 2 partners and no " +
				"other tile can be free beside it",
			"add tiles at x 4, y 0 on layer 1 and at x 4, y 2 on layer 1; the board can then be emptied (checked)"},
		{drawn("[][]/[][]", "[][]/[][]", ".()", ".()"), boards.CodeNotEmptiable,
			"line 17, column 2: the board can't be emptied: the stack at line 17, column 2 needs 2 partners and no " +
				"other tile can be free beside it",
			""},
		{drawn("[][][][]", "[][]..[]"), boards.CodeOddCount,
			"line 7, column 3: the board has 7 tiles, an odd number, so one would be left over",
			"add a tile at x 4, y 0 on layer 2; the board can then be emptied (checked)"},
		{
			drawn("()/.[]"),
			boards.CodeOverlap,
			"line 4, column 2: the tile at line 4, column 2 overlaps the one at line 3, column 1",
			"",
		},
		{drawn("...."), boards.CodeNoTiles, "line 1, column 1: the board has no tiles", ""},
		{drawn("[]", "....[]"), boards.CodeFloating,
			"line 7, column 5: the tile at line 7, column 5 floats, with nothing under it on the next layer down", ""},
		{
			drawn("[]", "..", "....[]"),
			boards.CodeEmptyLayer,
			"line 5, column 1: layer 2 is empty, but a higher one is used",
			"",
		},
		{drawn("[][]", "[]", ".[]"), boards.CodeDistantCover,
			"line 11, column 2: the tile at line 11, column 2 covers the one at line 3, column 3 across a gap", ""},
		{hasMatching, boards.CodeNotEmptiable,
			"line 11, column 3: the board can't be emptied: whichever side the tile at line 11, column 3 is opened " +
				"from, some tiles are left without partners; " +
				"opened from the left, the tiles from line 11, column 1 come free only one after another, so they " +
				"need 2 partners and only 1 tile can be free beside them",
			""},
	} {
		got, _ := find(validate.Board(c.board), c.code)
		if got.Error() != c.want || c.hint != "" && got.Hint != c.hint {
			t.Errorf("%v\n got %s\n     %s\nwant %s\n     %s", c.board.Tiles, got, got.Hint, c.want, c.hint)
		}
	}
}

func TestBuiltInCounts(t *testing.T) {
	for id, want := range map[string][2]int{"turtle": {144, 35}, "blitz": {76, 24}} {
		r := validate.Options{Strict: true}.Board(library.Get(id))
		if r.Err() != nil || [2]int{r.Count, r.Free} != want || len(r.Order) != r.Count/2 {
			t.Errorf("%s: %+v", id, r)
		}
	}
}

func TestStrictTurnsWarningsIntoErrors(t *testing.T) {
	floating := boardtest.Drawn("[]", "....[]")
	if validate.Board(floating).Err() != nil || (validate.Options{Strict: true}).Board(floating).Err() == nil {
		t.Error("a floating tile must fail only strict validation")
	}
}

func TestSpentBudgetIsUndecided(t *testing.T) {
	r := validate.Options{Budget: 1}.Board(hasMatching)
	if _, said := find(r, boards.CodeUndecided); !said || r.Emptiable != boards.Undecided {
		t.Errorf("%+v", r)
	}
}

func TestAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	count := map[boards.Verdict]int{}
	for range 12000 {
		board := boardtest.Cramped(random, 2+2*random.IntN(9))
		got := validate.Options{NoMend: true}.Board(board).Emptiable
		count[got]++
		if got != verdict(boardtest.CanClear(board.Tiles, nil)) {
			t.Fatalf("%v: got %v", board.Tiles, got)
		}
	}
	if count[boards.Yes] < 2000 || count[boards.No] < 2000 {
		t.Errorf("the shapes are too one-sided to test much: %v", count)
	}
}

func without(tiles []boards.Tile, remove ...int) (rest []boards.Tile) {
	for i, tile := range tiles {
		if !slices.Contains(remove, i) {
			rest = append(rest, tile)
		}
	}
	return rest
}

func someChangeMends(tiles []boards.Tile) bool {
	works := func(rest []boards.Tile, loose int) bool {
		rest = append(rest, []boards.Tile{{X: 40}, {X: 50}}[:loose]...)
		return len(rest) > 0 && len(rest)%2 == 0 && boardtest.CanClear(rest, nil)
	}
	found := works(without(tiles), 1) || works(without(tiles), 2)
	for a := range tiles {
		found = found || works(without(tiles, a), 0) || works(without(tiles, a), 1)
		for b := range a {
			found = found || works(without(tiles, a, b), 0)
		}
	}
	return found
}

func TestAMendIsNamedWheneverThereIsOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2500 {
		board := boardtest.Cramped(random, 1+random.IntN(15))
		r := validate.Board(board)
		if r.Emptiable == boards.Yes {
			continue
		}
		mend := r.Diagnostics[0].Mend
		if (mend != nil) != someChangeMends(board.Tiles) {
			t.Fatalf("%v: mend %v", board.Tiles, mend)
		}
		if mend != nil && !boardtest.CanClear(append(without(board.Tiles, mend.Remove...), mend.Add...), nil) {
			t.Fatalf("%v: %v does not mend it", board.Tiles, mend)
		}
	}
}

func TestReferenceVerdicts(t *testing.T) {
	corpus := boardtest.Corpus(t)
	for i, c := range append(corpus, boardtest.Awkward(t)...) {
		r := validate.Board(boardtest.Of(c.Tiles))
		if r.Emptiable != verdict(c.Emptiable) {
			t.Errorf("%s %s: got %v", c.File, c.Kind, r.Emptiable)
		}
		for flag, code := range map[string]boards.Code{
			"odd":                boards.CodeOddCount,
			"floating":           boards.CodeFloating,
			"cover_rule_matters": boards.CodeDistantCover,
		} {
			if _, said := find(r, code); i < len(corpus) && said != slices.Contains(c.Flags, flag) {
				t.Errorf("%s %d: %s is %v", c.File, c.Index, code, said)
			}
		}
	}
}

func BenchmarkOrdinary(b *testing.B) {
	turtle := library.Get("turtle")
	for name, board := range map[string]*boards.Board{"144": turtle, "1440": boardtest.Repeated(turtle, 10)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				validate.Board(board)
			}
		})
	}
}

// BenchmarkSlowest reports the one layout of each set that takes longest.
func BenchmarkSlowest(b *testing.B) {
	for name, cases := range map[string][]boardtest.Case{
		"corpus":  boardtest.Corpus(b),
		"awkward": boardtest.Awkward(b),
	} {
		b.Run(name, func(b *testing.B) {
			best := slices.Repeat([]float64{1e9}, len(cases))
			for b.Loop() {
				for i, c := range cases {
					board := boardtest.Of(c.Tiles)
					start := b.Elapsed()
					validate.Board(board)
					best[i] = min(best[i], (b.Elapsed()-start).Seconds()*1000)
				}
			}
			b.ReportMetric(slices.Max(best), "ms/slowest")
		})
	}
}

// BenchmarkAtTheSizeLimit puts awkward tops on a pyramid whose apex hides all its other tiles.
func BenchmarkAtTheSizeLimit(b *testing.B) {
	const height = 22
	var pyramid []boards.Tile
	for z := range height {
		for i := range (height - z) * (height - z) {
			pyramid = append(pyramid, boards.Tile{X: z + 2*(i%(height-z)), Y: z + 2*(i/(height-z)), Z: z})
		}
	}
	random := rand.New(rand.NewPCG(5, 6))
	slowest := 0.0
	for b.Loop() {
		for range 20 {
			tiles := slices.Clone(pyramid)
			for _, t := range boardtest.Cramped(random, 11+2*random.IntN(20)).Tiles {
				tiles = append(tiles, boards.Tile{
					X: t.X + height - 1,
					Y: t.Y + height - 1,
					Z: min(t.Z+height, boards.MaxLayers-1),
				})
			}
			start := b.Elapsed()
			validate.Board(boardtest.Of(tiles))
			slowest = max(slowest, (b.Elapsed() - start).Seconds())
		}
	}
	b.ReportMetric(slowest, "s/slowest")
}

func TestAStackFarTooTallGetsAdviceThatWorks(t *testing.T) {
	for _, size := range [][2]int{{30, 2}, {31, 2}, {12, 5}, {60, 20}} {
		board := boardtest.Tower(size[0], size[1])
		found := validate.Options{Drawn: true}.Board(board).Diagnostics[0]
		if found.Mend == nil || len(found.Mend.Remove) != size[0]-size[1] || strings.Contains(found.Message, "line") {
			t.Fatalf("%v: %+v", size, found)
		}
		var rest []boards.Tile
		for tile, at := range board.Tiles {
			if !slices.Contains(found.Mend.Remove, tile) {
				rest = append(rest, at)
			}
		}
		if err := validate.Board(boardtest.Of(rest)).Err(); err != nil {
			t.Errorf("%v, once mended: %v", size, err)
		}
	}
}

func TestAStrayTileIsTheOneToRemove(t *testing.T) {
	b := &boards.Board{Tiles: []boards.Tile{{X: 0}, {X: 10}, {X: 12}, {X: 10, Z: 1}, {X: 12, Z: 1}}}
	if mend := boards.Diagnose(validate.Board(b).Err()).Mend; mend == nil || !slices.Equal(mend.Remove, []int{0}) {
		t.Errorf("the mend is %+v", mend)
	}
}
