package svgart

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/beevik/etree"
	"github.com/mazznoer/csscolorparser"
)

// A numberReader takes numbers from text that may run them together, as in 1-2.5.5.
type numberReader struct{ rest string }

func (r *numberReader) skip() { r.rest = strings.TrimLeft(r.rest, " \t\r\n,") }

func (r *numberReader) next() (value float64, ok bool) {
	r.skip()
	end := 0
	take := func(allowed string, most int) (count int) {
		for ; count < most && end < len(r.rest) && strings.IndexByte(allowed, r.rest[end]) >= 0; count++ {
			end++
		}
		return count
	}
	const digits, many = "0123456789", 400
	take("+-", 1)
	take(digits, many)
	take(".", 1)
	take(digits, many)
	mantissa := end
	if take("eE", 1) > 0 {
		take("+-", 1)
		if take(digits, many) == 0 {
			end = mantissa
		}
	}
	value, err := strconv.ParseFloat(r.rest[:end], 64)
	if err != nil || math.Abs(value) > 1e15 {
		return 0, false
	}
	r.rest = r.rest[end:]
	return value, true
}

func parseNumbers(text string) (all []float64, ok bool) {
	r := numberReader{text}
	for {
		value, isNumber := r.next()
		if !isNumber {
			return all, r.rest == ""
		}
		all = append(all, value)
	}
}

var pixelsIn = map[string]float64{"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96.0 / 72, "pc": 16}

// parseLength takes a percentage for a share of whole.
func parseLength(text string, whole float64) (float64, bool) {
	r := numberReader{text}
	value, ok := r.next()
	if r.rest == "%" {
		return value * whole / 100, ok
	}
	scale, isKnown := pixelsIn[r.rest]
	return value * scale, ok && isKnown
}

// fail keeps the first fault. The walk then draws nothing more.
func (w *walk) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

func (w *walk) parsedLength(key, text string, whole float64) float64 {
	value, ok := parseLength(text, whole)
	if !ok {
		w.fail(unsupportedValue(key, text))
	}
	return value
}

// length reads an attribute along the axis that its name has.
func (w *walk) length(e *etree.Element, key, otherwise string, viewport point) float64 {
	whole := diagonal(viewport)
	if strings.Contains(key, "x") || key == "width" {
		whole = viewport.x
	} else if strings.Contains(key, "y") || key == "height" {
		whole = viewport.y
	}
	return w.parsedLength(key, e.SelectAttrValue(key, otherwise), whole)
}

func diagonal(viewport point) float64 { return viewport.length() / math.Sqrt2 }

// rectangle reads x, y, width and height, with defaults for the first two and for the last two.
func (w *walk) rectangle(e *etree.Element, start, size string, viewport point) box {
	low := point{w.length(e, "x", start, viewport), w.length(e, "y", start, viewport)}
	return box{low, low.plus(point{w.length(e, "width", size, viewport), w.length(e, "height", size, viewport)})}
}

// share reads a number or a percentage from 0 to 1.
func (w *walk) share(key, text string) float64 { return min(max(w.parsedLength(key, text, 1), 0), 1) }

func (w *walk) numbers(e *etree.Element, key, otherwise string) []float64 {
	text := e.SelectAttrValue(key, otherwise)
	all, ok := parseNumbers(text)
	if !ok || all == nil {
		w.fail(unsupportedValue(key, text))
		return []float64{0}
	}
	return all
}

func (w *walk) transform(e *etree.Element, key string) matrix {
	text := e.SelectAttrValue(key, "")
	if text == "" {
		return identity
	}
	m, ok := parseTransform(text)
	if !ok {
		w.fail(unsupportedValue(key, text))
	}
	return m
}

// A colour has red, green, blue and alpha from 0 to 1.
type colour [4]float64

// premultiplied also applies an opacity.
func (c colour) premultiplied(opacity float64) colour {
	c = c.clamped()
	alpha := c[3] * opacity
	return colour{c[0] * alpha, c[1] * alpha, c[2] * alpha, alpha}
}

var (
	wideColour = regexp.MustCompile(`^color\((display-p3|srgb)\s([^/)]*)(?:/\s*([\d.]+))?\s*\)$`)
	bareHex    = regexp.MustCompile(`^[\da-fA-F]+$`) // which the library takes, and browsers do not
)

func (w *walk) colour(key, text string, c context) colour {
	if strings.EqualFold(text, "currentColor") {
		text = c.styles["color"]
	}
	if found := wideColour.FindStringSubmatch(text); found != nil {
		if v, ok := parseNumbers(found[2] + " " + found[3] + " 1"); ok && len(v) >= 4 {
			return fromWide(found[1], colour(v))
		}
	}
	parsed, err := csscolorparser.Parse(text)
	if err != nil || bareHex.MatchString(text) {
		w.fail(unsupportedValue(key, text))
	}
	return colour{parsed.R, parsed.G, parsed.B, parsed.A}.clamped()
}

func (c colour) clamped() colour {
	for i, value := range c {
		c[i] = min(max(value, 0), 1)
	}
	return c
}

// fromWide converts a colour of Figma's to sRGB. What that can't show lies outside 0 to 1 until it is painted.
func fromWide(space string, c colour) colour {
	c = c.clamped()
	if space == "srgb" {
		return c
	}
	r, g, b := toLinear(c[0]), toLinear(c[1]), toLinear(c[2])
	for i, value := range []float64{1.22494*r - 0.22494*g, 1.04206*g - 0.04206*r, 1.09828*b - 0.01964*r - 0.07864*g} {
		c[i] = math.Copysign(fromLinear(math.Abs(value)), value)
	}
	return c
}

func toLinear(value float64) float64 {
	if value < 0 {
		return -toLinear(-value)
	}
	if value <= 0.04045 {
		return value / 12.92
	}
	return math.Pow((value+0.055)/1.055, 2.4)
}

func fromLinear(value float64) float64 {
	if value <= 0.0031308 {
		return value * 12.92
	}
	return 1.055*math.Pow(value, 1/2.4) - 0.055
}
