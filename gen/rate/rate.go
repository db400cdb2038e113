// Package rate measures how hard a board is, by simulated play and exact solving.
package rate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/prove"
	"github.com/mahsmith/mahsmith/validate/solve"
)

// GamesADeal is how often a deal is played to find its own win rate.
const GamesADeal = 200

// Options set the samples. A size of 0 means a default that suits the board's number of tiles.
type Options struct {
	Deck     *faces.Deck
	Seed     random.Seed
	Games    int   // built deals, each played once by each player
	Losses   int   // about how many of those games to search for a losing move, if lost
	Shuffles int   // plain shuffles to solve and to play
	Budget   int64 // steps for each exact answer
	Jobs     int
	Progress func(done, total int) // may be nil
}

// A study holds what the games on one board share.
type study struct {
	Options
	board   *boards.Board
	dealer  *gen.Dealer
	solver  *solve.Solver
	matcher faces.Matcher
	players sync.Pool
}

func newStudy(b *boards.Board, o Options) (s *study, err error) {
	s = &study{Options: o, board: b}
	if s.Deck == nil {
		s.Deck = faces.Standard()
	}
	if s.dealer, err = gen.NewDealer(b, gen.Options{Deck: s.Deck}); err != nil {
		return nil, err
	}
	// The dealer has accepted both the board and the deck.
	graph, _ := rules.NewGraph(b.Tiles)
	s.solver, _ = solve.New(b.Tiles)
	s.matcher, _ = faces.NewMatcher(s.Deck.Match)
	s.players.New = func() any { return player.New(graph) }
	scaled := func(usual int) int { return usual * 144 / max(len(b.Tiles), 144) }
	s.Games, s.Losses, s.Shuffles = cmp.Or(o.Games, scaled(3000)), cmp.Or(o.Losses, scaled(1000)), cmp.Or(o.Shuffles, scaled(2000))
	s.Budget = cmp.Or(o.Budget, 10_000_000)
	return s, nil
}

// Wins is the quick part of a report: how often each player wins a built deal.
func Wins(ctx context.Context, b *boards.Board, o Options) (randomly, carefully Share, err error) {
	s, err := newStudy(b, o)
	if err != nil {
		return Share{}, Share{}, err
	}
	s.Shuffles = 0
	report, err := s.run(ctx, false)
	if err != nil {
		return Share{}, Share{}, err
	}
	return report.RandomWins, report.CarefulWins, nil
}

// Board rates a board. The report depends on the options and not on Jobs.
func Board(ctx context.Context, b *boards.Board, o Options) (*Report, error) {
	s, err := newStudy(b, o)
	if err != nil {
		return nil, err
	}
	return s.run(ctx, true)
}

// findings are the raw results of some games.
type findings struct {
	randomWins, carefulWins, savable, beyondShuffle   int
	winRates, leftWhenStuck, movesAfter, leftWhenLost []int
	leftTiles                                         []int
	winnable, unwinnable, stacked, shuffleWins        int
	undecided                                         int
}

func (s *study) run(ctx context.Context, thorough bool) (*Report, error) {
	const span = 8
	total, done, all := s.Games+s.Shuffles, 0, findings{leftTiles: make([]int, len(s.board.Tiles))}
	type result struct {
		notes []func(*findings)
		err   error
	}
	for r := range batch.Map(s.Jobs, batch.Spans(total, span), func(numbers [2]int) (r result) {
		p := s.players.Get().(*player.Player)
		defer s.players.Put(p)
		r.notes = make([]func(*findings), numbers[1])
		for i := 0; i < numbers[1] && r.err == nil; i++ {
			if number := numbers[0] + i; ctx.Err() != nil {
				r.err = ctx.Err()
			} else if number < s.Games {
				r.notes[i], r.err = s.built(p, number, thorough)
			} else {
				r.notes[i], r.err = s.shuffled(p, number)
			}
		}
		return r
	}) {
		if r.err != nil {
			return nil, r.err
		}
		for _, note := range r.notes {
			note(&all)
		}
		if done += len(r.notes); s.Progress != nil {
			s.Progress(done, total)
		}
	}
	return s.report(&all), nil
}

func count(total *int, yes bool) {
	if yes {
		*total++
	}
}

