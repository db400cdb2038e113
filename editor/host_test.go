package editor_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/mahsmith/mahsmith/editor"
	"github.com/mahsmith/mahsmith/editor/project"
)

// A party is a running host. It can be replaced by another on the same port, with no warning.
type party struct {
	*site
	host     atomic.Pointer[editor.Host]
	server   *httptest.Server
	turnTime time.Duration
	stop     func()
}

func host(t testing.TB, turnTime time.Duration, namesAndTexts ...string) *party {
	p := &party{site: folderOf(t, namesAndTexts...), turnTime: turnTime, stop: func() {}}
	p.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		lagging(p.host.Load()).ServeHTTP(w, r)
	}))
	p.url = p.server.URL
	p.kill()
	t.Cleanup(func() {
		p.stop()
		p.server.CloseClientConnections()
		p.server.Close()
	})
	return p
}

func (p *party) kill() {
	p.stop()
	ctx, stop := context.WithCancel(context.Background())
	h, err := editor.NewHost(ctx, p.dir, editor.HostOptions{Shared: true, TurnTime: p.turnTime})
	p.ok(err)
	p.stop = stop
	p.host.Store(h)
}

type guest struct {
	*party
	client *http.Client
}

func (p *party) stranger() *guest {
	jar, _ := cookiejar.New(nil)
	return &guest{p, &http.Client{Jar: jar, Transport: &http.Transport{}}}
}

func (p *party) guest(name string) *guest {
	g := p.stranger()
	link, _ := p.host.Load().Paths()
	g.wants(200, "GET", link, nil)
	g.wants(200, "POST", "/api/name", object{"name": name})
	return g
}

func (g *guest) request(method, path string, body any) (int, []byte) {
	data, _ := json.Marshal(body)
	request, _ := http.NewRequestWithContext(g.Context(), method, g.url+path, bytes.NewReader(data))
	response, err := g.client.Do(request)
	if err != nil {
		return 0, []byte(err.Error())
	}
	defer response.Body.Close()
	data, _ = io.ReadAll(response.Body)
	return response.StatusCode, data
}

func (g *guest) wants(status int, method, path string, body any) (answer object) {
	g.Helper()
	got, data := g.request(method, path, body)
	if got != status {
		g.Errorf("%s %s: %d %.200s, and not %d", method, path, got, data, status)
	}
	_ = json.Unmarshal(data, &answer)
	return answer
}

type seatView struct {
	Seat, Played, Deeds int
	Held                []string
	Legal               []object
	Outcome             object
	text                string
}

func (g *guest) watch(code string) (next func() seatView) {
	request, _ := http.NewRequestWithContext(g.Context(), "GET", g.url+"/api/tables/"+code+"/events", nil)
	response, err := g.client.Do(request)
	g.ok(err)
	g.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewReader(response.Body)
	return func() (v seatView) {
		for {
			line, err := lines.ReadString('\n')
			if err != nil {
				return seatView{Outcome: object{"error": err.Error()}}
			}
			if text, isData := strings.CutPrefix(line, "data: "); isData {
				_ = json.Unmarshal([]byte(text), &v)
				v.text = text
				return v
			}
		}
	}
}

func seat(guests ...*guest) string {
	code := guests[0].wants(200, "POST", "/api/tables", object{})["code"].(string)
	for _, g := range guests[1:] {
		g.wants(200, "POST", "/api/tables/"+strings.ToLower(code), object{"do": "join"})
	}
	guests[0].wants(200, "POST", "/api/tables/"+code, object{"do": "start"})
	return code
}

func TestTheHostHasADoorAndNothingOfTheEditor(t *testing.T) {
	t.Parallel()
	p := host(t, 0, "row.toml", row, "broken.toml", "[[layer]]\nsecret-plan = ")
	p.stranger().wants(403, "GET", "/", nil)
	p.stranger().wants(403, "GET", "/?key=guess", nil)
	p.stranger().wants(403, "POST", "/api/name", object{"name": "Eve"})
	ann := p.guest("Ann")
	for _, route := range []string{
		"GET /edit/row", "GET /api/boards", "GET /api/boards/row", "PUT /api/boards/row", "DELETE /api/boards/row",
		"POST /api/check", "POST /api/export", "POST /api/import", "GET /web/edit/main.js", "GET /row.toml",
	} {
		method, path, _ := strings.Cut(route, " ")
		ann.wants(404, method, path, object{})
	}
	ann.wants(403, "GET", "/api/results", nil)
	refusal := ann.wants(400, "POST", "/api/play", object{"do": "open", "id": "broken"})
	if strings.Contains(fmt.Sprint(refusal), "secret") {
		t.Errorf("a visitor is shown a file: %v", refusal)
	}
	ann.wants(413, "POST", "/api/play", object{"id": strings.Repeat("x", 5000)})
	for _, name := range []string{"", strings.Repeat("x", 25), "a\u202eb"} {
		ann.wants(400, "POST", "/api/name", object{"name": name})
	}
	p.guest("Bo").wants(400, "POST", "/api/name", object{"name": " ann "})
	for range 4 {
		ann.wants(200, "POST", "/api/tables", object{})
	}
	ann.wants(400, "POST", "/api/tables", object{})
	for tries := 0; ; tries++ {
		if status, _ := ann.request("GET", "/web/shared/icon.svg", nil); status == 429 {
			break
		} else if tries > 5000 {
			t.Fatal("no rate is too high")
		}
	}
}

