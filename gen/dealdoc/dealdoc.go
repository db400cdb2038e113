// Package dealdoc reads the options of a deal from TOML. It is plumbing that was released, and forwards to package
// recipe, which new programs should use.
package dealdoc

import (
	"github.com/mahsmith/mahsmith/boards/tomldoc"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

var table = recipe.Deal.Without("deck")

// Keys returns those that Options reads.
func Keys() []string { return table.Names() }

// Options reads all but the deck, and reports any fault to the document.
func Options(doc *tomldoc.Document, fields map[string]*tomldoc.Node) (o gen.Options) {
	table.Read(&o, doc, fields, "")
	return o
}
