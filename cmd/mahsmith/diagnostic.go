package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/width"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/files"
)

// label names a board in a message: by its file, and by its id too where the file holds several.
func label(b *boards.Board) string {
	if b.Source.File != "" && b.Source.Format != "" && b.Source.Format != boardfile.FormatName &&
		b.ID != files.Stem(b.Source.File) {
		return b.Source.File + " (" + b.ID + ")"
	}
	return cmp.Or(b.Source.File, b.ID)
}

// failBoard is fail for a board, with the text that the error points at.
func (c *console) failBoard(b *boards.Board, err error) {
	if found, ok := err.(boards.Diagnostic); ok { //nolint:errorlint // a wrapped one points into another file
		c.mark(found)
		c.diagnose(b, found)
	} else {
		c.fail(label(b), err)
	}
}

// failIn is failBoard for another kind of TOML file.
func (c *console) failIn(path string, err error) {
	_, placed := errors.AsType[boards.Diagnostic](err)
	c.failBoard(sourceAt(path, placed), err)
}

// sourceAt is a board that stands for any TOML file in messages, with its text if they are to show a line of it.
func sourceAt(path string, withText bool) *boards.Board {
	b := &boards.Board{ID: files.Stem(path), Source: boards.Source{File: path}}
	if withText {
		data, _ := files.Read(path) // without the text there is only no excerpt
		b.Source.Text, _ = files.Decode(data)
		b.Source.Format = boardfile.FormatName
	}
	return b
}

// diagnose prints a finding as a compiler would. Damage in other games' formats,
// and a file past a limit, get one line, since no excerpt would help.
func (c *console) diagnose(b *boards.Board, found boards.Diagnostic) {
	file := cmp.Or(b.Source.File, b.ID)
	colour := yellow
	place := file
	if found.Line > 0 {
		place = fmt.Sprintf("%s:%d:%d", file, found.Line, found.Column)
	}
	if found.IsError() {
		colour = red
	}
	c.message(
		fmt.Sprintf(
			"%s %s %s",
			c.paint(bold, printable(place+strings.TrimPrefix(label(b), file))+":"),
			c.paint(colour, string(found.Severity)+":"),
			printable(found.Message),
		),
	)
	if found.Line > 0 && found.Code != boards.CodeLimit && b.Source.Format == boardfile.FormatName {
		row, indent := excerpt(b.Source.Text, found.Place)
		c.message(c.paint(faint, fmt.Sprintf("%5d | ", found.Line)) + row)
		c.message(c.paint(faint, "      | ") + strings.Repeat(" ", indent) + c.paint(colour, "^"))
	}
	if found.Hint != "" {
		c.message("  " + c.paint(cyan, "hint:") + " " + printable(found.Hint))
	}
}

// excerpt returns the part of a line around a place, and how many cells of the terminal come before the place.
func excerpt(text string, at boards.Place) (row string, indent int) {
	const reach = 70
	number := 0
	for line := range strings.Lines(text) {
		number++
		if number == at.Line {
			row = strings.TrimSuffix(line, "\n")
			break
		}
	}
	letters := []rune(printable(row))
	column := min(at.Column-1, len(letters))
	start := max(column-reach, 0)
	for _, r := range letters[start:column] {
		indent++
		if width.LookupRune(r).Kind() == width.EastAsianWide {
			indent++
		}
	}
	return string(letters[start:min(column+reach, len(letters))]), indent
}
