package editor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/record"
)

// This file runs the project's build for the pages: first as a dry run, and once that is approved for real.

// The stages of a job.
const (
	previewing = "previewing"
	previewed  = "previewed"
	building   = "building"
	built      = "built"
	stopped    = "stopped"
)

// A job is one preview with its build. All tabs see the same one.
type job struct {
	Serial   int    `json:"serial"`
	Stage    string `json:"stage"` // one of those above, or failed
	Activity string `json:"activity"`
	Done     int    `json:"done"`
	Total    int    `json:"total"`

	Replaced []string  `json:"replaced"` // levels and days that have shipped
	Added    []string  `json:"added"`
	Files    []string  `json:"files"`
	Findings []finding `json:"findings"`

	request project.Request
	changes []project.Change // that were previewed
	stamp   string           // of the disk when it began
	stop    context.CancelFunc
}

func (j *job) isRunning() bool { return j.Stage == previewing || j.Stage == building }

type builder struct {
	lock sync.Mutex
	job  job
}

func (b *builder) with(change func(*job)) job {
	b.lock.Lock()
	defer b.lock.Unlock()
	change(&b.job)
	return b.job
}

func (b *builder) latest() job { return b.with(func(*job) {}) }

type buildView struct {
	standing
	IsProject bool     `json:"is_project"`
	Calendar  bool     `json:"calendar"`
	Campaign  bool     `json:"campaign"`
	House     []string `json:"house"`
	Game      string   `json:"game"` // its address, once it is built
	Job       job      `json:"job"`
}

func (s *Server) buildView(*http.Request, nothing) (buildView, error) {
	st := s.settings.Load()
	v := buildView{
		standing: s.checker.latest(), IsProject: st.File != "" || st.fault != "", Job: s.builder.latest(),
		Calendar: st.Calendar != "", Campaign: len(st.Campaigns) > 0, House: wordsOnHouse(st.House),
		Game: st.gameAddress(),
	}
	// A build can fail where a check passes, as for want of the key.
	if v.Job.Stage == failed && v.Job.stamp == v.stamp && v.State == stale {
		v.State = failed
		v.Findings = slices.Concat(v.Job.Findings, v.Findings)
	}
	return v, nil
}

// A buildOrder is "preview", "build" or "stop". The last two name their job, so that a stale tab starts nothing.
type buildOrder struct {
	Do       string
	Serial   int
	Campaign string
	Retunes  []int
	Keep     record.Side
	DaysFrom daily.Date `json:"days_from"`
}

func (s *Server) orderBuild(r *http.Request, order buildOrder) (v buildView, err error) {
	file := s.projectFile()
	if file == "" {
		return v, project.ErrNoProject
	}
	s.builder.with(func(j *job) {
		switch {
		case order.Do == "preview" && !j.isRunning():
			*j = job{Serial: j.Serial + 1, request: project.Request{
				File: file, Key: os.Getenv(project.KeyVariable), Campaign: order.Campaign, Keep: order.Keep,
				RebakeDaysFrom: order.DaysFrom, LevelEdits: project.LevelEdits{Retunes: order.Retunes},
			}}
			s.start(j, previewing)
		case order.Do == "preview": // the page joins the one that runs
		case order.Serial != j.Serial:
			err = errors.New("another build has been started since")
		case order.Do == "build" && j.Stage == previewed:
			s.start(j, building)
		case order.Do == "stop" && j.isRunning():
			j.stop()
		}
	})
	if err != nil {
		return v, err
	}
	s.changes.nudge()
	return s.buildView(r, nothing{})
}

// start runs a stage of a job in the background. The caller holds the builder's lock.
func (s *Server) start(j *job, stage string) {
	ctx, stop := context.WithCancel(s.life)
	j.Stage, j.stop, j.stamp = stage, stop, s.buildStamp()
	j.Activity, j.Done, j.Total = "", 0, 0
	request, approved := j.request, j.changes
	request.DryRun = stage == previewing
	request.Approve = func(report *project.Report) error { return checkApproved(report.Changes, approved) }
	request.Progress = func(activity string, done, total int) {
		s.builder.with(func(j *job) { j.Activity, j.Done, j.Total = activity, done, total })
	}
	go func() {
		defer stop()
		report := project.Build(ctx, request)
		s.builder.with(func(j *job) { s.finish(j, report, ctx.Err() != nil) })
		s.checker.ask()
		s.changes.nudge()
	}()
}

// checkApproved refuses to ship or replace any level or day that the preview did not show.
func checkApproved(changes, approved []project.Change) error {
	for _, change := range changes {
		entry, fate := change.Before, "replaced"
		if entry == nil {
			entry, fate = change.After, "shipped"
		}
		isIt := func(other project.Change) bool {
			if change.Before != nil {
				return other.Before != nil && *other.Before == *change.Before && other.Campaign == change.Campaign
			}
			return other.After != nil && *other.After == *change.After && other.Campaign == change.Campaign
		}
		if !slices.ContainsFunc(approved, isIt) {
			return fmt.Errorf("the project has changed since the preview, and %s would be %s without your having "+
				"seen it; nothing was written, so build again", record.Runs([]record.Entry{*entry}), fate)
		}
	}
	return nil
}

func (s *Server) finish(j *job, report *project.Report, wasStopped bool) {
	j.Findings = s.findingsOf(report)
	slices.SortStableFunc(j.Findings, func(a, b finding) int { return cmp.Compare(a.Severity, b.Severity) })
	switch {
	case wasStopped && (!report.OK || j.Stage == previewing):
		j.Stage, j.Findings = stopped, nil
		return
	case !report.OK:
		j.Stage = failed
		return
	case j.Stage == building:
		j.Stage = built
	default:
		j.Stage = previewed
	}
	j.changes = report.Changes
	var replaced, added project.Report
	for _, change := range report.Changes {
		if change.Before == nil {
			added.Changes = append(added.Changes, change)
		} else {
			replaced.Changes = append(replaced.Changes, change)
		}
	}
	j.Replaced, j.Added, j.Files = replaced.Preview(), added.Preview(), nil
	for _, file := range report.Files {
		j.Files = append(j.Files, files.Relative(s.dir, file.Path)+": "+file.How)
	}
	j.Findings = slices.DeleteFunc(j.Findings, func(f finding) bool { return f.Severity == boards.Error })
}
