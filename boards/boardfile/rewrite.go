package boardfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// Tiles returns the board's tiles where the file has them, before they were
// moved to x = y = 0.
func (f *File) Tiles() []boards.Tile {
	origin := f.Board.Source.Origin
	tiles := make([]boards.Tile, len(f.Board.Tiles))
	for i, t := range f.Board.Tiles {
		tiles[i] = t.Moved(origin.X, origin.Y)
	}
	return tiles
}

// Tidy returns the file, as UTF-8 if it is Unicode, with every layer a tidy grid and no margin
// around the board. Comments, other keys and the kind of line end stay.
func (f *File) Tidy() ([]byte, error) {
	return f.rewrite(lettered(f.Board.Tiles, f.Board.Marks), f.doc.Style.Plain(), everyLayer)
}

// WithTiles returns the file with other tiles, given in the coordinates of
// Tiles. Rows that stay the same keep their spelling where they can, and so
// does everything else, the encoding included. A tile that stays keeps its mark.
func (f *File) WithTiles(tiles []boards.Tile) ([]byte, error) {
	return f.WithMarkedTiles(tiles, f.Letters())
}

// WithMarkedTiles is WithTiles with the letters of the marked ones, which the file's [marks] must have.
func (f *File) WithMarkedTiles(tiles []boards.Tile, letters map[boards.Tile]string) ([]byte, error) {
	written := make([]letteredTile, len(tiles))
	for i, t := range tiles {
		written[i] = letteredTile{t, letters[t]}
	}
	return f.rewrite(written, f.doc.Style, changedRows)
}

// A letteredTile is a tile as a file has it. Its letter is empty unless it is marked.
type letteredTile struct {
	boards.Tile
	letter string
}

func lettered(tiles []boards.Tile, marks boards.Marks) []letteredTile {
	written := make([]letteredTile, len(tiles))
	for i, t := range tiles {
		written[i] = letteredTile{t, marks.Of(i).Letter}
	}
	return written
}

func placesOf(written []letteredTile) []boards.Tile {
	tiles := make([]boards.Tile, len(written))
	for i, t := range written {
		tiles[i] = t.Tile
	}
	return tiles
}

func (f *File) written() []letteredTile { return lettered(f.Tiles(), f.Board.Marks) }

// A scope says how much of a file is rewritten. Each is the fallback for the
// one before: a first dot changes what spaces mean in every other grid, and
// grids can make a file too large.
type scope int

const (
	changedRows scope = iota
	changedLayers
	everyLayer
	everyLayerSparsely
)

func (f *File) rewrite(tiles []letteredTile, style files.Style, first scope) ([]byte, error) {
	if err := errors.Join(f.Board.Err(), boards.CheckLimits(placesOf(tiles))); err != nil {
		return nil, err
	}
	low, high := boards.Bounds(placesOf(tiles))
	dx, dy := -min(low.X, 0), -min(low.Y, 0)
	if high.Moved(dx, dy).CheckLimit() != nil {
		dx, dy = -low.X, -low.Y
	}
	for i := range tiles {
		tiles[i].Tile = tiles[i].Moved(dx, dy)
	}
	slices.SortStableFunc(tiles, func(a, b letteredTile) int { return a.Compare(b.Tile) })

	var err error
	for how := first; how <= everyLayerSparsely; how++ {
		if how != everyLayerSparsely && gridsSize(tiles) > boards.MaxFileSize {
			continue
		}
		data := style.Encode(f.respell(tiles, how))
		back := Parse(f.Board.Source.File, data)
		err = back.Board.Err()
		if err == nil && slices.Equal(back.written(), tiles) {
			return data, nil
		}
	}
	if err == nil {
		err = errors.New("the tiles would differ")
	}
	return nil, fmt.Errorf("the rewritten file would not read back as this board: %w", err)
}

func gridsSize(tiles []letteredTile) (size int) {
	for _, layer := range byLayer(tiles, 0) {
		_, high := boards.Bounds(placesOf(layer))
		size += (high.X + 3) * (high.Y/2 + 1)
	}
	return size
}

// An edit replaces a span of the text.
type edit struct {
	tomldoc.Span
	text string
}

