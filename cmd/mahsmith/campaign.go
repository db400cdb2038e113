package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/gen/record"
	"github.com/mahsmith/mahsmith/render"
)

type campaigning struct {
	*console
	drawing    drawing
	edits      project.LevelEdits
	rebakeFrom int
	keep       record.Side
}

func campaignCommand(c *console) *cli.Command {
	r := &campaigning{console: c, drawing: drawing{table: render.CampaignSettings}}
	return &cli.Command{
		Name:      "campaign",
		Usage:     "bake levels that grow in size and difficulty",
		ArgsUsage: "[BOARD...] --levels N --out DIR",
		Description: examples(
			"Takes its levels from the BOARDs, or invents them. Running again keeps the levels that are there, and\n"+
				"every option that is not given anew.",
			"campaign --levels 10 --tiles 48:96 --frame 8x10 --win-rate 90:40 --seed 7 --out levels",
			"campaign --out levels --reroll 3 --swap 4,5 --pin 10=turtle",
			"campaign --out levels --win-rate 95:50 --retune 6:9"),
		Flags: slices.Concat(
			[]cli.Flag{outFlag(&r.drawing.out, "write into `DIR`")},
			flagsOf(campaign.Options),
			levelEditFlags(&r.edits),
			[]cli.Flag{
				parsedFlag("rebake-from", &r.rebakeFrom, recipe.Between(1, campaign.MostLevels),
					"replace shipped levels from `LEVEL` on"),
				keepFlag(&r.keep),
				jobsFlag(&r.drawing.jobs),
			},
			flagsOf(r.drawing.table),
		),
		Action: r.run,
	}
}

func (r *campaigning) run(ctx *cli.Context) error {
	if err := r.drawing.read(ctx); err != nil {
		return err
	}
	overrides := campaign.Overrides{Given: givenOf(ctx, campaign.Options), Boards: ctx.Args().Slice(),
		Reading: r.levels}
	inProject, isInProject := project.CampaignAt(r.drawing.out, overrides, givenOf(ctx, r.drawing.table))
	if !isInProject {
		return r.bake(ctx, overrides)
	}
	request := project.Request{
		LevelEdits:       r.edits,
		RebakeLevelsFrom: r.rebakeFrom,
		Keep:             r.keep,
		Jobs:             r.drawing.jobs,
		Progress:         r.progressOf,
	}
	report, plan, err := inProject.Build(ctx.Context, request)
	if err != nil {
		return asFlagError(err, overrides.Given)
	}
	r.reportFindings(report)
	if report.OK {
		r.sum(plan, inProject.Home)
	}
	return nil
}

func (r *campaigning) bake(ctx *cli.Context, overrides campaign.Overrides) error {
	dir := r.drawing.out
	kept, err := campaign.ReadRecipe(dir)
	if errors.Is(err, campaign.ErrNoCampaign) {
		err = need(ctx, "levels")
	}
	if err == nil {
		kept, err = kept.With(overrides, dir)
	}
	if err != nil {
		return asFlagError(err, overrides.Given)
	}
	plan, err := campaign.Bake(ctx.Context, campaign.Request{
		Dir:         dir,
		Recipe:      kept,
		Pins:        campaign.PinsFrom(dir, r.edits.Pins),
		Swaps:       r.edits.Swaps,
		Rerolls:     r.edits.Rerolls,
		Retunes:     r.edits.Retunes,
		RebakeFrom:  r.rebakeFrom,
		Keep:        r.keep,
		ReadPicture: render.ReadSilhouette,
		Jobs:        r.drawing.jobs,
		Progress:    r.progress("baking levels"),
	})
	if err != nil {
		r.failCampaign(dir, err)
		return nil
	}
	for _, warning := range slices.Concat(plan.Warnings, plan.Drift, plan.Campaign.NearTwins()) {
		r.warn(dir, warning)
	}
	if _, err := render.WriteCampaign(r.drawing.request(), plan.Campaign); err != nil {
		return err
	}
	if plan.IsRefitted {
		r.notef("%s: %v", dir, plan.Campaign.Fit)
	}
	r.sum(plan, dir)
	return nil
}

func (r *campaigning) sum(plan *campaign.Plan, home string) {
	r.notef("%s: %s, %d kept, %d changed; see %s", r.drawing.out, spell.Count(len(plan.Added), "new level"),
		plan.Kept, len(plan.Changed), filepath.Join(home, "report.html"))
}

// levelEditFlags are the same on campaign and on build. Each may be given more than once.
func levelEditFlags(e *project.LevelEdits) []cli.Flag {
	level := recipe.Between(1, campaign.MostLevels)
	addLevels := func(into *[]int) func(string) error {
		return func(text string) error {
			more, err := campaign.ParseLevels(text)
			*into = append(*into, more...)
			return err
		}
	}
	addPin := func(text string) error {
		written, name, _ := strings.Cut(text, "=")
		number, err := level(written)
		if err != nil || name == "" {
			return fmt.Errorf("give a level and a board, such as 12=turtle, not %q", text)
		}
		e.Pin(number, name)
		return nil
	}
	addSwap := func(text string) error {
		levels, err := recipe.ListOf(level)(strings.ReplaceAll(text, ":", ","))
		if err != nil || len(levels) != 2 {
			return fmt.Errorf("give two levels, such as 4,5, not %q", text)
		}
		e.Swaps = append(e.Swaps, [2]int(levels))
		return nil
	}
	return []cli.Flag{
		repeatedFlag("retune", addLevels(&e.Retunes),
			"deal `LEVELS`, such as 37:60 or 3,8, again to the present ramp, on the same boards"),
		repeatedFlag("reroll", addLevels(&e.Rerolls),
			"give `LEVELS` another board and deal; a pinned one keeps its board"),
		repeatedFlag("swap", addSwap, "let two levels change places, as `LEVEL,LEVEL`"),
		repeatedFlag("pin", addPin, "give a level a board of your choice, as `LEVEL=BOARD`"),
	}
}

func keepFlag(into *record.Side) cli.Flag {
	sides := []string{string(record.Ours), string(record.Theirs)}
	return choiceFlag("keep", (*string)(into), sides,
		"where a git merge has left two versions of a level or a day, keep that of `SIDE`: ours or theirs")
}

func (c *console) failCampaign(dir string, err error) {
	if fault, inList := errors.AsType[*campaign.ListError](err); inList {
		c.failIn(fault.File, boards.Diagnose(fault.Err))
	} else {
		c.fail(dir, err)
	}
}
