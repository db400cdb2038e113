package project

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/dealdoc"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/render"
	"github.com/mahsmith/mahsmith/validate"
)

// A campaignJob keeps its own record of what is shipped. Only its pictures are a step.
type campaignJob struct {
	*build
	section *section
	request campaign.Request
	look    render.Request
	plan    *campaign.Plan
}

func (b *build) addCampaign(s *section) {
	dealing := maps.Clone(s.fields)
	delete(dealing, "win_rate") // here it is a ramp
	options := dealdoc.Options(s.doc, dealing)
	s.deckAt(s.fields["deck"]) // for its faults
	recipe := campaign.Recipe{
		Levels:      s.number("levels", 1, campaign.MostLevels),
		Tiles:       tomldoc.Parsed(s.doc, s.fields["tiles"], campaign.ParseTiles),
		WinRate:     tomldoc.Parsed(s.doc, s.fields["win_rate"], campaign.ParseWinRate),
		Breathers:   s.number("breathers", 0, campaign.MostLevels),
		Frame:       tomldoc.Parsed(s.doc, s.fields["frame"], invent.ParseFrame),
		Seed:        s.seed(),
		Category:    s.doc.String(s.fields["category"]),
		Reading:     s.reading,
		Invent:      s.flag("invent"),
		House:       s.House,
		Deck:        faces.NameFrom(s.out, s.Dir, s.doc.String(s.fields["deck"])),
		DefaultDeck: faces.NameFrom(s.out, s.Dir, s.doc.String(s.top["deck"])),
		Player:      options.Player,
		Fair:        options.Fair,
		Depth:       options.Depth,
		Apart:       options.Apart,
		Dealer:      options.Dealer,
		Blockers:    s.flag("blockers"),
		NoSolutions: s.choice("solutions", "inline", "none") == "none",
		Flat:        s.flag("flat"),
	}
	names := s.names(s.fields["boards"])
	if names == nil && recipe.Category != "" {
		names = s.boardNames
	}
	for _, name := range names {
		recipe.Boards = append(recipe.Boards, load.NameFrom(s.out, s.Dir, name))
	}
	if len(names) > 0 {
		b.boardsOf(s)
	}
	if s.doc.Err() == nil {
		s.doc.Must(s.node, recipe.Check())
	}
	b.campaigns = append(b.campaigns, &campaignJob{build: b, section: s, look: b.lookOf(s), request: campaign.Request{
		Dir:        s.out,
		Recipe:     recipe,
		RebakeFrom: b.RebakeLevelsFrom,
		DryRun:     b.Check,
		Jobs:       b.Jobs,
		Progress:   b.progress("baking levels"),
	}})
}

func (j *campaignJob) prepare(ctx context.Context) {
	dir := j.request.Dir
	var err error
	j.plan, err = campaign.Prepare(ctx, j.request)
	if fault, inList := errors.AsType[*campaign.ListError](err); inList {
		j.add(fault.File, boards.Diagnose(fault.Err))
	} else if err != nil {
		j.failWith(dir, CodeShippedLevel, err)
	} else {
		j.judge()
	}
	if err != nil || j.plan.Campaign == nil {
		j.addStep(j.section, filepath.Join(dir, "grid.png"), dir, nil, nil)
		return
	}
	c := j.plan.Campaign
	settings := j.section.settings()
	inputs := []any{settings["size"], settings["background"], settings["max_texture"], j.art(), c.Player}
	for _, level := range c.Levels {
		inputs = append(inputs, j.section.drawnOf(level.Board, nil), level.WinRate, level.Measured())
	}
	j.addStep(j.section, filepath.Join(dir, "grid.png"), dir, inputs, func(staging string, o batch.Observer) error {
		j.look.Out, j.look.Observer = staging, o
		_, err := render.WriteCampaign(j.look, c)
		return err
	})
}

func (j *campaignJob) judge() {
	dir := j.request.Dir
	for _, warning := range j.plan.Warnings {
		j.warn(dir, CodeOutput, "%s", warning)
	}
	for _, drift := range j.plan.Drift {
		j.lapse(dir, boards.Errorf(CodeShippedLevel, boards.Place{}, "%s", drift))
	}
	for _, level := range j.plan.Changed {
		if j.Check {
			j.fail(dir, CodeShippedLevel, "level %d is shipped, and a build would change it, since its line in %s has",
				level, campaign.ListName)
		}
	}
	if j.plan.Campaign != nil {
		j.judgeShapes()
	}
	if !j.Check {
		return
	}
	if len(j.plan.Added) > 0 {
		j.fail(dir, CodeMissing, "it lacks %s; run mahsmith build", spell.Count(len(j.plan.Added), "level"))
	}
	for _, path := range j.plan.Stale() {
		if files.Exists(path) {
			j.fail(path, CodeStale, "it is not what the shipped levels and the project give; run mahsmith build")
		} else {
			j.fail(path, CodeMissing, "it is missing; run mahsmith build")
		}
	}
}

// judgeShapes can't stop a build, since a shipped level stays whatever rules come later.
func (j *campaignJob) judgeShapes() {
	var twins map[*boards.Board]boards.Diagnostic
	if !j.project.allowsTwins {
		twins = validate.NearTwins(j.plan.Campaign.Boards())
	}
	for _, level := range j.plan.Campaign.Levels {
		found := validate.Options{House: j.project.House}.Board(level.Board).Diagnostics
		found = slices.DeleteFunc(found, func(d boards.Diagnostic) bool { return d.Code != boards.CodeHouseRule })
		if twin, isNear := twins[level.Board]; isNear {
			found = append(found, twin)
		}
		for _, d := range found {
			d.Message = fmt.Sprintf("level %d: %s", level.Number, d.Message)
			j.lapse(j.request.Dir, d)
		}
	}
}

func (j *campaignJob) write() error {
	if err := j.plan.Write(); err != nil {
		return err
	}
	j.NewLevels += len(j.plan.Added) + len(j.plan.Changed)
	for _, path := range j.plan.Stale() {
		if files.Exists(path) {
			j.Written = append(j.Written, filepath.ToSlash(path))
		} else {
			j.Removed = append(j.Removed, filepath.ToSlash(path))
		}
	}
	return nil
}
