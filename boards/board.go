// Package boards says what a Mahjong solitaire board is: its tiles, how they
// block each other, and the diagnostics that point into the file it came from.
//
// Package boardfile reads and writes the TOML form, formats those of other
// games, and library holds the built-in boards.
package boards

import "slices"

// A Board is a named arrangement of tiles, without faces.
type Board struct {
	ID          string
	Name        string
	Category    string
	Author      string
	Description string
	Tags        []string
	Order       int    // place in the board grid; 0 for none
	Deck        string // a built-in deck or the path of a deck file; empty for the standard one

	// Meta is the studio's own table. It holds only what JSON can, and a date as it was written.
	Meta map[string]any

	// Tiles are canonical (see Canonical). A tile's index is its place here.
	Tiles []Tile
	Marks Marks
	Rules Rules // that it is played by, unless a deal's options name others

	Source Source

	folded []byte // the lists that Fold has taken away
}

// New returns a board of tiles that are given in any order and place.
func New(id string, tiles []Tile) *Board { return &Board{ID: id, Name: id, Tiles: Canonical(tiles)} }

// A Source ties a board to the text that it was read from. A board made in
// code has the zero Source.
type Source struct {
	File   string // empty for a built-in board
	Format string
	Text   string // as UTF-8 with LF line ends

	Origin Tile    // where the board's x = y = 0 lies in the file's own coordinates
	Tiles  []Place // where each tile is written, by index
	Order  []int   // each tile's place among those that the file lists, from 0, by index
	Layers []Place // where each layer begins, for formats that say

	// Unread names the values that a level file has on its tiles, and that did not become marks.
	Unread []string

	// Namesake is the board that got the id which this one would have had, if there is one. See Distinguish.
	Namesake *Board

	// Diagnostics are the reader's findings. After an error the board's tiles
	// are at best a part of what the designer meant.
	Diagnostics []Diagnostic
}

// Err returns the first error that reading the board met, or nil.
func (b *Board) Err() error {
	if i := slices.IndexFunc(b.Source.Diagnostics, Diagnostic.IsError); i >= 0 {
		return b.Source.Diagnostics[i]
	}
	return nil
}

// PlaceOf returns where a tile is written, or the zero Place if that is unknown.
func (b *Board) PlaceOf(tile int) Place {
	if tile < len(b.Source.Tiles) {
		return b.Source.Tiles[tile]
	}
	return Place{}
}

// Layers returns the height of the board, empty lower layers included.
func (b *Board) Layers() int {
	if len(b.Tiles) == 0 {
		return 0
	}
	return b.Tiles[len(b.Tiles)-1].Z + 1
}

// A Builder collects the tiles that a reader finds, and refuses the first one
// past a limit before any more are expanded.
type Builder struct {
	tiles  []Tile
	places []Place
}

// Add records a tile in the file's own coordinates. Its error is a Diagnostic.
func (b *Builder) Add(t Tile, at Place) error {
	err := t.CheckLimit()
	if len(b.tiles) == MaxTiles {
		err = ErrTooManyTiles
	}
	if err != nil {
		return Errorf(CodeLimit, at, "%v", err)
	}
	b.tiles = append(b.tiles, t)
	b.places = append(b.places, at)
	return nil
}

// Fill gives board the collected tiles, made canonical, and their places.
func (b *Builder) Fill(board *Board) error {
	if err := CheckLimits(b.tiles); err != nil {
		return Errorf(CodeLimit, b.places[len(b.places)-1], "%v", err)
	}
	low, _ := Bounds(b.tiles)
	board.Source.Origin = Tile{X: low.X, Y: low.Y}
	board.Tiles = make([]Tile, len(b.tiles))
	board.Source.Tiles = make([]Place, len(b.tiles))
	board.Source.Order = sortedIndices(b.tiles)
	for index, found := range board.Source.Order {
		board.Tiles[index] = b.tiles[found].Moved(-low.X, -low.Y)
		board.Source.Tiles[index] = b.places[found]
	}
	return nil
}
