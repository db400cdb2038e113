// Package tomldoc reads the TOML files of this project: safely, as people save
// them, and with the place of every key and value for diagnostics and edits.
//
// This is plumbing. It is public because several of the top folders share it, and is not meant for other programs.
package tomldoc

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
)

// A Span is a range of bytes in a Document's text.
type Span struct{ Start, End int }

// A Node is a value, list or table with its place in the text.
type Node struct {
	Key   string // empty for an item of a list
	KeyAt int
	Span  // the value, or a table's header

	Value    any     // as the TOML library decodes it
	Children []*Node // a table's entries or a list's items, in the order written

	fields    map[string]*Node
	depth     int
	keyLength int
}

func (n *Node) add(key string, at int) *Node {
	child := &Node{Key: key, KeyAt: at, Span: Span{at, at}, depth: n.depth + 1, keyLength: n.keyLength + len(key)}
	n.Children = append(n.Children, child)
	return child
}

func (n *Node) child(key string, at int) *Node {
	if n.fields == nil {
		n.fields = map[string]*Node{}
	}
	if n.fields[key] == nil {
		n.fields[key] = n.add(key, at)
	}
	return n.fields[key]
}

// attach hands each node its part of the decoded value.
func (n *Node) attach(value any) {
	n.Value = value
	for i, child := range n.Children {
		switch value := value.(type) {
		case map[string]any:
			child.attach(value[child.Key])
		case []map[string]any:
			if i < len(value) {
				child.attach(value[i])
			}
		case []any:
			if i < len(value) {
				child.attach(value[i])
			}
		}
	}
}

// IsTable reports whether n holds keys.
func (n *Node) IsTable() bool {
	_, ok := n.Value.(map[string]any)
	return ok
}

// IsList reports whether n is a list, of values or of tables.
func (n *Node) IsList() bool {
	switch n.Value.(type) {
	case []any, []map[string]any:
		return true
	}
	return false
}

// A Document is a parsed file and the findings made while reading values from it.
type Document struct {
	Text        string // UTF-8 with LF line ends
	Style       files.Style
	Root        *Node // after an error: the keys met before it, without values
	Comments    []Span
	Diagnostics []boards.Diagnostic

	*files.Locator
	reported map[boards.Code]int
	strict   bool
}

// Parse reads a file's bytes. Whether that worked is in Err.
func Parse(data []byte) *Document {
	d := &Document{Root: &Node{}, reported: map[boards.Code]int{}}
	d.Text, d.Style = files.Decode(data[:min(len(data), boards.MaxFileSize)])
	d.Locator = files.NewLocator(d.Text)
	s := scanner{text: d.Text, root: d.Root}
	halt := s.document()
	d.Comments = s.comments
	switch {
	case len(data) > boards.MaxFileSize:
		d.Report(files.ErrTooLarge)
	case halt != nil:
		d.Report(d.explain(&s, halt))
	default:
		d.decode(s.plainText(len(d.Text)))
	}
	return d
}

func (d *Document) decode(text string) {
	var values map[string]any
	if _, err := toml.Decode(text, &values); err != nil {
		d.Report(d.syntaxError(err))
		return
	}
	d.Root.attach(values)
	if d.Style.Guessed() {
		first := strings.IndexFunc(d.Text, func(r rune) bool { return r >= utf8.RuneSelf })
		d.Report(boards.Warningf(
			boards.CodeEncoding, d.Place(first), "the file is not UTF-8, and was read as Windows-1252",
		).
			WithHint("if this character looks wrong, save the file as UTF-8"))
	}
}

// explain turns the scanner's stop into a diagnostic. For a syntax error it runs the TOML library on the scanned text
// and a little more, which is within the safe limits and enough to meet the same error.
func (d *Document) explain(s *scanner, halt *stop) boards.Diagnostic {
	if halt.message != "" {
		return boards.Errorf(halt.code, d.Place(halt.at), "%s", halt.message)
	}
	end := min(halt.at+maxDepth, len(d.Text))
	for end < len(d.Text) && !utf8.RuneStart(d.Text[end]) {
		end++
	}
	var values map[string]any
	if _, err := toml.Decode(s.plainText(end), &values); err != nil {
		return d.syntaxError(err)
	}
	return boards.Errorf(boards.CodeSyntax, d.Place(halt.at), "this is not TOML")
}

func (d *Document) syntaxError(err error) boards.Diagnostic {
	parseErr, ok := errors.AsType[toml.ParseError](err)
	if !ok {
		return boards.Errorf(boards.CodeSyntax, boards.Place{}, "%v", err)
	}
	at := min(max(parseErr.Position.Start, 0), len(d.Text))
	for at > 0 && at < len(d.Text) && !utf8.RuneStart(d.Text[at]) {
		at--
	}
	message := strings.ReplaceAll(parseErr.Message, "\n", `\n`)
	if !strings.Contains(d.Text, "\x00") { // the library's stand-in for the end
		message = strings.ReplaceAll(message, `'\x00'`, "the end of the file")
	}
	if strings.HasPrefix(d.Text[d.LineStart(at):], "<<<<<<<") {
		message = "git has left conflict markers here"
	}
	found := boards.Errorf(boards.CodeSyntax, d.Place(at), "%.200s", message)
	found.Hint = syntaxHint(d.Text[d.LineStart(at):d.LineEnd(at)], parseErr.Message)
	return found
}

func syntaxHint(line, message string) string {
	switch {
	case strings.ContainsAny(line, "“”‘’"):
		return `TOML needs straight quotes, " or ', not curly ones`
	case strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, "======="):
		return "finish the merge first"
	case strings.Trim(line, "[](). \t") == "" && strings.TrimSpace(line) != "":
		return "rows of tiles go between grid = ''' and '''"
	case strings.HasPrefix(line, "[") && strings.Contains(message, "already"):
		name, _, _ := strings.Cut(strings.TrimLeft(line, "[ "), "]")
		return fmt.Sprintf("to have two tables of one name, begin each of them with double brackets, as in [[%.40s]]",
			name)
	case strings.HasPrefix(message, "expected value but found"):
		return `text goes in quotes, as in name = "My board"`
	}
	return ""
}

// LineStart returns the offset at which the line that holds offset begins.
func (d *Document) LineStart(offset int) int { return strings.LastIndexByte(d.Text[:offset], '\n') + 1 }

// LineEnd returns the offset of the line end at or after offset.
func (d *Document) LineEnd(offset int) int {
	line, _, _ := strings.Cut(d.Text[offset:], "\n")
	return offset + len(line)
}

// Report records a finding. Past a screenful of one kind, the rest add nothing.
func (d *Document) Report(found boards.Diagnostic) {
	const mostOfAKind = 20
	d.reported[found.Code]++
	if d.reported[found.Code] <= mostOfAKind {
		d.Diagnostics = append(d.Diagnostics, found)
	}
}

// Err returns the first error reported so far, or nil.
func (d *Document) Err() error {
	for _, found := range d.Diagnostics {
		if found.IsError() {
			return found
		}
	}
	return nil
}
