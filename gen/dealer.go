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
	"github.com/mahsmith/mahsmith/gen/internal/stock"
	"github.com/mahsmith/mahsmith/gen/internal/tray1"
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

	Rules string // one of boards.RuleNames, in place of the board's own
	Slots int    // in place of those of its tray
	Kinds int    // that a deal uses; 0 leaves that to the deck, or with a tray to the difficulty

	// Down, Goals and Locks are how many marks of each sort to scatter on each deal, besides the board's own.
	Down, Goals, Locks int
}

// A Deal is a face for each tile, and a way to win.
type Deal struct {
	Seed     random.Seed
	Faces    []string
	Solution []boards.Move
	// Measured is how the options' player did, in games that took no part in
	// choosing the deal. It is empty unless the options ask for a difficulty.
	Measured player.Tally

	// Steps has the number of moves in each step of a fair deal's solution. It is empty in any other deal.
	Steps []int
	Depth int

	Rules boards.Rules
	Picks []int        // in place of Solution under tray rules
	Marks boards.Marks // all that it has, if the options have added any to the board's
}

// A Dealer deals one board. It is safe for concurrent use.
type Dealer struct {
	options Options
	rules   boards.Rules
	graph   *rules.Graph
	order   []boards.Move
	checker func() *replay.Checker // made for the first deal, since a large batch first only tries each board
	stock   *stock.Stock
	newHand func() hand
	hands   chan hand // spare ones; a sync.Pool would keep a dealer in memory long after its last deal
}

// A hand is the working memory of one of the sealed dealers.
type hand interface {
	Deal(seed random.Seed, faces []string) (dealer1.Deal, error)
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
	report := validate.Options{Budget: dealer1.ProverBudget, Rules: o.Rules, Slots: o.Slots, Deck: o.Deck}.Board(b)
	if err := cmp.Or(report.Err(), o.checkWith(report.Rules)); err != nil {
		return nil, err
	}
	d := &Dealer{options: o, rules: report.Rules, order: report.Order, hands: make(chan hand, runtime.GOMAXPROCS(0))}
	d.graph, _ = rules.NewGraph(slices.Clone(b.Tiles)) // the validator has linked it
	marks := slices.Clone(b.Marks)
	d.checker = sync.OnceValue(func() *replay.Checker { return replay.New(d.graph.Tiles).Marked(marks) })
	d.stock = &stock.Stock{}
	var err error
	if marks != nil || o.Kinds > 0 || o.Scatters() {
		d.stock = stock.New(d.graph, d.rules, marks, o.Deck)
		err = cmp.Or(d.stock.CheckKinds(o.Kinds), d.stock.Check(o.counts()))
	}
	if err == nil {
		d.newHand, err = d.handsFor(marks)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

// Rules returns the rules that its deals are for.
func (d *Dealer) Rules() boards.Rules { return d.rules }

// Scatters reports whether each deal gets marks of its own.
func (o Options) Scatters() bool { return o.counts() != stock.Counts{} }

func (o Options) counts() stock.Counts {
	return stock.Counts{Down: o.Down, Goals: o.Goals, Locks: o.Locks}
}

// handsFor chooses the sealed dealer for the rules, and returns a function that makes its hands.
func (d *Dealer) handsFor(marks boards.Marks) (func() hand, error) {
	o := d.options
	sealed := dealer1.Options{
		Deck:       o.Deck,
		Difficulty: string(o.Difficulty),
		WinRate:    (*dealer1.Band)(o.WinRate),
		Apart:      o.Apart,
		Fair:       o.Fair,
		Depth:      *cmp.Or(o.Depth, new(dealer1.AnyDepth)),
		Careful:    o.Player == player.Careful,
		Crowd:      o.Player == player.Crowd,
		Audience:   dealer1.Audience(o.Audience),
		Marks:      marks,
		Kinds:      o.Kinds,
	}
	if d.rules.HasTray() {
		b := tray1.NewBoard(d.graph, d.rules, sealed)
		return func() hand { return b.NewHand() }, nil
	}
	b := dealer1.NewBoard(d.graph, d.order, sealed)
	return func() hand { return b.NewHand() }, b.Refusal()
}

func (d *Dealer) takeHand() hand {
	select {
	case h := <-d.hands:
		return h
	default:
		return d.newHand()
	}
}

func (d *Dealer) keepHand(h hand) {
	select {
	case d.hands <- h:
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
	if d.options.Scatters() {
		return d.dealWithScattered(deal, seed)
	}
	h := d.takeHand()
	defer d.keepHand(h)
	return d.dealWith(h, d.checker(), d.stock.Marks, deal, seed)
}

// dealWithScattered scatters marks and then deals. If no deal with those marks meets the other options, it tries other
// marks a few times.
func (d *Dealer) dealWithScattered(deal *Deal, seed random.Seed) (err error) {
	const tries = 12
	source := random.New(seed, random.Hash("marks "+boards.Design(d.graph.Tiles, d.stock.Marks)))
	for range tries {
		var marks boards.Marks
		marks, err = d.stock.Scatter(source, d.options.counts(), d.options.Deck)
		if err != nil {
			return err
		}
		newHand, _ := d.handsFor(marks) // a marked board is never refused beforehand
		err = d.dealWith(newHand(), d.checker().Marked(marks), marks, deal, seed)
		if err == nil {
			deal.Marks = marks
		}
		if _, isMiss := errors.AsType[*BandError](err); err == nil || isMiss {
			break
		}
	}
	return err
}

func (d *Dealer) dealWith(h hand, checker *replay.Checker, marks boards.Marks, deal *Deal, seed random.Seed) error {
	dealt := slices.Grow(deal.Faces[:0], len(d.graph.Tiles))[:len(d.graph.Tiles)]
	made, err := h.Deal(seed, dealt)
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
		Rules:    d.rules,
		Picks:    append(deal.Picks[:0], made.Picks...),
	}
	if err := deal.finish(checker, made.Groups, nil, marks, d.options.Fair); err != nil {
		*deal = Deal{}
		return err
	}
	return nil
}

// finish ends the solution at the last goal, and replays it.
func (d *Deal) finish(checker *replay.Checker, groups, held []int, marks boards.Marks, fair bool) (err error) {
	hasGoals := marks.Goals() != nil
	if d.Rules.HasTray() {
		d.Solution = nil
		if hasGoals {
			game, _ := checker.StartTray(d.Rules, groups, held) // a position's tray has been checked
			d.Picks = game.UpToWin(d.Picks)
		}
		err = checker.SolvesTray(d.Rules, d.Picks, groups, held)
	} else {
		d.Picks = nil
		d.Solution = checker.UpToWin(d.Solution)
		err = checker.Solves(d.Solution, groups)
	}
	if err == nil && fair {
		var depth int
		depth, err = checker.CheckSteps(d.Solution, d.Steps, groups)
		if err == nil && (depth > d.Depth || depth < d.Depth && !hasGoals) {
			err = fmt.Errorf("its steps have depth %d, not %d", depth, d.Depth)
		}
	}
	if err != nil {
		return fmt.Errorf("the dealer's %w: %w", replay.ErrOwnSolution, err)
	}
	return nil
}
