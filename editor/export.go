package editor

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"

	"github.com/mahsmith/mahsmith/gen"

	"github.com/mahsmith/mahsmith/editor/internal/seed"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/render"
)

type exporting struct {
	sheet
	Fair   bool
	Depth  *int
	Format string
	Seed   *seed.Typed // for a picture, nil means blank tiles
	Count  int
}

func (s *Server) export(_ *http.Request, in exporting) (*formats.Export, error) {
	b := in.parse().Board
	if b.Err() != nil {
		return nil, b.Err()
	}
	switch in.Format {
	case "pack":
		return s.exportPack(s.asPlayed(b), in)
	case "svg", "png":
		return s.exportPicture(s.asPlayed(b), in)
	}
	return formats.Write(b, in.Format)
}

func (s *Server) exportPack(b *boards.Board, in exporting) (*formats.Export, error) {
	const mostTiles = 1_000_000
	if most := mostTiles / max(len(b.Tiles), 1); in.Count < 0 || in.Count > most {
		return nil, fmt.Errorf("the editor makes from 1 to %d deals of this board; mahsmith deal makes any number",
			most)
	}
	var data bytes.Buffer
	var fault error
	export := &formats.Export{}
	_, err := pack.Bake(pack.Request{
		Boards:  []*boards.Board{b},
		Options: in.options(),
		DeckOf:  s.decksBeside(s.orID(in.Place, in.ID)),
		Seed:    cmp.Or(in.Seed, new(seed.Typed)).Seed,
		Count:   in.Count,
		To:      &data,
		Jobs:    1,
		Observer: batch.Observer{
			OnFault:   func(_ *boards.Board, err error) { fault = cmp.Or(fault, err) },
			OnWarning: func(_ *boards.Board, text string) { export.Warnings = append(export.Warnings, text) },
		},
	})
	export.Files = []formats.File{{Name: b.ID + ".json", Data: data.Bytes()}}
	return export, cmp.Or(err, fault)
}

func (s *Server) exportPicture(b *boards.Board, in exporting) (export *formats.Export, err error) {
	picture := render.Picture{Board: b}
	if in.Seed != nil || in.options().Fair {
		dealing := &render.Dealing{
			Seed:    cmp.Or(in.Seed, new(seed.Typed)).Seed,
			Options: in.options(),
			DeckOf:  s.decksBeside(s.orID(in.Place, in.ID)),
		}
		picture, err = render.PictureOf(b, dealing)
		if err != nil {
			return nil, err
		}
	}
	look := s.Look()
	look.Size = 1024
	drawn, err := render.Board(picture, look)
	if err != nil {
		return nil, err
	}
	data, err := render.Encode(drawn, in.Format)
	return &formats.Export{Files: []formats.File{{Name: b.ID + "." + in.Format, Data: data}}}, err
}

func (in exporting) options() gen.Options {
	return gen.Options{Fair: in.Fair || in.Depth != nil, Depth: in.Depth}
}
