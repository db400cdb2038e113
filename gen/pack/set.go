package pack

import (
	"fmt"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/load"
)

// OfSetFaces returns a board that sets every face as a pack of one deal. That has no solution, so it is for solving
// and not for shipping.
func OfSetFaces(b *boards.Board) (*Pack, error) {
	if b.Err() != nil {
		return nil, b.Err()
	}
	set := b.Marks.Faces()
	if len(set) < len(b.Tiles) {
		return nil, fmt.Errorf("this is a board, and a pack is needed, since it sets the faces of only %d of its %d "+
			"tiles; mahsmith deal makes one, and mahsmith validate proves a board", len(set), len(b.Tiles))
	}
	deck, err := load.Deck(b)
	if err != nil {
		return nil, err
	}
	h := NewHeader()
	entry, err := h.Add(b, deck)
	if err != nil {
		return nil, err
	}
	h.Rules = b.Rules
	return &Pack{h, []*Deal{{Board: entry.ID, Faces: set, Rules: b.Rules}}}, nil
}
