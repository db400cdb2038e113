// Package fill decides whether the open places of a board can be given faces so that the deal can be won, around
// faces that are set, and with its locks and goals.
//
// It plays the board, and chooses each open tile's kind as it lifts it. Quick games find most wins. Two relaxations
// prove most losses, and a full search settles the rest within its budget.
//
// The dealers of marked boards use it, so golden tests hold it to the same answer for the same stream of chance.
package fill

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/validate/solve"
)

// These stand among a problem's kinds for a tile without one.
const (
	Gone = faces.NoGroup
	Open = -2
)

// A Problem is a board, or what is left of one, of which some tiles have kinds.
type Problem struct {
	Graph *rules.Graph // as NewGraph gives it
	Rules boards.Rules
	Marks boards.Marks

	Kinds []int // by tile, from 0, or Gone or Open
	Held  []int // the tiles in the tray
	// Supply says how many open tiles may get each kind. The last kind stands for all those that no tile has yet.
	Supply []int

	MayPair func(a, b int) bool // if it is set, it limits a classic solution's moves
}

// ForDeck returns the problem of dealing a whole board, and the faces of each kind but the last. Open tiles can take
// any face of the deck, and none that it lacks.
func ForDeck(g *rules.Graph, r boards.Rules, marks boards.Marks, deck *faces.Deck) (p Problem, groups [][]string) {
	p = Problem{Graph: g, Rules: r, Marks: marks, Kinds: slices.Repeat([]int{Open}, len(g.Tiles))}
	for _, m := range marks {
		if m.Face == "" {
			continue
		}
		kind := slices.IndexFunc(groups, func(group []string) bool { return slices.Contains(group, m.Face) })
		if kind < 0 {
			kind = len(groups)
			group, supply := []string{m.Face}, 0
			if inDeck := deck.GroupOf(m.Face); inDeck != faces.NoGroup {
				group, supply = deck.Groups()[inDeck], len(g.Tiles)
			}
			groups, p.Supply = append(groups, group), append(p.Supply, supply)
		}
		p.Kinds[m.Tile] = kind
	}
	if p.MayLeaveTilesInTray() {
		unset := slices.DeleteFunc(slices.Clone(deck.Groups()), func(group []string) bool {
			return slices.ContainsFunc(groups, func(set []string) bool { return set[0] == group[0] })
		})
		if len(unset) > 1 {
			groups, p.Supply = append(groups, unset[0]), append(p.Supply, len(g.Tiles))
		}
	}
	p.Supply = append(p.Supply, len(g.Tiles))
	return p, groups
}

// MayLeaveTilesInTray reports whether a game can be won with tiles still in the tray. One kind can't then stand for all
// that no tile has yet, since those tiles must not join the last match. A second kind is enough for them.
func (p Problem) MayLeaveTilesInTray() bool { return p.Rules.HasTray() && p.Marks.Goals() != nil }

// A Result is the outcome of a search. Its solution has not been replayed.
type Result struct {
	Verdict boards.Verdict
	Kinds   []int // after Yes: that of every tile which has not gone
	Picks   []int // after Yes: the tiles in the order in which they leave; under the classic rules, two to a move
	Steps   int64
}

// Moves returns the picks in pairs.
func (r Result) Moves() (moves []boards.Move) {
	for pair := range slices.Chunk(r.Picks, 2) {
		moves = append(moves, boards.Move(pair))
	}
	return moves
}

// Chance gives a number from 0 to n-1.
type Chance interface{ Below(n int) int }

// steadyChance is a fixed stream of random numbers, for a caller who passes no Chance.
type steadyChance struct{ state uint64 }

func (c *steadyChance) Below(n int) int {
	c.state = c.state*6364136223846793005 + 1442695040888963407
	return int((c.state >> 32) * uint64(n) >> 32)
}

// Search looks for a deal. Chance may be nil.
func (p Problem) Search(chance Chance, budget int64) Result {
	if chance == nil {
		chance = &steadyChance{}
	}
	s := newSearch(p, chance, budget)
	result := Result{Verdict: s.decide()}
	if result.Verdict == boards.Yes {
		s.fillTheRest()
		result.Kinds, result.Picks = s.kinds, s.picks
	}
	result.Steps = s.steps
	return result
}

func (s *search) decide() boards.Verdict {
	if s.reset(); s.open < s.owed() || !s.canComplete() {
		return boards.No
	}
	goals := s.goals
	// First try to clear the whole board, ignoring the goals, since such a deal plays better.
	if s.goals = nil; goals != nil && s.playQuickly(quickGames/4) {
		return boards.Yes
	}
	if s.goals = goals; s.playQuickly(quickGames) {
		return boards.Yes
	}
	if s.isLostEvenSo() {
		return boards.No
	}
	if verdict := s.solveSomeDeals(); verdict != boards.Undecided {
		return verdict
	}
	return s.exhaust(s.budget)
}

const quickGames = 24

func (s *search) playQuickly(games int) bool {
	for game := 0; game < games && s.steps <= s.budget; game++ {
		s.reset()
		s.isHighestFirst, s.isLavish = game >= 8 && game%2 == 0, game >= 4 && game%4 >= 2
		for hasMoved := true; hasMoved && !s.isWon(); {
			hasMoved = false
			for m := range s.moves {
				s.apply(m)
				hasMoved = true
				break
			}
		}
		if s.isWon() {
			return true
		}
	}
	return false
}

// isLostEvenSo searches a relaxed game, in which any tile that could be given a partner may leave alone. If that game
// is lost, so is every deal.
func (s *search) isLostEvenSo() bool {
	s.reset()
	if s.open == 0 {
		return false
	}
	s.isRelaxed = true
	defer func() { s.isRelaxed = false }()
	return s.exhaust(s.steps+s.budget/4) == boards.No
}

// solveSomeDeals fills the open tiles without looking ahead and runs the solver, a few times. That suits a board with
// few open tiles. With none, the solver's verdict is final.
func (s *search) solveSomeDeals() boards.Verdict {
	const tries = 12
	s.reset()
	open := s.open
	if s.MayPair != nil || open > len(s.kinds)/2 {
		return boards.Undecided
	}
	solver, _ := solve.New(s.Graph.Tiles) // they have been linked once
	solver = solver.Under(s.Rules, s.Marks)
	for range tries {
		s.reset()
		s.fillTheRest()
		// The solvers' steps take far longer than ours.
		o := solve.Options{Budget: max(s.budget/30, 1), NoCause: true}
		if open > 0 {
			o.Budget = o.Budget/(4*tries) + 1
		}
		result, _ := solver.SolvePosition(s.kinds, s.Held, o) // a fault leaves it undecided
		s.picks = result.Picks
		for _, move := range result.Solution {
			s.picks = append(s.picks, move[:]...)
		}
		if result.Solvable == boards.Yes || open == 0 {
			return result.Solvable
		}
	}
	return boards.Undecided
}

// fillTheRest gives the tiles that are still open the kinds that are owed, and then whole matches of any.
func (s *search) fillTheRest() {
	var tiles []int
	for tile, kind := range s.kinds {
		if kind == Open {
			tiles = append(tiles, tile)
		}
	}
	s.shuffle(tiles)
	give := func(kind, count int) {
		for _, tile := range tiles[:count] {
			s.kinds[tile] = kind
		}
		tiles = tiles[count:]
		s.supply[kind] -= count
	}
	for kind := 0; len(tiles) > 0 && kind < len(s.supply); kind++ {
		give(kind, s.owedTo(kind))
	}
	for kind := range slices.Backward(s.supply) {
		give(kind, min(len(tiles), s.supply[kind]/s.match*s.match))
	}
}
