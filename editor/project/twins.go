package project

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/relief"
	"github.com/mahsmith/mahsmith/validate"
)

// rememberedTwins is what the last build found in a list. It is only a cache, and may be deleted.
type rememberedTwins struct {
	List  string // a hash of the boards
	Twins map[int]boards.Diagnostic
}

// nearTwins is validate.NearTwins, unless the project allows twins. That compares every board with every other, so
// for a long list the result is kept under a name until the list changes.
func (b *build) nearTwins(name string, list []*boards.Board) map[*boards.Board]boards.Diagnostic {
	const short = 200
	if b.project.allowsTwins {
		return nil
	}
	if len(list) <= short {
		return validate.NearTwins(list)
	}
	hash := sha256.New()
	fmt.Fprintln(hash, relief.Near)
	for _, board := range list {
		fmt.Fprintf(hash, "%q %q %s %t\n", board.Source.File, board.ID, boards.Shape(board.Tiles), board.Err() == nil)
	}
	now := rememberedTwins{fmt.Sprintf("%x", hash.Sum(nil)), map[int]boards.Diagnostic{}}
	path := filepath.Join(b.project.Dir, workFolder, name+"-twins.json")
	var last rememberedTwins
	data, _ := os.ReadFile(path) // without it, the search is done again
	if json.Unmarshal(data, &last) == nil && last.List == now.List {
		twins := map[*boards.Board]boards.Diagnostic{}
		for i, board := range list {
			if twin, found := last.Twins[i]; found {
				twins[board] = twin
			}
		}
		return twins
	}
	twins := validate.NearTwins(list)
	for i, board := range list {
		if twin, found := twins[board]; found {
			now.Twins[i] = twin
		}
	}
	if data, err := json.Marshal(now); err == nil && !b.Check && !b.DryRun {
		_, _ = files.Write{}.Bytes(path, data) // the build is right without it
	}
	return twins
}
