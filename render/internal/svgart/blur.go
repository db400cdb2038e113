package svgart

import (
	"image"
	"math"
	"slices"
)

// alongLines changes each channel of each row, and then of each column. A line has margin clear pixels at each end.
func alongLines(from *image.RGBA, sizes point, margin float64, change func(line []float64, size float64)) *image.RGBA {
	out := &image.RGBA{Pix: slices.Clone(from.Pix), Stride: from.Stride, Rect: from.Rect}
	pass := func(size float64, lines, lineStep, length, step int) {
		size = min(size, float64(4*length))
		if size <= 0 {
			return
		}
		ends := int(margin*size) + 1
		line := make([]float64, length+2*ends)
		for start := range 4 * lines {
			pix := out.Pix[start/4*lineStep+start%4:]
			clear(line)
			for i := range length {
				line[ends+i] = float64(pix[i*step])
			}
			change(line, size)
			for i := range length {
				pix[i*step] = uint8(line[ends+i] + 0.5)
			}
		}
	}
	pass(sizes.x, out.Rect.Dy(), out.Stride, out.Rect.Dx(), 4)
	pass(sizes.y, out.Rect.Dx(), 4, out.Rect.Dy(), out.Stride)
	return out
}

// blurred comes close to a Gaussian blur with three box blurs, whose time does not grow with the deviation.
func blurred(from *image.RGBA, deviation point) *image.RGBA {
	var sums []float64
	return alongLines(from, deviation, 2, func(line []float64, sigma float64) {
		// The box has whole pixels and a share of one more at each end, so that its variance is exactly right.
		variance := sigma * sigma / 3
		r := math.Floor(math.Sqrt(3*variance+0.25) - 0.5)
		share := (2*r + 1) * (variance - r*(r+1)/3) / (2 * ((r+1)*(r+1) - variance))
		reach := int(r)
		for range 3 {
			sums = append(sums[:0], 0)
			for i, value := range line {
				sums = append(sums, sums[i]+value)
			}
			within := func(i, reach int) float64 { return sums[min(i+reach+1, len(line))] - sums[max(i-reach, 0)] }
			for i := range line {
				line[i] = ((1-share)*within(i, reach) + share*within(i, reach+1)) / (2*r + 1 + 2*share)
			}
		}
	})
}

// morphed thickens or thins a picture.
func morphed(from *image.RGBA, radius point, thickens bool) *image.RGBA {
	pick := slices.Min[[]float64]
	if thickens {
		pick = slices.Max[[]float64]
	}
	const widest = 256 // as in browsers
	var before []float64
	return alongLines(from, radius, 1, func(line []float64, size float64) {
		reach := int(min(size+0.5, widest))
		before = append(before[:0], line...)
		for i := range line {
			line[i] = pick(before[max(i-reach, 0):min(i+reach+1, len(line))])
		}
	})
}
