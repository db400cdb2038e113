// Package prove decides exactly whether a shape can be emptied two free tiles at a time.
//
// Once each tile's open side is fixed, the rules are a partial order, and the
// shape can be emptied exactly when the tiles can be paired off so that neither
// of a pair precedes the other (Fujii, Kasami and Ninomiya, 1969). So the search
// is over sides, and it fixes only those at which plain play gets stuck.
//
// Package validate replays the orders found here and puts the proofs into words.
package prove

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
)

// DefaultBudget is a number of steps that takes a second or two.
const DefaultBudget int64 = 1_500_000_000

// A Result is an answer and its evidence.
type Result struct {
	Verdict     boards.Verdict
	Order       []boards.Move // after Yes
	Obstruction *Obstruction  // after No
	Steps       int64
}

// An Obstruction is why a shape can't be emptied: some tiles come free only in
// stages, one after another. Each stage has an odd number of tiles and so needs
// a partner from outside, and there are fewer partners than stages.
type Obstruction struct {
	Stages   [][]int // in the order in which they come free
	Partners []int

	// Forks are tiles that can leave by either side, if the proof needs cases.
	// Every way to open them meets an obstruction: Stages is that of the first,
	// and Others has the staged tiles of the rest.
	Forks, Others []int
}

// Emptiable decides whether g can be emptied, within a budget of steps.
func Emptiable(g *rules.Graph, budget int64) Result {
	n := len(g.Tiles)
	const stepsToLinkAndPlayATile = 80
	s := search{graph: g, budget: budget, steps: int64(n * stepsToLinkAndPlayATile)}
	if order := highestFirst(g); 2*len(order) == n {
		return Result{Verdict: boards.Yes, Order: order, Steps: s.steps}
	}
	s.precedence, s.matching = newPrecedence(g), newMatching(n, &s.steps)
	result, _ := s.explore(nil)
	result.Steps = s.steps
	return result
}

// Among is Emptiable for some of tiles, given by index. The result has the same indices.
func Among(tiles []boards.Tile, chosen []int, budget int64) (Result, error) {
	some := make([]boards.Tile, len(chosen))
	for i, index := range chosen {
		some[i] = tiles[index]
	}
	g, err := rules.NewGraph(some)
	if err != nil {
		return Result{}, err
	}
	result := Emptiable(g, budget)
	for i, move := range result.Order {
		result.Order[i] = boards.Move{chosen[move[0]], chosen[move[1]]}
	}
	if o := result.Obstruction; o != nil {
		for _, list := range append([][]int{o.Partners, o.Forks, o.Others}, o.Stages...) {
			for i := range list {
				list[i] = chosen[list[i]]
			}
		}
	}
	return result, nil
}

// highestFirst always lifts the two last free tiles, which empties nearly every real board.
func highestFirst(g *rules.Graph) []boards.Move {
	game := newGame(g)
	for {
		a := game.free.highestShared(game.free)
		if a == none {
			return game.order
		}
		game.free.drop(a)
		b := game.free.highestShared(game.free)
		if b == none {
			return game.order
		}
		game.lift(a, b)
	}
}

// A game is a position with its free tiles and the moves that led to it.
type game struct {
	position *rules.Position
	free     set
	order    []boards.Move
	freed    []int
}

func newGame(g *rules.Graph) *game {
	n := len(g.Tiles)
	return &game{position: g.Start(), free: setOf(n, g.AppendFree(nil)), order: make([]boards.Move, 0, n/2)}
}

func (g *game) lift(a, b int) {
	g.free.drop(a)
	g.free.drop(b)
	g.freed = g.position.Lift(b, g.position.Lift(a, g.freed[:0]))
	for _, tile := range g.freed {
		g.free.add(tile)
	}
	g.order = append(g.order, boards.Move{a, b})
}

type search struct {
	graph         *rules.Graph
	precedence    *precedence
	matching      *matching
	steps, budget int64
}

// explore decides the shape under some choices. After No it also returns those
// of them that the proof needs, so that the search can skip the others.
func (s *search) explore(choices []choice) (Result, []choice) {
	if s.steps > s.budget {
		return Result{}, nil
	}
	if single := s.match(choices); len(single) > 0 {
		needed := s.fewestFailing(choices)
		if len(choices) > 0 {
			single = s.match(needed)
		}
		return Result{Verdict: boards.No, Obstruction: s.obstruction(single)}, needed
	}
	game := s.play()
	if 2*len(game.order) == len(s.graph.Tiles) {
		return Result{Verdict: boards.Yes, Order: game.order}, nil
	}
	if s.steps > s.budget {
		return Result{}, nil
	}
	fork := s.fork(game)
	var cases []*Obstruction
	var needed []choice
	for _, side := range [...]side{leftSide, rightSide} {
		result, blamed := s.explore(append(slices.Clip(choices), choice{fork, side}))
		if result.Verdict != boards.No || !slices.Contains(blamed, choice{fork, side}) {
			return result, blamed
		}
		cases = append(cases, result.Obstruction)
		for _, c := range blamed {
			if c.tile != fork && !slices.Contains(needed, c) {
				needed = append(needed, c)
			}
		}
	}
	first, second := cases[0], cases[1]
	first.Forks = sortedOnce([]int{fork}, first.Forks, second.Forks)
	first.Others = sortedOnce(first.Others, second.Others, slices.Concat(second.Stages...))
	return Result{Verdict: boards.No, Obstruction: first}, needed
}

func sortedOnce(lists ...[]int) []int {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}

// match pairs off what it can under choices, and returns the tiles left single.
func (s *search) match(choices []choice) []int {
	n := len(s.graph.Tiles)
	s.steps += int64(n * (8*wordsFor(n) + 40))
	s.precedence.fill(sidesFrom(s.graph, choices))
	return s.matching.maximise(s.precedence.pairs)
}

// fewestFailing drops each choice without which there is still no perfect
// matching. The last one is needed, since there was one before it.
func (s *search) fewestFailing(choices []choice) []choice {
	for i := len(choices) - 2; i >= 0 && s.steps <= s.budget; i-- {
		if without := slices.Delete(slices.Clone(choices), i, i+1); len(s.match(without)) > 0 {
			choices = without
		}
	}
	return choices
}

// play lifts free pairs for as long as the rest stay perfectly matched.
func (s *search) play() *game {
	game := newGame(s.graph)
	for moved := true; moved && s.steps <= s.budget; {
		moved = false
		for a := range game.free.falling() {
			if b := s.matching.partner(a, game.free); b != none {
				s.matching.take(b)
				game.lift(a, b)
				moved = true
				break
			}
			if s.steps > s.budget {
				break
			}
		}
	}
	return game
}

// fork returns a tile that is shut in though no one tile must go before it.
// A stuck game has one: were all such tiles free, two of them could leave.
func (s *search) fork(game *game) int {
	for tile := range s.matching.remaining.falling() {
		if !game.free.has(tile) && s.precedence.before.row(tile).highestShared(s.matching.remaining) == none {
			return tile
		}
	}
	panic("prove: a perfectly matched game is stuck with every first tile free")
}

func (s *search) obstruction(single []int) *Obstruction {
	stages, partners := s.matching.split(single)
	slices.SortFunc(stages, func(a, b []int) int {
		if s.precedence.before.row(b[0]).has(a[0]) {
			return -1
		}
		return 1
	})
	return &Obstruction{Stages: stages, Partners: partners}
}
