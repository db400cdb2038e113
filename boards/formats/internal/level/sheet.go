package level

import (
	"cmp"
	"slices"
	"strings"
)

// A sheetRow is a line of a spreadsheet that has no header of x and y.
type sheetRow struct {
	at             int
	cells          []*node // nil for a line with nothing on it, not even a separator
	numbers, words int
}

// sheetOf returns the rows of a text in which most lines are cells with one separator between them, or nil.
func sheetOf(lines []line) []sheetRow {
	for _, separator := range "\t;," {
		var rows []sheetRow
		balance := 0
		for _, l := range lines {
			if l.isComment {
				continue
			}
			row := sheetRowOf(l, separator)
			rows = append(rows, row)
			if row.numbers > 0 && len(row.cells) > 1 {
				balance++
			} else if row.words > 0 && strings.ContainsAny(l.text, "0123456789") && !layerLine.MatchString(l.text) {
				balance--
			}
		}
		if balance > 0 {
			return rows
		}
	}
	return nil
}

func sheetRowOf(l line, separator rune) sheetRow {
	row := sheetRow{at: l.at}
	text := l.whole
	if start := strings.Index(text, " #"); start > 0 {
		text = text[:start]
	}
	if strings.Trim(text, " ") == "" {
		return row
	}
	at := l.at
	for _, field := range (header{separator: separator}).fields(text) {
		cell := leaf("", strings.Replace(field, ",", ".", 1), min(at, l.at+len(text)))
		at += len(field) + 1
		switch {
		case cell.text == "" || cell.text == ".":
			cell.text = ""
		case cell.isNumber():
			row.numbers++
		default:
			row.words++
		}
		row.cells = append(row.cells, cell)
	}
	return row
}

// parseSheet makes a block of rows for each layer, or one for a map of heights. An empty cell is 0.
func parseSheet(rows []sheetRow, o Options) (*node, error) {
	first, last := usedColumns(rows)
	hasHeights := o.Grid || slices.ContainsFunc(rows, func(row sheetRow) bool {
		return slices.ContainsFunc(row.cells, func(cell *node) bool {
			value, _ := cell.number()
			return value > 1
		})
	})
	if at, found := doubtfulEmptyRow(rows); found && !hasHeights {
		return nil, errorAt(at, "this empty row may be part of the board or may begin a layer; "+
			NeedsGrid+" it is part of the board, or write Layer 2 in its first cell")
	}
	if at, found := columnNumbers(rows); found && !o.Grid {
		return nil, errorAt(at, "this row may number the columns; delete it and any column of row numbers, or "+
			NeedsGrid+" these are heights")
	}
	root := &node{}
	var block *node
	gap := 0
	for _, row := range rows {
		switch {
		case row.numbers > 0 && row.words > 0:
			cell := row.cells[slices.IndexFunc(row.cells, func(c *node) bool { return c.text != "" && !c.isNumber() })]
			return nil, errorAt(cell.at, "the cell %.30q is not a number", cell.text)
		case row.words > 1 && !o.Grid:
			return nil, errorAt(row.at, "%s: it has the columns %.60s, and no x and y", NoBoard, row.names())
		case layerLine.MatchString(row.names()): // empty rows after this are the new layer's
			block, gap = root.lastBlock(nil), 0
		case row.cells == nil && block != nil && block.children == nil: // a blank line under such a heading
		case row.words > 0 || row.cells == nil && !hasHeights:
			block, gap = nil, 0
		case row.numbers == 0 && block == nil && (root.children == nil || row.cells == nil):
		case row.numbers == 0:
			gap++
			block = root.lastBlock(block)
		default:
			block = root.lastBlock(block)
			for range gap {
				block.children = append(block.children, sheetRow{at: row.at}.node(first, last))
			}
			block.children = append(block.children, row.node(first, last))
			gap = 0
		}
	}
	root.children = slices.DeleteFunc(root.children, func(block *node) bool { return block.children == nil })
	return root, nil
}

// lastBlock returns the block that is being filled, or begins one.
func (n *node) lastBlock(block *node) *node {
	if block == nil {
		block = &node{}
		n.children = append(n.children, block)
	}
	return block
}

// usedColumns returns the bounds of the columns that have a number in them.
func usedColumns(rows []sheetRow) (first, last int) {
	first = -1
	for _, row := range rows {
		for i, cell := range row.cells {
			if cell.isNumber() && (first < 0 || i < first) {
				first = i
			}
			if cell.isNumber() {
				last = max(last, i)
			}
		}
	}
	return first, last
}

// doubtfulEmptyRow finds a row of empty cells between two runs of as many rows, which might well be two layers.
func doubtfulEmptyRow(rows []sheetRow) (at int, found bool) {
	var before, run int
	for _, row := range append(slices.Clone(rows), sheetRow{}) {
		switch {
		case row.numbers > 0:
			run++
		case run > 0 && run == before:
			return at, true
		case row.cells == nil || row.words > 0:
			before, run = 0, 0
		case run > 0:
			before, run, at = run, 0, row.at
		}
	}
	return 0, false
}

// columnNumbers finds a first row that counts up from 0 or 1, to a number higher than any height below it.
func columnNumbers(rows []sheetRow) (at int, found bool) {
	const fewest = 4
	rows = slices.DeleteFunc(slices.Clone(rows), func(row sheetRow) bool { return row.numbers == 0 })
	if len(rows) < 2 || rows[0].numbers < fewest {
		return 0, false
	}
	counted := slices.DeleteFunc(slices.Clone(rows[0].cells), func(cell *node) bool { return !cell.isNumber() })
	start, _ := counted[0].number()
	for i, cell := range counted {
		if value, _ := cell.number(); start > 1 || value != start+float64(i) {
			return 0, false
		}
	}
	isAsHigh := func(cell *node) bool {
		value, _ := cell.number()
		return value >= start+float64(len(counted)-1)
	}
	// The first column is left out, since it may number the rows.
	hasAsHigh := func(row sheetRow) bool { return slices.ContainsFunc(row.cells[1:], isAsHigh) }
	return rows[0].at, !slices.ContainsFunc(rows[1:], hasAsHigh)
}

func (row sheetRow) node(first, last int) *node {
	n := &node{at: row.at}
	for i := first; i <= last; i++ {
		cell := leaf("", "0", row.at)
		if i < len(row.cells) {
			cell = leaf("", cmp.Or(row.cells[i].text, "0"), row.cells[i].at)
		}
		n.children = append(n.children, cell)
	}
	return n
}

func (row sheetRow) names() string {
	var names []string
	for _, cell := range row.cells {
		if cell.text != "" {
			names = append(names, cell.text)
		}
	}
	return strings.Join(names, ", ")
}
