package campaign_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards/relief"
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

func TestTheCrowdsRampIsSmootherForAnOutsider(t *testing.T) {
	scatters := map[player.Style]float64{}
	for _, style := range []player.Style{player.Random, player.Crowd} {
		r := request(t, 24)
		r.Player = style
		scatters[style], _ = roughness(outsiders[0].winRates(bake(t, r).Campaign.Levels, 100))
	}
	if scatters[player.Crowd] > min(12, scatters[player.Random]*2/3) {
		t.Error(scatters)
	}
}

func TestAFairRampIsSmoothForAnOutsiderToo(t *testing.T) {
	levels := bake(t, crowdRequest(t, 24, true)).Campaign.Levels
	if scatter, _ := roughness(outsiders[4].winRates(levels, 100)); scatter > 12 {
		t.Errorf("the win rates scatter by %.1f points", scatter)
	}
}

func TestNewLevelsAimAtThePlayersOfTheResults(t *testing.T) {
	r := crowdRequest(t, 12, false)
	if miss := missAfterFit(t, r, outsiders[1], 100); miss > 12 {
		t.Errorf("they are %.1f points off", miss)
	}
}

func TestResultsAsAnalyticsExportThem(t *testing.T) {
	want := []campaign.Result{{Level: 1, Attempts: 1200, Wins: 1000}, {Level: 12, Attempts: 7}}
	for _, table := range []string{
		"level,attempts,wins\n1,1200,1000\n12,7,0\n",
		"\ufeffWins;Country;LEVEL;Attempts\r\n1.000;DE;1;1.200\r\n;DE;12;7\r\n1.000;;Total;1.207\r\n",
		"# Export\n# 2027\n\nlevel\tattempts\twins\nLevel 12\t7.0\t0.0\nlevel_1\t1 200\t1,000\n",
		"day,level,attempts,wins\nMon,1,\"1,100\",950\nTue,1,100,50\nTue,12,7,0\nTue,13,0,0\n",
	} {
		if got, err := campaign.ParseResults([]byte(table)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %v, %v", table, got, err)
		}
	}
	for table, want := range map[string]string{
		"level,plays,wins\n1,2,1":             "line 1 has no column called attempts",
		"":                                    "results need a header",
		"level,attempts,wins\n1,5,9":          "line 2: level 1 has 9 wins in only 5 attempts",
		"level,attempts,wins\n1,5,40%":        `line 2: wins are a whole number of games, not "40%"`,
		"level,attempts,wins\n1,5,0.4":        "line 2: wins are",
		"level,attempts,wins\n0,5,1":          "line 2: a level is its number, counting from 1",
		"level,attempts,wins\n1,1,200,900":    "line 2: it has more cells",
		"level,wins,attempts,wins\n1,2,9,3\n": "line 1: two columns are called wins",
	} {
		if _, err := campaign.ParseResults([]byte(table)); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%q gives %v", table, err)
		}
	}
}

func TestLevelsHaveNamesOfTheirOwnAndLookDifferent(t *testing.T) {
	levels := bake(t, request(t, 60)).Campaign.Levels
	for i, level := range levels {
		for _, earlier := range levels[:i] {
			distance := relief.GlanceOf(level.Board.Tiles).Distance(relief.GlanceOf(earlier.Board.Tiles))
			if level.Board.Name == earlier.Board.Name || distance < relief.Alike {
				t.Errorf("%s and %s are %d apart", earlier.Board.Name, level.Board.Name, distance)
			}
		}
	}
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
				for _, o := range outsiders {
					scatter, jumps := roughness(o.winRates(levels, 200))
					b.Logf("%s: scatter %.1f, jumps %d", o.name, scatter, jumps)
				}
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
