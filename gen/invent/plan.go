package invent

import (
	"cmp"
	"slices"

	"github.com/mahsmith/mahsmith/gen/random"
)

// What a cell of a plan holds.
const (
	empty = iota
	low   // a tile
	high  // a tile that belongs to a feature, which rises above the rest
	peak  // and one that rises above that
)

// A plan is a board's first layer, in whole tiles.
type plan struct {
	width, height int
	cells         []int
	symmetry      string
	*random.Source
}

func newPlan(source *random.Source, width, height int, symmetry string) *plan {
	return &plan{width, height, make([]int, width*height), symmetry, source}
}

// images returns a point and its twins under a symmetry, in a frame whose far corner is lastX, lastY.
func images(symmetry string, x, y, lastX, lastY int) [][2]int {
	var twins [][2]int
	switch symmetry {
	case "mirror":
		twins = [][2]int{{lastX - x, y}}
	case "turn":
		twins = [][2]int{{lastX - x, lastY - y}}
	case "both":
		twins = [][2]int{{lastX - x, y}, {x, lastY - y}, {lastX - x, lastY - y}}
	}
	points := append(make([][2]int, 0, 4), [2]int{x, y})
	for _, twin := range twins {
		if !slices.Contains(points, twin) {
			points = append(points, twin)
		}
	}
	return points
}

// box sets a rectangle and its twins.
func (p *plan) box(left, top, width, height, value int) {
	for _, far := range [][2]bool{{false, false}, {true, false}, {false, true}, {true, true}} {
		twin := far == [2]bool{} || p.symmetry == "both" || p.symmetry == "mirror" && !far[1] ||
			p.symmetry == "turn" && far[0] == far[1]
		for y := max(top, 0); twin && y < min(top+height, p.height); y++ {
			for x := max(left, 0); x < min(left+width, p.width); x++ {
				cellX, cellY := x, y
				if far[0] {
					cellX = p.width - 1 - x
				}
				if far[1] {
					cellY = p.height - 1 - y
				}
				p.cells[cellY*p.width+cellX] = value
			}
		}
	}
}

// centred sets a rectangle in the middle, grown by one where it would be off centre.
func (p *plan) centred(width, height, value int) {
	width = width + (p.width-width)&1
	height = height + (p.height-height)&1
	p.box((p.width-width)/2, (p.height-height)/2, width, height, value)
}

// grain is the size of a template's strokes, which grows with the board.
func (p *plan) grain() int { return 1 + min(p.width, p.height)/12 }

func (p *plan) chance(in int) bool { return p.Below(in) == 0 }

var templates = map[string]func(*plan){
	"rings":   (*plan).rings,
	"towers":  (*plan).towers,
	"columns": (*plan).columns,
	"blocks":  (*plan).blocks,
}

// rings draws one or two rings, square, round or diamond, around an optional island.
func (p *plan) rings() {
	thickness := p.grain() * p.Between(1, 2)
	twins := p.width > 3*p.height/2+1
	corner := p.Below(min(p.width, p.height)/2 + 1)
	width := p.width
	if twins {
		width = (p.width + p.Between(-1, 2)) / 2
	}
	gap := p.grain()
	for y := range p.height {
		for x := range width {
			dx := min(x, width-1-x)
			dy := min(y, p.height-1-y)
			depth := min(dx, dy)
			if corner > 0 {
				depth = min(depth, (dx+dy-corner)/2)
				if dx+dy < corner {
					continue
				}
			}
			value := low
			if depth%(thickness+gap) < thickness {
				if depth >= thickness {
					value = high
				}
				p.box(x, y, 1, 1, value)
				if twins {
					p.box(p.width-1-x, y, 1, 1, value)
				}
			}
		}
	}
	switch p.Below(5) {
	case 0:
		p.centred(p.width, 1, high)
	case 1:
		p.centred(1, p.height, high)
	case 2:
		p.box((p.width-2)/2, 0, 2+p.width%2, thickness, empty)
	}
}

