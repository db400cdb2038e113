package invent

import (
	"maps"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/gen/random"
)

// These families draw figures, whose outlines differ far more than those of patterns do.

// A drawing has its rows with spaces between them: # is a tile, + a raised one, and . a gap. Rows are centred, so
// one whose length differs from the next by one lies half a tile aside.
type drawing string

// stamp starts afresh with a drawing, as large as suits the structure, and heaps layers on it.
func (s *structure) stamp(d drawing) {
	rows := strings.Fields(string(d))
	width := len(slices.MaxFunc(rows, func(a, b string) int { return len(a) - len(b) }))
	scale := max(squareRoot(s.columns*s.rows*5/4/(width*len(rows))), 1)
	isMirrored := s.chance(2)
	*s = *newStructure(s.Source, width*scale, len(rows)*scale, s.symmetry)
	for y := range s.rows {
		row := []byte(rows[y/scale])
		if isMirrored {
			slices.Reverse(row)
		}
		for x := range len(row) * scale {
			s.pile((width-len(row))*scale+2*x, 2*y, strings.IndexByte(".#+", row[x/scale]))
		}
	}
	if s.symmetry == "none" && isSymmetric(s.tiles, "mirror") {
		s.symmetry = "mirror"
	}
	s.heapUp()
}

// heapUp sets each layer back from the one below in some way that leaves room for it.
func (s *structure) heapUp() {
	for z := 1; z < usualMostLayers-1; z++ {
		inset := random.Pick(s.Source, [][2]int{{1, 1}, {1, 1}, {1, 0}, {0, 1}, {2, 0}, {0, 2}})
		s.heap(z, inset[0], inset[1])
	}
}

var emblemNames = slices.Sorted(maps.Keys(emblems))

func (s *structure) emblems() {
	name := random.Pick(s.Source, emblemNames)
	s.stamp(emblems[name])
	s.subject = name
}

// creatureParts go from the top down.
var creatureParts = [][]drawing{
	{
		"", "#...# ##.##", "#.....# #...#", "#.#.# +++++", "+ ##", "+.+ #.#", "##...## ##...##", "+......+ ##..##",
		"+++ #", "#..#..# #.#.#",
	},
	{
		"##### #.#.# #+++#", "####### #..#..# ##+##", "### #+#+#", "#### #.##.# #++#", "++ ##", "#+#+# ###",
		"###### ##..## #++#", "#+####+#", "##.## #+#",
	},
	{
		"#.###.# ##+++## ###", "##+++## #.###.# +.###.+", "#++# ####", "###++### ##++## ##", "+ ##+++## ###",
		"#+# #+++# ##+++##", "##.++.## ###++### #.##.#", "##+## #...# ##+##", "#..+..# ###+###", "#++++# ##",
	},
	{
		"#.# ##.##", "#...# ##...##", "#.#.# #..#..#", "## +", "##### #######", "#....# +......+", "# ##.##",
		"#.#.#.#", "##..## ##..##", "#..# ++++",
	},
}

// creatures puts ears, a head, a body and legs together.
func (s *structure) creatures() {
	var whole drawing
	for _, choices := range creatureParts {
		whole += " " + random.Pick(s.Source, choices)
	}
	s.stamp(whole)
}

// profile returns a length for each row, along straight lines between a few that are drawn at random.
func (s *structure) profile(least, most int) []int {
	knots := make([]int, s.Between(3, 5))
	for i := range knots {
		knots[i] = random.Pick(s.Source, []int{least, most, s.Between(least, max(least, most))})
	}
	lengths := make([]int, s.rows)
	last := max(s.rows-1, 1)
	for row := range lengths {
		along := row * (len(knots) - 1)
		knot := min(along/last, len(knots)-2)
		past := along - knot*last
		lengths[row] = (2*(knots[knot]*(last-past)+knots[knot+1]*past) + last) / (2 * last)
	}
	return lengths
}

// vessels turns an outer and an inner profile, as on a potter's wheel, and may lay a band or a stem across the hollow.
func (s *structure) vessels() {
	wall := s.Between(1, 2) * s.grain()
	outer := s.profile(2, s.columns)
	hollow := s.profile(-s.columns/2, s.columns-2*wall)
	band := s.Below(2 * s.rows)
	hasStem := s.chance(4)
	for row, length := range outer {
		side := max((length-hollow[row]+1)/2, wall)
		for i := range length {
			if min(i, length-1-i) < side || row == band {
				s.put(s.columns-length+2*i, 2*row, 0)
			}
		}
		if hasStem {
			s.put(s.columns-1, 2*row, 0)
		}
	}
	s.heapUp()
}

// ribbons winds one band from side to side, and may set a disc in each bend.
func (s *structure) ribbons() {
	width := min(s.Between(2, 4)*s.grain(), s.columns)
	xs := s.profile(width, 2*s.columns-width)
	for row, x := range xs {
		next := xs[min(row+1, s.rows-1)]
		length := min(max(width, abs(next-x)/2+2), s.columns)
		s.run(min(max((x+next)/2, length), 2*s.columns-length), 2*row, 0, length)
	}
	for range 8 * (s.Below(3) / 2) {
		s.discIfRoom(s.Between(2, 3)*s.grain(), 2*s.grain(), 1)
	}
	s.heapUp()
}
