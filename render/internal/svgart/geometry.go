package svgart

import (
	"image"
	"math"
	"regexp"
	"strings"

	"github.com/beevik/etree"
)

type point struct{ x, y float64 }

func (p point) plus(q point) point        { return point{p.x + q.x, p.y + q.y} }
func (p point) minus(q point) point       { return point{p.x - q.x, p.y - q.y} }
func (p point) times(scale float64) point { return point{p.x * scale, p.y * scale} }
func (p point) dot(q point) float64       { return p.x*q.x + p.y*q.y }
func (p point) cross(q point) float64     { return p.x*q.y - p.y*q.x }
func (p point) length() float64           { return math.Hypot(p.x, p.y) }

// A box may have no width or no height, as that of a line has. See noBox.
type box struct{ low, high point }

// noBox is around nothing.
var noBox = box{point{math.Inf(1), math.Inf(1)}, point{math.Inf(-1), math.Inf(-1)}}

func (b box) size() point   { return b.high.minus(b.low) }
func (b box) isEmpty() bool { return !(b.low.x < b.high.x && b.low.y < b.high.y) }

func (b box) with(other box) box {
	return box{
		point{min(b.low.x, other.low.x), min(b.low.y, other.low.y)},
		point{max(b.high.x, other.high.x), max(b.high.y, other.high.y)},
	}
}

func (b box) within(other box) box {
	if !b.meets(other) {
		return noBox
	}
	return box{
		point{max(b.low.x, other.low.x), max(b.low.y, other.low.y)},
		point{min(b.high.x, other.high.x), min(b.high.y, other.high.y)},
	}
}

func (b box) meets(other box) bool {
	return b.low.x < other.high.x && other.low.x < b.high.x && b.low.y < other.high.y && other.low.y < b.high.y
}

func (b box) corners() []point {
	return []point{b.low, {b.high.x, b.low.y}, b.high, {b.low.x, b.high.y}}
}

func (b box) transformed(m matrix) box {
	if b.low.x > b.high.x {
		return noBox
	}
	return boxAround([][]point{b.corners()}, m)
}

func boxAround(polygons [][]point, m matrix) box {
	b := noBox
	for _, polygon := range polygons {
		for _, p := range polygon {
			p = m.apply(p)
			b = b.with(box{p, p})
		}
	}
	return b
}

// pixels returns those that the box touches.
func (b box) pixels() image.Rectangle {
	if b.isEmpty() {
		return image.Rectangle{}
	}
	const far, slack = 1 << 24, 1e-6
	whole := func(value float64) int { return int(min(max(value, -far), far)) }
	return image.Rect(whole(math.Floor(b.low.x+slack)), whole(math.Floor(b.low.y+slack)),
		whole(math.Ceil(b.high.x-slack)), whole(math.Ceil(b.high.y-slack)))
}

func boxOfPixels(r image.Rectangle) box {
	return box{point{float64(r.Min.X), float64(r.Min.Y)}, point{float64(r.Max.X), float64(r.Max.Y)}}
}

// fromUnit maps the unit square onto the box.
func (b box) fromUnit() matrix { return matrix{b.size().x, 0, 0, b.size().y, b.low.x, b.low.y} }

// A matrix has its numbers in the order of SVG's.
type matrix struct{ a, b, c, d, e, f float64 }

var identity = scaling(1, 1)

func scaling(x, y float64) matrix { return matrix{a: x, d: y} }
func translation(by point) matrix { return matrix{1, 0, 0, 1, by.x, by.y} }

func rotation(radians float64) matrix {
	sin, cos := math.Sincos(radians)
	return matrix{a: cos, b: sin, c: -sin, d: cos}
}

func (m matrix) apply(p point) point { return point{m.a*p.x + m.c*p.y + m.e, m.b*p.x + m.d*p.y + m.f} }

// after returns the matrix that applies n first.
func (m matrix) after(n matrix) matrix {
	origin := m.apply(point{n.e, n.f})
	return matrix{m.a*n.a + m.c*n.b, m.b*n.a + m.d*n.b, m.a*n.c + m.c*n.d, m.b*n.c + m.d*n.d, origin.x, origin.y}
}

func (m matrix) determinant() float64 { return m.a*m.d - m.b*m.c }

func (m matrix) inverse() matrix {
	det := m.determinant()
	turned := matrix{a: m.d / det, b: -m.b / det, c: -m.c / det, d: m.a / det}
	return turned.after(translation(point{-m.e, -m.f}))
}

// scales returns how much the matrix stretches each axis.
func (m matrix) scales() point { return point{math.Hypot(m.a, m.b), math.Hypot(m.c, m.d)} }

const degree = math.Pi / 180

var transformation = regexp.MustCompile(`(\w+)\s*\(([^)]*)\)[\s,]*`)

func parseTransform(text string) (m matrix, ok bool) {
	m = identity
	for _, found := range transformation.FindAllStringSubmatch(text, -1) {
		given, isList := parseNumbers(found[2])
		v := append(given, make([]float64, 6)...)
		switch name, count := found[1], len(given); {
		case !isList || count == 0:
			return identity, false
		case name == "matrix" && count == 6:
			m = m.after(matrix{v[0], v[1], v[2], v[3], v[4], v[5]})
		case name == "translate" && count <= 2:
			m = m.after(translation(point{v[0], v[1]}))
		case name == "scale" && count <= 2:
			m = m.after(scaling(v[0], v[count-1]))
		case name == "rotate" && (count == 1 || count == 3):
			centre := point{v[1], v[2]}
			m = m.after(translation(centre)).after(rotation(v[0] * degree)).after(translation(centre.times(-1)))
		case name == "skewX" && count == 1:
			m = m.after(matrix{a: 1, c: math.Tan(v[0] * degree), d: 1})
		case name == "skewY" && count == 1:
			m = m.after(matrix{a: 1, b: math.Tan(v[0] * degree), d: 1})
		default:
			return identity, false
		}
	}
	return m, text == "none" || strings.TrimSpace(transformation.ReplaceAllString(text, "")) == ""
}

func viewBoxOf(e *etree.Element) (view box, ok bool) {
	v, _ := parseNumbers(e.SelectAttrValue("viewBox", ""))
	if len(v) != 4 {
		return view, false
	}
	return box{point{v[0], v[1]}, point{v[0] + v[2], v[1] + v[3]}}, true
}

// fitted maps a view into a frame, as an element's preserveAspectRatio says.
func fitted(view, frame box, e *etree.Element) matrix {
	how := e.SelectAttrValue("preserveAspectRatio", "")
	scale := point{frame.size().x / view.size().x, frame.size().y / view.size().y}
	switch {
	case strings.HasPrefix(how, "none"):
	case strings.Contains(how, "slice"):
		scale = point{1, 1}.times(max(scale.x, scale.y))
	default:
		scale = point{1, 1}.times(min(scale.x, scale.y))
	}
	share := func(axis string) float64 {
		if strings.Contains(how, axis+"Min") {
			return 0
		}
		if strings.Contains(how, axis+"Max") {
			return 1
		}
		return 0.5
	}
	return matrix{
		a: scale.x,
		d: scale.y,
		e: frame.low.x - view.low.x*scale.x + share("x")*(frame.size().x-view.size().x*scale.x),
		f: frame.low.y - view.low.y*scale.y + share("Y")*(frame.size().y-view.size().y*scale.y),
	}
}
