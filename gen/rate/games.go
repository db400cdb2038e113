package rate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/fill"
	"github.com/mahsmith/mahsmith/validate/prove"
	"github.com/mahsmith/mahsmith/validate/solve"
)

// findings are the raw results of some games.
type findings struct {
	randomWins, carefulWins, savable, beyondShuffle      int
	winRates, leftWhenStuck, movesAfter, leftWhenLost    []int
	crowd                                                player.Poll
	leftTiles                                            []int
	shuffles, winnable, unwinnable, stacked, shuffleWins int
	undecided, done                                      int
	steps                                                int64 // the solver's, in the sample at hand
}

// A trial plays one game on any core, and returns how to note the result.
type trial func(p *player.Player, number int) (note func(*findings), err error)

// sample notes trials in order, until there are enough or the solver has had its steps.
func (s *study) sample(ctx context.Context, size int, steps int64, try trial) error {
	type result struct {
		note func(*findings)
		err  error
	}
	end := s.done + size
	s.steps = 0
	for r := range batch.Map(s.Jobs, batch.Count(size), func(number int) (r result) {
		p := s.players.Get().(*player.Player)
		defer s.players.Put(p)
		r.note, r.err = try(p, number)
		return r
	}) {
		if err := cmp.Or(r.err, ctx.Err()); err != nil {
			return err
		}
		r.note(&s.findings)
		s.done++
		if s.Progress != nil {
			s.Progress(s.done, s.Games+s.Losses+s.Shuffles)
		}
		if s.steps > steps {
			break
		}
	}
	s.done = end
	return nil
}

func count(total *int, yes bool) {
	if yes {
		*total++
	}
}

// A game is a built deal after each player has played it once.
type game struct {
	groups     []int
	source     *random.Source
	carefulWin bool
	randomWin  bool
	picks      []int // the random player's
}

func (s *study) tilesAMove() int {
	if s.dealer.Rules().HasTray() {
		return 1
	}
	return 2
}

func (s *study) play(p *player.Player, number int) (*game, error) {
	seed := s.Seed + random.Seed(number)
	deal, err := s.dealer.Deal(seed)
	if err != nil {
		return nil, err
	}
	g := &game{groups: s.matcher.Groups(deal.Faces), source: random.New(seed, random.Hash("rate"))}
	p.Sit(g.groups)
	g.carefulWin = p.Tally(player.Careful, g.source, 1).Wins == 1
	g.picks, g.randomWin = p.Picks(player.Random, g.source)
	return g, nil
}

func (g *game) noteWins(f *findings) {
	count(&f.carefulWins, g.carefulWin)
	count(&f.randomWins, g.randomWin)
}

func (s *study) wins(p *player.Player, number int) (func(*findings), error) {
	g, err := s.play(p, number)
	return g.noteWins, err
}

// built is the trial for a full report. Besides the wins, it notes where a lost game ended, and for every tenth deal
// that deal's own win rate.
func (s *study) built(p *player.Player, number int) (func(*findings), error) {
	g, err := s.play(p, number)
	if err != nil {
		return nil, err
	}
	var repeated player.Tally
	if number%10 == 0 {
		repeated = p.Tally(player.Random, g.source, GamesADeal)
	}
	const stride = 25 // passes through everybody, and mixes the weak with the strong
	who := number * stride % player.CrowdSize
	inCrowd := p.TallyOf(who, g.source, 1)
	gone := make([]bool, len(g.groups))
	for _, tile := range g.picks {
		gone[tile] = true
	}
	left := slices.DeleteFunc(slices.Collect(batch.Count(len(gone))), func(tile int) bool { return gone[tile] })
	var savable boards.Verdict
	if !g.randomWin {
		savable, err = s.canBeSaved(g, left)
	}
	return func(f *findings) {
		g.noteWins(f)
		f.crowd[who].Add(inCrowd)
		if repeated.Games > 0 {
			f.winRates = append(f.winRates, 100*repeated.Wins/repeated.Games)
		}
		if g.randomWin {
			return
		}
		f.leftWhenStuck = append(f.leftWhenStuck, len(left))
		for _, tile := range left {
			f.leftTiles[tile]++
		}
		count(&f.savable, savable == boards.Yes)
		count(&f.beyondShuffle, savable == boards.No)
		count(&f.undecided, savable == boards.Undecided)
	}, err
}

// canBeSaved reports whether a shuffle of the tiles that a lost game has left could win it.
func (s *study) canBeSaved(g *game, left []int) (boards.Verdict, error) {
	if s.dealer.Rules().HasTray() { // a lost game's tray is full, and a shuffle leaves it so
		return boards.No, nil
	}
	if !s.board.Marks.AffectPlay() {
		spots, err := prove.Among(s.board.Tiles, left, s.Budget)
		return spots.Verdict, err
	}
	p := gen.Position{Tiles: s.board.Tiles, Marks: s.board.Marks, Faces: make([]string, len(g.groups))}
	for _, tile := range left {
		p.Faces[tile] = strconv.Itoa(g.groups[tile])
	}
	switch _, err := p.Reshuffle(0); {
	case errors.Is(err, gen.ErrCannotEmpty):
		return boards.No, nil
	case errors.Is(err, prove.ErrUndecided):
		return boards.Undecided, nil
	default:
		return boards.Yes, err
	}
}

func (s *study) losingMove(g *game) (move int, steps int64, err error) {
	if s.dealer.Rules().HasTray() {
		return s.solver.LosingPick(g.groups, nil, g.picks, s.Budget)
	}
	return s.solver.LosingMove(g.groups, fill.Result{Picks: g.picks}.Moves(), s.Budget)
}

func (s *study) loss(p *player.Player, number int) (func(*findings), error) {
	g, err := s.play(p, number)
	if err != nil || g.randomWin {
		return func(*findings) {}, err
	}
	losing, steps, err := s.losingMove(g)
	if err != nil && !errors.Is(err, prove.ErrUndecided) {
		return nil, err
	}
	return func(f *findings) {
		f.steps += steps
		if err != nil {
			f.undecided++
		} else {
			f.movesAfter = append(f.movesAfter, len(g.picks)/s.tilesAMove()-losing-1)
			f.leftWhenLost = append(f.leftWhenLost, len(g.groups)-s.tilesAMove()*(losing+1))
		}
	}, nil
}

func (s *study) shuffled(p *player.Player, number int) (func(*findings), error) {
	seed := s.Seed + random.Seed(s.Games+number)
	groups := s.dealer.ShuffledGroups(seed)
	p.Sit(groups)
	played := p.Tally(player.Random, random.New(seed, random.Hash("rate")), 1)
	result := solve.Result{Solvable: boards.Yes}
	var err error
	if played.Wins == 0 {
		result, err = s.solver.Solve(groups, solve.Options{Budget: s.Budget})
	}
	return func(f *findings) {
		f.shuffles++
		f.shuffleWins += played.Wins
		f.steps += result.Steps
		count(&f.winnable, result.Solvable == boards.Yes)
		count(&f.unwinnable, result.Solvable == boards.No)
		count(&f.undecided, result.Solvable == boards.Undecided)
		count(&f.stacked, result.Cause == solve.Stacked)
	}, err
}
