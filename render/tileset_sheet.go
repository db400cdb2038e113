package render

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/render/internal/picture"
)

// readSheet takes the tileset's pictures from one file, in place of those in its folder.
func (r *tilesetReader) readSheet() error {
	r.sheet = files.Beside(r.dir, r.String(r.fields["sheet"]))
	r.found = map[string]string{}
	r.sheetFiles = []string{r.sheet}
	if !files.Exists(r.sheet) {
		r.Refuse(r.fields["sheet"], "there is no file %s", r.sheet)
		return nil
	}
	if formatOf(r.sheet) == "json" {
		return r.readAtlas()
	}
	sheet, err := picture.ReadSheet(r.sheet)
	switch {
	case err != nil:
		return err
	case r.fields["grid"] != nil && r.fields["order"] != nil:
		r.readGrid(sheet)
	case r.fields["grid"] != nil || r.fields["order"] != nil || !sheet.IsSVG():
		r.Refuse(r.fields["sheet"], "a sheet of cells needs both grid and order, as in %s", gridExample)
	default:
		for _, id := range sheet.IDs() {
			read := func() (*picture.File, error) { return sheet.ByID(id) }
			r.addPart(id, read)
			if name := illustratorName(id); name != id && r.part(name) == "" {
				r.addPart(name, read)
			}
		}
	}
	return nil
}

var (
	escapedLetter = regexp.MustCompile(`_x[0-9A-F]{2}_`)
	leadingDigit  = regexp.MustCompile(`^_(\d)`)
)

// illustratorName returns the name of the layer that Illustrator has made an id from: it writes 1m as _x31_m or _1m.
func illustratorName(id string) string {
	id = leadingDigit.ReplaceAllString(id, "$1")
	return escapedLetter.ReplaceAllStringFunc(id, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:4], 16, 8) // the pattern has made sure
		return string(rune(code))
	})
}

const gridExample = `grid = [9, 5] and order = "1-9m 1-9p 1-9s 1-7z - - 1-8f"`

func (r *tilesetReader) partPath(name string) string { return r.sheet + "#" + name }

// addPart makes a picture of the sheet known by its name, and by the name without its folder.
func (r *tilesetReader) addPart(name string, read func() (*picture.File, error)) {
	r.faces.parts[r.partPath(name)] = read
	r.found[pictureKey(name)] = r.partPath(name)
	short := pictureKey(filepath.Base(name))
	rival := strings.TrimPrefix(r.found[short], r.partPath(""))
	switch {
	case rival == "":
		r.found[short] = r.partPath(name)
	case pictureKey(rival) != short && pictureKey(rival) != pictureKey(name):
		// Which one is meant matters only if the short name is ever used.
		r.found[short] = r.partPath(short)
		r.faces.parts[r.partPath(short)] = ambiguousPart(rival, name)
	}
}

func ambiguousPart(one, other string) func() (*picture.File, error) {
	return func() (*picture.File, error) {
		return nil, fmt.Errorf("both %q and %q have this name; say under [faces] which one is meant", one, other)
	}
}

var faceRange = regexp.MustCompile(`^(\d)-(\d)(\pL)$`)

// order returns a name for each cell, or "-" for one that is not used.
func (r *tilesetReader) order() (names []string) {
	node := r.fields["order"]
	var words []string
	if node.IsList() {
		words = r.Strings(node)
	} else {
		words = strings.Fields(strings.ReplaceAll(r.String(node), ",", " "))
	}
	for _, word := range words {
		found := faceRange.FindStringSubmatch(word)
		if found == nil || found[1] > found[2] {
			names = append(names, cmp.Or(word, "-"))
			continue
		}
		for digit := found[1][0]; digit <= found[2][0]; digit++ {
			names = append(names, string(digit)+found[3])
		}
	}
	return names
}

func (r *tilesetReader) readGrid(sheet *picture.Sheet) {
	grid, names := r.numbers("grid", 1, 1), r.order()
	columns, rows := int(grid[0]), int(grid[1])
	margin, spacing := r.numbers("margin", 0)[0], r.numbers("spacing", 0)[0]
	width := (sheet.Width-2*margin+spacing)/grid[0] - spacing
	height := (sheet.Height-2*margin+spacing)/grid[1] - spacing
	switch {
	case min(columns, rows) < 1 || float64(columns) != grid[0] || float64(rows) != grid[1]:
		r.Wants(r.fields["grid"], "[columns, rows], in whole numbers")
	case len(names) > columns*rows:
		r.Refuse(r.fields["order"], "the order names %d cells, and the grid has %d", len(names), columns*rows)
	case min(width, height) <= 0 || !sheet.IsSVG() && (width != float64(int(width)) || height != float64(int(height))):
		r.Refuse(r.fields["grid"], "a sheet of %g by %g does not divide into %d by %d cells, which would be %.2f by "+
			"%.2f; check the grid, or give margin and spacing", sheet.Width, sheet.Height, columns, rows, width, height)
	}
	for i, name := range names {
		if name == "-" || r.Err() != nil {
			continue
		}
		if r.faces.parts[r.partPath(name)] != nil {
			r.Refuse(r.fields["order"], "the order has %s twice; write - for a cell that is not used", name)
		}
		x, y := margin+float64(i%columns)*(width+spacing), margin+float64(i/columns)*(height+spacing)
		r.addPart(name, func() (*picture.File, error) { return sheet.Cell(x, y, width, height) })
	}
}

