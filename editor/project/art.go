package project

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/gen/record"
	"github.com/mahsmith/mahsmith/render"
)

// art is the tileset, the theme and the font of the project or of one output.
type art struct {
	render.Options
	paths map[string]string // by key
	hash  func() string
}

var artSettings = render.PictureSettings.Only("tileset", "theme", "font")

// readArt returns under with the table's own art settings applied. If they change nothing, it returns under itself.
func (p *Project) readArt(table fields, under *art) *art {
	a := &art{paths: maps.Collect(maps.All(under.paths))}
	for _, key := range artSettings.Names() {
		a.paths[key] = cmp.Or(p.path(table[key]), a.paths[key])
	}
	if under.hash != nil && maps.Equal(a.paths, under.paths) {
		return under
	}
	settings := render.Settings{Options: under.Options}
	artSettings.Read(&settings, p.doc, table, p.Dir)
	a.Options = settings.Options
	a.hash = sync.OnceValue(func() string { return hashOfFiles(a.files()) })
	return a
}

func (a *art) files() (paths []string) {
	if a.Tileset != nil {
		paths = a.Tileset.Files()
	}
	for _, key := range []string{"theme", "font"} {
		if a.paths[key] != "" {
			paths = append(slices.Clip(paths), a.paths[key])
		}
	}
	return paths
}

// folder is where the tileset's pictures are looked for, at any depth.
func (a *art) folder() string {
	path := a.paths["tileset"]
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return filepath.Dir(path)
	}
	return path
}

// hashOfFiles hashes input files. It ignores their line ends, which git may have changed.
func hashOfFiles(paths []string) string {
	var hashes []string
	for _, path := range paths {
		data, _ := os.ReadFile(path) // one that can't be read fails when it is drawn
		hashes = append(hashes, fmt.Sprint(norm.NFC.String(filepath.Base(path)), " ", record.Hash(withLF(data))))
	}
	slices.Sort(hashes)
	return hashOfValues(hashes)
}

// artFiles are those of the project and of every output.
func (p *Project) artFiles() []string {
	paths := p.art.files()
	for _, s := range p.sections {
		if s.art != p.art {
			paths = slices.Concat(paths, s.art.files())
		}
	}
	return paths
}
