package pixels

import (
	"image"
	"slices"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/prism/meta"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// inSRGB applies a picture's colour profile. As browsers do, it ignores one that can't be applied.
func inSRGB(picture image.Image, about *meta.Data) image.Image {
	profile, _ := about.ICCProfile()
	if profile == nil || profile.IsSRGB() {
		return picture
	}
	convert := func(from image.Image) image.Image {
		converted, err := imaging.ConvertToSRGB(profile, imaging.Relative, true, from)
		if err != nil {
			return from
		}
		return converted
	}
	if profile.Header.DataColorSpace != icc.ColorSpaceRGB {
		return convert(picture)
	}
	return byColour(imaging.Clone(picture), convert)
}

// byColour converts each of a picture's colours only once. One can take microseconds, and art has far fewer colours
// than pixels.
func byColour(picture *image.NRGBA, convert func(image.Image) image.Image) *image.NRGBA {
	keyOf := func(pixel []uint8) uint32 { return uint32(pixel[0])<<16 | uint32(pixel[1])<<8 | uint32(pixel[2]) }
	offsets := map[uint32]int32{} // of each colour in the list
	var list []uint8
	for pixel := range slices.Chunk(picture.Pix, 4) {
		if _, isListed := offsets[keyOf(pixel)]; !isListed {
			offsets[keyOf(pixel)] = int32(len(list))
			list = append(list, pixel[0], pixel[1], pixel[2], 255)
		}
	}
	column := &image.NRGBA{Pix: list, Stride: 4, Rect: image.Rect(0, 0, 1, len(offsets))}
	converted := imaging.Clone(convert(column))
	for pixel := range slices.Chunk(picture.Pix, 4) {
		copy(pixel[:3], converted.Pix[offsets[keyOf(pixel)]:])
	}
	return picture
}
