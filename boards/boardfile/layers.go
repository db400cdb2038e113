package boardfile

import (
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// WithLayerOrder returns the file with layer z taken from its layer order[z],
// or empty if there is no such layer. Each takes its comments and keys along.
// A file whose layers are not one run of [[layer]] tables is returned as it is.
func (f *File) WithLayerOrder(order []int) *File {
	if len(f.layers) == 0 || f.Board.Err() != nil {
		return f
	}
	text := f.doc.Text
	cuts := []int{}
	for _, l := range f.layers {
		if !strings.HasPrefix(text[l.table.Start:], "[[") {
			return f
		}
		cuts = append(cuts, f.startWithComments(l.table.Start))
	}
	end := f.doc.LineEnd(endOf(f.layers[len(f.layers)-1].table))
	if slices.ContainsFunc(f.doc.Root.Children, func(n *tomldoc.Node) bool {
		return !strings.EqualFold(n.Key, "layer") && endOf(n) > cuts[0] && n.KeyAt < end
	}) {
		return f
	}
	cuts = append(cuts, end)
	blocks := make([]string, len(order))
	gap := "\n\n"
	if len(f.layers) > 1 && !strings.HasSuffix(text[:cuts[1]], gap) {
		gap = "\n"
	}
	for z, from := range order {
		blocks[z] = "[[layer]]\ngrid = '''\n'''"
		if 0 <= from && from < len(f.layers) {
			blocks[z] = strings.TrimRight(text[cuts[from]:cuts[from+1]], "\n")
		}
	}
	return f.orElse(text[:cuts[0]] + strings.Join(blocks, gap) + text[end:])
}

// orElse reads a changed text, and falls back to f if that can't be read.
func (f *File) orElse(text string) *File {
	if changed := f.withText(text); changed.Board.Err() == nil {
		return changed
	}
	return f
}

// startWithComments goes back over the comments that introduce a table:
//
//	grid = '[][]'
//	# about this grid, since a blank line parts it from what follows
//
//	# about the next layer
//
//	[[layer]]
//
// Comments that open the file are about all of it.
func (f *File) startWithComments(offset int) int {
	text := f.doc.Text
	own := f.doc.LineStart(offset)
	start := own
	touching := true // no blank line lies between here and the table
	for line := own; line > 0; {
		end := line
		line = f.doc.LineStart(end - 1)
		switch content := strings.TrimSpace(text[line:end]); {
		case content == "":
			touching = false
			start = end + len(text[end:own]) - len(strings.TrimLeft(text[end:own], "\n"))
		case !f.startsComment(line + strings.Index(text[line:end], content)):
			return start
		case touching:
			start = line
		}
	}
	if strings.TrimSpace(text[:start]) == "" {
		return own
	}
	return start
}

func (f *File) startsComment(offset int) bool {
	return slices.ContainsFunc(f.doc.Comments, func(comment tomldoc.Span) bool { return comment.Start == offset })
}

func endOf(n *tomldoc.Node) int {
	end := n.End
	for _, child := range n.Children {
		end = max(end, endOf(child))
	}
	return end
}

// WithLayers removes empty layers from the top until n remain. It stops at one that has comments or other keys.
func (f *File) WithLayers(n int) *File {
	for z := len(f.layers) - 1; z >= n && f.Board.Err() == nil; z-- {
		l := f.layers[z]
		if l.grid == nil || len(l.table.Children) != 1 || f.isInline(l) ||
			f.commentsIn(tomldoc.Span{
				Start: f.startWithComments(l.table.Start),
				End:   f.doc.LineEnd(l.grid.End),
			}) != "" {
			break
		}
		text := strings.TrimRight(f.doc.Text[:l.table.Start], " \t\n") + f.doc.Text[f.doc.LineEnd(l.grid.End):]
		shorter := f.orElse(text)
		if shorter == f || !slices.Equal(shorter.Tiles(), f.Tiles()) {
			break
		}
		f = shorter
	}
	return f
}
