// Package folder is the editor's view of the disk: the boards in and below one
// folder, and the editor's own notes there. Nothing outside it can be reached,
// even through a link.
package folder

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats"
)

// A Folder is safe for concurrent use.
type Folder struct {
	*Notebook
	dir string

	scanning sync.Mutex
	cache    map[string]*file
	dirs     []string
	outputs  []string // paths that a build makes, in which no board is the designer's
	listing  string   // a hash of the boards that the last scan found
	changes  int      // how often anyone has changed the boards, or found them changed

	versions map[string]string // of the boards that the last scan found, by path
	moves    map[string]string // new paths, by old one

	changing *Lock // makes a check of the disk and the write after it one step
}

// An Entry is one board of the folder.
type Entry struct {
	*boards.Board
	Path    string // from the folder, with slashes
	Version string // a hash of the file
	Part    int    // its place among the boards of the file, from 0
}

// Editable reports whether the board can be saved back into its file.
func (e Entry) Editable() bool { return e.Path != "" && e.Source.Format == boardfile.FormatName }

type file struct {
	size     int64
	modified time.Time
	version  string
	boards   []*boards.Board
}

// Open refuses a folder that is not there.
func Open(dir string) (*Folder, error) {
	f := &Folder{dir: dir, cache: map[string]*file{}, moves: map[string]string{}}
	f.Notebook = f.NotebookIn("")
	f.changing = f.NewLock("boards")
	return f, f.inside(func(*os.Root) error { return nil })
}

// inside opens the folder anew each time, since it may have been replaced.
func (f *Folder) inside(use func(*os.Root) error) error {
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return fmt.Errorf("can't open the folder %s: %w", f.dir, files.Cause(err))
	}
	defer root.Close()
	return use(root)
}

// VersionOf returns the version of a file that holds data.
func VersionOf(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

func isLeftOut(name string) bool { return files.Hidden(name) || name == "node_modules" }

// canHold reports whether a board at a path would be one of the folder's.
func canHold(name string) bool {
	return fs.ValidPath(name) && !slices.ContainsFunc(strings.Split(name, "/"), isLeftOut)
}

// LeaveOut keeps files and folders out of Boards. Their paths count from the working folder.
func (f *Folder) LeaveOut(outputs []string) {
	f.scanning.Lock()
	defer f.scanning.Unlock()
	f.outputs = nil
	for _, output := range outputs {
		f.outputs = append(f.outputs, files.Relative(f.dir, output))
	}
}

// mostFiles bounds the work if the editor is started in a huge tree.
const mostFiles = 20_000

// Boards returns the boards as they are on the disk now, with distinct ids.
func (f *Folder) Boards() (entries []Entry) {
	f.scanning.Lock()
	defer f.scanning.Unlock()
	found := map[string]*file{}
	f.dirs = nil
	// A folder that is gone has no boards.
	_ = f.inside(func(root *os.Root) error {
		companions := &formats.Companions{In: root}
		for waiting := []string{"."}; len(waiting) > 0 && len(found) < mostFiles; waiting = waiting[1:] {
			f.dirs = append(f.dirs, waiting[0])
			children, _ := fs.ReadDir(root.FS(), waiting[0])
			for _, child := range children {
				switch name := path.Join(waiting[0], child.Name()); {
				case isLeftOut(child.Name()) || slices.Contains(f.outputs, name):
				case child.IsDir():
					waiting = append(waiting, name)
				default:
					found[name] = f.read(root, companions, name)
					for part, b := range found[name].boards {
						entries = append(entries, Entry{new(*b), name, found[name].version, part})
					}
				}
			}
		}
		return nil
	})
	f.cache = found
	f.noteListing(entries)
	f.noteMoves(entries)
	list := make([]*boards.Board, len(entries))
	for i, e := range entries {
		list[i] = e.Board
	}
	boards.Distinguish(boardfile.OwnFirst(list))
	return entries
}

// refillTime is how long an emptied file counts as being saved in place. Taken
// for a board without tiles, it would wipe the last good drawing.
const refillTime = 250 * time.Millisecond

func (f *Folder) read(root *os.Root, companions *formats.Companions, name string) *file {
	const clockGrain = 2 * time.Second // a newer file may change again without its time showing it
	info, err := root.Stat(name)
	if err != nil || !files.IsPlain(info.Mode()) {
		return &file{}
	}
	old := cmp.Or(f.cache[name], &file{size: -1})
	if old.size == info.Size() && old.modified.Equal(info.ModTime()) && time.Since(old.modified).Abs() > clockGrain {
		return old
	}
	data, _ := files.ReadIn(root, name) // the readers refuse a file that is too large
	if len(data) == 0 && f.cache[name] != nil && time.Since(info.ModTime()).Abs() < refillTime {
		return old
	}
	read := &file{info.Size(), info.ModTime(), VersionOf(data), old.boards}
	if read.version == old.version || data == nil {
		return read
	}
	read.boards = formats.Read(name, data)
	if read.boards == nil && strings.EqualFold(path.Ext(name), ".toml") && !formats.IsProject(name, data) {
		parsed := boardfile.Parse(name, data)
		if parsed.MayBeCutOff() && (old.boards != nil || parsed.Board.Err() != nil) {
			read.boards = []*boards.Board{parsed.Board}
		}
	}
	if len(read.boards) == 1 {
		companions.Describe(read.boards[0])
	}
	return read
}

// Find returns the board with an id.
func (f *Folder) Find(id string) (Entry, bool) {
	entries := f.Boards()
	if i := slices.IndexFunc(entries, func(e Entry) bool { return e.ID == id }); i >= 0 {
		return entries[i], true
	}
	return Entry{}, false
}

// At returns a board of one file, without looking through the folder. Its id may not be distinct.
func (f *Folder) At(name string, part int) (entry Entry, found bool) {
	if !canHold(name) {
		return entry, false
	}
	f.scanning.Lock()
	defer f.scanning.Unlock()
	_ = f.inside(func(root *os.Root) error { // a folder that is gone has no boards
		read := f.read(root, &formats.Companions{In: root}, name)
		f.noteFile(f.cache[name], read)
		f.cache[name] = read
		found = 0 <= part && part < len(read.boards)
		if found {
			entry = Entry{new(*read.boards[part]), name, read.version, part}
			entry.ID = boards.SafeID(entry.ID)
		}
		return nil
	})
	return entry, found
}

// Deck returns the deck that a board asks for, whose file lies in dir.
func (f *Folder) Deck(b *boards.Board, dir string) (deck *faces.Deck, err error) {
	deck = faces.BuiltIn(b.Deck)
	if deck != nil {
		return deck, nil
	}
	err = f.inside(func(root *os.Root) error {
		deck, err = faces.FindIn(root, b.Deck, dir)
		return err
	})
	return deck, err
}
