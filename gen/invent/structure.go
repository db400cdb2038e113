package invent

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/relief"
	"github.com/mahsmith/mahsmith/gen/random"
)

// A structure is a board being built. It takes only tiles that are wholly supported, and lays their twins with them, so
// a family can draw freely and what would not stand is left out.
type structure struct {
	*random.Source
	columns, rows int // in whole tiles
	symmetry      string
	ground        *relief.Map
	tiles         []boards.Tile
	subject       string // what an emblem shows
}

func newStructure(source *random.Source, columns, rows int, symmetry string) *structure {
	return &structure{source, columns, rows, symmetry, relief.New(2*columns, 2*rows), nil, ""}
}

func (s *structure) chance(in int) bool { return s.Below(in) == 0 }

// grain is the size of a family's strokes, which grows with the board.
func (s *structure) grain() int { return 1 + min(s.columns, s.rows)/14 }

// put lays a tile, given in half tiles, with its symmetric twins. It ignores places outside the half or quarter of the
// board from which the rest is mirrored.
func (s *structure) put(x, y, z int) {
	lastX := 2*s.columns - 2
	lastY := 2*s.rows - 2
	mirrorsAcross := s.symmetry == "mirror" || s.symmetry == "both"
	mirrorsDown := s.symmetry == "turn" || s.symmetry == "both"
	if mirrorsAcross && 2*x > lastX || mirrorsDown && 2*y > lastY || !s.ground.Takes(boards.Tile{X: x, Y: y, Z: z}) {
		return
	}
	var set []boards.Tile
	for _, at := range images(s.symmetry, x, y, lastX, lastY) {
		twin := boards.Tile{X: at[0], Y: at[1], Z: z}
		if !s.ground.Takes(twin) || slices.ContainsFunc(set, twin.Overlaps) {
			return
		}
		set = append(set, twin)
	}
	for _, t := range set {
		s.ground.Add(t)
	}
	s.tiles = append(s.tiles, set...)
}

// pile lays tiles one on another, from the table up.
func (s *structure) pile(x, y, height int) {
	for z := range height {
		s.put(x, y, z)
	}
}

// run lays a row of tiles whose middle is at x, in half tiles.
func (s *structure) run(x, y, z, length int) {
	for i := range length {
		s.put(x-length+2*i, y, z)
	}
}

// paint piles each whole-tile cell as high as a function says.
func (s *structure) paint(height func(column, row int) int) {
	for row := range s.rows {
		for column := range s.columns {
			s.pile(2*column, 2*row, height(column, row))
		}
	}
}

// heap lays layer z over the one below, set back from its edges by the insets in half tiles, and reports whether any
// tile fit.
func (s *structure) heap(z, insetX, insetY int) bool {
	before := len(s.tiles)
	for y := range 2*s.rows - 1 {
		for x := range 2*s.columns - 1 {
			if s.ground.At(x, y) == z && s.standsOver(x-insetX, y-insetY, x+1+insetX, y+1+insetY, z) {
				s.put(x, y, z)
			}
		}
	}
	return len(s.tiles) > before
}

func (s *structure) standsOver(left, top, right, bottom, z int) bool {
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			if s.ground.At(x, y) < z {
				return false
			}
		}
	}
	return true
}

// mound heaps ever smaller layers from z up, each half a tile in from the last.
func (s *structure) mound(z int) {
	for z < usualMostLayers && s.heap(z, 1, 1) {
		z++
	}
}

// An oval is an ellipse or a diamond. Its middle is in half tiles, and its size in whole ones.
type oval struct {
	x, y          int
	width, height int
	isPointed     bool
}

// row returns where one of the oval's rows lies, and how many tiles long it is.
func (o oval) row(row int) (y, length int) {
	y = o.y - o.height + 2*row
	away := abs(2*row + 1 - o.height)
	if o.isPointed {
		return y, max(1, (2*o.width*(o.height+1-away)/(o.height+1)+1)/2)
	}
	return y, (squareRoot(4*o.width*o.width*(o.height*o.height-away*away))/o.height + 1) / 2
}

// disc lays an oval on the table.
func (s *structure) disc(o oval) {
	for row := range o.height {
		y, length := o.row(row)
		s.run(o.x, y, 0, length)
	}
}

// hoop piles the rim of an oval.
func (s *structure) hoop(o oval, thickness, height int) {
	for row := range o.height {
		y, length := o.row(row)
		_, outer := o.row(max(min(row, o.height-1-row)-1, 0))
		reach := max(thickness, (length-outer+1)/2) // far enough in to meet the next row out
		for i := range length {
			if min(i, length-1-i) < reach || row == 0 || row == o.height-1 {
				s.pile(o.x-length+2*i, y, height)
			}
		}
	}
}

// hasRoom reports whether an oval and its twins would keep a gap, in half tiles, from all else.
func (s *structure) hasRoom(o oval, gap int) bool {
	for _, twin := range images(s.symmetry, o.x, o.y, 2*s.columns, 2*s.rows)[1:] {
		if abs(twin[0]-o.x) < 2*o.width+gap && abs(twin[1]-o.y) < 2*o.height+gap {
			return false
		}
	}
	for row := range o.height {
		top, length := o.row(row)
		for y := top - gap; y < top+2+gap; y++ {
			for x := o.x - length - gap; x < o.x+length+gap; x++ {
				if s.ground.At(x, y) > 0 {
					return false
				}
			}
		}
	}
	return true
}

// jewel sets the largest oval that has room in the middle.
func (s *structure) jewel(isPointed bool, gap int) {
	for height := s.rows - 2; height >= 2; height-- {
		for width := min(s.columns-2, 2*height); width >= max(height-1, 2); width-- {
			o := oval{s.columns, s.rows, width, height, isPointed}
			if s.hasRoom(o, gap) {
				s.disc(o)
				return
			}
		}
	}
}

// squareRoot keeps to whole numbers, so that a seed gives the same board on any machine.
func squareRoot(n int) (root int) {
	for (root+1)*(root+1) <= n {
		root++
	}
	return root
}

func abs(n int) int { return max(n, -n) }
