package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
)

// A Mode is the rules in which one way to play differs from another.
type Mode struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Board string `json:"board"` // the built-in board that it is played on by default
	Deck  string `json:"deck"`  // for a board that names none; empty for the standard one

	Points int `json:"points"` // for any pair; 0 lets a run of pairs earn more

	NoClock   bool          `json:"no_clock"`
	Limit     time.Duration `json:"limit"`      // 0 for none
	PairTime  time.Duration `json:"pair_time"`  // that a pair gives back
	MissTime  time.Duration `json:"miss_time"`  // that two tiles which don't match take
	HintTime  time.Duration `json:"hint_time"`  // that a hint takes
	MostBonus int           `json:"most_bonus"` // for clearing the board: a point for each second left

	Refills  bool `json:"refills"`   // the board never empties, so there is no undo, shuffle or losing move
	FaceDown bool `json:"face_down"` // and so there are no hints
}

// The names of the modes.
const (
	Solitaire = "solitaire"
	Blitz     = "blitz"
	Timed     = "timed"
	Memory    = "memory"
)

var modes = []Mode{
	{Name: Solitaire, Title: "Solitaire", Board: "fortress"},
	{Name: Blitz, Title: "Blitz", Board: "blitz", Deck: "blitz", Points: 10, Limit: BlitzTime, Refills: true},
	{
		Name: Timed, Title: "Timed", Board: "timed",
		Limit: 300 * time.Second, PairTime: 2 * time.Second, MissTime: time.Second, HintTime: 3 * time.Second,
		MostBonus: 300,
	},
	{Name: Memory, Title: "Memory", Board: "memory", Deck: "blitz", NoClock: true, FaceDown: true},
}

// Modes returns them all, Solitaire first.
func Modes() []Mode { return slices.Clone(modes) }

// ModeNamed returns a mode. The empty name is Solitaire's.
func ModeNamed(name string) (Mode, error) {
	for _, m := range modes {
		if strings.EqualFold(m.Name, cmp.Or(name, Solitaire)) {
			return m, nil
		}
	}
	return modes[0], fmt.Errorf("there is no mode %.20q", name)
}

// Dealt returns a board as the mode deals it.
func (m Mode) Dealt(b *boards.Board) *boards.Board {
	dealt := *b
	dealt.Deck = cmp.Or(b.Deck, m.Deck)
	return &dealt
}

// Check refuses rules and marks that the mode can't be played with.
func (m Mode) Check(rules boards.Rules, marks boards.Marks) error {
	switch {
	case rules.HasTray() && (m.Refills || m.FaceDown):
		return fmt.Errorf("%s is played in pairs, without a tray", m.Title)
	case marks.AffectPlay() && m.Refills:
		return fmt.Errorf("%s refills the board, so it can't be played with marks", m.Title)
	}
	return nil
}

// Rules returns the setup's mode.
func (s Setup) Rules() Mode {
	m, _ := s.mode() // New refuses one that is unknown
	return m
}

func (s Setup) mode() (Mode, error) {
	if s.Blitz {
		return ModeNamed(Blitz)
	}
	return ModeNamed(s.Mode)
}

func (m Mode) pointsAfter(run int) int {
	const pairPoints, runPoints, mostPoints = 240, 40, 600
	return cmp.Or(m.Points, min(pairPoints+runPoints*run, mostPoints))
}

// FaceDown stands among the visible faces for one that is not. No deck would have a control character for a face.
const FaceDown = "\a"

// Visible returns the faces as the player sees them: none while the game is paused, and of those that lie face
// down only those that are turned.
func (g *Game) Visible() []string {
	visible := slices.Clone(g.Faces)
	for tile, face := range visible {
		isTurned := tile == g.Chosen || slices.Contains(g.Turned, tile)
		isDown := g.Rules().FaceDown || g.Marks.Of(tile).Down
		if face != faces.Gone && (g.Paused || isDown && !isTurned) {
			visible[tile] = FaceDown
		}
	}
	return visible
}
