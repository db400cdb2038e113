package project

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/gen/batch"
)

// revision is part of every step's inputs. Raising it has every project drawn again, for a release that draws
// differently.
const revision = 1

const editedSource = `it has been edited; to keep the game as your own, set only = "module" in [game], ` +
	"or build with --force to overwrite it"

// A step makes some files that depend on its inputs alone.
type step struct {
	section *section
	name    string
	shown   string // the path that stands for it in messages
	inputs  string // a hash
	dir     string // where its files go
	// make writes the files into a staging folder. It is nil if they can't be known without baking.
	make func(staging string, o batch.Observer) error

	isSource  bool              // people may edit its files, and a build must not lose the edits
	elsewhere map[string]string // the paths of those that do not go into dir, by name

	staged   map[string]string // paths, by name
	findings Report
}

func (b *build) addStep(s *section, shown, dir string, inputs []any, write func(string, batch.Observer) error) *step {
	b.steps = append(b.steps, &step{
		section: s,
		name:    s.kind + " " + b.nameOf(shown),
		shown:   shown,
		inputs:  hashOfValues(revision, inputs),
		dir:     dir,
		make:    write,
	})
	return b.steps[len(b.steps)-1]
}

// nameOf is a path as the manifest has it, and pathOf the reverse.
func (b *build) nameOf(path string) string { return files.Relative(b.project.Dir, path) }
func (b *build) pathOf(name string) string { return files.Beside(b.project.Dir, name) }

func (b *build) hashOf(path string) string { return short(b.change.HashOf(path)) }

func (b *build) isFresh(s *step) bool {
	last := b.manifest.Steps[s.name]
	for name, hash := range last.Files {
		if b.hashOf(b.pathOf(name)) != hash {
			return false
		}
	}
	return len(last.Files) > 0 && last.Inputs == s.inputs
}

const advice = "; run mahsmith build"

