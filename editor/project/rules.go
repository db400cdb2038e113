package project

import (
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/validate"
)

// TrayRules returns the first rules with a tray that an output names, or the classic ones.
func (p *Project) TrayRules() (rules boards.Rules) {
	var look func(node *tomldoc.Node, isRules bool)
	look = func(node *tomldoc.Node, isRules bool) {
		isRules = isRules || strings.EqualFold(node.Key, "rules")
		if text, isText := node.Value.(string); isRules && isText && !rules.HasTray() {
			rules, _ = boards.RulesNamed(strings.ToLower(text), 0) // its section says what is wrong with it
		}
		for _, child := range node.Children {
			look(child, isRules)
		}
	}
	if p.doc != nil {
		look(p.doc.Root, false)
	}
	return rules
}

// Validator returns the options that a board is held to in the project.
func (p *Project) Validator(b *boards.Board) validate.Options {
	o := validate.Options{House: p.House}
	if b.Marks != nil {
		o.Deck, _ = p.DeckOf(b) // the validator then finds the same fault
	}
	return o
}

// GiveRules gives the project's tray rules to the boards that name none and that could not be emptied in pairs, since
// those were made for the tray.
func (p *Project) GiveRules(list ...*boards.Board) {
	tray := p.TrayRules()
	for _, b := range list {
		if tray.HasTray() && !b.Rules.HasTray() && (validate.Options{NoMend: true}).Board(b).Emptiable == boards.No {
			b.Rules = tray
		}
	}
}
