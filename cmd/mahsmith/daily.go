package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
	"github.com/mahsmith/mahsmith/validate"
)

type baking struct {
	daily.Request
	options                gen.Options
	key, keyFile, schedule string
	days                   int
}

func dailyCommand(c *console) *cli.Command {
	const mostDays = 36_600
	b := &baking{Request: daily.Request{Progress: c.progress("baking")}}
	return &cli.Command{
		Name:      "daily",
		Usage:     "bake a calendar of daily deals",
		ArgsUsage: "[BOARD...] --key K --from DATE --days N --out DIR",
		Description: examples(
			"Writes DIR/index.json and a pack a month. Running again keeps the days that are there and adds the rest.",
			"daily --key my-secret --from 2027-01-01 --days 365 --out daily",
			"daily --category classic --key my-secret --from 2027-01-01 --days 7 --dry-run"),
		Flags: slices.Concat([]cli.Flag{
			textFlag("key", &b.key, "the secret `KEY` behind the calendar (default: $"+project.KeyVariable+")"),
			textFlag("key-file", &b.keyFile, "read the key from `FILE`"),
			parsedFlag("from", &b.First, daily.ParseDate, "begin on `DATE`, as YYYY-MM-DD"),
			parsedFlag("days", &b.days, recipe.Between(1, mostDays), "cover `N` days"),
			outFlag(&b.Dir, "write into `DIR`"),
			textFlag("schedule", &b.schedule, "take boards, decks, difficulties, pins and tracks from a TOML `FILE`"),
			categoryFlag(),
		}, flagsOf(recipe.Deal), flagsOf(recipe.Output), flagsOf(tilesetOption), []cli.Flag{
			textFlag("solutions-out", &b.SolutionsDir,
				"put separate solutions into `DIR` (default: beside --out, with -solutions after its name)"),
			parsedFlag("rebake-from", &b.RebakeFrom, daily.ParseDate, "replace published days from `DATE` on"),
			keepFlag(&b.Keep),
			switchFlag("dry-run", &b.DryRun, "show the calendar and write nothing"), jobsFlag(&b.Jobs),
		}),
		Action: func(ctx *cli.Context) error {
			if err := cmp.Or(b.check(ctx), b.readOptions(ctx), b.readKey()); err != nil {
				return err
			}
			c.warnOfPlayer(ctx, b.options)
			if err := b.readSchedule(c, ctx); err != nil || c.status != exitFine {
				return err
			}
			result, err := daily.Bake(b.Request)
			if err != nil {
				c.fail(cmp.Or(b.Dir, "mahsmith"), err)
			} else {
				if result.Index.Solutions != "separate" {
					c.warnIdle(ctx, "on a calendar without separate solutions", "solutions-out")
				}
				if !result.Index.Thumbnails {
					c.warnIdle(ctx, "on a calendar without thumbnails", "tileset")
				}
				b.report(c, result)
			}
			return nil
		},
	}
}

func (b *baking) check(ctx *cli.Context) error {
	b.Last = b.First + daily.Date(b.days) - 1
	err := cmp.Or(
		need(ctx, "from", "days"),
		clash(ctx, "key", "key-file"),
		clash(ctx, "schedule", append([]string{"category"}, dealFlagNames...)...),
	)
	switch {
	case err != nil:
		return err
	case b.schedule != "" && ctx.NArg() > 0:
		return usagef("give boards in the schedule or on the command line, not both")
	case b.Last > daily.LastDate:
		return usagef("the calendar would run past the year 9999")
	case b.RebakeFrom > b.Last:
		return usagef("--rebake-from is after %v, the last day asked for", b.Last)
	case !b.DryRun:
		return need(ctx, "out")
	}
	return nil
}

func (b *baking) readOptions(ctx *cli.Context) error {
	var look render.Settings
	err := cmp.Or(
		readFlags(ctx, recipe.Deal, &b.options),
		readFlags(ctx, recipe.Output, (*recipe.Layout)(&b.Layout)),
		readFlags(ctx, tilesetOption, &look),
	)
	b.Thumbnail = look.Thumbnail
	return err
}

