package gen_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/replay"
)

var (
	turtle     = library.Get("turtle")
	matcher, _ = faces.NewMatcher(faces.Standard().Match)
)

func deals(t testing.TB, b *boards.Board, o gen.Options, count int) (all []*gen.Deal) {
	t.Helper()
	dealer, err := gen.NewDealer(b, o)
	for seed := 0; seed < count && err == nil; seed++ {
		var deal *gen.Deal
		deal, err = dealer.Deal(random.Seed(seed))
		all = append(all, deal)
	}
	if err != nil {
		t.Fatalf("%v: %v", b.Tiles, err)
	}
	return all
}

// winShare is a random player that shares nothing with the dealer's own.
func winShare(all []*gen.Deal, games int) float64 {
	chance := rand.New(rand.NewPCG(1, 1))
	checker := replay.New(turtle.Tiles)
	wins := 0
	for _, deal := range all {
		groups := matcher.Groups(deal.Faces)
		for range games {
			gone := make([]bool, 144)
			left := 144
			for ; ; left -= 2 {
				var pairs []boards.Move
				var free [36][]int
				for tile, group := range groups {
					if checker.IsFree(tile, gone) {
						for _, other := range free[group] {
							pairs = append(pairs, boards.Move{tile, other})
						}
						free[group] = append(free[group], tile)
					}
				}
				if len(pairs) == 0 {
					break
				}
				move := pairs[chance.IntN(len(pairs))]
				gone[move[0]], gone[move[1]] = true, true
			}
			if left == 0 {
				wins++
			}
		}
	}
	return float64(wins) / float64(games*len(all))
}

func TestARandomPlayerClearsFortyPercentOfTurtles(t *testing.T) {
	if share := winShare(deals(t, turtle, gen.Options{}, 8000), 1); share < 0.38 || share > 0.42 {
		t.Errorf("cleared %.3f", share)
	}
}

func TestDifficultiesAndBands(t *testing.T) {
	for _, c := range []struct {
		options   gen.Options
		low, high float64
	}{
		{gen.Options{Difficulty: gen.Easy}, 0.60, 1},
		{gen.Options{Difficulty: gen.Medium}, 0.25, 0.55},
		{gen.Options{Difficulty: gen.Hard}, 0, 0.15},
		{gen.Options{WinRate: &gen.Band{Low: 9200, High: 10000}}, 0.91, 1},
		{gen.Options{WinRate: &gen.Band{High: 200}}, 0, 0.03},
	} {
		all := deals(t, turtle, c.options, 4)
		share := winShare(all, 300)
		recorded := 0.0
		for _, deal := range all {
			recorded += float64(deal.Measured.Wins) / float64(deal.Measured.Games*len(all))
		}
		t.Log(c.options, share, recorded)
		if share < c.low || share > c.high || max(share-recorded, recorded-share) > 0.05 {
			t.Errorf("%+v: won %.3f, recorded %.3f", c.options, share, recorded)
		}
	}
}

func TestABandOutOfReachSaysWhatWasReached(t *testing.T) {
	dealer, _ := gen.NewDealer(boardtest.Tower(0, 8), gen.Options{WinRate: &gen.Band{Low: 1000, High: 2000}})
	_, err := dealer.Deal(1)
	if err == nil || err.Error() != "no deal with a win rate of 10% to 20% was found; the nearest reached was 100%" {
		t.Error(err)
	}
}

func TestParseBand(t *testing.T) {
	for text, want := range map[string]string{
		"20:35":    "20%:35%",
		"0.2:0.35": "20%:35%",
		"0:1":      "0%:1%",
		"0.5%:1%":  "0.5%:1%",
		"2.5:10":   "2.5%:10%",
		"35:20":    "<nil>",
		"0:101":    "<nil>",
		"20":       "<nil>",
	} {
		if band, _ := gen.ParseBand(text); fmt.Sprint(band) != want {
			t.Errorf("%s: %v", text, band)
		}
	}
}

func TestEveryEmptiableShapeDeals(t *testing.T) {
	deals(t, boardtest.Tower(10, 10), gen.Options{}, 200)
	deals(t, boardtest.Tower(64, 64), gen.Options{}, 20)
	chance := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		board := boardtest.Cramped(chance, 2+2*chance.IntN(10))
		if boardtest.CanClear(board.Tiles, nil) {
			deals(t, board, gen.Options{}, 6)
		} else if _, err := gen.NewDealer(board, gen.Options{}); err == nil ||
			!strings.Contains(err.Error(), "can't be emptied") {
			t.Fatalf("%v: %v", board.Tiles, err)
		}
	}
}

func TestReferenceShapesDeal(t *testing.T) {
	for _, c := range append(boardtest.Corpus(t), boardtest.Awkward(t)...) {
		if c.Emptiable {
			deals(t, boardtest.Of(c.Tiles), gen.Options{}, 20)
		}
	}
}

