package scene

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"iter"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// PNG returns the picture as a file. BenchmarkPNG shows why package png does not write it.
func (s *Scene) PNG() ([]byte, error) {
	if err := CheckSize(s.Width, s.Height); err != nil {
		return nil, err
	}
	const depth, withAlpha = 8, 6
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(s.Width)), uint32(s.Height))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", append(size, depth, withAlpha, 0, 0, 0))
	return appendChunk(appendChunk(file, "IDAT", compress(s.rows)), "IEND", nil), nil
}

// rows draws a large picture a band at a time, so that it is never in memory whole.
func (s *Scene) rows(yield func([]byte) bool) {
	const bandPixels = 1 << 22
	height := min(max(bandPixels/max(s.Width, 1), 1), s.Height)
	band := image.NewRGBA(image.Rect(0, 0, s.Width, height))
	p := newPainter()
	for top := 0; top < s.Height; top += height {
		band.Rect = image.Rect(0, top, s.Width, min(top+height, s.Height))
		clear(band.Pix)
		p.paintPart(band, s)
		for y := range band.Rect.Dy() {
			if !yield(band.Pix[y*band.Stride:][:band.Stride]) {
				return
			}
		}
	}
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = append(append(binary.BigEndian.AppendUint32(file, uint32(len(data))), kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[len(file)-len(data)-len(kind):]))
}

var compressors = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

// compress leaves rows unfiltered. Package png tries five filters on each, which
// takes longer than drawing, and flat colours that repeat gain nothing by it.
func compress(rows iter.Seq[[]byte]) []byte {
	var out bytes.Buffer
	z := compressors.Get().(*zlib.Writer)
	defer compressors.Put(z)
	z.Reset(&out)
	line := []byte{0}
	for row := range rows {
		line = append(line[:1], row...)
		for x := 1; x < len(line); x += 4 {
			if alpha := uint32(line[x+3]); alpha != 255 && alpha != 0 { // PNG's colours are not premultiplied
				for c := x; c < x+3; c++ {
					line[c] = uint8(min((uint32(line[c])*255+alpha/2)/alpha, 255))
				}
			}
		}
		_, _ = z.Write(line) // a Buffer never fails
	}
	_ = z.Close()
	return out.Bytes()
}
