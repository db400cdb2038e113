package svgart

import (
	"math"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// A stroker makes a polygon of each line, join and cap. All turn the same way, so together they fill as one.
type stroker struct {
	radius, miterLimit, scale float64
	cap, join                 string
	polygons                  [][]point
}

// stroke returns the area that a shape's stroke covers.
func (w *walk) stroke(e *etree.Element, contours []contour, c context) [][]point {
	length := func(key string) float64 { return w.parsedLength(key, c.styles[key], diagonal(c.viewport)) }
	s := &stroker{
		radius: length("stroke-width") / 2, miterLimit: length("stroke-miterlimit"), scale: c.fineness(),
		cap: c.styles["stroke-linecap"], join: c.styles["stroke-linejoin"],
	}
	if s.radius <= 0 {
		return nil
	}
	if effect := e.SelectAttrValue("vector-effect", "none"); effect != "none" {
		w.fail(unsupportedValue("vector-effect", effect))
	}
	for _, c := range w.dashed(e, contours, c) {
		s.add(c)
	}
	return s.polygons
}

func (s *stroker) polygon(points ...point) {
	area := 0.0
	for i, p := range points[2:] {
		area += points[i+1].minus(points[0]).cross(p.minus(points[0]))
	}
	if area < 0 {
		slices.Reverse(points)
	}
	s.polygons = append(s.polygons, points)
}

// side returns the way from the middle of a line to its edge.
func (s *stroker) side(from, to point) point {
	along := to.minus(from)
	return point{along.y, -along.x}.times(s.radius / along.length())
}

func (s *stroker) add(c contour) {
	v := c.vertices
	if len(v) == 1 {
		s.end(v[0].point, point{0, -s.radius})
		s.end(v[0].point, point{0, s.radius})
		return
	}
	sides := make([]point, len(v)-1)
	for i := range sides {
		sides[i] = s.side(v[i].point, v[i+1].point)
		s.polygon(v[i].plus(sides[i]), v[i+1].plus(sides[i]), v[i+1].minus(sides[i]), v[i].minus(sides[i]))
		if i > 0 {
			s.corner(v[i], sides[i-1], sides[i])
		}
	}
	if c.isClosed {
		s.corner(v[0], sides[len(sides)-1], sides[0])
	} else {
		s.end(v[0].point, sides[0].times(-1))
		s.end(v[len(v)-1].point, sides[len(sides)-1])
	}
}

func (s *stroker) corner(at vertex, before, after point) {
	turn := math.Atan2(before.cross(after), before.dot(after))
	if turn < 0 {
		before, after = before.times(-1), after.times(-1)
	}
	switch stretch := 1 / math.Cos(turn/2); {
	case s.join == "round" || !at.isCorner:
		s.wedge(at.point, before, turn)
	case s.join == "miter" && stretch <= s.miterLimit:
		s.polygon(at.point, at.plus(before), at.plus(before.plus(after).times(stretch*stretch/2)), at.plus(after))
	default:
		s.polygon(at.point, at.plus(before), at.plus(after))
	}
}

func (s *stroker) wedge(centre, spoke point, turn float64) {
	steps := 1 + int(min(math.Abs(turn)*1.5*math.Sqrt(s.radius*s.scale), 100))
	points := []point{centre}
	for i := range steps + 1 {
		points = append(points, centre.plus(rotation(turn*float64(i)/float64(steps)).apply(spoke)))
	}
	s.polygon(points...)
}

func (s *stroker) end(at, side point) {
	ahead := point{-side.y, side.x}
	switch s.cap {
	case "round":
		s.wedge(at, side, math.Pi)
	case "square":
		s.polygon(at.plus(side), at.plus(side).plus(ahead), at.minus(side).plus(ahead), at.minus(side))
	}
}

func (c contour) length() (sum float64) {
	for i, v := range c.vertices[1:] {
		sum += v.minus(c.vertices[i].point).length()
	}
	return sum
}

func (w *walk) dashed(e *etree.Element, contours []contour, c context) (dashes []contour) {
	if c.styles["stroke-dasharray"] == "none" {
		return contours
	}
	whole, scale := 0.0, 1.0
	for _, one := range contours {
		whole += one.length()
	}
	if e.SelectAttr("pathLength") != nil {
		scale = whole / w.numbers(e, "pathLength", "")[0]
	}
	var pattern []float64
	period := 0.0
	for text := range strings.FieldsSeq(strings.ReplaceAll(c.styles["stroke-dasharray"], ",", " ")) {
		pattern = append(pattern, scale*w.parsedLength("stroke-dasharray", text, diagonal(c.viewport)))
		period += 2 * pattern[len(pattern)-1]
	}
	if period == 0 || slices.Min(pattern) < 0 {
		return contours
	}
	const mostDashes = 20_000
	if !(whole/period*float64(len(pattern)) < mostDashes) || math.IsInf(period, 0) {
		w.fail(UnsupportedError{"too many dashes"})
		return nil
	}
	offset := scale * w.parsedLength("stroke-dashoffset", c.styles["stroke-dashoffset"], diagonal(c.viewport))
	offset -= period * math.Floor(offset/period)
	for _, one := range contours {
		dashes = append(dashes, one.dashes(slices.Repeat(pattern, 2), -offset)...)
	}
	return dashes
}

// dashes cuts a contour by a pattern that begins at or before its start.
func (c contour) dashes(pattern []float64, from float64) (all []contour) {
	whole := c.length()
	rest := &cutter{vertices: c.vertices}
	beginsOn := false
	for i := 0; from < whole; i = (i + 2) % len(pattern) {
		to := from + pattern[i]
		switch {
		case from <= 0 && to >= whole:
			return []contour{c}
		case c.isClosed && beginsOn && to >= whole: // the last dash runs into the first
			all[0].vertices = append(rest.cut(from, whole).vertices, all[0].vertices[1:]...)
		case to > 0 || from == 0:
			beginsOn = beginsOn || from <= 0 && to > 0
			// A dash of no length still has a direction for its caps.
			all = append(all, rest.cut(max(from, 0), min(max(to, from+whole*1e-7), whole)))
		}
		from = to + pattern[i+1]
	}
	return all
}

// A cutter takes pieces from a contour, from its start onward.
type cutter struct {
	vertices []vertex
	passed   float64 // the length up to the first of them
}

func (c *cutter) cut(from, to float64) (piece contour) {
	for {
		start, step := c.vertices[0].point, c.vertices[1].minus(c.vertices[0].point)
		length := step.length()
		at := func(distance float64) vertex {
			return vertex{start.plus(step.times((distance - c.passed) / length)), true}
		}
		isLast := len(c.vertices) == 2
		if piece.vertices == nil && (from < c.passed+length || isLast) {
			piece.vertices = []vertex{at(from)}
		}
		if piece.vertices != nil && (to <= c.passed+length || isLast) {
			piece.vertices = slices.CompactFunc(append(piece.vertices, at(to)),
				func(a, b vertex) bool { return a.point == b.point })
			return piece
		}
		if piece.vertices != nil {
			piece.vertices = append(piece.vertices, c.vertices[1])
		}
		c.vertices = c.vertices[1:]
		c.passed += length
	}
}
