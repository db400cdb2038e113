// Package load finds the boards that a user names: files in any known format,
// folders, and built-in ids.
package load

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// Boards returns the boards that names stand for, in order and with distinct,
// safe ids. Whatever could not be read is among them, with its Err. Skipped
// lists the files in folders that are no boards.
func Boards(names ...string) (found []*boards.Board, skipped []string) {
	return BoardsWith(formats.Options{}, names...)
}

// BoardsWith is Boards with the columns and the unit of level files.
func BoardsWith(o formats.Options, names ...string) (found []*boards.Board, skipped []string) {
	return (&loader{options: o}).load(names)
}

// Folded is BoardsWith for a batch of any size: each board is folded as soon as it is read. See Board.Fold.
func Folded(o formats.Options, names ...string) (found []*boards.Board, skipped []string) {
	return (&loader{options: o, folds: true}).load(names)
}

func (l *loader) load(names []string) (found []*boards.Board, skipped []string) {
	l.read = map[string]bool{}
	l.companions = formats.Companions{In: files.Anywhere}
	for _, name := range names {
		l.named(name)
	}
	boards.Distinguish(boardfile.OwnFirst(l.found))
	return l.found, l.skipped
}

// BrokenTOML picks from skipped files the TOML ones that can't be parsed: perhaps boards, overwritten.
func BrokenTOML(skipped []string) (broken []string) {
	for _, path := range skipped {
		if !strings.EqualFold(filepath.Ext(path), ".toml") {
			continue
		}
		if SyntaxFault(path).IsError() {
			broken = append(broken, path)
		}
	}
	return broken
}

// SyntaxFault says where and why a TOML file can't be parsed. It is zero for one that can.
func SyntaxFault(path string) boards.Diagnostic {
	data, _ := files.Read(path)
	fault, _ := errors.AsType[boards.Diagnostic](tomldoc.Parse(data).Err())
	return fault
}

// From is BoardsWith for names that are written in a file. Their paths are relative to that file's folder.
func From(dir string, o formats.Options, names ...string) []*boards.Board {
	found, _ := BoardsWith(o, PathsFrom(dir, names)...)
	return found
}

// PathsFrom takes names of boards that are relative to dir, and makes them relative to the working folder.
func PathsFrom(dir string, names []string) []string {
	names = slices.Clone(names)
	for i, name := range names {
		if path := files.Beside(dir, name); library.Get(name) == nil || isFile(path) {
			names[i] = path
		}
	}
	return names
}

// NameFrom takes the name of a board that is relative to base, and makes it relative to dir.
func NameFrom(dir, base, name string) string {
	path := files.Beside(base, name)
	if library.Get(name) != nil && !isFile(path) {
		return name
	}
	relative := files.Relative(dir, path)
	if library.Get(relative) != nil {
		return "./" + relative
	}
	return relative
}

// InCategory keeps the boards of one category, and those whose category is unknown since they can't be read.
func InCategory(list []*boards.Board, category string) ([]*boards.Board, error) {
	var known []string
	kept := slices.DeleteFunc(slices.Clone(list), func(b *boards.Board) bool {
		if b.Category != "" && !slices.Contains(known, b.Category) {
			known = append(known, b.Category)
		}
		return b.Err() == nil && !strings.EqualFold(b.Category, category)
	})
	if len(kept) == 0 {
		return nil, fmt.Errorf("no board has the category %q; these have %s",
			category, cmp.Or(spell.List(known, "and"), "none"))
	}
	return kept, nil
}

// WithCategory returns the boards among which to look for a category: a studio's own if any of them has it, and
// else the library.
func WithCategory(own []*boards.Board, category string) []*boards.Board {
	if slices.ContainsFunc(own, func(b *boards.Board) bool { return strings.EqualFold(b.Category, category) }) {
		return own
	}
	return library.All()
}

// Deck returns the deck that a board asks for.
func Deck(b *boards.Board) (*faces.Deck, error) {
	return faces.Find(b.Deck, filepath.Dir(b.Source.File))
}

type loader struct {
	options    formats.Options
	folds      bool
	found      []*boards.Board
	skipped    []string
	read       map[string]bool
	companions formats.Companions
}

