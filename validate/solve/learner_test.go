package solve

import (
	"math/rand/v2"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// Small deals never get as far as the learner, so it is tried by itself, and interrupted all the time.
func TestTheLearnerAgainstBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	count := map[boards.Verdict]int{}
	for range 3000 {
		tiles := boardtest.Cramped(random, 8+2*random.IntN(8)).Tiles
		size := 4 + 2*random.IntN(3)
		groups := random.Perm(len(tiles))
		for tile := range groups {
			groups[tile] /= size
		}
		graph, _ := rules.NewGraph(tiles)
		l := newLearner(graph, kindsOf(groups))
		verdict := boards.Undecided
		for turn := int64(1); verdict == boards.Undecided; turn++ {
			verdict = l.Run(l.Steps + 100*turn)
		}
		count[verdict]++
		if (verdict == boards.Yes) != boardtest.CanClear(tiles, groups) {
			t.Fatalf("%v %v: got %v", tiles, groups, verdict)
		}
		if verdict != boards.Yes {
			continue
		}
		if err := replay.New(tiles).Solves(playPairing(graph, l.pairing()), groups); err != nil {
			t.Fatalf("%v %v: %v", tiles, groups, err)
		}
	}
	if min(count[boards.Yes], count[boards.No]) < 300 {
		t.Errorf("the deals are too one-sided to test much: %v", count)
	}
}
