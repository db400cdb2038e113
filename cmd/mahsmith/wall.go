package main

import (
	"cmp"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/table"
	"github.com/mahsmith/mahsmith/render"
)

type walling struct {
	drawing
	table.Options
	first    random.Seed
	count    int
	winnable bool
}

func wallCommand(c *console) *cli.Command {
	w := &walling{count: 1}
	return &cli.Command{
		Name: "wall", Usage: "bake seeded deals for the four-player game",
		Description: examples("Writes JSON Lines, or draws one wall. A winnable wall comes with a game in which East goes out.",
			"wall --seed 42 --count 10 --out walls.jsonl", "wall --winnable --level hard --fan 6", "wall --seed 42 --out wall.png"),
		Flags: append([]cli.Flag{
			seedFlag(&w.first, "start from seed `S` (default: 0)"), countFlag("count", &w.count, "make `N` walls (default: 1)"),
			parsedFlag("seats", &w.Seats, between(2, 4), "deal to `N` seats, 2 to 4 (default: 4)"),
			switchFlag("winnable", &w.winnable, "record a game that East wins against the computer seats"),
			parsedFlag("level", &w.Level, table.ParseLevel, "those seats play at `LEVEL`: easy, medium (the default) or hard"),
			parsedFlag("fan", &w.MinFan, between(1, table.Limit), "East wins with at least `N` fan"),
			outFlag(&w.out, "write `FILE` (default: standard output); a picture if it ends in .svg or .png"), jobsFlag(&w.jobs),
		}, w.lookFlags("make a picture's longer side `PX` pixels (default: 1000)")...),
		Action: func(ctx *cli.Context) error {
			if w.winnable || w.MinFan > 0 {
				w.Level = cmp.Or(w.Level, table.Medium)
			}
			if err := noArguments(ctx); err != nil {
				return err
			} else if kind := extension(w.out); kind == "svg" || kind == "png" {
				return w.draw(ctx)
			}
			return c.stream(w.out, w.force, func(out io.Writer) error { return w.write(out, c.progress("dealing")) })
		},
	}
}

func (w *walling) draw(ctx *cli.Context) error {
	if w.count > 1 {
		return usagef("a picture shows one wall; leave out --count")
	} else if err := w.prepare(ctx); err != nil {
		return err
	}
	wall, err := table.Bake(w.first, w.Options)
	if err != nil {
		return err
	}
	s, err := render.Wall(wall, w.drawing.Options)
	if err == nil {
		_, err = savePicture(w.out, s, w.force)
	}
	return err
}

func (w *walling) write(out io.Writer, progress func(done, total int)) error {
	type lines struct {
		text []byte
		end  int
		err  error
	}
	size := 128
	if w.Level != "" {
		size = 1
	}
	if _, err := out.Write(table.Header()); err != nil {
		return err
	}
	for l := range batch.Map(w.jobs, batch.Spans(w.count, size), func(span [2]int) lines {
		const usualBytes = 800
		text := make([]byte, 0, usualBytes*size)
		for k := range span[1] {
			wall, err := table.Bake(w.first+random.Seed(span[0]+k), w.Options)
			if err != nil {
				return lines{err: err}
			}
			text = wall.AppendLine(text)
		}
		return lines{text, span[0] + span[1], nil}
	}) {
		if _, err := out.Write(l.text); err != nil || l.err != nil {
			return cmp.Or(err, l.err)
		}
		progress(l.end, w.count)
	}
	return nil
}
