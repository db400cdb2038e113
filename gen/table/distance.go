package table

import "sync"

// Missing returns the fewest tiles that the hand must gain to go out: 0 for a
// winning hand, and 1 for a ready one.
func (h Hand) Missing() int {
	plan := costsOf(h.Held[:9], true)
	for _, more := range [...]*costs{
		costsOf(h.Held[9:18], true), costsOf(h.Held[18:27], true), costsOf(h.Held[27:], false),
	} {
		joined := plan.with(more)
		plan = &joined
	}
	return min(int(plan[4-len(h.Laid)][1]), h.pairsMissing(), h.orphansMissing())
}

const unreachable = 50

// pairsMissing counts four of a kind as one pair: the seven must differ.
func (h Hand) pairsMissing() int {
	pairs, singles := 0, 0
	for _, n := range h.Held {
		if n >= 2 {
			pairs++
		} else {
			singles += int(n)
		}
	}
	if len(h.Laid) > 0 {
		return unreachable
	}
	return 2*(7-pairs) - min(singles, 7-pairs)
}

func (h Hand) orphansMissing() int {
	held, paired := 0, 0
	for t, n := range h.Held {
		if n > 0 && Tile(t).isOrphan() {
			held++
			paired = max(paired, min(int(n)-1, 1))
		}
	}
	return 14 - held - paired
}

// costs[n] is how many tiles are missing for n sets, without and with the pair.
type costs [5][2]int8

var noCosts = costs{
	{unreachable, unreachable},
	{unreachable, unreachable},
	{unreachable, unreachable},
	{unreachable, unreachable},
	{unreachable, unreachable},
}

func (a *costs) with(b *costs) costs {
	joined := noCosts
	for i := range a {
		for j := range len(a) - i {
			to := &joined[i+j]
			to[0], to[1] = min(to[0], a[i][0]+b[j][0]), min(to[1], a[i][0]+b[j][1], a[i][1]+b[j][0])
		}
	}
	return joined
}

// suitCosts remembers each suit's holding, of which games meet some tens of thousands.
var suitCosts = struct {
	sync.RWMutex
	known map[uint32]*costs
}{known: map[uint32]*costs{}}

func costsOf(suit []int8, chows bool) *costs {
	key := uint32(len(suit))
	for _, n := range suit {
		if n < 0 || n > 4 { // no real hand, and it must not take a real one's place
			return computeCosts(suit, chows)
		}
		key = key*5 + uint32(n)
	}
	suitCosts.RLock()
	found := suitCosts.known[key]
	suitCosts.RUnlock()
	if found == nil {
		found = computeCosts(suit, chows)
		suitCosts.Lock()
		suitCosts.known[key] = found
		suitCosts.Unlock()
	}
	return found
}

// computeCosts goes rank by rank, keyed by the chows begun one and two ranks back.
// Three equal chows are three pungs, so two at a rank are enough.
func computeCosts(suit []int8, chows bool) *costs {
	empty := [3][3]costs{{noCosts, noCosts, noCosts}, {noCosts, noCosts, noCosts}, {noCosts, noCosts, noCosts}}
	best := empty
	best[0][0][0][0] = 0
	for rank, held := range suit {
		next := empty
		mostChows := 0
		if chows && rank < 7 {
			mostChows = 2
		}
		for state := range 9 {
			last, before := state/3, state%3
			for begun := range mostChows + 1 {
				step := noCosts
				for _, extra := range [...]struct{ tiles, sets, pair int }{{0, 0, 0}, {2, 0, 1}, {3, 1, 0}} {
					if needed := last + before + begun + extra.tiles; needed <= 4 {
						step[begun+extra.sets][extra.pair] = max(int8(needed)-held, 0)
					}
				}
				for sets, pair := range best[last][before].with(&step) {
					to := &next[begun][last][sets]
					to[0], to[1] = min(to[0], pair[0]), min(to[1], pair[1])
				}
			}
		}
		best = next
	}
	found := best[0][0]
	return &found
}
