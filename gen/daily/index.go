package daily

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/record"
)

// The name and the version of the format, and the name of the index.
const (
	Format    = "mahsmith-calendar"
	Version   = 1
	IndexName = "index.json"
)

// A Layout is a recipe.Layout as an index holds it. In a request, an empty field means as the folder has it, or
// else the default.
type Layout struct {
	Per         string `json:"per"`       // month (the default) or day
	Solutions   string `json:"solutions"` // inline (the default), separate or none
	Blockers    bool   `json:"blockers"`
	SourceOrder bool   `json:"source_order,omitempty"`
	Thumbnails  bool   `json:"thumbnails"`
	Meta        bool   `json:"meta,omitempty"`
	Flat        bool   `json:"flat,omitempty"` // no list holds a list
}

// An Index is a calendar's index.json.
type Index struct {
	Format   string `json:"format"`
	Version  int    `json:"version"`
	KeyCheck string `json:"key_check"`
	Layout
	First  Date   `json:"first,omitempty"`
	Last   Date   `json:"last,omitempty"`
	Tracks []Span `json:"tracks"`
	Files  []File `json:"files"`
	// Pending are the files that a run is about to put in place. If it is cut
	// short, each is there either as listed here or as it was.
	Pending []File `json:"pending,omitempty"`
}

// A Span is the first and the last day of a track.
type Span struct {
	Name  string `json:"name"`
	First Date   `json:"first"`
	Last  Date   `json:"last"`
}

// A File is one entry of the index.
type File struct {
	Path   string `json:"path"`
	Kind   string `json:"kind"`
	SHA256 string `json:"sha256"`
	First  Date   `json:"first,omitempty"`
	Last   Date   `json:"last,omitempty"`
}

// The kinds of file.
const (
	packKind      = "pack"
	wallsKind     = "walls"
	thumbnailKind = "thumbnail"
)

// ErrNoCalendar is ReadIndex's error for a folder without an index of ours.
var ErrNoCalendar = errors.New("there is no calendar here")

// ReadIndex reads the index of the calendar in dir.
func ReadIndex(dir string) (*Index, error) {
	sides, err := readIndexes(dir, os.ReadFile)
	if len(sides) > 1 {
		return nil, fmt.Errorf("%s has git's conflict markers; mahsmith build, or the next bake, mends it", IndexName)
	}
	if err != nil {
		return nil, err
	}
	return sides[0], nil
}

type fileReader = func(path string) ([]byte, error)

// readIndexes returns the index, or each side of one that git could not merge.
func readIndexes(dir string, read fileReader) (sides []*Index, err error) {
	data, err := read(filepath.Join(dir, IndexName))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, ErrNoCalendar
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", IndexName, files.Cause(err))
	}
	data, _ = io.ReadAll(files.DecodeStream(bytes.NewReader(data))) // memory can always be read
	for _, side := range record.Sides(data) {
		index, err := decodeIndex(side)
		if err != nil {
			return nil, err
		}
		sides = append(sides, index)
	}
	return sides, nil
}

func decodeIndex(data []byte) (*Index, error) {
	index := &Index{}
	err := json.Unmarshal(data, index)
	tooNew := boards.CheckVersion("calendar version", index.Version, Version)
	switch {
	case json.Valid(data) && index.Format != Format:
		return nil, ErrNoCalendar
	case tooNew != nil:
		return nil, tooNew
	case err != nil:
		return nil, fmt.Errorf("%s: %w", IndexName, files.ExplainJSON(err))
	}
	for _, f := range slices.Concat(index.Files, index.Pending) {
		if !filepath.IsLocal(f.Path) {
			return nil, fmt.Errorf("%s lists %q, which is outside the folder", IndexName, f.Path)
		}
	}
	return index, nil
}

func (x *Index) encode() []byte {
	slices.SortFunc(x.Files, func(a, b File) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Path, b.Path))
	})
	data, _ := json.MarshalIndent(x, "", " ") // every field can be encoded
	return append(data, '\n')
}

// A listed file is an entry of the index with what is on the disk.
type listed struct {
	File
	data []byte
	err  error
}

var (
	errAltered  = errors.New("it was altered: its hash is not the one in the index")
	errLineEnds = errors.New(
		`its line ends were changed to CRLF, so its hash is not the one in the index; git leaves them alone with "* ` +
			`-text" in .gitattributes`,
	)
)

// read returns every file of the calendar. After an interrupted run, a pending file that is already in place is
// returned instead of the old entry.
func (x *Index) read(dir string, read fileReader) (all []listed) {
	open := func(f File) listed {
		data, err := read(filepath.Join(dir, f.Path))
		if err == nil && record.Hash(data) != f.SHA256 {
			err = errAltered
			if record.Hash(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))) == f.SHA256 {
				err = errLineEnds
			}
		}
		return listed{File: f, data: data, err: files.Cause(err)}
	}
	replaced := map[string]bool{}
	for _, f := range x.Pending {
		if found := open(f); found.err == nil {
			replaced[f.Path] = true
			all = append(all, found)
		}
	}
	for _, f := range x.Files {
		if !replaced[f.Path] {
			all = append(all, open(f))
		}
	}
	return all
}

// spans collects the first and last day of each track.
type spans map[string]Span

func (s spans) add(track string, date Date) {
	old := s[track]
	s[track] = Span{track, min(cmp.Or(old.First, date), date), max(old.Last, date)}
}

func (s spans) byName() []Span {
	return slices.SortedFunc(maps.Values(s), func(a, b Span) int { return cmp.Compare(a.Name, b.Name) })
}
