package render

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/mahsmith/mahsmith/render/scene"
)

// A kit makes each sprite of a theme once.
type kit struct {
	*Theme
	*Tileset
	font    *Font
	sprites map[any]*scene.Sprite
	border  bool // a board alone on a visible ground needs room around it
}

func newKit(o Options) *kit {
	return &kit{
		Theme:   cmp.Or(o.Theme, DefaultTheme()),
		Tileset: cmp.Or(o.Tileset, DefaultTileset()),
		font:    o.Font,
		sprites: map[any]*scene.Sprite{},
	}
}

func (k *kit) once(key any, draw func(s *scene.Sprite)) *scene.Sprite {
	if k.sprites[key] == nil {
		k.sprites[key] = &scene.Sprite{}
		draw(k.sprites[key])
	}
	return k.sprites[key]
}

func add(s *scene.Sprite, c color.NRGBA, p scene.Path) {
	s.Fills = append(s.Fills, scene.Fill{Path: p, Color: c})
}

// lineFor keeps outlines visible in small pictures.
func lineFor(scale float64) float64 { return min(max(math.Round(0.5/scale)/2, 0.75), 2.5) }

// A look is what a tile's body depends on.
type look struct {
	line   float64
	shadow bool
}

// underside is a tile without its top: the shadow, the back and the side.
func (k *kit) underside(l look) *scene.Sprite {
	return k.once(l, func(s *scene.Sprite) {
		if l.shadow {
			k.addShadow(s)
		}
		if k.sides {
			return
		}
		w, h := k.size()
		dx, dy := k.thickness()
		slab := func(inset, depth float64) scene.Path {
			return k.turned(scene.Slab(w-2*inset, h-2*inset, cornerRadius-inset, dx*depth, dy*depth).At(inset, inset))
		}
		add(s, k.Outline, slab(-0.25, 1))
		add(s, k.Back, slab(l.line, 1))
		add(s, k.Side, slab(l.line, 0.6))
		add(s, faint(k.Shadow, 0.16), k.turned(scene.Polygon(w-3, 1, w+dx-1, dy+2, w+dx-1, h+dy-3, w-3, h-4)))
	})
}

// addShadow runs along the depth, so that the shadows of neighbours join without overlapping.
func (k *kit) addShadow(s *scene.Sprite) {
	w, h := k.size()
	dx, dy := k.thickness()
	for _, reach := range []float64{shadowReach, 1.1, 0.7, 0.35} {
		x, y := dx*reach, dy*reach
		outline := scene.Polygon(w, 0, w+x, y, w+x, h+y-3, w+x-3, h+y, x, h+y, 0, h, w/2, h/2)
		add(s, faint(k.Shadow, 0.11), k.turned(outline.At(dx, dy)))
	}
}

// tile is a whole tile with the origin at the corner of its top.
func (k *kit) tile(l look, top color.NRGBA) *scene.Sprite {
	type key struct {
		look
		top color.NRGBA
	}
	return k.once(key{l, top}, func(s *scene.Sprite) {
		if k.body != nil {
			s.Under = k.printedBody(l)
			s.Fills = k.veil(l.line, top).Fills
			return
		}
		s.Under = k.underside(l)
		w, h := k.size()
		w, h = w-2*l.line, h-2*l.line
		add(s, mix(top, k.Side, 0.45), scene.Slab(w, h, cornerRadius-l.line, 0, 0).At(l.line, l.line))
		add(s, top, scene.Slab(w-1.5, h-1.5, cornerRadius-l.line, 0, 0).At(l.line, l.line))
	})
}

// printedBody leaves the outline showing around a flat picture, which parts it from its neighbours.
func (k *kit) printedBody(l look) *scene.Sprite {
	type key struct{ look }
	return k.once(key{l}, func(s *scene.Sprite) {
		s.Under = k.underside(l)
		s.Print = new(*k.body)
		if !k.sides {
			s.Print.X += l.line
			s.Print.Y += l.line
			s.Print.Width -= 2 * l.line
			s.Print.Height -= 2 * l.line
		}
	})
}

