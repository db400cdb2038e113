// Package tray1 is dealer 1 for tray rules, with its simulated players. It is sealed: what it gives for a seed never
// changes, and it counts in whole numbers only.
//
// It lifts the nameless tiles one at a time, and gives each a kind that keeps the tray within its slots. Two things
// make a deal hard: lifting the tile that was just uncovered, and starting a new kind whenever the tray allows.
package tray1

import (
	"cmp"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/internal/dealer1"
	"github.com/mahsmith/mahsmith/gen/internal/stock"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/fill"
)

// A Board is what all deals of one design and one set of options share. It does not change.
type Board struct {
	options dealer1.Options
	rules   boards.Rules
	graph   *rules.Graph // under the rules and the marks
	stock   *stock.Stock
	salt    uint64
}

// NewBoard prepares to deal a graph as rules.NewGraph gives it. It ignores the options that apply only to pairs.
func NewBoard(g *rules.Graph, r boards.Rules, o dealer1.Options) *Board {
	return &Board{o, r, g.Under(r, o.Marks), stock.New(g, r, o.Marks, o.Deck), saltOf(g.Tiles, r, o.Marks)}
}

func saltOf(tiles []boards.Tile, r boards.Rules, marks boards.Marks) uint64 {
	return random.Hash("tray "+boards.Design(tiles, marks)) ^ uint64(r.Match<<8|r.Slots)
}

// A Hand is the working memory of one deal at a time.
type Hand struct {
	*Board
	source  random.Source
	builder *builder
	player  *Player
	plain   layout
}

// NewHand returns a hand for one goroutine.
func (b *Board) NewHand() *Hand {
	return &Hand{Board: b, builder: newBuilder(b.graph, b.stock.Problem)}
}

// A layout is a deal in the making.
type layout struct{ kinds, picks []int }

// Deal writes the face of each tile into faces. Its result has not been replayed, and is valid until the next call.
func (h *Hand) Deal(seed random.Seed, faces []string) (deal dealer1.Deal, err error) {
	h.source = *random.New(seed, h.salt)
	chosen := &h.plain
	if h.options.WinRate == nil && h.options.Difficulty == "" {
		err = h.build(chosen, manner{kinds: cmp.Or(h.options.Kinds, h.stock.UsualKinds()), spread: 128})
	} else {
		chosen, deal.Measured, err = h.aim()
	}
	if err != nil {
		return deal, err
	}
	h.stock.Name(chosen.kinds, faces)
	deal.Groups, deal.Picks = chosen.kinds, chosen.picks
	return deal, nil
}

// A manner is how hard a builder makes its deal. Its chances are out of 256.
type manner struct {
	kinds  int
	chain  int // of lifting a tile that the last one has freed
	spread int // of starting a new kind, where the tray has room
}

const buildTries = 30

func (h *Hand) build(l *layout, how manner) error {
	for range buildTries {
		if h.builder.build(&h.source, h.stock.Plan(&h.source, h.stock.Kinds, how.kinds), how, l) {
			return nil
		}
	}
	// Only marks, or a tray that is full from the start, can stop the builder.
	found, err := h.stock.Search(&h.source)
	if err != nil {
		return err
	}
	*l = layout{picks: found.Picks}
	for try := 0; try < buildTries && (l.kinds == nil || !h.builder.wins(l)); try++ {
		l.kinds = slices.Clone(found.Kinds)
		supply := h.stock.Plan(&h.source, l.kinds, how.kinds+try)
		stock.Lay(&h.source, fill.Result{Kinds: l.kinds, Picks: l.picks}, supply, h.rules.Match)
	}
	return nil
}

// Rearrange gives the open tiles of a position its faces so that it can be won. It is a rescue, so it is gentler
// than a deal.
func Rearrange(rest *stock.Stock, seed random.Seed) (fill.Result, error) {
	h := (&Board{rules: rest.Rules, graph: rest.Graph.Under(rest.Rules, rest.Marks), stock: rest}).NewHand()
	h.source = *random.New(seed, saltOf(rest.Graph.Tiles, rest.Rules, nil))
	err := h.build(&h.plain, manner{spread: 64})
	return fill.Result{Kinds: h.plain.kinds, Picks: h.plain.picks}, err
}
