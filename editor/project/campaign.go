package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/record"
	"github.com/mahsmith/mahsmith/render"
	"github.com/mahsmith/mahsmith/validate"
)

const (
	campaignsFolder = "campaigns"
	reportName      = "report.html"
	wouldChange     = "a build would change it"
)

// A campaignJob bakes the levels that a campaign lacks. The baking is not a build step, though its pictures are.
type campaignJob struct {
	*build
	section     *section
	request     campaign.Request
	look        render.Settings
	title       string
	from, until daily.Date

	folder *campaign.Folder
	last   held
	before []record.Entry
	plan   *campaign.Plan
}

// nameCampaigns names each campaign that has no name after its folder, and refuses duplicates. Without a record, a name
// is used only to select a campaign.
func (p *Project) nameCampaigns() {
	all := p.sectionsOf("campaign")
	for _, s := range all {
		s.name = cmp.Or(p.doc.String(s.fields["name"]), boards.SafeID(filepath.Base(s.out)))
	}
	for i, s := range all {
		isNamesake := func(other *section) bool { return strings.EqualFold(other.name, s.name) }
		switch {
		case s.name != boards.SafeID(s.name):
			p.doc.Wants(s.fields["name"],
				fmt.Sprintf("a name that a folder can have, such as %q", boards.SafeID(s.name)))
		case !slices.ContainsFunc(all[:i], isNamesake):
		case p.Record == "" && s.fields["name"] == nil:
			s.name = boards.SafeID(p.doc.String(s.fields["out"]))
		default:
			p.doc.Refuse(cmp.Or(s.fields["name"], s.node), "an earlier campaign is called %q too; give this one a name",
				s.name)
		}
	}
}

// campaignFolders returns a request in which only the campaign's folders are set.
func (s *section) campaignFolders() campaign.Request {
	if s.Record == "" {
		return campaign.Request{Dir: s.out, Home: s.out}
	}
	return campaign.Request{
		Dir:       s.out,
		Home:      filepath.Join(s.Dir, campaignsFolder, s.name),
		RecordDir: filepath.Join(s.Record, campaignsFolder, s.name),
	}
}

// ReadCampaign returns the levels that one of Campaigns has shipped, or campaign.ErrNoCampaign.
func (p *Project) ReadCampaign(index int) (*campaign.Campaign, error) {
	s := p.sectionsOf("campaign")[index]
	c, err := s.readCampaign()
	if err == nil {
		c.Command = s.buildCommand()
	}
	return c, err
}

// buildCommand is the one that changes a campaign's levels.
func (s *section) buildCommand() string {
	if len(s.sectionsOf("campaign")) > 1 {
		return "mahsmith build --campaign " + s.name
	}
	return "mahsmith build"
}

func (s *section) readCampaign() (*campaign.Campaign, error) {
	if s.Record == "" {
		return campaign.Read(s.out)
	}
	folder, err := campaign.Open(s.campaignFolders(), record.NewChange(s.Dir))
	if err != nil {
		return nil, err
	}
	if folder.Entries() == nil {
		return nil, campaign.ErrNoCampaign
	}
	return folder.Campaign(), nil
}

func (b *build) addCampaign(s *section) {
	j := &campaignJob{
		build:   b,
		section: s,
		request: s.campaignFolders(),
		look:    s.pictureSettings(render.CampaignSettings),
		title:   s.doc.String(s.fields["title"]),
		from:    s.date("from"),
		until:   s.date("until"),
	}
	b.campaigns = append(b.campaigns, j)
	if j.until != 0 && j.until < j.from {
		s.doc.Refuse(s.fields["until"], "the campaign would end before it begins on %v", j.from)
	}
	r := &j.request
	r.Keep, r.Force, r.DryRun, r.Tidy = b.Keep, b.Force, b.Check, true
	r.Jobs, r.Progress = b.Jobs, b.progress("baking levels")
	r.ReadPicture = render.ReadSilhouette
	r.Reading, r.House = s.reading, s.House
	names := s.names(s.fields["boards"])
	category := s.doc.String(s.fields["category"])
	isOfCategory := func(board *boards.Board) bool { return strings.EqualFold(board.Category, category) }
	if names == nil && category != "" && slices.ContainsFunc(b.own, isOfCategory) {
		names = s.boardNames
	}
	for _, name := range names {
		r.Boards = append(r.Boards, load.NameFrom(r.Home, s.Dir, name))
	}
	if len(names) > 0 {
		b.boardsOf(s)
	}
	campaign.Options.Read(&r.Recipe, s.doc, s.fields, s.Dir)
	s.deckAt(s.fields["deck"]) // called only to report its errors
	r.Deck = faces.NameFrom(r.Home, s.Dir, r.Deck)
	r.Results = campaign.PathFrom(r.Home, s.Dir, r.Results)
	r.Pictures = campaign.PathFrom(r.Home, s.Dir, r.Pictures)
	r.DefaultDeck = faces.NameFrom(r.Home, s.Dir, s.doc.String(s.top["deck"]))
	if s.doc.Err() == nil {
		s.doc.Must(s.node, r.Check())
	}
}

