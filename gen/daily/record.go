package daily

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
	"github.com/mahsmith/mahsmith/gen/table"
)

// A record has one small file for each day, so that git merges it without a conflict unless two branches really
// disagree. Each is an ordinary pack, or file of walls, and holds all that is needed to publish the day again.

// RecordName is the file that identifies a folder as a calendar's record.
const RecordName = "calendar.json"

const recordFormat = "mahsmith-calendar-record"

// settings are what a record says of the whole calendar. They seldom change.
type settings struct {
	Format   string `json:"format"`
	Version  int    `json:"version"`
	KeyCheck string `json:"key_check"`
	Layout
	Tracks []string `json:"tracks"`
}

var (
	dayPath   = regexp.MustCompile(`^\d{4}/\d\d-\d\d(\..+)?\.jsonl$`)
	plainName = regexp.MustCompile(`^[a-z0-9_-]{1,40}$`)
	errNoDays = errors.New("no day can be read from it")
)

func (f *Folder) recordPath(at slot) string {
	date := at.date.String()
	name := date[len("2027-"):]
	switch {
	case plainName.MatchString(at.track):
		name += "." + at.track
	case at.track != "": // hashed, since file systems differ in which names they treat as equal
		name += "." + record.Hash([]byte(at.track))[:8]
	}
	return filepath.Join(f.request.RecordDir, date[:len("2027")], name+".jsonl")
}

func (f *Folder) readRecord() error {
	indexes, err := f.readSettings()
	if err != nil {
		return err
	}
	days, err := f.readDays()
	if err != nil {
		return err
	}
	if days != nil && indexes == nil {
		return fmt.Errorf("%s is missing; restore it", filepath.Join(f.request.RecordDir, RecordName))
	}
	served, published, err := f.readServed(indexes)
	if err != nil {
		return err
	}
	if err := f.settleIndex(append(indexes, served...)); err != nil {
		return err
	}
	return f.settle(append(days, published...))
}

func (f *Folder) readSettings() (sides []*Index, err error) {
	path := filepath.Join(f.request.RecordDir, RecordName)
	data, err := f.change.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, side := range record.Sides(data) {
		var s settings
		if err == nil {
			text, _ := files.Decode(side)
			err = files.ExplainJSON(json.Unmarshal([]byte(text), &s))
		}
		if tooNew := boards.CheckVersion("calendar version", s.Version, Version); tooNew != nil {
			return nil, tooNew
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w; restore it", path, err)
		}
		index := &Index{Format: Format, Version: Version, KeyCheck: s.KeyCheck, Layout: s.Layout}
		for _, name := range s.Tracks {
			index.Tracks = append(index.Tracks, Span{Name: name})
		}
		sides = append(sides, index)
	}
	f.wasMerged = len(sides) > 1
	return sides, nil
}

func (f *Folder) readDays() (all []item, err error) {
	var paths []string
	files.Walk(f.request.RecordDir, func(path string, _ error) {
		if dayPath.MatchString(files.Relative(f.request.RecordDir, path)) {
			paths = append(paths, path)
		}
	})
	for _, path := range paths {
		days, err := f.readDay(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w; it records a published day, so restore it", path, err)
		}
		all = append(all, days...)
	}
	return all, nil
}

// readDay reads one day's file in the record. A day with git conflicts is replayed now, and any other only when its
// page is written.
func (f *Folder) readDay(path string) ([]item, error) {
	data, err := f.change.Read(path)
	if err != nil {
		return nil, err
	}
	days := salvage(data)
	switch {
	case len(record.Sides(data)) > 1:
		f.wasMerged = true
		return provedDays(days)
	case len(days) != 1:
		if _, err := pack.Read(bytes.NewReader(data)); err != nil {
			return nil, err
		}
		return nil, errNoDays
	case f.recordPath(days[0].slot) != path:
		return nil, fmt.Errorf("it holds %v", days[0].slot)
	}
	days[0].isRecorded = true
	days[0].isUnproved = true
	return days, nil
}

