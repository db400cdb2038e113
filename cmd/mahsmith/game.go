package main

import (
	"cmp"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/editor/gamekit"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

func gameCommand(c *console) *cli.Command {
	d := &drawing{table: render.GameSettings}
	deck := recipe.Deal.Only("deck").
		Worded("deck", "draw the faces of `DECK` too: standard, no-bonus, blitz or a file", "")
	var r gamekit.Request
	return &cli.Command{
		Name: "game", Usage: "write the rules in JavaScript and C#, and an example game", ArgsUsage: "--out DIR",
		Description: examples(
			"The example plays DIR/daily and DIR/campaign, in the decks that those were dealt from.",
			"game --out site --title 'Jade Garden'", "game --out Assets/Scripts --only csharp"),
		Flags: append([]cli.Flag{
			outFlag(&d.out, "write into `DIR`"),
			offering(gamekit.Parts, parsedFlag("only", &r.Parts, recipe.ListOf(recipe.OneOf(gamekit.Parts...)),
				"write only `PARTS`: example, module or csharp")),
			textFlag("title", &r.Title, "call the game `TITLE`"),
			textFlag("id", &r.ID, "keep players' progress under `NAME` (default: the game's first title)"),
			textFlag("daily", &r.Daily, "play the calendar in `DIR` (default: daily, inside --out)"),
			textFlag("campaign", &r.Campaign, "play the campaign in `DIR` (default: campaign, inside --out)"),
			switchFlag("force", &d.force, "overwrite files that you have changed"),
		}, slices.Concat(flagsOf(deck), flagsOf(d.table))...),
		Action: func(ctx *cli.Context) error {
			var options gen.Options
			if err := cmp.Or(noArguments(ctx), d.read(ctx), readFlags(ctx, deck, &options)); err != nil {
				return err
			}
			r.Request = d.request()
			if err := r.FindContent(options.Deck); err != nil {
				return err
			}
			done, kept, err := gamekit.Write(r)
			for _, path := range kept {
				c.warn(path, "it differs from ours, and stays; --force overwrites it")
			}
			if err == nil {
				c.notef("wrote %s in %s; %d unchanged", spell.Count(len(done.Written), "file"), r.Out,
					len(done.Unchanged))
			}
			return err
		},
	}
}
