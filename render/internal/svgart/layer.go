package svgart

import (
	"image"
	"math"

	"github.com/beevik/etree"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

func (w *walk) newLayer(area image.Rectangle) *image.RGBA {
	w.layers++
	return image.NewRGBA(area)
}

// A shareOf says how much of 255 a pixel of a stencil lets through.
type shareOf func(pixel []uint8) int

func byAlpha(pixel []uint8) int { return int(pixel[3]) }

func byBrightness(pixel []uint8) int {
	return (2125*int(pixel[0]) + 7154*int(pixel[1]) + 721*int(pixel[2])) / 10_000
}

func cut(layer, stencil *image.RGBA, share shareOf) {
	for i := 0; i < len(layer.Pix); i += 4 {
		kept := share(stencil.Pix[i:])
		for channel := i; channel < i+4; channel++ {
			layer.Pix[channel] = uint8((int(layer.Pix[channel])*kept + 127) / 255)
		}
	}
}

func (w *walk) cutTo(layer *image.RGBA, b box, m matrix) {
	stencil := w.newLayer(layer.Rect)
	if !b.isEmpty() {
		fill(stencil, [][]point{b.corners()}, m, false, solid(colour{1, 1, 1, 1}))
	}
	cut(layer, stencil, byAlpha)
}

func drawTransformed(onto, from *image.RGBA, m matrix, sampling draw.Interpolator) {
	if m == identity {
		draw.Draw(onto, onto.Rect, from, onto.Rect.Min, draw.Over)
	} else if !onto.Rect.Empty() && !from.Rect.Empty() {
		sampling.Transform(onto, f64.Aff3{m.a, m.c, m.e, m.b, m.d, m.f}, from, from.Rect, draw.Over, nil)
	}
}

func colourOf(pixel []uint8) colour {
	return colour{float64(pixel[0]) / 255, float64(pixel[1]) / 255, float64(pixel[2]) / 255, float64(pixel[3]) / 255}
}

// put stores a premultiplied colour.
func put(pixel []uint8, c colour) {
	c = c.clamped()
	for i, channel := range c {
		pixel[i] = uint8(255*min(channel, c[3]) + 0.5)
	}
}

func (c colour) unpremultiplied() colour {
	if c[3] == 0 {
		return colour{}
	}
	return colour{c[0] / c[3], c[1] / c[3], c[2] / c[3], c[3]}
}

// A blend mixes one channel of what lies below with that of what is drawn. Nil is the normal one.
type blend func(below, above float64) float64

func multiply(below, above float64) float64 { return below * above }
func screen(below, above float64) float64   { return below + above - below*above }

func hardLight(below, above float64) float64 {
	if above <= 0.5 {
		return multiply(below, 2*above)
	}
	return screen(below, 2*above-1)
}

func softLight(below, above float64) float64 {
	switch {
	case above <= 0.5:
		return below - (1-2*above)*below*(1-below)
	case below <= 0.25:
		return below + (2*above-1)*(((16*below-12)*below+4)*below-below)
	}
	return below + (2*above-1)*(math.Sqrt(below)-below)
}

func dodge(below, above float64) float64 { return min(below/max(1-above, 1e-9), 1) }

var blends = map[string]blend{
	"normal":      nil,
	"multiply":    multiply,
	"screen":      screen,
	"darken":      math.Min,
	"lighten":     math.Max,
	"hard-light":  hardLight,
	"soft-light":  softLight,
	"color-dodge": dodge,
	"color-burn":  func(below, above float64) float64 { return 1 - dodge(1-below, 1-above) },
	"overlay":     func(below, above float64) float64 { return hardLight(above, below) },
	"difference":  func(below, above float64) float64 { return math.Abs(below - above) },
	"exclusion":   func(below, above float64) float64 { return below + above - 2*below*above },
}

func (w *walk) blendMode(key string, e *etree.Element) blend {
	name := e.SelectAttrValue(key, "normal")
	mode, isKnown := blends[name]
	if !isKnown {
		w.fail(unsupportedValue(key, name))
	}
	return mode
}

// composite lays a layer over another that is at least as large.
func composite(onto, layer *image.RGBA, opacity float64, mode blend) {
	for y := layer.Rect.Min.Y; y < layer.Rect.Max.Y; y++ {
		from, to := layer.Pix[layer.PixOffset(layer.Rect.Min.X, y):], onto.Pix[onto.PixOffset(layer.Rect.Min.X, y):]
		for i := 0; i < 4*layer.Rect.Dx(); i += 4 {
			if from[i+3] == 0 {
				continue
			}
			c := colourOf(from[i:])
			if mode != nil {
				above, below := c.unpremultiplied(), colourOf(to[i:]).unpremultiplied()
				for channel := range 3 {
					c[channel] += c[3] * below[3] * (mode(below[channel], above[channel]) - above[channel])
				}
			}
			over(to[i:], c, opacity)
		}
	}
}
