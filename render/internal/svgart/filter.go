package svgart

import (
	"image"
	"math"
	"slices"

	"github.com/beevik/etree"
	"golang.org/x/image/draw"
)

// A result is what one step of a filter makes.
type result struct {
	*image.RGBA
	isLinear bool
}

// A filtering is one filter under way. All its pictures cover the same area.
type filtering struct {
	*walk
	source, last result
	named        map[string]result
	scale        point // pixels to a unit
	isLinear     bool  // the present step works in linear light
}

// filter draws an element through a filter. That is done upright, and then turned as the element is.
func (w *walk) filter(onto *image.RGBA, filter, e *etree.Element, c context) {
	if filter.SelectAttr("href") != nil {
		w.fail(UnsupportedError{"a <filter> that refers to another"})
	}
	turn := identity
	if math.Abs(c.matrix.b)+math.Abs(c.matrix.c) > 1e-9 {
		upright := scaling(c.matrix.scales().x, c.matrix.scales().y)
		turn, c.matrix = c.matrix.after(upright.inverse()), upright
	}
	// A step may bring in what lies outside the picture.
	visible := boxOfPixels(onto.Rect).transformed(turn.inverse()).pixels()
	visible = visible.Inset(-min(w.reachOf(filter, c.matrix.scales()), 1024))
	region := w.region(filter, "filterUnits", e, c).transformed(c.matrix).pixels().Intersect(visible)
	area := region.Union(w.contentExtent(e, c, withFilters).pixels().Intersect(visible))
	if area.Dx() > 8192 || area.Dy() > 8192 {
		w.fail(UnsupportedError{"a filter on a shape that is skewed almost flat"})
		return
	}
	f := &filtering{walk: w, named: map[string]result{}, scale: point{c.matrix.a, c.matrix.d}}
	f.source = result{RGBA: w.newLayer(area)}
	f.last = f.source
	w.content(f.source.RGBA, e, c)
	styles := w.start(identity).inside(filter)
	for _, step := range filter.ChildElements() {
		f.run(step, styles.inside(step), region)
	}
	if len(filter.Child) > 0 {
		drawTransformed(onto, f.last.in(false), turn, draw.BiLinear)
	}
}

// reachOf returns how many pixels a filter can carry colour at most.
func (w *walk) reachOf(filter *etree.Element, scale point) int {
	sum := 0.0
	for _, step := range filter.ChildElements() {
		for key, weight := range map[string]float64{"stdDeviation": 3, "dx": 1, "dy": 1, "radius": 1} {
			values := w.numbers(step, key, "2")
			sum += weight * max(slices.Max(values), -slices.Min(values))
		}
	}
	return int(min(sum*max(scale.x, scale.y), 1e6)) + 2
}

// in returns the picture in linear light or in sRGB.
func (r result) in(linear bool) *image.RGBA {
	if r.isLinear == linear {
		return r.RGBA
	}
	convert := fromLinear
	if linear {
		convert = toLinear
	}
	var table [256]float64
	for i := range table {
		table[i] = convert(float64(i) / 255)
	}
	return mapped(r.RGBA, func(c colour) colour {
		for i := range 3 {
			c[i] = table[int(min(c[i], 1)*255+0.5)]
		}
		return c
	})
}

// mapped changes each colour, which it gives without premultiplying.
func mapped(from *image.RGBA, change func(colour) colour) *image.RGBA {
	to := image.NewRGBA(from.Rect)
	for i := 0; i < len(from.Pix); i += 4 {
		put(to.Pix[i:], change(colourOf(from.Pix[i:]).unpremultiplied()).clamped().premultiplied(1))
	}
	return to
}

func (f *filtering) input(step *etree.Element, key string) *image.RGBA {
	name := step.SelectAttrValue(key, "")
	switch named, isNamed := f.named[name]; {
	case name == "SourceGraphic":
		return f.source.in(f.isLinear)
	case name == "SourceAlpha":
		return mapped(f.source.RGBA, func(c colour) colour { return colour{3: c[3]} })
	case isNamed && name != "":
		return named.in(f.isLinear)
	case slices.Contains([]string{"BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint"}, name):
		f.fail(unsupportedValue(key, name))
	}
	return f.last.in(f.isLinear)
}

func (f *filtering) run(step *etree.Element, c context, region image.Rectangle) {
	f.checkSupported(step)
	for _, key := range []string{"x", "y", "width", "height"} {
		if step.SelectAttr(key) != nil {
			f.fail(UnsupportedError{"a <" + step.Tag + "> with a region of its own"})
		}
	}
	f.isLinear = c.styles["color-interpolation-filters"] == "linearRGB"
	f.last = result{f.newLayer(f.source.Rect), f.isLinear}.showing(f.step(step, c), region)
	f.named[step.SelectAttrValue("result", "")] = f.last
}

func (r result) showing(picture *image.RGBA, region image.Rectangle) result {
	draw.Draw(r.RGBA, region, picture, region.Min, draw.Src)
	return r
}

