package solve

import (
	"math/bits"
	"slices"

	"github.com/mahsmith/mahsmith/boards/rules"
)

// A wide kind has too many pairings to try in turn, and nearly always some that
// win. Annealing finds those: it takes a lost game, gives a stuck tile the partner
// of one that left earlier, and plays again.
type annealing struct {
	position       *rules.Position
	current, trial game
	waiting        [][]int // by kind: tiles that came free without their partner
	crowded        []int   // kinds that may have two of those
}

// A game is a pairing, as far as it has been chosen, and where it leads.
type game struct {
	mates []int16
	stuck []int // free at the end
	cost  int   // of the tiles left; high ones cost more
}

const temperature = 3 // each such rise in cost halves the chance that a game is kept

// anneal starts from a random game, goes on until a number of steps, and reports whether it has won.
func (s *search) anneal(until int64) bool {
	a := &s.annealing
	if a.position == nil {
		a.position = s.graph.Start()
		a.waiting = make([][]int, len(s.members))
	}
	a.current.mates = slices.Repeat([]int16{noMate}, len(s.kindBits))
	s.replay(&a.current)
	for a.current.cost > 0 && s.steps < until {
		tile := a.current.stuck[s.below(len(a.current.stuck))]
		if s.below(3) == 0 { // the fault may lie far from where the game is stuck
			tile = s.below(len(s.kindBits))
		}
		kin := s.members[s.kindBits[tile].kind]
		other := kin[s.below(len(kin))]
		s.steps++
		if other == tile || a.current.mates[other] == noMate || int(a.current.mates[other]) == tile {
			continue
		}
		a.trial.mates = append(a.trial.mates[:0], a.current.mates...)
		a.trial.pair(tile, other)
		s.replay(&a.trial)
		if a.trial.cost <= a.current.cost+temperature*bits.TrailingZeros64(s.random.Uint64()) {
			a.current, a.trial = a.trial, a.current
		}
	}
	if a.current.cost > 0 {
		return false
	}
	s.mates = make([]int, len(s.kindBits))
	for tile, mate := range a.current.mates {
		s.mates[tile] = int(mate)
	}
	return true
}

// pair makes partners of two tiles, and of their old partners.
func (g *game) pair(a, b int) {
	oldA, oldB := g.mates[a], g.mates[b]
	if oldA != noMate {
		g.mates[oldA] = oldB
	}
	if oldB != noMate {
		g.mates[oldB] = oldA
	}
	g.mates[a], g.mates[b] = int16(b), int16(a)
}

// replay follows a game's pairing, and where that is stuck pairs any free tiles that match.
func (s *search) replay(g *game) {
	a := &s.annealing
	position := a.position
	position.Reset()
	for kind := range a.waiting {
		a.waiting[kind] = a.waiting[kind][:0]
	}
	work := s.graph.AppendFree(s.work[:0])
	for next := 0; next < len(work) || len(a.crowded) > 0; {
		var tile int
		if next < len(work) {
			tile = work[next]
			next++
		} else {
			tile = s.pairWaiting(g)
			if tile == noMate {
				continue
			}
		}
		switch mate, kind := int(g.mates[tile]), int(s.kindBits[tile].kind); {
		case !position.IsFree(tile):
		case mate != noMate && position.IsFree(mate):
			work = position.Lift(mate, position.Lift(tile, work))
		default:
			a.waiting[kind] = append(a.waiting[kind], tile)
			if len(a.waiting[kind]) > 1 {
				a.crowded = append(a.crowded, kind)
			}
		}
	}
	s.work, s.steps = work, s.steps+int64(len(work)+len(s.kindBits)/4)
	g.stuck = g.stuck[:0]
	g.cost = 0
	for tile, t := range s.graph.Tiles {
		if position.Has(tile) {
			g.cost += 2 + t.Z
			if position.IsFree(tile) {
				g.stuck = append(g.stuck, tile)
			}
		}
	}
}

// pairWaiting pairs two waiting tiles of some crowded kind and returns one, or noMate if that kind no longer has two.
func (s *search) pairWaiting(g *game) int {
	a := &s.annealing
	pick := s.below(len(a.crowded))
	last := len(a.crowded) - 1
	kind := a.crowded[pick]
	a.crowded[pick], a.crowded = a.crowded[last], a.crowded[:last]
	free := slices.DeleteFunc(a.waiting[kind], func(tile int) bool { return !a.position.IsFree(tile) })
	a.waiting[kind] = free
	if len(free) < 2 {
		return noMate
	}
	i := s.below(len(free))
	g.pair(free[i], free[(i+1+s.below(len(free)-1))%len(free)])
	return free[i]
}
