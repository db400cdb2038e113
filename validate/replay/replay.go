// Package replay checks a list of moves against the rules as they are written.
//
// It is the judge of everything that the prover, the dealer and the solver
// claim, so it shares no code with them. It states the rules twice: Play follows the moves one by one, as plainly as
// can be, and gives every "no". The quicker test in timeline.go can only say "yes", and the tests hold it to Play.
package replay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/spell"
)

// ErrOwnSolution marks a fault of this program, not of its input: a solution that it found has failed the replay.
var ErrOwnSolution = errors.New("own solution does not replay")

// Blockers are the tiles that can keep one tile from being free. It is free
// when all of Over have gone, and all of Left or all of Right.
type Blockers struct {
	Over  []int `json:"over"`
	Left  []int `json:"left"`
	Right []int `json:"right"`
}

// A Checker replays moves on one board. It is safe for concurrent use.
type Checker struct {
	blockers []Blockers
	timeline *timeline // nil for a board that it can't hold

	// These are nil without such marks.
	keys  map[int][]int // that each locked tile waits for
	goals []int
	down  []int
}

// Marked returns a checker that honours a board's locks, goals and face-down tiles.
func (c *Checker) Marked(marks boards.Marks) *Checker {
	if !marks.AffectPlay() {
		return c
	}
	marked := &Checker{blockers: c.blockers, goals: marks.Goals()}
	marked.down = marks.Where(func(m boards.Mark) bool { return m.Down })
	keysOf := map[string][]int{}
	for _, m := range marks {
		keysOf[m.Key] = append(keysOf[m.Key], m.Tile)
	}
	for _, m := range marks {
		if m.Lock != "" && marked.keys == nil {
			marked.keys = map[int][]int{}
		}
		if m.Lock != "" {
			marked.keys[m.Tile] = keysOf[m.Lock]
		}
	}
	return marked
}

// IsWon reports whether every goal has gone, or without goals every tile.
func (c *Checker) IsWon(gone []bool) bool {
	if c.goals != nil {
		return standing(c.goals, gone) < 0
	}
	return !slices.Contains(gone, false)
}

// UpToWin leaves out the moves that come after the last goal has gone.
func (c *Checker) UpToWin(moves []boards.Move) []boards.Move {
	isGoal := func(tile int) bool { return slices.Contains(c.goals, tile) }
	for c.goals != nil && len(moves) > 0 && !slices.ContainsFunc(moves[len(moves)-1][:], isGoal) {
		moves = moves[:len(moves)-1]
	}
	return moves
}

// IsLocked reports whether a tile still waits for a key.
func (c *Checker) IsLocked(tile int, gone []bool) bool {
	return c.keys != nil && standing(c.keys[tile], gone) >= 0
}

// isInView reports whether a player can know a tile's face.
func (c *Checker) isInView(tile int, gone []bool) bool {
	if _, isDown := slices.BinarySearch(c.down, tile); isDown {
		return c.IsFree(tile, gone)
	}
	return standing(c.blockers[tile].Over, gone) < 0
}

// New prepares to check moves on tiles, which may be in any order.
func New(tiles []boards.Tile) *Checker {
	type spot struct{ x, y int32 }
	standing := make(map[spot][]int, len(tiles))
	for i, t := range tiles {
		at := spot{int32(t.X), int32(t.Y)}
		standing[at] = append(standing[at], i)
	}
	c := &Checker{blockers: make([]Blockers, len(tiles))}
	var near []int
	for _, stack := range standing {
		near = near[:0]
		at := tiles[stack[0]]
		for y := at.Y - 1; y <= at.Y+1; y++ {
			for x := at.X - 2; x <= at.X+2; x++ {
				near = append(near, standing[spot{int32(x), int32(y)}]...)
			}
		}
		for _, i := range stack {
			c.blockers[i] = blockersAmong(tiles, near, tiles[i])
		}
	}
	c.timeline = newTimeline(c.blockers)
	return c
}

func blockersAmong(tiles []boards.Tile, near []int, t boards.Tile) Blockers {
	b := Blockers{[]int{}, []int{}, []int{}}
	for _, other := range near {
		switch {
		case tiles[other].Covers(t):
			b.Over = append(b.Over, other)
		case tiles[other].ShutsLeftOf(t):
			b.Left = append(b.Left, other)
		case tiles[other].ShutsRightOf(t):
			b.Right = append(b.Right, other)
		}
	}
	return b
}

