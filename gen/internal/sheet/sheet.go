// Package sheet reads a table as spreadsheets and analytics tools save it.
package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
)

// A Sheet is a table with a header.
type Sheet struct {
	Text   string // as UTF-8 with LF line ends
	Style  files.Style
	Comma  rune
	Header Row
	Rows   []Row // after the header, without the empty ones
}

// A Row has its cells without the spaces around them.
type Row struct {
	Line  int
	Cells []string
}

// Cell returns "" past the row's end, where spreadsheets leave empty cells out.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Place is where the row begins.
func (r Row) Place() boards.Place { return boards.Place{Line: r.Line, Column: 1} }

// ErrNoHeader is the error for a file in which no row is the header.
var ErrNoHeader = errors.New("no row is a header")

// Read takes the separator that gives the widest header, and passes over any title above that.
func Read(data []byte, isHeader func(cells []string) bool) (best *Sheet, err error) {
	text, style := files.Decode(data)
	err = ErrNoHeader
	for _, comma := range ",;\t|" {
		s := &Sheet{Text: text, Style: style, Comma: comma}
		fault := s.read(isHeader)
		if s.Header.Line > 0 && (best == nil || len(s.Header.Cells) > len(best.Header.Cells)) {
			best, err = s, fault
		}
	}
	return best, err
}

func (s *Sheet) read(isHeader func([]string) bool) error {
	reader := csv.NewReader(strings.NewReader(s.Text))
	reader.Comma = s.Comma
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = s.Comma != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
		}
		line, _ := reader.FieldPos(0)
		switch row := (Row{line, cells}); {
		case !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }):
		case s.Header.Line > 0 && !slices.Equal(cells, s.Header.Cells):
			s.Rows = append(s.Rows, row)
		case s.Header.Line == 0 && isHeader(cells):
			s.Header = row
		}
	}
}

// Split returns the tables of a file that has several, as git leaves them when it joins two branches' headers.
func (s *Sheet) Split(isHeader func(Row) bool) []*Sheet {
	tables := []*Sheet{new(*s)}
	tables[0].Rows = nil
	for _, row := range s.Rows {
		last := tables[len(tables)-1]
		if isHeader(row) {
			tables = append(tables, &Sheet{Text: s.Text, Style: s.Style, Comma: s.Comma, Header: row})
		} else {
			last.Rows = append(last.Rows, row)
		}
	}
	return tables
}

// formulaStarts are the characters with which a spreadsheet takes a cell for a formula.
const formulaStarts = "=+-@\t\r＝＋－＠"

func isFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "' "), formulaStarts) == 0
}

// Plain removes the apostrophe that Lines adds to keep a spreadsheet from running a cell as a formula.
func Plain(cell string) string {
	if isFormula(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}

// Lines writes rows that a spreadsheet shows as text and never runs. Every cell that could be split is quoted,
// whichever separator the spreadsheet expects.
func Lines(comma rune, rows ...[]string) string {
	var out strings.Builder
	for _, row := range rows {
		for i, cell := range row {
			if i > 0 {
				out.WriteRune(comma)
			}
			if isFormula(cell) {
				cell = "'" + cell
			}
			if strings.ContainsAny(cell, ",;\t|\"\n") {
				cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			out.WriteString(cell)
		}
		out.WriteString("\n")
	}
	return out.String()
}
