package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

func inventCommand(c *console) *cli.Command {
	var r invent.Request
	var seed random.Seed
	var difficulty gen.Difficulty
	var out, silhouette string
	var force bool
	var avoid []string
	count := 1
	return &cli.Command{
		Name: "invent", Usage: "make new boards from a seed", ArgsUsage: "--tiles N --out DIR",
		Description: examples("Every board is fully supported and can be emptied, and no two of a batch are alike.",
			"invent --seed 7 --tiles 96 --count 12 --out ideas",
			"invent --tiles 144 --letters OK --layers 3 --out ideas"),
		Flags: append([]cli.Flag{
			parsedFlag("tiles", &r.Tiles, recipe.Between(2, boards.MaxTiles), "exactly `N` tiles"),
			outFlag(&out, "write into `DIR`"),
			seedFlag(&seed, "start from seed `S`, a number or any text (default: 0)"),
			parsedFlag("count", &count, recipe.Between(1, 100_000), "make `N` boards (default: 1)"),
			parsedFlag("layers", &r.Layers, recipe.Between(1, boards.MaxLayers),
				"exactly `N` layers (default: up to 6, or for triples 24)"),
			choiceFlag("family", &r.Family, invent.Families, "`FAMILY`: "+strings.Join(invent.Families, ", ")),
			textFlag("letters", &r.Letters, "spell `TEXT`; a slash starts a new line"),
			textFlag("silhouette", &silhouette, "fill the shape in `FILE`, a PNG or an SVG, and raise its details"),
			textFlag("name", &r.Name, "call the board `NAME`; more of them are numbered"),
			parsedFlag("avoid", &avoid, func(name string) ([]string, error) { return append(avoid, name), nil },
				"keep clear of `BOARD`, and of any more that follow it"),
			choiceFlag(
				"symmetry",
				&r.Symmetry,
				invent.Symmetries,
				"`KIND`: mirror (left and right), both, turn (half a turn), or none to enforce none",
			),
			offering([]string{"portrait", "landscape"}, parsedFlag("frame", &r.Frame, invent.ParseFrame,
				"fit `FRAME`: portrait, landscape, or tiles such as 8x10")),
			offering(levels, parsedFlag("difficulty", &difficulty, gen.ParseDifficulty,
				"make boards that are `LEVEL`: easy, medium or hard")),
			parsedFlag(
				"win-rate",
				&r.WinRate,
				gen.ParseBand,
				"make boards that a random player wins `LOW:HIGH` percent of the time",
			),
			forceFlag(&force),
		}, flagsOf(ruleOptions)...),
		Action: func(ctx *cli.Context) error {
			choice, err := readRules(ctx)
			if err != nil {
				return err
			}
			if r.Rules, err = boards.RulesNamed(choice.Rules, choice.Slots); err != nil {
				return usageError{err}
			}
			err = cmp.Or(
				need(ctx, "tiles", "out"),
				clash(ctx, "difficulty", "win-rate"),
				clash(ctx, "silhouette", "family", "letters"),
			)
			if !ctx.IsSet("avoid") {
				err = cmp.Or(noArguments(ctx), err)
			}
			if err != nil {
				return err
			}
			if err := r.Check(); err != nil {
				return usageError{err}
			}
			r.WinRate = cmp.Or(r.WinRate, invent.BandFor(difficulty))
			if silhouette != "" {
				r.Silhouette, err = render.ReadSilhouette(silhouette)
				if err != nil {
					c.fail(silhouette, files.Cause(err))
					return nil
				}
			}
			inventor, err := invent.New(r)
			if err == nil {
				err = c.avoid(ctx, inventor, append(avoid, ctx.Args().Slice()...))
			}
			for k, progress := 0, c.progress("inventing"); k < count && err == nil; k++ {
				err = c.inventOne(ctx.Context, inventor, seed+random.Seed(k), out, force)
				progress(k+1, count)
			}
			if err == nil && inventor.Crowded() > 0 {
				c.warn("mahsmith", "the request left no room to keep "+spell.Count(inventor.Crowded(), "board")+
					" at a distance from the others; validate --twins names near ones")
			}
			return err
		},
	}
}

// avoid fails on a board that can't be read, since new boards could not be compared with it.
func (c *console) avoid(ctx *cli.Context, inventor *invent.Inventor, names []string) error {
	if len(names) == 0 {
		return nil
	}
	list, err := c.namedBoards(ctx, names)
	for _, b := range list {
		if b.Err() != nil {
			c.failBoard(b, b.Err())
			err = errors.New("a board to avoid can't be read, so none was invented")
		} else {
			inventor.Avoid(b)
		}
	}
	return err
}

func (c *console) inventOne(
	ctx context.Context, inventor *invent.Inventor, seed random.Seed, dir string, force bool,
) error {
	b, err := inventor.Board(ctx, seed)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, b.ID+".toml")
	data, err := boardfile.Marshal(b)
	if err == nil {
		err = writeNew(path, data, force)
	}
	if err != nil {
		c.fail(b.ID, err)
	} else {
		c.sayf("%s", path)
	}
	return nil
}
