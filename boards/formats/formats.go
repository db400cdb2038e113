// Package formats reads and writes boards in the layout formats of other
// games, and in our own. A file's format is told by its content.
package formats

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/files"
)

// A format is one game's way to store layouts.
type format interface {
	game() game
	// recognises reports whether text is meant to be in this format, damaged or not.
	recognises(text string) bool
	// read adds the file's layouts to in. Its error spoils the whole file.
	read(in *input) error
	// write is given only boards that fit the game.
	write(b *boards.Board, out *Export) error
}

// foreign is in the order of recognition. PySolFC is first because its lines begin with any name.
var foreign = []format{pysol{}, kyodai{}, kmahjongg{}, kmahjongg{old: true}, gnome{}, mah{}, ace{}, xmahjongg{}}

var levelFormats = []string{JSONFormat, CSVFormat, TiledFormat, TiledJSONFormat}

// Names returns the formats that Write takes.
func Names() []string {
	names := append([]string{boardfile.FormatName}, levelFormats...)
	for _, f := range foreign {
		names = append(names, f.game().format)
	}
	slices.Sort(names[1:])
	return names
}

var layerHeader = regexp.MustCompile(`(?im)^\s*\[\[\s*layer\s*\]\]`)

// Read returns the boards in a file, in order, or none if the file is not meant
// as a layout. A board that could not be read is returned too, with its Err.
func Read(path string, data []byte) []*boards.Board { return Options{}.Read(path, data) }

// ProjectName is the name of a project file.
const ProjectName = "mahsmith.toml"

var anyLayer = regexp.MustCompile(`(?im)^\s*(\[\[?\s*layer\s*\]|layer\s*=)`)

// IsProject reports whether a file is a project's. A board that has that name stays a board.
func IsProject(path string, data []byte) bool {
	if !strings.EqualFold(filepath.Base(path), ProjectName) {
		return false
	}
	text, _ := files.Decode(data)
	return !anyLayer.MatchString(text)
}

// readKnown reads the formats that have a game, or are ours.
func readKnown(path, text string, data []byte) []*boards.Board {
	extension := strings.ToLower(filepath.Ext(path))
	if i := slices.IndexFunc(foreign, func(f format) bool { return f.recognises(text) }); i >= 0 {
		return readAs(foreign[i], path, text, len(data))
	}
	if extension == ".toml" || layerHeader.MatchString(text) {
		file := boardfile.Parse(path, data)
		isProse := extension != ".toml" && file.Board.Err() != nil && len(file.Board.Source.Layers) == 0
		if (file.MeantAsBoard() || layerHeader.MatchString(text) && file.Board.Err() != nil) && !isProse {
			return []*boards.Board{file.Board}
		}
		return nil
	}
	isSourceMap := extension == ".map" && strings.HasPrefix(text, "{")
	for _, f := range foreign {
		if extension != "" && extension == f.game().extension && !isSourceMap {
			return readAs(f, path, text, len(data))
		}
	}
	return nil
}

// A reader is as much of a format as reading needs.
type reader interface {
	game() game
	read(in *input) error
}

func readAs(f reader, path, text string, size int) []*boards.Board {
	in := &input{Locator: files.NewLocator(text), path: path, text: text, format: f.game().format}
	var err error = files.ErrTooLarge
	if size <= boards.MaxFileSize {
		err = f.read(in)
	}
	if at, message := storageFault(text); message != "" { // some formats would skip such lines as stray ones
		err = in.errorAt(at, "%s", message)
	}
	if err == nil && in.tiles > maxTilesInFile {
		err = boards.Errorf(boards.CodeLimit, boards.Place{}, "a file holds at most %d tiles over all its layouts",
			maxTilesInFile)
	} else if err == nil && len(in.layouts) == 0 {
		err = in.errorAt(0, "this %s file holds no layout", f.game().name)
	}
	if err != nil {
		in.layouts = nil
		in.begin().fail(err)
	}
	list := make([]*boards.Board, len(in.layouts))
	for i, l := range in.layouts {
		list[i] = l.finish()
		list[i].Name = cmp.Or(list[i].Name, list[i].ID)
		if len(list) > 1 {
			list[i].ID = boards.Slug(list[i].Name)
		}
		list[i].ID = cmp.Or(l.ownID, list[i].ID)
	}
	if len(list) > 1 {
		boards.Distinguish(list)
	}
	return list
}

