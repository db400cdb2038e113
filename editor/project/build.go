package project

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/names"
	"github.com/mahsmith/mahsmith/gen/record"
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

	LevelEdits
	Campaign string      // whose levels are edited or rebaked; needed if there are several
	Keep     record.Side // whose levels and days stay where two branches have shipped different ones
	DryRun   bool        // do all but write, and report what would change
	Against  string      // with Check, another checkout whose shipped levels and days must be here unchanged

	// Approve, if set, is given the report just before anything is put in place, and stops the build by an error.
	Approve func(*Report) error
}

// LevelEdits change shipped levels, as the fields of a campaign.Request do. A pin's path counts from the working
// folder.
type LevelEdits struct {
	Retunes, Rerolls []int
	Swaps            [][2]int
	Pins             map[int]string
}

// Pin gives a level a board.
func (e *LevelEdits) Pin(level int, board string) {
	e.Pins = maps.Collect(maps.All(e.Pins))
	e.Pins[level] = board
}

// HasNoEdits reports whether there are none.
func (e LevelEdits) HasNoEdits() bool {
	return len(e.Retunes)+len(e.Rerolls)+len(e.Swaps)+len(e.Pins) == 0
}

// A build holds the state of one call of Build.
type build struct {
	Request
	*Report
	project   *Project
	isPartial bool // it makes one campaign, and leaves the rest as it is
	change    *record.Change

	own, used []*boards.Board
	names     *names.Table
	spellings []string
	steps     []*step
	campaigns []*campaignJob
	calendar  *calendarJob
	games     []*gameJob

	manifest, next *manifest
	changedOutside map[*section]bool
}

// workFolder holds working files, and is shared with the editor. Git ignores it.
const workFolder = ".mahsmith"

// Build makes whatever of a project's outputs is missing or stale. Everything is put in place together, so a build
// that fails ships nothing and leaves the last good outputs, and one that is killed is completed by the next.
func Build(ctx context.Context, r Request) *Report { return buildAll(ctx, r).Report }

// newBuild reads the project and takes the locks, which the caller must release.
func newBuild(r Request) *build {
	r.Today = cmp.Or(r.Today, daily.DateOf(time.Now().UTC()))
	b := &build{Request: r, Report: &Report{OK: true, Findings: []Finding{}, Written: []string{}, Removed: []string{}}}
	b.project = read(r.File)
	b.change = record.NewChange(filepath.Join(b.project.Dir, workFolder))
	b.changedOutside = map[*section]bool{}
	if b.project.doc.Err() == nil {
		if err := b.lock(); err != nil {
			b.failWith(r.File, CodeOutput, err)
		}
	}
	b.readNames()
	return b
}

func buildAll(ctx context.Context, r Request) *build {
	b := newBuild(r)
	defer b.change.Unlock()
	if b.project.doc.Err() == nil {
		b.readJobs()
		b.giveEdits()
	}
	b.checkBoards()
	b.reportDocument()
	if b.OK || r.Check && b.project.doc.Err() == nil {
		b.run(ctx)
	}
	return b
}

func (b *build) reportDocument() {
	for _, found := range b.project.doc.Diagnostics {
		b.add(b.File, found)
	}
}

func (b *build) readJobs() {
	p := b.project
	b.readOwnBoards()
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
	if _, err := os.Stat(p.BoardsDir()); p.top["boards"] == nil && err != nil {
		return
	}
	var skipped []string
	b.own, skipped = load.BoardsWith(p.reading, load.PathsFrom(p.Dir, p.boardNames)...)
	b.respell(b.own)
	p.GiveRules(b.own...)
	b.used = slices.Clone(b.own)
	for _, path := range load.BrokenTOML(skipped) {
		fault := load.SyntaxFault(path)
		b.add(path, boards.Errorf(boards.CodeSyntax, fault.Place, "this is not valid TOML: %s", fault.Message).
			WithHint("if it was a board, mend or restore it; otherwise remove it"))
	}
}

// failCheck reports a finding that is an error in a check, and only a warning in a build.
func (b *build) failCheck(file string, d boards.Diagnostic) {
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
		from := source{board.Source.File, norm.NFC.String(board.ID)}
		again := seen[from]
		seen[from] = true
		return again
	})
	// Built-in boards go first, so that a warning about two near twins names the one that a designer can change.
	rank := func(board *boards.Board) int { return min(len(board.Source.File), 1) }
	slices.SortStableFunc(list, func(a, b *boards.Board) int { return rank(a) - rank(b) })
	twins := b.nearTwins("board", withoutCopies(list))
	done := 0
	judge := func(board *boards.Board) *validate.Report { return b.project.Validator(board).Board(board) }
	b.project.GiveRules(list...)
	for report := range batch.Map(b.Jobs, slices.Values(list), judge) {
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
			b.failCheck(file, twin.WithHint("change one of them, or set allow_twins = true in [house]"))
		}
	}
}

