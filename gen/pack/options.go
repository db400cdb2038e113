package pack

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

// claimed are the options that a deal states. The header has the others, and Deal.Rules two.
var claimed = recipe.Deal.Without("deck", "dealer", "rules", "slots")

// claimsOf returns a deal in which only the fields that state its options are set. The original options have keys of
// their own, and any other goes under "options" by its name in recipe.Deal.
func claimsOf(o gen.Options) Deal {
	d := Deal{Difficulty: o.Aim(), Apart: o.Apart, Fair: o.Fair, DepthChosen: o.Fair && o.Depth != nil}
	if d.DepthChosen {
		d.Depth = *o.Depth
	}
	texts := claimed.Texts(o)
	if d.Difficulty != "" { // without an aim, the player has no effect
		d.Player = texts["player"]
	}
	for _, name := range []string{"difficulty", "win_rate", "player", "apart", "fair", "depth"} {
		delete(texts, name)
	}
	if d.Difficulty == "" {
		delete(texts, "audience")
	}
	if len(texts) > 0 {
		d.Options = texts
	}
	return d
}

// claims is the reverse of claimsOf.
func (d *Deal) claims() recipe.Given {
	given := recipe.Given{"difficulty": d.Difficulty, "player": d.Player}
	if d.Apart {
		given["apart"] = "true"
	}
	if d.Fair {
		given["fair"] = "true"
	}
	if d.Fair && d.DepthChosen {
		given["depth"] = strconv.Itoa(d.Depth)
	}
	maps.Copy(given, d.Options)
	maps.DeleteFunc(given, func(_, text string) bool { return text == "" })
	return given
}

// options returns those that the deal says it was chosen by, without the header's.
func (d *Deal) options() (o gen.Options, err error) {
	for name := range d.Options {
		if !slices.Contains(claimed.Names(), name) {
			return o, fmt.Errorf("its option %.30q is unknown; a newer mahsmith may have it", name)
		}
	}
	given := d.claims()
	low, high, isBand := strings.Cut(d.Difficulty, ":")
	isPoint := isBand && low == high // the API allows a band of one point, which the parser refuses
	if isPoint {
		given["difficulty"] = low + ":100%"
	}
	err = claimed.Apply(&o, given, "")
	if isPoint && err == nil {
		o.WinRate.High = o.WinRate.Low
	}
	return o, err
}

// Recipe is equal for deals that say they were chosen by the same options.
func (d *Deal) Recipe() string { return d.claims().String() }

// RecipeOf is the Recipe of the deals that options choose.
func RecipeOf(o gen.Options) string { return new(claimsOf(o)).Recipe() }
