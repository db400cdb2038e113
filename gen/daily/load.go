package daily

import (
	"fmt"
	"os"
	"slices"

	"github.com/mahsmith/mahsmith/gen/pack"
)

// Load returns one day of a baked calendar, as a pack of its one deal and one board.
// An empty name means the first track.
func Load(dir string, date Date, track string) (*pack.Pack, error) {
	index, err := ReadIndex(dir)
	if err != nil {
		return nil, err
	}
	if track == "" && len(index.Tracks) > 0 {
		track = index.Tracks[0].Name
	}
	days, err := index.Days(dir, date, date)
	if err != nil {
		return nil, err
	}
	for _, day := range days {
		if day.Deals[0].Track == track {
			return day, nil
		}
	}
	return nil, fmt.Errorf("the calendar has no deal for %v", slot{date, track})
}

// Days is Load for every track, from first to last. It leaves out walls.
func (x *Index) Days(dir string, first, last Date) (days []*pack.Pack, err error) {
	elsewhere := func(f File) bool { return f.Kind != packKind || last < f.First || first > f.Last }
	near := Index{
		Files:   slices.DeleteFunc(slices.Clone(x.Files), elsewhere),
		Pending: slices.DeleteFunc(slices.Clone(x.Pending), elsewhere),
	}
	for _, found := range near.read(dir, os.ReadFile) {
		if found.err != nil {
			return nil, fmt.Errorf("%s: %w", found.Path, found.err)
		}
		p, err := decodePage(found.File, found.data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", found.Path, err)
		}
		for _, it := range p.items {
			if day := p.header.Single(it.deal); day != nil && first <= it.date && it.date <= last {
				days = append(days, day)
			}
		}
	}
	return days, nil
}
