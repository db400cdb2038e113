package boards

import (
	"encoding/binary"
	"strings"
)

// Fold packs a board's tiles and their source positions into a seventh of the memory, so that a batch can hold many
// thousands of boards. Those lists are then nil, and the other fields stay. Only pack.Bake and render.WriteBoards
// accept a folded board.
func (b *Board) Fold() {
	count := len(b.Tiles)
	if count == 0 || len(b.Source.Tiles) != count || len(b.Source.Order) != count {
		return
	}
	data := binary.AppendVarint(make([]byte, 0, 8*count), int64(count))
	for i, t := range b.Tiles {
		for _, n := range [...]int{t.X, t.Y, t.Z, b.Source.Tiles[i].Line, b.Source.Tiles[i].Column, b.Source.Order[i]} {
			data = binary.AppendVarint(data, int64(n))
		}
	}
	b.folded = data
	// These strings point into the parser's copy of the file, and would keep all of it in memory.
	for _, text := range []*string{&b.ID, &b.Name, &b.Category, &b.Author, &b.Description, &b.Deck} {
		*text = strings.Clone(*text)
	}
	for i, tag := range b.Tags {
		b.Tags[i] = strings.Clone(tag)
	}
	b.Tiles, b.Source.Tiles, b.Source.Order = nil, nil, nil
}

// Unfolded returns a whole copy of a folded board, and any other board itself.
func (b *Board) Unfolded() *Board {
	if b.folded == nil {
		return b
	}
	data := b.folded
	next := func() int {
		n, size := binary.Varint(data)
		data = data[size:]
		return int(n)
	}
	whole := *b
	whole.folded = nil
	count := next()
	whole.Tiles, whole.Source.Tiles, whole.Source.Order = make([]Tile, count), make([]Place, count), make([]int, count)
	for i := range count {
		whole.Tiles[i] = Tile{next(), next(), next()}
		whole.Source.Tiles[i] = Place{next(), next()}
		whole.Source.Order[i] = next()
	}
	return &whole
}
