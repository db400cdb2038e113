package play

import (
	"slices"
	"time"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
)

// BlitzTime is how long a Blitz game lasts, from the first tap.
const BlitzTime = 60 * time.Second

// fewestBeforeRefill is the fewest tiles that a Blitz board may have without being refilled.
const fewestBeforeRefill = 10

// ForBlitz returns a board as Blitz deals it: from the blitz deck, unless it names one.
func ForBlitz(b *boards.Board) *boards.Board { return Setup{Blitz: true}.Rules().Dealt(b) }

// refill fills every empty spot from the stream, in index order. If that leaves
// no move, the last free tile to arrive takes the face of the first other free tile.
func (g *Game) refill() (arrived []int) {
	for tile, face := range g.Faces {
		if face == faces.Gone {
			g.Faces[tile] = g.Refills[g.Refilled%len(g.Refills)]
			arrived = append(arrived, tile)
			g.Refilled++
		}
	}
	if free := g.Free(); len(free) >= 2 && g.OpenPairs() == nil {
		last := len(free) - 1
		for last > 0 && arrived != nil && !slices.Contains(arrived, free[last]) {
			last--
		}
		g.Faces[free[last]] = g.Faces[free[1-min(last, 1)]]
	}
	return arrived
}
