package daily

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/table"
	"github.com/mahsmith/mahsmith/validate"
)

// A Request asks for a folder to hold some days.
type Request struct {
	Dir         string
	Key         Key
	Schedule    Schedule
	First, Last Date
	Layout
	// SolutionsDir takes separate solutions. The default is Dir with "-solutions" after its name.
	SolutionsDir string
	RebakeFrom   Date // if set, published days from then on are replaced
	DryRun       bool
	Thumbnail    func(*boards.Board) ([]byte, error) // a PNG; needed if the layout has thumbnails
	Jobs         int
	Progress     func(done, total int) // may be nil
}

// A Status is what a run does about one day.
type Status string

// The statuses.
const (
	Added   Status = "new"
	Kept    Status = "kept"
	Differs Status = "kept, differs" // from what the schedule would now give
	Rebaked Status = "rebaked"
)

// A Step is a planned day and its status.
type Step struct {
	Day
	Status Status
	Kept   string // the id of the board that is published, if one is kept
}

// A Result is what a run did, or would do.
type Result struct {
	Steps        []Step
	Index        *Index
	Gaps         []error  // days that the calendar still lacks between its first and its last
	Idle         []string // tracks of the calendar that the schedule lacks
	SolutionsDir string   // where separate solutions went, if any did
}

