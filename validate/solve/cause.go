package solve

import (
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/boards/spell"
)

// A Cause is why a deal can't be won. Each applies only where those before it don't.
type Cause string

// The causes.
const (
	OddKind  Cause = "odd"      // a kind has an odd number of tiles
	Stacked  Cause = "stacked"  // every way to pair some kind puts a tile on its partner
	Pinned   Cause = "pinned"   // the deal is lost even without the side rule
	SideRule Cause = "side"     // without the side rule it could be won
	Unsorted Cause = "unsorted" // the budget ran out between Pinned and SideRule

	Uneven    Cause = "uneven" // with a tray: a kind's tiles are no multiple of a match
	Buried    Cause = "buried" // with a tray: so many kinds lie over one tile that the tray fills before it is lifted
	TrayFull  Cause = "tray"   // every way to play fills the tray
	Locked    Cause = "locked" // without its locks it could be won
	GoalStuck Cause = "goal"   // no way to pair the tiles reaches every goal
)

func (s *Solver) findCause(result *Result, kinds [][]int, budget int64) {
	tiles := s.graph.Tiles
	apart := func(a, b int) bool { return !tiles[a].Covers(tiles[b]) && !tiles[b].Covers(tiles[a]) }
	if stacked := unpairable(kinds, apart); stacked != nil {
		result.Cause = Stacked
		result.Tiles = stacked
		return
	}
	switch sideless := decide(s.coversOnly, kinds, budget); sideless.Solvable {
	case boards.No:
		result.Cause = Pinned
		result.Tiles = knot(s.coversOnly, kinds)
	case boards.Yes:
		result.Cause = SideRule
		result.Tiles = knot(s.graph, kinds)
	case boards.Undecided:
		result.Cause = Unsorted
	}
}

// knot returns the tiles of a few kinds that block each other even if all other
// tiles may leave alone, or nil where it takes a search to show the loss.
func knot(g *rules.Graph, kinds [][]int) (tiles []int) {
	t := table{graph: g}
	t.lay(kinds)
	stuck := t.start(func(int) rule { return anyWay })
	if stuck.left == 0 {
		return nil
	}
	for kind := range kinds {
		trial := t.copyOf(stuck)
		t.run(trial, t.loosen(trial, kind, wild, t.work[:0]))
		if trial.left > 0 {
			stuck, trial = trial, stuck
		} else {
			tiles = append(tiles, kinds[kind]...)
		}
		t.giveBack(trial)
	}
	return tiles
}

// Reason puts a result other than Yes into words, given the deal's faces.
func (r Result) Reason(faces []string) string {
	var named []string
	for _, tile := range r.Tiles {
		if !slices.Contains(named, faces[tile]) {
			named = append(named, faces[tile])
		}
	}
	const mostNamed = 8
	if len(named) > mostNamed {
		named = append(named[:mostNamed], "others")
	}
	kinds := spell.List(named, "and")
	which := ""
	if kinds != "" {
		which = " (" + kinds + ")"
	}
	switch {
	case r.Solvable == boards.Undecided:
		return fmt.Sprintf("undecided: neither a solution nor a proof that there is none was found in %d steps",
			r.Steps)
	case r.Cause == OddKind:
		return fmt.Sprintf("a kind has an odd number of tiles%s, so one would be left over", which)
	case r.Cause == Stacked:
		return fmt.Sprintf("a kind is stacked on itself%s: every way to pair it puts a tile on its partner", which)
	case r.Cause == Pinned:
		return fmt.Sprintf("stacks of different kinds pin each other%s, whichever way they are paired", which)
	case r.Cause == SideRule:
		return fmt.Sprintf("the side rule alone loses it: kinds shut each other in%s, as in a row A B A B", which)
	case r.Cause == Uneven:
		return fmt.Sprintf("a kind has %s%s, so some would be left in the tray", spell.Count(len(r.Tiles), "tile"),
			which)
	case r.Cause == Buried:
		return fmt.Sprintf("tile %d%s lies under so many unmatched kinds that the tray fills first", r.Tiles[0], which)
	case r.Cause == TrayFull:
		return "every way to play it fills the tray"
	case r.Cause == Locked:
		return "its locks alone lose it: some key can't leave before a tile that it locks"
	case r.Cause == GoalStuck:
		return "no way to pair the tiles reaches every goal"
	}
	return "no way to pair the tiles clears the board"
}
