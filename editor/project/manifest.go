package project

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards/files"
)

const (
	manifestName    = "mahsmith.lock"
	manifestFormat  = "mahsmith-build"
	manifestVersion = 1
)

// A manifest records what builds have made, and from what. It has no times and no path of one machine, so it is
// committed with the outputs.
type manifest struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	Steps   map[string]made `json:"steps"`
	// Shipped are the folders of the calendar and of the campaigns.
	Shipped map[string][]string `json:"shipped,omitempty"`
	// Receipts say what each of those folders holds.
	Receipts map[string]receipt `json:"receipts,omitempty"`
	// Pending are the files that a build was about to put in place or to remove, with each hash that they may have.
	Pending map[string][]string `json:"pending,omitempty"`

	path string
}

// made is the outcome of one step.
type made struct {
	Inputs string            `json:"inputs"`
	Files  map[string]string `json:"files"` // hashes, by path from the project's folder
}

func readManifest(dir string) (*manifest, error) {
	m := &manifest{Format: manifestFormat, Version: manifestVersion, path: filepath.Join(dir, manifestName)}
	file, err := os.Open(m.path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	}
	if err != nil {
		return m, files.Cause(err)
	}
	defer file.Close()
	err = json.NewDecoder(files.DecodeStream(file)).Decode(m)
	switch {
	case m.Version > manifestVersion:
		return m, fmt.Errorf("version %d needs a newer mahsmith; this one reads version %d", m.Version, manifestVersion)
	case err != nil:
		return m, fmt.Errorf("%w; after a merge, take either side, and build with --force", files.ExplainJSON(err))
	}
	return m, nil
}

func (m *manifest) write() error {
	data, _ := json.MarshalIndent(m, "", " ") // every field can be encoded
	_, err := files.Write{}.Bytes(m.path, append(data, '\n'))
	return err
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

func hashOfBytes(data []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(data)) }

// hashOfFile returns "" for one that can't be read.
func hashOfFile(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%.12x", hash.Sum(nil))
}

// isUnedited reports whether a file has one of some hashes, or would have if git had left its line ends alone.
func isUnedited(path string, hashes ...string) bool {
	data, err := os.ReadFile(path)
	if err != nil {
		return false
	}
	return slices.Contains(hashes, hashOfBytes(data)) || slices.Contains(hashes, hashOfBytes(withLF(data)))
}

func withLF(data []byte) []byte { return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")) }

// hashOfFiles is for inputs, and so is the same whichever line ends git gave them.
func hashOfFiles(paths []string) string {
	var hashes []string
	for _, path := range paths {
		data, _ := os.ReadFile(path) // one that can't be read fails when it is drawn
		sum := sha256.Sum256(withLF(data))
		hashes = append(hashes, fmt.Sprintf("%s %x", filepath.Base(path), sum))
	}
	slices.Sort(hashes)
	return hashOfValues(hashes)
}

func hashOfValues(values ...any) string {
	data, _ := json.Marshal(values) // they are plain data
	return hashOfBytes(data)
}
