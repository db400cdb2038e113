package boardfile

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// readMeta only ever warns, since a board with any "meta" at all has always been readable.
func (f *File) readMeta(table *tomldoc.Node) map[string]any {
	if table == nil {
		return nil
	}
	if !table.IsTable() {
		f.warnOfMeta(table, `"meta" is ignored unless it is a table, begun by [meta]`)
		return nil
	}
	for _, entry := range table.Children {
		if slices.Contains(layerKeys, entry.Key) && f.isLayerKey(entry) {
			f.warnOfMeta(entry, "these tiles are in [meta], and not on the board; put [[layer]] above them")
		}
	}
	return f.metaValue(table).(map[string]any)
}

func (f *File) isLayerKey(entry *tomldoc.Node) bool {
	text, _ := entry.Value.(string)
	return strings.Contains(text, "[]") || entry.IsList() && len(entry.Children) > 0 && entry.Children[0].IsList()
}

func (f *File) warnOfMeta(node *tomldoc.Node, message string) {
	f.doc.Report(boards.Warningf(boards.CodeBadValue, f.doc.Place(node.Start), "%s", message))
}

func (f *File) metaValue(node *tomldoc.Node) any {
	switch value := node.Value.(type) {
	case map[string]any:
		table := map[string]any{}
		for _, entry := range node.Children {
			table[entry.Key] = f.metaValue(entry)
		}
		return table
	case []any, []map[string]any:
		list := []any{}
		for _, item := range node.Children {
			list = append(list, f.metaValue(item))
		}
		return list
	case time.Time: // keep its text, since the parser gives a time without a zone the local one
		return f.doc.Written(node)
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			f.warnOfMeta(node, "JSON has no such number, so a pack gets it as text")
			return f.doc.Written(node)
		}
	}
	return node.Value
}

// pointToMeta adds a hint about [meta] to each unknown-key diagnostic. It must run before the layers' keys are checked,
// so that only top-level keys get the hint.
func (f *File) pointToMeta() {
	for i, found := range f.doc.Diagnostics {
		if found.Code == boards.CodeUnknownKey {
			f.doc.Diagnostics[i].Hint += "; keys of your own go in a [meta] table"
		}
	}
}

func spellMeta(meta map[string]any) (string, error) {
	if meta == nil {
		return "", nil
	}
	var text strings.Builder
	encoder := toml.NewEncoder(&text)
	encoder.Indent = ""
	err := encoder.Encode(map[string]any{"meta": meta})
	return "\n" + text.String(), err
}
