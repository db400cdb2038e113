package invent

import (
	"image"
	"slices"

	"github.com/mahsmith/mahsmith/gen/random"
)

// A builder draws one family in relief.
type builder struct {
	draw       func(*structure)
	symmetries []string // those that suit it
}

var builders = map[string]builder{
	"bricks":    firstBuilders["bricks"],
	"domes":     {either((*structure).domes, (*structure).cluster), []string{"mirror", "mirror", "both"}},
	"terraces":  firstBuilders["terraces"],
	"bridges":   {either((*structure).bridges, (*structure).trestle), []string{"mirror", "mirror", "mirror", "both"}},
	"weaves":    firstBuilders["weaves"],
	"mandalas":  {either((*structure).mandalas, (*structure).starburst), []string{"both"}},
	"islands":   firstBuilders["islands"],
	"mazes":     {(*structure).mazes, []string{"mirror", "both"}}, // turned ones can look like a hooked cross
	"emblems":   {(*structure).emblems, []string{"none"}},
	"creatures": {(*structure).creatures, []string{"mirror"}},
	"vessels":   {(*structure).vessels, []string{"mirror"}},
	"ribbons":   {(*structure).ribbons, []string{"turn"}},
}

func either(draw ...func(*structure)) func(*structure) {
	return func(s *structure) { random.Pick(s.Source, draw)(s) }
}

// firstBuilders and firstMix serve Request.FirstDesigns.
var firstBuilders = map[string]builder{
	"bricks":   {(*structure).bricks, []string{"mirror", "both", "both"}},
	"domes":    {(*structure).domes, []string{"mirror", "mirror", "both"}},
	"terraces": {(*structure).terraces, []string{"mirror", "both", "both"}},
	"bridges":  {(*structure).bridges, []string{"mirror"}},
	"weaves":   {(*structure).weaves, []string{"both", "mirror"}},
	"mandalas": {(*structure).mandalas, []string{"both"}},
	"islands":  {(*structure).islands, []string{"mirror", "both", "both"}},
	"mazes":    {(*structure).mazes, []string{"mirror", "turn", "both"}},
}

var firstMix = []string{
	"bricks", "bricks", "domes", "domes", "mandalas", "mandalas", "terraces", "bridges", "weaves", "islands", "mazes",
}

// mix is what a request without a family draws from. The families with the most designs come more than once.
var mix = []string{
	"bricks", "domes", "mandalas", "terraces", "bridges", "weaves", "islands", "mazes",
	"emblems", "emblems", "emblems", "creatures", "creatures", "vessels", "vessels", "ribbons",
}

// bricks lays courses that each differ from the last by one tile, so that no joint lies over a joint.
func (s *structure) bricks() {
	least := max(2, (s.columns+1)/3)
	length := s.Between(max(least, s.columns-s.rows/2), max(least, s.columns))
	growth := random.Pick(s.Source, []int{-1, 1})
	window := s.Between(1, 2) * min(s.Below(4), 1)
	wall := s.Between(2, 3) * s.grain()
	for row := range s.rows {
		for i := range length {
			if window == 0 || min(i, length-1-i) < wall || row < window || row >= s.rows-window {
				s.put(s.columns-length+2*i, 2*row, 0)
			}
		}
		if length+growth > s.columns || length+growth < least || s.chance(4) {
			growth = -growth
		}
		length += growth
	}
	s.jewel(true, s.Below(2))
	for z := 1; z < usualMostLayers; z++ {
		s.heap(z, 1, s.Below(2))
	}
}

// domes sets a great dome between two lesser ones, or alone among small ones.
func (s *structure) domes() {
	isPointed := s.chance(2)
	great := oval{s.columns, s.rows, s.columns, s.rows, isPointed}
	lesser := oval{isPointed: isPointed != s.chance(4)}
	switch {
	case s.chance(5):
		great.width -= s.Below(s.columns/3 + 1)
	case s.columns > s.rows:
		lesser.width = s.Between(2, max(2, s.columns*2/5))
		lesser.height = s.Between(min(3, s.rows), s.rows)
		lesser.x, lesser.y = lesser.width, s.rows
		great.width = max(1, s.columns-2*lesser.width+s.Below(2))
		great.height -= 2 * s.Below(s.rows/4+1)
	default:
		lesser.height = s.Between(2, max(2, s.rows/3))
		lesser.width = s.Between(max(1, s.columns/2), s.columns)
		lesser.x, lesser.y = s.columns, lesser.height
		great.height = max(1, s.rows-2*lesser.height)
	}
	s.disc(great)
	s.disc(lesser)
	lesser.x, lesser.y = 2*s.columns-lesser.x, 2*s.rows-lesser.y
	s.disc(lesser)
	for range 6 * s.Below(2) {
		s.discIfRoom(s.Between(2, 3)*s.grain(), 2*s.grain(), 0)
	}
	s.mound(1)
}

