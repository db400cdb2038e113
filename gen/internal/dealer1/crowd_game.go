package dealer1

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A Crowd plays one game at a time on one board, without undo. It uses only integer arithmetic. The processor could
// predict few of its branches, so where it can it does the same work in every position and discards what it doesn't
// need.
type Crowd struct {
	spots    []spot
	start    []uint8 // what blocks each tile at first, as a sum of weights; a spare tile comes last
	free     []int
	rowSizes []int16
	tastes   [len(people)][]int32 // what each tile's height and footing are worth to each person
	locks    []rules.Lock
	isGoal   []bool // nil without goals
	isDown   []bool // nil without such tiles

	kindOf  []uint16
	kinds   []kindInPlay
	members []uint16 // the tiles, kind by kind

	blocks   []uint8
	rows     []int16    // the tiles left in each
	listed   []freeTile // kind by kind
	pairs    []openPair
	lastSafe int         // the place of a safe pair that the last move has opened, or none
	step     [][2]uint16 // the moves that a planner has yet to make, the next one last
}

// A spot is what does not change about a tile.
type spot struct {
	releases    [usualReleases]crowdRelease // what lifting it takes off other tiles, filled up with the spare one
	more        []crowdRelease
	row         uint16
	left, right int16 // the first neighbour on each side, or none
}

type crowdRelease struct {
	tile   uint16
	weight uint8
}

type kindInPlay struct{ first, size, free, blocked uint16 }

// A freeTile has the worth that it was judged to have when it came free.
type freeTile struct {
	tile  uint16
	worth int32
}

// An openPair is two places among a kind's free tiles, the later first.
type openPair struct {
	worth int32
	kind  uint16
	i, j  uint8
}

const (
	usualReleases = 3
	mostFreed     = 16 // by one move: no tile lies on more than four, or has more than four beside it
	goneWeight    = 128
	eager         = 250 // with so high a weight for safe pairs, a person takes a new one without looking further
	// consideredFree is how many of a kind's free tiles a person looks at.
	consideredFree = 4
)

// NewCrowd returns a crowd for a graph to which Graph.Under has applied the marks.
func NewCrowd(g *rules.Graph, marks boards.Marks) *Crowd {
	n := len(g.Tiles)
	c := &Crowd{free: g.AppendFree(nil), spots: make([]spot, n), start: make([]uint8, n+1), blocks: make([]uint8, n+1)}
	c.kindOf, c.members, c.listed = make([]uint16, n), make([]uint16, n), make([]freeTile, n+consideredFree)
	c.start[n] = goneWeight
	for _, tile := range g.Rising {
		c.link(g, tile)
	}
	for i, p := range people {
		for tile, t := range g.Tiles {
			c.tastes[i] = append(c.tastes[i], int32(p.height*t.Z+p.covers*len(g.Below[tile])))
		}
	}
	c.mark(g, marks)
	return c
}

// mark applies the marks. Goals become more attractive. A face-down tile is easily forgotten, so the more a person
// overlooks, the later they tend to take it.
func (c *Crowd) mark(g *rules.Graph, marks boards.Marks) {
	const goalPoints, downPoints = 300, 3
	c.locks = g.Locks
	for _, lock := range g.Locks {
		for _, tile := range lock.Tiles {
			c.start[tile] += overWeight
		}
	}
	c.isGoal = marks.Flags(len(g.Tiles), func(m boards.Mark) bool { return m.Goal })
	c.isDown = marks.Flags(len(g.Tiles), func(m boards.Mark) bool { return m.Down })
	for who, p := range people {
		for _, m := range marks {
			if m.Goal {
				c.tastes[who][m.Tile] += goalPoints
			}
			if m.Down {
				c.tastes[who][m.Tile] -= int32(downPoints * p.overlooks)
			}
		}
	}
}

// unlock opens the locks whose last key has just left.
func (c *Crowd) unlock(a, b uint16, p *person, taste []int32) {
	stands := func(tile int) bool { return c.blocks[tile] < goneWeight }
	for _, lock := range c.locks {
		hasLeft := slices.Contains(lock.Keys, int(a)) || slices.Contains(lock.Keys, int(b))
		if !hasLeft || slices.ContainsFunc(lock.Keys, stands) {
			continue
		}
		for _, tile := range lock.Tiles {
			c.blocks[tile] -= overWeight
			if opens[c.blocks[tile]] == 1 {
				c.notice(uint16(tile), p, taste)
			}
		}
	}
}

