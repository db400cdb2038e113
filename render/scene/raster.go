package scene

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"golang.org/x/image/vector"
)

// Image rasterises the picture.
func (s *Scene) Image() (*image.RGBA, error) {
	if err := CheckSize(s.Width, s.Height); err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rect(0, 0, s.Width, s.Height))
	newPainter().paintPart(picture, s)
	return picture, nil
}

func newPainter() *painter {
	return &painter{stamps: map[stampKey]*image.RGBA{}, reaches: map[*Sprite][2]float64{}}
}

// paintPart draws as much of a scene as lies in a clear picture.
func (p *painter) paintPart(picture *image.RGBA, s *Scene) {
	if s.Background.A > 0 {
		draw.Draw(picture, picture.Rect, image.NewUniform(s.Background), image.Point{}, draw.Src)
	}
	const slack = 3 // pixels, for a stamp's rounding
	isWhole := picture.Rect.Dy() == s.Height
	top, bottom := float64(picture.Rect.Min.Y-slack), float64(picture.Rect.Max.Y+slack)
	for _, g := range s.Groups {
		if g.Scale != p.scale {
			p.scale = g.Scale
			clear(p.stamps)
		}
		for _, item := range g.Items {
			y := g.Y + float64(item.Y)*g.Scale
			if !isWhole {
				if reach := p.reach(item.Sprite); y+reach[1]*g.Scale < top || y+reach[0]*g.Scale > bottom {
					continue
				}
			}
			p.place(picture, item.Sprite, g.X+float64(item.X)*g.Scale, y)
		}
	}
}

// reach is a sprite's least and greatest y.
func (p *painter) reach(sprite *Sprite) [2]float64 {
	reach, known := p.reaches[sprite]
	if known {
		return reach
	}
	if sprite.Under != nil {
		reach = p.reach(sprite.Under)
	}
	for _, fill := range sprite.Fills {
		low, high := fill.Path.Bounds()
		reach = [2]float64{min(reach[0], low.Y), max(reach[1], high.Y)}
	}
	if printed := sprite.Print; printed != nil {
		reach = [2]float64{min(reach[0], printed.Y), max(reach[1], printed.Y+printed.Height)}
	}
	p.reaches[sprite] = reach
	return reach
}

// A painter rasterises a sprite once for each fraction of a pixel at which it is placed.
type painter struct {
	scale      float64
	stamps     map[stampKey]*image.RGBA
	reaches    map[*Sprite][2]float64
	rasteriser vector.Rasterizer
	mask       []uint8
}

type stampKey struct {
	sprite *Sprite
	x, y   float64
}

func (p *painter) place(onto *image.RGBA, sprite *Sprite, x, y float64) {
	const largestStamped = 3.0 // pixels to a unit; past it there are few tiles, and stamps would be huge
	if p.scale > largestStamped {
		p.paint(onto, sprite, x, y)
		return
	}
	steps := 4.0
	if p.scale > 0.5 {
		steps = 2
	}
	x = math.Round(x*steps) / steps
	y = math.Round(y*steps) / steps
	corner := image.Pt(int(math.Floor(x)), int(math.Floor(y)))
	blend(onto, p.stamp(stampKey{sprite, x - math.Floor(x), y - math.Floor(y)}), corner)
}

func (p *painter) stamp(key stampKey) *image.RGBA {
	if p.stamps[key] != nil {
		return p.stamps[key]
	}
	var area image.Rectangle
	for _, fill := range key.sprite.Fills {
		area = area.Union(p.area(fill.Path, key.x, key.y))
	}
	if printed := key.sprite.Print; printed != nil {
		area = area.Union(
			p.area(
				Polygon(printed.X, printed.Y, printed.X+printed.Width, printed.Y+printed.Height), key.x, key.y,
			).Inset(-1),
		)
	}
	var stamp *image.RGBA
	if key.sprite.Under == nil {
		stamp = image.NewRGBA(area)
	} else {
		under := p.stamp(stampKey{key.sprite.Under, key.x, key.y})
		stamp = image.NewRGBA(area.Union(under.Rect))
		draw.Draw(stamp, under.Rect, under, under.Rect.Min, draw.Src)
	}
	p.paint(stamp, &Sprite{Fills: key.sprite.Fills, Print: key.sprite.Print}, key.x, key.y)
	p.stamps[key] = stamp
	return stamp
}

func (p *painter) area(path Path, x, y float64) image.Rectangle {
	low, high := path.Bounds()
	return image.Rect(
		int(math.Floor(x+low.X*p.scale)),
		int(math.Floor(y+low.Y*p.scale)),
		int(math.Ceil(x+high.X*p.scale)),
		int(math.Ceil(y+high.Y*p.scale)),
	)
}

