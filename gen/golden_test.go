package gen_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
)

// The hashes in this file are dealer 1 as it was released. If one changes, the code is wrong, not the test.

// A golden collects output, to be compared with a hash.
type golden struct{ text []byte }

// A classicDeal has the fields that a deal had when the hashes were taken.
type classicDeal struct {
	Seed     random.Seed
	Faces    []string
	Solution []boards.Move
	Measured player.Tally
	Steps    []int
	Depth    int
}

func (g *golden) add(values ...any) {
	for i, value := range values {
		if d, _ := value.(*gen.Deal); d != nil {
			values[i] = &classicDeal{d.Seed, d.Faces, d.Solution, d.Measured, d.Steps, d.Depth}
		}
	}
	g.text = fmt.Appendln(g.text, values...)
}

func (g *golden) is(t *testing.T, want string) {
	t.Helper()
	if got := fmt.Sprintf("%.8x", sha256.Sum256(g.text)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGoldenDeals(t *testing.T) {
	for _, c := range []struct {
		board   *boards.Board
		options gen.Options
		want    string
	}{
		{turtle, gen.Options{}, "07149546d45cc1d6"},
		{turtle, gen.Options{Deck: faces.BuiltIn("no-bonus")}, "6025faed7b4e3669"},
		{library.Get("blitz"), gen.Options{}, "59957ae37b45ed27"},
		{library.Get("blitz"), gen.Options{Deck: faces.BuiltIn("blitz")}, "6d98d56f6169a158"},
		{boardtest.Tower(10, 10), gen.Options{}, "8efe2820060964d7"},
		{boardtest.Repeated(turtle, 3), gen.Options{}, "485cb7cc465da1fc"},
		{turtle, gen.Options{Apart: true}, "3c4a236d6a27efcf"},
		{turtle, gen.Options{Difficulty: gen.Easy}, "9227e56421e4aea6"},
		{turtle, gen.Options{Difficulty: gen.Medium}, "a6ae50888588ab0f"},
		{turtle, gen.Options{Difficulty: gen.Hard}, "d84cdaedfda5b91c"},
		{turtle, gen.Options{WinRate: &gen.Band{Low: 8800, High: 10000}}, "c6ff8ecdb9bd4656"},
	} {
		t.Run(c.board.ID+" "+c.options.Aim(), func(t *testing.T) {
			var all golden
			for _, deal := range deals(t, c.board, c.options, 3) {
				all.add(deal.Faces, deal.Solution, deal.Measured.Wins)
			}
			all.is(t, c.want)
		})
	}
}

// Cramped shapes reach steering, the search for pairs that lie apart, and each refusal.
func TestGoldenDealsOnNarrowShapes(t *testing.T) {
	var all golden
	chance := rand.New(rand.NewPCG(3, 4))
	for i := range 400 {
		board := boardtest.Cramped(chance, 16+2*chance.IntN(12))
		dealer, err := gen.NewDealer(board, gen.Options{Apart: i%2 == 1})
		if err != nil {
			all.add("can't be emptied")
			continue
		}
		if deal, err := dealer.Deal(random.Seed(i)); err != nil {
			all.add("no deal")
		} else {
			all.add(deal.Faces, deal.Solution)
		}
	}
	all.is(t, "59f5609baa7ed04a")
}

func TestGoldenReshuffles(t *testing.T) {
	var all golden
	for _, board := range []*boards.Board{turtle, library.Get("fortress"), boardtest.Tower(12, 12)} {
		for _, deal := range deals(t, board, gen.Options{}, 5) {
			for _, move := range deal.Solution[:deal.Seed*2] {
				deal.Faces[move[0]] = faces.Gone
				deal.Faces[move[1]] = faces.Gone
			}
			again, err := gen.Reshuffle(board.Tiles, deal.Faces, faces.Standard().Match, deal.Seed+9)
			if err != nil {
				t.Fatal(err)
			}
			all.add(again.Faces, again.Solution)
		}
	}
	all.is(t, "90db245a5eae9cc3")
}

func TestGoldenRefillsAndShuffles(t *testing.T) {
	var all golden
	for _, seed := range []random.Seed{0, 1, 1 << 63} {
		all.add(gen.Refills(seed), gen.Shuffled(faces.Standard(), 100, seed))
	}
	all.is(t, "719db68f96b2e00e")
}

func TestGoldenFairDeals(t *testing.T) {
	var all golden
	for _, o := range []gen.Options{
		{Fair: true}, {Fair: true, Apart: true}, fairAt(0), fairAt(1), fairAt(2), fairAt(3),
		{Fair: true, Difficulty: gen.Easy}, {Fair: true, Difficulty: gen.Medium}, {Fair: true, Difficulty: gen.Hard},
		{Fair: true, WinRate: &gen.Band{Low: 2000, High: 3500}},
		{Fair: true, Difficulty: gen.Hard, Player: player.Careful},
		{Difficulty: gen.Medium, Player: player.Careful},
		{WinRate: &gen.Band{Low: 2000, High: 5000}, Player: player.Careful},
	} {
		for _, deal := range deals(t, turtle, o, 2) {
			all.add(deal.Faces, deal.Solution, deal.Steps, deal.Depth, deal.Measured.Wins)
			deal.Faces[deal.Solution[0][0]], deal.Faces[deal.Solution[0][1]] = faces.Gone, faces.Gone
			again, err := gen.ReshuffleFairly(turtle.Tiles, deal.Faces, faces.Standard().Match, deal.Depth, 5)
			all.add(again, err)
		}
	}
	all.is(t, "06e131e89103cf30")
}

// These reach the lone pair, kinds of two and of six, the builder's effort, the search and each refusal.
func TestGoldenFairDealsOnOtherShapes(t *testing.T) {
	var all golden
	shapes := []*boards.Board{library.Get("blitz"), library.Get("key"), boardtest.Repeated(library.Get("blitz"), 3)}
	chance := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		shapes = append(shapes, boardtest.Cramped(chance, 12+2*chance.IntN(8)))
	}
	for i, board := range shapes {
		deck := faces.BuiltIn([]string{"blitz", "standard"}[min(i%3, 1)])
		dealer, err := gen.NewDealer(board, gen.Options{Fair: true, Deck: deck, Apart: i%5 == 4})
		var deal *gen.Deal
		if err == nil {
			deal, err = dealer.Deal(random.Seed(i))
		}
		all.add(deal, errors.Is(err, gen.ErrNoFairDeal))
	}
	all.is(t, "598015aa18725cb7")
}

// A narrow band takes the search through all of its fields, and some seeds miss it.
func TestGoldenFairDealsInANarrowBand(t *testing.T) {
	band := gen.Band{Low: 2000, High: 2100}
	dealer, err := gen.NewDealer(turtle, gen.Options{Fair: true, WinRate: &band})
	if err != nil {
		t.Fatal(err)
	}
	var all golden
	misses := 0
	for seed := range random.Seed(12) {
		deal, err := dealer.Deal(seed)
		all.add(deal, err)
		if missed, isMiss := errors.AsType[*gen.BandError](err); isMiss {
			misses++
			if band.Low <= missed.Reached && missed.Reached <= band.High {
				t.Errorf("seed %d is refused with a rate inside the band: %v", seed, err)
			}
		}
	}
	if misses == 0 {
		t.Error("no seed misses the band")
	}
	all.is(t, "04979777d09fd37f")
}

func TestGoldenDealsForTheCrowd(t *testing.T) {
	var all golden
	band := &gen.Band{Low: 3000, High: 4500}
	for _, o := range []gen.Options{
		{WinRate: band}, {WinRate: band, Apart: true}, {WinRate: band, Fair: true}, {Difficulty: gen.Hard},
		{Difficulty: gen.Medium, Fair: true}, {WinRate: band, Audience: player.Audience{5, 40: 9, player.AlwaysWin: 2}},
	} {
		o.Player = player.Crowd
		for _, deal := range deals(t, library.Get("lighthouse"), o, 2) {
			all.add(deal.Faces, deal.Solution, deal.Steps, deal.Measured.Wins)
		}
	}
	all.is(t, "83a967f69bf21df4")
}

func TestGoldenDealsWithTraysAndMarks(t *testing.T) {
	var all golden
	band := &gen.Band{Low: 4000, High: 6000}
	for _, c := range []struct {
		id string
		gen.Options
	}{
		{"turtle", gen.Options{Rules: boards.Holder}},
		{"haystack", gen.Options{}},
		{"haystack", gen.Options{Slots: 5, Kinds: 9, Goals: 3, Locks: 2, Down: 5}},
		{"windfall", gen.Options{WinRate: band, Player: player.Crowd, Down: 4}},
		{"windfall", gen.Options{Rules: boards.Holder, Difficulty: gen.Hard, Player: player.Careful}},
		{"think-first", gen.Options{}},
		{"lock-and-key", gen.Options{Fair: true}},
		{"buried-gold", gen.Options{Rules: boards.Holder}},
		{"lighthouse", gen.Options{Kinds: 8}},
		{"lighthouse", gen.Options{Goals: 4, Locks: 2, Down: 6, Fair: true, WinRate: band, Player: player.Crowd}},
	} {
		b := library.Get(c.id)
		dealer, err := gen.NewDealer(b, c.Options)
		for seed := random.Seed(0); err == nil && seed < 2; seed++ {
			var deal *gen.Deal
			if deal, err = dealer.Deal(seed); err != nil {
				break
			}
			all.add(deal, deal.Picks, boards.Design(nil, deal.Marks))
			p := gen.Position{Tiles: b.Tiles, Rules: deal.Rules, Marks: b.Marks, Faces: deal.Faces}
			p.Match = faces.Standard().Match
			if deal, err = p.Reshuffle(seed); err == nil {
				all.add(deal, deal.Picks)
			}
		}
		if err != nil {
			t.Fatal(c.id, err)
		}
	}
	all.is(t, "fe2fa3a99c338ece")
}
