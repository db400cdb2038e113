package validate

import (
	"cmp"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/relief"
)

// NearTwins warns of each board that looks like an earlier one of the list, and names the nearest.
// Boards that could not be read have no twins.
func NearTwins(list []*boards.Board) map[*boards.Board]boards.Diagnostic {
	type seen struct {
		board *boards.Board
		look  *relief.Look
	}
	var earlier []seen
	found := map[*boards.Board]boards.Diagnostic{}
	for _, b := range list {
		if b.Err() != nil {
			continue
		}
		look := relief.LookOf(b.Tiles)
		nearest := relief.Near
		var twin *boards.Board
		for _, other := range earlier {
			distance := look.DistanceUpTo(other.look, nearest)
			if distance >= nearest {
				continue
			}
			nearest = distance
			twin = other.board
		}
		if twin != nil {
			found[b] = boards.Warningf(boards.CodeNearTwin, boards.Place{},
				"the board looks like %s: their distance is %.2f, and below %.2f is near",
				cmp.Or(twin.Source.File, twin.ID), nearest, relief.Near)
		}
		earlier = append(earlier, seen{b, look})
	}
	return found
}
