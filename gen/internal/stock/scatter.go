package stock

import (
	"fmt"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
	"github.com/mahsmith/mahsmith/gen/random"
	"github.com/mahsmith/mahsmith/validate/fill"
)

// GoalFace is that of scattered goals.
const GoalFace = "gold"

var lockNames = []string{"red", "blue", "green", "yellow", "purple", "orange"}

// Counts say how many marks to scatter.
type Counts struct{ Down, Goals, Locks int }

// Check refuses more marks than the board has plain tiles for.
func (s *Stock) Check(c Counts) error {
	plain := len(s.Kinds) - len(s.Marks)
	switch needed := c.Down + c.Goals + 2*c.Locks; {
	case c.Goals%s.match != 0:
		return fmt.Errorf("goals have a face of their own, so they come in matches of %d; give %d, not %d",
			s.match, c.Goals+s.match-c.Goals%s.match, c.Goals)
	case needed > plain:
		return fmt.Errorf("down, goals and locks together need %d unmarked tiles, and the board has %d; ask for fewer",
			needed, plain)
	}
	return nil
}

// Scatter returns the board's marks with more, such that some deal still wins it. No tile gets a second mark.
func (s *Stock) Scatter(source *random.Source, c Counts, deck *faces.Deck) (boards.Marks, error) {
	const tries = 40
	depths := s.depths()
	for try := range tries {
		found, err := s.Search(source)
		if err != nil {
			return nil, err
		}
		order := slices.DeleteFunc(WithTheRest(found.Picks, found.Kinds), func(tile int) bool {
			return slices.ContainsFunc(s.Marks, func(m boards.Mark) bool { return m.Tile == tile })
		})
		marks := s.Marks
		mark := func(m boards.Mark) {
			marks = marks.With(m)
			order = slices.DeleteFunc(order, func(tile int) bool { return tile == m.Tile })
		}
		for _, tile := range s.apart(deepest(source, order, depths, 8+try*try/4), c.Goals) {
			mark(boards.Mark{Tile: tile, Goal: true, Face: GoalFace})
		}
		// A key comes from before a cut in a winning order, and its lock from after it.
		for colour, name := range lockNames {
			count := (c.Locks + len(lockNames) - 1 - colour) / len(lockNames)
			cut := min(max(source.Between(len(order)/5, len(order)*3/5), count), len(order)-count)
			keys := deepest(source, order[:cut], depths, 40)[:count]
			locks := deepest(source, order[cut:], depths, 16)[len(order)-cut-count:]
			for i := range count {
				mark(boards.Mark{Tile: keys[i], Key: name})
				mark(boards.Mark{Tile: locks[i], Lock: name})
			}
		}
		random.Shuffle(source, order)
		for _, tile := range slices.Clone(order[:c.Down]) {
			mark(boards.Mark{Tile: tile, Down: true})
		}
		p, _ := fill.ForDeck(s.Graph, s.Rules, marks, deck)
		if p.Search(source, searchBudget/1000).Verdict == boards.Yes {
			return marks, nil
		}
	}
	return nil, fmt.Errorf("no way was found in %d tries to place so many marks on this board; ask for fewer", tries)
}

// apart chooses count of the tiles, in their order. While it can, it skips those that lie over, under or in the row of
// one already chosen. That spreads goals out, and lets them all come into view, as a fair deal needs.
func (s *Stock) apart(tiles []int, count int) (chosen []int) {
	isInTheWay := func(a, b boards.Tile) bool {
		reach := max(a.Z-b.Z, b.Z-a.Z, 1)
		return max(a.Y-b.Y, b.Y-a.Y) <= reach && (a.Z == b.Z || max(a.X-b.X, b.X-a.X) <= reach)
	}
	var passed []int
	for _, tile := range tiles {
		isNear := func(other int) bool { return isInTheWay(s.Graph.Tiles[tile], s.Graph.Tiles[other]) }
		// A goal that nothing covers would not be buried.
		if len(chosen) < count && len(s.Graph.Above[tile]) > 0 && !slices.ContainsFunc(chosen, isNear) {
			chosen = append(chosen, tile)
		} else {
			passed = append(passed, tile)
		}
	}
	for len(chosen) < count {
		isClear := func(tile int) bool {
			t := s.Graph.Tiles[tile]
			return len(s.Graph.Above[tile]) > 0 && !slices.ContainsFunc(chosen, func(other int) bool {
				return s.Graph.Tiles[other].Z != t.Z && isInTheWay(t, s.Graph.Tiles[other])
			})
		}
		i := max(slices.IndexFunc(passed, isClear), 0)
		chosen, passed = append(chosen, passed[i]), slices.Delete(passed, i, i+1)
	}
	return chosen
}

// depths scores how deeply each tile is buried: 16 for each layer on top of it, and 1 for each round that it waits when
// every round lifts all free tiles.
func (s *Stock) depths() []int {
	g := s.Graph.Under(s.Rules, nil)
	covers, rounds := make([]int, len(g.Tiles)), make([]int, len(g.Tiles))
	position, work := g.Start(), g.AppendFree(nil)
	for next := 0; next < len(work); next++ {
		tile, before := work[next], len(work)
		work = position.Lift(tile, work)
		for _, freed := range work[before:] {
			rounds[freed] = rounds[tile] + 1
		}
		for _, under := range g.Below[tile] {
			covers[under] = max(covers[under], covers[tile]+1)
		}
	}
	for tile := range rounds {
		rounds[tile] += 16 * covers[tile]
	}
	return rounds
}

// deepest sorts some tiles by depth, the deepest first, after adding noise to it.
func deepest(source *random.Source, tiles, depths []int, noise int) []int {
	lots := make([]int, len(depths))
	for _, tile := range tiles {
		lots[tile] = 8*depths[tile] + source.Below(8*noise)
	}
	return slices.SortedStableFunc(slices.Values(tiles), func(a, b int) int { return lots[b] - lots[a] })
}
