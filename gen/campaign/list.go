package campaign

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen/random"
)

const listHead = `# One line for each level. A shipped level changes only when its line does.
# Bake or build after editing.
#   another deal:    change the seed, or the win_rate
#   another board:   remove the board
#   your own board:  give its id, or its path from this folder, and add pin = true to keep it through a rebake
#   swap two levels: swap their numbers
# A line that you set stays through --retune and --rebake-from. Delete it to let the level follow the ramp again.
format = 1

[levels]
`

// A line is what the list says of a level.
type line struct {
	Board   string `json:"board"`
	Seed    string `json:"seed"`
	WinRate int    `json:"win_rate"`
	pin     bool
}

const anyRate = -1 // the line leaves it to the ramp

func (l line) String() string {
	pin := ""
	if l.pin {
		pin = ", pin = true"
	}
	return fmt.Sprintf("{ board = %s, seed = %s, win_rate = %d%s }",
		tomldoc.Quote(l.Board), tomldoc.Quote(l.Seed), l.WinRate, pin)
}

// hash is the same for lines that ask for the same level.
func (l line) hash() string {
	l.pin = false
	return hashOf(l.String())[:8]
}

// gives reports whether two lines ask for the same level.
func (l line) gives(other line) bool {
	l.pin = other.pin
	return l == other
}

// A list is the file of lines, which is edited in place so that a designer's comments stay.
type list struct {
	doc    *tomldoc.Document
	lines  map[int]line // as they are written
	wanted map[int]line // as they are meant, after a move or a merge
	nodes  map[int]*tomldoc.Node
}

// A ListError is a fault in the level list. It wraps a boards.Diagnostic.
type ListError struct {
	File string
	Err  error
}

func (e *ListError) Error() string { return fmt.Sprintf("%s: %v", ListName, e.Err) }
func (e *ListError) Unwrap() error { return e.Err }

func parseList(data []byte) *list {
	doc := tomldoc.Parse(data)
	l := &list{doc: doc, lines: map[int]line{}, wanted: map[int]line{}, nodes: map[int]*tomldoc.Node{}}
	table := doc.Settings(Version, "levels")["levels"]
	if table == nil || !table.IsTable() || doc.Text[table.Start] != '[' {
		doc.Refuse(cmp.Or(table, doc.Root), "the levels go under a line that says [levels]")
		return l
	}
	for _, node := range table.Children {
		number, err := strconv.Atoi(node.Key)
		if err != nil || number < 1 || l.nodes[number] != nil || doc.Text[node.Start] != '{' {
			doc.Refuse(node, `each level has one line, such as 7 = { board = "turtle" }`)
			continue
		}
		l.nodes[number] = node
		l.lines[number] = l.read(doc.Fields(node, "board", "seed", "win_rate", "pin"))
	}
	return l
}

func (l *list) read(fields map[string]*tomldoc.Node) line {
	found := line{Board: l.doc.String(fields["board"]), WinRate: anyRate, pin: l.doc.Bool(fields["pin"])}
	if node := fields["seed"]; node != nil {
		found.Seed = tomldoc.Parsed(l.doc, node, random.ParseSeed).String()
	}
	if node := fields["win_rate"]; node != nil {
		found.WinRate = l.doc.Int(node)
		if found.WinRate < 0 || found.WinRate > 100 {
			l.doc.Wants(node, "a percentage from 0 to 100")
		}
	}
	return found
}

// textOf is a level's whole line, with any comment after it.
func (l *list) textOf(number int) string {
	node := l.nodes[number]
	return l.doc.Text[l.doc.LineStart(node.KeyAt):l.doc.LineEnd(node.End)]
}

// with returns the file with these lines, from level 1 on. Lines for later levels stay, unless they are dropped.
func (l *list) with(lines []line, dropped []int, spacing string) []byte {
	type edit struct {
		tomldoc.Span
		text string
	}
	var edits []edit
	for number, node := range l.nodes {
		switch {
		case number <= len(lines) && lines[number-1] != l.lines[number]:
			edits = append(edits, edit{node.Span, lines[number-1].String()})
		case slices.Contains(dropped, number):
			start := l.doc.LineStart(node.KeyAt)
			if strings.HasSuffix(l.doc.Text[:start], "\n"+spacing) {
				start -= len(spacing)
			}
			end := min(l.doc.LineEnd(node.End)+1, len(l.doc.Text))
			edits = append(edits, edit{tomldoc.Span{Start: start, End: end}, ""})
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.Start - b.Start })
	var text strings.Builder
	done := 0
	for _, e := range edits {
		text.WriteString(l.doc.Text[done:e.Start] + e.text)
		done = e.End
	}
	text.WriteString(l.doc.Text[done:])
	for i, wanted := range lines {
		if l.nodes[i+1] != nil {
			continue
		}
		if !strings.HasSuffix(text.String(), "\n") {
			text.WriteString("\n")
		}
		fmt.Fprintf(&text, "%s%d = %v\n", spacing, i+1, wanted)
	}
	return l.doc.Style.Encode(text.String())
}
