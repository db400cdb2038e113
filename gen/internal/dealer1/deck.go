package dealer1

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A facePair is two matching faces, by number.
type facePair [2]uint16

// A numberedDeck has its faces in one list, group after group.
type numberedDeck struct {
	*faces.Deck
	faces   []string
	groupOf []int
	starts  []int // where each group begins among the faces, and where the last ends
}

func number(deck *faces.Deck) *numberedDeck {
	d := &numberedDeck{Deck: deck, starts: []int{0}}
	for group, list := range deck.Groups() {
		d.faces = append(d.faces, list...)
		d.groupOf = append(d.groupOf, slices.Repeat([]int{group}, len(list))...)
		d.starts = append(d.starts, len(d.faces))
	}
	return d
}

// groupSizes says how many of a board's pairs each group gets, in the memory of sizes.
func (d *numberedDeck) groupSizes(source *random.Source, pairs int, sizes []int) []int {
	groups, full := len(d.starts)-1, d.Copies/2
	sizes = slices.Grow(sizes[:0], 2*groups)[:groups]
	turns := sizes[groups : 2*groups] // the order of the groups, in spare room so that a deal allocates nothing
	for group := range turns {
		sizes[group] = 0
		turns[group] = group
	}
	plain := turns[:len(d.Faces)]
	share := 1
	switch {
	case d.InTurn() || pairs >= groups*full:
		for group := range sizes {
			sizes[group] = pairs / groups
		}
		pairs %= groups
		if !d.InTurn() && pairs > 0 {
			random.Shuffle(source, plain)
		}
	case d.Bonus():
		random.Shuffle(source, plain)
		if 2*pairs >= groups*full {
			for group := len(plain); group < groups; group++ {
				sizes[group] = full
				pairs -= full
			}
		}
		share = full
	default:
		random.Shuffle(source, turns)
		share = full
	}
	for _, group := range turns {
		given := min(share, pairs)
		sizes[group] += given
		pairs -= given
	}
	return sizes
}

// pairs appends each group's pairs, going round the group's faces.
func (d *numberedDeck) pairs(source *random.Source, sizes []int, list []facePair) []facePair {
	for group, size := range sizes {
		first := uint16(d.starts[group])
		end := uint16(d.starts[group+1])
		face := first
		if faces := int(end - first); size > 0 && faces > 2*size { // or the last of a long list would never be dealt
			face += uint16(source.Below(faces))
		}
		next := func() uint16 {
			taken := face
			face++
			if face == end {
				face = first
			}
			return taken
		}
		for range size {
			list = append(list, facePair{next(), next()})
		}
	}
	return list
}

// fixedPairs returns a board's pairs if finding them draws nothing from the stream, as with a full set, or else nil.
func (d *numberedDeck) fixedPairs(count int) []facePair {
	source := random.New(0, 0)
	pairs := d.pairs(source, d.groupSizes(source, count, nil), nil)
	if *source != *random.New(0, 0) {
		return nil
	}
	return pairs
}

// Shuffled lays a deck's faces for n tiles in plain random order.
func Shuffled(deck *faces.Deck, n int, seed random.Seed) []string {
	d := number(deck)
	source := random.New(seed, random.Hash("shuffled"))
	dealt := make([]string, 0, n)
	for _, pair := range d.pairs(source, d.groupSizes(source, n/2, nil), nil) {
		dealt = append(dealt, d.faces[pair[0]], d.faces[pair[1]])
	}
	random.Shuffle(source, dealt)
	return dealt
}

const refillCount = 512

// Refills returns the faces that arrive in a Blitz game, in order.
func Refills(seed random.Seed) []string {
	plain := faces.Plain()
	source := random.New(seed, random.Hash("refills"))
	stream := make([]string, refillCount)
	for i := range stream {
		stream[i] = random.Pick(source, plain)
	}
	return stream
}
