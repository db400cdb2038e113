package project

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/validate"
)

// A Request asks for a project's outputs.
type Request struct {
	File  string
	Check bool       // write nothing, and report what a build would change
	Key   string     // of the calendar, in place of the project's key file
	Today daily.Date // today in UTC if 0
	Force bool       // replace files that no build made, and start a lost calendar or campaign afresh

	RebakeDaysFrom   daily.Date // if set, published days from then on are replaced
	RebakeLevelsFrom int        // and shipped levels from this one on

	Jobs     int
	Progress func(activity string, done, total int) // may be nil
}

// A build is one Build under way.
type build struct {
	Request
	*Report
	project   *Project
	own, used []*boards.Board
	steps     []*step
	campaigns []*campaignJob
	calendar  *calendarJob
	games     []*gameJob
	art       func() string // a hash of the tileset, the theme and the font
}

// workFolder is the editor's too. Git ignores it.
const workFolder = ".mahsmith"

// Build makes whatever of a project's outputs is missing or stale. Nothing is put in place until all of it has been
// made, so a build that fails leaves the last good outputs, and one that is killed is completed by the next.
func Build(ctx context.Context, r Request) *Report { return run(ctx, r).Report }

func run(ctx context.Context, r Request) *build {
	r.Today = cmp.Or(r.Today, daily.DateOf(time.Now().UTC()))
	b := &build{Request: r, Report: &Report{OK: true, Findings: []Finding{}, Written: []string{}, Removed: []string{}}}
	b.project = read(r.File)
	b.art = sync.OnceValue(func() string { return hashOfFiles(b.project.artFiles) })
	if b.project.doc.Err() == nil {
		b.readJobs()
	}
	b.checkBoards()
	for _, found := range b.project.doc.Diagnostics {
		b.add(r.File, found)
	}
	switch {
	case !b.OK && (!r.Check || b.project.doc.Err() != nil):
	case r.Check:
		b.check(ctx)
	default:
		if err := b.make(ctx); err != nil {
			b.failWith(r.File, CodeOutput, err)
		}
	}
	return b
}

func (b *build) readJobs() {
	p := b.project
	if _, err := os.Stat(p.BoardsDir()); p.top["boards"] != nil || err == nil {
		b.readOwnBoards()
	}
	b.used = slices.Clone(b.own)
	for _, s := range p.sections {
		switch s.kind {
		case "thumbnails":
			b.addThumbnails(s)
		case "grid", "atlas":
			b.addGrid(s)
		case "faces":
			b.addFaces(s)
		case "pack":
			b.addPack(s)
		case "campaign":
			b.addCampaign(s)
		case "daily":
			b.addCalendar(s)
		case "game":
			b.addGame(s)
		}
	}
	if len(p.sections) == 0 {
		b.warn(b.File, CodeOutput, "the file names nothing to build; add a table such as [thumbnails] or [daily]")
	}
}

func (b *build) readOwnBoards() {
	p := b.project
	var skipped []string
	b.own, skipped = load.BoardsWith(p.reading, load.PathsFrom(p.Dir, p.boardNames)...)
	for _, path := range load.BrokenTOML(skipped) {
		b.fail(path, boards.CodeSyntax, "it is no TOML; if it was a board, restore it, or else remove it")
	}
}

// lapse is a finding that fails a check and need not stop a build.
func (b *build) lapse(file string, d boards.Diagnostic) {
	d.Severity = boards.Warning
	if b.Check {
		d.Severity = boards.Error
	}
	b.add(file, d)
}

// checkBoards holds every board that ships to the rules.
func (b *build) checkBoards() {
	type source struct{ file, id string }
	seen := map[source]bool{}
	list := slices.DeleteFunc(slices.Clone(b.used), func(board *boards.Board) bool {
		again := seen[source{board.Source.File, board.ID}]
		seen[source{board.Source.File, board.ID}] = true
		return again
	})
	// Built-in boards go first, so that of two twins the one that a designer can change is named.
	rank := func(board *boards.Board) int { return min(len(board.Source.File), 1) }
	slices.SortStableFunc(list, func(a, b *boards.Board) int { return rank(a) - rank(b) })
	var twins map[*boards.Board]boards.Diagnostic
	if !b.project.allowsTwins {
		twins = validate.NearTwins(list)
	}
	done := 0
	for report := range batch.Map(b.Jobs, slices.Values(list), validate.Options{House: b.project.House}.Board) {
		board := list[done]
		done++
		file := cmp.Or(board.Source.File, board.ID)
		for _, found := range report.Diagnostics {
			if found.IsError() || board.Source.File != "" {
				b.add(file, found)
			}
		}
		if other := board.Source.Namesake; other != nil {
			b.fail(file, CodeDuplicateID, "%s has the id %q too; rename one of them", other.Origin(), other.ID)
		}
		if twin, found := twins[board]; found && board.Source.File != "" {
			b.lapse(file, twin.WithHint("change one of them, or set allow_twins = true in [house]"))
		}
	}
}

func (b *build) check(ctx context.Context) {
	isSound := b.OK // with a bad board, there is no telling what the outputs would be
	for _, job := range b.campaigns {
		job.prepare(ctx)
	}
	if b.calendar != nil {
		b.calendar.check()
	}
	if !isSound {
		return
	}
	m, err := readManifest(b.project.Dir)
	if err != nil {
		b.failWith(m.path, CodeOutput, err)
		return
	}
	for _, job := range b.games {
		job.prepare()
	}
	b.reportStale(m)
}

func (b *build) make(ctx context.Context) error {
	work := filepath.Join(b.project.Dir, workFolder)
	unlock, err := files.Lock(work)
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := (files.Write{}).Bytes(filepath.Join(work, ".gitignore"), []byte("*\n")); err != nil {
		return err
	}
	m, err := readManifest(b.project.Dir)
	if err != nil {
		b.failWith(m.path, CodeOutput, err)
	}
	b.checkMoves(m)
	if b.calendar != nil {
		b.calendar.recall(m)
		b.calendar.readKey()
	}
	for _, job := range b.campaigns {
		if b.OK {
			job.prepare(ctx)
		}
		if b.OK {
			job.checkLost(m)
		}
	}
	if !b.OK {
		return nil
	}
	for _, job := range b.games {
		job.prepare()
	}
	staging := filepath.Join(work, "staging")
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	next := b.stage(m, staging)
	if b.OK && b.calendar != nil {
		b.calendar.checkLost(filepath.Join(staging, "calendar"))
	}
	if b.OK && b.calendar != nil {
		b.calendar.bake() // it adds all its days or none, so it goes first
	}
	if !b.OK {
		return nil
	}
	for _, job := range b.campaigns {
		if err := job.write(); err != nil {
			return err
		}
	}
	next.Receipts = b.receipts()
	return b.commit(m, next)
}

func (b *build) progress(activity string) func(done, total int) {
	return func(done, total int) {
		if b.Progress != nil {
			b.Progress(activity, done, total)
		}
	}
}
