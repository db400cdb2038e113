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
	"github.com/mahsmith/mahsmith/gen/internal/tray1"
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
	marks  boards.Marks
	groups []int
	sealed *dealer1.Player // for the classic rules without marks
	tray   *tray1.Player
	crowd  *dealer1.Crowd // made when it is first needed
	hasSat bool           // the crowd has the present deal
	moves  []boards.Move
}

// New returns a player for a board.
func New(g *rules.Graph) *Player { return NewUnder(g, boards.Rules{}, nil) }

// NewUnder returns a player who keeps some rules and marks. The graph is as rules.NewGraph gives it.
func NewUnder(g *rules.Graph, r boards.Rules, marks boards.Marks) *Player {
	p := &Player{graph: g.Under(r, marks), marks: marks}
	if r.HasTray() {
		p.tray = tray1.NewPlayer(p.graph, r, marks)
	} else if !marks.AffectPlay() {
		p.sealed = dealer1.NewPlayer(g)
	}
	return p
}

// Sit gives the player a full deal, as small numbers that are equal for matching tiles. With a tray it may be a
// position, in which the tiles that have left the board are negative.
func (p *Player) Sit(groups []int) {
	p.groups = append(p.groups[:0], groups...)
	p.hasSat = false
	if p.sealed != nil {
		p.sealed.Sit(groups)
	}
	if p.tray != nil {
		p.tray.Sit(p.groups)
	}
}

// personOf chooses who plays a game in some style.
func personOf(style Style, source *random.Source) int {
	switch style {
	case Crowd:
		return source.Below(CrowdSize)
	case Careful:
		return dealer1.Careful
	}
	return dealer1.Random
}

// Play plays a classic deal until it is won or stuck. The moves are good until the next game.
func (p *Player) Play(style Style, source *random.Source) []boards.Move {
	if style != Crowd && p.sealed != nil {
		return p.sealed.Play(style == Careful, source)
	}
	p.moves = p.moves[:0]
	p.people().Play(personOf(style, source), source, func(a, b int) { p.moves = append(p.moves, boards.Move{a, b}) })
	return p.moves
}

// Picks plays a deal under any rules. It returns the tiles in the order in which they left the board, and whether
// that won.
func (p *Player) Picks(style Style, source *random.Source) (picks []int, isWon bool) {
	if p.tray != nil {
		isWon = p.tray.Play(personOf(style, source), source) == 0
		return slices.Clone(p.tray.Picks()), isWon
	}
	for _, move := range p.Play(style, source) {
		picks = append(picks, move[:]...)
	}
	goals := p.marks.Goals()
	isLeft := func(goal int) bool { return !slices.Contains(picks, goal) }
	return picks, len(picks) == len(p.groups) || goals != nil && !slices.ContainsFunc(goals, isLeft)
}

// Tally plays the deal many times.
func (p *Player) Tally(style Style, source *random.Source, games int) Tally {
	if style != Crowd && p.sealed != nil {
		return Tally(p.sealed.Tally(style == Careful, source, games))
	}
	o := dealer1.Options{Crowd: style == Crowd, Careful: style == Careful}
	return Tally(o.Tally(source, games, len(p.groups), func(who int) int { return p.leftBy(who, source) }))
}

func (p *Player) leftBy(who int, source *random.Source) int {
	if p.tray != nil {
		return p.tray.Play(who, source)
	}
	return p.people().Play(who, source, nil)
}
