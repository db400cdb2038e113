// Package gen bakes seeded, solvable deals.
//
// A deal is built backwards: the board is first emptied without faces, and each
// pair lifted is then given matching ones. It depends on the dealer version,
// shape, deck, options and seed, and on nothing else. Every deal is replayed
// before it is returned.
package gen

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/internal/dealer1"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// DealerVersion names the newest algorithm. A version gives the same deal for a seed for ever.
const DealerVersion = 1

// CheckDealer refuses a dealer version that this release does not have. Version 0 means 1.
func CheckDealer(version int) error {
	if version < 0 {
		return fmt.Errorf("there is no dealer %d; the first is 1", version)
	}
	return boards.CheckVersion("dealer", version, DealerVersion)
}

// A board is refused fair deals with one of these errors. The first is a proof, and comes with its reason.
var (
	ErrNoFairDeal      = dealer1.ErrNoFairDeal
	ErrNoFairDealFound = dealer1.ErrNoneFound
)

// Options choose among deals. The zero value is a plain deal of the standard deck.
type Options struct {
	Deck       *faces.Deck
	Difficulty Difficulty // a place in the board's own range
	WinRate    *Band      // or else an absolute one
	Apart      bool       // no pair of the solution shares an edge
	Dealer     int        // the version of the algorithm; 0 means 1, for ever

	Fair   bool         // the deal can be won by steps alone, with no guess; docs/fair.md defines them
	Depth  *int         // of a fair deal, from 0 to 3; nil for any
	Player player.Style // whose wins a difficulty or a win rate counts

	Audience player.Audience // the crowd, as it was fitted to real players
}

// A Deal is a face for each tile, and a way to win.
type Deal struct {
	Seed     random.Seed
	Faces    []string
	Solution []boards.Move
	// Measured is how the options' player did, in games that took no part in
	// choosing the deal. It is empty unless the options ask for a difficulty.
	Measured player.Tally

	// Steps cuts a fair deal's solution into steps of so many moves each. It is empty in any other deal.
	Steps []int
	Depth int
}

// A Dealer deals one board. It is safe for concurrent use.
type Dealer struct {
	options Options
	tiles   int
	checker func() *replay.Checker // made for the first deal, since a large batch first only tries each board
	sealed  *dealer1.Board
	hands   chan *dealer1.Hand // spare ones; a sync.Pool would keep a dealer in memory long after its last deal
}

// NewDealer refuses a board that does not validate, with the validator's
// boards.Diagnostic as its error.
func NewDealer(b *boards.Board, o Options) (*Dealer, error) {
	if o.Deck == nil {
		o.Deck = faces.Standard()
	}
	if err := errors.Join(o.Deck.Check(), o.Check()); err != nil {
		return nil, err
	}
	if !slices.Equal(b.Tiles, boards.Canonical(b.Tiles)) {
		return nil, errors.New("a deal needs the tiles in their canonical order; make the board with boards.New")
	}
	report := validate.Options{Budget: dealer1.ProverBudget}.Board(b)
	if err := report.Err(); err != nil {
		return nil, err
	}
	graph, _ := rules.NewGraph(slices.Clone(b.Tiles)) // the validator has linked it
	sealed := dealer1.NewBoard(graph, report.Order, dealer1.Options{
		Deck:       o.Deck,
		Difficulty: string(o.Difficulty),
		WinRate:    (*dealer1.Band)(o.WinRate),
		Apart:      o.Apart,
		Fair:       o.Fair,
		Depth:      *cmp.Or(o.Depth, new(dealer1.AnyDepth)),
		Careful:    o.Player == player.Careful,
		Crowd:      o.Player == player.Crowd,
		Audience:   dealer1.Audience(o.Audience),
	})
	if err := sealed.Refusal(); err != nil {
		return nil, err
	}
	return &Dealer{
		options: o,
		tiles:   len(b.Tiles),
		checker: sync.OnceValue(func() *replay.Checker { return replay.New(graph.Tiles) }),
		sealed:  sealed,
		hands:   make(chan *dealer1.Hand, runtime.GOMAXPROCS(0)),
	}, nil
}

func (d *Dealer) takeHand() *dealer1.Hand {
	select {
	case hand := <-d.hands:
		return hand
	default:
		return d.sealed.NewHand()
	}
}

func (d *Dealer) keepHand(hand *dealer1.Hand) {
	select {
	case d.hands <- hand:
	default:
	}
}

// Deal returns the deal for a seed.
func (d *Dealer) Deal(seed random.Seed) (*Deal, error) {
	deal := &Deal{}
	if err := d.DealInto(deal, seed); err != nil {
		return nil, err
	}
	return deal, nil
}

// DealInto is Deal for long batches: it reuses the memory of an earlier deal.
func (d *Dealer) DealInto(deal *Deal, seed random.Seed) error {
	hand := d.takeHand()
	defer d.keepHand(hand)
	dealt := slices.Grow(deal.Faces[:0], d.tiles)[:d.tiles]
	made, err := hand.Deal(seed, dealt)
	if missed, ok := errors.AsType[dealer1.OutOfBand](err); ok {
		return &BandError{*d.options.WinRate, missed.Reached}
	}
	if err != nil {
		return err
	}
	*deal = Deal{
		Seed:     seed,
		Faces:    dealt,
		Solution: append(deal.Solution[:0], made.Solution...),
		Measured: player.Tally(made.Measured),
		Steps:    append(deal.Steps[:0], made.Steps...),
		Depth:    made.Depth,
	}
	if err := deal.replay(d.checker(), made.Groups, d.options.Fair); err != nil {
		*deal = Deal{}
		return err
	}
	return nil
}

func (d *Deal) replay(checker *replay.Checker, groups []int, fair bool) error {
	err := checker.Solves(d.Solution, groups)
	if err == nil && fair {
		var depth int
		depth, err = checker.CheckSteps(d.Solution, d.Steps, groups)
		if err == nil && depth != d.Depth {
			err = fmt.Errorf("its steps have depth %d, not %d", depth, d.Depth)
		}
	}
	if err != nil {
		return fmt.Errorf("the dealer's %w: %w", replay.ErrOwnSolution, err)
	}
	return nil
}
