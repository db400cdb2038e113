package invent

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"

	"github.com/kovidgoyal/imaging"

	"github.com/mahsmith/mahsmith/gen/random"
)

// DecodeSilhouette reads a PNG, and refuses a huge one before it is unpacked.
func DecodeSilhouette(data []byte) (image.Image, error) {
	const longestSide = 4096
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("this is not a PNG: %w", err)
	}
	if max(size.Width, size.Height) > longestSide {
		return nil, fmt.Errorf("the picture is %d by %d pixels, and the limit is %d a side",
			size.Width, size.Height, longestSide)
	}
	return png.Decode(bytes.NewReader(data))
}

// An outline is a silhouette: where its shape is, and where the details within that are.
type outline struct {
	bounds        image.Rectangle
	shape, detail mask
	features      []image.Point
}

// A mask is a set of pixels, kept as running sums so that any cell's coverage takes four lookups.
type mask struct {
	stride int
	sums   []int32
}

func newMask(size image.Point, has func(x, y int) bool) mask {
	m := mask{size.X + 1, make([]int32, (size.X+1)*(size.Y+1))}
	for y := range size.Y {
		inRow := int32(0)
		for x := range size.X {
			if has(x, y) {
				inRow++
			}
			m.sums[(y+1)*m.stride+x+1] = m.sums[y*m.stride+x+1] + inRow
		}
	}
	return m
}

// percent says how much of a rectangle is in the set.
func (m mask) percent(r image.Rectangle) int {
	sum := func(x, y int) int { return int(m.sums[y*m.stride+x]) }
	covered := sum(r.Max.X, r.Max.Y) - sum(r.Min.X, r.Max.Y) - sum(r.Max.X, r.Min.Y) + sum(r.Min.X, r.Min.Y)
	return 100 * covered / (r.Dx() * r.Dy())
}

// isOtherInk tells colours apart as the eye would at a glance. All that is mostly clear is one ink.
func isOtherInk(a, b color.NRGBA) bool {
	const plainDifference = 48
	if isClear(a) || isClear(b) {
		return isClear(a) != isClear(b)
	}
	return max(abs(int(a.R)-int(b.R)), abs(int(a.G)-int(b.G)), abs(int(a.B)-int(b.B))) > plainDifference
}

func isClear(c color.NRGBA) bool { return c.A < 128 }

// commonest returns the ink that most of the chosen pixels have.
func commonest(picture *image.NRGBA, chosen func(x, y int) bool) (ink color.NRGBA) {
	var counts [1 + 8*8*8]int
	most := 0
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if !chosen(x, y) {
				continue
			}
			c := picture.NRGBAAt(x, y)
			bin := 0
			if !isClear(c) {
				bin = 1 + int(c.R>>5)<<6 + int(c.G>>5)<<3 + int(c.B>>5)
			}
			counts[bin]++
			if counts[bin] > most {
				most, ink = counts[bin], c
			}
		}
	}
	return ink
}

