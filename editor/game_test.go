package editor_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen/campaign"
)

const gameProject = `
campaign = { out = "site/campaign", levels = 2, tiles = "24:32", win_rate = "90:80" }
daily = { out = "site/daily", ahead = 2 }
game = { out = "site", title = "Jade" }
`

// published builds a game, and serves it as any static host would.
func published(t *testing.T) (b *tab, first campaign.Level) {
	b = browse(t, "/", project.FileName, gameProject, "moons.toml", `faces = ["moon"]`,
		"boards/own.toml", "deck = '../moons.toml'\nlayer = [{ grid = '[][][][]' }]")
	report := project.Build(t.Context(), project.Request{File: filepath.Join(b.dir, project.FileName), Key: "k"})
	c, err := campaign.Read(b.dir + "/site/campaign")
	if !report.OK || err != nil {
		t.Fatal(report.Findings, err)
	}
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(b.dir+"/site")))
	mux.Handle("/phaser/", http.FileServer(http.Dir("../docs/game")))
	mux.Handle("/phaser/node_modules/", http.StripPrefix("/phaser", http.FileServer(http.Dir("../.ci"))))
	static := httptest.NewServer(lagging(mux))
	t.Cleanup(static.Close)
	b.url = static.URL
	return b, c.Levels[0]
}

func TestALevelOfTheExampleGameIsWonAndStaysWon(t *testing.T) {
	t.Parallel()
	b, level := published(t)
	b.open("/")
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

	b.click("#daily")
	b.has(`[data-face="moon"][style*="tiles.png"]:empty`, 4)
	b.open("/?track=nope")
	b.shows("#news", `no track "nope"`)
}

func TestTheExampleGameListsTheEventsThatAreOnInThePlayersLanguage(t *testing.T) {
	t.Parallel()
	b := browse(t, "/", project.FileName, `
		names = "names.csv"
		game = { out = "site" }
		campaign = [
			{ out = "site/over", levels = 1, boards = "bell", title = "Over", until = 2020-01-01 },
			{ out = "site/main", levels = 1, boards = "key" },
			{ out = "site/on", levels = 1, boards = "heart", title = "Fair", from = 2020-01-01, theme = "t.toml" },
			{ out = "site/later", levels = 1, boards = "owl", title = "Later", from = 2999-01-01 },
		]`, "t.toml", "", "names.csv", "id,pt-BR,de\nheart,Coração,Herz\n")
	if report := project.Build(t.Context(), project.Request{File: filepath.Join(b.dir, project.FileName)}); !report.OK {
		t.Fatal(report.Findings)
	}
	static := httptest.NewServer(http.FileServer(http.Dir(b.dir + "/site")))
	t.Cleanup(static.Close)
	b.url = static.URL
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

func TestThePhaserExampleIsWon(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("../.ci/node_modules/phaser"); err != nil {
		boardtest.Missing(t, "Phaser, which .ci/run installs")
	}
	b, level := published(t)
	b.open("/phaser/")
	evaluate[bool](b, "import('./main.js').then(({ phaser }) => !!(window.phaser = phaser))")
	b.until("phaser.scene.scenes[0].tiles.length === 24")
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
