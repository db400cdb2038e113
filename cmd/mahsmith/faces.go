package main

import (
	"cmp"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/render"
)

func facesCommand(c *console) *cli.Command {
	var d drawing
	var bare bool
	formats, columns := []string{"svg", "png"}, 9
	return &cli.Command{
		Name: "faces", Usage: "export the 42 faces", ArgsUsage: "--out FILE|DIR",
		Description: examples("Writes a sprite sheet with its TexturePacker JSON, or into a folder a picture for each face.", "faces --out tiles.png", "faces --out tiles --format svg --bare"),
		Flags: append([]cli.Flag{
			outFlag(&d.out, "write a sheet to `PATH` if it ends in .png or .svg, and else into that folder"),
			parsedFlag("format", &formats, listOf(oneOf("svg", "png")), "in a folder, write `FORMATS`: svg, png or svg,png (the default)"),
			countFlag("columns", &columns, "put `N` faces in a row (default: 9)"), switchFlag("bare", &bare, "draw the faces without tiles under them"),
		}, d.lookFlags("make a tile `PX` pixels high (default: 128)")...),
		Action: func(ctx *cli.Context) error {
			if err := cmp.Or(noArguments(ctx), need(ctx, "out"), d.prepare(ctx)); err != nil {
				return err
			}
			frames, err := render.FaceFrames(d.Options, bare)
			if kind := extension(d.out); err == nil && (kind == "png" || kind == "svg") {
				err, formats = d.writeSheet(frames, columns), nil
			}
			for _, format := range formats {
				for i := 0; i < len(frames) && err == nil; i++ {
					_, err = savePicture(filepath.Join(d.out, frames[i].Name+"."+format), frames[i].Scene, d.force)
				}
			}
			if err == nil {
				c.notef("drew %d tiles in %s", len(frames), d.out)
			}
			return err
		},
	}
}
