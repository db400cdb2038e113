package main

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts this binary on the PATH as mahsmith.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"mahsmith": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "replace": replace, "append": appendLines, "copydir": copyDir, "samedir": sameDir,
		},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, gitEnvironment...)
			return nil
		},
	})
}

var gitEnvironment = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_MERGE_AUTOEDIT=no",
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
	"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
}

// replace changes the first match in a file: `replace FILE PATTERN TEXT`.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	pattern := regexp.MustCompile("(?m)" + args[1])
	found := pattern.FindStringSubmatchIndex(text)
	if found == nil {
		ts.Fatalf("%s has no match for %s", args[0], args[1])
	}
	changed := pattern.ExpandString([]byte(text[:found[0]]), strings.ReplaceAll(args[2], `\n`, "\n"), text, found)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), append(changed, text[found[1]:]...), 0o600))
}

func appendLines(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[0])+strings.Join(args[1:], "\n")+"\n"), 0o600))
}

// copyDir puts a copy of one folder in the place of another.
func copyDir(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.RemoveAll(ts.MkAbs(args[1])))
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// sameDir compares all the files of two folders, but for the work in progress.
func sameDir(ts *testscript.TestScript, differ bool, args []string) {
	read := func(dir string) map[string]string {
		all := map[string]string{}
		ts.Check(fs.WalkDir(os.DirFS(ts.MkAbs(dir)), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && !strings.HasPrefix(path, ".mahsmith/") {
				all[path] = ts.ReadFile(filepath.Join(dir, path))
			}
			return err
		}))
		return all
	}
	first, second := read(args[0]), read(args[1])
	if maps.Equal(first, second) != differ {
		return
	}
	maps.DeleteFunc(first, func(path, text string) bool { return second[path] == text })
	ts.Fatalf("%s and %s differ in %v, of %d files", args[0], args[1], slices.Sorted(maps.Keys(first)), len(second))
}

// exits runs mahsmith and wants one status: `exits 2 deal --count x`.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if got := strconv.Itoa(statusOf(ts.Exec("mahsmith", args[1:]...))); got != args[0] {
		ts.Fatalf("exit status %s, want %s", got, args[0])
	}
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	if err != nil {
		return -1
	}
	return 0
}
