package dealer1

import (
	"math/bits"
	"slices"

	"github.com/mahsmith/mahsmith/gen/random"
)

// A smallPlayer plays the very games that a random Player does, on a small board with up to 40 groups of up to four.
// It finds a pair by its number with a few multiplications, where Player walks the groups.
type smallPlayer struct {
	*smallBoard
	groupOf [256]uint8
	first   smallGame // before any move
	sums    [48]uint8 // of the open pairs then, up to and with each group; for the vector twin
	tiles   int
}

type smallGame struct {
	position smallPosition
	pairs    [8]uint64  // a byte for each group: its matching free pairs
	groups   [64]uint64 // a byte for each of its free tiles, and in the high half their number
}

const (
	mostSmallGroups = 40
	spareGroup      = 63
	eachByte        = 0x0101010101010101
)

// sit reports whether the deal is one that it can play.
func (p *smallPlayer) sit(groups, sizes []int) bool {
	if len(sizes) > mostSmallGroups || slices.Max(sizes) > 4 {
		return false
	}
	p.tiles = len(groups)
	for tile, group := range groups {
		p.groupOf[tile] = uint8(group)
	}
	p.groupOf[spareTile] = spareGroup
	p.first = smallGame{position: p.start}
	for _, tile := range p.free {
		p.notice(&p.first, tile)
	}
	sum := uint8(0)
	for group := range p.sums {
		sum += uint8(p.first.pairs[group/8] >> (group % 8 * 8))
		p.sums[group] = sum
	}
	return true
}

func (p *smallPlayer) notice(g *smallGame, tile uint8) {
	group := p.groupOf[tile] & 63
	partners := g.groups[group] >> 32
	g.groups[group] += 1<<32 | uint64(tile)<<(partners&3*8)
	g.pairs[group>>3] += partners << (group & 7 * 8)
}

// A taking has the bit shifts that extract, from a group's packed free tiles, the two that are taken and those that
// stay.
type taking struct {
	first, second uint8
	staying       [2]uint8
}

// takings is indexed by the number of free tiles and by the pair's number. It numbers and removes pairs exactly as
// Player does.
var takings = func() (table [8][8]taking) {
	const none = 32
	for count := 2; count <= 4; count++ {
		pair := 0
		for i := range count {
			for j := range i {
				shifts := [4]uint8{0, 8, 16, 24}
				t := taking{shifts[i], shifts[j], [2]uint8{none, none}}
				shifts[i] = shifts[count-1]
				shifts[j] = shifts[count-2]
				copy(t.staying[:], shifts[:count-2])
				table[count][pair] = t
				pair++
			}
		}
	}
	return table
}()

// portablePlay returns the tiles left.
func (p *smallPlayer) portablePlay(source *random.Source) int {
	g := p.first
	for left := p.tiles; ; left -= 2 {
		// A multiplication sums the bytes of a word, and no sum is past 240.
		var before [8]uint64
		before[1] = g.pairs[0] * eachByte >> 56
		before[2] = (g.pairs[0] + g.pairs[1]) * eachByte >> 56
		before[3] = (g.pairs[0] + g.pairs[1] + g.pairs[2]) * eachByte >> 56
		before[4] = (g.pairs[0] + g.pairs[1] + g.pairs[2] + g.pairs[3]) * eachByte >> 56
		open := (g.pairs[0] + g.pairs[1] + g.pairs[2] + g.pairs[3] + g.pairs[4]) * eachByte >> 56
		if open == 0 {
			return left
		}
		pair := uint64(source.Below(int(open)))
		word := (4 - (pair-before[1])>>63 - (pair-before[2])>>63 - (pair-before[3])>>63 - (pair-before[4])>>63) & 7
		pair -= before[word]
		sums := g.pairs[word] * eachByte
		isPast := ((sums | eachByte<<7) - (pair+1)*eachByte) & (eachByte << 7)
		shift := uint(bits.TrailingZeros64(isPast)) & 56
		group := (uint(word)*8 + shift/8) & 63

		free, count := uint64(uint32(g.groups[group])), g.groups[group]>>32
		t := takings[count&7][(pair-sums<<8>>shift)&7]
		g.groups[group] = (count-2)<<32 | free>>(t.staying[0]&63)&255 | free>>(t.staying[1]&63)&255<<8
		g.pairs[word] -= (2*count - 3) << shift
		byFirst, bySecond := p.liftTwo(&g.position, uint8(free>>(t.first&63)), uint8(free>>(t.second&63)))

		// Few moves free more than three tiles. Always handling three costs less than a mispredicted branch.
		if used := byFirst.bits + bySecond.bits; used <= 24 {
			freed := byFirst.tiles | bySecond.tiles<<(byFirst.bits&63) | spareTile*0x010101<<used
			p.notice(&g, uint8(freed))
			p.notice(&g, uint8(freed>>8))
			p.notice(&g, uint8(freed>>16))
			continue
		}
		for _, list := range [...]tileList{byFirst, bySecond} {
			for place := uint64(0); place < list.bits; place += 8 {
				p.notice(&g, uint8(list.tiles>>place))
			}
		}
	}
}
