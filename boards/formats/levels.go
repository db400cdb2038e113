package formats

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats/internal/level"
	"github.com/mahsmith/mahsmith/boards/rules"
)

// The formats of level files, in a board's Source. JSON and CSV can be written too.
const (
	JSONFormat = "json"
	CSVFormat  = "csv"
	xmlFormat  = "xml"
	textFormat = "text"
)

// Options are for the level files that game developers make up for themselves. The zero value is for a file that
// was merely found, in a folder.
type Options struct {
	Columns string // the order of values that have no names, such as "z,x,y"; or "grid" for a map of heights
	Unit    string // "half" or "whole" tiles; worked out if empty
	// Chosen says that the user has named the file. Anything with positions in it is then a board, even a pack.
	Chosen bool
}

// Check refuses columns or a unit that mean nothing.
func (o Options) Check() error {
	_, err := o.parsed()
	return err
}

func (o Options) parsed() (parsed level.Options, err error) {
	parsed.Unit = map[string]level.Unit{"half": level.Half, "whole": level.Whole}[o.Unit]
	if o.Unit != "" && parsed.Unit == 0 {
		return parsed, fmt.Errorf("a unit is half or whole, not %q", o.Unit)
	}
	parsed.Grid = strings.EqualFold(o.Columns, "grid")
	if o.Columns == "" || parsed.Grid {
		return parsed, nil
	}
	var count [level.Ignored + 1]int
	for name := range strings.SplitSeq(o.Columns, ",") {
		axis, _ := level.AxisOf(name)
		parsed.Columns = append(parsed.Columns, axis)
		count[axis]++
	}
	if count[level.X] != 1 || count[level.Y] != 1 || count[level.Z] > 1 ||
		count[level.Ignored] != strings.Count(o.Columns, "_") {
		return parsed, fmt.Errorf(
			"columns are x, y and perhaps z in some order, with _ for any other, as in z,x,y; not %q", o.Columns,
		)
	}
	return parsed, nil
}

// NeedsColumns reports whether a board could not be read for want of Options.Columns.
func NeedsColumns(b *boards.Board) bool {
	return b.Err() != nil && strings.Contains(b.Err().Error(), level.NeedsColumns)
}

// Read is the function of that name, with the options.
func (o Options) Read(path string, data []byte) []*boards.Board {
	if IsProject(path, data) {
		return nil
	}
	text, _ := files.Decode(data[:min(len(data), boards.MaxFileSize)])
	known := readKnown(path, text, data)
	isLines := len(known) == 1 && known[0].Source.Format == xmahjongg{}.game().format
	// A list of numbers can begin as a file of Ace of Penguins does.
	isNumbers := len(known) == 1 && known[0].Err() != nil && known[0].Source.Format == ace{}.game().format &&
		!strings.EqualFold(filepath.Ext(path), ace{}.game().extension)
	if known != nil && !isLines && !isNumbers {
		return known
	}
	if isLines && (o.Columns == "" || !o.Chosen && unsoundness(known[0]) == "") && !o.overrulesXmahjongg(text) {
		warnOfAssumption(known[0])
		return known
	}
	if !o.Chosen && !isLines && !mayBeFound(path, text) {
		return known
	}
	size := len(data)
	if level.IsPack(text) {
		size = 0 // only its head is read
	}
	reader := &levels{Options: o, format: formatOfLevels(path, text)}
	list := readAs(reader, path, text, size)
	isLikely := !reader.isLoose && slices.ContainsFunc(list, looksLikeABoard)
	if reader.hasNone || !o.Chosen && !isLines && !isLikely && !asWritten.MatchString(text) {
		return known
	}
	return list
}

// asWritten finds what Write makes, which is a board however odd its shape.
var asWritten = regexp.MustCompile(`\Ax,y,z\n(\d{1,4},\d{1,4},\d{1,2}\n)+\z|"unit": "(half|whole)",\s*"tiles": \[`)

// overrulesXmahjongg reports whether lines of numbers say for themselves that they are something else.
func (o Options) overrulesXmahjongg(text string) bool {
	if order := level.HeaderOrder(text); order != nil {
		return !slices.Equal(order, []level.Axis{level.Y, level.X, level.Z}) || o.Unit != ""
	}
	found, _ := level.Read(text, level.Options{})
	return found != nil
}

func mayBeFound(path, text string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return asWritten.MatchString(text) ||
		slices.Contains([]string{".json", ".jsonl", ".xml", ".csv", ".tsv", ".txt"}, extension) &&
			!level.IsPack(text)
}

func formatOfLevels(path, text string) string {
	switch {
	case level.IsJSON(text):
		return JSONFormat
	case strings.HasPrefix(strings.TrimSpace(text), "<"):
		return xmlFormat
	case strings.EqualFold(filepath.Ext(path), ".csv"):
		return CSVFormat
	}
	return textFormat
}

// looksLikeABoard tells tiles from a project's other points: they don't overlap, most touch another, and most rest
// on something.
func looksLikeABoard(b *boards.Board) bool {
	const fewest = 4
	g, err := rules.NewGraph(b.Tiles)
	if err != nil || b.Err() != nil || len(b.Tiles) < fewest {
		return false
	}
	touching, resting := 0, 0
	for tile, t := range b.Tiles {
		touching += min(len(g.Left[tile])+len(g.Right[tile])+len(g.Above[tile])+len(g.Below[tile]), 1)
		if t.Z == 0 || slices.ContainsFunc(g.Below[tile], func(under int) bool { return b.Tiles[under].Z == t.Z-1 }) {
			resting++
		}
	}
	return 2*touching > len(b.Tiles) && 4*resting > 3*len(b.Tiles)
}

// unsoundness says why lines of three numbers are unlikely to have been meant for xmahjongg, or returns "".
func unsoundness(b *boards.Board) string {
	if b.Err() != nil {
		return ""
	}
	if _, err := rules.NewGraph(b.Tiles); err != nil {
		return "tiles then overlap"
	}
	if len(b.Tiles) != 144 {
		return fmt.Sprintf("that game needs 144 tiles, not %d", len(b.Tiles))
	}
	if (xmahjongg{}).game().admit(b) != nil {
		return "it does not fit that game's field"
	}
	if !looksLikeABoard(b) {
		return "many tiles then hang in the air"
	}
	return ""
}

func warnOfAssumption(b *boards.Board) {
	if why := unsoundness(b); why != "" && level.HeaderOrder(b.Source.Text) == nil {
		b.Source.Diagnostics = append(b.Source.Diagnostics, boards.Warningf(boards.CodeAssumed, boards.Place{},
			"each line was taken for y, x and layer, as xmahjongg has them, though %s; "+
				"say what they are with --columns, such as z,x,y or y,x,z", why))
	}
}
