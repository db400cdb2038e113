package load

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats"
)

// CheckReplaceable keeps a slip in the name of an output from costing what can't be made again: a board, another
// TOML file, or a part of a published calendar.
func CheckReplaceable(path string) error {
	if !files.Exists(path) {
		return nil
	}
	if isPublished(path) {
		return fmt.Errorf("%s is part of a published calendar; give --force to overwrite it", path)
	}
	if filepath.Base(path) == "campaign.json" && files.Exists(filepath.Join(filepath.Dir(path), "campaign.lock")) {
		return fmt.Errorf("%s holds a campaign's shipped levels; give --force to overwrite it", path)
	}
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		return nil
	case ".toml":
		if !isBoard(path) {
			return files.CheckVacant(path, nil)
		}
	}
	if isBoard(path) {
		return fmt.Errorf("%s is a board; give --force to overwrite it", path)
	}
	return nil
}

func isBoard(path string) bool {
	data, _ := files.Read(path) // of a file that is too large, the beginning tells
	return len(data) > 0 && formats.Read(path, data) != nil
}

// isPublished reports whether a file is a calendar's index, or is listed in one.
func isPublished(path string) bool {
	path, _ = filepath.EvalSymlinks(path) // the file exists
	path, _ = filepath.Abs(path)
	dir := filepath.Dir(path)
	if name := filepath.Base(dir); name == "walls" && listedIn(filepath.Dir(dir), name+"/"+filepath.Base(path)) {
		return true
	}
	return filepath.Ext(path) == ".json" && listedIn(dir, filepath.Base(path))
}

func listedIn(dir, name string) bool {
	type entry struct{ Path string }
	var index struct {
		Format string
		Files  []entry
	}
	data, _ := os.ReadFile(filepath.Join(dir, "index.json"))
	text, _ := files.Decode(data)
	if json.Unmarshal([]byte(text), &index) != nil || index.Format != "mahsmith-calendar" {
		return false
	}
	return name == "index.json" || slices.Contains(index.Files, entry{name})
}
