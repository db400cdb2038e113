package project

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/record"
)

// A receipt sums up what a calendar or a campaign had shipped at the last build. It outlives the folder, its path
// and its table, so that a build can tell whether what it would bake is what players have.
type receipt struct {
	// NewDesigns says that some levels were not invented by invent.Request.FirstDesigns.
	NewDesigns bool `json:"new_designs,omitempty"`

	Levels int        `json:"levels,omitempty"`
	First  daily.Date `json:"first,omitempty"`
	Last   daily.Date `json:"last,omitempty"`
	Hash   string     `json:"hash"`

	Name     string   `json:"name,omitempty"`      // of a campaign
	Deals    int      `json:"deals,omitempty"`     // of a calendar
	KeyCheck string   `json:"key_check,omitempty"` // of a calendar
	Replaced []string `json:"replaced,omitempty"`  // hashes from before each change to what had shipped
	Served   string   `json:"served,omitempty"`    // with a record: a hash of the index or the pack made from it
}

const lostAdvice = "restore it, as from git, or give --force to start afresh"

// A held is a receipt with the path that the manifest keeps it under. The path is empty if there is no receipt.
type held struct {
	receipt
	path string
}

// calendarReceipt returns the calendar's receipt. It prefers the one at the given path but accepts any, since a project
// has only one calendar.
func (m *manifest) calendarReceipt(at string) (found held, isKnown bool) {
	for _, name := range slices.Sorted(maps.Keys(m.Receipts)) {
		if r := m.Receipts[name]; r.First != 0 && (name == at || !isKnown) {
			found, isKnown = held{r, name}, true
		}
	}
	return found, isKnown
}

// campaignReceipt finds a campaign's receipt by its path, and then by its name. An unnamed campaign with nothing in its
// folder inherits the receipt of one whose table has been removed, unless that one was retired in an earlier build and
// its folder still exists.
func (b *build) campaignReceipt(s *section) held {
	m := b.manifest
	if r := m.Receipts[b.nameOf(s.out)]; r.Levels > 0 {
		return held{r, b.nameOf(s.out)}
	}
	var orphan held
	for _, at := range slices.Sorted(maps.Keys(m.Receipts)) {
		r := m.Receipts[at]
		name := cmp.Or(r.Name, path.Base(at))
		isClaimed := func(other *section) bool {
			return other != s &&
				(b.nameOf(other.out) == at || other.name == name)
		}
		isRetired := !slices.Contains(m.Shipped["campaign"], at) && isBaked(b.pathOf(at), campaign.PackName)
		switch {
		case r.Levels == 0 || slices.ContainsFunc(b.project.sectionsOf("campaign"), isClaimed):
		case name == s.name:
			return held{r, at}
		case s.fields["name"] == nil && !isRetired && !isBaked(s.out, campaign.PackName):
			orphan = held{r, at}
		}
	}
	return orphan
}

func isBaked(dir, recordName string) bool { return files.Exists(filepath.Join(dir, recordName)) }

// checkMove refuses to start afresh just because "out" has changed.
func (b *build) checkMove(s *section, last held, recordName string) {
	if last.path != "" && !b.Force && isBaked(b.pathOf(last.path), recordName) && !isBaked(s.out, recordName) {
		b.fail(s.out, CodeMoved, "what [%s] has shipped is still in %s; move that folder here, or give --force to "+
			"start afresh", s.kind, last.path)
	}
}

// renew puts a receipt in the place of the last one.
func (b *build) renew(s *section, last held, next receipt, differences []record.Difference) {
	isReplaced := func(d record.Difference) bool { return d.Before != nil }
	next.Replaced = last.Replaced
	if last.Hash != "" && last.Hash != next.Hash && b.project.Record == "" &&
		(slices.ContainsFunc(differences, isReplaced) || b.changedOutside[s]) {
		next.Replaced = append(slices.Clone(last.Replaced), last.Hash)
	}
	next.Replaced = slices.DeleteFunc(slices.Clone(next.Replaced), func(hash string) bool { return hash == next.Hash })
	delete(b.next.Receipts, last.path)
	b.next.Receipts[b.nameOf(s.out)] = next
}

// noteOutsideChange reports a folder that another command has changed on purpose, without losing anything that was
// shipped.
func (b *build) noteOutsideChange(s *section) {
	b.changedOutside[s] = true
	b.failCheck(s.out, boards.Errorf(CodeStale, boards.Place{},
		"what has shipped here was changed outside a build, and is not what %s says", manifestName).
		WithHint("if that was meant, a build takes it as it is; if not, restore the folder"))
}

func hashOfLevels(levels []campaign.Level, count int) string {
	var deals []any
	for _, level := range levels[:min(count, len(levels))] {
		deals = append(deals, boards.Shape(level.Board.Tiles), level.Deal.Faces)
	}
	return hashOfValues(deals)
}

