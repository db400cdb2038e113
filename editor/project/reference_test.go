package project

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

// This file writes the reference of keys in docs/project.md. Which keys a table has comes from the reader itself.
// Their words come from the tables of options, and for the keys that are in no such table from the lists below.

var update = flag.Bool("update", false, "write the reference in docs/project.md anew")

// required takes the place of a default.
const required = "required"

func described(name, usage, byDefault string) recipe.Option {
	return recipe.Option{Name: name, Usage: usage, Default: byDefault}
}

var topOptions = slices.Concat([]recipe.Option{
	described("boards", "take the project's boards from this `LIST` of files, folders and built-in ids", `["boards"]`),
	described("deck", "deal boards that name no deck from `DECK`: standard, no-bonus, blitz or a file", "standard"),
	described("record", "keep every level and day that has been built in `DIR`",
		"the served folders keep them"),
	described("names", "translate the names of boards and levels by the CSV `FILE`", ""),
	described("key_file", "read the calendar's key from `FILE`, unless "+KeyVariable+" is set", keyFileName),
	described("columns", "in level files whose positions have no names, their `ORDER`, such as z,x,y; or grid", ""),
	described("unit", "in level files, a tile's `SIZE`, such as 96 or 4x6; or half or whole, for what one step is",
		"what the positions plainly show"),
	described("marks", "in level files, which `VALUES` of a tile to keep as its mark, such as face=type", ""),
	{Name: "snap", Kind: recipe.Switch, Usage: "in level files, snap tiles even if that changes what blocks what"},
}, artSettings.Options())

var houseOptions = []recipe.Option{
	described("frame", "fail a board that is wider or higher than `WxH` tiles", ""),
	described("tiles", "fail a board whose number of tiles is not in `RANGE`, such as 72:144", ""),
	described("layers", "fail a board whose number of layers is not in `RANGE`", ""),
	described("free", "fail a board whose number of free tiles at the start is not in `RANGE`", ""),
	{Name: "allow_twins", Kind: recipe.Switch, Usage: "let boards pass that look nearly the same"},
}

// An outputKind describes one kind of table. Of two options with one name, the first counts.
type outputKind struct {
	about   string
	out     string
	options []recipe.Option
}

var (
	boardChoice = []recipe.Option{
		described("boards", "take this `LIST` of files, folders and built-in ids", "the project's boards"),
		described("category", "take only the boards of category `NAME`, from the built-in library if none of "+
			"yours has it", ""),
	}
	drawingOptions = append(slices.Clone(boardChoice),
		described("seed", "draw the faces of the deal with seed `S`; the keys of a deal need it", "blank tiles"))
	gridOptions = slices.Concat(drawingOptions, []recipe.Option{
		described("columns", "put `N` boards in a row", "chosen to suit the number of boards"),
		{Name: "captions", Kind: recipe.Switch, Usage: "write each board's name and tile count", Default: "true"},
	}, render.GridSettings.Options())
)