func (b *baking) readKey() (err error) {
	text := cmp.Or(b.key, os.Getenv(project.KeyVariable))
	if b.keyFile != "" {
		data, err := files.Read(b.keyFile)
		if err != nil {
			return fmt.Errorf("key file %s: %w", b.keyFile, err)
		}
		text, _ = files.Decode(data)
	}
	b.Key, err = daily.NewKey(text)
	if err != nil {
		return usagef("daily needs a key that is not empty: give --key or --key-file, or set %s", project.KeyVariable)
	}
	return nil
}

func (b *baking) readSchedule(c *console, ctx *cli.Context) (err error) {
	if b.schedule != "" {
		b.Schedule, err = daily.ReadSchedule(b.schedule)
		if err != nil {
			c.failIn(b.schedule, err)
		}
		return nil
	}
	list, err := c.dailyPool(ctx)
	track := &daily.Track{Weekdays: [7]gen.Options(slices.Repeat([]gen.Options{b.options}, 7))}
	for _, board := range list {
		deck, err := b.options.Deck, error(nil)
		if deck == nil {
			deck, err = load.Deck(board)
		}
		err = cmp.Or(validate.Options{Rules: b.options.Rules, Slots: b.options.Slots, Deck: deck}.Board(board).Err(),
			err)
		if err != nil {
			c.failBoard(board, err)
		}
		track.Pool = append(track.Pool, daily.Entry{Board: board, Deck: deck})
	}
	b.Schedule = (daily.Schedule{track})
	if c.status != exitFine {
		c.notef("nothing was baked: leaving a board out would publish a different rotation")
	}
	return err
}

// dailyPool is boards, but with a default that stays the same as the library grows.
func (c *console) dailyPool(ctx *cli.Context) ([]*boards.Board, error) {
	if ctx.NArg() == 0 && ctx.String("category") == "" {
		return library.DailyPool(), nil
	}
	return c.boards(ctx)
}

func (b *baking) report(c *console, result *daily.Result) {
	var rows [][]string
	var differing []daily.Date
	count := map[daily.Status]int{}
	for _, step := range result.Steps {
		what := "wall"
		if step.Board != nil {
			what = cmp.Or(step.Kept, step.Board.ID)
		}
		rows = append(rows, []string{
			step.Date.String(), step.Date.Weekday().String()[:3], step.Track, what, aimOf(step.Options),
			string(step.Status),
		})
		count[step.Status]++
		if step.Status == daily.Differs {
			differing = append(differing, step.Date)
		}
	}
	for _, warning := range result.Warnings {
		c.warn(cmp.Or(b.schedule, "mahsmith"), warning)
	}
	if differing != nil {
		c.warn(b.Dir, fmt.Sprintf(
			"the schedule would now give something else for %s, from %v to %v; they stay as "+
				"published unless you give --rebake-from",
			spell.Count(len(differing), "kept deal"), differing[0], differing[len(differing)-1]))
	} else if result.HasNewSchedule {
		c.warn(b.Dir, fmt.Sprintf("the days before %v were baked with other boards or options, which a calendar "+
			"does not remember; if you meant to keep them, give them again with --rebake-from %[1]v", b.First))
	}
	for _, name := range result.Idle {
		c.warn(b.Dir, fmt.Sprintf("the calendar has a track %q, which this run does not extend", name))
	}
	if result.SolutionsDir != "" {
		c.notef("the solutions are in %s; keep that off the site", result.SolutionsDir)
	}
	for _, gap := range result.Gaps {
		c.warn(b.Dir, gap.Error())
	}
	summary := fmt.Sprintf("%s, %d kept, %d rebaked",
		spell.Count(count[daily.Added], "new deal"), count[daily.Kept]+count[daily.Differs], count[daily.Rebaked])
	if b.DryRun {
		c.table(rows)
		c.notef("dry run: %s; nothing was written", summary)
	} else {
		c.notef("%s: %s; the calendar runs from %v to %v", b.Dir, summary, result.Index.First, result.Index.Last)
	}
}

func aimOf(o gen.Options) string {
	fairness := ""
	switch {
	case o.Depth != nil:
		fairness = fmt.Sprint("fair, depth ", *o.Depth)
	case o.Fair:
		fairness = "fair"
	}
	return strings.Trim(o.Aim()+", "+fairness, ", ")
}
