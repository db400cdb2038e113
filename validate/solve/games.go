package solve

import (
	"math/bits"
	"math/rand/v2"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
)

// A move that is not safe is made with a chance of one in four in the first cautiousPasses passes, so that safe moves
// tend to go first, and of one in two after that.
const cautiousPasses = 7

// A pass takes its random bits from a fixed list, starting at one of chanceOffsets offsets.
const chanceOffsets = 64

var (
	oneInFour = sync.OnceValue(func() []word { return randomWords(2) })
	oneInTwo  = sync.OnceValue(func() []word { return randomWords(1) })
)

// randomWords returns words in which each bit is set with a chance of one in 2^halvings.
func randomWords(halvings uint64) []word {
	source := rand.NewPCG(3, halvings)
	words := make([]word, boards.MaxTiles+2+chanceOffsets)
	for i := range words {
		words[i] = everyLane
		for part := range words[i] {
			for range halvings {
				words[i][part] &= source.Uint64()
			}
		}
	}
	return words
}

// playMany plays a random game in every lane from the node that was last surveyed, and keeps the pairing of one
// that wins. Lanes can't pair the tiles of a wide kind, so with any of those it plays one game at a time.
func (s *search) playMany(n node) bool {
	if n.left == 0 || len(n.mates) > 0 {
		return s.playOut(n)
	}
	for kind, ways := range n.ways {
		s.lanes.setWays(kind, ways, ways)
		if ways.ways() > 1 {
			*s.lanes.wordAt(uint32(kind*quadSize + markedAt)) = everyLane
		}
	}
	won, visits := s.lanes.play(s.chances)
	s.steps += int64(visits*6/10 + 40) // about what as many steps of a scan take
	for part, lanes := range won {
		if lanes != 0 {
			s.keepLane(n, part, bits.TrailingZeros64(lanes))
			return true
		}
	}
	return false
}

func (s *search) chances(pass int) []word {
	if pass < cautiousPasses {
		return oneInFour()[s.below(chanceOffsets):]
	}
	return oneInTwo()[s.below(chanceOffsets):]
}

func (s *search) keepLane(n node, part, lane int) {
	game := s.copyOf(n.scan)
	defer s.giveBack(game)
	for _, kind := range undecided(game, s.lists[:0]) {
		var way rule
		for i := range 3 {
			way |= rule(s.lanes.quadOf(kind)[waysAt+i*parts+part]>>lane&1) << i
		}
		game.kinds[kind].rule = way
	}
	s.keepPairing(game)
}