func TestEachGuestHasTheirOwnGamesAndTheDesignerSeesThem(t *testing.T) {
	t.Parallel()
	// One of these deals loses to a first move that leaves the other two of its kind on top of each other.
	p := host(t, 0, "trap.toml", "layer = [{ grid = '[]..[]..[]' }, { grid = '[]' }]")
	play := func(g *guest, tiles ...int) object {
		game := g.wants(200, "POST", "/api/play", object{"do": "open", "id": "trap", "seed": "1"})
		for _, index := range tiles {
			game = g.wants(200, "POST", "/api/play", object{"do": "tap", "serial": game["serial"], "tile": index})
		}
		return game
	}
	ann, bo := p.guest("Ann"), p.guest("<b>Bo</b>")
	play(ann, 3, 1)
	p.has(play(bo, 1, 2), "2 0", "left", "pairs")
	p.kill()
	p.has(play(ann, 0, 2)["record"].(object), "1", "wins")
	p.has(play(bo)["record"].(object), "0", "wins")

	_, link := p.host.Load().Paths()
	b := p.visitAsAnother(link)
	b.shows("main table", "1 of 2")
	b.shows("main table", "move 1, ")
	b.shows("details", "<b>Bo</b>")
	b.has("main b", 0)
}

func TestTheHostExportsItsLevelsResults(t *testing.T) {
	t.Parallel()
	p := host(t, 0, "boards/row.toml", "layer = [{ grid = '[]..[]' }]",
		"mahsmith.toml", "campaign = { out = 'levels', levels = 1, boards = ['boards'], win_rate = 100 }")
	p.buildProject(project.Request{})
	p.kill()
	ann, bo := p.guest("Ann"), p.guest("Bo")
	bo.wants(200, "POST", "/api/play", object{"do": "open", "level": 1})
	serial := ann.wants(200, "POST", "/api/play", object{"do": "open", "level": 1})["serial"]
	for tile := range 2 {
		ann.wants(200, "POST", "/api/play", object{"do": "tap", "serial": serial, "tile": tile})
	}
	ann.wants(403, "GET", "/results.csv", nil)
	_, link := p.host.Load().Paths()
	ann.wants(200, "GET", link, nil)
	if _, table := ann.request("GET", "/results.csv", nil); string(table) != "level,attempts,wins\n1,1,1\n" {
		t.Errorf("%q", table)
	}
}

func TestTheDesignerSeesWhereAGuestLeftOff(t *testing.T) {
	t.Parallel()
	p := host(t, 0)
	ann := p.guest("Ann")
	serial := ann.wants(200, "POST", "/api/play", object{"do": "open", "id": "key", "seed": "7"})["serial"]
	for _, index := range dealOf("key").Solution[0] {
		ann.wants(200, "POST", "/api/play", object{"do": "tap", "serial": serial, "tile": index})
	}
	game := ann.wants(200, "POST", "/api/play", object{"do": "leave", "serial": serial})
	p.has(game, "1", "moves")
	_, link := p.host.Load().Paths()
	p.visitAsAnother(link).shows("details", fmt.Sprintf("in progress with %v left", game["left"]))
}

func TestASeatCanBeHandedToTheComputerAndTakenBack(t *testing.T) {
	t.Parallel()
	p := host(t, time.Hour)
	ann, bo := p.guest("Ann"), p.guest("Bo")
	code := seat(ann, bo)
	do := func(g *guest, verb string) (tables int) {
		g.wants(200, "POST", "/api/tables/"+code, object{"do": verb})
		return len(g.wants(200, "GET", "/api/lobby", nil)["tables"].([]any))
	}
	if do(ann, "leave") != 0 || bo.watch(code)().Deeds == 0 {
		t.Error("East has left, and the game waits for it")
	}
	p.kill()
	if do(ann, "join") != 1 || ann.watch(code)().Seat != 0 {
		t.Error("East does not get its seat back")
	}
	do(ann, "leave")
	do(bo, "leave")
	p.has(ann.wants(200, "GET", "/api/lobby", nil)["you"].(object), "1", "games")
}

func TestASeatSeesAndPlaysOnlyItsOwn(t *testing.T) {
	t.Parallel()
	p := host(t, time.Hour)
	ann, bo, eve := p.guest("Ann"), p.guest("Bo"), p.guest("Eve")
	code := seat(ann, bo)
	path := "/api/tables/" + code
	east, south := ann.watch(code)(), bo.watch(code)()
	for _, v := range []seatView{east, south} {
		for _, face := range facePattern.FindAllString(v.text, -1) {
			if !slices.Contains(v.Held, strings.Trim(face, `"`)) || strings.Contains(v.text, "seed") {
				t.Errorf("seat %d is sent %s in %s", v.Seat, face, v.text)
			}
		}
	}
	move := object{"do": "act", "action": east.Legal[len(east.Legal)-1]}
	bo.wants(400, "POST", path, move)
	eve.wants(400, "POST", path, move)
	eve.wants(400, "POST", path, object{"do": "join"})
	eve.wants(404, "GET", path+"/events", nil)
	ann.wants(200, "POST", path, move)
	ann.wants(200, "POST", path, move)
	p.kill()
	if again := ann.watch(code)(); again.Played != 1 || again.Seat != 0 || bo.watch(code)().Seat != 1 {
		t.Errorf("after a restart: %s", again.text)
	}
}

