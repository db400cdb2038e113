package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/record"
)

// A Fit is what a campaign has learnt from real players. It is kept with the campaign, and made again only when the
// results change.
type Fit struct {
	File     string          `json:"file"`
	Audience player.Audience `json:"audience"` // zero while there has been too little data

	Levels   int `json:"levels"` // that it was fitted to
	Attempts int `json:"attempts"`
	// These are mean distances from the real win rates, in wins per player.Scale games.
	LeftOutMiss int `json:"left_out_miss"` // for levels that were left out of the fit
	CrowdMiss   int `json:"crowd_miss"`    // for the crowd as it is

	Results []Result `json:"results"`
}

// A fit needs at least this many levels, attempts at each level, and attempts in all.
const leastFitLevels, leastLevelAttempts, leastFitAttempts = 8, 3, 150

func (f *Fit) audience() player.Audience {
	if f == nil {
		return player.Audience{}
	}
	return f.Audience
}

// String says how good the fit is, or that there is none.
func (f *Fit) String() string {
	if f.Levels == 0 {
		return fmt.Sprintf("the results are too few to fit the crowd to; that takes %d levels with %d attempts each, "+
			"and %d attempts in all", leastFitLevels, leastLevelAttempts, leastFitAttempts)
	}
	return fmt.Sprintf("the crowd is fitted to %d attempts at %d levels; tested on levels that it has not seen, it "+
		"predicts your players' win rate to within %.1f points on average, against %.1f before the fit",
		f.Attempts, f.Levels, float64(f.LeftOutMiss)/100, float64(f.CrowdMiss)/100)
}

// optionsAt returns the recipe's options for a level. If there is a fit, they target the fitted audience.
func (p *planner) optionsAt(level int) gen.Options {
	o := p.Recipe.optionsAt(level)
	o.Audience = p.fit.audience()
	if o.Audience != (player.Audience{}) {
		o.Player = player.Crowd
	}
	return o
}

// refit brings the fit up to date with the results.
func (p *planner) refit() error {
	if p.Results == "" {
		p.fit = nil
		return nil
	}
	path := files.Beside(p.Home, p.Results)
	data, err := p.read(path)
	if errors.Is(err, fs.ErrNotExist) && p.fit != nil && p.fit.File == p.Results {
		p.warn("%s is gone, so the fit to it stays as it is", path)
		return nil
	}
	var results []Result
	if err == nil {
		results, err = ParseResults(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, files.Cause(err))
	}
	next := *cmp.Or(p.fit, &Fit{})
	next.File = p.Results
	p.fit = &next
	if !next.isOf(results) {
		next.Results = p.withDeals(results, next.Results)
		p.fitTo(&next)
	}
	return nil
}

// HasNewResults reports whether the recipe's file of results differs from what the campaign was last fitted to.
func (f *Folder) HasNewResults() bool {
	if f.request.Results == "" {
		return false
	}
	data, _ := f.read(files.Beside(f.request.Home, f.request.Results)) // a bake says what is wrong
	results, err := ParseResults(data)
	return err == nil && !f.fit.isOf(results)
}

// isOf reports whether the fit was made from these results.
func (f *Fit) isOf(results []Result) bool {
	return f != nil && f.Results != nil && slices.EqualFunc(results, f.Results, Result.hasCountsOf)
}

func (r Result) hasCountsOf(other Result) bool {
	r.Deal = other.Deal
	return r == other
}

// withDeals records which deal each result belongs to. A result whose counts have not changed keeps its earlier deal,
// even if the level has been dealt again since.
func (p *planner) withDeals(results, earlier []Result) []Result {
	var unknown []record.Entry
	noted := []Result{}
	for _, r := range results {
		switch i := slices.IndexFunc(earlier, r.hasCountsOf); {
		case i >= 0:
			r = earlier[i]
		case r.Level <= len(p.levels):
			r.Deal = p.levels[r.Level-1].Deal
		default:
			unknown = append(unknown, record.Entry{Level: r.Level})
		}
		noted = append(noted, r)
	}
	if unknown != nil {
		p.warn("results for what has not shipped are left out: %s", record.Runs(unknown))
	}
	return noted
}

