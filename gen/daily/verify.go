package daily

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/table"
)

// An Audit is what Verify found.
type Audit struct {
	*Index
	Deals    int
	Faults   []error
	Warnings []string

	filled []slot
}

// DaysLeftOn counts today and the days after it that a track has without a gap.
func (a *Audit) DaysLeftOn(track Span, today Date) int { return daysLeft(a.filled, track, today) }

// Verify checks a calendar's hashes, replays or solves every deal, and looks for gaps and duplicates.
func Verify(dir string, jobs int, budget int64) (*Audit, error) {
	return VerifyWith(dir, pack.Check{Jobs: jobs, Budget: budget})
}

// VerifyWith is Verify with all of a check's options.
func VerifyWith(dir string, check pack.Check) (*Audit, error) {
	index, err := ReadIndex(dir)
	if err != nil {
		return nil, err
	}
	audit := &Audit{Index: index}
	known := map[string]bool{}
	var filled []slot
	verify := func(f listed) *findings { return index.verifyFile(f, check) }
	for found := range batch.Map(check.Jobs, slices.Values(index.read(dir, os.ReadFile)), verify) {
		for _, fault := range found.faults {
			audit.Faults = append(audit.Faults, fmt.Errorf("%s: %w", found.path, fault))
		}
		for _, warning := range found.warnings {
			audit.Warnings = append(audit.Warnings, found.path+": "+warning)
		}
		filled = append(filled, found.slots...)
		known[found.path] = true
	}
	for _, path := range pagesIn(dir) {
		if !known[path] {
			audit.Faults = append(audit.Faults, fmt.Errorf("%s: it is not in the index", path))
		}
	}
	audit.Deals = len(filled)
	audit.filled = filled
	audit.Faults = slices.Concat(audit.Faults, gaps(index.Tracks, filled), index.checkEnds(filled))
	return audit, nil
}

var pagePath = regexp.MustCompile(`^(walls/)?\d{4}-\d\d(-\d\d)?\.jsonl?$`)

// Reserves reports whether a path, relative to a calendar's folder, is one that the calendar uses or may use later.
func Reserves(path string) bool {
	path = strings.ToLower(path) // some file systems ignore case
	return path == IndexName || path == ownerName || pagePath.MatchString(path)
}

// pagesIn lists the files that are named as a calendar's are.
func pagesIn(dir string) (paths []string) {
	files.Walk(dir, func(path string, _ error) {
		path, _ = filepath.Rel(dir, path)
		if pagePath.MatchString(filepath.ToSlash(path)) {
			paths = append(paths, filepath.ToSlash(path))
		}
	})
	return paths
}

// findings are what verifying one file found.
type findings struct {
	path     string
	slots    []slot
	faults   []error
	warnings []string
}

// verifyFile checks one file. It continues after a wrong hash, so that it can report which day was altered.
func (x *Index) verifyFile(f listed, check pack.Check) *findings {
	found := &findings{path: f.Path}
	if errors.Is(f.err, fs.ErrNotExist) {
		f.err = errors.New("it is missing")
	}
	if f.err != nil {
		found.faults = append(found.faults, f.err)
	}
	if f.Kind == thumbnailKind || f.data == nil {
		return found
	}
	p, err := decodePage(f.File, f.data)
	if err == nil && len(p.items) == 0 {
		err = errors.New("it has no deals")
	}
	if err != nil {
		found.faults = append(found.faults, err)
		return found
	}
	var contents *pack.Contents
	if p.header != nil {
		for entry := range pack.Entries(bytes.NewReader(f.data)) {
			contents = entry.Contents
			break
		}
		found.faults = slices.Concat(found.faults, contents.CheckBoards(), x.checkThumbnails(p))
		found.warnings = contents.Warnings("")
	}
	for _, it := range p.items {
		if it.wall != nil {
			err = it.wall.Audit(check.Redeal)
		} else {
			err = check.Deal(contents, it.deal)
		}
		if err == nil {
			err = x.checkPlace(it, f.File)
		}
		if err != nil {
			found.faults = append(found.faults, fmt.Errorf("%v: %w", it.slot, err))
		}
		found.slots = append(found.slots, it.slot)
	}
	return found
}

// checkPlace compares an item with what the index says of it.
func (x *Index) checkPlace(it item, f File) error {
	hasSolution := it.deal != nil && it.deal.HasSolution() || it.wall != nil && it.wall.Record != nil
	needsNone := it.wall != nil && it.wall.Level == ""
	switch {
	case it.date < f.First || it.date > f.Last:
		return fmt.Errorf("the index gives this file only %v to %v", f.First, f.Last)
	case x.Solutions == "inline" && !hasSolution && !needsNone:
		return errors.New("the index says that solutions are inline, and it has none")
	case x.Solutions != "inline" && hasSolution:
		return fmt.Errorf("the index says that solutions are %q, and this one is published", x.Solutions)
	}
	return nil
}

func (x *Index) checkThumbnails(p *page) (faults []error) {
	for _, b := range p.header.Boards {
		isIt := func(f File) bool { return f.Path == b.Thumbnail }
		if b.Thumbnail != "" && !slices.ContainsFunc(x.Files, isIt) && !slices.ContainsFunc(x.Pending, isIt) {
			faults = append(faults, fmt.Errorf("the thumbnail of %q is not in the index", b.ID))
		}
	}
	return faults
}

// gaps finds the days that a track lacks or has twice.
func gaps(tracks []Span, filled []slot) (faults []error) {
	count := map[slot]int{}
	for _, at := range filled {
		count[at]++
		if count[at] == 2 {
			faults = append(faults, fmt.Errorf("%v is a duplicate: it has more than one deal", at))
		}
	}
	for _, t := range tracks {
		for date := t.First; date <= t.Last; date++ {
			start := date
			if count[slot{date, t.Name}] == 0 {
				for date < t.Last && count[slot{date + 1, t.Name}] == 0 {
					date++
				}
				faults = append(faults, fmt.Errorf("a gap: there is no deal from %v to %v", start, slot{date, t.Name}))
			}
		}
	}
	return faults
}

// checkEnds checks the index's first and last days against its tracks, and against the days found. Days outside those
// ranges are allowed only after an interrupted run.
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

func daysLeft(filled []slot, track Span, today Date) (left int) {
	isFilled := map[slot]bool{}
	for _, at := range filled {
		isFilled[at] = true
	}
	for date := max(today, track.First); isFilled[slot{date, track.Name}]; date++ {
		left++
	}
	return left
}

// DaysLeft counts today and the track's days after it, whether or not some are missing. See Audit.DaysLeftOn.
func (t Span) DaysLeft(today Date) int { return max(0, int(t.Last-max(today, t.First))+1) }

// VerifySolutions checks the pages in a folder of separate solutions, if there is one.
func VerifySolutions(dir string, jobs int) error {
	faults := []error{CheckLostIndex(dir)}
	for _, path := range pagesIn(dir) {
		report := func(err error) { faults = append(faults, fmt.Errorf("%s: %w", path, err)) }
		data, err := os.ReadFile(filepath.Join(dir, path))
		switch {
		case err != nil:
		case kindOf(path) == wallsKind:
			table.AuditFile(bytes.NewReader(data), false, jobs, report)
		default:
			_, err = pack.Check{Jobs: jobs}.File(bytes.NewReader(data), "", report)
		}
		if err != nil {
			report(files.Cause(err))
		}
	}
	return errors.Join(faults...)
}
