package project

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen/daily"
)

// KeyVariable is the environment variable that, by convention, fills Request.Key.
const KeyVariable = "MAHSMITH_KEY"

const keyFileName = "mahsmith.key"

// A calendarJob only ever adds to its folder, which keeps its own record of what is published.
type calendarJob struct {
	*build
	request daily.Request
	index   *daily.Index // before the build; nil if there is none
	lastDue daily.Date   // the last day that is due whatever the clock says
	lost    *receipt     // of the published days, if their folder has gone
	minDays int
	hasKey  bool
}

func (s *section) solutionsDir() string {
	return cmp.Or(s.path(s.fields["solutions_out"]), filepath.Join(s.Dir, "solutions"))
}

func (b *build) addCalendar(s *section) {
	const mostDays, usualAhead, usualMinDays = 36_600, 365, 30
	j := &calendarJob{build: b, request: daily.Request{
		Dir:      s.out,
		Schedule: b.scheduleOf(s),
		First:    tomldoc.Parsed(s.doc, s.fields["from"], daily.ParseDate),
		Layout: daily.Layout{
			Per:         s.choice("per", "month", "day"),
			Solutions:   s.choice("solutions", "inline", "separate", "none"),
			Blockers:    s.flag("blockers"),
			SourceOrder: s.flag("source_order"),
			Thumbnails:  s.flag("thumbnails"),
			Meta:        true,
			Flat:        s.flag("flat"),
		},
		SolutionsDir: s.solutionsDir(),
		RebakeFrom:   b.RebakeDaysFrom,
		Thumbnail:    s.Look.Thumbnail,
		Jobs:         b.Jobs,
		Progress:     b.progress("baking days"),
	}}
	b.calendar = j
	j.index, _ = daily.ReadIndex(s.out) // baking or verifying says what is wrong with it
	r := &j.request
	if j.index != nil {
		r.First = cmp.Or(r.First, j.index.First)
	} else if m, err := readManifest(s.Dir); err == nil && !b.Force {
		r.First = cmp.Or(r.First, m.Receipts[b.nameOf(s.out)].First)
	}
	r.First = cmp.Or(r.First, b.Today)
	days, ahead := s.number("days", 1, mostDays), s.number("ahead", 0, mostDays)
	if days == 0 && s.fields["ahead"] == nil {
		ahead = usualAhead
	}
	j.lastDue = r.First + daily.Date(max(days, 1)) - 1
	r.Last = j.lastDue
	if days == 0 || s.fields["ahead"] != nil {
		r.Last = max(r.Last, b.Today+daily.Date(ahead))
	}
	if r.RebakeFrom != 0 && j.index != nil {
		r.Last = max(r.Last, j.index.Last)
	}
	if r.Last-r.First > mostDays {
		s.doc.Refuse(s.node, "the calendar would run from %v to %v, and the limit is %d days",
			r.First, r.Last, mostDays)
	}
	j.minDays = s.number("min_days", 0, mostDays)
	if s.fields["min_days"] == nil {
		j.minDays = min(usualMinDays, (max(days, ahead)+1)/2)
	}
}

