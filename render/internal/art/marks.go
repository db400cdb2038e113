package art

import (
	"slices"

	"github.com/mahsmith/mahsmith/render/scene"
)

// The badges of marks are about 30 units wide, around the origin.

// Star is that of a goal.
func Star() scene.Path {
	return scene.Polygon(0, -16, 4.4, -6, 15.2, -5, 7.2, 2.3, 9.4, 13, 0, 7.5, -9.4, 13, -7.2, 2.3, -15.2, -5, -4.4, -6)
}

// Signs tell locks apart without their colours. A lock and its key have the same one.
func Signs() []scene.Path {
	return []scene.Path{
		scene.Circle(5.2),
		scene.Polygon(0, -6, 6.2, 5, -6.2, 5),
		scene.Box(9.4, 9.4, 0.5),
		slices.Concat(scene.Box(12, 4, 0.5), scene.Box(4, 12, 0.5)),
		scene.Polygon(0, -6.8, 5.6, 0, 0, 6.8, -5.6, 0),
		slices.Concat(scene.Box(11, 3.6, 0.5).At(0, -3.2), scene.Box(11, 3.6, 0.5).At(0, 3.2)),
	}
}

// Padlock returns its outline, and the middle of the place for a sign.
func Padlock() (outline scene.Path, signX, signY float64) {
	shackle := slices.Concat(scene.Box(19, 26, 9.5), scene.Box(10, 17, 5).Hole()).At(0, -5)
	return slices.Concat(shackle, scene.Box(27, 20, 3.5).At(0, 6)), 0, 6
}

// Key returns its outline, and the middle of the place for a sign.
func Key() (outline scene.Path, signX, signY float64) {
	teeth := slices.Concat(scene.Box(4, 8, 1).At(17, 5), scene.Box(4, 6.5, 1).At(10.5, 4))
	return slices.Concat(scene.Circle(10.5).At(-9, 0), scene.Box(22, 5.5, 2).At(8.5, 0), teeth), -9, 0
}

// Ingot is the face of a scattered goal: the boat, the mound in it, and the gleam on the boat.
func Ingot() (boat, mound, gleam scene.Path) {
	boat = scene.ParsePath("M5 33Q16 43 30 43Q44 43 55 33Q52 61 39 63L21 63Q8 61 5 33Z")
	mound = scene.Circle(13).Scaled(1, 1.1).At(30, 39)
	gleam = scene.ParsePath("M12 44Q20 49 30 49Q40 49 48 44Q41 53 30 53Q19 53 12 44Z")
	return boat, mound, gleam
}

// Lattice is the pattern on a tile's back.
func Lattice() (p scene.Path) {
	diamond := func(r float64) scene.Path { return scene.Polygon(0, -1.3*r, r, 0, 0, 1.3*r, -r, 0) }
	return slices.Concat(diamond(19), diamond(15).Hole(), diamond(8))
}