// cluster lets a few domes of different sizes run into each other.
func (s *structure) cluster() {
	for range s.Between(2, 3) {
		o := oval{width: s.Between(2, max(2, s.columns*2/3)), height: s.Between(2, max(2, s.rows/2)),
			isPointed: s.chance(3)}
		o.x = o.width + random.Pick(s.Source, []int{0, max(s.columns-o.width, 0)})
		o.y = o.height + 2*s.Below(max(s.rows-o.height, 0)+1)
		s.disc(o)
	}
	s.mound(1)
}

// islands sets hills around a middle one, with narrow water between them.
func (s *structure) islands() {
	width := s.Between(2, max(2, s.columns/3+1))
	height := s.Between(2, max(2, (s.rows-1)/2))
	isPointed := s.chance(4)
	for _, corner := range images("both", width, height, 2*s.columns, 2*s.rows) {
		s.disc(oval{corner[0], corner[1], width, height, isPointed})
	}
	s.jewel(s.chance(2), 1)
	for range 8 {
		s.discIfRoom(s.Between(2, 3)*s.grain(), 2*s.grain(), 1)
	}
	s.mound(1)
}

// discIfRoom tries one place for a disc, by an edge or on an axis more often than not.
func (s *structure) discIfRoom(width, height, gap int) {
	place := func(size, room int) int {
		spare := max(room-size, 0)
		return size + random.Pick(s.Source, []int{0, 2 * spare, spare, s.Below(2*spare + 1)})
	}
	o := oval{x: place(width, s.columns), y: place(height, s.rows), width: width, height: height}
	if s.hasRoom(o, gap) {
		s.disc(o)
	}
}

// terraces crosses a few slabs, and steps them back layer by layer.
func (s *structure) terraces() {
	slabs := []image.Rectangle{
		s.slab(s.columns, s.Between(2, max(2, s.rows/2))),
		s.slab(s.Between(max(2, s.columns/2), max(2, s.columns*2/3)), s.rows),
	}
	if s.chance(2) {
		// A lower step in each corner.
		width := s.Between(2, max(2, s.columns/3))
		for _, left := range []int{0, s.columns - width} {
			for _, top := range []int{0, s.rows - 2} {
				slabs = append(slabs, image.Rect(left, top, left+width, top+2))
			}
		}
	}
	for range s.Between(1, 2) {
		slabs = append(slabs, s.slab(s.Between(2, max(2, s.columns-1)), s.Between(2, max(2, s.rows*2/3))))
	}
	s.paint(func(column, row int) int {
		if slices.ContainsFunc(slabs, image.Pt(column, row).In) {
			return 1
		}
		return 0
	})
	for z := 1; z < usualMostLayers; z++ {
		inset := s.Between(1, 2)
		if !s.heap(z, inset, inset) {
			s.heap(z, 1, 1)
		}
	}
}

func (s *structure) slab(width, height int) image.Rectangle {
	left := (s.columns - width) / 2
	spare := max(s.rows-height, 0)
	top := random.Pick(s.Source, []int{0, spare / 2, spare, s.Below(spare + 1)})
	return image.Rect(left, top, s.columns-left, top+height)
}

// bridges draws arches as seen from the river: towers on a raised deck, on piers that spread at the top.
func (s *structure) bridges() {
	top := s.Between(min(2, s.rows/3), s.rows*2/5)
	fromMiddle := s.Between(s.columns/3, max(s.columns/3, s.columns-top)) * min(s.Below(5), 1)
	peak := s.Between(1, 2)
	for row := range top {
		for _, x := range []int{s.columns - fromMiddle, s.columns + fromMiddle} {
			s.run(x, 2*row, 0, peak+row)
			s.run(x, 2*row, 1, peak)
		}
	}
	for top+3 <= s.rows {
		height := s.Between(4, 6) * s.grain()
		if top+height+4 > s.rows {
			height = s.rows - top
		}
		s.arcade(top, height)
		top += height
	}
}

