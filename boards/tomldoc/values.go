package tomldoc

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/spell"
)

// Fields returns a table's entries under their known, lower-case names,
// whatever case they are written in. It warns of any other key, and refuses a
// key given twice, unless each time it is a list of tables.
func (d *Document) Fields(table *Node, known ...string) map[string]*Node {
	fields := map[string]*Node{}
	for _, entry := range table.Children {
		name := strings.ToLower(entry.Key)
		earlier := fields[name]
		switch {
		case !slices.Contains(known, name):
			d.Report(d.unknownKey(entry, known))
		case earlier == nil:
			fields[name] = entry
		case isTableList(earlier) && isTableList(entry):
			merged := *earlier
			merged.Children = slices.Concat(earlier.Children, entry.Children)
			slices.SortFunc(merged.Children, func(a, b *Node) int { return a.Start - b.Start })
			fields[name] = &merged
		default:
			d.Report(boards.Errorf(boards.CodeDuplicateKey, d.Place(entry.KeyAt), "%q repeats %q from line %d",
				entry.Key, earlier.Key, d.Place(earlier.KeyAt).Line).WithHint("case does not matter in keys; keep one"))
		}
	}
	return fields
}

// Settings is Fields for the top level of a settings file, which may have a format key. It makes unknown keys errors,
// since a misspelt one would silently change the output.
func (d *Document) Settings(newest int, known ...string) map[string]*Node {
	if d.Err() == nil {
		d.RefuseNewer(newest)
	}
	if d.Err() != nil {
		return nil
	}
	d.strict = true
	return d.Fields(d.Root, append(known, "format")...)
}

func isTableList(n *Node) bool {
	_, ok := n.Value.([]map[string]any)
	return ok
}

func (d *Document) unknownKey(entry *Node, known []string) boards.Diagnostic {
	advice := "the nearest known key is %q"
	nearest, slip := spell.Nearest(entry.Key, known)
	if slip {
		advice = "did you mean %q?"
	}
	report := boards.Warningf
	if d.strict {
		report = boards.Errorf
	}
	return report(boards.CodeUnknownKey, d.Place(entry.KeyAt), "unknown key %q; "+advice, entry.Key, nearest).
		WithHint("the keys here are %s", spell.List(known, "and"))
}

// Refuse reports that a value is not what its key needs.
func (d *Document) Refuse(n *Node, format string, args ...any) {
	d.Report(boards.Errorf(boards.CodeBadValue, d.Place(n.Start), format, args...))
}

// Wants reports that a value is of the wrong kind.
func (d *Document) Wants(n *Node, kind string) {
	subject := "this"
	if n.Key != "" {
		subject = strconv.Quote(n.Key)
	}
	d.Refuse(n, "%s must be %s", subject, kind)
}

// String returns n's text, or "" if n is nil or, with an error, something else.
func (d *Document) String(n *Node) string {
	if n == nil {
		return ""
	}
	text, ok := n.Value.(string)
	if !ok {
		d.Wants(n, "text in quotes")
	}
	return text
}

// Int returns n's whole number, or 0 if n is nil or, with an error, something
// else. Scripts write 2.0 for 2, so that passes. Huge numbers are clamped to 32
// bits, which leaves them past every limit on every platform.
func (d *Document) Int(n *Node) int {
	if n == nil {
		return 0
	}
	number, ok := n.Value.(float64)
	if whole, isWhole := n.Value.(int64); isWhole {
		number = float64(whole)
		ok = true
	}
	if !ok || number != math.Trunc(number) {
		d.Wants(n, "a whole number")
		return 0
	}
	return int(min(max(number, -math.MaxInt32), math.MaxInt32))
}

// Bool returns n's truth, or false if n is nil or, with an error, something else.
func (d *Document) Bool(n *Node) bool {
	if n == nil {
		return false
	}
	value, ok := n.Value.(bool)
	if !ok {
		d.Wants(n, "true or false")
	}
	return value
}

