package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

func buildCommand(c *console) *cli.Command {
	r := project.Request{Progress: c.progressOf}
	var watching, asJSON bool
	rebakeFrom := func(text string) (err error) {
		if strings.Contains(text, "-") {
			r.RebakeDaysFrom, err = daily.ParseDate(text)
		} else {
			r.RebakeLevelsFrom, err = recipe.Between(1, campaign.MostLevels)(text)
		}
		return err
	}
	return &cli.Command{
		Name: "build", Usage: "make all that mahsmith.toml names", ArgsUsage: "[DIR]",
		Description: examples(
			"Makes only what is missing or stale. The calendar's key is $"+project.KeyVariable+
				", or else in the project's key file.",
			"build my-game", "build my-game --check --json", "build my-game --retune 5:10 --dry-run"),
		Flags: slices.Concat([]cli.Flag{
			switchFlag("check", &r.Check, "write nothing, and fail if anything is stale or breaks a rule"),
			textFlag("against", &r.Against,
				"with --check, fail too if a level or a day that has shipped in the checkout `DIR` differs or has "+
					"gone"),
			switchFlag("dry-run", &r.DryRun, "write nothing, and say which levels, days and files would change"),
			switchFlag("watch", &watching, "build again whenever an input changes, until Ctrl-C"),
			jsonFlag(&asJSON),
			parsedFlag("today", &r.Today, daily.ParseDate, "count days from `DATE` (default: today in UTC)"),
		}, levelEditFlags(&r.LevelEdits), []cli.Flag{
			repeatedFlag("rebake-from", rebakeFrom,
				"replace published days or shipped levels from `DATE|LEVEL` on; may be given for each"),
			textFlag("campaign", &r.Campaign, "the levels that those flags name are in the campaign `NAME`"),
			keepFlag(&r.Keep),
			switchFlag("force", &r.Force, "overwrite files that no build made, or start afresh after a loss"),
			jobsFlag(&r.Jobs),
		}),
		Action: func(ctx *cli.Context) (err error) {
			if ctx.NArg() > 1 {
				return usagef("build takes one folder")
			}
			err = clash(ctx, "check", "rebake-from", "force", "retune", "reroll", "swap", "pin", "keep", "dry-run")
			if err != nil {
				return err
			}
			if ctx.IsSet("against") && (!r.Check || r.Against == "") {
				return usagef("--against names a folder, and goes with --check")
			}
			if r.HasNoEdits() && r.RebakeLevelsFrom == 0 {
				c.warnIdle(ctx, "without a flag that names levels", "campaign")
			}
			r.Key = os.Getenv(project.KeyVariable)
			r.File, err = project.Find(cmp.Or(ctx.Args().First(), "."))
			if err != nil {
				return err
			}
			if !watching {
				c.reportBuild(r, project.Build(ctx.Context, r), asJSON)
				return nil
			}
			c.notef("watching %s and all that it names; Ctrl-C stops", r.File)
			var last *project.Report
			project.Watch(ctx.Context, r, func(report *project.Report) {
				if last == nil || !changedNothing(report) || !slices.Equal(report.Findings, last.Findings) {
					c.reportBuild(r, report, asJSON)
					_ = c.out.Flush() // nobody may be reading any more
				}
				last = report
			})
			return nil
		},
	}
}

func changedNothing(report *project.Report) bool { return len(report.Written)+len(report.Removed) == 0 }

func (c *console) reportBuild(r project.Request, report *project.Report, asJSON bool) {
	if asJSON {
		c.markReport(report)
		c.endProgress()
		_ = c.sayJSON(report) // an error comes back at the end
		return
	}
	faults := c.reportFindings(report)
	switch {
	case !report.OK && r.Check:
		c.sayf("check failed: %s", spell.Count(faults, "fault"))
	case !report.OK:
		c.sayf("build failed: %s; the outputs are as they were", spell.Count(faults, "fault"))
	case r.DryRun:
		for _, line := range report.Preview() {
			c.sayf("%s", line)
		}
		c.sayf("dry run: %s would change; nothing was written", spell.Count(len(report.Files), "file"))
	default:
		c.sayf("%s", summaryOf(report))
	}
}

func (c *console) markReport(report *project.Report) {
	if !report.OK {
		c.status = exitFailed
	}
}

func (c *console) reportFindings(report *project.Report) (faults int) {
	c.markReport(report)
	for _, found := range report.Findings {
		c.diagnose(sourceAt(found.File, found.Line > 0), found.Diagnostic())
		if found.Diagnostic().IsError() {
			faults++
		}
	}
	for _, fit := range report.Fits {
		c.notef("%s", fit)
	}
	return faults
}

func summaryOf(report *project.Report) string {
	parts := []string{"up to date"}
	if changedNothing(report) && report.NewLevels+report.NewDays > 0 {
		parts = []string{"nothing came out differently"}
	} else if !changedNothing(report) {
		parts = []string{"wrote " + spell.Count(len(report.Written), "file")}
	}
	if len(report.Removed) > 0 {
		parts = append(parts, fmt.Sprint("removed ", len(report.Removed)))
	}
	if report.NewLevels > 0 {
		parts = append(parts, "baked "+spell.Count(report.NewLevels, "level"))
	}
	if report.NewDays > 0 {
		parts = append(parts, "baked "+spell.Count(report.NewDays, "daily deal"))
	}
	if report.DaysLeft != nil {
		parts = append(parts, spell.Count(*report.DaysLeft, "day")+" left")
	}
	return strings.Join(parts, ", ")
}
