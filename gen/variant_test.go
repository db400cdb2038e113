package gen_test

import (
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate"
	"github.com/mahsmith/mahsmith/validate/fill"
	"github.com/mahsmith/mahsmith/validate/replay"
)

func markedHeap(chance *rand.Rand) *boards.Board {
	r := boardtest.SomeRules(chance)
	b := boardtest.Heap(chance, r.MatchSize()*(2+chance.IntN(14/r.MatchSize())))
	b.Rules, b.Marks = r, boardtest.SomeMarks(chance, len(b.Tiles))
	for k, tile := range chance.Perm(len(b.Tiles))[:chance.IntN(len(b.Tiles)+1)*chance.IntN(2)] {
		m := b.Marks.Of(tile)
		m.Face = []string{"gold", "1m", "1f", "2f", "jade"}[k/r.MatchSize()%5]
		b.Marks = b.Marks.With(m)
	}
	return b
}

func keepsSetFaces(b *boards.Board, dealt []string) bool {
	return !slices.ContainsFunc(b.Marks, func(m boards.Mark) bool { return m.Face != "" && dealt[m.Tile] != m.Face })
}

// leaders gives flowers and seasons one face each, since brute force knows nothing of match lists.
func leaders(dealt []string) []string {
	matcher, _ := faces.NewMatcher(faces.Standard().Match)
	same := slices.Clone(dealt)
	groups := matcher.Groups(dealt)
	for tile, group := range groups {
		same[tile] = dealt[slices.Index(groups, group)]
	}
	return same
}

func TestABoardThatValidatesIsDealtAndShuffledAroundItsMarks(t *testing.T) {
	chance := rand.New(rand.NewPCG(12, 13))
	dealt := 0
	for i := range 2500 {
		b := markedHeap(chance)
		dealer, err := gen.NewDealer(b, gen.Options{})
		if validate.Board(b).Err() != nil {
			continue
		}
		var deal *gen.Deal
		if err == nil {
			deal, err = dealer.Deal(random.Seed(i))
		}
		if err != nil || !keepsSetFaces(b, deal.Faces) ||
			!boardtest.CanWin(b.Tiles, b.Rules, b.Marks, leaders(deal.Faces)) {
			t.Fatalf("case %d, %v, %+v, %v: %+v, %v", i, b.Rules, b.Marks, b.Tiles, deal, err)
		}
		dealt++
		p := gen.Position{Tiles: b.Tiles, Rules: b.Rules, Marks: b.Marks, Match: faces.Standard().Match,
			Faces: deal.Faces}
		again, err := p.Reshuffle(1)
		if err != nil || !keepsSetFaces(b, again.Faces) ||
			!maps.Equal(faces.Counts(again.Faces, nil), faces.Counts(deal.Faces, nil)) {
			t.Fatalf("case %d, %v, %+v, %v: %v is shuffled to %+v, %v", i, b.Rules, b.Marks, b.Tiles, deal.Faces, again,
				err)
		}
	}
	if dealt < 800 {
		t.Errorf("only %d boards were dealt", dealt)
	}
}

func TestPlayersKeepTheRulesAndTheirGamesCanBeShuffled(t *testing.T) {
	chance := rand.New(rand.NewPCG(14, 15))
	matcher, _ := faces.NewMatcher(faces.Standard().Match)
	rescued := 0
	for i := range 2500 {
		b := markedHeap(chance)
		dealer, err := gen.NewDealer(b, gen.Options{})
		if err != nil {
			continue
		}
		deal, _ := dealer.Deal(random.Seed(i))
		graph, _ := rules.NewGraph(b.Tiles)
		groups := matcher.Groups(deal.Faces)
		p := player.NewUnder(graph, b.Rules, b.Marks)
		p.Sit(groups)
		picks, isWon := p.Picks(player.Style(i%3), random.New(1, uint64(i)))
		checker := replay.New(b.Tiles).Marked(b.Marks)
		position := gen.Position{Tiles: b.Tiles, Rules: b.Rules, Marks: b.Marks, Match: faces.Standard().Match}
		var isLeft func(tile int) bool
		if b.Rules.HasTray() {
			err = checker.SolvesTray(b.Rules, picks, groups, nil)
			game, _ := checker.StartTray(b.Rules, groups, nil)
			for _, tile := range picks[:len(picks)/2] {
				_ = game.Pick(tile)
			}
			position.Held = game.Held
			isLeft = func(tile int) bool { return game.Groups()[tile] != faces.NoGroup }
		} else {
			err = checker.Solves(fill.Result{Picks: picks}.Moves(), groups)
			isLeft = func(tile int) bool { return !slices.Contains(picks[:len(picks)/4*2], tile) }
		}
		if _, isIllegal := errors.AsType[*replay.MoveError](err); isIllegal || isWon != (err == nil) {
			t.Fatalf("case %d, %v, %+v: %v is won: %v, but %v", i, b.Rules, b.Marks, picks, isWon, err)
		}
		position.Faces = make([]string, len(groups))
		for tile := range groups {
			if isLeft(tile) {
				position.Faces[tile] = deal.Faces[tile]
			}
		}
		again, err := position.Reshuffle(2)
		if errors.Is(err, gen.ErrCannotEmpty) {
			continue
		}
		hasChanged := func(tile int) bool { return again.Faces[tile] != deal.Faces[tile] }
		if err != nil || slices.ContainsFunc(position.Held, hasChanged) {
			t.Fatalf("case %d, %+v: %+v, %v", i, position, again, err)
		}
		rescued++
	}
	if rescued < 700 {
		t.Errorf("only %d games were shuffled", rescued)
	}
}

// Such a game can be won with tiles left in the tray, whose partners never come free.
func TestGoalsBesideALockThatNeverOpensAgreeWithBruteForce(t *testing.T) {
	chance := rand.New(rand.NewPCG(16, 17))
	const tiles = 6
	won := 0
	for i := range 1500 {
		b := boardtest.Heap(chance, tiles)
		match := 2 + chance.IntN(2)
		b.Rules = boards.Rules{Match: match, Slots: match + chance.IntN(3), Sides: match == 2}
		order := chance.Perm(tiles)
		b.Marks = b.Marks.With(boards.Mark{Tile: order[0], Lock: "red", Key: "red"})
		for _, tile := range order[1 : 2+chance.IntN(3)] {
			b.Marks = b.Marks.With(boards.Mark{Tile: tile, Goal: true})
		}
		var winning []string
		for code := 0; code < 3*3*3*3*3 && winning == nil; code++ {
			dealt := []string{"1m"}
			for rest := code; len(dealt) < tiles; rest /= 3 {
				dealt = append(dealt, []string{"1m", "2m", "3m"}[rest%3])
			}
			counts := faces.Counts(dealt, nil)
			isUneven := func(face string) bool { return counts[face]%match != 0 }
			if !slices.ContainsFunc(dealt, isUneven) && boardtest.CanWin(b.Tiles, b.Rules, b.Marks, dealt) {
				winning = dealt
			}
		}
		dealer, err := gen.NewDealer(b, gen.Options{})
		if err == nil {
			_, err = dealer.Deal(random.Seed(i))
		}
		if err == nil && winning != nil {
			won++
			_, err = gen.Position{Tiles: b.Tiles, Rules: b.Rules, Marks: b.Marks, Faces: winning}.Reshuffle(1)
		}
		if (err == nil) != (winning != nil) {
			t.Fatalf("case %d, %v, %+v, %v: %v wins, and the error is %v", i, b.Rules, b.Marks, b.Tiles, winning, err)
		}
	}
	if won < 300 {
		t.Errorf("only %d could be won", won)
	}
}
