package main

import (
	"bufio"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/validate/prove"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen/batch"
	"github.com/mahsmith/mahsmith/gen/pack"
	"github.com/mahsmith/mahsmith/gen/rate"
	"github.com/mahsmith/mahsmith/gen/recipe"
	"github.com/mahsmith/mahsmith/render"
)

type rating struct {
	*console
	options       rate.Options
	asJSON, force bool
	page          string
}

func rateCommand(c *console) *cli.Command {
	r := &rating{console: c}
	return &cli.Command{
		Name: "rate", Usage: "measure how hard boards or deals are", ArgsUsage: "BOARD|PACK...",
		Description: examples(
			"Simulates a random player, a careful one and a crowd. For a board it also solves plain shuffles, and\n"+
				"default samples shrink if it is large or slow. For a pack it says whether each deal is fair.",
			"rate turtle", "rate blitz --html blitz.html", "rate pack.json"),
		Flags: append([]cli.Flag{
			jsonFlag(&r.asJSON),
			textFlag("html", &r.page, "also write a page with histograms and a heat map to `FILE`"),
			countFlag(
				"games",
				&r.options.Games,
				"play `N` built deals (default: 3000), or games of a pack's deal (default: 1000)",
			),
			countFlag(
				"losses", &r.options.Losses, "look for the losing move in the first `N` built deals (default: 1000)",
			),
			countFlag("shuffles", &r.options.Shuffles, "solve and play `N` plain shuffles (default: 2000)"),
			seedFlag(&r.options.Seed, "start from seed `S`, a number or any text (default: 0)"),
			categoryFlag(),
			budgetFlag(&r.options.Budget, "10000000 for each answer about a board"),
			jobsFlag(&r.options.Jobs),
			gatherForceFlag(&r.force),
		}, flagsOf(ratingOptions)...),
		Action: r.run,
	}
}

var ratingOptions = recipe.Deal.Only("deck", "rules", "slots", "kinds")

func (r *rating) run(ctx *cli.Context) error {
	choice, err := readRules(ctx)
	if err != nil {
		return err
	}
	r.options.Rules, r.options.Slots = choice.Rules, choice.Slots
	var boardNames []string
	var packs []packFile
	for _, name := range packNames(ctx) {
		found := r.packsIn(name)
		if found == nil {
			boardNames = append(boardNames, name)
		}
		packs = append(packs, found...)
	}
	for _, file := range packs {
		r.eachPack(file, func(in *bufio.Reader) error { return r.ratePack(file, in) })
	}
	if packs != nil && boardNames == nil {
		r.warnIdle(ctx, "on a pack", "html", "force", "losses", "shuffles", "deck", "kinds", "category")
		return nil
	}
	if r.page == "" {
		r.warnIdle(ctx, "without --html", "force")
	}
	return r.rateBoards(ctx, boardNames)
}

// packsIn returns the packs that an argument stands for, unless it is a folder with boards in it too.
func (r *rating) packsIn(name string) []packFile {
	if name == "-" || (packFile{path: name}).isPack() {
		return r.packFiles(name)
	}
	list, _ := load.BoardsWith(r.levels, name)
	if slices.ContainsFunc(list, func(b *boards.Board) bool { return b.Err() == nil }) {
		return nil
	}
	packs := slices.DeleteFunc(r.packFiles(name), func(file packFile) bool { return !file.isPack() })
	if len(packs) == 0 {
		return nil
	}
	return packs
}

func (r *rating) ratePack(file packFile, in *bufio.Reader) (fatal error) {
	type result struct {
		report *rate.DealReport
		err    error
	}
	choice := pack.RuleChoice{Rules: r.options.Rules, Slots: r.options.Slots}
	rateDeal := func(entry pack.Entry) result {
		o := r.options
		if entry.Number == 1 { // nothing is printed before it is done, and after that each line shows the progress
			o.Progress = r.progress(file.String())
		}
		report, err := rate.Deal(entry, o)
		return result{report, err}
	}
	for rated := range batch.Map(r.options.Jobs, choice.Deals(in, &fatal), rateDeal) {
		if rated.err != nil {
			r.fail(file.String(), rated.err)
			continue
		}
		if rated.report.Fair == boards.Undecided && rated.report.Tray == nil {
			r.mark(prove.ErrUndecided)
		}
		if !r.asJSON {
			r.sayf("%s: %v", file, rated.report)
		} else if err := r.sayJSON(rated.report); err != nil {
			return err
		}
	}
	return fatal
}

func (r *rating) rateBoards(ctx *cli.Context, names []string) error {
	var options gen.Options
	if err := readFlags(ctx, ratingOptions, &options); err != nil {
		return err
	}
	r.options.Deck, r.options.Kinds = options.Deck, options.Kinds
	list, err := r.namedBoards(ctx, names)
	if err != nil {
		return err
	}
	r.noteUnread(list)
	var ratings []render.Rating
	for _, b := range list {
		report, err := r.rateBoard(ctx, b)
		if err != nil {
			r.failBoard(b, err)
			continue
		}
		ratings = append(ratings, render.Rating{Board: b, Report: report})
		if len(b.Marks.Faces()) == len(b.Tiles) {
			r.notef("%s: every face is set, so each deal that is rated is this level as it stands", label(b))
		}
		if !r.asJSON {
			r.sayRating(report, len(ratings) > 1)
		} else if err := r.sayJSON(report); err != nil {
			return err
		}
	}
	if r.page == "" || ratings == nil {
		return nil
	}
	_, err = render.WriteRatings(render.Request{Out: r.page, Force: r.force}, ratings, len(ratings) < len(list))
	if r.isWithheld(err) {
		return nil
	}
	return err
}

func (r *rating) rateBoard(ctx *cli.Context, b *boards.Board) (report *rate.Report, err error) {
	o := r.options
	o.Progress = r.progress(b.ID)
	if o.Deck == nil {
		o.Deck, err = load.Deck(b)
	}
	if err != nil {
		return nil, err
	}
	return rate.Board(ctx.Context, b, o)
}

func (c *console) sayRating(r *rate.Report, spaced bool) {
	if spaced {
		c.sayf("")
	}
	c.sayf("%s: %s on %s", r.Name, spell.Count(r.Tiles, "tile"), spell.Count(r.Layers, "layer"))
	var rows [][]string
	for _, section := range r.Sections() {
		rows = append(rows, nil, []string{section.Heading, "", "95% interval", "sample"})
		for _, row := range section.Rows {
			rows = append(rows, []string{"  " + row.Label, row.Value, row.Interval, row.Sample})
		}
	}
	c.table(rows)
}
