package load_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards/load"
)

func TestAFileWithTheFormOfItsNeighboursIsABoard(t *testing.T) {
	const good = `{"name": "A", "spots": [{"col": 0, "row": 0, "layer": 0}, {"col": 1, "row": 0, "layer": 0},
		{"col": 2, "row": 0, "layer": 0}, {"col": 3, "row": 0, "layer": 0}]}`
	dir := t.TempDir()
	for name, text := range map[string]string{
		"good.json":     good,
		"doubled.json":  strings.Replace(good, `"col": 3`, `"col": 2`, 1),
		"mistyped.json": strings.Replace(good, `"col": 3`, `"col": "e"`, 1),
		"cut.json":      good[:40],
		"empty.json":    "",
		"merged.json":   "<<<<<<< HEAD\n" + good + "\n=======\n" + good + "\n>>>>>>> other\n",
		"zeros.json":    "\x00\x00\x00\x00",
		"none.json":     `{"spots": []}`,
		"world.json":    `{"name": "World 1"}`,
		"package.json":  `{"name": "game", "scripts": {}}`,
		"notes.txt":     "",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	found, skipped := load.Boards(dir)
	for i, path := range skipped {
		skipped[i] = filepath.Base(path)
	}
	if len(found) != 8 || !slices.Equal(skipped, []string{"notes.txt", "package.json", "world.json"}) {
		t.Errorf("%d boards, and skipped %v", len(found), skipped)
	}
}
