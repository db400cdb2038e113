package svgart

import (
	"bytes"
	"encoding/base64"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/beevik/etree"
	"github.com/mazznoer/csscolorparser"
	"golang.org/x/image/draw"

	"github.com/mahsmith/mahsmith/render/internal/pixels"
)

func (w *walk) shape(onto *image.RGBA, e *etree.Element, c context) {
	for _, animation := range e.ChildElements() {
		w.checkSupported(animation)
	}
	if c.styles["visibility"] != "visible" {
		return
	}
	contours := w.outline(e, c)
	polygons := polygonsOf(contours)
	if c.isClip {
		fill(onto, polygons, c.matrix, c.styles["clip-rule"] == "evenodd", solid(colour{1, 1, 1, 1}))
		return
	}
	order := []string{"fill", "stroke"}
	if first, _, _ := strings.Cut(c.styles["paint-order"], "fill"); strings.Contains(first, "stroke") {
		slices.Reverse(order)
	}
	for _, key := range order {
		with := w.paint(key, c, boxAround(polygons, identity), w.share(key+"-opacity", c.styles[key+"-opacity"]))
		if with != nil && key == "fill" {
			fill(onto, polygons, c.matrix, c.styles["fill-rule"] == "evenodd", with)
		} else if with != nil {
			fill(onto, w.stroke(e, contours, c), c.matrix, false, with)
		}
	}
}

// paint returns a shape's fill or stroke, or nil for none.
func (w *walk) paint(key string, c context, bounds box, opacity float64) paint {
	value := c.styles[key]
	if found := reference.FindStringSubmatch(value); found != nil {
		server := w.target(key, value)
		if server != nil && strings.HasSuffix(server.Tag, "Gradient") {
			return w.gradient(w.wholeGradient(server), c, bounds, opacity)
		}
		value = found[2] // what to use without it
	}
	if value == "none" || value == "" {
		return nil
	}
	return solid(w.colour(key, value, c).premultiplied(opacity))
}

// wholeGradient fills in what a gradient takes from others, as Inkscape's take their stops.
func (w *walk) wholeGradient(gradient *etree.Element) *etree.Element {
	const longestChain = 16
	whole := etree.NewElement(gradient.Tag)
	for i := 0; i < longestChain && gradient != nil; i++ {
		for _, a := range gradient.Attr {
			if whole.SelectAttr(a.Key) == nil {
				whole.CreateAttr(a.Key, a.Value)
			}
		}
		if len(whole.Child) == 0 {
			for _, stop := range gradient.ChildElements() {
				whole.AddChild(stop.Copy())
			}
		}
		gradient = w.target("href", gradient.SelectAttrValue("href", ""))
	}
	return whole
}

type stop struct {
	offset float64
	colour colour
}

func (w *walk) stops(gradient *etree.Element) (stops []stop) {
	c := w.start(identity).inside(gradient)
	last, isWide := 0.0, false
	for _, e := range gradient.ChildElements() {
		w.checkSupported(e)
		last = max(last, w.share("offset", e.SelectAttrValue("offset", "0")))
		s := stop{last, w.colour("stop-color", e.SelectAttrValue("stop-color", "black"), c.inside(e))}
		s.colour[3] *= w.share("stop-opacity", e.SelectAttrValue("stop-opacity", "1"))
		stops = append(stops, s)
		isWide = isWide || wideColour.MatchString(e.SelectAttrValue("stop-color", ""))
	}
	if isWide {
		return throughOklab(stops)
	}
	return stops
}

// throughOklab adds stops on the way that browsers take where any colour is given in a named space.
func throughOklab(stops []stop) (finer []stop) {
	const steps = 32
	var inOklab []stop
	for _, s := range stops {
		inOklab = append(inOklab, stop{s.offset, oklabOf(s.colour)})
	}
	for i, from := range stops[:len(stops)-1] {
		finer = append(finer, from)
		for step := 1.0; step < steps && from.offset < stops[i+1].offset; step++ {
			offset := from.offset + (stops[i+1].offset-from.offset)*step/steps
			lab := colourAt(inOklab[i:i+2], offset)
			c := csscolorparser.FromOklab(lab[0], lab[1], lab[2], lab[3])
			finer = append(finer, stop{offset, colour{c.R, c.G, c.B, c.A}.clamped()})
		}
	}
	return append(finer, stops[len(stops)-1])
}

// oklabOf has the matrices of the CSS standard. The library's conversion takes no colour outside sRGB.
func oklabOf(c colour) colour {
	r, g, b := toLinear(c[0]), toLinear(c[1]), toLinear(c[2])
	l := math.Cbrt(0.4122215*r + 0.5363325*g + 0.0514460*b)
	m := math.Cbrt(0.2119035*r + 0.6806995*g + 0.1073970*b)
	s := math.Cbrt(0.0883025*r + 0.2817188*g + 0.6299787*b)
	return colour{
		0.2104543*l + 0.7936178*m - 0.0040720*s,
		1.9779985*l - 2.4285922*m + 0.4505937*s,
		0.0259040*l + 0.7827718*m - 0.8086758*s,
		c[3],
	}
}

