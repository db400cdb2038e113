package solve

import (
	"math/rand/v2"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
)

// Random bits come from fixed lists, starting at one of chanceOffsets offsets.
const chanceOffsets = 1024

var (
	oneInTwo   = sync.OnceValue(func() []word { return randomWords(1) })
	oneInEight = sync.OnceValue(func() []word { return randomWords(3) })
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
// that wins. If none does, it plays variations of the best game, for some rounds. Lanes can't pair the tiles of a wide
// kind, so with any of those it plays one game.
func (s *search) playMany(n node, rounds int) bool {
	if n.left == 0 || len(n.mates) > 0 {
		return s.playOut(n)
	}
	for kind, ways := range n.ways {
		s.lanes.setWays(kind, ways, ways)
		if ways.ways() > 1 {
			*s.lanes.wordAt(uint32(kind*quadSize + markedAt)) = everyLane
		}
	}
	for round := 0; ; round++ {
		won, visits := s.lanes.play(s.chances)
		s.steps += int64(visits*6/10 + 60) // about what as many steps of a scan take
		if !won.isZero() {
			s.keepLane(n, won.firstLane())
			return true
		}
		if round == rounds {
			break
		}
		s.varyLane(n, s.lanes.furthest())
	}
	if rounds > 0 {
		s.learnFromLane(n, s.lanes.furthest())
	}
	return false
}

func (s *search) chances() []word { return oneInTwo()[s.below(chanceOffsets):] }

// varyLane has every lane begin from one game's choices. A kind that was cleared keeps its way in half of the lanes.
// One that was left half done may be what lost the game, so some lanes must pair it another way.
func (s *search) varyLane(n node, l lane) {
	keeps, bans := s.chances(), oneInEight()[s.below(chanceOffsets):]
	for kind, ways := range n.ways {
		if ways.ways() < 2 {
			continue
		}
		way, isCleared := s.lanes.choiceIn(l, kind)
		changed, other := bans[kind], ways&^way
		if isCleared {
			changed, other = keeps[kind], way
		}
		q := s.lanes.quadOf(kind)
		for part := range parts {
			for i := range 3 {
				q[waysAt+i*parts+part] = changed[part]&-uint64(other>>i&1) | ^changed[part]&-uint64(ways>>i&1)
			}
			q[markedAt+part] = allLanes
			if other.ways() == 1 {
				q[markedAt+part] = ^changed[part]
			}
		}
	}
}

// learnFromLane has the search try a game's choices first, and branch sooner on the kinds that it left half done.
func (s *search) learnFromLane(n node, l lane) {
	for kind, ways := range n.ways {
		way, isCleared := s.lanes.choiceIn(l, kind)
		s.favoured[kind] = way
		if way != 0 && !isCleared && ways.ways() > 1 {
			s.blame[kind] += blameForAFailure
		}
	}
}

func (s *search) keepLane(n node, l lane) {
	game := s.copyOf(n.scan)
	defer s.giveBack(game)
	for _, kind := range undecided(game, s.lists[:0]) {
		game.kinds[kind].rule, _ = s.lanes.choiceIn(l, kind)
	}
	s.keepPairing(game)
}
