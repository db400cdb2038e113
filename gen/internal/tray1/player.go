package tray1

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/internal/dealer1"
	"github.com/mahsmith/mahsmith/gen/random"
)

// Every player makes a match when they notice one. Otherwise they work toward one that they can see along a row, or
// gamble on the tile that looks most useful. Nobody reads a covered face.

// A person's weights are in points, and their chances are out of 256.
type person struct {
	height   int // for each layer under a tile
	uncovers int // for each tile that lifting it would uncover
	progress int // for each tile of its kind in the tray
	gathers  int // for each that is free
	noise    int

	overlooks int // a match, while the tray has room to spare
	recalls   int // the face of a tile that lies face down
	plans     int // how many tiles along a row they look
}

// people are the crowd, the weakest first, and then the random and the careful player.
var people = func() (all [dealer1.Careful + 1]person) {
	source := random.New(0, random.Hash("tray crowd"))
	for who := range dealer1.CrowdSize {
		weakness := dealer1.CrowdSize - 1 - who
		foresight := max(who-20, 0) // the weakest third give no thought to what lies under a tile
		all[who] = person{
			height:    source.Below(1 + foresight),
			uncovers:  source.Between(foresight/2, 3*foresight),
			progress:  source.Between(60, 240),
			gathers:   source.Below(1 + 2*who),
			noise:     30 + weakness*weakness/16,
			overlooks: source.Below(1 + weakness),
			recalls:   255 - 2*weakness,
			plans:     min(source.Below(2+who/8), 3),
		}
	}
	all[dealer1.Random] = person{noise: 1000, recalls: 256}
	all[dealer1.Careful] = person{height: 10, uncovers: 50, progress: 160, gathers: 80, noise: 20, recalls: 256,
		plans: 3}
	return all
}()

// A Player plays one game at a time on one board, without undo.
type Player struct {
	graph    *rules.Graph
	rules    boards.Rules
	position *rules.Position
	isGoal   []bool // nil without goals
	isDown   []bool // nil without such tiles
	goals    int

	kinds         []int
	free          []int
	forgotten     []int // free tiles whose faces the player has not in mind just now
	candidates    []int // places among the free tiles
	matching      int   // the kind whose match is under way, or none
	inTray, ready []int // by kind; ready counts the free tiles
	goalsInTray   []int // by kind
	room          int
	picks         []int
}

// NewPlayer returns a player for a graph to which Graph.Under has applied the rules and the marks.
func NewPlayer(g *rules.Graph, r boards.Rules, marks boards.Marks) *Player {
	p := &Player{graph: g, rules: r, position: g.Start(), goals: len(marks.Goals())}
	p.isGoal = marks.Flags(len(g.Tiles), func(m boards.Mark) bool { return m.Goal })
	p.isDown = marks.Flags(len(g.Tiles), func(m boards.Mark) bool { return m.Down })
	return p
}

// Sit gives the player a deal, as small numbers that are equal for matching tiles. In a position, a tile that has left
// is negative, and the tray holds what its kind lacks of a whole number of matches.
func (p *Player) Sit(kinds []int) {
	p.kinds = kinds
	count := slices.Max(kinds) + 1
	p.inTray, p.ready, p.goalsInTray = make([]int, count), make([]int, count), make([]int, count)
}

// Picks returns the picks of the last game. They are valid until the next game.
func (p *Player) Picks() []int { return p.picks }

func (p *Player) reset() (left, goals int) {
	p.position.Reset()
	clear(p.inTray)
	clear(p.goalsInTray)
	p.picks, p.room = p.picks[:0], p.rules.Slots
	for tile, kind := range p.kinds {
		if kind < 0 {
			p.free = p.position.Lift(tile, p.free[:0])
			continue
		}
		left++
		p.inTray[kind]++
		if p.isGoal != nil && p.isGoal[tile] {
			goals++
		}
	}
	for kind, count := range p.inTray {
		p.inTray[kind] = (p.rules.Match - count%p.rules.Match) % p.rules.Match
		p.room -= p.inTray[kind]
	}
	p.free = p.position.AppendFree(p.free[:0])
	clear(p.ready)
	for _, tile := range p.free {
		p.ready[p.kinds[tile]]++
	}
	p.matching = none
	return left, goals
}

// Play has one person play until the game ends, and returns the tiles left on the board, or 0 for a win.
func (p *Player) Play(who int, source *random.Source) int {
	left, goals := p.reset()
	for p.room > 0 && len(p.free) > 0 && (p.isGoal == nil || goals > 0) {
		place, last := p.choose(&people[who], source), len(p.free)-1
		tile := p.free[place]
		p.free[place] = p.free[last]
		p.free = p.position.Lift(tile, p.free[:last])
		p.picks = append(p.picks, tile)
		kind := p.kinds[tile]
		p.ready[kind]--
		for _, freed := range p.free[last:] {
			p.ready[p.kinds[freed]]++
		}
		left--
		p.room--
		p.inTray[kind]++
		if p.isGoal != nil && p.isGoal[tile] {
			p.goalsInTray[kind]++
		}
		if p.inTray[kind] == p.rules.Match {
			goals -= p.goalsInTray[kind]
			p.inTray[kind], p.goalsInTray[kind] = 0, 0
			p.room += p.rules.Match
			p.matching = none
		}
	}
	if p.isGoal != nil && goals == 0 {
		return 0
	}
	return left
}

