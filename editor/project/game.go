package project

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/editor/gamekit"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

// A gameJob becomes a step once the levels and the days are baked, since it draws the faces of those.
type gameJob struct {
	*build
	section *section
	request gamekit.Request

	decks    []*faces.Deck // of all that is drawn in the game's own art
	otherArt []any         // what the sheets in other art are made from
}

func (b *build) addGame(s *section) {
	r := gamekit.Request{Request: s.pictureSettings(render.GameSettings).Request(),
		Title: s.doc.String(s.fields["title"]), ID: s.doc.String(s.fields["id"])}
	for _, part := range s.names(s.fields["only"]) {
		part, err := recipe.OneOf(gamekit.Parts...)(part)
		s.doc.Must(s.fields["only"], err)
		r.Parts = append(r.Parts, part)
	}
	if s.Calendar != "" {
		r.Daily = files.Relative(s.out, s.Calendar)
	}
	b.games = append(b.games, &gameJob{build: b, section: s, request: r})
}

func (j *gameJob) prepare() {
	r := &j.request
	out := j.section.out
	if j.calendar != nil {
		r.DailyArt = j.artFor(j.calendar.section, j.calendar.decks())
	}
	for _, c := range j.campaigns {
		listed := gamekit.Campaign{
			Name:  c.section.name,
			Title: c.title,
			Path:  files.Relative(out, c.request.Dir),
			From:  textOf(c.from),
			Until: textOf(c.until),
			Art:   j.artFor(c.section, c.decks()),
		}
		if r.Campaign == "" && listed.From+listed.Until == "" {
			r.Campaign = listed.Path
		}
		if len(j.campaigns) > 1 || listed != (gamekit.Campaign{Name: listed.Name, Path: listed.Path}) {
			r.Campaigns = append(r.Campaigns, listed)
		}
	}
	if j.decks == nil {
		j.decks = []*faces.Deck{j.project.Deck}
	}
	r.Faces = gamekit.FacesOf(j.decks...)
	j.checkArt(j.section.art, r.Faces)
	inputs := []any{j.section.settings(), j.section.art.hash(), r.Daily, r.Campaign, r.Faces, r.Sources()}
	if r.Campaigns != nil || j.otherArt != nil {
		inputs = append(inputs, r.Campaigns, j.otherArt)
	}
	s := j.addStep(j.section, filepath.Clean(out), out, inputs, func(staging string, _ batch.Observer) error {
		r.Out, r.Jobs = staging, j.Jobs
		_, _, err := gamekit.Write(*r)
		return err
	})
	s.isSource = true
}

func textOf(date daily.Date) string {
	if date == 0 {
		return ""
	}
	return date.String()
}

// artFor returns nil for an output that is drawn in the game's own art.
func (j *gameJob) artFor(s *section, decks []*faces.Deck) *gamekit.Art {
	if s.art == s.Project.art {
		j.decks = append(j.decks, decks...)
		return nil
	}
	own := &gamekit.Art{Options: s.art.Options, Faces: gamekit.FacesOf(decks...)}
	j.checkArt(s.art, own.Faces)
	j.otherArt = append(j.otherArt, s.kind, s.name, s.art.hash(), own.Faces)
	return own
}

// checkArt reports a shipped face that the tileset lacks. It draws nothing, so that a check can run it too.
func (j *gameJob) checkArt(a *art, shipped []string) {
	isDrawn := j.request.Parts == nil || slices.Contains(j.request.Parts, "example")
	if a.Tileset == nil || !isDrawn {
		return
	}
	err := a.Tileset.Check(shipped)
	if err == nil {
		return
	}
	first, _, _ := strings.Cut(err.Error(), "\n")
	found := boards.Errorf(CodeNoArt, boards.Place{}, "the game lacks art for a face that ships: %s", first)
	if a.Tileset.Check(gamekit.FacesOf(j.project.Deck)) == nil {
		found.Hint = j.adviceOnOtherDecks(a)
	}
	j.add(j.section.out, found)
}

// adviceOnOtherDecks names the campaigns and the calendar that are drawn in some art and have faces which it lacks.
func (b *build) adviceOnOtherDecks(a *art) string {
	lacks := func(s *section, decks []*faces.Deck) bool {
		return s.art == a && a.Tileset.Check(gamekit.FacesOf(decks...)) != nil
	}
	var tables, flags []string
	for _, j := range b.campaigns {
		if !lacks(j.section, j.decks()) {
			continue
		}
		tables = append(tables, "the campaign "+j.section.name)
		if j.before != nil && flags == nil { // a build rebakes one campaign at a time
			flags = append(flags, "--campaign "+j.section.name, "--rebake-from 1")
		}
	}
	if j := b.calendar; j != nil && lacks(j.section, j.decks()) {
		tables = append(tables, "the calendar")
		if j.before != nil {
			flags = append(flags, fmt.Sprint("--rebake-from ", j.before[0].Date))
		}
	}
	if tables == nil {
		return ""
	}
	advice := fmt.Sprintf("another deck is used by %s; add its faces to the tileset, or set a tileset in that table",
		spell.List(tables, "and"))
	if flags != nil {
		advice += "; if nobody has played those deals yet, you can replace them with " + strings.Join(flags, " ")
	}
	return advice
}

// decks returns the decks of both the baked days and the scheduled ones, so that it gives the same faces before and
// after a build.
func (j *calendarJob) decks() (decks []*faces.Deck) {
	if j.folder != nil {
		decks = j.folder.Decks()
	}
	for _, entry := range j.request.Schedule.Entries() {
		decks = append(decks, entry.Deck, &faces.Deck{Faces: entry.Board.Marks.Faces()})
	}
	return decks
}

func (j *campaignJob) decks() (decks []*faces.Deck) {
	for _, level := range j.levels() {
		decks = append(decks, level.Deck, &faces.Deck{Faces: level.Board.Marks.Faces()})
	}
	return decks
}
