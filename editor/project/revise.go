package project

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/record"
)

// This file edits the project's sources as text.

// A Revision turns one version of a source into the next.
type Revision func(*tomldoc.Document) (*tomldoc.Document, error)

// Revise changes the project file, the schedule or a level list, under the lock that a build takes. It returns the
// text from before and after.
func (p *Project) Revise(file string, revise Revision) (before, after string, err error) {
	if !p.isSource(file) {
		return "", "", fmt.Errorf("%s is none of the project's sources", file)
	}
	work := filepath.Join(p.Dir, workFolder)
	change := record.NewChange(work)
	defer change.Unlock()
	if _, err := (files.Write{}).Bytes(filepath.Join(work, ".gitignore"), []byte("*\n")); err != nil {
		return "", "", err
	}
	if err := change.Lock(work); err != nil {
		return "", "", err
	}
	data, err := change.Read(file)
	old := tomldoc.Parse(data)
	if err := errors.Join(err, old.Err()); err != nil {
		return "", "", fmt.Errorf("%s: %w", filepath.Base(file), err)
	}
	next, err := revise(old)
	if err == nil && file == p.File {
		err = jobsOf(parse(file, next.Bytes(), nil), "campaign").project.doc.Err()
	}
	if err != nil || bytes.Equal(next.Bytes(), data) {
		return "", "", err
	}
	change.Keep(file, next.Bytes())
	return old.Text, next.Text, change.Commit()
}

func (p *Project) isSource(file string) bool {
	for i := range p.Campaigns {
		if file == p.ListFile(i) {
			return true
		}
	}
	return file == p.File || file == p.ScheduleFile()
}

// Adding makes a board's file one of the project's own.
func (p *Project) Adding(file string) Revision {
	return func(doc *tomldoc.Document) (_ *tomldoc.Document, err error) {
		if doc.Find("boards") == nil && p.BoardsDir() != p.Dir && len(sightOf([]string{p.BoardsDir()}).Dirs) > 1 {
			doc, err = doc.Append(`"boards"`, "boards") // the default, which a list takes the place of
		}
		if err != nil {
			return nil, err
		}
		return doc.Append(tomldoc.Quote(files.Relative(p.Dir, file)), "boards")
	}
}

// Lengthening sets the levels of one of Campaigns.
func (p *Project) Lengthening(index, levels int) Revision {
	return func(doc *tomldoc.Document) (*tomldoc.Document, error) {
		return doc.Set(strconv.Itoa(levels), p.sectionsOf("campaign")[index].keyPath("levels")...)
	}
}

// Ramping sets a curve of one of Campaigns. A ramp that stays straight keeps its form.
func (p *Project) Ramping(index int, key string, points campaign.Curve) Revision {
	s := p.sectionsOf("campaign")[index]
	path := s.keyPath(key)
	return func(doc *tomldoc.Document) (_ *tomldoc.Document, err error) {
		old := doc.Find(path...)
		if old != nil && old.IsTable() && doc.Text[old.Start] != '{' {
			return withPoints(doc, path, points)
		}
		isStraight := len(points) == 2 && points[0].Level == 1 &&
			points[1].Level == doc.Int(doc.Find(s.keyPath("levels")...))
		if isStraight && (old == nil || !old.IsTable()) {
			return doc.Set(fmt.Sprintf(`"%d:%d"`, points[0].Value, points[1].Value), path...)
		}
		return doc.Set("{ "+strings.NewReplacer("=", " = ", ",", ", ").Replace(points.String())+" }", path...)
	}
}

// withPoints changes a curve that has a line for each point.
func withPoints(doc *tomldoc.Document, path []string, points campaign.Curve) (_ *tomldoc.Document, err error) {
	old := doc.Find(path...).Children
	for _, point := range points {
		if err == nil {
			doc, err = doc.Set(strconv.Itoa(point.Value), append(path, strconv.Itoa(point.Level))...)
		}
	}
	for _, node := range old {
		isKept := slices.ContainsFunc(points, func(p campaign.Point) bool { return strconv.Itoa(p.Level) == node.Key })
		if err == nil && !isKept {
			doc, err = doc.Delete(append(path, node.Key)...)
		}
	}
	return doc, err
}

// Pinning gives a day of one track a board, in ScheduleFile. With the empty name, the day follows the rotation.
func (p *Project) Pinning(track string, date daily.Date, name string) Revision {
	return func(doc *tomldoc.Document) (_ *tomldoc.Document, err error) {
		var shared []string
		if p.ScheduleFile() == p.File {
			shared = p.sectionsOf("daily")[0].keyPath()
		}
		pins := slices.Concat(shared, []string{"pins"})
		if own := trackPath(doc, shared, track); own != nil {
			doc, err = withOwnPins(doc, pins, append(own, "pins"))
			pins = append(own, "pins")
		}
		if err != nil {
			return nil, err
		}
		if name == "" {
			return doc.Delete(append(pins, date.String())...)
		}
		return doc.Set(tomldoc.Quote(name), append(pins, date.String())...)
	}
}

// trackPath returns nil for a schedule that lists no tracks.
func trackPath(doc *tomldoc.Document, shared []string, name string) []string {
	for i := 0; ; i++ {
		path := slices.Concat(shared, []string{"track", strconv.Itoa(i)})
		if doc.Find(path...) == nil {
			return nil
		}
		if doc.String(doc.Find(append(path, "name")...)) == name {
			return slices.Clip(path)
		}
	}
}

// withOwnPins copies the schedule's pins to a track, since a track with pins of its own no longer takes those.
func withOwnPins(doc *tomldoc.Document, shared, own []string) (_ *tomldoc.Document, err error) {
	inherited := doc.Find(shared...)
	if inherited == nil || doc.Find(own...) != nil {
		return doc, nil
	}
	for _, pin := range inherited.Children {
		if name, isText := pin.Value.(string); isText && err == nil {
			doc, err = doc.Set(tomldoc.Quote(name), append(own, pin.Key)...)
		}
	}
	return doc, err
}
