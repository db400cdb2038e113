package project

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/record"
)

// This file keeps every output away from the inputs, and from the files of a calendar or a campaign.

// A place is a path with links resolved and with its case and accents normalised, since a project may be checked out on
// a file system that ignores those.
type place string

func placeOf(path string) place {
	return place(strings.ToLower(norm.NFC.String(filepath.ToSlash(record.RealPath(path)))))
}

// pathTo returns another place as a path from this one, if it is this one or lies in it.
func (p place) pathTo(other place) (path string, isInside bool) {
	if p == other {
		return ".", true
	}
	return strings.CutPrefix(string(other), strings.TrimSuffix(string(p), "/")+"/")
}

func (p place) holds(other place) bool {
	_, isInside := p.pathTo(other)
	return isInside
}

// A guarded place is one where outputs must not go.
type guarded struct {
	place
	reserves func(path string) bool // which paths in it; all if nil
	owner    *section               // that may write there all the same
	refusal  string
}

func (p *Project) guard(path, refusal string, args ...any) guarded {
	return guarded{place: placeOf(path), refusal: fmt.Sprintf(refusal, args...)}
}

func (p *Project) guardInput(path, what string) guarded {
	return p.guard(path, "this would write over or into %s, %s; keep sources and outputs apart",
		what, files.Relative(p.Dir, path))
}

// namedInputs calls visit for each path that the project file gives for an input.
func (p *Project) namedInputs(visit func(key, path string)) {
	keys := []string{"boards", "pins", "deck", "tileset", "theme", "font", "schedule", "names", "results", "pictures"}
	var collect func(node *tomldoc.Node, key string)
	collect = func(node *tomldoc.Node, key string) {
		if slices.Contains(keys, strings.ToLower(node.Key)) {
			key = strings.ToLower(node.Key)
		}
		text, _ := node.Value.(string)
		path := files.Beside(p.Dir, text)
		isBuiltIn := key == "deck" && faces.BuiltIn(strings.ToLower(text)) != nil ||
			(key == "boards" || key == "pins") && library.Get(text) != nil && !files.Exists(path)
		if key != "" && text != "" && !isBuiltIn {
			visit(key, path)
		}
		for _, child := range node.Children {
			collect(child, key)
		}
	}
	collect(p.doc.Root, "")
}

func (p *Project) guardedPlaces() []guarded {
	all := []guarded{
		p.guardInput(p.File, "the project file"),
		p.guardInput(p.keyFile, "the key"),
		p.guardInput(filepath.Join(p.Dir, manifestName), "the record of the build"),
		p.guardInput(filepath.Join(p.Dir, workFolder), "the work in progress"),
	}
	guardBoards := func(path string) {
		all = append(all, p.guard(path, "this is inside the boards of %q, and would be read as more of them; "+
			"keep boards and outputs in separate folders", files.Relative(p.Dir, path)))
	}
	if _, err := os.Stat(p.BoardsDir()); p.top["boards"] == nil && err == nil {
		guardBoards(p.BoardsDir())
	}
	p.namedInputs(func(key, path string) {
		if key == "boards" && !files.Exists(path) {
			guardBoards(path)
		} else {
			all = append(all, p.guardInput(path, fmt.Sprintf("what %q names", key)))
		}
	})
	if p.Record != "" {
		all = append(all, p.guardInput(p.Record, "the record of what has shipped"),
			p.guardInput(filepath.Join(p.Dir, campaignsFolder), "the campaigns' sources"))
	}
	for _, s := range append(p.sections, &section{art: p.art}) {
		if folder := s.art.folder(); folder != "" {
			all = append(all, p.guardInput(folder, "the tileset's folder"))
		}
		if s.out != "" {
			all = append(all, s.reservations()...)
		}
	}
	return all
}

