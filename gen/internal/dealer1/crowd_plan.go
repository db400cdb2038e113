package dealer1

import (
	"slices"
)

// The best of the crowd look for a step, as docs/fair.md defines it: whole kinds, all in view, that can be cleared by
// themselves. That a kind is wholly in view can be told by counting, so this reads no covered face either.

// mostPlannedTiles keeps a plan to what a person can hold in mind.
const mostPlannedTiles = 4

// planStep leaves the moves of a step of up to two kinds in c.step, if there is one.
func (c *Crowd) planStep(mostKinds int) bool {
	var candidates [16]uint16
	inView := candidates[:0]
	for _, pair := range c.pairs {
		kind := c.kinds[pair.kind]
		if kind.blocked == 0 {
			c.step = append(c.step, [2]uint16{c.listed[kind.first].tile, c.listed[kind.first+1].tile})
			return true
		}
		if pair.i == 1 && len(inView) < cap(inView) && c.isInView(pair.kind) {
			inView = append(inView, pair.kind)
		}
	}
	var memory [2 * mostPlannedTiles]uint16
	for _, k := range inView {
		if c.clears(c.appendStanding(memory[:0], k)) {
			return true
		}
	}
	for _, k := range inView {
		if mostKinds > 1 && c.clearsWithNeighbour(c.appendStanding(memory[:0], k)) {
			return true
		}
	}
	return false
}

func (c *Crowd) isInView(k uint16) bool {
	kind := c.kinds[k]
	isCovered := func(tile uint16) bool {
		isHidden := c.isDown != nil && c.isDown[tile] && c.blocks[tile] < goneWeight && opens[c.blocks[tile]] == 0
		return c.blocks[tile]&^goneWeight >= overWeight || isHidden
	}
	return kind.free+kind.blocked <= mostPlannedTiles &&
		!slices.ContainsFunc(c.members[kind.first:][:kind.size], isCovered)
}

func (c *Crowd) appendStanding(tiles []uint16, k uint16) []uint16 {
	kind := c.kinds[k]
	for _, tile := range c.members[kind.first:][:kind.size] {
		if c.blocks[tile] < goneWeight {
			tiles = append(tiles, tile)
		}
	}
	return tiles
}

// clearsWithNeighbour finds the first of the tiles that is shut in, and reports whether they can all be cleared
// together with the kind of one of its neighbours.
func (c *Crowd) clearsWithNeighbour(tiles []uint16) bool {
	shut := tiles[slices.IndexFunc(tiles, func(tile uint16) bool { return opens[c.blocks[tile]] == 0 })]
	for _, side := range [...]int16{c.spots[shut].left, c.spots[shut].right} {
		other := c.kindOf[side]
		if c.blocks[side] < overWeight && other != c.kindOf[shut] && c.isInView(other) &&
			c.clears(c.appendStanding(tiles, other)) {
			return true
		}
	}
	return false
}

// clears tries the ways to take some tiles in pairs, and leaves the board as it was.
func (c *Crowd) clears(tiles []uint16) bool {
	isDone := true
	for i, a := range tiles {
		isDone = isDone && c.blocks[a] >= goneWeight
		if opens[c.blocks[a]] == 0 {
			continue
		}
		for _, b := range tiles[:i] {
			if opens[c.blocks[b]] == 0 || c.kindOf[a] != c.kindOf[b] {
				continue
			}
			c.shift(a, b, 1)
			isCleared := c.clears(tiles)
			c.shift(a, b, 255)
			if isCleared {
				c.step = append(c.step, [2]uint16{a, b})
				return true
			}
		}
	}
	return isDone
}

// shift lifts two tiles on trial when sign is 1, and puts them back when it is 255, which is -1 in a byte.
func (c *Crowd) shift(a, b uint16, sign uint8) {
	for _, tile := range [...]uint16{a, b} {
		c.blocks[tile] ^= goneWeight
		for _, list := range [...][]crowdRelease{c.spots[tile].releases[:], c.spots[tile].more} {
			for _, r := range list {
				c.blocks[r.tile] -= sign * r.weight
			}
		}
	}
}

func (c *Crowd) nextOfStep() openPair {
	move := c.step[len(c.step)-1]
	c.step = c.step[:len(c.step)-1]
	kind := c.kinds[c.kindOf[move[0]]]
	listed := c.listed[kind.first:][:kind.free]
	i := slices.IndexFunc(listed, func(f freeTile) bool { return f.tile == move[0] })
	j := slices.IndexFunc(listed, func(f freeTile) bool { return f.tile == move[1] })
	return openPair{kind: c.kindOf[move[0]], i: uint8(max(i, j)), j: uint8(min(i, j))}
}
