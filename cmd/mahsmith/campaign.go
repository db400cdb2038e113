package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/files"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/campaign"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/render"
	"github.com/mahsmith/mahsmith/validate"
)

type campaigning struct {
	campaign.Request
	drawing   drawing
	options   gen.Options
	solutions string
}

func campaignCommand(c *console) *cli.Command {
	r := &campaigning{Request: campaign.Request{Pins: map[int]string{}, Progress: c.progress("baking levels")}}
	level := between(1, campaign.MostLevels)
	isAim := func(flag cli.Flag) bool { return slices.Contains([]string{"difficulty", "win-rate"}, flag.Names()[0]) }
	return &cli.Command{
		Name:      "campaign",
		Usage:     "bake levels that grow in size and difficulty",
		ArgsUsage: "[BOARD...] --levels N --out DIR",
		Description: examples(
			"Takes its levels from the BOARDs, or invents them. Running again keeps the levels that are there, and\n"+
				"every option that is not given anew.",
			"campaign --levels 10 --tiles 48:96 --frame 8x10 --win-rate 90:40 --seed 7 --out levels",
			"campaign --out levels --reroll 3 --swap 4,5 --pin 10=turtle"),
		Flags: slices.Concat([]cli.Flag{
			outFlag(&r.Dir, "write into `DIR`"),
			parsedFlag("levels", &r.Levels, level, "have `N` levels"),
			parsedFlag(
				"tiles",
				&r.Tiles,
				campaign.ParseTiles,
				"go from `FIRST:LAST` tiles (default: 48:144, or the pool's)",
			),
			parsedFlag("win-rate", &r.WinRate, campaign.ParseWinRate,
				"let the player win `FIRST:LAST` percent of the time (default: 90:20)"),
			parsedFlag("breathers", &r.Breathers, between(0, campaign.MostLevels), "make every `N`th level easier"),
			offering([]string{"portrait", "landscape"}, parsedFlag("frame", &r.Frame, invent.ParseFrame,
				"fit `FRAME`: portrait, landscape, or tiles such as 8x10")),
			seedFlag(&r.Seed, "start from seed `S`, a number or any text (default: 0)"),
			categoryFlag(),
			switchFlag("invent", &r.Invent, "invent the levels that the BOARDs have nothing for"),
		}, slices.DeleteFunc(dealFlags(&r.options), isAim), []cli.Flag{
			parsedFlag("pin", new(struct{}), r.addPin, "give a level a board of your choice, as `LEVEL=BOARD`"),
			parsedFlag("swap", new(struct{}), r.addSwap, "let two levels change places, as `LEVEL,LEVEL`"),
			parsedFlag("reroll", &r.Rerolls, func(text string) ([]int, error) {
				more, err := listOf(level)(text)
				return append(r.Rerolls, more...), err
			}, "give `LEVELS` another board and deal; a pinned one keeps its board"),
			parsedFlag("rebake-from", &r.RebakeFrom, level, "replace shipped levels from `LEVEL` on"),
			choiceFlag("solutions", &r.solutions, []string{"inline", "none"},
				"put solutions `WHERE`: inline (the default) or none"),
			switchFlag("blockers", &r.Blockers, "list what blocks each tile, so that a game needs no geometry"),
			flatFlag(&r.Flat),
			maxTextureFlag(&r.drawing.MaxTexture),
			jobsFlag(&r.Jobs),
		}, r.drawing.lookFlags("make each board of the grid `PX` pixels (default: 160)")),
		Action: func(ctx *cli.Context) error {
			if err := cmp.Or(need(ctx, "out"), r.drawing.readArt()); err != nil {
				return err
			}
			if err := r.complete(c, ctx); err != nil {
				return err
			}
			plan, err := campaign.Bake(ctx.Context, r.Request)
			if err != nil {
				c.failCampaign(r.Dir, err)
				return nil
			}
			for _, warning := range slices.Concat(plan.Warnings, plan.Drift) {
				c.warn(r.Dir, warning)
			}
			twins := validate.NearTwins(plan.Campaign.Boards())
			for _, level := range plan.Campaign.Levels {
				if twin, isNear := twins[level.Board]; isNear {
					c.warn(r.Dir, fmt.Sprintf("level %d: %s", level.Number, twin.Message))
				}
			}
			r.drawing.Out, r.drawing.Jobs = r.Dir, r.Jobs
			if _, err := render.WriteCampaign(r.drawing.Request, plan.Campaign); err != nil {
				return err
			}
			c.notef("%s: %s, %d kept, %d changed; see %s", r.Dir, spell.Count(len(plan.Added), "new level"),
				plan.Kept, len(plan.Changed), filepath.Join(r.Dir, "report.html"))
			return nil
		},
	}
}

