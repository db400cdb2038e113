package fill

import (
	"encoding/binary"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/validate/prove"
)

// A state is a game in which open tiles get their kinds as they leave.
type state struct {
	position *rules.Position
	free     []int
	kinds    []int // by tile
	picks    []int
	held     []int // the tiles in the tray
	standing int
	open     int

	// By kind: the open tiles that may still get it, its set tiles on the board, and its tiles in the tray.
	supply, set, inTray []int
}

func (s state) clone() state {
	s.position = s.position.Clone()
	for _, list := range []*[]int{&s.free, &s.kinds, &s.held, &s.supply, &s.set, &s.inTray} {
		*list = slices.Clone(*list)
	}
	s.picks = slices.Clip(s.picks)
	return s
}

type search struct {
	Problem
	state
	graph         *rules.Graph // under the rules and the marks
	goals         []int
	match         int
	chance        Chance
	steps, budget int64

	isHighestFirst bool
	isLavish       bool // it gives set tiles more partners than they need, sooner than it must
	isRelaxed      bool

	failed   map[string]bool
	together func(a, b int) bool
}

func newSearch(p Problem, chance Chance, budget int64) *search {
	s := &search{Problem: p, goals: p.Marks.Goals(), match: p.Rules.MatchSize(), chance: chance, budget: budget}
	s.graph = p.Graph.Under(p.Rules, p.Marks)
	return s
}

func (s *search) reset() {
	s.state = state{kinds: slices.Clone(s.Kinds), held: slices.Clone(s.Held), supply: slices.Clone(s.Supply)}
	s.set, s.inTray = make([]int, len(s.supply)), make([]int, len(s.supply))
	isGone := func(tile int) bool { return s.kinds[tile] == Gone || slices.Contains(s.held, tile) }
	s.position, s.free = s.graph.StartWithout(isGone)
	for tile, kind := range s.kinds {
		switch {
		case kind == Gone:
			continue
		case isGone(tile):
			s.inTray[kind]++
			continue
		case kind == Open:
			s.open++
		default:
			s.set[kind]++
		}
		s.standing++
	}
	s.steps += 10 * int64(len(s.kinds))
}

// owedTo is how many open tiles a kind needs, at least, to come out in whole matches.
func (s *search) owedTo(kind int) int {
	return (s.match - (s.set[kind]+s.inTray[kind])%s.match) % s.match
}

func (s *search) owed() (sum int) {
	for kind := range s.supply {
		sum += s.owedTo(kind)
	}
	return sum
}

func (s *search) canComplete() bool {
	for kind, supply := range s.supply {
		if s.owedTo(kind) > supply {
			return false
		}
	}
	return (s.open-s.owed())%s.match == 0
}

func (s *search) isWon() bool {
	if s.goals == nil {
		return s.standing+len(s.held) == 0
	}
	isOwed := func(tile int) bool { return s.position.Has(tile) || slices.Contains(s.held, tile) }
	return !slices.ContainsFunc(s.goals, isOwed)
}

// A move lifts a tile into the tray as some kind, or under the classic rules lifts two.
type move struct{ a, b, kind int }

func (s *search) apply(m move) {
	s.give(m.a, m.kind)
	if !s.Rules.HasTray() {
		s.give(m.b, m.kind)
		return
	}
	s.held = append(s.held, m.a)
	s.inTray[m.kind]++
	if s.inTray[m.kind] == s.match {
		s.inTray[m.kind] = 0
		s.held = slices.DeleteFunc(s.held, func(tile int) bool { return s.kinds[tile] == m.kind })
	}
}

func (s *search) give(tile, kind int) {
	if s.kinds[tile] == Open {
		s.open--
		s.supply[kind]--
	} else {
		s.set[kind]--
	}
	s.kinds[tile] = kind
	s.lift(tile)
}

func (s *search) lift(tile int) {
	i, last := slices.Index(s.free, tile), len(s.free)-1
	s.free[i] = s.free[last]
	s.free = s.position.Lift(tile, s.free[:last])
	s.picks = append(s.picks, tile)
	s.standing--
}

