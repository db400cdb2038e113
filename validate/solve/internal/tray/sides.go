package tray

import "slices"

// With the side rule a tile can be reached from the left or from the right, and so can each tile over it. A
// neighbour that must go first can only leave by its far side. So a tile's ways follow from those of the tiles above
// it and further out, in one sweep from each side.

const bothSides = 2

var noPicks = []nearSet{{}}

// findWaysPastSides is findWays with the side rule or locks. A key may lie anywhere, so it repeats the sweep while that
// finds new ways, at most once for each lock.
func (m *mover) findWaysPastSides(lifted set) {
	for tile := range m.lists {
		m.nearOf[tile] = -1
		m.lists[tile] = [3][]nearSet{}
		if tile == len(m.above) || lifted.has(tile) {
			m.lists[tile] = [3][]nearSet{noPicks, noPicks, noPicks}
		}
	}
	m.store = m.store[:0]
	for sweep, hasChanged := 0, true; hasChanged && sweep <= len(m.graph.Locks); sweep++ {
		hasChanged = false
		for start, end := 0, 0; start < len(m.above); start = end {
			z := m.graph.Tiles[m.sweeps[0][start]].Z
			for end < len(m.above) && m.graph.Tiles[m.sweeps[0][end]].Z == z {
				end++
			}
			hasChanged = m.sweepLayer(start, end, lifted) || hasChanged
		}
	}
	for near, tile := range m.tiles[:m.count] {
		for _, picks := range m.lists[tile][bothSides] {
			m.addWay(tile, way{picks, near})
		}
	}
}

func (m *mover) sweepLayer(start, end int, lifted set) (hasChanged bool) {
	for side, sweep := range m.sweeps {
		for _, tile := range sweep[start:end] {
			beside := &m.sides[tile][side]
			if m.lists[beside[0]][side] == nil || m.lists[m.above[tile][0]][bothSides] == nil || lifted.has(int(tile)) {
				continue
			}
			list := m.waysFrom(side, tile)
			if list == nil || slices.Equal(list, m.lists[tile][side]) {
				continue
			}
			hasChanged = true
			m.lists[tile][side] = list
			m.lists[tile][bothSides] = m.either(m.lists[tile][0], m.lists[tile][1])
		}
	}
	return hasChanged
}

func (m *mover) waysFrom(side int, tile uint16) []nearSet {
	list := noPicks
	for _, other := range m.sides[tile][side] {
		list = m.both(list, m.lists[other][side])
	}
	for _, other := range m.above[tile] {
		list = m.both(list, m.lists[other][bothSides])
	}
	for i := 0; m.keys != nil && i < len(m.keys[tile]); i++ {
		list = m.both(list, m.lists[m.keys[tile][i]][bothSides])
	}
	start := len(m.store)
	for _, picks := range list {
		if picks.size() >= m.room || !m.number(tile) {
			continue
		}
		// A way that already includes the tile itself is a cycle through a lock, and is dropped.
		if own := only(int(m.nearOf[tile])); picks.and(own) == (nearSet{}) {
			m.store = append(m.store, picks.or(own))
		}
	}
	return m.stored(start)
}

func (m *mover) number(tile uint16) bool {
	switch {
	case m.nearOf[tile] >= 0:
	case m.count == mostNear:
		m.isCut = true
		return false
	default:
		m.nearOf[tile], m.tiles[m.count] = int16(m.count), tile
		m.count++
	}
	return true
}

func (m *mover) stored(start int) []nearSet {
	if start == len(m.store) {
		return nil
	}
	return m.store[start:len(m.store):len(m.store)]
}

// both returns the minimal sets that contain a way from each list and leave a slot of the tray free.
func (m *mover) both(a, b []nearSet) []nearSet {
	switch {
	case a == nil || b == nil:
		return nil
	case b[0] == nearSet{}:
		return a
	case a[0] == nearSet{}:
		return b
	}
	start := len(m.store)
	for _, first := range a {
		for _, second := range b {
			if picks := first.or(second); picks.size() < m.room {
				m.keepIfLeast(start, picks)
			}
		}
	}
	m.steps += int64(len(a) * len(b))
	return m.stored(start)
}

// either returns the minimal sets among those of two lists.
func (m *mover) either(a, b []nearSet) []nearSet {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	start := len(m.store)
	m.store = append(m.store, a...)
	for _, picks := range b {
		m.keepIfLeast(start, picks)
	}
	return m.stored(start)
}

// keepIfLeast adds a set to the list that ends the store, in which none is part of another.
func (m *mover) keepIfLeast(start int, picks nearSet) {
	const mostWays = 64
	kept := start
	for _, other := range m.store[start:] {
		if other.and(picks) == other {
			return
		}
		if other.and(picks) != picks {
			m.store[kept] = other
			kept++
		}
	}
	m.store = m.store[:kept]
	if kept-start == mostWays {
		m.isCut = true
		return
	}
	m.store = append(m.store, picks)
}
