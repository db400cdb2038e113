package relief

import "github.com/mahsmith/mahsmith/boards"

// Alike is the glance's distance below which people tend to call two boards the same design.
const Alike = 110

const glanceSide = 16

// A Glance is a shape as a thumbnail shows it: stretched to one size, a little blurred, and with its heights as
// shares of the highest. So a small arch and a large one have nearly the same glance, though their Looks are far apart.
type Glance struct {
	ground, height [glanceSide][glanceSide]int16 // from 0 to full
}

const full = 256

// GlanceOf prepares a shape, wherever it lies.
func GlanceOf(tiles []boards.Tile) *Glance {
	g := &Glance{}
	if len(tiles) == 0 {
		return g
	}
	tiles = boards.Canonical(tiles)
	m := Of(tiles)
	top := max(tiles[len(tiles)-1].Z, 1)
	// Samples overlap their neighbours', which is the blur.
	const samples, fine = 4, 2 * glanceSide
	for y := range glanceSide {
		for x := range glanceSide {
			ground, height := 0, 0
			for i := range samples * samples {
				fineX := min(max(2*x-1+i%samples, 0), fine-1)
				fineY := min(max(2*y-1+i/samples, 0), fine-1)
				level := m.At((2*fineX+1)*m.Width/(2*fine), (2*fineY+1)*m.Height/(2*fine))
				ground += min(level, 1)
				height += max(level-1, 0)
			}
			g.ground[y][x] = int16(ground * full / (samples * samples))
			g.height[y][x] = int16(height * full / (samples * samples * top))
		}
	}
	return g
}

// Distance runs from 0 to about 1,000. A mirror image counts as the same, and one upside down as a little further.
func (a *Glance) Distance(b *Glance) int {
	const last, upsideDown = glanceSide - 1, 60
	var sums [4]int
	for y := range glanceSide {
		for x := range glanceSide {
			ground, height := a.ground[y][x], a.height[y][x]
			differ := func(x, y int) int {
				g, h := int(ground-b.ground[y][x]), int(height-b.height[y][x])
				return 3*g*g + h*h // the eye takes in the outline before the heights
			}
			sums[0] += differ(x, y)
			sums[1] += differ(last-x, y)
			sums[2] += differ(x, last-y)
			sums[3] += differ(last-x, last-y)
		}
	}
	const unit = 3 * full * full * glanceSide * glanceSide / 1000
	return min(min(sums[0], sums[1])/unit, min(sums[2], sums[3])/unit+upsideDown)
}
