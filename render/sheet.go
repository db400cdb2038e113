package render

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/render/scene"
)

const padding = 2 // keeps a texture filter from bleeding between frames

// Sheet packs frames into one picture, with an atlas in TexturePacker's JSON
// hash form that calls the picture image. Columns may be 0. No frames give nil.
func Sheet(frames []Frame, columns int, image string) (sheet *scene.Scene, atlas []byte) {
	if len(frames) == 0 {
		return nil, nil
	}
	pages, _ := layOut(frames, columns, math.MaxInt32) // everything fits
	return pages[0].draw(image, nil, nil)
}

// A page is the frames of one sheet, with their places.
type page struct {
	frames        []Frame
	corners       []image.Point
	width, height int
}

// layOut puts frames in rows of equal cells, on as many pages as a limit on the sides needs.
func layOut(frames []Frame, columns, most int) (pages []*page, err error) {
	var cells [2]image.Point // of the usual frames, and of the large ones
	cellOf := func(f Frame) *image.Point {
		if f.Large {
			return &cells[1]
		}
		return &cells[0]
	}
	for _, f := range frames {
		if max(f.Width, f.Height)+2*padding > most {
			return nil, fmt.Errorf("%s is %d by %d pixels, which with its padding does not fit a texture of %d; "+
				"make the size smaller", f.Name, f.Width, f.Height, most)
		}
		*cellOf(f) = image.Pt(max(cellOf(f).X, f.Width+padding), max(cellOf(f).Y, f.Height+padding))
	}
	columns = cmp.Or(columns, int(math.Ceil(math.Sqrt(float64(len(frames)*cells[0].Y)/float64(max(cells[0].X, 1))))))
	p := &page{}
	pages = []*page{p}
	at, inRow := image.Pt(padding, padding), 0
	for i, f := range frames {
		cell := *cellOf(f)
		if i > 0 && (inRow == columns || at.X+cell.X > most || f.Large != frames[i-1].Large) {
			at, inRow = image.Pt(padding, p.height), 0
		}
		if at.Y+cell.Y > most {
			p = &page{}
			pages = append(pages, p)
			at = image.Pt(padding, padding)
		}
		p.frames = append(p.frames, f)
		p.corners = append(p.corners, at)
		p.width = max(p.width, at.X+cell.X)
		p.height = max(p.height, at.Y+cell.Y)
		at.X += cell.X
		inRow++
	}
	return pages, nil
}

// relatedKey lists, in an atlas, those of the other sheets. PixiJS follows it.
const relatedKey = "related_multi_packs"

type object = map[string]any

func (p *page) entry(index int) object {
	f, at := p.frames[index], p.corners[index]
	entry := object{
		"frame":            object{"x": at.X, "y": at.Y, "w": f.Width, "h": f.Height},
		"rotated":          false,
		"trimmed":          false,
		"spriteSourceSize": object{"x": 0, "y": 0, "w": f.Width, "h": f.Height},
		"sourceSize":       object{"w": f.Width, "h": f.Height},
	}
	if f.Tile != nil {
		entry["tile"] = f.Tile
	}
	return entry
}

// texture describes a page as Phaser's multi-atlas does.
func (p *page) texture(picture string) object {
	entries := make([]object, len(p.frames))
	for i, f := range p.frames {
		entries[i] = p.entry(i)
		entries[i]["filename"] = f.Name
	}
	size := object{"w": p.width, "h": p.height}
	return object{"image": picture, "format": "RGBA8888", "size": size, "scale": 1, "frames": entries}
}

func (p *page) draw(picture string, related []string, textures []object) (sheet *scene.Scene, atlas []byte) {
	sheet = &scene.Scene{Title: "Sprite sheet", Background: p.frames[0].Background, Width: p.width, Height: p.height}
	entries := object{}
	for i, f := range p.frames {
		sheet.Place(f.Scene, p.corners[i].X, p.corners[i].Y)
		entries[f.Name] = p.entry(i)
	}
	meta := object{
		"app":     "mahsmith",
		"version": "1",
		"image":   picture,
		"format":  "RGBA8888",
		"size":    object{"w": sheet.Width, "h": sheet.Height},
		"scale":   "1",
	}
	if len(related) > 0 {
		meta[relatedKey] = related
	}
	whole := object{"frames": entries, "meta": meta}
	if len(textures) > 0 {
		whole["textures"] = textures
	}
	atlas, _ = json.Marshal(whole) // plain values always encode
	return sheet, append(atlas, '\n')
}

func atlasBeside(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) + ".json" }

// sheetPath numbers the sheets after the first from 2.
func (r Request) sheetPath(index int) string {
	if index == 0 {
		return r.Out
	}
	extension := filepath.Ext(r.Out)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(r.Out, extension), index+1, extension)
}

// relatedTo refuses a file that is no atlas, and returns the other atlases that one lists.
func (r Request) relatedTo(atlasPath string) ([]string, error) {
	data, err := os.ReadFile(atlasPath)
	var old struct {
		Frames json.RawMessage
		Meta   struct {
			Related []string `json:"related_multi_packs"`
		}
	}
	text, _ := files.Decode(data)
	isAtlas := json.Unmarshal([]byte(text), &old) == nil && old.Frames != nil
	if !isAtlas && !r.Force && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is there already and is no atlas; give --force to overwrite it", atlasPath)
	}
	return old.Meta.Related, nil
}

// saveSheets writes sprite sheets from r.Out on, each with its atlas beside it, and removes those that an earlier
// run needed and this one does not.
func (r Request) saveSheets(done *batch.Outcome, frames []Frame, columns int) error {
	if files.IsStream(r.Out) {
		return fmt.Errorf("an atlas goes beside its sheet, and %s is not a file", r.Out)
	}
	pages, err := layOut(frames, columns, cmp.Or(r.MaxTexture, math.MaxInt32))
	if err != nil {
		return err
	}
	earlier, err := r.relatedTo(atlasBeside(r.Out))
	if err != nil {
		return err
	}
	atlasName := func(index int) string { return filepath.Base(atlasBeside(r.sheetPath(index))) }
	var related []string
	for i := 1; i < len(pages); i++ {
		related = append(related, atlasName(i))
		for _, path := range []string{r.sheetPath(i), atlasBeside(r.sheetPath(i))} {
			if err := files.CheckVacant(path, nil); err != nil && !r.Force && !slices.Contains(earlier, atlasName(i)) {
				return err
			}
		}
	}
	var textures []object
	// A game loads its tiles in one way, however many sheets they need.
	if len(pages) > 1 || slices.ContainsFunc(frames, isTileFrame) {
		for i, p := range pages {
			textures = append(textures, p.texture(filepath.Base(r.sheetPath(i))))
		}
	}
	for i, p := range pages {
		sheet, atlas := p.draw(filepath.Base(r.sheetPath(i)), related, textures)
		related, textures = nil, nil // only the first lists the others, or a loader would go round in a circle
		if err := r.savePicture(done, r.sheetPath(i), sheet); err != nil {
			return err
		}
		if err := r.save(done, atlasBeside(r.sheetPath(i)), atlas); err != nil {
			return err
		}
	}
	for i := len(pages); slices.Contains(earlier, atlasName(i)); i++ {
		_ = os.Remove(r.sheetPath(i)) // one that is left does no harm
		_ = os.Remove(atlasBeside(r.sheetPath(i)))
	}
	return nil
}

// isTileFrame tells a sheet of tiles, which always has the marks, from one of boards.
func isTileFrame(f Frame) bool { return f.Name == MarkPictures()[0] }
