package editor

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
)

// This file undoes edits of the project's sources. A step knows only its own lines, so it can be undone after other
// lines have changed on the disk.

type step struct {
	Label  string `json:"label"`
	File   string `json:"file"` // from the project's folder
	Before string `json:"before"`
	After  string `json:"after"`
}

type steps struct {
	Past   []step `json:"past"`
	Future []step `json:"future"`
}

// A history names what Undo and Redo would do.
type history struct {
	Undo string `json:"undo"`
	Redo string `json:"redo"`
}

const stepsNote = "project-steps"

func stepBetween(label, file, before, after string) step {
	old, next := strings.SplitAfter(before, "\n"), strings.SplitAfter(after, "\n")
	start, end := 0, 0
	for start < min(len(old), len(next)) && old[start] == next[start] {
		start++
	}
	for end < min(len(old), len(next))-start && old[len(old)-1-end] == next[len(next)-1-end] {
		end++
	}
	s := step{Label: label, File: file}
	// Lines around the change are added until each side can be found again.
	for {
		s.Before, s.After = strings.Join(old[start:len(old)-end], ""), strings.Join(next[start:len(next)-end], "")
		if start+end == 0 || strings.Count(before, s.Before) == 1 && strings.Count(after, s.After) == 1 {
			return s
		}
		start, end = max(start-1, 0), max(end-1, 0)
	}
}

func (s *Server) steps() (all steps) {
	s.folder.Recall(stepsNote, &all)
	return all
}

func (all steps) history() (h history) {
	if len(all.Past) > 0 {
		h.Undo = all.Past[len(all.Past)-1].Label
	}
	if len(all.Future) > 0 {
		h.Redo = all.Future[len(all.Future)-1].Label
	}
	return h
}

func (s *Server) history() history { return s.steps().history() }

func (s *Server) remember(made step) history {
	const most = 100
	past := s.steps().Past
	all := steps{Past: append(past[max(len(past)-most, 0):], made)}
	s.folder.Note(stepsNote, all)
	return all.history()
}

var errOvertaken = errors.New("those lines have been changed since, by a build or in another program")

// retrace undoes or redoes a step. If a later edit has changed its lines, the step is dropped, so that earlier ones can
// still be reached.
func (s *Server) retrace(st *projectSettings, isUndo bool) (history, error) {
	all := s.steps()
	from, to := &all.Past, &all.Future
	if !isUndo {
		from, to = to, from
	}
	if len(*from) == 0 {
		return all.history(), nil
	}
	last := (*from)[len(*from)-1]
	_, _, err := st.Revise(filepath.Clean(files.Beside(st.Dir, last.File)),
		func(doc *tomldoc.Document) (*tomldoc.Document, error) {
			if strings.Count(doc.Text, last.After) != 1 {
				return nil, fmt.Errorf("%q can't be taken back in %s: %w", last.Label, last.File, errOvertaken)
			}
			at := strings.Index(doc.Text, last.After)
			return doc.Replace(tomldoc.Span{Start: at, End: at + len(last.After)}, last.Before)
		})
	if err == nil {
		*to = append(*to, step{last.Label, last.File, last.After, last.Before})
	}
	if err == nil || errors.Is(err, errOvertaken) {
		*from = slices.Delete(*from, len(*from)-1, len(*from))
		s.folder.Note(stepsNote, all)
	}
	return all.history(), err
}
