package solve

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
)

// These were tuned on shuffles of five layouts. The speed is not sensitive to any of them, as long as the search
// prefers kinds that have lost a way.
const (
	firstPatience = 25
	nodesPerGames = 32
	nodesPerOrder = 4 // a new order of visits saves passes, but finding it takes a scan

	roundsAtTheRoot, roundsBelow = 3, 1 // of variations on the best game

	annealingSteps, learningSteps = 1, 16 // with wide kinds, for each step of the search

	// Blame is in whole numbers, so that every platform takes the same steps.
	blameAtFirst, blameForAWay, blameForAFailure = 200, 50, 100
	blameForImpact                               = 20 // for each way that a split of the kind ruled out
)

// A node is a set of decisions. Its scan is real play: what follows from the
// kinds whose pairing is fixed, and from moves that are safe under any pairing.
type node struct {
	*scan
	ways []rule // for each kind, the pairings not yet ruled out
}

// A search decides one deal after another on one board.
type search struct {
	table
	budget    int64
	random    rand.PCG
	blame     []int  // how often each kind has failed, lately
	favoured  []rule // for each kind, the way of the best game of late
	lanes     lanes
	annealing annealing
	learner   *learner
	halves    [2]half
	nodes     int // since the last restart
	patience  int // failures left before a restart
	lists     []int
	options   []int
	wayStack  []rule
	mates     []int // the winning pairing
}

func (s *search) below(n int) int { return int((s.random.Uint64() >> 32) * uint64(n) >> 32) }

// decide leaves a winning pairing in s.mates after Yes.
func (s *search) decide(members [][]int, budget int64) boards.Verdict {
	s.lay(members)
	s.budget = budget
	s.wayStack = s.wayStack[:0]
	s.random.Seed(1, 2)
	s.blame = make([]int, len(members))
	s.favoured = make([]rule, len(members))
	s.annealing = annealing{}
	s.learner = nil
	root := node{ways: make([]rule, len(members))}
	for kind, tiles := range members {
		root.ways[kind] = anyWay
		if len(tiles) == 2 {
			root.ways[kind] = firstWay
		}
	}
	root.scan = s.start(func(kind int) rule { return inPlay(root.ways[kind]) })
	defer s.giveBack(root.scan)

	if len(root.mates) > 0 && s.playOut(root) {
		return boards.Yes
	}
	s.lanes.lay(&s.table)
	if !s.survey(root) {
		return boards.No
	}
	if s.steps <= s.budget && s.playMany(root, 0) {
		return boards.Yes
	}
	searchBegan := int64(0)
	for patience := firstPatience; s.steps <= s.budget; patience += patience/4 + 1 {
		if !s.tighten(root) {
			return boards.No
		}
		if len(root.mates) > 0 {
			if verdict := s.tryWideMethods(s.steps - searchBegan); verdict != boards.Undecided {
				return verdict
			}
		}
		searchBegan = s.steps
		s.patience = patience
		s.nodes = 0
		if verdict := s.explore(root); verdict != boards.Undecided {
			return verdict
		}
		for kind := range s.blame {
			s.blame[kind] = s.blame[kind] * 7 / 10
		}
	}
	return boards.Undecided
}

// tryWideMethods gives annealing and the learner a turn each, in proportion to the search's last one.
func (s *search) tryWideMethods(searched int64) boards.Verdict {
	if s.anneal(min(s.steps+annealingSteps*searched, s.budget)) {
		return boards.Yes
	}
	if !canLearn(s.members) {
		return boards.Undecided
	}
	if s.learner == nil {
		s.learner = newLearner(s.graph, s.members)
	}
	before := s.learner.Steps
	verdict := s.learner.Run(before + min(learningSteps*searched, s.budget-s.steps))
	s.steps += s.learner.Steps - before
	if verdict == boards.Yes {
		s.mates = s.learner.pairing()
	}
	return verdict
}

// inPlay is the rule of real play for a kind with these ways left.
func inPlay(ways rule) rule {
	if ways.ways() == 1 {
		return ways
	}
	return allFree
}

// undecided appends the kinds that are still waiting for a decision.
func undecided(s *scan, list []int) []int {
	for kind, k := range s.kinds {
		if k.rule == allFree && k.lifted == 0 {
			list = append(list, kind)
		}
	}
	return list
}

