package dealer1

import (
	"slices"
)

// A Band is a range of win rates, in wins per 10,000 games.
type Band struct{ Low, High int }

// An OutOfBand error says that the search for a win rate ended outside the band.
type OutOfBand struct{ Reached int }

func (OutOfBand) Error() string { return "no deal was found within the band" }

const (
	glanceGames, closerGames, confirmingGames = 64, 448, 4000
	searchTileGames                           = 100_000_000 // the budget: games times the board's tiles
)

// Inner returns the band with a margin taken off its ends, so that a second measurement stays in the band too.
func (b Band) Inner() Band {
	margin := min((b.High-b.Low)/4, 3*scale/100)
	if b.Low > 0 {
		b.Low += margin
	}
	if b.High < scale {
		b.High -= margin
	}
	return b
}

// Has reports whether a tally is in the band.
func (b Band) Has(t Tally) bool { return b.Low <= t.Rate() && t.Rate() <= b.High }

// RulesOut reports whether a tally is more than three standard errors outside the band. It assumes the largest standard
// deviation that one game can have, which is 0.5.
func (b Band) RulesOut(t Tally) bool {
	const threeDeviations = 3 * scale / 2
	off := int64(max(b.Low-t.Rate(), t.Rate()-b.High, 0))
	return off*off*int64(t.Games) > threeDeviations*threeDeviations
}

// searchBand picks the deal nearest the band, and then changes it step by step.
func (h *Hand) searchBand(band Band) (*layout, error) {
	aim := (band.Low + band.High) / 2
	best, err := h.pick(func(a, b, _ Tally) int { return closerTo(aim, a, b) })
	if err != nil {
		return nil, err
	}
	budget := searchTileGames / max(len(h.graph.Tiles), 100)
	if h.options.Careful || h.marked != nil {
		budget /= 8 // that player's games take longer
	}
	measure := func(l *layout, games int) Tally {
		budget -= games
		return h.measure(l, games)
	}
	trial := &layout{order: best.order}
	for budget > 0 {
		// Measure it afresh, since the games that selected it are biased in its favour.
		standing := measure(best, closerGames)
		if band.Has(standing) {
			standing = measure(best, confirmingGames)
			if band.Inner().Has(standing) {
				return best, nil
			}
		}
		for range 30 {
			trial.pairs = append(trial.pairs[:0], best.pairs...)
			h.swapPairs(trial, standing.Rate() < aim)
			if closerTo(aim, measure(trial, glanceGames), standing) < 0 &&
				closerTo(aim, measure(trial, closerGames), standing) < 0 {
				best, trial = trial, best
				break
			}
		}
	}
	return h.settleFor(best, band)
}

// settleFor ends a search with the nearest deal, if that is in the band. It measures the deal afresh, since the games
// that selected it are biased in its favour.
func (h *Hand) settleFor(nearest *layout, band Band) (*layout, error) {
	last := h.measure(nearest, confirmingGames)
	if !band.Has(last) {
		return nil, OutOfBand{last.Rate()}
	}
	return nearest, nil
}

// swapPairs trades the faces of two moves, which keeps the solution and the
// deck. A kind is easier when its pairs come free at about the same time.
func (h *Hand) swapPairs(l *layout, easier bool) {
	order, pairs := l.order, l.pairs
	for range 1 + len(pairs)/128 {
		a := h.source.Below(len(pairs))
		b := h.source.Below(len(pairs))
		if easier && h.source.Below(4) > 0 {
			group := h.deck.groupOf[pairs[a][0]]
			kin := slices.IndexFunc(pairs, func(p facePair) bool { return h.deck.groupOf[p[0]] == group })
			b = min(max(kin+h.source.Between(-3, 3), 0), len(pairs)-1)
		}
		if !h.marked.isSet(order[a]) && !h.marked.isSet(order[b]) {
			pairs[a], pairs[b] = pairs[b], pairs[a]
		}
	}
}
