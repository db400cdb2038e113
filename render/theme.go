package render

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/render/internal/art"
)

// A Theme is the colours of a picture.
type Theme struct {
	Background, Text                               color.NRGBA
	Tile, Low                                      color.NRGBA // the tops of the highest and of the lowest layer
	Side, Back, Outline, Shadow                    color.NRGBA
	Blocked, Chosen, Marked, Warning               color.NRGBA
	Black, Red, Green, Blue, Flower, Season, Paper color.NRGBA // the inks of the faces
}

func (t *Theme) ink(which art.Ink) color.NRGBA {
	return [art.Inks]color.NRGBA{
		art.Black:  t.Black,
		art.Red:    t.Red,
		art.Green:  t.Green,
		art.Blue:   t.Blue,
		art.Flower: t.Flower,
		art.Season: t.Season,
		art.Paper:  t.Paper,
	}[which]
}

func rgb(value uint32) color.NRGBA {
	return color.NRGBA{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value), A: 255}
}

// DefaultTheme is ivory tiles with bamboo backs, on no background.
func DefaultTheme() *Theme {
	return &Theme{
		Text: rgb(0x767b80), Tile: rgb(0xfffdf4), Low: rgb(0xd6bc87),
		Side: rgb(0xc9ae78), Back: rgb(0x9c5f25), Outline: rgb(0x4b3317), Shadow: rgb(0x1c1204),
		Blocked: rgb(0xa9b5a3), Chosen: rgb(0xffcf45), Marked: rgb(0xf59a8c), Warning: rgb(0xd0281c),
		Black: rgb(0x171d33), Red: rgb(0xb81f1b), Green: rgb(0x0c6b3b), Blue: rgb(0x1a408f),
		Flower: rgb(0xb32368), Season: rgb(0x0b6877), Paper: rgb(0xfffdf4),
	}
}

// SetBackground takes light, dark, transparent or a colour, and gives captions
// a colour that shows on it. It reports whether it knew the name.
func (t *Theme) SetBackground(name string) bool {
	named := map[string]string{"light": "#f6f3ec", "dark": "#14352b", "transparent": "#00000000"}[strings.ToLower(name)]
	if named != "" {
		name = named
	}
	c, ok := parseColor(name)
	if !ok {
		return false
	}
	t.Background = c
	switch {
	case c.A < 128:
		t.Text = DefaultTheme().Text
	case 3*int(c.R)+6*int(c.G)+int(c.B) > 1280:
		t.Text = rgb(0x2c2a26)
	default:
		t.Text = rgb(0xf1ecdf)
	}
	return true
}

// parseColor reads #rgb, #rrggbb or #rrggbbaa.
func parseColor(text string) (color.NRGBA, bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	b, err := hex.DecodeString(digits)
	if err != nil || len(b) != 4 {
		return color.NRGBA{}, false
	}
	return color.NRGBA{R: b[0], G: b[1], B: b[2], A: b[3]}, true
}

// ReadTheme is ParseTheme for a file.
func ReadTheme(path string) (theme *Theme, err error) {
	data, err := files.Read(path)
	if err == nil {
		theme, err = ParseTheme(data)
	}
	if err != nil {
		return nil, fmt.Errorf("theme %s: %w", path, err)
	}
	return theme, nil
}

// ParseTheme reads a TOML file of colours. Those that it leaves out keep their defaults.
func ParseTheme(data []byte) (*Theme, error) {
	t := DefaultTheme()
	colours := map[string]*color.NRGBA{
		"text":    &t.Text,
		"tile":    &t.Tile,
		"low":     &t.Low,
		"side":    &t.Side,
		"back":    &t.Back,
		"outline": &t.Outline,
		"shadow":  &t.Shadow,
		"blocked": &t.Blocked, "chosen": &t.Chosen, "marked": &t.Marked, "warning": &t.Warning,
		"black": &t.Black, "red": &t.Red, "green": &t.Green, "blue": &t.Blue,
		"flower": &t.Flower, "season": &t.Season, "paper": &t.Paper,
	}
	doc := tomldoc.Parse(data)
	keys := slices.Sorted(maps.Keys(colours))
	fields := doc.Settings(1, append([]string{"background"}, keys...)...)
	if node := fields["background"]; node != nil && !t.SetBackground(doc.String(node)) {
		doc.Wants(node, `"light", "dark", "transparent" or a colour such as "#14352b"`)
	}
	for _, key := range keys {
		if node := fields[key]; node != nil {
			c, ok := parseColor(doc.String(node))
			*colours[key] = c
			if !ok {
				doc.Wants(node, `a colour such as "#fffdf4"`)
			}
		}
	}
	if fields["tile"] != nil && fields["low"] == nil {
		t.Low = mix(t.Tile, t.Outline, 0.2)
	}
	return t, doc.Err()
}

func mix(a, b color.NRGBA, share float64) color.NRGBA {
	between := func(x, y uint8) uint8 { return uint8(float64(x) + (float64(y)-float64(x))*share + 0.5) }
	return color.NRGBA{R: between(a.R, b.R), G: between(a.G, b.G), B: between(a.B, b.B), A: between(a.A, b.A)}
}

func faint(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(float64(c.A) * share)
	return c
}
