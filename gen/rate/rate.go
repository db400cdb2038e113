// Package rate measures how hard a board is, by simulated play and exact solving.
package rate

import (
	"cmp"
	"context"
	"math"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/solve"
)

// GamesADeal is how often a deal is played to find its own win rate.
const GamesADeal = 200

// Options set the samples. A size of 0 means a default that suits the board's
// number of tiles, and that is cut short where the solver finds the board slow.
type Options struct {
	Deck     *faces.Deck
	Seed     random.Seed
	Games    int   // built deals, each played once by each player
	Losses   int   // about how many of those games to search for a losing move, if lost
	Shuffles int   // plain shuffles to solve and to play
	Budget   int64 // steps for each exact answer
	Jobs     int
	Progress func(done, total int) // may be nil

	// These are as in gen.Options.
	Rules        string
	Slots, Kinds int
}

// A study holds what the games on one board share.
type study struct {
	Options
	board   *boards.Board
	dealer  *gen.Dealer
	solver  *solve.Solver
	matcher faces.Matcher
	players sync.Pool
	findings
}

func newStudy(b *boards.Board, o Options) (s *study, err error) {
	s = &study{Options: o, board: b, findings: findings{leftTiles: make([]int, len(b.Tiles))}}
	if s.Deck == nil {
		s.Deck = faces.Standard()
	}
	s.dealer, err = gen.NewDealer(b, gen.Options{Deck: s.Deck, Rules: o.Rules, Slots: o.Slots, Kinds: o.Kinds})
	if err != nil {
		return nil, err
	}
	// The dealer has accepted both the board and the deck.
	graph, _ := rules.NewGraph(b.Tiles)
	s.solver, _ = solve.New(b.Tiles)
	s.solver = s.solver.Under(s.dealer.Rules(), b.Marks)
	s.matcher, _ = faces.NewMatcher(s.Deck.Match)
	s.players.New = func() any { return player.NewUnder(graph, s.dealer.Rules(), b.Marks) }
	scaled := func(usual int) int { return usual * 144 / max(len(b.Tiles), 144) }
	s.Games = cmp.Or(o.Games, scaled(3000))
	s.Losses = cmp.Or(o.Losses, scaled(1000))
	s.Shuffles = cmp.Or(o.Shuffles, scaled(2000))
	s.Losses = min(s.Losses, s.Games)
	s.Budget = cmp.Or(o.Budget, 10_000_000)
	return s, nil
}

// Wins is the quick part of a report: how often each player wins a built deal.
func Wins(ctx context.Context, b *boards.Board, o Options) (randomly, carefully Share, err error) {
	s, err := newStudy(b, o)
	if err != nil {
		return Share{}, Share{}, err
	}
	s.Losses, s.Shuffles = 0, 0
	err = s.sample(ctx, s.Games, math.MaxInt64, s.wins)
	return share(s.randomWins, s.Games), share(s.carefulWins, s.Games), err
}

// Board rates a board. The report depends on the options and not on Jobs.
func Board(ctx context.Context, b *boards.Board, o Options) (*Report, error) {
	s, err := newStudy(b, o)
	if err != nil {
		return nil, err
	}
	stepsFor := func(asked int) int64 {
		const aFewSeconds = 100_000_000
		if asked == 0 {
			return aFewSeconds
		}
		return math.MaxInt64
	}
	err = s.sample(ctx, s.Games, math.MaxInt64, s.built)
	if err == nil {
		err = s.sample(ctx, s.Losses, stepsFor(o.Losses), s.loss)
	}
	if err == nil {
		err = s.sample(ctx, s.Shuffles, stepsFor(o.Shuffles), s.shuffled)
	}
	if err != nil {
		return nil, err
	}
	return s.report(&s.findings), nil
}

func (s *study) report(f *findings) *Report {
	b := s.board
	n := len(s.board.Tiles)
	early := 0
	for _, moves := range f.movesAfter {
		count(&early, moves >= 10)
	}
	r := &Report{
		ID: b.ID, Name: b.Name, Tiles: n, Layers: b.Layers(), Seed: s.Seed, Rules: s.dealer.Rules(),
		RandomWins:    share(f.randomWins, s.Games),
		CarefulWins:   share(f.carefulWins, s.Games),
		CrowdWins:     shareOf(f.crowd.All()),
		WeakWins:      shareOf(f.crowd.Weak()),
		StrongWins:    shareOf(f.crowd.Strong()),
		DealWinRate:   spread(f.winRates, 100),
		LeftWhenStuck: spread(f.leftWhenStuck, n), BeyondShuffle: share(f.beyondShuffle, f.beyondShuffle+f.savable),
		MovesAfterLosing: spread(f.movesAfter, n/s.tilesAMove()),
		LostTenEarlier:   share(early, len(f.movesAfter)),
		LeftWhenLost:     spread(f.leftWhenLost, n),
		Unwinnable:       share(f.unwinnable, f.winnable+f.unwinnable), Stacked: share(f.stacked, f.shuffles),
		RandomShuffleWins: share(f.shuffleWins, f.shuffles), Undecided: f.undecided,
	}
	for _, games := range f.leftTiles {
		r.Heat = append(r.Heat, math.Round(1000*float64(games)/float64(max(len(f.leftWhenStuck), 1)))/1000)
	}
	return r
}
