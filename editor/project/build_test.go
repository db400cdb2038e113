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
	"testing"
	"time"

	"github.com/mahsmith/mahsmith/editor/project"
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

func TestABuildThatIsCutShortIsCompletedAndLeavesNoOrphan(t *testing.T) {
	r, undisturbed := newProject(t), newProject(t)
	dir := filepath.Dir(r.File)
	built(t, r)
	built(t, undisturbed)
	put(t, dir+"/boards/c.toml", "layer = [{ grid = '[]..[]' }]")
	put(t, r.File, everything+`faces = { out = "blocked/faces", deck = "one.toml" }`)
	put(t, dir+"/one.toml", `faces = ["body"]`)
	put(t, dir+"/blocked", "a file where the folder would go")
	report := project.Build(t.Context(), r)
	if report.OK || !slices.Contains(report.Written, filepath.ToSlash(dir)+"/out/thumbs/c.png") {
		t.Fatalf("the build was not cut short half way: %v", report)
	}
	put(t, r.File, everything)
	for _, name := range []string{"boards/c.toml", "one.toml", "blocked"} {
		_ = os.Remove(filepath.Join(dir, name))
	}
	built(t, r)
	if !maps.Equal(contents(r), contents(undisturbed)) {
		t.Error("the folder is not that of an undisturbed build")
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
