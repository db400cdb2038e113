package svgart

import (
	"math"
	"strings"

	"github.com/beevik/etree"
)

// A contour is a subpath, as straight lines.
type contour struct {
	vertices []vertex
	isClosed bool
}

type vertex struct {
	point
	isCorner bool // the others lie within a curve
}

func polygonsOf(contours []contour) [][]point {
	polygons := make([][]point, len(contours))
	for i, c := range contours {
		polygons[i] = make([]point, len(c.vertices))
		for j, v := range c.vertices {
			polygons[i][j] = v.point
		}
	}
	return polygons
}

// A pen flattens curves finely enough for its scale, in pixels to a unit.
type pen struct {
	scale    float64
	contours []contour
	at       point
	start    point
	isDown   bool
}

func (p *pen) move(to point) { p.at, p.start, p.isDown = to, to, false }

func (p *pen) add(to point, isCorner bool) {
	if !p.isDown {
		p.contours = append(p.contours, contour{vertices: []vertex{{p.at, true}}})
		p.isDown = true
	}
	c := &p.contours[len(p.contours)-1]
	if last := &c.vertices[len(c.vertices)-1]; to.minus(last.point).length()*p.scale < 1e-7 {
		last.isCorner = last.isCorner || isCorner
	} else {
		c.vertices = append(c.vertices, vertex{to, isCorner})
	}
	p.at = to
}

func (p *pen) line(to point) { p.add(to, true) }

func (p *pen) close() {
	p.line(p.start)
	p.contours[len(p.contours)-1].isClosed = true
	p.move(p.start)
}

// curve takes a tiny step at each end, so that caps and joins get the true direction.
func (p *pen) curve(length float64, end point, at func(t float64) point) {
	const tiny = 1e-3
	steps := int(min(max(1.5*math.Sqrt(length*p.scale), 6), 200))
	p.add(at(tiny), false)
	for i := 1; i < steps; i++ {
		p.add(at(float64(i)/float64(steps)), false)
	}
	p.add(at(1-tiny), false)
	p.line(end)
}

func (p *pen) cubic(first, second, end point) {
	from := p.at
	length := first.minus(from).length() + second.minus(first).length() + end.minus(second).length()
	p.curve(length, end, func(t float64) point {
		s := 1 - t
		return from.times(s * s * s).plus(first.times(3 * s * s * t)).plus(second.times(3 * s * t * t)).
			plus(end.times(t * t * t))
	})
}

func (p *pen) arc(radii point, turn float64, isLarge, isClockwise bool, end point) {
	if radii.x == 0 || radii.y == 0 || end == p.at {
		p.line(end)
		return
	}
	// The work is done where the ellipse is a unit circle.
	fromCircle := rotation(turn).after(scaling(math.Abs(radii.x), math.Abs(radii.y)))
	half := fromCircle.inverse().apply(end.minus(p.at)).times(0.5)
	if reach := half.length(); reach > 1 {
		fromCircle = fromCircle.after(scaling(reach, reach))
		half = half.times(1 / reach)
	}
	centre := point{-half.y, half.x}.times(math.Sqrt(max(1/half.dot(half)-1, 0)))
	sweep := 2 * math.Asin(min(half.length(), 1))
	if isLarge == isClockwise {
		centre = centre.times(-1)
	}
	if isLarge {
		sweep = 2*math.Pi - sweep
	}
	if !isClockwise {
		sweep = -sweep
	}
	middle, spoke := p.at.plus(end).times(0.5), half.plus(centre).times(-1)
	length := math.Abs(sweep) * max(fromCircle.scales().x, fromCircle.scales().y)
	p.curve(length*math.Abs(sweep), end, func(t float64) point {
		return middle.plus(fromCircle.apply(centre.plus(rotation(sweep * t).apply(spoke))))
	})
}

var argumentCounts = map[byte]int{'m': 2, 'l': 2, 'h': 1, 'v': 1, 'c': 6, 's': 4, 'q': 4, 't': 2, 'a': 7, 'z': 0}

// path follows path data, and reports whether all of it made sense.
func (p *pen) path(data string) bool {
	r := &numberReader{data}
	var command, previous byte
	var control point
	for r.skip(); r.rest != ""; r.skip() {
		if _, isCommand := argumentCounts[r.rest[0]|0x20]; isCommand && r.rest[0] > '9' {
			command, r.rest = r.rest[0], r.rest[1:]
		} else if command|0x20 == 'z' {
			return false
		}
		kind := command | 0x20
		v, ok := r.arguments(kind)
		if !ok || previous == 0 && kind != 'm' {
			return false
		}
		isSmooth := kind == 's' && strings.IndexByte("cs", previous) >= 0 ||
			kind == 't' && strings.IndexByte("qt", previous) >= 0
		mirrored := p.at
		if isSmooth {
			mirrored = p.at.times(2).minus(control)
		}
		control = p.segment(command, v, mirrored)
		previous = kind
		if kind == 'm' { // further pairs are lines
			command--
		}
	}
	return true
}

