package play

import (
	"errors"
	"slices"

	"github.com/mahsmith/mahsmith/gen"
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

	Picks []int    `json:"picks,omitempty"` // in place of Solution with a tray; Freed then goes by these
	Trays [][]Held `json:"trays,omitempty"` // after each of them
}

// A LosingMove is the one after which the deal could no longer be won.
type LosingMove struct {
	Move  boards.Move `json:"move"`
	Back  int         `json:"back"`  // the undos that lead to just before it
	Faces []string    `json:"faces"` // the board then
	Free  []int       `json:"free"`

	Pick *int   `json:"pick,omitempty"` // in place of Move with a tray
	Tray []Held `json:"tray,omitempty"`
}

// SafeStep returns moves that can't spoil the game, found from the tiles in view alone, or nil if there are none.
// A fair game has one for as long as it is played by them.
func (g *Game) SafeStep() *replay.Step {
	if g.TrayRules.HasTray() {
		return nil
	}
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
	if g.Rules().Limit > 0 {
		hint.Solution = firstOf(hint.Solution)
		hint.Picks = firstOf(hint.Picks)
		hint.Trays = firstOf(hint.Trays)
		hint.Freed = firstOf(hint.Freed)
	}
	return hint, nil
}

func firstOf[T any](list []T) []T { return list[:min(len(list), 1)] }

// Judge is Hint for an onlooker: it takes no time off the clock, and sees every face.
func (g *Game) Judge(budget int64) (*Hint, error) {
	if g.Rules().Refills {
		return &Hint{Solution: firstOf(g.OpenPairs())}, nil
	}
	solver, err := solve.New(g.Tiles)
	if err != nil {
		return nil, err
	}
	solver = solver.Under(g.TrayRules, g.Marks)
	now, err := g.decide(solver, g.position(g.Faces, g.Tray), budget)
	if err != nil || now.Solvable == boards.Yes {
		return g.wayOn(now), err
	}
	losing, err := g.losingMove(solver, budget)
	return &Hint{Lost: true, Losing: losing}, err
}

func (g *Game) decide(solver *solve.Solver, p gen.Position, budget int64) (solve.Result, error) {
	result, err := solver.SolvePosition(g.matcher.Groups(p.Faces), p.Held, solve.Options{Budget: budget, NoCause: true})
	if err == nil && result.Solvable == boards.Undecided {
		err = prove.ErrUndecided
	}
	return result, err
}

func (g *Game) wayOn(solved solve.Result) *Hint {
	hint := &Hint{Solution: solved.Solution, Picks: solved.Picks}
	var taken [][]int
	for _, move := range solved.Solution {
		taken = append(taken, move[:])
	}
	tray := g.Tray
	for _, tile := range solved.Picks {
		tray, _ = g.trayWith(tray, Held{tile, g.Faces[tile]})
		hint.Trays = append(hint.Trays, tray)
		taken = append(taken, []int{tile})
	}
	hint.Freed = g.freedBy(taken)
	return hint
}

// losingMove returns nil if the game was lost before its first move.
func (g *Game) losingMove(solver *solve.Solver, budget int64) (*LosingMove, error) {
	// A shuffle leaves the deal winnable, so the losing move comes after the last one.
	first := len(g.History)
	for first > 0 && g.History[first-1].taken() != nil {
		first--
	}
	steps := g.History[first:]
	if len(steps) == 0 {
		return nil, nil
	}
	start := g.position(g.facesBefore(steps), steps[0].Tray)
	result, err := g.decide(solver, start, budget)
	if err != nil || result.Solvable == boards.No {
		return nil, err
	}
	var moves []boards.Move
	var picks []int
	for _, step := range steps {
		if step.Move != nil {
			moves = append(moves, *step.Move)
		} else {
			picks = append(picks, *step.Pick)
		}
	}
	var index int
	if groups := g.matcher.Groups(start.Faces); picks != nil {
		index, _, err = solver.LosingPick(groups, start.Held, picks, budget)
	} else {
		index, _, err = solver.LosingMove(groups, moves, budget)
	}
	if err != nil {
		return nil, err
	}
	step := steps[index]
	losing := &LosingMove{Back: len(steps) - index, Faces: g.facesBefore(steps[index:]), Pick: step.Pick,
		Tray: step.Tray}
	losing.Free = g.freeAmong(losing.Faces)
	if step.Move != nil {
		losing.Move = *step.Move
	}
	return losing, nil
}

func (g *Game) facesBefore(latest []Step) []string {
	dealt := slices.Clone(g.Faces)
	for _, step := range latest {
		step.restore(dealt)
	}
	return dealt
}

func (g *Game) freedBy(moves [][]int) (freed [][]int) {
	dealt := slices.Clone(g.Faces)
	before := g.Free()
	for _, move := range moves {
		for _, tile := range move {
			dealt[tile] = faces.Gone
		}
		after := g.freeAmong(dealt)
		freed = append(freed, slices.DeleteFunc(append([]int{}, after...), func(tile int) bool {
			_, was := slices.BinarySearch(before, tile)
			return was
		}))
		before = after
	}
	return freed
}
