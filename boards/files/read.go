// Package files reads text as people save it, and writes files whole or not at all.
//
// This is plumbing. It is public because several of the top folders share it, and is not meant for other programs.
package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/boards"
)

// ErrTooLarge refuses a file past boards.MaxFileSize.
var ErrTooLarge = boards.Errorf(boards.CodeLimit, boards.Place{}, "the file is larger than the limit of 1 MiB")

// Read returns a small file's bytes. For one that is too large it returns the
// beginning, enough to tell its kind, and ErrTooLarge.
func Read(path string) ([]byte, error) { return ReadIn(Anywhere, path) }

// ReadIn is Read for a file inside a folder.
func ReadIn(folder Folder, path string) ([]byte, error) {
	file, err := folder.OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, Cause(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, boards.MaxFileSize+1))
	if len(data) > boards.MaxFileSize {
		return data, ErrTooLarge
	}
	return data, Cause(err)
}

// Cause strips the operation and path from a file error, for messages that
// name the file themselves.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err
	}
	return err
}

// Beside returns the path that one file gives for another, with either kind of
// slash, counted from the folder of the first. Accented letters may be composed in either way, since git and macOS
// change that in a file's name and not in the text that names it.
func Beside(dir, path string) string {
	path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	if filepath.IsAbs(path) {
		dir = ""
	}
	composed, decomposed := norm.NFC.String(path), norm.NFD.String(path)
	if composed != decomposed {
		for _, spelling := range []string{path, composed, decomposed} {
			if _, err := os.Lstat(filepath.Join(dir, spelling)); err == nil {
				return filepath.Join(dir, spelling)
			}
		}
	}
	return filepath.Join(dir, path)
}

// Relative is the reverse of Beside: it returns path as a file in dir would give it, with slashes.
func Relative(dir, path string) string {
	dir, _ = filepath.Abs(dir) // fails only without a working folder, and then so does all else
	path, _ = filepath.Abs(path)
	if relative, err := filepath.Rel(dir, path); err == nil { // else it is on another drive
		path = relative
	}
	return filepath.ToSlash(path)
}

// Stem returns a file's name without its folder and extension. Accented letters come out composed, so that a board
// has one id on every system.
func Stem(path string) string {
	name := norm.NFC.String(filepath.Base(path))
	if stem := strings.TrimSuffix(name, filepath.Ext(name)); strings.Trim(stem, ".") != "" {
		return stem
	}
	return name
}

// Walk calls visit for each file in and below dir, in name order, and for each
// folder that can't be listed. It leaves out hidden files and folders and
// editors' backups, and follows links to files but not to folders.
func Walk(dir string, visit func(path string, err error)) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		visit(dir, Cause(err))
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch {
		case Hidden(entry.Name()):
		case entry.IsDir():
			Walk(path, visit)
		case entry.Type().IsRegular():
			visit(path, nil)
		default:
			if info, err := os.Stat(path); err != nil || IsPlain(info.Mode()) {
				visit(path, Cause(err))
			}
		}
	}
}

// Hidden reports whether a name is that of a hidden file or a text editor's backup.
func Hidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") ||
		strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#")
}

// Glob expands a pattern as a Unix shell would, since those of Windows pass it on as it is.
func Glob(pattern string) []string {
	matches, _ := filepath.Glob(pattern) // a malformed pattern matches nothing
	matches = slices.DeleteFunc(matches, func(path string) bool {
		_, err := os.Stat(path)
		return err != nil || Hidden(filepath.Base(path))
	})
	if len(matches) == 0 {
		return nil
	}
	return matches
}