// towers sets towers on a lattice, and joins some with walls.
func (p *plan) towers() {
	size := p.grain() * p.Between(2, 3)
	tall := min(size, p.grain()*2)
	across := p.Between(2, max(2, (p.width+1)/(size+1)))
	down := p.Between(2, max(2, (p.height+1)/(tall+1)))
	checkered := p.chance(3)
	rows := !p.chance(4)
	sides := p.chance(2)
	leftOf := func(i int) int { return i * (p.width - size) / (across - 1) }
	topOf := func(j int) int { return j * (p.height - tall) / (down - 1) }
	for j := 0; rows && j < down; j++ {
		p.box(0, topOf(j)+(tall-1)/2+min(j, 1)*((tall-1)%2), p.width, p.grain(), low)
	}
	if sides || !rows {
		p.box(size/2, 0, p.grain(), p.height, low)
		p.box(p.width-size/2-p.grain(), 0, p.grain(), p.height, low)
	}
	for i := range across {
		for j := range down {
			isTwin := p.symmetry != "none" &&
				(p.symmetry != "turn" && 2*i >= across || p.symmetry != "mirror" && 2*j >= down)
			if !isTwin && (!checkered || (i+j)%2 == 0) {
				p.box(leftOf(i), topOf(j), size, tall, high)
			}
		}
	}
	if across == 2 && down == 2 && p.width >= 2*size+4 {
		p.centred(p.Between(2, p.width-2*size-2), p.Between(1, max(1, p.height-2*tall-1)), high)
	}
}

// columns stands bars side by side, in an arch or a valley, with an optional floor and roof.
func (p *plan) columns() {
	width := p.grain() * p.Between(1, 3)
	gap := p.grain()
	slope := p.Between(-2, 2) * p.grain()
	count := max((p.width+gap)/(width+gap), 1)
	margin := (p.width + gap - count*(width+gap)) / 2
	align := p.Below(2)
	accent := p.Below(3)
	if p.symmetry == "both" {
		align = 0
	}
	if p.chance(2) {
		p.box(0, p.height-p.grain(), p.width, p.grain(), low)
	} else if p.chance(2) {
		p.centred(p.width, p.grain(), low)
	}
	for i := range count {
		fromEdge := min(i, count-1-i)
		cut := max(slope*fromEdge, -slope*((count-1)/2-fromEdge))
		if p.symmetry == "none" || p.symmetry == "turn" {
			cut = max(slope, -slope, 1) * i / 2
		}
		cut = min(cut, (p.height-2)/(2-align))
		value := low
		if fromEdge%2 == accent || accent == 2 && fromEdge == (count-1)/2 {
			value = high
		}
		if p.symmetry == "none" || 2*i < count {
			p.box(margin+i*(width+gap), cut, width, p.height-cut*(2-align), value)
		}
	}
}

// blocks lays out a coarse pattern of equal blocks, or a few large rectangles.
func (p *plan) blocks() {
	if p.chance(2) {
		width := p.grain() * p.Between(2, 3)
		height := p.grain() * 2
		for y := 0; y+height <= p.height; y += height {
			for x := 0; x+width <= p.width; x += width {
				if p.symmetry == "none" || 2*x < p.width {
					p.box(x, y, width, height, []int{empty, low, low, high, empty}[p.Below(5)])
				}
			}
		}
		return
	}
	p.centred(p.Between(2, max(2, p.width)), p.Between(2, max(2, p.height/2)), low)
	for range p.Between(2, 3) {
		width := p.Between(2, max(2, p.width/3))
		height := p.Between(2, max(2, p.height/2))
		p.box(
			random.Pick(p.Source, []int{0, (p.width - width) / 2, p.Below(p.width)}),
			random.Pick(p.Source, []int{0, p.height - height}),
			width,
			height,
			p.Between(low, high),
		)
	}
}

// isTidy refuses a plan with a lone tile, or so empty or so full that it shows no design.
func (p *plan) isTidy() bool {
	filled := func(x, y int) bool {
		return x >= 0 && x < p.width && y >= 0 && y < p.height && p.cells[y*p.width+x] != empty
	}
	count := 0
	for i, cell := range p.cells {
		x, y := i%p.width, i/p.width
		if cell != empty {
			count++
			if !cmp.Or(filled(x-1, y), filled(x+1, y), filled(x, y-1), filled(x, y+1)) {
				return false
			}
		}
	}
	return 100*count >= 40*len(p.cells) && 100*count <= 86*len(p.cells)
}
