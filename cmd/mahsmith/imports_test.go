package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestImportsRunOneWayAndOnlyCommandsPrint(t *testing.T) {
	order := []string{"boards", "validate", "gen", "render", "editor", "cmd", "docs"}
	rank := func(path string) int {
		if strings.HasPrefix(path, "docs/game") { // files to embed, with no code
			return 0
		}
		return slices.Index(order, strings.Split(path, "/")[0])
	}
	prints := regexp.MustCompile(`\b(fmt\.Print|log\.|os\.(Exit|Stdout|Stderr))`)
	project := os.DirFS("../..")
	checked := 0
	_ = fs.WalkDir(project, ".", func(path string, _ fs.DirEntry, _ error) error {
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") || strings.HasPrefix(path, ".") {
			return nil
		}
		source, _ := fs.ReadFile(project, path)
		file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.ImportsOnly)
		checked++
		if err != nil || rank(path) < 0 {
			t.Fatalf("%s is out of place: %v", path, err)
		}
		for _, spec := range file.Imports {
			own, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "github.com/mahsmith/mahsmith/")
			if ours && rank(own) > rank(path) {
				t.Errorf("%s imports %s", path, own)
			}
		}
		if file.Name.Name != "main" && prints.Match(source) {
			t.Errorf("%s prints or exits", path)
		}
		return nil
	})
	if checked < len(order) {
		t.Errorf("only %d files were found", checked)
	}
}

func TestSealedPackagesTakeNothingThatMayImprove(t *testing.T) {
	stable := []string{"boards", "boards/faces", "boards/rules", "gen/random", "validate/prove"}
	// Only deals with trays or marks take more than a verdict from these, and golden tests pin what they take.
	stable = append(stable, "validate/fill", "validate/replay", "gen/internal/stock", "gen/internal/dealer1")
	listed, err := exec.Command("go", "list", "-f", `{{join .Imports " "}}`,
		"../../gen/internal/dealer1", "../../gen/internal/tray1", "../../gen/internal/stock",
		"../../gen/table/internal/policy1").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range strings.Fields(string(listed)) {
		own, ours := strings.CutPrefix(path, "github.com/mahsmith/mahsmith/")
		if ours && !slices.Contains(stable, own) || strings.HasPrefix(path, "math/rand") || path == "time" {
			t.Errorf("a sealed package imports %s", path)
		}
	}
}
