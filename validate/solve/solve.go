// Package solve decides exactly whether a deal can be won with every tile in view.
//
// Once it is fixed which tile pairs with which, the order of play does not
// matter, so the search is over pairings (de Bondt, "Solving Mahjong Solitaire
// boards with peeking", 2012). It prunes with scans that relax the undecided
// kinds, and looks for wins with random games. With kinds of more than four tiles,
// it takes turns with annealing and with a search that learns clauses.
package solve

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/boards/spell"
	"github.com/mahsmith/mahsmith/validate/prove"
	"github.com/mahsmith/mahsmith/validate/replay"
)

// DefaultBudget is a number of steps that takes about half a minute.
const DefaultBudget int64 = 1_000_000_000

// A Result is the answer for one deal.
type Result struct {
	Solvable boards.Verdict
	Solution []boards.Move // after Yes; it has been replayed
	Cause    Cause         // after No, if asked for
	Tiles    []int         // the tiles to blame, where a few are
	Steps    int64
	Picks    []int // in place of Solution under tray rules
}

// Options tune a search. The zero value is the default.
type Options struct {
	Budget  int64 // steps; DefaultBudget if 0
	NoCause bool  // skip finding why a deal is lost
}

// A Solver decides deals on one board. It is safe for concurrent use.
type Solver struct {
	graph, coversOnly *rules.Graph
	checker           *replay.Checker
	variant           *variant // nil for the classic rules without locks or goals
}

// New prepares to solve deals on tiles, which may be in any order.
func New(tiles []boards.Tile) (*Solver, error) {
	graph, err := rules.NewGraph(tiles)
	if err != nil {
		return nil, err
	}
	return &Solver{graph: graph, coversOnly: graph.WithoutSides(), checker: replay.New(tiles)}, nil
}

// Solve decides the deal in which tiles match when they have the same group, as
// faces.Matcher numbers them. Tiles of faces.NoGroup have left the board already.
func (s *Solver) Solve(groups []int, o Options) (Result, error) {
	o.Budget = cmp.Or(o.Budget, DefaultBudget)
	if s.variant != nil {
		return s.solveVariant(groups, o)
	}
	if len(groups) != len(s.graph.Tiles) {
		return Result{}, fmt.Errorf(
			"%s for %s", spell.Count(len(groups), "face"), spell.Count(len(s.graph.Tiles), "tile"),
		)
	}
	var result Result
	if slices.Contains(groups, faces.NoGroup) {
		result = s.solveRest(groups, o)
	} else {
		result = s.solveFull(groups, o)
	}
	if result.Solvable == boards.Yes {
		if err := s.checker.Solves(result.Solution, groups); err != nil {
			return Result{}, fmt.Errorf("the solver's %w: %w", replay.ErrOwnSolution, err)
		}
	}
	return result, nil
}

// solveRest makes a board of the tiles that remain.
func (s *Solver) solveRest(groups []int, o Options) Result {
	var indices, restGroups []int
	var tiles []boards.Tile
	for tile, group := range groups {
		if group != faces.NoGroup {
			indices = append(indices, tile)
			restGroups = append(restGroups, group)
			tiles = append(tiles, s.graph.Tiles[tile])
		}
	}
	rest := &Solver{}
	rest.graph, _ = rules.NewGraph(tiles)
	if !o.NoCause { // part of a linked board links too
		rest.coversOnly = rest.graph.WithoutSides()
	}
	result := rest.solveFull(restGroups, o)
	for i, move := range result.Solution {
		result.Solution[i] = boards.Move{indices[move[0]], indices[move[1]]}
	}
	for i, tile := range result.Tiles {
		result.Tiles[i] = indices[tile]
	}
	return result
}

func (s *Solver) solveFull(groups []int, o Options) Result {
	kinds := kindsOf(groups)
	if odd := slices.IndexFunc(kinds, func(tiles []int) bool { return len(tiles)%2 == 1 }); odd >= 0 {
		return Result{Solvable: boards.No, Cause: OddKind, Tiles: kinds[odd]}
	}
	result := decide(s.graph, kinds, o.Budget)
	if result.Solvable == boards.No && !o.NoCause {
		s.findCause(&result, kinds, o.Budget)
	}
	return result
}

// kindsOf lists the tiles of each group.
func kindsOf(groups []int) (kinds [][]int) {
	numbers := make(map[int]int, 64)
	store := make([]int, 0, 2*len(groups)+4)
	for tile, group := range groups {
		kind, known := numbers[group]
		if !known {
			kind = len(kinds)
			numbers[group] = len(kinds)
			store = slices.Grow(store, 4)
			kinds = append(kinds, store[:0:4])
			store = store[4:4]
		}
		kinds[kind] = append(kinds[kind], tile)
	}
	return kinds
}

var searches = sync.Pool{New: func() any { return new(search) }}

func decide(g *rules.Graph, kinds [][]int, budget int64) Result {
	if result := decideWide(g, kinds, budget); result.Solvable != boards.Undecided {
		return result
	}
	s := searches.Get().(*search)
	defer searches.Put(s)
	if s.graph != g {
		s.graph, s.spare = g, nil
	}
	result := Result{Solvable: s.decide(kinds, budget)}
	result.Steps = s.steps
	if result.Solvable == boards.Yes {
		result.Solution = playPairing(g, s.mates)
	}
	return result
}

// decideWide tries quick proofs by graph matching on a deal with a wide kind, whose many pairings would take far too
// long to search.
func decideWide(g *rules.Graph, kinds [][]int, budget int64) Result {
	if !slices.ContainsFunc(kinds, func(tiles []int) bool { return len(tiles) > 4 }) {
		return Result{}
	}
	shape := prove.Emptiable(g, min(budget, prove.DefaultBudget))
	if len(kinds) == 1 || shape.Verdict == boards.No {
		return Result{Solvable: shape.Verdict, Solution: shape.Order, Steps: shape.Steps}
	}
	if tiles := unpairable(kinds, prove.Together(g)); tiles != nil {
		return Result{Solvable: boards.No, Tiles: tiles}
	}
	return Result{}
}

// unpairable returns the first kind whose tiles can't all be paired off, or nil.
func unpairable(kinds [][]int, allowed func(a, b int) bool) []int {
	for _, tiles := range kinds {
		inOrder := true
		for i := 0; i < len(tiles); i += 2 {
			inOrder = inOrder && allowed(tiles[i], tiles[i+1])
		}
		if !inOrder && !prove.CanPair(len(tiles), func(a, b int) bool { return allowed(tiles[a], tiles[b]) }) {
			return tiles
		}
	}
	return nil
}

// playPairing lifts each pair as soon as both its tiles are free.
func playPairing(g *rules.Graph, mates []int) []boards.Move {
	position := g.Start()
	moves := make([]boards.Move, 0, len(mates)/2)
	work := g.AppendFree(make([]int, 0, len(mates)+8))
	for next := 0; next < len(work); next++ {
		if tile := work[next]; position.IsFree(tile) && position.IsFree(mates[tile]) {
			work = position.Lift(mates[tile], position.Lift(tile, work))
			moves = append(moves, boards.Move{tile, mates[tile]})
		}
	}
	return moves
}