// giveEdits hands the request's changes of levels to the one campaign that they are for.
func (b *build) giveEdits() {
	var names []string
	for _, j := range b.campaigns {
		names = append(names, j.section.name)
	}
	chosen := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, b.Campaign) })
	switch {
	case b.Campaign != "" && chosen < 0:
		b.fail(b.File, CodeCampaign, "there is no campaign %q; the project has %s", b.Campaign,
			cmp.Or(spell.List(names, "and"), "none"))
	case b.HasNoEdits() && b.RebakeLevelsFrom == 0:
	case names == nil && b.HasNoEdits():
		b.warn(b.File, CodeCampaign, "--rebake-from has no effect: the project has no [campaign]")
	case names == nil:
		b.fail(b.File, CodeCampaign, "the project has no [campaign], so it has no levels to change")
	case chosen < 0 && len(names) > 1:
		b.fail(b.File, CodeCampaign,
			"the project has the campaigns %s; say whose levels are meant, as in --campaign %s",
			spell.List(names, "and"), names[0])
	default:
		r := &b.campaigns[max(chosen, 0)].request
		r.RebakeFrom = b.RebakeLevelsFrom
		r.Retunes, r.Rerolls, r.Swaps = b.Retunes, b.Rerolls, b.Swaps
		r.Pins = campaign.PinsFrom(r.Home, b.Pins)
	}
}

func (j *campaignJob) open() {
	j.last = j.campaignReceipt(j.section)
	j.request.ServedHash = j.last.Served
	j.request.Names = j.levelNames(j.section.name)
	var err error
	j.folder, err = campaign.Open(j.request, j.change)
	if err != nil {
		j.failToOpen(j.request.Dir, CodeShippedLevel, err)
		return
	}
	j.before = j.folder.Entries()
	if j.project.Record == "" {
		j.checkMove(j.section, j.last, campaign.PackName)
	} else if j.before == nil {
		j.checkRename()
	}
}

// checkRename refuses to start a campaign afresh when it seems only to have been renamed. That happens when it takes
// its name from its folder, and the folder has changed.
func (j *campaignJob) checkRename() {
	recorded, _ := os.ReadDir(filepath.Dir(j.request.RecordDir)) // a new project has none
	for _, folder := range recorded {
		isClaimed := func(s *section) bool { return s.name == folder.Name() }
		isSamePlace := j.last.path == j.nameOf(j.request.Dir) && j.last.Name == folder.Name()
		if folder.IsDir() && !j.Force && (j.section.fields["name"] == nil || isSamePlace) &&
			!slices.ContainsFunc(j.project.sectionsOf("campaign"), isClaimed) {
			j.fail(j.request.Dir, CodeMoved,
				"the record has levels of a campaign %q, and none of %q; if they are one, "+
					"set name = %[1]q, and if not, give this one a name and a folder of its own", folder.Name(),
				j.section.name)
		}
	}
}

// levels returns the planned levels, or the shipped ones if there is no plan.
func (j *campaignJob) levels() []campaign.Level {
	switch {
	case j.plan != nil && j.plan.Campaign != nil:
		return j.plan.Campaign.Levels
	case j.folder != nil:
		return j.folder.Campaign().Levels
	}
	return nil
}

func (j *campaignJob) stage(ctx context.Context) {
	var others []*boards.Board
	for _, other := range j.campaigns {
		if other != j {
			others = append(others, (&campaign.Campaign{Levels: other.levels()}).Boards()...)
		}
	}
	isRestoring := j.last.Levels > len(j.before) && !j.Force && j.request.RebakeFrom == 0
	hasNewDesigns := j.last.NewDesigns || !isRestoring
	if !hasNewDesigns {
		j.folder.UseFirstDesigns()
	}
	plan, err := j.folder.Stage(ctx, others)
	if err != nil {
		j.failToOpen(j.request.Dir, CodeShippedLevel, err)
		j.addPictures(nil)
		return
	}
	j.plan = plan
	j.checkReceipt()
	j.judge()
	j.addPictures(plan.Campaign)
	if plan.Campaign == nil {
		return
	}
	j.NewLevels += len(plan.Added) + len(plan.Changed)
	next := receipt{Levels: len(plan.Entries), Name: j.section.name}
	next.NewDesigns = j.last.NewDesigns || hasNewDesigns && len(plan.Added)+len(plan.Changed) > 0
	next.Hash = hashOfLevels(plan.Campaign.Levels, next.Levels)
	if j.project.Record != "" {
		next.Served = j.change.HashAfter(filepath.Join(j.request.Dir, campaign.PackName))
	}
	differences := record.Compare(j.before, plan.Entries)
	j.noteChanges(j.section.name, differences)
	j.renew(j.section, j.last, next, differences)
}

