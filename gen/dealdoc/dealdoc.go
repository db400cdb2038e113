// Package dealdoc reads the options of a deal from TOML, so that schedules and project files spell them alike.
package dealdoc

import (
	"cmp"
	"strings"

	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/player"
)

// Keys returns those that Options reads.
func Keys() []string {
	return []string{"difficulty", "win_rate", "player", "apart", "fair", "depth", "dealer"}
}

// Options reads all but the deck, and reports any fault to the document.
func Options(doc *tomldoc.Document, fields map[string]*tomldoc.Node) (o gen.Options) {
	if strings.Contains(doc.String(fields["difficulty"]), ":") {
		o.WinRate = tomldoc.Parsed(doc, fields["difficulty"], gen.ParseBand)
	} else {
		o.Difficulty = tomldoc.Parsed(doc, fields["difficulty"], gen.ParseDifficulty)
	}
	if fields["win_rate"] != nil && o.Aim() != "" {
		doc.Refuse(fields["win_rate"], "give a difficulty or a win rate, not both")
	}
	o.WinRate = cmp.Or(o.WinRate, tomldoc.Parsed(doc, fields["win_rate"], gen.ParseBand))
	o.Player = tomldoc.Parsed(doc, fields["player"], player.ParseStyle)
	o.Apart = doc.Bool(fields["apart"])
	o.Fair = doc.Bool(fields["fair"])
	if depth := fields["depth"]; depth != nil && (o.Fair || fields["fair"] == nil) {
		o.Fair = true
		o.Depth = new(doc.Int(depth))
		doc.Must(depth, o.Check())
	}
	o.Dealer = doc.Int(fields["dealer"])
	doc.Must(fields["dealer"], gen.CheckDealer(o.Dealer))
	return o
}
