package daily

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards/files"
)

// A folder is a calendar being added to.
type folder struct {
	dir, solutionsDir string
	ownsSolutions     bool // their folder is known for ours without looking at its pages
	key               Key
	schedule          Schedule
	index             *Index
	listed            map[string]File // what is published, by path
	missing           map[string]File // listed, and gone from the disk
	pages             map[string]*page
	drawn             map[string][]byte // new thumbnails
}

func openFolder(r Request) (*folder, error) {
	if r.Dir == "" { // a dry run for a calendar that is nowhere yet
		return newFolder(r, &Index{Layout: r.Layout}), nil
	}
	index, err := ReadIndex(r.Dir)
	if _, statErr := os.Stat(filepath.Join(r.Dir, IndexName)); errors.Is(err, ErrNoCalendar) && statErr == nil {
		return nil, fmt.Errorf("%s belongs to something else; bake into another folder", IndexName)
	}
	if err != nil && !errors.Is(err, ErrNoCalendar) {
		return nil, err
	}
	if index == nil || len(index.Files)+len(index.Pending) == 0 {
		index = r.newIndex()
	}
	switch {
	case index.KeyCheck != r.Key.check():
		return nil, errors.New(
			"this calendar was baked with a different key; give that key, or bake into another folder",
		)
	case cmp.Or(r.Per, index.Per) != index.Per:
		return nil, fmt.Errorf("this calendar has a pack a %s, and published files can't be regrouped", index.Per)
	case cmp.Or(r.Solutions, index.Solutions) != index.Solutions:
		return nil, fmt.Errorf("this calendar's solutions are %q, and published files can't change", index.Solutions)
	case r.Flat && !index.Flat:
		return nil, errors.New("this calendar is not flat, and published files can't change; bake into another folder")
	}
	if index.Flat && slices.ContainsFunc(r.Schedule, func(t *Track) bool { return t.Wall != nil }) {
		return nil, errors.New("walls have no flat form; give their track a calendar of its own")
	}
	index.Meta = index.Meta || r.Meta
	index.Blockers = index.Blockers || r.Blockers
	index.SourceOrder = index.SourceOrder || r.SourceOrder
	index.Thumbnails = index.Thumbnails || r.Thumbnails
	f := newFolder(r, index)
	if err := f.readPages(r.RebakeFrom); err != nil {
		return nil, err
	}
	return f, f.checkOwners()
}

func newFolder(r Request, index *Index) *folder {
	return &folder{
		dir:          r.Dir,
		solutionsDir: cmp.Or(r.SolutionsDir, solutionsBeside(r.Dir)),
		key:          r.Key,
		schedule:     r.Schedule,
		index:        index,
		listed:       map[string]File{},
		missing:      map[string]File{},
		pages:        map[string]*page{},
		drawn:        map[string][]byte{},
	}
}

func (f *folder) readPages(rebakeFrom Date) error {
	known := headers{}
	for _, found := range f.index.read(f.dir) {
		f.listed[found.Path] = found.File
		switch rebaked := rebakeFrom != 0 && rebakeFrom <= found.First; {
		case errors.Is(found.err, fs.ErrNotExist) || found.err != nil && (rebaked || found.Kind == thumbnailKind):
			f.missing[found.Path] = found.File
		case found.err != nil:
			return fmt.Errorf("%s: %w; restore it, or rebake all its days, from %v", found.Path, found.err, found.First)
		case found.Kind != thumbnailKind:
			p, err := known.decodePage(found.File, found.data)
			if err != nil {
				return fmt.Errorf("%s: %w", found.Path, err)
			}
			if err := p.checkDealer(); err != nil {
				return fmt.Errorf("%s: %w; a calendar is never extended by another dealer", found.Path, err)
			}
			f.pages[found.Path] = p
		}
	}
	return nil
}

// An update is a file to put in place.
type update struct {
	File
	data, private []byte
}