// trestle lays one or two decks across a pair of leaning legs, and may stand a mast or posts on them.
func (s *structure) trestle() {
	leg := s.Between(1, 2) * s.grain()
	decks := []int{s.Below(s.rows), s.Below(2 * s.rows)}
	mast := random.Pick(s.Source, []int{-1, 0, s.columns - 1})
	for row, span := range s.profile(leg, s.columns) {
		if slices.Contains(decks, row) {
			s.run(s.columns, 2*row, 0, s.columns)
			s.run(s.columns, 2*row, 1, s.columns-s.Below(3))
			continue
		}
		s.run(s.columns-span+leg, 2*row, 0, leg)
		s.run(s.columns, 2*row, 0, min(span, 2*leg)*(1-min(span/(2*leg+1), 1)))
		if row < decks[0] {
			s.put(mast, 2*row, 0)
		}
	}
	s.heapUp()
}

func (s *structure) arcade(top, height int) {
	pier := s.Between(1, 2) * s.grain()
	arches := s.Between(1, max(1, (s.columns-pier)/(pier+3)))
	pitch := max(2*(s.columns-pier)/arches, 1) // in half tiles
	for z := range s.Between(2, 4) {
		s.run(s.columns, 2*top, z, s.columns-max(z-1, 0))
	}
	spread := min(s.Between(2, 3), pitch/2-pier, height-2)
	tall := s.Between(1, 3)
	for i := range arches + 1 {
		middle := s.columns - arches*pitch/2 + i*pitch
		for row := 1; row < height; row++ {
			length := pier + max(spread+1-row, 0)
			// An outer pier spreads inward only.
			x := min(max(middle, length), 2*s.columns-length)
			for z := range tall {
				s.run(x, 2*(top+row), z, max(length-z, pier))
			}
		}
	}
}

// weaves crosses bands that go over and under by turns, square or on the slant.
func (s *structure) weaves() {
	if s.chance(2) {
		s.trellis()
		return
	}
	warp := s.bands(s.columns)
	weft := s.bands(s.rows)
	over := s.Below(2)
	s.paint(func(column, row int) int {
		switch {
		case warp[column] > 0 && weft[row] > 0:
			return 2 + (warp[column]+weft[row]+over)%2
		case warp[column] > 0 || weft[row] > 0:
			return 1
		}
		return 0
	})
}

// bands numbers evenly spaced stripes from the edges inward, with 0 between them.
func (s *structure) bands(size int) []int {
	width := s.Between(1, 2) * s.grain()
	pitch := width + s.Between(1, 2)
	fringe := s.Below(2)
	stripes := make([]int, size)
	for i := range stripes {
		if in := min(i, size-1-i) - fringe; in >= 0 && in%pitch < width {
			stripes[i] = 1 + in/pitch
		}
	}
	return stripes
}

// trellis runs strands along both diagonals, half a tile sideways in each row, with a knot where they meet.
func (s *structure) trellis() {
	pitch := 2 * s.Between(3, 5) // in half tiles
	phase := s.Below(pitch)
	strand := s.Between(1, 2)
	for row := range s.rows {
		slide := (row + phase) % pitch
		slide = min(slide, pitch-slide)
		for middle := s.columns%pitch - pitch; middle < 2*s.columns+pitch; middle += pitch {
			gap := min(2*slide, pitch-2*slide)
			if gap >= 2*strand {
				s.run(middle-slide, 2*row, 0, strand)
				s.run(middle+slide, 2*row, 0, strand)
				continue
			}
			knot := middle
			if gap != 2*slide {
				knot += pitch / 2
			}
			for z := range 3 - min(gap, 1) {
				s.run(knot, 2*row, z, max(strand+gap/2-z/2, 1))
			}
		}
	}
}

