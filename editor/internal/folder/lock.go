package folder

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// A Lock makes work take turns among all the servers of a folder, in this process and in others. Where its file
// can't be written, neither can anything that it guards, so it then holds only in this process.
type Lock struct {
	folder *Folder
	mutex  sync.Mutex
	file   *flock.Flock
}

// NewLock returns the lock of a name.
func (f *Folder) NewLock(name string) *Lock {
	return &Lock{folder: f, file: flock.New(filepath.Join(f.dir, notesDir, name+".lock"))}
}

func (l *Lock) makeDir() error {
	return l.folder.inside(func(root *os.Root) error { return makeNotesDir(root, notesDir) })
}

// Lock waits for its turn.
func (l *Lock) Lock() {
	l.mutex.Lock()
	if l.makeDir() == nil {
		_ = l.file.Lock()
	}
}

// Unlock ends the turn.
func (l *Lock) Unlock() {
	_ = l.file.Unlock()
	l.mutex.Unlock()
}

// Hold keeps the lock until ctx ends, and reports whether another server has it. It waits a moment for one that is
// just stopping.
func (l *Lock) Hold(ctx context.Context) (isTaken bool) {
	const patience, pause = time.Second, 10 * time.Millisecond
	if l.makeDir() != nil {
		return false
	}
	waiting, stop := context.WithTimeout(ctx, patience)
	defer stop()
	_, err := l.file.TryLockContext(waiting, pause)
	context.AfterFunc(ctx, func() { _ = l.file.Unlock() })
	return errors.Is(err, context.DeadlineExceeded)
}
