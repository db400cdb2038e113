package daily

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/gen/table"
)

// A dealing is a board with its options, or a kind of wall. Many days share one.
type dealing struct {
	maker  func() (*pack.Maker, error)
	failed atomic.Bool // its later days need not be tried
	warned bool
}

// A task is a day to bake, and then what came of it.
type task struct {
	Day
	dealing *dealing
	item    item
	err     error
}

// isCertain reports whether dealing the day could neither fail nor warn, so that a dry run need not try.
func (d Day) isCertain() bool {
	if d.Wall != nil {
		return d.Wall.MinFan == 0
	}
	return d.Options.Aim() == "" && !d.Options.Apart && !d.Options.Fair
}

func tasksFor(steps []Step, dryRun bool) (tasks []*task) {
	type key struct {
		board   *boards.Board
		options gen.Options
		wall    *table.Options
	}
	dealings := map[key]*dealing{}
	for _, step := range steps {
		if step.Status == Kept || step.Status == Differs || dryRun && step.isCertain() {
			continue
		}
		k := key{step.Board, step.Options, step.Wall}
		if dealings[k] == nil {
			newMaker := func() (*pack.Maker, error) { return pack.NewMaker(k.board, k.options, false) }
			dealings[k] = &dealing{maker: sync.OnceValues(newMaker)}
		}
		tasks = append(tasks, &task{Day: step.Day, dealing: dealings[k], item: item{slot: slot{step.Date, step.Track}}})
	}
	return tasks
}

// fill bakes the days that need it, and enters them on their pages.
func (f *Folder) fill(r Request, result *Result) error {
	tasks := tasksFor(result.Steps, r.DryRun)
	var failures []error
	done := 0
	for t := range batch.Map(r.Jobs, slices.Values(tasks), (*task).run) {
		done++
		if r.Progress != nil {
			r.Progress(done, len(tasks))
		}
		if t.dealing.failed.Load() {
			continue
		}
		if t.err == nil {
			t.err = f.enter(t)
		}
		if t.err != nil {
			t.dealing.failed.Store(true)
			failures = append(failures, fmt.Errorf("%s: %w", t.name(), t.err))
			continue
		}
		if t.item.deal != nil && !t.dealing.warned && t.item.deal.Misnomer() != "" {
			t.dealing.warned = true
			result.Warnings = append(result.Warnings, t.name()+": "+t.item.deal.Misnomer())
		}
	}
	return errors.Join(failures...)
}

func (t *task) name() string {
	if t.Board == nil {
		return t.item.String()
	}
	return t.item.String() + ": " + t.Board.ID
}

func (t *task) run() *task {
	switch {
	case t.dealing.failed.Load():
	case t.Wall != nil:
		t.item.wall, t.err = t.bakeWall()
	default:
		t.item.deal, t.err = t.bakeDeal()
	}
	return t
}

func (t *task) bakeWall() (*table.Wall, error) {
	wall, err := table.Bake(t.Seed, *t.Wall)
	if err != nil {
		return nil, err
	}
	wall.Date = t.Date.String()
	wall.Track = t.Track
	return wall, nil
}

func (t *task) bakeDeal() (*pack.Deal, error) {
	maker, err := t.dealing.maker()
	if err != nil {
		return nil, err
	}
	deal, err := maker.Deal(t.Seed)
	if err != nil {
		return nil, err
	}
	deal.Date = t.Date.String()
	deal.Track = t.Track
	return &deal, nil
}

func (f *Folder) enter(t *task) error {
	if t.item.deal != nil {
		t.item.own = pack.NewHeader()
		maker, _ := t.dealing.maker() // it has made the deal
		if _, err := maker.Enter(t.item.own, pack.ExtrasOf(recipe.Layout(f.index.Layout))); err != nil {
			return err
		}
	}
	return f.add(t.item)
}

// drawThumbnails draws those that the pages name and the folder lacks.
func (f *Folder) drawThumbnails(r Request) error {
	for _, p := range f.pages {
		for _, b := range cmp.Or(p.header, &pack.Header{}).Boards {
			if !f.lacksThumbnail(b) {
				continue
			}
			if r.Thumbnail == nil {
				return errors.New("this calendar has thumbnails, and the request has no way to draw them")
			}
			picture, err := r.Thumbnail(&boards.Board{Tiles: b.Tiles})
			if err != nil {
				return err
			}
			f.drawn[b.Thumbnail] = picture
		}
	}
	return nil
}

func (f *Folder) lacksThumbnail(b *pack.Board) bool {
	if b.Thumbnail != b.ThumbnailPath() || f.drawn[b.Thumbnail] != nil {
		return false
	}
	_, published := f.listed[b.Thumbnail]
	_, lost := f.missing[b.Thumbnail]
	return !published || lost
}
