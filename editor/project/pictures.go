package project

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

// settings returns a section's keys for hashing. It leaves out those for its boards, deck, art and output, which are
// accounted for by what they refer to.
func (s *section) settings() map[string]any {
	values := map[string]any{}
	for key, node := range s.fields {
		if !slices.Contains([]string{"boards", "category", "deck", "out", "tileset", "theme", "font"}, key) {
			values[key] = node.Value
		}
	}
	return values
}

func (b *build) requestOf(settings render.Settings) render.Request {
	r := settings.Request()
	r.Jobs = b.Jobs
	return r
}

// dealing returns how to deal the faces in a section's pictures, or nil for blank tiles.
func (s *section) dealing() *render.Dealing {
	var options gen.Options
	recipe.Deal.Read(&options, s.doc, s.fields, s.Dir)
	if node := s.fields["seed"]; node != nil {
		return &render.Dealing{Seed: tomldoc.Parsed(s.doc, node, random.ParseSeed), Options: options, DeckOf: s.DeckOf}
	}
	if options != (gen.Options{Rules: options.Rules, Slots: options.Slots}) {
		s.doc.Refuse(s.node, "[%s] draws blank tiles without a seed, so the options of a deal would do nothing", s.kind)
	}
	return nil
}

// variantOf is a board's rules and marks, and nothing for a plain one.
func variantOf(board *boards.Board) []any {
	if board.Marks == nil && !board.Rules.HasTray() {
		return nil
	}
	return []any{board.Rules, board.Marks}
}

// drawnOf is all of a board that its picture shows.
func (s *section) drawnOf(board *boards.Board, dealing *render.Dealing) []any {
	drawn := []any{board.ID, board.Name, boards.Shape(board.Tiles)}
	drawn = append(drawn, variantOf(board)...)
	if dealing != nil {
		deck, _ := s.DeckOf(board) // the step says what is wrong with it
		drawn = append(drawn, cmp.Or(dealing.Options.Deck, deck))
	}
	return drawn
}

func (b *build) addThumbnails(s *section) {
	settings := s.pictureSettings(render.BoardsSettings)
	request := render.BoardsRequest{
		Request: b.requestOf(settings),
		Dealing: s.dealing(),
		Formats: settings.Formats,
		Scales:  settings.Scales,
	}
	for _, board := range b.boardsOf(s) {
		inputs := []any{s.settings(), s.art.hash(), s.drawnOf(board, request.Dealing)}
		b.addStep(s, filepath.Join(s.out, board.ID), s.out, inputs, func(staging string, o batch.Observer) error {
			r := request
			r.Out, r.Observer, r.Boards = staging, o, []*boards.Board{board}
			render.WriteBoards(r)
			return nil
		})
	}
}

func (b *build) addGrid(s *section) {
	settings := s.pictureSettings(render.GridSettings)
	r := render.GridRequest{
		Request:    b.requestOf(settings),
		Boards:     b.boardsOf(s),
		Dealing:    s.dealing(),
		Columns:    settings.Columns,
		NoCaptions: s.fields["captions"] != nil && !s.doc.Bool(s.fields["captions"]),
		Atlas:      s.kind == "atlas",
	}
	if r.Atlas {
		s.wantsEnding(".png", ".svg")
	} else {
		s.wantsEnding(".png", ".svg", ".html")
	}
	inputs := []any{s.settings(), s.art.hash()}
	for _, board := range r.Boards {
		inputs = append(inputs, s.drawnOf(board, r.Dealing), board.Order, board.Category)
	}
	b.addStep(s, s.out, filepath.Dir(s.out), inputs, func(staging string, o batch.Observer) error {
		r.Out, r.Observer = filepath.Join(staging, filepath.Base(s.out)), o
		_, err := render.WriteGrid(r)
		return err
	})
}

func (b *build) addFaces(s *section) {
	settings := s.pictureSettings(render.FacesSettings)
	r := render.FacesRequest{
		Request: b.requestOf(settings),
		Faces:   slices.Concat(cmp.Or(s.deckAt(s.fields["deck"]), s.Deck).Groups()...),
		Bare:    settings.Bare,
		Formats: settings.Formats,
		Columns: settings.Columns,
	}
	r.Out = s.out
	dir, name := s.out, ""
	if r.IsSheet() {
		dir, name = filepath.Dir(s.out), filepath.Base(s.out)
	}
	b.addStep(s, s.out, dir, []any{s.settings(), s.art.hash(), r.Faces}, func(staging string, _ batch.Observer) error {
		r.Out = filepath.Join(staging, name)
		_, _, err := render.WriteFaces(r)
		return err
	})
}
