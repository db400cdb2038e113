package campaign

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/internal/dealer1"
	"github.com/mahsmith/mahsmith/gen/internal/stock"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/player"
)

const (
	// bandPoints is how far from its aim a level's win rate may be.
	bandPoints = 7
	// mostBoards is how many a level tries before it makes do with the nearest win rate.
	mostBoards = 6
)

// An attempt is what came of dealing a level on one board.
type attempt struct {
	*slot
	board *boards.Board
	deal  *pack.Deal
	err   error
}

// fill gives the open levels their boards and deals, in rounds. Boards are chosen one after another and dealt in
// parallel, so the result does not depend on the number of cores. A level whose board can't reach its win rate gets
// another board in the next round.
func (p *planner) fill(ctx context.Context) error {
	waiting := slices.DeleteFunc(slices.Clone(p.slots), func(s *slot) bool { return s.deal != nil })
	slices.Reverse(waiting) // the last levels have the first choice of the large boards
	open := slices.DeleteFunc(slices.Clone(waiting), func(s *slot) bool { return s.board != nil })
	var c *chooser
	if len(open) > 0 {
		var err error
		c, err = p.newChooser(open)
		if err != nil {
			return err
		}
	}
	total, done := len(waiting), 0
	for len(waiting) > 0 {
		var again []*slot
		var failure error
		ready := func(yield func(attempt) bool) {
			for _, s := range waiting {
				if failure == nil && slices.Contains(open, s) {
					failure = c.offer(ctx, s)
				}
				if failure != nil || !yield(attempt{slot: s, board: s.board}) {
					return
				}
			}
		}
		for a := range batch.Map(p.Jobs, ready, p.try) {
			switch {
			case a.err == nil:
				a.slot.deal = a.deal
				done++
			case a.isFinal():
				return fmt.Errorf("level %d, %s: %w", a.number, a.board.ID, a.err)
			default:
				again = append(again, a.slot)
			}
			if p.Progress != nil {
				p.Progress(done, total)
			}
		}
		if failure != nil {
			return failure
		}
		waiting = again
	}
	return ctx.Err()
}

// isFinal reports whether a level has to make do with the board that it has.
func (s *slot) isFinal() bool { return s.Board != "" || len(s.tried) >= mostBoards }

// offer gives a level its next board to try. If no other of a suitable size is found, the level keeps its last one.
func (c *chooser) offer(ctx context.Context, s *slot) error {
	last := s.board
	if last != nil {
		s.tried = append(s.tried, last)
	}
	s.board = nil
	b, err := c.choose(ctx, s)
	switch {
	case err == nil && (last == nil || s.offBy(b) <= s.offBy(last)+s.tiles/8):
		s.board = b
	case last != nil && ctx.Err() == nil:
		s.board = last
		s.Board = last.ID
	default:
		return fmt.Errorf("level %d: %w", s.number, err)
	}
	return nil
}

func (p *planner) try(a attempt) attempt {
	a.deal, a.err = p.dealNear(a.board, a.slot)
	if a.err == nil && a.was != nil && !a.isRedone && a.deal.Hash() != a.was.Deal {
		a.err = fmt.Errorf("%s has lost this shipped level, and today's options give it another deal; restore the file",
			PackName)
	}
	return a
}

// withinReach clamps a target win rate to what the fitted audience can reach, which avoids a long and futile search. It
// stays a little above the share of players who always win, or nobody else could win the level.
func (p *planner) withinReach(aim int) int {
	low, high := p.fit.audience().Reach()
	floor := 100 * low / player.Scale
	return min(max(aim, floor+min(floor, 5)), 100*high/player.Scale)
}

func (p *planner) dealNear(b *boards.Board, s *slot) (*pack.Deal, error) {
	deck, err := p.sources.deckOf(b)
	if err != nil {
		return nil, err
	}
	options := p.optionsAt(s.number)
	options.Deck = deck
	if rules, _ := b.Rules.With(options.Rules, 0); p.Curves["kinds"] != nil { // a curve may ask for too many
		options.Kinds = min(options.Kinds, len(b.Tiles)/rules.MatchSize())
	}
	dealIn := func(low, high int) (*pack.Deal, error) {
		const point = player.Scale / 100
		options.WinRate = &gen.Band{Low: max(low, 0) * point, High: min(high, 100) * point}
		maker, err := pack.NewMaker(b, options, false)
		if err != nil {
			return nil, err
		}
		deal, err := maker.Deal(s.seed())
		return &deal, err
	}
	aim := p.withinReach(s.WinRate)
	deal, err := dealIn(aim-bandPoints, aim+bandPoints)
	if errors.Is(err, stock.ErrKindsAreSet) { // a hand-made level is exempt from the campaign's number
		options.Kinds = 0
		deal, err = dealIn(aim-bandPoints, aim+bandPoints)
	}
	// A depth that comes from a curve is lowered until the board allows it, since it was not set for this very level.
	for p.Curves[depthOption] != nil && s.isFinal() && *options.Depth > 1 && errors.As(err, new(dealer1.OutOfDepth)) {
		options.Depth = new(*options.Depth - 1)
		deal, err = dealIn(aim-bandPoints, aim+bandPoints)
	}
	for reach := bandPoints; s.isFinal(); reach *= 2 {
		missed, isMiss := errors.AsType[*gen.BandError](err)
		if !isMiss {
			break
		}
		nearest := 100 * missed.Reached / player.Scale
		deal, err = dealIn(nearest-reach, nearest+reach)
	}
	return deal, err
}
