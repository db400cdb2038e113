package project

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/editor/gamekit"
	"github.com/mahsmith/mahsmith/gen/batch"
)

// A gameJob becomes a step once the campaign is baked, since it draws the faces of that.
type gameJob struct {
	*build
	section *section
	request gamekit.Request
}

func (b *build) addGame(s *section) {
	r := gamekit.Request{Request: b.lookOf(s), Title: s.doc.String(s.fields["title"])}
	for _, node := range s.items("only") {
		r.Parts = append(r.Parts, s.choiceAt(node, gamekit.Parts))
	}
	if s.Calendar != "" {
		r.Daily = files.Relative(s.out, s.Calendar)
	}
	if len(s.Campaigns) > 0 {
		r.Campaign = files.Relative(s.out, s.Campaigns[0])
	}
	b.games = append(b.games, &gameJob{b, s, r})
}

func (j *gameJob) prepare() {
	r := j.request
	r.Faces = gamekit.FacesOf(j.shippedDecks()...)
	inputs := []any{j.section.settings(), j.art(), r.Daily, r.Campaign, r.Faces, r.Sources()}
	out := j.section.out
	j.addStep(j.section, filepath.Clean(out), out, inputs, func(staging string, _ batch.Observer) error {
		r.Out = staging
		art := r.Tileset
		if art != nil && art.Check(r.Faces) != nil && art.Check(gamekit.FacesOf(j.project.Deck)) == nil {
			return fmt.Errorf("%w\nsome days or levels were dealt from another deck; if nobody has played them yet, "+
				"%s replaces them", art.Check(r.Faces), j.flagsToRebakeAll())
		}
		_, _, err := gamekit.Write(r)
		return err
	})
	j.steps[len(j.steps)-1].isSource = true
}

// shippedDecks are the same before a build and after it: those of the days to come, and of all that is baked.
func (b *build) shippedDecks() []*faces.Deck {
	decks := []*faces.Deck{}
	if b.calendar != nil {
		decks, _ = gamekit.DecksBefore(b.project.Calendar, b.RebakeDaysFrom) // its own job names any fault
		for _, track := range b.calendar.request.Schedule {
			for _, entry := range slices.AppendSeq(slices.Clone(track.Pool), maps.Values(track.Pins)) {
				decks = append(decks, entry.Deck)
			}
		}
	}
	for _, job := range b.campaigns[:min(len(b.campaigns), 1)] {
		if job.plan != nil && job.plan.Campaign != nil {
			for _, level := range job.plan.Campaign.Levels {
				decks = append(decks, level.Deck)
			}
		}
	}
	if len(decks) == 0 {
		return []*faces.Deck{b.project.Deck}
	}
	return decks
}

func (b *build) flagsToRebakeAll() string {
	var flags []string
	if len(b.campaigns) > 0 {
		flags = append(flags, "--rebake-from 1")
	}
	if b.calendar != nil {
		flags = append(flags, fmt.Sprint("--rebake-from ", b.calendar.request.First))
	}
	return strings.Join(flags, " ")
}