// reportStale reports missing, stale and orphaned outputs. It compares only hashes, so that a check draws nothing.
func (b *build) reportStale() {
	m := b.manifest
	orphans := m.owned()
	for _, s := range b.steps {
		last := m.Steps[s.name]
		switch {
		case len(last.Files) == 0:
			b.fail(s.shown, CodeMissing, "it has not been built"+advice)
		case last.Inputs != s.inputs && s.make != nil:
			b.fail(s.shown, CodeStale, "what it is made from has changed"+advice)
		}
		for _, name := range slices.Sorted(maps.Keys(last.Files)) {
			delete(orphans, name)
			switch path := b.pathOf(name); b.hashOf(path) {
			case last.Files[name]:
			case "":
				b.fail(path, CodeMissing, "it is missing"+advice)
			default:
				problem := "it is not as it was built, by an edit or another command" + advice
				if m.wasMerged {
					problem = "it is left from a git merge" + advice
				} else if isUnedited(path, last.Files[name]) {
					problem = "its line ends were changed to CRLF; run mahsmith init, which tells git to leave them, " +
						"and then mahsmith build"
				} else if s.isSource {
					problem = editedSource
				}
				b.fail(path, CodeStale, "%s", problem)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(orphans)) {
		if files.Exists(b.pathOf(name)) && refusalOf(b.project.guarded, nil, b.pathOf(name)) == nil {
			b.fail(b.pathOf(name), CodeOrphaned, "an earlier build made it, and nothing needs it now"+advice)
		}
	}
}

// runSteps runs the stale steps, and has them write their files into the staging folder.
func (b *build) runSteps(ctx context.Context, staging string) {
	var stale []int
	for i, s := range b.steps {
		b.next.Steps[s.name] = b.manifest.Steps[s.name]
		if !b.isFresh(s) {
			stale = append(stale, i)
		}
	}
	run := func(i int) *step { return b.runStep(b.steps[i], filepath.Join(staging, strconv.Itoa(i))) }
	done := 0
	for s := range batch.Map(b.Jobs, slices.Values(stale), run) {
		for _, found := range s.findings.Findings {
			b.add(found.File, found.Diagnostic())
		}
		outcome := made{s.inputs, map[string]string{}}
		for name, path := range s.staged {
			outcome.Files[name] = b.hashOf(path)
		}
		b.next.Steps[s.name] = outcome
		done++
		b.progress("building")(done, len(stale))
		if ctx.Err() != nil {
			return
		}
	}
}

func (b *build) runStep(s *step, staging string) *step {
	err := s.make(staging, batch.Observer{
		OnFault: func(board *boards.Board, err error) {
			s.findings.fail(s.shown, CodeOutput, "%s: %v", board.ID, err)
		},
		OnWarning: func(board *boards.Board, text string) {
			s.findings.warn(s.shown, CodeOutput, "%s: %s", board.ID, text)
		},
	})
	if err != nil {
		s.findings.failWith(s.shown, CodeOutput, err)
	}
	s.staged = map[string]string{}
	_ = filepath.WalkDir(staging, func(path string, entry fs.DirEntry, _ error) error { // hidden names count too
		if name := files.Relative(staging, path); entry != nil && !entry.IsDir() {
			s.staged[b.nameOf(cmp.Or(s.elsewhere[name], filepath.Join(s.dir, name)))] = path
		}
		return nil
	})
	return s
}

// checkClaims refuses to write a file twice, over one that is not ours, or where no output may go.
func (b *build) checkClaims() {
	type claim struct{ step, hash string }
	owned := b.manifest.owned()
	guarded := append(slices.Clip(b.project.guarded), b.boardFiles()...)
	claims := map[place]claim{}
	for _, u := range b.change.Updates() {
		claims[placeOf(u.Path)] = claim{"the record of what has shipped", short(u.After)}
	}
	for _, s := range b.steps {
		made := b.next.Steps[s.name].Files
		for _, name := range slices.Sorted(maps.Keys(made)) {
			path, hash := b.pathOf(name), made[name]
			at := placeOf(path)
			other, isClaimed := claims[at]
			claims[at] = claim{s.name, hash}
			if isClaimed && other.hash != hash {
				b.fail(path, CodeOutput, "both %s and %s would write it", other.step, s.name)
			} else if s.staged != nil {
				b.checkClaim(s, path, hash, owned[name], guarded)
			}
		}
	}
}

func (b *build) checkClaim(s *step, path, hash string, known []string, guarded []guarded) {
	refusal := refusalOf(guarded, s.section, path)
	info, err := os.Stat(path)
	// Git may have merged a game's settings and atlases into something that neither branch made.
	isRemade := b.manifest.wasMerged && filepath.Ext(path) == ".json"
	switch {
	case refusal != nil && path != s.elsewhere[reportName]:
		b.failWith(path, CodeOutput, refusal)
	case err != nil || b.hashOf(path) == hash:
	case info.IsDir():
		b.fail(path, CodeForeign, "a folder is in the way of this output")
	case b.Force, b.project.Record != "" && path == s.elsewhere[reportName]: // git ignores it, so any branch made it
	case known == nil && !b.isAtOldPath(path):
		b.fail(path, CodeForeign, "it is there already, and no build made it; move it away, or give --force")
	case known != nil && s.isSource && !isRemade && !isUnedited(path, append([]string{hash}, known...)...):
		b.fail(path, CodeForeign, editedSource)
	}
}

// isAtOldPath reports whether a file is one that a build made, and that has been moved with its folder.
func (b *build) isAtOldPath(path string) bool {
	for _, step := range b.manifest.Steps {
		for name, hash := range step.Files {
			if hash == b.hashOf(path) && filepath.Base(name) == filepath.Base(path) {
				return true
			}
		}
	}
	return false
}

// boardFiles are the inputs that only the boards and the schedule name.
func (b *build) boardFiles() (all []guarded) {
	var paths []string
	for _, board := range b.used {
		if file := board.Source.File; file != "" && refusalOf(b.project.guarded, nil, filepath.Dir(file)) == nil {
			paths = append(paths, file)
		}
		if faces.BuiltIn(strings.ToLower(board.Deck)) == nil {
			paths = append(paths, files.Beside(filepath.Dir(board.Source.File), board.Deck))
		}
	}
	for _, path := range slices.Concat(paths, b.project.artFiles()) {
		if info, err := os.Lstat(path); err == nil && (slices.Contains(paths, path) || !info.Mode().IsRegular()) {
			all = append(all, b.project.guardInput(path, "an input"))
		}
	}
	return all
}
