package editor

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/validate"
)

// This file keeps the answer of `mahsmith build --check` up to date with the disk.

// The states of a project's build.
const (
	fresh  = "fresh"
	stale  = "stale"  // a build would bring it up to date
	failed = "failed" // something must be mended first
)

// A finding is one of a check or of a build, in the words of a page.
type finding struct {
	Severity boards.Severity `json:"severity"`
	Code     boards.Code     `json:"code"`
	File     string          `json:"file"` // from the editor's folder
	Line     int             `json:"line"`
	Message  string          `json:"message"`
	Hint     string          `json:"hint"`
	Board    *place          `json:"board"`
	Page     string          `json:"page"` // of the campaign or the calendar that it is about
	Mendable bool            `json:"mendable"`
}

// A standing is what the last check found.
type standing struct {
	State    string    `json:"state"` // empty until the first check has ended
	Findings []finding `json:"findings"`
	stamp    string
}

// A checker runs one check at a time, and one more if the disk has changed meanwhile.
type checker struct {
	lock     sync.Mutex
	standing standing
	wake     chan struct{}
}

func (c *checker) latest() standing {
	c.lock.Lock()
	defer c.lock.Unlock()
	return c.standing
}

func (c *checker) store(st standing) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.standing = st
}

func (c *checker) ask() {
	select {
	case c.wake <- struct{}{}:
	default: // one is asked for already
	}
}

// projectFile returns the project file that a build would read, even a faulty one, or "" if there is none.
func (s *workspace) projectFile() string {
	file, _ := project.Find(s.dir) // an error is taken to mean that there is no project
	return file
}

// buildStamp changes whenever a check could find something else. It includes any error in the project file, since the
// last good settings stay in use then.
func (s *workspace) buildStamp() string {
	st := s.settings.Load()
	if st.File == "" {
		return st.fault
	}
	return st.fault + st.BuildStamp()
}

func (s *Server) keepChecking(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.checker.wake:
		}
		next := standing{stamp: s.buildStamp()}
		if next.stamp == s.checker.latest().stamp {
			continue
		}
		if file := s.projectFile(); file != "" {
			report := project.Build(ctx, project.Request{File: file, Check: true})
			next.Findings = s.findingsOf(report)
			next.State = stateOf(report, next.Findings)
		}
		s.checker.store(next)
		s.changes.nudge()
	}
}

func stateOf(report *project.Report, findings []finding) string {
	switch {
	case slices.ContainsFunc(findings, func(f finding) bool { return f.Severity == boards.Error && !f.Mendable }):
		return failed
	case !report.OK || report.Unbuilt:
		return stale
	}
	return fresh
}

var levelPrefix = regexp.MustCompile(`^level (\d+)`)

func (s *workspace) findingsOf(report *project.Report) []finding {
	st := s.settings.Load()
	all := []finding{}
	ownFolder := regexp.MustCompile(`(^|[\s"(])` + regexp.QuoteMeta(s.dir+string(filepath.Separator)))
	worded := func(text string) string { return forPage(ownFolder.ReplaceAllString(text, "$1")) }
	for _, found := range report.Findings {
		path := filepath.FromSlash(found.File)
		f := finding{
			Severity: found.Severity, Code: found.Code, File: files.Relative(s.dir, path), Line: found.Line,
			Message: worded(found.Message), Hint: worded(found.Hint), Mendable: found.IsMendedByBuild(),
		}
		if p := s.placeOfFile(path); p != nil {
			f.Board = p
		} else if _, err := s.at(place{BuiltIn: found.File}); err == nil {
			f.File, f.Board = found.File, &place{BuiltIn: found.File}
		}
		if number := slices.Index(st.Campaigns, path); number >= 0 {
			f.Page = fmt.Sprint("/campaign?campaign=", number)
			if level := levelPrefix.FindStringSubmatch(found.Message); level != nil {
				f.Page += "#level-" + level[1]
			}
		} else if path == st.Calendar {
			f.Page = "/calendar"
		}
		all = append(all, f)
	}
	return all
}

// placeOfFile returns nil for a file that is no board, or that lies outside the editor's folder.
func (s *workspace) placeOfFile(path string) *place {
	p := place{File: files.Relative(s.dir, path)}
	if _, err := s.at(p); err != nil || !fs.ValidPath(p.File) {
		return nil
	}
	return &p
}

// rewordings name a page's buttons in place of the command line's flags.
var rewordings = []struct {
	words *regexp.Regexp
	with  string
}{
	{regexp.MustCompile(`; run mahsmith build$`), ""},
	{regexp.MustCompile(`mahsmith fit --tiles \d+`), "Fit to a count"},
	{regexp.MustCompile(`^mahsmith build .*--reroll \d+ gives .*`), "give it another board on the Campaign page"},
	{regexp.MustCompile(`delete its line in \S+ and run this again`), "open it and press Follow the ramp"},
	{regexp.MustCompile(`, or with --reroll \d+`), ", or on the Campaign page"},
	{regexp.MustCompile(`change the level's seed in \S+ to ship the new one`), "ship the new one on the Campaign page"},
	{regexp.MustCompile(`change its seed in \S+$`), "open it and press Deal again"},
	{regexp.MustCompile(`, as in win_rate = .* --retune \S+$`), " on the Campaign page, and press Retune"},
	{regexp.MustCompile(`unless you give --retune or --rebake-from`), "unless you press Retune on the Campaign page"},
	{regexp.MustCompile(`^mahsmith build --keep ours .*`), "choose whose to keep; no board is lost"},
	{regexp.MustCompile(`; --rebake-from \S+ replaces them`), "; Replace days, on the Calendar page, deals them again"},
}

func forPage(text string) string {
	for _, r := range rewordings {
		text = r.words.ReplaceAllString(text, r.with)
	}
	return text
}

func wordsOnHouse(house validate.HouseRules) (rules []string) {
	if house.Frame.Width > 0 {
		rules = append(rules, fmt.Sprintf("fits %d by %d tiles", house.Frame.Width, house.Frame.Height))
	}
	for i, bounds := range []validate.Range{house.Tiles, house.Layers, house.Free} {
		if bounds != (validate.Range{}) {
			rules = append(rules, fmt.Sprint(bounds, " ", []string{"tiles", "layers", "free tiles at the start"}[i]))
		}
	}
	return rules
}

var cardWarnings = map[boards.Code]string{
	boards.CodeNearTwin: "near twin", project.CodeDuplicateID: "duplicate id",
}

// warnOnCards adds what only the whole project can tell of its boards.
func (s *Server) warnOnCards(cards []card) {
	st := s.settings.Load()
	if st.File == "" {
		return
	}
	uses := st.Uses()
	byPlace := map[place]finding{}
	for _, f := range s.checker.latest().Findings {
		if f.Board == nil || cardWarnings[f.Code] == "" {
			continue
		}
		pair := []place{*f.Board}
		for word := range strings.FieldsSeq(f.Message) { // it names the other board's file
			pair = append(pair, place{File: filepath.ToSlash(strings.TrimRight(word, ",:;"))})
		}
		f.Message = f.File + ": " + f.Message
		for _, p := range pair {
			if byPlace[p].Code != project.CodeDuplicateID {
				byPlace[p] = f
			}
		}
	}
	for i := range cards {
		c := &cards[i]
		var isRead bool
		c.NamedBy, isRead = uses.Of(filepath.Join(s.dir, c.Path), c.ID)
		c.Outside = !isRead
		c.Warning = cmp.Or(cardWarnings[byPlace[c.Place].Code], c.Warning)
		c.Reason = byPlace[c.Place].Message
	}
}
