package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/gen/pack"
)

func dealCommand(c *console) *cli.Command {
	r := pack.Request{Observer: c.observer("dealing")}
	var out, format string
	var a art
	return &cli.Command{
		Name: "deal", Usage: "bake seeded, solvable deals into a pack", ArgsUsage: "BOARD...",
		Description: examples(
			"Deal k of each board, from 0, has seed S+k. Every deal is replayed before it is written.",
			"deal turtle --seed 42",
			"deal turtle --fair --depth 2",
			"deal turtle blitz --count 3 --difficulty hard --out pack.json"),
		Flags: slices.Concat([]cli.Flag{
			seedFlag(&r.Seed, "start from seed `S`, a number or any text (default: 0)"),
			countFlag("count", &r.Count, "make `N` deals of each board (default: 1)"),
			outFlag(&out, "write `FILE` (default: standard output)"),
			packFormatFlag(&format),
		}, dealFlags(&r.Options), layoutFlags(&r.Solutions, &r.Blockers, &r.Thumbnails), []cli.Flag{
			switchFlag("blitz", &r.Blitz, "deal for Blitz: with its refills, and its deck unless another is named"),
			a.tilesetFlag(),
			sourceOrderFlag(&r.SourceOrder),
			metaFlag(&r.Meta),
			flatFlag(&r.Flat),
			categoryFlag(),
			gatherForceFlag(&r.Force),
			jobsFlag(&r.Jobs),
		}),
		Action: func(ctx *cli.Context) (err error) {
			if !r.Thumbnails {
				c.warnIdle(ctx, "without --thumbnails", "tileset")
			}
			r.Thumbnail, err = a.thumbnails()
			if err != nil {
				return err
			}
			r.Path, r.To = c.destination(out)
			r.Lines = cmp.Or(format, extension(out)) == "jsonl"
			return c.deal(ctx, r)
		},
	}
}

func (c *console) deal(ctx *cli.Context, r pack.Request) (err error) {
	if err := cmp.Or(c.settleDealFlags(ctx, &r.Options), clash(ctx, "blitz", "fair", "depth")); err != nil {
		return err
	}
	r.DeckOf, err = decks(ctx)
	if err != nil {
		return err
	}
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
