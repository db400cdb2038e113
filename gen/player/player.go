// Package player simulates people playing a deal, without undo. It counts in
// whole numbers only, so that every platform gets the same games.
package player

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A Style is a way to choose moves.
type Style int

const (
	// Random takes any matching free pair, each as likely as another.
	Random Style = iota
	// Careful goes by what a person can see.
	Careful
)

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
	graph    *rules.Graph
	position *rules.Position
	groups   []int
	members  [][]int // by group
	free     [][]int // by group
	open     int     // matching free pairs
	freed    []int
	moves    []boards.Move
}

// New returns a player for a board.
func New(g *rules.Graph) *Player { return &Player{graph: g, position: g.Start()} }

// Sit gives the player a full deal, as small numbers that are equal for matching tiles.
func (p *Player) Sit(groups []int) {
	p.groups = append(p.groups[:0], groups...)
	for last := slices.Max(groups); len(p.members) <= last; {
		p.members, p.free = append(p.members, nil), append(p.free, nil)
	}
	for group := range p.members {
		p.members[group] = p.members[group][:0]
	}
	for tile, group := range groups {
		p.members[group] = append(p.members[group], tile)
	}
}

// Play plays the deal until it is won or stuck. The moves are good until the next game.
func (p *Player) Play(style Style, source *random.Source) []boards.Move {
	p.position.Reset()
	for group := range p.free {
		p.free[group] = p.free[group][:0]
	}
	p.open, p.moves, p.freed = 0, p.moves[:0], p.graph.AppendFree(p.freed[:0])
	for p.notice(); p.open > 0; p.notice() {
		if style == Careful {
			p.take(p.carefulPair(source))
		} else {
			p.take(p.randomPair(source))
		}
	}
	return p.moves
}

// Tally plays the deal many times.
func (p *Player) Tally(style Style, source *random.Source, games int) Tally {
	t := Tally{Games: games}
	for range games {
		left := len(p.groups) - 2*len(p.Play(style, source))
		if t.Left += left; left == 0 {
			t.Wins++
		}
	}
	return t
}

func (p *Player) notice() {
	for _, tile := range p.freed {
		free := &p.free[p.groups[tile]]
		p.open += len(*free)
		*free = append(*free, tile)
	}
}

// randomPair returns a group and two places in its free list, the later first.
func (p *Player) randomPair(source *random.Source) (group, i, j int) {
	j = source.Below(p.open)
	for ; ; group++ {
		n := len(p.free[group])
		if j < n*(n-1)>>1 {
			break
		}
		j -= n * (n - 1) >> 1
	}
	for i = 1; j >= i; i++ {
		j -= i
	}
	return group, i, j
}

func (p *Player) take(group, i, j int) {
	free := p.free[group]
	move, last := boards.Move{free[i], free[j]}, len(free)-1
	free[i] = free[last]
	free[j] = free[last-1]
	p.free[group], p.open = free[:last-1], p.open-(2*last-1)
	p.freed = p.position.Lift(move[1], p.position.Lift(move[0], p.freed[:0]))
	p.moves = append(p.moves, move)
}
