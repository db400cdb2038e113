package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen/pack"
)

// boards returns the boards that the arguments name. Without any it takes those
// of fallback, and without that the built-in library.
func (c *console) boards(ctx *cli.Context, fallback ...string) ([]*boards.Board, error) {
	if ctx.NArg() > 0 {
		return c.namedBoards(ctx, ctx.Args().Slice())
	}
	if fallback == nil {
		return c.namedBoards(ctx, nil)
	}
	if p := projectHere(); p != nil {
		fallback = p.BoardNames() // the rest of the folder is what was built from them
	}
	return c.namedBoards(ctx, fallback)
}

// projectHere returns the project whose file is in the working folder, or nil. Build names any fault in it.
func projectHere() *project.Project {
	p, _ := project.Read(project.FileName)
	return p
}

func (c *console) namedBoards(ctx *cli.Context, names []string) (list []*boards.Board, err error) {
	if len(names) == 0 {
		list = library.All()
	} else {
		var skipped []string
		read := load.BoardsWith
		if c.folds {
			read = load.Folded
		}
		list, skipped = read(c.levels, names...)
		if ctx.Command.Name != "validate" {
			c.warnOfAssumptions(list)
		}
		c.noteSkipped(skipped)
		for _, name := range names {
			if _, err := os.Stat(name + ".toml"); err == nil && library.Get(name) != nil {
				c.warn(name, "this is the built-in board; for your file, write "+name+".toml")
			}
		}
	}
	if len(list) == 0 {
		return nil, errors.New("there are no boards in " + strings.Join(names, ", "))
	}
	if category := ctx.String("category"); category != "" {
		list, err = load.InCategory(list, category)
		if err != nil {
			return nil, usageError{err}
		}
	}
	return list, nil
}

// identifiedBoards is boards for a command whose output goes by their ids.
func (c *console) identifiedBoards(ctx *cli.Context) ([]*boards.Board, error) {
	list, err := c.boards(ctx)
	for _, b := range list {
		if warning := b.Renumbered(); warning != "" {
			c.warn("mahsmith", warning)
		}
	}
	return list, err
}

// noteSkipped names every file in a log, and on a terminal keeps them from burying the results.
func (c *console) noteSkipped(paths []string) {
	const few = 5
	for i, path := range paths {
		if i == few && c.watched && len(paths) > 2*few {
			c.notef("and %d more files that are no boards", len(paths)-few)
			return
		}
		c.notef("%s: skipped: not a board", path)
	}
}

// A packFile is a file that may hold a pack. One found in a folder need not.
type packFile struct {
	path  string
	named bool
}

// packNames expands the patterns among the arguments, which the shells of Windows leave to us.
func packNames(ctx *cli.Context) (names []string) {
	for _, name := range ctx.Args().Slice() {
		matches := files.Glob(name)
		if _, err := os.Stat(name); err == nil || matches == nil {
			matches = []string{name}
		}
		names = append(names, matches...)
	}
	return names
}

// eachPack reads a file, names what went wrong, and reports whether it was a pack or had to be one.
func (c *console) eachPack(file packFile, use func(*bufio.Reader) error) bool {
	err := file.read(use)
	if errors.Is(err, pack.ErrNotAPack) && !file.named {
		c.notef("%s: skipped: not a pack", file)
		return false
	}
	if err != nil {
		c.fail(file.String(), err)
	}
	return true
}

// packFiles expands a file, a folder or - into files.
func (c *console) packFiles(name string) (found []packFile) {
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return []packFile{{name, true}}
	}
	files.Walk(name, func(path string, err error) {
		if err != nil {
			c.fail(path, err)
		} else if slices.Contains([]string{".json", ".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(path))) {
			found = append(found, packFile{path: path})
		}
	})
	return found
}

func (p packFile) String() string {
	if p.path == "-" {
		return "standard input"
	}
	return p.path
}

// read opens the file as UTF-8.
func (p packFile) read(use func(*bufio.Reader) error) error {
	var in io.Reader = os.Stdin
	if p.path != "-" {
		file, err := os.Open(p.path)
		if err != nil && library.Get(p.path) != nil {
			return errors.New("this is a board, and a pack is needed; mahsmith deal makes one")
		}
		if err != nil {
			return files.Cause(err)
		}
		defer file.Close()
		in = file
	}
	return use(bufio.NewReader(files.DecodeStream(in)))
}

// isPack looks at the head of a file. One that can't be read twice is none.
func (p packFile) isPack() bool {
	readHead := func(in *bufio.Reader) error {
		for entry, err := range pack.Entries(in) {
			if err == nil && entry.Number == 0 && entry.Format != pack.Format {
				return pack.ErrNotAPack
			}
			return err
		}
		return nil
	}
	return files.Exists(p.path) && p.read(readHead) == nil
}
