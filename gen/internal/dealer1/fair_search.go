package dealer1

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
)

// This file is for shapes on which the builder keeps getting stuck.

var (
	// ErrNoFairDeal is wrapped by every proof that there is none.
	ErrNoFairDeal = errors.New("there is no fair deal")
	// ErrNoneFound is no proof.
	ErrNoneFound = errors.New("no fair deal was found: the board is too narrow or too tall to keep whole kinds in view")
)

func noFairDeal(allFree bool, reason string, args ...any) error {
	depth := ""
	if allFree {
		depth = " of depth 0"
	}
	return fmt.Errorf("%w%s: %s", ErrNoFairDeal, depth, fmt.Sprintf(reason, args...))
}

func someKinds(count int) string {
	if count == 1 {
		return "kind"
	}
	return fmt.Sprint(count, " kinds")
}

// refuteFairness tries to prove by counting that there is no fair deal. If only covering is considered, any step can be
// split into steps of one kind. So the first k kinds must fit among the tiles that k rounds bring into view, and
// likewise the last k kinds at the bottom.
func refuteFairness(g *rules.Graph, risingSizes []int, depth int) error {
	covering := g.WithoutSides()
	fromTop, _ := rounds(covering)
	if tallest := slices.Max(fromTop) + 1; tallest > len(risingSizes) {
		return noFairDeal(false,
			"each tile of a stack needs a kind of its own, and there is a stack of %d; the kinds are %d",
			tallest, len(risingSizes))
	}
	reach := "be in view"
	if depth == 0 {
		fromTop, _ = rounds(g)
		reach = "come free"
	}
	if kinds, need, have := shortfall(fromTop, risingSizes); kinds > 0 {
		return noFairDeal(depth == 0, "the first %s to go would need %d tiles, and only %d can %s by then",
			someKinds(kinds), need, have, reach)
	}
	if kinds, need, have := shortfall(urgencies(covering), risingSizes); kinds > 0 {
		return noFairDeal(false, "the last %s to go would need %d tiles, and only %d lie low enough",
			someKinds(kinds), need, have)
	}
	return nil
}

// shortfall returns the least number of kinds that need more tiles than that many rounds have, or 0.
func shortfall(roundOf, risingSizes []int) (kinds, need, have int) {
	inRound := make([]int, len(roundOf))
	for _, round := range roundOf {
		inRound[round]++
	}
	for round, size := range risingSizes {
		need += 2 * size
		have += inRound[round]
		if have < need {
			return round + 1, need, have
		}
	}
	return 0, 0, 0
}

// A plan empties the nameless board in steps of one kind.
type plan struct {
	order []boards.Move
	sizes []int // the pairs of each step
}

type planSearch struct {
	*fairShape
	plan
	allFree  bool  // a kind's tiles must be free from its start, not only in view
	byUrgent []int // the tiles, most urgent first
	gone     []byte
	failed   map[string]bool
	budget   int
}

// searchPlan tries every plan, within a budget. Where any steps empty a nameless board, steps of one kind do.
func searchPlan(shape *fairShape, risingSizes []int, allFree bool) (*plan, error) {
	const tileVisits = 100_000_000
	n := len(shape.graph.Tiles)
	s := &planSearch{fairShape: shape, allFree: allFree, gone: make([]byte, n), failed: map[string]bool{}}
	s.budget = tileVisits / max(n, 100)
	s.byUrgent = slices.Clone(shape.graph.Rising)
	slices.SortStableFunc(s.byUrgent, func(a, b int) int { return shape.urgencies[1][b] - shape.urgencies[1][a] })
	switch {
	case s.nextKind(risingSizes):
		return &s.plan, nil
	case s.budget < 0:
		return nil, ErrNoneFound
	case s.apart:
		return nil, noFairDeal(
			allFree, "with pairs kept apart, every way to take the tiles a kind at a time gets stuck",
		)
	}
	return nil, noFairDeal(allFree, "every way to take the tiles a kind at a time gets stuck")
}

func (s *planSearch) stands(tile int) bool { return s.gone[tile] == 0 }

func (s *planSearch) isOpen(tile int) bool {
	return !slices.ContainsFunc(s.graph.Left[tile], s.stands) || !slices.ContainsFunc(s.graph.Right[tile], s.stands)
}

func (s *planSearch) nextKind(sizes []int) bool {
	if len(sizes) == 0 {
		return true
	}
	key := fmt.Sprint(sizes) + string(s.gone)
	if s.failed[key] {
		return false
	}
	reach := slices.DeleteFunc(slices.Clone(s.byUrgent), func(tile int) bool {
		return !s.stands(tile) || slices.ContainsFunc(s.graph.Above[tile], s.stands) || s.allFree && !s.isOpen(tile)
	})
	for i, size := range slices.Backward(sizes) {
		if i > 0 && sizes[i-1] == size {
			continue
		}
		s.sizes = append(s.sizes, size)
		if s.nextPair(reach, size, slices.Delete(slices.Clone(sizes), i, i+1)) {
			return true
		}
		s.sizes = s.sizes[:len(s.sizes)-1]
	}
	s.failed[key] = true
	return false
}

func (s *planSearch) nextPair(reach []int, pairs int, laterSizes []int) bool {
	if pairs == 0 {
		return s.nextKind(laterSizes)
	}
	free := slices.DeleteFunc(slices.Clone(reach), func(tile int) bool { return !s.stands(tile) || !s.isOpen(tile) })
	for i, a := range free {
		for _, b := range free[:i] {
			s.budget--
			if s.budget < 0 {
				return false
			}
			if s.apart && slices.Contains(s.touching[a], b) {
				continue
			}
			s.gone[a], s.gone[b] = 1, 1
			s.order = append(s.order, boards.Move{a, b})
			if s.nextPair(reach, pairs-1, laterSizes) {
				return true
			}
			s.gone[a], s.gone[b] = 0, 0
			s.order = s.order[:len(s.order)-1]
		}
	}
	return false
}
