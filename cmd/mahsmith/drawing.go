package main

import (
	"cmp"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

// The options that bring a studio's own art.
var (
	tilesetOption = render.PictureSettings.Only("tileset")
	artOptions    = render.PictureSettings.Only("tileset", "font")
)

// A drawing is the options that the commands which draw have in common.
type drawing struct {
	table    recipe.Table[render.Settings]
	settings render.Settings
	dealing  render.Dealing
	out      string
	force    bool
	jobs     int
	observer batch.Observer
}

func (d *drawing) boardFlags() []cli.Flag {
	return slices.Concat(flagsOf(d.table), []cli.Flag{
		categoryFlag(),
		seedFlag(&d.dealing.Seed, "draw the faces of the deal with seed `S` (default: blank tiles)"),
		jobsFlag(&d.jobs),
	}, flagsOf(recipe.Deal))
}

func (d *drawing) read(ctx *cli.Context) error {
	if err := need(ctx, "out"); err != nil {
		return err
	}
	return readFlags(ctx, d.table, &d.settings)
}

func (d *drawing) request() render.Request {
	r := d.settings.Request()
	r.Theme = cmp.Or(r.Theme, render.DefaultTheme())
	r.Out, r.Force, r.Jobs, r.Observer = d.out, d.force, d.jobs, d.observer
	return r
}

// readDealing is for the commands that have boardFlags.
func (d *drawing) readDealing(c *console, ctx *cli.Context) error {
	table := recipe.Deal
	if !ctx.IsSet("seed") { // the deck then has no effect, and need not be there
		table = table.Without("deck")
	}
	if err := readFlags(ctx, table, &d.dealing.Options); err != nil {
		return err
	}
	c.warnOfPlayer(ctx, d.dealing.Options)
	return nil
}

// readBoards returns the boards to draw, and how to deal them, which is nil for blank tiles.
func (d *drawing) readBoards(c *console, ctx *cli.Context) (list []*boards.Board, deal *render.Dealing, err error) {
	if ctx.IsSet("seed") {
		deal = &d.dealing
	} else {
		c.warnIdle(ctx, "without --seed", dealFlagNames...)
	}
	list, err = c.identifiedBoards(ctx)
	isWholeLibrary := ctx.NArg() == 0 && !ctx.IsSet("category")
	if deal != nil && deal.Options != (gen.Options{Deck: deal.Options.Deck}) && isWholeLibrary {
		// Nobody asked for the library's boards with trays or marks, and the options may not suit them.
		list = slices.DeleteFunc(list, func(b *boards.Board) bool {
			return b.Source.File == "" && (b.Rules.HasTray() || b.Marks != nil)
		})
	}
	if err == nil {
		err = withRules(list, d.dealing.Options.Rules, d.dealing.Options.Slots)
	}
	return list, deal, err
}
