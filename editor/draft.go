package editor

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A draft is one tab's unsaved work. It stays until it is saved or discarded, and no other tab writes over it.
type draft struct {
	ID     string    `json:"id"` // the name of its note
	Place  place     `json:"place"`
	Text   string    `json:"text"`
	Base   string    `json:"base"`   // the version of the file that it began from
	Serial int       `json:"serial"` // rises with each change, so that a late request undoes nothing
	Edited time.Time `json:"edited,omitzero"`
}

// The first release kept one draft for each file, named by a hash of its path, or by its ticket in the trash.
var draftID = regexp.MustCompile(`^(work|draft|deleted)-[0-9a-f-]{1,40}$`)

func firstReleaseID(file string) string { return fmt.Sprintf("draft-%x", random.Hash(file)) }

// drafts lists all unsaved work, the latest first.
func (s *Server) drafts() (all []draft) {
	for _, id := range s.folder.Notes() {
		var d draft
		if !draftID.MatchString(id) || !s.folder.Recall(id, &d) {
			continue
		}
		d.ID = id
		if d.Place == (place{}) {
			d.Place = s.placeOfFirstRelease(d)
		}
		all = append(all, d)
	}
	slices.SortStableFunc(all, func(a, b draft) int { return b.Edited.Compare(a.Edited) })
	return all
}

// pinDrafts saves the file's place into each draft from the first release. Those are named by a hash of the path, and
// would lose their file if it moved.
func (s *Server) pinDrafts() {
	for _, d := range s.drafts() {
		if d.Edited.IsZero() {
			s.folder.Note(d.ID, d)
		}
	}
}

func (s *Server) placeOfFirstRelease(d draft) place {
	for _, deleted := range s.folder.Trash() {
		if d.ID == fmt.Sprint("deleted-", deleted.Ticket) {
			return place{New: deleted.Path}
		}
	}
	for _, e := range slices.Concat(s.folder.Boards(), builtIn()) {
		if e.Editable() && d.ID == firstReleaseID(e.Path) || !e.Editable() && d.ID == firstReleaseID(e.ID+".toml") {
			return placeOf(e)
		}
	}
	file := boards.Slug(d.board().Name) + ".toml"
	if d.ID == firstReleaseID(file) {
		return place{File: file}
	}
	return place{New: file}
}

func (d draft) board() *boards.Board {
	return sheet{
		ID:   files.Stem(cmp.Or(d.Place.File, d.Place.New, d.Place.BuiltIn, "untitled")),
		Text: d.Text,
	}.parse().Board
}

func (s *Server) draftsAt(p place) []draft {
	return slices.DeleteFunc(s.drafts(), func(d draft) bool { return d.Place != p })
}

type keeping struct {
	sheet
	Base   string
	Serial int
}

type keptDraft struct {
	Lasting bool `json:"lasting"` // it would outlive this server
}

// keepDraft saves the draft whose id is in the query parameter "work", or deletes it if in is nil.
func (s *Server) keepDraft(r *http.Request, in *keeping) (keptDraft, error) {
	p := s.placeIn(r)
	id := cmp.Or(r.URL.Query().Get("work"), firstReleaseID(cmp.Or(p.File, p.BuiltIn+".toml")))
	if !draftID.MatchString(id) || in != nil && len(in.Text) > 2*boards.MaxFileSize {
		return keptDraft{}, errors.New("this can't be kept as a draft")
	}
	s.drafting.Lock()
	defer s.drafting.Unlock()
	var old draft
	existed := s.folder.Recall(id, &old)
	if existed != (in != nil) {
		defer s.changes.nudge()
	}
	if in == nil {
		return keptDraft{s.folder.Note(id, nil)}, nil
	}
	if in.Serial < old.Serial {
		return keptDraft{true}, nil
	}
	file, err := in.reconcile()
	if err != nil {
		return keptDraft{}, err
	}
	text := in.Text
	if in.Tiles != nil {
		text = file.Board.Source.Text
	}
	return keptDraft{s.folder.Note(id, draft{id, p, text, in.Base, in.Serial, time.Now()})}, nil
}

func (s *Server) discardDraft(r *http.Request, _ nothing) (nothing, error) {
	id := r.PathValue("work")
	if !draftID.MatchString(id) {
		return nothing{}, folder.ErrNotFound
	}
	s.discarded.Store(id, nil)
	s.folder.Note(id, nil)
	s.changes.nudge()
	return nothing{}, nil
}

// takeDraft hands a draft to another tab by giving it that tab's work id. If two tabs ask at once, only one gets it.
func (s *Server) takeDraft(r *http.Request, in struct{ Work string }) (draft, error) {
	s.drafting.Lock()
	defer s.drafting.Unlock()
	all := s.drafts()
	i := slices.IndexFunc(all, func(d draft) bool { return d.ID == r.PathValue("work") })
	if i < 0 || !draftID.MatchString(in.Work) || s.folder.Recall(in.Work, &draft{}) {
		return draft{}, fmt.Errorf("%w: that unsaved work has been saved, discarded or opened elsewhere",
			folder.ErrNotFound)
	}
	d := all[i]
	d.ID = in.Work
	d.Serial = 0
	if s.folder.Note(d.ID, d) {
		s.folder.Note(all[i].ID, nil)
	}
	s.changes.nudge()
	return d, nil
}

// moveDrafts lets change say where each draft now belongs.
func (s *Server) moveDrafts(change func(*draft)) {
	s.drafting.Lock()
	defer s.drafting.Unlock()
	for _, old := range s.drafts() {
		d := old
		change(&d)
		if d != old {
			s.folder.Note(d.ID, d)
			s.changes.nudge()
		}
	}
}

// detachDrafts keeps a new board from inheriting the work on one that had its path before.
func (s *Server) detachDrafts(paths ...string) {
	s.moveDrafts(func(d *draft) {
		if slices.Contains(paths, d.Place.File) {
			d.Place = place{New: d.Place.File}
		}
	})
}
