package editor

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/editor/internal/api"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/render"
)

// A workspace is a folder of boards with its project, as far as they can be looked at and played. The editor and
// the host each have one.
type workspace struct {
	dir       string
	opened    time.Time
	folder    *folder.Folder
	gate      *api.Gate
	givenLook render.Options
	settings  atomic.Pointer[projectSettings]

	verdicts      sync.Map // by shape and house rules
	shippedShapes sync.Map // the tiles of days and levels that a page has been told of, by shape
}

func openWorkspace(dir string, look render.Options, largestRequest int64) (*workspace, error) {
	f, err := folder.Open(dir)
	if err != nil {
		return nil, err
	}
	s := &workspace{dir: dir, folder: f, givenLook: look, gate: api.NewGate(2+runtime.GOMAXPROCS(0), largestRequest)}
	s.opened = time.Now()
	s.readProject()
	return s, nil
}

// deckFor returns a board's deck. The mode's deck applies only if the board names none and the project has no deck
// file.
func (s *workspace) deckFor(b *boards.Board, p place, mode play.Mode) (*faces.Deck, error) {
	if deck := s.settings.Load().Deck; deck == nil || faces.BuiltIn(deck.Name) != nil {
		b = mode.Dealt(b)
	}
	return s.decksBeside(p)(b)
}

// Following returns the next board that can be played, in the folder's grid or else in the library's.
func (s *workspace) Following(id string) string {
	var ids []string
	for _, e := range s.inGridOrder() {
		if e.ID == id || s.cardOf(e).Fault == "" {
			ids = append(ids, e.ID)
		}
	}
	if !slices.Contains(ids, id) {
		ids = nil
		for _, e := range builtIn() {
			ids = append(ids, e.ID)
		}
	}
	return ids[(slices.Index(ids, id)+1)%len(ids)]
}
