package project

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/record"
)

// stageOutputs adds the steps' files to the change, the removal of those that nothing needs, and last the manifest.
func (b *build) stageOutputs() {
	isStaged := map[place]bool{}
	for _, s := range b.steps {
		for _, name := range slices.Sorted(maps.Keys(s.staged)) {
			if at := placeOf(b.pathOf(name)); !isStaged[at] { // two packs may share a thumbnail
				isStaged[at] = true
				b.change.Copy(b.pathOf(name), s.staged[name])
			}
		}
	}
	before, after := b.manifest.owned(), b.next.owned()
	b.handOverGames(before, after)
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if after[name] == nil {
			b.removeOrphan(b.pathOf(name), before[name], after)
		}
	}
	b.noteFiles()
	b.change.KeepText(b.next.path, b.next.encode())
}

// handOverGames keeps the files of a game that are no longer built from being removed, if any of them was edited, since
// the edited file needs the others.
func (b *build) handOverGames(ours, needed map[string][]string) {
	for stepName, last := range b.manifest.Steps {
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

func (b *build) removeOrphan(path string, hashes []string, needed map[string][]string) {
	// Exported faces may have become the tileset, and a page of the calendar may have taken a pack's place.
	isKept := refusalOf(b.project.guarded, nil, path) != nil && filepath.Base(path) != reportName
	if !files.Exists(path) || isKept || b.change.HashAfter(path) != b.change.HashOf(path) || b.isNeeded(path, needed) {
		return
	}
	if isUnedited(path, hashes...) {
		b.change.Remove(path)
	} else {
		b.warn(path, CodeOrphaned, "nothing needs it now, but it was edited after it was built, so it stays")
	}
}

// isNeeded reports whether path is a needed file under another name: through a link, or on a file system that ignores
// case or the spelling of accents.
func (b *build) isNeeded(path string, needed map[string][]string) bool {
	info, _ := os.Stat(path)
	for name := range needed {
		if !strings.EqualFold(files.Stem(name), files.Stem(path)) {
			continue
		}
		if other, err := os.Stat(b.pathOf(name)); err == nil && os.SameFile(info, other) {
			return true
		}
	}
	return false
}

func (b *build) noteFiles() {
	for _, u := range b.change.Updates() {
		how := "changed"
		if u.Before == "" {
			how = "new"
		} else if u.After == "" {
			how = "removed"
		}
		b.Files = append(b.Files, FileChange{filepath.ToSlash(u.Path), how})
	}
}

func (b *build) commit() error {
	if err := b.change.Commit(); err != nil {
		return err
	}
	for _, file := range b.Files {
		if file.How != "removed" {
			b.Written = append(b.Written, file.Path)
			continue
		}
		b.Removed = append(b.Removed, file.Path)
		if dir := filepath.Dir(filepath.FromSlash(file.Path)); dir != b.project.Dir {
			_ = syscall.Rmdir(dir) // it goes only if it is empty, and a link never does
		}
	}
	return nil
}

// reportUpdates reports, for a check, each file of the calendar, the campaigns and the names that a build would change.
func (b *build) reportUpdates() {
	for _, u := range b.change.Updates() {
		isServed := func(dir string) bool { return isWithin(dir, u.Path) }
		data, _ := b.change.Read(u.Path) // one that is missing has no markers
		switch {
		case u.Before == "" && b.isUnbuilt() && slices.ContainsFunc(b.project.served(), isServed):
		case u.Before == "" && filepath.Base(filepath.Dir(u.Path)) == "spare": // its old path is reported instead
		case u.Before == "":
			b.fail(u.Path, CodeMissing, "it is missing"+advice)
		case u.After == "":
			b.fail(u.Path, CodeOrphaned, "no level or day needs it now"+advice)
		case len(record.Sides(data)) > 1:
			b.fail(u.Path, CodeStale, "it has git's conflict markers"+advice)
		case u.Path == filepath.Clean(b.project.namesFile):
			b.fail(u.Path, CodeUntranslated, "it lacks rows for some boards"+advice)
		default:
			b.fail(u.Path, CodeStale, "it is not what the project and what has shipped give"+advice)
		}
	}
}
