package recipe

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// Read is Apply for the keys of a TOML table. It reports any fault to the document, at its key.
func (t Table[T]) Read(into *T, doc *tomldoc.Document, fields map[string]*tomldoc.Node, dir string) {
	given := Given{}
	for _, row := range t.Rows {
		if node := fields[row.Name]; node != nil {
			given[row.Name] = textAt(doc, node, row.Kind)
		}
	}
	// One bad key must not hide the next.
	for {
		fault, isFault := errors.AsType[*Error](t.Apply(into, given, dir))
		if !isFault {
			return
		}
		doc.Must(cmp.Or(fields[fault.Option.Name], doc.Root), fault.Err)
		delete(given, fault.Option.Name)
		t.Only(fault.Option.Name).Clear(into)
	}
}

func textAt(doc *tomldoc.Document, node *tomldoc.Node, kind Kind) string {
	switch {
	case kind == Switch:
		return strconv.FormatBool(doc.Bool(node))
	case kind == Number:
		return strconv.Itoa(doc.Int(node))
	case kind == Path:
		return doc.String(node)
	case kind == List && node.IsList():
		var items []string
		for _, item := range node.Children {
			items = append(items, doc.Written(item))
		}
		return strings.Join(items, ",")
	case kind == Curve && node.IsTable():
		var points []string
		for _, point := range node.Children {
			points = append(points, point.Key+"="+doc.Written(point))
		}
		return cmp.Or(strings.Join(points, ","), "{}")
	}
	return doc.Written(node)
}
