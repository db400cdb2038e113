package editor_test

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
)

const gameProject = `
campaign = { out = "site/campaign", levels = 2, tiles = "24:32", win_rate = "90:80" }
daily = { out = "site/daily", ahead = 2 }
game = { out = "site", title = "Jade", max_texture = 1024 }
`

// phasers are versions 4 and 3, as .ci/package.json names them.
var phasers = []string{"phaser", "phaser3"}

// staticGame builds a project, and serves its site as any static host would.
func staticGame(t *testing.T, request project.Request, text string, namesAndTexts ...string) *site {
	s := folderOf(t, namesAndTexts...)
	s.write(project.FileName, text)
	s.buildProject(request)
	s.listen(http.FileServer(http.Dir(s.dir + "/site")))
	return s
}

// published serves a game at two paths, with the Phaser example beside it.
func published(t *testing.T) (s *site, first campaign.Level) {
	s = folderOf(t, project.FileName, gameProject, "moons.toml", `faces = ["moon"]`,
		"boards/own.toml", "deck = '../moons.toml'\nlayer = [{ grid = '[][][][]' }]")
	s.buildProject(project.Request{})
	c, err := campaign.Read(s.dir + "/site/campaign")
	s.ok(err)
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(s.dir+"/site")))
	mux.Handle("/moved/", http.StripPrefix("/moved", http.FileServer(http.Dir(s.dir+"/site"))))
	for _, name := range phasers {
		mux.Handle("/"+name+"/", http.StripPrefix("/"+name, http.FileServer(http.Dir("../docs/game/phaser"))))
		installed := "/" + name + "/node_modules/phaser/"
		mux.Handle(installed, http.StripPrefix(installed, http.FileServer(http.Dir("../.ci/node_modules/"+name))))
	}
	s.listen(mux)
	return s, c.Levels[0]
}

func TestALevelOfTheExampleGameIsWonAndStaysWon(t *testing.T) {
	t.Parallel()
	s, level := published(t)
	b := s.visit("/")
	b.has("#menu:not([hidden])", 1)
	b.shows("#name", "Jade")
	b.click(`#levels [aria-current]`)
	b.shows("#news", "24 tiles left")

	for _, index := range level.Deal.Solution[0] {
		evaluate[bool](b, "!document.querySelector(%q).focus()", tile(index))
		b.keys(kb.Enter)
	}
	b.shows("#news", "22 tiles left")
	b.until("document.activeElement.matches('[data-tile]:enabled')")
	b.keys("s")
	b.shows("#news", "Shuffled")
	b.do(chromedp.Reload())
	b.shows("#news", "22 tiles left")
	b.click("#undo")
	b.click("#undo")
	b.shows("#news", "24 tiles left")

	for left := 24; left > 0; left -= 2 {
		b.click("#hint")
		b.has("[data-hint]", 2)
		pair := evaluate[[]int](b, "[...document.querySelectorAll('[data-hint]')].map((t) => Number(t.dataset.tile))")
		b.click(tile(pair[0]))
		b.click(tile(pair[1]))
	}
	b.click("#next")
	b.shows("#title", "Level 2")
	b.click("#back")
	b.has("#menu:not([hidden]) .won", 1)
	b.open("/moved/")
	b.has("#menu:not([hidden]) .won", 1)

	b.click("#daily")
	b.has(`[data-face="moon"][style*="tiles"][style*=".png"]:empty`, 4)
	b.open("/?track=nope")
	b.shows("#news", `no track "nope"`)
}

func TestTheExampleGameListsTheEventsThatAreOnInThePlayersLanguage(t *testing.T) {
	t.Parallel()
	s := staticGame(t, project.Request{}, `
		names = "names.csv"
		game = { out = "site" }
		campaign = [
			{ out = "site/over", levels = 1, boards = "bell", title = "Over", until = 2020-01-01 },
			{ out = "site/main", levels = 1, boards = "key" },
			{ out = "site/on", levels = 1, boards = "heart", title = "Fair", from = 2020-01-01, theme = "t.toml" },
			{ out = "site/later", levels = 1, boards = "owl", title = "Later", from = 2999-01-01 },
		]`, "t.toml", "", "names.csv", "id,pt-BR,de\nheart,Coração,Herz\n")
	b := s.visit("/game.json")
	command(b, emulation.SetUserAgentOverride,
		emulation.SetUserAgentOverrideParams{UserAgent: "Chrome", AcceptLanguage: "fi,pt-PT,de"})
	b.open("/")
	b.has("#menu:not([hidden]) #events a", 1)
	b.has(`#levels [title="Key"]`, 1)
	b.click("#events a")
	b.shows("#name", "Fair")
	b.click("#levels a")
	b.shows("#title", "Level 1: Coração")
	b.until(`document.querySelector('[data-tile][style*="campaign-3-tiles.png"]')`)
	b.open("/?event=later")
	b.shows("#news", "not on today")
}

