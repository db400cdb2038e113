package daily

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
)

// An Audit is what Verify found.
type Audit struct {
	*Index
	Deals  int
	Faults []error
}

// Verify checks a calendar's hashes, replays or solves every deal, and looks for gaps and duplicates.
func Verify(dir string, jobs int, budget int64) (*Audit, error) {
	index, err := ReadIndex(dir)
	if err != nil {
		return nil, err
	}
	audit, known := &Audit{Index: index}, map[string]bool{}
	var filled []slot
	type checked struct {
		path   string
		slots  []slot
		faults []error
	}
	for c := range batch.Map(jobs, slices.Values(index.read(dir)), func(f listed) checked {
		slots, faults := f.verify(budget)
		return checked{f.Path, slots, faults}
	}) {
		for _, fault := range c.faults {
			audit.Faults = append(audit.Faults, fmt.Errorf("%s: %w", c.path, fault))
		}
		filled, known[c.path] = append(filled, c.slots...), true
	}
	for _, path := range pagesIn(dir) {
		if !known[path] {
			audit.Faults = append(audit.Faults, fmt.Errorf("%s: it is not in the index", path))
		}
	}
	audit.Deals, audit.Faults = len(filled), slices.Concat(audit.Faults, gaps(index.Tracks, filled), index.checkEnds(filled))
	return audit, nil
}

var pagePath = regexp.MustCompile(`^(walls/)?\d{4}-\d\d(-\d\d)?\.jsonl?$`)

// pagesIn lists the files that are named as a calendar's are.
func pagesIn(dir string) (paths []string) {
	files.Walk(dir, func(path string, _ error) {
		if path, _ = filepath.Rel(dir, path); pagePath.MatchString(filepath.ToSlash(path)) {
			paths = append(paths, filepath.ToSlash(path))
		}
	})
	return paths
}

// verify goes on in a file that was altered, to say where.
func (f listed) verify(budget int64) (slots []slot, faults []error) {
	if errors.Is(f.err, fs.ErrNotExist) {
		return nil, []error{errors.New("it is missing")}
	} else if f.err != nil {
		faults = append(faults, f.err)
	}
	if f.Kind == thumbnailKind || f.data == nil {
		return nil, faults
	}
	p, err := decodePage(f.File, f.data)
	if err != nil {
		return nil, append(faults, err)
	}
	var contents *pack.Contents
	for entry := range pack.Entries(bytes.NewReader(f.data)) {
		if contents = entry.Contents; contents != nil {
			faults = append(faults, contents.CheckBoards()...)
		}
		break
	}
	for _, it := range p.items {
		if it.wall != nil {
			err = it.wall.Verify()
		} else {
			err = contents.Verify(it.deal, budget)
		}
		if err == nil && (it.date < f.First || it.date > f.Last) {
			err = fmt.Errorf("the index gives this file only %v to %v", f.First, f.Last)
		}
		if slots = append(slots, it.slot); err != nil {
			faults = append(faults, fmt.Errorf("%v: %w", it.slot, err))
		}
	}
	return slots, faults
}

// gaps finds the days that a track lacks or has twice.
func gaps(tracks []Span, filled []slot) (faults []error) {
	count := map[slot]int{}
	for _, at := range filled {
		if count[at]++; count[at] == 2 {
			faults = append(faults, fmt.Errorf("%v is a duplicate: it has more than one deal", at))
		}
	}
	for _, t := range tracks {
		for date := t.First; date <= t.Last; date++ {
			if start := date; count[slot{date, t.Name}] == 0 {
				for date < t.Last && count[slot{date + 1, t.Name}] == 0 {
					date++
				}
				faults = append(faults, fmt.Errorf("a gap: there is no deal from %v to %v", start, slot{date, t.Name}))
			}
		}
	}
	return faults
}

// checkEnds compares the index with itself and with the days found, which may run further only after a run was cut short.
func (x *Index) checkEnds(filled []slot) []error {
	all := spans{}
	for _, t := range x.Tracks {
		all.add("", t.First)
		all.add("", t.Last)
	}
	if all[""] != (Span{"", x.First, x.Last}) {
		return []error{fmt.Errorf("%s: its first and last day are not those of its tracks", IndexName)}
	}
	for _, at := range filled {
		within := func(t Span) bool { return t.Name == at.track && t.First <= at.date && at.date <= t.Last }
		if x.Pending == nil && !slices.ContainsFunc(x.Tracks, within) {
			return []error{fmt.Errorf("%s: it does not count %v among its days", IndexName, at)}
		}
	}
	return nil
}

// DaysLeft counts today and the track's days after it.
func (t Span) DaysLeft(today Date) int { return max(0, int(t.Last-max(today, t.First))+1) }
