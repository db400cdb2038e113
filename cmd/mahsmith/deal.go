package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/render"
)

func dealCommand(c *console) *cli.Command {
	r := pack.Request{Observer: c.observer("dealing")}
	var out, format string
	return &cli.Command{
		Name: "deal", Usage: "bake seeded, solvable deals into a pack", ArgsUsage: "BOARD...",
		Description: examples(
			"Deal k of each board, from 0, has seed S+k. Every deal is replayed before it is written.",
			"deal turtle --seed 42",
			"deal turtle --fair --depth 2",
			"deal turtle blitz --count 3 --difficulty hard --out pack.json"),
		Flags: slices.Concat([]cli.Flag{
			outFlag(&out, "write `FILE` (default: standard output)"),
			packFormatFlag(&format),
		}, flagsOf(pack.Options), flagsOf(tilesetOption), []cli.Flag{
			categoryFlag(),
			gatherForceFlag(&r.Force),
			jobsFlag(&r.Jobs),
		}),
		Action: func(ctx *cli.Context) (err error) {
			var look render.Settings
			if err := cmp.Or(readFlags(ctx, pack.Options, &r), readFlags(ctx, tilesetOption, &look)); err != nil {
				return err
			}
			c.warnOfPlayer(ctx, r.Options)
			if !r.Thumbnails {
				c.warnIdle(ctx, "without --thumbnails", "tileset")
			}
			r.Thumbnail = look.Thumbnail
			r.Path, r.To = c.destination(out)
			r.Lines = cmp.Or(format, extension(out)) == "jsonl"
			return c.deal(ctx, r)
		},
	}
}

func (c *console) deal(ctx *cli.Context, r pack.Request) (err error) {
	c.folds = true
	r.Boards, err = c.identifiedBoards(ctx)
	if err != nil {
		return err
	}
	_, err = pack.Bake(r)
	switch {
	case errors.Is(err, pack.ErrNeedsFile):
		return usagef("separate solutions and thumbnails need --out with a file, since they go beside the pack")
	case c.isWithheld(err):
		return nil
	}
	return err
}
