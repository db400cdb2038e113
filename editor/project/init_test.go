package project_test

import (
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/editor/project"
)

// cloneAsOnWindows returns the request for a clone that has CRLF wherever git may put it.
func cloneAsOnWindows(t *testing.T, r project.Request) project.Request {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		boardtest.Missing(t, "git")
	}
	clone := t.TempDir()
	for _, args := range [][]string{
		{"init"},
		{"add", "."},
		{"-c", "core.autocrlf=true", "checkout-index", "--all", "--prefix", clone + "/"},
	} {
		git := exec.CommandContext(t.Context(), "git", args...)
		git.Dir = filepath.Dir(r.File)
		if said, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v: %s", args, err, said)
		}
	}
	r.File = filepath.Join(clone, project.FileName)
	return r
}

func TestInitKeepsGitFromEveryOutput(t *testing.T) {
	r := newProject(t)
	put(t, r.File, strings.ReplaceAll(everything, "out/", "Game Assets/")+`game = { out = "web.v2", only = "module" }`)
	if _, err := project.Init(filepath.Dir(r.File)); err != nil {
		t.Fatal(err)
	}
	built(t, r)
	clone := cloneAsOnWindows(t, r)
	if !strings.Contains(contents(clone)[project.FileName], "\r\n") {
		t.Fatal("the clone has no CRLF")
	}
	clone.Check = true
	built(t, clone)
}

func TestLineEndsFromGitAreNamedAndAreNoEdit(t *testing.T) {
	r := newProject(t)
	put(t, r.File, "pack = { out = 'out/pack.json' }\ngame = { out = 'out', only = 'module' }\n")
	built(t, r)
	clone := cloneAsOnWindows(t, r)
	clone.Check = true
	findings := project.Build(t.Context(), clone).Findings
	if len(findings) == 0 {
		t.Error("the check found nothing")
	}
	for _, found := range findings {
		if !strings.Contains(found.Message, "line ends were changed") {
			t.Errorf("%s: %s", found.File, found.Message)
		}
	}
	clone.Check = false
	built(t, clone)
	mended := contents(clone)
	maps.DeleteFunc(mended, func(name, _ string) bool { return !strings.HasPrefix(name, "out/") })
	for name, text := range mended {
		if text != contents(r)[name] {
			t.Errorf("%s is not as it was built", name)
		}
	}
}
