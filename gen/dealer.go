// Package gen bakes seeded, solvable deals.
//
// A deal is built backwards: the board is first emptied without faces, and each
// pair lifted is then given matching ones. It depends on the dealer version,
// shape, deck, options and seed, and on nothing else. Every deal is replayed
// before it is returned.
package gen

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// DealerVersion names the algorithm. A version gives the same deal for a seed for ever.
const DealerVersion = 1

// Options choose among deals. The zero value is a plain deal of the standard deck.
type Options struct {
	Deck       *faces.Deck
	Difficulty Difficulty // a place in the board's own range
	WinRate    *Band      // or else an absolute one
	Apart      bool       // no pair of the solution shares an edge
}

// A Deal is a face for each tile, and a way to win.
type Deal struct {
	Seed     random.Seed
	Faces    []string
	Solution []boards.Move
	// Measured is how a random player did, in games that took no part in
	// choosing the deal. It is empty unless the options ask for a difficulty.
	Measured player.Tally
}

// A Dealer deals one board. It is safe for concurrent use.
type Dealer struct {
	options Options
	graph   *rules.Graph
	order   []boards.Move // some emptying order
	checker *replay.Checker
	deck    *numberedDeck
	salt    uint64
	hands   sync.Pool
}

// NewDealer refuses a board that does not validate, with the validator's
// boards.Diagnostic as its error.
func NewDealer(b *boards.Board, o Options) (*Dealer, error) {
	if o.Deck == nil {
		o.Deck = faces.Standard()
	}
	if err := errors.Join(o.Deck.Check(), o.check()); err != nil {
		return nil, err
	}
	if !slices.Equal(b.Tiles, boards.Canonical(b.Tiles)) {
		return nil, errors.New("a deal needs the tiles in their canonical order; make the board with boards.New")
	}
	report := validate.Board(b)
	if err := report.Err(); err != nil {
		return nil, err
	}
	d := &Dealer{options: o, order: report.Order, checker: replay.New(b.Tiles), deck: number(o.Deck)}
	d.graph, _ = rules.NewGraph(b.Tiles) // the validator has linked it
	d.salt = shapeSalt(b.Tiles)
	d.hands.New = func() any { return &hand{Dealer: d, lifter: newLifter(d.graph, d.order, o.Apart)} }
	return d, nil
}

func shapeSalt(tiles []boards.Tile) uint64 {
	salt, _ := strconv.ParseUint(boards.Shape(tiles), 16, 64) // a shape is 16 hex digits
	return salt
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
	h := d.hands.Get().(*hand)
	defer d.hands.Put(h)
	h.source = *random.New(seed, d.salt)
	chosen, err := h.choose()
	if err != nil {
		return err
	}
	n := len(d.graph.Tiles)
	deal.Seed, deal.Measured = seed, player.Tally{}
	deal.Faces, deal.Solution = slices.Grow(deal.Faces[:0], n)[:n], append(deal.Solution[:0], chosen.order...)
	for k, move := range chosen.order {
		deal.Faces[move[0]], deal.Faces[move[1]] = d.deck.faces[chosen.pairs[k][0]], d.deck.faces[chosen.pairs[k][1]]
	}
	if err := d.checker.Solves(deal.Solution, h.groupsOf(chosen)); err != nil {
		deal.Faces, deal.Solution = nil, nil
		return fmt.Errorf("the dealer's own solution does not replay: %w", err)
	}
	if d.options.Aim() != "" {
		deal.Measured = h.measure(chosen, recordedGames)
	}
	return nil
}

// A layout is a deal in the making: move k lifts the faces of pair k.
type layout struct {
	order []boards.Move
	pairs []facePair
}

// A hand is the working memory of one deal at a time.
type hand struct {
	*Dealer
	source random.Source
	lifter *lifter
	player *player.Player
	plain  layout
	sizes  []int
	groups []int
}

func (h *hand) choose() (*layout, error) {
	switch {
	case h.options.WinRate != nil:
		return h.searchBand(*h.options.WinRate)
	case h.options.Difficulty != "":
		return h.pickByDifficulty(h.options.Difficulty)
	}
	return &h.plain, h.build(&h.plain)
}

func (h *hand) build(l *layout) (err error) {
	if l.order, err = h.lifter.empty(&h.source, l.order); err != nil {
		return err
	}
	h.sizes = h.deck.groupSizes(&h.source, len(l.order), h.sizes)
	l.pairs = h.deck.pairs(&h.source, h.sizes, l.pairs[:0])
	random.Shuffle(&h.source, l.pairs)
	return nil
}

func (h *hand) groupsOf(l *layout) []int {
	h.groups = slices.Grow(h.groups[:0], 2*len(l.order))[:2*len(l.order)]
	for k, move := range l.order {
		h.groups[move[0]], h.groups[move[1]] = h.deck.groupOf[l.pairs[k][0]], h.deck.groupOf[l.pairs[k][1]]
	}
	return h.groups
}
