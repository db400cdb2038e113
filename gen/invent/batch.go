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

	glances, beside []*relief.Glance
	spacing         int // the least Glance distance from those; it falls while no design passes, then rises
}

// Avoid makes later boards look different from these, and have other bottom layers.
func (v *Inventor) Avoid(list ...*boards.Board) {
	for _, b := range list {
		v.made.avoided = append(v.made.avoided, relief.LookOf(b.Tiles))
		v.made.bottoms[bottomOf(b.Tiles)] = true
		v.made.glances = append(v.made.glances, relief.GlanceOf(b.Tiles))
	}
}

// Beside keeps later boards further still from these, which will be seen next to them, until it is called again.
func (v *Inventor) Beside(list ...*boards.Board) {
	v.made.beside = nil
	for _, b := range list {
		v.made.beside = append(v.made.beside, relief.GlanceOf(b.Tiles))
	}
}

const widestSpacing = 2 * relief.Alike

// standsOut reports whether a design looks unlike the others at a glance. Each refusal makes the next design's test
// a little easier, so the boards are about as far apart as a few dozen tries can get them.
func (b *batch) standsOut(tiles []boards.Tile) bool {
	glance := relief.GlanceOf(tiles)
	isWithin := func(distance int) func(*relief.Glance) bool {
		return func(other *relief.Glance) bool { return glance.Distance(other) < distance }
	}
	latest := b.glances[max(len(b.glances)-remembered/4, 0):]
	if slices.ContainsFunc(b.beside, isWithin(b.spacing*3/2)) || slices.ContainsFunc(latest, isWithin(b.spacing)) {
		b.spacing--
		return false
	}
	return true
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

// allows applies the tests that are never relaxed: a shape must be new, and not near any that Avoid was given.
func (b *batch) allows(tiles []boards.Tile) bool {
	return !b.shapes[Likeness(tiles)] &&
		(b.avoided == nil || !slices.ContainsFunc(b.avoided, relief.LookOf(tiles).IsNear))
}

func (b *batch) isFresh(tiles []boards.Tile) bool {
	return !b.bottoms[bottomOf(tiles)] && !slices.ContainsFunc(b.recent, relief.LookOf(tiles).IsNear)
}

func (b *batch) add(tiles []boards.Tile) {
	const triesABoard = 35
	b.spacing = min(b.spacing+triesABoard, widestSpacing)
	b.glances = append(b.glances, relief.GlanceOf(tiles))
	b.shapes[Likeness(tiles)] = true
	b.bottoms[bottomOf(tiles)] = true
	b.recent = append(b.recent[max(len(b.recent)+1-remembered, 0):], relief.LookOf(tiles))
}

func bottomOf(tiles []boards.Tile) string {
	return Likeness(slices.DeleteFunc(slices.Clone(tiles), func(t boards.Tile) bool { return t.Z > 0 }))
}
