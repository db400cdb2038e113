package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render/scene"
)

// Settings are the options of an output that is a picture. Each job takes those that apply to it.
type Settings struct {
	Options
	Background string // laid over the theme's
	MaxTexture int
	Formats    []string
	Scales     []int
	Columns    int
	Bare       bool
}

// PictureSettings has a row for each of the Settings.
var PictureSettings = recipe.Table[Settings]{Check: Settings.check, Rows: []recipe.Row[Settings]{
	recipe.NumberField(recipe.Option{
		Name:    "size",
		Usage:   "make the longer side `PX` pixels",
		Default: "512",
	}, func(s *Settings) *int { return &s.Size }, MinSize, MaxSize),
	recipe.Field(recipe.Option{
		Name:    "background",
		Usage:   "draw on `COLOUR`: light, dark, transparent or #rrggbb",
		Default: "transparent",
		Choices: []string{"light", "dark", "transparent"},
	}, func(s *Settings) *string { return &s.Background }, parseBackground),
	recipe.PathField(recipe.Option{
		Name:  "theme",
		Usage: "take colours from a TOML `FILE`",
	}, func(s *Settings) **Theme { return &s.Theme }, ReadTheme),
	recipe.PathField(recipe.Option{
		Name:  "tileset",
		Usage: "draw tiles with the pictures at `PATH`: a folder, or its tileset.toml",
	}, func(s *Settings) **Tileset { return &s.Tileset }, ReadTileset),
	recipe.PathField(recipe.Option{
		Name:  "font",
		Usage: "take characters that the built-in lettering lacks from a TTF, OTF or TTC `FILE`",
	}, func(s *Settings) **Font { return &s.Font }, ReadFont),
	recipe.SwitchField(recipe.Option{
		Name:  "shade",
		Usage: "make blocked tiles dull",
	}, func(s *Settings) *bool { return &s.Shade }),
	recipe.SwitchField(recipe.Option{
		Name:  "layers",
		Usage: "lay the layers side by side",
	}, func(s *Settings) *bool { return &s.Layers }),
	recipe.NumberField(recipe.Option{
		Name:  "max_texture",
		Usage: "split a sprite sheet so that no side passes `PX` pixels",
	}, func(s *Settings) *int { return &s.MaxTexture }, 16, scene.MaxSide),
	recipe.Field(recipe.Option{
		Name:    "format",
		Kind:    recipe.List,
		Usage:   "write `FORMATS`: svg, png or svg,png",
		Default: "svg,png",
		Choices: bothFormats,
	}, func(s *Settings) *[]string { return &s.Formats }, recipe.ListOf(recipe.OneOf(bothFormats...))),
	recipe.Field(recipe.Option{
		Name:    "scale",
		Kind:    recipe.List,
		Usage:   "write a PNG for each of `SCALES`, such as 1,2 for ID.png and ID@2x.png",
		Default: "1",
	}, func(s *Settings) *[]int { return &s.Scales }, recipe.ListOf(parseScale)),
	recipe.NumberField(recipe.Option{
		Name:  "columns",
		Usage: "put `N` pictures in a row",
	}, func(s *Settings) *int { return &s.Columns }, 1, math.MaxInt32),
	recipe.SwitchField(recipe.Option{
		Name:  "bare",
		Usage: "draw the faces without tiles under them",
	}, func(s *Settings) *bool { return &s.Bare }),
}}

// The options of each job that draws.
var (
	BoardsSettings = optionsWith("shade", "layers", "format", "scale")
	GridSettings   = optionsWith("shade", "layers", "columns", "max_texture").
			Worded("size", "make each cell `PX` pixels wide", "240")
	FacesSettings = optionsWith("format", "columns", "bare", "max_texture").
			Worded("size", "make a tile `PX` pixels high", "128").
			Worded("format", "in a folder, write `FORMATS`: svg, png or svg,png", "svg,png").
			Worded("columns", "put `N` faces in a row", "9")
	CampaignSettings = optionsWith("max_texture").Worded("size", "make each board of the grid `PX` pixels", "160")
	GameSettings     = optionsWith("max_texture").Worded("size", "make a tile `PX` pixels high", "184")
)

func optionsWith(names ...string) recipe.Table[Settings] {
	return PictureSettings.Only(append(names, "size", "background", "theme", "tileset", "font")...)
}

func parseBackground(text string) (string, error) {
	if text != "" && !DefaultTheme().SetBackground(text) {
		return "", fmt.Errorf("give light, dark, transparent or a colour such as #14352b, not %q", text)
	}
	return text, nil
}

func parseScale(text string) (int, error) { return recipe.Between(1, 8)(strings.TrimSuffix(text, "x")) }

func (s Settings) check() error {
	if len(s.Scales) > 0 && s.Size*slices.Max(s.Scales) > MaxSize {
		return fmt.Errorf("the size times the scale is past the limit of %d pixels", MaxSize)
	}
	return nil
}

// Request returns what every job needs of the settings.
func (s Settings) Request() Request {
	r := Request{Options: s.Options, MaxTexture: s.MaxTexture}
	if s.Background != "" {
		r.Theme = new(*cmp.Or(r.Theme, DefaultTheme()))
		r.Theme.SetBackground(s.Background)
	}
	return r
}
