package replay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/spell"
)

// A TrayGame follows picks under tray rules, one by one.
type TrayGame struct {
	Held []int // the tiles in the tray, in the order in which they came

	board  *Checker
	rules  boards.Rules
	groups []int
	gone   []bool // from the board
	spare  []int  // memory for the next Held
}

// StartTray begins at a position. Groups is as for Solves, and held lists the tiles that are in the tray.
func (c *Checker) StartTray(r boards.Rules, groups, held []int) (*TrayGame, error) {
	if len(groups) != len(c.blockers) {
		return nil, fmt.Errorf("%s for %s", spell.Count(len(groups), "face"), spell.Count(len(c.blockers), "tile"))
	}
	g := &TrayGame{board: c, rules: r, groups: groups, gone: make([]bool, len(groups))}
	g.Held, g.spare = make([]int, 0, r.Slots), make([]int, 0, r.Slots)
	for tile, group := range groups {
		g.gone[tile] = group == faces.NoGroup
	}
	for _, tile := range held {
		if tile < 0 || tile >= len(groups) || g.gone[tile] {
			return nil, fmt.Errorf("the tray can't hold tile %d", tile)
		}
		if g.hold(tile) {
			return nil, errors.New("the tray holds a whole match, which would have left it")
		}
	}
	if len(held) > r.Slots {
		return nil, fmt.Errorf("the tray holds %d tiles, and has %d slots", len(held), r.Slots)
	}
	return g, nil
}

// hold puts a tile into the tray, and reports whether that made a match, which has then left.
func (g *TrayGame) hold(tile int) bool {
	g.gone[tile] = true
	g.Held = append(g.Held, tile)
	others, count := slices.Grow(g.spare[:0], len(g.Held))[:len(g.Held)], 0
	groups := g.groups
	group := groups[tile]
	for _, held := range g.Held {
		others[count] = held
		if groups[held] != group {
			count++
		}
	}
	if len(g.Held)-count < g.rules.Match {
		return false
	}
	g.Held, g.spare = others[:count], g.Held
	return true
}

// IsFree reports whether nothing keeps a tile on the board.
func (g *TrayGame) IsFree(tile int) bool {
	return g.board.IsFreeUnder(g.rules, tile, g.gone)
}

// IsLost reports whether the tray is full.
func (g *TrayGame) IsLost() bool { return len(g.Held) >= g.rules.Slots && !g.IsWon() }

// IsWon reports whether every goal has been matched, or without goals every tile.
func (g *TrayGame) IsWon() bool {
	isOwed := func(tile int) bool { return g.board.goals == nil || slices.Contains(g.board.goals, tile) }
	return g.board.IsWon(g.gone) && !slices.ContainsFunc(g.Held, isOwed)
}

// Pick lifts a tile into the tray, from which a match leaves at once.
func (g *TrayGame) Pick(tile int) error {
	if len(g.Held) >= g.rules.Slots {
		return errors.New("the tray is full")
	}
	if !g.IsFree(tile) {
		return errors.New(g.board.whyNotFree(tile, g.gone, g.rules.Sides))
	}
	g.hold(tile)
	return nil
}

// Groups returns each tile's group, with faces.NoGroup for those that have been matched.
func (g *TrayGame) Groups() []int {
	groups := slices.Clone(g.groups)
	for tile, isGone := range g.gone {
		if isGone && !slices.Contains(g.Held, tile) {
			groups[tile] = faces.NoGroup
		}
	}
	return groups
}

// UpToWin plays some picks, and leaves out those that come after the last goal has been matched.
func (g *TrayGame) UpToWin(picks []int) []int {
	for i := 0; g.board.goals != nil && i < len(picks); i++ {
		if g.IsWon() || g.Pick(picks[i]) != nil {
			return picks[:i]
		}
	}
	return picks
}

// SolvesTray checks that picks are legal and win.
func (c *Checker) SolvesTray(r boards.Rules, picks, groups, held []int) error {
	g, err := c.StartTray(r, groups, held)
	if err != nil {
		return err
	}
	for number, tile := range picks {
		if err := g.Pick(tile); err != nil {
			return fmt.Errorf("pick %d, tile %d: %w", number+1, tile, err)
		}
	}
	switch {
	case g.IsWon():
		return nil
	case g.IsLost():
		return fmt.Errorf("the tray is full after pick %d, the last", len(picks))
	case c.goals != nil:
		return fmt.Errorf("a goal has not been matched after pick %d, the last", len(picks))
	}
	left := len(g.Held) + len(slices.DeleteFunc(g.gone, func(isGone bool) bool { return isGone }))
	return fmt.Errorf("%s left after pick %d, the last", spell.Count(left, "tile"), len(picks))
}
