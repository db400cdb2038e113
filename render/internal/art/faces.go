// Package art draws the 42 faces and the letters of captions, as paths.
//
// The Chinese characters are outlines from Noto Serif CJK (see OFL.txt), and the
// letters are Go Bold. All else was drawn for this project.
package art

import (
	"slices"
	"sync"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/render/scene"
)

// The size of a face, with the origin at its top-left corner.
const (
	Width  = 60
	Height = 80
)

// An Ink is a colour by its role. A theme says what it looks like.
type Ink int

// The inks.
const (
	Black Ink = iota
	Red
	Green
	Blue
	Flower
	Season
	Paper // for drawing on another ink
	Inks  // how many there are
)

// A Stroke is a path in one ink.
type Stroke struct {
	Ink  Ink
	Path scene.Path
}

// A drawing joins paths of one ink for as long as the order allows.
type drawing []Stroke

func (d *drawing) add(ink Ink, paths ...scene.Path) {
	if last := len(*d) - 1; last >= 0 && (*d)[last].Ink == ink {
		(*d)[last].Path = append((*d)[last].Path, slices.Concat(paths...)...)
	} else {
		*d = append(*d, Stroke{ink, slices.Concat(paths...)})
	}
}

var standard = sync.OnceValue(func() map[string]drawing {
	all := map[string]drawing{}
	for _, face := range faces.All() {
		var d drawing
		switch rank := int(face[0] - '0'); face[1] {
		case 'm':
			d.characters(rank)
		case 'p':
			d.dots(rank)
		case 's':
			d.bamboo(rank)
		case 'z':
			d.honour(rank)
		case 'f':
			d.bonus(rank)
		}
		all[face] = d
	}
	return all
})

// index is the corner mark for those who can't read the face.
func (d *drawing) index(ink Ink, label byte) {
	d.add(ink, Word(string(label), 13).Centred().At(9.5, 10))
}

func character(from string, number int, width, height, bolder float64) scene.Path {
	return tileGlyphs()[[]rune(from)[number-1]].Scaled(width/Em, height/Em).Thickened(bolder).Centred()
}

func (d *drawing) characters(rank int) {
	d.index(Red, '0'+byte(rank))
	d.add(Red, character("萬", 1, 43, 37, 0.25).At(31, 56))
	d.add(Black, character("一二三四五六七八九", rank, 36, 28, 0.75).At(33.5, 21.5))
}

func (d *drawing) honour(rank int) {
	const east, north, white, green, red = 1, 4, 5, 6, 7
	ink := Black
	label := "ESWNPFC"[rank-east]
	switch rank {
	case white:
		d.index(Blue, label)
		frame := func(width, height, line float64) scene.Path {
			return append(
				scene.Box(width, height, line), scene.Box(width-2*line, height-2*line, 1).Hole()...,
			).At(31, 45.5)
		}
		d.add(Blue, frame(40, 54, 4), frame(27, 41, 1.4))
		for _, corner := range [][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
			d.add(Blue, scene.Box(5.5, 5.5, 0.5).At(31+10*corner[0], 45.5+17*corner[1]))
		}
		return
	case green:
		ink = Green
	case red:
		ink = Red
	}
	if rank <= north {
		d.index(Red, label)
	} else {
		d.index(ink, label)
	}
	d.add(ink, character("東南西北白發中", rank, 50, 55, 0.5).At(30.5, 45))
}