func (l *loader) named(name string) {
	info, err := os.Stat(name)
	switch builtIn := library.Get(name); {
	case err == nil && !info.IsDir():
		l.file(name, true)
	case builtIn != nil: // a folder of that name is more likely the board's pictures than more boards
		l.found = append(l.found, builtIn)
	case err == nil:
		l.folder(name)
	case files.Glob(name) != nil: // to Windows, a pattern is not a missing name but an invalid one
		for _, match := range files.Glob(name) {
			l.named(match)
		}
	case !errors.Is(err, fs.ErrNotExist):
		l.fail(name, files.Cause(err))
	case isFile(name + ".toml"):
		l.file(name+".toml", true)
	default:
		l.fail(name, fmt.Errorf("no such file, folder or built-in board%s", spell.Suggest(name, library.IDs())))
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func (l *loader) folder(dir string) {
	found, skipped := len(l.found), len(l.skipped)
	files.Walk(dir, func(path string, err error) {
		if err != nil {
			l.fail(path, err)
		} else {
			l.file(path, false)
		}
	})
	others := slices.Clone(l.skipped[skipped:])
	l.skipped = l.skipped[:skipped]
	forms := formsOf(l.found[found:], others)
	for _, path := range others {
		if !isLikeAny(path, forms[filepath.Dir(path)]) {
			l.skipped = append(l.skipped, path)
			continue
		}
		delete(l.read, filepath.Clean(path))
		l.file(path, true)
	}
}

// formsOf returns the forms of the level files in each folder that also has other files. A few stand for all.
func formsOf(list []*boards.Board, others []string) map[string][]formats.Form {
	const enough = 50
	forms := map[string][]formats.Form{}
	for _, path := range others {
		forms[filepath.Dir(path)] = nil
	}
	for _, b := range list {
		dir := filepath.Dir(b.Source.File)
		if known, isWanted := forms[dir]; isWanted && len(known) < enough && formats.IsLevel(b) {
			forms[dir] = append(known, formats.FormOf(b.Source.File, []byte(b.Source.Text)))
		}
	}
	return forms
}

// isLikeAny reports whether a file that is no board has the form of its neighbours, and so is a broken one.
func isLikeAny(path string, forms []formats.Form) bool {
	if forms == nil {
		return false
	}
	data, _ := files.Read(path) // it has just been read
	return slices.ContainsFunc(forms, formats.FormOf(path, data).IsLike)
}

func (l *loader) fail(path string, err error) {
	id := files.Stem(path)
	l.found = append(l.found, &boards.Board{ID: id, Name: id, Tiles: []boards.Tile{},
		Source: boards.Source{File: path, Diagnostics: []boards.Diagnostic{boards.Diagnose(err)}}})
}

func (l *loader) file(path string, named bool) {
	if l.read[filepath.Clean(path)] {
		return
	}
	l.read[filepath.Clean(path)] = true
	data, err := files.Read(path)
	if err != nil && data == nil {
		l.fail(path, err)
		return
	}
	if desktop := desktopAt(path, data); desktop != nil {
		if layout := filepath.Join(filepath.Dir(path), desktop.Layout); isFile(layout) {
			if named {
				l.file(layout, true)
			}
			return
		}
	}
	// A TOML file that is named is meant as ours, whatever else it might be taken for.
	l.options.Chosen = named && !strings.EqualFold(filepath.Ext(path), ".toml")
	list := l.options.Read(path, data)
	switch {
	case len(list) > 0:
		l.companions.Describe(list[0])
		if _, err := Deck(list[0]); err != nil {
			list[0].Source.Diagnostics = append(
				list[0].Source.Diagnostics,
				boards.Warningf(boards.CodeBadDeck, boards.Place{}, "the board can't be dealt: %v", err),
			)
		}
		for _, b := range list {
			if l.folds {
				b.Fold()
			}
			l.found = append(l.found, b)
		}
	case !named:
		l.skipped = append(l.skipped, path)
	case err != nil:
		l.fail(path, err)
	case formats.IsProject(path, data):
		l.skipped = append(l.skipped, path) // *.toml names it too
	case strings.EqualFold(filepath.Ext(path), ".toml"):
		l.found = append(l.found, boardfile.Parse(path, data).Board)
	default:
		l.fail(path, errors.New("this is not a board in any known format: "+spell.List(formats.Names(), "or")))
	}
}

func desktopAt(path string, data []byte) *formats.Desktop {
	if !strings.EqualFold(filepath.Ext(path), ".desktop") {
		return nil
	}
	return formats.ReadDesktop(data)
}
