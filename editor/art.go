package editor

import (
	"net/http"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/gen/play"
	"github.com/mahsmith/mahsmith/render"
)

func (s *workspace) art(*http.Request, nothing) (map[string]any, error) {
	tileset := s.Look().Tileset
	var frame []int
	if house := s.settings.Load().House.Frame; house.Width > 0 {
		frame = []int{house.Width, house.Height}
	}
	return map[string]any{
		"modes":      play.Modes(),
		"frame":      frame,
		"symbols":    s.settings.Load().symbols(),
		"formats":    formats.Names(),
		"families":   invent.Families,
		"halfWidth":  tileset.HalfWidth,
		"halfHeight": tileset.HalfHeight,
		"depthX":     tileset.DepthX,
		"depthY":     tileset.DepthY,
		"solidFaces": tileset.HasSolidFaces(),
	}, nil
}

// keyOf returns a hash of a sample thumbnail, which changes whenever blank tiles would look different.
func keyOf(look render.Options) string {
	sample, _ := look.Thumbnail(boards.New("", []boards.Tile{{}, {Z: 1}})) // so small a board always draws
	return folder.VersionOf(sample)
}
