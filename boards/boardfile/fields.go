package boardfile

import (
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// WithField returns the file with a top-level key set to a text, or without the
// key if the text is empty. Every other line stays as it is.
func (f *File) WithField(key, value string) (*File, error) {
	if err := f.Board.Err(); err != nil {
		return nil, err
	}
	text := f.doc.Text
	entries := f.doc.Root.Children
	var change edit
	switch i := slices.IndexFunc(entries, func(n *tomldoc.Node) bool { return strings.EqualFold(n.Key, key) }); {
	case i < 0 && value == "", i >= 0 && entries[i].Value == value:
		return f, nil
	case i >= 0 && value == "":
		change = f.dropEntry(entries[i])
	case i >= 0:
		change = edit{entries[i].Span, tomldoc.Quote(value)}
	default:
		change = insert(0, key+" = "+tomldoc.Quote(value)+"\n")
		for _, entry := range entries {
			if _, isText := entry.Value.(string); isText || strings.EqualFold(entry.Key, "format") {
				change = insert(f.doc.LineEnd(entry.End), "\n"+key+" = "+tomldoc.Quote(value))
			}
		}
	}
	changed := f.withText(text[:change.Start] + change.text + text[change.End:])
	return changed, changed.Board.Err()
}

// withText parses a new text with this file's path and encoding.
func (f *File) withText(text string) *File {
	return Parse(f.Board.Source.File, f.doc.Style.Encode(text))
}

// Bytes returns the file in the encoding and with the line ends that it came with.
func (f *File) Bytes() []byte { return f.doc.Style.Encode(f.doc.Text) }