// failToOpen reports why a campaign or a calendar could not be opened. An error in the level list gets its position,
// and a merge conflict gets its own code and the command that resolves it.
func (b *build) failToOpen(dir string, code boards.Code, err error) {
	if fault, inList := errors.AsType[*campaign.ListError](err); inList {
		b.add(fault.File, boards.Diagnose(fault.Err))
	} else if clash, isClash := errors.AsType[*record.ClashError](err); isClash {
		found := boards.Errorf(CodeConflict, boards.Place{}, "two versions have shipped of %s",
			record.Runs(clash.Entries))
		b.add(dir, found.WithHint("mahsmith build --keep ours takes this branch's, and --keep theirs the other's; "+
			"no board is lost"))
	} else {
		b.failWith(dir, code, err)
	}
}

func (j *campaignJob) addPictures(c *campaign.Campaign) {
	dir := j.request.Dir
	shown := filepath.Join(dir, "grid.png")
	if c == nil {
		j.addStep(j.section, shown, dir, nil, nil)
		return
	}
	settings := j.section.settings()
	inputs := []any{settings["size"], settings["background"], settings["max_texture"], j.section.art.hash(), c.Player}
	for _, level := range c.Levels {
		inputs = append(inputs, j.section.drawnOf(level.Board, nil), level.WinRate, level.Measured())
	}
	if j.project.Record != "" {
		inputs = append(inputs, j.section.name)
	}
	c.Command = j.section.buildCommand()
	if c.Fit != nil {
		inputs = append(inputs, *c.Fit, c.Command)
	}
	s := j.addStep(j.section, shown, dir, inputs, func(staging string, o batch.Observer) error {
		r := j.look.Request()
		r.Out, r.Observer, r.Jobs = staging, o, j.Jobs
		_, err := render.WriteCampaign(r, c)
		return err
	})
	s.elsewhere = map[string]string{reportName: filepath.Join(j.request.Home, reportName)}
}

func (j *campaignJob) judge() {
	dir := j.request.Dir
	for _, warning := range j.plan.Warnings {
		j.warn(dir, CodeOutput, "%s", warning)
	}
	if j.plan.IsRefitted && j.plan.Campaign != nil {
		j.Fits = append(j.Fits, fmt.Sprint(j.section.name, ": ", j.plan.Campaign.Fit))
	}
	for _, drift := range j.plan.Drift {
		j.failCheck(dir, boards.Errorf(CodeShippedLevel, boards.Place{}, "%s", drift))
	}
	if !j.Check {
		return
	}
	for _, level := range j.plan.Changed {
		j.fail(dir, CodeShippedLevel, "level %d is shipped, and %s, since its line in %s has changed",
			level, wouldChange, campaign.ListName)
	}
	if len(j.plan.Added) > 0 {
		j.fail(dir, CodeMissing, "it lacks %s; run mahsmith build", spell.Count(len(j.plan.Added), "level"))
	}
}

// judgeLevels checks the levels against the house rules, and for near twins across all campaigns. Its findings fail
// only a check, since a shipped level stays whatever rules come later. A board that is being pinned must meet them now.
func (b *build) judgeLevels() {
	type owner struct {
		job    *campaignJob
		number int
	}
	var list []*boards.Board
	var owners []owner
	for _, j := range b.campaigns {
		for _, level := range j.levels() {
			board := new(*level.Board)
			board.ID = fmt.Sprintf("level %d of %s (%s)", level.Number, j.section.name, board.ID)
			list = append(list, board)
			owners = append(owners, owner{j, level.Number})
		}
	}
	twins := b.nearTwins("level", list)
	for i, board := range list {
		job, number := owners[i].job, owners[i].number
		found := validate.Options{House: b.project.House}.Board(board).Diagnostics
		found = slices.DeleteFunc(found, func(d boards.Diagnostic) bool { return d.Code != boards.CodeHouseRule })
		if twin, isNear := twins[board]; isNear {
			found = append(found, twin.WithHint("%s --reroll %d gives it another board; if it is pinned, use --pin",
				job.section.buildCommand(), number))
		}
		for _, d := range found {
			d.Message = fmt.Sprintf("level %d: %s", number, d.Message)
			if job.request.Pins[number] != "" && d.Code == boards.CodeHouseRule {
				d.Severity = boards.Error
				b.add(job.request.Dir, d.WithHint("pin another board, or change [house]"))
			} else {
				b.failCheck(job.request.Dir, d)
			}
		}
	}
}
