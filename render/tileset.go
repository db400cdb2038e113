package render

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/render/internal/art"
	"github.com/mahsmith/mahsmith/render/internal/picture"
	"github.com/mahsmith/mahsmith/render/scene"
)

// A Tileset is the art that tiles are drawn in. It is safe for concurrent use.
type Tileset struct {
	Geometry
	faces faceArt
	body  *scene.Print // nil for our own body
	sides bool         // the body's picture has them
	files []string
	solid bool // each face hides the whole top
}

// faceArt is where a tileset's faces come from.
type faceArt interface {
	// check names the faces that can't be drawn.
	check(faces []string) error
	// draw is given only faces that check has passed.
	draw(k *kit, face string, s *scene.Sprite)
}

// DefaultTileset is our own art, in the colours of the theme.
func DefaultTileset() *Tileset { return &Tileset{Geometry: ownGeometry, faces: ownFaces{}} }

// Check lists those of some faces that the tileset lacks or can't read.
func (t *Tileset) Check(list []string) error {
	list = slices.Compact(slices.Sorted(slices.Values(list)))
	return t.faces.check(slices.DeleteFunc(list, func(face string) bool { return face == faces.Gone }))
}

// Files lists the files that the tileset may draw from, its settings included. Our own art has none.
func (t *Tileset) Files() []string { return slices.Clone(t.files) }

// HasSolidFaces reports whether a face hides the colour of the top under it, so that a page must blend the two.
func (t *Tileset) HasSolidFaces() bool { return t.solid }

func (t *Tileset) bodyExtent() extent {
	if t.body == nil {
		return extent{}
	}
	b := t.body
	return extent{
		int(math.Floor(b.X)), int(math.Floor(b.Y)), int(math.Ceil(b.X + b.Width)), int(math.Ceil(b.Y + b.Height)),
	}
}

type ownFaces struct{}

func (ownFaces) check([]string) error { return nil }

func (ownFaces) draw(k *kit, face string, s *scene.Sprite) {
	for _, stroke := range art.FaceIn(k.font.lettering(), face) {
		add(s, k.ink(stroke.Ink), stroke.Path)
	}
}

// fileFaces reads each picture when it is first needed.
type fileFaces struct {
	name     string // of the tileset, for messages
	pathOf   func(face string) string
	box      scene.Print // where on the top a face sits
	pictures sync.Map    // by path
	// parts cut the pictures of a sheet. The path of one is the sheet's, then # and its name.
	parts map[string]func() (*picture.File, error)
}

func (f *fileFaces) read(path string) (*picture.File, error) {
	once, _ := f.pictures.LoadOrStore(path, sync.OnceValues(func() (*picture.File, error) {
		load := f.parts[path]
		if load == nil {
			load = func() (*picture.File, error) { return picture.Read(path) }
		}
		read, err := load()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return read, nil
	}))
	return once.(func() (*picture.File, error))()
}

func (f *fileFaces) check(list []string) error {
	var missing []string
	var faults []error
	for _, face := range list {
		if path := f.pathOf(face); path == "" && face == goalFace {
			continue
		} else if path == "" {
			missing = append(missing, face)
		} else if _, err := f.read(path); err != nil {
			faults = append(faults, err)
		}
	}
	if missing == nil {
		return errors.Join(faults...)
	}
	advice := ""
	if !slices.ContainsFunc(missing, func(face string) bool { return len(face) != 2 || face[1] != 'f' }) {
		advice = "; the deck no-bonus does without flowers and seasons"
	}
	lack := fmt.Errorf("the tileset %s has no picture of %s%s", f.name, spell.List(missing, "or"), advice)
	return errors.Join(append(faults, lack)...)
}

// draw keeps the picture's proportions.
func (f *fileFaces) draw(_ *kit, face string, s *scene.Sprite) {
	file, _ := f.read(f.pathOf(face))
	scale := min(f.box.Width/file.Width, f.box.Height/file.Height)
	width, height := scale*file.Width, scale*file.Height
	s.Print = &scene.Print{
		Picture: file,
		X:       f.box.X + (f.box.Width-width)/2,
		Y:       f.box.Y + (f.box.Height-height)/2,
		Width:   width,
		Height:  height,
	}
}
