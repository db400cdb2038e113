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

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/record"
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

	Keep  record.Side     // whose days stay where two branches have published different ones
	Names pack.Translator // if it is not nil, published days get them too

	// RecordDir, if set, keeps each day in a file of its own, and Dir is then only made from that.
	RecordDir string
	// ServedHash is that of the index which an earlier run made in Dir from the record. Days in any other calendar
	// there count as published too.
	ServedHash string
	Force      bool // with a record, replace a calendar of another key in Dir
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
	Warnings     []string // about the schedule, and about labels that would mislead

	// HasNewSchedule is set by Bake if it adds days, and the schedule does not give the published week before First.
	HasNewSchedule bool
}

// Bake adds the days that the folder lacks. Cut short at any moment, it leaves a folder that verifies and that the
// next run completes. If a day can't be dealt, no day is added, and the error names every board that failed.
func Bake(r Request) (*Result, error) {
	if err := cmp.Or(r.Schedule.checkPlan(r.Key, r.First, r.Last), r.check()); err != nil {
		return nil, err
	}
	change := record.NewChange(r.Dir)
	defer change.Unlock()
	if !r.DryRun {
		if err := r.lock(change); err != nil {
			return nil, err
		}
	}
	f, err := Open(r, change)
	if err != nil {
		return nil, err
	}
	if !r.DryRun && len(f.listed)+len(f.pages) == 0 && len(pagesIn(r.Dir)) == 0 {
		// Even a first run that is killed then leaves a calendar.
		change.Keep(filepath.Join(r.Dir, IndexName), f.index.encode())
		if err := change.Commit(); err != nil {
			return nil, err
		}
	}
	result, err := f.Stage(r.First, r.Last)
	if err == nil && !r.DryRun {
		err = change.Commit()
	}
	if err != nil {
		return nil, err
	}
	isAdded := func(s Step) bool { return s.Status == Added }
	result.HasNewSchedule = slices.ContainsFunc(result.Steps, isAdded) && f.differsInWeekBefore(r.First)
	return result, nil
}

func (f *Folder) differsInWeekBefore(date Date) bool {
	days, _ := f.request.Schedule.Plan(f.request.Key, date-7, date-1) // fails only before the first date there is
	return slices.ContainsFunc(f.compare(days, 0), func(s Step) bool { return s.Status == Differs })
}

// lock locks the folder. Locking creates a missing folder, so in that case it checks the request first, and a refused
// run leaves nothing behind.
func (r Request) lock(change *record.Change) error {
	if _, err := os.Stat(r.Dir); errors.Is(err, fs.ErrNotExist) {
		if _, err := Open(r, record.NewChange(r.Dir)); err != nil {
			return err
		}
	}
	return change.Lock(r.Dir)
}

// Stage bakes the days from first to last that the folder lacks, and stages every file that must change. Without
// a key it adds no day.
func (f *Folder) Stage(first, last Date) (result *Result, err error) {
	r := f.request
	result = &Result{Index: f.index, Warnings: r.Schedule.Warnings()}
	if r.Key.secret != nil {
		boards.Respell(r.Schedule.Boards(), f.ids())
		days, err := r.Schedule.Plan(r.Key, first, last)
		if err != nil {
			return nil, err
		}
		result.Steps = f.compare(days, r.RebakeFrom)
	}
	result.Idle, err = f.idleTracks()
	if err == nil {
		err = f.fill(r, result)
	}
	if err == nil && !r.DryRun {
		err = f.stageFiles()
		result.Gaps = gaps(f.index.Tracks, f.slots())
	}
	if f.index.Solutions == "separate" && !r.DryRun {
		result.SolutionsDir = f.solutionsDir
	}
	return result, err
}

func (r Request) newIndex() *Index {
	return &Index{
		Format:   Format,
		Version:  Version,
		KeyCheck: r.Key.check(),
		Layout:   Layout{Per: cmp.Or(r.Per, "month"), Solutions: cmp.Or(r.Solutions, "inline"), Flat: r.Flat},
		Tracks:   []Span{},
		Files:    []File{},
	}
}

