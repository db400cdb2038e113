package files

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// A Folder is where a file is written: an *os.Root, or Anywhere.
type Folder interface {
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Readlink(name string) (string, error)
	MkdirAll(name string, perm fs.FileMode) error
	Rename(oldName, newName string) error
	Remove(name string) error
}

// Anywhere is the whole file system, with paths as the user gives them.
var Anywhere Folder = anywhere{}

type anywhere struct{}

func (anywhere) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}
func (anywhere) Stat(name string) (fs.FileInfo, error)        { return os.Stat(name) }
func (anywhere) Readlink(name string) (string, error)         { return os.Readlink(name) }
func (anywhere) MkdirAll(name string, perm fs.FileMode) error { return os.MkdirAll(name, perm) }
func (anywhere) Rename(oldName, newName string) error         { return os.Rename(oldName, newName) }
func (anywhere) Remove(name string) error                     { return os.Remove(name) }

// A Write says how a file is put in place. Whatever happens to the process,
// readers see the old file or the whole new one.
type Write struct {
	In Folder // Anywhere if nil

	// Durable also waits for the disk, so that the file survives a power cut.
	// It is for work that can't be made again, since it costs milliseconds.
	Durable bool
}

// Bytes writes data to path, and reports whether that changed anything. A file
// that already holds data is left untouched.
func (w Write) Bytes(path string, data []byte) (changed bool, err error) {
	if w.holds(path, data) {
		return false, nil
	}
	err = w.Stream(path, func(out io.Writer) error {
		_, err := out.Write(data)
		return err
	})
	return err == nil, err
}

// Stream writes to path what fill produces, making folders as needed. If fill
// fails, the old file stays and its error is returned as it is. A replaced file
// keeps its permissions, and a link is written through.
func (w Write) Stream(path string, fill func(io.Writer) error) error {
	folder := w.folder()
	if info, err := folder.Stat(path); err == nil && !info.Mode().IsRegular() {
		// A pipe or a device can't be replaced, only written to.
		return w.fill(path, path, os.O_WRONLY, nil, fill)
	}
	target := w.resolve(path)
	dir, _ := filepath.Split(target) // uncleaned, as resolve left it
	old, err := folder.Stat(target)
	if errors.Is(err, fs.ErrNotExist) {
		err = folder.MkdirAll(cmp.Or(dir, "."), 0o777)
	}
	if err != nil {
		return cannotWrite(path, err)
	}
	temp := dir + strings.Replace(tempPattern, "*", rand.Text()[:12], 1)
	unfinished.Store(temp, folder)
	defer unfinished.Delete(temp)
	if err = w.fill(path, temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, old, fill); err == nil {
		err = cannotWrite(path, folder.Rename(temp, target))
	}
	if err != nil {
		_ = folder.Remove(temp) // the first error is the one that matters
	}
	return err
}

const tempPattern = ".mahsmith-*.tmp"

// Sweep removes what killed processes left half written in dir. No other may be writing there.
func Sweep(dir string) {
	entries, _ := os.ReadDir(dir) // what can't be swept does no harm
	for _, entry := range entries {
		if ours, _ := filepath.Match(tempPattern, entry.Name()); ours {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

var (
	unfinished sync.Map // the folder of each temporary file
	creating   sync.RWMutex
)

// Abandon removes the files being written and lets no more begin. It is for a
// process that is about to exit.
func Abandon() {
	creating.Lock()
	unfinished.Range(func(temp, folder any) bool {
		_ = folder.(Folder).Remove(temp.(string)) // it may have been renamed just now
		return true
	})
}

func (w Write) create(path string, flag int) (*os.File, error) {
	if flag&os.O_CREATE != 0 { // opening a pipe can wait for ever
		creating.RLock()
		defer creating.RUnlock()
	}
	return w.folder().OpenFile(path, flag, 0o666)
}

func (w Write) fill(shown, path string, flag int, old fs.FileInfo, fill func(io.Writer) error) error {
	file, err := w.create(path, flag)
	if err != nil {
		return cannotWrite(shown, err)
	}
	defer file.Close()
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	if err := fill(namedWriter{file, shown}); err != nil {
		return err
	}
	if w.Durable && flag&os.O_CREATE != 0 {
		if err := file.Sync(); err != nil {
			return cannotWrite(shown, err)
		}
	}
	return cannotWrite(shown, file.Close())
}

func (w Write) folder() Folder {
	if w.In == nil {
		return Anywhere
	}
	return w.In
}

// resolve follows links to the file that they name, which need not exist.
func (w Write) resolve(path string) string {
	const maxLinks = 40
	for range maxLinks {
		target, err := w.folder().Readlink(path)
		if err != nil {
			break
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = dir + target // cleaning would misread ".." after a folder that is itself a link
		}
		path = target
	}
	return path
}

func (w Write) holds(path string, data []byte) bool {
	info, err := w.folder().Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(data)) {
		return false
	}
	file, err := w.folder().OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return false
	}
	defer file.Close()
	old, err := io.ReadAll(file)
	return err == nil && bytes.Equal(old, data)
}

// namedWriter reports errors under the name the user gave, not the temporary one.
type namedWriter struct {
	file *os.File
	name string
}

func (w namedWriter) Write(data []byte) (int, error) {
	n, err := w.file.Write(data)
	return n, cannotWrite(w.name, err)
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("can't write %s: %w", path, Cause(err))
}
