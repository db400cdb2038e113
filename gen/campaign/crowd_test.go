package campaign_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/player"
)

func crowdRequest(t testing.TB, levels int, isFair bool) campaign.Request {
	r := request(t, levels)
	r.Tiles.To, r.WinRate.To = 144, 20
	r.Player, r.Fair = player.Crowd, isFair
	return r
}

func (o outsider) winRates(levels []campaign.Level, games int) []float64 {
	return slices.Collect(batch.Map(0, slices.Values(levels),
		func(l campaign.Level) float64 { return o.winRate(l, games) }))
}

// roughnessForOutsiders is the mean over them all.
func roughnessForOutsiders(levels []campaign.Level, games int) (scatter, jumps float64) {
	for _, o := range outsiders {
		s, j := roughness(o.winRates(levels, games))
		scatter += s / float64(len(outsiders))
		jumps += float64(j) / float64(len(outsiders))
	}
	return scatter, jumps
}

// missAfterFit has an outsider play the first levels, fits the crowd to that, and has them play as many new ones.
func missAfterFit(t testing.TB, r campaign.Request, o outsider, games int) float64 {
	shipped := r.Levels
	r.Curves = map[string]campaign.Curve{
		"win_rate": {{1, 90}, {shipped, 20}, {shipped + 1, 80}, {2 * shipped, 30}},
		"tiles":    {{1, 48}, {shipped, 144}, {shipped + 1, 72}, {2 * shipped, 144}},
	}
	table := "level,attempts,wins\n"
	for i, rate := range o.winRates(bake(t, r).Campaign.Levels, games) {
		table += fmt.Sprintf("%d,%d,%.0f\n", i+1, games, rate*float64(games)/100)
	}
	r.Results = writeResults(t, table)
	r.Levels *= 2
	plan := bake(t, r)
	if plan.Kept != shipped {
		t.Errorf("only %d levels were kept", plan.Kept)
	}
	added := plan.Campaign.Levels[shipped:]
	miss := 0.0
	for i, rate := range o.winRates(added, games) {
		miss += math.Abs(rate-float64(added[i].WinRate)) / float64(shipped)
	}
	t.Log(plan.Campaign.Fit, plan.Warnings)
	return miss
}

func writeResults(t testing.TB, table string) string {
	path := filepath.Join(t.TempDir(), "results.csv")
	if err := os.WriteFile(path, []byte(table), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// BenchmarkTheRampForOutsiders gives the figures in docs/campaign.md.
func BenchmarkTheRampForOutsiders(b *testing.B) {
	for _, isFair := range []bool{false, true} {
		for _, style := range []player.Style{player.Random, player.Crowd} {
			b.Run(fmt.Sprint(style, ",fair=", isFair), func(b *testing.B) {
				var levels []campaign.Level
				for b.Loop() {
					r := crowdRequest(b, 100, isFair)
					r.Player = style
					levels = bake(b, r).Campaign.Levels
				}
				scatter, jumps := roughnessForOutsiders(levels, 200)
				b.ReportMetric(scatter, "scatter")
				b.ReportMetric(jumps, "jumps")
			})
		}
	}
}

func BenchmarkTheFitForOutsiders(b *testing.B) {
	for _, isFair := range []bool{false, true} {
		for _, o := range outsiders {
			b.Run(fmt.Sprint(strings.ReplaceAll(o.name, " ", "-"), ",fair=", isFair), func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(missAfterFit(b, crowdRequest(b, 40, isFair), o, 100), "points-off")
				}
			})
		}
	}
}
