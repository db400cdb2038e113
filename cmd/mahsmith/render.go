package main

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

type rendering struct {
	drawing
	pack string
	deal int
	all  bool
}

func renderCommand(c *console) *cli.Command {
	r := &rendering{drawing: drawing{table: render.BoardsSettings, observer: c.observer("drawing")}, deal: 1}
	return &cli.Command{
		Name: "render", Usage: "draw boards as SVG and PNG", ArgsUsage: "[BOARD...] --out DIR",
		Description: examples(
			"Writes DIR/ID.svg and DIR/ID.png. A board that fails validation is drawn with its fault marked.",
			"render --category classic --out thumbs --size 256 --scale 1,2",
			"render turtle --seed 42 --move 10 --shade --background dark --out previews"),
		Flags: slices.Concat([]cli.Flag{
			outFlag(&r.out, "write into `DIR`"),
			textFlag("pack", &r.pack, "draw a deal of `PACK`, in place of any BOARD"),
			countFlag("deal", &r.deal, "take the pack's deal `N`, from 1"),
			switchFlag("all", &r.all, "draw every deal of the pack, as ID-1, ID-2 and so on"),
			parsedFlag(
				"move",
				&r.dealing.Move,
				recipe.Between(0, boards.MaxTiles),
				"show the position after move `N` of the solution",
			),
			forceFlag(&r.force),
		}, r.boardFlags()),
		Action: func(ctx *cli.Context) error {
			err := cmp.Or(clash(ctx, "pack", "seed"), clash(ctx, "all", "deal"), r.check(ctx), r.read(ctx))
			if err == nil {
				err = r.readDealing(c, ctx)
			}
			if err != nil {
				return err
			}
			if slices.Equal(r.settings.Formats, []string{"svg"}) {
				c.warnIdle(ctx, "without the format png", "scale")
			}
			if r.pack == "" {
				return r.drawBoards(c, ctx)
			}
			c.warnIdle(ctx, "with --pack", append([]string{"category"}, dealFlagNames...)...)
			file := packFile{path: r.pack, named: true}
			if r.all {
				c.eachPack(file, func(in *bufio.Reader) error { return r.drawDeals(c, file, in) })
			} else {
				c.eachPack(file, r.drawDeal)
			}
			return nil
		},
	}
}

func (r *rendering) check(ctx *cli.Context) error {
	switch {
	case isPicture(r.out):
		return usagef("--out is a folder, in which each board gets its own files")
	case r.pack != "" && ctx.NArg() > 0:
		return usagef("give boards or --pack, not both")
	case r.pack == "" && (ctx.IsSet("deal") || r.all || ctx.IsSet("move") && !ctx.IsSet("seed")):
		return usagef("--deal and --all need --pack, and --move needs --pack or --seed")
	}
	return nil
}

func (r *rendering) request() render.BoardsRequest {
	return render.BoardsRequest{Request: r.drawing.request(), Formats: r.settings.Formats, Scales: r.settings.Scales}
}

func (r *rendering) drawBoards(c *console, ctx *cli.Context) (err error) {
	request := r.request()
	c.folds = true
	request.Boards, request.Dealing, err = r.readBoards(c, ctx)
	if err != nil {
		return err
	}
	r.sum(c, render.WriteBoards(request))
	return nil
}

func (r *rendering) sum(c *console, done batch.Outcome) {
	c.notef("wrote %s in %s; %d unchanged", spell.Count(len(done.Written), "picture"), r.out, len(done.Unchanged))
}

func (r *rendering) drawDeals(c *console, file packFile, in *bufio.Reader) error {
	request := r.request()
	request.Dealing = &r.dealing
	done, err := request.WriteDeals(in, r.dealing.Move, func(err error) { c.fail(file.String(), err) })
	r.sum(c, done)
	return err
}

func (r *rendering) drawDeal(in *bufio.Reader) error {
	for entry, err := range r.dealing.RuleChoice().Entries(in) {
		if err != nil {
			return err
		}
		if entry.Number != r.deal {
			continue
		}
		picture, err := render.PictureOfEntry(entry, r.dealing.Move)
		if err != nil {
			return err
		}
		_, err = r.request().WritePicture(picture)
		return err
	}
	return fmt.Errorf("the pack has no deal %d", r.deal)
}
