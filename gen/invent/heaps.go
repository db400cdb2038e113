package invent

import (
	"cmp"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/relief"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A board for triples gets its difficulty from depth, since sides don't block. A heap takes its outline from a design
// of another family. Within that its layers take turns at being half a tile aside, so that each tile lies on several
// and few are free at once.

const (
	heapFamily = "heaps"
	heapLayers = 24
)

var heapOutlines = []string{
	"bricks", "bricks", "domes", "mandalas", "terraces", "islands", "vessels", "vessels", "emblems", "ribbons",
}

// heap returns exactly the tiles that are asked for, or nil.
func (v *Inventor) heap(source *random.Source, slack int) []boards.Tile {
	area := max(min(v.Tiles*source.Between(35, 90)/100, 50+v.Tiles/4), 4)
	b := builders[random.Pick(source, heapOutlines)]
	columns, rows := v.sizeFor(source, area)
	outline := newStructure(source, columns, rows, cmp.Or(v.Symmetry, random.Pick(source, b.symmetries)))
	b.draw(outline)
	v.subject = outline.subject
	tiles := slices.DeleteFunc(outline.tiles, func(t boards.Tile) bool { return t.Z > 0 })
	if len(tiles) < min(v.Tiles/8, 20)+1 || len(tiles) > v.Tiles*(8+2*slack)/20 || !v.Frame.Holds(tiles) {
		return nil
	}
	if !isBroad(tiles, slack) {
		return nil
	}
	ground := relief.New(2*outline.columns, 2*outline.rows)
	for _, t := range tiles {
		ground.Add(t)
	}
	layers := cmp.Or(v.Layers, min(source.Between(5, 6+v.Tiles/16), heapLayers))
	below := tiles
	for z := 1; len(tiles) < v.Tiles; z++ {
		missing := v.Tiles - len(tiles)
		below = outline.layerOn(below, ground, missing*source.Between(100, 170)/100/max(layers-z, 1)+1, missing)
		if below == nil || z == v.mostLayers() {
			return nil
		}
		tiles = append(tiles, below...)
	}
	tiles = boards.Canonical(tiles)
	if height := tiles[len(tiles)-1].Z + 1; height < v.Layers || height < min(5, v.Tiles/12)-slack {
		return nil
	}
	// A narrow outline leaves room only for plain stacks.
	stacked := slices.DeleteFunc(slices.Clone(tiles), func(t boards.Tile) bool {
		_, isOnOne := slices.BinarySearchFunc(tiles, boards.Tile{X: t.X, Y: t.Y, Z: t.Z - 1}, boards.Tile.Compare)
		return !isOnOne
	})
	if len(stacked) > v.Tiles*(1+slack)/8 {
		return nil
	}
	return tiles
}

// isBroad reports whether an outline takes up its frame, and has room for many tiles that each lie on four.
func isBroad(outline []boards.Tile, slack int) bool {
	m := relief.Of(boards.Canonical(outline))
	inner := 0
	for y := range m.Height {
		for x := range m.Width {
			inner += min(m.At(x, y), m.At(x-1, y), m.At(x+1, y), m.At(x, y-1), m.At(x, y+1))
		}
	}
	area := 4 * len(outline)
	return 100*area >= (55-8*slack)*m.Width*m.Height && 100*inner >= (min(len(outline), 30)+15-6*slack)*area &&
		10*m.Width >= (6-slack)*m.Height
}

// layerOn builds the next layer, on the layer below and within an outline. It aims for the count about, and never
// exceeds most. It prefers places that straddle several tiles.
func (s *structure) layerOn(below []boards.Tile, outline *relief.Map, about, most int) (layer []boards.Tile) {
	lastX, lastY := 2*s.columns-2, 2*s.rows-2
	top := relief.New(lastX+2, lastY+2)
	for _, t := range below {
		top.Add(boards.Tile{X: t.X, Y: t.Y})
	}
	quarters := func(m *relief.Map, t boards.Tile) int {
		return m.At(t.X, t.Y) + m.At(t.X+1, t.Y) + m.At(t.X, t.Y+1) + m.At(t.X+1, t.Y+1)
	}
	merits := map[boards.Tile]int{}
	var places []boards.Tile
	pull := s.Between(-1, 3) // toward the middle
	steps := [...][2]int{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0, 0}}
	for _, under := range below {
		for _, step := range steps {
			t := boards.Tile{X: under.X + step[0], Y: under.Y + step[1], Z: under.Z + 1}
			isWithin := min(t.X, t.Y, lastX-t.X, lastY-t.Y) >= 0 && quarters(outline, t) == 4
			if !isWithin || quarters(top, t) < 2 {
				continue
			}
			if _, isListed := merits[t]; !isListed {
				places = append(places, t)
				merits[t] = 10*quarters(top, t) - pull*(abs(2*t.X-lastX)+abs(2*t.Y-lastY))/2
			}
			merits[t] += 12 * min(abs(step[0])+abs(step[1]), 1)
		}
	}
	slices.SortStableFunc(places, func(a, b boards.Tile) int { return merits[b] - merits[a] })
	for _, t := range places {
		longer := slices.Clip(layer)
		for _, at := range images(s.symmetry, t.X, t.Y, lastX, lastY) {
			twin := boards.Tile{X: at[0], Y: at[1], Z: t.Z}
			if slices.ContainsFunc(longer, twin.Overlaps) {
				longer = layer
				break
			}
			longer = append(longer, twin)
		}
		if len(layer) < about && len(longer) <= most {
			layer = longer
		}
	}
	return layer
}
