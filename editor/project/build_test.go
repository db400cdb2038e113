package project_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
)

const everything = `
tileset = "art"
thumbnails = { out = "out/thumbs", size = 32 }
grid = [{ out = "out/grid.html" }, { out = "out/grid.png", size = 40 }]
atlas = { out = "out/atlas.png", size = 32 }
pack = { out = "out/pack.jsonl", fair = true, thumbnails = true, solutions = "separate" }
campaign = { out = "out/levels", levels = 2, tiles = "32:40", win_rate = "90:80", size = 32 }
daily = { out = "out/daily", days = 3, difficulty = { monday = "easy" }, solutions = "separate" }
`

const face = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 4"><rect width="3" height="4" fill="red"/></svg>`

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func newProject(t *testing.T) project.Request {
	dir := t.TempDir()
	put(t, dir+"/mahsmith.toml", everything)
	put(t, dir+"/art/body.svg", face)
	put(t, dir+"/boards/a.toml", "layer = [{ grid = '[][][][]' }]")
	put(t, dir+"/boards/b.toml", `layer = [{ grid = "[][]\n[][]" }, { grid = "[][]\n[][]" }]`)
	today, _ := daily.ParseDate("2027-01-01")
	return project.Request{File: filepath.Join(dir, project.FileName), Key: "hush-hush", Today: today}
}

func built(t *testing.T, r project.Request) *project.Report {
	t.Helper()
	report := project.Build(t.Context(), r)
	if !report.OK {
		for _, found := range report.Findings {
			t.Errorf("%s: %s", found.File, found.Message)
		}
		t.Fatal("the build failed")
	}
	return report
}

func contents(r project.Request) map[string]string {
	all := map[string]string{}
	folder := os.DirFS(filepath.Dir(r.File))
	_ = fs.WalkDir(folder, ".", func(path string, _ fs.DirEntry, _ error) error {
		if data, err := fs.ReadFile(folder, path); err == nil {
			all[path] = string(data)
		}
		return nil
	})
	return all
}

func TestABuildGivesTheSameBytesAnywhereAndNeverTheKey(t *testing.T) {
	here, there := newProject(t), newProject(t)
	built(t, here)
	t.Chdir(filepath.Join(filepath.Dir(there.File), "boards"))
	built(t, project.Request{File: "../mahsmith.toml", Key: there.Key, Today: there.Today, Jobs: 1})
	if !maps.Equal(contents(here), contents(there)) {
		t.Error("two builds of one project differ")
	}
	for path, text := range contents(here) {
		if strings.Contains(text, here.Key) {
			t.Errorf("%s has the key", path)
		}
	}
}

func TestNewArtRedrawsThePicturesAndNothingElse(t *testing.T) {
	r := newProject(t)
	built(t, r)
	put(t, filepath.Dir(r.File)+"/art/body.svg", strings.Replace(face, "red", "blue", 1))
	written := strings.Join(built(t, r).Written, " ")
	if !strings.Contains(written, "thumbs/a.png") || !strings.Contains(written, "levels/grid.png") ||
		strings.Contains(written, "pack.jsonl") || strings.Contains(written, "campaign.json") {
		t.Errorf("it wrote %s", written)
	}
}

func TestAnEditThatIsSavedWhileABuildRunsIsKept(t *testing.T) {
	r := newProject(t)
	built(t, r)
	list := filepath.Dir(r.File) + "/out/levels/levels.toml"
	put(t, r.File, strings.Replace(everything, "levels = 2", "levels = 3", 1))
	before := contents(r)
	edited := before["out/levels/levels.toml"] + "# mine\n"
	r.Progress = func(string, int, int) { put(t, list, edited) }
	report := project.Build(t.Context(), r)
	last := report.Findings[len(report.Findings)-1]
	if report.OK || !strings.Contains(last.Message, "levels.toml was changed while this ran") {
		t.Errorf("the build says %v", report.Findings)
	}
	before["out/levels/levels.toml"] = edited
	if !maps.Equal(contents(r), before) {
		t.Error("the build has changed something")
	}
	r.Progress = nil
	if built(t, r).NewLevels != 1 || !strings.Contains(contents(r)["out/levels/levels.toml"], "# mine") {
		t.Error("the next build does not have both the edit and the new level")
	}
}

