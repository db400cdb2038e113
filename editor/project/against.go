package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/record"
)

// checkAgainst fails for each level and day that another checkout has shipped, and that this one lacks or has
// changed.
func (b *build) checkAgainst() {
	base, err := b.readBase()
	if err != nil {
		b.failWith(b.Against, CodeChanged, err)
		return
	}
	change := record.NewChange(base.Dir)
	for _, s := range base.sectionsOf("campaign") {
		folder, err := campaign.Open(s.campaignFolders(), change)
		if err != nil {
			b.failWith(s.out, CodeChanged, err)
			continue
		}
		i := slices.IndexFunc(b.campaigns, func(j *campaignJob) bool { return j.section.name == s.name })
		if i < 0 {
			i = slices.IndexFunc(b.campaigns, func(j *campaignJob) bool {
				return b.nameOf(j.section.out) == files.Relative(base.Dir, s.out)
			})
		}
		switch {
		case i < 0:
			b.reportChanged(b.File, "the campaign "+s.name+": ", folder.Entries(), nil)
		case b.campaigns[i].folder != nil:
			b.reportChanged(b.campaigns[i].section.out, "", folder.Entries(), b.campaigns[i].before)
		}
	}
	for _, s := range base.sectionsOf("daily") {
		folder, err := daily.Open(s.calendarFolders(), change)
		switch {
		case err != nil:
			b.failWith(s.out, CodeChanged, err)
		case b.calendar == nil:
			b.reportChanged(b.File, "the calendar: ", folder.Entries(), nil)
		case b.calendar.folder != nil:
			b.reportChanged(b.calendar.section.out, "", folder.Entries(), b.calendar.before)
		}
	}
}

// readBase finds the project in the other checkout: directly in that folder, or at the path that this project has in
// its own repository. It never looks above the folder, where it might find this very project.
func (b *build) readBase() (*Project, error) {
	name := filepath.Base(b.File)
	places := []string{b.Against, filepath.Join(b.Against, name)}
	for dir := record.RealPath(b.project.Dir); filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			places = append(places, filepath.Join(b.Against, files.Relative(dir, record.RealPath(b.File))))
			break
		}
	}
	i := slices.IndexFunc(places, files.Exists)
	switch {
	case i < 0:
		return nil, fmt.Errorf("there is no %s here to compare with; give a checkout of the base branch", name)
	case placeOf(places[i]) == placeOf(b.File):
		return nil, fmt.Errorf("this is the project itself; give a checkout of the base branch")
	}
	base, err := Read(places[i])
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return base, nil
}

func (b *build) reportChanged(file, prefix string, shipped, now []record.Entry) {
	var gone []record.Entry
	for _, d := range record.Compare(shipped, now) {
		switch {
		case d.Before == nil:
		case d.After == nil:
			gone = append(gone, *d.Before)
		default:
			b.fail(file, CodeChanged, "%v has shipped in %s, and here it has %s", d.Before, b.Against, d.How())
		}
	}
	if gone != nil {
		b.fail(file, CodeChanged, "%s%s shipped in %s, and can't be found here", prefix, record.Runs(gone), b.Against)
	}
}
