package editor

import (
	"cmp"
	"net/http"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/render"
)

type exporting struct {
	sheet
	Format string
	Seed   *random.Seed // for a picture, nil means blank tiles
	Count  int
}

func (s *Server) export(_ *http.Request, in exporting) (*formats.Export, error) {
	b := in.parse().Board
	if b.Err() != nil {
		return nil, b.Err()
	}
	one := func(extension string, data []byte, err error) (*formats.Export, error) {
		return &formats.Export{Files: []formats.File{{Name: b.ID + "." + extension, Data: data}}}, err
	}
	switch in.Format {
	case "pack":
		const mostTiles = 1_000_000
		p, err := s.deal(b, *cmp.Or(in.Seed, new(random.Seed)), min(max(in.Count, 1), mostTiles/max(len(b.Tiles), 1)))
		if err != nil {
			return nil, err
		}
		return one("json", p.JSON(), nil)
	case "svg", "png":
		picture := render.Picture{Board: b}
		if in.Seed != nil {
			p, err := s.deal(b, *in.Seed, 1)
			if err != nil {
				return nil, err
			}
			picture.Faces = p.Deals[0].Faces
		}
		drawn, err := render.Board(picture, render.Options{Size: 1024})
		if err != nil {
			return nil, err
		} else if in.Format == "svg" {
			return one("svg", drawn.SVG(), nil)
		}
		data, err := drawn.PNG()
		return one("png", data, err)
	}
	return formats.Write(b, in.Format)
}

func (s *Server) deal(b *boards.Board, first random.Seed, count int) (*pack.Pack, error) {
	deck, err := s.folder.Deck(b)
	if err != nil {
		return nil, err
	}
	p, options := &pack.Pack{Header: pack.NewHeader()}, gen.Options{Deck: deck}
	dealer, err := gen.NewDealer(b, options)
	if err == nil {
		_, err = p.Add(b, deck)
	}
	for k := 0; k < count && err == nil; k++ {
		var deal *gen.Deal
		if deal, err = dealer.Deal(first + random.Seed(k)); err == nil {
			p.Deals = append(p.Deals, new(pack.From(b.ID, deal, options)))
		}
	}
	return p, err
}
