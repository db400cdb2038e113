package tray1

import (
	"cmp"
	"slices"

	"github.com/mahsmith/mahsmith/gen/internal/dealer1"
	"github.com/mahsmith/mahsmith/validate/fill"
)

// The search adjusts one number, the dial, between the easiest manner of building and the hardest, until the deals have
// about the wanted win rate. It measures the best of those with more games, and then swaps faces for as long as that
// brings the best deal nearer.

const (
	scale         = 10_000
	fieldSize     = 40
	recordedGames = 2000
	quarters      = 4
)

// A trial is a deal with the games of each quarter of the crowd, or of four copies of one player.
type trial struct {
	layout
	aimed dealer1.Tally // of those whose wins count
	parts [quarters]dealer1.Tally
}

// A target is a win rate, and how much it matters that the crowd's weakest and strongest quarters agree.
type target struct{ rate, gapWeight int }

func (aim target) cost(t *trial) int64 {
	miss := int64(t.aimed.Rate() - aim.rate)
	if t.parts[0] == (dealer1.Tally{}) {
		return 4 * miss * miss
	}
	gap := int64(t.parts[quarters-1].Rate() - t.parts[0].Rate())
	return 4*miss*miss + int64(aim.gapWeight)*gap*gap
}

func (aim target) compare(a, b *trial) int { return cmp.Compare(aim.cost(a), aim.cost(b)) }

// mannerAt returns the manner for a dial from 0, the easiest, to 256, the hardest.
func (h *Hand) mannerAt(dial int) manner {
	kinds := h.options.Kinds
	if kinds == 0 {
		most := h.stock.MostKinds()
		least := min(most, max(h.rules.Slots, h.stock.UsualKinds()/2))
		kinds = least + (most-least)*min(dial*5/4, 256)/256
	}
	return manner{kinds: kinds, chain: max(dial*5/4-80, 0), spread: 40 + dial*210/256}
}

func (h *Hand) measure(l *layout, games int) dealer1.Tally {
	if h.player == nil {
		h.player = NewPlayer(h.graph, h.rules, h.options.Marks)
	}
	h.player.Sit(l.kinds)
	return h.options.Tally(&h.source, games, len(l.kinds), func(who int) int { return h.player.Play(who, &h.source) })
}

// play measures a trial with more games. Each round is as many games as the crowd has people.
func (h *Hand) play(t *trial, rounds int) {
	t.aimed.Add(h.measure(&t.layout, rounds*dealer1.CrowdSize))
	if !h.options.Crowd {
		return
	}
	for game := range rounds * dealer1.CrowdSize / 2 {
		const size = dealer1.CrowdSize / quarters
		quarter := game % 2 * (quarters - 1)
		t.parts[quarter].Add(dealer1.TallyOf(h.player.Play(quarter*size+game/2%size, &h.source)))
	}
}

func (h *Hand) aim() (*layout, dealer1.Tally, error) {
	band := h.options.WinRate
	if band == nil {
		var err error
		if band, err = h.bandOf(h.options.Difficulty); err != nil {
			return nil, dealer1.Tally{}, err
		}
	}
	var nearest *trial
	for attempt, gapWeight := range [...]int{3, 1, 0, 0} {
		aim := target{(band.Low + band.High) / 2, gapWeight}
		best, err := h.pick(aim, nearest)
		if err != nil {
			return nil, dealer1.Tally{}, err
		}
		best = h.climb(best, aim, *band)
		// Measure it afresh, since the games that selected it are biased in its favour.
		nearest = &trial{layout: best.layout}
		h.play(nearest, 12)
		const hopeless = scale / 5
		miss := nearest.aimed.Rate() - aim.rate
		if band.Inner().Has(nearest.aimed) || attempt > 0 && max(miss, -miss) > hopeless {
			break
		}
	}
	measured := h.measure(&nearest.layout, recordedGames)
	if h.options.WinRate != nil && (!band.Has(nearest.aimed) || band.RulesOut(measured)) {
		return nil, measured, dealer1.OutOfBand{Reached: measured.Rate()}
	}
	return &nearest.layout, measured, nil
}

// bandOf turns a difficulty into a band of win rates, between those of the board's easiest and hardest deals.
func (h *Hand) bandOf(difficulty string) (*dealer1.Band, error) {
	const samples, reach = 16, 700
	low, high := scale, 0
	for i := range samples {
		var l layout
		if err := h.build(&l, h.mannerAt(256*i/(samples-1))); err != nil {
			return nil, err
		}
		rate := h.measure(&l, dealer1.CrowdSize).Rate()
		low, high = min(low, rate), max(high, rate)
	}
	aim := low + (high-low)*map[string]int{"easy": 9, "medium": 5, "hard": 1}[difficulty]/10
	return &dealer1.Band{Low: max(aim-reach, 0), High: min(aim+reach, scale)}, nil
}

func (h *Hand) pick(aim target, earlier *trial) (*trial, error) {
	field := make([]*trial, max(fieldSize*150/max(len(h.graph.Tiles), 150), 10))
	dial := 256 - 256*aim.rate/scale
	fullMiss := scale // at which the dial moves by a whole step
	if earlier != nil && earlier.aimed.Rate() < aim.rate/2 {
		fullMiss = aim.rate // below a low aim, every miss is too small to move the dial far enough
	}
	for i := range field {
		field[i] = &trial{}
		if err := h.build(&field[i].layout, h.mannerAt(dial)); err != nil {
			return nil, err
		}
		h.play(field[i], 1)
		step := max(160/(i+1), 32)
		miss := field[i].aimed.Rate() - aim.rate
		dial = min(max(dial+step*min(miss, fullMiss)/fullMiss, 0), 256)
	}
	for _, heat := range [...]struct{ deals, rounds int }{{8, 2}, {3, 4}} {
		slices.SortStableFunc(field, aim.compare)
		field = field[:heat.deals]
		for _, t := range field {
			h.play(t, heat.rounds)
		}
	}
	if earlier != nil {
		field = append(field, earlier)
	}
	return slices.MinFunc(field, aim.compare), nil
}

// climb tries small changes and keeps those that help, until the deal is inside the band or the tries run out.
func (h *Hand) climb(best *trial, aim target, band dealer1.Band) *trial {
	const mostChanges = 30
	for change := 0; change < mostChanges && !band.Inner().Has(best.aimed); change++ {
		child := h.changed(best)
		h.play(child, 1)
		if aim.compare(child, best) > 0 {
			continue
		}
		h.play(child, 5)
		if aim.compare(child, best) < 0 {
			best = child
		}
	}
	return best
}

// changed trades the faces of a few tiles that leave at about the same time, where the same picks still win.
func (h *Hand) changed(parent *trial) *trial {
	const tries, reach = 12, 10
	child := &trial{layout: layout{slices.Clone(parent.kinds), parent.picks}}
	for range tries {
		i := h.source.Below(len(child.picks))
		a, b := child.picks[i], child.picks[min(i+h.source.Between(1, reach), len(child.picks)-1)]
		if h.stock.Kinds[a] != fill.Open || h.stock.Kinds[b] != fill.Open {
			continue
		}
		child.kinds[a], child.kinds[b] = child.kinds[b], child.kinds[a]
		if !h.builder.wins(&child.layout) {
			child.kinds[a], child.kinds[b] = child.kinds[b], child.kinds[a]
		}
	}
	return child
}
