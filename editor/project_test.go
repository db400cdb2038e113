package editor_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
)

const projectFile = `
house = { tiles = "6:" }
campaign = { out = "out/levels", levels = 2, tiles = "32:40", win_rate = "90:80" }
daily = { out = "out/daily", from = 2020-02-27, days = 4, difficulty = "easy" }
`

func (b *tab) showsFaces(dealt []string) {
	b.Helper()
	b.has("[data-tile]", len(dealt))
	for index, face := range dealt {
		b.has(tile(index)+`[data-face="`+face+`"]`, 1)
	}
}

// buildProject builds the site's folder as the command would.
func (s *site) buildProject(request project.Request) {
	s.Helper()
	request.File, request.Key = filepath.Join(s.dir, project.FileName), "k"
	if report := project.Build(s.Context(), request); !report.OK {
		s.Fatal(report.Findings)
	}
}

func TestAProjectsDaysAndLevelsPlayAsTheyShip(t *testing.T) {
	t.Parallel()
	b := browse(t, "/calendar", project.FileName, projectFile, "boards/own.toml", "layer = [{ grid = '[][][][][][]' }]")
	b.shows("#summary", "Not built yet")
	b.buildProject(project.Request{})
	b.shows("h1", "March 2020")
	b.shows("#summary", "0 days left")
	b.click("nav a")
	b.has(".deal", 3)
	b.shows(`[data-date="2020-02-29"]`, "easy")
	b.click(`[data-date="2020-02-29"] .deal`)
	date, _ := daily.ParseDate("2020-02-29")
	day, err := daily.Load(filepath.Join(b.dir, "out/daily"), date, "")
	b.ok(err)
	b.showsFaces(day.Deals[0].Faces)

	b.open("/")
	b.has(`.card a[title$=".toml"]`, 1)
	b.click("#campaign")
	b.has(".levels .deal", 2)
	b.click("#level-2")
	b.click("dialog a.button")
	c, err := campaign.Read(filepath.Join(b.dir, "out/levels"))
	b.ok(err)
	b.showsFaces(c.Levels[1].Deal.Faces)
}

func TestTheEditorFollowsTheProjectFile(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/own", project.FileName, projectFile, "boards/own.toml", "layer = [{ grid = '[][]' }]")
	b.shows("#verdict", "breaks a house rule")
	b.open("/")
	b.shows(`[data-board="own"]`, "breaks a house rule")
	b.ok(os.WriteFile(filepath.Join(b.dir, "deck.toml"), []byte(`faces = ["moon"]`), 0o600))
	b.ok(os.WriteFile(filepath.Join(b.dir, project.FileName), []byte(`deck = "dec.toml"`), 0o600))
	b.shows("#project", "mahsmith.toml: line 1")
	b.ok(os.WriteFile(filepath.Join(b.dir, project.FileName), []byte(`deck = "deck.toml"`), 0o600))
	b.shows(`[data-board="own"]`, "can be emptied")
	evaluate[bool](
		b,
		`fetch('/api/boards', { method: 'POST', body: '{"name": "Fresh", "starter": true}' }).then(r => r.ok)`,
	)
	b.eventually("boards/fresh.toml", "Fresh")
	b.open("/play/own")
	b.showsFaces([]string{"moon", "moon"})
}
