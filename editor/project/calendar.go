package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/gen/record"
)

// KeyVariable is the environment variable that, by convention, fills Request.Key.
const KeyVariable = "MAHSMITH_KEY"

const keyFileName = "mahsmith.key"

const mostDays = 36_600

// A calendarJob keeps the calendar ahead, and never changes a published day unasked.
type calendarJob struct {
	*build
	section *section
	request daily.Request

	from                 daily.Date // as the project gives it
	days, ahead, minDays int        // ahead is -1 for a calendar of a fixed length
	hasKey               bool

	folder *daily.Folder
	last   held
	before []record.Entry

	isRecorded bool // the record is whole, so the receipt does not count
}

func (s *section) hasSolutionsApart() bool {
	text, _ := cmp.Or(s.fields["solutions"], s.node).Value.(string)
	return strings.EqualFold(strings.TrimSpace(text), "separate") || s.fields["solutions_out"] != nil
}

func (s *section) solutionsDir() string {
	return cmp.Or(s.path(s.fields["solutions_out"]), filepath.Join(s.Dir, "solutions"))
}

// calendarFolders returns a request that says only where the calendar is.
func (s *section) calendarFolders() daily.Request {
	return daily.Request{Dir: s.out, SolutionsDir: s.solutionsDir(), RecordDir: s.calendarRecord()}
}

func (b *build) addCalendar(s *section) {
	const usualAhead, usualMinDays = 365, 30
	j := &calendarJob{build: b, section: s, request: s.calendarFolders(), from: s.date("from")}
	b.calendar = j
	r := &j.request
	r.Schedule = b.scheduleOf(s)
	r.Meta = true
	calendarOptions.Read((*recipe.Layout)(&r.Layout), s.doc, s.fields, s.Dir)
	r.RebakeFrom, r.Keep, r.Force = b.RebakeDaysFrom, b.Keep, b.Force
	r.Thumbnail = s.art.Thumbnail
	r.Jobs, r.Progress = b.Jobs, b.progress("baking days")
	j.days, j.ahead = s.number("days", 1, mostDays), s.number("ahead", 0, mostDays)
	switch {
	case s.fields["ahead"] != nil:
	case j.days == 0:
		j.ahead = usualAhead
	default:
		j.ahead = -1
	}
	j.minDays = s.number("min_days", 0, mostDays)
	if s.fields["min_days"] == nil {
		j.minDays = min(usualMinDays, (max(j.days, j.ahead)+1)/2)
	}
}

// scheduleOf reads the section as a schedule, or the file that it names.
func (b *build) scheduleOf(s *section) daily.Schedule {
	doc := s.doc
	around := daily.Surroundings{Dir: s.Dir, DeckOf: s.DeckOf}
	shared := maps.Clone(s.fields)
	maps.DeleteFunc(shared, func(key string, _ *tomldoc.Node) bool {
		return !slices.Contains(daily.ScheduleKeys(), key)
	})
	file := s.path(s.fields["schedule"])
	if file == "" {
		for _, key := range formats.OptionKeys() {
			shared[key] = cmp.Or(shared[key], s.top[key])
		}
		if node := shared["boards"]; node == nil {
			around.Boards = s.boardNames
		} else if !node.IsTable() {
			shared["boards"] = listAt(node, s.names(node))
		}
	} else {
		data, err := files.Read(file)
		if err != nil || len(shared) > 0 {
			err = cmp.Or(err, errors.New("give a schedule's file or its keys, not both"))
			s.doc.Refuse(s.fields["schedule"], "%v", err)
			return nil
		}
		doc, around.Dir = tomldoc.Parse(data), filepath.Dir(file)
		shared = doc.Settings(1, daily.ScheduleKeys()...)
	}
	if slices.ContainsFunc(b.own, func(board *boards.Board) bool { return board.Err() != nil }) {
		return nil // that board is named once, and not again for the schedule
	}
	schedule, err := around.Read(doc, shared)
	if err != nil && (file != "" || doc.Err() == nil) {
		b.add(cmp.Or(file, b.File), boards.Diagnose(err))
	}
	b.used = append(b.used, schedule.Boards()...)
	return schedule
}

// listAt makes a list of texts that seems to be written at a node.
func listAt(at *tomldoc.Node, texts []string) *tomldoc.Node {
	list := &tomldoc.Node{Span: at.Span, Value: []any{}}
	for _, text := range texts {
		list.Children = append(list.Children, &tomldoc.Node{Span: at.Span, Value: text})
	}
	return list
}