// hasAllGoals reports whether the move of a and b, which has just been made, took the last goal.
func (c *Crowd) hasAllGoals(a, b uint16) bool {
	if !c.isGoal[a] && !c.isGoal[b] {
		return false
	}
	for tile, isGoal := range c.isGoal {
		if isGoal && c.blocks[tile] < goneWeight {
			return false
		}
	}
	return true
}

func (c *Crowd) link(g *rules.Graph, tile int) {
	var releases []crowdRelease
	add := func(tiles []int, weight uint8) int16 {
		for _, other := range tiles {
			releases = append(releases, crowdRelease{uint16(other), weight})
			c.start[other] += weight
		}
		return int16(append(slices.Clip(tiles), none)[0])
	}
	s := &c.spots[tile]
	add(g.Below[tile], overWeight)
	s.left = add(g.Left[tile], rightWeight)
	s.right = add(g.Right[tile], leftWeight)
	for len(releases) < usualReleases {
		releases = append(releases, crowdRelease{tile: uint16(len(g.Tiles))})
	}
	s.releases, s.more = [usualReleases]crowdRelease(releases), releases[usualReleases:]
	if s.left != none && g.Tiles[s.left].Y == g.Tiles[tile].Y {
		s.row = c.spots[s.left].row
	} else {
		s.row = uint16(len(c.rowSizes))
		c.rowSizes = append(c.rowSizes, 0)
	}
	c.rowSizes[s.row]++
}

// Sit gives the crowd a full deal, as small numbers that are equal for matching tiles.
func (c *Crowd) Sit(groups []int) {
	count := slices.Max(groups) + 1
	c.kinds = slices.Grow(c.kinds[:0], count)[:count]
	c.pairs = slices.Grow(c.pairs[:0], (count+1)*consideredFree*consideredFree/2)
	clear(c.kinds)
	for tile, group := range groups {
		c.kindOf[tile] = uint16(group)
		c.kinds[group].size++
	}
	for k := 1; k < count; k++ {
		c.kinds[k].first = c.kinds[k-1].first + c.kinds[k-1].size
	}
	for tile, group := range groups {
		kind := &c.kinds[group]
		c.members[kind.first+kind.blocked] = uint16(tile)
		kind.blocked++
	}
}

// Play has one person play until the deal is won or stuck, and returns the tiles left. It calls moved, if that is
// not nil, for each move.
func (c *Crowd) Play(who int, source *random.Source, moved func(a, b int)) (left int) {
	p, taste := &people[who], c.tastes[who]
	copy(c.blocks, c.start)
	c.rows = append(c.rows[:0], c.rowSizes...)
	c.pairs, c.step, c.lastSafe = c.pairs[:0], c.step[:0], none
	for k := range c.kinds {
		c.kinds[k].blocked, c.kinds[k].free = c.kinds[k].size, 0
	}
	for _, tile := range c.free {
		c.notice(uint16(tile), p, taste)
	}
	var memory [mostFreed]uint16
	for left = len(c.spots); len(c.pairs) > 0; left -= 2 {
		a, b := c.take(c.choose(p, source), p)
		count := c.release(b, &memory, c.release(a, &memory, 0))
		for _, tile := range memory[:count] {
			c.notice(tile, p, taste)
		}
		if moved != nil {
			moved(int(a), int(b))
		}
		if c.locks != nil {
			c.unlock(a, b, p, taste)
		}
		if c.isGoal != nil && c.hasAllGoals(a, b) {
			return 0
		}
	}
	return left
}

func (c *Crowd) take(pair openPair, p *person) (a, b uint16) {
	kind := &c.kinds[pair.kind]
	listed := c.listed[kind.first:][:kind.free]
	a, b = listed[pair.i].tile, listed[pair.j].tile
	listed[pair.i] = listed[kind.free-1]
	listed[pair.j] = listed[kind.free-2]
	kind.free -= 2
	c.blocks[a] |= goneWeight
	c.blocks[b] |= goneWeight
	pairs, kept := c.pairs, 0
	for _, other := range pairs {
		pairs[kept] = other
		kept += int(min(other.kind^pair.kind, 1))
	}
	c.pairs = pairs[:kept]
	c.lastSafe = none
	if kind.free > 0 && kind.blocked == 0 {
		c.offerSafe(pair.kind, p)
		return a, b
	}
	for place := uint16(1); place < min(kind.free, consideredFree); place++ {
		c.offer(pair.kind, place)
	}
	return a, b
}

