package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/render"
)

func gridCommand(c *console) *cli.Command {
	d := &drawing{table: render.GridSettings.Without("columns"), observer: c.observer("drawing")}
	var r render.GridRequest
	return &cli.Command{
		Name: "grid", Usage: "draw the board grid, or a sprite sheet of it", ArgsUsage: "[BOARD...] --out FILE",
		Description: examples("Draws boards in library order, with their names and tile counts.",
			"grid --out grid.html", "grid --category classic --atlas --size 128 --out boards.png"),
		Flags: slices.Concat([]cli.Flag{
			outFlag(&d.out, "write `FILE`: .svg, .png or .html"),
			c.gridColumnsFlag(&r.Columns),
			switchFlag("no-captions", &r.NoCaptions, "leave out names and counts"),
			switchFlag("atlas", &r.Atlas, "write a sprite sheet, and its TexturePacker JSON beside it"),
			gatherForceFlag(&d.force),
		}, d.boardFlags()),
		Action: func(ctx *cli.Context) (err error) {
			if err := cmp.Or(d.read(ctx), d.readDealing(c, ctx)); err != nil {
				return err
			}
			if extension(d.out) == "html" && r.Columns > 0 {
				c.warnIdle(ctx, "on a page, whose rows follow the window", "columns")
			}
			if r.Atlas {
				c.warnIdle(ctx, "on an atlas, which has no captions", "no-captions")
			} else {
				c.warnIdle(ctx, "without --atlas", "max-texture")
			}
			r.Request = d.request()
			r.Boards, r.Dealing, err = d.readBoards(c, ctx)
			if err != nil {
				return err
			}
			return c.drawGrid(r)
		},
	}
}

func (c *console) drawGrid(r render.GridRequest) error {
	done, err := render.WriteGrid(r)
	switch {
	case errors.Is(err, render.ErrGridFormat):
		return usagef("--out must end in .svg or .png, or without --atlas in .html")
	case c.isWithheld(err):
		return nil
	case err == nil && len(done.Written)+len(done.Unchanged) > 0:
		c.notef("drew %s in %s", spell.Count(len(r.Boards), "board"), r.Out)
	}
	return err
}
