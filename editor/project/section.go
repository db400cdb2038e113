package project

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/dealdoc"
)

// A section is one table of the file, which names one output.
type section struct {
	*Project
	kind   string
	node   *tomldoc.Node
	fields fields
	out    string
}

// sectionNames are in the order in which they are built.
var sectionNames = []string{"thumbnails", "grid", "atlas", "faces", "pack", "campaign", "daily", "game"}

func keysOf(kind string) []string {
	choice := []string{"boards", "category"}
	look := []string{"size", "background"}
	dealing := append([]string{"seed", "deck"}, dealdoc.Keys()...)
	drawing := slices.Concat(choice, look, dealing, []string{"shade", "layers"})
	layout := []string{"solutions", "blockers", "thumbnails", "source_order", "flat"}
	return append([]string{"out"}, map[string][]string{
		"thumbnails": append([]string{"format", "scale"}, drawing...),
		"grid":       append([]string{"columns", "captions"}, drawing...),
		"atlas":      append([]string{"columns", "max_texture"}, drawing...),
		"faces":      append([]string{"deck", "format", "columns", "bare", "max_texture"}, look...),
		"pack":       slices.Concat(choice, dealing, layout, []string{"count", "blitz"}),
		"campaign": slices.Concat(choice, look, []string{
			"levels", "tiles", "win_rate", "breathers", "frame", "invent", "seed", "deck", "player", "fair", "depth",
			"apart", "dealer", "solutions", "blockers", "flat", "max_texture",
		}),
		"game": {"title", "only", "size", "max_texture"},
		"daily": slices.Concat(daily.ScheduleKeys(), layout, []string{
			"from", "days", "ahead", "min_days", "schedule", "per", "solutions_out",
		}),
	}[kind]...)
}

func (p *Project) readSections() {
	for _, kind := range sectionNames {
		nodes := []*tomldoc.Node{p.top[kind]}
		if nodes[0] == nil || !nodes[0].IsTable() {
			nodes = p.doc.List(p.top[kind], fmt.Sprintf("a table, begun by [%s]", kind))
		}
		for _, node := range nodes {
			s := &section{Project: p, kind: kind, node: node, fields: p.doc.Table(node, keysOf(kind)...)}
			s.out = p.path(s.fields["out"])
			p.doc.Must(cmp.Or(s.fields["out"], node), s.checkPlace())
			p.sections = append(p.sections, s)
			switch kind {
			case "daily":
				p.Calendar = s.out
			case "campaign":
				p.Campaigns = append(p.Campaigns, s.out)
			}
		}
	}
}

func (s *section) checkPlace() error {
	switch {
	case s.out == "":
		return fmt.Errorf(`[%s] needs a path to write to, such as out = "public/%s"`, s.kind, s.kind)
	case s.kind == "daily" && s.Calendar != "":
		return errors.New("a project has one calendar; for more deals a day, give it a [[daily.track]] for each")
	case slices.ContainsFunc(s.sections, func(other *section) bool {
		return other.out == s.out && other.kind == s.kind
	}):
		return fmt.Errorf("an earlier [%s] writes to this place too", s.kind)
	case isWithin(s.out, s.keyFile):
		return fmt.Errorf("the key, %s, would be published with this output", files.Relative(s.Dir, s.keyFile))
	}
	for _, name := range s.boardNames {
		folder := files.Beside(s.Dir, name)
		if info, err := os.Stat(folder); err == nil && info.IsDir() && isWithin(folder, s.out) {
			return fmt.Errorf("this is inside the boards of %q, and would be read as more of them; "+
				"keep boards and outputs in separate folders", name)
		}
	}
	return nil
}

// number reads a whole number within bounds, or 0 for a key that is left out.
func (s *section) number(key string, least, most int) int {
	return s.numberAt(s.fields[key], least, most)
}

func (s *section) numberAt(node *tomldoc.Node, least, most int) int {
	n := s.doc.Int(node)
	if node != nil && (n < least || n > most) {
		s.doc.Wants(node, fmt.Sprintf("from %d to %d", least, most))
	}
	return n
}

func (s *section) flag(key string) bool { return s.doc.Bool(s.fields[key]) }

func (s *section) choice(key string, choices ...string) string {
	return s.choiceAt(s.fields[key], choices)
}

func (s *section) choiceAt(node *tomldoc.Node, choices []string) string {
	text := strings.ToLower(s.doc.String(node))
	if node != nil && !slices.Contains(choices, text) {
		s.doc.Refuse(node, "give %s, not %q", spell.List(choices, "or"), text)
	}
	return text
}

// items returns a list's, or the one value that stands for a list of it.
func (s *section) items(key string) []*tomldoc.Node {
	switch node := s.fields[key]; {
	case node == nil:
		return nil
	case node.IsList():
		return node.Children
	default:
		return []*tomldoc.Node{node}
	}
}

// dealOptions has a deck only if the section names one for all its boards.
func (s *section) dealOptions() gen.Options {
	o := dealdoc.Options(s.doc, s.fields)
	o.Deck = s.deckAt(s.fields["deck"])
	return o
}

func (s *section) wantsEnding(endings ...string) {
	if !slices.Contains(endings, strings.ToLower(filepath.Ext(s.out))) {
		s.doc.Wants(s.fields["out"], "a file that ends in "+spell.List(endings, "or"))
	}
}

// boardsOf returns the boards that a section names, or else the project's, and has them checked.
func (b *build) boardsOf(s *section) []*boards.Board {
	list := b.own
	if s.fields["boards"] != nil {
		list = load.From(s.Dir, s.reading, s.names(s.fields["boards"])...)
	}
	if node := s.fields["category"]; node != nil {
		var err error
		list, err = load.InCategory(list, s.doc.String(node))
		s.doc.Must(node, err)
	}
	if len(list) == 0 {
		s.doc.Refuse(cmp.Or(s.fields["boards"], s.top["boards"], s.node), "there are no boards for [%s]", s.kind)
	}
	b.used = append(b.used, list...)
	return list
}
