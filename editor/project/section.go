package project

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/daily"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

// A section is one table of the file, which names one output.
type section struct {
	*Project
	kind   string
	node   *tomldoc.Node
	fields fields
	out    string
	name   string // of a campaign
	art    *art
}

// sectionNames are in the order in which they are built.
var sectionNames = []string{"thumbnails", "grid", "atlas", "faces", "pack", "campaign", "daily", "game"}

// The options of the outputs, where a project's differ from the command's.
var (
	packOptions     = pack.Options.Without("meta") // a build always gives the labels
	calendarOptions = recipe.Output.Without("meta")
	gridSettings    = render.GridSettings.Without("max_texture")
)

func keysOf(kind string) []string {
	choice := []string{"boards", "category"}
	drawing := slices.Concat(choice, []string{"seed"}, recipe.Deal.Names())
	keys := slices.Concat([]string{"out"}, artSettings.Names(), map[string][]string{
		"thumbnails": slices.Concat(drawing, render.BoardsSettings.Names()),
		"grid":       slices.Concat(drawing, gridSettings.Names(), []string{"captions"}),
		"atlas":      slices.Concat(drawing, render.GridSettings.Names()),
		"faces":      append(render.FacesSettings.Names(), "deck"),
		"pack":       slices.Concat(choice, packOptions.Names()),
		"campaign": slices.Concat(choice, campaign.Options.Names(), render.CampaignSettings.Names(),
			[]string{"name", "title", "from", "until"}),
		"game": append(render.GameSettings.Names(), "title", "id", "only"),
		"daily": slices.Concat(daily.ScheduleKeys(), calendarOptions.Names(),
			[]string{"from", "days", "ahead", "min_days", "schedule", "solutions_out"}),
	}[kind])
	return slices.Compact(slices.Sorted(slices.Values(keys)))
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
			s.art = p.readArt(s.fields, p.art)
			p.sections = append(p.sections, s)
			switch kind {
			case "daily":
				p.Calendar = s.out
			case "campaign":
				p.Campaigns = append(p.Campaigns, s.out)
			}
		}
	}
	p.nameCampaigns()
}

func (p *Project) sectionsOf(kind string) []*section {
	return slices.DeleteFunc(slices.Clone(p.sections), func(s *section) bool { return s.kind != kind })
}

// number reads a whole number within bounds, or 0 for a key that is left out.
func (s *section) number(key string, least, most int) int {
	node := s.fields[key]
	n := s.doc.Int(node)
	if node != nil && (n < least || n > most) {
		s.doc.Wants(node, fmt.Sprintf("from %d to %d", least, most))
	}
	return n
}

func (s *section) date(key string) daily.Date {
	return tomldoc.Parsed(s.doc, s.fields[key], daily.ParseDate)
}

// pictureSettings are the section's own, in its art.
func (s *section) pictureSettings(table recipe.Table[render.Settings]) render.Settings {
	settings := render.Settings{Options: s.art.Options}
	table.Without(artSettings.Names()...).Read(&settings, s.doc, s.fields, s.Dir)
	return settings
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
		b.respell(list)
		s.GiveRules(list...)
	} else if node := s.fields["category"]; node != nil {
		list = load.WithCategory(list, s.doc.String(node))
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
