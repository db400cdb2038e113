package files

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

const tempPattern = ".mahsmith-*.tmp"

// A temp is a file being written. Its lock tells it from one that a killed process left, since the system lets go
// of a dead process's locks.
type temp struct {
	*os.File
	folder Folder
	path   string
	lock   *flock.Flock
}

var (
	unfinished sync.Map     // of *temp
	creating   sync.RWMutex // Abandon locks it and never unlocks it
)

// Windows needs no lock, since it does not let an open file be removed. A lock there would block the write itself.
const locksTemps = runtime.GOOS != "windows"

func lockOf(file *os.File) *flock.Flock { return flock.New(file.Name(), flock.SetFlag(os.O_RDONLY)) }

// newTemp creates a file in dir, which is empty or ends in a slash.
func newTemp(folder Folder, dir string) (*temp, error) {
	creating.RLock()
	defer creating.RUnlock()
	for {
		path := dir + strings.Replace(tempPattern, "*", rand.Text()[:12], 1)
		file, err := folder.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return nil, err
		}
		t := &temp{File: file, folder: folder, path: path, lock: lockOf(file)}
		if locksTemps {
			_ = t.lock.Lock() // where files can't be locked, a sweep can't either, and leaves this one alone
		}
		if _, err := folder.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			unfinished.Store(t, nil)
			return t, nil
		}
		t.discard() // another process swept it away before it was locked
	}
}

// discard removes the file unless it has been renamed. It closes it first, as Windows demands.
func (t *temp) discard() {
	_ = t.Close()
	_ = t.folder.Remove(t.path)
	_ = t.lock.Unlock()
	unfinished.Delete(t)
}

// Abandon removes the files being written and lets no more begin. It is for a
// process that is about to exit.
func Abandon() {
	creating.Lock()
	for t := range unfinished.Range {
		t.(*temp).discard()
	}
}

// Sweep removes what killed processes left half written in dir. Files that are still being written stay.
func Sweep(dir string) { sweep(Anywhere, dir) }

var swept sync.Map // of folders, by absolute path

// sweepOnce sweeps each folder only once, so that a batch does not list the folder for every file that it writes.
func sweepOnce(folder Folder, dir string) {
	place := dir
	if root, ok := folder.(*os.Root); ok {
		place = filepath.Join(root.Name(), dir)
	}
	place, _ = filepath.Abs(place) // at worst the folder is not swept
	if _, done := swept.LoadOrStore(place, nil); !done {
		sweep(folder, dir)
	}
}

// sweep ignores errors: what can't be swept does no harm.
func sweep(folder Folder, dir string) {
	listing, err := folder.OpenFile(cmp.Or(dir, "."), os.O_RDONLY, 0)
	if err != nil {
		return
	}
	defer listing.Close()
	entries, _ := listing.ReadDir(0)
	for _, entry := range entries {
		if ours, _ := filepath.Match(tempPattern, entry.Name()); ours && IsPlain(entry.Type()) {
			removeIfLeft(folder, filepath.Join(dir, entry.Name()))
		}
	}
}

func removeIfLeft(folder Folder, path string) {
	if !locksTemps {
		// Without locks, only its age tells an abandoned file from one that is closed and about to be renamed.
		if info, err := folder.Stat(path); err == nil && time.Since(info.ModTime()) > 2*renamePatience {
			_ = folder.Remove(path)
		}
		return
	}
	file, err := folder.OpenFile(path, os.O_RDONLY, 0)
	if err != nil {
		return
	}
	defer file.Close()
	lock := lockOf(file)
	if free, _ := lock.TryLock(); free {
		_ = folder.Remove(path)
		_ = lock.Unlock()
	}
}

const renamePatience = 2 * time.Second

// Rename is the folder's Rename, tried again while another program holds either file. Virus scanners, indexers and
// sync clients do that for a moment whenever a file changes.
func Rename(folder Folder, from, to string) error {
	err := folder.Rename(from, to)
	for wait := time.Millisecond; isHeld(err) && wait < renamePatience; wait *= 2 {
		time.Sleep(wait)
		err = folder.Rename(from, to)
	}
	return err
}

func isHeld(err error) bool {
	const accessDenied, sharingViolation, lockViolation = 5, 32, 33
	errno, _ := errors.AsType[syscall.Errno](err)
	if runtime.GOOS == "windows" {
		return errno == accessDenied || errno == sharingViolation || errno == lockViolation
	}
	return errno == syscall.EBUSY // as a network share reports it
}
