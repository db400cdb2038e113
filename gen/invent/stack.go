package invent

import (
	"cmp"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/relief"
	"github.com/mahsmith/mahsmith/gen/random"
)

// sketch tries one plan, and returns its tiles if they meet the request. With
// more slack it accepts a rougher trim and a plainer plan.
func (v *Inventor) sketch(source *random.Source, family string, slack int) []boards.Tile {
	p := v.draw(source, family, slack)
	if p == nil {
		return nil
	}
	var layer []boards.Tile
	for i, cell := range p.cells {
		if cell != empty {
			layer = append(layer, boards.Tile{X: 2 * (i % p.width), Y: 2 * (i / p.width)})
		}
	}
	first, last := boards.Bounds(layer)
	if len(layer) == 0 || !v.Frame.holds((last.X-first.X)/2+1, (last.Y-first.Y)/2+1) {
		return nil
	}
	// A ring has a hole, unless the request leaves no room for one.
	if family == "rings" && slack < 7 && relief.Of(layer).Holes() == 0 {
		return nil
	}
	var tiles []boards.Tile
	for len(tiles)+len(layer) < v.Tiles {
		tiles = append(tiles, layer...)
		if layer[0].Z+1 == v.mostLayers() {
			return nil
		}
		layer = p.above(layer, slack > 3)
		if layer == nil {
			return nil
		}
	}
	layers := layer[0].Z + 1
	wanted := v.Tiles - len(tiles)
	switch {
	case v.Layers != 0 && layers != v.Layers, slack == 0 && wanted < len(layer):
		return nil
	case layers == 1 && wanted < len(layer) && (slack < 3 || templates[family] == nil):
		return nil // trimming would spoil the outline
	case v.Layers == 0 && slack < 2 && layers < min(3, v.Tiles/20):
		return nil
	}
	layer = p.trim(layer, wanted)
	if layer == nil {
		return nil
	}
	tiles = boards.Canonical(append(tiles, layer...))
	_, last = boards.Bounds(tiles)
	if !v.Frame.holds(last.X/2+1, last.Y/2+1) || !isSymmetric(tiles, v.Symmetry) {
		return nil
	}
	return tiles
}

func (v *Inventor) draw(source *random.Source, family string, slack int) *plan {
	// The first layer takes from a third of the tiles to nearly all, and fills some two thirds of its frame.
	layers := cmp.Or(v.Layers, source.Between(2, 4))
	area := v.Tiles * source.Between(130, 330) / (100 + 50*(layers-1) + source.Below(40*layers))
	switch family {
	case "silhouette":
		p, _ := v.outline.plan(source, area, v.Request)
		return p
	case "letters":
		return lettersPlan(source, v.Letters, area, v.Symmetry)
	}
	width, height := v.sizeFor(source, area)
	p := newPlan(
		source,
		width,
		height,
		cmp.Or(v.Symmetry, random.Pick(source, []string{"both", "both", "mirror", "mirror", "mirror", "turn"})),
	)
	if slack > 2 && p.chance(2) {
		p.box(0, 0, width, height, low)
		return p
	}
	templates[family](p)
	if slack < 2 && !p.isTidy() {
		return nil
	}
	return p
}

// above returns a next layer that rests wholly on this one, or nil.
func (p *plan) above(layer []boards.Tile, crowded bool) []boards.Tile {
	has := make(map[boards.Tile]bool, len(layer))
	for _, t := range layer {
		has[t] = true
	}
	type shrink struct {
		dx, dy  int      // where the new tile lies
		needs   [][2]int // the neighbours that must be there
		feature bool
	}
	across := [][2]int{{-2, 0}, {2, 0}}
	down := [][2]int{{0, -2}, {0, 2}}
	ways := []shrink{
		{1, 1, [][2]int{{2, 0}, {0, 2}, {2, 2}}, false}, {1, 1, [][2]int{{2, 0}, {0, 2}, {2, 2}}, true},
		{1, 0, [][2]int{{2, 0}}, false}, {0, 1, [][2]int{{0, 2}}, false}, {0, 1, [][2]int{{0, 2}}, true},
		{needs: slices.Concat(across, down)}, {needs: across}, {needs: down}, {feature: true}, {feature: true}, {},
	}
	random.Shuffle(p.Source, ways)
	if crowded && !p.chance(4) {
		ways[0] = shrink{}
	}
	isFeature := func(t boards.Tile) bool {
		at := func(x, y int) bool { return p.cells[y/2*p.width+x/2] >= high }
		return at(t.X, t.Y) && at(t.X+1, t.Y) && at(t.X, t.Y+1) && at(t.X+1, t.Y+1)
	}
	for _, way := range ways {
		var next []boards.Tile
		for _, t := range layer {
			raised := boards.Tile{X: t.X + way.dx, Y: t.Y + way.dy, Z: t.Z + 1}
			if !slices.ContainsFunc(way.needs, func(d [2]int) bool {
				return !has[t.Moved(d[0], d[1])]
			}) && (!way.feature || isFeature(raised)) {
				next = append(next, raised)
			}
		}
		if next != nil {
			return next
		}
	}
	return nil
}

// trim keeps the wanted number of a layer's tiles, in symmetric sets: mostly those nearest the middle, and sometimes
// the furthest. It returns nil if the count can't be met.
func (p *plan) trim(layer []boards.Tile, wanted int) (kept []boards.Tile) {
	lastX := 2*p.width - 2
	lastY := 2*p.height - 2
	sign := 1
	if layer[0].Z > 0 && p.chance(4) {
		sign = -1
	}
	away := func(t boards.Tile) int { return 9*(2*t.X-lastX)*(2*t.X-lastX) + 16*(2*t.Y-lastY)*(2*t.Y-lastY) }
	slices.SortStableFunc(layer, func(a, b boards.Tile) int { return sign * (away(a) - away(b)) })
	taken := map[[2]int]bool{}
	for _, t := range layer {
		if twins := images(p.symmetry, t.X, t.Y, lastX, lastY); !taken[twins[0]] && len(kept)+len(twins) <= wanted {
			for _, at := range twins {
				taken[at] = true
				kept = append(kept, boards.Tile{X: at[0], Y: at[1], Z: t.Z})
			}
		}
	}
	if len(kept) < wanted {
		return nil
	}
	return kept
}

func isSymmetric(tiles []boards.Tile, symmetry string) bool {
	_, last := boards.Bounds(tiles)
	return !slices.ContainsFunc(tiles, func(t boards.Tile) bool {
		return slices.ContainsFunc(images(symmetry, t.X, t.Y, last.X, last.Y), func(at [2]int) bool {
			_, found := slices.BinarySearchFunc(tiles, boards.Tile{X: at[0], Y: at[1], Z: t.Z}, boards.Tile.Compare)
			return !found
		})
	})
}
