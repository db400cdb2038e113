package formats

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/formats/internal/level"
	"github.com/mahsmith/mahsmith/boards/formats/internal/tiled"
	"github.com/mahsmith/mahsmith/boards/spell"
)

// Write is like the package's Write. JSON and CSV come out in the options' columns and unit.
func (o Options) Write(b *boards.Board, formatName string) (*Export, error) {
	if formatName == TiledFormat || formatName == TiledJSONFormat {
		return writeMap(b, formatName)
	}
	if formatName != JSONFormat && formatName != CSVFormat {
		return Write(b, formatName)
	}
	parsed, err := o.parsed()
	if err := cmp.Or(b.Err(), err); err != nil {
		return nil, err
	}
	if parsed.Grid {
		parsed.Columns = nil
		o.Columns = ""
	}
	w := levelWriter{Options: parsed.Options, size: cmp.Or(parsed.size, level.Half), tiles: inSourceOrder(b)}
	out := &Export{Files: []File{{Name: boards.SafeID(b.ID) + "." + formatName}}}
	if formatName == JSONFormat {
		out.Files[0].Data = w.json(b)
	} else {
		out.Files[0].Data = w.csv()
	}
	o = Options{Columns: o.Columns, Chosen: true}
	isReadBack := o.readsBack(out, b)
	if !isReadBack && formatName == CSVFormat && w.size == level.Half {
		header, rows, _ := strings.Cut(string(out.Files[0].Data), "\n")
		out.Files[0].Data = []byte(strings.NewReplacer("x", "half_x", "y", "half_y").Replace(header) + "\n" + rows)
		isReadBack = o.readsBack(out, b)
	}
	if !isReadBack {
		o.Unit = w.size.String()
		out.warn("the size of a tile is not plain from the file, so read it with --unit %s", o.Unit)
		isReadBack = o.readsBack(out, b)
	}
	if !isReadBack {
		return nil, fmt.Errorf("the %s file would not read back as this board, which needs tiles on its first layer, "+
			"and in CSV a column z for any others", formatName)
	}
	out.warnOfLost(b, formatName)
	return out, nil
}

func (o Options) readsBack(out *Export, b *boards.Board) bool {
	back := o.Read(out.Files[0].Name, out.Files[0].Data)
	return len(back) == 1 && slices.Equal(back[0].Tiles, b.Tiles)
}

func writeMap(b *boards.Board, formatName string) (*Export, error) {
	if b.Err() != nil {
		return nil, b.Err()
	}
	write, extension := tiled.TMX, ".tmx"
	if formatName == TiledJSONFormat {
		write, extension = tiled.JSON, ".tmj"
	}
	data, err := write(b)
	if err != nil {
		return nil, err
	}
	out := &Export{Files: []File{{boards.SafeID(b.ID) + extension, data}}}
	if !(Options{}).readsBack(out, b) {
		return nil, errors.New("the map would not read back as this board, which needs tiles on its first layer, " +
			"no two in one place, and a map of at most 1 MiB")
	}
	for _, name := range []string{tiled.PlainPicture, tiled.MarkedPicture} {
		if bytes.Contains(data, []byte(name)) {
			out.Files = append(out.Files, File{name, tiled.Picture(name)})
		}
	}
	lost := *b
	lost.Marks = nil
	out.warnOfLost(&lost, "a map")
	if tiles := b.Marks.Where(func(m boards.Mark) bool { return m.Meta != nil }); tiles != nil {
		out.warn("a map can't hold the meta of marks, so that of %s is left out", spell.Count(len(tiles), "tile"))
	}
	return out, nil
}

// inSourceOrder keeps a level file's order, since games key saved state on it.
func inSourceOrder(b *boards.Board) []boards.Tile {
	tiles := slices.Clone(b.Tiles)
	if IsLevel(b) && len(b.Source.Order) == len(tiles) {
		for index, place := range b.Source.Order {
			tiles[place] = b.Tiles[index]
		}
	}
	return tiles
}

type levelWriter struct {
	level.Options
	size  level.Size
	tiles []boards.Tile
}

// values gives a column that is no part of the position the tile's number.
func (w levelWriter) values(number int, columns []level.Axis) (texts []string) {
	t := w.tiles[number]
	values := [...]float64{
		float64(t.X) * w.size[level.X] / 2, float64(t.Y) * w.size[level.Y] / 2, float64(t.Z), float64(number),
	}
	for _, axis := range columns {
		texts = append(texts, level.Digits(values[axis]))
	}
	return texts
}

var usualColumns = []level.Axis{level.X, level.Y, level.Z}

func (w levelWriter) csv() []byte {
	columns := w.Columns
	if columns == nil {
		columns = usualColumns
	}
	var header []string
	for _, axis := range columns {
		header = append(header, [...]string{"x", "y", "z", "id"}[axis])
	}
	lines := []string{strings.Join(header, ",")}
	for number := range w.tiles {
		lines = append(lines, strings.Join(w.values(number, columns), ","))
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}

// json has an object for each tile, or with columns a list. Columns without z give a list of those for each layer.
func (w levelWriter) json(b *boards.Board) []byte {
	var items []string
	layers := make([][]string, b.Layers())
	for number, t := range w.tiles {
		v := w.values(number, usualColumns)
		item := fmt.Sprintf(`{"x": %s, "y": %s, "z": %s}`, v[0], v[1], v[2])
		if w.Columns != nil {
			item = "[" + strings.Join(w.values(number, w.Columns), ", ") + "]"
		}
		items = append(items, item)
		layers[t.Z] = append(layers[t.Z], item)
	}
	if w.Columns != nil && !slices.Contains(w.Columns, level.Z) {
		items = nil
		for _, layer := range layers {
			items = append(items, "["+strings.Join(layer, ", ")+"]")
		}
	}
	out := []byte("{\n")
	for _, field := range [][2]string{
		{"name", b.Name}, {"author", b.Author}, {"category", b.Category}, {"unit", w.size.String()},
	} {
		if quoted, _ := json.Marshal(field[1]); field[1] != "" { // any text can be encoded
			out = fmt.Appendf(out, "  %q: %s,\n", field[0], quoted)
		}
	}
	return fmt.Appendf(out, "  \"tiles\": [\n    %s\n  ]\n}\n", strings.Join(items, ",\n    "))
}
