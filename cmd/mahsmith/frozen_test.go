package main

import (
	"bufio"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The files in testdata/frozen are as the release that brought each format wrote them. They are never regenerated.

func output(t *testing.T, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	if status := run(&console{out: bufio.NewWriter(&out), err: &out}, args); status != exitFine {
		t.Fatalf("%v: status %d\n%s", args, status, &out)
	}
	return out.String()
}

func TestFrozenFilesOpenWhole(t *testing.T) {
	t.Chdir("testdata/frozen")
	got := output(t, "list", "gate.toml", "--json") + output(t, "validate", "--strict", "gate.toml") +
		filepath.ToSlash(output(t, "verify", "written"))
	for _, want := range []string{
		`"name":"Gate","category":"frozen","author":"Mahsmith"`,
		`"shape":"1384e8b8b42d9766"`,
		"calendar: ok: 15 deals from 2027-01-29 to 2027-02-02",
		"pack.json: ok: 6 deals", "pack.jsonl: ok: 1 deal", "plain.jsonl: ok: 2 walls", "winnable.jsonl: ok: 2 walls",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
}

func TestFrozenFilesAreBakedToTheSameBytes(t *testing.T) {
	t.Chdir("testdata/frozen")
	lines, _ := os.ReadFile("commands.txt")
	dir := t.TempDir()
	compared := 0
	for line := range strings.Lines(string(lines)) {
		args := strings.Fields(line)
		args[len(args)-1] = strings.Replace(args[len(args)-1], "OUT", dir, 1)
		output(t, args...)
	}
	_ = fs.WalkDir(os.DirFS("written"), ".", func(path string, _ fs.DirEntry, _ error) error {
		if want, err := os.ReadFile(filepath.Join("written", path)); err == nil {
			if got, _ := os.ReadFile(filepath.Join(dir, path)); bytes.Equal(got, want) {
				compared++
			} else {
				t.Errorf("%s has changed", path)
			}
		}
		return nil
	})
	if compared != 15 {
		t.Errorf("%d files are the same, and 15 were frozen", compared)
	}
}

// The studio has a project file and its lock, a tileset, fair and flat packs, a campaign and a calendar.
func TestAFrozenProjectBuildsOn(t *testing.T) {
	frozen := os.DirFS("testdata/frozen/studio")
	dir := t.TempDir()
	if err := os.CopyFS(dir, frozen); err != nil {
		t.Fatal(err)
	}
	want := map[string][]byte{}
	for _, pattern := range []string{"out/*.json", "out/daily/*", "out/campaign/campaign.*", "out/campaign/boards/*"} {
		paths, _ := fs.Glob(frozen, pattern)
		for _, path := range paths {
			want[path], _ = fs.ReadFile(frozen, path)
		}
	}
	t.Chdir(dir)
	t.Setenv("MAHSMITH_KEY", "")
	verified := output(t, "verify", "--redeal", "out/fair.json", "out/flat.json", "out/daily", "out/campaign")
	if len(want) != 10 || strings.Count(verified, "ok: ") != 4 {
		t.Fatalf("of %d files:\n%s", len(want), verified)
	}

	// What is lost is baked again, and what is shipped stays.
	if err := errors.Join(os.Remove("out/fair.json"), os.Remove("out/flat.json"), os.RemoveAll("out/daily"),
		os.RemoveAll("out/thumbs")); err != nil {
		t.Fatal(err)
	}
	if summary := output(t, "build", "--today", "2027-01-30"); strings.Contains(summary, "level") {
		t.Error(summary)
	}
	output(t, "build", "--check", "--today", "2027-01-30")
	for path, data := range want {
		if got, _ := os.ReadFile(path); !bytes.Equal(got, data) {
			t.Errorf("%s has changed", path)
		}
	}
	if picture, _ := os.ReadFile("out/thumbs/steps.svg"); !bytes.Contains(picture, []byte("data:image/svg+xml")) {
		t.Error("the thumbnail is not drawn with the tileset")
	}
}

// The live project has boards with marks and a tray, a record of its levels and days, a fit to real results,
// translations, deals chosen by the crowd, and a tileset in one sheet.
func TestAFrozenLiveProjectServesTheSameBytes(t *testing.T) {
	frozen := os.DirFS("testdata/frozen/live")
	dir := t.TempDir()
	if err := os.CopyFS(dir, frozen); err != nil {
		t.Fatal(err)
	}
	served, _ := fs.Glob(frozen, "public/*/*.json")
	want := map[string][]byte{}
	for _, path := range append(served, "public/pack.json", "shipped/campaigns/main/fit.json") {
		want[path], _ = fs.ReadFile(frozen, path)
	}
	t.Chdir(dir)
	t.Setenv("MAHSMITH_KEY", "")
	verified := output(t, "verify", "--redeal", "public/pack.json", "public/daily", "public/campaign")
	if len(want) != 6 || strings.Count(verified, "ok: ") != 3 {
		t.Fatalf("of %d files:\n%s", len(want), verified)
	}
	if err := os.RemoveAll("public"); err != nil {
		t.Fatal(err)
	}
	if summary := output(t, "build", "--today", "2027-01-30"); strings.Contains(summary, "baked") {
		t.Error(summary)
	}
	for path, data := range want {
		if got, _ := os.ReadFile(path); !bytes.Equal(got, data) {
			t.Errorf("%s has changed", path)
		}
	}
	output(t, "render", "boards/heap.toml", "--tileset", "art", "--out", "previews")
}
