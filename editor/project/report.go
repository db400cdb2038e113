package project

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/gen/record"
)

// The findings of a build, beside those about boards.
const (
	CodeStale        boards.Code = "stale"
	CodeMissing      boards.Code = "missing"
	CodeOrphaned     boards.Code = "orphaned"
	CodeForeign      boards.Code = "foreign" // a file that no build made is where an output goes
	CodeDuplicateID  boards.Code = "duplicate-id"
	CodeShippedLevel boards.Code = "shipped-level"
	CodeDaysLeft     boards.Code = "days-left"
	CodeMoved        boards.Code = "moved" // a calendar or a campaign would start afresh in another folder
	CodeLost         boards.Code = "lost"  // its folder has gone, and a build would not give the same again
	CodeKey          boards.Code = "key"
	CodeConflict     boards.Code = "conflict" // two branches have shipped different levels or days
	CodeChanged      boards.Code = "changed"  // what another checkout has shipped differs here, or has gone
	CodeCampaign     boards.Code = "campaign" // the request does not say which
	CodeNoArt        boards.Code = "no-art"
	CodeUntranslated boards.Code = "untranslated"
	CodeOutput       boards.Code = "output" // anything else about one
)

// A Finding is a diagnostic with the file that it is about.
type Finding struct {
	Severity boards.Severity `json:"severity"`
	Code     boards.Code     `json:"code"`
	File     string          `json:"file"`
	boards.Place
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"`
}

// Diagnostic is the finding without its file.
func (f Finding) Diagnostic() boards.Diagnostic {
	return boards.Diagnostic{Severity: f.Severity, Code: f.Code, Place: f.Place, Message: f.Message, Hint: f.Hint}
}

// IsMendedByBuild reports whether a check's finding needs only a build.
func (f Finding) IsMendedByBuild() bool {
	return strings.HasSuffix(f.Message, advice) || f.Code == CodeDaysLeft ||
		f.Code == CodeShippedLevel && strings.Contains(f.Message, wouldChange) ||
		f.Code == CodeStale && f.Message != editedSource
}

// A Report is what a build did, or what a check found. Its paths count from the working folder.
type Report struct {
	OK        bool      `json:"ok"` // no finding is an error
	Findings  []Finding `json:"findings"`
	Written   []string  `json:"written"`
	Removed   []string  `json:"removed"`
	NewLevels int       `json:"new_levels"`
	NewDays   int       `json:"new_days"`
	DaysLeft  *int      `json:"days_left,omitempty"` // on the calendar's shortest track, today included

	// Changes and Files say what a build changed, or what a dry run would.
	Changes []Change     `json:"changes,omitempty"`
	Files   []FileChange `json:"files,omitempty"`
	// Fits says how well the crowd was fitted to each campaign's new results.
	Fits []string `json:"fits,omitempty"`
	// Unbuilt says that a check has passed over the outputs, since this checkout has never made them.
	Unbuilt bool `json:"-"`
}

// A Change is a level or a day that is new, replaced or dropped.
type Change struct {
	Campaign string `json:"campaign,omitempty"` // empty for a day
	record.Difference
	How string `json:"how"`
}

// A FileChange is a file that is "new", "changed" or "removed".
type FileChange struct {
	Path string `json:"path"`
	How  string `json:"how"`
}

func (r *Report) noteChanges(campaign string, differences []record.Difference) {
	for _, d := range differences {
		r.Changes = append(r.Changes, Change{campaign, d, d.How()})
	}
}

// Preview has a line for each level, day and file that changes. Levels and days that are merely new share one.
func (r *Report) Preview() (lines []string) {
	for rest := r.Changes; len(rest) > 0; {
		first := rest[0]
		var entries []record.Entry
		for len(rest) > 0 && rest[0].Campaign == first.Campaign && rest[0].How == first.How {
			entries = append(entries, *cmp.Or(rest[0].After, rest[0].Before))
			rest = rest[1:]
		}
		lines = append(lines,
			fmt.Sprintf("%s: %s: %s", cmp.Or(first.Campaign, "daily"), record.Runs(entries), first.How))
	}
	for _, file := range r.Files {
		lines = append(lines, file.Path+": "+file.How)
	}
	return lines
}

func (r *Report) add(file string, d boards.Diagnostic) {
	found := Finding{d.Severity, d.Code, filepath.ToSlash(file), d.Place, d.Message, d.Hint}
	if !slices.Contains(r.Findings, found) {
		r.Findings = append(r.Findings, found)
	}
	r.OK = r.OK && !d.IsError()
}

func (r *Report) fail(file string, code boards.Code, format string, args ...any) {
	r.add(file, boards.Errorf(code, boards.Place{}, format, args...))
}

func (r *Report) warn(file string, code boards.Code, format string, args ...any) {
	r.add(file, boards.Warningf(code, boards.Place{}, format, args...))
}

// failWith gives each line of an error a finding.
func (r *Report) failWith(file string, code boards.Code, err error) {
	for line := range strings.Lines(err.Error()) {
		r.fail(file, code, "%s", strings.TrimSpace(line))
	}
}
