package project

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/editor/internal/watch"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
)

// Watch builds at once, and again whenever an input or the date changes, until ctx ends. Only the first build
// changes what has shipped.
func Watch(ctx context.Context, r Request, built func(*Report)) {
	inputs := read(r.File).inputs()
	look := func() watch.Sight {
		sight := sightOf(inputs)
		sight.State += time.Now().UTC().Format(time.DateOnly)
		return sight
	}
	watch.Run(ctx, look, func(string) {
		b := buildAll(ctx, r)
		found := b.project.inputs()
		for _, board := range b.used {
			if board.Source.File != "" {
				found = append(
					found,
					board.Source.File,
					files.Beside(filepath.Dir(board.Source.File), cmp.Or(board.Deck, "standard")),
				)
			}
		}
		if !b.OK { // it may not have got as far as the last one did
			found = append(found, inputs...)
		}
		inputs = slices.Compact(slices.Sorted(slices.Values(found)))
		if b.OK && !r.DryRun {
			r.RebakeDaysFrom, r.RebakeLevelsFrom, r.LevelEdits, r.Keep = 0, 0, LevelEdits{}, ""
		}
		built(b.Report)
	})
}

// inputs lists the files and folders that the project file names, whether or not they are there.
func (p *Project) inputs() []string {
	paths := slices.Concat([]string{p.File, p.keyFile, p.BoardsDir()}, p.artFiles())
	p.namedInputs(func(_, path string) { paths = append(paths, path) })
	for _, s := range p.sectionsOf("campaign") {
		home := s.campaignFolders().Home
		paths = append(paths, filepath.Join(home, campaign.ListName), filepath.Join(home, "boards"))
	}
	if p.Record != "" { // a pull may bring levels and days
		paths = append(paths, p.Record)
	}
	return paths
}

// BuildStamp returns a value that changes when a source, an output or the date does, so that a check is due again.
func (p *Project) BuildStamp() string {
	paths := slices.Concat(p.inputs(), p.Outputs(), []string{filepath.Join(p.Dir, manifestName)})
	for _, s := range p.sectionsOf("atlas") {
		paths = append(paths, strings.TrimSuffix(s.out, filepath.Ext(s.out))+".json")
	}
	return sightOf(paths).State + time.Now().UTC().Format(time.DateOnly)
}

// Stamp differs once the project file, its deck or its art has changed.
func (p *Project) Stamp() string {
	return sightOf(append([]string{p.File, p.path(p.top["deck"]), p.path(p.top["tileset"])}, p.artFiles()...)).State
}

// sightOf counts a file once however it is reached, and not at all if it is missing. So the state stays the same
// when a build only finds out more about where its inputs are.
func sightOf(paths []string) (sight watch.Sight) {
	var stamps []string
	note := func(path string, _ error) {
		sight.Dirs = append(sight.Dirs, filepath.Dir(path))
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			stamps = append(stamps, fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano()))
		}
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			sight.Dirs = append(sight.Dirs, path)
			files.Walk(path, note)
		} else {
			note(path, nil)
		}
	}
	stamps = slices.Compact(slices.Sorted(slices.Values(stamps)))
	sight.State = fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(stamps, ""))))
	sight.Dirs = slices.Compact(slices.Sorted(slices.Values(sight.Dirs)))
	sight.Entries = len(stamps) + len(sight.Dirs)
	return sight
}

// ShippedStamp differs once a build has changed the calendar or a campaign.
func (p *Project) ShippedStamp() string {
	var paths []string
	if p.Record != "" {
		paths = append(paths, filepath.Join(p.Record, campaignsFolder))
	}
	if p.Calendar != "" {
		paths = append(paths, filepath.Join(p.Calendar, daily.IndexName))
	}
	for _, dir := range p.Campaigns {
		paths = append(paths, filepath.Join(dir, campaign.PackName))
	}
	return sightOf(paths).State
}
