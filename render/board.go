// Package render draws boards, the board grid and sprite sheets. Each picture
// is a scene.Scene, which can be written as SVG or as PNG.
package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/render/scene"
	"github.com/mahsmith/mahsmith/validate"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// The sizes that a picture's longer side may have, in pixels.
const (
	MinSize     = 8
	DefaultSize = 512
	MaxSize     = 8192
)

// A Picture says what to draw of one board.
type Picture struct {
	*boards.Board
	Faces   []string  // nil for blank tiles; faces.Gone leaves a tile out
	Marked  []int     // tiles to point out, such as the validator's stuck ones
	Heat    []float64 // if not nil, tiles are coloured by these shares from 0 to 1
	Invalid bool      // the board gets a warning badge
	Tray    []string  // the faces that lie in it, if the board's rules have one
}

// Options say how to draw. The zero value is the default.
type Options struct {
	Size   int    // of the longer side; DefaultSize if 0
	Theme  *Theme // DefaultTheme if nil
	Shade  bool   // blocked tiles are dull
	Layers bool   // the layers lie side by side

	Tileset *Tileset // DefaultTileset if nil
	Font    *Font    // for characters that our own lettering lacks
}

// CheckSize refuses a size outside MinSize to MaxSize.
func CheckSize(size int) error {
	if size < MinSize || size > MaxSize {
		return fmt.Errorf("a size must be from %d to %d pixels, not %d", MinSize, MaxSize, size)
	}
	return nil
}

// Board draws a board.
func Board(p Picture, o Options) (*scene.Scene, error) {
	o.Size = cmp.Or(o.Size, DefaultSize)
	if err := CheckSize(o.Size); err != nil {
		return nil, err
	}
	k := newKit(o)
	k.border = k.Background.A > 0
	return k.board(p, o, o.Size, o.Size)
}

// fit returns an empty scene that shows e as large as a frame allows, and the group to draw in.
func (k *kit) fit(e extent, frameWidth, frameHeight int) (*scene.Scene, scene.Group) {
	width := float64(e.right - e.left)
	height := float64(e.bottom - e.top)
	scale := min(float64(frameWidth)/width, float64(frameHeight)/height)
	s := &scene.Scene{
		Width:      max(1, int(math.Round(width*scale))),
		Height:     max(1, int(math.Round(height*scale))),
		Background: k.Background,
	}
	return s, scene.Group{X: -float64(e.left) * scale, Y: -float64(e.top) * scale, Scale: scale}
}

func (k *kit) board(p Picture, o Options, frameWidth, frameHeight int) (*scene.Scene, error) {
	if p.Faces != nil && len(p.Faces) != len(p.Tiles) {
		return nil, fmt.Errorf("%d faces for %d tiles", len(p.Faces), len(p.Tiles))
	}
	if err := boards.CheckLimits(p.Tiles); err != nil {
		return nil, err
	}
	if err := cmp.Or(k.Check(p.Faces), k.Check(p.Tray)); err != nil {
		return nil, err
	}
	v := newView(k, p, o)
	var s *scene.Scene
	if o.Layers && len(p.Tiles) > 0 {
		s = v.sideBySide(frameWidth, frameHeight)
	} else {
		s = v.stacked(frameWidth, frameHeight)
	}
	s.Title = cmp.Or(p.Name, p.ID)
	s.Key = p.ID
	if p.Invalid {
		radius := min(max(float64(max(s.Width, s.Height))/18, 7), float64(min(s.Width, s.Height))/2)
		s.Groups = append(s.Groups, k.badge(float64(s.Width)-radius, radius, radius))
		s.Title = s.Title + " (not valid)"
	}
	return s, nil
}

// A view is a picture with what follows from it worked out.
type view struct {
	*kit
	Picture
	layers       int
	order        []int // the tiles that remain, back to front
	dull, marked []bool
	markPictures map[int][]string // by tile
}

func newView(k *kit, p Picture, o Options) *view {
	_, high := boards.Bounds(p.Tiles)
	v := &view{
		kit:     k,
		Picture: p,
		layers:  high.Z + 1,
		dull:    make([]bool, len(p.Tiles)),
		marked:  make([]bool, len(p.Tiles)),
	}
	gone := make([]bool, len(p.Tiles))
	for tile := range p.Tiles {
		gone[tile] = p.Faces != nil && p.Faces[tile] == faces.Gone
		if !gone[tile] {
			v.order = append(v.order, tile)
		}
	}
	// A tile's sides are hidden by its neighbours toward the eye, even half-offset
	// ones. With the eye to the lower right, all of those have a greater x + y.
	eyeX, eyeY := k.towardEye()
	slices.SortStableFunc(v.order, func(a, b int) int {
		s, t := p.Tiles[a], p.Tiles[b]
		return cmp.Or(s.Z-t.Z, eyeX*(s.X-t.X)+eyeY*(s.Y-t.Y))
	})
	for _, tile := range p.Marked {
		if tile >= 0 && tile < len(p.Tiles) {
			v.marked[tile] = true
		}
	}
	v.markPictures = map[int][]string{}
	for i, names := range PicturesOf(p.Marks) {
		v.markPictures[p.Marks[i].Tile] = names
	}
	if o.Shade {
		checker := replay.New(p.Tiles).Marked(p.Marks)
		for tile := range p.Tiles {
			v.dull[tile] = !checker.IsFreeUnder(p.Rules, tile, gone)
		}
	}
	return v
}

