package dealer1

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
)

// Most traps in a deal catch one style of play nearly always and another never. A fork catches every style about as
// often, because nothing that can be seen tells its choices apart:
//
//	A     A     A     Three of a kind are free at the start, as high as each other and at the ends of like rows.
//	a     x     y     The fourth lies under one of them, so pairing the other two loses: one game in three.
//
// A deal with forks and few other traps is where the search for the crowd often finds its best.

// A fork is the tile with the fourth under it, its partner in the solution, the third, and the fourth.
type fork [4]int

// forksFor returns how many forks bring the audience's win rate down to about an aim.
func (a *Audience) forksFor(aim int) (forks int) {
	const most = 5
	for rate := scale * 2 / 3; rate > a.amongCrowd(aim)*4/5 && forks < most; rate = rate * 2 / 3 {
		forks++
	}
	return forks
}

// lookAlikes groups tiles into classes that a player can't tell apart: with the same height, number of tiles below,
// and row length.
func lookAlikes(g *rules.Graph, tiles []int) (classes [][]int) {
	place := map[[3]int]int{}
	for _, tile := range tiles {
		look := [3]int{g.Tiles[tile].Z, len(g.Below[tile]), rowLength(g.Left, tile) + rowLength(g.Right, tile)}
		if _, isKnown := place[look]; !isKnown {
			place[look] = len(classes)
			classes = append(classes, nil)
		}
		classes[place[look]] = append(classes[place[look]], tile)
	}
	return classes
}

func rowLength(side [][]int, tile int) (length int) {
	for next := side[tile]; len(next) > 0; next = side[next[0]] {
		length++
	}
	return length
}

// chooseForks returns up to count forks. Where only two tiles look alike, the partner may come from another class.
func (h *Hand) chooseForks(count int) (forks []fork) {
	coversNone := func(tile int) bool { return len(h.graph.Below[tile]) == 0 }
	classes := lookAlikes(h.graph, slices.DeleteFunc(h.graph.AppendFree(nil), coversNone))
	random.Shuffle(&h.source, classes)
	for _, class := range classes {
		random.Shuffle(&h.source, class)
	}
	for i := range classes {
		for len(forks) < count && len(classes[i]) >= 2 {
			class := classes[i]
			f := fork{class[0], none, class[1], random.Pick(&h.source, h.graph.Below[class[0]])}
			classes[i] = class[2:]
			from := i
			if len(class) == 2 {
				from = h.source.Below(len(classes))
			}
			isShared := slices.ContainsFunc(forks, func(other fork) bool { return other[3] == f[3] })
			if len(classes[from]) > 0 && !isShared && (from == i || h.source.Below(2) == 0) {
				f[1], classes[from] = classes[from][0], classes[from][1:]
				forks = append(forks, f)
			}
		}
	}
	return forks
}

// buildWithForks builds a deal with up to count forks. It reports false if this try failed on the board or the deck.
func (h *Hand) buildWithForks(l *layout, count int) bool {
	if h.options.Fair {
		return h.buildWithFairForks(l, count)
	}
	kinds := h.shuffledKinds()
	forks := h.chooseForks(count)
	var forkKinds [][]facePair
	for range forks {
		i := slices.IndexFunc(kinds, func(pairs []facePair) bool { return len(pairs) == 2 })
		if i < 0 {
			return false
		}
		forkKinds = append(forkKinds, kinds[i])
		kinds = slices.Delete(kinds, i, i+1)
	}
	order, forkOf := h.emptyAround(forks)
	touches := func(m boards.Move) bool { return shareAnEdge(h.graph.Tiles[m[0]], h.graph.Tiles[m[1]]) }
	if order == nil || h.options.Apart && slices.ContainsFunc(order, touches) {
		return false
	}
	// As they stand, the other kinds can hardly be played wrongly. A few swaps give skill its part.
	const mostSwaps = 10
	rest := slices.Concat(kinds...)
	for range min(h.source.Below(mostSwaps+1), len(rest)) {
		i, j := h.source.Below(len(rest)), h.source.Below(len(rest))
		rest[i], rest[j] = rest[j], rest[i]
	}
	*l = layout{order: order}
	for _, f := range forkOf {
		from := &rest
		if f != none {
			from = &forkKinds[f]
		}
		l.pairs = append(l.pairs, (*from)[0])
		*from = (*from)[1:]
	}
	return true
}

// shuffledKinds returns the pairs of a deal, kind by kind. A lone pair goes last, to keep the others in fours.
func (h *Hand) shuffledKinds() (kinds [][]facePair) {
	h.sizes = h.deck.groupSizes(&h.source, len(h.graph.Tiles)/2, h.sizes)
	pairs := h.deck.pairs(&h.source, h.sizes, nil)
	for _, size := range h.sizes {
		if size > 0 {
			kinds = append(kinds, pairs[:size])
			pairs = pairs[size:]
		}
	}
	random.Shuffle(&h.source, kinds)
	slices.SortStableFunc(kinds, func(a, b []facePair) int { return len(a)%2 - len(b)%2 })
	return kinds
}

// emptyAround plays the forks rightly, and lifts the other tiles four at a time where it can. It returns the fork of
// each move, or none, and no moves if it gets stuck.
func (h *Hand) emptyAround(forks []fork) (order []boards.Move, forkOf []int) {
	position := h.graph.Start()
	isInFork := func(tile int) bool {
		return slices.ContainsFunc(forks, func(f fork) bool { return slices.Contains(f[:], tile) })
	}
	free := slices.DeleteFunc(h.graph.AppendFree(nil), isInFork)
	lift := func(a, b, fork int) {
		free = append(free, slices.DeleteFunc(position.Lift(b, position.Lift(a, nil)), isInFork)...)
		order = append(order, boards.Move{a, b})
		forkOf = append(forkOf, fork)
	}
	for i, f := range forks {
		lift(f[0], f[1], i)
	}
	for 2*len(order) < len(h.graph.Tiles) {
		if i := slices.IndexFunc(forks, func(f fork) bool { return position.IsFree(f[3]) }); i >= 0 {
			lift(forks[i][2], forks[i][3], i)
			continue
		}
		if len(free) < 2 {
			return nil, nil
		}
		var taken []int
		taken, free = h.drawPairs(free, min(len(free)/2, 2))
		for pair := range slices.Chunk(taken, 2) {
			lift(pair[0], pair[1], none)
		}
	}
	return order, forkOf
}

// drawPairs takes the given number of pairs from tiles at random. If pairs must lie apart, it redraws a few times.
func (h *Hand) drawPairs(tiles []int, pairs int) (taken, rest []int) {
	const tries = 4
	for i := range 2 * pairs {
		for range tries {
			j := h.source.Between(i, len(tiles)-1)
			tiles[i], tiles[j] = tiles[j], tiles[i]
			if !h.options.Apart || i%2 == 0 || !shareAnEdge(h.graph.Tiles[tiles[i-1]], h.graph.Tiles[tiles[i]]) {
				break
			}
		}
	}
	return tiles[:2*pairs], tiles[2*pairs:]
}