func colourAt(stops []stop, t float64) colour {
	next := slices.IndexFunc(stops, func(s stop) bool { return s.offset > t })
	if next <= 0 {
		return stops[(next+len(stops))%len(stops)].colour
	}
	from, to := stops[next-1], stops[next]
	share := (t - from.offset) / (to.offset - from.offset)
	for i := range from.colour {
		from.colour[i] += share * (to.colour[i] - from.colour[i])
	}
	return from.colour
}

func (w *walk) gradient(e *etree.Element, c context, bounds box, opacity float64) paint {
	m, viewport := c.matrix, c.viewport
	if e.SelectAttrValue("gradientUnits", "") != "userSpaceOnUse" {
		m, viewport = m.after(bounds.fromUnit()), point{1, 1}
	}
	m = m.after(w.transform(e, "gradientTransform"))
	stops := w.stops(e)
	if stops == nil || !(math.Abs(m.determinant()) > 0) {
		return nil
	}
	back := m.inverse()
	position := w.positionIn(e, viewport)
	if position == nil {
		return solid(stops[len(stops)-1].colour.premultiplied(opacity))
	}
	spread := e.SelectAttrValue("spreadMethod", "")
	return func(at point) colour {
		t := position(back.apply(at))
		switch spread {
		case "repeat":
			t -= math.Floor(t)
		case "reflect":
			t = math.Abs(math.Remainder(t, 2))
		}
		if math.IsNaN(t) {
			return colour{}
		}
		return colourAt(stops, t).premultiplied(opacity)
	}
}

// positionIn returns how far along a gradient each point lies, or nil if the gradient has no length.
func (w *walk) positionIn(e *etree.Element, viewport point) func(point) float64 {
	length := func(key, otherwise string) float64 { return w.length(e, key, otherwise, viewport) }
	if e.Tag == "linearGradient" {
		start := point{length("x1", "0"), length("y1", "0")}
		along := point{length("x2", "100%"), length("y2", "0")}.minus(start)
		if along == (point{}) {
			return nil
		}
		return func(p point) float64 { return p.minus(start).dot(along) / along.dot(along) }
	}
	cx, cy := e.SelectAttrValue("cx", "50%"), e.SelectAttrValue("cy", "50%")
	focus, inner := point{length("fx", cx), length("fy", cy)}, length("fr", "0")
	along, growth := point{length("cx", cx), length("cy", cy)}.minus(focus), length("r", "50%")-inner
	if growth+inner <= 0 {
		return nil
	}
	// The point lies on the circle of centre focus + t*along and radius inner + t*growth, for the largest such t.
	a := along.dot(along) - growth*growth
	return func(p point) float64 {
		p = p.minus(focus)
		b, c := p.dot(along)+inner*growth, p.dot(p)-inner*inner
		root := math.Sqrt(b*b - a*c)
		candidates := [2]float64{max((b+root)/a, (b-root)/a), min((b+root)/a, (b-root)/a)}
		if math.Abs(a) < 1e-9*growth*growth {
			candidates = [2]float64{c / (2 * b), c / (2 * b)}
		}
		for _, t := range candidates {
			if inner+t*growth >= -1e-9 {
				return t
			}
		}
		return math.NaN()
	}
}

// embeddedPicture returns the pixels of an <image>, or nil.
func (w *walk) embeddedPicture(e *etree.Element) *image.RGBA {
	const mostPixels = 4096 * 4096
	if known, isKnown := w.images.Load(e); isKnown {
		return known.(*image.RGBA)
	}
	_, text, _ := strings.Cut(e.SelectAttrValue("href", ""), ",")
	data, _ := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), "")) // decoding will fail too
	var decoded image.Image
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && int64(size.Width)*int64(size.Height) <= mostPixels {
		decoded, err = pixels.Decode(data)
	}
	if decoded == nil || err != nil {
		w.fail(UnsupportedError{"an <image> that is damaged or too large"})
		return nil
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, picture.Rect.Min, draw.Src)
	w.images.Store(e, picture)
	return picture
}

// frameOf returns where an <image> lies. Without a size, it has that of its pixels.
func (w *walk) frameOf(e *etree.Element, pixels *image.RGBA, c context) box {
	frame := w.rectangle(e, "0", "0", c.viewport)
	own, size := boxOfPixels(pixels.Rect).size(), frame.size()
	switch hasWidth, hasHeight := e.SelectAttr("width") != nil, e.SelectAttr("height") != nil; {
	case !hasWidth && !hasHeight:
		size = own
	case !hasWidth:
		size = own.times(size.y / own.y)
	case !hasHeight:
		size = own.times(size.x / own.x)
	}
	return box{frame.low, frame.low.plus(size)}
}

func (w *walk) image(onto *image.RGBA, e *etree.Element, c context) {
	pixels := w.embeddedPicture(e)
	if pixels == nil || c.styles["visibility"] != "visible" || w.frameOf(e, pixels, c).isEmpty() {
		return
	}
	frame := w.frameOf(e, pixels, c)
	layer := w.newLayer(frame.transformed(c.matrix).pixels().Intersect(onto.Rect))
	var sampling draw.Interpolator = draw.BiLinear
	if unsmoothed[c.styles["image-rendering"]] {
		sampling = draw.NearestNeighbor
	}
	drawTransformed(layer, pixels, c.matrix.after(fitted(boxOfPixels(pixels.Rect), frame, e)), sampling)
	w.cutTo(layer, frame, c.matrix)
	composite(onto, layer, 1, nil)
}
