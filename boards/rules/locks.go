package rules

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
)

// A Lock keeps some tiles from being free until all its keys have left the board.
type Lock struct{ Keys, Tiles []int }

// Under returns the graph with the rules and the marks' locks applied.
func (g *Graph) Under(r boards.Rules, marks boards.Marks) *Graph {
	if !r.SidesBlock() {
		g = g.WithoutSides()
	}
	var names []string
	var locks []Lock
	for _, m := range marks {
		if m.Lock == "" {
			continue
		}
		if !slices.Contains(names, m.Lock) {
			names = append(names, m.Lock)
			locks = append(locks, Lock{Keys: marks.Keys(m.Lock)})
		}
		lock := &locks[slices.Index(names, m.Lock)]
		lock.Tiles = append(lock.Tiles, m.Tile)
	}
	// In a game in progress, all of a lock's keys may have gone already.
	return g.withLocks(slices.DeleteFunc(locks, func(lock Lock) bool { return lock.Keys == nil }))
}

// withLocks returns a copy with locks. A lock counts as one more tile on top of each tile that it holds.
func (g *Graph) withLocks(locks []Lock) *Graph {
	if len(locks) == 0 {
		return g
	}
	locked := *g
	locked.Locks = locks
	locked.start = slices.Clone(g.start)
	locked.opens = make([]int16, len(g.Tiles))
	for i, lock := range locks {
		for _, key := range lock.Keys {
			locked.opens[key] = int16(i + 1)
		}
		for _, tile := range lock.Tiles {
			locked.start[tile] += oneAbove
		}
	}
	locked.free = slices.DeleteFunc(slices.Clone(g.free),
		func(tile int) bool { return isFree[locked.start[tile]] == 0 })
	return &locked
}

// unlock is called when a key has been lifted. If that was the last, it opens the lock and appends the freed tiles.
func (p *Position) unlock(lock Lock, freed []int) []int {
	if slices.ContainsFunc(lock.Keys, p.Has) {
		return freed
	}
	for _, tile := range lock.Tiles {
		p.tiles[tile] -= oneAbove
		if p.IsFree(tile) {
			freed = append(freed, tile)
		}
	}
	return freed
}

// StartWithout returns the position in which some tiles have left, however they did, and its free tiles.
func (g *Graph) StartWithout(isGone func(tile int) bool) (p *Position, free []int) {
	p = g.Start()
	for tile := range g.Tiles {
		if isGone(tile) {
			free = p.Lift(tile, free[:0])
		}
	}
	return p, p.AppendFree(free[:0])
}

// AppendFree appends the free tiles, in index order.
func (p *Position) AppendFree(list []int) []int {
	for tile, b := range p.tiles {
		if isFree[b] == 1 {
			list = append(list, tile)
		}
	}
	return list
}

// Clone returns a copy.
func (p *Position) Clone() *Position { return &Position{p.graph, slices.Clone(p.tiles)} }

// Covers counts the tiles that lie right on one, and its lock if that is shut.
func (p *Position) Covers(tile int) int { return int(p.tiles[tile] &^ gone / oneAbove) }
