// Package picture reads a studio's pictures, alone or in sheets, and gives them at any size.
package picture

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/kovidgoyal/imaging"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/render/internal/pixels"
	"github.com/mahsmith/mahsmith/render/internal/svgart"
)

// Limits on one picture.
const (
	MaxFileSize = 16 << 20
	MaxSide     = 4096
	mostDrawn   = 2048 // pixels a side, for SVG
)

// A File is a scene.Picture.
type File struct {
	Width, Height float64 // in pixels, or in the units of an SVG's viewBox

	drawing *svgart.Drawing
	decoded *image.RGBA
	larger  func() *image.RGBA // reads a large file again, for the rare size that needs more than is kept
	sizes   sync.Map           // of func() *image.RGBA, by height
	uris    sync.Map
}

// Extensions are those of the files that can be read, the best first.
var Extensions = []string{".png", ".svg", ".svgz", ".webp", ".gif", ".jpg", ".jpeg"}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, files.Cause(err)
	}
	defer file.Close()
	var in io.Reader = file
	if strings.EqualFold(filepath.Ext(path), ".svgz") {
		in, err = gzip.NewReader(file)
	}
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(in, MaxFileSize+1))
	if err != nil {
		return nil, files.Cause(err)
	}
	if len(data) > MaxFileSize {
		return nil, errors.New("the file is larger than the limit of 16 MiB")
	}
	return data, nil
}

// isSVG goes by the name, unless the content is that of another format.
func isSVG(path string, data []byte) bool {
	_, _, err := image.DecodeConfig(bytes.NewReader(data))
	return errors.Is(err, image.ErrFormat) && strings.HasPrefix(strings.ToLower(filepath.Ext(path)), ".svg")
}

// oneAtATime keeps several large pictures from being whole in memory together.
var oneAtATime sync.Mutex

// Read takes PNG, JPEG, WebP, GIF and SVG.
func Read(path string) (*File, error) {
	f, err := readWhole(path)
	if err != nil || f.decoded == nil || max(f.Width, f.Height) <= mostKept {
		return f, err
	}
	size := f.decoded.Rect.Size()
	f.decoded = resized(f.decoded, float64(size.X)/2, float64(size.Y)/2)
	f.larger = func() *image.RGBA {
		again, err := readWhole(path)
		if err != nil || again.decoded == nil { // it has gone since
			return f.decoded
		}
		return again.decoded
	}
	return f, nil
}

func readWhole(path string) (*File, error) {
	oneAtATime.Lock()
	defer oneAtATime.Unlock()
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	if isSVG(path, data) {
		return fileOf(svgart.Parse(data))
	}
	decoded, err := decode(data, MaxSide)
	if err != nil {
		return nil, err
	}
	f := reduced(decoded)
	if f.Width*f.Height > mostKept*mostKept {
		runtime.GC() // so that the next picture takes this one's memory
	}
	return f, nil
}

func fileOf(drawing *svgart.Drawing, err error) (*File, error) {
	if err != nil {
		return nil, err
	}
	return &File{Width: drawing.Width, Height: drawing.Height, drawing: drawing}, nil
}

func decode(data []byte, longestSide int) (image.Image, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("this is not a PNG, JPEG, WebP or GIF file")
	case err != nil:
		return nil, err
	case max(size.Width, size.Height) > longestSide || size.Width*size.Height > MaxSide*MaxSide:
		return nil, fmt.Errorf("it is %d by %d pixels, and the limit is %d a side and %d squared in all",
			size.Width, size.Height, longestSide, MaxSide)
	}
	return pixels.Decode(data)
}

// mostKept is in pixels a side. A tile is seldom drawn larger, and a set of the largest pictures would fill gigabytes.
const mostKept = 1024

func reduced(decoded image.Image) *File {
	size := decoded.Bounds().Size()
	share := min(1, mostKept/float64(max(size.X, size.Y)))
	f := &File{Width: float64(size.X), Height: float64(size.Y)}
	f.decoded = resized(decoded, f.Width*share, f.Height*share)
	return f
}

func resized(from image.Image, width, height float64) *image.RGBA {
	to := image.NewRGBA(image.Rect(0, 0, max(1, int(math.Round(width))), max(1, int(math.Round(height)))))
	if to.Rect.Size() != from.Bounds().Size() {
		from = imaging.Resize(from, to.Rect.Dx(), to.Rect.Dy(), imaging.CatmullRom)
	}
	draw.Draw(to, to.Rect, from, from.Bounds().Min, draw.Src)
	return to
}

// heightFor rounds up in steps of half an octave, so that a batch of many sizes shares a few.
func (f *File) heightFor(width, height float64) int {
	needed := max(height, width*f.Height/f.Width, 8)
	most := mostDrawn * min(1, f.Height/f.Width)
	if f.decoded != nil {
		most = float64(f.decoded.Rect.Dy())
	}
	if f.larger != nil {
		most *= 2
	}
	return max(1, int(min(math.Pow(2, math.Ceil(2*math.Log2(needed))/2)+0.5, most)))
}

// Pixels is for scene.Picture.
func (f *File) Pixels(width, height float64) *image.RGBA {
	return f.ofHeight(f.heightFor(width, height))
}

func (f *File) ofHeight(height int) *image.RGBA {
	once, _ := f.sizes.LoadOrStore(height, sync.OnceValue(func() *image.RGBA {
		const small = 128 // smaller sizes are made from this one, which is much less work
		width := float64(height) * f.Width / f.Height
		switch {
		case height < small && f.heightFor(0, small) == small:
			return resized(f.ofHeight(small), width, float64(height))
		case f.larger != nil && height > f.decoded.Rect.Dy():
			return resized(f.larger(), width, float64(height))
		case f.decoded != nil:
			return resized(f.decoded, width, float64(height))
		}
		drawn, _ := f.drawing.Draw(max(1, int(math.Round(width))), height) // Parse has drawn it once
		return drawn
	}))
	return once.(func() *image.RGBA)()
}

// URI is for scene.Picture.
func (f *File) URI(width, height float64) string {
	size := 0
	if f.drawing == nil {
		size = f.heightFor(width, height)
	}
	once, _ := f.uris.LoadOrStore(size, sync.OnceValue(func() string {
		if f.drawing != nil {
			return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(f.drawing.SVG())
		}
		var file bytes.Buffer
		_ = png.Encode(&file, f.ofHeight(size)) // a Buffer never fails
		return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
	}))
	return once.(func() string)()
}

// IsSolid reports whether the picture has next to no clear ground, as that of a whole tile has.
func (f *File) IsSolid() bool {
	small := f.Pixels(0, 32)
	solid := 0
	for i := 3; i < len(small.Pix); i += 4 {
		solid += int(small.Pix[i])
	}
	return solid > 255*len(small.Pix)/4*85/100
}
