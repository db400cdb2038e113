package project

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/files"
)

// commit announces the changes in the manifest before it makes them, so that no file of ours is ever off the record.
func (b *build) commit(m, next *manifest) error {
	before, after := m.owned(), next.owned()
	m.Pending = m.owned()
	for name, hashes := range after {
		m.Pending[name] = append(m.Pending[name], hashes...)
	}
	if slices.ContainsFunc(b.steps, func(s *step) bool { return s.staged != nil }) {
		if err := m.write(); err != nil {
			return err
		}
	}
	for _, s := range b.steps {
		for _, name := range slices.Sorted(maps.Keys(s.staged)) {
			if hashOfFile(b.pathOf(name)) == after[name][0] {
				continue
			}
			if err := copyFile(s.staged[name], b.pathOf(name)); err != nil {
				return err
			}
			b.Written = append(b.Written, filepath.ToSlash(b.pathOf(name)))
		}
	}
	b.handOverGames(m, before, after)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if after[name] == nil {
			b.removeOrphan(b.pathOf(name), before[name], after)
		}
	}
	return next.write()
}

// handOverGames takes all the dropped files of a game off the list of ours if any was edited, since it needs the rest.
func (b *build) handOverGames(m *manifest, ours, needed map[string][]string) {
	for stepName, last := range m.Steps {
		dropped := slices.DeleteFunc(slices.Collect(maps.Keys(last.Files)), func(name string) bool {
			return needed[name] != nil
		})
		isEdited := func(name string) bool {
			return files.Exists(b.pathOf(name)) && !isUnedited(b.pathOf(name), ours[name]...)
		}
		if strings.HasPrefix(stepName, "game ") && slices.ContainsFunc(dropped, isEdited) {
			for _, name := range dropped {
				delete(ours, name)
			}
		}
	}
}

func copyFile(from, to string) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	return files.Write{}.Stream(to, func(out io.Writer) error {
		_, err := io.Copy(out, file)
		return err
	})
}

func (b *build) removeOrphan(path string, hashes []string, needed map[string][]string) {
	info, err := os.Stat(path)
	if err != nil || slices.Contains(b.project.artFiles, path) { // exported faces may have become the tileset
		return
	}
	for name := range needed { // where case is ignored, a renamed board's picture is still this file
		if !strings.EqualFold(name, b.nameOf(path)) {
			continue
		}
		if other, err := os.Stat(b.pathOf(name)); err == nil && os.SameFile(info, other) {
			return
		}
	}
	if !isUnedited(path, hashes...) {
		b.warn(path, CodeOrphaned, "nothing needs it now, but it was edited after it was built, so it stays")
		return
	}
	if err := os.Remove(path); err != nil {
		b.warn(path, CodeOrphaned, "nothing needs it now, and it can't be removed: %v", files.Cause(err))
		return
	}
	b.Removed = append(b.Removed, filepath.ToSlash(path))
	if dir := filepath.Dir(path); dir != b.project.Dir {
		_ = os.Remove(dir) // it goes only if it is empty
	}
}
