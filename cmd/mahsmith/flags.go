package main

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/recipe"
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

// repeatedFlag hands each of its values to add.
func repeatedFlag(name string, add func(string) error, usage string) cli.Flag {
	return parsedFlag(name, new(struct{}), func(text string) (struct{}, error) { return struct{}{}, add(text) }, usage)
}

// An annotatedFlag also has the values that a shell offers for it, and its heading in the help.
type annotatedFlag struct {
	cli.DocGenerationFlag
	choices []string
	heading string
}

func (f annotatedFlag) IsVisible() bool { return f.DocGenerationFlag.(cli.VisibleFlag).IsVisible() }

func (f annotatedFlag) GetCategory() string { return f.heading }

func annotated(flag cli.Flag) annotatedFlag {
	if already, ok := flag.(annotatedFlag); ok {
		return already
	}
	return annotatedFlag{DocGenerationFlag: flag.(cli.DocGenerationFlag)}
}

func offering(choices []string, flag cli.Flag) cli.Flag {
	offered := annotated(flag)
	offered.choices = choices
	return offered
}

func choiceFlag(name string, into *string, choices []string, usage string) cli.Flag {
	return offering(choices, parsedFlag(name, into, recipe.OneOf(choices...), usage))
}

var levels = []string{"easy", "medium", "hard"}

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
	return parsedFlag(name, into, recipe.Between(1, math.MaxInt32), usage)
}

func jobsFlag(into *int) cli.Flag {
	return parsedFlag("jobs", into, recipe.Between(0, math.MaxInt32),
		"use `N` cores (default: all); the output is the same")
}

func budgetFlag(into *int64, byDefault any) cli.Flag {
	return parsedFlag("budget", into, recipe.Between[int64](1, math.MaxInt64/2),
		fmt.Sprintf("give up as undecided after `STEPS` (default: %v)", byDefault))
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

func namesOf(flags []cli.Flag) (names []string) {
	for _, flag := range flags {
		names = append(names, flag.Names()[0])
	}
	return names
}

var dealFlagNames = flagNamesOf(recipe.Deal.Without("rules", "slots"))

func packFormatFlag(into *string) cli.Flag {
	return choiceFlag("format", into, []string{"json", "jsonl"},
		"write `FORMAT`: json, or jsonl (the default for a FILE with that ending)")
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

// warnOfSeed warns of a seed that is hashed as text though that was probably not meant. Its deals are released, so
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