func (s *search) shuffle(tiles []int) {
	for i := len(tiles) - 1; i > 0; i-- {
		j := s.chance.Below(i + 1)
		tiles[i], tiles[j] = tiles[j], tiles[i]
	}
}

// moves yields every legal move, the most promising first.
func (s *search) moves(yield func(move) bool) {
	free := slices.Clone(s.free)
	if s.shuffle(free); s.isHighestFirst {
		slices.SortStableFunc(free, func(a, b int) int { return s.Graph.Tiles[b].Z - s.Graph.Tiles[a].Z })
	}
	var open, set []int
	for _, tile := range free {
		if s.kinds[tile] == Open {
			open = append(open, tile)
		} else {
			set = append(set, tile)
		}
	}
	s.steps += int64(50 + 10*len(free) + len(s.supply))
	if s.Rules.HasTray() {
		s.picksOf(open, set, yield)
	} else {
		s.pairsOf(open, set, yield)
	}
}

func (s *search) pairsOf(open, set []int, yield func(move) bool) {
	spare := s.open - s.owed()
	offer := func(a int, partners []int, kind int) bool {
		for _, b := range partners {
			matches := s.kinds[b] == Open || s.kinds[b] == kind
			if matches && (s.MayPair == nil || s.MayPair(a, b)) && !yield(move{a, b, kind}) {
				return false
			}
		}
		s.steps += int64(len(partners))
		return true
	}
	completing := func(isOwed bool) bool {
		return !slices.ContainsFunc(set, func(a int) bool {
			kind := s.kinds[a]
			canTake := s.owedTo(kind) > 0 || spare >= 2 && s.supply[kind] >= 2
			return canTake && s.owedTo(kind) > 0 == isOwed && !offer(a, open, kind)
		})
	}
	for i, a := range set {
		if !offer(a, set[i+1:], s.kinds[a]) {
			return
		}
	}
	if !completing(true) || s.isLavish && !completing(false) {
		return
	}
	for _, kind := range s.kindsToBegin(spare) {
		for i, a := range open {
			if !offer(a, open[i+1:], kind) {
				return
			}
		}
	}
	_ = s.isLavish || completing(false)
}

// kindsToBegin lists those of which a whole match of open tiles could be made. Where the supply is no limit, one
// kind that no set tile has is as good as any.
func (s *search) kindsToBegin(spare int) (kinds []int) {
	for kind, supply := range slices.Backward(s.supply) {
		if spare >= s.match && supply-s.owedTo(kind) >= s.match {
			kinds = append(kinds, kind)
		}
		if len(kinds) > 0 && supply >= s.open && !s.Rules.HasTray() {
			break
		}
	}
	return kinds
}

func (s *search) picksOf(open, set []int, yield func(move) bool) {
	room := s.Rules.Slots - len(s.held)
	spare := s.open - s.owed()
	fits := func(kind int) bool { return room > 1 || room == 1 && s.inTray[kind] == s.match-1 }
	offerSet := func(isHeld bool) bool {
		return !slices.ContainsFunc(set, func(tile int) bool {
			kind := s.kinds[tile]
			return s.inTray[kind] > 0 == isHeld && fits(kind) && !yield(move{a: tile, kind: kind})
		})
	}
	offerOpen := func(kinds []int) bool {
		for _, kind := range kinds {
			stops := func(tile int) bool { return !yield(move{a: tile, kind: kind}) }
			if fits(kind) && slices.ContainsFunc(open, stops) {
				return false
			}
		}
		return true
	}
	var owed, owedLater []int
	for kind := range s.supply {
		if s.owedTo(kind) > 0 && s.inTray[kind] > 0 {
			owed = append(owed, kind)
		} else if s.owedTo(kind) > 0 {
			owedLater = append(owedLater, kind)
		}
	}
	fresh := slices.DeleteFunc(s.kindsToBegin(spare), func(kind int) bool { return s.owedTo(kind) > 0 })
	if s.isLavish {
		slices.SortStableFunc(fresh, func(a, b int) int { return s.inTray[b] - s.inTray[a] })
		_ = offerSet(true) && offerOpen(owed) && (len(s.held) > 0 || offerSet(false)) && offerOpen(fresh) &&
			(len(s.held) == 0 || offerSet(false)) && offerOpen(owedLater)
		return
	}
	_ = offerSet(true) && offerOpen(owed) && offerOpen(fresh) && offerSet(false) && offerOpen(owedLater)
}

