// Package validate answers the questions about a board that have a true answer:
// is it well formed, and can it be emptied two free tiles at a time.
//
// A yes comes with an order that package replay has checked, and a no with its
// proof in a designer's words. Package solve decides deals.
package validate

import (
	"cmp"
	"errors"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/validate/prove"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// A Report is all that is known about a board.
type Report struct {
	File  string `json:"file"`
	ID    string `json:"id"`
	Count int    `json:"count"`
	Free  int    `json:"free"` // tiles that are free at the start

	// Emptiable is also Undecided when the tiles could not be read, or overlap.
	Emptiable   boards.Verdict      `json:"emptiable"`
	Order       []boards.Move       `json:"order"` // after Yes: a replayed way to empty the board
	Diagnostics []boards.Diagnostic `json:"diagnostics"`
	Steps       int64               `json:"steps"` // the prover's effort

	Rules boards.Rules `json:"rules,omitzero"`
	Picks []int        `json:"picks,omitempty"` // in place of Order under tray rules
}

// Err returns the first error among the diagnostics, or nil.
func (r *Report) Err() error {
	if i := slices.IndexFunc(r.Diagnostics, boards.Diagnostic.IsError); i >= 0 {
		return r.Diagnostics[i]
	}
	return nil
}

// Options tune validation. The zero value is the default.
type Options struct {
	Budget int64 // steps for the proof; prove.DefaultBudget if 0
	Strict bool  // warnings count as errors
	NoMend bool  // skip the search for a change that would mend the board

	// Drawn words the diagnostics for someone who sees the board and not its file, and lets a mend be of any size.
	Drawn bool

	House HouseRules // a board that breaks one is an error

	Rules string      // one of boards.RuleNames, in place of the board's own
	Slots int         // in place of those of its tray
	Deck  *faces.Deck // that completes set faces, in place of the board's own
}

// Board validates a board with the default options.
func Board(b *boards.Board) *Report { return Options{}.Board(b) }

// Board validates a board.
func (o Options) Board(b *boards.Board) *Report {
	c := check{Options: o, board: b, Report: &Report{
		File: b.Source.File, ID: b.ID, Count: len(b.Tiles), Order: []boards.Move{},
		Diagnostics: append([]boards.Diagnostic{}, b.Source.Diagnostics...),
	}}
	c.Budget = cmp.Or(c.Budget, prove.DefaultBudget)
	var err error
	c.rules, err = b.Rules.With(o.Rules, o.Slots)
	c.Report.Rules = c.rules
	if b.Err() == nil && err != nil {
		c.report(boards.Errorf(boards.CodeBadValue, boards.Place{}, "%v", err))
	} else if b.Err() == nil {
		c.shape()
	}
	for i := range c.Diagnostics {
		if o.Strict {
			c.Diagnostics[i].Severity = boards.Error
		}
	}
	slices.SortStableFunc(c.Diagnostics, func(a, b boards.Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), a.Line-b.Line, a.Column-b.Column)
	})
	return c.Report
}

// A check is one validation under way.
type check struct {
	Options
	*Report
	board *boards.Board
	graph *rules.Graph
	rules boards.Rules
}

func (c *check) report(found boards.Diagnostic) { c.Diagnostics = append(c.Diagnostics, found) }

func (c *check) shape() {
	if c.Count == 0 {
		c.Emptiable = boards.No
		c.report(boards.Errorf(boards.CodeNoTiles, c.layerPlace(0), "the board has no tiles").
			WithHint("add a [[layer]] with a grid in which each [] is a tile"))
		return
	}
	var err error
	c.graph, err = rules.NewGraph(c.board.Tiles)
	if overlap, ok := errors.AsType[*rules.OverlapError](err); ok {
		c.reportOverlaps(overlap.Pairs)
		return
	}
	if err != nil {
		c.report(boards.Errorf(boards.CodeLimit, boards.Place{}, "%v", err))
		return
	}
	if !c.checkMarks() {
		return
	}
	marks := c.board.Marks
	c.Free = len(c.graph.Under(c.rules, marks).AppendFree(nil))
	c.warn()
	c.applyHouseRules()
	switch isUneven := c.Count%c.rules.MatchSize() != 0; {
	case isUneven && c.rules.HasTray():
		c.Emptiable = boards.No
		c.reportUnevenCount()
	case isUneven:
		c.Emptiable = boards.No
		c.NoMend = c.NoMend || marks.AffectPlay()
		c.reportOddCount()
	case c.rules.HasTray() || marks.HasLocks() || marks.Goals() != nil || marks.Faces() != nil:
		c.proveVariant()
	default:
		c.prove()
	}
}

