package tiled

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats/internal/level"
)

var (
	tmxStart = regexp.MustCompile(`\A(\s|<[?!][^>]*>)*<map\s[^>]*\btilewidth\s*=`)
	jsonKeys = regexp.MustCompile(`"type"\s*:\s*"(tilelayer|objectgroup)"|"tiledversion"\s*:|"orthogonal"`)
)

// Recognises reports whether a text is meant as a map, damaged or not.
func Recognises(text string) bool {
	return tmxStart.MatchString(text) || strings.Contains(text, `"layers"`) && jsonKeys.MatchString(text)
}

// Read returns a map's tiles, counted in its cells. Each layer of the map that has any is the next one of the board.
func Read(text string) (*level.Level, error) {
	m, err := parse(text)
	if err != nil {
		return nil, err
	}
	if m.Orientation != "" && m.Orientation != "orthogonal" {
		return nil, fmt.Errorf("this map is %.20s, and a board needs an orthogonal one", m.Orientation)
	}
	if min(m.TileWidth, m.TileHeight) <= 0 {
		return nil, errors.New("this map does not give its tilewidth and tileheight")
	}
	r := &reader{tileMap: m, text: text, hasPictures: hasPictures(m.Layers)}
	r.sizes, r.placings = map[level.Size]bool{}, map[placing]bool{}
	r.Level = level.Level{
		Form:   level.Map,
		Cell:   level.Size{m.TileWidth, m.TileHeight},
		Fields: m.Properties.addTo(map[string]string{}),
	}
	if err := r.readLayers(m.Layers, layer{}); err != nil {
		return nil, err
	}
	if r.Spots == nil {
		return nil, errors.New("this map has no tiles")
	}
	r.settleSize()
	if r.outsideSet != "" && len(r.placings) > 1 {
		r.at = max(strings.Index(text, r.outsideSet), 0)
		r.doubt("the tileset %.60q is in a file of its own, which is not read, so its pictures were taken to have "+
			"the usual alignment and no offset; embed it in the map if they have others", r.outsideSet)
	}
	return &r.Level, nil
}

func parse(text string) (*tileMap, error) {
	m := &tileMap{}
	if !strings.HasPrefix(strings.TrimSpace(text), "<") {
		if err := json.Unmarshal([]byte(text), m); err != nil {
			return nil, files.ExplainJSON(err)
		}
		return m, nil
	}
	decoder := level.NewXMLDecoder(text)
	if err := decoder.Decode(m); err != nil {
		return nil, &level.Error{At: int(decoder.InputOffset()), Message: "damaged XML: " + err.Error()}
	}
	return m, nil
}

type reader struct {
	*tileMap
	level.Level
	text        string
	hasPictures bool                // then plain shapes are the designer's notes, and not tiles
	sizes       map[level.Size]bool // of the pictures and shapes that were placed, in cells
	placings    map[placing]bool
	outsideSet  string // the file of a tileset that is used and not embedded
	hasCells    bool
	z           float64
	at          int // where the present layer begins, as nearly as is known
}

// A placing is one way in which pictures were put on the map. A tileset's settings move all those of one alike.
type placing struct {
	firstGID uint32
	isObject bool
}

func (r *reader) noteUse(set tileset, isObject bool) {
	r.placings[placing{set.FirstGID, isObject}] = true
	r.outsideSet = cmp.Or(r.outsideSet, set.Source)
}

// offsetOf returns how far the tileset moves a picture of some size.
func (set tileset) offsetOf(size level.Size) (x, y float64) {
	if set.Offset == nil || min(set.TileWidth, set.TileHeight) <= 0 {
		return 0, 0
	}
	return set.Offset.X * size[0] / set.TileWidth, set.Offset.Y * size[1] / set.TileHeight
}

func hasPictures(layers []layer) bool {
	return slices.ContainsFunc(layers, func(l layer) bool {
		hasTile := func(c chunk) bool {
			gids, _ := l.content().gids(c) // reading will come to any fault
			return slices.ContainsFunc(gids, func(gid uint32) bool { return gid != 0 })
		}
		return hasPictures(l.Layers) || slices.ContainsFunc(l.chunks(), hasTile) ||
			slices.ContainsFunc(l.Objects, func(o object) bool { return o.GID != 0 })
	})
}

func (l layer) chunks() []chunk {
	d := l.content()
	if d.Chunks != nil || d.JSON == nil && d.Tiles == nil && strings.TrimSpace(d.Text) == "" {
		return d.Chunks
	}
	return []chunk{{Width: l.Width, Height: l.Height, cells: d.cells}}
}

func (r *reader) readLayers(layers []layer, group layer) error {
	for _, l := range layers {
		l.OffsetX += group.OffsetX
		l.OffsetY += group.OffsetY
		if isHidden(group.Visible) {
			l.Visible = group.Visible
		}
		if l.Layers != nil {
			r.z = takeLayerNumber(l.Properties.addTo(map[string]string{}), r.z)
		}
		if err := r.readLayers(l.Layers, l); err != nil {
			return err
		}
		r.at = max(strings.Index(r.text, strconv.Quote(l.Name)), 0)
		if err := r.readLayer(l); err != nil {
			return &level.Error{At: r.at, Message: fmt.Sprintf("in the layer %.40q, %v", l.Name, err)}
		}
	}
	return nil
}

