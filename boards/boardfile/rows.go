package boardfile

import (
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// replaceRows redraws only the rows of a grid whose tiles differ, in the manner
// of the others. It returns nil for a layer that is not a plain grid of lines.
func (f *File) replaceRows(l layer, old, fresh []letteredTile) []edit {
	first := slices.IndexFunc(l.rows, func(row []tomldoc.Char) bool { return len(row) > 0 })
	if first < 0 || l.tiles != nil || !f.doc.IsMultiline(l.grid) {
		return nil
	}
	body := tomldoc.Span{Start: f.doc.LineEnd(l.grid.Start) + 1, End: l.grid.End - len("'''")}
	start := l.rows[first][0].At
	if start < body.Start || strings.Contains(f.doc.Text[body.Start:body.End], `\`) {
		return nil
	}
	indent := f.doc.Text[f.doc.LineStart(start):start]
	blank := f.blankCell()
	lines := strings.Split(f.doc.Text[body.Start:body.End], "\n")
	var closing []string // what comes before the closing quotes, if they have their own line
	if last := len(lines) - 1; strings.TrimSpace(lines[last]) == "" {
		lines, closing = lines[:last:last], lines[last:]
	}
	before := strings.Fields(drawGrid(old))
	after := strings.Fields(drawGrid(fresh))
	width := 0
	if blank == "." && l.isPadded() {
		width = len(l.rows[first])
	}
	for y := range max(len(before), len(after)) {
		row := inkAt(after, y)
		if y >= len(lines) {
			lines = append(lines, "")
		} else if row == inkAt(before, y) {
			continue
		}
		row += strings.Repeat(".", max(width-len(row), 0))
		lines[y] = indent + strings.ReplaceAll(row, ".", blank)
	}
	return []edit{{body, strings.Join(append(lines, closing...), "\n")}}
}

func inkAt(rows []string, y int) string {
	if y >= len(rows) {
		return ""
	}
	return strings.TrimRight(rows[y], ".")
}

// isPadded reports whether a grid fills its rows out with dots, or has no need to.
func (l layer) isPadded() bool {
	lengths := map[int]bool{}
	for _, row := range l.rows {
		if len(row) > 0 && row[len(row)-1].Rune == '.' {
			return true
		}
		if len(row) > 0 {
			lengths[len(row)] = true
		}
	}
	return len(lengths) == 1
}

// blankCell is a space in a file that draws with spaces, and else a dot.
func (f *File) blankCell() string {
	if f.draws(' ') && !f.draws('.') {
		return " "
	}
	return "."
}

func (f *File) draws(r rune) bool {
	return slices.ContainsFunc(f.layers, func(l layer) bool {
		return slices.ContainsFunc(l.rows, func(row []tomldoc.Char) bool {
			return slices.ContainsFunc(row, func(c tomldoc.Char) bool { return c.Rune == r })
		})
	})
}
