package folder

import (
	"path"
	"slices"
)

// noteMoves detects moved files. If a file disappears in the same scan in which one with the same contents or the same
// name appears, it counts as moved there.
func (f *Folder) noteMoves(entries []Entry) {
	before := f.versions
	f.versions = map[string]string{}
	var arrivals []Entry
	for _, e := range entries {
		f.versions[e.Path] = e.Version
		delete(f.moves, e.Path)
		if before[e.Path] == "" {
			arrivals = append(arrivals, e)
		}
	}
	for old, version := range before {
		if f.versions[old] != "" {
			continue
		}
		i := slices.IndexFunc(arrivals, func(e Entry) bool { return e.Version == version })
		if i < 0 {
			i = slices.IndexFunc(arrivals, func(e Entry) bool { return path.Base(e.Path) == path.Base(old) })
		}
		if i >= 0 {
			f.moves[old] = arrivals[i].Path
		}
	}
}

// MovedTo returns where a file that is gone seems to be now, or "". A move that no scan saw is known by the file's
// name and version.
func (f *Folder) MovedTo(file, version string) string {
	entries := f.Boards()
	f.scanning.Lock()
	defer f.scanning.Unlock()
	to := f.moves[file]
	for hops := 0; f.moves[to] != "" && hops < len(f.moves); hops++ {
		to = f.moves[to]
	}
	if f.versions[to] != "" {
		return to
	}
	for _, e := range entries {
		if e.Version == version && path.Base(e.Path) == path.Base(file) {
			return e.Path
		}
	}
	return ""
}
