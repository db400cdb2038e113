package folder

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
)

// notesDir holds unsaved work, games and the trash. A browser's own storage
// would not do: it is tied to the port, which may change.
const notesDir = ".mahsmith"

func makeNotesDir(root *os.Root, dir string) error {
	if info, err := root.Lstat(notesDir); err == nil && !info.IsDir() {
		return errors.New(notesDir + " is not a plain folder")
	}
	if err := root.MkdirAll(dir, 0o777); err != nil {
		return files.Cause(err)
	}
	_, err := files.Write{In: root}.Bytes(notesDir+"/.gitignore", []byte("*\n"))
	return err
}

// A Notebook keeps small values by name, a file for each. It is safe for concurrent use.
type Notebook struct {
	folder    *Folder
	dir       string
	unwritten sync.Map
}

// NotebookIn returns notes that are kept apart from the folder's own.
func (f *Folder) NotebookIn(name string) *Notebook {
	return &Notebook{folder: f, dir: path.Join(notesDir, name)}
}

func (n *Notebook) pathOf(name string) string { return path.Join(n.dir, boards.SafeID(name)+".json") }

// Note keeps a value under a name, or with nil forgets it, and reports whether the disk has that. Where the disk
// refuses, the note lasts as long as the process.
func (n *Notebook) Note(name string, value any) (lasting bool) {
	data, _ := json.Marshal(value) // notes are plain data
	err := n.folder.inside(func(root *os.Root) error {
		if value == nil {
			return root.Remove(n.pathOf(name))
		}
		if err := makeNotesDir(root, n.dir); err != nil {
			return err
		}
		_, err := files.Write{In: root}.Bytes(n.pathOf(name), data)
		return err
	})
	if err == nil || value == nil && errors.Is(err, fs.ErrNotExist) {
		n.unwritten.Delete(name)
		return true
	}
	n.unwritten.Store(name, data)
	return false
}

// Notes lists the names of the notes, perhaps with some that have been forgotten.
func (n *Notebook) Notes() (names []string) {
	_ = n.folder.inside(func(root *os.Root) error { // without the folder there are none
		children, err := fs.ReadDir(root.FS(), n.dir)
		for _, child := range children {
			if name, isNote := strings.CutSuffix(child.Name(), ".json"); isNote {
				names = append(names, name)
			}
		}
		return err
	})
	for name := range n.unwritten.Range {
		names = append(names, name.(string))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// CheckVersions refuses a notebook in which a newer release has written. Newest gives a note's latest version.
func (n *Notebook) CheckVersions(newest func(name string) int) error {
	for _, name := range n.Notes() {
		var note struct{ Version int }
		n.Recall(name, &note)
		if err := boards.CheckVersion("version", note.Version, newest(name)); err != nil {
			return fmt.Errorf("%s: %w", n.pathOf(name), err)
		}
	}
	return nil
}

// Recall decodes a note, and reports whether there was a readable one.
func (n *Notebook) Recall(name string, into any) bool {
	kept, inMemory := n.unwritten.Load(name)
	data, _ := kept.([]byte)
	if !inMemory {
		_ = n.folder.inside(func(root *os.Root) (err error) { // a note that can't be read is no note
			data, err = fs.ReadFile(root.FS(), n.pathOf(name))
			return err
		})
	}
	return string(data) != "null" && json.Unmarshal(data, into) == nil
}