// These bonuses rank the sorts of pick. A person's own weights only decide among picks of the same rank.
const (
	planRank  = 1 << 13
	matchRank = 1 << 16

	placeBits = 12 // hold boards.MaxTiles
)

// lots is a quick stream of numbers below 256, for one decision.
type lots uint64

func (l *lots) next() int {
	*l = *l*0x5851f42d4c957f2d + 1
	return int(*l >> 56)
}

func (p *Player) choose(who *person, source *random.Source) (place int) {
	chance := lots(source.Next())
	p.forget(who, &chance)
	// Everybody looks hard before filling the tray.
	isAlert := p.room <= p.rules.Match || p.matching != none || chance.next() >= who.overlooks
	hasMatch := isAlert && p.findMatches()
	if !hasMatch {
		p.candidates = p.candidates[:0]
		for candidate := range p.free {
			p.candidates = append(p.candidates, candidate)
		}
	}
	best := -1
	for _, candidate := range p.candidates {
		tile := p.free[candidate]
		kind := p.kinds[tile]
		points := p.worth(tile, who) + chance.next()*who.noise>>8
		switch {
		case p.isDown != nil && slices.Contains(p.forgotten, tile):
		case hasMatch:
			points += matchRank * (1 + p.inTray[kind])
		default:
			points += who.progress*p.inTray[kind] + who.gathers*min(p.ready[kind], 4) + planRank*p.plan(tile, who.plans)
		}
		best = max(best, points<<placeBits|candidate)
	}
	for _, tile := range p.forgotten {
		p.ready[p.kinds[tile]]++
	}
	place = best & (1<<placeBits - 1)
	if hasMatch {
		p.matching = p.kinds[p.free[place]]
	}
	return place
}

// forget takes some face-down tiles out of the counts until the next decision. With one slot left, or a match under
// way, a player turns them all to look.
func (p *Player) forget(who *person, chance *lots) {
	p.forgotten = p.forgotten[:0]
	for i := 0; p.isDown != nil && p.room > 1 && p.matching == none && i < len(p.free); i++ {
		if tile := p.free[i]; p.isDown[tile] && chance.next() >= who.recalls {
			p.forgotten = append(p.forgotten, tile)
			p.ready[p.kinds[tile]]--
		}
	}
}

// findMatches makes candidates of the tiles that are part of a match which fits the tray. It does not branch on each
// tile, since the processor could not predict those branches.
func (p *Player) findMatches() bool {
	found, count := slices.Grow(p.candidates[:0], len(p.free))[:len(p.free)], 0
	kinds, inTray, ready := p.kinds, p.inTray, p.ready
	if p.matching != none {
		for place, tile := range p.free {
			found[count] = place
			count += 1 - int(min(uint(kinds[tile]^p.matching), 1))
		}
	} else {
		for place, tile := range p.free {
			kind := kinds[tile]
			found[count] = place
			count += 1 + (min(ready[kind], p.room)+inTray[kind]-p.rules.Match)>>8
		}
	}
	p.candidates = found[:count]
	return count > 0
}

// uncovering[n] is the credit, in twelfths, for lifting one of the n tiles that cover a tile.
var uncovering = [8]int{0, 12, 6, 4, 3, 2}

func (p *Player) worth(tile int, who *person) int {
	const goalPoints = 200
	if who.uncovers+who.height == 0 && p.isGoal == nil {
		return 0
	}
	points, shares := who.height*p.graph.Tiles[tile].Z, 0
	for _, under := range p.graph.Below[tile] {
		shares += uncovering[p.position.Covers(under)&7]
	}
	if p.isGoal != nil && p.isGoal[tile] && who.progress > 0 {
		points += goalPoints
	}
	return points + who.uncovers*shares/12
}

// plan is higher the sooner a row, lifted from this end, gives a match that fits the tray. It is 0 if none does.
func (p *Player) plan(tile, reach int) (merit int) {
	if !p.rules.Sides || reach == 0 {
		return 0
	}
	for _, side := range [...][][]int{p.graph.Left, p.graph.Right} {
		var memory [4]int
		passed := append(memory[:0], p.kinds[tile])
		for at := tile; len(passed) <= reach && len(side[at]) == 1; {
			at = side[at][0]
			if !p.position.Has(at) || p.position.IsFree(at) || p.position.Covers(at) > 0 ||
				p.isDown != nil && p.isDown[at] {
				break
			}
			kind := p.kinds[at]
			missing := p.rules.Match - 1 - p.inTray[kind]
			if slices.Contains(passed, kind) {
				missing--
			}
			if cost := len(passed) + 1 + max(missing, 0); missing <= p.ready[kind] && cost <= p.room {
				merit = max(merit, 7-cost)
			}
			passed = append(passed, kind)
		}
	}
	return merit
}
