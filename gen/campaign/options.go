package campaign

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

const tilesOption, winRateOption, depthOption, goalsOption = "tiles", "win_rate", "depth", "goals"

// dealOptions are those that a campaign passes on to its deals. It has an aim and a deck of its own for each level.
var dealOptions = recipe.Deal.Without("deck", "difficulty", "win_rate", "audience")

// Options are those of a Recipe that `mahsmith campaign` and a project's [campaign] take. A path is kept as it
// is given, and must count from the campaign's folder.
var Options = recipe.Table[Recipe]{Check: Recipe.checkConflicts, Rows: slices.Concat(
	[]recipe.Row[Recipe]{
		recipe.NumberField(recipe.Option{
			Name:  "levels",
			Usage: "have `N` levels",
		}, func(r *Recipe) *int { return &r.Levels }, 1, MostLevels),
		rampRow(recipe.Option{
			Name:    tilesOption,
			Usage:   "have `FIRST:LAST` tiles, or follow a curve such as 1=48,50=96,200=144",
			Default: "48:144, or the pool's",
		}, func(r *Recipe) *Ramp { return &r.Tiles }, ParseTiles, checkCount),
		rampRow(recipe.Option{
			Name:    winRateOption,
			Usage:   "let the player win `FIRST:LAST` percent of the time, or follow a curve such as 1=90,50=60,200=30",
			Default: "90:20",
		}, func(r *Recipe) *Ramp { return &r.WinRate }, ParseWinRate, checkPercent),
		recipe.NumberField(recipe.Option{
			Name:  "breathers",
			Usage: "make every `N`th level easier",
		}, func(r *Recipe) *int { return &r.Breathers }, 0, MostLevels),
		recipe.Field(recipe.Option{
			Name:    "frame",
			Usage:   "fit `FRAME`: portrait, landscape, or tiles such as 8x10",
			Choices: []string{"portrait", "landscape"},
		}, func(r *Recipe) *invent.Frame { return &r.Frame }, invent.ParseFrame),
		recipe.Field(recipe.Option{
			Name:    "seed",
			Usage:   "start from seed `S`, a number or any text",
			Default: "0",
		}, func(r *Recipe) *random.Seed { return &r.Seed }, random.ParseSeed),
		recipe.Field(recipe.Option{
			Name:  "category",
			Usage: "take only the boards of category `NAME`",
		}, func(r *Recipe) *string { return &r.Category }, recipe.AnyText),
		recipe.SwitchField(recipe.Option{
			Name:  "invent",
			Usage: "invent the levels that the pool of boards has nothing for",
		}, func(r *Recipe) *bool { return &r.Invent }),
		recipe.Field(recipe.Option{
			Name:  "pictures",
			Kind:  recipe.Path,
			Usage: "make a level of each icon in `DIR`",
		}, func(r *Recipe) *string { return &r.Pictures }, recipe.AnyText),
		recipe.Field(recipe.Option{
			Name:  "results",
			Kind:  recipe.Path,
			Usage: "aim new levels at real players, by a table in `FILE` with the columns level, attempts and wins",
		}, func(r *Recipe) *string { return &r.Results }, recipe.AnyText),
		recipe.Field(recipe.Deal.Only("deck").Options()[0], func(r *Recipe) *string { return &r.Deck }, recipe.AnyText),
	},
	dealRows(),
	[]recipe.Row[Recipe]{solutionsRow()},
	recipe.Through(recipe.Output.Only("blockers", "flat"),
		func(r Recipe) recipe.Layout { return recipe.Layout{Blockers: r.Blockers, Flat: r.Flat} },
		func(r *Recipe, l recipe.Layout) { r.Blockers, r.Flat = l.Blockers, l.Flat }),
)}

func checkPercent(rate int) error {
	if rate > 100 {
		return errors.New("a win rate is from 0 to 100 percent")
	}
	return nil
}

// rampRow keeps a straight line in a field, and any other curve by the option's name.
func rampRow(
	o recipe.Option, field func(*Recipe) *Ramp, parse func(string) (Ramp, error), check func(int) error,
) recipe.Row[Recipe] {
	o.Kind = recipe.Curve
	text := func(r Recipe) string {
		if line := *field(&r); line != (Ramp{}) {
			return fmt.Sprintf("%d:%d", line.From, line.To)
		}
		return r.Curves[o.Name].String()
	}
	return recipe.TextRow(o, text, func(r *Recipe, text string) (err error) {
		var curve Curve
		*field(r) = Ramp{}
		switch {
		case strings.Contains(text, "="):
			curve, err = ParseCurve(text)
		case text != "":
			*field(r), err = parse(text)
		}
		for _, p := range curve {
			err = cmp.Or(err, check(p.Value))
		}
		r.setCurve(o.Name, curve)
		return err
	})
}

