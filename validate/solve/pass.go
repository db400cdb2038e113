package solve

// A pass visits each active tile once, keeps those that must be visited again at the front of the list, and returns
// their number. These two are what pass_amd64.s does with vectors, and give the same in every running lane.

func isFreeIn(cells []uint64, c *check, part uint32) uint64 {
	gone := cells[part:]
	return gone[c.above[0]] & gone[c.above[1]] & gone[c.above[2]] & gone[c.above[3]] &
		(gone[c.left[0]]&gone[c.left[1]] | gone[c.right[0]]&gone[c.right[1]])
}

// slotBits are those of a cell's place that say its slot.
const slotBits = 3 * parts

func portableScanPass(cells []uint64, checks []check, active []uint32, s *sweep) (kept int) {
	s.moving, s.found = word{}, word{}
	for _, tile := range active {
		c := &checks[tile]
		q := (*[quadSize]uint64)(cells[c.cell&^slotBits:])
		var missing uint64
		for part := range uint32(parts) {
			if s.running[part] == 0 {
				continue
			}
			own := c.cell&slotBits | part
			free := isFreeIn(cells, c, part)
			s.moving[part] |= free ^ q[freeAt+own]
			q[freeAt+own] = free
			a, b, d := q[freeAt+(own^4)], q[freeAt+(own^8)], q[freeAt+(own^12)]
			withA, withB, withD := free&a&q[waysAt+part], free&b&q[waysAt+parts+part], free&d&q[waysAt+2*parts+part]
			q[own^4] |= withA
			q[own^8] |= withB
			q[own^12] |= withD
			q[own] |= withA | withB | withD
			s.found[part] |= free & a & b & d & q[markedAt+part]
			missing |= s.running[part] &^ free
		}
		active[kept] = tile
		kept += int((missing | -missing) >> 63)
	}
	return kept
}

func portableGamePass(cells []uint64, checks []check, active []uint32, s *sweep, chances []word) (kept int) {
	s.moving, s.found = word{}, word{}
	for i, tile := range active {
		c := &checks[tile]
		q := (*[quadSize]uint64)(cells[c.cell&^slotBits:])
		var missing uint64
		for part := range uint32(parts) {
			if s.running[part] == 0 {
				continue
			}
			own := c.cell&slotBits | part
			q[freeAt+own] = isFreeIn(cells, c, part)
			ready := q[freeAt+own] &^ q[own]
			safe := ^q[markedAt+part] | q[freeAt+(own^4)]&q[freeAt+(own^8)]&q[freeAt+(own^12)]
			var taken uint64
			var by [3]uint64
			for way := range uint32(3) {
				partner := own ^ (way+1)*parts
				open := ready & q[freeAt+partner] & q[waysAt+way*parts+part]
				s.moving[part] |= open
				by[way] = open & (safe | chances[i+int(way)][part]) &^ taken
				taken |= by[way]
				q[partner] |= by[way]
			}
			for way := range uint32(3) {
				q[waysAt+way*parts+part] &^= taken &^ by[way]
			}
			q[markedAt+part] &^= taken
			q[own] |= taken
			s.found[part] |= ^q[own]
			missing |= s.running[part] &^ q[own]
		}
		active[kept] = tile
		kept += int((missing | -missing) >> 63)
	}
	return kept
}
