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
)

func buildCommand(c *console) *cli.Command {
	r := project.Request{Progress: func(activity string, done, total int) { c.progress(activity)(done, total) }}
	var watching, asJSON bool
	rebakeFrom := func(text string) (_ struct{}, err error) {
		if strings.Contains(text, "-") {
			r.RebakeDaysFrom, err = daily.ParseDate(text)
		} else {
			r.RebakeLevelsFrom, err = between(1, campaign.MostLevels)(text)
		}
		return struct{}{}, err
	}
	return &cli.Command{
		Name: "build", Usage: "make all that mahsmith.toml names", ArgsUsage: "[DIR]",
		Description: examples(
			"Makes only what is missing or stale. The calendar's key is $"+project.KeyVariable+
				", or else in the project's key file.",
			"build my-game", "build my-game --check --json"),
		Flags: []cli.Flag{
			switchFlag("check", &r.Check, "write nothing, and fail if anything is stale or breaks a rule"),
			switchFlag("watch", &watching, "build again whenever an input changes, until Ctrl-C"),
			jsonFlag(&asJSON),
			parsedFlag("today", &r.Today, daily.ParseDate, "count days from `DATE` (default: today in UTC)"),
			parsedFlag("rebake-from", new(struct{}), rebakeFrom,
				"replace published days or shipped levels from `DATE|LEVEL` on; may be given for each"),
			switchFlag("force", &r.Force, "overwrite files that no build made, or start afresh after a move"),
			jobsFlag(&r.Jobs),
		},
		Action: func(ctx *cli.Context) (err error) {
			if ctx.NArg() > 1 {
				return usagef("build takes one folder")
			}
			if err := clash(ctx, "check", "rebake-from", "force"); err != nil {
				return err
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
	if !report.OK {
		c.status = exitFailed
	}
	if asJSON {
		c.endProgress()
		_ = c.sayJSON(report) // an error comes back at the end
		return
	}
	faults := 0
	for _, found := range report.Findings {
		c.diagnose(sourceAt(found.File, found.Line > 0), found.Diagnostic())
		if found.Diagnostic().IsError() {
			faults++
		}
	}
	switch {
	case !report.OK && r.Check:
		c.sayf("check failed: %s", spell.Count(faults, "fault"))
	case !report.OK && changedNothing(report):
		c.sayf("build failed: %s; the outputs are as they were", spell.Count(faults, "fault"))
	case !report.OK:
		c.sayf("build failed part of the way; once the cause is mended, the next one completes it")
	default:
		c.sayf("%s", summaryOf(report))
	}
}

func summaryOf(report *project.Report) string {
	parts := []string{"up to date"}
	if !changedNothing(report) {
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