// veil tints a studio's picture. It is the clearest colour that would turn our own top into the one given.
func (k *kit) veil(line float64, top color.NRGBA) *scene.Sprite {
	type key struct {
		line float64
		top  color.NRGBA
	}
	return k.once(key{line, top}, func(s *scene.Sprite) {
		from, to := [...]uint8{k.Tile.R, k.Tile.G, k.Tile.B}, [...]uint8{top.R, top.G, top.B}
		alpha := 0.0
		for i := range from {
			alpha = max(alpha, 1-float64(to[i])/max(float64(from[i]), 1))
		}
		if alpha == 0 {
			return
		}
		const rounding = 1.5 // so much of a channel is noise, which would give a grey veil a hue
		channel := func(i int) uint8 {
			added := float64(to[i]) - (1-alpha)*float64(from[i])
			if added < rounding {
				return 0
			}
			return uint8(min(added/alpha, 255))
		}
		w, h := k.size()
		shape := scene.Slab(w-2*line, h-2*line, cornerRadius, 0, 0).At(line, line)
		add(s, color.NRGBA{R: channel(0), G: channel(1), B: channel(2), A: uint8(255 * alpha)}, shape)
	})
}

// halo darkens the ground behind a raised tile, where it shows no side.
func (k *kit) halo(line float64) *scene.Sprite {
	return k.once(line, func(s *scene.Sprite) {
		w, h := k.size()
		for _, reach := range []float64{5 + line, 2.5 + line, 1 + line} {
			outline := scene.Polygon(
				2-reach, -reach, w-reach, -reach, w, 0, w/2, h/2, 0, h, -reach, h-reach, -reach, 2-reach,
			)
			add(s, faint(k.Shadow, 0.13), k.turned(outline))
		}
	})
}

// tints is the most shades that layers get; more could not be told apart.
const tints = 8

// shade makes higher layers brighter, by strength from 0 to 1.
func (k *kit) shade(z, layers int, strength float64) color.NRGBA {
	if layers < 2 {
		return k.Tile
	}
	steps := min(layers, tints) - 1
	below := steps - z*steps/(layers-1)
	low := k.Low
	if (k.body != nil || k.solid) && low == DefaultTheme().Low { // tan suits only our ivory
		low = mix(k.Tile, rgb(0), 0.26)
	}
	return mix(k.Tile, low, strength*float64(below)/float64(max(steps, 2)))
}

// heat runs from ivory through gold to red, in steps so that tiles share sprites.
func (k *kit) heat(share float64) color.NRGBA {
	share = math.Round(share*20) / 20
	if share < 0.5 {
		return mix(k.Tile, k.Chosen, 2*share)
	}
	return mix(k.Chosen, k.Warning, 2*share-1)
}

func (k *kit) face(face string) *scene.Sprite {
	if studio, isStudio := k.faces.(*fileFaces); face == goalFace && (!isStudio || studio.pathOf(face) == "") {
		return k.once(face, k.drawGoalFace)
	}
	return k.once(face, func(s *scene.Sprite) { k.faces.draw(k, face, s) })
}

// dealt is the sprites of a tile with a face on it.
func (k *kit) dealt(l look, top color.NRGBA, face string) []*scene.Sprite {
	if k.solid {
		return []*scene.Sprite{k.tile(l, k.Tile), k.face(face), k.veil(l.line, top)}
	}
	return []*scene.Sprite{k.tile(l, top), k.face(face)}
}

// badge marks a board that fails validation. Its radius is 50 units.
func (k *kit) badge(x, y, radius float64) scene.Group {
	type key struct{}
	sprite := k.once(key{}, func(s *scene.Sprite) {
		add(s, k.Tile, scene.Circle(50))
		add(s, k.Warning, scene.Circle(44))
		add(s, k.Tile, slices.Concat(scene.Box(14, 38, 7).At(0, -10), scene.Circle(8).At(0, 23)))
	})
	return scene.Group{X: x, Y: y, Scale: radius / 50, Items: []scene.Item{{Sprite: sprite}}}
}
