package dealer1

import (
	"cmp"
	"slices"
)

// recordedGames measure a chosen deal to about two points either way.
const recordedGames = 2000

// A heat is one round of picking: how many of the best deals stay in, and how many more games each plays.
var (
	usualHeats = []heat{{128, 24}, {32, 96}, {8, 256}}
	shortHeats = []heat{{48, 16}, {12, 64}, {3, 256}} // where a deal or a game costs more
)

type heat struct{ deals, games int }

func (h *Hand) measure(l *layout, games int) Tally {
	if h.options.Crowd || h.options.Marks.AffectPlay() {
		h.giveCrowd(l)
		play := func(who int) int { return h.crowd.Play(who, &h.source, nil) }
		return h.options.Tally(&h.source, games, len(h.graph.Tiles), play)
	}
	if h.player == nil {
		h.player = NewPlayer(h.graph)
	}
	h.player.Sit(h.groupsOf(l))
	return h.player.Tally(h.options.Careful, &h.source, games)
}

func (h *Hand) giveCrowd(l *layout) {
	if h.crowd == nil {
		h.crowd = NewCrowd(h.graph, h.options.Marks)
	}
	h.crowd.Sit(h.groupsOf(l))
}

type candidate struct {
	layout
	Tally
}

// closerTo orders tallies by how near they are to a win rate. Where wins don't
// tell, as on a board that is hardly ever won, the tiles left over do.
func closerTo(rate int, a, b Tally) int {
	byWins := func(t Tally) int { return max(t.Rate()-rate, rate-t.Rate()) }
	byTiles := func(t Tally) int {
		if t.Rate() >= rate && rate < scale {
			return -t.meanLeft()
		}
		return t.meanLeft()
	}
	return cmp.Or(byWins(a)-byWins(b), byTiles(a)-byTiles(b))
}

func (h *Hand) field(size int) ([]candidate, error) {
	if h.options.Fair {
		return h.fairField(size)
	}
	field := make([]candidate, size)
	for i := range field {
		if err := h.build(&field[i].layout); err != nil {
			return nil, err
		}
	}
	return field, nil
}

// pick builds many deals and returns the one that order ranks first. Order also gets the total of the first heat's
// games.
func (h *Hand) pick(order func(a, b, pooled Tally) int) (*layout, error) {
	heats := usualHeats
	if h.options.Fair || h.options.Careful || h.marked != nil {
		heats = shortHeats
	}
	field, err := h.field(heats[0].deals)
	if err != nil {
		return nil, err
	}
	var pooled Tally
	for number, heat := range heats {
		field = field[:min(heat.deals, len(field))]
		for i := range field {
			field[i].Add(h.measure(&field[i].layout, heat.games))
			if number == 0 {
				pooled.Add(field[i].Tally)
			}
		}
		slices.SortStableFunc(field, func(a, b candidate) int { return order(a.Tally, b.Tally, pooled) })
	}
	return &field[0].layout, nil
}

func (h *Hand) pickByDifficulty(d string) (*layout, error) {
	return h.pick(func(a, b, pooled Tally) int {
		switch d {
		case "easy":
			return closerTo(scale, a, b)
		case "hard":
			return closerTo(0, a, b)
		}
		offMean := func(t Tally) int { return max(t.meanLeft()-pooled.meanLeft(), pooled.meanLeft()-t.meanLeft()) }
		offRate := func(t Tally) int { return max(t.Rate()-pooled.Rate(), pooled.Rate()-t.Rate()) }
		return cmp.Or(offRate(a)-offRate(b), offMean(a)-offMean(b))
	})
}
