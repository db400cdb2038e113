// Package names reads and extends a studio's table of translations: a row for each board or level, and a column for
// each language.
package names

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen/internal/sheet"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
)

// A Table is a file of names.
type Table struct {
	Languages []string

	sheet     *sheet.Sheet
	keyColumn int
	languages map[int]string      // by column
	rows      map[string][]string // cells by key
	order     []string            // of the keys
	added     []string
	isNew     bool
	wasMerged bool

	clashes    []string // of rows that have the same key and different names
	firstClash boards.Place
}

var (
	keyHeadings   = []string{"id", "board", "level", "key"}
	notesHeadings = []string{"", "name", "source", "note", "notes", "comment", "comments", "context", "description"}
)

func isKeyHeading(cell string) bool { return slices.Contains(keyHeadings, strings.ToLower(cell)) }

// Parse reads the file, and both sides of one that git could not merge. An empty one is a table without rows.
// A fault is a boards.Diagnostic.
func Parse(data []byte) (*Table, error) {
	t := &Table{rows: map[string][]string{}, isNew: len(strings.TrimSpace(string(data))) == 0}
	if t.isNew {
		data = []byte("id,name\n")
	}
	sides := record.Sides(data)
	t.wasMerged = len(sides) > 1
	for _, side := range sides {
		s, err := sheet.Read(side, func(cells []string) bool { return slices.ContainsFunc(cells, isKeyHeading) })
		if errors.Is(err, sheet.ErrNoHeader) {
			return nil, boards.Errorf(boards.CodeSyntax, boards.Place{}, "the table has no header").
				WithHint("begin with a row such as id,name,de,pt-BR")
		}
		if err != nil {
			return nil, err
		}
		for i, table := range s.Split(func(row sheet.Row) bool { return isAnotherHeader(s.Header, row) }) {
			t.wasMerged = t.wasMerged || i > 0
			if err := t.take(table); err != nil {
				return nil, err
			}
		}
	}
	if t.clashes != nil {
		return nil, boards.Errorf(boards.CodeDuplicateKey, t.firstClash, "%s", strings.Join(t.clashes, "; ")).
			WithHint("keep one row of each; git keeps both when two branches change rows that are next to each other")
	}
	if err := t.readHeader(); err != nil {
		return nil, err
	}
	return t, t.checkEncoding()
}

// isAnotherHeader reports whether a row has the header's heading for ids, and otherwise only headings of columns. A
// board may be called "key" or "id", so the row must share a second heading too.
func isAnotherHeader(header, row sheet.Row) bool {
	shared := slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool {
		return cell == "" || !slices.Contains(header.Cells, cell)
	})
	keyHeading := header.Cells[slices.IndexFunc(header.Cells, isKeyHeading)]
	isName := func(cell string) bool {
		_, err := language.Parse(cell)
		return cell != keyHeading && !isNote(cell) && err != nil
	}
	return len(shared) > 1 && slices.Contains(shared, keyHeading) && !slices.ContainsFunc(row.Cells, isName)
}

// westernLanguages are those that a spreadsheet saves in Windows-1252 when it does not use Unicode.
var westernLanguages = strings.Fields("af br ca da de en es et eu fi fil fo fr ga gd gl id is it lb ms nb nl nn no " +
	"oc pt sv sw")

