package editor

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/gen/campaign"
)

// opened is what the disk has at a place.
type opened struct {
	Place    place  `json:"place"`
	Text     string `json:"text"`
	Version  string `json:"version"`
	Editable bool   `json:"editable"` // saving goes to this file, and does not make another
	Path     string `json:"path"`     // of that file
	Gone     bool   `json:"gone"`
	Renamed  string `json:"renamed"`  // the new name, if that is all that has changed since the query's base
	MovedTo  string `json:"moved_to"` // where a file that is gone seems to be now
	Outside  bool   `json:"outside"`  // the project's build does not read it
	InLevel  bool   `json:"in_level"` // a level list names it

	Since int64 `json:"since"` // the serial of the latest renaming that this reflects

	Discarded []string `json:"discarded"` // drafts, of which a tab may still have a copy
	Drafts    []draft  `json:"drafts"`
	Draft     *draft   `json:"draft"` // the latest of them
}

func (s *Server) open(r *http.Request, _ nothing) (opened, error) {
	query := r.URL.Query()
	since, notOpenYet := strconv.ParseInt(query.Get("since"), 10, 64)
	if notOpenYet != nil {
		return s.openAnew(s.orRenamed(s.placeIn(r)))
	}
	all := s.renamings()
	p, steps := all.follow(s.namedIn(r), since)
	o, err := s.read(p)
	o.Since = all.latest()
	o.Renamed = steps.nameBetween(query.Get("base"), o.Version)
	if o.Gone {
		o.MovedTo = s.folder.MovedTo(p.File, query.Get("base"))
	} else {
		namedBy, isOutside := s.useOf(p.File)
		o.Outside, o.InLevel = isOutside, namedBy == campaign.ListName
	}
	return o, err
}

func (s *Server) openAnew(p place) (opened, error) {
	since := s.renamings().latest()
	o, err := s.read(p)
	if o.Gone && o.Draft == nil {
		_, err = s.at(p)
	}
	o.Since = since
	s.discarded.Range(func(id, _ any) bool {
		o.Discarded = append(o.Discarded, id.(string))
		return true
	})
	return o, err
}

func (s *Server) read(p place) (opened, error) {
	o := opened{Place: p, Drafts: append([]draft{}, s.draftsAt(p)...)}
	if len(o.Drafts) > 0 {
		o.Draft = &o.Drafts[0]
	}
	entry, missing := s.at(p)
	o.Version = entry.Version
	o.Gone = missing != nil && p.New == ""
	o.Editable = entry.Editable() || o.Gone && strings.EqualFold(path.Ext(p.File), ".toml")
	if o.Editable {
		o.Path = p.File
	}
	if entry.Board == nil {
		return o, nil
	}
	if entry.Source.Format == boardfile.FormatName {
		o.Text = entry.Source.Text
		return o, nil
	}
	data, err := boardfile.Marshal(entry.Board)
	o.Text = string(data)
	return o, cmp.Or(entry.Err(), err)
}

type saving struct {
	Text, Base string
	Tiles      []boards.Tile // what the page shows, if the text can be read
}

// save writes a board's own file. Any other board gets a new one, and the answer has its place.
func (s *Server) save(r *http.Request, in saving) (o opened, err error) {
	if id := r.PathValue("id"); id != boards.SafeID(id) && r.URL.RawQuery == "" {
		return o, fmt.Errorf("%q can't be the id of a board", id)
	}
	if in.Tiles != nil && !slices.Equal(sheet{Text: in.Text}.parse().Board.Tiles, boards.Canonical(in.Tiles)) {
		return o, errors.New("the text does not read back as the board that is drawn, so it was not saved")
	}
	p := s.placeIn(r)
	o = opened{Text: in.Text, Editable: true, Path: p.File, Since: s.renamings().latest()}
	if there, _ := s.read(p); there.Editable { // an imported file gets a new one, even if it can't be read
		o.Version, err = s.folder.Save(p.File, in.Text, in.Base)
	} else {
		o.Path, o.Version, err = s.saveAsNew(p, in.Text)
	}
	if err != nil {
		return opened{}, err
	}
	o.Place = place{File: o.Path}
	s.forgetSaved(p, in.Text)
	return o, nil
}

func (s *Server) saveAsNew(p place, text string) (file, version string, err error) {
	id := files.Stem(cmp.Or(p.File, p.New))
	if entry, err := s.at(p); err == nil {
		id = entry.ID
	}
	m, err := s.make(p.File, folder.Newcomer{ID: id, Dir: s.homeOf(p), Data: []byte(text)})
	if err != nil {
		return "", "", err
	}
	return m.Paths[0], folder.VersionOf([]byte(text)), nil
}

// forgetSaved drops the drafts that now say nothing more than the disk does.
func (s *Server) forgetSaved(p place, text string) {
	s.drafting.Lock()
	defer s.drafting.Unlock()
	for _, d := range s.draftsAt(p) {
		if d.Text == text {
			s.folder.Note(d.ID, nil)
			s.changes.nudge()
		}
	}
}
