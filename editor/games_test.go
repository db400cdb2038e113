package editor_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/editor"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/table"
)

func (s *site) take(game object, move boards.Move) object {
	s.call("POST", "play", object{"do": "tap", "serial": game["serial"], "tile": move[0]})
	return s.call("POST", "play", object{"do": "tap", "serial": game["serial"], "tile": move[1]})
}

func TestGamesAreKeptApartAndOnlyGivingUpIsALoss(t *testing.T) {
	t.Parallel()
	s := serve(t)
	s.has(s.call("POST", "play", object{"do": "open"}), "fortress dragon", "id", "next")
	key := s.call("POST", "play", object{"do": "open", "id": "key", "seed": "7"})
	s.take(key, dealOf("key").Solution[0])
	for i := range 30 {
		test := s.call("POST", "play", object{"do": "open", "id": "key", "seed": fmt.Sprint(i), "test": true})
		s.take(test, dealOf("key").Solution[0])
		s.call("POST", "play", object{"do": "open", "serial": test["serial"], "again": true})
	}
	s.call("POST", "play", object{"do": "open", "mode": "blitz", "fresh": true})
	s.call("POST", "play", object{"do": "open", "id": "boot"})
	s.restart()
	s.has(s.take(key, dealOf("key").Solution[1]), "2", "moves")
	s.has(s.call("POST", "play", object{"do": "open", "id": "key"}), "7 2", "seed", "moves")
	s.has(s.call("POST", "play", object{"do": "undo", "serial": key["serial"], "turn": 0}), "true 2", "behind", "moves")
	s.has(s.call("POST", "games", object{})["record"].(object), "0 0", "wins", "losses")
	for range 2 {
		s.has(s.call("POST", "games", object{"giveUp": key["serial"]})["record"].(object), "0 1", "wins", "losses")
	}
}

func TestTwoEditorsOnOneFolderLoseNoGame(t *testing.T) {
	t.Parallel()
	first := serve(t)
	second := &site{TB: t, dir: first.dir}
	second.restart()
	const each = 12
	var playing sync.WaitGroup
	for i, s := range []*site{first, second} {
		playing.Go(func() {
			for k := range each {
				game := s.call("POST", "play", object{"do": "open", "id": "key", "seed": fmt.Sprint(i*each + k)})
				dealer, _ := gen.NewDealer(library.Get("key"), gen.Options{})
				deal, _ := dealer.Deal(random.Seed(i*each + k))
				s.take(game, deal.Solution[0])
			}
		})
	}
	playing.Wait()
	if games := first.call("POST", "games", object{})["games"].([]any); len(games) != 2*each {
		t.Errorf("%d games are kept, of %d", len(games), 2*each)
	}
}

func TestAHostRefusesASecondAndTheFilesOfANewerRelease(t *testing.T) {
	t.Parallel()
	s := serve(t)
	ctx, stop := context.WithCancel(t.Context())
	_, err := editor.NewHost(ctx, s.dir, editor.HostOptions{})
	s.ok(err)
	if _, err := editor.NewHost(t.Context(), s.dir, editor.HostOptions{}); err == nil {
		t.Error("a second host has started")
	}
	stop()
	for _, note := range []string{"guest-a", "deal-a", "shared-a", "a-games", "secrets"} {
		s.write(".mahsmith/host/"+note+".json", `{"version":3}`)
		_, err := editor.NewHost(t.Context(), s.dir, editor.HostOptions{})
		if !strings.Contains(fmt.Sprint(err), note+".json: version 3 needs a newer mahsmith") {
			t.Errorf("%s gives %v", note, err)
		}
		s.remove(".mahsmith/host/" + note + ".json")
	}
}

func TestAGameOutlivesItsFile(t *testing.T) {
	t.Parallel()
	s := serve(t, "row.toml", row)
	opening := object{"do": "open", "id": "row", "seed": "1"}
	s.call("POST", "play", object{"do": "tap", "serial": s.call("POST", "play", opening)["serial"], "tile": 0})
	s.remove("row.toml")
	s.has(s.call("POST", "play", opening), "0", "chosen")
}

func TestFacesThatAreDownOrPausedNeverReachThePage(t *testing.T) {
	t.Parallel()
	s := serve(t)
	sent := func(answer object) int {
		text, _ := json.Marshal([]any{answer})
		seen := map[string]bool{}
		for _, face := range facePattern.FindAllString(string(text), -1) {
			seen[face] = true
		}
		return len(seen)
	}
	game := s.call("POST", "play", object{"do": "open", "mode": "memory", "seed": "1"})
	s.has(game, "memory 36", "id", "left")
	miss := s.take(game, boards.Move{0, 1})
	third := s.call("POST", "play", object{"do": "tap", "serial": game["serial"], "tile": 2})
	if sent(game) != 0 || sent(miss) != 2 || sent(third) != 1 {
		t.Errorf("%d, %d and %d faces were sent", sent(game), sent(miss), sent(third))
	}
	s.refuses(400, "no hints", "POST", "/api/play", object{"do": "hint", "serial": game["serial"]})

	game = s.call("POST", "play", object{"do": "open", "mode": "timed"})
	if paused := s.call("POST", "play", object{"do": "pause", "serial": game["serial"]}); sent(paused) > 0 {
		t.Error("a paused game shows its faces")
	}
	s.refuses(400, "paused", "POST", "/api/play", object{"do": "hint", "serial": game["serial"]})
}

