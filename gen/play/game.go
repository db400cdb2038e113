// Package play is the rules of a game in play: its modes, score, undo,
// shuffles and hints. It has no clock of its own; callers give the time.
package play

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// NoTile stands where no tile is chosen.
const NoTile = -1

// A Setup is a deal to play.
type Setup struct {
	ID    string        `json:"id"`
	Name  string        `json:"name"`
	Seed  random.Seed   `json:"seed"`
	Tiles []boards.Tile `json:"tiles"`
	Match [][]string    `json:"match"`
	Dealt []string      `json:"dealt"`
	Mode  string        `json:"mode,omitempty"` // the name of one of Modes; Solitaire if empty
	Blitz bool          `json:"blitz"`          // the same as the Mode Blitz
	// Refills is a Blitz game's stream of new faces; gen.Refills of the seed if nil.
	Refills []string `json:"refills,omitempty"`

	Fair        bool `json:"fair,omitempty"` // it can be won by steps alone, and its shuffles keep that where they can
	Depth       int  `json:"depth,omitempty"`
	DepthChosen bool `json:"depth_chosen,omitempty"`

	TrayRules boards.Rules `json:"rules,omitzero"` // the zero value is the classic game
	Marks     boards.Marks `json:"marks,omitempty"`
	DealtTray []Held       `json:"dealt_tray,omitempty"` // of a position in the middle of a game
}

// Deal returns the setup of the same deal that the dealer gives for a seed.
func Deal(b *boards.Board, deck *faces.Deck, seed random.Seed) (Setup, error) {
	return DealWith(b, gen.Options{Deck: deck}, seed)
}

// DealWith is Deal with all of the dealer's options.
func DealWith(b *boards.Board, o gen.Options, seed random.Seed) (Setup, error) {
	o.Deck = cmp.Or(o.Deck, faces.Standard())
	dealer, err := gen.NewDealer(b, o)
	if err != nil {
		return Setup{}, err
	}
	deal, err := dealer.Deal(seed)
	if err != nil {
		return Setup{}, err
	}
	if deal.Marks == nil {
		deal.Marks = b.Marks
	}
	return Setup{
		TrayRules: deal.Rules, Marks: deal.Marks,
		ID: b.ID, Name: b.Name, Seed: seed, Tiles: b.Tiles, Match: o.Deck.Match, Dealt: deal.Faces,
		Fair: o.Fair, Depth: deal.Depth, DepthChosen: o.Depth != nil,
	}, nil
}

// A Game is all that must be kept between moves. It survives JSON.
type Game struct {
	Setup
	Faces    []string `json:"faces"` // faces.Gone where a tile has left
	Chosen   int      `json:"chosen"`
	Score    int      `json:"score"`
	Run      int      `json:"run"` // pairs in a row since the last mistake
	Moves    int      `json:"moves"`
	Shuffles int      `json:"shuffles"`
	Refilled int      `json:"refilled"` // faces taken from the stream
	History  []Step   `json:"history"`
	Clock    Clock    `json:"clock"`
	Tray     []Held   `json:"tray,omitempty"`

	Paused  bool          `json:"paused,omitempty"`
	Granted time.Duration `json:"granted,omitempty"` // the time that pairs have given, less what has been taken
	Misses  int           `json:"misses,omitempty"`
	Bonus   int           `json:"bonus,omitempty"`  // the part of the score that was for the time left
	Turned  []int         `json:"turned,omitempty"` // two faces that were down and did not match, until the next tap

	checker *replay.Checker
	matcher faces.Matcher
}

// A Step is a move, a pick or a shuffle, with what undoing it brings back.
type Step struct {
	Move   *boards.Move `json:"move,omitempty"` // nil for a pick or a shuffle
	Before []string     `json:"before"`         // the faces that it took, or all of them
	Score  int          `json:"score"`
	Run    int          `json:"run"`

	Pick *int   `json:"pick,omitempty"`
	Tray []Held `json:"tray,omitempty"`
}

// taken lists the tiles that left the board. A shuffle has none.
func (s Step) taken() []int {
	switch {
	case s.Move != nil:
		return s.Move[:]
	case s.Pick != nil:
		return []int{*s.Pick}
	}
	return nil
}

// New starts a game. Its clock waits for the first tap.
func New(s Setup) (*Game, error) {
	s.Blitz = s.Rules().Name == Blitz
	g := &Game{Setup: s, Faces: slices.Clone(s.Dealt), Chosen: NoTile, Tray: s.DealtTray}
	if err := s.Rules().Check(s.TrayRules, s.Marks); err != nil {
		return nil, err
	}
	refills := s.Rules().Refills
	if refills && len(s.Refills) == 0 {
		g.Refills = gen.Refills(s.Seed)
	}
	if err := g.prepare(); err != nil {
		return nil, err
	}
	if refills && len(g.Free()) < 2 {
		return nil, errors.New("a Blitz game needs two tiles that are free at the start")
	}
	if refills && g.OpenPairs() == nil {
		g.refill()
	}
	return g, nil
}

// UnmarshalJSON refuses a game that is damaged.
func (g *Game) UnmarshalJSON(data []byte) error {
	type fields Game
	if err := json.Unmarshal(data, (*fields)(g)); err != nil {
		return err
	}
	return g.prepare()
}