// newOutline takes the shape to be whatever differs from the picture's corners, and its details to be whatever
// differs from the shape's main colour. It returns nil if there is no shape.
func newOutline(source image.Image) *outline {
	picture := imaging.Clone(source)
	size := picture.Rect.Size()
	isCorner := func(x, y int) bool { return (x == 0 || x == size.X-1) && (y == 0 || y == size.Y-1) }
	ground := commonest(picture, isCorner)
	// A shape may run into most of the corners, so a clear or a white one outvotes the rest.
	for _, paper := range []color.NRGBA{{255, 255, 255, 255}, {}} {
		for _, corner := range []image.Point{{}, {X: size.X - 1}, {Y: size.Y - 1}, size.Sub(image.Pt(1, 1))} {
			if ink := picture.NRGBAAt(corner.X, corner.Y); !isOtherInk(ink, paper) {
				ground = ink
			}
		}
	}
	inShape := func(x, y int) bool { return isOtherInk(picture.NRGBAAt(x, y), ground) }
	o := &outline{}
	for y := range size.Y {
		for x := range size.X {
			if inShape(x, y) {
				o.bounds = o.bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if o.bounds.Empty() {
		return nil
	}
	body := commonest(picture, inShape)
	o.features = featuresOf(picture, o.bounds)
	o.shape = newMask(size, inShape)
	o.detail = newMask(size, func(x, y int) bool { return inShape(x, y) && isOtherInk(picture.NRGBAAt(x, y), body) })
	return o
}

// sizeFor keeps the picture's proportions, but for a squeeze of up to a third that lets it fit the frame.
func (o *outline) sizeFor(area int, frame Frame) (columns, rows int) {
	size := o.bounds.Size()
	columnsFor := func(rows int) int { return max(1, (8*rows*size.X/(3*size.Y)+1)/2) } // a tile is 3 wide to 4 high
	rows = 1
	for rows*columnsFor(rows) < area {
		rows++
	}
	columns = columnsFor(rows)
	for squeeze := range max(columns, rows)/3 + 1 {
		if 3*squeeze <= columns && frame.holds(columns-squeeze, rows) {
			return columns - squeeze, rows
		}
		if 3*squeeze <= rows && frame.holds(columns, rows-squeeze) {
			return columns, rows - squeeze
		}
	}
	return columns, rows
}

// plan makes the shape's cells low, and its details high. It counts the features that are not holes.
func (o *outline) plan(source *random.Source, area int, r Request) (p *plan, unclear int) {
	const leastDetail = 35 // percent of a cell
	size := o.bounds.Size()
	columns, rows := o.sizeFor(area, r.Frame)
	if columns*rows > 8*area {
		return nil, 0
	}
	p = newPlan(source, columns, rows, r.Symmetry)
	threshold := source.Between(40, 60)
	if o.features != nil { // a fuller shape can go all round them
		threshold = source.Between(20, 55)
	}
	for i := range p.cells {
		x, y := i%columns, i/columns
		right := ((x+1)*size.X + columns - 1) / columns
		bottom := ((y+1)*size.Y + rows - 1) / rows
		cell := image.Rect(x*size.X/columns, y*size.Y/rows, right, bottom).Add(o.bounds.Min)
		if o.shape.percent(cell) < threshold {
			continue
		}
		value := low
		if o.detail.percent(cell) >= leastDetail {
			value = high
		}
		p.box(x, y, 1, 1, value)
	}
	return p, o.markFeatures(p)
}

// structure takes the clearest of a few plans. It raises the details, and heaps the shape up toward its middle.
func (o *outline) structure(source *random.Source, area int, r Request) *structure {
	var p *plan
	leastUnclear := len(o.features) + 1
	for range 1 + 4*len(o.features) {
		other, unclear := o.plan(source, area, r)
		if other != nil && unclear < leastUnclear && r.Frame.holds(other.width, other.height) {
			p, leastUnclear = other, unclear
		}
		area = r.Tiles * source.Between(40, 170) / 100
	}
	if p == nil {
		return nil
	}
	s := newStructure(source, p.width, p.height, r.Symmetry)
	hasDetails := slices.Contains(p.cells, high)
	thicker := 0
	if o.features != nil { // a heap would distract from them
		thicker = source.Below(2)
	}
	s.paint(func(column, row int) int {
		cell := p.cells[row*p.width+column]
		return cell + min(cell, thicker)
	})
	if !hasDetails && o.features == nil {
		s.mound(1)
	}
	return s
}

// TilesFor estimates how many tiles show a picture well in a frame: two layers, at the best resolution that fits.
func TilesFor(picture image.Image, frame Frame) int {
	const finest, plain = 130, 70 // cells, for a picture with features and one without
	o := newOutline(picture)
	if o == nil {
		return 0
	}
	area := plain
	if o.features != nil {
		area = finest
	}
	for area > 1 && !frame.holds(o.sizeFor(area, frame)) {
		area--
	}
	columns, rows := o.sizeFor(area, frame)
	return columns * rows * (2*o.shape.percent(o.bounds) + o.detail.percent(o.bounds)) / 100
}
