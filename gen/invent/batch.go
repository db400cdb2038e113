package invent

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/relief"
)

// remembered is how many of its latest boards a batch keeps its distance from, so that time grows linearly.
const remembered = 1000

// A batch knows the shapes that the next board must differ from.
type batch struct {
	shapes, bottoms map[string]bool
	recent, avoided []*relief.Look
	crowded         int
	shunned         []string // families
}

// Avoid keeps later boards at a distance from these, and off their bottom layers.
func (v *Inventor) Avoid(list ...*boards.Board) {
	for _, b := range list {
		v.made.avoided = append(v.made.avoided, relief.LookOf(b.Tiles))
		v.made.bottoms[bottomOf(b.Tiles)] = true
	}
}

// Shun keeps later boards out of these families, until it is called again. A family that the request names wins.
func (v *Inventor) Shun(families ...string) { v.made.shunned = families }

func (b *batch) withoutShunned(families []string) []string {
	rest := slices.DeleteFunc(slices.Clone(families), func(f string) bool { return slices.Contains(b.shunned, f) })
	if len(rest) == 0 {
		return families
	}
	return rest
}

// Crowded counts the boards that are near an earlier one or share its bottom layer, because the request left no room.
func (v *Inventor) Crowded() int { return v.made.crowded }

// allows holds a shape to what is never given up.
func (b *batch) allows(tiles []boards.Tile) bool {
	return !b.shapes[Likeness(tiles)] &&
		(b.avoided == nil || !slices.ContainsFunc(b.avoided, relief.LookOf(tiles).IsNear))
}

func (b *batch) isFresh(tiles []boards.Tile) bool {
	return !b.bottoms[bottomOf(tiles)] && !slices.ContainsFunc(b.recent, relief.LookOf(tiles).IsNear)
}

func (b *batch) add(tiles []boards.Tile) {
	b.shapes[Likeness(tiles)] = true
	b.bottoms[bottomOf(tiles)] = true
	b.recent = append(b.recent[max(len(b.recent)+1-remembered, 0):], relief.LookOf(tiles))
}

func bottomOf(tiles []boards.Tile) string {
	return Likeness(slices.DeleteFunc(slices.Clone(tiles), func(t boards.Tile) bool { return t.Z > 0 }))
}