func (j *calendarJob) open() {
	dir := j.request.Dir
	j.last, _ = j.manifest.calendarReceipt(j.nameOf(dir))
	j.request.ServedHash = j.last.Served
	j.request.Names = j.calendarNames
	if !j.Check { // a pull request from a fork is given no key
		j.readKey()
	}
	var err error
	j.folder, err = daily.Open(j.request, j.change)
	if err != nil {
		j.failToOpen(dir, CodeOutput, err)
		return
	}
	j.before = j.folder.Entries()
	j.isRecorded = isRecordWhole(j.request.RecordDir, len(j.before), j.last.Deals)
	if j.project.Record == "" || len(j.before) == 0 {
		j.checkMove(j.section, j.last, daily.IndexName)
	}
}

func (j *calendarJob) readKey() {
	file := j.project.keyFile
	text := j.Key
	if strings.TrimSpace(text) == "" {
		data, err := files.Read(file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			j.failWith(file, CodeKey, err)
			return
		}
		text, _ = files.Decode(data)
	}
	var err error
	j.request.Key, err = daily.NewKey(text)
	j.hasKey = err == nil
}

// span returns the first day to bake, the last that is due whatever the clock says, and the last to bake.
func (j *calendarJob) span() (first, lastDue, last daily.Date) {
	index := j.folder.Index()
	first = cmp.Or(j.from, index.First)
	if !j.Force && (j.from == 0 || j.owesDays()) && j.isHeldToReceipt() {
		first = min(cmp.Or(first, j.last.First), j.last.First)
	}
	first = cmp.Or(first, j.Today)
	lastDue = cmp.Or(j.from, first) + daily.Date(max(j.days, 1)) - 1
	last = lastDue
	if j.ahead >= 0 {
		last = max(last, j.Today+daily.Date(j.ahead))
	}
	if j.RebakeDaysFrom != 0 {
		last = max(last, index.Last)
	}
	if j.owesDays() {
		last = max(last, j.last.Last)
	}
	return first, lastDue, last
}

// checkSpan refuses days that would not join on to the published ones.
func (j *calendarJob) checkSpan(first, last daily.Date) error {
	published := j.folder.Index().Tracks
	if j.owesDays() {
		published = append(slices.Clone(published), daily.Span{First: j.last.First, Last: j.last.Last})
		first = cmp.Or(j.from, first)
	}
	if last-first > mostDays {
		return fmt.Errorf("the calendar would run from %v to %v, and the limit is %d days", first, last, mostDays)
	}
	for _, span := range published {
		if (j.hasTrack(span.Name) || j.owesDays()) && (first > span.Last+1 || last < span.First-1) {
			return fmt.Errorf("days from %v to %v are published, so days from %v to %v would leave a gap; "+
				`remove "from", or move it up to those`, span.First, span.Last, first, last)
		}
	}
	return nil
}

func (j *calendarJob) hasTrack(name string) bool {
	return slices.ContainsFunc(j.request.Schedule, func(t *daily.Track) bool { return t.Name == name })
}

// lacks returns a track that does not have every day from first to last, or nil.
func (j *calendarJob) lacks(first, last daily.Date) *daily.Track {
	for _, track := range j.request.Schedule {
		if j.folder.DaysLeftOn(daily.Span{Name: track.Name}, first) <= int(last-first) {
			return track
		}
	}
	return nil
}

func (j *calendarJob) stage() {
	dir := j.request.Dir
	first, lastDue, last := j.span()
	if err := j.checkSpan(first, last); err != nil {
		at := cmp.Or(j.section.fields["from"], j.section.node)
		j.add(j.File, boards.Errorf(boards.CodeBadValue, j.project.doc.Place(at.Start), "%v", err))
		return
	}
	owedDays := j.owesDays()
	if !owedDays {
		j.checkReceipt(false)
	}
	if j.RebakeDaysFrom > j.folder.Index().Last {
		j.warn(dir, CodeOutput, "--rebake-from has no effect: no day from %v on is published", j.RebakeDaysFrom)
	}
	if j.Check {
		j.check(first, lastDue)
	} else if !j.hasKey && !j.canGoWithoutKey(first, min(last, max(lastDue, j.Today+daily.Date(j.minDays)-1))) {
		return
	}
	result, err := j.folder.Stage(first, last)
	if err != nil {
		j.failWith(dir, CodeOutput, err)
		return
	}
	if owedDays {
		j.checkReceipt(true)
	}
	j.report(result)
	j.countDays()
	j.keepReceipt()
}