// readServed notes the files of the served folder. Unless an earlier run made those from the record, it returns
// the folder's index and days too: somebody has published them, and they must not be lost.
func (f *Folder) readServed(recorded []*Index) (indexes []*Index, days []item, err error) {
	sides, err := f.readIndexes()
	if err != nil && (recorded == nil || boards.Diagnose(err).Code == boards.CodeNewerFormat) {
		return nil, nil, err
	}
	if len(sides) == 0 { // one that is damaged is made again
		return nil, nil, nil
	}
	all := sides[0].read(f.dir, f.change.Read)
	for _, found := range all {
		if found.err == nil {
			f.listed[found.Path] = found.File
		}
	}
	isMade := f.change.HashOf(filepath.Join(f.dir, IndexName)) == f.request.ServedHash
	switch isForeign := recorded != nil && sides[0].KeyCheck != recorded[0].KeyCheck; {
	case recorded != nil && (isMade || len(sides) > 1), isForeign && f.request.Force:
		return nil, nil, nil
	case isForeign:
		return nil, nil, errors.New("the calendar here was baked with a different key than the recorded one; " +
			"move it away, or give --force to replace it")
	}
	for _, found := range all {
		switch {
		case found.Kind == thumbnailKind:
		case found.err == nil:
			proved, err := provedDays(salvage(found.data))
			if err != nil {
				return nil, nil, fmt.Errorf("%s: %w", found.Path, err)
			}
			days = append(days, proved...)
		case recorded == nil:
			return nil, nil, fmt.Errorf("%s: %w; restore it, so that its days can be recorded", found.Path, found.err)
		}
	}
	return sides[:1], days, nil
}

// rebuildPages lays the pages out again by date, so that they are the same on a fresh clone as after any run.
func (f *Folder) rebuildPages() error {
	for _, p := range f.pages {
		p.tidy()
		days := p.items
		p.items, p.header = nil, nil
		for _, it := range days {
			if err := p.take(it, f.index.Flat); err != nil {
				return fmt.Errorf("%v: %w", it.slot, err)
			}
		}
	}
	return nil
}

func (f *Folder) stageRecord() {
	s := settings{recordFormat, Version, f.index.KeyCheck, f.index.Layout, nil}
	for _, track := range f.index.Tracks {
		s.Tracks = append(s.Tracks, track.Name)
	}
	data, _ := json.MarshalIndent(s, "", " ") // every field can be encoded
	f.change.KeepText(filepath.Join(f.request.RecordDir, RecordName), append(data, '\n'))
	for _, p := range f.sortedPages() {
		for _, it := range p.items {
			if !it.isRecorded {
				f.change.Keep(f.recordPath(it.slot), it.encode())
			}
		}
	}
}

func (it item) encode() []byte {
	if it.wall != nil {
		return it.wall.AppendLine(table.Header())
	}
	it.own.Flat = false
	it.own.Boards[0].Names = nil
	it.own.Tidy()
	return it.single().Lines()
}

// dropUnrecorded unlists the published files that the record no longer accounts for, as after a change of git branch,
// and returns their paths.
func (f *Folder) dropUnrecorded() (paths []string) {
	if f.request.RecordDir == "" {
		return nil
	}
	isNeeded := map[string]bool{}
	for _, b := range f.boards() {
		isNeeded[b.Thumbnail] = true
	}
	for _, path := range slices.Sorted(maps.Keys(f.listed)) {
		if f.pages[path] != nil || isNeeded[path] {
			continue
		}
		delete(f.listed, path)
		paths = append(paths, filepath.Join(f.dir, path))
		if f.ownsSolutions && pagePath.MatchString(path) {
			paths = append(paths, filepath.Join(f.solutionsDir, path))
		}
	}
	return paths
}
