// Package campaign bakes a run of levels that grow in size and in difficulty.
//
// A level that has been baked counts as shipped. It changes only when its line in the folder's level list does, or
// when it is rebaked on purpose.
package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate"
)

// MostLevels bounds a campaign.
const MostLevels = 2000

// A Recipe says how new levels are made. Only Levels is needed. The folder remembers the last one.
type Recipe struct {
	Levels    int          `json:"levels"`
	Tiles     Ramp         `json:"tiles"`               // the pool's sizes if zero, or without one 48 to 144
	WinRate   Ramp         `json:"win_rate"`            // in percent; 90 to 20 if zero
	Breathers int          `json:"breathers,omitempty"` // every so manieth level is smaller and easier
	Frame     invent.Frame `json:"frame,omitzero"`
	Seed      random.Seed  `json:"seed"`

	Boards   []string        `json:"boards,omitempty"` // the pool; paths count from the campaign's folder
	Category string          `json:"category,omitempty"`
	Reading  formats.Options `json:"reading,omitzero"` // how to read level files
	Invent   bool            `json:"invent,omitempty"` // the levels that the pool has nothing for; without a pool, all

	House validate.HouseRules `json:"house,omitzero"` // for invented boards

	Deck        string       `json:"deck,omitempty"`         // for every board; a path counts as those do
	DefaultDeck string       `json:"default_deck,omitempty"` // for those that name none
	Player      player.Style `json:"player"`
	Fair        bool         `json:"fair,omitempty"`
	Depth       *int         `json:"depth,omitempty"`
	Apart       bool         `json:"apart,omitempty"`
	Dealer      int          `json:"dealer,omitempty"`

	Blockers    bool `json:"blockers,omitempty"`
	NoSolutions bool `json:"no_solutions,omitempty"`
	Flat        bool `json:"flat,omitempty"`
}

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
		return r, fmt.Errorf("give the tiles of the first and the last level, such as 48:144, not %q", text)
	}
	return r, cmp.Or(boards.CheckCount(r.From), boards.CheckCount(r.To))
}

// ParseWinRate reads FIRST:LAST in percent, or one rate for every level.
func ParseWinRate(text string) (Ramp, error) {
	r, ok := parseRamp(text)
	if !ok || max(r.From, r.To) > 100 || r == (Ramp{}) {
		return r, fmt.Errorf(
			"give the win rates of the first and the last level in percent, such as 90:20, not %q",
			text,
		)
	}
	return r, nil
}

// at is the value after so many of all steps, rounded to a multiple of unit.
func (r Ramp) at(step, steps, unit int) int {
	if steps == 0 {
		return r.From
	}
	sum := r.From*(steps-step) + r.To*step
	return (2*sum + steps*unit) / (2 * steps * unit) * unit
}

// Check refuses a recipe that nothing could follow.
func (r Recipe) Check() error {
	switch {
	case r.Levels < 1 || r.Levels > MostLevels:
		return fmt.Errorf("a campaign has 1 to %d levels, not %d", MostLevels, r.Levels)
	case r.Breathers < 0 || r.Breathers == 1:
		return errors.New("a breather can come every second level at most")
	case min(r.WinRate.From, r.WinRate.To) < 0 || max(r.WinRate.From, r.WinRate.To) > 100:
		return errors.New("a win rate is from 0 to 100 percent")
	}
	if r.cannotBeLost() && r.WinRate != (Ramp{}) && r.WinRate != (Ramp{100, 100}) {
		return errors.New("a fair deal of depth 0 can't be lost, so it has no win rate to choose")
	}
	for _, count := range []int{r.Tiles.From, r.Tiles.To} {
		if r.Tiles == (Ramp{}) {
			break
		}
		if err := (invent.Request{Tiles: count, Frame: r.Frame}).Check(); err != nil {
			return err
		}
		if r.invents() && !r.House.Tiles.Holds(count) {
			return fmt.Errorf("the ramp reaches %d tiles, and the house rules want %v", count, r.House.Tiles)
		}
	}
	return r.options(nil).Check()
}

func (r Recipe) cannotBeLost() bool { return r.Depth != nil && *r.Depth == 0 }

func (r Recipe) hasPool() bool { return len(r.Boards) > 0 || r.Category != "" }

func (r Recipe) invents() bool { return r.Invent || !r.hasPool() }

func (r Recipe) options(deck *faces.Deck) gen.Options {
	return gen.Options{Deck: deck, Player: r.Player, Fair: r.Fair, Depth: r.Depth, Apart: r.Apart, Dealer: r.Dealer}
}

// An Aim is a level's place on the ramp.
type Aim struct {
	Tiles   int `json:"tiles"`
	WinRate int `json:"win_rate"`
}

// aims lays the ramp over the levels after those that are shipped. It goes on from the last of them, so that a
// longer campaign never falls back.
func (r Recipe) aims(shipped []Aim) []Aim {
	tiles, winRate := r.Tiles, cmp.Or(r.WinRate, Ramp{90, 20})
	if r.cannotBeLost() {
		winRate = Ramp{100, 100}
	}
	unit := 2
	if tiles.From%4 == 0 && tiles.To%4 == 0 {
		unit = 4 // every kind then has all its tiles
	}
	start := max(len(shipped), 1)
	if len(shipped) > 0 {
		tiles.From = shipped[start-1].Tiles
		winRate.From = shipped[start-1].WinRate
	}
	all := shipped
	for level := len(shipped) + 1; level <= r.Levels; level++ {
		step, steps := level-start, r.Levels-start
		all = append(all, Aim{max(tiles.at(step, steps, unit), 2), winRate.at(step, steps, 1)})
	}
	return all
}

func (r Recipe) isBreather(level int) bool {
	return r.Breathers > 0 && level%r.Breathers == 0 && level != r.Levels
}

// eased is the aim of a breather.
func (r Recipe) eased(aim Aim) Aim {
	const points, easiest = 20, 95
	smaller := aim.Tiles - aim.Tiles/32*4
	return Aim{
		max(smaller, min(r.Tiles.From, r.Tiles.To, aim.Tiles)),
		max(min(aim.WinRate+points, easiest), aim.WinRate),
	}
}