func TestDecksAtEverySize(t *testing.T) {
	own := &faces.Deck{Name: "own", Faces: []string{"a", "b"}, Match: [][]string{{"x", "y", "z"}}, Copies: 6}
	for n := 2; n <= boards.MaxTiles; n += 2 {
		for _, deck := range []*faces.Deck{faces.Standard(), faces.BuiltIn("no-bonus"), faces.BuiltIn("blitz"), own} {
			dealt := gen.Shuffled(deck, n, random.Seed(n))
			if err := deck.CheckDealt(dealt); err != nil || len(dealt) != n {
				t.Fatalf("%s for %d: %d faces, %v", deck.Name, n, len(dealt), err)
			}
		}
	}
	counts := func(dealt []string) (text string) {
		for _, face := range faces.All() {
			text += fmt.Sprint(strings.Count(strings.Join(dealt, " "), face))
		}
		return text
	}
	if got := counts(deals(t, turtle, gen.Options{}, 1)[0].Faces); got != strings.Repeat("4", 34)+"11111111" {
		t.Errorf("standard: %s", got)
	}
	got := counts(
		deals(t, library.Get("blitz"), gen.Options{Deck: faces.BuiltIn("blitz")}, 1)[0].Faces,
	)
	if got != strings.Repeat("2", 27)+"444422200000000" {
		t.Errorf("blitz: %s", got)
	}
}

func TestApart(t *testing.T) {
	for _, deal := range deals(t, turtle, gen.Options{Apart: true}, 100) {
		for _, move := range deal.Solution {
			a := turtle.Tiles[move[0]]
			b := turtle.Tiles[move[1]]
			// Tiles share an edge when half a step along one axis would make them overlap.
			if slices.ContainsFunc(
				[]boards.Tile{a.Moved(1, 0), a.Moved(-1, 0), a.Moved(0, 1), a.Moved(0, -1)}, b.Overlaps,
			) {
				t.Fatalf("seed %v pairs %v and %v", deal.Seed, a, b)
			}
		}
	}
	for grid, possible := range map[string]bool{
		"[][][][]":  false,
		"[]/[]":     false,
		"[]./.[]":   false,
		"[]../..[]": true,
	} {
		dealer, _ := gen.NewDealer(boardtest.Drawn(grid), gen.Options{Apart: true})
		if _, err := dealer.Deal(1); (err == nil) != possible {
			t.Errorf("%s: %v", grid, err)
		}
	}
}

func TestReshuffle(t *testing.T) {
	deal := deals(t, turtle, gen.Options{}, 1)[0]
	for _, move := range deal.Solution[:30] {
		deal.Faces[move[0]] = faces.Gone
		deal.Faces[move[1]] = faces.Gone
	}
	again, err := gen.Reshuffle(turtle.Tiles, deal.Faces, faces.Standard().Match, 7)
	sameSpot := func(a, b string) bool { return (a == faces.Gone) == (b == faces.Gone) }
	if err != nil || len(again.Solution) != 42 || slices.Equal(again.Faces, deal.Faces) ||
		!slices.EqualFunc(again.Faces, deal.Faces, sameSpot) ||
		!slices.Equal(slices.Sorted(slices.Values(again.Faces)), slices.Sorted(slices.Values(deal.Faces))) {
		t.Errorf("%v, %v", again, err)
	}
	if _, err := gen.Reshuffle(boardtest.Tower(2, 2).Tiles, []string{"a", "", "", "a"}, nil, 7); !errors.Is(
		err, gen.ErrCannotEmpty,
	) {
		t.Error(err)
	}
}

func BenchmarkDeal(b *testing.B) {
	for name, c := range map[string]struct {
		board   *boards.Board
		options gen.Options
	}{
		"turtle": {turtle, gen.Options{}},
		"tower":  {boardtest.Tower(10, 10), gen.Options{}},
		"hard":   {turtle, gen.Options{Difficulty: gen.Hard}},
	} {
		b.Run(name, func(b *testing.B) {
			dealer, _ := gen.NewDealer(c.board, c.options)
			for deal := (gen.Deal{}); b.Loop(); {
				if err := dealer.DealInto(&deal, deal.Seed+1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestEveryFaceOfALongMatchListIsDealt(t *testing.T) {
	deck := &faces.Deck{Name: "long", Match: [][]string{strings.Fields("a b c d e f g")}, Copies: 4}
	seen := map[string]bool{}
	for _, deal := range deals(t, boardtest.Tower(0, 4), gen.Options{Deck: deck}, 30) {
		for _, face := range deal.Faces {
			seen[face] = true
		}
	}
	if len(seen) != 7 {
		t.Errorf("only %v", seen)
	}
}

func TestApartDoesNotDependOnLuck(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	for range 600 {
		dealer, err := gen.NewDealer(boardtest.Cramped(random, 16), gen.Options{Apart: true})
		if err != nil {
			continue
		}
		_, first := dealer.Deal(1)
		_, second := dealer.Deal(2)
		if !errors.Is(first, second) || first != nil && !strings.Contains(first.Error(), "has no solution") {
			t.Fatalf("%v, and then %v", first, second)
		}
	}
}

func BenchmarkTrayDeals(b *testing.B) {
	for _, rules := range []string{boards.Holder, boards.Triples} {
		b.Run(rules, func(b *testing.B) {
			dealer, _ := gen.NewDealer(turtle, gen.Options{Rules: rules})
			var deal gen.Deal
			for b.Loop() {
				if err := dealer.DealInto(&deal, deal.Seed+1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