func (f *Folder) idleTracks() (idle []string, err error) {
	for _, t := range f.index.Tracks {
		if !slices.ContainsFunc(f.request.Schedule, func(own *Track) bool { return own.Name == t.Name }) {
			idle = append(idle, t.Name)
		}
	}
	if len(idle) > 0 && len(idle) == len(f.index.Tracks) && f.request.Schedule != nil {
		return nil, fmt.Errorf("this calendar's tracks are %q, and this run has none of them; "+
			"give its schedule, or bake into another folder", idle)
	}
	return idle, nil
}

// check validates every board, even one whose day is far off: leaving it out would shift the rotation once it is
// mended.
func (r Request) check() error {
	if !slices.Contains([]string{"", "month", "day"}, r.Per) ||
		!slices.Contains([]string{"", "inline", "separate", "none"}, r.Solutions) {
		return fmt.Errorf("there is no layout with a pack a %q and solutions %q", r.Per, r.Solutions)
	}
	uses := r.Schedule.uses()
	slices.SortStableFunc(uses, func(a, b use) int { return cmp.Compare(a.Board.ID, b.Board.ID) })
	faultOf := func(u use) error {
		if err := u.check(); err != nil {
			return fmt.Errorf("%s: %w", cmp.Or(u.Board.Source.File, u.Board.ID), err)
		}
		return nil
	}
	return errors.Join(slices.Collect(batch.Map(r.Jobs, slices.Values(uses), faultOf))...)
}

// A use is a board together with those deal options that could make it impossible to deal.
type use struct {
	Board   *boards.Board
	options gen.Options
}

func (s Schedule) uses() (all []use) {
	isListed := map[use]bool{}
	add := func(e Entry, o gen.Options) {
		u := use{e.Board, gen.Options{Rules: o.Rules, Slots: o.Slots, Kinds: o.Kinds, Down: o.Down, Goals: o.Goals,
			Locks: o.Locks}}
		if e.Board.Rules.HasTray() {
			u.options.Fair, u.options.Apart = o.Fair, o.Apart
		}
		if e.Board.Marks != nil || o.Kinds > 0 {
			u.options.Deck = e.Deck
		}
		if !isListed[u] {
			isListed[u] = true
			all = append(all, u)
		}
	}
	for _, t := range s {
		for day, options := range t.Weekdays {
			pool := t.WeekdayPools[day]
			if pool == nil {
				pool = t.Pool
			}
			for _, e := range pool {
				add(e, options)
			}
		}
		for _, date := range slices.Sorted(maps.Keys(t.Pins)) {
			add(t.Pins[date], t.Weekdays[date.Weekday()])
		}
	}
	return all
}

func (u use) check() error {
	if u.options == (gen.Options{}) {
		return validate.Board(u.Board).Err()
	}
	_, err := gen.NewDealer(u.Board, u.options)
	return err
}

// compare decides each day's status, and takes the days to be rebaked off their pages.
func (f *Folder) compare(days []Day, rebakeFrom Date) (steps []Step) {
	shapes := map[*boards.Board]string{}
	published := map[slot]*page{}
	for _, p := range f.pages {
		for _, it := range p.items {
			published[it.slot] = p
		}
	}
	for _, day := range days {
		step := Step{Day: day, Status: Added}
		at := slot{day.Date, day.Track}
		if p := published[at]; p != nil {
			i := slices.IndexFunc(p.items, func(it item) bool { return it.slot == at })
			path, _ := f.index.place(day.Date, day.Wall != nil)
			switch same := p.isAsPlanned(p.items[i], day, shapes); {
			case rebakeFrom != 0 && day.Date >= rebakeFrom && path == p.path:
				step.Status = Rebaked
				p.replaced = append(p.replaced, p.items[i])
				p.items = slices.Delete(p.items, i, i+1)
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
