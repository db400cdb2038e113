package project

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

// A Campaign is one campaign of a project, to be built without the other outputs.
type Campaign struct {
	Home string // has its level list and its report

	file, name string
	overrides  campaign.Overrides
	pictures   recipe.Given
}

// CampaignAt finds the project whose campaign is served from dir, so that `mahsmith campaign` can work on it as a build
// does. If the project has no record and options are given, it reports false, and the folder is baked by itself.
func CampaignAt(dir string, overrides campaign.Overrides, pictures recipe.Given) (*Campaign, bool) {
	existing := dir
	for _, err := os.Stat(existing); err != nil && filepath.Dir(existing) != existing; _, err = os.Stat(existing) {
		existing = filepath.Dir(existing)
	}
	hasOptions := len(overrides.Given)+len(overrides.Boards)+len(pictures) > 0
	for _, from := range []string{existing, "."} {
		file, err := Find(from)
		if err != nil || filepath.Base(file) != FileName {
			continue
		}
		p := read(file)
		for _, s := range p.sectionsOf("campaign") {
			isUsable := p.Record != "" || !hasOptions && p.doc.Err() == nil
			if isUsable && s.out != "" && placeOf(s.out) == placeOf(dir) {
				return &Campaign{s.campaignFolders().Home, file, s.name, overrides, pictures}, true
			}
		}
	}
	return nil, false
}

// Build builds this campaign alone, with the request's level edits, jobs and progress. It returns an error only for a
// bad option; other faults are in the report.
func (c *Campaign) Build(ctx context.Context, r Request) (*Report, *campaign.Plan, error) {
	r.File, r.Campaign = c.file, c.name
	b := newBuild(r)
	defer b.change.Unlock()
	b.isPartial = true
	if b.project.doc.Err() == nil {
		b.readOwnBoards()
		for _, s := range b.project.sectionsOf("campaign") {
			b.addCampaign(s)
		}
	}
	b.reportDocument()
	i := slices.IndexFunc(b.campaigns, func(j *campaignJob) bool { return j.section.name == c.name })
	if !b.OK || i < 0 {
		b.giveEdits()
		return b.Report, nil, nil
	}
	j := b.campaigns[i]
	var err error
	j.request.Recipe, err = j.request.With(c.overrides, c.Home)
	if err == nil {
		err = render.CampaignSettings.Apply(&j.look, c.pictures, ".")
	}
	if err != nil {
		return nil, nil, err
	}
	b.giveEdits()
	b.run(ctx)
	return b.Report, j.plan, nil
}
