package project

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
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
	name   string
	shown  string // the path that stands for it in messages
	inputs string // a hash
	dir    string // where its files go
	// make writes the files into another folder than dir. It is nil if they can't be known without baking.
	make func(staging string, o batch.Observer) error

	isSource bool // its files invite edits, which a build must not lose

	staged   map[string]string // paths, by name
	findings Report
}

func (b *build) addStep(s *section, shown, dir string, inputs []any, write func(string, batch.Observer) error) {
	b.steps = append(b.steps, &step{
		name:   s.kind + " " + b.nameOf(shown),
		shown:  shown,
		inputs: hashOfValues(revision, inputs),
		dir:    dir,
		make:   write,
	})
}

// nameOf is a path as the manifest has it, and pathOf the reverse.
func (b *build) nameOf(path string) string { return files.Relative(b.project.Dir, path) }
func (b *build) pathOf(name string) string { return files.Beside(b.project.Dir, name) }

func (b *build) isFresh(s *step, m *manifest) bool {
	last, known := m.Steps[s.name]
	for name, hash := range last.Files {
		if hashOfFile(b.pathOf(name)) != hash {
			return false
		}
	}
	return known && last.Inputs == s.inputs
}

// reportStale goes by hashes alone, so that a check draws nothing.
func (b *build) reportStale(m *manifest) {
	const advice = "; run mahsmith build"
	orphans := m.owned()
	for _, s := range b.steps {
		last, known := m.Steps[s.name]
		switch {
		case !known:
			b.fail(s.shown, CodeMissing, "it has not been built"+advice)
		case last.Inputs != s.inputs && s.make != nil:
			b.fail(s.shown, CodeStale, "what it is made from has changed"+advice)
		}
		for _, name := range slices.Sorted(maps.Keys(last.Files)) {
			delete(orphans, name)
			switch path := b.pathOf(name); hashOfFile(path) {
			case last.Files[name]:
			case "":
				b.fail(path, CodeMissing, "it is missing"+advice)
			default:
				problem := "it is not as it was built, by an edit or another command" + advice
				if isUnedited(path, last.Files[name]) {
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
		if files.Exists(b.pathOf(name)) {
			b.fail(b.pathOf(name), CodeOrphaned, "an earlier build made it, and nothing needs it now"+advice)
		}
	}
}

// stage makes the stale steps' files out of the way, and returns the manifest that will hold once they are in place.
func (b *build) stage(m *manifest, staging string) *manifest {
	next := &manifest{Format: manifestFormat, Version: manifestVersion, Steps: map[string]made{}, path: m.path}
	next.Shipped = b.shippedDirs()
	var stale []int
	for i, s := range b.steps {
		next.Steps[s.name] = m.Steps[s.name]
		if !b.isFresh(s, m) {
			stale = append(stale, i)
		}
	}
	run := func(i int) *step { return b.run(b.steps[i], filepath.Join(staging, strconv.Itoa(i))) }
	done := 0
	for s := range batch.Map(b.Jobs, slices.Values(stale), run) {
		for _, found := range s.findings.Findings {
			b.add(found.File, found.Diagnostic())
		}
		outcome := made{s.inputs, map[string]string{}}
		for name, path := range s.staged {
			outcome.Files[name] = hashOfFile(path)
		}
		next.Steps[s.name] = outcome
		done++
		b.progress("building")(done, len(stale))
	}
	b.checkClaims(m, next)
	return next
}

func (b *build) run(s *step, staging string) *step {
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
	files.Walk(staging, func(path string, err error) {
		if err == nil {
			s.staged[b.nameOf(filepath.Join(s.dir, files.Relative(staging, path)))] = path
		}
	})
	return s
}

// checkClaims refuses to write a file twice, or over one that is not ours.
func (b *build) checkClaims(m, next *manifest) {
	owned := m.owned()
	claimed := map[string]*step{} // by name in lower case, since the outputs may be checked out where case is ignored
	for _, s := range b.steps {
		for _, name := range slices.Sorted(maps.Keys(next.Steps[s.name].Files)) {
			path, hash := b.pathOf(name), next.Steps[s.name].Files[name]
			other := claimed[strings.ToLower(name)]
			claimed[strings.ToLower(name)] = s
			info, err := os.Stat(path)
			switch {
			case other != nil && next.Steps[other.name].Files[name] != hash:
				b.fail(path, CodeOutput, "both %s and %s would write it", other.name, s.name)
			case err != nil || s.staged == nil:
			case info.IsDir():
				b.fail(path, CodeForeign, "a folder is in the way of this output")
			case owned[name] == nil && !b.Force && hashOfFile(path) != hash:
				b.fail(path, CodeForeign, "it is there already, and no build made it; move it away, or give --force")
			case s.isSource && !b.Force && !isUnedited(path, append([]string{hash}, owned[name]...)...):
				b.fail(path, CodeForeign, editedSource)
			}
		}
	}
}