// checkEncoding refuses a file that is not Unicode if it has names which Windows-1252 would garble.
func (t *Table) checkEncoding() error {
	if !t.sheet.Style.Guessed() {
		return nil
	}
	for _, column := range slices.Sorted(maps.Keys(t.languages)) {
		base, _ := language.Make(t.languages[column]).Base()
		isUnclear := func(key string) bool { return !isASCII(sheet.Row{Cells: t.rows[key]}.Cell(column)) }
		if !slices.Contains(westernLanguages, base.String()) && slices.ContainsFunc(t.order, isUnclear) {
			return boards.Errorf(boards.CodeSyntax, t.sheet.Header.Place(),
				"the file is not Unicode, so the names under %s can't be read", t.languages[column]).
				WithHint(`save it again from the spreadsheet, as "CSV UTF-8"`)
		}
	}
	return nil
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

// take adds the rows of a sheet. A row may come twice, as it does after a merge, if its cells don't disagree.
func (t *Table) take(s *sheet.Sheet) error {
	t.sheet = cmp.Or(t.sheet, s)
	columns := t.columnsOf(s)
	keyColumn := slices.IndexFunc(s.Header.Cells, isKeyHeading)
	for _, row := range s.Rows {
		key := keyOf(sheet.Plain(row.Cell(keyColumn)))
		if key == "" {
			continue
		}
		if len(strings.Join(row.Cells[min(len(columns), len(row.Cells)):], "")) > 0 {
			return boards.Errorf(boards.CodeSyntax, row.Place(), "this row has more cells than the header").
				WithHint("put quotes around a name that has %q in it", s.Comma)
		}
		if t.rows[key] == nil {
			t.order = append(t.order, key)
		}
		cells := append(t.rows[key], make([]string, len(t.sheet.Header.Cells)-len(t.rows[key]))...)
		t.rows[key] = cells
		for from, to := range columns {
			text := norm.NFC.String(sheet.Plain(row.Cell(from)))
			if heading := s.Header.Cell(from); cells[to] != "" && text != "" && cells[to] != text && !isNote(heading) &&
				from != keyColumn {
				t.firstClash = cmp.Or(t.firstClash, row.Place())
				t.clashes = append(t.clashes, fmt.Sprintf("%s has two names under %s: %q and %q",
					key, heading, cells[to], text))
			}
			cells[to] = cmp.Or(cells[to], text)
		}
	}
	return nil
}

// columnsOf returns the table's column for each of a sheet's, and adds those that it lacks.
func (t *Table) columnsOf(s *sheet.Sheet) (columns []int) {
	for i, heading := range s.Header.Cells {
		if t.sheet.Header.Cell(i) != heading {
			i = slices.Index(t.sheet.Header.Cells, heading)
		}
		if i < 0 || i >= len(t.sheet.Header.Cells) {
			i = len(t.sheet.Header.Cells)
			t.sheet.Header.Cells = append(t.sheet.Header.Cells, heading)
		}
		columns = append(columns, i)
	}
	return columns
}

func isNote(heading string) bool {
	return slices.Contains(notesHeadings, strings.ToLower(heading)) || strings.HasPrefix(heading, "#")
}

// keyOf ignores case, as ids do.
func keyOf(id string) string { return strings.ToLower(norm.NFC.String(id)) }

func (t *Table) readHeader() error {
	header := t.sheet.Header
	t.keyColumn = slices.IndexFunc(header.Cells, isKeyHeading)
	t.languages = map[int]string{}
	for column, heading := range header.Cells {
		if column == t.keyColumn || isNote(heading) {
			continue
		}
		tag, err := language.Parse(heading)
		if err != nil {
			return boards.Errorf(boards.CodeBadValue, header.Place(), "the column %.30q names no language", heading).
				WithHint("head it with a tag such as de or pt-BR, or with # before its name if it holds notes")
		}
		if slices.Contains(t.Languages, tag.String()) {
			return boards.Errorf(boards.CodeDuplicateKey, header.Place(), "two columns are for %v", tag)
		}
		t.languages[column] = tag.String()
		t.Languages = append(t.Languages, tag.String())
	}
	return nil
}

// Has reports whether there is a row for a key.
func (t *Table) Has(key string) bool { return t.rows[keyOf(key)] != nil }

// Of returns the names in a key's row, or nil if it has none.
func (t *Table) Of(key string) (names pack.Names) {
	row := sheet.Row{Cells: t.rows[keyOf(key)]}
	for _, column := range slices.Sorted(maps.Keys(t.languages)) {
		if name := row.Cell(column); name != "" && names == nil {
			names = pack.Names{t.languages[column]: name}
		} else if name != "" {
			names[t.languages[column]] = name
		}
	}
	return names
}

// Add gives a board a row, unless it has one.
func (t *Table) Add(id, name string) {
	if t.Has(id) {
		return
	}
	cells := make([]string, len(t.sheet.Header.Cells))
	cells[t.keyColumn] = id
	isNameHeading := func(heading string) bool {
		return strings.EqualFold(heading, "name") || strings.EqualFold(heading, "source")
	}
	if column := slices.IndexFunc(t.sheet.Header.Cells, isNameHeading); column >= 0 {
		cells[column] = name
	}
	t.rows[keyOf(id)] = cells
	t.added = append(t.added, keyOf(id))
}

// Encode returns the file with the added rows, in its own separator and encoding, or nil if it needs no change.
// All else stays byte for byte, unless git has left two tables in the file.
func (t *Table) Encode() []byte {
	if t.added == nil && !t.wasMerged && !t.isNew {
		return nil
	}
	text := strings.TrimSuffix(t.sheet.Text, "\n") + "\n"
	keys := t.added
	if t.wasMerged {
		text = sheet.Lines(t.sheet.Comma, t.sheet.Header.Cells)
		keys = slices.Concat(t.order, t.added)
	}
	for _, key := range keys {
		cells := t.rows[key]
		text += sheet.Lines(t.sheet.Comma, append(cells, make([]string, len(t.sheet.Header.Cells)-len(cells))...))
	}
	if t.isNew && !isASCII(text) {
		text = "\ufeff" + text // without it, Excel takes UTF-8 for something else
	}
	return t.sheet.Style.Encode(text)
}