func (f *filtering) step(e *etree.Element, c context) *image.RGBA {
	in := f.input(e, "in")
	switch e.Tag {
	case "feFlood":
		flood := f.flood(e, c)
		return mapped(in, func(colour) colour { return flood })
	case "feOffset":
		return f.offset(in, e, "0")
	case "feGaussianBlur":
		return blurred(in, f.pair(e, "stdDeviation", "0"))
	case "feMorphology":
		return morphed(in, f.pair(e, "radius", "0"), e.SelectAttrValue("operator", "") == "dilate")
	case "feColorMatrix":
		return mapped(in, f.colourMatrix(e))
	case "feComposite":
		return f.composited(e, in, f.input(e, "in2"))
	case "feBlend":
		return f.stacked(f.blendMode("mode", e), f.input(e, "in2"), in)
	case "feDropShadow":
		flood := f.flood(e, c)
		shadow := mapped(in, func(c colour) colour { return colour{flood[0], flood[1], flood[2], flood[3] * c[3]} })
		return f.stacked(nil, f.offset(blurred(shadow, f.pair(e, "stdDeviation", "2")), e, "2"), in)
	case "feMerge":
		var layers []*image.RGBA
		for _, node := range e.ChildElements() {
			layers = append(layers, f.input(node, "in"))
		}
		return f.stacked(nil, layers...)
	}
	f.fail(UnsupportedError{"<" + e.Tag + "> in a filter"})
	return in
}

// pair reads one or two lengths, and returns them in pixels.
func (f *filtering) pair(e *etree.Element, key, otherwise string) point {
	v := f.numbers(e, key, otherwise)
	return point{max(v[0], 0) * math.Abs(f.scale.x), max(v[len(v)-1], 0) * math.Abs(f.scale.y)}
}

func (f *filtering) flood(e *etree.Element, c context) colour {
	flood := f.colour("flood-color", e.SelectAttrValue("flood-color", "black"), c)
	flood[3] *= f.share("flood-opacity", e.SelectAttrValue("flood-opacity", "1"))
	if f.isLinear {
		return colour{toLinear(flood[0]), toLinear(flood[1]), toLinear(flood[2]), flood[3]}
	}
	return flood
}

func (f *filtering) offset(in *image.RGBA, e *etree.Element, otherwise string) *image.RGBA {
	out := image.NewRGBA(in.Rect)
	by := point{f.numbers(e, "dx", otherwise)[0] * f.scale.x, f.numbers(e, "dy", otherwise)[0] * f.scale.y}
	whole := func(value float64) int { return int(math.Round(min(max(value, -1e6), 1e6))) }
	draw.Draw(out, out.Rect, in, in.Rect.Min.Sub(image.Pt(whole(by.x), whole(by.y))), draw.Src)
	return out
}

func (f *filtering) stacked(mode blend, layers ...*image.RGBA) *image.RGBA {
	out := image.NewRGBA(f.source.Rect)
	for _, layer := range layers {
		composite(out, layer, 1, mode)
	}
	return out
}

func (f *filtering) composited(e *etree.Element, first, second *image.RGBA) *image.RGBA {
	var k [4]float64
	for i, key := range []string{"k1", "k2", "k3", "k4"} {
		k[i] = f.numbers(e, key, "0")[0]
	}
	operator := e.SelectAttrValue("operator", "over")
	mix := map[string]func(a, b, alphaA, alphaB float64) float64{
		"over":       func(a, b, alphaA, _ float64) float64 { return a + b*(1-alphaA) },
		"in":         func(a, _, _, alphaB float64) float64 { return a * alphaB },
		"out":        func(a, _, _, alphaB float64) float64 { return a * (1 - alphaB) },
		"atop":       func(a, b, alphaA, alphaB float64) float64 { return a*alphaB + b*(1-alphaA) },
		"xor":        func(a, b, alphaA, alphaB float64) float64 { return a*(1-alphaB) + b*(1-alphaA) },
		"arithmetic": func(a, b, _, _ float64) float64 { return k[0]*a*b + k[1]*a + k[2]*b + k[3] },
	}[operator]
	if mix == nil {
		f.fail(unsupportedValue("operator", operator))
		return first
	}
	out := image.NewRGBA(first.Rect)
	for i := 0; i < len(out.Pix); i += 4 {
		a, b := colourOf(first.Pix[i:]), colourOf(second.Pix[i:])
		var c colour
		for channel := range c {
			c[channel] = mix(a[channel], b[channel], a[3], b[3])
		}
		put(out.Pix[i:], c)
	}
	return out
}

// colourMatrix has the weights that the SVG standard gives.
func (f *filtering) colourMatrix(e *etree.Element) func(colour) colour {
	const unchanged = "1 0 0 0 0  0 1 0 0 0  0 0 1 0 0  0 0 0 1 0"
	m, _ := parseNumbers(unchanged)
	turnColours := func(cos, sin float64) {
		grey := [3]float64{0.213, 0.715, 0.072}
		turned := [9]float64{-0.213, -0.715, 0.928, 0.143, 0.140, -0.283, -0.787, 0.715, 0.072}
		for i := range turned {
			cell := &m[i/3*5+i%3]
			*cell = grey[i%3] + cos*(*cell-grey[i%3]) + sin*turned[i]
		}
	}
	switch kind := e.SelectAttrValue("type", "matrix"); kind {
	case "saturate":
		turnColours(f.numbers(e, "values", "1")[0], 0)
	case "hueRotate":
		sin, cos := math.Sincos(f.numbers(e, "values", "0")[0] * degree)
		turnColours(cos, sin)
	case "luminanceToAlpha":
		m = append(make([]float64, 15), 0.2125, 0.7154, 0.0721, 0, 0)
	default:
		if given := f.numbers(e, "values", unchanged); kind == "matrix" && len(given) == len(m) {
			m = given
		} else {
			f.fail(UnsupportedError{"a <feColorMatrix> of this kind"})
		}
	}
	return func(c colour) (out colour) {
		for i := range out {
			row := m[5*i:]
			out[i] = row[0]*c[0] + row[1]*c[1] + row[2]*c[2] + row[3]*c[3] + row[4]
		}
		return out
	}
}
