// Package record keeps what has shipped safe. A calendar, a campaign and a project's build all change their files
// through one Change, say what they hold as the same Entry, and read a git merge in the same way.
package record

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards/files"
)

// A Change replaces some files together or not at all: lock, read, stage, and commit. Until Commit nothing is
// written, so a change that is never committed is a dry run. It is not safe for concurrent use.
type Change struct {
	dir     string            // holds the journal
	locked  map[string]func() // how to unlock each folder
	seen    map[string]string // each file's hash when it was first looked at; empty if it was not there
	staged  map[string]string // and as it will be
	updates []Update
}

// An Update is one file that a change writes or removes.
type Update struct {
	Path          string
	Before, After string // hashes; empty for no file

	data    []byte
	from    string // a file that has the data
	durable bool
}

// NewChange begins a change whose journal goes into dir.
func NewChange(dir string) *Change {
	return &Change{dir: dir, locked: map[string]func(){}, seen: map[string]string{}, staged: map[string]string{}}
}

// Lock makes a folder, waits for any other run that has it, and completes a commit that was cut short there.
func (c *Change) Lock(dir string) error {
	if err := c.Wait(dir); err != nil {
		return err
	}
	return complete(dir)
}

// Wait is Lock for a run that only reads.
func (c *Change) Wait(dir string) error {
	place := RealPath(dir)
	if c.locked[place] != nil {
		return nil
	}
	unlock, err := files.Lock(dir)
	if err == nil {
		c.locked[place] = unlock
	}
	return err
}

// Unlock lets go of every folder.
func (c *Change) Unlock() {
	for _, unlock := range c.locked {
		unlock()
	}
	clear(c.locked)
}

// Read returns a file's bytes. Commit refuses if the file is different by then, or has come or gone.
func (c *Change) Read(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if _, isSeen := c.seen[filepath.Clean(path)]; !isSeen {
		hash := ""
		if err == nil {
			hash = Hash(data)
		}
		c.seen[filepath.Clean(path)] = hash
	}
	return data, files.Cause(err)
}

// HashOf is Read for a file of any size. It returns "" for one that can't be read.
func (c *Change) HashOf(path string) string {
	path = filepath.Clean(path)
	if _, isSeen := c.seen[path]; !isSeen {
		c.seen[path] = hashOfFile(path)
	}
	return c.seen[path]
}

// HashAfter is HashOf once the change is committed.
func (c *Change) HashAfter(path string) string {
	if hash, isStaged := c.staged[filepath.Clean(path)]; isStaged {
		return hash
	}
	return c.HashOf(path)
}

// Keep stages a file that could not be made again, so that it survives a power cut once it is committed.
func (c *Change) Keep(path string, data []byte) {
	c.stage(Update{Path: path, After: Hash(data), data: data, durable: true})
}

// KeepText is Keep for a text file. It leaves the file alone if only its line ends or its encoding differ.
func (c *Change) KeepText(path string, data []byte) {
	there, _ := c.Read(path) // one that can't be read is replaced
	found, _ := files.Decode(there)
	wanted, _ := files.Decode(data)
	if found != wanted {
		c.Keep(path, data)
	}
}

// Write stages a file that can be made again.
func (c *Change) Write(path string, data []byte) {
	c.stage(Update{Path: path, After: Hash(data), data: data})
}

// Copy is Write for the contents of another file, which must stay until Commit.
func (c *Change) Copy(path, from string) {
	c.stage(Update{Path: path, After: hashOfFile(from), from: from})
}

// Remove stages a file's removal.
func (c *Change) Remove(path string) { c.stage(Update{Path: path}) }

// stage drops an update that would change nothing. Files are put in place in the order in which they were staged.
func (c *Change) stage(u Update) {
	u.Path = filepath.Clean(u.Path)
	u.Before = c.HashAfter(u.Path)
	if u.Before != u.After {
		c.staged[u.Path] = u.After
		c.updates = append(c.updates, u)
	}
}

// Updates lists what Commit would do, each file once.
func (c *Change) Updates() (all []Update) {
	place := map[string]int{}
	for _, u := range c.updates {
		if i, isRepeat := place[u.Path]; isRepeat {
			all[i].After = u.After
		} else {
			place[u.Path] = len(all)
			all = append(all, u)
		}
	}
	return slices.DeleteFunc(all, func(u Update) bool { return u.Before == u.After })
}

// A ChangedError says that a file was changed by someone else between its reading and the commit.
type ChangedError struct{ Path string }

func (e *ChangedError) Error() string {
	return fmt.Sprintf("%s was changed while this ran, so nothing was written; run it again", e.Path)
}

// Commit puts every staged file in place, or after an error none. If the process is killed meanwhile, each file is
// whole, and the next Lock of the folder finishes the work.
func (c *Change) Commit() error {
	if len(c.updates) == 0 {
		return nil
	}
	j := newJournal(c.dir, c.updates)
	if err := j.run(c.compare); err != nil {
		return err
	}
	maps.Copy(c.seen, c.staged)
	c.updates = nil
	return nil
}

func (c *Change) compare() error {
	for _, path := range slices.Sorted(maps.Keys(c.seen)) {
		if hashOfFile(path) != c.seen[path] {
			return &ChangedError{path}
		}
	}
	return nil
}

// Hash is the SHA-256 of some bytes, in hexadecimal. Records that need less keep its beginning.
func Hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func hashOfFile(path string) string {
	if !files.Exists(path) {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// RealPath is an absolute path without links, whether or not all of it exists.
func RealPath(path string) string {
	const mostLinks = 40
	path, _ = filepath.Abs(path) // fails only without a working folder, and then so does all else
	for range mostLinks {
		resolved, err := filepath.EvalSymlinks(path)
		if err == nil {
			return resolved
		}
		if parent := filepath.Dir(path); parent != path {
			path = filepath.Join(RealPath(parent), filepath.Base(path))
		}
		target, linkErr := os.Readlink(path)
		if linkErr != nil || !errors.Is(err, fs.ErrNotExist) {
			break
		}
		path = files.Beside(filepath.Dir(path), target) // a link to what is not there yet
	}
	return path
}
