package files

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// Lock makes a folder, and waits for any other run that has locked it.
// The system lets go if the process is killed.
func Lock(dir string) (unlock func(), err error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("can't write %s: %w", dir, Cause(err))
	}
	held := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // which can't lock a folder
		held = flock.New(filepath.Join(dir, ".lock"))
	}
	if err := held.Lock(); err != nil {
		return nil, fmt.Errorf("can't lock %s: %w", dir, Cause(err))
	}
	return func() { _ = held.Unlock() }, nil
}
