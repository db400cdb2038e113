package boards

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
)

// A Mark is what a designer says about one tile.
type Mark struct {
	Tile int    `json:"tile"`           // by index
	Face string `json:"face,omitempty"` // that every deal has here
	Down bool   `json:"down,omitempty"` // the face is hidden until the tile is free and the player turns it
	Goal bool   `json:"goal,omitempty"` // the game is won once every goal has been matched
	Lock string `json:"lock,omitempty"` // the tile is not free until every tile with this key has left the board
	Key  string `json:"key,omitempty"`
	Meta any    `json:"meta,omitempty"` // the studio's own; it holds only what JSON can

	Letter string `json:"-"` // that stands for it in a file, if it came from one
}

// Marks are in the order of their tiles, and no tile has two.
type Marks []Mark

// Meaning is equal for marks that say the same, whichever tiles they are on.
func (m Mark) Meaning() string {
	m.Tile = 0
	data, _ := json.Marshal(m) // see Meta
	return string(data)
}

// Of returns a tile's mark, which is empty if it has none.
func (marks Marks) Of(tile int) Mark {
	i, found := slices.BinarySearchFunc(marks, tile, func(m Mark, tile int) int { return m.Tile - tile })
	if !found {
		return Mark{Tile: tile}
	}
	return marks[i]
}

// With returns a copy in which a mark takes the place of its tile's.
func (marks Marks) With(m Mark) Marks {
	i, found := slices.BinarySearchFunc(marks, m.Tile, func(m Mark, tile int) int { return m.Tile - tile })
	if found {
		return slices.Concat(marks[:i], Marks{m}, marks[i+1:])
	}
	return slices.Concat(marks[:i], Marks{m}, marks[i:])
}

// Where lists the tiles whose marks pass a test.
func (marks Marks) Where(test func(Mark) bool) (tiles []int) {
	for _, m := range marks {
		if test(m) {
			tiles = append(tiles, m.Tile)
		}
	}
	return tiles
}

// Flags returns, for each of the board's tiles, whether its mark passes a test. It is nil if none does.
func (marks Marks) Flags(tiles int, test func(Mark) bool) (flags []bool) {
	for _, tile := range marks.Where(test) {
		if flags == nil {
			flags = make([]bool, tiles)
		}
		flags[tile] = true
	}
	return flags
}

// Goals lists the goal tiles.
func (marks Marks) Goals() []int { return marks.Where(func(m Mark) bool { return m.Goal }) }

// Keys lists the tiles that open a lock.
func (marks Marks) Keys(lock string) []int {
	return marks.Where(func(m Mark) bool { return lock != "" && m.Key == lock })
}

// HasLocks reports whether any tile is locked.
func (marks Marks) HasLocks() bool {
	return slices.ContainsFunc(marks, func(m Mark) bool { return m.Lock != "" })
}

// Faces lists the set faces, in the order of their tiles.
func (marks Marks) Faces() (faces []string) {
	for _, m := range marks {
		if m.Face != "" {
			faces = append(faces, m.Face)
		}
	}
	return faces
}

// AffectPlay reports whether the marks are more than the studio's own data.
func (marks Marks) AffectPlay() bool {
	return slices.ContainsFunc(marks, func(m Mark) bool { return m.Down || m.Goal || m.Face+m.Lock != "" })
}

// Equal reports whether the same tiles have the same marks.
func (marks Marks) Equal(others Marks) bool {
	return slices.EqualFunc(marks, others,
		func(a, b Mark) bool { return a.Tile == b.Tile && a.Meaning() == b.Meaning() })
}

// Check refuses marks that do not fit a board with the given number of tiles.
func (marks Marks) Check(tiles int) error {
	hasKey := map[string]bool{"": true}
	for i, m := range marks {
		if m.Tile < 0 || m.Tile >= tiles {
			return fmt.Errorf("a mark is on tile %d, and the board has tiles 0 to %d", m.Tile, tiles-1)
		}
		if i > 0 && m.Tile <= marks[i-1].Tile {
			return fmt.Errorf("marks go in the order of their tiles, one to a tile, and that of tile %d does not",
				m.Tile)
		}
		hasKey[m.Key] = true
	}
	for _, m := range marks {
		if !hasKey[m.Lock] {
			return fmt.Errorf("tile %d has the lock %.40q, and no tile has that key", m.Tile, m.Lock)
		}
	}
	return nil
}

// Moved returns the marks of one list of tiles for another, in which some may be missing or lie elsewhere.
func (marks Marks) Moved(from, to []Tile) (moved Marks) {
	index := make(map[Tile]int, len(to))
	for i, t := range to {
		index[t] = i
	}
	for _, m := range marks {
		if i, isThere := index[from[m.Tile]]; isThere {
			m.Tile = i
			moved = append(moved, m)
		}
	}
	slices.SortFunc(moved, func(a, b Mark) int { return a.Tile - b.Tile })
	return moved
}

// Design returns a hash of the tiles and of the marks that affect play. Without such marks, it is their Shape.
func Design(tiles []Tile, marks Marks) string {
	if !marks.AffectPlay() {
		return Shape(tiles)
	}
	text := Shape(tiles)
	for _, m := range marks {
		m.Meta = nil
		if (Marks{m}).AffectPlay() || m.Key != "" {
			text += fmt.Sprint(m.Tile, m.Meaning())
		}
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text)))
}

// Design returns a hash of the board's tiles and of its marks that affect play.
func (b *Board) Design() string { return Design(b.Tiles, b.Marks) }
