package render

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/render/internal/art"
	"github.com/mahsmith/mahsmith/render/internal/picture"
	"github.com/mahsmith/mahsmith/render/scene"
)

// TilesetName is the optional file of settings in a tileset's folder.
const TilesetName = "tileset.toml"

// A TilesetError is a fault in a tileset's settings. It wraps a boards.Diagnostic.
type TilesetError struct {
	File string
	Err  error
}

func (e *TilesetError) Error() string { return fmt.Sprintf("%s: %v", e.File, e.Err) }
func (e *TilesetError) Unwrap() error { return e.Err }

// ReadTileset takes a folder of pictures, or a file of settings.
func ReadTileset(path string) (*Tileset, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("tileset %s: %w", path, files.Cause(err))
	}
	dir, settings := filepath.Dir(path), path
	if info.IsDir() {
		dir, settings = path, filepath.Join(path, TilesetName)
	}
	if err := notSettings(settings); err != nil {
		return nil, err
	}
	data, err := files.Read(settings)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, &TilesetError{settings, err}
	}
	r := &tilesetReader{Document: tomldoc.Parse(data), dir: dir, named: map[string]string{}, found: picturesIn(dir)}
	r.faces = &fileFaces{name: path, pathOf: r.pathOf, parts: map[string]func() (*picture.File, error){}}
	r.fields = r.Settings(1, "body", "width", "height", "top", "face", "offset", "faces",
		"sheet", "grid", "order", "margin", "spacing")
	t, err := r.read()
	if r.Err() != nil {
		return nil, &TilesetError{settings, r.Err()}
	}
	if err != nil {
		return nil, err
	}
	t.files = slices.Concat(t.files, slices.Collect(maps.Values(r.named)), slices.Collect(maps.Values(r.found)))
	t.files = append(slices.DeleteFunc(t.files, func(path string) bool { return r.faces.parts[path] != nil }),
		r.sheetFiles...)
	if data != nil {
		t.files = append(t.files, settings)
	}
	t.files = slices.Compact(slices.Sorted(slices.Values(t.files)))
	return t, nil
}

type tilesetReader struct {
	*tomldoc.Document
	dir    string
	fields map[string]*tomldoc.Node
	named  map[string]string // paths by face, from the settings
	found  map[string]string // paths by pictureKey
	faces  *fileFaces

	sheet      string   // the path of the one file that holds the pictures, if there is one
	sheetFiles []string // that file, and the pictures that it names
}