// scheduleOf reads the section as a schedule, or the file that it names.
func (b *build) scheduleOf(s *section) daily.Schedule {
	doc, dir := s.doc, s.Dir
	shared := maps.Clone(s.fields)
	maps.DeleteFunc(shared, func(key string, _ *tomldoc.Node) bool {
		return !slices.Contains(daily.ScheduleKeys(), key)
	})
	file := s.path(s.fields["schedule"])
	if file == "" {
		shared["columns"] = cmp.Or(shared["columns"], s.top["columns"])
		shared["unit"] = cmp.Or(shared["unit"], s.top["unit"])
		if node := shared["boards"]; node == nil {
			shared["boards"] = listAt(s.node, s.boardNames)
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
		doc, dir = tomldoc.Parse(data), filepath.Dir(file)
		shared = doc.Settings(1, daily.ScheduleKeys()...)
	}
	if slices.ContainsFunc(b.own, func(board *boards.Board) bool { return board.Err() != nil }) {
		return nil // that board is named once, and not again for the schedule
	}
	schedule, err := daily.ScheduleIn(doc, shared, dir, s.DeckOf)
	if err != nil && (file != "" || doc.Err() == nil) {
		b.add(cmp.Or(file, b.File), boards.Diagnose(err))
	}
	for _, track := range schedule {
		for _, entry := range track.Pool {
			b.used = append(b.used, entry.Board)
		}
		for _, date := range slices.Sorted(maps.Keys(track.Pins)) {
			b.used = append(b.used, track.Pins[date].Board)
		}
	}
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

// lacks returns a track that does not have every day up to last, or nil.
func (j *calendarJob) lacks(last daily.Date) *daily.Track {
	for _, track := range j.request.Schedule {
		covers := func(s daily.Span) bool {
			return s.Name == track.Name && s.First <= j.request.First && last <= s.Last
		}
		if j.index == nil || j.index.Pending != nil || !slices.ContainsFunc(j.index.Tracks, covers) {
			return track
		}
	}
	return nil
}

// readKey lets a designer without the key build all else, for as long as enough days are left.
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
	if j.hasKey {
		return
	}
	missing := boards.Errorf(CodeKey, boards.Place{}, "the calendar's key is missing, so no day can be added").
		WithHint("put it into this file, or set %s; whoever first built the calendar has it", KeyVariable)
	if j.index == nil && j.lost == nil {
		missing = missing.WithHint("put it into this file, or set %s; for a new calendar, mahsmith init makes one",
			KeyVariable)
	}
	needed := min(j.request.Last, max(j.lastDue, j.Today+daily.Date(j.minDays)-1))
	if j.lacks(needed) == nil && j.RebakeDaysFrom == 0 {
		missing.Severity = boards.Warning
	}
	j.add(file, missing)
}

func (j *calendarJob) bake() {
	dir := j.request.Dir
	if !j.hasKey {
		j.countDays(j.index)
		return
	}
	before := cmp.Or(j.index, &daily.Index{})
	if j.RebakeDaysFrom > before.Last {
		j.warn(dir, CodeOutput, "--rebake-from has no effect: no day from %v on is published", j.RebakeDaysFrom)
	}
	wasLost := map[string]bool{}
	for _, f := range before.Files {
		wasLost[f.Path] = !files.Exists(filepath.Join(dir, f.Path))
	}
	result, err := daily.Bake(j.request)
	if err != nil {
		j.failWith(dir, CodeOutput, err)
		return
	}
	for _, f := range result.Index.Files {
		if !slices.Contains(before.Files, f) || wasLost[f.Path] {
			j.Written = append(j.Written, filepath.ToSlash(filepath.Join(dir, f.Path)))
		}
	}
	for _, warning := range result.Warnings {
		j.warn(dir, CodeOutput, "%s", warning)
	}
	for _, gap := range result.Gaps {
		j.warn(dir, CodeOutput, "%v", gap)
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
	if differing != nil {
		j.warn(dir, CodeOutput,
			"%s to come would now be different, and stay as published; --rebake-from %v replaces them",
			spell.Count(len(differing), "deal"), differing[0])
	}
	j.countDays(result.Index)
}

// check needs no key, which a pull request from a fork is not given.
func (j *calendarJob) check() {
	dir := j.request.Dir
	audit, err := daily.Verify(dir, j.Jobs, 0)
	if errors.Is(err, daily.ErrNoCalendar) {
		j.fail(dir, CodeMissing, "the calendar has not been built; run mahsmith build")
		return
	}
	if err != nil {
		j.failWith(dir, CodeOutput, err)
		return
	}
	for _, fault := range audit.Faults {
		j.failWith(dir, CodeStale, fault)
	}
	if track := j.lacks(j.lastDue); track != nil {
		j.fail(dir, CodeMissing, "the track %q lacks days that the project asks for; run mahsmith build", track.Name)
	}
	j.countDays(audit.Index)
}

func (j *calendarJob) countDays(index *daily.Index) {
	for _, span := range index.Tracks {
		isOurs := slices.ContainsFunc(j.request.Schedule, func(t *daily.Track) bool { return t.Name == span.Name })
		if isOurs && (j.DaysLeft == nil || span.DaysLeft(j.Today) < *j.DaysLeft) {
			j.DaysLeft = new(span.DaysLeft(j.Today))
		}
	}
	if j.DaysLeft != nil && *j.DaysLeft < j.minDays {
		j.lapse(j.request.Dir, boards.Errorf(CodeDaysLeft, boards.Place{}, "only %s left from %v, and %d are needed",
			spell.Count(*j.DaysLeft, "day"), j.Today, j.minDays).
			WithHint(`raise "ahead" or "days" in [daily], and build`))
	}
}
