package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/render"
)

func gridCommand(c *console) *cli.Command {
	var d drawing
	var layout render.GridOptions
	var atlas bool
	return &cli.Command{
		Name: "grid", Usage: "draw the board grid, or a sprite sheet of it", ArgsUsage: "[BOARD...] --out FILE",
		Description: examples("Draws boards in library order, with their names and tile counts.", "grid --out grid.html", "grid --category classic --atlas --size 128 --out boards.png"),
		Flags: slices.Concat([]cli.Flag{
			outFlag(&d.out, "write `FILE`: .svg, .png or .html"), countFlag("columns", &layout.Columns, "put `N` boards in a row"),
			switchFlag("no-captions", &layout.NoCaptions, "leave out names and counts"),
			switchFlag("atlas", &atlas, "write a sprite sheet, and its TexturePacker JSON beside it"),
		}, d.lookFlags("make each cell `PX` pixels wide (default: 240)"), d.boardFlags()),
		Action: func(ctx *cli.Context) error {
			if err := cmp.Or(need(ctx, "out"), d.prepare(ctx)); err != nil {
				return err
			} else if kind := extension(d.out); kind != "svg" && kind != "png" && (kind != "html" || atlas) {
				return usagef("--out must end in .svg or .png, or without --atlas in .html")
			}
			list, err := c.boards(ctx)
			if err != nil {
				return err
			}
			if !slices.ContainsFunc(list, func(b *boards.Board) bool { return b.Err() == nil }) {
				d.pictures(c, list) // names each, and leaves the old grid in place
				return nil
			}
			library.Sort(list)
			layout.Options = d.Options
			if err = d.writeGrid(d.pictures(c, list), layout, atlas); err == nil {
				c.notef("drew %s in %s", spell.Count(len(list), "board"), d.out)
			}
			return err
		},
	}
}

func (d *drawing) pictures(c *console, list []*boards.Board) (pictures []render.Picture) {
	type result struct {
		render.Picture
		err error
	}
	progress := c.progress("drawing")
	for r := range batch.Map(d.jobs, slices.Values(list), func(b *boards.Board) (r result) {
		r.Picture, r.err = d.picture(b)
		return r
	}) {
		if pictures = append(pictures, r.Picture); r.err != nil {
			c.failBoard(r.Board, r.err)
		}
		progress(len(pictures), len(list))
	}
	return pictures
}

func (d *drawing) writeGrid(pictures []render.Picture, layout render.GridOptions, atlas bool) error {
	if atlas {
		frames, err := render.BoardFrames(pictures, layout)
		if err != nil {
			return err
		}
		return d.writeSheet(frames, layout.Columns)
	}
	if extension(d.out) == "html" {
		page, err := render.GridHTML(pictures, layout)
		if err == nil {
			_, err = save(d.out, page, d.force)
		}
		return err
	}
	s, err := render.Grid(pictures, layout)
	if err == nil {
		_, err = savePicture(d.out, s, d.force)
	}
	return err
}

func (d *drawing) writeSheet(frames []render.Frame, columns int) error {
	sheet, atlas := render.Sheet(frames, columns, filepath.Base(d.out))
	if old, err := files.Read(beside(d.out, ".json")); !d.force && !errors.Is(err, fs.ErrNotExist) && !bytes.Contains(old, []byte(`"frames"`)) {
		return fmt.Errorf("%s is there already and is no atlas; give --force to overwrite it", beside(d.out, ".json"))
	}
	_, err := savePicture(d.out, sheet, d.force)
	if err == nil {
		_, err = save(beside(d.out, ".json"), atlas, d.force)
	}
	return err
}
