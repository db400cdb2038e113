package solve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/validate/replay"
	"github.com/mahsmith/mahsmith/validate/solve/internal/tray"
)

// This file chooses the search that some rules and marks need.

// Under returns a solver of the same tiles for other rules, and for marks. Both must have been checked.
func (s *Solver) Under(r boards.Rules, marks boards.Marks) *Solver {
	if !r.HasTray() && !marks.HasLocks() && marks.Goals() == nil {
		return s
	}
	v := &variant{plain: s, rules: r, graph: s.graph.Under(r, marks), goals: marks.Goals()}
	if r.HasTray() {
		v.tray = tray.NewBoard(v.graph, r, v.goals)
	}
	return &Solver{graph: s.graph, checker: s.checker.Marked(marks), variant: v}
}

// A variant is a board with a tray, locks or goals.
type variant struct {
	plain *Solver
	rules boards.Rules
	graph *rules.Graph
	goals []int
	tray  *tray.Board
}

// SolvePosition is Solve with some tiles in the tray. Those keep their groups.
func (s *Solver) SolvePosition(groups, held []int, o Options) (Result, error) {
	if s.variant == nil || s.variant.tray == nil {
		if len(held) > 0 {
			return Result{}, errors.New("the classic rules have no tray")
		}
		return s.Solve(groups, o)
	}
	return s.solveTray(groups, held, s.variant.rules.Slots, cmp.Or(o.Budget, DefaultBudget))
}

func (s *Solver) solveTray(groups, held []int, slots int, budget int64) (Result, error) {
	r := s.variant.rules
	r.Slots = slots
	game, err := s.checker.StartTray(r, groups, held)
	if err != nil {
		return Result{}, err
	}
	deal, uneven := trayDealOf(groups, held, r.Match)
	switch {
	case game.IsWon():
		return Result{Solvable: boards.Yes, Picks: []int{}}, nil
	case uneven != nil:
		return Result{Solvable: boards.No, Cause: Uneven, Tiles: uneven}, nil
	}
	found := s.asPairs(groups, held, budget)
	if found.Verdict != boards.Yes {
		spent := found.Steps
		found = s.variant.tray.Solve(deal, slots, budget-spent)
		found.Steps += spent
	}
	result := Result{Solvable: found.Verdict, Steps: found.Steps}
	switch {
	case found.Verdict == boards.Yes:
		result.Picks = game.UpToWin(found.Picks)
		if err := s.checker.SolvesTray(r, result.Picks, groups, held); err != nil {
			return Result{}, fmt.Errorf("the solver's %w: %w", replay.ErrOwnSolution, err)
		}
	case found.Verdict == boards.No && found.Knot >= 0:
		result.Cause, result.Tiles = Buried, []int{found.Knot}
	case found.Verdict == boards.No:
		result.Cause = TrayFull
	}
	return result, nil
}

// asPairs tries the classic solver first, with a small budget, since a classic solution also wins with two slots.
func (s *Solver) asPairs(groups, held []int, budget int64) (found tray.Result) {
	const stepsATile = 200
	v := s.variant
	if v.rules.Match != 2 || len(held) > 0 || v.graph.Locks != nil {
		return found
	}
	o := Options{Budget: min(int64(stepsATile*len(groups)), budget/2+1), NoCause: true}
	result, _ := v.plain.Solve(groups, o) // after a fault, the tray's own search has its turn
	for _, move := range result.Solution {
		found.Picks = append(found.Picks, move[:]...)
	}
	found.Verdict, found.Steps = result.Solvable, result.Steps
	return found
}

// trayDealOf numbers the kinds from 0, and returns the tiles of one that can't leave in whole matches, if any.
func trayDealOf(groups, held []int, match int) (deal tray.Deal, uneven []int) {
	deal = tray.Deal{Kinds: make([]int, len(groups)), Held: held}
	count := 0
	for _, tiles := range kindsOf(groups) {
		kind := count
		if groups[tiles[0]] == faces.NoGroup {
			kind = -1
		} else {
			count++
		}
		if kind >= 0 && len(tiles)%match != 0 && uneven == nil {
			uneven = tiles
		}
		for _, tile := range tiles {
			deal.Kinds[tile] = kind
		}
	}
	return deal, uneven
}

