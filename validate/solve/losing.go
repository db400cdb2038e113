package solve

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/validate/prove"
)

// LosingMove takes a deal that could be won and the moves after which it can't,
// and returns the index of the move that lost it, and the steps spent. If one
// position's budget runs out, the error is prove.ErrUndecided.
func (s *Solver) LosingMove(groups []int, moves []boards.Move, budget int64) (move int, steps int64, err error) {
	return lastWinnable(len(moves), func(played int) (Result, error) {
		rest := slices.Clone(groups)
		for _, move := range moves[:played] {
			rest[move[0]] = faces.NoGroup
			rest[move[1]] = faces.NoGroup
		}
		return s.Solve(rest, Options{Budget: budget, NoCause: true})
	})
}

// lastWinnable returns the most moves after which a game could still be won, given a number after which it can't.
func lastWinnable(lost int, solveAfter func(played int) (Result, error)) (winnable int, steps int64, err error) {
	for lost-winnable > 1 {
		middle := (winnable + lost) / 2
		result, err := solveAfter(middle)
		steps += result.Steps
		switch {
		case err != nil:
			return 0, steps, err
		case result.Solvable == boards.Undecided:
			return 0, steps, prove.ErrUndecided
		case result.Solvable == boards.Yes:
			winnable = middle
		default:
			lost = middle
		}
	}
	return winnable, steps, nil
}