// Bake adds the days that the folder lacks. Cut short at any moment, it leaves
// a folder that verifies and that the next run completes.
func Bake(r Request) (*Result, error) {
	days, err := r.Schedule.Plan(r.Key, r.First, r.Last)
	if err == nil {
		err = r.check()
	}
	if err != nil {
		return nil, err
	}
	if !r.DryRun {
		unlock, err := lock(r.Dir)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	f, err := openFolder(r)
	if err != nil {
		return nil, err
	}
	result := &Result{Steps: f.compare(days, r.RebakeFrom), Index: f.index}
	for _, t := range f.index.Tracks {
		if !slices.ContainsFunc(r.Schedule, func(own *Track) bool { return own.Name == t.Name }) {
			result.Idle = append(result.Idle, t.Name)
		}
	}
	if len(result.Idle) > 0 && len(result.Idle) == len(f.index.Tracks) {
		return nil, fmt.Errorf("this calendar's tracks are %q, and this run has none of them; give its schedule, or bake into another folder", result.Idle)
	}
	if r.DryRun {
		return result, nil
	}
	if len(f.listed) == 0 && len(pagesIn(r.Dir)) == 0 { // so that even a first run that is killed leaves a calendar
		if err := f.commit(nil); err != nil {
			return nil, err
		}
	}
	if err := f.fill(r, result.Steps); err != nil {
		return nil, err
	}
	updates, err := f.updates(r.RebakeFrom)
	if err == nil {
		err = f.commit(updates)
	}
	if f.index.Solutions == "separate" {
		result.SolutionsDir = f.solutionsDir
	}
	var filled []slot
	for _, p := range f.pages {
		for _, it := range p.items {
			filled = append(filled, it.slot)
		}
	}
	result.Gaps = gaps(f.index.Tracks, filled)
	return result, err
}

// check validates every board, even one whose day is far off: leaving it out would shift the rotation once it is mended.
func (r Request) check() error {
	if !slices.Contains([]string{"", "month", "day"}, r.Per) || !slices.Contains([]string{"", "inline", "separate", "none"}, r.Solutions) {
		return fmt.Errorf("there is no layout with a pack a %q and solutions %q", r.Per, r.Solutions)
	}
	var all []*boards.Board
	for _, t := range r.Schedule {
		for _, entry := range t.Pool {
			all = append(all, entry.Board)
		}
		for _, entry := range t.Pins {
			all = append(all, entry.Board)
		}
	}
	slices.SortStableFunc(all, func(a, b *boards.Board) int { return cmp.Compare(a.ID, b.ID) })
	return errors.Join(slices.Collect(batch.Map(r.Jobs, slices.Values(slices.Compact(all)), func(b *boards.Board) error {
		if err := validate.Board(b).Err(); err != nil {
			return fmt.Errorf("%s: %w", cmp.Or(b.Source.File, b.ID), err)
		}
		return nil
	}))...)
}

// compare decides each day's status, and takes the days to be rebaked off their pages.
func (f *folder) compare(days []Day, rebakeFrom Date) (steps []Step) {
	published := map[slot]*page{}
	for _, p := range f.pages {
		for _, it := range p.items {
			published[it.slot] = p
		}
	}
	for _, day := range days {
		step, at := Step{Day: day, Status: Added}, slot{day.Date, day.Track}
		if p := published[at]; p != nil {
			i := slices.IndexFunc(p.items, func(it item) bool { return it.slot == at })
			path, _ := f.index.place(day)
			switch same := p.describe(p.items[i]) == day.describe(); {
			case rebakeFrom != 0 && day.Date >= rebakeFrom && path == p.path:
				step.Status, p.items = Rebaked, slices.Delete(p.items, i, i+1)
				p.tidy()
			case same:
				step.Status = Kept
			default:
				step.Status = Differs
			}
			if step.Status != Rebaked && p.items[i].deal != nil {
				step.Kept = p.items[i].deal.Board
			}
		}
		steps = append(steps, step)
	}
	return steps
}

// fill bakes the days that need it, and enters them on their pages.
func (f *folder) fill(r Request, steps []Step) error {
	needed := slices.DeleteFunc(slices.Clone(steps), func(s Step) bool { return s.Status == Kept || s.Status == Differs })
	type baked struct {
		Day
		item
		err error
	}
	var dealers sync.Map
	done := 0
	for b := range batch.Map(r.Jobs, slices.Values(needed), func(s Step) baked {
		it, err := s.bake(&dealers)
		return baked{s.Day, it, err}
	}) {
		if b.err == nil {
			b.err = f.enter(b.Day, b.item)
		}
		if b.err != nil {
			return fmt.Errorf("%v: %w", b.slot, b.err)
		}
		if done++; r.Progress != nil {
			r.Progress(done, len(needed))
		}
	}
	return f.drawThumbnails(r)
}

func (d Day) bake(dealers *sync.Map) (it item, err error) {
	if it.slot = (slot{d.Date, d.Track}); d.Wall != nil {
		if it.wall, err = table.Bake(d.Seed, *d.Wall); err == nil {
			it.wall.Date, it.wall.Track = d.Date.String(), d.Track
		}
		return it, err
	}
	type recipe struct {
		*boards.Board
		gen.Options
	}
	shared, _ := dealers.LoadOrStore(recipe{d.Board, d.Options}, sync.OnceValues(func() (*gen.Dealer, error) { return gen.NewDealer(d.Board, d.Options) }))
	dealer, err := shared.(func() (*gen.Dealer, error))()
	if err != nil {
		return it, err
	}
	deal, err := dealer.Deal(d.Seed)
	if err != nil {
		return it, fmt.Errorf("%s: %w", d.Board.ID, err)
	}
	it.deal = new(pack.From(d.Board.ID, deal, d.Options))
	it.deal.Date, it.deal.Track = d.Date.String(), d.Track
	return it, nil
}

func (f *folder) enter(day Day, it item) error {
	path, kind := f.index.place(day)
	if f.pages[path] == nil {
		f.pages[path] = &page{path: path, kind: kind}
	}
	p := f.pages[path]
	p.items, p.changed = append(p.items, it), true
	if it.deal == nil {
		return nil
	}
	p.header = cmp.Or(p.header, pack.NewHeader())
	board, err := p.header.Add(day.Board, day.Options.Deck)
	if err != nil {
		return err
	}
	it.deal.Board = board.ID
	if f.index.Blockers && board.Blockers == nil {
		board.AddBlockers()
	}
	if f.index.Thumbnails {
		board.Thumbnail = board.ThumbnailPath()
	}
	return nil
}

// drawThumbnails draws those that the pages name and the folder lacks.
func (f *folder) drawThumbnails(r Request) (err error) {
	for _, p := range f.pages {
		for _, b := range cmp.Or(p.header, &pack.Header{}).Boards {
			_, published := f.listed[b.Thumbnail]
			if _, lost := f.missing[b.Thumbnail]; b.Thumbnail == "" || b.Thumbnail != b.ThumbnailPath() || f.drawn[b.Thumbnail] != nil || published && !lost {
				continue
			} else if r.Thumbnail == nil {
				return errors.New("this calendar has thumbnails, and the request has no way to draw them")
			}
			if f.drawn[b.Thumbnail], err = r.Thumbnail(&boards.Board{Tiles: b.Tiles}); err != nil {
				return err
			}
		}
	}
	return nil
}
