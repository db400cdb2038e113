package boardfile

import (
	"slices"
	"unicode"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// splitRows cuts a grid into rows, with every kind of space made plain and
// trailing white space dropped, so that a blank row is an empty one.
func (f *File) splitRows(grid *tomldoc.Node) (rows [][]tomldoc.Char) {
	chars := append(f.doc.Chars(grid), tomldoc.Char{Rune: '\n'})
	start := 0
	for i, c := range chars {
		if unicode.Is(unicode.Zs, c.Rune) || c.Rune == '\r' {
			chars[i].Rune = ' '
		}
		if c.Rune != '\n' {
			continue
		}
		end := i
		for end > start && isSpace(chars[end-1]) {
			end--
		}
		// TOML drops the line end after the opening quotes only if no spaces come between.
		afterQuotes := start == 0 && end == 0 && i > 0 && chars[0].At == grid.Start+3 && f.doc.IsMultiline(grid)
		if !afterQuotes {
			rows = append(rows, chars[start:end])
		}
		start = i + 1
	}
	return rows
}

func isSpace(c tomldoc.Char) bool { return c.Rune == ' ' || c.Rune == '\t' }

func leadingSpace(row []tomldoc.Char) []tomldoc.Char {
	return row[:slices.IndexFunc(row, func(c tomldoc.Char) bool { return !isSpace(c) })]
}

func commonPrefix(a, b []tomldoc.Char) []tomldoc.Char {
	n := 0
	for n < len(a) && n < len(b) && a[n].Rune == b[n].Rune {
		n++
	}
	return a[:n]
}

// removeIndentation leaves each row starting at x = 0.
func (f *File) removeIndentation() {
	if !f.draws('.') {
		f.removeSharedTabs()
		return
	}
	for _, l := range f.layers {
		f.removeGridIndentation(l)
	}
}

// removeGridIndentation is for files with dots, where leading white space is no
// part of the picture and so must be alike in all rows of a grid.
func (f *File) removeGridIndentation(l layer) {
	indents := map[string]int{}
	usual := ""
	keys := make([]string, len(l.rows))
	for i, row := range l.rows {
		if len(row) == 0 {
			continue
		}
		var key []byte
		for _, c := range leadingSpace(row) {
			key = append(key, byte(c.Rune))
		}
		keys[i] = string(key)
		indents[keys[i]]++
		if indents[keys[i]] > indents[usual] {
			usual = keys[i]
		}
	}
	for i, row := range l.rows {
		l.rows[i] = row[len(keys[i]):]
		if len(row) > 0 && keys[i] != usual {
			f.doc.Report(boards.Errorf(boards.CodeIndentation, f.doc.Place(row[0].At),
				"this row starts with other white space than the rest of its grid").
				WithHint("in a file with dots, write each empty cell as a dot and indent all rows of a grid alike"))
		}
	}
}

// removeSharedTabs is for files without dots, where spaces are cells. Tabs are
// harmless there if every row of every grid begins with the same ones.
func (f *File) removeSharedTabs() {
	var shared []tomldoc.Char
	first := true
	for _, l := range f.layers {
		for _, row := range l.rows {
			if len(row) > 0 && first {
				shared = leadingSpace(row)
				first = false
			} else if len(row) > 0 {
				shared = commonPrefix(shared, row)
			}
		}
	}
	for len(shared) > 0 && shared[len(shared)-1].Rune != '\t' {
		shared = shared[:len(shared)-1]
	}
	for _, l := range f.layers {
		for i, row := range l.rows {
			l.rows[i] = row[min(len(shared), len(row)):]
		}
	}
}

func (f *File) readGrid(l layer, z int, found *boards.Builder) error {
	for line, row := range l.rows {
		for x := 0; x < len(row); x++ {
			c := row[x]
			if c.Rune == '.' || c.Rune == ' ' {
				continue
			}
			if letter, isTile := f.tileAt(row, x); isTile {
				f.noteMark(letter, row[x+1].At)
				tile := boards.Tile{X: x, Y: 2 * line, Z: z}
				if c.Rune == '(' {
					tile.Y++
				}
				if err := found.Add(tile, f.doc.Place(c.At)); err != nil {
					return err
				}
				x++
				continue
			}
			if c.Rune != '\t' || slices.ContainsFunc(row[x:], isInk) {
				f.doc.Report(f.misdrawn(c))
			}
			break // the rest of the row would only repeat the finding
		}
	}
	return nil
}

// tileAt reports whether a tile begins at a place in a row, and returns the letter of its mark, if it has one.
func (f *File) tileAt(row []tomldoc.Char, x int) (letter string, isTile bool) {
	opening := row[x].Rune
	if opening != '[' && opening != '(' || x+1 == len(row) {
		return "", false
	}
	if next := row[x+1].Rune; isLetter(string(next)) {
		return string(next), true
	}
	return "", row[x+1].Rune == partner[opening]
}

var partner = map[rune]rune{'[': ']', ']': '[', '(': ')', ')': '('}

func isInk(c tomldoc.Char) bool { return c.Rune != '.' && !isSpace(c) }

func (f *File) misdrawn(c tomldoc.Char) boards.Diagnostic {
	at := f.doc.Place(c.At)
	if other, ok := partner[c.Rune]; ok {
		return boards.Errorf(boards.CodeHalfTile, at, "half a tile: this %q has no %q beside it",
			string(c.Rune), string(other)).
			WithHint("a tile is [], or () half a row lower; write an empty cell as a dot")
	}
	if c.Rune == '\t' {
		return boards.Errorf(boards.CodeTab, at, "a tab makes the column of the tiles after it uncertain").
			WithHint("write a dot for each empty half tile")
	}
	found := boards.Errorf(boards.CodeBadCharacter, at, "%q can't stand in a grid", string(c.Rune))
	switch c.Rune {
	case '#':
		return found.WithHint("a tile is [], and a comment goes outside the quotes")
	case '…':
		return found.WithHint("a word processor may have joined three dots; type them again")
	}
	return found.WithHint("a grid has [] for a tile, () for a tile half a row lower, and dots")
}
