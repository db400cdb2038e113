package dealer1

import (
	"fmt"
	"slices"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A fair deal is made in three parts. The builder empties the nameless board in steps and shares kinds among each
// step's pairs, which makes it fair. The grader then plays it as a thinker would, which gives its true depth and
// the steps to record. This file asks both until it has deals of the depth that is wanted.

// AnyDepth stands where no depth is asked for.
const AnyDepth = -1

const mostKinds = 3

// A style is how the builder goes about a deal of some depth.
type style struct {
	kinds    int // in a step; with 0 it is one kind, all of it free at once
	chaining int // the bonus, in the builder's lottery, of a tile that the step itself has freed
	sharings int // ways to share out a step's pairs, of which the best is taken
}

var (
	styleOfDepth = [mostKinds + 1]style{{0, 0, 1}, {1, 8, 1}, {2, 30, 6}, {3, 140, 12}}
	usualStyle   = style{2, 12, 4}
)

// A fairDeal has a kind for each tile, and a solution that goes step by step.
type fairDeal struct {
	kindOf []int
	order  []boards.Move
	steps  []int // the moves in each
	depth  int
}

// A fairShape is what all fair deals of one shape share, given kinds of some sizes.
type fairShape struct {
	graph     *rules.Graph
	apart     bool
	touching  [][]int  // the tiles that share an edge with each
	urgencies [2][]int // by the cover rule alone, and with the side rule too
	refusal   error    // a quick proof that there is no fair deal
	searched  func() (*plan, error)
}

// newFairShape prepares a shape for kinds that have sizes[k] pairs each. The order of sizes makes no difference.
func newFairShape(g *rules.Graph, sizes []int, depth int, apart bool) *fairShape {
	sizes = slices.DeleteFunc(slices.Sorted(slices.Values(sizes)), func(size int) bool { return size == 0 })
	s := &fairShape{graph: g, apart: apart, touching: touchingTiles(g.Tiles)}
	s.urgencies = [2][]int{urgencies(g.WithoutSides()), urgencies(g)}
	s.refusal = refuteFairness(g, sizes, depth)
	s.searched = sync.OnceValues(func() (*plan, error) { return searchPlan(s, sizes, depth == 0) })
	return s
}

func touchingTiles(tiles []boards.Tile) [][]int {
	at := make(map[boards.Tile]int, len(tiles))
	for i, t := range tiles {
		at[t] = i
	}
	touching := make([][]int, len(tiles))
	for i, t := range tiles {
		for offset := -1; offset <= 1; offset++ {
			for _, spot := range [...]boards.Tile{
				t.Moved(-2, offset), t.Moved(2, offset), t.Moved(offset, -2), t.Moved(offset, 2),
			} {
				if other, found := at[spot]; found {
					touching[i] = append(touching[i], other)
				}
			}
		}
	}
	return touching
}

// A fairHand is the working memory for fair deals of one shape.
type fairHand struct {
	*fairShape
	builder *builder
	grader  *grader
	turns   []int // the kinds, in the order in which they leave
	effort  int   // builds that have got stuck lately

	wasTooMuch bool // the grader has run out of its budget
}

func (s *fairShape) newHand() *fairHand {
	return &fairHand{fairShape: s, builder: newBuilder(s), grader: newGrader(s.graph)}
}

// An OutOfDepth error says that fair deals were found, but none of the depth that was asked for.
type OutOfDepth struct{ Wanted, Reached int }

func (e OutOfDepth) Error() string {
	return fmt.Sprintf("no fair deal of depth %d was found; the nearest had depth %d", e.Wanted, e.Reached)
}

const (
	fairTries     = 3000
	pairLastTries = 300  // after this many, a lone pair may go at any time
	builtTries    = 1000 // if this many all get stuck, searchPlan takes over
)

// deal returns a fair deal in which kind k has sizes[k] pairs. The result is valid until the next call.
func (h *fairHand) deal(source *random.Source, sizes []int, how style, depth int) (fairDeal, error) {
	if h.refusal != nil {
		return fairDeal{}, h.refusal
	}
	reached := AnyDepth
	everBuilt := false
	for try := range fairTries {
		last := h.takeTurns(source, sizes, try < pairLastTries)
		switch {
		case h.builder.build(source, h.turns, sizes, how, h.effort):
			everBuilt = true
			h.effort /= 2
		case everBuilt || try < builtTries:
			h.effort++
			continue
		default:
			if err := h.followSearch(sizes); err != nil {
				return fairDeal{}, err
			}
		}
		deal, ok := h.grade(last)
		h.wasTooMuch = h.wasTooMuch || h.grader.budget < 0
		switch {
		case !ok:
		case depth == AnyDepth || deal.depth == depth:
			return deal, nil
		case reached == AnyDepth || distance(deal.depth, depth) < distance(reached, depth):
			reached = deal.depth
		}
	}
	if reached == AnyDepth {
		return fairDeal{}, ErrNoneFound
	}
	return fairDeal{}, OutOfDepth{depth, reached}
}

func distance(a, b int) int { return max(a-b, b-a) }

// takeTurns puts the kinds in a random order. If every kind has four tiles except one that has two, pairLast puts that
// kind last, so that a player need not be told which it is. It returns that kind, or none.
func (h *fairHand) takeTurns(source *random.Source, sizes []int, pairLast bool) (last int) {
	h.turns = h.turns[:0]
	var unusual []int
	for kind, size := range sizes {
		if size > 0 {
			h.turns = append(h.turns, kind)
		}
		if size > 0 && size != 2 {
			unusual = append(unusual, kind)
		}
	}
	random.Shuffle(source, h.turns)
	if pairLast && len(unusual) == 1 && sizes[unusual[0]] == 1 {
		place := slices.Index(h.turns, unusual[0])
		h.turns = append(slices.Delete(h.turns, place, place+1), unusual[0])
		return unusual[0]
	}
	// A board is narrowest at its end, which suits the small kinds.
	if h.effort > 8 && h.effort%2 == 0 {
		slices.SortStableFunc(h.turns, func(a, b int) int { return sizes[b] - sizes[a] })
	}
	return none
}

// followSearch gives each step of the searched plan the next kind of its size.
func (h *fairHand) followSearch(sizes []int) error {
	found, err := h.searched()
	if err != nil {
		return err
	}
	moves := found.order
	for _, size := range found.sizes {
		place := slices.IndexFunc(h.turns, func(kind int) bool { return sizes[kind] == size })
		for _, move := range moves[:size] {
			h.builder.name(move, h.turns[place])
		}
		h.turns = slices.Delete(h.turns, place, place+1)
		moves = moves[size:]
	}
	return nil
}

// grade refuses a deal whose steps are deeper with the pair last, or with pairs apart, than they would be without.
func (h *fairHand) grade(last int) (fairDeal, bool) {
	deal, ok := h.grader.grade(h.builder.kindOf, none, false)
	if !ok || last == none && !h.apart {
		return deal, ok
	}
	strict, ok := h.grader.grade(h.builder.kindOf, last, h.apart)
	return strict, ok && strict.depth == deal.depth
}
