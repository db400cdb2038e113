package project

import (
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
)

// recordNames are the files by which a folder is known for a calendar or a campaign.
var recordNames = map[string]string{"daily": daily.IndexName, "campaign": campaign.PackName}

// shippedDirs are the folders of what can't be made anew, by the kind of their section.
func (b *build) shippedDirs() map[string][]string {
	dirs := map[string][]string{}
	for _, s := range b.project.sections {
		if recordNames[s.kind] != "" {
			dirs[s.kind] = append(dirs[s.kind], b.nameOf(s.out))
		}
	}
	return dirs
}

// checkMoves refuses to start a calendar or a campaign afresh just because its "out" has changed.
func (b *build) checkMoves(m *manifest) {
	now := b.shippedDirs()
	for _, kind := range []string{"campaign", "daily"} {
		isBaked := func(dir string) bool { return files.Exists(filepath.Join(b.pathOf(dir), recordNames[kind])) }
		left := slices.IndexFunc(m.Shipped[kind], func(dir string) bool {
			return isBaked(dir) && !slices.Contains(now[kind], dir)
		})
		fresh := slices.IndexFunc(now[kind], func(dir string) bool { return !isBaked(dir) })
		if left >= 0 && fresh >= 0 && !b.Force {
			b.fail(b.pathOf(now[kind][fresh]), CodeMoved,
				"what [%s] has shipped is still in %s; move that folder here, or give --force to start afresh",
				kind, m.Shipped[kind][left])
		}
	}
}
