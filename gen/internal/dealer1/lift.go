package dealer1

import (
	"sync"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/prove"
)

// A lifter empties a board at random, with faces ignored.
type lifter struct {
	graph    *rules.Graph
	known    []boards.Move // an emptying order, to steer by
	apart    bool
	small    *smallBoard // nil for a large one
	position *rules.Position
	free     []int
	guide    *prove.Guide
	searched func() ([]boards.Move, error)
}

func newLifter(g *rules.Graph, known []boards.Move, apart bool) *lifter {
	return &lifter{
		graph:    g,
		known:    known,
		apart:    apart,
		small:    newSmallBoard(g),
		position: g.Start(),
		searched: sync.OnceValues(func() ([]boards.Move, error) { return searchApart(g) }),
	}
}

const (
	plainTries = 8
	apartTries = 500
)

// empty returns an emptying order in the memory of order.
func (l *lifter) empty(source *random.Source, order []boards.Move) (_ []boards.Move, err error) {
	pairs := len(l.graph.Tiles) / 2
	for try := 0; try < plainTries && !l.apart; try++ {
		order = l.liftFreely(source, order)
		if len(order) == pairs {
			return order, nil
		}
	}
	// Steering fails only where pairs must be apart.
	for range apartTries {
		order, err = l.liftSteered(source, order)
		if err != nil || len(order) == pairs {
			return order, err
		}
	}
	found, err := l.searched()
	return append(order[:0], found...), err
}

func (l *lifter) restart() {
	l.position.Reset()
	l.free = l.graph.AppendFree(l.free[:0])
}

// liftFreely lifts two free tiles chosen uniformly, until fewer are free.
func (l *lifter) liftFreely(source *random.Source, order []boards.Move) []boards.Move {
	if l.small != nil {
		return l.small.liftFreely(source, order[:0])
	}
	l.restart()
	for order = order[:0]; len(l.free) >= 2; {
		i := source.Below(len(l.free))
		j := source.Below(len(l.free) - 1)
		if j >= i {
			j++
		}
		order = append(order, l.lift(i, j))
	}
	return order
}

// lift takes the tiles at two places in the free list.
func (l *lifter) lift(i, j int) boards.Move {
	free, last := l.free, len(l.free)-1
	move := boards.Move{free[i], free[j]}
	free[max(i, j)] = free[last]
	free[min(i, j)] = free[last-1]
	l.free = l.position.Lift(move[1], l.position.Lift(move[0], free[:last-1]))
	return move
}

// liftSteered makes only moves after which the rest can be emptied.
func (l *lifter) liftSteered(source *random.Source, order []boards.Move) ([]boards.Move, error) {
	if l.guide == nil {
		l.guide = prove.NewGuide(l.graph, l.known)
		l.guide.Budget = ProverBudget
	}
	l.guide.Reset()
	l.restart()
	for order = order[:0]; ; {
		i, j, err := l.drawSafePair(source)
		if i == j || err != nil {
			return order, err
		}
		order = append(order, l.lift(i, j))
	}
}

// drawSafePair draws a tile and then its partners, without replacement, by
// swapping each to the front of the free list. Equal places mean that no pair is safe.
func (l *lifter) drawSafePair(source *random.Source) (i, j int, err error) {
	free := l.free
	draw := func(place int) int {
		drawn := place + source.Below(len(free)-place)
		free[place], free[drawn] = free[drawn], free[place]
		return free[place]
	}
	for i := 0; i < len(free)-1; i++ {
		a := draw(i)
		for j := i + 1; j < len(free); j++ {
			b := draw(j)
			if l.apart && shareAnEdge(l.graph.Tiles[a], l.graph.Tiles[b]) {
				continue
			}
			if safe, err := l.guide.Try(a, b); safe || err != nil {
				return i, j, err
			}
		}
	}
	return 0, 0, nil
}
