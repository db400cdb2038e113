package editor

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/mahsmith/mahsmith/gen/random"
)

// A board's guides, such as a picture to trace, are kept with its unsaved work. Only the page reads them.

func guidesNote(p place) string { return fmt.Sprintf("guides-%x", random.Hash(fmt.Sprint(p))) }

func (s *Server) guides(r *http.Request, _ nothing) (kept *json.RawMessage, _ error) {
	s.folder.Recall(guidesNote(s.placeIn(r)), &kept)
	return kept, nil
}

func (s *Server) keepGuides(r *http.Request, in *json.RawMessage) (nothing, error) {
	if in == nil {
		s.folder.Note(guidesNote(s.placeIn(r)), nil)
	} else {
		s.folder.Note(guidesNote(s.placeIn(r)), in)
	}
	return nothing{}, nil
}
