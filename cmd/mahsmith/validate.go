package main

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/validate"
	"github.com/mahsmith/mahsmith/validate/prove"
)

func validateCommand(c *console) *cli.Command {
	var options validate.Options
	var asJSON, twins bool
	var jobs int
	return &cli.Command{
		Name: "validate", Usage: "prove that boards can be emptied, or why not", ArgsUsage: "[BOARD...]",
		Description: examples(
			"Without a BOARD, takes the current folder. A yes has been replayed, and a no is a proof.",
			"validate turtle",
			"validate --strict --json",
			"validate turtle --tiles 144 --layers :6 --free 8:",
		),
		Flags: append([]cli.Flag{
			jsonFlag(&asJSON),
			switchFlag("strict", &options.Strict, "count warnings as errors"),
			parsedFlag("frame", &options.House.Frame, validate.ParseFrame,
				"fail a board that is wider or higher than `WxH` tiles"),
			parsedFlag("tiles", &options.House.Tiles, validate.ParseRange,
				"fail a board whose tiles are not in `RANGE`, such as 144, 72:144, 72: or :144"),
			parsedFlag("layers", &options.House.Layers, validate.ParseRange, "the same `RANGE` rule for layers"),
			parsedFlag("free", &options.House.Free, validate.ParseRange,
				"the same `RANGE` rule for tiles that are free at the start"),
			switchFlag("twins", &twins, "warn of boards that look nearly the same, even mirrored"),
			categoryFlag(),
			budgetFlag(&options.Budget, prove.DefaultBudget),
			jobsFlag(&jobs),
		}, flagsOf(ruleOptions)...),
		Action: func(ctx *cli.Context) error {
			choice, err := readRules(ctx)
			if err != nil {
				return err
			}
			options.Rules, options.Slots = choice.Rules, choice.Slots
			c.folds = !twins
			list, err := c.boards(ctx, ".")
			if ctx.NArg() == 0 && options.House == (validate.HouseRules{}) {
				if p := projectHere(); p != nil {
					options.House = p.House
				}
			}
			c.noteUnread(list)
			if twins {
				for b, warning := range validate.NearTwins(list) {
					b.Source.Diagnostics = append(slices.Clip(b.Source.Diagnostics), warning)
				}
			}
			done, passed := 0, 0
			judge := func(b *boards.Board) *validate.Report { return options.Board(b.Unfolded()) }
			for report := range batch.Map(jobs, slices.Values(list), judge) {
				b := list[done].Unfolded()
				for _, found := range report.Diagnostics {
					if found.IsError() {
						c.mark(found)
					}
					if !asJSON {
						c.diagnose(b, found)
					}
				}
				done++
				if report.Err() == nil {
					passed++
				}
				if asJSON {
					err = c.sayJSON(report)
				} else {
					c.sayf("%s: %s", label(b), verdictOn(b, report))
				}
			}
			if done > 1 && !asJSON {
				c.notef("%d of %d boards pass", passed, done)
			}
			return err
		},
	}
}

func verdictOn(b *boards.Board, r *validate.Report) string {
	switch {
	case r.Err() == nil:
		return "ok: " + spell.Count(r.Count, "tile") + " on " + spell.Count(b.Layers(), "layer") + ", " +
			spell.Count(r.Free, "free tile") + " at the start, " + outcomeOf(b, r)
	case boards.Diagnose(r.Err()).Code == boards.CodeUndecided:
		return "undecided"
	}
	return "failed"
}

func outcomeOf(b *boards.Board, r *validate.Report) string {
	outcome := "can be emptied"
	if b.Marks.AffectPlay() {
		outcome = "can be won with its marks"
	}
	if r.Rules.HasTray() {
		outcome += fmt.Sprintf(" (%v)", r.Rules)
	}
	return outcome
}
