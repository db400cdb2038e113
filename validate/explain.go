package validate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/validate/prove"
)

// where names a tile as its designer sees it: by its place in a file of ours,
// or else by its coordinates.
func (c *check) where(tile int) string {
	if place := c.board.PlaceOf(tile); place.Line > 0 && !c.Drawn && c.board.Source.Format == boardfile.FormatName {
		return place.String()
	}
	return c.spot(c.board.Tiles[tile])
}

func (c *check) spot(t boards.Tile) string {
	if c.Drawn {
		return fmt.Sprintf("row %s, column %s of layer %d", inTiles(t.Y), inTiles(t.X), t.Z+1)
	}
	origin := c.board.Source.Origin
	return fmt.Sprintf("x %d, y %d on layer %d", t.X+origin.X, t.Y+origin.Y, t.Z+1)
}

// inTiles turns half tiles from 0 into tiles from 1.
func inTiles(halves int) string { return fmt.Sprint(halves/2+1, strings.Repeat("½", halves%2)) }

// explain puts the prover's obstruction into words.
func (c *check) explain(o *prove.Obstruction) boards.Diagnostic {
	stages := tellingStages(o)
	first := slices.Max(stages[0])
	stuck := slices.Concat(stages...)
	reason := c.shortage(stages, len(o.Partners))
	if len(o.Forks) > 0 {
		first = slices.Max(o.Forks)
		stuck = slices.Concat(stuck, o.Forks, o.Others)
		subject := "the tile at " + c.where(first) + " is"
		if len(o.Forks) > 1 {
			subject = fmt.Sprintf("the tile at %s and %d more are", c.where(first), len(o.Forks)-1)
		}
		reason = fmt.Sprintf(
			"whichever side %s opened from, some tiles are left without partners; opened from the left, %s",
			subject,
			reason,
		)
	}
	slices.Sort(stuck)
	return boards.Errorf(boards.CodeNotEmptiable, c.board.PlaceOf(first), "the board can't be emptied: %s", reason).
		About(slices.Compact(stuck)...).
		WithHint("lower or spread out these tiles, or add loose tiles that can be their partners")
}

// tellingStages returns the stages to show in a message. It drops the largest for as long as the rest still outnumber
// their partners, since a large stage is usually just the remainder of the board.
func tellingStages(o *prove.Obstruction) [][]int {
	stages := slices.Clone(o.Stages)
	for len(stages) > len(o.Partners)+1 {
		largest := 0
		for i, stage := range stages {
			if len(stage) > len(stages[largest]) {
				largest = i
			}
		}
		if len(stages[largest]) == 1 {
			break
		}
		stages = slices.Delete(stages, largest, largest+1)
	}
	return stages
}

func (c *check) shortage(stages [][]int, partners int) string {
	tiles := slices.Concat(stages...)
	start := c.where(slices.Max(stages[0]))
	needed := spell.Count(len(stages), "partner")
	available := "only " + spell.Count(partners, "tile")
	if partners == 0 {
		available = "no other tile"
	}
	switch {
	case len(tiles) == 1:
		return fmt.Sprintf("no other tile can be free at the same time as the one at %s", start)
	case len(stages) == 1:
		return fmt.Sprintf("the %d tiles around %s can pair only with each other, and their number is odd",
			len(tiles), start)
	case len(tiles) > len(stages):
		return fmt.Sprintf(
			"the tiles from %s come free in %d stages with an odd number in each (%s), so "+
				"they need %s and %s can be free beside them",
			start, len(stages), sizes(stages), needed, available)
	case c.isStack(tiles):
		return fmt.Sprintf("the stack at %s needs %s and %s can be free beside it", start, needed, available)
	}
	return fmt.Sprintf(
		"the tiles from %s come free only one after another, so they need %s and %s can be free beside them",
		start,
		needed,
		available,
	)
}

func (c *check) isStack(topDown []int) bool {
	for i := 1; i < len(topDown); i++ {
		if !c.board.Tiles[topDown[i-1]].Covers(c.board.Tiles[topDown[i]]) {
			return false
		}
	}
	return true
}

func sizes(stages [][]int) string {
	const mostShown = 8
	var shown []string
	for _, stage := range stages[:min(len(stages), mostShown)] {
		shown = append(shown, strconv.Itoa(len(stage)))
	}
	if len(stages) > mostShown {
		shown = append(shown, "so on")
	}
	return spell.List(shown, "and")
}

// withMend adds to a diagnostic a small change that is proved to work, if there is one.
func (c *check) withMend(found boards.Diagnostic, o *prove.Obstruction) boards.Diagnostic {
	if c.NoMend {
		return found
	}
	found.Mend = findMend(c.graph, c.board.Source.Origin, o, c.Budget)
	if found.Mend == nil {
		return c.withLowering(found)
	}
	var removed, added, changes []string
	for _, tile := range found.Mend.Remove {
		removed = append(removed, "at "+c.where(tile))
	}
	for _, t := range found.Mend.Add {
		added = append(added, "at "+c.spot(t))
	}
	if len(removed) > 0 {
		changes = append(
			changes, [...]string{"remove the tile ", "remove the tiles "}[len(removed)-1]+spell.List(removed, "and"),
		)
	}
	if len(added) > 0 {
		changes = append(changes, [...]string{"add a tile ", "add tiles "}[len(added)-1]+spell.List(added, "and"))
	}
	return found.WithHint("%s; the board can then be emptied (checked)", spell.List(changes, "and"))
}

// withLowering is for a board that no small change mends, such as one with a stack that is far too tall.
func (c *check) withLowering(found boards.Diagnostic) boards.Diagnostic {
	removed := lowerUntilEmptiable(c.graph.Tiles, c.Budget/3)
	if removed == nil {
		return found
	}
	if c.Drawn {
		found.Mend = &boards.Mend{Remove: removed}
	}
	return found.WithHint("remove the highest of the tiles that are short of partners, %d "+
		"in all, down to the one at %s; "+
		"the board can then be emptied (checked)", len(removed), c.where(slices.Min(removed)))
}