func (v *view) spritesOf(tile int, scale float64, shaded, withFace bool) []*scene.Sprite {
	z := v.Tiles[tile].Z
	strength := 1.0
	if v.Faces != nil {
		strength = 0.5 // faces need a pale ground
	}
	top := v.shade(z, v.layers, strength)
	switch {
	case tile < len(v.Heat):
		top = v.heat(v.Heat[tile])
	case v.marked[tile]:
		top = v.Theme.Marked
	case v.dull[tile]:
		top = mix(v.Blocked, top, 0.06*float64(min(z, 4)))
	case !shaded:
		top = v.Tile
	}
	l := look{lineFor(scale), true}
	sprites := []*scene.Sprite{v.tile(l, top)}
	if withFace && v.Faces != nil && !v.Marks.Of(tile).Down {
		sprites = v.dealt(l, top, v.Faces[tile])
	}
	if withFace && v.Marks != nil {
		sprites = append(sprites, v.marksOf(tile)...)
	}
	return sprites
}

func (v *view) stacked(frameWidth, frameHeight int) *scene.Scene {
	tray := v.trayPlaces()
	e := v.extentOf(append(slices.Clip(v.Tiles), tray...))
	if v.border {
		e = extent{e.left - HalfHeight, e.top - HalfHeight, e.right + HalfWidth, e.bottom + HalfWidth}
	}
	s, g := v.fit(e, frameWidth, frameHeight)
	quarters := map[boards.Tile]bool{}
	for _, tile := range v.order {
		if t := v.Tiles[tile]; t.Z > 0 {
			quarters[t] = true
			quarters[t.Moved(1, 0)] = true
			quarters[t.Moved(0, 1)] = true
			quarters[t.Moved(1, 1)] = true
		}
	}
	shaded := !slices.Contains(v.dull, true)
	filled := func(t boards.Tile, dx, dy int) bool { return quarters[t] && quarters[t.Moved(dx, dy)] }
	place := func(sprite *scene.Sprite, t boards.Tile) {
		x, y := v.Corner(t)
		g.Items = append(g.Items, scene.Item{Sprite: sprite, X: x, Y: y})
	}
	layers := make([][]int, v.layers)
	for _, tile := range v.order {
		layers[v.Tiles[tile].Z] = append(layers[v.Tiles[tile].Z], tile)
	}
	eyeX, eyeY := v.towardEye()
	behindX, behindY := (1-3*eyeX)/2, (1-3*eyeY)/2 // the quarters next to the sides that the eye can't see: -1 or 2
	for z, layer := range layers {
		for _, tile := range layer {
			if t := v.Tiles[tile]; z > 0 && (!filled(t.Moved(behindX, 0), 0, 1) || !filled(t.Moved(0, behindY), 1, 0)) {
				place(v.halo(lineFor(g.Scale)), t)
			}
		}
		for _, tile := range layer {
			t := v.Tiles[tile]
			over := boards.Tile{X: t.X, Y: t.Y, Z: z + 1}
			shows := !filled(over, 1, 0) || !filled(over.Moved(0, 1), 1, 0)
			for _, sprite := range v.spritesOf(tile, g.Scale, shaded, shows) {
				place(sprite, t)
			}
		}
	}
	for slot, t := range tray {
		for _, sprite := range v.traySprites(slot, g.Scale) {
			place(sprite, t)
		}
	}
	s.Groups = append([]scene.Group{g}, v.buriedMarks(g)...)
	return s
}

// Judged returns the picture of a board with what the validator found marked on it.
func Judged(b *boards.Board, report *validate.Report) Picture {
	p := Picture{Board: b, Invalid: report.Err() != nil}
	for _, found := range report.Diagnostics {
		if found.IsError() {
			p.Marked = append(p.Marked, found.Tiles...)
		}
	}
	return p
}

// Thumbnail returns a board's blank PNG, 256 pixels on its longer side.
func Thumbnail(b *boards.Board) ([]byte, error) { return Options{}.Thumbnail(b) }

// Thumbnail is like the package's Thumbnail, in the options' art, and at their size if they have one.
func (o Options) Thumbnail(b *boards.Board) ([]byte, error) {
	o.Size = cmp.Or(o.Size, 256)
	s, err := Board(Picture{Board: b}, o)
	if err != nil {
		return nil, err
	}
	return s.PNG()
}
