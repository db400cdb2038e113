package editor_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/editor"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/render"
)

const row = "# mine\nname = \"Row\"\nmood = \"calm\"\n\n[[layer]] # ground\ngrid = '''\n[][][][]\n[][]....\n'''\n"

// patience is how long a test waits for anything. Inventing takes a long time under the race detector.
const patience = 2 * time.Minute

var lag = flag.Duration("lag", 0, "hold each request and its answer up to this long, to bring out races")

// lagging makes a server slow and uneven for a browser, if -lag asks for that.
func lagging(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if *lag > 0 && strings.Contains(r.UserAgent(), "Chrome") {
			time.Sleep(rand.N(*lag))
			defer time.Sleep(rand.N(*lag))
		}
		handler.ServeHTTP(w, r)
	})
}

// A site is a folder and its server, which is the editor in most tests.
type site struct {
	testing.TB
	dir, url string
	look     render.Options
	down     atomic.Bool // the server hangs up on every request
}

// folderOf makes a site that nothing serves yet.
func folderOf(t testing.TB, namesAndTexts ...string) *site {
	s := &site{TB: t, dir: filepath.Join(t.TempDir(), "boards")}
	s.ok(os.Mkdir(s.dir, 0o777))
	for pair := range slices.Chunk(namesAndTexts, 2) {
		s.write(pair[0], pair[1])
	}
	return s
}

func serve(t testing.TB, namesAndTexts ...string) *site {
	s := folderOf(t, namesAndTexts...)
	s.restart()
	return s
}

// restart serves the folder anew, on another port.
func (s *site) restart() {
	handler, err := editor.NewWith(s.Context(), s.dir, s.look)
	s.ok(err)
	s.listen(handler)
}

// listen gives the site a new server.
func (s *site) listen(handler http.Handler) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.down.Load() {
			panic(http.ErrAbortHandler)
		}
		lagging(handler).ServeHTTP(w, r)
	}))
	s.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.url = server.URL
}

func (s *site) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) write(name, text string) {
	path := filepath.Join(s.dir, name)
	s.ok(errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o600)))
}

func (s *site) read(name string) string {
	data, _ := os.ReadFile(filepath.Join(s.dir, name))
	return string(data)
}

func (s *site) remove(name string) { s.ok(os.Remove(filepath.Join(s.dir, name))) }

// keeps waits until the server has so many drafts.
func (s *site) keeps(drafts int) {
	s.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		work := s.call("GET", "boards", nil)["work"].([]any)
		if len(work) == drafts {
			return
		}
		if time.Now().After(deadline) {
			s.Fatalf("the unsaved work is %v, and not %d drafts", work, drafts)
		}
	}
}

type object = map[string]any

func (s *site) send(method, path string, body any, headers ...string) (*http.Response, string) {
	data, _ := json.Marshal(body)
	request, _ := http.NewRequestWithContext(s.Context(), method, s.url+path, bytes.NewReader(data))
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	s.ok(err)
	defer response.Body.Close()
	data, _ = io.ReadAll(response.Body)
	return response, string(data)
}

func (s *site) call(method, path string, body any) (answer object) {
	s.Helper()
	response, text := s.send(method, "/api/"+path, body)
	if err := json.Unmarshal([]byte(text), &answer); err != nil || response.StatusCode != http.StatusOK {
		s.Fatalf("%s %s: %d %s", method, path, response.StatusCode, text)
	}
	return answer
}

func (s *site) refuses(status int, words, method, path string, body any, headers ...string) {
	s.Helper()
	response, text := s.send(method, path, body, headers...)
	if response.StatusCode != status || !strings.Contains(text, words) {
		s.Errorf("%s %s: got %d %.200s, want %d %s", method, path, response.StatusCode, text, status, words)
	}
}

func TestTheServerAnswersOnlyItsOwnPages(t *testing.T) {
	t.Parallel()
	s := serve(t, "row.toml", row)
	s.refuses(403, "only to localhost", "GET", "/api/boards", nil, "Host", "rebound.example")
	s.refuses(403, "", "DELETE", "/api/boards/row", nil, "Origin", "http://other.example")
	s.refuses(403, "", "DELETE", "/api/boards/row", nil, "Sec-Fetch-Site", "same-site")
	s.refuses(413, "", "POST", "/api/check", object{"text": strings.Repeat("x", 8<<20)})
	s.refuses(404, "", "GET", "/edit/nothing", nil)
	response, _ := s.send("GET", "/edit/row", nil)
	if !strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "default-src 'self'") ||
		s.read("row.toml") != row {
		t.Errorf("headers: %v", response.Header)
	}
}

