package formats

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mahsmith/mahsmith/boards/formats/internal/level"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// Options are for the level files that game developers make up for themselves. The zero value is for a file that
// was merely found, in a folder.
type Options struct {
	Columns string // the order of values that have no names, such as "z,x,y"; or "grid" for a map of heights
	Unit    string // "half" or "whole" for a step, or a tile's size such as "96" or "4x6"; needless where it is plain
	// Chosen says that the user has named the file. Anything with positions in it is then a board, even a pack.
	Chosen bool
	Marks  string `json:",omitempty"` // which values on a tile become its mark, such as "face=type,down=hidden"
	Snap   bool   `json:",omitempty"` // snap tiles to halves even where that changes what blocks what
}

// OptionKeys returns the keys that ReadOptions reads.
func OptionKeys() []string { return []string{"columns", "unit", "marks", "snap"} }

// ReadOptions takes the options from a table of a TOML file, and leaves any fault in the document.
func ReadOptions(doc *tomldoc.Document, fields map[string]*tomldoc.Node) Options {
	o := Options{
		Columns: doc.String(fields["columns"]),
		Unit:    doc.Written(fields["unit"]),
		Marks:   doc.String(fields["marks"]),
		Snap:    doc.Bool(fields["snap"]),
	}
	doc.Must(fields["columns"], Options{Columns: o.Columns}.Check())
	doc.Must(fields["unit"], Options{Unit: o.Unit}.Check())
	doc.Must(fields["marks"], Options{Marks: o.Marks}.Check())
	return o
}

// Or fills what the options leave open from others.
func (o Options) Or(others Options) Options {
	o.Columns = cmp.Or(o.Columns, others.Columns)
	o.Unit = cmp.Or(o.Unit, others.Unit)
	o.Marks = cmp.Or(o.Marks, others.Marks)
	o.Snap = o.Snap || others.Snap
	return o
}

// Check refuses columns, a unit or marks that mean nothing.
func (o Options) Check() error {
	_, err := o.parsed()
	return err
}

type parsedOptions struct {
	level.Options
	size  level.Size
	marks []markSource
}

func (o Options) parsed() (parsed parsedOptions, err error) {
	parsed.size, err = level.ParseSize(o.Unit)
	if err != nil {
		return parsed, err
	}
	parsed.marks, err = parseMarks(o.Marks)
	parsed.Grid = strings.EqualFold(o.Columns, "grid")
	if err != nil || o.Columns == "" || parsed.Grid {
		return parsed, err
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