// canGoWithoutKey lets a designer without the key build all else, for as long as enough days are left.
func (j *calendarJob) canGoWithoutKey(first, needed daily.Date) bool {
	missing := boards.Errorf(CodeKey, boards.Place{}, "the calendar's key is missing, so no day can be added").
		WithHint("put it into this file, or set %s; whoever first built the calendar has it", KeyVariable)
	if j.before == nil && j.last.path == "" {
		missing = missing.WithHint("put it into this file, or set %s; for a new calendar, mahsmith init makes one",
			KeyVariable)
	}
	if j.lacks(first, needed) == nil && j.RebakeDaysFrom == 0 && !j.owesDays() {
		missing.Severity = boards.Warning
	}
	j.add(j.project.keyFile, missing)
	return !missing.IsError()
}

func (j *calendarJob) report(result *daily.Result) {
	dir := j.request.Dir
	for _, gap := range result.Gaps {
		j.failCheck(dir, boards.Errorf(CodeStale, boards.Place{}, "%v", gap))
	}
	if j.Check || !j.hasKey {
		return
	}
	for _, warning := range result.Warnings {
		j.warn(dir, CodeOutput, "%s", warning)
	}
	var differing []daily.Date
	for _, step := range result.Steps {
		switch {
		case step.Status == daily.Added || step.Status == daily.Rebaked:
			j.NewDays++
		case step.Status == daily.Differs && step.Date > j.Today+1: // tomorrow has begun somewhere
			differing = append(differing, step.Date)
		}
	}
	j.next.Announced = ""
	if differing != nil {
		j.next.Announced = j.hashOfSchedule()
	}
	if differing != nil && j.next.Announced != j.manifest.Announced {
		j.warn(dir, CodeOutput,
			"%s to come would now be different, but published days don't change; --rebake-from %v replaces them",
			spell.Count(len(differing), "deal"), differing[0])
	}
}

func (j *calendarJob) hashOfSchedule() string {
	var values []any
	for _, track := range j.request.Schedule {
		values = append(values, track.Name, track.Wall, slices.Sorted(maps.Keys(track.Pins)))
		for _, options := range track.Weekdays {
			values = append(values, recipe.Deal.Key(options))
		}
	}
	for _, entry := range j.request.Schedule.Entries() {
		values = append(values, entry.Board.ID, boards.Shape(entry.Board.Tiles), entry.Deck)
		values = append(values, variantOf(entry.Board)...)
	}
	return hashOfValues(values)
}

// check makes the same checks of the calendar on the disk as `mahsmith verify` does.
func (j *calendarJob) check(first, lastDue daily.Date) {
	dir := j.request.Dir
	if j.before == nil {
		j.fail(dir, CodeMissing, "the calendar has not been built; run mahsmith build")
		return
	}
	if track := j.lacks(first, lastDue); track != nil {
		j.fail(dir, CodeMissing, "the track %q lacks days that the project asks for; run mahsmith build", track.Name)
	}
	if j.folder.WasMerged() {
		return // the files that a build would mend are named
	}
	audit, err := daily.Verify(dir, j.Jobs, 0)
	if errors.Is(err, daily.ErrNoCalendar) {
		err = daily.CheckLostIndex(dir)
	} else if err == nil {
		err = errors.Join(audit.Faults...)
	}
	if err != nil {
		j.failWith(dir, CodeStale, err)
	}
	if j.folder.Index().Solutions != "separate" {
		return
	}
	if err := daily.VerifySolutions(j.request.SolutionsDir, j.Jobs); err != nil {
		j.failWith(j.request.SolutionsDir, CodeStale, err)
	}
}

func (j *calendarJob) countDays() {
	for _, span := range j.folder.Index().Tracks {
		left := j.folder.DaysLeftOn(span, j.Today)
		if j.hasTrack(span.Name) && (j.DaysLeft == nil || left < *j.DaysLeft) {
			j.DaysLeft = &left
		}
	}
	if j.DaysLeft != nil && *j.DaysLeft < j.minDays {
		j.failCheck(j.request.Dir,
			boards.Errorf(CodeDaysLeft, boards.Place{}, "only %s left from %v, and %d are needed",
				spell.Count(*j.DaysLeft, "day"), j.Today, j.minDays).
				WithHint(`build with the key; if that is not enough, raise "ahead" or "days" in [daily]`))
	}
}

func (j *calendarJob) keepReceipt() {
	index, after := j.folder.Index(), j.folder.Entries()
	next := receipt{First: index.First, Last: index.Last, Deals: len(after), KeyCheck: index.KeyCheck}
	next.Hash = j.hashOfDays(next)
	if j.project.Record != "" {
		next.Served = j.change.HashAfter(filepath.Join(j.request.Dir, daily.IndexName))
	}
	differences := record.Compare(j.before, after)
	j.noteChanges("", differences)
	j.renew(j.section, j.last, next, differences)
}