func TestACampaignThatIsBakedWhileABuildRunsWaitsForIt(t *testing.T) {
	r := newProject(t)
	built(t, r)
	dir := filepath.Dir(r.File) + "/out/levels"
	put(t, r.File, strings.Replace(everything, "levels = 2", "levels = 3", 1))
	recipe, _ := campaign.ReadRecipe(dir)
	pinned := make(chan error)
	pin := sync.OnceFunc(func() {
		go func() {
			_, err := campaign.Bake(t.Context(), campaign.Request{Dir: dir, Recipe: recipe,
				Pins: map[int]string{1: "key"}})
			pinned <- err
		}()
	})
	r.Progress = func(string, int, int) { pin() }
	built(t, r)
	if err := <-pinned; err != nil {
		t.Fatal(err)
	}
	built(t, r)
	if c, err := campaign.Read(dir); err != nil || len(c.Levels) != 3 || c.Levels[0].Board.ID != "key" {
		t.Errorf("the campaign is %v: %v", c, err)
	}
}

func TestABoardHasOneIDHoweverItsFileIsSpelt(t *testing.T) {
	const composed, decomposed = "caf\u00e9", "cafe\u0301"
	for name, shipped := range map[string]string{"now": composed, "by a release": decomposed} {
		t.Run(name, func(t *testing.T) {
			r := newProject(t)
			dir := filepath.Dir(r.File)
			put(t, r.File, `pack = { out = "pack.json" }`+"\n"+`thumbnails = { out = "thumbs", format = "svg" }`)
			put(t, dir+"/boards/"+decomposed+".toml", "layer = [{ grid = '[]..[]' }]")
			if shipped == decomposed {
				put(t, dir+"/pack.json", `{"boards":[{"id":"`+decomposed+`","tiles":[]}]}`)
				r.Force = true
			}
			built(t, r)
			for _, path := range []string{"boards/%s.toml", "thumbs/%s.svg"} {
				_ = os.Rename(filepath.Join(dir, fmt.Sprintf(path, decomposed)),
					filepath.Join(dir, fmt.Sprintf(path, composed)))
			}
			built(t, project.Request{File: r.File, Check: true})
			_ = os.Remove(dir + "/pack.json")
			built(t, r)
			if !strings.Contains(contents(r)["pack.json"], `"id":"`+shipped+`"`) {
				t.Errorf("the pack is %s", contents(r)["pack.json"])
			}
		})
	}
}

func TestWatchingFollowsBoardsAndOutlivesAFault(t *testing.T) {
	r := newProject(t)
	ctx, stop := context.WithCancel(t.Context())
	reports := make(chan *project.Report, 100)
	go func() {
		defer close(reports)
		project.Watch(ctx, r, func(report *project.Report) { reports <- report })
	}()
	until := func(what string, holds func(*project.Report) bool) {
		for timeout := time.After(time.Minute); ; {
			select {
			case report := <-reports:
				if holds(report) {
					return
				}
			case <-timeout:
				t.Fatal("never saw " + what)
			}
		}
	}
	until("the first build", func(report *project.Report) bool { return report.NewLevels == 2 })
	put(t, r.File, "half = ")
	until("the fault", func(report *project.Report) bool { return !report.OK })
	put(t, r.File, everything)
	put(t, filepath.Dir(r.File)+"/boards/new/c.toml", "layer = [{ grid = '[]..[]' }]")
	until("the new board", func(report *project.Report) bool {
		return strings.Contains(fmt.Sprint(report.Written), "c.png")
	})
	stop()
	for range reports {
	}
}

func TestRememberedTwinsFollowTheBoards(t *testing.T) {
	dir := t.TempDir()
	put(t, dir+"/mahsmith.toml", "pack = { out = 'out/pack.json' }")
	const count = 201 // so many that the twins are remembered
	for i := range count {
		put(t, fmt.Sprintf("%s/boards/b%03d.toml", dir, i), "layer = [{ grid = '[][][][]' }]")
	}
	r := project.Request{File: filepath.Join(dir, project.FileName)}
	first := built(t, r).Findings
	if _, err := os.Stat(dir + "/.mahsmith/board-twins.json"); err != nil || len(first) != count-1 {
		t.Fatalf("%d twins were found, and of their cache: %v", len(first), err)
	}
	if again := built(t, r).Findings; !slices.Equal(again, first) {
		t.Errorf("the remembered twins are %v", again)
	}
	put(t, dir+"/boards/b007.toml", `layer = [{ grid = "[][]\n[][]" }, { grid = "[][]\n[][]" }]`)
	if after := built(t, r).Findings; len(after) != count-2 {
		t.Errorf("%d twins are found after one has changed", len(after))
	}
}
