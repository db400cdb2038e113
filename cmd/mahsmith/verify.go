package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/gen/table"
	"github.com/mahsmith/mahsmith/validate/solve"
)

type verifying struct {
	*console
	check     pack.Check
	minDays   int
	today     daily.Date
	tracks    []string
	calendars int
}

func verifyCommand(c *console) *cli.Command {
	v := &verifying{console: c, today: daily.DateOf(time.Now().UTC())}
	return &cli.Command{
		Name: "verify", Usage: "replay every solution of packs, calendars and walls", ArgsUsage: "PACK...",
		Description: examples(
			"A PACK is a file, a folder or -. Checks decks and hashes too, and solves deals that have no solution.",
			"verify pack.json", "verify daily --min-days 30 --today 2027-06-01"),
		Flags: append([]cli.Flag{
			countFlag("min-days", &v.minDays, "fail if a calendar has fewer than `N` days left, today included"),
			parsedFlag(
				"track",
				&v.tracks,
				recipe.ListOf(func(name string) (string, error) { return name, nil }),
				"count them only on the tracks `NAMES` (default: all)",
			),
			parsedFlag("today", &v.today, daily.ParseDate, "count those days from `DATE` (default: today in UTC)"),
			switchFlag(
				"redeal",
				&v.check.Redeal,
				"also deal each seed again, which proves a difficulty, and takes as long as dealing",
			),
			budgetFlag(&v.check.Budget, solve.DefaultBudget),
			jobsFlag(&v.check.Jobs),
		}, flagsOf(ruleOptions)...),
		Action: func(ctx *cli.Context) (err error) {
			if v.check.RuleChoice, err = readRules(ctx); err != nil {
				return err
			}
			if ctx.NArg() == 0 {
				return usagef("verify needs a pack: a file, a folder, or - for standard input")
			}
			defer collectSooner()()
			if v.minDays == 0 {
				v.warnIdle(ctx, "without --min-days", "track", "today")
			}
			for _, name := range packNames(ctx) {
				v.named(name)
			}
			if v.minDays > 0 && v.calendars == 0 {
				return errors.New("--min-days counts the days of a calendar, and there is none here")
			}
			return nil
		},
	}
}

func (v *verifying) named(name string) {
	found := v.packFiles(name)
	done := 0
	covered := map[string]bool{}
	for _, file := range found {
		if filepath.Base(file.path) == daily.IndexName && v.calendar(filepath.Dir(file.path), covered) {
			done++
		}
	}
	v.campaigns(name, found)
	v.findLostIndexes(found)
	for _, file := range found {
		if !covered[filepath.Clean(file.path)] &&
			v.eachPack(file, func(in *bufio.Reader) error { return v.file(file, in) }) {
			done++
		}
	}
	if done == 0 {
		v.fail(name, errors.New("there are no packs here"))
	}
}

// campaigns checks each campaign's pack against its record of what was shipped. Its deals are replayed as usual.
func (v *verifying) campaigns(name string, found []packFile) {
	dirs := []string{filepath.Clean(name)}
	for _, file := range found {
		if filepath.Base(file.path) == campaign.PackName {
			dirs = append(dirs, filepath.Dir(file.path))
		}
	}
	for _, dir := range slices.Compact(dirs) {
		if !files.Exists(filepath.Join(dir, campaign.LockName)) {
			continue
		}
		if _, err := campaign.Read(dir); err != nil {
			v.fail(dir, err)
			v.sayf("%s: failed: the campaign is not as it was shipped", dir)
		}
	}
}

// findLostIndexes reports a calendar that has lost its index, whose files would otherwise pass as separate packs.
func (v *verifying) findLostIndexes(found []packFile) {
	seen := map[string]bool{}
	for _, file := range found {
		dir := daily.FolderOf(file.path)
		if file.named || seen[dir] {
			continue
		}
		seen[dir] = true
		if err := daily.CheckLostIndex(dir); err != nil {
			v.fail(dir, err)
			v.sayf("%s: failed: the calendar is not whole", dir)
		}
	}
}

// calendar verifies dir if it is one, and notes the files that this has covered.
func (v *verifying) calendar(dir string, covered map[string]bool) bool {
	audit, err := daily.VerifyWith(dir, v.check)
	if errors.Is(err, daily.ErrNoCalendar) {
		return false
	}
	v.calendars++
	covered[filepath.Join(dir, daily.IndexName)] = true
	if err != nil {
		v.fail(dir, err)
		return true
	}
	for _, f := range slices.Concat(audit.Files, audit.Pending) {
		covered[filepath.Join(dir, f.Path)] = true
	}
	audit.Faults = append(audit.Faults, v.shortages(audit)...)
	for _, fault := range audit.Faults {
		v.fail(dir, fault)
	}
	for _, warning := range audit.Warnings {
		v.warn(dir, warning)
	}
	if audit.Pending != nil || audit.First == 0 {
		v.warn(dir, "a run was cut short; run it again to complete the calendar")
	}
	what := spell.Count(audit.Deals, "deal")
	if audit.First != 0 {
		what += fmt.Sprintf(" from %v to %v", audit.First, audit.Last)
	}
	v.sum(dir, what, len(audit.Faults))
	return true
}

func (v *verifying) shortages(audit *daily.Audit) (faults []error) {
	tracks := audit.Tracks
	counted := 0
	for _, t := range tracks {
		if v.tracks != nil && !slices.Contains(v.tracks, t.Name) {
			continue
		}
		where := ""
		counted++
		if len(tracks) > 1 {
			where = fmt.Sprintf(" on the track %q; --track says which ones count", t.Name)
		}
		if left := audit.DaysLeftOn(t, v.today); left < v.minDays {
			faults = append(
				faults,
				fmt.Errorf("only %s left from %v, and %d are needed%s",
					spell.Count(left, "day"), v.today, v.minDays, where),
			)
		}
	}
	if v.minDays > 0 && counted < max(len(v.tracks), 1) {
		faults = append(faults, errors.New("a track to be counted has no days at all"))
	}
	return faults
}

func (v *verifying) sum(name, what string, faults int) {
	if faults == 0 {
		v.sayf("%s: ok: %s", name, what)
	} else {
		v.sayf("%s: failed: %s in %s", name, spell.Count(faults, "fault"), what)
	}
}

func (v *verifying) file(file packFile, in *bufio.Reader) error {
	name := file.String()
	report := func(err error) { v.fail(name, err) }
	head, _ := in.Peek(256) // an error comes back with the next read
	if table.IsWalls(head) {
		walls, faults := table.AuditFile(in, v.check.Redeal, v.check.Jobs, report)
		v.sum(name, spell.Count(walls, "wall"), faults)
		return nil
	}
	dir := ""
	if files.Exists(file.path) {
		dir = filepath.Dir(file.path)
	}
	audit, err := v.check.File(in, dir, report)
	for _, warning := range audit.Warnings {
		v.warn(name, warning)
	}
	if err == nil {
		v.sum(name, spell.Count(audit.Deals, "deal"), audit.Faults)
	}
	return err
}

// collectSooner keeps memory near what a pack's boards take, and returns a function that undoes it. As in main, a
// ballast keeps the collector from running without pause on a small pack.
func collectSooner() (undo func()) {
	if os.Getenv("GOGC") != "" {
		return func() {}
	}
	ballast := make([]byte, 64<<20)
	before := debug.SetGCPercent(10)
	return func() {
		debug.SetGCPercent(before)
		runtime.KeepAlive(ballast)
	}
}