// isRecordWhole reports whether a record overrules the receipt. It does unless it holds less than the last build left,
// and even then if git has no more of it, as after a change of branch.
func isRecordWhole(dir string, entries, expected int) bool {
	return dir != "" && entries > 0 && (entries >= expected || record.HasAllCommitted(dir))
}

// checkReceipt refuses to put other levels in the place of shipped ones that the folder no longer has.
func (j *campaignJob) checkReceipt() {
	last, dir := j.last, cmp.Or(j.request.RecordDir, j.request.Dir)
	if last.path == "" || j.Force || j.manifest.wasMerged || j.folder.WasMerged() ||
		isRecordWhole(j.request.RecordDir, len(j.before), last.Levels) {
		return
	}
	there := j.folder.Campaign().Levels
	missing := last.Levels - len(j.before)
	switch hash := hashOfLevels(there, last.Levels); {
	case j.request.RebakeFrom == 1, missing <= 0 && (hash == last.Hash || len(there) < len(j.before)):
	case missing <= 0 && slices.Contains(last.Replaced, hash):
		j.fail(dir, CodeLost, "this is the campaign as it was before some of its levels were replaced; %s", lostAdvice)
	case missing <= 0:
		j.noteOutsideChange(j.section)
	case j.request.RebakeFrom > 0 && j.request.RebakeFrom <= len(j.before)+1:
	case j.plan.Campaign == nil:
		j.fail(dir, CodeLost,
			"%d of its shipped levels are missing; restore the folder, or see whether mahsmith build "+
				"gives them again", missing)
	case hashOfLevels(j.plan.Campaign.Levels, last.Levels) != last.Hash:
		advice := lostAdvice
		if last.path != j.nameOf(j.request.Dir) && j.section.fields["name"] == nil {
			advice += "; if this is another campaign than that of " + last.path + ", give it a name"
		}
		j.fail(dir, CodeLost, "its %d shipped levels are missing%s, and the project now gives others; %s",
			last.Levels, inPart(len(j.before)), advice)
	}
}

func inPart(present int) string {
	if present > 0 {
		return " in part"
	}
	return ""
}

// owesDays reports whether the calendar lacks some of the days that the last build left in it.
func (j *calendarJob) owesDays() bool {
	last, index := j.last, j.folder.Index()
	isRebaked := j.RebakeDaysFrom != 0 && j.RebakeDaysFrom <= max(last.First, index.Last+1)
	isShorter := index.First == 0 || index.First > last.First || index.Last < last.Last || len(j.before) < last.Deals
	return j.isHeldToReceipt() && isShorter && !isRebaked
}

func (j *calendarJob) isHeldToReceipt() bool {
	return j.last.path != "" && !j.isRecorded && !j.Force && !j.manifest.wasMerged && !j.folder.WasMerged()
}

func (j *calendarJob) hashOfDays(of receipt) string {
	return hashOfValues(j.folder.PageHashes(of.First, of.Last))
}

// checkReceipt refuses a calendar that does not hold the published days. If owedDays is set, some were missing, and a
// build has baked them again by now.
func (j *calendarJob) checkReceipt(owedDays bool) {
	last, dir := j.last, cmp.Or(j.request.RecordDir, j.request.Dir)
	if !j.isHeldToReceipt() {
		return
	}
	hash := j.hashOfDays(last.receipt)
	isOtherKey := last.KeyCheck != "" && last.KeyCheck != j.folder.Index().KeyCheck
	switch {
	case hash == last.Hash:
	case isOtherKey && len(j.before) > 0:
		j.fail(dir, CodeKey, "this calendar was baked with a different key than the one that has shipped; %s",
			lostAdvice)
	case owedDays && j.Check:
		j.fail(dir, CodeLost, "its days from %v to %v are published and missing%s; restore the folder, or see whether "+
			"mahsmith build gives them again", last.First, last.Last, inPart(len(j.before)))
	case owedDays:
		j.fail(dir, CodeLost, "its days from %v to %v are published and missing%s, and the project and its key now "+
			"give others; %s", last.First, last.Last, inPart(len(j.before)), lostAdvice)
	case j.RebakeDaysFrom != 0:
	case slices.Contains(last.Replaced, hash):
		j.fail(dir, CodeLost, "this is the calendar as it was before some of its days were rebaked; %s", lostAdvice)
	case last.KeyCheck == "" && !j.hasKey && !j.Check:
		j.fail(dir, CodeKey, "this calendar is not the one that %s records, and without the key there is no telling "+
			"whether it is this project's; %s", manifestName, lostAdvice)
	default:
		j.noteOutsideChange(j.section)
	}
}
