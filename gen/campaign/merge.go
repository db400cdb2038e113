package campaign

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"syscall"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
)

// settle resolves a git merge, so that each level has one version and one line in the list.
func (f *Folder) settle() error {
	clashes := map[int]bool{}
	for i, versions := range f.versions {
		kept, dropped := record.Choose(versions, shipped.isSame, f.request.Keep)
		f.levels = append(f.levels, kept)
		f.dropped = append(f.dropped, dropped...)
		if dropped != nil {
			clashes[i+1] = true
		}
	}
	if err := f.readList(clashes); err != nil {
		return err
	}
	if len(clashes) == 0 {
		return nil
	}
	if f.request.Keep != "" {
		f.bringBackBoards(clashes)
		return nil
	}
	clash := &record.ClashError{}
	for _, number := range slices.Sorted(maps.Keys(clashes)) {
		clash.Entries = append(clash.Entries, record.Entry{Level: number})
	}
	return clash
}

// bringBackBoards restores the board of a kept level, if the other branch had no more use for it and deleted it.
func (f *Folder) bringBackBoards(clashes map[int]bool) {
	for number := range clashes {
		id := f.list.wanted[number].Board
		name := boardsFolder + "/" + id + ".toml"
		path := files.Beside(f.request.Home, name)
		if _, err := f.read(path); id != boards.SafeID(id) || !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if data := record.FromEitherSide(f.request.Home, name); data != nil {
			f.moved[path] = data
		}
	}
}

// readList adds to clashes the levels for which the two sides of the list ask different things.
func (f *Folder) readList(clashes map[int]bool) error {
	data, err := f.read(f.listPath())
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) || err == nil && len(data) == 0 {
		data, err = []byte(listHead), nil
	}
	if err != nil {
		return &ListError{f.listPath(), err}
	}
	var sides []*list
	for _, side := range record.Sides(data) {
		l := parseList(side)
		if err := l.doc.Err(); err != nil {
			return &ListError{f.listPath(), err}
		}
		sides = append(sides, l)
	}
	f.list = sides[0]
	if len(sides) > 1 {
		f.wasMerged = true
		f.list = f.mergeLists(sides[0], sides[1], clashes)
	}
	for number, l := range f.list.lines {
		if _, isMoved := f.moved[f.listPath()]; isMoved && l.Board != "" {
			l.Board = f.fromHome(l.Board)
		}
		// The list may have merged cleanly with the line of a version that is not kept.
		if clashes[number] && slices.ContainsFunc(f.dropped, func(s shipped) bool { return s.gives(l) }) {
			l = f.levels[number-1].line
		}
		f.list.wanted[number] = l
	}
	return nil
}

// mergeLists goes line by line, and keeps the comments of both sides.
func (f *Folder) mergeLists(ours, theirs *list, clashes map[int]bool) *list {
	text := ours.doc.Text
	for _, number := range slices.Sorted(maps.Keys(theirs.lines)) {
		if ours.nodes[number] == nil {
			text = strings.TrimRight(text, "\n") + "\n" + f.spacing() + theirs.textOf(number) + "\n"
			continue
		}
		kept, other := ours.textOf(number), theirs.textOf(number)
		if kept == other {
			continue
		}
		side, isClash := f.sideOfLine(number, ours.lines[number], theirs.lines[number])
		if isClash {
			clashes[number] = true
		}
		if side == record.Theirs || !isClash && len(other) > len(kept) && ours.lines[number] == theirs.lines[number] {
			kept, other = other, kept
		}
		if isClash {
			kept += "\n# on the other branch: " + strings.ReplaceAll(other, "\n", " ")
		}
		text = strings.Replace(text, "\n"+ours.textOf(number), "\n"+kept, 1)
	}
	for _, comment := range theirs.doc.Comments {
		if written := theirs.doc.Text[comment.Start:comment.End]; !strings.Contains(text, written) {
			text = strings.TrimRight(text, "\n") + "\n" + written + "\n"
		}
	}
	return parseList(ours.doc.Style.Encode(text))
}

// sideOfLine says whose line a level takes. Git also reports a conflict where two branches changed lines that are
// merely next to each other, and one side's line is then an old one.
func (f *Folder) sideOfLine(number int, ours, theirs line) (side record.Side, isClash bool) {
	isOld := func(l line) bool {
		isCurrent := func(s shipped) bool { return s.gives(l) }
		return number <= len(f.levels) && !slices.ContainsFunc(f.versions[number-1], isCurrent) &&
			f.wasReplaced(number, l)
	}
	switch {
	case ours.gives(theirs) && theirs.pin && !ours.pin, isOld(ours) && !isOld(theirs):
		return record.Theirs, false
	case ours.gives(theirs), isOld(theirs):
		return record.Ours, false
	}
	return f.request.Keep, true
}

// wasReplaced reports whether a line is out of date: the record says so, or a merged pack has a deal from its seed that
// is no longer the level's. A line that a designer has changed and not yet built has no such deal.
func (f *Folder) wasReplaced(number int, l line) bool {
	if slices.Contains(f.former[number], l.hash()) {
		return true
	}
	return slices.ContainsFunc(f.singles, func(p *pack.Pack) bool {
		d := p.Deals[0]
		isRecorded := slices.ContainsFunc(f.versions[number-1], func(s shipped) bool { return s.is(p.Header, d) })
		return d.Level == number && d.Seed == l.Seed && !isRecorded && p.Verify() == nil
	})
}

// spacing is what goes between the lines of a list. With a blank line there, git merges changes to neighbours.
func (f *Folder) spacing() string {
	if f.request.RecordDir != "" {
		return "\n"
	}
	return ""
}