var outputKinds = map[string]outputKind{
	"thumbnails": {
		about:   "This table draws a picture of each board, as [`render`](pictures.md#thumbnails) does.",
		out:     "write into `DIR`",
		options: slices.Concat(drawingOptions, render.BoardsSettings.Options()),
	},
	"grid": {
		about:   "This table draws all the boards on one page, as [`grid`](pictures.md#the-board-grid) does.",
		out:     "write `FILE`: .svg, .png or .html",
		options: gridOptions,
	},
	"atlas": {
		about:   "This table draws all the boards as a [sprite sheet](pictures.md#sprite-sheets).",
		out:     "write `FILE`, a .png or .svg, and its JSON beside it",
		options: gridOptions,
	},
	"faces": {
		about: "This table exports the tile faces, as [`faces`](pictures.md#sprite-sheets) does.",
		out:   "write a sheet to `PATH` if it ends in .png or .svg, and else into that folder",
		options: append(render.FacesSettings.Options(),
			described("deck", "export the faces of `DECK`", "the project's deck")),
	},
	"pack": {
		about:   "This table bakes deals of each board into a [pack](packs.md), as `deal` does.",
		out:     "write `FILE`: .json or .jsonl",
		options: slices.Concat(boardChoice, packOptions.Options()),
	},
	"campaign": {
		about: "This table bakes a [campaign](campaign.md) of levels.",
		out:   "write into `DIR`",
		options: slices.Concat([]recipe.Option{
			described("name", "call the campaign `NAME` in campaigns/ and for --campaign", "the name of its folder"),
			described("title", "show the campaign to players as `TITLE`", ""),
			described("from", "make it an event that begins on `DATE`", ""),
			described("until", "make it an event whose last day is `DATE`", ""),
			described("boards", "take the levels' boards from this `LIST`", "every board is invented"),
			boardChoice[1],
			described("levels", "have `N` levels", required),
			described("frame", "fit `FRAME`: portrait, landscape, or tiles such as 8x10", "the frame of [house]"),
		}, campaign.Options.Options(), render.CampaignSettings.Options()),
	},
	"daily": {
		about: "This table bakes a calendar of [daily deals](daily.md). A project can have only one.",
		out:   "write into `DIR`",
		options: slices.Concat([]recipe.Option{
			described("from", "begin on `DATE`, which must leave no gap after the published days",
				"the day of the first build"),
			described("ahead", "bake up to `N` days after today at each build", "365, unless days is given"),
			described("days", "bake a fixed number `N` of days from the first", ""),
			described("min_days", "fail the check when fewer than `N` days are left",
				"30, or half of a shorter calendar"),
			described("schedule", "take the schedule from `FILE`, in place of its keys in this table", ""),
			described("track", "bake a deal a day for each of these `TABLES`, written as `[[daily.track]]`",
				"one track"),
			described("pins", "give dates their boards by a `TABLE` such as { 2027-12-25 = \"pine-tree\" }", ""),
			described("solutions_out", "put separate solutions into `DIR`", "solutions"),
		}, boardChoice, calendarOptions.Options(), inherited(formats.OptionKeys()...)),
	},
	"game": {
		about: "This table writes the [example game and the rules](game.md) for your own.",
		out:   "write into `DIR`",
		options: slices.Concat([]recipe.Option{
			described("title", "call the game `TITLE`", "Mahjong"),
			described("id", "keep players' progress under `NAME`", "the title"),
			described("only", "write only this `LIST` of parts: example, module or csharp", "all three"),
			described("max_texture", "split a sprite sheet so that no side passes `PX` pixels", "4096"),
		}, render.GameSettings.Options()),
	},
}

// inherited describes keys that an output takes from the top of the file unless it has its own.
func inherited(names ...string) (options []recipe.Option) {
	for _, o := range topOptions {
		if slices.Contains(names, o.Name) {
			o.Default = "as at the top of the file"
			options = append(options, o)
		}
	}
	return options
}

func entryOf(o recipe.Option) string {
	value := "true"
	byDefault := cmp.Or(o.Default, "false")
	if o.Kind != recipe.Switch {
		value = strings.Split(o.Usage, "`")[1]
		byDefault = cmp.Or(o.Default, "none")
	}
	usage := strings.Replace(o.Usage, "`", "", 2)
	if byDefault != required {
		byDefault = "default: " + byDefault
	}
	return fmt.Sprintf("- `%s = %s`: %s (%s)\n", o.Name, value, usage, byDefault)
}

// entriesOf describes every one of some keys, in the order of the options.
func entriesOf(t *testing.T, keys []string, options []recipe.Option) (text string) {
	left := slices.Clone(keys)
	for _, o := range options {
		at := slices.Index(left, o.Name)
		if at < 0 {
			continue
		}
		left = slices.Delete(left, at, at+1)
		if !o.IsHidden {
			text += entryOf(o)
		}
	}
	if len(left) > 0 {
		t.Fatalf("the keys %q need a description in this file", left)
	}
	return text
}

func without(keys []string, others ...string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return slices.Contains(others, key) })
}

func sectionOf(t *testing.T, name string) string {
	kind := outputKinds[name]
	keys := without(keysOf(name), append(artSettings.Names(), "out")...)
	about := kind.about
	if len(without(recipe.Deal.Names(), keys...)) == 0 {
		keys = without(keys, recipe.Deal.Names()...)
		about += " It takes the [keys of a deal](#keys-of-a-deal) as well as these."
	}
	out := entryOf(described("out", kind.out, required))
	return fmt.Sprintf("\n### The %s table\n\n%s\n\n%s%s", name, about, out, entriesOf(t, keys, kind.options))
}

func TestTheReferenceOfKeysIsCurrent(t *testing.T) {
	text := "\n### Keys at the top\n\n" + entriesOf(t, without(topKeys, "house"), topOptions)
	text += "\n### The house table\n\n" + entriesOf(t, houseKeys, houseOptions)
	text += "\n### Keys of a deal\n\n" + entriesOf(t, recipe.Deal.Names(), recipe.Deal.Options())
	var byWeekday []string
	for _, o := range recipe.Deal.Options() {
		if o.ByWeekday {
			byWeekday = append(byWeekday, "`"+o.Name+"`")
		}
	}
	text += "\nIn a calendar, these can [vary by weekday](daily.md#schedules): " + strings.Join(byWeekday, ", ") + ".\n"
	for _, name := range sectionNames {
		text += sectionOf(t, name)
	}
	boardtest.CheckGenerated(t, "../../docs/project.md", text, *update)
}
