package daily

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
	"github.com/mahsmith/mahsmith/gen/table"
)

// readMerge reads a folder that git has merged. Its hashes mean nothing then, so each day is replayed instead.
func (f *Folder) readMerge(sides []*Index) error {
	f.wasMerged = true
	for _, index := range sides {
		for _, file := range index.Files {
			there := f.change.HashOf(filepath.Join(f.dir, file.Path))
			if file.Kind == thumbnailKind && there == file.SHA256 {
				f.listed[file.Path] = file
			} else if file.Kind != thumbnailKind && there == "" {
				return fmt.Errorf("%s is missing; restore it from the branch that has it", file.Path)
			}
		}
	}
	var versions []item
	for _, path := range pagesIn(f.dir) {
		data, err := f.change.Read(filepath.Join(f.dir, path))
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		days, err := provedDays(salvage(data))
		if err != nil {
			return fmt.Errorf("%s: %w; restore it from one of the branches", path, err)
		}
		f.listed[path] = File{Path: path, Kind: kindOf(path)}
		versions = append(versions, days...)
	}
	return f.settle(versions)
}

func kindOf(path string) string {
	if strings.HasPrefix(path, wallsFolder) {
		return wallsKind
	}
	return packKind
}

// salvage returns every version of a day that can be read from a file, ours first.
func salvage(data []byte) (days []item) {
	add := func(date, track string, it item) {
		it.track = track
		it.date, _ = ParseDate(date) // provedDays reports an invalid date
		days = append(days, it)
	}
	sides := record.Sides(data)
	if !table.IsWalls(sides[0]) {
		for _, single := range pack.Salvage(data) {
			add(single.Deals[0].Date, single.Deals[0].Track, item{deal: single.Deals[0], own: single.Header})
		}
		return days
	}
	for _, side := range sides {
		for wall, err := range table.Read(bytes.NewReader(side)) {
			if err == nil {
				add(wall.Date, wall.Track, item{wall: wall})
			}
		}
	}
	return days
}

// provedDays drops the versions that fail their replay, and refuses to lose a day that way.
func provedDays(versions []item) (proved []item, err error) {
	faults := map[slot]error{}
	for _, it := range versions {
		if fault := it.prove(); fault != nil {
			faults[it.slot] = fault
		} else {
			proved = append(proved, it)
		}
	}
	for _, it := range proved {
		delete(faults, it.slot)
	}
	for _, at := range slices.SortedFunc(maps.Keys(faults), slot.compare) {
		return nil, fmt.Errorf("%v: %w", at, faults[at])
	}
	if proved == nil {
		return nil, errNoDays
	}
	return proved, nil
}

// settle puts one version of each day on its page.
func (f *Folder) settle(versions []item) error {
	bySlot := map[slot][]item{}
	for _, it := range versions {
		bySlot[it.slot] = append(bySlot[it.slot], it)
	}
	clash := &record.ClashError{}
	for _, at := range slices.SortedFunc(maps.Keys(bySlot), slot.compare) {
		kept, dropped := record.Choose(bySlot[at], item.is, f.request.Keep)
		if err := checkDealer(kept.own); err != nil {
			return fmt.Errorf("%v: %w", at, err)
		}
		if err := f.add(kept); err != nil {
			return fmt.Errorf("%v: %w", at, err)
		}
		if dropped != nil {
			path, _ := f.index.place(at.date, kept.wall != nil)
			f.pages[path].replaced = append(f.pages[path].replaced, dropped...)
			clash.Entries = append(clash.Entries, f.pages[path].entryOf(kept))
		}
	}
	if clash.Entries != nil && f.request.Keep == "" {
		return clash
	}
	return nil
}
