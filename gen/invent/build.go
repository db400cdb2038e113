package invent

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen/fit"
	"github.com/mahsmith/mahsmith/gen/random"
)

// build tries one design in relief, and returns its tiles if they are close to the count. With more slack it accepts
// a design that is further off.
func (v *Inventor) build(source *random.Source, family string, slack int) []boards.Tile {
	area := v.Tiles * source.Between(50, 150) / 100
	if v.Layers > 0 {
		area = v.Tiles * source.Between(130, 330) / (70 + 50*v.Layers)
	}
	var s *structure
	if family == "silhouette" {
		s = v.outline.structure(source, area, v.Request)
	} else {
		columns, rows := v.sizeFor(source, area)
		b := builders[family]
		if first, isFirst := firstBuilders[family]; isFirst && v.FirstDesigns {
			b = first
		}
		s = newStructure(source, columns, rows, cmp.Or(v.Symmetry, random.Pick(source, b.symmetries)))
		b.draw(s)
		v.subject = s.subject
	}
	if s == nil || len(s.tiles) == 0 || !v.Frame.Holds(s.tiles) {
		return nil
	}
	tiles := v.layered(s.tiles, slack)
	if family == "emblems" || family == "silhouette" { // one outline has few designs
		slack += 2
	}
	if abs(len(tiles)-v.Tiles) > v.Tiles*slack/20+v.Tiles/48 || len(tiles) == 0 {
		return nil
	}
	return boards.Canonical(tiles)
}

// finish fits a design to the count, and returns its tiles if they meet the request.
func (v *Inventor) finish(tiles []boards.Tile, slack int) []boards.Tile {
	fitted, err := fit.Setting{Rules: v.Rules}.To(tiles, v.Tiles)
	if err != nil || fitted.ChangedOutline || fitted.LostSymmetry && slack < 2 {
		return nil
	}
	tiles = boards.Canonical(fitted.Tiles)
	layers := tiles[len(tiles)-1].Z + 1
	if layers > v.mostLayers() || layers < v.Layers || !isSymmetric(tiles, v.Symmetry) {
		return nil
	}
	return tiles
}

// layered comes as near to the count as whole layers can: it leaves out top ones, and lays others twice.
func (v *Inventor) layered(design []boards.Tile, slack int) (tiles []boards.Tile) {
	var layers [][]boards.Tile
	for _, t := range design {
		for len(layers) <= t.Z {
			layers = append(layers, nil)
		}
		layers[t.Z] = append(layers[t.Z], t)
	}
	var best []int
	bestMiss := v.Tiles
	least := min(len(layers), max(3-slack, 2), v.mostLayers())
	for kept := min(len(layers), v.mostLayers()); kept >= least; kept-- {
		for doubled := range uint(1) << kept {
			height := kept + bits.OnesCount(doubled)
			if height > v.mostLayers() {
				continue
			}
			var order []int
			count := 0
			for z := range kept {
				times := 1 + int(doubled>>z&1)
				order = append(order, slices.Repeat([]int{z}, times)...)
				count += times * len(layers[z])
			}
			if miss := abs(count-v.Tiles) + 4*max(v.Layers-height, 0); miss < bestMiss {
				best, bestMiss = order, miss
			}
		}
	}
	for z, from := range best {
		for _, t := range layers[from] {
			t.Z = z
			tiles = append(tiles, t)
		}
	}
	return tiles
}

// sizeFor picks columns and rows for about area cells, in the proportions of the frame.
func (v *Inventor) sizeFor(source *random.Source, area int) (columns, rows int) {
	aspect := source.Between(145, 200) // width in percent of height
	switch {
	case v.Frame.Width > 0:
		aspect = v.Frame.Width * source.Between(90, 115) / v.Frame.Height
	case v.Frame.Portrait:
		aspect = source.Between(55, 90)
	case v.Frame.Landscape:
		aspect += 30
	}
	rows = squareRoot(area*100/max(aspect, 1)) + 1
	columns = max((area+rows/2)/rows, 1)
	if v.Frame.Width > 0 {
		columns = min(max(columns, area/v.Frame.Height), v.Frame.Width)
		rows = min(max(rows, area/columns), v.Frame.Height)
	}
	return columns, rows
}
