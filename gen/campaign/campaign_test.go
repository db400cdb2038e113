package campaign_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/validate"
	"github.com/mahsmith/mahsmith/validate/replay"
)

func request(t testing.TB, levels int) campaign.Request {
	return campaign.Request{Dir: t.TempDir(), Recipe: campaign.Recipe{
		Levels:  levels,
		Tiles:   campaign.Ramp{From: 48, To: 96},
		WinRate: campaign.Ramp{From: 90, To: 40},
		Frame:   invent.Frame{Width: 8, Height: 10},
	}}
}

func bake(t testing.TB, r campaign.Request) *campaign.Plan {
	t.Helper()
	plan, err := campaign.Bake(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func dealsOf(c *campaign.Campaign) (deals []string) {
	for _, level := range c.Levels {
		deals = append(deals, level.Board.ID+strings.Join(level.Deal.Faces, ""))
	}
	return deals
}

func change(t *testing.T, path string, edit func(string) string) string {
	t.Helper()
	data, _ := os.ReadFile(path)
	if err := os.WriteFile(path, []byte(edit(string(data))), 0o600); err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestLineEndsFromGitMakeNothingStale(t *testing.T) {
	r := request(t, 3)
	for _, path := range bake(t, r).Stale() {
		change(t, path, func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") })
	}
	if stale := bake(t, r).Stale(); stale != nil {
		t.Errorf("%v would be written again", stale)
	}
}

// winRate is a random player that shares no code with the dealer's.
func winRate(level campaign.Level, games int) int {
	matcher, _ := faces.NewMatcher(level.Match)
	groups := matcher.Groups(level.Deal.Faces)
	checker := replay.New(level.Board.Tiles)
	chance := rand.New(rand.NewPCG(1, 2))
	wins := 0
	for range games {
		gone := make([]bool, len(groups))
		for {
			var free []int
			var pairs [][2]int
			for tile := range gone {
				if !checker.IsFree(tile, gone) {
					continue
				}
				for _, other := range free {
					if groups[other] == groups[tile] {
						pairs = append(pairs, [2]int{tile, other})
					}
				}
				free = append(free, tile)
			}
			if pairs == nil {
				break
			}
			pair := pairs[chance.IntN(len(pairs))]
			gone[pair[0]], gone[pair[1]] = true, true
		}
		if !slices.Contains(gone, false) {
			wins++
		}
	}
	return 100 * wins / games
}

func TestLevelsFollowTheRamp(t *testing.T) {
	r := request(t, 21)
	r.Breathers = 7
	c := bake(t, r).Campaign
	for i, level := range c.Levels {
		tiles, rate := 48+48*i/20, 90-50*i/20
		if level.Number == 7 || level.Number == 14 {
			tiles, rate = tiles-tiles/32*4, min(rate+20, 95)
		}
		if got := winRate(level, 500); got < rate-12 || got > rate+12 || len(level.Board.Tiles)/4-tiles/4 > 1 {
			t.Errorf("level %d has %d tiles and %d%%, for %d and %d%%", i+1, len(level.Board.Tiles), got, tiles, rate)
		}
		if i > 0 && level.Board.Tags[0] == c.Levels[i-1].Board.Tags[0] {
			t.Errorf("levels %d and %d are of one family", i, i+1)
		}
	}
	if twins := validate.NearTwins(c.Boards()); len(twins) > 0 || len(c.Levels[20].Board.Tiles) != 96 {
		t.Errorf("twins %v, and a last level of %d tiles", twins, len(c.Levels[20].Board.Tiles))
	}
	r.Dir, r.Jobs = t.TempDir(), 1
	if !slices.Equal(dealsOf(bake(t, r).Campaign), dealsOf(c)) {
		t.Error("one core bakes another campaign")
	}
}

func TestALongerCampaignChangesNoLevelAndNeverFallsBack(t *testing.T) {
	r := request(t, 4)
	before := dealsOf(bake(t, r).Campaign)
	r.Levels, r.Tiles.To = 7, 120
	after := bake(t, r).Campaign
	if !slices.Equal(dealsOf(after)[:4], before) {
		t.Error("a shipped level has changed")
	}
	for i, want := range []int{104, 112, 120} {
		if got := len(after.Levels[4+i].Board.Tiles); got != want {
			t.Errorf("level %d has %d tiles, not %d", 5+i, got, want)
		}
	}
}

func TestAPoolIsUsedInOrderOfSize(t *testing.T) {
	r := campaign.Request{Dir: t.TempDir(), Recipe: campaign.Recipe{
		Levels: 3, Boards: []string{"turtle", "key", "heart"}, WinRate: campaign.Ramp{From: 80, To: 60},
	}}
	list := bake(t, r).Campaign.Boards()
	if len(list[0].Tiles) > len(list[1].Tiles) || list[2].ID != "turtle" {
		t.Errorf("the order is %s, %s, %s", list[0].ID, list[1].ID, list[2].ID)
	}
	r.Dir, r.Levels, r.Invent = t.TempDir(), 5, true
	if last := bake(t, r).Campaign.Levels[4].Board.ID; last != "turtle" {
		t.Errorf("with invented boards the last is %s", last)
	}
}

func TestOnlyItsLineChangesALevel(t *testing.T) {
	r := request(t, 4)
	shipped := bake(t, r).Campaign
	fileOf := func(level int) string {
		return filepath.Join(r.Dir, "boards", shipped.Levels[level-1].Board.ID+".toml")
	}
	second, _ := os.ReadFile(fileOf(2))
	fourth := change(t, fileOf(4), func(string) string { return string(second) })
	if plan := bake(t, r); len(plan.Drift) != 1 || !slices.Equal(dealsOf(plan.Campaign), dealsOf(shipped)) {
		t.Errorf("an overwritten board gives %q", plan.Drift)
	}
	change(t, fileOf(4), func(string) string { return fourth })

	list := filepath.Join(r.Dir, campaign.ListName)
	change(t, list, func(text string) string {
		text = regexp.MustCompile(`(?m)^2 = .*`).ReplaceAllString(text, "2 = {}  # too dull")
		text = regexp.MustCompile(`(?m)^3 = .*\n`).ReplaceAllString(text, "")
		return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
	})
	plan := bake(t, r)
	text, _ := os.ReadFile(list)
	if !slices.Equal(plan.Changed, []int{2}) || plan.Campaign.Levels[1].Board.ID == shipped.Levels[1].Board.ID {
		t.Errorf("levels %v changed", plan.Changed)
	}
	if !strings.Contains(string(text), "win_rate = 73 }  # too dull\r\n") || len(bake(t, r).Stale()) > 0 {
		t.Errorf("the list is\n%s", text)
	}
	if _, err := os.Stat(fileOf(2)); err == nil {
		t.Error("the board that was replaced is still there")
	}
}

func TestALevelCopiedOverAnotherInThePackIsFoundAndMended(t *testing.T) {
	r := request(t, 3)
	bake(t, r)
	path := filepath.Join(r.Dir, campaign.PackName)
	shipped := change(t, path, func(text string) string {
		p, _ := pack.Read(strings.NewReader(text))
		p.Deals[2] = new(*p.Deals[0])
		p.Deals[2].Level = 3
		return string(p.JSON())
	})
	if _, err := campaign.Read(r.Dir); err == nil || !strings.Contains(err.Error(), "level 3") {
		t.Errorf("reading gives %v", err)
	}
	bake(t, r)
	if mended, _ := os.ReadFile(path); string(mended) != shipped {
		t.Error("the pack is not as it was shipped")
	}
}

// BenchmarkCampaign also reports how many levels an independent player finds within 12 points of the ramp.
func BenchmarkCampaign(b *testing.B) {
	var c *campaign.Campaign
	for b.Loop() {
		r := request(b, 200)
		r.Tiles.To, r.WinRate.To = 144, 20
		c = bake(b, r).Campaign
	}
	near := 0
	for _, level := range c.Levels {
		if off := winRate(level, 400) - level.WinRate; max(off, -off) <= 12 {
			near++
		}
	}
	b.ReportMetric(float64(near), "near")
}
