package level

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

type line struct {
	text      string
	whole     string // with the space around it, in which a tab is an empty cell
	at        int
	isComment bool
}

var (
	commentStart = regexp.MustCompile(`#|//`)
	cellError    = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])[,;\t]`) // a spreadsheet's, such as #REF!
)

var (
	openQuote  = regexp.MustCompile(`(^|[,;\t])"([^"]|"")*$`)
	closeQuote = regexp.MustCompile(`^([^"]|"")*"([,;\t]|\s*$)`)
)

// joinQuoted cuts a text into lines, but not inside a spreadsheet's quoted cell, where a line break becomes a space.
func joinQuoted(text string) (joined []string) {
	lines := slices.Collect(strings.Lines(text))
	for len(lines) > 0 {
		whole := lines[0]
		lines = lines[1:]
		for strings.Count(whole, `"`)%2 == 1 && openQuote.MatchString(whole) {
			end := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, `"`) })
			if end < 0 || !closeQuote.MatchString(lines[end]) {
				break
			}
			whole = strings.ReplaceAll(whole+strings.Join(lines[:end], ""), "\n", " ") + lines[end]
			lines = lines[end+1:]
		}
		joined = append(joined, whole)
	}
	return joined
}

func linesOf(text string) (all []line) {
	at := 0
	for _, whole := range joinQuoted(text) {
		l := line{text: strings.TrimSpace(whole), whole: strings.TrimSuffix(whole, "\n"), at: at}
		start := commentStart.FindStringIndex(l.text)
		if start != nil && start[0] == 0 && !cellError.MatchString(l.text) {
			l = line{text: strings.TrimLeft(l.text, "#/ \t"), at: at, isComment: true}
		}
		all = append(all, l)
		at += len(whole)
	}
	return all
}

// A header is a line that names the columns.
type header struct {
	names     []string
	separator rune
}

