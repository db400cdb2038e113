package dealer1

import (
	"math/bits"
	"slices"

	"github.com/mahsmith/mahsmith/gen/random"
)

// consideredTiles is how many of a group's free tiles the careful player looks at.
const consideredTiles = 8

// A score packs these fields, from the highest bits down: the pair's worth, a random tie-breaker (its lot), its two
// tiles so that no two pairs tie, and their indices in the group's free list. No pair has a score of zero.
const (
	placeBits, tileBits, lotBits = 3, 12, 16 // a tile's bits hold boards.MaxTiles

	tilesShift = 2 * placeBits
	lotShift   = tilesShift + 2*tileBits
	worthShift = lotShift + lotBits
)

// drawLots returns the highest score among the pairs of some free tiles, or the score so far if that is higher.
func drawLots(free []int, worths *[consideredTiles]uint64, salt, score uint64) uint64 {
	for i := 1; i < len(free); i++ {
		for j, partner := range free[:i] {
			worth := worths[i] + worths[j]
			if worth < score>>worthShift {
				continue
			}
			tiles := uint64(free[i]<<tileBits | partner)
			lot := random.New(random.Seed(tiles), salt).Next() >> (64 - lotBits)
			score = max(score, worth<<worthShift|lot<<lotShift|tiles<<tilesShift|uint64(i<<placeBits|j))
		}
	}
	return score
}

// carefulPair takes a kind whose remaining tiles are all free, or else the pair that opens most.
//
// It knows the free tiles and how many of each kind are left, and nothing else. Even the groups' numbers could
// depend on buried faces, so ties go by a lot that is drawn from the two tiles' places.
func (p *Player) carefulPair(source *random.Source) (group, i, j int) {
	salt := source.Next()
	score := p.bestOfWholeKinds(salt)
	if score == 0 {
		score = p.bestByWorth(salt)
	}
	const tileMask, placeMask = 1<<tileBits - 1, 1<<placeBits - 1
	return p.groups[score>>tilesShift&tileMask], int(score >> placeBits & placeMask), int(score & placeMask)
}

func (p *Player) considered(group int) []int {
	return p.free[group][:min(len(p.free[group]), consideredTiles)]
}

func (p *Player) bestOfWholeKinds(salt uint64) (score uint64) {
	var equalWorths [consideredTiles]uint64
	for word, groups := range p.playable {
		for groups &= p.whole[word]; groups != 0; groups &= groups - 1 {
			free := p.considered(word<<6 + bits.TrailingZeros64(groups))
			score = drawLots(free, &equalWorths, salt, score)
		}
	}
	return score
}

// bestByWorth draws lots only in the groups that have a pair of the highest worth.
func (p *Player) bestByWorth(salt uint64) (score uint64) {
	highest := uint64(0)
	for word, groups := range p.playable {
		for stale := groups &^ p.judged[word]; stale != 0; stale &= stale - 1 {
			p.judge(word<<6 + bits.TrailingZeros64(stale))
		}
		p.judged[word] |= groups
		for ; groups != 0; groups &= groups - 1 {
			highest = max(highest, p.judgements[word<<6+bits.TrailingZeros64(groups)].bestPair)
		}
	}
	for word, groups := range p.playable {
		for ; groups != 0; groups &= groups - 1 {
			group := word<<6 + bits.TrailingZeros64(groups)
			if j := &p.judgements[group]; j.bestPair == highest {
				score = drawLots(p.considered(group), &j.tiles, salt, max(score, highest<<worthShift))
			}
		}
	}
	return score
}

// A judgement is the worth of a group's considered tiles, and of the best pair among them.
type judgement struct {
	tiles    [consideredTiles]uint64
	bestPair uint64
}

func (p *Player) judge(group int) {
	j := &p.judgements[group]
	var first, second uint64
	for i, tile := range p.considered(group) {
		worth := uint64(p.worth(tile))
		j.tiles[i] = worth
		second = max(second, min(first, worth))
		first = max(first, worth)
		p.judgedIn[p.bandOf[tile]] |= 1 << (group & 63)
	}
	j.bestPair = first + second
}

// changeBand drops the worths and judgements that depend on a tile that has left.
func (p *Player) changeBand(tile int) {
	band := p.bandOf[tile]
	p.changes[band]++
	for word := range p.judged {
		p.judged[word] &^= p.judgedIn[band]
	}
	p.judgedIn[band] = 0
}

// A knownWorth holds while its tile's band has had so many changes.
type knownWorth struct{ worth, changes int }

func (p *Player) findBands() {
	n := len(p.graph.Tiles)
	p.bandOf, p.worths = slices.Repeat([]int{none}, n), make([]knownWorth, n)
	var spread func(tile int)
	spread = func(tile int) {
		p.bandOf[tile] = len(p.changes) - 1
		for _, side := range [...][]int{p.graph.Left[tile], p.graph.Right[tile]} {
			for _, neighbour := range side {
				if p.bandOf[neighbour] == none {
					spread(neighbour)
				}
			}
		}
	}
	for tile := range n {
		if p.bandOf[tile] == none {
			p.changes = append(p.changes, 1)
			p.judgedIn = append(p.judgedIn, 0)
			spread(tile)
		}
	}
}

// worth is what lifting a tile opens: the stacks under it and the row that it ends.
func (p *Player) worth(tile int) int {
	const aTileUnder = 3
	known := &p.worths[tile]
	if changes := p.changes[p.bandOf[tile]]; known.changes != changes {
		stacks := aTileUnder * len(p.graph.Below[tile]) * p.graph.Tiles[tile].Z
		*known = knownWorth{stacks + p.rowFrom(tile, p.graph.Left) + p.rowFrom(tile, p.graph.Right), changes}
	}
	return known.worth
}

// rowFrom counts the tiles that follow on one side.
func (p *Player) rowFrom(tile int, side [][]int) (length int) {
	for neighbours := side[tile]; len(neighbours) > 0; {
		if p.position.Has(neighbours[0]) {
			length++
			neighbours = side[neighbours[0]]
		} else {
			neighbours = neighbours[1:]
		}
	}
	return length
}
