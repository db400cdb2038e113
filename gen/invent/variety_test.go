package invent_test

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/relief"
	"github.com/mahsmith/mahsmith/gen/invent"
)

func TestABatchKeepsItsDistance(t *testing.T) {
	for _, tiles := range []int{48, 98, 144} {
		var looks []*relief.Look
		bottoms := map[string]bool{}
		for _, b := range invented(t, invent.Request{Tiles: tiles, Frame: invent.Frame{Width: 8, Height: 10}}, 200) {
			look := relief.LookOf(b.Tiles)
			if slices.ContainsFunc(looks, func(other *relief.Look) bool { return look.Distance(other) < relief.Near }) {
				t.Errorf("%d tiles: %s is near an earlier board", tiles, b.ID)
			}
			if _, height := boards.Size(b.Tiles); height > 10 {
				t.Errorf("%d tiles: %s is %v high", tiles, b.ID, height)
			}
			looks = append(looks, look)
			bottom := slices.DeleteFunc(b.Tiles, func(tile boards.Tile) bool { return tile.Z > 0 })
			bottoms[invent.Likeness(bottom)] = true
		}
		if len(bottoms) != 200 {
			t.Errorf("%d tiles: %d bottom layers", tiles, len(bottoms))
		}
	}
}

func TestRingsHaveHoles(t *testing.T) {
	for _, b := range invented(t, invent.Request{Tiles: 96, Family: "rings"}, 20) {
		if relief.Of(b.Tiles).Holes() == 0 {
			t.Errorf("%s is solid", b.ID)
		}
	}
}

func TestALogosDetailIsRaised(t *testing.T) {
	for _, paper := range []color.Color{color.White, color.Transparent} {
		logo := image.NewNRGBA(image.Rect(0, 0, 420, 540))
		for _, part := range []struct {
			box image.Rectangle
			ink color.Color
		}{
			{logo.Rect, paper},
			{logo.Rect.Inset(10), color.NRGBA{255, 230, 0, 255}},
			{image.Rect(10, 10, 210, 270), color.NRGBA{200, 0, 0, 255}},
		} {
			draw.Draw(logo, part.box, image.NewUniform(part.ink), image.Point{}, draw.Src)
		}
		b := invented(t, invent.Request{Tiles: 144, Silhouette: logo, Frame: invent.Frame{Portrait: true}}, 1)[0]
		m := relief.Of(b.Tiles)
		if m.At(m.Width/4, m.Height/4) <= m.At(3*m.Width/4, 3*m.Height/4) {
			t.Errorf("on %v, the red quarter is no higher: %v", paper, b.Tiles)
		}
	}
}

func TestASlashStartsANewLine(t *testing.T) {
	b := invented(t, invent.Request{Tiles: 96, Letters: "20/27"}, 1)[0]
	if width, height := boards.Size(b.Tiles); height < 11 || width > height {
		t.Errorf("%v by %v", width, height)
	}
}

func BenchmarkTwoHundredForAPhone(b *testing.B) {
	for b.Loop() {
		invented(b, invent.Request{Tiles: 144, Frame: invent.Frame{Width: 8, Height: 10}}, 200)
	}
}

func TestSmallEyesBecomeHoles(t *testing.T) {
	face := image.NewNRGBA(image.Rect(0, 0, 300, 300))
	draw.Draw(face, face.Rect.Inset(10), image.NewUniform(color.NRGBA{230, 110, 20, 255}), image.Point{}, draw.Src)
	for _, left := range []int{85, 201} {
		draw.Draw(face, image.Rect(left, 110, left+14, 124), image.Black, image.Point{}, draw.Src)
	}
	for tiles := 64; tiles <= 144; tiles += 16 {
		b := invented(t, invent.Request{Tiles: tiles, Silhouette: face, Frame: invent.Frame{Width: 8, Height: 10}},
			1)[0]
		if holes := relief.Of(b.Tiles).Holes(); holes != 2 {
			t.Errorf("%d tiles have %d holes", tiles, holes)
		}
	}
}

func TestAGlanceIgnoresSize(t *testing.T) {
	glanceOf := func(letter string, tiles int) *relief.Glance {
		return relief.GlanceOf(invented(t, invent.Request{Tiles: tiles, Letters: letter}, 1)[0].Tiles)
	}
	small := glanceOf("H", 24)
	if small.Distance(glanceOf("H", 144)) >= relief.Alike || small.Distance(glanceOf("O", 20)) < relief.Alike {
		t.Error(small.Distance(glanceOf("H", 144)), small.Distance(glanceOf("O", 20)))
	}
}