// fields splits a line as a spreadsheet has joined it, or else at spaces.
func (h header) fields(text string) []string {
	if h.separator == ' ' {
		return strings.Fields(text)
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = h.separator
	reader.LazyQuotes = true
	fields, _ := reader.Read() // an empty line has none
	return fields
}

func headerOf(l line) (header, bool) {
	if !strings.ContainsFunc(l.text, unicode.IsLetter) {
		return header{}, false
	}
	for _, separator := range ",;\t| " {
		h := header{separator: separator}
		h.names = h.fields(l.text)
		var count [Ignored + 1]int
		for _, name := range h.names {
			axis, _ := AxisOf(name)
			count[axis]++
		}
		// Prose may happen to hold an x and a y.
		isProse := (l.isComment || separator == ' ') &&
			(count[Ignored] > 1 || strings.ContainsAny(l.text, "0123456789"))
		if count[X] > 0 && count[Y] > 0 && !isProse {
			return h, true
		}
	}
	return header{}, false
}

// HeaderOrder returns the axes that a text's header line names, or nil.
func HeaderOrder(text string) (order []Axis) {
	for _, l := range linesOf(text) {
		if h, found := headerOf(l); found {
			for _, name := range h.names {
				axis, _ := AxisOf(name)
				order = append(order, axis)
			}
			return order
		}
		if !l.isComment && numeric.MatchString(l.text) {
			break
		}
	}
	return nil
}

// parseText gives a table with a header a node for each row, with the header's keys. Other lines of numbers become
// lists, in blocks that end at any other line.
func parseText(text string, o Options) (*node, error) {
	lines := linesOf(text)
	if HeaderOrder(text) != nil {
		return parseTable(lines), nil
	}
	root, err := parseBlocks(lines, o)
	if err == nil && countsLayersDown(lines) {
		slices.Reverse(root.children)
	}
	return root, err
}

// countsLayersDown reports whether headings such as Layer 2 put the top layer first.
func countsLayersDown(lines []line) bool {
	var numbers []int
	for _, l := range lines {
		if found := layerLine.FindStringSubmatch(l.text); found != nil && strings.EqualFold(found[1], "layer") {
			layer, _ := strconv.Atoi(found[2]) // the pattern has made sure
			numbers = append(numbers, layer)
		}
	}
	slices.Reverse(numbers)
	return len(numbers) > 1 && slices.IsSorted(numbers) && numbers[0] < numbers[1]
}

func parseBlocks(lines []line, o Options) (*node, error) {
	if rows := sheetOf(lines); rows != nil && len(o.Columns) == 0 {
		return parseSheet(rows, o)
	}
	root := &node{}
	block := &node{}
	for i, l := range lines {
		if start := commentStart.FindStringIndex(l.text); start != nil && start[0] > 0 {
			l.text = strings.TrimSpace(l.text[:start[0]])
		}
		switch isNumbers := numeric.MatchString(l.text) || cells.MatchString(l.text); {
		case l.isComment:
		case isNumbers && block.children == nil:
			root.children = append(root.children, block)
			fallthrough
		case isNumbers:
			block.children = append(block.children, rowsOf(l, len(o.Columns))...)
		case len(o.Columns) > 0 && root.children != nil && strings.ContainsAny(l.text, "0123456789") &&
			!layerLine.MatchString(l.text):
			return nil, errorAt(l.at, "%.40q is not a position", l.text)
		case len(o.Columns) == 0 && isMistypedRow(lines, i):
			return nil, errorAt(l.at, "this row, %.40q, has something in it that is not a number", l.text)
		case !slices.Contains(o.Columns, Z): // without a z, each block is a layer
			block = &node{}
		}
	}
	return root, nil
}

// isMistypedRow reports whether a line is mostly digits, and as long as a row of a grid next to it.
func isMistypedRow(lines []line, i int) bool {
	packed := func(l line) []rune { return []rune(strings.Join(strings.Fields(l.text), "")) }
	letters := packed(lines[i])
	others := slices.DeleteFunc(slices.Clone(letters), func(r rune) bool { return r == '.' || unicode.IsDigit(r) })
	return 2*len(others) < len(letters) && !layerLine.MatchString(lines[i].text) &&
		slices.ContainsFunc(lines[max(i-1, 0):min(i+2, len(lines))], func(l line) bool {
			return cells.MatchString(string(packed(l))) && len(packed(l)) == len(letters)
		})
}

var (
	numeric   = regexp.MustCompile(`^[-−+.,;:|"()\[\]\s\p{Zs}]*\d[-−+\d.,;:|"()\[\]\s\p{Zs}]*$`)
	cells     = regexp.MustCompile(`^[\d.]{2,}$`)
	number    = regexp.MustCompile(`[-−+]?(\d+\.?\d*|\.\d+)`)
	layerLine = regexp.MustCompile(`(?i)^\W*(layer|level)\W*(\d+)\W*$`)
	listEnd   = regexp.MustCompile(`[;|)\]]`)
)

// rowsOf returns a line's numbers as one list, or as several where it holds several positions.
func rowsOf(l line, columns int) (rows []*node) {
	if columns == 0 && cells.MatchString(l.text) {
		return []*node{leaf("", l.text, l.at)}
	}
	pieces := slices.DeleteFunc(listEnd.Split(l.text, -1), func(piece string) bool {
		return !number.MatchString(piece)
	})
	// Where a spreadsheet parts columns with semicolons or tabs, a comma is a decimal point.
	if len(pieces) > 1 && slices.ContainsFunc(pieces, func(piece string) bool {
		return len(number.FindAllString(piece, 2)) == 1
	}) ||
		strings.Contains(l.text, "\t") && len(strings.Fields(l.text)) == columns {
		pieces = []string{decimalComma.ReplaceAllString(l.text, "$1.$2")}
	}
	for _, piece := range pieces {
		numbers := number.FindAllString(piece, -1)
		size := len(numbers)
		if columns > 0 && size%columns == 0 {
			size = columns
		}
		for position := range slices.Chunk(numbers, size) {
			row := &node{at: l.at}
			for _, text := range position {
				row.children = append(row.children, leaf("", text, l.at))
			}
			rows = append(rows, row)
		}
	}
	return rows
}

var decimalComma = regexp.MustCompile(`(\d),(\d)`)

func parseTable(lines []line) *node {
	table := &node{}
	var h header
	for _, l := range lines {
		if found, isHeader := headerOf(l); isHeader && (h.names == nil || !l.isComment) {
			h = found
			continue
		}
		if h.names == nil || l.isComment || strings.Trim(l.text, ",;|-\" \t") == "" {
			continue
		}
		fields := h.fields(l.text)
		if len(fields) == 1 { // a header in a comment may be spelled in another way than its rows
			fields = number.FindAllString(l.text, -1)
		}
		row := &node{at: l.at}
		for i, name := range h.names {
			text := append(fields, make([]string, len(h.names))...)[i]
			row.children = append(
				row.children, leaf(name, strings.Replace(strings.Trim(text, " ,"), ",", ".", 1), l.at),
			)
		}
		table.children = append(table.children, row)
	}
	return &node{children: []*node{table}}
}
