package gen_test

import (
	"cmp"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/replay"
)

func fairAt(depth int) gen.Options { return gen.Options{Fair: true, Depth: &depth} }

// mustBeFair asks the checker, which finds steps of its own.
func mustBeFair(t *testing.T, b *boards.Board, deal *gen.Deal) {
	t.Helper()
	found := replay.New(b.Tiles).Fairness(matcher.Groups(deal.Faces))
	if found.Fair != boards.Yes || found.Depth != deal.Depth {
		t.Fatalf("%s, seed %v: depth %d, but the checker found %v at depth %d",
			b.ID, deal.Seed, deal.Depth, found.Fair, found.Depth)
	}
}

func twinsSideBySide(all []*gen.Deal) float64 {
	twins := 0
	for _, deal := range all {
		groups := matcher.Groups(deal.Faces)
		for a, left := range turtle.Tiles {
			for b, right := range turtle.Tiles {
				if groups[a] == groups[b] && left.ShutsLeftOf(right) {
					twins++
				}
			}
		}
	}
	return float64(twins) / float64(len(all))
}

func TestFairTurtlesHaveTheirDepthAndLookOrdinary(t *testing.T) {
	for _, o := range []gen.Options{
		{Fair: true}, {Fair: true, Apart: true}, fairAt(0), fairAt(1), fairAt(2), fairAt(3),
	} {
		all := deals(t, turtle, o, 200)
		for _, deal := range all {
			mustBeFair(t, turtle, deal)
			if o.Depth != nil && deal.Depth != *o.Depth {
				t.Fatalf("depth %d, not %d", deal.Depth, *o.Depth)
			}
		}
		if twins := twinsSideBySide(all); twins > 5 {
			t.Errorf("%+v: %.1f twins side by side", o, twins)
		}
	}
}

func TestFairDifficulties(t *testing.T) {
	for difficulty, band := range map[gen.Difficulty][2]float64{
		gen.Easy:   {0.85, 1},
		gen.Medium: {0.3, 0.7},
		gen.Hard:   {0, 0.15},
	} {
		all := deals(t, turtle, gen.Options{Fair: true, Difficulty: difficulty}, 10)
		if wins := winShare(all, 40); wins < band[0] || wins > band[1] || twinsSideBySide(all) > 5 {
			t.Errorf("%s: won %.2f of the time, with %.1f twins", difficulty, wins, twinsSideBySide(all))
		}
	}
	if wins := winShare(deals(t, turtle, fairAt(0), 20), 20); wins != 1 {
		t.Errorf("depth 0 is won only %.2f of the time", wins)
	}
	banded := deals(t, turtle, gen.Options{Fair: true, WinRate: &gen.Band{Low: 2000, High: 3500}}, 3)
	if wins := winShare(banded, 200); wins < 0.17 || wins > 0.38 {
		t.Errorf("a band of 20 to 35%% is won %.2f of the time", wins)
	}
}

func TestEveryPlainBuiltInBoardGetsFairDeals(t *testing.T) {
	for _, b := range library.All()[:174] {
		for _, deal := range deals(t, b, gen.Options{Fair: true, Deck: faces.BuiltIn(cmp.Or(b.Deck, "standard"))}, 3) {
			mustBeFair(t, b, deal)
			last := deal.Faces[deal.Solution[len(deal.Solution)-1][0]]
			hasLonePair := b.Deck == "" && len(b.Tiles) < 144 && len(b.Tiles)%4 == 2
			if hasLonePair && faces.Counts(deal.Faces, nil)[last] != 2 {
				t.Errorf("%s: the lone pair does not go last", b.ID)
			}
		}
	}
}

func TestNearlyEveryRealLayoutGetsFairDeals(t *testing.T) {
	refused := 0
	for _, c := range boardtest.Corpus(t) {
		b := boardtest.Of(c.Tiles)
		dealer, err := gen.NewDealer(b, gen.Options{Fair: true})
		if errors.Is(err, gen.ErrNoFairDeal) {
			refused++
		}
		if err != nil {
			continue
		}
		deal, err := dealer.Deal(1)
		if err != nil {
			t.Fatalf("%s: %v", c.Name, err)
		}
		mustBeFair(t, b, deal)
	}
	if refused != 1 {
		t.Errorf("%d layouts are refused", refused)
	}
}

// Where the dealer claims a proof, no way at all to lay the faces may be fair.
func TestARefusalIsAProof(t *testing.T) {
	chance := rand.New(rand.NewPCG(7, 8))
	proofs := 0
	for range 150 {
		b := boardtest.Cramped(chance, 10)
		dealer, err := gen.NewDealer(b, gen.Options{Fair: true})
		var deal *gen.Deal
		if err == nil {
			deal, err = dealer.Deal(1)
		}
		switch {
		case err == nil:
			mustBeFair(t, b, deal)
		case errors.Is(err, gen.ErrNoFairDealFound):
			t.Fatalf("so small a board is undecided: %v", b.Tiles)
		case errors.Is(err, gen.ErrNoFairDeal):
			proofs++
			if anyIsFair(replay.New(b.Tiles), nil, []int{4, 4, 2}) {
				t.Fatalf("%v has a fair deal, but: %v", b.Tiles, err)
			}
		}
	}
	if proofs == 0 {
		t.Error("no board was refused")
	}
}

