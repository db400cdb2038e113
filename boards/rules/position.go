package rules

import "slices"

// blockers packs what keeps a tile from being lifted into a byte: how many
// tiles lie on it, to its left and to its right, and whether it has gone.
type blockers uint8

const (
	oneRight blockers = 1
	oneLeft  blockers = 1 << 2
	oneAbove blockers = 1 << 4
	gone     blockers = 1 << 7
)

// isFree is 1 or 0, so that Lift can add it where it would otherwise branch.
var isFree = func() (table [256]uint8) {
	for b := range oneAbove {
		if b/oneLeft == 0 || b%oneLeft == 0 {
			table[b] = 1
		}
	}
	return table
}()

// A Position is a board in play: which tiles remain, and which of them are free.
type Position struct {
	graph *Graph
	tiles []blockers
}

// Start returns the position before the first move.
func (g *Graph) Start() *Position { return &Position{g, slices.Clone(g.start)} }

// Reset puts every tile back.
func (p *Position) Reset() { copy(p.tiles, p.graph.start) }

// Has reports whether a tile is still on the board.
func (p *Position) Has(tile int) bool { return p.tiles[tile]&gone == 0 }

// IsFree reports whether a tile is on the board and can be lifted.
func (p *Position) IsFree(tile int) bool { return isFree[p.tiles[tile]] == 1 }

// Lift removes a free tile and appends the tiles that this frees, in index order but for those that it
// unlocks.
func (p *Position) Lift(tile int, freed []int) []int {
	tiles := p.tiles
	releases := p.graph.releases[tile]
	tiles[tile] |= gone
	n := len(freed)
	freed = slices.Grow(freed, len(releases))[:n+len(releases)]
	for _, r := range releases {
		before := tiles[r.tile]
		after := before - r.amount
		tiles[r.tile] = after
		freed[n] = int(r.tile)
		n += int(isFree[after] - isFree[before])
	}
	if opens := p.graph.opens; opens != nil && opens[tile] > 0 {
		return p.unlock(p.graph.Locks[opens[tile]-1], freed[:n])
	}
	return freed[:n]
}

// Set makes p the same as another position on its graph.
func (p *Position) Set(other *Position) { copy(p.tiles, other.tiles) }