func dealRows() []recipe.Row[Recipe] {
	rows := recipe.Through(dealOptions, Recipe.options, (*Recipe).setOptions)
	for i, row := range rows {
		if row.Ramps {
			rows[i] = curveRow(row.Option)
		}
	}
	return rows
}

// curveRow lets an option of a deal be one number, FIRST:LAST, or a curve.
func curveRow(o recipe.Option) recipe.Row[Recipe] {
	plain := recipe.Table[gen.Options]{Rows: dealOptions.Only(o.Name).Rows}
	set := func(into *gen.Options, text string) error {
		return errors.Unwrap(plain.Apply(into, recipe.Given{o.Name: text}, ""))
	}
	o.Kind = recipe.Curve
	examples := map[string]string{"slots": "1=7,50=5", "kinds": "1=8,50=20", depthOption: "1=1,50=3"}
	o.Usage += "; or follow a curve such as " + cmp.Or(examples[o.Name], "11=2,50=4")
	text := func(r Recipe) string { return cmp.Or(r.Curves[o.Name].String(), plain.Texts(r.options())[o.Name]) }
	return recipe.TextRow(o, text, func(r *Recipe, text string) (err error) {
		var curve Curve
		options := r.options()
		plain.Clear(&options)
		switch line, isLine := parseRamp(text); {
		case strings.Contains(text, "="):
			curve, err = ParseCurve(text)
		case isLine && line.From != line.To:
			curve = Curve{{1, line.From}, {0, line.To}}
		case isLine:
			err = set(&options, strconv.Itoa(line.From))
		case text != "":
			err = set(&options, text)
		}
		for _, p := range curve {
			err = cmp.Or(err, set(&gen.Options{}, strconv.Itoa(p.Value)))
		}
		r.setOptions(options)
		r.setCurve(o.Name, curve)
		return err
	})
}

func solutionsRow() recipe.Row[Recipe] {
	o := recipe.Output.Only("solutions").Options()[0]
	o.Choices = []string{"inline", "none"}
	o.Usage = "put solutions `WHERE`: inline or none"
	text := func(r Recipe) string { return map[bool]string{true: "none"}[r.NoSolutions] }
	return recipe.TextRow(o, text, func(r *Recipe, text string) error {
		choice, err := recipe.OneOf(o.Choices...)(cmp.Or(text, "inline"))
		r.NoSolutions = choice == "none"
		return err
	})
}

// Overrides are what a command line says of a campaign. Their paths count from the working folder.
type Overrides struct {
	Given   recipe.Given
	Boards  []string // nil keeps the pool
	Reading formats.Options
}

// With returns the recipe of a campaign in home, with the overrides laid over it. A fault in an option is a
// *recipe.Error.
func (r Recipe) With(o Overrides, home string) (Recipe, error) {
	if err := recipe.Deal.Only("deck").Apply(&gen.Options{}, o.Given, "."); err != nil {
		return r, err
	}
	if err := Options.Apply(&r, o.Given, "."); err != nil {
		return r, err
	}
	if _, isGiven := o.Given["deck"]; isGiven {
		r.Deck = faces.NameFrom(home, ".", r.Deck)
	}
	if o.Given["results"] != "" {
		r.Results = PathFrom(home, ".", r.Results)
	}
	if o.Given["pictures"] != "" {
		r.Pictures = PathFrom(home, ".", r.Pictures)
	}
	if len(o.Boards) > 0 {
		r.Boards = nil
	}
	for _, name := range o.Boards {
		r.Boards = append(r.Boards, load.NameFrom(home, ".", name))
	}
	r.Reading = o.Reading.Or(r.Reading)
	return r, nil
}

// PathFrom turns a path that counts from dir into one that counts from a campaign's home.
func PathFrom(home, dir, path string) string {
	if path == "" {
		return ""
	}
	return files.Relative(home, files.Beside(dir, path))
}

// PinsFrom turns pins whose paths count from the working folder into those of a campaign in home.
func PinsFrom(home string, pins map[int]string) map[int]string {
	pins = maps.Clone(pins)
	for number, name := range pins {
		if files.Exists(name) || files.Exists(name+".toml") {
			pins[number] = load.NameFrom(home, ".", name)
		}
	}
	return pins
}

// ParseLevels reads levels and runs of them, such as 3,37:60.
func ParseLevels(text string) (levels []int, err error) {
	for part := range strings.SplitSeq(text, ",") {
		run, ok := parseRamp(part)
		if !ok || run.From < 1 || run.To < run.From || run.To > MostLevels || strings.Contains(part, "%") {
			return nil, fmt.Errorf("give levels from 1 to %d, such as 3 or 37:60, not %q", MostLevels, text)
		}
		for level := run.From; level <= run.To; level++ {
			levels = append(levels, level)
		}
	}
	return levels, nil
}
