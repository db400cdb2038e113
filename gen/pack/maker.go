package pack

import (
	"errors"
	"fmt"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

// Extras are what a pack may hold about a board besides its tiles.
type Extras struct {
	Blockers    bool
	Thumbnails  bool
	SourceOrder bool
	Meta        bool // the labels of every board, and not only of those with a [meta] table
}

// ExtrasOf returns the extras that a layout asks for.
func ExtrasOf(l recipe.Layout) Extras {
	return Extras{Blockers: l.Blockers, Thumbnails: l.Thumbnails, SourceOrder: l.SourceOrder, Meta: l.Meta}
}

// A Maker makes one board's deals as a pack holds them. It is safe for concurrent use.
type Maker struct {
	board   *boards.Board
	options gen.Options
	blitz   bool
	dealer  *gen.Dealer
	claims  *Deal // what each of its deals says of the options
}

// NewMaker refuses what gen.NewDealer does. With blitz, each deal gets its refills.
func NewMaker(b *boards.Board, o gen.Options, blitz bool) (*Maker, error) {
	dealer, err := gen.NewDealer(b, o)
	if err != nil {
		return nil, err
	}
	if blitz && (dealer.Rules().HasTray() || b.Marks.AffectPlay() || o.Scatters()) {
		return nil, errors.New("a Blitz game refills its board, so it can't have a tray or marks")
	}
	return &Maker{board: b, options: o, blitz: blitz, dealer: dealer, claims: new(claimsOf(o))}, nil
}

// Enter adds the board to a header, and returns its entry, whose id the deals must then carry.
func (m *Maker) Enter(h *Header, e Extras) (*Board, error) {
	return h.Enter(m.board, m.options.Deck, e)
}

// Enter is Add with extras.
func (h *Header) Enter(b *boards.Board, deck *faces.Deck, e Extras) (*Board, error) {
	entry, err := h.Add(b, deck)
	if err != nil {
		return nil, err
	}
	return entry, entry.addExtras(b, e)
}

func (b *Board) addExtras(from *boards.Board, e Extras) (err error) {
	if e.Blockers && b.Blockers == nil {
		b.AddBlockers()
	}
	if e.SourceOrder && b.SourceOrder == nil {
		b.SourceOrder = from.Source.Order
	}
	if e.Thumbnails {
		b.Thumbnail = b.ThumbnailPath()
	}
	if e.Meta || from.Meta != nil {
		b.Labels, err = labelsOf(from)
	}
	return err
}

// Deal returns the replayed deal for a seed.
func (m *Maker) Deal(seed random.Seed) (Deal, error) { return m.dealInto(&gen.Deal{}, seed) }

func (m *Maker) dealInto(memory *gen.Deal, seed random.Seed) (Deal, error) {
	if err := m.dealer.DealInto(memory, seed); err != nil {
		return Deal{}, err
	}
	deal := m.claims.with(m.board.ID, memory, m.options.Deck)
	if m.blitz {
		deal.Refills = gen.Refills(seed)
	}
	return deal, nil
}

// Misnomer says why the deal's difficulty would mislead a player, or returns "". A difficulty is a place in the
// board's own range, and some boards have next to none.
func (d *Deal) Misnomer() string {
	if d.Games == 0 {
		return ""
	}
	percent := 100 * d.Wins / d.Games
	tooEasy := d.Difficulty == string(gen.Hard) && percent > 50 || d.Difficulty == string(gen.Medium) && percent >= 99
	tooHard := d.Difficulty == string(gen.Easy) && percent < 20 || d.Difficulty == string(gen.Medium) && percent < 1
	if !tooEasy && !tooHard {
		return ""
	}
	return fmt.Sprintf("a deal that is %s for this board is won %d%% of the time, so the label may mislead; "+
		"a win rate asks for an absolute difficulty", d.Difficulty, percent)
}