// release appends the tiles that lifting tile frees to the first count entries of freed, and returns the new count.
func (c *Crowd) release(tile uint16, freed *[mostFreed]uint16, count int) int {
	s, blocks := &c.spots[tile], c.blocks
	c.rows[s.row]--
	lessen := func(r crowdRelease) {
		before := blocks[r.tile]
		blocks[r.tile] = before - r.weight
		freed[uint(count)%uint(len(freed))] = r.tile
		count += int(opens[before-r.weight] - opens[before])
	}
	lessen(s.releases[0])
	lessen(s.releases[1])
	lessen(s.releases[2])
	for _, r := range s.more {
		lessen(r)
	}
	return count
}

// notice judges a tile that has come free, and lists it with its kind.
func (c *Crowd) notice(tile uint16, p *person, taste []int32) {
	s, blocks := &c.spots[tile], c.blocks
	frees := func(r crowdRelease) int { return int(opens[blocks[r.tile]-r.weight] - opens[blocks[r.tile]]) }
	freed := frees(s.releases[0]) + frees(s.releases[1]) + frees(s.releases[2])
	k := c.kindOf[tile]
	kind := &c.kinds[k]
	c.listed[kind.first+kind.free] = freeTile{tile, taste[tile] + int32(p.frees*freed+p.row*int(c.rows[s.row]-1))}
	kind.free++
	kind.blocked--
	if kind.blocked == 0 {
		c.offerSafe(k, p)
	} else if kind.free <= consideredFree {
		c.offer(k, kind.free-1)
	}
}

// offerSafe adds one candidate pair for a kind whose tiles are all free, since it hardly matters which is taken.
func (c *Crowd) offerSafe(k uint16, p *person) {
	kind := &c.kinds[k]
	last := min(kind.free, consideredFree) - 1
	worth := c.listed[kind.first+last].worth + c.listed[kind.first].worth + int32(p.safe)
	c.lastSafe = len(c.pairs)
	c.pairs = append(c.pairs, openPair{worth, k, uint8(last), 0})
}

// offer adds a candidate pair for one of a kind's free tiles with each earlier one.
func (c *Crowd) offer(k, place uint16) {
	listed := (*[consideredFree]freeTile)(c.listed[c.kinds[k].first:])
	worth, count := listed[place%consideredFree].worth, len(c.pairs)
	added := (*[consideredFree - 1]openPair)(c.pairs[count : count+consideredFree-1])
	added[0] = openPair{worth + listed[0].worth, k, uint8(place), 0}
	added[1] = openPair{worth + listed[1].worth, k, uint8(place), 1}
	added[2] = openPair{worth + listed[2].worth, k, uint8(place), 2}
	c.pairs = c.pairs[:count+int(place)]
}

func (c *Crowd) choose(p *person, source *random.Source) openPair {
	lots := source.Next()
	heed, noise := int64(16), uint64(p.noise)
	if int(lots>>56) < p.slips {
		heed, noise = 0, 1<<12
		c.step = c.step[:0]
	} else if p.plans > 0 && (len(c.step) > 0 || c.planStep(p.plans)) {
		return c.nextOfStep()
	} else if p.safe >= eager && c.lastSafe != none && int(lots&255) >= p.overlooks {
		return c.pairs[c.lastSafe]
	}
	const placeBits = 16
	const noticed = 1 << 24 // points; a pair that is overlooked is still taken if no other is noticed
	overlooks := int64(p.overlooks)
	best := int64(0)
	for place, pair := range c.pairs {
		lots = lots*0x5851f42d4c957f2d + 1
		points := heed*int64(pair.worth) + int64(lots>>52*noise>>8)
		points += (overlooks - 1 - int64(lots>>44&255)) >> 63 & noticed
		best = max(best, points<<placeBits|int64(place))
	}
	return c.pairs[uint16(best)]
}

// TallyOf returns the tally of one game that ended with left tiles on the board.
func TallyOf(left int) Tally { return Tally{Games: 1, Wins: 1 - min(left, 1), Left: left} }
