package folder

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"

	"github.com/mahsmith/mahsmith/editor/internal/watch"
)

// Look returns a hash of all the boards, and the folders in which they may change.
func (f *Folder) Look() (sight watch.Sight) {
	hash := sha256.New()
	for _, e := range f.Boards() {
		fmt.Fprintln(hash, e.Path, e.Version)
	}
	sight.State = fmt.Sprintf("%.8x", hash.Sum(nil))
	f.scanning.Lock()
	defer f.scanning.Unlock()
	for _, dir := range f.dirs {
		sight.Dirs = append(sight.Dirs, filepath.Join(f.dir, dir))
	}
	sight.Entries = len(f.cache) + len(f.dirs)
	return sight
}
