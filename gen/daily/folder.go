package daily

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
)

// A Folder is a calendar that has been read into memory. Its changes are written through a record.Change.
type Folder struct {
	request           Request
	change            *record.Change
	dir, solutionsDir string
	ownsSolutions     bool // their folder is known for ours without looking at its pages
	index             *Index
	listed            map[string]File // what is published, by path
	missing           map[string]File // listed, and gone from the disk
	pages             map[string]*page
	drawn             map[string][]byte // new thumbnails
	wasMerged         bool
}

// ErrOtherKey refuses to extend a calendar with a key that did not bake it.
var ErrOtherKey = errors.New("this calendar was baked with a different key; give that key, or bake into another folder")

// Open reads a calendar for a change that may hold other files too; Bake is Open, Stage and Commit. The request
// needs no key, schedule or dates. If a git merge has left two versions of some days, and the request keeps neither
// side, the error is a *record.ClashError.
func Open(r Request, change *record.Change) (*Folder, error) {
	f := &Folder{
		request:      r,
		change:       change,
		dir:          r.Dir,
		solutionsDir: cmp.Or(r.SolutionsDir, solutionsBeside(r.Dir)),
		listed:       map[string]File{},
		missing:      map[string]File{},
		pages:        map[string]*page{},
		drawn:        map[string][]byte{},
	}
	var err error
	switch {
	case r.Dir == "": // a dry run for a calendar that is nowhere yet
		f.index = &Index{Layout: r.Layout}
		return f, nil
	case r.RecordDir != "":
		err = f.readRecord()
	default:
		err = f.readFolder()
	}
	if err != nil {
		return nil, err
	}
	f.survey()
	return f, f.checkOwners()
}

// readIndexes returns none for a folder in which nothing is published.
func (f *Folder) readIndexes() ([]*Index, error) {
	sides, err := readIndexes(f.dir, f.change.Read)
	switch {
	case !errors.Is(err, ErrNoCalendar):
		return slices.DeleteFunc(sides, func(x *Index) bool { return len(x.Files)+len(x.Pending) == 0 }), err
	case f.change.HashOf(filepath.Join(f.dir, IndexName)) != "":
		return nil, fmt.Errorf("%s belongs to something else; bake into another folder", IndexName)
	}
	return nil, nil
}

func (f *Folder) readFolder() error {
	sides, err := f.readIndexes()
	if err == nil {
		err = f.settleIndex(sides)
	}
	if err != nil {
		return err
	}
	all := f.index.read(f.dir, f.change.Read)
	hasMarkers := func(found listed) bool { return found.err != nil && len(record.Sides(found.data)) > 1 }
	if len(sides) > 1 || slices.ContainsFunc(all, hasMarkers) {
		return f.readMerge(sides)
	}
	return f.readPages(all)
}

// settleIndex merges the versions of the index into one, and refuses a request that conflicts with it.
func (f *Folder) settleIndex(versions []*Index) error {
	r := f.request
	index := r.newIndex()
	if len(versions) > 0 {
		index = new(*versions[0])
	}
	f.index = index
	for _, other := range versions {
		if other.KeyCheck != index.KeyCheck {
			return errors.New("the two branches have baked this calendar with different keys; restore it from one")
		}
		index.Tracks = slices.Concat(index.Tracks, other.Tracks)
		index.widen(other.Layout)
	}
	index.widen(r.Layout)
	switch {
	case r.Key.secret != nil && index.KeyCheck != r.Key.check():
		return ErrOtherKey
	case cmp.Or(r.Per, index.Per) != index.Per:
		return fmt.Errorf("this calendar has a pack a %s, and published files can't be regrouped", index.Per)
	case cmp.Or(r.Solutions, index.Solutions) != index.Solutions:
		return fmt.Errorf("this calendar's solutions are %q, and published files can't change", index.Solutions)
	case r.Flat && !index.Flat:
		return errors.New("this calendar is not flat, and published files can't change; bake into another folder")
	case index.Flat && slices.ContainsFunc(r.Schedule, func(t *Track) bool { return t.Wall != nil }):
		return errors.New("walls have no flat form; give their track a calendar of its own")
	}
	return nil
}