// updates encodes what has changed, and refuses to replace anything that was published or is not ours.
func (f *folder) updates(rebakeFrom Date) (all []update, err error) {
	for _, path := range slices.Sorted(maps.Keys(f.drawn)) {
		all = append(all, update{
			File: File{Path: path, Kind: thumbnailKind, SHA256: hashOf(f.drawn[path])},
			data: f.drawn[path],
		})
	}
	for _, path := range slices.Sorted(maps.Keys(f.pages)) {
		p := f.pages[path]
		if !p.changed {
			continue
		}
		p.tidy()
		u := update{data: p.encode(f.index.Solutions == "inline")}
		u.File = File{path, p.kind, hashOf(u.data), p.items[0].date, p.items[len(p.items)-1].date}
		if f.index.Solutions == "separate" {
			private, err := f.privateCopy(p)
			if err != nil {
				return nil, err
			}
			if private != nil {
				p.adoptSolutions(private)
			}
			u.private = p.encode(true)
		}
		if _, ours := f.listed[path]; !ours {
			if there, err := os.ReadFile(filepath.Join(f.dir, path)); err == nil && hashOf(there) != u.SHA256 {
				return nil, fmt.Errorf(
					"%s is there already and not in the index; move it away, or bake into another folder", path,
				)
			}
		}
		all = append(all, u)
	}
	for _, path := range slices.Sorted(maps.Keys(f.missing)) {
		lost := f.missing[path]
		restored := slices.ContainsFunc(all, func(u update) bool {
			rebaked := rebakeFrom != 0 && rebakeFrom <= lost.First && u.First <= lost.First && lost.Last <= u.Last
			return u.Path == path && (u.SHA256 == lost.SHA256 || rebaked)
		})
		if lost.Kind != thumbnailKind && !restored {
			return nil, fmt.Errorf(
				"%s is missing or altered, and this run would not bring it back; restore "+
					"it, or rebake all its days, from %v to %v",
				path,
				lost.First,
				lost.Last,
			)
		}
	}
	return all, nil
}

// commit announces the updates in the index, puts them in place, and then
// lists them. At every moment each file matches one of the index's hashes.
func (f *folder) commit(updates []update) error {
	for _, below := range []string{".", wallsFolder, "thumbnails"} {
		files.Sweep(filepath.Join(f.dir, below))
		files.Sweep(filepath.Join(f.solutionsDir, below))
	}
	x := f.index
	x.Files = slices.AppendSeq([]File{}, maps.Values(f.listed))
	x.Pending = nil
	for _, u := range updates {
		x.Pending = append(x.Pending, u.File)
	}
	if len(updates) > 0 {
		if err := x.write(f.dir); err != nil {
			return err
		}
	}
	for _, u := range updates {
		if u.private != nil {
			_, err := (files.Write{Durable: true}).Bytes(
				filepath.Join(f.solutionsDir, u.Path), u.private,
			)
			if err != nil {
				return err
			}
		}
		if _, err := (files.Write{Durable: true}).Bytes(filepath.Join(f.dir, u.Path), u.data); err != nil {
			return err
		}
		f.listed[u.Path] = u.File
	}
	x.Files = slices.AppendSeq([]File{}, maps.Values(f.listed))
	x.Pending = nil
	f.survey()
	return x.write(f.dir)
}

// survey notes the first and the last days in the index. Tracks keep their order, since a game takes the first by
// default.
func (f *folder) survey() {
	x := f.index
	tracks := spans{}
	x.First, x.Last = 0, 0
	for _, p := range f.pages {
		for _, it := range p.items {
			tracks.add(it.track, it.date)
			x.First = min(cmp.Or(x.First, it.date), it.date)
			x.Last = max(x.Last, it.date)
		}
	}
	order := slices.Clone(x.Tracks)
	for _, t := range f.schedule {
		order = append(order, Span{Name: t.Name})
	}
	x.Tracks = []Span{}
	for _, t := range append(order, tracks.byName()...) {
		if span, found := tracks[t.Name]; found {
			x.Tracks = append(x.Tracks, span)
			delete(tracks, t.Name)
		}
	}
}
