// Package boardfile reads and writes boards in Mahsmith's own TOML form.
package boardfile

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// Version is the format of a plain board, and NewestVersion that of one with rules or marks.
const (
	Version       = 1
	NewestVersion = 2
)

// FormatName is the Source.Format of a board that this package read.
const FormatName = "toml"

var (
	boardKeys = []string{
		"format", "name", "category", "author", "description", "tags", "order", "deck", "meta", "layer",
	}
	layerKeys = []string{"grid", "tiles"}
)

// A File is a board with the text that it was read from, which it can rewrite.
type File struct {
	// Board is never nil. What could not be read is in its Err and its Source.
	Board *boards.Board

	doc    *tomldoc.Document
	layers []layer

	format    int
	markTable *tomldoc.Node
	marks     map[string]boards.Mark // by letter
	letters   []string               // of each tile as it is written, or empty
}

// A layer is one [[layer]] table. Its keys are nil where left out.
type layer struct {
	table, grid, tiles *tomldoc.Node
	rows               [][]tomldoc.Char
}

// Parse reads the bytes of a board file. The path gives the board its id.
func Parse(path string, data []byte) *File {
	doc := tomldoc.Parse(data)
	id := files.Stem(path)
	f := &File{doc: doc, Board: &boards.Board{
		ID: id, Name: id, Tiles: []boards.Tile{},
		Source: boards.Source{File: path, Format: FormatName, Text: doc.Text},
	}}
	if doc.Err() == nil {
		doc.RefuseNewer(NewestVersion)
	}
	if doc.Err() == nil {
		if err := f.read(); err != nil {
			// A file that exceeds a limit gets only that error.
			doc.Diagnostics = []boards.Diagnostic{boards.Diagnose(err)}
		}
	}
	f.Board.Source.Diagnostics = doc.Diagnostics
	return f
}

// OwnFirst returns a copy of list with the boards from files of this format at the front,
// so that boards.Distinguish leaves them their ids beside the layouts made from them.
func OwnFirst(list []*boards.Board) []*boards.Board {
	isOwn := func(b *boards.Board) bool { return b.Source.Format == FormatName && b.Source.File != "" }
	others := slices.DeleteFunc(slices.Clone(list), isOwn)
	return append(slices.DeleteFunc(slices.Clone(list), func(b *boards.Board) bool { return !isOwn(b) }), others...)
}

// MeantAsBoard tells a board, even a broken one, from TOML files of other
// kinds, such as a deck or another program's settings.
func (f *File) MeantAsBoard() bool {
	foreign := false
	named := len(f.doc.Root.Children) == 0
	for _, entry := range f.doc.Root.Children {
		key := strings.ToLower(entry.Key)
		_, isText := entry.Value.(string)
		if _, slip := spell.Nearest(key, []string{"layer"}); slip && !isText || key == "layer" ||
			slices.Contains(layerKeys, key) {
			return true
		}
		_, slip := spell.Nearest(key, boardKeys)
		foreign = foreign || !slip || key == "meta"
		named = named || key == "name"
	}
	return named && !foreign
}

func (f *File) read() error {
	doc, b := f.doc, f.Board
	fields := doc.Fields(doc.Root, f.keysOfFormat()...)
	b.Name = cmp.Or(doc.String(fields["name"]), b.ID)
	b.Category = doc.String(fields["category"])
	b.Author = doc.String(fields["author"])
	b.Description = doc.String(fields["description"])
	b.Tags = doc.Strings(fields["tags"])
	b.Order = doc.Int(fields["order"])
	b.Deck = doc.String(fields["deck"])
	b.Meta = f.readMeta(fields["meta"])
	f.pointToMeta()
	b.Rules = f.readRules(fields["rules"], fields["slots"])
	f.readMarkTable(fields["marks"])

	if err := f.findLayers(fields["layer"]); err != nil {
		return err
	}
	var found boards.Builder
	f.removeIndentation()
	for z, l := range f.layers {
		if err := f.readGrid(l, z, &found); err != nil {
			return err
		}
		if err := f.readTileList(l, z, &found); err != nil {
			return err
		}
	}
	if err := found.Fill(b); err != nil {
		return err
	}
	f.placeMarks()
	return nil
}

func (f *File) findLayers(list *tomldoc.Node) error {
	const wanted = "a table, begun by [[layer]]"
	tables := []*tomldoc.Node{list}
	if list == nil || !list.IsTable() {
		tables = f.doc.List(list, wanted)
	}
	for z, table := range tables {
		at := f.doc.Place(table.Start)
		if z == boards.MaxLayers {
			return boards.Errorf(boards.CodeLimit, at, "%v", boards.ErrTooManyLayers)
		}
		if !table.IsTable() {
			f.doc.Wants(table, wanted)
			continue
		}
		fields := f.doc.Fields(table, layerKeys...)
		f.pointOutStrayKeys(table)
		l := layer{table: table, grid: fields["grid"], tiles: fields["tiles"]}
		if f.doc.String(l.grid) != "" {
			l.rows = f.splitRows(l.grid)
		}
		f.layers = append(f.layers, l)
		f.Board.Source.Layers = append(f.Board.Source.Layers, at)
	}
	return nil
}

// pointOutStrayKeys explains a board's key that was added at the end, where TOML gives it to the last layer.
func (f *File) pointOutStrayKeys(table *tomldoc.Node) {
	for _, entry := range table.Children {
		at := f.doc.Place(entry.KeyAt)
		i := slices.IndexFunc(f.doc.Diagnostics, func(d boards.Diagnostic) bool { return d.Place == at })
		if key := strings.ToLower(entry.Key); i >= 0 && (slices.Contains(boardKeys, key) || key == "rules") {
			f.doc.Diagnostics[i] = boards.Warningf(
				boards.CodeUnknownKey, at, "%q belongs to the board, and means nothing in a layer", entry.Key,
			).
				WithHint("move it above the first [[layer]]")
		}
	}
}

func (f *File) readTileList(l layer, z int, found *boards.Builder) error {
	for _, item := range f.doc.List(l.tiles, "a list of [x, y] pairs") {
		letter, at := "", item.Start
		if item.IsList() && len(item.Children) == 3 {
			letter, _ = item.Children[2].Value.(string)
			at = item.Children[2].Start
		}
		if !item.IsList() || len(item.Children) != 2 && letter == "" {
			f.doc.Wants(item, "a pair [x, y] in half tiles; the layer gives z")
			continue
		}
		if slices.ContainsFunc(item.Children, isFraction) {
			f.doc.Report(boards.Errorf(
				boards.CodeBadValue, f.doc.Place(item.Start), "a tile's place is two whole numbers",
			).
				WithHint("places count half tiles, so double every x and y: 0.5 becomes 1"))
			continue
		}
		f.noteMark(letter, at)
		tile := boards.Tile{X: f.doc.Int(item.Children[0]), Y: f.doc.Int(item.Children[1]), Z: z}
		if err := found.Add(tile, f.doc.Place(item.Start)); err != nil {
			return err
		}
	}
	return nil
}

func isFraction(n *tomldoc.Node) bool {
	value, isFloat := n.Value.(float64)
	return isFloat && value != math.Trunc(value)
}