func TestTheServerSendsItsArtOnlyIfThatHasChanged(t *testing.T) {
	t.Parallel()
	s := serve(t)
	response, _ := s.send("GET", "/api/art", nil)
	version := response.Header.Get("ETag")
	s.refuses(304, "", "GET", "/api/art", nil, "If-None-Match", version)
	s.refuses(200, "symbols", "GET", "/api/art", nil, "If-None-Match", `"another"`)
}

func TestListenKeepsToThisMachine(t *testing.T) {
	t.Parallel()
	if _, err := editor.Listen("0.0.0.0:0"); !errors.Is(err, editor.ErrNotLoopback) {
		t.Errorf("got %v", err)
	}
	busy := strings.TrimPrefix(serve(t).url, "http://")
	if _, err := editor.Listen(busy); err == nil || !strings.Contains(err.Error(), "choose another port") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyBoardsInsideTheFolderAreTouched(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("links need privileges")
	}
	const settings = "[package]\nversion = 1\n"
	s := serve(t, "../outside/secret.toml",
		row, "Cargo.toml", settings, "own.toml", "deck = '../outside/secret.toml'\n"+row)
	s.ok(errors.Join(os.Symlink("../outside/secret.toml", filepath.Join(s.dir, "link.toml")),
		os.Symlink("../outside", filepath.Join(s.dir, "linked")),
		os.Symlink("../outside", filepath.Join(s.dir, ".mahsmith"))))
	for _, id := range []string{"link", "secret", "..%2Foutside%2Fsecret", "Cargo"} {
		s.refuses(404, "no such board", "GET", "/api/boards/"+id, nil)
		s.refuses(404, "no such board", "DELETE", "/api/boards/"+id, nil)
	}
	s.refuses(400, "is there already", "PUT", "/api/boards/link", object{"text": row + "#"})
	s.refuses(400, "is there already", "PUT", "/api/boards/Cargo", object{"text": row})
	s.refuses(400, "can't be the id", "PUT", "/api/boards/..%2Foutside%2Fnew", object{"text": row})
	s.refuses(400, "not a board", "PUT", "/api/boards/new", object{"text": settings})
	s.refuses(400, "escapes", "POST", "/api/play", object{"do": "open", "id": "own"})
	s.call("POST", "boards", object{"name": "../outside/new"})
	s.call("PUT", "boards/own/draft", object{"text": row})
	outside, _ := os.ReadDir(filepath.Join(s.dir, "../outside"))
	if len(outside) != 1 || s.read("../outside/secret.toml") != row || s.read("Cargo.toml") != settings {
		t.Errorf("outside: %v", outside)
	}
}

func TestSavingChecksTheVersionAndTheDrawing(t *testing.T) {
	t.Parallel()
	s := serve(t, "sub/row.toml", strings.ReplaceAll(row, "\n", "\r\n"))
	version := s.call("GET", "boards/row", nil)["version"]
	odd := strings.Replace(row, "....", "[]..", 1)
	s.refuses(400, "does not read back", "PUT", "/api/boards/row", object{
		"text":  odd,
		"base":  version,
		"tiles": [][]int{{0, 0, 0}},
	})
	var saves sync.WaitGroup
	statuses := make([]int, 4)
	for i := range statuses {
		saves.Go(func() {
			response, _ := s.send("PUT", "/api/boards/row", object{"text": odd, "base": version})
			statuses[i] = response.StatusCode
		})
	}
	saves.Wait()
	slices.Sort(statuses)
	if !slices.Equal(statuses, []int{200, 409, 409, 409}) ||
		s.read("sub/row.toml") != strings.ReplaceAll(odd, "\n", "\r\n") {
		t.Errorf("%v, %q", statuses, s.read("sub/row.toml"))
	}
}

func TestARenameTakesUnsavedWorkAlong(t *testing.T) {
	t.Parallel()
	s := serve(t, "sub/row.toml", row)
	s.call("PUT", "boards/row/draft", object{
		"text": row + "# unsaved",
		"base": s.call("GET", "boards/row", nil)["version"],
	})
	s.call("POST", "boards/row/rename", object{"name": "Lane"})
	lane := s.call("GET", "boards/lane", nil)
	draft := lane["draft"].(object)
	if draft["base"] != lane["version"] || draft["text"] != s.read("sub/lane.toml")+"# unsaved" {
		t.Errorf("got %v", lane)
	}
}

func TestUnsavedWorkStaysWithItsFile(t *testing.T) {
	t.Parallel()
	s := serve(t, "a/row.toml", row, "b/row.toml", row)
	s.call("PUT", "boards/row/draft", object{"text": "a"})
	s.call("PUT", "boards/row-2/draft", object{"text": "b"})
	deleted := s.call("DELETE", "boards/row", nil)
	left := s.call("GET", "boards/row", nil)["draft"].(object)["text"]
	id := s.call("POST", "restore", deleted)["ids"].([]any)[0].(string)
	if restored := s.call("GET", "boards/"+id, nil)["draft"].(object)["text"]; left != "b" || restored != "a" {
		t.Errorf("got %v and %v", left, restored)
	}
}

