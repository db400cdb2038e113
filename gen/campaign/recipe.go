// Package campaign bakes a run of levels that grow in size and in difficulty.
//
// A level that has been baked counts as shipped. It changes only when its line in the folder's level list does, or
// when it is rebaked on purpose.
package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/validate"
)

// MostLevels bounds a campaign.
const MostLevels = 2000

// A Recipe says how new levels are made. Only Levels is needed. The folder remembers the last one.
type Recipe struct {
	Levels    int          `json:"levels"`
	Tiles     Ramp         `json:"tiles"`               // the pool's sizes if zero, or without one 48 to 144
	WinRate   Ramp         `json:"win_rate"`            // in percent; 90 to 20 if zero
	Breathers int          `json:"breathers,omitempty"` // N makes every Nth level easier
	Frame     invent.Frame `json:"frame,omitzero"`
	Seed      random.Seed  `json:"seed"`

	Boards   []string        `json:"boards,omitempty"` // the pool; paths are relative to the campaign's folder
	Category string          `json:"category,omitempty"`
	Reading  formats.Options `json:"reading,omitzero"` // how to read level files
	Invent   bool            `json:"invent,omitempty"` // invent boards where the pool has none that fits

	Pictures string `json:"pictures,omitempty"` // a folder of icons, each of which becomes a level
	Results  string `json:"results,omitempty"`  // a table of how real players did

	House validate.HouseRules `json:"house,omitzero"` // for invented boards

	Deck        string       `json:"deck,omitempty"`         // for every board; a path is relative, as in Boards
	DefaultDeck string       `json:"default_deck,omitempty"` // for those that name none
	Player      player.Style `json:"player"`
	Fair        bool         `json:"fair,omitempty"`
	Depth       *int         `json:"depth,omitempty"`
	Apart       bool         `json:"apart,omitempty"`
	Dealer      int          `json:"dealer,omitempty"`

	Blockers    bool `json:"blockers,omitempty"`
	NoSolutions bool `json:"no_solutions,omitempty"`
	Flat        bool `json:"flat,omitempty"`

	// Deal has the options of recipe.Deal that have no field above.
	Deal recipe.Given `json:"deal,omitempty"`
	// Curves vary options from level to level, by the option's name. A curve overrides that option's field.
	Curves map[string]Curve `json:"curves,omitempty"`
}

// Check refuses a recipe that nothing could follow.
func (r Recipe) Check() error {
	if r.Levels < 1 || r.Levels > MostLevels {
		return fmt.Errorf("a campaign has 1 to %d levels, not %d", MostLevels, r.Levels)
	}
	return r.checkConflicts()
}

func (r Recipe) checkConflicts() error {
	hasRates := r.WinRate != (Ramp{}) && r.WinRate != (Ramp{100, 100}) || r.Curves[winRateOption] != nil
	switch {
	case r.Breathers < 0 || r.Breathers == 1:
		return errors.New("a breather can come every second level at most")
	case min(r.WinRate.From, r.WinRate.To) < 0 || max(r.WinRate.From, r.WinRate.To) > 100:
		return errors.New("a win rate is from 0 to 100 percent")
	case cannotBeLost(r.options()) && hasRates:
		return errors.New("a fair deal of depth 0 can't be lost, so it has no win rate to choose")
	}
	if o := r.optionsAt(1); r.invents() && o.Rules == "" && o.Slots > 0 {
		_, err := boards.RulesNamed("", o.Slots)
		return err
	}
	for _, count := range r.tileCounts() {
		if err := (invent.Request{Tiles: count, Frame: r.Frame, Rules: r.rules()}).Check(); err != nil {
			return err
		}
		if r.invents() && !r.House.Tiles.Holds(count) {
			return fmt.Errorf("the ramp reaches %d tiles, and the house rules want %v", count, r.House.Tiles)
		}
	}
	for name, curve := range r.Curves {
		if len(curve) == 0 {
			return fmt.Errorf("the curve of %s has no points", name)
		}
		for _, p := range curve {
			if err := r.optionsAt(cmp.Or(p.Level, r.Levels)).Check(); err != nil {
				return err
			}
		}
	}
	return r.options().Check()
}

func cannotBeLost(o gen.Options) bool { return o.Depth != nil && *o.Depth == 0 }

// rules returns the rules that the recipe names, with their default tray. If it names none, a board of the pool may
// bring its own.
func (r Recipe) rules() boards.Rules {
	rules, _ := boards.RulesNamed(r.options().Rules, 0) // the name was checked when it was parsed
	return rules
}

func (r Recipe) hasPool() bool { return len(r.Boards) > 0 || r.Category != "" }

func (r Recipe) invents() bool { return r.Invent || !r.hasPool() }

// options returns the deal options that all levels share, without a deck or a target win rate.
func (r Recipe) options() gen.Options {
	o := gen.Options{Player: r.Player, Fair: r.Fair, Depth: r.Depth, Apart: r.Apart, Dealer: r.Dealer}
	_ = dealOptions.Apply(&o, r.Deal, "") // Check names a conflict
	return o
}

func (r *Recipe) setOptions(o gen.Options) {
	r.Player, r.Fair, r.Depth, r.Apart, r.Dealer = o.Player, o.Fair, o.Depth, o.Apart, o.Dealer
	r.Deal = dealOptions.Without("player", "fair", "depth", "apart", "dealer").Texts(o)
	if len(r.Deal) == 0 {
		r.Deal = nil
	}
}

// optionsAt returns the deal options with each curve's value at a level.
func (r Recipe) optionsAt(level int) gen.Options {
	o := r.options()
	given := recipe.Given{}
	for _, row := range dealOptions.Rows {
		curve, isRamped := r.Curves[row.Name]
		switch {
		case !isRamped:
		case row.IsMark && level < curve[0].Level:
			given[row.Name] = "0"
		case row.Name == goalsOption:
			given[row.Name] = strconv.Itoa(curve.at(level, r.Levels, r.rules().MatchSize()))
		default:
			given[row.Name] = strconv.Itoa(curve.at(level, r.Levels, 1))
		}
	}
	_ = dealOptions.Apply(&o, given, "") // Check names a conflict
	return o
}

// making returns a hash that is equal for recipes that make the same levels from the same boards.
func (r Recipe) making() string {
	table := Options.Without(slices.Concat(recipe.Output.Names(),
		[]string{"levels", "category", "invent", "results", "pictures"})...)
	return hashOf(table.Key(r) + r.DefaultDeck)
}

// version returns the oldest format version that can hold the recipe.
func (r Recipe) version() int {
	if len(r.Curves)+len(r.Deal) > 0 || r.Player > player.Careful || r.Results+r.Pictures != "" {
		return newestVersion
	}
	return Version
}

func (r *Recipe) setCurve(name string, c Curve) {
	r.Curves = maps.Collect(maps.All(r.Curves)) // a copy of the recipe must not see this
	r.Curves[name] = c
	maps.DeleteFunc(r.Curves, func(_ string, c Curve) bool { return c == nil })
	if len(r.Curves) == 0 {
		r.Curves = nil
	}
}
