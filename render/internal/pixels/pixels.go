// Package pixels decodes PNG, JPEG, WebP and GIF files into what a browser shows for them.
package pixels

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/gif"

	"github.com/kovidgoyal/imaging"
	"github.com/kovidgoyal/imaging/prism/meta/autometa"
	"golang.org/x/image/webp"
)

// Decode returns a picture upright and in sRGB. The caller must first check its size with image.DecodeConfig.
func Decode(data []byte) (image.Image, error) {
	canvas, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, err
	case format == "webp":
		return decodeWebP(data)
	case format == "gif":
		return decodeGIF(data, canvas)
	}
	upright, _, err := imaging.DecodeAll(bytes.NewReader(data),
		imaging.Backends(imaging.GO_IMAGE), imaging.ColorSpace(imaging.NO_CHANGE_OF_COLORSPACE))
	if err == nil {
		return inSRGB(upright.SingleFrame(), upright.Metadata), nil
	}
	decoded, _, err := image.Decode(bytes.NewReader(data)) // browsers ignore damaged metadata
	return decoded, err
}

// decodeGIF puts the first frame on the canvas, of which it may cover only a part.
func decodeGIF(data []byte, canvas image.Config) (image.Image, error) {
	frame, err := gif.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	whole := image.NewNRGBA(image.Rect(0, 0, canvas.Width, canvas.Height))
	draw.Draw(whole, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
	return whole, nil
}

func decodeWebP(data []byte) (image.Image, error) {
	about, _, err := autometa.Load(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if about.HasFrames {
		return nil, errors.New("this WebP file is animated; give a still picture")
	}
	decoded, err := webp.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	switch lossy := decoded.(type) {
	case *image.YCbCr:
		toFullRange(lossy)
	case *image.NYCbCrA:
		toFullRange(&lossy.YCbCr)
	}
	return inSRGB(decoded, about), nil
}

// toFullRange corrects a lossy WebP. Its values have the range of video, in which black is 16 and white 235, but the
// library hands them over as those of JPEG, which run from 0 to 255.
func toFullRange(picture *image.YCbCr) {
	stretch := func(plane []uint8, from, to, steps float64) {
		for i, value := range plane {
			plane[i] = uint8(min(max((float64(value)-from)*255/steps+to+0.5, 0), 255))
		}
	}
	stretch(picture.Y, 16, 0, 219)
	stretch(picture.Cb, 128, 128, 224)
	stretch(picture.Cr, 128, 128, 224)
}