// exhaust tries every way to play, until s.steps passes limit.
func (s *search) exhaust(limit int64) boards.Verdict {
	s.reset()
	s.failed = map[string]bool{}
	s.isHighestFirst, s.isLavish = true, false
	return s.explore(limit)
}

func (s *search) explore(limit int64) boards.Verdict {
	if s.isRelaxed {
		s.liftWhatCouldBePaired()
	}
	if s.isWon() {
		return boards.Yes
	}
	key := s.key()
	if s.failed[key] {
		return boards.No
	}
	// Each remembered position is charged many steps for each of its bytes, so the budget bounds the memory too.
	s.steps += int64(20*len(s.kinds) + 2000)
	if s.steps > limit {
		return boards.Undecided
	}
	if s.canAllBePaired() {
		here := s.state
		for m := range s.moves {
			s.state = here.clone()
			s.apply(m)
			if verdict := s.explore(limit); verdict != boards.No {
				return verdict
			}
			s.state = here
		}
	}
	s.failed[key] = true
	return boards.No
}

func (s *search) liftWhatCouldBePaired() {
	vanishes := func(tile int) bool { return s.kinds[tile] == Open || s.Supply[s.kinds[tile]] > 0 }
	s.held = slices.DeleteFunc(s.held, vanishes)
	for i := slices.IndexFunc(s.free, vanishes); i >= 0; i = slices.IndexFunc(s.free, vanishes) {
		s.lift(s.free[i])
	}
}

func (s *search) key() string {
	key := make([]byte, (len(s.kinds)+7)/8)
	for tile := range s.kinds {
		if s.position.Has(tile) {
			key[tile/8] |= 1 << (tile % 8)
		}
	}
	for kind, supply := range s.supply {
		key = binary.AppendUvarint(key, uint64(min(supply, s.open)<<2|s.inTray[kind]))
	}
	for _, goal := range s.goals {
		if slices.Contains(s.held, goal) {
			key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(goal)), uint64(s.kinds[goal]))
		}
	}
	return string(key)
}

// canAllBePaired is false for a classic position in which the tiles can't be paired off so that each two could match
// and be free at once.
func (s *search) canAllBePaired() bool {
	if s.Rules.HasTray() || s.goals != nil || s.isRelaxed {
		return true
	}
	if s.together == nil {
		s.together = together(s.graph)
	}
	var tiles []int
	for tile := range s.kinds {
		if s.position.Has(tile) {
			tiles = append(tiles, tile)
		}
	}
	s.steps += int64(10 * len(tiles) * len(tiles))
	return prove.CanPair(len(tiles), func(i, j int) bool {
		a, b := s.kinds[tiles[i]], s.kinds[tiles[j]]
		couldMatch := a == b || min(a, b) == Open && s.supply[max(a, b)] > 0
		return couldMatch && s.together(tiles[i], tiles[j]) && (s.MayPair == nil || s.MayPair(tiles[i], tiles[j]))
	})
}

// together tests whether each of two tiles can come free while the other stays.
func together(g *rules.Graph) func(a, b int) bool {
	comesFree := make([][]bool, len(g.Tiles))
	for held := range comesFree {
		comesFree[held] = Reachable(g, held)
	}
	return func(a, b int) bool { return comesFree[a][b] && comesFree[b][a] }
}

// Reachable says which tiles come free if tiles may leave one at a time, while the tile held stays. Pass -1 to let
// every tile leave.
func Reachable(g *rules.Graph, held int) []bool {
	comesFree := make([]bool, len(g.Tiles))
	position, work := g.Start(), g.AppendFree(nil)
	for next := 0; next < len(work); next++ {
		comesFree[work[next]] = true
		if work[next] != held {
			work = position.Lift(work[next], work)
		}
	}
	return comesFree
}
