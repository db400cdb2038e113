package daily

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards/files"
)

// The name and the version of the format, and the name of the index.
const (
	Format    = "mahsmith-calendar"
	Version   = 1
	IndexName = "index.json"
)

// A Layout is how a calendar is spread over files. In a request, an empty field
// means as the folder has it, or else the default.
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

func hashOf(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// ErrNoCalendar is ReadIndex's error for a folder without an index of ours.
var ErrNoCalendar = errors.New("there is no calendar here")

// ReadIndex reads the index of the calendar in dir.
func ReadIndex(dir string) (*Index, error) {
	data, err := os.ReadFile(filepath.Join(dir, IndexName))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoCalendar
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", IndexName, files.Cause(err))
	}
	data, _ = io.ReadAll(files.DecodeStream(bytes.NewReader(data))) // memory can always be read
	index := &Index{}
	err = json.Unmarshal(data, index)
	switch {
	case json.Valid(data) && index.Format != Format:
		return nil, ErrNoCalendar
	case index.Version > Version:
		return nil, fmt.Errorf("calendar version %d needs a newer mahsmith; this one reads version %d",
			index.Version, Version)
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

func (x *Index) write(dir string) error {
	slices.SortFunc(x.Files, func(a, b File) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Path, b.Path))
	})
	data, _ := json.MarshalIndent(x, "", " ") // every field can be encoded
	_, err := files.Write{Durable: true}.Bytes(filepath.Join(dir, IndexName), append(data, '\n'))
	return err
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

// read returns every file of the calendar, as far as a run that was cut short got.
func (x *Index) read(dir string) (all []listed) {
	open := func(f File) listed {
		data, err := os.ReadFile(filepath.Join(dir, f.Path))
		if err == nil && hashOf(data) != f.SHA256 {
			err = errAltered
			if hashOf(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))) == f.SHA256 {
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
