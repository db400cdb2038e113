package main

import (
	"cmp"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

func facesCommand(c *console) *cli.Command {
	d := &drawing{table: render.FacesSettings}
	deck := recipe.Deal.Only("deck").Worded("deck", "export the faces of `DECK`: standard, no-bonus, blitz or a file",
		"")
	var r render.FacesRequest
	return &cli.Command{
		Name: "faces", Usage: "export the 42 faces, or a deck's", ArgsUsage: "--out FILE|DIR",
		Description: examples(
			"Writes a sprite sheet with its TexturePacker JSON, or into a folder a picture for each face.",
			"faces --out tiles.png", "faces --out tiles --format svg --bare"),
		Flags: append([]cli.Flag{
			outFlag(&d.out, "write a sheet to `PATH` if it ends in .png or .svg, and else into that folder"),
			forceFlag(&d.force),
		}, slices.Concat(flagsOf(deck), flagsOf(d.table))...),
		Action: func(ctx *cli.Context) error {
			var options gen.Options
			if err := cmp.Or(noArguments(ctx), d.read(ctx), readFlags(ctx, deck, &options)); err != nil {
				return err
			}
			if options.Deck != nil {
				r.Faces = slices.Concat(options.Deck.Groups()...)
			}
			r.Request = d.request()
			r.Formats, r.Columns, r.Bare = d.settings.Formats, d.settings.Columns, d.settings.Bare
			if r.IsSheet() {
				c.warnIdle(ctx, "on a sheet, which goes by the ending of --out", "format")
			} else {
				c.warnIdle(ctx, "on a folder of single faces", "columns", "max-texture")
			}
			tiles, _, err := render.WriteFaces(r)
			if err == nil {
				c.notef("drew %d tiles in %s", tiles, r.Out)
			}
			return err
		},
	}
}