// explore decides a narrowed node, unless patience or the budget runs out. What
// it rules out stays ruled out in n.
func (s *search) explore(n node) boards.Verdict {
	for {
		hasOrder := s.nodes%nodesPerOrder != 0 && len(n.mates) == 0 && s.lanes.keepOrder(n)
		if !hasOrder && !s.survey(n) {
			s.patience--
			return boards.No
		}
		s.nodes++
		gamesAreDue := s.nodes == 1 || s.nodes%nodesPerGames == 0 || n.left == 0 || len(n.mates) > 0
		rounds := roundsBelow
		if s.nodes == 1 {
			rounds = roundsAtTheRoot
		}
		if gamesAreDue && s.playMany(n, rounds) {
			return boards.Yes
		}
		if s.patience < 0 || s.steps > s.budget {
			return boards.Undecided
		}
		kind := s.mostBlamed(n)
		if kind == noKind {
			return boards.No
		}
		if s.isWide(kind) {
			return s.exploreWide(n, kind)
		}
		if verdict := s.split(n, kind); verdict != boards.No || n.ways[kind] == 0 {
			return verdict
		}
		if !s.settle(n) {
			return boards.No
		}
	}
}

// split branches on a kind: one of its ways against the others. It narrows both branches at once, and if both survive,
// explores the first. After No, n has the ways of the branch that is still open, or no way for that kind.
func (s *search) split(n node, kind int) boards.Verdict {
	mark := len(s.wayStack)
	defer func() { s.wayStack = s.wayStack[:mark] }()
	s.wayStack = append(append(s.wayStack, n.ways...), n.ways...)
	one, others := s.wayStack[mark:][:len(n.ways)], s.wayStack[mark+len(n.ways):]
	one[kind] = s.pickWay(cmp.Or(s.favoured[kind]&n.ways[kind], n.ways[kind]))
	others[kind] &^= one[kind]
	oneHolds, othersHold := s.narrow(n, one, others)
	s.blame[kind] += blameForImpact * (2*countWays(n.ways) - countWays(one) - countWays(others))

	switch {
	case oneHolds && othersHold:
		child := node{s.copyOf(n.scan), one}
		defer s.giveBack(child.scan)
		if s.settle(child) {
			if verdict := s.explore(child); verdict != boards.No {
				return verdict
			}
		}
		copy(n.ways, others)
	case oneHolds:
		copy(n.ways, one)
	case othersHold:
		copy(n.ways, others)
	default:
		s.patience--
		s.blame[kind] += blameForAFailure
		n.ways[kind] = 0
	}
	return boards.No
}

func countWays(ways []rule) (count int) {
	for _, r := range ways {
		count += r.ways()
	}
	return count
}

// exploreWide tries each partner for one tile, the free and the high ones first.
func (s *search) exploreWide(n node, kind int) boards.Verdict {
	tiles := s.unpaired(n.scan, kind, true, s.unpaired(n.scan, kind, false, nil))
	slices.Reverse(tiles)
	for _, partner := range tiles[1:] {
		verdict := s.descend(n, kind, func(child node) {
			child.mates[tiles[0]] = int16(partner)
			child.mates[partner] = int16(tiles[0])
		})
		if verdict != boards.No {
			return verdict
		}
	}
	return boards.No
}

// descend explores a copy of n in which choose has decided something about kind.
func (s *search) descend(n node, kind int, choose func(child node)) boards.Verdict {
	mark := len(s.wayStack)
	s.wayStack = append(s.wayStack, n.ways...)
	child := node{s.copyOf(n.scan), s.wayStack[mark:]}
	defer func() {
		s.giveBack(child.scan)
		s.wayStack = s.wayStack[:mark]
	}()
	choose(child)
	s.run(child.scan, s.loosen(child.scan, kind, inPlay(child.ways[kind]), s.work[:0]))
	if s.tighten(child) {
		return s.explore(child)
	}
	s.patience--
	s.blame[kind] += blameForAFailure
	return boards.No
}

func (s *search) mostBlamed(n node) int {
	best := noKind
	most := -1
	s.lists = undecided(n.scan, s.lists[:0])
	for _, kind := range s.lists {
		score := s.blame[kind] + blameAtFirst
		if n.ways[kind] != anyWay {
			score *= 2
		}
		if score > most {
			best, most = kind, score
		}
	}
	return best
}

func (s *search) pickWay(ways rule) rule {
	for skip := s.below(ways.ways()); skip > 0; skip-- {
		ways &= ways - 1
	}
	return 1 << bits.TrailingZeros8(uint8(ways))
}
