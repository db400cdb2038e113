package project

import (
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen/daily"
)

//go:embed starter.toml
var starter []byte

// A Start is what Init did.
type Start struct {
	Written []string
	KeyFile string // if it made a key
}

// Init gives a folder what it lacks of a project, and replaces nothing. It makes a key only while there is no
// calendar, since no other key could extend one.
func Init(dir string) (s Start, err error) {
	file := filepath.Join(dir, FileName)
	if data, _ := files.Read(file); data != nil && !formats.IsProject(file, data) {
		return s, fmt.Errorf("%s is a board; rename it, since a project file needs that name", file)
	}
	if !files.Exists(file) {
		if err := errors.Join(s.writeBoards(filepath.Join(dir, "boards")), s.write(file, starter)); err != nil {
			return s, err
		}
	}
	p, err := Read(file)
	if err != nil {
		return s, fmt.Errorf("%s: %w", file, err)
	}
	ignored := []string{workFolder + "/"}
	if isWithin(dir, p.keyFile) {
		ignored = append(ignored, files.Relative(dir, p.keyFile))
	}
	const about = "The calendar's key, and work in progress."
	if err := s.addLines(filepath.Join(dir, ".gitignore"), about, ignored); err != nil {
		return s, err
	}
	const why = "Outputs are checked by their hashes, so git must not change their line ends."
	if err := s.addLines(filepath.Join(dir, ".gitattributes"), why, p.attributes()); err != nil {
		return s, err
	}
	if p.Calendar == "" || files.Exists(p.keyFile) || files.Exists(filepath.Join(p.Calendar, daily.IndexName)) {
		return s, nil
	}
	s.KeyFile = p.keyFile
	s.Written = append(s.Written, p.keyFile)
	return s, writeKey(p.keyFile)
}

// attributes are the lines of .gitattributes that cover the outputs.
func (p *Project) attributes() []string {
	const usualFolder = "public"
	lines := []string{usualFolder + "/** -text"}
	cover := func(pattern string) {
		if strings.Contains(pattern, " ") {
			pattern = `"` + pattern + `"`
		}
		lines = append(lines, pattern+" -text")
	}
	for _, output := range p.Outputs() {
		if !isWithin(p.Dir, output) || isWithin(filepath.Join(p.Dir, usualFolder), output) {
			continue
		}
		name := path.Join("/", files.Relative(p.Dir, output))
		cover(path.Join(name, "**"))
		if extension := path.Ext(name); extension != "" { // it may be a file, with companions
			cover(strings.TrimSuffix(name, extension) + "*")
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(lines)))
}

func (s *Start) write(path string, data []byte) error {
	changed, err := files.Write{Durable: true}.Bytes(path, data)
	if changed {
		s.Written = append(s.Written, path)
	}
	return err
}

// writeBoards leaves a folder alone that has some.
func (s *Start) writeBoards(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		if found, _ := load.Boards(dir); len(found) > 0 {
			return nil
		}
	}
	for _, id := range []string{"butterfly", "heart", "key", "turtle"} {
		b := library.Get(id)
		data, err := boardfile.Copy(b, b.Name)
		if err == nil && !files.Exists(filepath.Join(dir, id+".toml")) {
			err = s.write(filepath.Join(dir, id+".toml"), data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addLines puts those of some lines that a file lacks at its end.
func (s *Start) addLines(path, comment string, lines []string) error {
	data, err := files.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", path, err)
	}
	text, style := files.Decode(data)
	lines = slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(strings.Split(text, "\n"), line) })
	if len(lines) == 0 {
		return nil
	}
	if text != "" {
		text = strings.TrimRight(text, "\n") + "\n\n"
	}
	// Git reads no UTF-16, and would then let the key in.
	return s.write(path, style.Plain().Encode(text+"# "+comment+"\n"+strings.Join(lines, "\n")+"\n"))
}

func writeKey(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fmt.Errorf("can't write %s: %w", path, files.Cause(err))
	}
	_, err = fmt.Fprintln(file, rand.Text())
	return errors.Join(err, file.Sync(), file.Close())
}
