package project

import (
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/record"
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
	if err := s.tellGit(p); err != nil {
		return s, err
	}
	if p.Calendar == "" || files.Exists(p.keyFile) || p.hasPublished() {
		return s, nil
	}
	s.KeyFile = p.keyFile
	s.Written = append(s.Written, p.keyFile)
	return s, writeKey(p.keyFile)
}

// hasPublished reports whether a calendar has been baked. It asks the manifest too, since a calendar whose folder is
// lost still needs its original key.
func (p *Project) hasPublished() bool {
	m, _ := readManifest(p.Dir, record.NewChange(p.Dir)) // one that can't be read knows of no calendar
	_, isKnown := m.calendarReceipt("")
	return isKnown || files.Exists(filepath.Join(p.Calendar, daily.IndexName)) ||
		p.Record != "" && files.Exists(filepath.Join(p.calendarRecord(), daily.RecordName))
}

func (s *Start) write(path string, data []byte) error {
	changed, err := files.Write{Durable: true}.Bytes(path, data)
	if changed && !slices.Contains(s.Written, path) {
		s.Written = append(s.Written, path)
	}
	return err
}

// writeBoards writes the starter boards, unless the folder already has boards.
func (s *Start) writeBoards(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		if found, _ := load.Boards(dir); len(found) > 0 {
			return nil
		}
	}
	for _, id := range []string{"lighthouse", "rabbit", "trophy", "umbrella"} {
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

func writeKey(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("can't write %s: %w", path, files.Cause(err))
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fmt.Errorf("can't write %s: %w", path, files.Cause(err))
	}
	_, err = fmt.Fprintln(file, rand.Text())
	return errors.Join(err, file.Sync(), file.Close())
}
