package main

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/gen/player"
	"github.com/mahsmith/mahsmith/validate/replay"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A parsed flag's value goes straight to where it is used.
type parsed[T any] struct {
	into  *T
	parse func(string) (T, error)
	typed string
}

func (p *parsed[T]) String() string { return "" }

// Get returns the value as it was typed.
func (p *parsed[T]) Get() any { return p.typed }

func (p *parsed[T]) Set(text string) (err error) {
	p.typed = text
	*p.into, err = p.parse(text)
	return err
}

func parsedFlag[T any](name string, into *T, parse func(string) (T, error), usage string) cli.Flag {
	return &cli.GenericFlag{Name: name, Usage: usage, Value: &parsed[T]{into: into, parse: parse}}
}

// A flagWithChoices tells the shell which values to offer.
type flagWithChoices struct {
	cli.DocGenerationFlag
	choices []string
}

func (flagWithChoices) IsVisible() bool { return true }

func offering(choices []string, flag cli.Flag) cli.Flag {
	return flagWithChoices{flag.(cli.DocGenerationFlag), choices}
}

func choiceFlag(name string, into *string, choices []string, usage string) cli.Flag {
	return offering(choices, parsedFlag(name, into, oneOf(choices...), usage))
}

var (
	levels         = []string{"easy", "medium", "hard"}
	pictureFormats = []string{"svg", "png"}
)

func formatsFlag(into *[]string, usage string) cli.Flag {
	return offering(pictureFormats, parsedFlag("format", into, listOf(oneOf(pictureFormats...)), usage))
}

// between reads in base 10, where the library would take 010 for 8.
func between[T int | int64](least, most T) func(string) (T, error) {
	return func(text string) (T, error) {
		n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
		if err != nil || n < int64(least) || n > int64(most) {
			return 0, fmt.Errorf("give a whole number from %d to %d, not %q", least, most, text)
		}
		return T(n), nil
	}
}

func oneOf(choices ...string) func(string) (string, error) {
	return func(text string) (string, error) {
		text = strings.ToLower(strings.TrimSpace(text))
		if !slices.Contains(choices, text) {
			return "", fmt.Errorf("give %s, not %q%s", spell.List(choices, "or"), text, spell.Suggest(text, choices))
		}
		return text, nil
	}
}

func listOf[T comparable](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) (list []T, err error) {
		for part := range strings.SplitSeq(text, ",") {
			item, err := parse(part)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(list, item) {
				list = append(list, item)
			}
		}
		return list, nil
	}
}

func textFlag(name string, into *string, usage string) cli.Flag {
	return &cli.StringFlag{Name: name, Usage: usage, Destination: into}
}

func switchFlag(name string, into *bool, usage string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, Destination: into, DisableDefaultText: true}
}

func outFlag(into *string, usage string) cli.Flag {
	return &cli.StringFlag{Name: "out", Aliases: []string{"o"}, Usage: usage, Destination: into}
}

func countFlag(name string, into *int, usage string) cli.Flag {
	return parsedFlag(name, into, between(1, math.MaxInt32), usage)
}

func jobsFlag(into *int) cli.Flag {
	return parsedFlag("jobs", into, between(0, math.MaxInt32), "use `N` cores (default: all); the output is the same")
}

func budgetFlag(into *int64) cli.Flag {
	return parsedFlag("budget", into, between[int64](1, math.MaxInt64/2), "give up as undecided after `STEPS`")
}

func seedFlag(into *random.Seed, usage string) cli.Flag {
	return parsedFlag("seed", into, random.ParseSeed, usage)
}

func jsonFlag(into *bool) cli.Flag { return switchFlag("json", into, "print JSON, one object a line") }

func forceFlag(into *bool) cli.Flag {
	return switchFlag("force", into, "overwrite boards that are there already")
}

// gatherForceFlag is for an output that gathers many boards.
func gatherForceFlag(into *bool) cli.Flag {
	return switchFlag("force", into, "overwrite the output even if it is a board, or if some boards fail")
}

func categoryFlag() cli.Flag {
	return &cli.StringFlag{Name: "category", Usage: "take only the boards of category `NAME`"}
}

func deckFlag() cli.Flag {
	return offering([]string{"standard", "no-bonus", "blitz"}, &cli.StringFlag{
		Name:  "deck",
		Usage: "deal from `DECK`: standard, no-bonus, blitz or a file (default: the board's own)",
	})
}

func dealerFlag(into *int) cli.Flag {
	return parsedFlag("dealer", into, parseDealer, "deal as dealer `VERSION` does (default: 1)")
}

func parseDealer(text string) (int, error) {
	version, err := between(0, math.MaxInt32)(text)
	if err != nil {
		return 0, err
	}
	return version, gen.CheckDealer(version)
}

