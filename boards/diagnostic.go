package boards

import (
	"encoding/json"
	"errors"
	"fmt"
)

// Severity says whether a finding makes a board unusable.
type Severity string

// The two severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Code names a kind of finding, for programs. Messages may be reworded; codes stay.
type Code string

// Findings of the readers.
const (
	CodeUnreadable   Code = "unreadable"
	CodeLimit        Code = "limit"
	CodeEncoding     Code = "encoding"
	CodeSyntax       Code = "syntax"
	CodeNewerFormat  Code = "newer-format"
	CodeBadValue     Code = "bad-value"
	CodeDuplicateKey Code = "duplicate-key"
	CodeUnknownKey   Code = "unknown-key"
	CodeHalfTile     Code = "half-tile"
	CodeBadCharacter Code = "bad-character"
	CodeIndentation  Code = "indentation"
	CodeTab          Code = "tab"
	CodeBadDeck      Code = "bad-deck"
	CodeFormatQuirk  Code = "format-quirk"
	CodeAssumed      Code = "assumed"
	CodeSnapped      Code = "snapped"
)

// Findings about the shape.
const (
	CodeNoTiles      Code = "no-tiles"
	CodeOddCount     Code = "odd-count"
	CodeOverlap      Code = "overlap"
	CodeNotEmptiable Code = "not-emptiable"
	CodeUndecided    Code = "undecided"
	CodeFloating     Code = "floating"
	CodeEmptyLayer   Code = "empty-layer"
	CodeDistantCover Code = "distant-cover"
	CodeHouseRule    Code = "house-rule"
	CodeNearTwin     Code = "near-twin"
)

// Findings about marks.
const (
	CodeNeedsFormat Code = "needs-format"
	CodeUnknownMark Code = "unknown-mark"
	CodeNoKey       Code = "no-key"
	CodeLockedKey   Code = "locked-key"
	CodeSetFaces    Code = "set-faces"
	CodeMarksLost   Code = "marks-lost"
)

// A Place is a character in a text. Both numbers count from 1, the column in
// characters; the zero Place means the file as a whole.
type Place struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

func (p Place) String() string { return fmt.Sprintf("line %d, column %d", p.Line, p.Column) }

// A Diagnostic is one finding about a file. The terminal, the JSON output and
// the editor all show this one type. It is also an error.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	Message  string   `json:"message"`
	Place
	Tiles []int  `json:"tiles"`          // the tiles concerned, by index
	Hint  string `json:"hint,omitempty"` // what to do about it
	Mend  *Mend  `json:"mend,omitempty"`
}

// A Mend is a small change that is proved to make a board emptiable.
type Mend struct {
	Add    []Tile `json:"add,omitempty"`    // in the board's coordinates
	Remove []int  `json:"remove,omitempty"` // by index
}

// Errorf returns a Diagnostic of severity Error.
func Errorf(code Code, at Place, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Error, Code: code, Place: at, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a Diagnostic of severity Warning.
func Warningf(code Code, at Place, format string, args ...any) Diagnostic {
	d := Errorf(code, at, format, args...)
	d.Severity = Warning
	return d
}

// Diagnose returns the Diagnostic inside err, or one that says the file can't be read.
func Diagnose(err error) Diagnostic {
	if d, ok := errors.AsType[Diagnostic](err); ok {
		return d
	}
	return Errorf(CodeUnreadable, Place{}, "%v", err)
}

// WithHint returns d with advice on what to do.
func (d Diagnostic) WithHint(format string, args ...any) Diagnostic {
	d.Hint = fmt.Sprintf(format, args...)
	return d
}

// About returns d with the tiles that it concerns.
func (d Diagnostic) About(tiles ...int) Diagnostic {
	d.Tiles = tiles
	return d
}

// IsError reports whether the finding makes the file unusable.
func (d Diagnostic) IsError() bool { return d.Severity == Error }

func (d Diagnostic) Error() string {
	if d.Line == 0 {
		return d.Message
	}
	return d.Place.String() + ": " + d.Message
}

func (d Diagnostic) String() string { return d.Error() }

// MarshalJSON writes "tiles" as a list even when there are none.
func (d Diagnostic) MarshalJSON() ([]byte, error) {
	type fields Diagnostic
	if d.Tiles == nil {
		d.Tiles = []int{}
	}
	return json.Marshal(fields(d))
}
