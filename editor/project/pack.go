package project

import (
	"cmp"
	"math"
	"path/filepath"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
)

func (b *build) addPack(s *section) {
	s.wantsEnding(".json", ".jsonl")
	r := pack.Request{
		Boards:  b.boardsOf(s),
		Options: s.dealOptions(),
		DeckOf:  s.DeckOf,
		Seed:    s.seed(),
		Count:   s.number("count", 1, math.MaxInt32),
		Blitz:   s.flag("blitz"),
		Extras: pack.Extras{
			Blockers:    s.flag("blockers"),
			Thumbnails:  s.flag("thumbnails"),
			SourceOrder: s.flag("source_order"),
			Meta:        true,
		},
		Solutions: s.choice("solutions", "inline", "separate", "none"),
		Thumbnail: s.Look.Thumbnail,
		Lines:     strings.EqualFold(filepath.Ext(s.out), ".jsonl"),
		Flat:      s.flag("flat"),
		Jobs:      b.Jobs,
	}
	if r.Blitz && r.Options.Fair {
		s.doc.Refuse(s.fields["blitz"], "a Blitz game can't be fair, since its refills are a matter of luck")
	}
	inputs := []any{s.settings()}
	if r.Thumbnails {
		inputs = append(inputs, b.art())
	}
	for _, board := range r.Boards {
		deck, _ := s.DeckOf(board) // the step says what is wrong with it
		inputs = append(inputs, board.ID, board.Name, boards.Shape(board.Tiles), board.Deck,
			cmp.Or(r.Options.Deck, deck), board.Category, board.Tags, board.Order, board.Meta)
		if r.SourceOrder {
			inputs = append(inputs, board.Source.Order)
		}
	}
	b.addStep(s, s.out, filepath.Dir(s.out), inputs, func(staging string, o batch.Observer) error {
		r.Path, r.Observer = filepath.Join(staging, filepath.Base(s.out)), o
		_, err := pack.Bake(r)
		return err
	})
}
