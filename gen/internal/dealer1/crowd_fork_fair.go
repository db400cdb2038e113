package dealer1

import (
	"slices"

	"github.com/mahsmith/mahsmith/boards/rules"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/fill"
)

// A fair deal has no tile under its own kind, so its fork has the fourth tile in view, beside one of the three:
//
//	A a b B     A     A     Pairing the two lone A's leaves a shut in. B can't open the row from its other end,
//	b b x x                 since all its matches lie in the row or under it.
//
// Whoever looks will take the first A. Those who only follow their habits lose one game in three, whatever the habits.

// fairForkTiles counts the four A's and the four B's.
const fairForkTiles = 8

// buildWithFairForks builds a fair deal with up to count forks. It reports false if this try failed.
func (h *Hand) buildWithFairForks(l *layout, count int) bool {
	const tries = 12
	if h.options.Difficulty != "" { // it chooses the depth, and takes the nearest that ordinary deals have
		return false
	}
	h.sizes = h.deck.groupSizes(&h.source, len(h.graph.Tiles)/2, h.sizes)
	var fours []int
	for kind, size := range h.sizes {
		if size == 2 {
			fours = append(fours, kind)
		}
	}
	random.Shuffle(&h.source, fours)
	b := h.fair.builder
	b.setKinds, _ = layFairForks(h.graph, &h.source, fours[:2*min(max(count, 0), len(fours)/2)])
	defer func() { b.setKinds = nil }()
	others := slices.Clone(h.sizes)
	for _, kind := range b.setKinds {
		if kind != fill.Open {
			others[kind] = 0
		}
	}
	how := styleOfDepth[0] // at which the other kinds can't be played wrongly
	if h.options.Depth > 1 {
		how = styleOfDepth[h.options.Depth]
	}
	for try := range tries {
		last := h.fair.takeTurns(&h.source, others, true)
		if !b.buildAround(&h.source, h.fair.turns, others, how, try) {
			continue
		}
		deal, isFair := h.gradeFairly(last)
		if isFair && (h.options.Depth == AnyDepth || deal.depth == h.options.Depth) {
			h.nameFairDeal(l, deal)
			return true
		}
	}
	return false
}

// HasRoomForFairForks reports whether a shape has as many places for forks as an audience's win rate calls for. Its
// fair deals for the crowd then depend much less on the style of play.
func HasRoomForFairForks(g *rules.Graph, audience Audience, rate int) bool {
	const tries = 2
	kinds := make([]int, 2*audience.forksFor(rate))
	for kind := range kinds {
		kinds[kind] = kind
	}
	source := random.New(0, shapeSalt(g.Tiles))
	for range tries {
		if _, laid := layFairForks(g, source, kinds); 2*laid == len(kinds) {
			return true
		}
	}
	return false
}

// layFairForks gives each fork two of the kinds, and stops at one for which it finds no place.
func layFairForks(g *rules.Graph, source *random.Source, kinds []int) (kindOf []int, laid int) {
	const triesAFork = 100
	kindOf = slices.Repeat([]int{fill.Open}, len(g.Tiles))
	classes := lookAlikes(g, g.AppendFree(nil))
	for try := 0; try < triesAFork && 2*laid < len(kinds); try++ {
		tiles := forkDraw{g, source, kindOf}.fork(classes)
		if tiles == nil {
			continue
		}
		tried := slices.Clone(kindOf)
		for i, tile := range tiles {
			tried[tile] = kinds[2*laid+2*i/fairForkTiles]
		}
		if canEmptyAround(g, tried) {
			kindOf, try = tried, 0
			laid++
		}
	}
	return kindOf, laid
}

// A forkDraw picks the tiles of a fair fork at random, among those that have no kind yet.
type forkDraw struct {
	graph  *rules.Graph
	source *random.Source
	kindOf []int
}

func (d forkDraw) shuffledOpen(tiles []int) []int {
	tiles = slices.DeleteFunc(slices.Clone(tiles), func(tile int) bool { return d.kindOf[tile] != fill.Open })
	random.Shuffle(d.source, tiles)
	return tiles
}

// fork returns the A's and then the B's, or nil. Where only two free tiles look alike, the third may be any.
func (d forkDraw) fork(classes [][]int) []int {
	free := d.shuffledOpen(random.Pick(d.source, classes))
	if len(free) == 2 && d.source.Below(2) == 0 {
		free = append(free, d.shuffledOpen(random.Pick(d.source, classes))...)
	}
	if len(free) < 3 {
		return nil
	}
	row := d.rowFrom(free[0])
	if len(row) < 3 {
		return nil
	}
	end := d.source.Between(2, len(row)-1)
	tiles := slices.Concat(free[:3], row[1:2], d.kindThatShuts(row[:end], row[end]))
	usable := slices.Compact(slices.Sorted(slices.Values(d.shuffledOpen(tiles))))
	if len(usable) < fairForkTiles {
		return nil
	}
	return tiles
}

// rowFrom returns a free tile and those that follow it, each beside the last.
func (d forkDraw) rowFrom(first int) []int {
	side := d.graph.Left
	if len(side[first]) == 0 {
		side = d.graph.Right
	}
	row := []int{first}
	for next := side[first]; len(next) > 0; next = side[row[len(row)-1]] {
		row = append(row, random.Pick(d.source, next))
	}
	return row
}

// kindThatShuts returns the tile that ends a row, with up to three matches that can't come free while the row stands.
func (d forkDraw) kindThatShuts(row []int, end int) []int {
	underEnd := tilesUnder(d.graph, []int{end})
	kind := []int{end}
	for _, tile := range d.shuffledOpen(append(tilesUnder(d.graph, row), row[2:]...)) {
		t := d.graph.Tiles[tile]
		isStacked := func(other int) bool { return t.Covers(d.graph.Tiles[other]) || d.graph.Tiles[other].Covers(t) }
		if len(kind) < fairForkTiles/2 && !slices.Contains(underEnd, tile) && !slices.ContainsFunc(kind, isStacked) {
			kind = append(kind, tile)
		}
	}
	return kind
}

// tilesUnder returns the tiles that some others cover, directly or not.
func tilesUnder(g *rules.Graph, tiles []int) []int {
	all := slices.Clone(tiles)
	for i := 0; i < len(all); i++ {
		for _, under := range g.Below[all[i]] {
			if !slices.Contains(all, under) {
				all = append(all, under)
			}
		}
	}
	return all[len(tiles):]
}

// canEmptyAround reports whether the kinds that are set can leave in a step each, if all other tiles may go singly.
func canEmptyAround(g *rules.Graph, kindOf []int) bool {
	position := g.Start()
	free := g.AppendFree(nil)
	lifted := 0
	for before := none; lifted > before; {
		before = lifted
		for i := 0; i < len(free); i++ {
			switch tile := free[i]; {
			case !position.Has(tile):
			case kindOf[tile] == fill.Open:
				free = position.Lift(tile, free)
				lifted++
			default:
				for _, move := range movesThatClear(position, tilesInView(position, kindOf, kindOf[tile], nil)) {
					free = position.Lift(move[1], position.Lift(move[0], free))
					lifted += 2
				}
			}
		}
	}
	return lifted == len(kindOf)
}