func TestTheComputerStandsInAndAGameIsRatedOnce(t *testing.T) {
	t.Parallel()
	p := host(t, 3*time.Millisecond)
	ann, bo := p.guest("Ann"), p.guest("Bo")
	next := ann.watch(seat(ann, bo))
	outcome := next().Outcome
	for outcome == nil {
		outcome = next().Outcome
	}
	p.kill()
	you := ann.wants(200, "GET", "/api/lobby", nil)["you"].(object)
	change := you["rating"].(float64) - 1500
	want := -8.0
	if outcome["wash"] == true {
		want = 0
	} else if outcome["winner"] == 0.0 {
		want = 24
	}
	if you["games"] != 1.0 || change != want {
		t.Errorf("%v after %v", you, outcome)
	}
}

func TestAWholeGameAmongThreeBrowsers(t *testing.T) {
	t.Parallel()
	p := host(t, time.Hour)
	link, _ := p.host.Load().Paths()
	var tabs []*tab
	var code string
	for _, name := range []string{"Ann", "Bo", "Cy"} {
		b := p.visitAsAnother(link)
		b.hurry()
		b.click("#name")
		b.keys(name, "\r")
		if code == "" {
			b.click("#create button")
			b.has("#code", 1)
			code = evaluate[string](b, "code.textContent")
		} else {
			b.click("#join input")
			b.keys(strings.ToLower(code), "\r")
		}
		b.shows("#news", name+" (you)")
		tabs = append(tabs, b)
	}
	tabs[2].do(chromedp.EmulateViewport(360, 640))
	tabs[0].shows("#news", "Cy")
	tabs[0].click("#start")
	const choice = "#actions button:enabled, #hand button:enabled:last-child"
	moves := 0
	for deadline := time.Now().Add(4 * patience); !evaluate[bool](tabs[0], "!!document.querySelector('#actions a')"); {
		if time.Now().After(deadline) {
			t.Fatalf("the game is stuck after %d moves", moves)
		}
		for _, b := range tabs {
			const twice = "[0, 1].map(() => document.querySelector(%q)?.click() ?? !!document.querySelector(%[1]q))[0]"
			if !evaluate[bool](b, twice, choice) {
				continue
			}
			moves++
			if moves == 4 {
				b.do(chromedp.Reload())
			}
		}
	}
	if !evaluate[bool](tabs[2], `[...hand.children].every((tile) => {
		const box = tile.getBoundingClientRect();
		return box.width >= 44 && box.bottom <= innerHeight && box.right <= innerWidth;
	})`) {
		t.Error("on a phone the hand is out of sight, or too small to tap")
	}
	for _, b := range tabs {
		b.click("#actions a")
		b.shows("#standing", "in 1 game")
	}
}

// BenchmarkHundredTables reports the time from a seat's move to its update, with 100 tables of four at play and
// a move at each every 100 ms.
func BenchmarkHundredTables(b *testing.B) {
	var lock sync.Mutex
	var waits []time.Duration
	for b.Loop() {
		p := host(b, time.Hour)
		var players sync.WaitGroup
		begin := make(chan struct{})
		for number := range 100 {
			var four []*guest
			for i := range 4 {
				four = append(four, p.guest(fmt.Sprint(number, "-", i)))
			}
			time.Sleep(50 * time.Millisecond) // newcomers from one address have a rate too
			code := seat(four...)
			for _, g := range four {
				next := g.watch(code)
				players.Go(func() {
					<-begin
					time.Sleep(time.Duration(number) * time.Millisecond)
					own := g.playOut(code, next)
					lock.Lock()
					defer lock.Unlock()
					waits = append(waits, own...)
				})
			}
		}
		close(begin)
		players.Wait()
	}
	slices.Sort(waits)
	b.ReportMetric(float64(len(waits)), "moves")
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
}

func (g *guest) playOut(code string, next func() seatView) (waits []time.Duration) {
	v := next()
	for v.Outcome == nil {
		if len(v.Legal) == 0 {
			v = next()
			continue
		}
		time.Sleep(100 * time.Millisecond)
		began := time.Now()
		g.wants(200, "POST", "/api/tables/"+code, object{"do": "act", "action": v.Legal[0], "turn": v.Played})
		for played := v.Played; v.Played == played && v.Outcome == nil; {
			v = next()
		}
		waits = append(waits, time.Since(began))
	}
	if v.Outcome["error"] != nil {
		g.Error(v.Outcome)
	}
	return waits
}
