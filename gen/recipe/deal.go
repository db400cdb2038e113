package recipe

import (
	"math"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// Deal has the options that choose among deals. A new one takes a field of gen.Options, a row here, and its use in
// gen.NewDealer. A conflict with another goes into gen.Options.Check.
var Deal = Table[gen.Options]{Check: gen.Options.Check, Rows: []Row[gen.Options]{
	FileField(Option{
		Name:    "deck",
		Kind:    Path,
		Usage:   "deal from `DECK`: standard, no-bonus, blitz or a file",
		Default: "the board's own",
		Choices: []string{"standard", "no-bonus", "blitz"},
	}, func(o *gen.Options) **faces.Deck { return &o.Deck }, findDeck),
	Field(Option{
		Name:      "rules",
		Usage:     "play by `RULES`: classic pairs, or with a tray holder or triples",
		Default:   "the board's own, or classic",
		Choices:   boards.RuleNames,
		ByWeekday: true,
	}, func(o *gen.Options) *string { return &o.Rules }, boards.ParseRuleName),
	NumberField(Option{
		Name:      "slots",
		Usage:     "give the tray `N` slots",
		Default:   "4 for holder, 7 for triples",
		Ramps:     true,
		ByWeekday: true,
	}, func(o *gen.Options) *int { return &o.Slots }, 1, boards.MostSlots),
	NumberField(Option{
		Name:      "kinds",
		Usage:     "use `N` kinds of tile in a deal",
		Default:   "as many as suit the deck and the difficulty",
		Ramps:     true,
		ByWeekday: true,
	}, func(o *gen.Options) *int { return &o.Kinds }, 1, boards.MaxTiles/2),
	markRow("down", "turn `N` tiles face down", func(o *gen.Options) *int { return &o.Down }),
	markRow("goals", "bury `N` gold tiles, whose matching wins the game",
		func(o *gen.Options) *int { return &o.Goals }),
	markRow("locks", "lock `N` tiles, and give as many others keys", func(o *gen.Options) *int { return &o.Locks }),
	difficultyRow(),
	Field(Option{
		Name:      "win_rate",
		Usage:     "find deals that the player wins `LOW:HIGH` percent of the time",
		ByWeekday: true,
	}, func(o *gen.Options) **gen.Band { return &o.WinRate }, gen.ParseBand),
	Field(Option{
		Name:      "player",
		Usage:     "measure a difficulty or a win rate by `PLAYER`: random, careful or crowd",
		Default:   "random",
		Choices:   player.StyleNames,
		ByWeekday: true,
	}, func(o *gen.Options) *player.Style { return &o.Player }, player.ParseStyle),
	Field(Option{
		Name:     "audience",
		Usage:    "weigh the crowd's people by `COUNTS`, as a campaign's fit to real results does",
		IsHidden: true,
	}, func(o *gen.Options) *player.Audience { return &o.Audience }, player.ParseAudience),
	SwitchField(Option{
		Name:      "fair",
		Usage:     "make deals that can be won by thinking, with no guess",
		ByWeekday: true,
	}, func(o *gen.Options) *bool { return &o.Fair }),
	Field(Option{
		Name:      "depth",
		Kind:      Number,
		Usage:     "make fair deals of depth `N`: from 0, which can't be lost, to 3",
		Choices:   []string{"0", "1", "2", "3"},
		Needs:     "fair",
		Ramps:     true,
		ByWeekday: true,
	}, func(o *gen.Options) **int { return &o.Depth }, parseDepth),
	SwitchField(Option{
		Name:      "apart",
		Usage:     "keep the solution's pairs from lying side by side",
		ByWeekday: true,
	}, func(o *gen.Options) *bool { return &o.Apart }),
	NumberField(Option{
		Name:    "dealer",
		Usage:   "deal as dealer `VERSION` does",
		Default: "1",
	}, func(o *gen.Options) *int { return &o.Dealer }, 0, math.MaxInt32),
}}

func markRow(name, usage string, field func(*gen.Options) *int) Row[gen.Options] {
	option := Option{Name: name, Usage: usage, Ramps: true, ByWeekday: true, IsMark: true}
	return NumberField(option, field, 0, boards.MaxTiles)
}

func findDeck(name, dir string) (*faces.Deck, error) {
	if name == "" {
		return nil, nil
	}
	return faces.Find(name, dir)
}

func parseDepth(text string) (*int, error) {
	depth, err := Between(0, replay.MostKinds)(text)
	return &depth, err
}

// difficultyRow takes a band too, so that one table by weekday can hold both.
func difficultyRow() Row[gen.Options] {
	row := Field(Option{
		Name:      "difficulty",
		Usage:     "pick deals that are `LEVEL` for their board: easy, medium or hard",
		Choices:   []string{"easy", "medium", "hard"},
		ByWeekday: true,
	}, func(o *gen.Options) *gen.Difficulty { return &o.Difficulty }, gen.ParseDifficulty)
	setLevel := row.set
	row.set = func(o *gen.Options, text, dir string) (err error) {
		if !strings.Contains(text, ":") {
			return setLevel(o, text, dir)
		}
		o.WinRate, err = gen.ParseBand(text)
		return err
	}
	return row
}
