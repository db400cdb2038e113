package record

import (
	"bytes"
	"os/exec"
	"path/filepath"

	"github.com/mahsmith/mahsmith/boards/files"
)

// This file asks git about what a merge or a change of branch has left. Without git, there is no answer.

func git(dir string, args ...string) ([]byte, error) {
	command := exec.Command("git", args...)
	command.Dir = dir
	return command.Output()
}

// FromEitherSide returns a file under dir that one side of a merge or a rebase has deleted, or nil.
func FromEitherSide(dir, name string) []byte {
	for _, side := range []string{"HEAD", "MERGE_HEAD", "REBASE_HEAD"} {
		if data, err := git(dir, "cat-file", "blob", side+":./"+name); err == nil {
			return data
		}
	}
	return nil
}

// HasAllCommitted reports whether git knows a folder, and no file of the current commit is missing from it.
func HasAllCommitted(dir string) bool {
	names, err := git(dir, "ls-tree", "-r", "-z", "--name-only", "HEAD", ".")
	if err != nil || len(names) == 0 {
		return false
	}
	for name := range bytes.SplitSeq(bytes.TrimSuffix(names, []byte{0}), []byte{0}) {
		if !files.Exists(filepath.Join(dir, string(name))) {
			return false
		}
	}
	return true
}
