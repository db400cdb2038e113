package record

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

type tree = map[string]string

func folderOf(t *testing.T, files tree) string {
	dir := t.TempDir()
	for name, text := range files {
		put(t, filepath.Join(dir, name), text)
	}
	return dir
}

func put(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, dir string, want tree) {
	t.Helper()
	got := tree{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, _ error) error {
		children, _ := os.ReadDir(filepath.Join(dir, path))
		if data, err := os.ReadFile(filepath.Join(dir, path)); err == nil || entry.IsDir() && len(children) == 0 {
			got[path] = string(data)
		}
		return nil
	})
	if !maps.Equal(got, want) {
		t.Errorf("the folder has %v, not %v", got, want)
	}
}

var (
	before = tree{"index": "0", "old": "x", "list": "a"}
	after  = tree{"index": "2", "new/page": "p", "list": "b"}
)

func changeOf(dir string) *Change {
	c := NewChange(dir)
	c.Keep(dir+"/index", []byte("1"))
	c.Keep(dir+"/new/page", []byte("p"))
	c.Remove(dir + "/old")
	c.Write(dir+"/list", []byte("b"))
	c.Keep(dir+"/index", []byte("2"))
	return c
}

// killed leaves a folder as a process would that died after staging, and after so many renames.
func killed(t *testing.T, isReady bool, renames int) string {
	dir := folderOf(t, before)
	j := newJournal(dir, changeOf(dir).updates)
	j.Ready = isReady
	err := j.save()
	for i, u := range j.updates {
		err = errors.Join(err, j.stage(i, u))
	}
	for i := range renames {
		err = errors.Join(err, j.install(i))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func lock(t *testing.T, dir string) {
	c := NewChange(dir)
	if err := c.Lock(dir); err != nil {
		t.Fatal(err)
	}
	c.Unlock()
}

func TestACommitThatIsKilledAtAnyMomentIsCompletedByTheNextLock(t *testing.T) {
	for renames := range 6 {
		t.Run(fmt.Sprint(renames), func(t *testing.T) {
			dir := killed(t, true, renames)
			moved := dir + "/../moved"
			if err := os.Rename(dir, moved); err != nil {
				t.Fatal(err)
			}
			lock(t, filepath.Clean(moved))
			holds(t, filepath.Clean(moved), after)
		})
	}
}

func TestAFrozenJournalIsCompleted(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/killed")); err != nil {
		t.Fatal(err)
	}
	lock(t, dir)
	holds(t, dir, after)
}

func TestAKilledCommitNeverUndoesALaterEdit(t *testing.T) {
	dir := killed(t, true, 2)
	put(t, dir+"/list", "mine")
	lock(t, dir)
	holds(t, dir, tree{"index": "1", "new/page": "p", "old": "x", "list": "mine"})

	dir = killed(t, false, 0)
	lock(t, dir)
	_ = os.Remove(dir + "/new")
	holds(t, dir, before)
}

func TestACommitIsWholeOrNothing(t *testing.T) {
	dir := folderOf(t, before)
	c := changeOf(dir)
	put(t, dir+"/list", "mine")
	if _, isChanged := errors.AsType[*ChangedError](c.Commit()); !isChanged {
		t.Error("an edit was not noticed")
	}
	put(t, dir+"/list", "a")
	holds(t, dir, before)

	// The last rename fails, as it does on Windows while another program has the file open.
	j := newJournal(dir, c.updates)
	if j.run(func() error { return os.Remove(j.hidden(4, "new")) }) == nil {
		t.Error("the commit has not failed")
	}
	holds(t, dir, before)

	if err := c.Commit(); err != nil {
		t.Fatal(err)
	}
	holds(t, dir, after)
}

func TestALinkIsWrittenThrough(t *testing.T) {
	dir := folderOf(t, tree{"real": "a"})
	if os.Symlink("real", dir+"/link") != nil || os.Symlink("later", dir+"/dangling") != nil {
		t.Skip("this system has no links")
	}
	c := NewChange(dir)
	c.Write(dir+"/link", []byte("b"))
	c.Write(dir+"/dangling", []byte("c"))
	if err := c.Commit(); err != nil {
		t.Fatal(err)
	}
	holds(t, dir, tree{"real": "b", "link": "b", "later": "c", "dangling": "c"})
}

func TestSides(t *testing.T) {
	for text, want := range map[string][]string{
		"a\n<<<<<<< HEAD\nb\n=======\nc\n>>>>>>> x\nd":                       {"a\nb\nd", "a\nc\nd"},
		"<<<<<<< HEAD\r\nb\r\n||||||| base\r\no\r\n=======\r\n>>>>>>> x\r\n": {"b\r\n", ""},
		"<<<<<<< HEAD\nb\n=======\nc\n":                                      {"<<<<<<< HEAD\nb\n=======\nc\n"},
		"name = '<<<<<<< a'\n=======\n":                                      {"name = '<<<<<<< a'\n=======\n"},
	} {
		var got []string
		for _, side := range Sides([]byte(text)) {
			got = append(got, string(side))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has the sides %q", text, got)
		}
	}
}

func TestRuns(t *testing.T) {
	for want, entries := range map[string][]Entry{
		"level 3":               {{Level: 3}},
		"levels 3 and 21 to 22": {{Level: 3}, {Level: 21}, {Level: 22}},
		"2027-01-31 to 2027-02-01 a and 2027-01-31 b": {
			{Date: "2027-01-31", Track: "a"}, {Date: "2027-01-31", Track: "b"}, {Date: "2027-02-01", Track: "a"},
		},
	} {
		if got := Runs(entries); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