// widen turns on the extras that another layout has. New days can have them even though earlier days don't.
func (l *Layout) widen(other Layout) {
	l.Meta = l.Meta || other.Meta
	l.Blockers = l.Blockers || other.Blockers
	l.SourceOrder = l.SourceOrder || other.SourceOrder
	l.Thumbnails = l.Thumbnails || other.Thumbnails
}

func (f *Folder) readPages(all []listed) error {
	known := headers{}
	rebakeFrom := f.request.RebakeFrom
	for _, found := range all {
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
			if err := checkDealer(p.header); err != nil {
				return fmt.Errorf("%s: %w", found.Path, err)
			}
			f.pages[found.Path] = p
		}
	}
	return nil
}

// add puts a day on its page.
func (f *Folder) add(it item) error {
	path, kind := f.index.place(it.date, it.wall != nil)
	if f.pages[path] == nil {
		f.pages[path] = &page{path: path, kind: kind}
	}
	return f.pages[path].take(it, f.index.Flat)
}

// sortedPages are in the order of the index.
func (f *Folder) sortedPages() (all []*page) {
	for _, path := range slices.Sorted(maps.Keys(f.pages)) {
		all = append(all, f.pages[path])
	}
	return all
}

func (f *Folder) slots() (filled []slot) {
	for _, p := range f.pages {
		for _, it := range p.items {
			filled = append(filled, it.slot)
		}
	}
	return filled
}

func (f *Folder) ids() (ids []string) {
	for _, b := range f.boards() {
		ids = append(ids, b.ID)
	}
	return ids
}

// Index is the calendar's as it stands. Its files are final only after Stage.
func (f *Folder) Index() *Index { return f.index }

// WasMerged reports whether the calendar's files had git's conflict markers.
func (f *Folder) WasMerged() bool { return f.wasMerged }

// Entries returns the days as they stand, by date.
func (f *Folder) Entries() (all []record.Entry) {
	for _, p := range f.pages {
		for _, it := range p.items {
			all = append(all, p.entryOf(it))
		}
	}
	slices.SortFunc(all, func(a, b record.Entry) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Track, b.Track))
	})
	return all
}

// boards returns the entries of every page.
func (f *Folder) boards() (all []*pack.Board) {
	for _, p := range f.sortedPages() {
		all = append(all, cmp.Or(p.header, &pack.Header{}).Boards...)
	}
	return all
}

// Decks returns the decks that the days were dealt from, with repeats.
func (f *Folder) Decks() (all []*faces.Deck) {
	for _, p := range f.pages {
		isListed := map[string]bool{}
		for _, b := range cmp.Or(p.header, &pack.Header{}).Boards {
			if set := b.Marks.Faces(); set != nil {
				all = append(all, &faces.Deck{Faces: set})
			}
			if !isListed[b.Deck] {
				isListed[b.Deck] = true
				all = append(all, p.header.Deck(b.Deck))
			}
		}
	}
	return all
}

// DaysLeftOn counts today and the days after it that a track has without a gap.
func (f *Folder) DaysLeftOn(track Span, today Date) int { return daysLeft(f.slots(), track, today) }

// survey notes the first and the last days in the index. Tracks keep their order, since a game takes the first by
// default.
func (f *Folder) survey() {
	x := f.index
	tracks := spans{}
	for _, at := range f.slots() {
		tracks.add(at.track, at.date)
	}
	for _, old := range x.Tracks { // until a lost page is back, its days still count
		if len(f.missing) > 0 && old.First != 0 {
			tracks.add(old.Name, old.First)
			tracks.add(old.Name, old.Last)
		}
	}
	order := slices.Clone(x.Tracks)
	for _, t := range f.request.Schedule {
		order = append(order, Span{Name: t.Name})
	}
	x.First, x.Last, x.Tracks = 0, 0, []Span{}
	for _, t := range append(order, tracks.byName()...) {
		if span, found := tracks[t.Name]; found {
			x.Tracks = append(x.Tracks, span)
			x.First = min(cmp.Or(x.First, span.First), span.First)
			x.Last = max(x.Last, span.Last)
			delete(tracks, t.Name)
		}
	}
}