func (r *campaigning) addPin(text string) (struct{}, error) {
	level, name, _ := strings.Cut(text, "=")
	number, err := between(1, campaign.MostLevels)(level)
	if err != nil || name == "" {
		return struct{}{}, fmt.Errorf("give a level and a board, such as 12=turtle, not %q", text)
	}
	r.Pins[number] = name
	return struct{}{}, nil
}

func (r *campaigning) addSwap(text string) (struct{}, error) {
	levels, err := listOf(between(1, campaign.MostLevels))(strings.ReplaceAll(text, ":", ","))
	if err != nil || len(levels) != 2 {
		return struct{}{}, fmt.Errorf("give two levels, such as 4,5, not %q", text)
	}
	r.Swaps = append(r.Swaps, [2]int(levels))
	return struct{}{}, nil
}

// complete lays the flags that were given over the recipe that the folder remembers.
func (r *campaigning) complete(c *console, ctx *cli.Context) error {
	given := r.Recipe
	kept, err := campaign.ReadRecipe(r.Dir)
	if errors.Is(err, campaign.ErrNoCampaign) {
		err = need(ctx, "levels")
	}
	if err != nil {
		return err
	}
	for name, take := range map[string]func(){
		"levels":    func() { kept.Levels = given.Levels },
		"tiles":     func() { kept.Tiles = given.Tiles },
		"win-rate":  func() { kept.WinRate = given.WinRate },
		"breathers": func() { kept.Breathers = given.Breathers },
		"frame":     func() { kept.Frame = given.Frame },
		"seed":      func() { kept.Seed = given.Seed },
		"invent":    func() { kept.Invent = given.Invent },
		"blockers":  func() { kept.Blockers = given.Blockers },
		"flat":      func() { kept.Flat = given.Flat },
		"solutions": func() { kept.NoSolutions = r.solutions == "none" },
		"category":  func() { kept.Category = ctx.String("category") },
		"columns":   func() { kept.Reading.Columns = c.levels.Columns },
		"unit":      func() { kept.Reading.Unit = c.levels.Unit },
		"deck":      func() { kept.Deck = faces.NameFrom(r.Dir, ".", ctx.String("deck")) },
		"player":    func() { kept.Player = r.options.Player },
		"apart":     func() { kept.Apart = r.options.Apart },
		"dealer":    func() { kept.Dealer = r.options.Dealer },
		"fair":      func() { kept.Fair, kept.Depth = r.options.Fair || r.options.Depth != nil, r.options.Depth },
		"depth":     func() { kept.Fair, kept.Depth = true, r.options.Depth },
	} {
		if ctx.IsSet(name) {
			take()
		}
	}
	if ctx.NArg() > 0 {
		kept.Boards = nil
	}
	for _, name := range ctx.Args().Slice() {
		kept.Boards = append(kept.Boards, load.NameFrom(r.Dir, ".", name))
	}
	for number, name := range r.Pins {
		if files.Exists(name) || files.Exists(name+".toml") {
			r.Pins[number] = load.NameFrom(r.Dir, ".", name)
		}
	}
	r.Recipe = kept
	if _, err := decks(ctx); err != nil {
		return err
	}
	if err := kept.Check(); err != nil {
		return usageError{err}
	}
	return nil
}

func (c *console) failCampaign(dir string, err error) {
	if fault, inList := errors.AsType[*campaign.ListError](err); inList {
		c.failIn(fault.File, boards.Diagnose(fault.Err))
	} else {
		c.fail(dir, err)
	}
}
