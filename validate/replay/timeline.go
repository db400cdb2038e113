package replay

import (
	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/faces"
)

// A timeline is a quick test that can only accept a solution of a full board: every tile leaves once, with a match, and
// later than its blockers. These checks are the same work for every deal, which a processor does much faster than
// following the moves.
type timeline struct {
	tiles  int
	covers []cover
	rows   []row // of the tiles that are shut on both sides
}

type cover struct{ under, over uint16 }

// A row is a tile with its neighbours on each side. A side with only one neighbour lists it twice.
type row struct {
	tile        uint16
	left, right [2]uint16
}

// newTimeline returns nil for tiles that are too many, or overlap.
func newTimeline(blockers []Blockers) *timeline {
	if len(blockers) > boards.MaxTiles {
		return nil
	}
	t := &timeline{tiles: len(blockers)}
	ends := func(side []int) [2]uint16 { return [2]uint16{uint16(side[0]), uint16(side[len(side)-1])} }
	for tile, b := range blockers {
		for _, over := range b.Over {
			t.covers = append(t.covers, cover{uint16(tile), uint16(over)})
		}
		if len(b.Left) > 2 || len(b.Right) > 2 {
			return nil
		}
		if len(b.Left) > 0 && len(b.Right) > 0 {
			t.rows = append(t.rows, row{uint16(tile), ends(b.Left), ends(b.Right)})
		}
	}
	return t
}

func (t *timeline) clears(moves []boards.Move, groups []int) bool {
	if 2*len(moves) != t.tiles || groups != nil && len(groups) != t.tiles {
		return false
	}
	const anyTile = boards.MaxTiles - 1 // as a mask, it spares the checks of an index
	var when [boards.MaxTiles]uint16
	for i := range moves {
		a, b := moves[i][0], moves[i][1]
		if uint(a) >= uint(t.tiles) || uint(b) >= uint(t.tiles) || a == b || when[a&anyTile]|when[b&anyTile] != 0 ||
			groups != nil && (groups[a] != groups[b] || groups[a] == faces.NoGroup) {
			return false
		}
		when[a&anyTile], when[b&anyTile] = uint16(i+1), uint16(i+1)
	}
	at := func(tile uint16) int { return int(when[tile&anyTile]) }
	for _, c := range t.covers {
		if at(c.under) <= at(c.over) {
			return false
		}
	}
	// A difference is negative where the neighbour left earlier. The sign bits are combined without a branch, since the
	// processor could not predict which side is open.
	for i := range t.rows {
		r := &t.rows[i]
		own := at(r.tile)
		if (at(r.left[0])-own)&(at(r.left[1])-own)|(at(r.right[0])-own)&(at(r.right[1])-own) >= 0 {
			return false
		}
	}
	return true
}