func anyIsFair(checker *replay.Checker, groups, left []int) bool {
	if slices.Max(left) == 0 {
		return checker.Fairness(groups).Fair == boards.Yes
	}
	for kind := range left {
		rest := slices.Clone(left)
		rest[kind]--
		if rest[kind] >= 0 && anyIsFair(checker, append(groups, kind), rest) {
			return true
		}
	}
	return false
}

func TestFairDealsOfKindsLargerThanFour(t *testing.T) {
	for _, copies := range []int{2, 10} {
		b := boardtest.Repeated(turtle, copies)
		mustBeFair(t, b, deals(t, b, gen.Options{Fair: true}, 1)[0])
	}
}

func TestAFairShuffle(t *testing.T) {
	for _, deal := range deals(t, turtle, fairAt(2), 30) {
		for _, move := range deal.Solution[:2*deal.Seed+1] {
			deal.Faces[move[0]], deal.Faces[move[1]] = faces.Gone, faces.Gone
		}
		again, err := gen.ReshuffleFairly(turtle.Tiles, deal.Faces, faces.Standard().Match, 2, deal.Seed)
		if err != nil || again.Depth > 2 || !maps.Equal(faces.Counts(again.Faces, nil), faces.Counts(deal.Faces, nil)) {
			t.Fatalf("seed %v: %v, %v", deal.Seed, again, err)
		}
		mustBeFair(t, turtle, again)
	}
	stack := boardtest.Drawn("[]..[]..[]", "[]")
	_, err := gen.ReshuffleFairly(stack.Tiles, []string{"a", "a", "a", "a"}, nil, 1, 0)
	if !errors.Is(err, gen.ErrNoFairDeal) {
		t.Errorf("a kind on itself: %v", err)
	}
}

// Moves up to some point are made on the deal itself. The faces that are buried then are permuted, the kinds are
// numbered anew, and the next move must be the same.
func TestTheCarefulPlayerNeverPeeks(t *testing.T) {
	chance := rand.New(rand.NewPCG(9, 10))
	for _, b := range []*boards.Board{turtle, library.Get("fortress"), library.Get("spider"), library.Get("blitz")} {
		graph, _ := rules.NewGraph(b.Tiles)
		checker := replay.New(b.Tiles)
		play := func(dealt []string, seed random.Seed) []boards.Move {
			p := player.New(graph)
			p.Sit(matcher.Groups(dealt))
			return p.Play(player.Careful, random.New(seed, 0))
		}
		for _, deal := range deals(t, b, gen.Options{}, 50) {
			moves := play(deal.Faces, deal.Seed)
			made := chance.IntN(len(moves))
			gone, _ := checker.Play(moves[:made], nil)
			var buried []int
			for tile, blockers := range checker.Blockers() {
				if slices.ContainsFunc(blockers.Over, func(over int) bool { return !gone[over] }) {
					buried = append(buried, tile)
				}
			}
			chance.Shuffle(len(buried), func(i, j int) {
				deal.Faces[buried[i]], deal.Faces[buried[j]] = deal.Faces[buried[j]], deal.Faces[buried[i]]
			})
			if again := play(deal.Faces, deal.Seed); !slices.Equal(again[:made+1], moves[:made+1]) {
				t.Fatalf("%s, seed %v: move %d depends on buried faces", b.ID, deal.Seed, made+1)
			}
		}
	}
}

func BenchmarkFairDeal(b *testing.B) {
	for _, difficulty := range []gen.Difficulty{"", gen.Hard} {
		b.Run(string(difficulty), func(b *testing.B) {
			deals(b, turtle, gen.Options{Fair: true, Difficulty: difficulty}, b.N)
		})
	}
}

func TestFairDealsOfTheLargestBoardsCanBeChecked(t *testing.T) {
	t.Parallel()
	layer := strings.Repeat(strings.Repeat("[]", 32)+"/", 32)
	b := boardtest.Drawn(layer, layer, layer, layer)
	deal := deals(t, b, gen.Options{Fair: true}, 1)[0]
	matcher, _ := faces.NewMatcher(faces.Standard().Match)
	groups := matcher.Groups(deal.Faces)
	checker := replay.New(b.Tiles)
	if !checker.NeedsDepth(deal.Depth, deal.Solution, deal.Steps, groups) ||
		checker.NeedsDepth(deal.Depth+1, deal.Solution, deal.Steps, groups) {
		t.Errorf("its steps do not prove depth %d", deal.Depth)
	}
	if found := checker.Fairness(groups); found.Fair != boards.Yes || found.Depth != deal.Depth {
		t.Errorf("without its steps it is %v at depth %d", found.Fair, found.Depth)
	}
}
