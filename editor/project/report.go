package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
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

// A Report is what a build did, or what a check found. Its paths count from the working folder.
type Report struct {
	OK        bool      `json:"ok"` // no finding is an error
	Findings  []Finding `json:"findings"`
	Written   []string  `json:"written"`
	Removed   []string  `json:"removed"`
	NewLevels int       `json:"new_levels"`
	NewDays   int       `json:"new_days"`
	DaysLeft  *int      `json:"days_left,omitempty"` // on the calendar's shortest track, today included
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
