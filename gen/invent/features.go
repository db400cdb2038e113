package invent

import (
	"image"
	"slices"
)

// A feature is a small patch within a picture, such as an eye, that would vanish among the tiles unless it were
// given a whole one.

// featuresOf returns the middle of each, in pixels. A patch is a connected area of one ink that the shape surrounds.
func featuresOf(picture *image.NRGBA, bounds image.Rectangle) (middles []image.Point) {
	const mostFeatures = 6
	type patch struct {
		box  image.Rectangle
		area int
	}
	step := max(max(bounds.Dx(), bounds.Dy())/256, 1)
	seen := map[image.Point]bool{}
	flood := func(start image.Point) (p patch) {
		ink := picture.NRGBAAt(start.X, start.Y)
		seen[start] = true
		for open := []image.Point{start}; len(open) > 0; open = open[1:] {
			p.area += step * step
			p.box = p.box.Union(image.Rectangle{open[0], open[0].Add(image.Pt(step, step))})
			for _, way := range [...]image.Point{{step, 0}, {-step, 0}, {0, step}, {0, -step}} {
				next := open[0].Add(way)
				if next.In(bounds) && !seen[next] && !isOtherInk(picture.NRGBAAt(next.X, next.Y), ink) {
					seen[next] = true
					open = append(open, next)
				}
			}
		}
		return p
	}
	var patches []patch
	whole := bounds.Dx() * bounds.Dy()
	for y := bounds.Min.Y; y < bounds.Max.Y; y += step {
		for x := bounds.Min.X; x < bounds.Max.X; x += step {
			if seen[image.Pt(x, y)] {
				continue
			}
			p := flood(image.Pt(x, y))
			width, height := p.box.Dx(), p.box.Dy()
			isCompact := 5*p.area >= 2*width*height && max(width, height) <= 4*min(width, height) && p.area > 4
			if isCompact && p.area >= whole/1000 && p.area <= whole/30 && p.box.In(bounds.Inset(1)) {
				patches = append(patches, p)
			}
		}
	}
	slices.SortStableFunc(patches, func(a, b patch) int { return b.area - a.area })
	var kept []patch
	for _, p := range patches {
		isPupil := slices.ContainsFunc(kept, func(larger patch) bool { return p.box.Overlaps(larger.box) })
		if !isPupil && len(kept) < mostFeatures {
			kept = append(kept, p)
			middles = append(middles, p.box.Min.Add(p.box.Max).Div(2))
		}
	}
	return middles
}

// cellsOf returns the cell that a point lies in, or both if it lies on the plan's axis.
func (o *outline) cellsOf(p *plan, point image.Point) []image.Point {
	size, at := o.bounds.Size(), point.Sub(o.bounds.Min)
	y := min(at.Y*p.height/size.Y, p.height-1)
	fromAxis := 2*at.X - size.X
	if p.width%2 == 0 && 2*abs(fromAxis)*p.width < size.X {
		return []image.Point{{p.width/2 - 1, y}, {p.width / 2, y}}
	}
	// Counting from the nearer side gives twins the same cell.
	x := (size.X - abs(fromAxis)) * p.width / (2 * size.X)
	if fromAxis > 0 {
		x = p.width - 1 - x
	}
	return []image.Point{{x, y}}
}

// markFeatures turns each feature into a hole if the shape surrounds it, and into a raised tile otherwise. It returns
// how many were raised, since those are harder to see.
func (o *outline) markFeatures(p *plan) (unclear int) {
	isFilled := func(at image.Point) bool {
		return at.In(image.Rect(0, 0, p.width, p.height)) && p.cells[at.Y*p.width+at.X] != empty
	}
	for _, middle := range o.features {
		cells := o.cellsOf(p, middle)
		value := empty
		for _, cell := range cells {
			for _, way := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				if next := cell.Add(way); !slices.Contains(cells, next) && !isFilled(next) {
					value = peak
				}
			}
		}
		if value == peak && !slices.ContainsFunc(cells, isFilled) {
			continue // a notch in the outline
		}
		for _, cell := range cells {
			p.cells[cell.Y*p.width+cell.X] = value
		}
		unclear += value / peak
	}
	return unclear
}
