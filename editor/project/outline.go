package project

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/record"
)

// This file tells an editor what the project's sources say, without building anything.

// An Outline is a campaign as its sources have it, beside what has shipped.
type Outline struct {
	Name           string
	Length         int // in levels
	WinRate, Tiles campaign.Curve
	TileStep       int // every level's tile count is a multiple of this
	Listed         []campaign.Listed
	Shipped        *campaign.Campaign
	HasNewResults  bool
}

// jobsOf reads the jobs of one kind of section. It takes no lock, and leaves its faults in the document.
func jobsOf(p *Project, kind string) *build {
	b := &build{Request: Request{File: p.File}, Report: &Report{OK: true}, project: p, change: record.NewChange(p.Dir)}
	b.readOwnBoards()
	for _, s := range p.sectionsOf(kind) {
		if kind == "daily" {
			b.addCalendar(s)
		} else {
			b.addCampaign(s)
		}
	}
	return b
}

// Outline reads one of Campaigns.
func (p *Project) Outline(index int) (*Outline, error) {
	b := jobsOf(read(p.File), "campaign")
	if err := b.project.doc.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w", FileName, err)
	}
	if index < 0 || index >= len(b.campaigns) {
		return nil, fmt.Errorf("%s has no such [campaign]", FileName)
	}
	j := b.campaigns[index]
	j.request.Keep = record.Ours // only to be shown; the check names a clash
	folder, err := campaign.Open(j.request, b.change)
	if err != nil {
		return nil, err
	}
	o := &Outline{Name: j.section.name, Length: j.request.Levels, Shipped: folder.Campaign()}
	rules, _ := boards.RulesNamed(strings.ToLower(b.project.doc.String(j.section.fields["rules"])), 0) // it was checked
	o.TileStep = rules.MatchSize()
	o.WinRate, o.Tiles = folder.Ramps()
	o.HasNewResults = folder.HasNewResults()
	o.Listed, err = folder.Listed()
	return o, err
}

// ListFile returns the level list of one of Campaigns.
func (p *Project) ListFile(index int) string {
	return filepath.Join(p.sectionsOf("campaign")[index].campaignFolders().Home, campaign.ListName)
}

// keyPath returns the path in the project's document to the section, followed by keys.
func (s *section) keyPath(keys ...string) []string {
	path := []string{s.kind}
	if !s.top[s.kind].IsTable() {
		path = append(path, strconv.Itoa(slices.Index(s.sectionsOf(s.kind), s)))
	}
	return append(path, keys...)
}

// ScheduleFile returns the file that has the calendar's schedule, which may be the project file.
func (p *Project) ScheduleFile() string {
	for _, s := range p.sectionsOf("daily") {
		return cmp.Or(s.path(s.fields["schedule"]), p.File)
	}
	return p.File
}

// Schedule reads the calendar's, which is nil if it has a fault, and how many days it must have left to pass the check.
func (p *Project) Schedule() (schedule daily.Schedule, minDays int) {
	if b := jobsOf(read(p.File), "daily"); b.calendar != nil {
		return b.calendar.request.Schedule, b.calendar.minDays
	}
	return nil, 0
}

// Game returns the folder of the example game, or "" if the project builds none.
func (p *Project) Game() string {
	for _, s := range p.sectionsOf("game") {
		if files.Exists(filepath.Join(s.out, "game.json")) {
			return s.out
		}
	}
	return ""
}

// Uses tells which of a project's sources read which boards. It is a snapshot, and is not updated.
type Uses struct {
	folders []place          // whose boards are all read
	byFile  map[place]string // the source that names it
	byID    map[string]string
}

// Uses reads the project file, the schedule and the level lists.
func (p *Project) Uses() *Uses {
	u := &Uses{byFile: map[place]string{}, byID: map[string]string{}}
	if p.top["boards"] == nil {
		u.folders = append(u.folders, placeOf(p.BoardsDir()))
	}
	sources := []string{p.File, p.ScheduleFile()}
	for i := range p.Campaigns {
		sources = append(sources, p.ListFile(i))
	}
	for _, source := range slices.Compact(sources) {
		data, _ := files.Read(source) // one that is missing names nothing
		u.collect(tomldoc.Parse(data).Root, source, "")
	}
	return u
}

func (u *Uses) collect(node *tomldoc.Node, source, key string) {
	if lower := strings.ToLower(node.Key); lower == "board" || lower == "boards" || lower == "pins" {
		key = lower
	}
	if name, isText := node.Value.(string); isText && key != "" {
		path := files.Beside(filepath.Dir(source), name)
		u.folders = append(u.folders, placeOf(path))
		u.byFile[placeOf(path)] = filepath.Base(source)
		u.byFile[placeOf(path+".toml")] = filepath.Base(source)
		if key != "boards" {
			u.byID[name] = filepath.Base(source)
		}
	}
	for _, child := range node.Children {
		u.collect(child, source, key)
	}
}

// Of returns the source that names a board's file or id, or "", and whether a build reads the board at all.
func (u *Uses) Of(file, id string) (namedBy string, isRead bool) {
	at := placeOf(file)
	namedBy = u.byFile[at]
	isRead = namedBy != "" || slices.ContainsFunc(u.folders, func(folder place) bool { return folder.holds(at) })
	if isRead {
		namedBy = cmp.Or(namedBy, u.byID[id])
	}
	return namedBy, isRead
}