func (s *section) reservations() []guarded {
	reserve := func(dir string, reserves func(string) bool) guarded {
		g := s.guard(dir, "this would write over a file of the [%s] in %s", s.kind, files.Relative(s.Dir, dir))
		g.reserves, g.owner = reserves, s
		return g
	}
	switch {
	case s.kind == "campaign":
		return []guarded{reserve(s.out, campaign.Reserves)}
	case s.kind == "daily" && s.hasSolutionsApart():
		return []guarded{reserve(s.out, daily.Reserves), reserve(s.solutionsDir(), daily.Reserves)}
	case s.kind == "daily":
		return []guarded{reserve(s.out, daily.Reserves)}
	}
	return nil
}

// refusalOf says why a section must not write a file or into a folder, or returns nil.
func refusalOf(all []guarded, s *section, path string) error {
	at := placeOf(path)
	for _, g := range all {
		inner, isInside := g.pathTo(at)
		if isInside && (s == nil || g.owner != s) && (g.reserves == nil || g.reserves(inner)) {
			return errors.New(g.refusal)
		}
	}
	return nil
}

// checkPlaces refuses what can be told from the file alone. A build checks each file that it makes as well.
func (p *Project) checkPlaces() {
	p.guarded = p.guardedPlaces()
	for i, s := range p.sections {
		p.doc.Must(cmp.Or(s.fields["out"], s.node), s.checkPlace(p.sections[:i]))
		if s.kind == "daily" && s.out != "" && s.hasSolutionsApart() {
			p.doc.Must(cmp.Or(s.fields["solutions_out"], s.fields["solutions"]), s.checkSolutionsPlace())
		}
	}
	if p.Record != "" {
		p.doc.Must(p.top["record"], p.checkRecordPlace())
	}
}

func (s *section) checkPlace(earlier []*section) error {
	at := placeOf(s.out)
	isOfKind := func(other *section) bool { return other.kind == s.kind }
	isHere := func(other *section) bool { return isOfKind(other) && placeOf(other.out) == at }
	switch {
	case s.out == "":
		return fmt.Errorf(`[%s] needs a path to write to, such as out = "public/%s"`, s.kind, s.kind)
	case s.kind == "daily" && slices.ContainsFunc(earlier, isOfKind):
		return errors.New("a project has one calendar; for more deals a day, give it a [[daily.track]] for each")
	case slices.ContainsFunc(earlier, isHere):
		return fmt.Errorf("an earlier [%s] writes to this place too", s.kind)
	case at.holds(placeOf(s.keyFile)) || isWithin(s.out, s.keyFile):
		return fmt.Errorf("the key, %s, would be published with this output", files.Relative(s.Dir, s.keyFile))
	}
	paths := []string{s.out}
	if extension := filepath.Ext(s.out); s.kind == "atlas" || s.kind == "faces" && extension != "" {
		paths = append(paths, strings.TrimSuffix(s.out, extension)+".json")
	}
	for _, path := range paths {
		if err := refusalOf(s.guarded, s, path); err != nil {
			return err
		}
	}
	return nil
}

func (s *section) checkSolutionsPlace() error {
	if placeOf(s.out).holds(placeOf(s.solutionsDir())) {
		return errors.New("the solutions would be published with the calendar; give them a folder outside it")
	}
	return refusalOf(s.guarded, s, s.solutionsDir())
}

func (p *Project) checkRecordPlace() error {
	at := placeOf(p.Record)
	for _, s := range p.sections {
		if s.out != "" && placeOf(s.out).holds(at) {
			return fmt.Errorf("the record would be published with the [%s]; give it a folder outside that", s.kind)
		}
	}
	others := slices.DeleteFunc(slices.Clone(p.guarded), func(g guarded) bool { return g.place == at })
	if at == placeOf(p.BoardsDir()) || at == placeOf(filepath.Join(p.Dir, campaignsFolder)) {
		return errors.New("the record needs a folder of its own")
	}
	return refusalOf(others, nil, p.Record)
}