func TestALayoutTakesItsNameFromItsCompanion(t *testing.T) {
	t.Parallel()
	s := serve(t, "kde/a.layout", "kmahjongg-layout-v1.1\nw4\nh2\nd1\n1212\n4343\n",
		"kde/other.desktop", "[KMahjonggLayout]\nName=Pair\nFileName=a.layout\n")
	if card := s.call("GET", "boards", nil)["boards"].([]any)[0].(object); card["name"] != "Pair" {
		t.Errorf("got %v", card)
	}
}

func TestAFileCaughtEmptyInMidSaveKeepsItsBoard(t *testing.T) {
	t.Parallel()
	s := serve(t)
	// Tried a few times, since a stalled machine could outlast the moment.
	if !slices.ContainsFunc(make([]int, 5), func(int) bool {
		s.write("row.toml", row)
		s.call("GET", "boards/row", nil)
		s.write("row.toml", "")
		return s.call("GET", "boards/row", nil)["text"] == row
	}) {
		t.Error("the empty file was taken for the board")
	}
	s.ok(os.Chtimes(filepath.Join(s.dir, "row.toml"), time.Time{}, time.Now().Add(-time.Second)))
	if text := s.call("GET", "boards/row", nil)["text"]; text != "" {
		t.Errorf("a file that stays empty shows as %q", text)
	}
}

func TestAReadOnlyFolderSaysSo(t *testing.T) {
	t.Parallel()
	if os.Geteuid() <= 0 {
		t.Skip("neither root nor Windows heeds a folder's mode")
	}
	s := serve(t)
	s.ok(os.Chmod(s.dir, 0o500))
	s.refuses(400, "read-only", "PUT", "/api/boards/row", object{"text": row})
}

func TestEveryKindOfChangeOnDiskIsAnnounced(t *testing.T) {
	t.Parallel()
	s := serve(t, "row.toml", row)
	request, _ := http.NewRequestWithContext(t.Context(), "GET", s.url+"/api/events", nil)
	response, err := http.DefaultClient.Do(request)
	s.ok(err)
	defer response.Body.Close()
	lines := bufio.NewScanner(response.Body)
	seen := map[string]bool{"data: at ": true}
	await := func() {
		for lines.Scan() && (seen[lines.Text()] || !strings.HasPrefix(lines.Text(), "data:")) {
		}
		seen[lines.Text()] = true
	}
	await()
	for i, change := range []func(text string){
		func(text string) { s.write("row.toml", text) },
		func(text string) {
			s.write(".swap", text)
			s.ok(os.Rename(filepath.Join(s.dir, ".swap"), filepath.Join(s.dir, "row.toml")))
		},
		func(text string) {
			s.ok(os.RemoveAll(s.dir))
			s.write("deep/down/row.toml", text)
		},
		func(text string) { s.write("deep/down/row.toml", text) },
	} {
		text := row + "# " + strings.Repeat("x", i)
		change(text)
		await()
		if lines.Err() != nil || s.call("GET", "boards/row", nil)["text"] != text {
			t.Errorf("change %d was not seen: %v", i, lines.Err())
		}
	}
}

func TestASeedPlaysTheDealThatDealGives(t *testing.T) {
	t.Parallel()
	dealer, _ := gen.NewDealer(library.Get("turtle"), gen.Options{})
	deal, _ := dealer.Deal(42)
	got, _ := json.Marshal(serve(t).call("POST", "play", object{"do": "open", "id": "turtle", "seed": "42"})["faces"])
	if want, _ := json.Marshal(deal.Faces); !bytes.Equal(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestTheTableSendsOnlyEastsTiles(t *testing.T) {
	t.Parallel()
	response, text := serve(t).send("POST", "/api/table", object{"seed": "3"})
	var view struct {
		Held, Spoken any
		Sitting      struct{ Seed string }
	}
	_ = json.Unmarshal([]byte(text), &view)
	held, _ := json.Marshal(view.Held)
	for _, face := range facePattern.FindAllString(text, -1) {
		if !strings.Contains(string(held), face) {
			t.Errorf("%s is sent, and is not East's", face)
		}
	}
	if response.StatusCode != http.StatusOK || view.Sitting.Seed != "3" || len(facePattern.FindAll(held, -1)) != 14 {
		t.Errorf("got %s", text)
	}
}

var facePattern = regexp.MustCompile(`"\d[mpsz]"`)
