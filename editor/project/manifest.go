package project

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/record"
)

const (
	manifestName    = "mahsmith.lock"
	manifestFormat  = "mahsmith-build"
	manifestVersion = 1
)

// A manifest records what builds have made, and from what. It has no times and no path of one machine, so it can be
// committed wherever the outputs are.
type manifest struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	Steps   map[string]made `json:"steps"`
	// Shipped are the folders of the calendar and of the campaigns.
	Shipped map[string][]string `json:"shipped,omitempty"`
	// Receipts say what each of those folders holds.
	Receipts map[string]receipt `json:"receipts,omitempty"`
	// Pending are more hashes that files of ours may have. Earlier releases left them when a build was cut short.
	Pending map[string][]string `json:"pending,omitempty"`
	// Announced is a hash of the schedule for which a build last warned that published days differ from it.
	Announced string `json:"announced,omitempty"`
	// Spellings are the ids that have shipped with decomposed accents.
	Spellings []string `json:"spellings,omitempty"`

	path      string
	exists    bool
	wasMerged bool
}

// made is the outcome of one step.
type made struct {
	Inputs string            `json:"inputs"`
	Files  map[string]string `json:"files"` // hashes, by path from the project's folder
}

func newManifest(dir string) *manifest {
	return &manifest{
		Format:   manifestFormat,
		Version:  manifestVersion,
		Steps:    map[string]made{},
		Receipts: map[string]receipt{},
		Pending:  map[string][]string{},
		path:     filepath.Join(dir, manifestName),
	}
}

// readManifest takes both sides of one that git could not merge: a file that either has made is ours.
func readManifest(dir string, change *record.Change) (*manifest, error) {
	m := newManifest(dir)
	data, err := change.Read(m.path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	}
	if err != nil {
		return m, err
	}
	text, _ := files.Decode(data)
	sides := record.Sides([]byte(text))
	m.exists = true
	m.wasMerged = len(sides) > 1
	for _, side := range slices.Backward(sides) {
		maps.Copy(m.Pending, m.owned())
		err := json.Unmarshal(side, m)
		if tooNew := boards.CheckVersion("version", m.Version, manifestVersion); tooNew != nil {
			return newManifest(dir), tooNew
		}
		if err != nil {
			return newManifest(dir), fmt.Errorf("%w; restore it, or delete it and build again", files.ExplainJSON(err))
		}
	}
	return m, nil
}

func (m *manifest) encode() []byte {
	data, _ := json.MarshalIndent(m, "", " ") // every field can be encoded
	return append(data, '\n')
}

// owned returns every file that is ours, with the hashes that we may have left it with.
func (m *manifest) owned() map[string][]string {
	all := map[string][]string{}
	for name, hashes := range m.Pending {
		all[name] = slices.Clone(hashes)
	}
	for _, step := range m.Steps {
		for name, hash := range step.Files {
			all[name] = append(all[name], hash)
		}
	}
	return all
}

// short is as much of a hash as a manifest keeps.
func short(hash string) string { return hash[:min(len(hash), 24)] }

func hashOfBytes(data []byte) string { return short(record.Hash(data)) }

// isUnedited reports whether a file has one of some hashes, or would have if git had left its line ends alone.
// One with conflict markers is unedited if both its sides are.
func isUnedited(path string, hashes ...string) bool {
	data, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	return !slices.ContainsFunc(record.Sides(data), func(side []byte) bool {
		return !slices.Contains(hashes, hashOfBytes(side)) && !slices.Contains(hashes, hashOfBytes(withLF(side)))
	})
}

func withLF(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }

func hashOfValues(values ...any) string {
	data, _ := json.Marshal(values) // they are plain data
	return hashOfBytes(data)
}
