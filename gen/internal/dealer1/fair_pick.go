package dealer1

import (
	"cmp"
	"errors"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
)

var depthOfDifficulty = map[string]int{"easy": 1, "medium": 2, "hard": 3}

// buildFair lays the deck's faces on a fair deal.
func (h *Hand) buildFair(l *layout, how style) error {
	if h.marked != nil {
		return h.buildMarkedFairly(l, how)
	}
	h.sizes = h.deck.groupSizes(&h.source, len(h.graph.Tiles)/2, h.sizes)
	deal, err := h.fair.deal(&h.source, h.sizes, how, h.options.Depth)
	if err != nil {
		return err
	}
	h.nameFairDeal(l, deal)
	return nil
}

// nameFairDeal fills in a layout from a deal whose kinds have the sizes in h.sizes.
func (h *Hand) nameFairDeal(l *layout, deal fairDeal) {
	l.order = append(l.order[:0], deal.order...)
	l.steps = append(l.steps[:0], deal.steps...)
	l.depth = deal.depth
	h.deckPairs = h.deck.pairs(&h.source, h.sizes, h.deckPairs[:0])
	l.pairs = onMoves(deal, h.sizes, h.deckPairs, l.pairs[:0])
}

// gradeFairly grades the kinds that the builder holds, with the marks if there are any.
func (h *Hand) gradeFairly(last int) (fairDeal, bool) {
	if h.marked == nil {
		return h.fair.grade(last)
	}
	// The fast grader ignores marks, but rules out most deals first.
	if deal, isFair := h.fair.grade(none); !isFair {
		return deal, false
	}
	return h.marked.grade(h.fair.builder.kindOf, h.options.Apart)
}

// onMoves appends pairs, which are listed kind by kind, in the order of the moves that take them.
func onMoves[Pair any](deal fairDeal, sizes []int, pairs, list []Pair) []Pair {
	next := make([]int, len(sizes))
	for kind := 1; kind < len(sizes); kind++ {
		next[kind] = next[kind-1] + sizes[kind-1]
	}
	for _, move := range deal.order {
		kind := deal.kindOf[move[0]]
		list = append(list, pairs[next[kind]])
		next[kind]++
	}
	return list
}

// fairStyle returns the builder's style for a candidate deal. For a win rate, the candidate's number cycles through the
// depths.
func (o Options) fairStyle(number int) style {
	switch {
	case o.Depth != AnyDepth:
		return styleOfDepth[o.Depth]
	case o.Difficulty != "":
		return styleOfDepth[depthOfDifficulty[o.Difficulty]]
	case o.WinRate != nil:
		return styleOfDepth[1+number%mostKinds]
	}
	return usualStyle
}

// fairField returns the deals to pick from. For a difficulty, they are those that came nearest to its depth.
func (h *Hand) fairField(size int) (field []candidate, err error) {
	for number := range size {
		var built layout
		if err = h.buildFair(&built, h.options.fairStyle(number)); err != nil {
			break
		}
		field = append(field, candidate{layout: built})
	}
	if field == nil {
		return nil, err
	}
	wanted, graded := depthOfDifficulty[h.options.Difficulty]
	if !graded {
		return field, nil
	}
	nearest := slices.MinFunc(field, func(a, b candidate) int {
		return cmp.Or(distance(a.depth, wanted)-distance(b.depth, wanted), a.depth-b.depth)
	})
	return slices.DeleteFunc(field, func(c candidate) bool { return c.depth != nearest.depth }), nil
}

// searchFairBand picks from one field after another, since trading faces could cost a deal its fairness.
func (h *Hand) searchFairBand(band Band) (*layout, error) {
	const fields = 12
	aim := (band.Low + band.High) / 2
	var nearest *layout
	var nearestStanding Tally
	for number := range fields {
		best, err := h.pick(func(a, b, _ Tally) int { return closerTo(aim, a, b) })
		if err != nil {
			return nil, err
		}
		wanted := band
		if number < fields/2 {
			wanted = band.Inner()
		}
		standing := h.confirm(best, wanted)
		if wanted.Has(standing) {
			return best, nil
		}
		if nearest == nil || closerTo(aim, standing, nearestStanding) < 0 {
			nearest, nearestStanding = best, standing
		}
	}
	return h.settleFor(nearest, band)
}

// confirm plays the confirming games, but stops once the deal is plainly outside the band.
func (h *Hand) confirm(l *layout, band Band) (standing Tally) {
	const gamesAtOnce = 100
	for standing.Games < confirmingGames && !band.RulesOut(standing) {
		standing.Add(h.measure(l, gamesAtOnce))
	}
	return standing
}

// A Rearrangement is what is left of a game, dealt again. Move k of its order takes pair k.
type Rearrangement struct {
	Order []boards.Move
	Pairs [][2]string
	Steps []int
	Depth int
}

// RearrangeFairly deals some kinds, each given as its pairs of faces, no deeper than a depth if it can.
func RearrangeFairly(g *rules.Graph, kinds [][][2]string, depth int, seed random.Seed) (Rearrangement, error) {
	sizes := make([]int, len(kinds))
	for kind, pairs := range kinds {
		sizes[kind] = len(pairs)
	}
	source := random.New(seed, shapeSalt(g.Tiles)^fairSalt)
	hand := newFairShape(g, sizes, depth, false).newHand()
	deal, err := hand.deal(source, sizes, styleOfDepth[depth], AnyDepth)
	// Steps of several large kinds can be too much work to grade, and shallower ones are then taken.
	if errors.Is(err, ErrNoneFound) && hand.wasTooMuch && depth > 1 {
		deal, err = hand.deal(source, sizes, styleOfDepth[1], AnyDepth)
	}
	if err != nil && depth == 0 {
		return RearrangeFairly(g, kinds, 1, seed)
	}
	if err != nil {
		return Rearrangement{}, err
	}
	return Rearrangement{deal.order, onMoves(deal, sizes, slices.Concat(kinds...), nil), deal.steps, deal.depth}, nil
}
