package main

import (
	"bufio"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/table"
)

type verifying struct {
	*console
	jobs, minDays int
	budget        int64
	today         daily.Date
	tracks        []string
	calendars     int
}

func verifyCommand(c *console) *cli.Command {
	v := &verifying{console: c, today: daily.DateOf(time.Now().UTC())}
	return &cli.Command{
		Name: "verify", Usage: "replay every solution of packs, calendars and walls", ArgsUsage: "PACK...",
		Description: examples("A PACK is a file, a folder or -. Checks decks and hashes too, and solves deals that have no solution.",
			"verify pack.json", "verify daily --min-days 30 --today 2027-06-01"),
		Flags: []cli.Flag{
			countFlag("min-days", &v.minDays, "fail if a calendar has fewer than `N` days left, today included"),
			parsedFlag("track", &v.tracks, listOf(func(name string) (string, error) { return name, nil }), "count them only on the tracks `NAMES` (default: all)"),
			parsedFlag("today", &v.today, daily.ParseDate, "count those days from `DATE` (default: today in UTC)"), budgetFlag(&v.budget), jobsFlag(&v.jobs),
		},
		Action: func(ctx *cli.Context) error {
			if ctx.NArg() == 0 {
				return usagef("verify needs a pack: a file, a folder, or - for standard input")
			}
			for _, name := range ctx.Args().Slice() {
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
	found, done := v.packFiles(name), 0
	covered := map[string]bool{}
	for _, file := range found {
		if filepath.Base(file.path) == daily.IndexName && v.calendar(filepath.Dir(file.path), covered) {
			done++
		}
	}
	for _, file := range found {
		if !covered[filepath.Clean(file.path)] && v.eachPack(file, func(in *bufio.Reader) error { return v.file(file, in) }) {
			done++
		}
	}
	if done == 0 {
		v.fail(name, errors.New("there are no packs here"))
	}
}

// eachPack reads a file, names what went wrong, and reports whether it was a pack or had to be one.
func (c *console) eachPack(file packFile, use func(*bufio.Reader) error) bool {
	err := file.read(use)
	if errors.Is(err, pack.ErrNotAPack) && !file.named {
		c.notef("%s: skipped: not a pack", file)
		return false
	} else if err != nil {
		c.fail(file.String(), err)
	}
	return true
}

// calendar verifies dir if it is one, and notes the files that this has covered.
func (v *verifying) calendar(dir string, covered map[string]bool) bool {
	audit, err := daily.Verify(dir, v.jobs, v.budget)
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
	audit.Faults = append(audit.Faults, v.shortages(audit.Tracks)...)
	for _, fault := range audit.Faults {
		v.fail(dir, fault)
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

func (v *verifying) shortages(tracks []daily.Span) (faults []error) {
	counted := 0
	for _, t := range tracks {
		if v.tracks != nil && !slices.Contains(v.tracks, t.Name) {
			continue
		}
		where := ""
		if counted++; len(tracks) > 1 {
			where = fmt.Sprintf(" on the track %q; --track says which ones count", t.Name)
		}
		if left := t.DaysLeft(v.today); left < v.minDays {
			faults = append(faults, fmt.Errorf("only %s left from %v, and %d are needed%s", spell.Count(left, "day"), v.today, v.minDays, where))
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

// A check is the work of verifying one item, to be done on any core.
type check func() error

func (v *verifying) file(file packFile, in *bufio.Reader) (fatal error) {
	count, faults, noun := 0, 0, "deal"
	checks := v.deals(in, &count, &fatal)
	if head, _ := in.Peek(256); table.IsWalls(head) {
		checks, noun = walls(in, &count), "wall"
	}
	for err := range batch.Map(v.jobs, checks, func(do check) error { return do() }) {
		if err != nil {
			v.fail(file.String(), err)
			faults++
		}
	}
	if fatal == nil {
		v.sum(file.String(), spell.Count(count, noun), faults)
	}
	return fatal
}

func (v *verifying) deals(in *bufio.Reader, count *int, fatal *error) iter.Seq[check] {
	return func(yield func(check) bool) {
		var contents *pack.Contents
		for entry, err := range pack.Entries(in) {
			if *fatal = err; err != nil {
				return
			}
			if entry.Contents != contents {
				contents = entry.Contents
				yield(func() error { return errors.Join(entry.CheckBoards()...) })
			}
			if *count = entry.Number; entry.Number > 0 {
				yield(func() error {
					deal, err := entry.Decode()
					if err == nil {
						err = entry.Verify(deal, v.budget)
					}
					if err == nil || errors.Is(err, pack.ErrBadBoard) { // the board has been named once
						return nil
					}
					return fmt.Errorf("%s: %w", deal.Describe(entry.Number), err)
				})
			}
		}
	}
}

func walls(in *bufio.Reader, count *int) iter.Seq[check] {
	return func(yield func(check) bool) {
		for wall, err := range table.Read(in) {
			*count++
			name := fmt.Sprint("wall ", *count)
			yield(func() error {
				if err == nil {
					name, err = fmt.Sprintf("%s (seed %v)", name, wall.Seed), wall.Verify()
				}
				if err == nil {
					return nil
				}
				return fmt.Errorf("%s: %w", name, err)
			})
		}
	}
}