func (r *numberReader) arguments(kind byte) (v [7]float64, ok bool) {
	ok = true
	for i := 0; i < argumentCounts[kind] && ok; i++ {
		r.skip()
		if kind == 'a' && (i == 3 || i == 4) && r.rest != "" { // a flag needs nothing after it
			v[i], r.rest = float64(r.rest[0])-'0', r.rest[1:]
			ok = v[i] == 0 || v[i] == 1
		} else {
			v[i], ok = r.next()
		}
	}
	return v, ok
}

// segment returns its last control point.
func (p *pen) segment(command byte, v [7]float64, mirrored point) (control point) {
	var origin point
	if command >= 'a' {
		origin = p.at
	}
	at := func(i int) point { return origin.plus(point{v[i], v[i+1]}) }
	quadratic := func(control, end point) point {
		p.cubic(p.at.plus(control.times(2)).times(1.0/3), end.plus(control.times(2)).times(1.0/3), end)
		return control
	}
	switch command | 0x20 {
	case 'm':
		p.move(at(0))
	case 'l':
		p.line(at(0))
	case 'h':
		p.line(point{origin.x + v[0], p.at.y})
	case 'v':
		p.line(point{p.at.x, origin.y + v[0]})
	case 'c':
		p.cubic(at(0), at(2), at(4))
		return at(2)
	case 's':
		p.cubic(mirrored, at(0), at(2))
		return at(0)
	case 'q':
		return quadratic(at(0), at(2))
	case 't':
		return quadratic(mirrored, at(0))
	case 'a':
		p.arc(point{v[0], v[1]}, v[2]*degree, v[3] == 1, v[4] == 1, at(5))
	default:
		p.close()
	}
	return control
}

// outline returns a shape's contours, in its own coordinates.
func (w *walk) outline(e *etree.Element, c context) []contour {
	p := &pen{scale: c.fineness()}
	pair := func(x, y string) point {
		return point{w.length(e, x, "0", c.viewport), w.length(e, y, "0", c.viewport)}
	}
	radii := func() point { // one stands for both
		r := pair("rx", "ry")
		if e.SelectAttr("rx") == nil {
			r.x = r.y
		} else if e.SelectAttr("ry") == nil {
			r.y = r.x
		}
		return r
	}
	switch e.Tag {
	case "rect":
		p.rectangle(w.rectangle(e, "0", "0", c.viewport), radii())
	case "circle":
		p.ellipse(pair("cx", "cy"), pair("r", "r"))
	case "ellipse":
		p.ellipse(pair("cx", "cy"), radii())
	case "line":
		p.move(pair("x1", "y1"))
		p.line(pair("x2", "y2"))
	default:
		data := e.SelectAttrValue("d", "")
		if points := e.SelectAttrValue("points", ""); e.Tag != "path" && points != "" {
			data = "M" + points + map[string]string{"polygon": "Z"}[e.Tag]
		}
		if !p.path(data) {
			w.fail(UnsupportedError{"a <" + e.Tag + "> with damaged data"})
		}
	}
	return p.contours
}

func (p *pen) ellipse(centre, radii point) {
	if min(radii.x, radii.y) <= 0 {
		return
	}
	p.move(centre.plus(point{radii.x, 0}))
	for _, end := range []point{{0, radii.y}, {-radii.x, 0}, {0, -radii.y}, {radii.x, 0}} {
		p.arc(radii, 0, false, true, centre.plus(end))
	}
	p.close()
}

func (p *pen) rectangle(b box, radii point) {
	if b.isEmpty() {
		return
	}
	r := point{min(radii.x, b.size().x/2), min(radii.y, b.size().y/2)}
	if min(r.x, r.y) <= 0 {
		r = point{}
	}
	p.move(point{b.low.x + r.x, b.low.y})
	for _, corner := range [][2]point{
		{{b.high.x - r.x, b.low.y}, {b.high.x, b.low.y + r.y}},
		{{b.high.x, b.high.y - r.y}, {b.high.x - r.x, b.high.y}},
		{{b.low.x + r.x, b.high.y}, {b.low.x, b.high.y - r.y}},
		{{b.low.x, b.low.y + r.y}, {b.low.x + r.x, b.low.y}},
	} {
		p.line(corner[0])
		p.arc(r, 0, false, true, corner[1])
	}
	p.close()
}
