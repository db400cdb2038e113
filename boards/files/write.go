package files

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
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
	if target, isStream := w.resolve(path); !isStream && w.holds(target, data) {
		sweepOnce(w.folder(), filepath.Dir(target))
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
// keeps its permissions, and a link is written through. A stream is added to.
func (w Write) Stream(path string, fill func(io.Writer) error) error {
	target, isStream := w.resolve(path)
	if isStream {
		return w.addTo(path, fill)
	}
	folder := w.folder()
	dir, _ := filepath.Split(target) // uncleaned, as resolve left it
	old, err := folder.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = folder.MkdirAll(cmp.Or(dir, "."), 0o777)
	case err == nil && old.IsDir():
		err = syscall.EISDIR
	}
	if err != nil {
		return cannotWrite(path, err)
	}
	sweepOnce(folder, dir)
	t, err := newTemp(folder, dir)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer t.discard()
	if old != nil {
		_ = t.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	if err := fill(namedWriter{t.File, path}); err != nil {
		return err
	}
	if w.Durable {
		if err := t.Sync(); err != nil {
			return cannotWrite(path, err)
		}
	}
	if err := t.Close(); err != nil {
		return cannotWrite(path, err)
	}
	if err := Rename(folder, t.path, target); err != nil {
		return cannotWrite(path, err)
	}
	if w.Durable {
		w.syncFolder(dir)
	}
	return nil
}

// syncFolder makes a new name last. It is an attempt, since Windows and some network shares can't sync a folder.
func (w Write) syncFolder(dir string) {
	if listing, err := w.folder().OpenFile(cmp.Or(dir, "."), os.O_RDONLY, 0); err == nil {
		_ = listing.Sync()
		_ = listing.Close()
	}
}

func (w Write) addTo(path string, fill func(io.Writer) error) error {
	file, err := w.folder().OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer file.Close()
	if err := fill(namedWriter{file, path}); err != nil {
		return err
	}
	return cannotWrite(path, file.Close())
}

func (w Write) folder() Folder {
	if w.In == nil {
		return Anywhere
	}
	return w.In
}

func (w Write) holds(path string, data []byte) bool {
	info, err := w.folder().Stat(path)
	if err != nil || !IsPlain(info.Mode()) || info.Size() != int64(len(data)) {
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
