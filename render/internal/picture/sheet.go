package picture

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/kovidgoyal/imaging"

	"github.com/mahsmith/mahsmith/render/internal/svgart"
)

// A Sheet is one file with many pictures in it.
type Sheet struct {
	Width, Height float64

	drawing *svgart.Drawing
	decoded image.Image
}

// ReadSheet is Read for a sheet, which may be longer.
func ReadSheet(path string) (*Sheet, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	if isSVG(path, data) {
		drawing, err := svgart.Open(data)
		if err != nil {
			return nil, err
		}
		return &Sheet{Width: drawing.Width, Height: drawing.Height, drawing: drawing}, nil
	}
	decoded, err := decode(data, 4*MaxSide)
	if err != nil {
		return nil, err
	}
	size := decoded.Bounds().Size()
	return &Sheet{Width: float64(size.X), Height: float64(size.Y), decoded: decoded}, nil
}

// IsSVG reports whether the sheet's pictures can be named by ids.
func (s *Sheet) IsSVG() bool { return s.drawing != nil }

// IDs lists those of an SVG's elements.
func (s *Sheet) IDs() []string { return s.drawing.IDs() }

// ByID returns one element of an SVG.
func (s *Sheet) ByID(id string) (*File, error) { return fileOf(s.drawing.Part(id)) }

// Cell returns a rectangle of the sheet.
func (s *Sheet) Cell(x, y, width, height float64) (*File, error) {
	if s.IsSVG() {
		return fileOf(s.drawing.Crop(x, y, width, height))
	}
	whole := func(value float64) int { return int(math.Round(value)) }
	size := image.Pt(whole(width), whole(height))
	return s.Frame(Frame{Area: image.Rectangle{Max: size}.Add(image.Pt(whole(x), whole(y))), Size: size})
}

// A Frame is a picture as an atlas packs it.
type Frame struct {
	Area     image.Rectangle // in the sheet
	IsTurned bool            // it lies there a quarter turn clockwise
	Size     image.Point     // before its clear edges were trimmed
	Offset   image.Point     // of what is left after that
}

// Frame returns a packed picture as it was before.
func (s *Sheet) Frame(f Frame) (*File, error) {
	switch {
	case s.IsSVG():
		return nil, errors.New("an atlas needs a sheet of pixels, and this one is SVG")
	case f.Area.Empty() || !f.Area.In(image.Rect(0, 0, int(s.Width), int(s.Height))):
		return nil, fmt.Errorf("it lies at %v, and the sheet is %g by %g", f.Area, s.Width, s.Height)
	case min(f.Size.X, f.Size.Y) <= 0 || max(f.Size.X, f.Size.Y) > MaxSide:
		return nil, fmt.Errorf("it is %d by %d pixels, and the limit is %d a side", f.Size.X, f.Size.Y, MaxSide)
	}
	var part image.Image = imaging.Crop(s.decoded, f.Area.Add(s.decoded.Bounds().Min))
	if f.IsTurned {
		part = imaging.Rotate90(part)
	}
	return reduced(imaging.Paste(image.NewNRGBA(image.Rectangle{Max: f.Size}), part, f.Offset)), nil
}
