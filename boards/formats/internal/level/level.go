// Package level finds tiles in the files that game developers make up for themselves.
//
// JSON, XML, YAML and lines of text are all first read as one kind of tree. One search then looks through that for
// lists of positions and for grids, whatever keys they lie under.
package level

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Options say what a file itself may not.
type Options struct {
	Columns []Axis // the order of values that have no names
	Grid    bool   // rows of numbers are cells, not positions
	YAML    bool   // the file's name says so, since the text need not
}

// An Axis is 0 for x, 1 for y and 2 for z, or Ignored.
type Axis int

// The axes.
const (
	X Axis = iota
	Y
	Z
	Ignored
)

// names lists what games call each axis, the surest first.
var names = [...][]string{
	X: {"x", "col", "column", "cx", "gx", "left", "c"},
	Y: {"y", "row", "cy", "gy", "top", "r"},
	Z: {"z", "layer", "level", "floor", "lvl", "lev", "depth", "elevation", "gz", "l"},
}

var filler = regexp.MustCompile(`position|pos|coordinate|coord|grid|tile|cell|index|idx|number|half|^m_|[^a-z]`)

// AxisOf reads a name such as xPos, and returns how sure that is: 0 is the surest.
func AxisOf(name string) (axis Axis, rank int) {
	name = strings.ToLower(name)
	if axis, rank := axisNamed(name); axis != Ignored {
		return axis, rank // most names are plain, and this is called for each value of each tile
	}
	return axisNamed(filler.ReplaceAllString(name, ""))
}

func axisNamed(name string) (axis Axis, rank int) {
	for axis, list := range names {
		if rank := slices.Index(list, name); rank >= 0 {
			return Axis(axis), rank
		}
	}
	return Ignored, 0
}

// A Spot is a position as the file gives it.
type Spot struct {
	Values [3]float64
	At     int               // the offset in the text
	Data   map[string]string // what else the file says about the tile; a value without a name goes by its number
}

// A Level is one board of a file.
type Level struct {
	Fields map[string]string // the texts around its list, such as its name, under keys in lower case
	Spots  []Spot
	Size   Size // of a tile, if the file says
	Cell   Size // in pixels, for a map whose spots are counted in cells
	Form   Form
	Flat   bool    // the file gives no layers
	Doubts []Error // what had to be assumed

	LacksSize bool // the size of a tile is in another file
}

// A Form is how a level is written.
type Form int

// The forms.
const (
	Named   Form = iota // positions with names
	Unnamed             // positions in the order of the options
	Layers              // grids of 0 and 1
	Heights             // one grid of digits
	Map                 // a map of Tiled
)

// An Error is a fault at an offset of the text.
type Error struct {
	At      int
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorAt(at int, format string, args ...any) error {
	return &Error{at, fmt.Sprintf(format, args...)}
}

// NeedsColumns begins the message for positions whose order can't be known.
const NeedsColumns = "the positions have no names"

// NeedsGrid is in the message for a table that has a second reading besides that as a grid.
const NeedsGrid = "give --columns grid if"

// NoBoard begins the message for a table of something else.
const NoBoard = "this table is not a board"

// Read returns no levels for a text that has none.
func Read(text string, o Options) ([]*Level, error) {
	var root *node
	var err error
	text = fence.ReplaceAllStringFunc(text, func(line string) string { return strings.Repeat(" ", len(line)) })
	switch trimmed := strings.TrimSpace(text); {
	case o.YAML && !IsJSON(trimmed) || strings.HasPrefix(trimmed, "%YAML"):
		root, err = parseYAML(text)
	case IsJSON(trimmed):
		root, err = parseJSON(text)
	case strings.HasPrefix(trimmed, "<"):
		root, err = parseXML(text)
	default:
		root, err = parseText(text, o)
	}
	if err != nil {
		return nil, err
	}
	f := &finder{Options: o}
	err = f.search(root, nil)
	if len(f.levels) == 0 {
		err = cmp.Or(err, f.doubt)
	}
	return surest(f.levels), err
}

// surest drops the lists of a file that are likely something else, such as hint paths beside the tiles.
func surest(levels []*Level) []*Level {
	doubt := func(l *Level) int {
		switch {
		case l.Form == Layers || l.Form == Heights:
			return 2
		case l.Flat:
			return 1
		}
		return 0
	}
	least := 2
	for _, l := range levels {
		least = min(least, doubt(l))
	}
	return slices.DeleteFunc(levels, func(l *Level) bool { return doubt(l) > least })
}

var (
	jsonStart = regexp.MustCompile(`\A(\s|//.*\n|/\*(?s:.*?)\*/)*(\{|\[(\s|//.*\n)*[\[{"])`)
	fence     = regexp.MustCompile("(?m)^```.*$") // as around text that was copied from a chat
)

// IsJSON reports whether a text begins as JSON with a list or an object in it does.
func IsJSON(text string) bool { return jsonStart.MatchString(text) }