func (g *Game) prepare() (err error) {
	n := len(g.Tiles)
	mode, err := g.mode()
	if err != nil {
		return err
	}
	if err := boards.CheckLimits(g.Tiles); err != nil {
		return err
	}
	if len(g.Faces) != n || len(g.Dealt) != n || n == 0 {
		return fmt.Errorf("%d faces for %d tiles", len(g.Faces), n)
	}
	if err := errors.Join(g.TrayRules.Check(), g.Marks.Check(n)); err != nil {
		return err
	}
	isStray := func(tile int) bool { return tile < 0 || tile >= n }
	hasStray := func(tray []Held) bool {
		return slices.ContainsFunc(tray,
			func(h Held) bool { return isStray(h.Tile) })
	}
	damaged := func(s Step) bool {
		return len(s.Before) != cmp.Or(len(s.taken()), n) || slices.ContainsFunc(s.taken(), isStray) || hasStray(s.Tray)
	}
	if g.Chosen < NoTile || g.Chosen >= n || g.Refilled < 0 || slices.ContainsFunc(g.History, damaged) ||
		hasStray(g.Tray) || mode.Refills && (len(g.Refills) == 0 || slices.Contains(g.Refills, faces.Gone)) {
		return errors.New("the kept game is damaged")
	}
	g.checker = replay.New(g.Tiles).Marked(g.Marks)
	g.matcher, err = faces.NewMatcher(g.Match)
	return err
}

// Left counts the tiles on the board.
func (g *Game) Left() (left int) {
	for _, face := range g.Faces {
		if face != faces.Gone {
			left++
		}
	}
	return left
}

// Free lists the tiles that can be lifted.
func (g *Game) Free() []int { return g.freeAmong(g.Faces) }

func goneAmong(dealt []string) []bool {
	gone := make([]bool, len(dealt))
	for tile, face := range dealt {
		gone[tile] = face == faces.Gone
	}
	return gone
}

func (g *Game) freeAmong(dealt []string) (free []int) {
	gone := goneAmong(dealt)
	for tile := range gone {
		if g.checker.IsFreeUnder(g.TrayRules, tile, gone) {
			free = append(free, tile)
		}
	}
	return free
}

// OpenPairs lists the moves that can be made.
func (g *Game) OpenPairs() (pairs []boards.Move) {
	groups := g.matcher.Groups(g.Faces)
	earlier := map[int][]int{}
	for _, tile := range g.Free() {
		for _, other := range earlier[groups[tile]] {
			pairs = append(pairs, boards.Move{other, tile})
		}
		earlier[groups[tile]] = append(earlier[groups[tile]], tile)
	}
	return pairs
}

// GoalsLeft counts the goals that have not been matched.
func (g *Game) GoalsLeft() (left int) {
	p := g.position(g.Faces, g.Tray)
	for _, goal := range g.Marks.Goals() {
		if p.Faces[goal] != faces.Gone {
			left++
		}
	}
	return left
}

// Won reports whether every goal has been matched, or without goals every tile.
func (g *Game) Won() bool {
	if g.Marks.Goals() != nil {
		return g.GoalsLeft() == 0
	}
	return g.Left()+len(g.Tray) == 0
}

// Stuck reports whether a game that is not won has no move: no pair is open, or the tray is full.
func (g *Game) Stuck() bool {
	if g.TrayRules.HasTray() {
		return !g.Won() && (len(g.Tray) >= g.TrayRules.Slots || g.Free() == nil)
	}
	return !g.Won() && g.OpenPairs() == nil
}

// Over reports whether the game is won, or the time is up. One that is stuck can still be undone.
func (g *Game) Over(now time.Time) bool {
	return g.Won() || g.Rules().Limit > 0 && g.TimeLeft(now) == 0
}

// Undo takes back the last move with its points, its run and its time, or the last
// shuffle, and reports whether there was one.
func (g *Game) Undo() bool {
	last := len(g.History) - 1
	if last < 0 || g.Paused {
		return false
	}
	step := g.History[last]
	if step.taken() == nil {
		g.Shuffles--
	} else {
		g.Moves--
	}
	if step.Move != nil || step.Pick != nil && len(g.Tray) <= len(step.Tray) {
		g.Granted -= g.Rules().PairTime
	}
	g.Tray = step.Tray
	step.restore(g.Faces)
	g.History = g.History[:last]
	g.Score = step.Score
	g.Run = step.Run
	g.Bonus = 0
	g.Turned = nil
	g.Chosen = NoTile
	return true
}

func (s Step) restore(onto []string) {
	if s.taken() == nil {
		copy(onto, s.Before)
	}
	for i, tile := range s.taken() {
		onto[tile] = s.Before[i]
	}
}

// Shuffle puts the remaining tiles on the same spots so that they can be
// cleared, and in a fair game by steps alone if any can be found; Fairness tells. If no shuffle could save the
// game, the error is gen.ErrCannotEmpty. The tray and the set faces stay as they are.
func (g *Game) Shuffle() error {
	if g.Paused {
		return ErrPaused
	}
	if g.Rules().Refills || g.Won() {
		return errors.New("there is nothing to shuffle in this game")
	}
	deal, err := g.reshuffle(g.Seed + random.Seed(g.Shuffles) + 1)
	if err != nil {
		return err
	}
	g.History = append(g.History, Step{Before: g.Faces, Score: g.Score, Run: g.Run, Tray: g.Tray})
	g.Faces = deal.Faces
	for _, held := range g.Tray {
		g.Faces[held.Tile] = faces.Gone
	}
	g.Shuffles++
	g.Turned = nil
	g.Chosen = NoTile
	return nil
}

func (g *Game) reshuffle(seed random.Seed) (*gen.Deal, error) {
	p := g.position(g.Faces, g.Tray)
	if g.Fair {
		deal, err := p.ReshuffleFairly(g.Depth, seed)
		if !errors.Is(err, gen.ErrNoFairDeal) && !errors.Is(err, gen.ErrNoFairDealFound) {
			return deal, err
		}
	}
	return p.Reshuffle(seed)
}
