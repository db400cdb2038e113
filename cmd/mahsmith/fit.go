package main

import (
	"cmp"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen/fit"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

func fitCommand(c *console) *cli.Command {
	var r fit.Request
	return &cli.Command{
		Name: "fit", Usage: "add or remove the fewest tiles to reach a count", ArgsUsage: "BOARD... --tiles N",
		Description: examples(
			"Keeps symmetry, support and the outline, and proves the result. Without --write or --out, only says "+
				"what would change.",
			"fit turtle --tiles 136", "fit turtle --tiles 136 --out smaller"),
		Flags: append([]cli.Flag{
			parsedFlag("tiles", &r.Tiles, recipe.Between(2, boards.MaxTiles), "exactly `N` tiles"),
			switchFlag("write", &r.InPlace, "change the board's own file, keeping its comments"),
			outFlag(&r.Dir, "write the fitted board into `DIR`"),
			forceFlag(&r.Force),
			categoryFlag(),
		}, flagsOf(ruleOptions)...),
		Action: func(ctx *cli.Context) error {
			choice, err := readRules(ctx)
			r.Rules, r.Slots = choice.Rules, choice.Slots
			if err := cmp.Or(err, need(ctx, "tiles"), clash(ctx, "write", "out")); err != nil {
				return err
			}
			if ctx.NArg() == 0 {
				return usagef("fit needs a BOARD")
			}
			if filepath.Ext(r.Dir) == ".toml" {
				return usagef("--out takes a folder, not a file such as %s", r.Dir)
			}
			list, err := c.identifiedBoards(ctx)
			for _, b := range list {
				rules, _ := b.Rules.With(r.Rules, 0) // the name has been read
				if err := rules.CheckCount(r.Tiles); err != nil && b.Err() == nil {
					return usageError{err}
				}
			}
			for _, b := range list {
				result, path, err := r.Board(b)
				if err != nil {
					c.failBoard(b, err)
				} else if path == "" {
					c.sayf("%s: %v; nothing was written", label(b), result)
				} else {
					c.sayf("%s: %v", path, result)
				}
			}
			return err
		},
	}
}
