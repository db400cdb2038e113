package dealer1

import (
	"cmp"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
)

// A deal for the crowd must meet its aim on average, and must leave each person near where their skill puts them.
// The search builds many deals, plays the better ones more, and then changes the best a little at a time.

// A trial is a deal with the games that each person has won.
type trial struct {
	layout
	wins    [CrowdSize]int // of their first game in each round
	allWins [CrowdSize]int
	rounds  int
	cost    int64 // the mean square of how far off it is, in the units of a rate
}

// unevenness is the mean squared difference between each person's true win rate and the one expected of them. It
// estimates a squared rate as w(w-1)/(n(n-1)) for w wins in n games, which removes the bias of sampling noise.
func (t *trial) unevenness(isFair bool) int64 {
	const widest = 1700 // caps m(1-m), so that leads are constant at middling win rates and don't bend a ramp
	n := int64(t.rounds)
	var mean, sum int64
	for _, wins := range t.wins {
		mean += int64(wins)
	}
	mean = mean * scale / (n * CrowdSize)
	for who, wins := range t.wins {
		w := int64(wins)
		lead := people[who].lead
		if isFair {
			lead = people[who].fairLead
		}
		expected := mean + int64(lead)*min(mean*(scale-mean)/scale, widest)/100
		sum += w*(w-1)*scale*scale/(n*(n-1)) - 2*expected*w*scale/n + expected*expected
	}
	return sum / CrowdSize
}

// A crowdSearch looks for one deal.
type crowdSearch struct {
	*Hand
	aim        int
	repeats    [CrowdSize]int // each person's games in a round
	missWeight int64          // of the mean's distance from the aim, beside the unevenness
	played     int            // rounds
	best       []*trial
}

// An effort is the work of one search on a board of up to usualTiles. A larger board gets less.
type effort struct {
	field     int // deals that are built
	screening int // multiplies the rounds that they play
	climbing  int // rounds that are spent on changes
	moreForks int // that a deal may have, beyond what its aim calls for
}

var (
	usualEffort = effort{field: 48, screening: 1, climbing: 180}
	// Few changes keep a deal fair, so more of the work goes into choosing one.
	fairEffort = effort{field: 72, screening: 2, climbing: 200, moreForks: 1}
)

func (o *Options) effort() effort {
	if o.Fair {
		return fairEffort
	}
	return usualEffort
}

const (
	usualTiles       = 150
	fullRounds       = 8
	finalists        = 3
	confirmingRounds = 20
)

func (h *Hand) scaled(amount int) int {
	return max(amount*usualTiles/max(len(h.graph.Tiles), usualTiles), amount/6)
}

func (s *crowdSearch) standing(t *trial) Tally {
	return s.options.Audience.tallyOf(&t.allWins, &s.repeats, t.rounds)
}

func (s *crowdSearch) budget() int { return s.scaled(s.options.effort().climbing) }

func (s *crowdSearch) playTo(t *trial, rounds int) {
	s.giveCrowd(&t.layout)
	for ; t.rounds < rounds; t.rounds++ {
		s.played++
		for who, repeats := range s.repeats {
			first := TallyOf(s.crowd.Play(who, &s.source, nil)).Wins
			t.wins[who] += first
			t.allWins[who] += first
			for range repeats - 1 {
				t.allWins[who] += TallyOf(s.crowd.Play(who, &s.source, nil)).Wins
			}
		}
	}
	miss := int64(s.standing(t).Rate() - s.aim)
	t.cost = t.unevenness(s.options.Fair) + s.missWeight*miss*miss
}

// keep drops all but the best count trials, plays each until it has had the given rounds, and sorts them again.
func (s *crowdSearch) keep(count, rounds int) {
	s.best = s.best[:min(len(s.best), max(count, 1))]
	for _, t := range s.best {
		s.playTo(t, rounds)
	}
	slices.SortStableFunc(s.best, func(a, b *trial) int { return cmp.Compare(a.cost, b.cost) })
}

// searchForCrowd goes on for longer only while it is outside the band and getting nearer.
func (h *Hand) searchForCrowd(band Band) (*layout, error) {
	const mostAttempts, usualHalfWidth = 6, 700
	halfWidth := int64(max((band.High-band.Low)/2, 100))
	s := &crowdSearch{Hand: h, aim: (band.Low + band.High) / 2}
	s.missWeight = max(2*usualHalfWidth*usualHalfWidth/(halfWidth*halfWidth), 2)
	if err := s.begin(); err != nil {
		return nil, err
	}
	lastMiss := scale
	for attempt := 1; attempt <= mostAttempts; attempt++ {
		s.climb(s.played + s.budget()/attempt)
		s.keep(finalists, 2*fullRounds)
		s.keep(1, confirmingRounds*attempt)
		standing := s.standing(s.best[0])
		if band.Inner().Has(standing) || attempt > 1 && band.Has(standing) {
			return &s.best[0].layout, nil
		}
		miss := distance(standing.Rate(), s.aim)
		if !band.Has(standing) && attempt > 2 && miss > lastMiss*7/8 {
			break
		}
		lastMiss = miss
		s.missWeight += 2
		s.keep(1, 0)
	}
	return h.settleFor(&s.best[0].layout, band)
}