// Slots bound the smallest tray that wins a deal. It is known exactly when the two are equal.
type Slots struct {
	AtLeast int `json:"at_least"` // every smaller tray is proved to lose
	AtMost  int `json:"at_most"`  // this one wins; 0 if none was found that does
}

// Exact returns the smallest tray, or nil if it is not known.
func (s Slots) Exact() *int {
	if s.AtLeast != s.AtMost {
		return nil
	}
	return &s.AtMost
}

// LeastSlots looks for the smallest tray that wins a position. The budget is for each size that it tries.
func (s *Solver) LeastSlots(groups, held []int, budget int64) (bounds Slots, err error) {
	if s.variant == nil || s.variant.tray == nil {
		return bounds, errors.New("the classic rules have no tray")
	}
	r := s.variant.rules
	deal, uneven := trayDealOf(groups, held, r.Match)
	bounds.AtLeast = max(r.Match, len(held)+1)
	if uneven != nil || len(groups) != len(s.graph.Tiles) || slices.Max(deal.Kinds) < 0 {
		_, err = s.solveTray(groups, held, boards.MostSlots, budget)
		return bounds, err
	}
	least, _ := s.variant.tray.Bound(deal)
	bounds.AtLeast = max(bounds.AtLeast, least)
	try := func(slots int, budget int64) (verdict boards.Verdict) {
		var result Result
		if err == nil {
			result, err = s.solveTray(groups, held, slots, budget)
		}
		switch result.Solvable {
		case boards.Yes:
			bounds.AtMost = slots
		case boards.No:
			bounds.AtLeast = slots + 1
		}
		return result.Solvable
	}
	// A short search at each size finds some tray that wins. Only the smaller sizes then get the whole budget.
	const glance = 50
	budget = cmp.Or(budget, DefaultBudget/20)
	enough := (r.Match-1)*(slices.Max(deal.Kinds)+1) + 1
	for slots := bounds.AtLeast; bounds.AtMost == 0 && slots <= enough && err == nil; slots++ {
		try(slots, budget/glance+1)
	}
	for bounds.AtMost > bounds.AtLeast && try(bounds.AtMost-1, budget) == boards.Yes {
	}
	return bounds, err
}

// LosingPick is LosingMove for a tray.
func (s *Solver) LosingPick(groups, held, picks []int, budget int64) (pick int, steps int64, err error) {
	return lastWinnable(len(picks), func(played int) (Result, error) {
		game, err := s.checker.StartTray(s.variant.rules, groups, held)
		for _, tile := range picks[:played] {
			if err == nil {
				err = game.Pick(tile)
			}
		}
		if err != nil {
			return Result{}, err
		}
		return s.SolvePosition(game.Groups(), game.Held, Options{Budget: budget})
	})
}

func (s *Solver) solveVariant(groups []int, o Options) (Result, error) {
	v := s.variant
	if v.tray != nil {
		return s.solveTray(groups, nil, v.rules.Slots, o.Budget)
	}
	if len(groups) != len(s.graph.Tiles) {
		return Result{}, fmt.Errorf("%s for %s", spell.Count(len(groups), "face"),
			spell.Count(len(s.graph.Tiles), "tile"))
	}
	result, err := s.solveMarked(groups, o)
	if result.Solvable != boards.Yes || err != nil {
		return result, err
	}
	result.Solution = s.checker.UpToWin(result.Solution)
	if err := s.checker.Solves(result.Solution, groups); err != nil {
		return Result{}, fmt.Errorf("the solver's %w: %w", replay.ErrOwnSolution, err)
	}
	return result, nil
}

// solveMarked solves a deal with locks or goals. It first asks the faster solver, which ignores marks: without goals a
// loss there is final, and a winning pairing is a good first guess.
func (s *Solver) solveMarked(groups []int, o Options) (Result, error) {
	v := s.variant
	const share = 20
	quick, err := v.plain.Solve(groups, Options{Budget: o.Budget/share + 1, NoCause: o.NoCause || v.goals != nil})
	if err != nil || quick.Cause == OddKind || quick.Solvable == boards.No && v.goals == nil {
		return quick, err
	}
	result := newPairing(v.graph, groups, v.goals, o.Budget-quick.Steps).solve(quick.Solution)
	result.Steps += quick.Steps
	if result.Solvable == boards.No && v.goals != nil {
		result.Cause = GoalStuck
	} else if result.Solvable == boards.No && quick.Solvable == boards.Yes {
		result.Cause = Locked
	}
	return result, nil
}
