// Package dealdoc reads the options of a deal from TOML. It remains for compatibility, and only forwards to package
// recipe, which new programs should use.
package dealdoc

import (
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

var table = recipe.Deal.Without("deck")

// Keys returns the keys that Options reads.
func Keys() []string { return table.Names() }

// Options reads all but the deck, and reports any fault to the document.
func Options(doc *tomldoc.Document, fields map[string]*tomldoc.Node) (o gen.Options) {
	table.Read(&o, doc, fields, "")
	return o
}
