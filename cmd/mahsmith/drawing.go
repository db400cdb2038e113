package main

import (
	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/render"
)

// A drawing is the options that the commands which draw have in common.
type drawing struct {
	render.Request
	art
	theme, background string
	dealing           render.Dealing
}

func (d *drawing) lookFlags(sizeUsage string) []cli.Flag {
	return []cli.Flag{
		parsedFlag("size", &d.Size, between(render.MinSize, render.MaxSize), sizeUsage),
		offering([]string{"light", "dark", "transparent"},
			textFlag("background", &d.background, "`COLOUR`: light, dark, transparent (the default) or #rrggbb")),
		textFlag("theme", &d.theme, "take colours from a TOML `FILE`"),
		d.tilesetFlag(),
		d.fontFlag(),
	}
}

func (d *drawing) boardFlags() []cli.Flag {
	return append([]cli.Flag{
		categoryFlag(),
		seedFlag(&d.dealing.Seed, "draw the faces of the deal with seed `S` (default: blank tiles)"),
		switchFlag("shade", &d.Shade, "make blocked tiles dull"),
		switchFlag("layers", &d.Layers, "lay the layers side by side"),
		jobsFlag(&d.Jobs),
	}, dealFlags(&d.dealing.Options)...)
}

func (d *drawing) readArt() (err error) {
	d.Theme = render.DefaultTheme()
	if d.theme != "" {
		d.Theme, err = render.ReadTheme(d.theme)
		if err != nil {
			return err
		}
	}
	if d.background != "" && !d.Theme.SetBackground(d.background) {
		return usagef("--background: give light, dark, transparent or a colour such as #14352b, not %q", d.background)
	}
	return d.readInto(&d.Options)
}

// readBoards returns the boards to draw, and how to deal them, which is nil for blank tiles.
func (d *drawing) readBoards(c *console, ctx *cli.Context) (list []*boards.Board, deal *render.Dealing, err error) {
	if ctx.IsSet("seed") {
		deal = &d.dealing
		deal.DeckOf, err = decks(ctx)
		if err != nil {
			return nil, nil, err
		}
	} else {
		c.warnIdle(ctx, "without --seed", dealFlagNames...)
	}
	list, err = c.identifiedBoards(ctx)
	return list, deal, err
}
