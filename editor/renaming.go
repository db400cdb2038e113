package editor

import (
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/editor/internal/folder"
)

// A renaming on the home page is kept, so that open pages can follow their files. A page says which renamings it
// has seen, since the same path, and even the same text, may later be another board's.
type renaming struct {
	folder.Renaming
	Serial int64
}

type renamings []renaming

const renamingsNote = "renamings"

func (s *Server) renamings() (all renamings) {
	s.folder.Recall(renamingsNote, &all)
	return all
}

func (all renamings) latest() int64 {
	if len(all) == 0 {
		return 0
	}
	return all[len(all)-1].Serial
}

// noteRenaming records a renaming. Its serial comes from the clock, so that serials still rise after the notes have
// been deleted.
func (s *Server) noteRenaming(r folder.Renaming) {
	const most = 500
	s.drafting.Lock()
	defer s.drafting.Unlock()
	all := s.renamings()
	serial := max(time.Now().UnixMilli(), all.latest()+1)
	s.folder.Note(renamingsNote, append(all[max(len(all)-most, 0):], renaming{r, serial}))
}

// follow returns where a place has moved since a serial, and by which renamings.
func (all renamings) follow(p place, since int64) (now place, steps renamings) {
	for _, r := range all {
		if r.Serial > since && r.From == p.File {
			p.File = r.To
			steps = append(steps, r)
		}
	}
	return p, steps
}

// nameBetween returns the new name if renaming is all that lies between two versions, or else "".
func (all renamings) nameBetween(before, after string) (name string) {
	for _, r := range all {
		if r.Before != before {
			return ""
		}
		before, name = r.After, r.Name
	}
	if before != after {
		return ""
	}
	return name
}

// orRenamed is for an old address at which nothing is left: it leads to the file that last had that path.
func (s *Server) orRenamed(p place) place {
	if _, err := s.at(p); err == nil || len(s.draftsAt(p)) > 0 {
		return p
	}
	all := s.renamings()
	for _, r := range slices.Backward(all) {
		if r.From == p.File {
			p, _ = all.follow(p, r.Serial-1)
			break
		}
	}
	return p
}