// pickForCrowd aims at a place in the range of the board's ordinary deals.
func (h *Hand) pickForCrowd(difficulty string) (*layout, error) {
	field, err := h.field(h.scaled(usualEffort.field))
	if err != nil {
		return nil, err
	}
	var rates []int
	for i := range field {
		rates = append(rates, h.measure(&field[i].layout, 2*CrowdSize).Rate())
	}
	slices.Sort(rates)
	twentieths := map[string]int{"easy": 19, "medium": 10, "hard": 1}[difficulty]
	s := &crowdSearch{Hand: h, aim: rates[len(rates)*twentieths/20], missWeight: 4}
	if err := s.begin(); err != nil {
		return nil, err
	}
	s.climb(s.played + s.budget())
	s.keep(finalists, 2*fullRounds)
	return &s.best[0].layout, nil
}

func (s *crowdSearch) begin() error {
	s.repeats = s.options.Audience.repeats()
	effort := s.options.effort()
	size := s.scaled(effort.field)
	mostForks := s.options.Audience.forksFor(s.aim) + effort.moreForks
	for range size * 3 / 4 {
		t := &trial{}
		if s.marked.allowsForks() && s.buildWithForks(&t.layout, mostForks-s.source.Below(2+effort.moreForks)) {
			s.best = append(s.best, t)
		}
	}
	ordinary, err := s.field(size - len(s.best))
	if err != nil {
		return err
	}
	for _, c := range ordinary {
		s.best = append(s.best, &trial{layout: c.layout})
	}
	for _, heat := range []heat{{size, 2}, {size / 4, 4}, {size / 8, 6}, {finalists, fullRounds}} {
		s.keep(heat.deals, heat.games*effort.screening)
	}
	return nil
}

// climb tries changes to the best deal until the search has played the given number of rounds in all.
func (s *crowdSearch) climb(rounds int) {
	for s.played < rounds {
		parent := s.best[0]
		if parent.rounds < 4*fullRounds && s.source.Below(4) == 0 { // its score is biased by having been chosen
			s.playTo(parent, parent.rounds+2)
		} else if child := s.changed(parent); child != nil && s.rivals(child, parent) {
			s.best = append(s.best, child)
		}
		slices.SortStableFunc(s.best, func(a, b *trial) int { return cmp.Compare(a.cost, b.cost) })
		s.best = s.best[:min(len(s.best), finalists)]
	}
}

// rivals reports whether a changed deal is about as good as its parent. It stops playing the child as soon as that is
// worse by more than chance would explain.
func (s *crowdSearch) rivals(child, parent *trial) bool {
	const doubt = scale * scale * 3 / 200 // after one round
	for _, rounds := range [...]int{2, 4, fullRounds} {
		s.playTo(child, rounds)
		if child.cost > parent.cost+doubt*(s.missWeight+2)/4/int64(rounds) {
			return false
		}
	}
	return true
}

func (s *crowdSearch) changed(parent *trial) *trial {
	if s.options.Fair {
		return s.changedFairly(parent)
	}
	child := &trial{layout: layout{order: parent.order, pairs: slices.Clone(parent.pairs)}}
	for range 1 + s.source.Below(2) {
		s.swapPairs(&child.layout, s.standing(parent).Rate() < s.aim)
	}
	return child
}

// changedFairly trades the faces of two tiles that leave at about the same time, and keeps that if the deal is
// still fair, and as deep as it must be.
func (s *crowdSearch) changedFairly(parent *trial) *trial {
	const tries, reach = 60, 8
	faces := make([]int, len(s.graph.Tiles))
	kindOf := s.fair.builder.kindOf
	for k, move := range parent.order {
		for end, tile := range move {
			faces[tile] = int(parent.pairs[k][end])
			kindOf[tile] = s.deck.groupOf[faces[tile]]
		}
	}
	trade := func(a, b int) {
		faces[a], faces[b] = faces[b], faces[a]
		kindOf[a], kindOf[b] = kindOf[b], kindOf[a]
	}
	last := lonePairAtEnd(kindOf, parent.order)
	isDepthFree := s.options.Depth == AnyDepth && s.options.Difficulty == ""
	for range tries {
		k := s.source.Below(len(parent.order))
		near := min(max(k+s.source.Between(-reach, reach), 0), len(parent.order)-1)
		a, b := parent.order[k][s.source.Below(2)], parent.order[near][s.source.Below(2)]
		if kindOf[a] == kindOf[b] || s.marked.isSet(boards.Move{a, b}) {
			continue
		}
		trade(a, b)
		deal, isFair := s.gradeFairly(last)
		if isFair && (isDepthFree || deal.depth == parent.depth) {
			child := &trial{layout: layout{order: slices.Clone(deal.order), steps: slices.Clone(deal.steps),
				depth: deal.depth}}
			for _, move := range deal.order {
				child.pairs = append(child.pairs, facePair{uint16(faces[move[0]]), uint16(faces[move[1]])})
			}
			return child
		}
		trade(a, b)
	}
	s.played++ // so that a deal which allows no change ends the search too
	return nil
}

// lonePairAtEnd returns the kind of the last move if that is all of it, or none.
func lonePairAtEnd(kindOf []int, order []boards.Move) int {
	last := kindOf[order[len(order)-1][0]]
	for _, move := range order[:len(order)-1] {
		if kindOf[move[0]] == last {
			return none
		}
	}
	return last
}
