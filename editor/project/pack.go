package project

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
)

func (b *build) addPack(s *section) {
	s.wantsEnding(".json", ".jsonl")
	r := pack.Request{Boards: b.boardsOf(s), DeckOf: s.DeckOf, Thumbnail: s.art.Thumbnail, Jobs: b.Jobs}
	r.Lines = strings.EqualFold(filepath.Ext(s.out), ".jsonl")
	r.Meta = true
	r.Names = b.boardNamesOf
	packOptions.Read(&r, s.doc, s.fields, s.Dir)
	inputs := []any{s.settings()}
	if r.Thumbnails {
		inputs = append(inputs, s.art.hash())
	}
	for _, board := range r.Boards {
		deck, _ := s.DeckOf(board) // the step says what is wrong with it
		inputs = append(inputs, board.ID, board.Name, boards.Shape(board.Tiles), board.Deck,
			cmp.Or(r.Options.Deck, deck), board.Category, board.Tags, board.Order, board.Meta)
		inputs = append(inputs, variantOf(board)...)
		if r.SourceOrder {
			inputs = append(inputs, board.Source.Order)
		}
		if names := r.Names(board.ID, 0); names != nil {
			inputs = append(inputs, names)
		}
	}
	b.addStep(s, s.out, filepath.Dir(s.out), inputs, func(staging string, o batch.Observer) error {
		r.Path, r.Observer = filepath.Join(staging, filepath.Base(s.out)), o
		_, err := pack.Bake(r)
		return err
	})
}