// Blockers returns each tile's blockers. The caller must not change them.
func (c *Checker) Blockers() []Blockers { return c.blockers }

// A MoveError is the first move that breaks a rule.
type MoveError struct {
	Number int // from 1
	Move   boards.Move
	Reason string
}

func (e *MoveError) Error() string {
	return fmt.Sprintf("move %d, [%d,%d]: %s", e.Number, e.Move[0], e.Move[1], e.Reason)
}

// Solves checks that moves are legal and leave no tile, or no goal. Groups says which tiles
// match, as faces.Matcher numbers them; with nil, any two do.
func (c *Checker) Solves(moves []boards.Move, groups []int) error {
	if c.timeline != nil && c.timeline.clears(moves, groups) {
		return nil
	}
	gone, err := c.Play(moves, groups)
	if err != nil || c.IsWon(gone) {
		return err
	}
	if c.goals != nil {
		return fmt.Errorf("the goal on tile %d is left after move %d, the last", standing(c.goals, gone), len(moves))
	}
	left := 0
	for _, isGone := range gone {
		if !isGone {
			left++
		}
	}
	return fmt.Errorf("%s left after move %d, the last", spell.Count(left, "tile"), len(moves))
}

// Play checks that moves are legal, and returns which tiles have then gone.
func (c *Checker) Play(moves []boards.Move, groups []int) (gone []bool, err error) {
	gone = make([]bool, len(c.blockers))
	if groups != nil && len(groups) != len(gone) {
		return nil, fmt.Errorf("%s for %s", spell.Count(len(groups), "face"), spell.Count(len(gone), "tile"))
	}
	for i, group := range groups {
		gone[i] = group == faces.NoGroup
	}
	for number, move := range moves {
		a, b := move[0], move[1]
		if !c.IsFree(a, gone) || !c.IsFree(b, gone) || a == b || groups != nil && groups[a] != groups[b] {
			return nil, &MoveError{number + 1, move, c.fault(move, gone)}
		}
		gone[a], gone[b] = true, true
	}
	return gone, nil
}

// IsFree reports whether a tile can be lifted when the marked ones have gone.
func (c *Checker) IsFree(tile int, gone []bool) bool {
	if tile < 0 || tile >= len(gone) || gone[tile] {
		return false
	}
	b := &c.blockers[tile]
	return standing(b.Over, gone) < 0 && (standing(b.Left, gone) < 0 || standing(b.Right, gone) < 0) &&
		!c.IsLocked(tile, gone)
}

// IsFreeUnder is IsFree for rules that may do without the sides.
func (c *Checker) IsFreeUnder(r boards.Rules, tile int, gone []bool) bool {
	if r.SidesBlock() || tile < 0 || tile >= len(gone) {
		return c.IsFree(tile, gone)
	}
	return !gone[tile] && standing(c.blockers[tile].Over, gone) < 0 && !c.IsLocked(tile, gone)
}

// standing returns one of tiles that has not gone, or -1.
func standing(tiles []int, gone []bool) int {
	for _, tile := range tiles {
		if !gone[tile] {
			return tile
		}
	}
	return -1
}

// whyNotFree returns "" for a free tile.
func (c *Checker) whyNotFree(tile int, gone []bool, sidesBlock bool) string {
	if tile < 0 || tile >= len(gone) {
		return fmt.Sprintf("there is no tile %d", tile)
	}
	switch b := &c.blockers[tile]; {
	case gone[tile]:
		return fmt.Sprintf("tile %d has gone already", tile)
	case standing(b.Over, gone) >= 0:
		return fmt.Sprintf("tile %d is covered by tile %d", tile, standing(b.Over, gone))
	case c.IsLocked(tile, gone):
		return fmt.Sprintf("tile %d is locked until its key, tile %d, has gone", tile, standing(c.keys[tile], gone))
	case sidesBlock && standing(b.Left, gone) >= 0 && standing(b.Right, gone) >= 0:
		return fmt.Sprintf("tile %d is shut in by tiles %d and %d", tile, standing(b.Left, gone),
			standing(b.Right, gone))
	}
	return ""
}

func (c *Checker) fault(move boards.Move, gone []bool) string {
	if reason := cmp.Or(c.whyNotFree(move[0], gone, true), c.whyNotFree(move[1], gone, true)); reason != "" {
		return reason
	}
	if move[0] == move[1] {
		return "a tile can't pair with itself"
	}
	return "the faces do not match"
}
