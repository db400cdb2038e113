package games

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// A Move is one request of the play page.
type Move struct {
	Opening
	Do          string
	Turn        *int // that the page has seen
	Tile, Count int
}

// A View is all that the player may see of a game.
type View struct {
	Serial int       `json:"serial"`
	Turn   int       `json:"turn"`
	Source Source    `json:"source"`
	Mode   play.Mode `json:"mode"`
	ID     string    `json:"id"`
	Name   string    `json:"name"`
	Seed   string    `json:"seed"`
	Next   string    `json:"next,omitempty"`
	IsLast bool      `json:"is_last,omitempty"` // of its campaign's levels

	Tiles   []boards.Tile     `json:"tiles"`
	Faces   []string          `json:"faces"`
	Free    []int             `json:"free"`
	Chosen  int               `json:"chosen"`
	Spoken  map[string]string `json:"spoken,omitempty"`
	Own     []string          `json:"own,omitempty"` // faces that are not among the 42
	Symbols string            `json:"symbols,omitempty"`

	Score    int   `json:"score"`
	Bonus    int   `json:"bonus"`
	Moves    int   `json:"moves"`
	Misses   int   `json:"misses"`
	Shuffles int   `json:"shuffles"`
	Left     int   `json:"left"`
	Pairs    int   `json:"pairs"`
	Undos    int   `json:"undos"`
	Elapsed  int64 `json:"elapsed"` // in milliseconds, as is the limit
	Limit    int64 `json:"limit"`
	Begun    bool  `json:"begun"`
	Running  bool  `json:"running"`
	Paused   bool  `json:"paused"`
	Over     bool  `json:"over"`

	Record play.Record `json:"record"`
	Event  *play.Event `json:"event"`
	Hint   *play.Hint  `json:"hint"`
	Behind bool        `json:"behind"` // the page was, so its move was not played

	Fair        bool           `json:"fair"`
	Depth       int            `json:"depth"`
	DepthChosen bool           `json:"depth_chosen"`
	Counts      map[string]int `json:"counts,omitempty"`
	Match       [][]string     `json:"match,omitempty"`
	Step        *replay.Step   `json:"step"`
	Unfair      bool           `json:"unfair"` // a shuffle has just failed to keep the game fair
}

// HintBudget keeps a hint to a few seconds.
const HintBudget = 100_000_000

// Play makes a move, and keeps the game.
func (s *Store) Play(m Move, now time.Time) (v View, err error) {
	x, err := s.readIndex()
	if err != nil {
		return v, err
	}
	var k *Kept
	if m.Do == "open" {
		k, err = s.open(x, m.Opening, now)
	} else {
		k, err = s.move(m, &v, now)
	}
	if err != nil {
		return v, err
	}
	g := k.Game
	if m.Do == "open" {
		g.Reopen(now)
	}
	isStuck := v.Event != nil && v.Event.Kind == play.Matched && g.OpenPairs() == nil
	switch {
	case g.Over(now):
		s.end(x, k, now)
	case isStuck, !k.Begun, m.Do == "leave", m.Do == "pause":
		s.tell(k, now)
	}
	s.keep(x, k)
	s.writeIndex(x)
	v.show(k, x.Record, now)
	if m.Do == "open" {
		v.Next = s.Following(g.ID)
		v.IsLast = s.isLastLevel(k.Source)
	}
	if m.Do == "open" || g.Rules().FaceDown || v.Behind {
		s.introduce(&v, g)
	}
	return v, nil
}

func (s *Store) isLastLevel(source Source) bool {
	if source.Level == 0 {
		return false
	}
	source.Level++
	_, _, err := s.Shipped(source)
	return err != nil
}

func (s *Store) move(m Move, v *View, now time.Time) (k *Kept, err error) {
	k = s.read(m.Serial)
	if k == nil {
		return nil, errGone
	}
	g := k.Game
	g.Touch(now)
	changes := slices.Contains([]string{"tap", "undo", "shuffle"}, m.Do)
	v.Behind = m.Turn != nil && *m.Turn != k.Turn
	if g.Over(now) || changes && v.Behind {
		return k, nil
	}
	if changes {
		k.Turn++
	}
	if m.Do != "leave" && m.Do != "pause" && !g.Paused {
		g.Resume(now) // the page is in view, whatever another tab has said
	}
	switch m.Do {
	case "tap":
		v.Event = new(g.Tap(m.Tile, now))
	case "undo":
		for i := 0; i < max(m.Count, 1) && g.Undo(); i++ {
		}
	case "shuffle":
		err = g.Shuffle()
		if errors.Is(err, gen.ErrCannotEmpty) {
			err = fmt.Errorf("no shuffle can save this game: %w", err)
		}
		v.Unfair = g.Fair && g.Fairness().Fair != boards.Yes
	case "hint":
		k.Hints++
		v.Hint, err = g.Hint(HintBudget)
	case "step":
		k.Hints++
		v.Step, err = g.StepHint()
	case "pause":
		g.Pause(now)
	case "resume":
		g.Resume(now)
	case "leave":
		g.Clock.Pause(now)
	case "look":
	default:
		err = fmt.Errorf("there is no move %.20q", m.Do)
	}
	return k, err
}

func (v *View) show(k *Kept, record play.Record, now time.Time) {
	g := k.Game
	v.Serial = k.Serial
	v.Turn = k.Turn
	v.Source = k.Source
	v.Mode = g.Rules()
	v.ID = g.ID
	v.Name = g.Name
	v.Seed = g.Seed.String()
	v.Fair = g.Fair
	v.Depth = g.Depth
	v.DepthChosen = g.DepthChosen
	v.Tiles = g.Tiles
	v.Faces = g.Visible()
	v.Free = append([]int{}, g.Free()...)
	v.Chosen = g.Chosen
	v.Left = g.Left()
	v.Pairs = len(g.OpenPairs())
	v.Score = g.Score
	v.Bonus = g.Bonus
	v.Moves = g.Moves
	v.Misses = g.Misses
	v.Shuffles = g.Shuffles
	v.Undos = len(g.History)
	v.Record = record
	v.Elapsed = g.Clock.Elapsed(now).Milliseconds()
	v.Begun = g.Clock.Started
	v.Running = g.Clock.Running()
	v.Paused = g.Paused
	v.Over = g.Over(now)
	if v.Mode.Limit > 0 {
		v.Limit = max((v.Mode.Limit + g.Granted).Milliseconds(), 1)
	}
}

// introduce names and draws the faces that the page will need: all of them at once, unless they are down.
func (s *Store) introduce(v *View, g *play.Game) {
	if g.Fair {
		v.Match = g.Match
		v.Counts = faces.Counts(g.Dealt, g.Match)
	}
	needed := slices.Concat(g.Dealt, g.Refills)
	if g.Rules().FaceDown {
		needed = slices.DeleteFunc(g.Visible(), func(face string) bool { return face == play.FaceDown })
		if v.Event != nil {
			needed = append(needed, v.Event.Faces...)
		}
	}
	v.Spoken = map[string]string{}
	standard := faces.All()
	for _, face := range needed {
		if _, seen := v.Spoken[face]; !seen && face != faces.Gone && !slices.Contains(standard, face) {
			v.Own = append(v.Own, face)
		}
		v.Spoken[face] = faces.Name(face)
	}
	if v.Own != nil {
		v.Symbols = string(s.Look().FaceSymbols(v.Own))
	}
}
