package editor

import (
	"bytes"
	"errors"
	"net/http"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/editor/internal/games"
	"github.com/mahsmith/mahsmith/editor/internal/tables"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/play"
)

// This file has the designer's own games.

// A draftFinder can play unsaved work too.
type draftFinder struct{ *Server }

func (s draftFinder) Board(source games.Source, mode play.Mode) (b *boards.Board, deck *faces.Deck, err error) {
	p := s.orRenamed(s.orID(place(source.Place), source.ID))
	for _, d := range s.draftsAt(p) {
		if b == nil && (d.ID == source.Work || source.Work == "" && source.Test) {
			b = sheet{ID: source.ID, Text: d.Text}.parse().Board
		}
	}
	if b == nil {
		entry, err := s.at(p)
		if err != nil {
			return nil, nil, err
		}
		b = entry.Board
		b.ID = source.ID // the page knows its game by this
	}
	deck, err = s.deckFor(b, p, mode)
	return s.asPlayed(b), deck, err
}

func (s *Server) games() *games.Store {
	return &games.Store{Notes: s.folder.Notebook, Finder: draftFinder{s}, Opened: s.opened}
}

func (s *Server) play(_ *http.Request, m games.Move) (games.View, error) {
	s.playing.Lock()
	defer s.playing.Unlock()
	return s.games().Play(m, time.Now())
}

func (s *Server) overview(_ *http.Request, in struct{ GiveUp int }) (games.Overview, error) {
	s.playing.Lock()
	defer s.playing.Unlock()
	return s.games().Overview(in.GiveUp, time.Now())
}

func (s *Server) table(_ *http.Request, m tables.Move) (tables.View, error) {
	if err := s.Look().Tileset.Check(faces.Plain()); err != nil {
		return tables.View{}, err
	}
	s.playing.Lock()
	defer s.playing.Unlock()
	return tables.PlayAlone(s.folder.Notebook, "table", m)
}

func (s *Server) listDeals(_ *http.Request, in struct{ Pack []byte }) (names []string, err error) {
	p, err := pack.Read(bytes.NewReader(in.Pack))
	if err != nil {
		return nil, err
	}
	if len(p.Deals) == 0 {
		return nil, errors.New("the pack has no deals")
	}
	for i, deal := range p.Deals {
		names = append(names, deal.Describe(i+1))
	}
	return names, nil
}
