package editor

import (
	"net/http"
	"strings"

	"github.com/mahsmith/mahsmith/editor/internal/seed"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/gen/random"
)

type idea struct {
	Tiles   []boards.Tile `json:"tiles"`
	Picture []byte        `json:"picture"`
}

func (s *Server) invent(r *http.Request, in struct {
	Tiles           int
	Family, Letters string
	Frame           string
	Picture         []byte // a PNG to start from
	Seed            seed.Typed
}) (ideas []idea, err error) {
	const offered, mostTiles = 6, 1440
	request := invent.Request{Tiles: min(in.Tiles, mostTiles), Family: in.Family, Letters: in.Letters}
	request.Frame, err = invent.ParseFrame(strings.TrimSpace(in.Frame))
	if err == nil && len(in.Picture) > 0 {
		request.Silhouette, err = invent.DecodeSilhouette(in.Picture)
	}
	if err != nil {
		return nil, err
	}
	inventor, err := invent.New(request)
	for k := random.Seed(0); k < offered && err == nil; k++ {
		var b *boards.Board
		b, err = inventor.Board(r.Context(), in.Seed.Seed+k)
		if err == nil {
			picture, _ := s.Look().Thumbnail(b) // a valid board always draws
			ideas = append(ideas, idea{b.Tiles, picture})
		}
	}
	if ideas != nil {
		return ideas, nil
	}
	return nil, err
}
