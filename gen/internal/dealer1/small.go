package dealer1

import (
	"encoding/binary"
	"math/bits"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A smallBoard is a graph whose tiles are numbered by a byte, so that no index needs checking. It plays exactly as
// a rules.Position does, about twice as fast.
type smallBoard struct {
	start   [256]uint8 // what blocks each tile, as a sum of weights
	effects [256]effect
	more    [256][]release
	free    []uint8
}

// An effect is what lifting a tile takes off the first three tiles that it blocks, in index order.
// The vector player reads it as one word.
type effect struct {
	releases [3]release
	hasMore  bool
	_        byte
}

type release struct{ tile, weight uint8 }

const (
	mostSmallTiles                      = 250
	rightWeight, leftWeight, overWeight = 1, 4, 16
	spareTile                           = 255 // takes the releases that a tile lacks
)

var opens = func() (table [256]uint8) {
	for sum := range overWeight {
		if sum/leftWeight == 0 || sum%leftWeight == 0 {
			table[sum] = 1
		}
	}
	return table
}()

// newSmallBoard returns nil for a graph that is too large.
func newSmallBoard(g *rules.Graph) *smallBoard {
	if len(g.Tiles) > mostSmallTiles {
		return nil
	}
	b := &smallBoard{}
	var counts [256]int
	for tile := range g.Tiles {
		b.effects[tile].releases = [3]release{{tile: spareTile}, {tile: spareTile}, {tile: spareTile}}
	}
	link := func(tile int, blockers []int, weight uint8) {
		for _, blocker := range blockers {
			b.start[tile] += weight
			e := &b.effects[blocker]
			e.hasMore = counts[blocker] >= len(e.releases)
			if e.hasMore {
				b.more[blocker] = append(b.more[blocker], release{uint8(tile), weight})
			} else {
				e.releases[counts[blocker]] = release{uint8(tile), weight}
			}
			counts[blocker]++
		}
	}
	for tile := range g.Tiles {
		link(tile, g.Above[tile], overWeight)
		link(tile, g.Left[tile], leftWeight)
		link(tile, g.Right[tile], rightWeight)
		if opens[b.start[tile]] == 1 {
			b.free = append(b.free, uint8(tile))
		}
	}
	return b
}

// A smallPosition has what still blocks each tile.
type smallPosition [256]uint8

// A tileList has a tile in each of its low bytes. It stays in registers, since a store whose address depends on
// a load holds up every load after it.
type tileList struct {
	tiles uint64
	bits  uint64 // that are in use
}

// apply adds the tile to the list if it comes free, without a branch.
func (p *smallPosition) apply(r release, list tileList) tileList {
	before := p[r.tile]
	p[r.tile] = before - r.weight
	isFreed := uint64(opens[before-r.weight] - opens[before])
	return tileList{list.tiles | uint64(r.tile)&-isFreed<<(list.bits&63), list.bits + 8*isFreed}
}

// liftTwo returns the tiles that each frees, which are six at most.
func (b *smallBoard) liftTwo(p *smallPosition, first, second uint8) (byFirst, bySecond tileList) {
	e := &b.effects[first]
	byFirst = p.apply(e.releases[2], p.apply(e.releases[1], p.apply(e.releases[0], byFirst)))
	if e.hasMore {
		for _, r := range b.more[first] {
			byFirst = p.apply(r, byFirst)
		}
	}
	e = &b.effects[second]
	bySecond = p.apply(e.releases[2], p.apply(e.releases[1], p.apply(e.releases[0], bySecond)))
	if e.hasMore {
		for _, r := range b.more[second] {
			bySecond = p.apply(r, bySecond)
		}
	}
	return byFirst, bySecond
}

// liftFreely is lifter.liftFreely for a small board.
func (b *smallBoard) liftFreely(source *random.Source, order []boards.Move) []boards.Move {
	p := smallPosition(b.start)
	stream := *source
	var free [256 + 8]uint8
	for n := uint8(copy(free[:], b.free)); n >= 2; {
		i := uint8(stream.Below(int(n)))
		j := uint8(stream.Below(int(n) - 1))
		j += uint8(uint(int(i)-int(j)-1) >> (bits.UintSize - 1)) // one more if j >= i
		first, second := free[i], free[j]
		free[max(uint(i), uint(j))&255] = free[n-1]
		free[min(uint(i), uint(j))&255] = free[n-2]
		order = append(order, boards.Move{int(first), int(second)})
		byFirst, bySecond := b.liftTwo(&p, first, second)
		n -= 2
		binary.LittleEndian.PutUint64(free[n:], byFirst.tiles)
		n += uint8(byFirst.bits / 8)
		binary.LittleEndian.PutUint64(free[n:], bySecond.tiles)
		n += uint8(bySecond.bits / 8)
	}
	*source = stream
	return order
}