// A packedPage is one picture of a TexturePacker atlas, with its frames by name or in a list.
type packedPage struct {
	Image    string
	Frames   json.RawMessage
	Meta     struct{ Image string }
	Textures []packedPage // in Phaser's atlas of several pictures
}

type packedFrame struct {
	Filename                            string
	Rotated                             bool
	Frame, SpriteSourceSize, SourceSize struct{ X, Y, W, H int }
}

func (p packedPage) frames() (list []packedFrame, err error) {
	if !strings.HasPrefix(string(p.Frames), "{") {
		err = json.Unmarshal(p.Frames, &list)
		return list, err
	}
	var byName map[string]packedFrame
	err = json.Unmarshal(p.Frames, &byName)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		frame := byName[name]
		frame.Filename = name
		list = append(list, frame)
	}
	return list, err
}

func (f packedFrame) unpacked() picture.Frame {
	size := image.Pt(f.Frame.W, f.Frame.H)
	if f.Rotated { // the frame gives its size upright
		size = image.Pt(size.Y, size.X)
	}
	return picture.Frame{
		Area:     image.Rectangle{Max: size}.Add(image.Pt(f.Frame.X, f.Frame.Y)),
		IsTurned: f.Rotated,
		Size:     image.Pt(cmp.Or(f.SourceSize.W, f.Frame.W), cmp.Or(f.SourceSize.H, f.Frame.H)),
		Offset:   image.Pt(f.SpriteSourceSize.X, f.SpriteSourceSize.Y),
	}
}

func (r *tilesetReader) readAtlas() error {
	data, err := files.Read(r.sheet)
	if err != nil {
		return err
	}
	text, _ := files.Decode(data)
	var atlas packedPage
	if err := json.Unmarshal([]byte(text), &atlas); err != nil {
		return files.ExplainJSON(err)
	}
	pages := atlas.Textures
	if pages == nil {
		pages = []packedPage{atlas}
	}
	for _, page := range pages {
		frames, err := page.frames()
		if err != nil || page.Image+page.Meta.Image == "" {
			return errors.New(`this is not a TexturePacker atlas, which has "frames" and names its "image"`)
		}
		path := files.Beside(filepath.Dir(r.sheet), cmp.Or(page.Image, page.Meta.Image))
		r.sheetFiles = append(r.sheetFiles, path)
		read := sync.OnceValues(func() (*picture.Sheet, error) { return picture.ReadSheet(path) })
		for _, frame := range frames {
			r.addPart(frame.Filename, func() (*picture.File, error) {
				sheet, err := read()
				if err != nil {
					return nil, fmt.Errorf("%s: %w", path, err)
				}
				return sheet.Frame(frame.unpacked())
			})
		}
	}
	return nil
}

// part returns the picture of the sheet that has a name, or "".
func (r *tilesetReader) part(name string) string {
	if r.faces.parts[r.partPath(name)] != nil {
		return r.partPath(name)
	}
	return r.found[pictureKey(name)]
}

func (r *tilesetReader) suggestPart(name string) string {
	var names []string
	for _, path := range slices.Sorted(maps.Keys(r.faces.parts)) {
		names = append(names, strings.TrimPrefix(path, r.partPath("")))
	}
	return spell.Suggest(name, names)
}

// notSettings says what to write for a sheet that was given in place of a tileset, or returns nil.
func notSettings(path string) error {
	kind, rest := "a picture", ", "+gridExample
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case extension == ".json":
		kind, rest = "an atlas", ""
	case strings.HasPrefix(extension, ".svg"):
		rest += `; if its faces have ids, write lines such as 1m = "CHARACTER_1" under [faces] in place of those two`
	case !slices.Contains(picture.Extensions, extension):
		return nil
	}
	return fmt.Errorf("tileset %s: this is %s, and a tileset is a folder or a file of settings. Give a %s that lies "+
		"beside it and has sheet = %q%s", path, kind, TilesetName, filepath.Base(path), rest)
}
