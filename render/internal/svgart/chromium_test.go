package svgart_test

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/render/internal/svgart"
)

const side, columns = 200, 20

type sample struct {
	name string
	file []byte
}

func sizeOf(d *svgart.Drawing) image.Point {
	scale := side / max(d.Width, d.Height)
	return image.Pt(int(d.Width*scale+0.5), int(d.Height*scale+0.5))
}

// inChromium draws files on one page, each in a cell of a grid.
func inChromium(t *testing.T, files [][]byte, sizes []image.Point) (pictures []*image.RGBA) {
	t.Helper()
	program, err := exec.LookPath(cmp.Or(os.Getenv("MAHSMITH_BROWSER"), "chromium"))
	if err != nil {
		boardtest.Missing(t, "Chromium, on the PATH or in MAHSMITH_BROWSER")
	}
	corner := func(i int) image.Point { return image.Pt(i%columns, i/columns).Mul(side) }
	page := []byte("<!doctype html>")
	for i, file := range files {
		page = fmt.Appendf(page,
			`<img style="position:absolute;left:%dpx;top:%dpx" width=%d height=%d src="data:image/svg+xml;base64,%s">`,
			corner(i).X, corner(i).Y, sizes[i].X, sizes[i].Y, base64.StdEncoding.EncodeToString(file))
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "page.html"), page, 0o666); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update",
		"--no-first-run",
		"--hide-scrollbars", "--force-color-profile=srgb", "--default-background-color=00000000",
		"--user-data-dir=" + filepath.Join(dir, "profile"), "--screenshot=" + filepath.Join(dir, "page.png"),
		fmt.Sprintf("--window-size=%d,%d", columns*side, corner(len(files)).Y+2*side),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	args = append(args, filepath.Join(dir, "page.html"))
	out, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	file, _ := os.Open(filepath.Join(dir, "page.png"))
	defer file.Close()
	whole, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	for i, size := range sizes {
		pictures = append(pictures, image.NewRGBA(image.Rectangle{Max: size}))
		draw.Draw(pictures[i], pictures[i].Rect, whole, corner(i), draw.Src)
	}
	return pictures
}

// wrongShare is the share of pixels with a channel that is clearly outside what the other picture has around there.
// That allows for edges, which no two programs smooth alike.
func wrongShare(ours, theirs *image.RGBA) float64 {
	const tolerance = 16
	isOutside := func(a, b *image.RGBA, x, y int) bool {
		around := image.Rect(x-1, y-1, x+2, y+2).Intersect(b.Rect)
		for channel := range 4 {
			low, high := 255, 0
			for v := around.Min.Y; v < around.Max.Y; v++ {
				for u := around.Min.X; u < around.Max.X; u++ {
					value := int(b.Pix[b.PixOffset(u, v)+channel])
					low, high = min(low, value), max(high, value)
				}
			}
			if value := int(a.Pix[a.PixOffset(x, y)+channel]); value < low-tolerance || value > high+tolerance {
				return true
			}
		}
		return false
	}
	wrong := 0
	for y := range ours.Rect.Dy() {
		for x := range ours.Rect.Dx() {
			if ours.RGBAAt(x, y) != theirs.RGBAAt(x, y) &&
				(isOutside(ours, theirs, x, y) || isOutside(theirs, ours, x, y)) {
				wrong++
			}
		}
	}
	return float64(wrong) / float64(ours.Rect.Dx()*ours.Rect.Dy())
}

// mustDrawAsChromium checks our pixels, and the cleaned file that SVG output embeds.
func mustDrawAsChromium(t *testing.T, samples []sample) {
	t.Helper()
	var files [][]byte
	var sizes []image.Point
	var ours []*image.RGBA
	for _, s := range samples {
		drawing, err := svgart.Parse(s.file)
		if err != nil {
			t.Fatalf("%s: %v", s.name, err)
		}
		size := sizeOf(drawing)
		picture, err := drawing.Draw(size.X, size.Y)
		if err != nil {
			t.Fatalf("%s: %v", s.name, err)
		}
		files, sizes, ours = append(files, s.file, drawing.SVG()), append(sizes, size, size), append(ours, picture)
	}
	theirs := inChromium(t, files, sizes)
	for i, s := range samples {
		drawn, cleaned := wrongShare(ours[i], theirs[2*i]), wrongShare(theirs[2*i+1], theirs[2*i])
		if max(drawn, cleaned) > 0.005 {
			t.Errorf("%s: %.1f%% of the pixels are wrong, and %.1f%% once cleaned\n%.4000s",
				s.name, 100*drawn, 100*cleaned, s.file)
			keepForLooking(t, s.name, ours[i], theirs[2*i])
		}
	}
}

// keepForLooking saves both pictures side by side, in the test's folder for its outputs.
func keepForLooking(t *testing.T, name string, ours, theirs *image.RGBA) {
	both := image.NewRGBA(image.Rect(0, 0, 2*side, side))
	draw.Draw(both, ours.Rect, ours, image.Point{}, draw.Src)
	draw.Draw(both, theirs.Rect.Add(image.Pt(side, 0)), theirs, image.Point{}, draw.Src)
	file, err := os.Create(filepath.Join(t.ArtifactDir(), name+".png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := png.Encode(file, both); err != nil {
		t.Fatal(err)
	}
}
