package main

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/render"
	"github.com/mahsmith/mahsmith/validate"
)

// A drawing is the options that the commands which draw have in common.
type drawing struct {
	render.Options
	out, theme, background string
	force                  bool

	seed   random.Seed
	dealer gen.Options
	deckOf func(*boards.Board) (*faces.Deck, error) // nil for blank tiles
	move   int
	jobs   int
}

func (d *drawing) lookFlags(sizeUsage string) []cli.Flag {
	return []cli.Flag{
		parsedFlag("size", &d.Size, between(render.MinSize, render.MaxSize), sizeUsage),
		textFlag("background", &d.background, "`COLOUR`: light, dark, transparent (the default) or #rrggbb"),
		textFlag("theme", &d.theme, "take colours from a TOML `FILE`"), forceFlag(&d.force),
	}
}

func (d *drawing) boardFlags() []cli.Flag {
	return append([]cli.Flag{
		categoryFlag(), seedFlag(&d.seed, "draw the faces of the deal with seed `S` (default: blank tiles)"),
		switchFlag("shade", &d.Shade, "make blocked tiles dull"), switchFlag("layers", &d.Layers, "lay the layers side by side"), jobsFlag(&d.jobs),
	}, dealerFlags(&d.dealer)...)
}

// prepare reads the theme and the deck.
func (d *drawing) prepare(ctx *cli.Context) (err error) {
	if d.Theme = render.DefaultTheme(); d.theme != "" {
		data, err := files.Read(d.theme)
		if err == nil {
			d.Theme, err = render.ParseTheme(data)
		}
		if err != nil {
			return fmt.Errorf("theme %s: %w", d.theme, err)
		}
	}
	if d.background != "" && !d.Theme.SetBackground(d.background) {
		return usagef("--background: give light, dark, transparent or a colour such as #14352b, not %q", d.background)
	}
	if err := clash(ctx, "difficulty", "win-rate"); err != nil {
		return err
	}
	if ctx.IsSet("seed") {
		d.deckOf, err = decks(ctx)
	}
	return err
}

// picture marks what is wrong with a board, or else deals it if that is asked for. The picture is good even after an error.
func (d *drawing) picture(b *boards.Board) (render.Picture, error) {
	report := validate.Board(b)
	p := render.Judged(b, report)
	if p.Invalid || d.deckOf == nil {
		return p, report.Err()
	}
	options := d.dealer
	var err error
	if options.Deck, err = d.deckOf(b); err != nil {
		return p, err
	}
	dealer, err := gen.NewDealer(b, options)
	if err != nil {
		return p, err
	}
	deal, err := dealer.Deal(d.seed)
	if err == nil {
		p.Faces, err = afterMoves(deal.Faces, deal.Solution, d.move)
	}
	return p, err
}

func afterMoves(dealt []string, solution []boards.Move, moves int) ([]string, error) {
	if moves > len(solution) {
		return nil, fmt.Errorf("there is no move %d; the solution has %d", moves, len(solution))
	}
	dealt = slices.Clone(dealt)
	for _, move := range solution[:moves] {
		dealt[move[0]], dealt[move[1]] = faces.Gone, faces.Gone
	}
	return dealt, nil
}
