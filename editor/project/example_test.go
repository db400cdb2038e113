package project_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/mahsmith/mahsmith/editor/project"
)

func ExampleBuild() {
	dir, _ := os.MkdirTemp("", "game")
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, project.FileName)
	_ = os.WriteFile(file, []byte(`pack = { out = "pack.json", boards = ["turtle"], fair = true }`), 0o600)
	report := project.Build(context.Background(), project.Request{File: file})
	fmt.Println(report.OK, filepath.Base(report.Written[0]))
	// Output: true pack.json
}
