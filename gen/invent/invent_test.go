package invent_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/rate"
	"github.com/mahsmith/mahsmith/validate"
)

func invented(t testing.TB, r invent.Request, count int) (all []*boards.Board) {
	t.Helper()
	v, err := invent.New(r)
	for seed := 0; err == nil && seed < count; seed++ {
		var b *boards.Board
		b, err = v.Board(t.Context(), random.Seed(seed))
		all = append(all, b)
	}
	if err != nil {
		t.Fatalf("%+v: %v", r, err)
	}
	seen := map[string]bool{}
	for _, b := range all {
		_, last := boards.Bounds(b.Tiles)
		if len(b.Tiles) != r.Tiles || r.Layers > 0 && b.Layers() != r.Layers || seen[invent.Likeness(b.Tiles)] ||
			(validate.Options{Strict: true}).Board(b).Err() != nil || r.Frame.Portrait && last.X >= last.Y ||
			r.Frame.Width > 0 && last.X >= 2*r.Frame.Width {
			t.Fatalf("%+v: %v", r, b.Tiles)
		}
		seen[invent.Likeness(b.Tiles)] = true
		for _, tile := range b.Tiles {
			for _, quarter := range []boards.Tile{tile, tile.Moved(1, 0), tile.Moved(0, 1), tile.Moved(1, 1)} {
				if tile.Z > 0 && b.Tags[0] != "heaps" && !slices.ContainsFunc(b.Tiles, func(under boards.Tile) bool {
					return under.Z == tile.Z-1 && uint(quarter.X-under.X) < 2 && uint(quarter.Y-under.Y) < 2
				}) {
					t.Fatalf("%+v: %v overhangs in %v", r, tile, b.Tiles)
				}
			}
			if (r.Symmetry == "mirror" || r.Symmetry == "both") &&
				!slices.Contains(b.Tiles, boards.Tile{X: last.X - tile.X, Y: tile.Y, Z: tile.Z}) {
				t.Fatalf("%+v: %v has no twin", r, tile)
			}
		}
	}
	return all
}

func TestRequestsAreMet(t *testing.T) {
	for tiles := 2; tiles <= 200; tiles += 2 {
		invented(t, invent.Request{Tiles: tiles}, 1)
	}
	for _, family := range invent.Families {
		for _, symmetry := range invent.Symmetries {
			invented(t, invent.Request{Tiles: 96, Family: family, Symmetry: symmetry}, 2)
		}
	}
	for layers := 1; layers <= 8; layers++ {
		invented(t, invent.Request{Tiles: 144, Layers: layers, Frame: invent.Frame{Portrait: true}}, 3)
	}
	invented(t, invent.Request{Tiles: 144}, 100)
	invented(t, invent.Request{Tiles: 1440}, 2)
	invented(t, invent.Request{Tiles: 144, Letters: "Hi 5"}, 3)
	invented(t, invent.Request{Tiles: 54, Frame: invent.Frame{Width: 3, Height: 3}}, 1)
	invented(t, invent.Request{Tiles: 144, Frame: invent.Frame{Width: 8, Height: 6}}, 5)
}

func TestDifficulty(t *testing.T) {
	for _, d := range []gen.Difficulty{gen.Easy, gen.Medium, gen.Hard} {
		band := invent.BandFor(d)
		for _, b := range invented(t, invent.Request{Tiles: 120, WinRate: band}, 2) {
			wins, _, _ := rate.Wins(t.Context(), b, rate.Options{Seed: 1e6})
			if wins.Rate*1e4 < float64(band.Low-400) || wins.Rate*1e4 > float64(band.High+400) {
				t.Errorf("%s: %v", d, wins)
			}
		}
	}
}

func TestASilhouetteKeepsItsHole(t *testing.T) {
	for _, inks := range [][2]color.Color{
		{color.White, color.Black}, {color.Black, color.White}, {color.Transparent, color.White},
	} {
		ring := image.NewNRGBA(image.Rect(0, 0, 100, 100))
		for i := range 100 * 100 {
			x, y := i%100, i/100
			ring.Set(x, y, inks[0])
			if 20*20 < (x-50)*(x-50)+(y-50)*(y-50) && (x-50)*(x-50)+(y-50)*(y-50) < 45*45 {
				ring.Set(x, y, inks[1])
			}
		}
		b := invented(t, invent.Request{Tiles: 144, Silhouette: ring}, 1)[0]
		_, last := boards.Bounds(b.Tiles)
		if slices.ContainsFunc(b.Tiles, boards.Tile{X: last.X / 2, Y: last.Y / 2}.Overlaps) ||
			slices.Contains(b.Tiles, boards.Tile{}) {
			t.Errorf("%v: %v", inks, b.Tiles)
		}
	}
}

func TestImpossibleRequestsSayWhy(t *testing.T) {
	for want, r := range map[string]invent.Request{
		"7 is an odd count, so one tile would be left over": {Tiles: 7},
		"144 tiles don't fit a frame of 3 by 3, which holds 54 on 6 layers": {
			Tiles: 144,
			Frame: invent.Frame{Width: 3, Height: 3},
		},
		`spelling "HELLO" takes at least 51 tiles`:                   {Tiles: 20, Letters: "hello"},
		`"É" can't be spelt in tiles; use A to Z, 0 to 9 and spaces`: {Tiles: 20, Letters: "é"},
		"the silhouette is all one colour": {
			Tiles:      20,
			Silhouette: image.NewGray(image.Rect(0, 0, 4, 4)),
		},
	} {
		if _, err := invent.New(r); fmt.Sprint(err) != want {
			t.Error(err)
		}
	}
}
