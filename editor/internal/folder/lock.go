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

// A Lock is a mutex across all the servers of a folder, in this process and in others. If its lock file can't be
// written it works only within this process, which is enough, since the files that it guards can't be written either.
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