// storageFault recognises a file that git or a crash has left without its proper content. Otherwise message is "".
func storageFault(text string) (at int, message string) {
	conflict := strings.Index("\n"+text, "\n<<<<<<< ")
	switch {
	case conflict >= 0 && strings.Contains(text[conflict:], "\n>>>>>>> "):
		return conflict, "git has left conflict markers here; finish the merge first"
	case strings.HasPrefix(text, "version https://git-lfs"):
		return 0, "this is only a pointer of Git LFS; fetch the file with git lfs pull"
	case text != "" && strings.Trim(text, "\x00") == "":
		return 0, "this file holds only zero bytes; restore it"
	}
	return 0, ""
}

// maxTilesInFile bounds what a small file of many large blocks can expand to.
const maxTilesInFile = 1 << 20

// An input is a file being read.
type input struct {
	*files.Locator
	path, text, format string
	layouts            []*layout
	tiles              int
}

func (in *input) errorAt(offset int, format string, args ...any) error {
	return boards.Errorf(boards.CodeSyntax, in.Place(offset), format, args...)
}

// A line is one line of a file, without its end.
type line struct {
	text string
	at   int
}

func (in *input) lines() (all []line) {
	at := 0
	for text := range strings.Lines(in.text) {
		all = append(all, line{strings.TrimSuffix(text, "\n"), at})
		at += len(text)
	}
	return all
}

// A layout is one board being read. After an error it takes no more tiles.
type layout struct {
	*boards.Board
	in      *input
	builder boards.Builder
	failed  bool
	ownID   string        // if the file gives one
	marks   []boards.Mark // in the order of the file
}

func (in *input) begin() *layout {
	l := &layout{in: in, Board: &boards.Board{
		ID: files.Stem(in.path), Tiles: []boards.Tile{},
		Source: boards.Source{File: in.path, Format: in.format, Text: in.text},
	}}
	in.layouts = append(in.layouts, l)
	return l
}

// add records the tile written at offset, and reports whether to go on.
func (l *layout) add(x, y, z, offset int) bool {
	if l.failed || l.in.tiles > maxTilesInFile {
		return false
	}
	l.in.tiles++
	l.fail(l.builder.Add(boards.Tile{X: x, Y: y, Z: z}, l.in.Place(offset)))
	return !l.failed
}

func (l *layout) fail(err error) {
	if err != nil && !l.failed {
		l.failed = true
		l.Source.Diagnostics = []boards.Diagnostic{boards.Diagnose(err)}
	}
}

func (l *layout) quirk(offset int, format string, args ...any) {
	l.warn(boards.CodeFormatQuirk, l.in.Place(offset), format, args...)
}

func (l *layout) warn(code boards.Code, at boards.Place, format string, args ...any) {
	l.Source.Diagnostics = append(l.Source.Diagnostics, boards.Warningf(code, at, format, args...))
}

func (l *layout) finish() *boards.Board {
	if !l.failed {
		l.fail(l.builder.Fill(l.Board))
		l.placeMarks()
	}
	l.Name = strings.TrimSpace(l.Name)
	l.Author = strings.TrimSpace(l.Author)
	l.Category = strings.TrimSpace(l.Category)
	return l.Board
}

// readComment takes the metadata that Mah's exports, and ours, put in comments.
func (l *layout) readComment(comment string) {
	key, value, _ := strings.Cut(strings.TrimLeft(comment, "# \t"), ":")
	switch strings.ToLower(key) {
	case "name":
		l.Name = value
	case "by":
		l.Author = value
	case "category":
		l.Category = value
	}
}

func writeComments(out *strings.Builder, b *boards.Board) {
	for _, field := range [][2]string{{"name", b.Name}, {"by", b.Author}, {"category", b.Category}} {
		if value := oneLine(field[1]); value != "" {
			fmt.Fprintf(out, "# %s: %s\n", field[0], value)
		}
	}
}
