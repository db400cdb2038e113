package solve

// openWays gives, for the set of a kind's tiles that are free, the ways in which two of them pair.
var openWays = func() (table [16]rule) {
	for freed := range table {
		for way := firstWay; way < anyWay; way <<= 1 {
			if leaving[way][freed] != 0 {
				table[freed] |= way
			}
		}
	}
	return table
}()

// playOut plays a random game from n, safe moves first, and keeps the pairing if it wins.
func (s *search) playOut(n node) bool {
	game := s.copyOf(n.scan)
	defer s.giveBack(game)
	s.lists = undecided(game, s.lists[:0])
	for s.steps <= s.budget && s.playOne(game, n.ways) {
	}
	if game.left == 0 {
		s.keepPairing(game)
	}
	return game.left == 0
}

// playOne decides one kind that has a free pair, and reports whether there was one.
func (s *search) playOne(game *scan, ways []rule) bool {
	waiting := s.lists
	for tried := 0; tried < len(waiting); {
		s.steps++
		pick := tried + s.below(len(waiting)-tried)
		kind := waiting[pick]
		k := game.kinds[kind]
		if k.lifted != 0 || k.rule != allFree {
			waiting[pick] = waiting[len(waiting)-1]
			waiting = waiting[:len(waiting)-1]
			continue
		}
		r := allFree
		if open := openWays[k.freed] & ways[kind]; open != 0 {
			r = s.pickWay(open)
		} else if !s.isWide(kind) || !s.pairTwoFree(game, kind) {
			waiting[pick] = waiting[tried]
			waiting[tried] = kind
			tried++
			continue
		}
		s.lists = waiting
		s.run(game, s.loosen(game, kind, r, s.work[:0]))
		return true
	}
	return false
}

// pairTwoFree favours high tiles, since a tall stack needs most of the others as partners.
func (s *search) pairTwoFree(game *scan, kind int) bool {
	s.options = s.unpaired(game, kind, true, s.options[:0])
	free := s.options
	if len(free) < 2 {
		return false
	}
	first := len(free) - 1
	if s.below(8) == 0 {
		first = s.below(len(free))
	}
	a := free[first]
	free[first] = free[len(free)-1]
	b := free[max(s.below(len(free)-1), s.below(len(free)-1))]
	game.mates[a] = int16(b)
	game.mates[b] = int16(a)
	return true
}

// keepPairing reads the partners off a scan that has cleared the board by real play.
func (s *search) keepPairing(won *scan) {
	s.mates = make([]int, len(s.kindBits))
	for kind, tiles := range s.members {
		waiting := noMate
		for slot, tile := range tiles {
			switch r := won.kinds[kind].rule; {
			case r != allFree:
				s.mates[tile] = tiles[slot^[...]int{1: 1, 2: 2, 4: 3}[r]]
			case s.isWide(kind) && won.mates[tile] != noMate:
				s.mates[tile] = int(won.mates[tile])
			case waiting == noMate: // these were all free at once, so any two pair
				waiting = tile
			default:
				s.mates[tile] = waiting
				s.mates[waiting] = tile
				waiting = noMate
			}
		}
	}
}
