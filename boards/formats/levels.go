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
	"github.com/mahsmith/mahsmith/boards/formats/internal/tiled"
	"github.com/mahsmith/mahsmith/boards/rules"
)

// The formats of level files, in a board's Source. Those that are exported can be written too.
const (
	JSONFormat      = "json"
	CSVFormat       = "csv"
	TiledFormat     = "tiled"      // a map that is read has this format, whichever form it has
	TiledJSONFormat = "tiled-json" // only for writing
	xmlFormat       = "xml"
	yamlFormat      = "yaml"
	textFormat      = "text"
)

// NeedsUnit reports whether a board could not be read for want of Options.Unit.
func NeedsUnit(b *boards.Board) bool {
	return b.Err() != nil && strings.Contains(b.Err().Error(), needsUnit)
}

// NeedsColumns reports whether a board could not be read for want of Options.Columns.
func NeedsColumns(b *boards.Board) bool {
	return b.Err() != nil && strings.Contains(b.Err().Error(), level.NeedsColumns)
}

// Read is like the package's Read, and reads level files as the options say.
func (o Options) Read(path string, data []byte) []*boards.Board {
	if IsProject(path, data) {
		return nil
	}
	text, _ := files.Decode(data[:min(len(data), boards.MaxFileSize)])
	format := syntaxOf(path, text)
	if tiled.Recognises(text) || slices.Contains([]string{".tmx", ".tmj"}, strings.ToLower(filepath.Ext(path))) {
		return readAs(&levels{Options: o, format: TiledFormat}, path, text, len(data))
	}
	if _, fault := storageFault(text); fault != "" && o.Chosen {
		return readAs(&levels{Options: o, format: format}, path, text, len(data))
	}
	var known []*boards.Board
	if format != yamlFormat {
		known = readKnown(path, text, data)
	}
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
	reader := &levels{Options: o, format: format}
	list := readAs(reader, path, text, size)
	isLikely := !reader.isLoose && reader.isLikely
	if reader.hasNone || !o.Chosen && !isLines && !isLikely && !asWritten.MatchString(text) {
		return known
	}
	return list
}

var (
	ownCSV = regexp.MustCompile(`\A(x,y|half_x,half_y),z\n(\d{1,4},\d{1,4},\d{1,2}\n)+\z`)
	// asWritten finds what Write makes, which is a board however odd its shape.
	asWritten = regexp.MustCompile(ownCSV.String() + `|"unit": "(half|whole|[\d.x]+)",\s*"tiles": \[`)
)

// overrulesXmahjongg reports whether lines of numbers say for themselves that they are something else.
func (o Options) overrulesXmahjongg(text string) bool {
	if order := level.HeaderOrder(text); order != nil {
		return !slices.Equal(order, []level.Axis{level.Y, level.X, level.Z}) || o.Unit != ""
	}
	found, err := level.Read(text, level.Options{})
	says := func(words string) bool { return err != nil && strings.Contains(err.Error(), words) }
	return found != nil || says(level.NoBoard) || says(level.NeedsGrid)
}

func mayBeFound(path, text string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return asWritten.MatchString(text) || syntaxOf(path, text) == yamlFormat ||
		slices.Contains([]string{".json", ".jsonl", ".xml", ".csv", ".tsv", ".txt"}, extension) &&
			!level.IsPack(text)
}

func syntaxOf(path, text string) string {
	switch {
	case slices.Contains([]string{".yaml", ".yml", ".asset"}, strings.ToLower(filepath.Ext(path))):
		return yamlFormat
	case level.IsJSON(text):
		return JSONFormat
	case strings.HasPrefix(strings.TrimSpace(text), "<"):
		return xmlFormat
	case strings.EqualFold(filepath.Ext(path), ".csv"):
		return CSVFormat
	}
	return textFormat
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
	if !looksLikeABoard(b.Tiles) {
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
