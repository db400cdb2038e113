package formats

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/formats/internal/level"
)

// Write is the function of that name. JSON and CSV come out in the options' columns and unit.
func (o Options) Write(b *boards.Board, formatName string) (*Export, error) {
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
	w := levelWriter{Options: parsed, tiles: inSourceOrder(b)}
	out := &Export{Files: []File{{Name: boards.SafeID(b.ID) + "." + formatName}}}
	if formatName == JSONFormat {
		out.Files[0].Data = w.json(b)
	} else {
		out.Files[0].Data = w.csv()
	}
	o.Chosen = true
	o.Unit = cmp.Or(o.Unit, "half")
	if back := o.Read(out.Files[0].Name, out.Files[0].Data); len(back) != 1 || !slices.Equal(back[0].Tiles, b.Tiles) {
		return nil, fmt.Errorf("the %s file would not read back as this board, which needs tiles on its first layer, "+
			"and in CSV a column z for any others", formatName)
	}
	out.warnOfLost(b, formatName)
	return out, nil
}

// inSourceOrder keeps a level file's order, since games key saved state on it.
func inSourceOrder(b *boards.Board) []boards.Tile {
	tiles := slices.Clone(b.Tiles)
	isLevel := slices.Contains([]string{JSONFormat, CSVFormat, xmlFormat, textFormat}, b.Source.Format)
	if isLevel && len(b.Source.Order) == len(tiles) {
		for index, place := range b.Source.Order {
			tiles[place] = b.Tiles[index]
		}
	}
	return tiles
}

type levelWriter struct {
	level.Options
	tiles []boards.Tile
}

// values gives a column that is no part of the position the tile's number.
func (w levelWriter) values(number int, columns []level.Axis) (texts []string) {
	t := w.tiles[number]
	unit := float64(cmp.Or(w.Unit, level.Half))
	for _, axis := range columns {
		texts = append(
			texts,
			fmt.Sprint([...]float64{float64(t.X) / unit, float64(t.Y) / unit, float64(t.Z), float64(number)}[axis]),
		)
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
	unit := [...]string{"half", level.Half: "half", level.Whole: "whole"}[w.Unit]
	for _, field := range [][2]string{
		{"name", b.Name}, {"author", b.Author}, {"category", b.Category}, {"unit", unit},
	} {
		if quoted, _ := json.Marshal(field[1]); field[1] != "" { // any text can be encoded
			out = fmt.Appendf(out, "  %q: %s,\n", field[0], quoted)
		}
	}
	return fmt.Appendf(out, "  \"tiles\": [\n    %s\n  ]\n}\n", strings.Join(items, ",\n    "))
}
