package main

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/gen/table"
	"github.com/mahsmith/mahsmith/render"
)

func wallCommand(c *console) *cli.Command {
	d := &drawing{table: render.PictureSettings.Only("size", "background", "theme", "tileset", "font").
		Worded("size", "make a picture's longer side `PX` pixels", "1000")}
	var winnable bool
	r := table.Request{Progress: c.progress("dealing")}
	dealer := recipe.Deal.Only("dealer")
	return &cli.Command{
		Name: "wall", Usage: "bake seeded deals for the four-player game",
		Description: examples(
			"Writes JSON Lines, or draws one wall. A winnable wall comes with a game in which East goes out.",
			"wall --seed 42 --count 10 --out walls.jsonl",
			"wall --winnable --level hard --fan 6",
			"wall --seed 42 --out wall.png"),
		Flags: append([]cli.Flag{
			seedFlag(&r.Seed, "start from seed `S`, a number or any text (default: 0)"),
			countFlag("count", &r.Count, "make `N` walls (default: 1)"),
			parsedFlag("seats", &r.Seats, recipe.Between(2, 4), "deal to `N` seats, 2 to 4 (default: 4)"),
			switchFlag("winnable", &winnable, "record a game that East wins against the computer seats"),
			offering(levels, parsedFlag("level", &r.Level, table.ParseLevel,
				"those seats play at `LEVEL`: easy, medium (the default) or hard")),
			parsedFlag("fan", &r.MinFan, recipe.Between(1, table.Limit), "East wins with at least `N` fan"),
			flagsOf(dealer)[0],
			outFlag(&d.out, "write `FILE` (default: standard output); a picture if it ends in .svg or .png"),
			jobsFlag(&r.Jobs),
			forceFlag(&d.force),
		}, flagsOf(d.table)...),
		Action: func(ctx *cli.Context) error {
			var options gen.Options
			if err := cmp.Or(noArguments(ctx), readFlags(ctx, dealer, &options)); err != nil {
				return err
			}
			r.Dealer = options.Dealer
			if winnable || r.MinFan > 0 {
				r.Level = cmp.Or(r.Level, table.Medium)
			}
			if isPicture(d.out) {
				return drawWall(ctx, d, r)
			}
			c.warnIdle(ctx, "unless --out is a picture", flagNamesOf(d.table)...)
			r.Path, r.To = c.destination(d.out)
			r.Force = d.force
			return table.Write(r)
		},
	}
}

func drawWall(ctx *cli.Context, d *drawing, r table.Request) error {
	if r.Count > 1 {
		return usagef("a picture shows one wall; leave out --count")
	}
	if err := d.read(ctx); err != nil {
		return err
	}
	wall, err := table.Bake(r.Seed, r.Options)
	if err != nil {
		return err
	}
	_, err = render.WriteWall(d.request(), wall)
	return err
}
