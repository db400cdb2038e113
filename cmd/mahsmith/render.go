package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/render"
	"github.com/mahsmith/mahsmith/render/scene"
	"github.com/mahsmith/mahsmith/validate/solve"
)

type rendering struct {
	drawing
	formats []string
	scales  []int
	pack    string
	deal    int
}

func renderCommand(c *console) *cli.Command {
	r := &rendering{formats: []string{"svg", "png"}, scales: []int{1}, deal: 1}
	return &cli.Command{
		Name: "render", Usage: "draw boards as SVG and PNG", ArgsUsage: "[BOARD...] --out DIR",
		Description: examples("Writes DIR/ID.svg and DIR/ID.png. A board that fails validation is drawn with its fault marked.",
			"render --category classic --out thumbs --size 256 --scale 1,2", "render turtle --seed 42 --move 10 --shade --background dark --out previews"),
		Flags: slices.Concat([]cli.Flag{
			outFlag(&r.out, "write into `DIR`"),
			parsedFlag("format", &r.formats, listOf(oneOf("svg", "png")), "write `FORMATS`: svg, png or svg,png (the default)"),
			parsedFlag("scale", &r.scales, listOf(scale), "write a PNG for each of `SCALES`, such as 1,2 for ID.png and ID@2x.png"),
			textFlag("pack", &r.pack, "draw a deal of `PACK`, in place of any BOARD"), countFlag("deal", &r.deal, "take the pack's deal `N`, from 1"),
			parsedFlag("move", &r.move, between(0, boards.MaxTiles/2), "show the position after move `N` of the solution"),
		}, r.lookFlags("make the longer side `PX` pixels (default: 512)"), r.boardFlags()),
		Action: func(ctx *cli.Context) error {
			if err := cmp.Or(need(ctx, "out"), clash(ctx, "pack", "seed"), r.check(ctx), r.prepare(ctx)); err != nil {
				return err
			}
			if r.pack != "" {
				return r.fromPack(c)
			}
			list, err := c.boards(ctx)
			if err == nil {
				r.run(c, list)
			}
			return err
		},
	}
}

func scale(text string) (int, error) { return between(1, 8)(strings.TrimSuffix(text, "x")) }

func (r *rendering) check(ctx *cli.Context) error {
	switch {
	case extension(r.out) == "png" || extension(r.out) == "svg":
		return usagef("--out is a folder, in which each board gets its own files")
	case r.pack != "" && ctx.NArg() > 0:
		return usagef("give boards or --pack, not both")
	case r.pack == "" && (ctx.IsSet("deal") || ctx.IsSet("move") && !ctx.IsSet("seed")):
		return usagef("--deal needs --pack, and --move needs --pack or --seed")
	case r.Size*slices.Max(r.scales) > render.MaxSize:
		return usagef("--size times --scale is past the limit of %d pixels", render.MaxSize)
	}
	return nil
}

func (r *rendering) run(c *console, list []*boards.Board) {
	type result struct {
		written, kept int
		fault, err    error
	}
	done, written, kept, progress := 0, 0, 0, c.progress("drawing")
	for result := range batch.Map(r.jobs, slices.Values(list), func(b *boards.Board) (result result) {
		var p render.Picture
		// A half-typed file, or a deal that failed, must not cost the old picture.
		if p, result.fault = r.picture(b); result.fault == nil || p.Invalid && b.Err() == nil && len(b.Tiles) > 0 {
			result.written, result.kept, result.err = r.write(p)
		}
		return result
	}) {
		for _, err := range []error{result.fault, result.err} {
			if err != nil {
				c.failBoard(list[done], err)
			}
		}
		done, written, kept = done+1, written+result.written, kept+result.kept
		progress(done, len(list))
	}
	c.notef("wrote %s in %s; %d unchanged", spell.Count(written, "picture"), r.out, kept)
}

func (r *rendering) write(p render.Picture) (written, kept int, err error) {
	s, err := render.Board(p, r.Options)
	if err != nil {
		return 0, 0, err
	}
	put := func(ending string, s *scene.Scene) {
		changed, saveErr := savePicture(filepath.Join(r.out, boards.SafeID(p.ID)+ending), s, r.force)
		if err = cmp.Or(err, saveErr); changed {
			written++
		} else if saveErr == nil {
			kept++
		}
	}
	if slices.Contains(r.formats, "svg") {
		put(".svg", s)
	}
	for _, scale := range r.scales {
		if ending := fmt.Sprintf("@%dx.png", scale); slices.Contains(r.formats, "png") {
			if scale == 1 {
				ending = ".png"
			}
			put(ending, s.Times(scale))
		}
	}
	return written, kept, err
}

func (r *rendering) fromPack(c *console) error {
	file := packFile{r.pack, true}
	if err := file.read(func(in *bufio.Reader) error {
		for entry, err := range pack.Entries(in) {
			if err != nil {
				return err
			} else if entry.Number == r.deal {
				return r.drawEntry(entry)
			}
		}
		return fmt.Errorf("the pack has no deal %d", r.deal)
	}); err != nil {
		c.fail(file.String(), err)
	}
	return nil
}

func (r *rendering) drawEntry(entry pack.Entry) error {
	deal, err := entry.Decode()
	if err == nil && (deal.Solution != nil || entry.Board(deal.Board) == nil) {
		err = entry.Verify(deal, 0)
	} else if err == nil && r.move > 0 {
		var result solve.Result
		if result, err = entry.Solve(deal, solve.Options{}); err == nil && result.Solvable != boards.Yes {
			err = errors.New("it has no solution to follow: " + result.Reason(deal.Faces))
		}
		deal.Solution = result.Solution
	}
	if err != nil {
		return fmt.Errorf("%s: %w", deal.Describe(entry.Number), err)
	}
	b := entry.Board(deal.Board)
	p := render.Picture{Board: &boards.Board{ID: b.ID, Name: b.Name, Tiles: b.Tiles}}
	if p.Faces, err = afterMoves(deal.Faces, deal.Solution, r.move); err == nil {
		_, _, err = r.write(p)
	}
	return err
}