// withoutCopies leaves out a built-in board of which the project has its own copy, under the same id.
func withoutCopies(list []*boards.Board) []*boards.Board {
	isOwn := map[string]bool{}
	for _, board := range list {
		isOwn[board.ID] = isOwn[board.ID] || board.Source.File != ""
	}
	return slices.DeleteFunc(slices.Clone(list),
		func(b *boards.Board) bool { return b.Source.File == "" && isOwn[b.ID] })
}

// run reads what has shipped, stages what must change, and then reports that or commits it.
func (b *build) run(ctx context.Context) {
	isSound := b.OK // with a bad board, there is no telling what the outputs would be
	if !b.open() {
		return
	}
	b.stageShipped(ctx)
	switch {
	case b.Check:
		b.check(isSound)
	case b.OK:
		if err := b.make(ctx); err != nil {
			b.failWith(b.File, CodeOutput, err)
		}
	}
	if !b.OK || b.Check {
		b.NewLevels, b.NewDays, b.Changes, b.Files = 0, 0, nil, nil
	}
}

// lock also waits for `mahsmith daily` and `mahsmith campaign`, which lock only their own folders.
func (b *build) lock() error {
	work := filepath.Join(b.project.Dir, workFolder)
	lock := b.change.Wait
	if !b.Check && !b.DryRun {
		lock = b.change.Lock
		if _, err := (files.Write{}).Bytes(filepath.Join(work, ".gitignore"), []byte("*\n")); err != nil {
			return err
		}
	}
	for _, dir := range slices.Concat([]string{work, b.project.Calendar}, b.project.Campaigns) {
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		if err := lock(dir); err != nil {
			return err
		}
	}
	return nil
}

// open reads all that has shipped before anything is baked, so that one run names every clash of a merge.
func (b *build) open() (isReadable bool) {
	var err error
	b.manifest, err = readManifest(b.project.Dir, b.change)
	if err != nil {
		b.failWith(b.manifest.path, CodeOutput, err)
		return false
	}
	b.next = newManifest(b.project.Dir)
	maps.Copy(b.next.Receipts, b.manifest.Receipts)
	b.next.Announced = b.manifest.Announced
	b.next.Spellings = slices.Sorted(slices.Values(b.spellings))
	b.next.Shipped = map[string][]string{}
	for _, s := range slices.Concat(b.project.sectionsOf("campaign"), b.project.sectionsOf("daily")) {
		b.next.Shipped[s.kind] = append(b.next.Shipped[s.kind], b.nameOf(s.out))
	}
	if b.isPartial {
		maps.Copy(b.next.Steps, b.manifest.Steps)
		b.next.Pending, b.next.Spellings = b.manifest.Pending, b.manifest.Spellings
	}
	for _, j := range b.campaigns {
		j.open()
	}
	if b.calendar != nil {
		b.calendar.open()
	}
	return b.OK || b.Check
}

// stageShipped stages the calendar and the campaigns. The calendar goes first, since it is quick and a missing key then
// stops the build early.
func (b *build) stageShipped(ctx context.Context) {
	if b.calendar != nil && b.calendar.folder != nil {
		b.calendar.stage()
	}
	for _, j := range b.campaigns {
		switch {
		case b.isPartial && j.section.name != b.Campaign:
		case j.folder == nil:
			j.addPictures(nil)
		case b.OK || b.Check:
			j.stage(ctx)
		}
	}
	if !b.OK && !b.Check {
		return
	}
	b.judgeLevels()
	b.stageNames()
	for _, j := range b.games {
		j.prepare()
	}
}

// isUnbuilt reports whether this is a fresh clone of a project that does not commit its outputs.
func (b *build) isUnbuilt() bool { return b.project.Record != "" && !b.manifest.exists }

func (b *build) check(isSound bool) {
	b.Unbuilt = b.isUnbuilt()
	b.reportUpdates()
	if b.manifest.wasMerged {
		b.fail(b.manifest.path, CodeStale, "it has git's conflict markers"+advice)
	}
	if isSound && !b.isUnbuilt() {
		b.reportStale()
	}
	if b.Against != "" {
		b.checkAgainst()
	}
}

func (b *build) make(ctx context.Context) (err error) {
	staging := filepath.Join(b.project.Dir, workFolder, "staging")
	if b.DryRun {
		staging, err = os.MkdirTemp("", "mahsmith-")
	} else {
		err = os.RemoveAll(staging)
	}
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	b.runSteps(ctx, staging)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	b.checkClaims()
	if !b.OK {
		return nil
	}
	b.stageOutputs()
	if b.DryRun || ctx.Err() != nil {
		return ctx.Err()
	}
	if b.Approve != nil {
		if err := b.Approve(b.Report); err != nil {
			return err
		}
	}
	return b.commit()
}

func (b *build) progress(activity string) func(done, total int) {
	return func(done, total int) {
		if b.Progress != nil {
			b.Progress(activity, done, total)
		}
	}
}