// dealFlags are the options that choose among deals.
func dealFlags(o *gen.Options) []cli.Flag {
	return []cli.Flag{
		deckFlag(),
		offering(levels, parsedFlag("difficulty", &o.Difficulty, gen.ParseDifficulty,
			"pick deals that are `LEVEL` for their board: easy, medium or hard")),
		parsedFlag("win-rate", &o.WinRate, gen.ParseBand,
			"find deals that the player wins `LOW:HIGH` percent of the time"),
		offering(player.StyleNames, parsedFlag("player", &o.Player, player.ParseStyle,
			"measure a difficulty or a win rate by `PLAYER`: random (the default) or careful")),
		switchFlag("fair", &o.Fair, "make deals that can be won by thinking, with no guess"),
		offering([]string{"0", "1", "2", "3"}, parsedFlag("depth", &o.Depth, parseDepth,
			"make fair deals of depth `N`: from 0, which can't be lost, to 3")),
		switchFlag("apart", &o.Apart, "keep the solution's pairs from lying side by side"),
		dealerFlag(&o.Dealer),
	}
}

func parseDepth(text string) (*int, error) {
	depth, err := between(0, replay.MostKinds)(text)
	return &depth, err
}

// settleDealFlags checks the flags against each other, and fills in what they imply.
func (c *console) settleDealFlags(ctx *cli.Context, o *gen.Options) error {
	if o.Depth != nil && ctx.IsSet("fair") && !o.Fair {
		return usagef("only a fair deal has a --depth")
	}
	o.Fair = o.Fair || o.Depth != nil
	if o.Aim() == "" {
		c.warnIdle(ctx, "without --difficulty or --win-rate", "player")
	}
	return clash(ctx, "difficulty", "win-rate")
}

func namesOf(flags []cli.Flag) (names []string) {
	for _, flag := range flags {
		names = append(names, flag.Names()[0])
	}
	return names
}

var dealFlagNames = namesOf(dealFlags(&gen.Options{}))

// layoutFlags say what goes into a pack besides its deals.
func layoutFlags(solutions *string, blockers, thumbnails *bool) []cli.Flag {
	return []cli.Flag{
		choiceFlag("solutions", solutions, []string{"inline", "separate", "none"},
			"put solutions `WHERE`: inline (the default), separate or none"),
		switchFlag("blockers", blockers, "list what blocks each tile, so that a game needs no geometry"),
		switchFlag("thumbnails", thumbnails, "draw each board into a folder beside the pack"),
	}
}

func packFormatFlag(into *string) cli.Flag {
	return choiceFlag("format", into, []string{"json", "jsonl"},
		"write `FORMAT`: json, or jsonl (the default for a FILE with that ending)")
}

func metaFlag(into *bool) cli.Flag {
	return switchFlag("meta", into, "give the category, tags and order of boards without a [meta] table too")
}

func flatFlag(into *bool) cli.Flag {
	return switchFlag("flat", into, "write no list inside a list, for Unity's JsonUtility")
}

func sourceOrderFlag(into *bool) cli.Flag {
	return switchFlag("source-order", into, "give each tile's place in the list of the file that it came from")
}

// need refuses a command line that lacks one of the flags.
func need(ctx *cli.Context, names ...string) error {
	for _, name := range names {
		if !ctx.IsSet(name) || ctx.Value(name) == "" {
			return usagef("%s needs --%s", ctx.Command.Name, name)
		}
	}
	return nil
}

// clash refuses a flag together with any of some others.
func clash(ctx *cli.Context, name string, others ...string) error {
	if i := slices.IndexFunc(others, ctx.IsSet); i >= 0 && ctx.IsSet(name) {
		return usagef("--%s and --%s can't go together", name, others[i])
	}
	return nil
}

// warnIdle names the flags that were given and do nothing. Scripts that pass them must keep working.
func (c *console) warnIdle(ctx *cli.Context, when string, names ...string) {
	for _, name := range names {
		if ctx.IsSet(name) {
			c.warn("mahsmith", fmt.Sprintf("--%s has no effect %s", name, when))
		}
	}
}

var nearlyANumber = regexp.MustCompile(`^[\s\p{Z}+-]*\p{Nd}[\s\p{Z}\p{Nd},._']*$`)

// warnOfSeed speaks up for a seed that is hashed as text though it was hardly meant so. Its deals are released, so
// it can't be read in another way.
func (c *console) warnOfSeed(ctx *cli.Context) error {
	typed, _ := ctx.Value("seed").(string)
	isNumber := strings.Trim(typed, "0123456789") == ""
	switch {
	case !isNumber && nearlyANumber.MatchString(typed):
		c.warn(
			"mahsmith", fmt.Sprintf("the seed %q is taken as text, not as a number; a number is digits alone", typed),
		)
	case typed != strings.TrimSpace(typed):
		c.warn("mahsmith", fmt.Sprintf("the seed %q is taken with the spaces around it", typed))
	}
	return nil
}

func noArguments(ctx *cli.Context) error {
	if ctx.NArg() > 0 {
		return usagef("%s takes no arguments, and got %q", ctx.Command.Name, ctx.Args().First())
	}
	return nil
}

// examples is a command's description: what it does, and then lines to try.
func examples(about string, lines ...string) string {
	return about + "\n\nExamples:\n  mahsmith " + strings.Join(lines, "\n  mahsmith ")
}
