package pack

import (
	"errors"
	"math"
	"slices"

	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/gen/recipe"
)

// Options are those of a Request that `mahsmith deal` and a project's [pack] take.
var Options = recipe.Table[Request]{Check: checkOptions, Rows: slices.Concat(
	[]recipe.Row[Request]{
		recipe.Field(recipe.Option{
			Name:    "seed",
			Usage:   "start from seed `S`, a number or any text",
			Default: "0",
		}, func(r *Request) *random.Seed { return &r.Seed }, random.ParseSeed),
		recipe.NumberField(recipe.Option{
			Name:    "count",
			Usage:   "make `N` deals of each board",
			Default: "1",
		}, func(r *Request) *int { return &r.Count }, 1, math.MaxInt32),
	},
	recipe.Through(recipe.Deal,
		func(r Request) gen.Options { return r.Options },
		func(r *Request, o gen.Options) { r.Options = o }),
	[]recipe.Row[Request]{
		recipe.SwitchField(recipe.Option{
			Name:  "blitz",
			Usage: "deal for Blitz: with its refills, and its deck unless another is named",
		}, func(r *Request) *bool { return &r.Blitz }),
	},
	recipe.Through(recipe.Output.Without("per"), Request.layout, (*Request).setLayout),
)}

func checkOptions(r Request) error {
	if r.Blitz && r.Options.Fair {
		return errors.New("a Blitz game can't be fair, since its refills are a matter of luck")
	}
	return r.Options.Check()
}

func (r Request) layout() recipe.Layout {
	return recipe.Layout{
		Solutions:   r.Solutions,
		Blockers:    r.Blockers,
		SourceOrder: r.SourceOrder,
		Thumbnails:  r.Thumbnails,
		Meta:        r.Meta,
		Flat:        r.Flat,
	}
}

func (r *Request) setLayout(l recipe.Layout) {
	r.Extras = ExtrasOf(l)
	r.Solutions = l.Solutions
	r.Flat = l.Flat
}
