package editor_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

func serveReleasedFolder(t *testing.T) *site {
	return serve(t, filesIn(t, "testdata/released-folder.txtar")...)
}

func filesIn(t *testing.T, path string) (namesAndTexts []string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		namesAndTexts = append(namesAndTexts, file.Name, string(file.Data))
	}
	return namesAndTexts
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
	t.Parallel()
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
	t.Parallel()
	s := serveReleasedFolder(t)
	s.has(s.call("POST", "restore", object{"ticket": 1}), "[old]", "ids")
	for id, rows := range map[string]string{"row": "[][][][]\n[][]....\n", "old": "[][]\n[][]\n"} {
		if draft := fmt.Sprint(s.call("GET", "boards/"+id, nil)["draft"]); !strings.Contains(draft, rows) {
			t.Errorf("the unsaved work on %s is %s", id, draft)
		}
	}
}

// returningGuest has the cookies that a released host gave out.
func (p *party) returningGuest(site, visitorKey, guestKey string) *guest {
	g := p.stranger()
	address, _ := url.Parse(p.url)
	g.client.Jar.SetCookies(address, []*http.Cookie{
		{Name: "mahsmith-" + site + "-visitor", Value: visitorKey},
		{Name: "mahsmith-" + site + "-guest", Value: guestKey},
	})
	return g
}

func TestAReleasedHostKeepsItsGuestsGamesTablesAndResults(t *testing.T) {
	t.Parallel()
	p := host(t, time.Hour, filesIn(t, "testdata/released-host.txtar")...)
	ann := p.returningGuest("RVG4PT", "COYMMSHYKQ7MWUDUA7VAKGZDTU", "HP7F5PE4EECUSYLM4QV4KYBL6F")
	game := ann.wants(200, "POST", "/api/play", object{"do": "open", "id": "trap", "seed": "1"})
	p.has(game["record"].(object), "1", "wins")
	seat := ann.watch("6LT44")()
	if got := fmt.Sprint(seat.Played, seat.Held); got != "1 [4m 6m 7m 4p 6p 1s 1s 4s 8s 9s 3z 6z 6z]" {
		t.Errorf("the seat has %s", got)
	}

	designer := p.stranger()
	designer.wants(200, "GET", "/results?key=JCOCWNXMSWNVF4WLJBVPXYISJZ", nil)
	_, results := designer.request("GET", "/api/results", nil)
	for _, want := range []string{`"guest":"Ann"`, `"guest":"Bo"`, `"won":true`, `"random":65`} {
		if !strings.Contains(string(results), want) {
			t.Errorf("no %s in %s", want, results)
		}
	}
}

func TestAReleasedHostKeepsATrayGameWithItsMarksAndUndo(t *testing.T) {
	t.Parallel()
	p := host(t, time.Hour, filesIn(t, "testdata/released-host-tray.txtar")...)
	ann := p.returningGuest("RDYYPK", "3ENSTKNYUT756C2DQBCJ3EKUJT", "SVLIRBB235KLZ77P3MO52TYPJS")
	play := func(move object) object { return ann.wants(200, "POST", "/api/play", move) }
	game := play(object{"do": "open", "id": "gate"})
	p.has(game, "11 520 1 [map[face:5z tile:7]]", "left", "score", "shuffles", "tray")

	// The last tile was turned face up before the game was stored, so one tap matches it with the tray.
	p.has(play(object{"do": "tap", "serial": 1, "tile": 15}), "10 []", "left", "tray")

	// Back at the start, the key is on the board again, and tile 2 stays locked when its side is cleared.
	p.has(play(object{"do": "undo", "serial": 1, "count": 7}), "16 0 0", "left", "score", "shuffles")
	p.has(play(object{"do": "tap", "serial": 1, "tile": 3}), "[0 4 7 8 11 12 15]", "free")
}

func TestAReleasedProjectKeepsItsIdeasGuidesAndUndo(t *testing.T) {
	t.Parallel()
	s := serve(t, filesIn(t, "testdata/released-project.txtar")...)
	batch := s.call("GET", "ideas", nil)["batches"].([]any)[0].(object)
	if ideas := batch["ideas"].([]any); len(ideas) != 8 {
		t.Errorf("%d ideas", len(ideas))
	}
	s.has(s.call("GET", "boards/row/guides", nil)["frame"].(object), "16 22", "width", "height")
	s.call("POST", "revise", object{"do": "undo"})
	s.has(s.call("GET", "campaign", nil), "3", "length")
}