func (p *painter) paint(onto *image.RGBA, sprite *Sprite, x, y float64) {
	if sprite.Under != nil {
		p.paint(onto, sprite.Under, x, y)
	}
	for _, fill := range sprite.Fills {
		const bandHeight = 256 // bounds the rasteriser's memory
		area := p.area(fill.Path, x, y).Intersect(onto.Rect)
		for top := area.Min.Y; top < area.Max.Y; top += bandHeight {
			band := image.Rect(area.Min.X, top, area.Max.X, min(top+bandHeight, area.Max.Y))
			tint(onto, band, p.cover(fill.Path, band.Size(), x-float64(band.Min.X), y-float64(top)), fill.Color)
		}
	}
	if sprite.Print != nil {
		p.print(onto, sprite.Print, x, y)
	}
}

func (p *painter) print(onto *image.RGBA, printed *Print, x, y float64) {
	width, height := printed.Width*p.scale, printed.Height*p.scale
	pixels := printed.Pixels(width, height)
	across, down := width/float64(pixels.Rect.Dx()), height/float64(pixels.Rect.Dy())
	placing := f64.Aff3{across, 0, x + printed.X*p.scale, 0, down, y + printed.Y*p.scale}
	xdraw.ApproxBiLinear.Transform(onto, placing, pixels, pixels.Rect, xdraw.Over, nil)
}

// cover returns how much of each pixel the path covers.
func (p *painter) cover(path Path, size image.Point, x, y float64) []uint8 {
	r := &p.rasteriser
	r.Reset(size.X, size.Y)
	for _, segment := range path {
		var at [6]float32
		for i, point := range segment.Points {
			at[2*i] = float32(x + point.X*p.scale)
			at[2*i+1] = float32(y + point.Y*p.scale)
		}
		switch segment.Op {
		case 'M':
			r.MoveTo(at[0], at[1])
		case 'L':
			r.LineTo(at[0], at[1])
		case 'Q':
			r.QuadTo(at[0], at[1], at[2], at[3])
		case 'C':
			r.CubeTo(at[0], at[1], at[2], at[3], at[4], at[5])
		case 'Z':
			r.ClosePath()
		}
	}
	if len(p.mask) < size.X*size.Y {
		p.mask = make([]uint8, size.X*size.Y)
	}
	r.DrawOp = draw.Src
	r.Draw(&image.Alpha{Pix: p.mask, Stride: size.X, Rect: r.Bounds()}, r.Bounds(), image.Opaque, image.Point{})
	return p.mask
}

// Package draw blends every pixel in 16 bits. Nearly all of ours are solid or
// clear, and skipping the sums for those makes a picture several times faster.

// faded multiplies a pixel's four bytes by share/255, two at a time.
func faded(pixel, share uint32) uint32 {
	const even, half = 0x00ff00ff, 0x00800080
	a := pixel&even*share + half
	b := pixel>>8&even*share + half
	return (a+a>>8&even)>>8&even | (b+b>>8&even)&^even
}

func over(under []uint8, pixel uint32) {
	if alpha := pixel >> 24; alpha < 255 {
		pixel += faded(binary.LittleEndian.Uint32(under), 255-alpha)
	}
	binary.LittleEndian.PutUint32(under, pixel)
}

func tint(onto *image.RGBA, area image.Rectangle, mask []uint8, c color.NRGBA) {
	pixel := faded(uint32(c.R)|uint32(c.G)<<8|uint32(c.B)<<16|255<<24, uint32(c.A))
	width := area.Dx()
	for y := range area.Dy() {
		row := onto.Pix[onto.PixOffset(area.Min.X, area.Min.Y+y):]
		for x, share := range mask[y*width : (y+1)*width] {
			if share == 255 {
				over(row[4*x:], pixel)
			} else if share > 0 {
				over(row[4*x:], faded(pixel, uint32(share)))
			}
		}
	}
}

func blend(onto, stamp *image.RGBA, corner image.Point) {
	area := stamp.Rect.Add(corner).Intersect(onto.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := onto.Pix[onto.PixOffset(area.Min.X, y):]
		from := stamp.Pix[stamp.PixOffset(area.Min.X-corner.X, y-corner.Y):]
		for x := 0; x < 4*area.Dx(); x += 4 {
			if pixel := binary.LittleEndian.Uint32(from[x:]); pixel != 0 {
				over(row[x:], pixel)
			}
		}
	}
}
