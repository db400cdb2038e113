package editor

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"strconv"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/editor/internal/folder"
	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
)

// This file turns what a designer does on the campaign and calendar pages into edits of the project's sources.

// A revision is one such action.
type revision struct {
	Do      string
	Version string // of the sources that the page showed

	Campaign, Level int
	Value           int
	Board           place
	Key             string // of a ramp
	Points          campaign.Curve
	Date            daily.Date
	Track           string
}

// steadily makes a page's view again if the sources changed while it was being made. The page would otherwise show the
// new state with the old version, and its next edit would be refused.
func steadily[V any](s *Server, view func(*http.Request, nothing) (V, error)) func(*http.Request, nothing) (V, error) {
	return func(r *http.Request, _ nothing) (v V, err error) {
		const tries = 3
		for range tries {
			before := s.settings.Load().sourcesVersion()
			v, err = view(r, nothing{})
			if s.settings.Load().sourcesVersion() == before {
				break
			}
		}
		return v, err
	}
}

// sourcesVersion returns a hash of all the source files that the campaign and calendar pages edit.
func (st *projectSettings) sourcesVersion() string {
	sources := []string{st.File, st.ScheduleFile()}
	for i := range st.Campaigns {
		sources = append(sources, st.ListFile(i))
	}
	var all []byte
	for _, source := range sources {
		data, _ := files.Read(source) // one that is missing counts as empty
		all = append(all, data...)
	}
	return folder.VersionOf(all)
}

func (s *Server) revise(_ *http.Request, in revision) (history, error) {
	s.revising.Lock()
	defer s.revising.Unlock()
	defer s.changes.nudge()
	defer s.readProject()
	s.readProject()
	st := s.settings.Load()
	running := s.builder.latest()
	switch {
	case st.File == "" || st.fault != "":
		return history{}, st.lacks("campaign")
	case running.isRunning():
		return history{}, errors.New("a build is running; wait for it, or stop it")
	case in.Do == "undo" || in.Do == "redo":
		return s.retrace(st, in.Do == "undo")
	case in.Do != "add" && in.Version != st.sourcesVersion():
		return history{}, fmt.Errorf("%w, so nothing was changed; the page now shows it as it is", folder.ErrConflict)
	}
	file, label, change, err := s.revisionFor(st, in)
	if err != nil {
		return history{}, err
	}
	before, after, err := st.Revise(file, change)
	if err != nil || before == after {
		return s.history(), err
	}
	return s.remember(stepBetween(label, files.Relative(st.Dir, file), before, after)), nil
}

func (s *Server) revisionFor(st *projectSettings, in revision) (file, label string, _ project.Revision, err error) {
	switch {
	case in.Do == "add":
		_, err = s.at(in.Board)
		return st.File, "add " + in.Board.File, st.Adding(filepath.Join(s.dir, in.Board.File)), err
	case in.Do == "day" && st.Calendar != "":
		name, err := s.nameOf(in.Board, st.ScheduleFile())
		return st.ScheduleFile(), fmt.Sprint("set ", in.Date), st.Pinning(in.Track, in.Date, name), err
	case in.Campaign < 0 || in.Campaign >= len(st.Campaigns):
		return "", "", nil, st.lacks("campaign")
	case in.Do == "length":
		return st.File, "set the length", st.Lengthening(in.Campaign, in.Value), nil
	case in.Do == "ramp" && (in.Key == "tiles" || in.Key == "win_rate"):
		points, err := campaign.ParseCurve(in.Points.String())
		return st.File, "change the ramp", st.Ramping(in.Campaign, in.Key, points), err
	}
	file = st.ListFile(in.Campaign)
	if in.Do == "move" {
		return file, fmt.Sprint("move level ", in.Level), func(list *tomldoc.Document) (*tomldoc.Document, error) {
			return campaign.MoveInList(list, in.Level, in.Value)
		}, nil
	}
	if in.Do == "release" {
		return file, fmt.Sprint("release level ", in.Level), func(list *tomldoc.Document) (*tomldoc.Document, error) {
			return list.Delete("levels", strconv.Itoa(in.Level))
		}, nil
	}
	values, err := s.lineValues(in, file)
	return file, fmt.Sprint("change level ", in.Level), func(list *tomldoc.Document) (_ *tomldoc.Document, err error) {
		for i := 0; i < len(values) && err == nil; i += 2 {
			list, err = campaign.SetInList(list, in.Level, values[i], values[i+1])
		}
		return list, err
	}, err
}

// lineValues returns the changes to a level's line, as alternating keys and values. An empty value removes the key.
func (s *Server) lineValues(in revision, list string) ([]string, error) {
	const seeds = 1_000_000_000
	seed := tomldoc.Quote(strconv.Itoa(rand.IntN(seeds)))
	switch in.Do {
	case "deal":
		return []string{"seed", seed}, nil
	case "invent":
		return []string{"board", "", "pin", "", "seed", seed}, nil
	case "board":
		name, err := s.nameOf(in.Board, list)
		return []string{"board", tomldoc.Quote(name), "seed", seed}, err
	case "aim":
		if in.Value < 0 || in.Value > 100 {
			return nil, errors.New("an aim is a percentage from 0 to 100")
		}
		return []string{"win_rate", strconv.Itoa(in.Value)}, nil
	case "pin":
		return []string{"pin", "true"}, nil
	case "unpin":
		return []string{"pin", ""}, nil
	}
	return nil, fmt.Errorf("%.20q is not something that can be done to a level", in.Do)
}

// nameOf is how a source names a board that can be dealt. No place gives "".
func (s *Server) nameOf(p place, source string) (string, error) {
	if p == (place{}) {
		return "", nil
	}
	entry, err := s.at(p)
	if err != nil {
		return "", err
	}
	if c := s.cardOf(entry); c.Fault != "" || c.BreaksRule {
		return "", fmt.Errorf("%s can't ship: %s", cmp.Or(entry.Name, entry.ID), cmp.Or(c.Fault, "breaks a house rule"))
	}
	if _, err := s.at(place{File: p.File, Part: 1}); err == nil {
		return "", fmt.Errorf("%s has several boards; open this one, and save it as a file of its own", p.File)
	}
	if p.BuiltIn != "" {
		return p.BuiltIn, nil
	}
	return load.NameFrom(filepath.Dir(source), s.dir, p.File), nil
}