func TestTheExampleGamePlaysTraysAndMarks(t *testing.T) {
	t.Parallel()
	s := staticGame(t, project.Request{}, `game = { out = "site" }
		[campaign]
		out = "site/campaign"
		levels = 1
		boards = "key"
		rules = "holder"
		goals = 2
		locks = 1
		down = 2`)
	b := s.visit("/?level=1")
	b.shows("#news", "move it to the tray")
	b.has("#tray div", 4)
	b.has(`[data-marks*="mark-goal"]`, 2)
	b.do(chromedp.MouseClickXY(b.point(`[data-marks*="mark-lock"]`)))
	b.until("/is locked|lies on/.test(document.querySelector('#news').textContent)")
	for !evaluate[bool](b, "!document.querySelector('#result').hidden") {
		b.click("#hint")
		// A tile that still shakes could pass under the pointer.
		b.until("document.querySelector('#board').getAnimations({ subtree: true }).length === 0")
		b.click("[data-hint]") // one that lies face down is only turned, and is hinted again
	}
	b.shows("#news", "Cleared")
}

func TestAReturningPlayerGetsNoOldFileAndKeepsOldProgress(t *testing.T) {
	t.Parallel()
	s := staticGame(t, project.Request{}, `game = { out = "site" }
		campaign = { out = "site/campaign", levels = 1, boards = "key" }`)
	lastYear := time.Now().AddDate(-1, 0, 0) // so that the browser takes them for fresh for weeks
	for _, name := range []string{"index.html", "words.js", "tiles.png"} {
		_ = os.Chtimes(filepath.Join(s.dir, "site", name), lastYear, lastYear)
	}
	c, _ := campaign.Read(s.dir + "/site/campaign")
	b := s.visitAsAnother("/game.json") // so that no later test on this port is given those files
	evaluate[bool](b, "!localStorage.setItem('mahsmith /upload/7/ won key   %v', 'yes')", c.Levels[0].Deal.Seed)
	b.open("/")
	b.has("#levels .won", 1)
	b.open("/?level=1")
	b.shows("#news", "Tap two")
	picture := evaluate[string](b, "document.querySelector('[data-tile]').style.backgroundImage")

	for name, change := range map[string][2]string{"index.html": {"Restart", "Again"}, "words.js": {"Tap two", "Tap 2"},
		"tiles.png": {}} {
		path := filepath.Join(b.dir, "site", name)
		data, _ := os.ReadFile(path)
		_ = os.WriteFile(path, bytes.ReplaceAll(data, []byte(change[0]), []byte(change[1])), 0o600)
	}
	b.open("/game.json")
	b.open("/?level=1")
	b.shows("#news", "Tap 2")
	b.shows("#restart", "Again")
	b.until("document.querySelector('[data-tile]').style.backgroundImage !== %q", picture)
}

func TestADailyInPlayOutlivesMidnight(t *testing.T) {
	t.Parallel()
	first, _ := daily.ParseDate("2027-01-01")
	s := staticGame(t, project.Request{Today: first}, `game = { out = "site" }
		campaign = { out = "site/campaign", levels = 1, boards = "key" }
		daily = { out = "site/daily", ahead = 3, boards = "key" }`)
	b := s.visit("/game.json")
	command(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		const now = new Date(localStorage.now ?? '2027-01-01T23:59').getTime();
		Date = class extends Date { constructor(time = now) { super(time); } static now() { return now; } };`})
	b.open("/?today")
	b.click("#shuffle")
	b.shows("#news", "Shuffled")
	evaluate[string](b, "localStorage.now = '2027-01-02T00:01'")
	b.do(chromedp.Reload())
	b.shows("#title", "2027-01-01")
	b.click("#other-day")
	b.shows("time", "2027-01-02")
	b.open("/?date=2027-01-03")
	b.shows("#news", "not out yet")
	evaluate[string](b, "localStorage.now = '2028-01-01T12:00'")
	b.open("/")
	b.shows("#about-daily", "no deal for today")
	b.shows("#events", "Finish your last deal")
	b.url = "file://" + b.dir
	b.open("/site/index.html")
	b.shows("#news", "needs a web server")
}

func TestThePhaserExampleIsWon(t *testing.T) {
	t.Parallel()
	for _, name := range phasers {
		if _, err := os.Stat("../.ci/node_modules/" + name); err != nil {
			boardtest.Missing(t, "Phaser, which .ci/run installs")
		}
		t.Run(name, func(t *testing.T) { winInPhaser(t, name) })
	}
}

func winInPhaser(t *testing.T, name string) {
	s, level := published(t)
	b := s.visit("/" + name + "/")
	evaluate[bool](b, "import('./main.js').then(({ phaser }) => !!(window.phaser = phaser))")
	b.until("phaser.scene.scenes[0]?.tiles.length === 24")
	b.until("phaser.textures.get('tiles').source.length > 1")
	b.until("phaser.scene.scenes[0].tiles.map(({ frame }) => frame.name).join(' ') === %q",
		strings.Join(level.Deal.Faces, " "))
	for _, move := range level.Deal.Solution {
		for _, index := range move {
			at := evaluate[[2]float64](b, `new Promise((resolve) => phaser.events.once('postrender', () => {
				const { tiles, cameras: { main } } = phaser.scene.scenes[0];
				resolve(['x', 'y'].map((axis) => (tiles[%d][axis] - main.worldView[axis]) * main.zoom));
			}))`, index)
			b.do(chromedp.MouseClickXY(at[0], at[1]))
		}
		b.until("!phaser.scene.scenes[0].tiles[%d].visible", move[0])
	}
	b.until("document.title === 'Cleared!'")
}
