// Package watch follows files as people and their tools change them.
package watch

import (
	"context"
	"path/filepath"
	"runtime"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/mahsmith/mahsmith/boards/files"
)

const (
	settleTime = 40 * time.Millisecond // an editor's save is often several events
	pollTime   = 700 * time.Millisecond
)

// A Sight is what one look at the disk found.
type Sight struct {
	State   string   // differs when anything that matters does
	Dirs    []string // where a change could matter
	Entries int      // files and folders in those
}

// Run calls changed with the state, at once and whenever it differs, until ctx ends. Any event only means "look
// again", and a slow poll covers what sends none: a folder made anew, a network disk, a full queue.
func Run(ctx context.Context, look func() Sight, changed func(state string)) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		watcher = &fsnotify.Watcher{} // its channels stay silent, which leaves the poll
	} else {
		defer watcher.Close()
	}
	timer := time.NewTimer(0)
	last := ""
	settling := false
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-watcher.Errors:
		case event := <-watcher.Events:
			if !settling && !files.Hidden(filepath.Base(event.Name)) {
				settling = true
				timer.Reset(settleTime)
			}
		case <-timer.C:
			began := time.Now()
			sight := look()
			if err == nil {
				aim(watcher, sight)
			}
			timer.Reset(max(pollTime, 10*time.Since(began)))
			settling = false
			if sight.State != last {
				last = sight.State
				changed(last)
			}
		}
	}
}

// aim points the watcher at the folders. The poll covers whatever fails or is left out.
func aim(watcher *fsnotify.Watcher, sight Sight) {
	if !affordsWatching(runtime.GOOS, sight.Entries) {
		for _, watched := range watcher.WatchList() {
			_ = watcher.Remove(watched)
		}
		return
	}
	for _, dir := range sight.Dirs {
		_ = watcher.Add(dir) // adding twice does no harm
	}
}

// affordsWatching keeps descriptors free for saving on macOS and the BSDs, where each watched file costs one.
func affordsWatching(system string, entries int) bool {
	const mostDescriptors = 128 // half of the smallest usual limit
	return system == "linux" || system == "windows" || entries <= mostDescriptors
}
