package editor

import (
	"cmp"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"path/filepath"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/gen/campaign"
)

// This file makes, renames, deletes and restores the folder's boards.

type made struct {
	IDs    []string `json:"ids"`
	Paths  []string `json:"paths"`
	Faults []string `json:"faults"`

	Question string `json:"question"` // nothing was imported, since the file needs its columns or its unit
}

func madeAt(paths ...string) made {
	m := made{Paths: paths}
	for _, file := range paths {
		m.IDs = append(m.IDs, files.Stem(file))
	}
	return m
}

func (s *Server) make(succeeded string, newcomers ...folder.Newcomer) (made, error) {
	paths, err := s.folder.Create(succeeded, newcomers...)
	s.detachDrafts(paths...)
	return madeAt(paths...), err
}

// A creation starts from a text, another board, some tiles, the starter, or else nothing.
type creation struct {
	Name, ID, Text, From string
	Place                place // of the board that it is from, if not that of the id
	BuiltIn, Starter     bool
	Tiles                []boards.Tile
}

func (s *Server) create(_ *http.Request, c creation) (m made, err error) {
	c.Name = cmp.Or(strings.TrimSpace(c.Name), "Untitled")
	if c.BuiltIn {
		c.Place = place{BuiltIn: c.From}
	}
	from := s.orID(c.Place, c.From)
	data := []byte(c.Text)
	switch {
	case c.Text != "":
	case c.Starter:
		data = boardfile.Starter(c.Name)
	case from != place{}:
		data, err = s.duplicate(from, c.Name)
	default:
		data, err = boardfile.Copy(&boards.Board{Tiles: c.Tiles}, c.Name)
	}
	if err != nil {
		return m, err
	}
	// A copy goes beside its original, where the deck file is.
	return s.make("", folder.Newcomer{ID: cmp.Or(c.ID, boards.Slug(c.Name)), Dir: s.homeOf(from), Data: data})
}

func (s *Server) duplicate(from place, name string) ([]byte, error) {
	entry, err := s.at(from)
	if err != nil {
		return nil, err
	}
	if !entry.Editable() {
		data, err := boardfile.Copy(entry.Board, name)
		return data, cmp.Or(entry.Err(), err)
	}
	file, err := boardfile.Parse(entry.Path, []byte(entry.Source.Text)).WithField("name", name)
	if err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}

// rename takes unsaved work along, under the new name. A file that the project names stays where it is.
func (s *Server) rename(r *http.Request, in struct{ Name string }) (made, error) {
	file := s.placeIn(r).File
	namedBy, _ := s.useOf(file)
	done, err := s.folder.Rename(file, cmp.Or(strings.TrimSpace(in.Name), "Untitled"), namedBy != "")
	if err != nil {
		return made{}, err
	}
	s.noteRenaming(done)
	if done.To != done.From {
		s.detachDrafts(done.To)
	}
	s.moveDrafts(func(d *draft) {
		if d.Place.File != done.From {
			return
		}
		d.Place = place{File: done.To}
		if renamed, err := (sheet{Text: d.Text}).parse().WithField("name", done.Name); err == nil &&
			d.Base == done.Before {
			d.Text = renamed.Board.Source.Text
			d.Base = done.After
		}
	})
	return madeAt(done.To), nil
}

// useOf returns the project's source file that names a board's file, and whether the build ignores that board.
func (s *workspace) useOf(file string) (namedBy string, isOutside bool) {
	st := s.settings.Load()
	if st.File == "" || file == "" {
		return "", false
	}
	path := filepath.Join(s.dir, file)
	for i := range st.Campaigns {
		if fs.ValidPath(files.Relative(filepath.Dir(st.ListFile(i)), path)) {
			return campaign.ListName, false
		}
	}
	namedBy, isRead := st.Uses().Of(path, files.Stem(file))
	return namedBy, !isRead
}

// reject keeps the version that lost a conflict among the deleted boards, where no build reads it.
func (s *Server) reject(r *http.Request, in struct{ Text, Whose string }) (folder.Deleted, error) {
	p := s.placeIn(r)
	name := boards.SafeID(files.Stem(p.File)+"-"+in.Whose) + ".toml"
	return s.folder.SetAside(path.Join(p.dir(), name), []byte(in.Text))
}

func (s *Server) remove(r *http.Request, _ nothing) (folder.Deleted, error) {
	return s.folder.Delete(s.placeIn(r).File)
}

// restore brings back a deleted board, and reattaches only the drafts that began from it.
func (s *Server) restore(_ *http.Request, in struct{ Ticket int }) (made, error) {
	was, now, err := s.folder.Restore(in.Ticket)
	if err != nil {
		return made{}, err
	}
	entry, _ := s.folder.At(now, 0)
	s.moveDrafts(func(d *draft) {
		began := d.Base == entry.Version || d.ID == fmt.Sprint("deleted-", in.Ticket)
		if began && d.Place == (place{New: was}) {
			d.Place = place{File: now}
		}
	})
	return madeAt(now), nil
}
