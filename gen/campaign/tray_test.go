package campaign_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// A sensible player shares no code with the crowd. It searches for the fewest picks, among tiles that it can see, that
// make a match. Without any, it takes a free tile, by preference of a kind that it holds.
type sensible struct {
	rules   boards.Rules
	checker *replay.Checker
	groups  []int
	gone    []bool
	tray    map[int]int
	chance  *rand.Rand
}

func (s *sensible) free() (tiles []int) {
	for _, tile := range s.chance.Perm(len(s.gone)) {
		if s.checker.IsFreeUnder(s.rules, tile, s.gone) {
			tiles = append(tiles, tile)
		}
	}
	return tiles
}

// matchIn returns so many picks of which the last makes a match, or nil.
func (s *sensible) matchIn(picks int, inView []int) []int {
	for i, tile := range inView {
		kind := s.groups[tile]
		isHopeless := s.tray[kind]+picks < s.rules.Match && (picks == 1 || !s.rules.Sides)
		if isHopeless || !s.checker.IsFreeUnder(s.rules, tile, s.gone) {
			continue
		}
		if picks == 1 {
			return []int{tile}
		}
		others := inView
		if !s.rules.Sides {
			others = slices.DeleteFunc(slices.Clone(inView[i+1:]),
				func(other int) bool { return s.groups[other] != kind })
		}
		s.gone[tile] = true
		s.tray[kind]++
		rest := s.matchIn(picks-1, others)
		s.gone[tile] = false
		s.tray[kind]--
		if rest != nil {
			return append([]int{tile}, rest...)
		}
	}
	return nil
}

func (s *sensible) wins() bool {
	for held := 0; slices.Contains(s.gone, false); {
		inView := slices.DeleteFunc(s.chance.Perm(len(s.gone)), func(tile int) bool {
			stands := func(over int) bool { return !s.gone[over] }
			return s.gone[tile] || slices.ContainsFunc(s.checker.Blockers()[tile].Over, stands)
		})
		var picks []int
		for count := 1; picks == nil && count <= min(s.rules.Slots-held, 3); count++ {
			picks = s.matchIn(count, inView)
		}
		if picks == nil {
			picks = []int{slices.MaxFunc(s.free(),
				func(a, b int) int { return s.tray[s.groups[a]] - s.tray[s.groups[b]] })}
		}
		for _, tile := range picks {
			s.gone[tile] = true
			held++
			if s.tray[s.groups[tile]]++; s.tray[s.groups[tile]] == s.rules.Match {
				s.tray[s.groups[tile]] = 0
				held -= s.rules.Match
			}
		}
		if held == s.rules.Slots {
			return false
		}
	}
	return true
}

func sensibleWinRate(levels []campaign.Level, games int) (percent float64) {
	for wins := range batch.Map(0, slices.Values(levels), func(l campaign.Level) (wins int) {
		matcher, _ := faces.NewMatcher(l.Match)
		s := sensible{rules: l.Deal.Rules, checker: replay.New(l.Board.Tiles), groups: matcher.Groups(l.Deal.Faces)}
		s.chance = rand.New(rand.NewPCG(uint64(l.Number), 1))
		for range games {
			s.gone, s.tray = make([]bool, len(s.groups)), map[int]int{}
			if s.wins() {
				wins++
			}
		}
		return wins
	}) {
		percent += 100 * float64(wins) / float64(games*len(levels))
	}
	return percent
}

func trayCampaign(t testing.TB, rules string, levels int, curves map[string]campaign.Curve) *campaign.Plan {
	r := crowdRequest(t, levels, false)
	r.Curves = curves
	r.Deal = map[string]string{"rules": rules}
	return bake(t, r)
}

func TestATrayCampaignIsARampForASensibleOutsider(t *testing.T) {
	for _, rules := range []string{boards.Holder, boards.Triples} {
		// One deal's rate is far from the next one's, so each end of the ramp is drawn out to several levels.
		ends := map[string]campaign.Curve{
			"win_rate": {{1, 90}, {10, 90}, {11, 20}, {13, 20}},
			"tiles":    {{1, 48}, {10, 54}, {11, 138}, {13, 144}},
		}
		levels := trayCampaign(t, rules, 13, ends).Campaign.Levels
		if first, last := sensibleWinRate(levels[:10], 40), sensibleWinRate(levels[10:], 40); first < 75 || last > 45 {
			t.Errorf("%s goes from %.0f to %.0f%%", rules, first, last)
		}
	}
}

func BenchmarkTrayCampaigns(b *testing.B) {
	for _, rules := range []string{boards.Holder, boards.Triples} {
		b.Run(rules, func(b *testing.B) {
			var plan *campaign.Plan
			for b.Loop() {
				plan = trayCampaign(b, rules, 200, nil)
			}
			for tenth := range 10 {
				levels := plan.Campaign.Levels[20*tenth:][:20]
				b.ReportMetric(sensibleWinRate(levels, 40), fmt.Sprint("tenth-", tenth))
			}
			b.ReportMetric(float64(len(plan.Warnings)), "misses")
		})
	}
}
