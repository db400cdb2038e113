package editor

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/validate/replay"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/render"
)

// A session is one game of each mode, kept after every move, and the results so far.
type session struct {
	Record play.Record
	Games  [2]kept // Solitaire, then Blitz
	Serial int
}

type kept struct {
	Game    *play.Game
	Serial  int // lets a page notice that another has begun a new game
	Counted bool
}

const sessionNote = "games"

type move struct {
	opening
	Do          string
	Serial      int
	Tile, Count int
}

type gameView struct {
	Serial   int               `json:"serial"`
	ID       string            `json:"id"`
	Name     string            `json:"name"`
	Seed     string            `json:"seed"`
	Blitz    bool              `json:"blitz"`
	Tiles    []boards.Tile     `json:"tiles"`
	Faces    []string          `json:"faces"`
	Free     []int             `json:"free"`
	Chosen   int               `json:"chosen"`
	Score    int               `json:"score"`
	Moves    int               `json:"moves"`
	Shuffles int               `json:"shuffles"`
	Left     int               `json:"left"`
	Pairs    int               `json:"pairs"`
	Undos    int               `json:"undos"`
	Elapsed  int64             `json:"elapsed"` // in milliseconds, as is the limit
	Limit    int64             `json:"limit"`
	Running  bool              `json:"running"`
	Over     bool              `json:"over"`
	Record   play.Record       `json:"record"`
	Event    *play.Event       `json:"event"`
	Hint     *play.Hint        `json:"hint"`
	Next     string            `json:"next,omitempty"`
	Spoken   map[string]string `json:"spoken,omitempty"`
	Own      []string          `json:"own,omitempty"` // faces that are not among the 42
	Symbols  string            `json:"symbols,omitempty"`

	Fair        bool           `json:"fair"`
	Depth       int            `json:"depth"`
	DepthChosen bool           `json:"depth_chosen"`
	Counts      map[string]int `json:"counts,omitempty"`
	Match       [][]string     `json:"match,omitempty"`
	Step        *replay.Step   `json:"step"`
	Unfair      bool           `json:"unfair"` // a shuffle has just failed to keep the game fair
}

func (s *Server) play(_ *http.Request, m move) (v gameView, err error) {
	s.playing.Lock()
	defer s.playing.Unlock()
	var all session
	if !s.folder.Recall(sessionNote, &all) { // a damaged game is dropped
		all.Games = [2]kept{}
	}
	slot := &all.Games[0]
	now := time.Now()
	if m.Blitz {
		slot = &all.Games[1]
	}
	if m.Do == "open" {
		err = s.openGame(&all, slot, m.opening, now)
	} else if slot.Game == nil || slot.Serial != m.Serial {
		err = errors.New("another game has been started since; reload the page to see it")
	} else {
		v.Event, v.Hint, err = apply(slot, m, now)
	}
	if err != nil {
		return v, err
	}
	if m.Do == "open" && slot.Game.Clock.Started { // the tiles are in view again
		slot.Game.Clock.Start(now)
	}
	if slot.Game.Over(now) {
		slot.Game.Clock.Pause(now)
		all.count(slot, now)
	}
	switch m.Do {
	case "step":
		v.Step = slot.Game.SafeStep()
	case "shuffle":
		v.Unfair = slot.Game.Fair && slot.Game.Fairness().Fair != boards.Yes
	}
	s.folder.Note(sessionNote, all)
	v.show(slot, all.Record, now)
	if m.Do == "open" {
		v.introduce(slot.Game, s.following(slot.Game.ID), s.look())
	}
	return v, nil
}

func (all *session) count(slot *kept, now time.Time) {
	if slot.Game != nil && !slot.Counted {
		all.Record.Finish(slot.Game, now)
		slot.Counted = true
	}
}

func apply(slot *kept, m move, now time.Time) (event *play.Event, hint *play.Hint, err error) {
	const hintBudget = 100_000_000
	g := slot.Game
	if g.Over(now) {
		return nil, nil, nil
	}
	if g.Clock.Running() || m.Do == "resume" && g.Clock.Started {
		g.Clock.Start(now)
	}
	switch m.Do {
	case "tap":
		event = new(g.Tap(m.Tile, now))
	case "undo":
		for i := 0; i < max(m.Count, 1) && g.Undo(); i++ {
		}
	case "shuffle":
		err = g.Shuffle()
		if errors.Is(err, gen.ErrCannotEmpty) {
			err = fmt.Errorf("no shuffle can save this game: %w", err)
		}
	case "hint":
		hint, err = g.Hint(hintBudget)
	case "pause":
		g.Clock.Pause(now)
	case "resume", "look", "step":
	default:
		err = fmt.Errorf("there is no move %.20q", m.Do)
	}
	return event, hint, err
}

func (v *gameView) show(slot *kept, record play.Record, now time.Time) {
	g := slot.Game
	v.Serial = slot.Serial
	v.ID = g.ID
	v.Name = g.Name
	v.Seed = g.Seed.String()
	v.Blitz = g.Blitz
	v.Fair = g.Fair
	v.Depth = g.Depth
	v.DepthChosen = g.DepthChosen
	v.Tiles = g.Tiles
	v.Faces = g.Faces
	v.Free = append([]int{}, g.Free()...)
	v.Chosen = g.Chosen
	v.Left = g.Left()
	v.Pairs = len(g.OpenPairs())
	v.Score = g.Score
	v.Moves = g.Moves
	v.Shuffles = g.Shuffles
	v.Undos = len(g.History)
	v.Record = record
	v.Elapsed = g.Clock.Elapsed(now).Milliseconds()
	v.Running = g.Clock.Running()
	v.Over = g.Over(now)
	if g.Blitz {
		v.Limit = play.BlitzTime.Milliseconds()
	}
}

// introduce adds what a page needs only once.
func (v *gameView) introduce(g *play.Game, next string, look render.Options) {
	v.Next = next
	if g.Fair {
		v.Match = g.Match
		v.Counts = faces.Counts(g.Dealt, g.Match)
	}
	v.Spoken = map[string]string{}
	standard := faces.All()
	for _, face := range slices.Concat(g.Dealt, g.Refills) {
		if _, seen := v.Spoken[face]; !seen && face != faces.Gone && !slices.Contains(standard, face) {
			v.Own = append(v.Own, face)
		}
		v.Spoken[face] = faces.Name(face)
	}
	if v.Own != nil {
		v.Symbols = string(look.FaceSymbols(v.Own))
	}
}

// following returns the next board that can be played, in the folder's grid or else in the library's.
func (s *Server) following(id string) string {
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