func isHidden(visible *bool) bool { return visible != nil && !*visible }

func (r *reader) readLayer(l layer) error {
	before := len(r.Spots)
	z := takeLayerNumber(l.Properties.addTo(map[string]string{}), r.z)
	for _, c := range l.chunks() {
		gids, err := l.content().gids(c)
		if err != nil {
			return err
		}
		for i, gid := range gids {
			if gid == 0 || len(r.Spots) > boards.MaxTiles {
				continue
			}
			// A picture stands on the lower left corner of its cell.
			x := float64(c.X+i%c.Width)*r.TileWidth + l.OffsetX
			y := float64(c.Y+i/c.Width+1)*r.TileHeight + l.OffsetY
			set, data := r.tileOf(gid)
			r.hasCells = true
			size := level.Size{set.TileWidth, set.TileHeight}
			r.noteUse(set, false)
			right, down := set.offsetOf(size)
			r.add(x+right, y+down, z, size, data)
		}
	}
	for _, o := range l.Objects {
		o.X += l.OffsetX
		o.Y += l.OffsetY
		if err := r.readObject(o, z); err != nil {
			return err
		}
	}
	if len(r.Spots) > before {
		r.z = z + 1
	}
	if len(r.Spots) > before && isHidden(l.Visible) {
		r.doubt("the hidden layer %.40q was taken for part of the board", l.Name)
	}
	return nil
}

func (r *reader) doubt(format string, args ...any) {
	r.Doubts = append(r.Doubts, level.Error{At: r.at, Message: fmt.Sprintf(format, args...)})
}

func (r *reader) readObject(o object, z float64) error {
	switch {
	case o.Template != "":
		return fmt.Errorf("object %d comes from a template in another file; detach it in Tiled", o.ID)
	case o.Text != nil:
		return nil
	case o.GID == 0 && r.hasPictures:
		r.doubt("object %d has no picture, so it was not taken for a tile", o.ID)
		return nil
	case o.Rotation != 0:
		return fmt.Errorf("object %d is rotated, and tiles lie straight", o.ID)
	case isHidden(o.Visible):
		r.doubt("the hidden object %d was taken for a tile", o.ID)
	}
	set, data := r.tileOf(o.GID)
	alignment := "topleft"
	if o.GID != 0 {
		alignment = cmp.Or(strings.TrimPrefix(set.Alignment, "unspecified"), "bottomleft")
	}
	x := o.X - o.Width*share(alignment, "left", "right")
	y := o.Y + o.Height*(1-share(alignment, "top", "bottom"))
	data["name"] = o.Name
	data["type"] = cmp.Or(o.Type, o.Class, data["type"])
	o.Properties.addTo(data)
	size := level.Size{o.Width, o.Height}
	r.noteUse(set, true)
	right, down := set.offsetOf(size)
	r.add(x+right, y+down, takeLayerNumber(data, z), size, data)
	return nil
}

// share says how far along one axis of an object the point lies that an alignment names.
func share(alignment, start, end string) float64 {
	switch {
	case strings.Contains(alignment, start):
		return 0
	case strings.Contains(alignment, end):
		return 1
	}
	return 0.5
}

// takeLayerNumber returns the property z or layer, and removes it.
func takeLayerNumber(values map[string]string, otherwise float64) float64 {
	for _, name := range []string{"z", "Z", "layer", "Layer"} {
		if z, err := strconv.Atoi(values[name]); err == nil {
			delete(values, name)
			return float64(z)
		}
	}
	return otherwise
}

// add takes the lower left corner of a tile, in pixels.
func (r *reader) add(x, y, z float64, size level.Size, data map[string]string) {
	r.sizes[level.Size{size[0] / r.TileWidth, size[1] / r.TileHeight}] = true
	inCells := [3]float64{x / r.TileWidth, y / r.TileHeight, z}
	r.Spots = append(r.Spots, level.Spot{Values: inCells, At: r.at, Data: data})
}

// tileOf returns the tileset that a cell's picture is from, and what that says about it.
func (r *reader) tileOf(gid uint32) (set tileset, data map[string]string) {
	const flips = 0xf << 28
	gid &^= flips
	if gid == 0 {
		return set, map[string]string{}
	}
	for _, other := range r.Tilesets {
		if other.FirstGID <= gid && other.FirstGID >= set.FirstGID {
			set = other
		}
	}
	data = map[string]string{"tile": fmt.Sprint(gid)}
	for _, t := range set.Tiles {
		if t.ID == gid-set.FirstGID {
			data["type"] = cmp.Or(t.Type, t.Class)
			t.Properties.addTo(data)
		}
	}
	return set, data
}

// settleSize believes objects that all have one size, and pictures in cells that all fill the same number of them.
// A picture that reaches a little over its cell is showing the tile's thickness.
func (r *reader) settleSize() {
	r.LacksSize = r.outsideSet != ""
	for size := range r.sizes {
		whole := level.Size{math.Trunc(size[0]), math.Trunc(size[1])}
		if len(r.sizes) == 1 && (size == whole || !r.hasCells) && min(size[0], size[1]) > 0 {
			r.Size = size
		}
	}
}
