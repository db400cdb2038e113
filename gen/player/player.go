// Package player simulates people playing a deal, without undo, to rate boards and deals.
//
// No deal depends on this package, so its players are free to improve. Today they play as those of dealer 1 do.
package player

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/internal/dealer1"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A Style is a way to choose moves.
type Style int

const (
	// Random takes any matching free pair, each as likely as another.
	Random Style = iota
	// Careful goes by the free tiles, the shape, and how many of each kind are left. It never sees a covered face.
	Careful
	// Crowd is a population of people who differ in skill and style, and who never see a covered face either. Each
	// game is played by one of them.
	Crowd
)

// StyleNames has each style's name, as commands and files give it.
var StyleNames = []string{Random: "random", Careful: "careful", Crowd: "crowd"}

func (s Style) String() string {
	if s < 0 || int(s) >= len(StyleNames) {
		return strconv.Itoa(int(s))
	}
	return StyleNames[s]
}

// ParseStyle reads one of StyleNames.
func ParseStyle(text string) (Style, error) {
	style := slices.Index(StyleNames, strings.ToLower(strings.TrimSpace(text)))
	if style < 0 {
		return Random, fmt.Errorf("there is no player %.30q: give random, careful or crowd", text)
	}
	return Style(style), nil
}

// Scale is the number of games in which a rate counts wins.
const Scale = 10_000

// A Tally sums up games.
type Tally struct {
	Games, Wins int
	Left        int // tiles, over all games
}

// Add counts more games in.
func (t *Tally) Add(more Tally) {
	*t = Tally{t.Games + more.Games, t.Wins + more.Wins, t.Left + more.Left}
}

// Rate returns the wins per Scale games.
func (t Tally) Rate() int { return int(int64(t.Wins) * Scale / int64(max(t.Games, 1))) }

// MeanLeft returns the tiles left per Scale games.
func (t Tally) MeanLeft() int { return int(int64(t.Left) * Scale / int64(max(t.Games, 1))) }

// A Player plays one game at a time on one board.
type Player struct {
	_      [0]func() // not comparable, so that it is free to hold anything
	graph  *rules.Graph
	groups []int
	sealed *dealer1.Player
	crowd  *dealer1.Crowd // made when it is first needed
	hasSat bool           // the crowd has the present deal
	moves  []boards.Move
}

// New returns a player for a board.
func New(g *rules.Graph) *Player { return &Player{graph: g, sealed: dealer1.NewPlayer(g)} }

// Sit gives the player a full deal, as small numbers that are equal for matching tiles.
func (p *Player) Sit(groups []int) {
	p.sealed.Sit(groups)
	p.groups = append(p.groups[:0], groups...)
	p.hasSat = false
}

// Play plays the deal until it is won or stuck. The moves are good until the next game.
func (p *Player) Play(style Style, source *random.Source) []boards.Move {
	if style != Crowd {
		return p.sealed.Play(style == Careful, source)
	}
	p.moves = p.moves[:0]
	p.people().Play(source.Below(CrowdSize), source, func(a, b int) { p.moves = append(p.moves, boards.Move{a, b}) })
	return p.moves
}

// Tally plays the deal many times.
func (p *Player) Tally(style Style, source *random.Source, games int) Tally {
	if style == Crowd {
		return Tally(p.people().Tally(source, games))
	}
	return Tally(p.sealed.Tally(style == Careful, source, games))
}
