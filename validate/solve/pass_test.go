package solve

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/rules"
)

// Where the machine has vector passes, their portable twins must leave the same bits.
func TestPassesAgreeWithTheirPortableTwins(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for _, id := range []string{"turtle", "hourglass", "sun"} {
		tiles := library.Get(id).Tiles
		for round := range 40 {
			graph, err := rules.NewGraph(tiles)
			if err != nil {
				t.Fatal(err)
			}
			dealt := table{graph: graph}
			dealt.lay(slices.Collect(slices.Chunk(random.Perm(len(tiles)), 4)))
			var native, portable lanes
			for _, l := range []*lanes{&native, &portable} {
				l.lay(&dealt)
				l.follow(node{scan: &scan{position: graph.Start()}}, nil)
				l.order = nil
				for tile := range tiles {
					l.order = append(l.order, uint32(tile))
				}
				l.reset()
			}
			for kind := range dealt.members {
				for i := waysAt; i < quadSize; i++ {
					native.quadOf(kind)[i] = random.Uint64() | random.Uint64() | random.Uint64()
				}
			}
			copy(portable.cells, native.cells)

			a, b := sweep{running: everyLane}, sweep{running: everyLane}
			for pass := range 30 {
				var kept, keptByTwin int
				if round%2 == 0 {
					kept = scanPass(native.cells, native.checks, native.active, &a)
					keptByTwin = portableScanPass(portable.cells, portable.checks, portable.active, &b)
				} else {
					chances := oneInTwo()[pass:]
					kept = gamePass(native.cells, native.checks, native.active, &a, chances)
					keptByTwin = portableGamePass(portable.cells, portable.checks, portable.active, &b, chances)
				}
				native.active, portable.active = native.active[:kept], portable.active[:keptByTwin]
				if a != b || !slices.Equal(native.active, portable.active) ||
					!slices.Equal(native.cells, portable.cells) {
					t.Fatalf("%s, round %d: pass %d differs", id, round, pass)
				}
				if pass == 0 && a.moving.isZero() {
					t.Fatalf("%s, round %d: nothing moved", id, round)
				}
			}
		}
	}
}
