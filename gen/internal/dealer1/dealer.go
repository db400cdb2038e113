// Package dealer1 is dealer 1, which docs/dealer.md specifies. It is sealed: what it gives for a seed never changes.
// A better algorithm belongs in a new package beside this one, under a new version.
//
// It owns all that decides a deal, its simulated players included. From outside it takes only the stream of
// package random, the free-tile rule, the deck, and the prover's answers. Those answers are exact, so a faster
// prover can't change them.
package dealer1

import (
	"slices"
	"strconv"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
)

// ProverBudget is the steps for each question to the prover. It is four times what any released deal could use, so
// that a prover which counts its steps differently still finds them all.
const ProverBudget int64 = 6_000_000_000

// Options choose among deals. At most one of Difficulty and WinRate is set.
type Options struct {
	Deck       *faces.Deck
	Difficulty string // easy, medium, hard or empty
	WinRate    *Band
	Apart      bool
	Fair       bool
	Depth      int  // of a fair deal, or AnyDepth
	Careful    bool // a difficulty or a win rate is the careful player's
	Crowd      bool // or the crowd's
	Audience   Audience

	Marks boards.Marks
	Kinds int // 0 leaves it to the deck
}

func (o Options) isAimed() bool { return o.Difficulty != "" || o.WinRate != nil }

// A Board is what all deals of one shape and one set of options share. It does not change.
type Board struct {
	options Options
	graph   *rules.Graph
	order   []boards.Move // some emptying order; which one makes no difference
	deck    *numberedDeck
	salt    uint64
	pairs   []facePair // where every deal has the same
	shape   *fairShape // for fair deals
	marked  *marked    // nil without marks or a number of kinds
}

var fairSalt = random.Hash("fair")

// NewBoard prepares to deal a shape that order empties.
func NewBoard(g *rules.Graph, order []boards.Move, o Options) *Board {
	b := &Board{options: o, graph: g, order: order, deck: number(o.Deck), salt: shapeSalt(g.Tiles)}
	if o.Marks.AffectPlay() || o.Kinds > 0 {
		b.mark()
		return b
	}
	b.pairs = b.deck.fixedPairs(len(order))
	if o.Fair {
		b.salt ^= fairSalt
		// The seed chooses which kind has which size, and never the sizes themselves.
		sizes := b.deck.groupSizes(random.New(0, 0), len(g.Tiles)/2, nil)
		b.shape = newFairShape(g, sizes, o.Depth, o.Apart)
	}
	return b
}

// Refusal returns a quick proof that the options can't be met, or nil.
func (b *Board) Refusal() error {
	if b.shape == nil {
		return nil
	}
	return b.shape.refusal
}

func shapeSalt(tiles []boards.Tile) uint64 {
	salt, _ := strconv.ParseUint(boards.Shape(tiles), 16, 64) // a shape is 16 hex digits
	return salt
}

// A Hand is the working memory of one deal at a time.
type Hand struct {
	*Board
	source random.Source
	lifter *lifter
	player *Player
	crowd  *Crowd
	plain  layout
	sizes  []int
	groups []int

	fair      *fairHand
	deckPairs []facePair
}

// NewHand returns a hand for one goroutine.
func (b *Board) NewHand() *Hand {
	if b.options.Fair {
		return &Hand{Board: b, fair: b.shape.newHand()}
	}
	if b.marked != nil {
		return &Hand{Board: b}
	}
	return &Hand{Board: b, lifter: newLifter(b.graph, b.order, b.options.Apart)}
}

// A Deal has not been replayed yet. Its Groups and Solution are valid until the hand deals again.
type Deal struct {
	Groups   []int // equal for tiles that match
	Solution []boards.Move
	Measured Tally
	Steps    []int // in a fair deal, the moves of each
	Depth    int
	Picks    []int // in place of Solution under tray rules
}

// Deal writes the face of each tile into faces, and returns the rest of the deal for a seed.
func (h *Hand) Deal(seed random.Seed, faces []string) (Deal, error) {
	h.source = *random.New(seed, h.salt)
	chosen, err := h.choose()
	if err != nil {
		return Deal{}, err
	}
	names, pairs := h.deck.faces, chosen.pairs[:len(chosen.order)]
	for k := range chosen.order {
		move, pair := &chosen.order[k], &pairs[k]
		faces[move[0]] = names[pair[0]]
		faces[move[1]] = names[pair[1]]
	}
	deal := Deal{Groups: h.groupsOf(chosen), Solution: chosen.order, Steps: chosen.steps, Depth: chosen.depth}
	if h.options.isAimed() {
		deal.Measured = h.measure(chosen, recordedGames)
	}
	// The crowd's search confirms a deal with fewer games than the others do, so now and then it is wrong.
	if band := h.options.WinRate; band != nil && h.options.Crowd && band.RulesOut(deal.Measured) {
		return Deal{}, OutOfBand{deal.Measured.Rate()}
	}
	return deal, nil
}

// A layout is a deal in the making: move k lifts the faces of pair k.
type layout struct {
	order []boards.Move
	pairs []facePair
	steps []int
	depth int
	kinds []int // by tile, on a marked board, until it is changed or another is built
}

func (h *Hand) choose() (*layout, error) {
	if h.fair != nil {
		h.fair.effort = 0
	}
	switch {
	case h.options.WinRate != nil && h.options.Crowd:
		return h.searchForCrowd(*h.options.WinRate)
	case h.options.Difficulty != "" && h.options.Crowd:
		return h.pickForCrowd(h.options.Difficulty)
	case h.options.WinRate != nil && h.options.Fair:
		return h.searchFairBand(*h.options.WinRate)
	case h.options.WinRate != nil:
		return h.searchBand(*h.options.WinRate)
	case h.options.Difficulty != "":
		return h.pickByDifficulty(h.options.Difficulty)
	case h.options.Fair:
		return &h.plain, h.buildFair(&h.plain, h.options.fairStyle(0))
	}
	return &h.plain, h.build(&h.plain)
}

func (h *Hand) build(l *layout) (err error) {
	if h.marked != nil {
		return h.buildMarked(l)
	}
	l.order, err = h.lifter.empty(&h.source, l.order)
	if err != nil {
		return err
	}
	l.pairs = append(l.pairs[:0], h.pairs...)
	if h.pairs == nil {
		h.sizes = h.deck.groupSizes(&h.source, len(l.order), h.sizes)
		l.pairs = h.deck.pairs(&h.source, h.sizes, l.pairs)
	}
	random.Shuffle(&h.source, l.pairs)
	return nil
}

func (h *Hand) groupsOf(l *layout) []int {
	tiles := 2 * len(l.order)
	h.groups = slices.Grow(h.groups[:0], tiles)[:tiles]
	groups, groupOf, pairs := h.groups, h.deck.groupOf, l.pairs[:len(l.order)]
	for k := range l.order {
		move, pair := &l.order[k], &pairs[k]
		groups[move[0]] = groupOf[pair[0]]
		groups[move[1]] = groupOf[pair[1]]
	}
	return groups
}

// Rearrange empties what is left of a game at random, and shuffles the pairs of faces that go on those moves.
func Rearrange(g *rules.Graph, known []boards.Move, pairs [][2]string, seed random.Seed) ([]boards.Move, error) {
	source := random.New(seed, shapeSalt(g.Tiles))
	order, err := newLifter(g, known, false).empty(source, nil)
	random.Shuffle(source, pairs)
	return order, err
}
