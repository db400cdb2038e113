package render

import (
	"fmt"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/render/scene"
)

// Symbols returns SVG definitions for a page that draws its own boards: tile-0
// (the brightest) to tile-7, tile-blocked, tile-chosen, tile-marked, tile-back, halo, face-1m and so on, and each of
// MarkPictures, also with -large after it.
func Symbols(t *Theme) []byte { return Options{Theme: t}.Symbols() }

// Symbols is the function of that name in the options' art. It leaves out the faces that the tileset lacks.
func (o Options) Symbols() []byte {
	k := newKit(o)
	l := look{line: 1, shadow: true}
	named := map[string]*scene.Sprite{
		"tile-blocked": k.tile(l, k.Blocked),
		"tile-chosen":  k.tile(l, k.Chosen),
		"tile-marked":  k.tile(l, k.Marked),
		"tile-back":    k.tile(l, k.Back),
		"halo":         k.halo(l.line),
	}
	for step := range tints {
		named[fmt.Sprint("tile-", step)] = k.tile(l, k.shade(tints-1-step, tints, 1))
	}
	for _, name := range MarkPictures() {
		named[name], named[name+"-large"] = k.mark(name, false), k.mark(name, true)
	}
	for _, face := range append(faces.All(), goalFace) {
		if k.Check([]string{face}) == nil {
			named["face-"+face] = k.face(face)
		}
	}
	return scene.Definitions(named)
}

// FaceSymbols returns SVG definitions of a game's own faces, as own-0, own-1 and so on.
func FaceSymbols(t *Theme, own []string) []byte { return Options{Theme: t}.FaceSymbols(own) }

// FaceSymbols is the function of that name in the options' art. It leaves out the faces that the tileset lacks.
func (o Options) FaceSymbols(own []string) []byte {
	k := newKit(o)
	named := map[string]*scene.Sprite{}
	for i, face := range own {
		if face != faces.Gone && k.Check([]string{face}) == nil {
			named[fmt.Sprint("own-", i)] = k.face(face)
		}
	}
	return scene.Definitions(named)
}
