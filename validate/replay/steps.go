package replay

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/spell"
)

// A tile is in view when nothing covers it. A step clears up to three whole kinds, all of whose tiles are in view
// when it starts, by moves on those tiles alone. A deal is fair when steps alone clear it. docs/fair.md says why a
// step is always safe, and why taking any step that exists decides fairness.

// MostKinds is the most kinds that a step may take, and so the greatest depth.
const MostKinds = 3

// A Step is some moves that clear whole kinds.
type Step struct {
	Moves []boards.Move `json:"moves"`
	Depth int           `json:"depth"` // the kinds that it takes, or 0 for one whose tiles are all free already
}

// Fairness is how far steps alone clear a deal.
type Fairness struct {
	Fair  boards.Verdict
	Depth int    // of the deepest step, which no other choice of steps could make less
	Steps []Step // in a deal that is not fair, up to the first guess
	Left  int    // tiles, after those steps
}

// Fairness plays a deal by always taking a shallowest step. Groups is as for Solves, and may be a game in progress.
func (c *Checker) Fairness(groups []int) (f Fairness) {
	v := c.viewOf(groups)
	for f.Fair = boards.Yes; !c.IsWon(v.gone); {
		step, verdict := v.nextStep(MostKinds)
		if verdict != boards.Yes {
			f.Fair = verdict
			break
		}
		v.take(step.Moves)
		if c.IsWon(v.gone) {
			step.Moves = c.UpToWin(step.Moves)
		}
		f.Steps = append(f.Steps, step)
		f.Depth = max(f.Depth, step.Depth)
	}
	f.Left = v.left
	return f
}

// NextStep returns a shallowest step, and whether there is one. The answer depends only on the tiles in view and
// on how many each kind has. Only kinds of very many tiles can leave it undecided.
func (c *Checker) NextStep(groups []int) (Step, boards.Verdict) {
	return c.viewOf(groups).nextStep(MostKinds)
}

// NeedsDepth reports whether a deal's steps, which CheckSteps has passed, prove that no shallower ones clear it. They
// do if there is no shallower step at some point among them, since taking a step never spoils another.
func (c *Checker) NeedsDepth(depth int, solution []boards.Move, lengths, groups []int) bool {
	if depth == 0 {
		return true
	}
	v := c.viewOf(groups)
	for _, length := range lengths {
		moves := solution[:length]
		if v.depthOf(moves) == depth {
			if _, verdict := v.findStep(depth - 1); verdict == boards.No {
				return true
			}
		}
		v.take(moves)
		solution = solution[length:]
	}
	return false
}

func (v *view) depthOf(step []boards.Move) int {
	kinds := make([]int, 0, MostKinds)
	for _, move := range step {
		if !slices.Contains(kinds, v.kindOf[move[0]]) {
			kinds = append(kinds, v.kindOf[move[0]])
		}
	}
	if len(kinds) == 1 && !slices.ContainsFunc(v.tilesOf[kinds[0]], v.isShut) {
		return 0
	}
	return len(kinds)
}

// CheckSteps cuts a solution, which Solves has passed, into runs of the given lengths. It checks that each is a step,
// and returns the depth of the deepest. A last step that matches the last goal may stop there, and so seem less deep.
func (c *Checker) CheckSteps(solution []boards.Move, lengths, groups []int) (depth int, err error) {
	gone := make([]bool, len(groups))
	left := make([]int, len(groups)+slices.Max(groups)+1)
	for tile, kind := range groups {
		gone[tile] = kind == faces.NoGroup
		if !gone[tile] {
			left[kind]++
		}
	}
	for i, length := range lengths {
		if length < 1 || length > len(solution) {
			return 0, fmt.Errorf("step %d has %d moves, and the solution has %d left", i+1, length, len(solution))
		}
		stepDepth, err := c.checkStep(solution[:length], groups, gone, left)
		if err != nil {
			return 0, fmt.Errorf("step %d: %w", i+1, err)
		}
		depth = max(depth, stepDepth)
		solution = solution[length:]
	}
	if len(solution) > 0 {
		return 0, fmt.Errorf("the steps leave out the solution's last %s", spell.Count(len(solution), "move"))
	}
	return depth, nil
}

// checkStep also takes the step's tiles off gone and left.
func (c *Checker) checkStep(moves []boards.Move, groups []int, gone []bool, left []int) (depth int, err error) {
	kinds := make([]int, 0, MostKinds)
	allFree := true
	for _, move := range moves {
		for _, tile := range move {
			if over := standing(c.blockers[tile].Over, gone); over >= 0 {
				return 0, fmt.Errorf("tile %d is not in view when it starts, since tile %d covers it", tile, over)
			}
			if c.down != nil && !c.isInView(tile, gone) {
				return 0, fmt.Errorf("tile %d is not in view when it starts, since it is face down and not free", tile)
			}
			allFree = allFree && c.IsFree(tile, gone)
		}
		if !slices.Contains(kinds, groups[move[0]]) {
			kinds = append(kinds, groups[move[0]])
		}
	}
	for _, move := range moves {
		gone[move[0]], gone[move[1]] = true, true
		left[groups[move[0]]] -= 2
	}
	switch {
	case len(kinds) > MostKinds:
		return 0, fmt.Errorf("it takes %d kinds, and a step takes at most %d", len(kinds), MostKinds)
	case slices.ContainsFunc(kinds, func(kind int) bool { return left[kind] > 0 }) && !c.IsWon(gone):
		return 0, errors.New("it takes only a part of a kind")
	case len(kinds) == 1 && allFree:
		return 0, nil
	}
	return len(kinds), nil
}
