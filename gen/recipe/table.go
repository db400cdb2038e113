// Package recipe names the options of a deal and of an output. Each is one row of a table, and flags, TOML keys,
// a pack's claims and cache keys all follow from that row. A game server can use the tables to take options by name.
package recipe

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Kind is the form that an option's value has in a file.
type Kind int

// The kinds.
const (
	Text Kind = iota
	Switch
	Number
	List  // of texts or numbers; as text, it has commas between them
	Curve // a text, or a table of numbers by level; as text, that is 1=90,50=60
	Path  // of a file, or the name of something built in
)

// An Option describes one row, whatever value its table fills.
type Option struct {
	Name    string // its TOML key; its flag has - for _
	Kind    Kind
	Usage   string // one line, with the value's placeholder between backticks
	Default string // in words
	Choices []string

	Needs     string // a switch that this option turns on, and that can't be off beside it
	ByWeekday bool   // a schedule may give it for each day of the week
	Ramps     bool   // a campaign may give it as a curve over its levels
	IsMark    bool   // it counts special tiles, of which the levels before its curve's first point have none
	IsHidden  bool   // programs set it, so help leaves it out
}

// Flag returns the option's name on the command line.
func (o Option) Flag() string { return strings.ReplaceAll(o.Name, "_", "-") }

// A Row ties an option to a field of a T.
type Row[T any] struct {
	Option
	set   func(into *T, text, dir string) error
	text  func(*T) string
	clear func(*T)
}

// A Table has a row for each field of a T.
type Table[T any] struct {
	Rows []Row[T]
	// Check refuses values that conflict. It may be nil.
	Check func(T) error
}

// Given holds options as they were written, by name.
type Given map[string]string

// An Error is a fault in one option.
type Error struct {
	Option Option
	Err    error
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %v", e.Option.Name, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Apply lays the given options over a value, and ignores names that the table lacks. Paths count from dir.
// Its error is an *Error.
func (t Table[T]) Apply(into *T, given Given, dir string) error {
	rows := t.Only(slices.Collect(maps.Keys(given))...).Rows
	for _, row := range rows {
		if err := t.set(into, row, given, dir); err != nil {
			return &Error{row.Option, err}
		}
	}
	if t.Check == nil || len(rows) == 0 {
		return nil
	}
	if err := t.Check(*into); err != nil {
		return &Error{t.cause(*into, rows), err}
	}
	return nil
}

// cause returns the row to blame for a conflict: the last one whose removal would end it.
func (t Table[T]) cause(value T, rows []Row[T]) Option {
	for _, row := range slices.Backward(rows) {
		without := value
		row.clear(&without)
		if t.Check(without) == nil {
			return row.Option
		}
	}
	return rows[len(rows)-1].Option
}

func (t Table[T]) set(into *T, row Row[T], given Given, dir string) error {
	if err := row.set(into, given[row.Name], dir); err != nil {
		return err
	}
	for _, other := range t.Rows {
		switch {
		case other.Needs == row.Name: // a switch that is given anew drops what was chosen under it
			other.clear(into)
		case row.Needs == other.Name && given[other.Name] == off:
			return fmt.Errorf("it needs %s, which is turned off; leave out one of the two", other.Name)
		case row.Needs == other.Name:
			_ = other.set(into, on, dir) // a switch takes that
		}
	}
	return nil
}

// Clear gives every row's field its zero value.
func (t Table[T]) Clear(value *T) {
	for _, row := range t.Rows {
		row.clear(value)
	}
}

// Texts returns the options in which a value differs from the zero one. Apply makes the same value of them, but for
// those that are paths.
func (t Table[T]) Texts(value T) Given {
	texts := Given{}
	for _, row := range t.Rows {
		if text := row.text(&value); text != "" {
			texts[row.Name] = text
		}
	}
	return texts
}

// Key is equal for values that have the same options.
func (t Table[T]) Key(value T) string { return t.Texts(value).String() }

func (g Given) String() string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(g)) {
		parts = append(parts, name+" = "+g[name])
	}
	return strings.Join(parts, ", ")
}

// Options describes the rows.
func (t Table[T]) Options() (all []Option) {
	for _, row := range t.Rows {
		all = append(all, row.Option)
	}
	return all
}

// Names lists the rows' names.
func (t Table[T]) Names() (names []string) {
	for _, row := range t.Rows {
		names = append(names, row.Name)
	}
	return names
}

// Through adapts a table's rows to another type, from which the table's own type can be had.
func Through[T, Part any](t Table[Part], get func(T) Part, put func(*T, Part)) (rows []Row[T]) {
	for _, row := range t.Rows {
		rows = append(rows, Row[T]{
			Option: row.Option,
			text:   func(whole *T) string { return row.text(new(get(*whole))) },
			set: func(whole *T, text, dir string) error {
				part := get(*whole)
				err := row.set(&part, text, dir)
				put(whole, part)
				return err
			},
			clear: func(whole *T) {
				part := get(*whole)
				row.clear(&part)
				put(whole, part)
			},
		})
	}
	return rows
}

// Only returns the table with just some of its rows.
func (t Table[T]) Only(names ...string) Table[T] {
	t.Rows = slices.DeleteFunc(slices.Clone(t.Rows), func(row Row[T]) bool { return !slices.Contains(names, row.Name) })
	return t
}

// Without returns the table without some of its rows.
func (t Table[T]) Without(names ...string) Table[T] {
	t.Rows = slices.DeleteFunc(slices.Clone(t.Rows), func(row Row[T]) bool { return slices.Contains(names, row.Name) })
	return t
}

// Worded returns the table with another description of one row, for an output in which it means more than usual.
func (t Table[T]) Worded(name, usage, byDefault string) Table[T] {
	t.Rows = slices.Clone(t.Rows)
	row := &t.Rows[slices.Index(t.Names(), name)]
	row.Usage = usage
	row.Default = byDefault
	return t
}