// built plays one built deal, and returns how to note the result.
func (s *study) built(p *player.Player, number int, thorough bool) (func(*findings), error) {
	seed, n := s.Seed+random.Seed(number), len(s.board.Tiles)
	deal, err := s.dealer.Deal(seed)
	if err != nil {
		return nil, err
	}
	groups, source := s.matcher.Groups(deal.Faces), random.New(seed, random.Hash("rate"))
	p.Sit(groups)
	careful := p.Tally(player.Careful, source, 1)
	moves := slices.Clone(p.Play(player.Random, source))
	var repeated player.Tally
	if thorough && number%10 == 0 {
		repeated = p.Tally(player.Random, source, GamesADeal)
	}
	noteLoss := func(*findings) {}
	if thorough && 2*len(moves) < n {
		if noteLoss, err = s.loss(groups, moves, number < s.Losses); err != nil {
			return nil, err
		}
	}
	return func(f *findings) {
		f.carefulWins += careful.Wins
		count(&f.randomWins, 2*len(moves) == n)
		if noteLoss(f); repeated.Games > 0 {
			f.winRates = append(f.winRates, 100*repeated.Wins/repeated.Games)
		}
	}, nil
}

func (s *study) loss(groups []int, moves []boards.Move, findLosingMove bool) (func(*findings), error) {
	gone := make([]bool, len(groups))
	for _, move := range moves {
		gone[move[0]], gone[move[1]] = true, true
	}
	left := slices.DeleteFunc(slices.Collect(batch.Count(len(gone))), func(tile int) bool { return gone[tile] })
	spots, err := prove.Among(s.board.Tiles, left, s.Budget)
	losing := 0
	if err == nil && findLosingMove {
		losing, err = s.solver.LosingMove(groups, moves, s.Budget)
	}
	if err != nil && !errors.Is(err, prove.ErrUndecided) {
		return nil, err
	}
	return func(f *findings) {
		f.leftWhenStuck = append(f.leftWhenStuck, len(left))
		for _, tile := range left {
			f.leftTiles[tile]++
		}
		count(&f.savable, spots.Verdict == boards.Yes)
		count(&f.beyondShuffle, spots.Verdict == boards.No)
		count(&f.undecided, spots.Verdict == boards.Undecided || err != nil)
		if findLosingMove && err == nil {
			f.movesAfter, f.leftWhenLost = append(f.movesAfter, len(moves)-losing-1), append(f.leftWhenLost, len(groups)-2*losing-2)
		}
	}, nil
}

func (s *study) shuffled(p *player.Player, number int) (func(*findings), error) {
	seed := s.Seed + random.Seed(number)
	groups := s.matcher.Groups(gen.Shuffled(s.Deck, len(s.board.Tiles), seed))
	p.Sit(groups)
	played, result := p.Tally(player.Random, random.New(seed, random.Hash("rate")), 1), solve.Result{Solvable: boards.Yes}
	var err error
	if played.Wins == 0 {
		result, err = s.solver.Solve(groups, solve.Options{Budget: s.Budget})
	}
	return func(f *findings) {
		f.shuffleWins += played.Wins
		count(&f.winnable, result.Solvable == boards.Yes)
		count(&f.unwinnable, result.Solvable == boards.No)
		count(&f.undecided, result.Solvable == boards.Undecided)
		count(&f.stacked, result.Cause == solve.Stacked)
	}, err
}

func (s *study) report(f *findings) *Report {
	b, n, early := s.board, len(s.board.Tiles), 0
	for _, moves := range f.movesAfter {
		count(&early, moves >= 10)
	}
	r := &Report{
		ID: b.ID, Name: b.Name, Tiles: n, Layers: b.Layers(), Seed: s.Seed,
		RandomWins: share(f.randomWins, s.Games), CarefulWins: share(f.carefulWins, s.Games), DealWinRate: spread(f.winRates, 100),
		LeftWhenStuck: spread(f.leftWhenStuck, n), BeyondShuffle: share(f.beyondShuffle, f.beyondShuffle+f.savable),
		MovesAfterLosing: spread(f.movesAfter, n/2), LostTenEarlier: share(early, len(f.movesAfter)), LeftWhenLost: spread(f.leftWhenLost, n),
		Unwinnable: share(f.unwinnable, f.winnable+f.unwinnable), Stacked: share(f.stacked, s.Shuffles),
		RandomShuffleWins: share(f.shuffleWins, s.Shuffles), Undecided: f.undecided,
	}
	for _, games := range f.leftTiles {
		r.Heat = append(r.Heat, math.Round(1000*float64(games)/float64(max(len(f.leftWhenStuck), 1)))/1000)
	}
	return r
}
