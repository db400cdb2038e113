package project

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/render"
	"github.com/mahsmith/mahsmith/render/scene"
)

// settings is what a section says, but for its boards and its place, which count by what they come to.
func (s *section) settings() map[string]any {
	values := map[string]any{}
	for key, node := range s.fields {
		if !slices.Contains([]string{"boards", "category", "deck", "out"}, key) {
			values[key] = node.Value
		}
	}
	return values
}

func (b *build) lookOf(s *section) render.Request {
	r := render.Request{Options: s.Look, Jobs: b.Jobs, MaxTexture: s.number("max_texture", 16, scene.MaxSide)}
	r.Size = s.number("size", render.MinSize, render.MaxSize)
	r.Shade = s.flag("shade")
	r.Layers = s.flag("layers")
	if node := s.fields["background"]; node != nil {
		r.Theme = new(*cmp.Or(r.Theme, render.DefaultTheme()))
		if !r.Theme.SetBackground(s.doc.String(node)) {
			s.doc.Wants(node, `"light", "dark", "transparent" or a colour such as "#14352b"`)
		}
	}
	return r
}

// dealing is nil for blank tiles.
func (s *section) dealing() *render.Dealing {
	options := s.dealOptions()
	if s.fields["seed"] != nil {
		return &render.Dealing{Seed: s.seed(), Options: options, DeckOf: s.DeckOf}
	}
	if options != (gen.Options{}) {
		s.doc.Refuse(s.node, "[%s] draws blank tiles without a seed, so the options of a deal would do nothing", s.kind)
	}
	return nil
}

func (s *section) seed() random.Seed {
	return tomldoc.Parsed(s.doc, s.fields["seed"], random.ParseSeed)
}

func (s *section) formats() (formats []string) {
	for _, node := range s.items("format") {
		formats = append(formats, s.choiceAt(node, []string{"svg", "png"}))
	}
	return formats
}

// drawnOf is all of a board that its picture shows.
func (s *section) drawnOf(board *boards.Board, dealing *render.Dealing) []any {
	drawn := []any{board.ID, board.Name, boards.Shape(board.Tiles)}
	if dealing != nil {
		deck, _ := s.DeckOf(board) // the step says what is wrong with it
		drawn = append(drawn, cmp.Or(dealing.Options.Deck, deck))
	}
	return drawn
}

func (b *build) addThumbnails(s *section) {
	request := render.BoardsRequest{Request: b.lookOf(s), Dealing: s.dealing(), Formats: s.formats()}
	for _, node := range s.items("scale") {
		request.Scales = append(request.Scales, s.numberAt(node, 1, min(8, render.MaxSize/max(request.Size, 1))))
	}
	for _, board := range b.boardsOf(s) {
		inputs := []any{s.settings(), b.art(), s.drawnOf(board, request.Dealing)}
		b.addStep(s, filepath.Join(s.out, board.ID), s.out, inputs, func(staging string, o batch.Observer) error {
			r := request
			r.Out, r.Observer, r.Boards = staging, o, []*boards.Board{board}
			render.WriteBoards(r)
			return nil
		})
	}
}

func (b *build) addGrid(s *section) {
	r := render.GridRequest{
		Request:    b.lookOf(s),
		Boards:     b.boardsOf(s),
		Dealing:    s.dealing(),
		Columns:    s.number("columns", 1, math.MaxInt32),
		NoCaptions: s.fields["captions"] != nil && !s.flag("captions"),
		Atlas:      s.kind == "atlas",
	}
	if r.Atlas {
		s.wantsEnding(".png", ".svg")
	} else {
		s.wantsEnding(".png", ".svg", ".html")
	}
	inputs := []any{s.settings(), b.art()}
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
	r := render.FacesRequest{
		Request: b.lookOf(s),
		Faces:   slices.Concat(cmp.Or(s.deckAt(s.fields["deck"]), s.Deck).Groups()...),
		Bare:    s.flag("bare"),
		Formats: s.formats(),
		Columns: s.number("columns", 1, math.MaxInt32),
	}
	r.Out = s.out
	dir, name := s.out, ""
	if r.IsSheet() {
		dir, name = filepath.Dir(s.out), filepath.Base(s.out)
	}
	b.addStep(s, s.out, dir, []any{s.settings(), b.art(), r.Faces}, func(staging string, _ batch.Observer) error {
		r.Out = filepath.Join(staging, name)
		_, _, err := render.WriteFaces(r)
		return err
	})
}
