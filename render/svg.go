package render

import (
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/render/internal/svgart"
)

// DrawSVG turns an SVG file into pixels, so many on its longer side. It draws what it does for a tileset.
func DrawSVG(data []byte, longestSide int) (image.Image, error) {
	drawing, err := svgart.Parse(data)
	if err != nil {
		return nil, err
	}
	scale := float64(longestSide) / max(drawing.Width, drawing.Height)
	return drawing.Draw(max(int(drawing.Width*scale), 1), max(int(drawing.Height*scale), 1))
}

// ReadSilhouette reads a PNG or an SVG for package invent.
func ReadSilhouette(path string) (image.Image, error) {
	const longestSide = 1024
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if strings.EqualFold(filepath.Ext(path), ".svg") {
		return DrawSVG(data, longestSide)
	}
	return invent.DecodeSilhouette(data)
}