func (p *planner) fitTo(f *Fit) {
	const gamesEach = 64
	played := p.Folder.Campaign()
	played.Levels = slices.DeleteFunc(played.Levels, func(l Level) bool { return l.Real.Attempts == 0 })
	attempts, sampled := 0, 0
	for _, level := range played.Levels {
		attempts += level.Real.Attempts
		sampled += min(level.Real.Attempts/leastLevelAttempts, 1)
	}
	if sampled < leastFitLevels || attempts < leastFitAttempts {
		p.warn("%v. These have %s at %s, so new levels are aimed as before", &Fit{},
			spell.Count(attempts, "attempt"), spell.Count(len(played.Levels), "shipped level"))
		return
	}
	polls := played.Polls(gamesEach, p.Jobs)
	var outcomes []player.Outcome
	for i, level := range played.Levels {
		outcomes = append(outcomes,
			player.Outcome{Poll: &polls[i], Attempts: level.Real.Attempts, Wins: level.Real.Wins})
	}
	f.Audience = player.FitAudience(outcomes)
	f.Levels, f.Attempts = len(outcomes), attempts
	f.LeftOutMiss = player.LeftOutMiss(outcomes)
	f.CrowdMiss = player.Miss(outcomes, func(i int) int { return polls[i].All().Rate() })
	p.IsRefitted = true
}

// Polls has each person of the crowd play each level the given number of times.
func (c *Campaign) Polls(games, jobs int) []player.Poll {
	return slices.Collect(batch.Map(jobs, slices.Values(c.Levels), func(l Level) player.Poll {
		graph, _ := rules.NewGraph(l.Board.Tiles) // a level has been replayed
		matcher, _ := faces.NewMatcher(l.Match)
		p := player.NewUnder(graph, l.Deal.Rules, (&pack.Board{Marks: l.Board.Marks}).MarksOf(l.Deal))
		p.Sit(matcher.Groups(l.Deal.Faces))
		return p.Poll(random.New(0, random.Hash(l.Deal.Seed)), games)
	}))
}

// withFit gives each level the results of its present deal.
func (c *Campaign) withFit(f *Fit) *Campaign {
	c.Fit = f
	if f == nil {
		return c
	}
	byDeal := map[string]Result{}
	for _, r := range f.Results {
		byDeal[r.Deal] = r
	}
	for i, level := range c.Levels {
		c.Levels[i].Real = byDeal[level.Deal.Hash()]
	}
	return c
}

// offBy is how many points real players are from a level's aim, beyond what chance would explain.
func (l Level) offBy() float64 {
	aim := min(max(float64(l.WinRate), 5), 95)
	chance := 2 * math.Sqrt(aim*(100-aim)/float64(max(l.Real.Attempts, 1)))
	return math.Abs(float64(l.Real.Percent()-l.WinRate)) - chance
}

// FurthestOff returns up to twelve levels that real players win clearly more or less often than was meant, the
// worst first.
func (c *Campaign) FurthestOff() []Level {
	const most = 12
	isNear := func(l Level) bool { return l.Real.Attempts < leastLevelAttempts || l.offBy() < bandPoints }
	off := slices.DeleteFunc(slices.Clone(c.Levels), isNear)
	slices.SortStableFunc(off, func(a, b Level) int { return cmp.Compare(b.offBy(), a.offBy()) })
	return off[:min(len(off), most)]
}

// RetuneCommand returns the command that deals those levels again, or "". Without a fit it would give the same deals.
func (c *Campaign) RetuneCommand() string {
	var numbers []string
	for _, level := range slices.SortedFunc(slices.Values(c.FurthestOff()), byNumber) {
		numbers = append(numbers, strconv.Itoa(level.Number))
	}
	if numbers == nil || c.Fit.audience() == (player.Audience{}) {
		return ""
	}
	return cmp.Or(c.Command, "mahsmith campaign --out .") + " --retune " + strings.Join(numbers, ",")
}

func byNumber(a, b Level) int { return a.Number - b.Number }