func TestADailyFromAPackStaysTheSameDeal(t *testing.T) {
	t.Parallel()
	maker, _ := pack.NewMaker(library.Get("key"), gen.Options{Difficulty: gen.Hard}, false)
	deal, _ := maker.Deal(5)
	deal.Date = "2027-03-01"
	p := pack.Pack{Header: pack.NewHeader(), Deals: []*pack.Deal{&deal}}
	_, _ = maker.Enter(p.Header, pack.Extras{})
	b := browse(t, "/")
	b.call("POST", "play", object{"do": "open", "pack": p.JSON(), "deal": 1})
	b.open("/play")
	b.click(tile(deal.Solution[0][0]))
	b.click(tile(deal.Solution[0][1]))
	b.shows("#moves", "1")
	b.keys("n")
	b.click(`[value="Same deal"]`)
	b.shows("dialog", "counts as a loss")
	b.click(`[value="Give up"]`)
	b.shows("#moves", "0")
	b.do(chromedp.Reload())
	b.shows("h1", "Key, 2027-03-01")
	b.showsFaces(deal.Faces)
	b.keys("g")
	b.shows("#kept", "Wins0Losses1")
}

func TestANewDealOfUnsavedWorkIsOfThatWork(t *testing.T) {
	t.Parallel()
	b := browse(t, "/", "row.toml", row)
	b.call("PUT", "boards/row/draft?file=row.toml&work=work-1", object{"text": "layer = [{ grid = '[][]' }]"})
	b.open("/play/row?file=row.toml&draft=work-1")
	b.has("[data-tile]", 2)
	b.click(tile(0))
	b.click(tile(1))
	b.shows("#cover", "A test counts in no statistics")
	b.do(chromedp.Reload())
	b.shows("#cover", "You cleared")
	b.click("#cover button:not(.primary)")
	b.has("[data-tile]", 2)
}

func TestATapAsTheClockRunsOutLeavesTheResult(t *testing.T) {
	t.Parallel()
	b := browse(t, "/")
	game := b.call("POST", "play", object{"do": "open", "mode": "blitz", "seed": "1"})
	note := fmt.Sprintf(".mahsmith/game-%v.json", game["serial"])
	b.write(note, strings.Replace(b.read(note), `"started":false,"banked":0`, `"started":true,"banked":59800000000`, 1))
	b.open("/play?blitz")
	b.shows("#cover", "Time!")
	b.keys(kb.Enter, " ")
	b.has("#cover button:enabled", 2)
	b.do(chromedp.Reload())
	b.shows("#cover", "Time!")
}

func TestTheSoundSwitchIsRemembered(t *testing.T) {
	t.Parallel()
	b := browse(t, "/play?timed")
	b.shows("#left", "112")
	b.shows("#time", "5:00")
	evaluate[bool](b, "!!(OscillatorNode.prototype.start = () => window.heard = true)")
	b.click("[data-free]")
	b.until("window.heard")
	b.click("#sound")
	b.open("/table")
	b.has(`#sound[aria-pressed="false"]`, 1)
}

func TestTheTablePageOffTheHappyPath(t *testing.T) {
	t.Parallel()
	b := browse(t, "/table?seats=5")
	b.shows("#news", "2 to 4 seats, not 5")
	b.open("/table?seed=3&winnable=false")
	b.has("#hand button:enabled", 14)
	b.until("!location.search.includes('winnable')")

	other := b.another("/table?seed=4")
	other.has("#hand button:enabled", 14)
	b.click("#hand button")
	b.has(`#hand [aria-pressed="true"]`, 1)
	b.has(".pond.near svg", 0)
	x, y := b.point("#hand button")
	b.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y))
	b.has(".pond .last", 1)
	b.has("#hand button:enabled, [data-do=pass]", 14)
	b.has(`#hand [aria-pressed="true"]`, 0)
	b.site.has(b.call("POST", "table", object{"seed": "3"}), "1", "played")
	b.site.has(b.call("POST", "table", object{"seed": "4"}), "0", "played")
}

func TestAChowIsOfferedBesideAPung(t *testing.T) {
	t.Parallel()
	s := serve(t)
	for seed := range 200 {
		sitting := object{"seed": fmt.Sprint(seed)}
		for view := s.call("POST", "table", sitting); view["outcome"] == nil; view = s.call("POST", "table", sitting) {
			legal := view["legal"].([]any)
			sitting["turn"], sitting["action"] = view["played"], legal[len(legal)-1]
			if offer := fmt.Sprint(legal); !strings.Contains(offer, "pung") || !strings.Contains(offer, "chow") {
				continue
			}
			sitting["action"] = legal[len(legal)-2]
			seats := s.call("POST", "table", sitting)["seats"].([]any)
			if !strings.Contains(fmt.Sprint(seats[0]), string(table.Chow)) {
				t.Errorf("the chow was not laid: %v", seats[0])
			}
			return
		}
	}
	t.Error("no game offered both")
}

func TestAReloadKeepsAGameWhoseBoardHasChanged(t *testing.T) {
	t.Parallel()
	b := browse(t, "/play/row?seed=1", "row.toml", row)
	b.click("[data-free]")
	b.until("history.state")
	b.write("row.toml", longRow)
	b.another("/play/row?seed=1").has("[data-tile]", 8)
	b.do(chromedp.Reload())
	b.has("[data-tile]", 6)
}

func TestATestStaysOneOnTheNextBoard(t *testing.T) {
	t.Parallel()
	b := browse(t, "/play/row?draft=", "row.toml", row, "second.toml", strings.Replace(longRow, "Row", "Second", 1))
	b.shows("#seed", "Test")
	b.click("#more")
	b.click(`[value="Next board"]`)
	b.shows("h1", "Second")
	b.shows("#seed", "Test")
}
