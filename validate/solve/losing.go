package solve

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/validate/prove"
)

// LosingMove takes a deal that could be won and the moves after which it can't,
// and returns the index of the move that lost it. If the budget runs out, the
// error is prove.ErrUndecided.
func (s *Solver) LosingMove(groups []int, moves []boards.Move, budget int64) (int, error) {
	winnable, lost := 0, len(moves) // numbers of moves played
	for lost-winnable > 1 {
		middle, rest := (winnable+lost)/2, slices.Clone(groups)
		for _, move := range moves[:middle] {
			rest[move[0]], rest[move[1]] = faces.NoGroup, faces.NoGroup
		}
		switch result, err := s.Solve(rest, Options{Budget: budget, NoCause: true}); {
		case err != nil:
			return 0, err
		case result.Solvable == boards.Undecided:
			return 0, prove.ErrUndecided
		case result.Solvable == boards.Yes:
			winnable = middle
		default:
			lost = middle
		}
	}
	return winnable, nil
}
