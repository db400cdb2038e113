package main

import (
	"cmp"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/editor/gamekit"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
)

func gameCommand(c *console) *cli.Command {
	var d drawing
	var r gamekit.Request
	return &cli.Command{
		Name: "game", Usage: "write the rules in JavaScript and C#, and an example game", ArgsUsage: "--out DIR",
		Description: examples(
			"The example plays DIR/daily and DIR/campaign, in the decks that those were dealt from.",
			"game --out site --title 'Jade Garden'", "game --out Assets/Scripts --only csharp"),
		Flags: append([]cli.Flag{
			outFlag(&d.Out, "write into `DIR`"),
			offering(gamekit.Parts, parsedFlag("only", &r.Parts, listOf(oneOf(gamekit.Parts...)),
				"write only `PARTS`: example, module or csharp")),
			textFlag("title", &r.Title, "call the game `TITLE`"),
			textFlag("daily", &r.Daily, "play the calendar in `DIR` (default: daily, inside --out)"),
			textFlag("campaign", &r.Campaign, "play the campaign in `DIR` (default: campaign, inside --out)"),
			&cli.StringFlag{Name: "deck", Usage: "draw the faces of `DECK` too: standard, no-bonus, blitz or a file"},
			maxTextureFlag(&d.MaxTexture),
			switchFlag("force", &d.Force, "overwrite files that you have changed"),
		}, d.lookFlags("make a tile `PX` pixels high (default: 184)")...),
		Action: func(ctx *cli.Context) error {
			if err := cmp.Or(noArguments(ctx), need(ctx, "out"), d.readArt()); err != nil {
				return err
			}
			r.Request = d.Request
			if err := findContent(ctx, &r); err != nil {
				return err
			}
			done, kept, err := gamekit.Write(r)
			for _, path := range kept {
				c.warn(path, "it differs from ours, and stays; --force overwrites it")
			}
			if err == nil {
				c.notef(
					"wrote %s in %s; %d unchanged",
					spell.Count(len(done.Written), "file"),
					r.Out,
					len(done.Unchanged),
				)
			}
			return err
		},
	}
}

// findContent turns the flags' folders into paths from the page. With neither there yet, the page looks for both.
func findContent(ctx *cli.Context, r *gamekit.Request) error {
	days := cmp.Or(r.Daily, filepath.Join(r.Out, "daily"))
	levels := cmp.Or(r.Campaign, filepath.Join(r.Out, "campaign"))
	hasDays := r.Daily != "" || files.Exists(filepath.Join(days, daily.IndexName))
	hasLevels := r.Campaign != "" || files.Exists(filepath.Join(levels, campaign.PackName))
	if hasDays || !hasLevels {
		r.Daily = files.Relative(r.Out, days)
	}
	if hasLevels || !hasDays {
		r.Campaign = files.Relative(r.Out, levels)
	}
	var decks []*faces.Deck
	for _, dir := range []string{days, levels} {
		found, err := gamekit.DecksIn(dir)
		if err != nil {
			return err
		}
		decks = append(decks, found...)
	}
	if name := ctx.String("deck"); name != "" {
		deck, err := findDeck(name)
		if err != nil {
			return err
		}
		decks = append(decks, deck)
	}
	r.Faces = gamekit.FacesOf(decks...)
	return nil
}