// pictureKey is the same for a face and for its file, however a file system spells that.
func pictureKey(name string) string {
	name = strings.ToLower(norm.NFC.String(name))
	if rankOf(name) >= 0 {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return boards.SafeID(name)
}

// rankOf is lower for the better format, and negative for a file that is no picture.
func rankOf(path string) int { return slices.Index(picture.Extensions, "."+formatOf(path)) }

func picturesIn(dir string) map[string]string {
	found := map[string]string{}
	files.Walk(dir, func(path string, _ error) {
		name, _ := filepath.Rel(dir, path) // the walk began there
		key := pictureKey(name)
		if rankOf(path) >= 0 && (found[key] == "" || rankOf(path) < rankOf(found[key])) {
			found[key] = path
		}
	})
	return found
}

// riichiName is what sets that were made for the Japanese game call a face.
func riichiName(face string) string {
	if !slices.Contains(faces.Plain(), face) {
		return face
	}
	if face[1] == 'z' {
		return []string{"ton", "nan", "shaa", "pei", "haku", "hatsu", "chun"}[face[0]-'1']
	}
	return map[byte]string{'m': "man", 'p': "pin", 's': "sou"}[face[1]] + face[:1]
}

func (r *tilesetReader) pathOf(face string) string {
	return cmp.Or(r.named[norm.NFC.String(face)], r.found[pictureKey(face)], r.found[riichiName(face)])
}

// file reads the name of a picture, with or without its extension.
func (r *tilesetReader) file(node *tomldoc.Node) string {
	name := r.String(node)
	path := files.Beside(r.dir, name)
	if r.sheet != "" && r.part(name) != "" {
		return r.part(name)
	}
	candidates := []string{path}
	for _, extension := range picture.Extensions {
		candidates = append(candidates, path+extension)
	}
	for _, candidate := range append(candidates, r.found[pictureKey(name)]) {
		if files.Exists(candidate) {
			return candidate
		}
	}
	if r.sheet != "" {
		r.Refuse(node, "%s has no picture called %q%s", r.sheet, name, r.suggestPart(name))
	} else {
		r.Refuse(node, "there is no picture %s", path)
	}
	return ""
}

func (r *tilesetReader) numbers(key string, otherwise ...float64) []float64 {
	node := r.fields[key]
	if node == nil {
		return otherwise
	}
	nodes, kind := []*tomldoc.Node{node}, "a number"
	if len(otherwise) > 1 {
		nodes, kind = node.Children, fmt.Sprintf("a list of %d numbers", len(otherwise))
	}
	var list []float64
	for _, item := range nodes {
		if value, err := strconv.ParseFloat(fmt.Sprint(item.Value), 64); err == nil && math.Abs(value) < 1e6 {
			list = append(list, value)
		}
	}
	if len(list) != len(otherwise) || len(list) != len(nodes) {
		r.Wants(node, kind)
		return otherwise
	}
	return list
}

func (r *tilesetReader) read() (*Tileset, error) {
	if r.fields["sheet"] != nil {
		if err := r.readSheet(); err != nil {
			return nil, fmt.Errorf("%s: %w", r.sheet, err)
		}
	}
	idle := cmp.Or(r.fields["grid"], r.fields["order"], r.fields["margin"], r.fields["spacing"])
	if idle != nil && r.sheet == "" {
		r.Refuse(idle, `%s is for a sheet; name that, as in sheet = "tiles.png"`, idle.Key)
	}
	if table := r.fields["faces"]; table != nil && !table.IsTable() {
		r.Wants(table, `a table, with lines such as 1m = "one.png"`)
	} else if table != nil {
		for _, node := range table.Children {
			r.named[norm.NFC.String(node.Key)] = r.file(node)
		}
	}
	bodyPath := cmp.Or(r.found["body"], r.found["front"])
	if r.fields["body"] != nil {
		bodyPath = r.file(r.fields["body"])
	}
	t := &Tileset{faces: r.faces}
	if bodyPath != "" {
		body, err := r.faces.read(bodyPath)
		if err != nil {
			return nil, err
		}
		t.files = []string{bodyPath}
		r.lay(t, body, body.Width, body.Height)
		return t, nil
	}
	// Without a body, any face tells whether the pictures are of whole tiles, which then give their shape.
	anyFace := slices.Concat(slices.Sorted(maps.Values(r.named)), slices.Sorted(maps.Values(r.found)))
	if len(anyFace) == 0 {
		return nil, fmt.Errorf("the tileset %s has no PNG, SVG, WebP, GIF or JPEG files", r.faces.name)
	}
	sample, err := r.faces.read(cmp.Or(r.pathOf("1m"), anyFace[0]))
	if err != nil {
		return nil, err
	}
	t.solid = sample.IsSolid() && r.fields["face"] == nil
	if t.solid {
		r.lay(t, nil, sample.Width, sample.Height)
	} else {
		r.lay(t, nil, sample.Height*art.Width/art.Height, sample.Height)
	}
	return t, nil
}

// lay turns the settings, which are in the pictures' pixels, into scene units, in which a top is 60 wide.
func (r *tilesetReader) lay(t *Tileset, body *picture.File, wholeWidth, wholeHeight float64) {
	width, height := r.numbers("width", wholeWidth)[0], r.numbers("height", wholeHeight)[0]
	if width <= 0 || height < width/4 || height > 4*width {
		r.Refuse(cmp.Or(r.fields["height"], r.fields["width"], r.Root), "a tile of %g by %g is too narrow or too flat",
			width, height)
		return
	}
	t.HalfWidth = HalfWidth
	t.HalfHeight = int(math.Round(HalfWidth * height / width))
	across, down := 2*HalfWidth/width, float64(2*t.HalfHeight)/height
	offset := []float64{-DepthX / across, -DepthY / across}
	if body != nil {
		top := r.numbers("top", 0, 0)
		t.body = &scene.Print{
			Picture: body,
			X:       -top[0] * across,
			Y:       -top[1] * down,
			Width:   body.Width * across,
			Height:  body.Height * down,
		}
		t.sides = body.Width > width+1 || body.Height > height+1
		if t.sides { // a higher tile stands on this one's top, so it is offset by as much as the sides stick out
			offset = []float64{2*top[0] + width - body.Width, 2*top[1] + height - body.Height}
		}
	}
	offset = r.numbers("offset", offset...)
	if math.Abs(offset[0]) > width/2 || math.Abs(offset[1]) > height/2 {
		r.Refuse(cmp.Or(r.fields["offset"], r.fields["width"], r.Root), "layers can be offset by at most half a tile")
	}
	t.DepthX, t.DepthY = int(math.Round(-offset[0]*across)), int(math.Round(-offset[1]*down))
	margin := 0.08
	if t.solid {
		margin = 0.012
	}
	face := r.numbers("face", margin*width, margin*height, (1-2*margin)*width, (1-2*margin)*height)
	if min(face[2], face[3]) <= 0 ||
		max(face[2]/width, face[3]/height, math.Abs(face[0])/width, math.Abs(face[1])/height) > 2 {
		r.Wants(r.fields["face"], "[x, y, width, height], on the tile's top")
	}
	r.faces.box = scene.Print{X: face[0] * across, Y: face[1] * down, Width: face[2] * across, Height: face[3] * down}
}
