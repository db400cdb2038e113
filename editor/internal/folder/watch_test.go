package folder_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/mahsmith/mahsmith/editor/internal/folder"
)

const pair = "[[layer]]\ngrid = '[][]'\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folderWithPair(t *testing.T) (f *folder.Folder, path string) {
	dir := t.TempDir()
	path = filepath.Join(dir, "pair.toml")
	must(t, os.WriteFile(path, []byte(pair), 0o600))
	f, err := folder.Open(dir)
	must(t, err)
	return f, path
}

func TestAChangeThatWasReadAndUndoneAltersTheState(t *testing.T) {
	readers := map[string]func(*folder.Folder){
		"one file":   func(f *folder.Folder) { f.At("pair.toml", 0) },
		"the folder": func(f *folder.Folder) { f.Boards() },
	}
	changes := map[string]func(path string) error{
		"edited":  func(path string) error { return os.WriteFile(path, []byte(pair+"# more\n"), 0o600) },
		"removed": os.Remove,
	}
	for reader, read := range readers {
		for how, change := range changes {
			f, path := folderWithPair(t)
			before := f.Look().State
			must(t, change(path))
			read(f)
			must(t, os.WriteFile(path, []byte(pair), 0o600))
			if f.Look().State == before {
				t.Errorf("%s, read as %s and put back: the state is the same", how, reader)
			}
		}
	}
}

func TestASaveThatWasUndoneAltersTheState(t *testing.T) {
	f, path := folderWithPair(t)
	before := f.Look().State
	_, err := f.Save("pair.toml", pair+"# more\n", folder.VersionOf([]byte(pair)))
	must(t, err)
	must(t, os.WriteFile(path, []byte(pair), 0o600))
	if f.Look().State == before {
		t.Error("the state is the same")
	}
}

func TestReadingAloneLeavesTheState(t *testing.T) {
	for _, isOutput := range []bool{false, true} {
		f, path := folderWithPair(t)
		if isOutput {
			f.LeaveOut([]string{path})
		}
		before := f.Look().State
		_, found := f.At("pair.toml", 0)
		f.At("missing.toml", 0)
		f.Boards()
		if after := f.Look().State; !found || after != before {
			t.Errorf("an output: %v; found: %v; the state went from %s to %s", isOutput, found, before, after)
		}
	}
}
