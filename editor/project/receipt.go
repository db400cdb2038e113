package project

import (
	"os"
	"path/filepath"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
)

// A receipt sums up what a calendar or a campaign has shipped. It outlives the folder, so that a clean build can
// tell whether it gives the same again.
type receipt struct {
	Levels int        `json:"levels,omitempty"`
	First  daily.Date `json:"first,omitempty"`
	Last   daily.Date `json:"last,omitempty"`
	Hash   string     `json:"hash"`
}

const lostAdvice = "restore the folder, as from git, or give --force to start afresh"

func receiptOfLevels(levels []campaign.Level) receipt {
	var deals []any
	for _, level := range levels {
		deals = append(deals, boards.Shape(level.Board.Tiles), level.Deal.Faces)
	}
	return receipt{Levels: len(levels), Hash: hashOfValues(deals)}
}

// receiptOfDays leaves out the thumbnails, which another tileset or processor may draw differently.
func receiptOfDays(index *daily.Index) receipt {
	var hashes []string
	for _, file := range index.Files {
		if filepath.Ext(file.Path) != ".png" {
			hashes = append(hashes, file.SHA256)
		}
	}
	return receipt{First: index.First, Last: index.Last, Hash: hashOfValues(hashes)}
}

// receipts are those of the folders as this build has left them.
func (b *build) receipts() map[string]receipt {
	all := map[string]receipt{}
	for _, job := range b.campaigns {
		all[b.nameOf(job.request.Dir)] = receiptOfLevels(job.plan.Campaign.Levels)
	}
	if b.calendar == nil {
		return all
	}
	if index, err := daily.ReadIndex(b.calendar.request.Dir); err == nil {
		all[b.nameOf(b.calendar.request.Dir)] = receiptOfDays(index)
	}
	return all
}

// checkLost refuses to put other levels in the place of shipped ones whose folder has gone.
func (j *campaignJob) checkLost(m *manifest) {
	dir := j.request.Dir
	shipped, isKnown := m.Receipts[j.nameOf(dir)]
	if !isKnown || j.Force || j.RebakeLevelsFrom == 1 || files.Exists(filepath.Join(dir, campaign.LockName)) {
		return
	}
	levels := j.plan.Campaign.Levels
	if receiptOfLevels(levels[:min(shipped.Levels, len(levels))]) != shipped {
		j.fail(dir, CodeLost, "its %d shipped levels are missing, and the project now gives others; %s",
			shipped.Levels, lostAdvice)
	}
}

// recall has a calendar whose folder has gone cover its published days again.
func (j *calendarJob) recall(m *manifest) {
	j.index, _ = daily.ReadIndex(j.request.Dir) // another build may have had its turn meanwhile
	published, isKnown := m.Receipts[j.nameOf(j.request.Dir)]
	isRebaked := j.RebakeDaysFrom != 0 && j.RebakeDaysFrom <= published.First
	if j.index != nil || !isKnown || j.Force || isRebaked {
		return
	}
	j.lost = &published
	j.request.First = min(j.request.First, published.First)
	j.request.Last = max(j.request.Last, published.Last)
}

// checkLost bakes those days in a scratch folder, and refuses to go on unless they are the published ones.
func (j *calendarJob) checkLost(scratch string) {
	if j.lost == nil || !j.hasKey {
		return
	}
	defer os.RemoveAll(scratch)
	trial := j.request
	trial.Dir = filepath.Join(scratch, "days")
	trial.SolutionsDir = filepath.Join(scratch, "solutions")
	trial.First, trial.Last = j.lost.First, j.lost.Last
	result, err := daily.Bake(trial)
	if err != nil {
		j.failWith(j.request.Dir, CodeOutput, err)
	} else if receiptOfDays(result.Index) != *j.lost {
		j.fail(j.request.Dir, CodeLost,
			"its days from %v to %v are published and missing, and the project and its key now give others; %s",
			j.lost.First, j.lost.Last, lostAdvice)
	}
}
