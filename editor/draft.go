package editor

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A draft is unsaved text, with the version of the file that it began from.
type draft struct {
	Text string `json:"text"`
	Base string `json:"base"`
}

// draftAt names a draft after its file, since ids shift when files of one name come and go.
func draftAt(path string) string { return fmt.Sprintf("draft-%x", random.Hash(path)) }

// draftOf names the draft of a board by the file that saving it would write. The entry may be empty.
func draftOf(entry folder.Entry, id string) string {
	if entry.Editable() {
		return draftAt(entry.Path)
	}
	return draftAt(id + ".toml")
}

func (s *Server) hasDraft(entry folder.Entry, id string) bool {
	return s.folder.Recall(draftOf(entry, id), &draft{})
}

func (s *Server) keepDraft(r *http.Request, d *draft) (nothing, error) {
	id := r.PathValue("id")
	if id != boards.SafeID(id) || d != nil && len(d.Text) > 2*boards.MaxFileSize {
		return nothing{}, errors.New("this can't be kept as a draft")
	}
	entry, _ := s.folder.Find(id)
	if d == nil {
		s.folder.Note(draftOf(entry, id), nil)
	} else {
		s.folder.Note(draftOf(entry, id), d)
	}
	return nothing{}, nil
}

func (s *Server) moveDraft(from, to string) {
	if d := (draft{}); s.folder.Recall(from, &d) {
		s.folder.Note(to, d)
		s.folder.Note(from, nil)
	}
}