// Written returns a text without its quotes, and a number or a date as it stands in the file. It is for keys
// that a flag's parser reads, such as a seed or a range.
func (d *Document) Written(n *Node) string {
	if n == nil {
		return ""
	}
	switch value := n.Value.(type) {
	case int64:
		return strconv.FormatInt(value, 10)
	case float64, time.Time:
		return strings.TrimSpace(d.Text[n.Start:n.End])
	}
	return d.String(n)
}

// Table is Fields for a value that may not be a table.
func (d *Document) Table(n *Node, known ...string) map[string]*Node {
	if n == nil {
		return nil
	}
	if !n.IsTable() {
		d.Wants(n, "a table")
		return nil
	}
	return d.Fields(n, known...)
}

// Must reports a non-nil err at a node, or at the top of the file if n is nil. It returns whether err was nil.
func (d *Document) Must(n *Node, err error) bool {
	if err != nil {
		d.Refuse(cmp.Or(n, d.Root), "%v", err)
	}
	return err == nil
}

// Parsed returns what parse makes of Written, or the zero value if n is nil.
func Parsed[T any](d *Document, n *Node, parse func(string) (T, error)) (value T) {
	if n == nil {
		return value
	}
	value, err := parse(d.Written(n))
	d.Must(n, err)
	return value
}

// List returns n's items, or none if n is nil or, with an error, not a list.
func (d *Document) List(n *Node, kind string) []*Node {
	if n == nil {
		return nil
	}
	if !n.IsList() {
		d.Wants(n, kind)
		return nil
	}
	return n.Children
}

// Strings returns a list of texts.
func (d *Document) Strings(n *Node) []string {
	var texts []string
	for _, item := range d.List(n, `a list of texts, such as ["a", "b"]`) {
		texts = append(texts, d.String(item))
	}
	return texts
}

// RefuseNewer checks a file's optional format key against the newest version
// that this program reads. It comes before any other key is judged, since a
// newer format may mean them differently.
func (d *Document) RefuseNewer(newest int) {
	for _, entry := range d.Root.Children {
		if !strings.EqualFold(entry.Key, "format") {
			continue
		}
		version := d.Int(entry)
		if err := boards.CheckVersion("format", version, newest); err != nil {
			found := boards.Diagnose(err)
			found.Place = d.Place(entry.Start)
			d.Report(found)
		} else if version < 1 && d.Err() == nil {
			d.Refuse(entry, "there is no format %d; the first is 1", version)
		}
	}
}

// A Char is one character of a string, with the offset at which it is written.
type Char struct {
	Rune rune
	At   int
}

// Chars returns the characters of a string node, each traced back through
// escapes and joined lines to its place in the text.
func (d *Document) Chars(n *Node) []Char {
	value, _ := n.Value.(string)
	at := n.Start + 1
	escapes := d.Text[n.Start] == '"'
	if d.IsMultiline(n) {
		at += 2
		if d.Text[at] == '\n' {
			at++
		}
	}
	chars := make([]Char, 0, len(value))
	for _, r := range value {
		for escapes && at+1 < n.End && d.Text[at] == '\\' && d.Text[at+1] <= ' ' {
			at = n.End - len(strings.TrimLeft(d.Text[at+1:n.End], " \t\n"))
		}
		chars = append(chars, Char{r, at})
		size := utf8.RuneLen(r)
		if escapes && at+1 < n.End && d.Text[at] == '\\' {
			size = 2 + escapeDigits[d.Text[at+1]]
		}
		at = min(at+size, n.End-1)
	}
	return chars
}

var escapeDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}

// IsMultiline reports whether a string node is written in triple quotes.
func (d *Document) IsMultiline(n *Node) bool {
	written := d.Text[n.Start:n.End]
	return strings.HasPrefix(written, `'''`) || strings.HasPrefix(written, `"""`)
}

// Quote writes text as a TOML 1.0 string on one line.
func Quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String() + `"`
}
