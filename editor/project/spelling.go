package project

import (
	"os"
	"path"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
)

// respell gives boards their ids as earlier builds have shipped them. See boards.Respell.
func (b *build) respell(list []*boards.Board) {
	hasAccent := func(board *boards.Board) bool { return !norm.NFD.IsNormalString(board.ID) }
	if !slices.ContainsFunc(list, hasAccent) {
		return
	}
	m, _ := readManifest(b.project.Dir, record.NewChange(b.project.Dir)) // its faults are named later
	ids := m.Spellings
	for name := range m.Steps {
		ids = append(ids, path.Base(name)) // a thumbnail's step ends in its board's id
	}
	for _, s := range b.project.sectionsOf("pack") {
		ids = append(ids, idsIn(s.out)...)
	}
	boards.Respell(list, ids)
	for _, board := range list {
		if !norm.NFC.IsNormalString(board.ID) && !slices.Contains(b.spellings, board.ID) {
			b.spellings = append(b.spellings, board.ID)
		}
	}
}

func idsIn(packFile string) (ids []string) {
	file, err := os.Open(packFile)
	if err != nil {
		return nil
	}
	defer file.Close()
	for entry, err := range pack.Entries(file) {
		if err != nil {
			break
		}
		for _, board := range entry.Boards {
			ids = append(ids, board.ID)
		}
		break
	}
	return ids
}
