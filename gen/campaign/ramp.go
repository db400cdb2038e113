package campaign

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
)

// A Ramp goes from its value at the first level to that at the last.
type Ramp struct {
	From int `json:"from"`
	To   int `json:"to"`
}

var rampPattern = regexp.MustCompile(`^\s*(\d{1,6})\s*%?\s*(?:(?::|-|–|\.\.)\s*(\d{1,6})\s*%?\s*)?$`)

func parseRamp(text string) (r Ramp, ok bool) {
	found := rampPattern.FindStringSubmatch(text)
	if found == nil {
		return r, false
	}
	r.From, _ = strconv.Atoi(found[1]) // the pattern has made sure
	r.To, _ = strconv.Atoi(cmp.Or(found[2], found[1]))
	return r, true
}

// ParseTiles reads FIRST:LAST, or one count for every level.
func ParseTiles(text string) (Ramp, error) {
	r, ok := parseRamp(text)
	if !ok {
		return r, fmt.Errorf("give the tiles of the first and the last level, such as 48:144, "+
			"or of some levels, such as 1=48,50=96, not %q", text)
	}
	return r, cmp.Or(checkCount(r.From), checkCount(r.To))
}

// checkCount accepts a tile count that suits pairs or triples. Which of the two applies is checked with the recipe.
func checkCount(count int) error {
	if count%3 == 0 {
		return boards.Rules{Match: 3}.CheckCount(count)
	}
	return boards.CheckCount(count)
}

// ParseWinRate reads FIRST:LAST in percent, or one rate for every level.
func ParseWinRate(text string) (Ramp, error) {
	r, ok := parseRamp(text)
	if !ok || max(r.From, r.To) > 100 || r == (Ramp{}) {
		return r, fmt.Errorf("give the win rates of the first and the last level in percent, such as 90:20, "+
			"or of some levels, such as 1=90,50=60, not %q", text)
	}
	return r, nil
}

// at returns the ramp's value at step out of steps, rounded to a multiple of unit.
func (r Ramp) at(step, steps, unit int) int {
	if steps == 0 {
		return r.From
	}
	sum := r.From*(steps-step) + r.To*step
	return (2*sum + steps*unit) / (2 * steps * unit) * unit
}

// A Curve goes in straight lines through its points, and is level before the first and after the last.
type Curve []Point

// A Point is a value at one level.
type Point struct {
	Level int `json:"level"` // 0 stands for the campaign's last, wherever that is
	Value int `json:"value"`
}

var pointPattern = regexp.MustCompile(`^\s*(\d{1,6})\s*=\s*(\d{1,6})\s*%?\s*$`)

// ParseCurve reads points such as 1=90,50=60,200=30, in any order.
func ParseCurve(text string) (c Curve, err error) {
	for part := range strings.SplitSeq(strings.Trim(text, " {},"), ",") {
		found := pointPattern.FindStringSubmatch(part)
		if found == nil {
			return nil, fmt.Errorf("a curve has a whole number for each of some levels, such as 1=90,50=60, not %q",
				strings.TrimSpace(part))
		}
		var p Point
		p.Level, _ = strconv.Atoi(found[1]) // the pattern has made sure
		p.Value, _ = strconv.Atoi(found[2])
		switch {
		case p.Level < 1 || p.Level > MostLevels:
			return nil, fmt.Errorf("levels count from 1 to %d, so there is no level %d", MostLevels, p.Level)
		case slices.ContainsFunc(c, func(other Point) bool { return other.Level == p.Level }):
			return nil, fmt.Errorf("level %d is given twice", p.Level)
		}
		c = append(c, p)
	}
	slices.SortFunc(c, func(a, b Point) int { return a.Level - b.Level })
	return c, nil
}

func (c Curve) String() string {
	var parts []string
	for _, p := range c {
		if p.Level == 0 {
			return fmt.Sprintf("%d:%d", c[0].Value, p.Value)
		}
		parts = append(parts, fmt.Sprintf("%d=%d", p.Level, p.Value))
	}
	return strings.Join(parts, ",")
}

// at is the value at a level of a campaign of some length, rounded to a multiple of unit.
func (c Curve) at(level, levels, unit int) int {
	before := Point{level, c[0].Value}
	for _, p := range c {
		p.Level = cmp.Or(p.Level, levels)
		if level < p.Level {
			return Ramp{before.Value, p.Value}.at(level-before.Level, p.Level-before.Level, unit)
		}
		before = p
	}
	return before.Value
}

// An Aim is a level's place on the ramp.
type Aim struct {
	Tiles   int `json:"tiles"`
	WinRate int `json:"win_rate"`
}

// aims returns the shipped levels' aims, followed by those of the new levels. A straight ramp continues from the last
// shipped level, so that lengthening a campaign never moves it back. A curve gives each level's value directly.
func (r Recipe) aims(shipped []Aim) []Aim {
	tiles, winRate := r.Tiles, cmp.Or(r.WinRate, Ramp{90, 20})
	match := r.rules().MatchSize()
	unit := 2 * match // every kind then has all its tiles
	if slices.ContainsFunc(r.tileCounts(), func(count int) bool { return count%unit != 0 }) {
		unit = match
	}
	start := max(len(shipped), 1)
	if len(shipped) > 0 {
		tiles.From = shipped[start-1].Tiles
		winRate.From = shipped[start-1].WinRate
	}
	all := slices.Clone(shipped)
	for level := len(shipped) + 1; level <= r.Levels; level++ {
		step, steps := level-start, r.Levels-start
		aim := Aim{max(tiles.at(step, steps, unit), match), winRate.at(step, steps, 1)}
		if curve := r.Curves[tilesOption]; curve != nil {
			aim.Tiles = max(curve.at(level, r.Levels, unit), match)
		}
		if curve := r.Curves[winRateOption]; curve != nil {
			aim.WinRate = curve.at(level, r.Levels, 1)
		}
		if cannotBeLost(r.optionsAt(level)) {
			aim.WinRate = 100
		}
		all = append(all, aim)
	}
	return all
}

// tileCounts are those that the ramp names, or none if it leaves them to the pool.
func (r Recipe) tileCounts() (counts []int) {
	for _, p := range r.Curves[tilesOption] {
		counts = append(counts, p.Value)
	}
	if counts == nil && r.Tiles != (Ramp{}) {
		return []int{r.Tiles.From, r.Tiles.To}
	}
	return counts
}

func (r Recipe) isBreather(level int) bool {
	return r.Breathers > 0 && level%r.Breathers == 0 && level != r.Levels
}

// eased returns the aim of a breather, which is an easier level between harder ones.
func (r Recipe) eased(aim Aim) Aim {
	smallest := slices.Min(append(r.tileCounts(), aim.Tiles))
	unit := 2 * r.rules().MatchSize()
	return Aim{max(aim.Tiles-aim.Tiles/(8*unit)*unit, smallest), easedRate(aim.WinRate)}
}

func easedRate(rate int) int {
	const points, easiest = 20, 95
	return max(min(rate+points, easiest), rate)
}
