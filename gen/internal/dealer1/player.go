package dealer1

import (
	"math/bits"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
)

// scale is the number of games in which a rate counts wins.
const scale = 10_000

// A Tally sums up games.
type Tally struct {
	Games, Wins int
	Left        int // tiles, over all games
}

// Add counts more games in.
func (t *Tally) Add(more Tally) {
	t.Games += more.Games
	t.Wins += more.Wins
	t.Left += more.Left
}

// Rate is the wins in 10,000 games.
func (t Tally) Rate() int { return int(int64(t.Wins) * scale / int64(max(t.Games, 1))) }

func (t Tally) meanLeft() int { return int(int64(t.Left) * scale / int64(max(t.Games, 1))) }

// A Player plays one game at a time on one board, without undo. It counts in whole numbers only, so that every
// platform gets the same games.
type Player struct {
	graph       *rules.Graph
	position    *rules.Position
	groups      []int
	sizes, left []int    // tiles, by group
	free        [][]int  // by group
	playable    []uint64 // a bit for each group with two or more free tiles
	whole       []uint64 // and for each whose remaining tiles are all free
	open        int      // matching free pairs
	freed       []int
	moves       []boards.Move

	// A tile's worth changes only when a tile leaves its band, which is all that are joined to it side by side.
	bandOf  []int
	changes []int // by band, counted from 1
	worths  []knownWorth

	// The careful player judges a group again only when its free tiles or their bands have changed.
	judgements []judgement // by group
	judged     []uint64    // a bit for each group whose judgement holds
	judgedIn   []uint64    // by band: a bit for each group that was judged by one of its tiles, modulo 64

	small   *smallPlayer // nil on a large board
	isSmall bool         // it can play this deal
}

// NewPlayer returns a player for a board.
func NewPlayer(g *rules.Graph) *Player {
	p := &Player{graph: g, position: g.Start()}
	p.findBands()
	if small := newSmallBoard(g); small != nil {
		p.small = &smallPlayer{smallBoard: small}
	}
	return p
}

// Sit gives the player a full deal, as small numbers that are equal for matching tiles.
func (p *Player) Sit(groups []int) {
	p.groups = append(p.groups[:0], groups...)
	for last := slices.Max(groups); len(p.sizes) <= last; {
		p.sizes = append(p.sizes, 0)
		p.free = append(p.free, nil)
		p.judgements = append(p.judgements, judgement{})
	}
	for 64*len(p.playable) < len(p.sizes) {
		p.playable = append(p.playable, 0)
		p.whole = append(p.whole, 0)
		p.judged = append(p.judged, 0)
	}
	clear(p.sizes)
	for _, group := range groups {
		p.sizes[group]++
	}
	p.isSmall = p.small != nil && p.small.sit(groups, p.sizes)
}

// Play plays the deal, at random or with care, until it is won or stuck. The moves are good until the next game.
func (p *Player) Play(careful bool, source *random.Source) []boards.Move {
	p.position.Reset()
	for group := range p.free {
		p.free[group] = p.free[group][:0]
	}
	clear(p.playable)
	clear(p.whole)
	p.left = append(p.left[:0], p.sizes...)
	p.open = 0
	if careful {
		clear(p.worths)
		clear(p.judged)
	}
	p.moves = p.moves[:0]
	p.freed = p.graph.AppendFree(p.freed[:0])
	p.notice()
	for p.open > 0 {
		if careful {
			p.take(p.carefulPair(source))
		} else {
			p.take(p.randomPair(source))
		}
		p.notice()
	}
	return p.moves
}

// Tally plays the deal many times.
func (p *Player) Tally(careful bool, source *random.Source, games int) Tally {
	t := Tally{Games: games}
	for range games {
		var left int
		if p.isSmall && !careful {
			left = p.small.play(source)
		} else {
			left = len(p.groups) - 2*len(p.Play(careful, source))
		}
		t.Left += left
		if left == 0 {
			t.Wins++
		}
	}
	return t
}

// notice adds the tiles that have just come free to their groups' lists.
func (p *Player) notice() {
	for _, tile := range p.freed {
		group := p.groups[tile]
		partners := len(p.free[group])
		p.open += partners
		p.playable[group>>6] |= uint64(min(partners, 1)) << (group & 63)
		blocked := p.left[group] - partners - 1
		p.whole[group>>6] |= uint64(1-min(blocked, 1)) << (group & 63)
		p.free[group] = append(p.free[group], tile)
		p.judged[group>>6] &^= 1 << (group & 63)
	}
}

// randomPair returns a group and two places in its free list, the later first. The pairs are numbered group by
// group, and within a group as (1, 0), (2, 0), (2, 1), (3, 0) and so on.
func (p *Player) randomPair(source *random.Source) (group, i, j int) {
	j = source.Below(p.open)
	for word, groups := range p.playable {
		for ; groups != 0; groups &= groups - 1 {
			group = word<<6 + bits.TrailingZeros64(groups)
			n := len(p.free[group])
			pairs := n * (n - 1) >> 1
			if j >= pairs {
				j -= pairs
				continue
			}
			for i = 1; j >= i; i++ {
				j -= i
			}
			return group, i, j
		}
	}
	panic("dealer1: the player has miscounted its pairs")
}

func (p *Player) take(group, i, j int) {
	free := p.free[group]
	move := boards.Move{free[i], free[j]}
	last := len(free) - 1
	free[i] = free[last]
	free[j] = free[last-1]
	p.free[group] = free[:last-1]
	p.left[group] -= 2
	p.open -= 2*last - 1
	if last < 3 {
		p.playable[group>>6] &^= 1 << (group & 63)
	}
	p.freed = p.position.Lift(move[1], p.position.Lift(move[0], p.freed[:0]))
	p.judged[group>>6] &^= 1 << (group & 63)
	p.changeBand(move[0])
	p.changeBand(move[1])
	p.moves = append(p.moves, move)
}
