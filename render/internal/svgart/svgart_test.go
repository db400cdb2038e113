package svgart_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/render/internal/svgart"
)

func wrapped(body string) []byte {
	return []byte(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ` +
		`viewBox="0 0 60 80">` + body + `</svg>`)
}

func TestRealPicturesAreDrawnAsChromiumDoes(t *testing.T) {
	t.Parallel()
	var samples []sample
	for _, dir := range []string{"corpus-art/svg", "cases/svg"} {
		paths, _ := filepath.Glob(filepath.Join(boardtest.Shared(t, dir), "*.svg"))
		for _, path := range paths {
			file, _ := os.ReadFile(path)
			if filepath.Base(path) != "css-clip.svg" { // which is refused by name
				samples = append(samples, sample{filepath.Base(path), file})
			}
		}
	}
	if len(samples) < 34+44 {
		t.Errorf("only %d pictures", len(samples))
	}
	mustDrawAsChromium(t, samples)
}

func TestPartsAndCropsShowOnlyTheirOwn(t *testing.T) {
	sheet, err := svgart.Open(wrapped(`<linearGradient id="g"><stop stop-color="#00f"/></linearGradient>` +
		`<g transform="translate(30)" fill="url(#g)"><g id="blue"><rect width="20" height="30" fill="none"/>` +
		`<rect x="5" y="5" width="10" height="20"/></g></g><rect id="red" width="20" height="30" fill="red"/>` +
		`<defs><symbol id="green" viewBox="0 0 2 3"><path d="M.5.5h1v2h-1z" fill="lime"/></symbol></defs>`))
	if err != nil {
		t.Fatal(err)
	}
	blue, _ := sheet.Part("blue")
	green, _ := sheet.Part("green")
	cropped, _ := sheet.Crop(30, 0, 20, 30)
	for part, channel := range map[*svgart.Drawing]int{blue: 2, green: 1, cropped: 2} {
		again, err := svgart.Parse(part.SVG())
		if err != nil {
			t.Fatal(err)
		}
		for _, drawing := range []*svgart.Drawing{part, again} {
			picture, _ := drawing.Draw(20, 30)
			if picture.Pix[picture.PixOffset(6, 6)+channel] != 255 || picture.RGBAAt(4, 4).A != 0 ||
				drawing.Width/drawing.Height != 2.0/3 || bytes.Contains(part.SVG(), []byte("red")) {
				t.Errorf("got %s", part.SVG())
			}
		}
	}
}

func TestAPartHasItsGroupsEffectsAndTheSizeOfItsOwnClip(t *testing.T) {
	sheet, err := svgart.Open(wrapped(`<clipPath id="top"><rect width="60" height="15"/></clipPath>` +
		`<clipPath id="frame"><rect width="20" height="30"/></clipPath>` +
		`<g opacity=".5" clip-path="url(#top)"><g id="face" clip-path="url(#frame)"><circle r="70"/></g></g>`))
	if err != nil {
		t.Fatal(err)
	}
	face, err := sheet.Part("face")
	if err != nil {
		t.Fatal(err)
	}
	picture, _ := face.Draw(20, 30)
	upper, lower := picture.RGBAAt(10, 5).A, picture.RGBAAt(10, 25).A
	if face.Width != 20 || face.Height != 30 || upper < 126 || upper > 129 || lower != 0 {
		t.Errorf("it is %g by %g, with an alpha of %d over %d", face.Width, face.Height, upper, lower)
	}
}

func TestEscapedReferencesAndPixelArtAreDrawnAsChromiumDoes(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	squares := &image.Gray{Pix: []uint8{0, 255, 255, 0}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}
	if err := png.Encode(&file, squares); err != nil {
		t.Fatal(err)
	}
	mustDrawAsChromium(t, []sample{
		{"escaped", wrapped(`<linearGradient id="Dégradé"><stop stop-color="red"/></linearGradient>` +
			`<rect width="50" height="70" fill="url(#D%C3%A9grad%C3%A9)"/>`)},
		{"pixelated", wrapped(`<g style="image-rendering:pixelated"><image width="60" height="60" ` +
			`href="data:image/png;base64,` + base64.StdEncoding.EncodeToString(file.Bytes()) + `"/></g>`)},
	})
}

func TestFeaturesAreDrawnAsChromiumDoes(t *testing.T) {
	t.Parallel()
	var dots bytes.Buffer
	picture := image.NewRGBA(image.Rect(0, 0, 40, 20))
	draw.Draw(picture, image.Rect(0, 0, 20, 20), image.White, image.Point{}, draw.Src)
	if err := png.Encode(&dots, picture); err != nil {
		t.Fatal(err)
	}
	const namespace = `<svg xmlns="http://www.w3.org/2000/svg" `
	samples := []sample{
		{"letterbox", []byte(namespace + `width="50mm" height="25mm" viewBox="0 0 9 9">` +
			`<rect width="120%" height="5"/></svg>`)},
		{"entities", []byte(`<!DOCTYPE svg [<!ENTITY st0 "fill:#0a0;">]>` + namespace +
			`viewBox="0 0 9 9"><rect style="&st0;" width="5" height="5"/></svg>`)},
	}
	const stops = `<stop offset="0" stop-color="red"/><stop offset="1" style="stop-color:#00f"/>`
	for name, body := range map[string]string{
		"even-odd star": `<path fill-rule="evenodd" d="M30 5 48 70 3 28h54L12 70z"/>`,
		"stretched stroke": `<circle cx="10" cy="40" r="8" transform="scale(3 1)" fill="none" stroke="rgb(0,128,0)" ` +
			`stroke-width="3"/>`,
		"dashes": `<path d="M5 10h50v60" fill="none" stroke="#123" stroke-width="4" stroke-dasharray="9 5"/>`,
		"classes": `<style>.a,.b{fill:#f00}#c{fill:blue}</style><rect class="a" width="50%" height="30"/><rect ` +
			`id="c" class="b" y="40" width="40" height="30" rx="9"/>`,
		"use": `<defs><circle id="c" r="9"/></defs><g fill="teal"><use xlink:href="#c" x="15" y="20"/><use ` +
			`href="#c" x="40" y="60"/></g>`,
		"opacity": `<g opacity=".5"><rect width="40" height="40"/><rect x="20" y="20" width="40" height="40"/></g>`,
		"clip": `<clipPath id="k"><circle cx="30" cy="40" r="25" fill="none"/></clipPath><rect width="40" ` +
			`height="80" clip-path="url(#k)"/>`,
		"gradient": `<linearGradient id="s">` + stops +
			`</linearGradient><linearGradient id="g" xlink:href="#s" x1="0" y1="0" x2="20" y2="30" ` +
			`gradientUnits="userSpaceOnUse"/><rect width="25" height="35" ` +
			`transform="translate(5 5) scale(2)" fill="url(#g)"/>`,
		"radial": `<radialGradient id="g">` + stops +
			`</radialGradient><ellipse cx="30" cy="40" rx="25" ry="35" fill="url(#g)"/>`,
		"selectors": `<style>g>rect{fill:red!important}rect:last-child{stroke:blue}</style>` +
			`<g><rect width="30" height="30" style="fill:lime"/></g><rect y="40" width="30" height="30"/>`,
		"image": `<image x="5" width="50" height="70" transform="rotate(9)" xlink:href="data:image/png;base64,` +
			base64.StdEncoding.EncodeToString(dots.Bytes()) + `"/>`,
		"cone": `<radialGradient id="g" fx="-.2" r=".3">` + stops + `</radialGradient><rect width="60" height="80" ` +
			`fill="url(#g)"/>`,
		"missing paint": `<rect width="30" height="30" fill="url(#no) red" stroke="url(#no)" filter="url(#no)"/>`,
		"dodge and burn": `<rect width="50" height="70" fill="#963"/><circle cx="20" cy="20" r="20" fill="#369" ` +
			`style="mix-blend-mode:color-dodge"/><circle cx="40" cy="60" r="20" fill="#9bd" ` +
			`style="mix-blend-mode:color-burn"/>`,
		"arcs": `<path d="M10 40a20 30 0 1 0 40 0a5 5 0 01-10 0z" color="purple" fill="currentColor"/>`,
	} {
		samples = append(samples, sample{name, wrapped(body)})
	}
	mustDrawAsChromium(t, samples)
}

func TestWhatCannotBeDrawnIsNamed(t *testing.T) {
	for want, body := range map[string]string{
		"<text>":                 `<text>A</text>`,
		"<image>":                `<image href="data:image/png;base64,AAAA"/>`,
		"<feTurbulence>":         `<filter id="f"><feTurbulence/></filter><circle r="9" filter="url(#f)"/>`,
		"<pattern>":              `<defs><pattern id="p"/></defs><rect width="9" height="9" fill="url(#p)"/>`,
		"another file":           `<use href="other.svg#a"/>`,
		"clip-path: circle(30%)": `<rect width="9" height="9" style="clip-path:circle(30%)"/>`,
		"transform in CSS":       `<rect width="9" height="9" style="transform:rotate(9deg)"/>`,
		"backdrop-filter":        `<rect width="9" height="9" style="backdrop-filter:blur(2px)"/>`,
		"width: 2em":             `<rect width="2em" height="9"/>`,
		"fill: var(--ink)":       `<rect width="9" height="9" fill="var(--ink)"/>`,
		"@media":                 `<style>@media print{rect{fill:red}}</style>`,
		"<animate>":              `<g><animate/></g>`,
		"<set>":                  `<rect width="9" height="9"><set attributeName="fill" to="red"/></rect>`,
		"markers":                `<path d="M0 0h9" marker-end="url(#m)"/>`,
		"damaged data":           `<path d="M0 0h9 v"/>`,
		"too many":               `<g id="a"><use href="#a"/></g>`,
	} {
		_, err := svgart.Parse(wrapped(body))
		if message := fmt.Sprint(err); !strings.Contains(message, want) || !strings.Contains(message, "as PNG") {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestTheCleanedFileHasNoScriptAndNoOutsideReference(t *testing.T) {
	drawing, err := svgart.Parse(wrapped(`<script>alert(1)</script><style>@import "https://a.example/x.css";</style>` +
		`<defs><image href="https://a.example/x.png"/><rect fill="url(https://a.example/#p)"/></defs>` +
		`<a href="javascript:alert(1)"><rect width="9" height="9" onclick="alert(1)"/></a>`))
	if err != nil {
		t.Fatal(err)
	}
	cleaned := string(drawing.SVG())
	if regexp.MustCompile("alert|example").MatchString(cleaned) || !strings.Contains(cleaned, `width="9"`) {
		t.Errorf("got %s", cleaned)
	}
}
