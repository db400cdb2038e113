package games

import (
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/render"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// FaceArt names some faces, and draws those that a page does not have already.
type FaceArt struct {
	Spoken  map[string]string `json:"spoken,omitempty"`
	Own     []string          `json:"own,omitempty"` // faces that are not among the 42
	Symbols string            `json:"symbols,omitempty"`
}

// ArtOf takes faces in any order, with repeats.
func ArtOf(needed []string, look render.Options) FaceArt {
	art := FaceArt{Spoken: map[string]string{}}
	standard := faces.All()
	for _, face := range needed {
		if _, seen := art.Spoken[face]; !seen && face != faces.Gone && !slices.Contains(standard, face) {
			art.Own = append(art.Own, face)
		}
		art.Spoken[face] = faces.Name(face)
	}
	if art.Own != nil {
		art.Symbols = string(look.FaceSymbols(art.Own))
	}
	return art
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
	Onward *Source   `json:"onward,omitempty"`  // the next level or day
	IsLast bool      `json:"is_last,omitempty"` // of the levels or the days that can be played

	Tiles  []boards.Tile `json:"tiles"`
	Faces  []string      `json:"faces"`
	Free   []int         `json:"free"`
	Chosen int           `json:"chosen"`
	FaceArt

	Rules   boards.Rules      `json:"rules"`
	Tray    []play.Held       `json:"tray"`
	Marks   boards.Marks      `json:"marks"`
	Colours map[string]string `json:"colours"` // of the locks
	Goals   int               `json:"goals"`   // that are left
	Won     bool              `json:"won"`
	Stuck   bool              `json:"stuck"`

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
	v.Rules = g.TrayRules
	v.Tray = append([]play.Held{}, g.Tray...)
	v.Marks = boards.Marks{}
	for _, m := range g.Marks {
		m.Face = "" // it may lie face down
		m.Meta = nil
		v.Marks = append(v.Marks, m)
	}
	v.Colours = render.LockColours(g.Marks)
	v.Goals = g.GoalsLeft()
	v.Won = g.Won()
	v.Stuck = g.Stuck()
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

// introduce adds the names and the art of the faces that the page will need. That is all of them, except in a face-down
// mode, where it is only those that the player can see.
func (s *Store) introduce(v *View, g *play.Game) {
	v.Match = g.Match
	if g.Fair {
		v.Counts = faces.Counts(g.Dealt, g.Match)
	}
	needed := slices.Concat(g.Dealt, g.Refills)
	if g.Rules().FaceDown {
		needed = slices.DeleteFunc(g.Visible(), func(face string) bool { return face == play.FaceDown })
		if v.Event != nil {
			needed = append(needed, v.Event.Faces...)
		}
	}
	for _, held := range g.DealtTray {
		needed = append(needed, held.Face)
	}
	v.FaceArt = ArtOf(needed, s.Look())
}