func insert(at int, text string) edit { return edit{tomldoc.Span{Start: at, End: at}, text} }

func (f *File) respell(tiles []letteredTile, how scope) string {
	var edits []edit
	old := byLayer(f.written(), len(f.layers))
	for z, layerTiles := range byLayer(tiles, len(f.layers)) {
		if how <= changedLayers && z < len(old) && slices.Equal(old[z], layerTiles) {
			continue
		}
		if how == changedRows && z < len(f.layers) {
			if rows := f.replaceRows(f.layers[z], old[z], layerTiles); rows != nil {
				edits = append(edits, rows...)
				continue
			}
		}
		key, value := spellLayer(layerTiles, how == everyLayerSparsely)
		if z < len(f.layers) {
			edits = append(edits, f.replaceLayer(f.layers[z], key, value)...)
		} else {
			edits = append(edits, f.appendLayer(z, key+" = "+value)...)
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return a.Start - b.Start })
	var out strings.Builder
	done := 0
	for _, e := range edits {
		out.WriteString(f.doc.Text[done:max(e.Start, done)] + e.text)
		done = max(e.End, done)
	}
	text := out.String() + f.doc.Text[done:]
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text
}

func (f *File) isInline(l layer) bool { return f.doc.Text[l.table.Start] == '{' }

// replaceLayer leaves a layer with the one given entry in place of its grid and tiles.
func (f *File) replaceLayer(l layer, key, value string) []edit {
	kept, dropped := l.grid, l.tiles
	if kept == nil {
		kept, dropped = dropped, nil
	}
	entry := key + " = " + value
	switch {
	case kept == nil && f.isInline(l) && len(l.table.Children) > 0:
		return []edit{insert(l.table.Start+1, entry+", ")}
	case kept == nil && f.isInline(l):
		return []edit{insert(l.table.Start+1, entry)}
	case kept == nil:
		return []edit{insert(f.doc.LineEnd(l.table.End), "\n"+entry)}
	}
	span := tomldoc.Span{Start: kept.KeyAt, End: kept.End}
	edits := []edit{{span, f.commentsIn(span) + entry}}
	if dropped != nil {
		edits = append(edits, f.dropEntry(dropped))
	}
	return edits
}

// commentsIn rescues the comments from inside a list that is being replaced.
func (f *File) commentsIn(span tomldoc.Span) string {
	var lines strings.Builder
	for _, comment := range f.doc.Comments {
		if span.Start <= comment.Start && comment.End <= span.End {
			lines.WriteString(f.doc.Text[comment.Start:comment.End] + "\n")
		}
	}
	return lines.String()
}

func (f *File) dropEntry(entry *tomldoc.Node) edit {
	text := f.doc.Text
	span := tomldoc.Span{Start: entry.KeyAt, End: entry.End}
	comments := f.commentsIn(span)
	before := strings.TrimRight(text[:span.Start], " \t")
	after := strings.TrimLeft(text[span.End:], " \t")
	span.End = len(text) - len(after)
	switch {
	case strings.HasPrefix(after, ","):
		span.End++
	case strings.HasSuffix(before, ","):
		span.Start = len(before) - 1
	case strings.HasPrefix(after, "\n"):
		span = tomldoc.Span{Start: len(before), End: span.End + 1}
	}
	return edit{span, comments}
}

// appendLayer adds layer z, in the same form as the file's last one.
func (f *File) appendLayer(z int, entry string) []edit {
	text := f.doc.Text
	gap := "\n"
	if z == len(f.layers) && text != "" && !strings.HasSuffix(text, "\n") {
		gap = "\n\n"
	}
	added := insert(len(text), gap+"[[layer]]\n"+entry+"\n")
	if len(f.layers) == 0 {
		return []edit{added}
	}
	last := f.layers[len(f.layers)-1]
	switch header := text[last.table.Start:last.table.End]; {
	case f.isInline(last):
		return []edit{insert(last.table.End, ", { "+entry+" }")}
	case z == len(f.layers) && !strings.HasPrefix(header, "[["):
		return []edit{{last.table.Span, "[[layer]]"}, added}
	}
	return []edit{added}
}
