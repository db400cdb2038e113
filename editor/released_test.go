package editor_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func serveReleasedFolder(t *testing.T) *site {
	archive, err := txtar.ParseFile("testdata/released-folder.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var namesAndTexts []string
	for _, file := range archive.Files {
		namesAndTexts = append(namesAndTexts, file.Name, string(file.Data))
	}
	return serve(t, namesAndTexts...)
}

func (s *site) has(answer object, want string, keys ...string) {
	s.Helper()
	var values []any
	for _, key := range keys {
		values = append(values, answer[key])
	}
	if got := strings.TrimSpace(fmt.Sprintln(values...)); got != want {
		s.Errorf("%v: got %s, want %s", keys, got, want)
	}
}

func TestAReleasedFolderKeepsItsGames(t *testing.T) {
	s := serveReleasedFolder(t)
	game := s.call("POST", "play", object{"do": "open"})
	s.has(game, "heart 3 1200 4 1 88 5", "id", "seed", "score", "moves", "shuffles", "left", "undos")
	s.has(game["record"].(object), "1 1 1", "wins", "losses", "best_streak")
	undone := s.call("POST", "play", object{"do": "undo", "count": 5, "serial": game["serial"]})
	s.has(undone, "0 0 96", "score", "shuffles", "left")

	s.has(s.call("POST", "play", object{"do": "open", "mode": "blitz"}), "blitz 4 40 68", "id", "seed", "score", "left")
	s.has(s.call("POST", "table", object{}), "4 [6m 7m 8m 3p 4p 9p 9p 1s 3s 5s 8s 9s 9s 2z]", "played", "held")
}

func TestAReleasedFolderKeepsItsUnsavedWorkAndTrash(t *testing.T) {
	s := serveReleasedFolder(t)
	s.has(s.call("POST", "restore", object{"ticket": 1}), "[old]", "ids")
	for id, rows := range map[string]string{"row": "[][][][]\n[][]....\n", "old": "[][]\n[][]\n"} {
		if draft := fmt.Sprint(s.call("GET", "boards/"+id, nil)["draft"]); !strings.Contains(draft, rows) {
			t.Errorf("the unsaved work on %s is %s", id, draft)
		}
	}
}
