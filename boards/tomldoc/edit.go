package tomldoc

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// This file changes single values in a document's text, and leaves all else as it is written.

// Find returns the node at a path of keys, in any case, and of places in lists, from 0. It returns nil if there is
// none.
func (d *Document) Find(path ...string) *Node {
	node := d.Root
	for _, step := range path {
		i := slices.IndexFunc(node.Children, func(child *Node) bool { return strings.EqualFold(child.Key, step) })
		if place, err := strconv.Atoi(step); node.IsList() && err == nil && place < len(node.Children) {
			i = place
		}
		if i < 0 {
			return nil
		}
		node = node.Children[i]
	}
	return node
}

// Bytes returns the text in the encoding and with the line ends that the file had.
func (d *Document) Bytes() []byte { return d.Style.Encode(d.Text) }

// Replace returns the document with other text in a span.
func (d *Document) Replace(span Span, text string) (*Document, error) {
	next := Parse(d.Style.Encode(d.Text[:span.Start] + text + d.Text[span.End:]))
	if err := next.Err(); err != nil {
		return nil, fmt.Errorf("this can't be changed as it is written, so change it in a text editor (%w)", err)
	}
	return next, nil
}

func (d *Document) isInline(table *Node) bool {
	return table.End > table.Start && d.Text[table.Start] == '{'
}

// hasHeader reports whether a node is a table, or a list of them, that begins on a line of its own.
func (d *Document) hasHeader(node *Node) bool {
	before := strings.TrimSpace(d.Text[d.LineStart(node.KeyAt):node.KeyAt])
	return strings.HasPrefix(before, "[") && !strings.Contains(before, "=")
}

// lastEnd is where the last thing that a node holds ends.
func lastEnd(node *Node) int {
	end := node.End
	for _, child := range node.Children {
		end = max(end, lastEnd(child))
	}
	return end
}

// Set returns the document with a value, given as TOML, at a path. Tables on the way are made as needed.
func (d *Document) Set(value string, path ...string) (*Document, error) {
	if node := d.Find(path...); node != nil {
		return d.Replace(node.Span, value)
	}
	parent, key := path[:len(path)-1], path[len(path)-1]
	entry := key + " = " + value
	table := d.Find(parent...)
	if table == nil {
		return d.Set("{ "+entry+" }", parent...)
	}
	if d.isInline(table) {
		if len(table.Children) == 0 {
			return d.Replace(table.Span, "{ "+entry+" }")
		}
		end := lastEnd(table.Children[len(table.Children)-1])
		return d.Replace(Span{end, end}, ", "+entry)
	}
	own := slices.DeleteFunc(slices.Clone(table.Children), d.hasHeader)
	if len(own) == 0 && table == d.Root {
		return d.Replace(Span{}, entry+"\n")
	}
	end := table.End
	if len(own) > 0 {
		last := own[len(own)-1]
		end = lastEnd(last)
		entry = d.Text[d.LineStart(last.KeyAt):last.KeyAt] + entry // with its indentation, and any dotted keys
	}
	return d.Replace(Span{d.LineEnd(end), d.LineEnd(end)}, "\n"+entry)
}

// Delete returns the document without the value at a path. A comment after it stays.
func (d *Document) Delete(path ...string) (*Document, error) {
	node, table := d.Find(path...), d.Find(path[:len(path)-1]...)
	if node == nil {
		return d, nil
	}
	if !d.isInline(table) {
		end := d.LineEnd(node.End)
		if comment := strings.TrimSpace(d.Text[node.End:end]); comment != "" {
			return d.Replace(Span{d.LineStart(node.KeyAt), end}, comment)
		}
		return d.Replace(Span{d.LineStart(node.KeyAt), min(end+1, len(d.Text))}, "")
	}
	switch i := slices.Index(table.Children, node); {
	case len(table.Children) == 1:
		return d.Replace(table.Span, "{}")
	case i == 0:
		return d.Replace(Span{node.KeyAt, table.Children[1].KeyAt}, "")
	default:
		return d.Replace(Span{table.Children[i-1].End, node.End}, "")
	}
}

// Append returns the document with one more item in the list at a path. A single value becomes a list.
func (d *Document) Append(value string, path ...string) (*Document, error) {
	list := d.Find(path...)
	switch {
	case list == nil || list.IsList() && len(list.Children) == 0:
		return d.Set("["+value+"]", path...)
	case !list.IsList():
		return d.Replace(list.Span, "["+d.Text[list.Start:list.End]+", "+value+"]")
	}
	end := list.Children[len(list.Children)-1].End
	return d.Replace(Span{end, end}, ", "+value)
}
