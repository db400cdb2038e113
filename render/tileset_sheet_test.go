package render_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/render"
)

// painted returns a PNG of magenta with cyan rectangles.
func painted(width, height int, areas ...image.Rectangle) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(magenta), image.Point{}, draw.Src)
	for _, area := range areas {
		draw.Draw(picture, area, image.NewUniform(cyan), image.Point{}, draw.Src)
	}
	return picture
}

func asPNG(picture image.Image) string {
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.String()
}

// Each set has a face 2m that is cyan in its upper half and magenta in its lower.
func TestFacesComeFromSheetsAtlasesAndOtherFormats(t *testing.T) {
	const shapes = `<rect x="30" width="30" height="40" fill="#f0f"/><rect x="30" width="30" height="20" fill="#0ff"/>`
	const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 40"><g id="TWO">` + shapes + `</g></svg>`
	alone := painted(30, 40, image.Rect(0, 0, 30, 20))
	var asGIF, asJPEG bytes.Buffer
	_ = gif.Encode(&asGIF, alone, nil)
	_ = jpeg.Encode(&asJPEG, alone, nil)
	const webP = "UklGRiwAAABXRUJQVlA4TB8AAAAvHcAJAA+w//M///MfLSDItrnZ/akqMICI/k/AcvEWAA==" // Go can't encode one
	asWebP, _ := base64.StdEncoding.DecodeString(webP)
	for name, content := range map[string][]string{
		"grid": {"tileset.toml", "sheet = 's.png'\ngrid = [2, 2]\norder = '- - 1-2m'\nmargin = 1\nspacing = 2",
			"s.png", asPNG(painted(64, 84, image.Rect(33, 43, 63, 63)))},
		"turned frame": {"tileset.toml", "sheet = 'a.json'", "a.png", asPNG(painted(50, 40, image.Rect(25, 5, 45, 35))),
			"a.json", `{"frames": {"faces/Man2.png": {"frame": {"x": 5, "y": 5, "w": 30, "h": 40}, "rotated": true}},
				"meta": {"image": "a.png"}}`},
		"trimmed frame": {"tileset.toml", "sheet = 'a.json'\n[faces]\n2m = 'two'", "a.png", asPNG(alone),
			"a.json", `{"textures": [{"image": "a.png", "frames": [{"filename": "two",
				"frame": {"x": 1, "w": 29, "h": 40},
				"spriteSourceSize": {"x": 1}, "sourceSize": {"w": 30, "h": 40}}]}]}`},
		"ids":      {"tileset.toml", "sheet = 's.svg'\n[faces]\n2m = 'TWO'", "s.svg", svg},
		"SVG grid": {"tileset.toml", "sheet = 's.svg'\ngrid = [2, 1]\norder = ['', '2m']", "s.svg", svg},
		"escaped":  {"tileset.toml", "sheet = 's.svg'", "s.svg", strings.Replace(svg, "TWO", "_x32_m", 1)},
		"prefixed": {"tileset.toml", "sheet = 's.svg'", "s.svg", strings.Replace(svg, "TWO", "_2m", 1)},
		"GIF":      {"2m.gif", asGIF.String()},
		"JPEG":     {"2m.JPG", asJPEG.String()},
		"WebP":     {"2m.webp", string(asWebP)},
	} {
		tileset, err := render.ReadTileset(folderOf(t, content...))
		if err == nil {
			err = tileset.Check([]string{"2m"})
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if len(tileset.Files()) != len(content)/2 {
			t.Errorf("%s draws from %v", name, tileset.Files())
		}
		picture := drawnWith(t, tileset, []string{"2m", "2m"}, "[][]")
		size := picture.Bounds().Size()
		upper, lower := nrgba(picture.At(size.X/4, size.Y/3)), nrgba(picture.At(size.X/4, size.Y*6/10))
		if upper.R > 20 || upper.G < 235 || lower.G > 20 || lower.R < 235 {
			t.Errorf("%s is %v over %v", name, upper, lower)
		}
	}
}

func nrgba(c color.Color) color.NRGBA { return color.NRGBAModel.Convert(c).(color.NRGBA) }

func TestFaultsOfASheetAreNamed(t *testing.T) {
	for settings, want := range map[string]string{
		"sheet = 's.png'": "needs both grid and order",
		"sheet = 's.png'\ngrid = [7, 1]\norder = '1m'":                    "does not divide into 7 by 1",
		"sheet = 's.png'\ngrid = [2, 1]\norder = '1-3m'":                  "names 3 cells",
		"sheet = 's.png'\ngrid = [2, 1]\norder = '1m 1m'":                 "has 1m twice",
		"sheet = 's.png'\ngrid = [2, 1]\norder = 'blank'\nbody = 'blnak'": `no picture called "blnak"`,
		"grid = [2, 1]": "is for a sheet",
	} {
		_, err := render.ReadTileset(folderOf(t, "tileset.toml", settings, "s.png", solidPNG(60, 40, cyan)))
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", settings, err)
		}
	}
	_, err := render.ReadTileset(filepath.Join(folderOf(t, "s.png", solidPNG(60, 40, cyan)), "s.png"))
	if !strings.Contains(fmt.Sprint(err), `sheet = "s.png"`) {
		t.Error(err)
	}
}

func TestTwoFramesOfOneNameMustBeToldApart(t *testing.T) {
	const atlas = `{"meta": {"image": "a.png"}, "frames": {"dark/2m.png": {"frame": {"w": 9, "h": 12}},
		"light/2m.png": {"frame": {"w": 9, "h": 12}}, "light/1m.png": {"frame": {"w": 9, "h": 12}}}}`
	check := func(settings string) error {
		dir := folderOf(t, "tileset.toml", "sheet = 'a.json'\n"+settings, "a.json", atlas,
			"a.png", solidPNG(9, 12, cyan))
		return must(render.ReadTileset(dir)).Check([]string{"1m", "2m"})
	}
	if err := check(""); !strings.Contains(fmt.Sprint(err), `both "dark/2m.png" and "light/2m.png"`) {
		t.Error(err)
	}
	if err := check("[faces]\n2m = 'light/2m.png'"); err != nil {
		t.Error(err)
	}
}

func TestOwnArtKeepsItsHueOnLowerLayers(t *testing.T) {
	tileset, err := render.ReadTileset(folderOf(t, "body.png", solidPNG(60, 80, color.NRGBA{220, 230, 255, 255})))
	if err != nil {
		t.Fatal(err)
	}
	picture := drawnWith(t, tileset, nil, "[][][]", "....[]", "....[]")
	low := nrgba(picture.At(picture.Bounds().Dx()/6, picture.Bounds().Dy()/2))
	if low.B > 240 || float64(low.B)/float64(low.R) < 1.14 {
		t.Errorf("the lowest layer is %v", low)
	}
}

func drawnWith(t *testing.T, tileset *render.Tileset, faces []string, layers ...string) image.Image {
	t.Helper()
	p := render.Picture{Board: boardtest.Drawn(layers...), Faces: faces}
	options := render.GridOptions{Options: render.Options{Size: 400, Tileset: tileset}}
	return must(must(render.BoardFrames([]render.Picture{p}, options))[0].Image())
}