// mandalas gives each ring around the middle its own height on the axes, on the diagonals and between them.
func (s *structure) mandalas() {
	if !s.chance(3) {
		s.rosette()
		return
	}
	rings := max(2, min(s.columns, s.rows)/2/s.grain()+1)
	heights := make([][3]int, rings+1)
	for ring := range rings {
		height := s.Between(1, 2) + ring%2*s.Below(2)
		for sector := range heights[ring] {
			heights[ring][sector] = height
		}
		if ring > 0 {
			heights[ring][s.Below(3)] = random.Pick(s.Source, []int{0, 0, 0, height + 1})
		}
	}
	heights[0] = [3]int{3, 3, 3}
	heights[rings-1][s.Below(2)*2] = 0
	reach := s.Between(100, 125)
	s.paint(func(column, row int) int {
		x := 100 * abs(2*column+1-s.columns) / s.columns
		y := 100 * abs(2*row+1-s.rows) / s.rows
		ring := min(squareRoot(x*x+y*y)*rings/reach, rings)
		return heights[ring][min(3*min(x, y)/max(x, y, 1), 2)]
	})
	if s.chance(2) {
		s.mound(3)
	}
}

// starburst sends arms out from a hub, to the corners or to the sides.
func (s *structure) starburst() {
	const quarter = 100
	arms := s.Between(1, 3) // in half a turn
	phase := s.Below(2) * quarter / arms
	thickness := s.Between(35, 60)
	hub, hollow := s.Between(30, 60), s.Between(-30, 35)
	s.paint(func(column, row int) int {
		x, y := 100*(2*column+1-s.columns)/s.columns, 100*(2*row+1-s.rows)/s.rows
		reach := squareRoot(x*x + y*y)
		angle := quarter * abs(y) / max(abs(x)+abs(y), 1) // near enough, without trigonometry
		switch {
		case reach < hollow:
			return 0
		case reach < hub:
			return 2
		case ((angle+phase)*arms+thickness)%(2*quarter) <= 2*thickness:
			return 1
		}
		return 0
	})
	s.heapUp()
}

// rosette is a mandala in half-tile curves: a raised hoop around a mound, with spokes or corner petals.
func (s *structure) rosette() {
	rim := oval{s.columns, s.rows, s.columns - 2*s.Below(2), s.rows, s.chance(3)}
	if rim.width < 1 {
		return
	}
	s.hoop(rim, s.Between(1, 2)*s.grain(), s.Between(1, 2))
	s.jewel(s.chance(2), s.Below(2))
	if !s.chance(3) {
		for x := range 2 * s.columns {
			s.put(x, s.rows-1, 0)
		}
	}
	if s.chance(2) {
		for y := range 2 * s.rows {
			s.put(s.columns-1, y, 0)
		}
	}
	for size := 3 * s.Below(2); size >= 1; size-- {
		petal := oval{x: size, y: size, width: size, height: size}
		if s.hasRoom(petal, 0) {
			s.disc(petal)
		}
	}
	for z := 1; z < usualMostLayers; z++ {
		s.heap(z, 1, 1)
	}
}

// mazes grows one winding wall with no loop in it, and raises its corners or its ends.
func (s *structure) mazes() {
	cell := s.grain()
	across := (s.columns/cell + 1) / 2
	down := (s.rows/cell + 1) / 2
	if across < 2 || down < 2 {
		return
	}
	*s = *newStructure(s.Source, (2*across-1)*cell, (2*down-1)*cell, s.symmetry)
	field := image.Rect(0, 0, 2*across-1, 2*down-1)
	steps := []image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	walls := map[image.Point]bool{}
	build := func(at image.Point) {
		for _, twin := range images(s.symmetry, at.X, at.Y, field.Max.X-1, field.Max.Y-1) {
			walls[image.Pt(twin[0], twin[1])] = true
		}
	}
	trail := []image.Point{{2 * (across / 2), 2 * s.Below(down)}}
	build(trail[0])
	for len(trail) > 0 {
		at := trail[len(trail)-1]
		random.Shuffle(s.Source, steps)
		open := slices.IndexFunc(steps, func(step image.Point) bool {
			next := at.Add(step.Mul(2))
			return next.In(field) && !walls[next]
		})
		if open < 0 {
			trail = trail[:len(trail)-1]
			continue
		}
		trail = append(trail, at.Add(steps[open].Mul(2)))
		build(at.Add(steps[open]))
		build(trail[len(trail)-1])
	}
	s.paint(func(column, row int) int {
		at := image.Pt(column/cell, row/cell)
		has := func(x, y int) bool { return walls[at.Add(image.Pt(x, y))] }
		switch {
		case !walls[at]:
			return 0
		case has(-1, 0) && has(1, 0) || has(0, -1) && has(0, 1):
			return 1
		}
		return 2
	})
}
