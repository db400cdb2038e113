package play

import (
	"errors"
	"slices"

	"github.com/mahsmith/mahsmith/validate/replay"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/validate/prove"
	"github.com/mahsmith/mahsmith/validate/solve"
)

// A Hint is either a way on, or the news that the deal is lost.
type Hint struct {
	Solution []boards.Move `json:"solution"` // the first move is the hint; against the clock there is only that
	Freed    [][]int       `json:"freed"`    // the tiles that each of those moves frees
	Lost     bool          `json:"lost"`
	Losing   *LosingMove   `json:"losing"` // nil if the deal never could be won
}

// A LosingMove is the one after which the deal could no longer be won.
type LosingMove struct {
	Move  boards.Move `json:"move"`
	Back  int         `json:"back"`  // the undos that lead to just before it
	Faces []string    `json:"faces"` // the board then
	Free  []int       `json:"free"`
}

// SafeStep returns moves that can't spoil the game, found from the tiles in view alone, or nil if there are none.
// A fair game has one for as long as it is played by them.
func (g *Game) SafeStep() *replay.Step {
	step, found := g.checker.NextStep(g.matcher.Groups(g.Faces))
	if found != boards.Yes {
		return nil
	}
	return &step
}

// Fairness says how far steps alone would clear the game from here. Unlike SafeStep, it sees buried tiles.
func (g *Game) Fairness() replay.Fairness { return g.checker.Fairness(g.matcher.Groups(g.Faces)) }

// checkHint refuses help that would show what the player may not see.
func (g *Game) checkHint() error {
	switch {
	case g.Paused:
		return ErrPaused
	case g.Rules().FaceDown:
		return errors.New("a game with its faces down has no hints")
	}
	return nil
}

// StepHint is SafeStep as a hint: one that finds a step takes the mode's time.
func (g *Game) StepHint() (*replay.Step, error) {
	if err := g.checkHint(); err != nil {
		return nil, err
	}
	step := g.SafeStep()
	if step != nil {
		g.Granted -= g.Rules().HintTime
	}
	return step, nil
}

// Hint is exact, and takes the mode's time. If the budget of steps runs out, the error is prove.ErrUndecided.
func (g *Game) Hint(budget int64) (*Hint, error) {
	if err := g.checkHint(); err != nil {
		return nil, err
	}
	hint, err := g.Judge(budget)
	if err != nil {
		return hint, err
	}
	g.Granted -= g.Rules().HintTime
	if g.Rules().Limit > 0 && len(hint.Solution) > 1 {
		hint.Solution, hint.Freed = hint.Solution[:1], hint.Freed[:1]
	}
	return hint, nil
}

// Judge is Hint for an onlooker: it costs nothing, and sees every face.
func (g *Game) Judge(budget int64) (*Hint, error) {
	if g.Rules().Refills {
		pairs := g.OpenPairs()
		return &Hint{Solution: pairs[:min(len(pairs), 1)]}, nil
	}
	solver, err := solve.New(g.Tiles)
	if err != nil {
		return nil, err
	}
	decide := func(dealt []string) (solve.Result, error) {
		result, err := solver.Solve(g.matcher.Groups(dealt), solve.Options{Budget: budget, NoCause: true})
		if err == nil && result.Solvable == boards.Undecided {
			err = prove.ErrUndecided
		}
		return result, err
	}
	if now, err := decide(g.Faces); err != nil || now.Solvable == boards.Yes {
		return &Hint{Solution: now.Solution, Freed: g.freedBy(now.Solution)}, err
	}
	// A shuffle leaves the deal winnable, so the losing move comes after the last one.
	dealt := slices.Clone(g.Faces)
	var moves []boards.Move
	for i := len(g.History) - 1; i >= 0 && g.History[i].Move != nil; i-- {
		g.History[i].restore(dealt)
		moves = slices.Insert(moves, 0, *g.History[i].Move)
	}
	if start, err := decide(dealt); err != nil || start.Solvable == boards.No {
		return &Hint{Lost: true}, err
	}
	index, _, err := solver.LosingMove(g.matcher.Groups(dealt), moves, budget)
	if err != nil {
		return nil, err
	}
	losing := &LosingMove{moves[index], len(moves) - index, slices.Clone(g.Faces), nil}
	for _, step := range g.History[len(g.History)-losing.Back:] {
		step.restore(losing.Faces)
	}
	losing.Free = g.freeAmong(losing.Faces)
	return &Hint{Lost: true, Losing: losing}, nil
}

func (g *Game) freedBy(moves []boards.Move) (freed [][]int) {
	dealt := slices.Clone(g.Faces)
	before := g.Free()
	for _, move := range moves {
		dealt[move[0]] = faces.Gone
		dealt[move[1]] = faces.Gone
		after := g.freeAmong(dealt)
		freed = append(freed, slices.DeleteFunc(append([]int{}, after...), func(tile int) bool {
			_, was := slices.BinarySearch(before, tile)
			return was
		}))
		before = after
	}
	return freed
}
