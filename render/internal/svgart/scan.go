package svgart

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A paint gives the premultiplied colour at a point of the picture.
type paint func(at point) colour

func solid(c colour) paint { return func(point) colour { return c } }

// linesAPixel is how finely heights are sampled. Widths are exact.
const linesAPixel = 8

type crossing struct {
	x    float64
	turn int
}

// fill paints polygons. The rasteriser of x/image has no even-odd rule, and miscounts where contours overlap.
func fill(onto *image.RGBA, polygons [][]point, m matrix, evenOdd bool, with paint) {
	area := boxAround(polygons, m).pixels().Intersect(onto.Rect)
	if area.Empty() {
		return
	}
	m = translation(boxOfPixels(area).low.times(-1)).after(m)
	crossings := make([][]crossing, area.Dy()*linesAPixel)
	for _, polygon := range polygons {
		from := m.apply(polygon[len(polygon)-1])
		for _, p := range polygon {
			to := m.apply(p)
			addEdge(crossings, from, to, float64(area.Dx()))
			from = to
		}
	}
	cover := make([]float64, area.Dx()+1)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, line := range crossings[(y-area.Min.Y)*linesAPixel:][:linesAPixel] {
			addSpans(cover, line, evenOdd)
		}
		for x := area.Min.X; x < area.Max.X; x++ {
			if share := min(cover[x-area.Min.X], 1); share > 0 {
				over(onto.Pix[onto.PixOffset(x, y):], with(point{float64(x) + 0.5, float64(y) + 0.5}), share)
			}
		}
		clear(cover)
	}
}

func addEdge(crossings [][]crossing, top, bottom point, width float64) {
	turn := 1
	if top.y > bottom.y {
		top, bottom, turn = bottom, top, -1
	}
	first := int(min(max(math.Ceil(top.y*linesAPixel-0.5), 0), float64(len(crossings))))
	for line := first; line < len(crossings) && (float64(line)+0.5)/linesAPixel < bottom.y; line++ {
		x := top.x + (bottom.x-top.x)*((float64(line)+0.5)/linesAPixel-top.y)/(bottom.y-top.y)
		crossings[line] = append(crossings[line], crossing{min(max(x, 0), width), turn})
	}
}

// addSpans also sorts the line.
func addSpans(cover []float64, line []crossing, evenOdd bool) {
	slices.SortFunc(line, func(a, b crossing) int { return cmp.Compare(a.x, b.x) })
	winding := 0
	for i := 0; i+1 < len(line); i++ {
		winding += line[i].turn
		if winding == 0 || evenOdd && winding%2 == 0 {
			continue
		}
		from, to := line[i].x, line[i+1].x
		for x := int(from); float64(x) < to; x++ {
			cover[x] += (min(to, float64(x+1)) - max(from, float64(x))) / linesAPixel
		}
	}
}

func over(pixel []uint8, c colour, share float64) {
	for i, channel := range c {
		pixel[i] = uint8(min(255*channel*share+float64(pixel[i])*(1-c[3]*share)+0.5, 255))
	}
}
