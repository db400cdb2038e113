package record

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// An Entry is one shipped level or day, as far as a player could tell it from another.
type Entry struct {
	Level int    `json:"level,omitempty"`
	Date  string `json:"date,omitempty"`
	Track string `json:"track,omitempty"`

	Board string `json:"board,omitempty"` // the id under which players' progress is saved
	Shape string `json:"shape,omitempty"`
	Deal  string `json:"deal"`          // a hash of its faces
	Aim   string `json:"aim,omitempty"` // a difficulty, or a win rate
}

// HashOfFaces is what an Entry holds of a deal.
func HashOfFaces(faces []string) string { return Hash([]byte(strings.Join(faces, "\n")))[:16] }

func (e Entry) place() string {
	if e.Level > 0 {
		return strconv.Itoa(e.Level)
	}
	return e.Date
}

func (e Entry) String() string { return Runs([]Entry{e}) }

func (e Entry) follows(other Entry) bool {
	if e.Level > 0 {
		return e.Level == other.Level+1
	}
	before, _ := time.Parse(time.DateOnly, other.Date) // a calendar holds only real dates
	return before.AddDate(0, 0, 1).Format(time.DateOnly) == e.Date
}

// A Difference is a level or a day that is new, has gone, or is not as it was.
type Difference struct {
	Before *Entry `json:"before"`
	After  *Entry `json:"after"`
}

// Compare lists the differences between two states of a campaign or a calendar, in the order of the later one.
func Compare(before, after []Entry) (found []Difference) {
	type key struct{ place, track string }
	earlier := map[key]*Entry{}
	for i, e := range before {
		earlier[key{e.place(), e.Track}] = &before[i]
	}
	for i, e := range after {
		was := earlier[key{e.place(), e.Track}]
		delete(earlier, key{e.place(), e.Track})
		if was == nil || was.Board != e.Board || was.Shape != e.Shape || was.Deal != e.Deal {
			found = append(found, Difference{was, &after[i]})
		}
	}
	for i, e := range before {
		if earlier[key{e.place(), e.Track}] != nil {
			found = append(found, Difference{Before: &before[i]})
		}
	}
	return found
}

// How says what the difference is, as in "another deal on turtle, aimed at 70% in place of 50%".
func (d Difference) How() string {
	var how string
	switch before, after := d.Before, d.After; {
	case before == nil:
		return "new"
	case after == nil:
		return "gone"
	case before.Board != after.Board:
		how = fmt.Sprintf("the board %s in place of %s", after.Board, before.Board)
	case before.Shape != after.Shape:
		how = "another shape of " + after.Board
	case after.Board == "":
		how = "another wall"
	default:
		how = "another deal on " + after.Board
	}
	if d.Before.Aim != d.After.Aim && d.Before.Aim != "" && d.After.Aim != "" {
		how += fmt.Sprintf(", aimed at %s in place of %s", d.After.Aim, d.Before.Aim)
	}
	return how
}
