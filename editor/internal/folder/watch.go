package folder

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"github.com/mahsmith/mahsmith/editor/internal/watch"
)

// Look returns the state of the boards, and the folders in which they may change. A change that is undone between
// two looks alters the state too if a page made it or read it, since the page may still show it.
func (f *Folder) Look() (sight watch.Sight) {
	f.Boards()
	f.scanning.Lock()
	defer f.scanning.Unlock()
	sight.State = fmt.Sprint(f.listing, ".", f.changes, ".")
	for _, dir := range f.dirs {
		sight.Dirs = append(sight.Dirs, filepath.Join(f.dir, dir))
	}
	sight.Entries = len(f.cache) + len(f.dirs)
	return sight
}

func (f *Folder) noteListing(entries []Entry) {
	hash := sha256.New()
	for _, e := range entries {
		fmt.Fprintln(hash, e.Path, e.Version)
	}
	listing := fmt.Sprintf("%.8x", hash.Sum(nil))
	if listing != f.listing {
		f.listing = listing
		f.changes++
	}
}

// noteFile counts a change if a known file has a new version. It ignores a file that no scan lists, or else every read
// of that file would be announced as a change.
func (f *Folder) noteFile(old, read *file) {
	if old != nil && old.version != read.version {
		f.changes++
	}
}

func (f *Folder) noteOwnChange() {
	f.scanning.Lock()
	defer f.scanning.Unlock()
	f.changes++
}