func (c *check) prove() {
	result := replayed(c.graph, c.Budget)
	c.Emptiable = result.Verdict
	c.Steps = result.Steps
	switch result.Verdict {
	case boards.Yes:
		c.Order = result.Order
	case boards.No:
		c.report(c.withMend(c.explain(result.Obstruction), result.Obstruction))
	case boards.Undecided:
		hint := "add a few loose tiles to give the narrow places partners"
		if !c.Drawn {
			hint = "raise --budget, or " + hint
		}
		c.report(boards.Errorf(boards.CodeUndecided, boards.Place{},
			"undecided: neither an emptying order nor a proof that there is none was found in %d steps", c.Budget).
			WithHint("%s", hint))
	}
}

// replayed is the prover's result, with any order checked.
func replayed(g *rules.Graph, budget int64) prove.Result {
	result := prove.Emptiable(g, budget)
	if result.Verdict == boards.Yes {
		if err := replay.New(g.Tiles).Solves(result.Order, nil); err != nil {
			panic("validate: the prover's order does not replay: " + err.Error())
		}
	}
	return result
}

func (c *check) reportOverlaps(pairs [][2]int) {
	const mostShown = 20
	for i, pair := range pairs[:min(len(pairs), mostShown)] {
		found := boards.Errorf(boards.CodeOverlap, c.board.PlaceOf(pair[1]), "the tile at %s overlaps the one at %s",
			c.where(pair[1]), c.where(pair[0])).
			About(pair[0], pair[1]).
			WithHint("move or remove one of them; a tile is two half tiles each way, so () reaches into the next row")
		if i == 0 && !c.NoMend {
			found.Mend = c.mendOverlaps(pairs)
		}
		c.report(found)
	}
}

// mendOverlaps removes one tile of each pair, and then whatever else the rest needs. It returns nil if the result is
// not proved.
func (c *check) mendOverlaps(pairs [][2]int) *boards.Mend {
	mend := &boards.Mend{}
	for _, pair := range pairs {
		if !slices.Contains(mend.Remove, pair[0]) && !slices.Contains(mend.Remove, pair[1]) {
			mend.Remove = append(mend.Remove, pair[1])
		}
	}
	rest := &boards.Board{Rules: c.board.Rules}
	var indices []int
	for i, tile := range c.board.Tiles {
		if !slices.Contains(mend.Remove, i) {
			rest.Tiles = append(rest.Tiles, tile)
			indices = append(indices, i)
		}
	}
	rest.Marks = c.board.Marks.Moved(c.board.Tiles, rest.Tiles)
	if _, err := rules.NewGraph(rest.Tiles); err != nil {
		return nil
	}
	report := c.Board(rest)
	if report.Emptiable == boards.Yes {
		return mend
	}
	for _, found := range report.Diagnostics {
		if found.Mend == nil {
			continue
		}
		mend.Add = found.Mend.Add
		for _, i := range found.Mend.Remove {
			mend.Remove = append(mend.Remove, indices[i])
		}
		return mend
	}
	return nil
}

func (c *check) reportOddCount() {
	found := boards.Errorf(boards.CodeOddCount, c.board.PlaceOf(c.Count-1),
		"the board has %s, an odd number, so one would be left over", spell.Count(c.Count, "tile")).WithHint(
		"add or remove a tile",
	)
	found = c.withMend(found, nil)
	if found.Mend != nil && len(found.Mend.Remove) > 0 {
		found.Place = c.board.PlaceOf(found.Mend.Remove[0])
		found.Tiles = found.Mend.Remove
	} else if lone, ok := lacksItsMirror(c.board.Tiles); ok {
		found.Place = c.board.PlaceOf(lone)
		found.Tiles = []int{lone}
	}
	c.report(found)
}

func (c *check) layerPlace(z int) boards.Place {
	if z < len(c.board.Source.Layers) {
		return c.board.Source.Layers[z]
	}
	return boards.Place{}
}
