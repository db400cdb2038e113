package editor

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"strconv"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
)

// A place identifies the board that a page shows. An id can't, since ids shift as files of the same name come and go.
// At most one of File, BuiltIn and New is set.
type place struct {
	File    string `json:"file,omitempty"` // from the folder, with slashes
	Part    int    `json:"part,omitempty"` // in another game's file of several boards, from 0
	BuiltIn string `json:"built_in,omitempty"`
	New     string `json:"new,omitempty"` // the proposed path of work that has no file yet
}

func placeOf(e folder.Entry) place {
	if e.Path == "" {
		return place{BuiltIn: e.ID}
	}
	return place{File: e.Path, Part: e.Part}
}

// placeIn returns the place that a request names, following any renamings that the page has not seen yet.
func (s *Server) placeIn(r *http.Request) place {
	p := s.namedIn(r)
	if since, err := strconv.ParseInt(r.URL.Query().Get("since"), 10, 64); err == nil {
		p, _ = s.renamings().follow(p, since)
	}
	return p
}

// namedIn returns the place in a request's query, or else the place of the id in its path.
func (s *Server) namedIn(r *http.Request) place {
	query := r.URL.Query()
	part, _ := strconv.Atoi(query.Get("part")) // 0 if there is none
	p := place{query.Get("file"), part, query.Get("built_in"), query.Get("new")}
	if query.Has("built-in") {
		p = place{BuiltIn: r.PathValue("id")}
	}
	return s.orID(p, r.PathValue("id"))
}

// orID returns p, or if that is empty the place of a board in the folder, of a built-in one, or of a file to be.
func (s *workspace) orID(p place, id string) place {
	if p != (place{}) || id == "" {
		return p
	}
	if entry, found := s.folder.Find(id); found {
		return placeOf(entry)
	}
	if library.Get(id) != nil {
		return place{BuiltIn: id}
	}
	return place{File: id + ".toml"}
}

func (s *workspace) at(p place) (folder.Entry, error) {
	if b := library.Get(p.BuiltIn); b != nil {
		return folder.Entry{Board: b}, nil
	}
	if entry, found := s.folder.At(p.File, p.Part); found {
		return entry, nil
	}
	return folder.Entry{}, fmt.Errorf("%w: %.200q", folder.ErrNotFound, cmp.Or(p.File, p.BuiltIn, p.New))
}

// dir is where a place's deck file is looked for, and where its copies go.
func (p place) dir() string { return path.Dir(cmp.Or(p.File, p.New)) }

func (s *workspace) decksBeside(p place) func(*boards.Board) (*faces.Deck, error) {
	return func(b *boards.Board) (*faces.Deck, error) {
		if deck := s.settings.Load().Deck; deck != nil && b.Deck == "" {
			return deck, nil
		}
		return s.folder.Deck(b, p.dir())
	}
}

// knows reports whether a page for the request would have anything to show.
func (s *Server) knows(r *http.Request) bool {
	p := s.orRenamed(s.placeIn(r))
	_, err := s.at(p)
	return err == nil || len(s.draftsAt(p)) > 0
}
