package invent

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/relief"
)

// dull is the score below which a shape is dropped for as long as better ones can be found.
const dull = 88

// score rates a shape, up to 100, for what makes one worth playing.
func (v *Inventor) score(tiles []boards.Tile) int {
	ground := relief.Of(tiles)
	covered, slopes, cliffs := 0, 0, 0
	for y := range ground.Height {
		for x := range ground.Width {
			level := ground.At(x, y)
			if level == 0 {
				continue
			}
			covered++
			around := [...]int{ground.At(x-1, y), ground.At(x+1, y), ground.At(x, y-1), ground.At(x, y+1)}
			if slices.Max(around[:]) > level {
				slopes++
			}
			if level-slices.Min(around[:]) > 2 {
				cliffs++
			}
		}
	}
	// Compact, but not a slab: a design needs some bare table to show against.
	fill := 100 * covered / (ground.Width * ground.Height)
	compactness := 30 - 2*max(58-fill, fill-80, 0)
	// Deep, and with the depth in sight: an evenly thick board looks flat, and sheer stacks hide their tiles.
	depth := 5*min(tiles[len(tiles)-1].Z, 3) + min(20, 70*slopes/covered) - 40*cliffs/covered
	symmetry := 0
	if isSymmetric(tiles, "mirror") || isSymmetric(tiles, "turn") || v.Symmetry == "none" {
		symmetry = 15
	}
	return compactness + depth + symmetry + v.reach(ground, len(tiles))
}

// reach scores a shape's extent, up to 20. With a sized frame it rewards filling the frame as far as the tiles allow,
// and otherwise the proportions of a screen.
func (v *Inventor) reach(ground *relief.Map, tiles int) int {
	switch {
	case v.Frame.Width > 0:
		room := 4 * min(v.Frame.Width*v.Frame.Height, tiles)
		return min(20, 50*ground.Width*ground.Height/room-25)
	case v.Frame.Portrait:
		return 20
	}
	return min(20, 40*ground.Width/ground.Height-40)
}
