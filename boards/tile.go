package boards

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// A Tile is a place on a board: its top-left corner in half tiles, x rightward
// and y downward, and its layer from 0. In JSON it is [x, y, z].
type Tile struct{ X, Y, Z int }

// A Move is two tiles that are lifted together, by index.
type Move [2]int

// Covers reports whether t lies over any part of other, on any higher layer.
func (t Tile) Covers(other Tile) bool {
	return t.Z > other.Z && near(t.X, other.X) && near(t.Y, other.Y)
}

// ShutsLeftOf reports whether t touches the left side of other.
func (t Tile) ShutsLeftOf(other Tile) bool {
	return t.Z == other.Z && t.X == other.X-2 && near(t.Y, other.Y)
}

// ShutsRightOf reports whether t touches the right side of other.
func (t Tile) ShutsRightOf(other Tile) bool { return other.ShutsLeftOf(t) }

// Overlaps reports whether two tiles claim the same space, which no board allows.
func (t Tile) Overlaps(other Tile) bool {
	return t.Z == other.Z && near(t.X, other.X) && near(t.Y, other.Y)
}

func near(a, b int) bool { return a-b <= 1 && b-a <= 1 }

// Moved returns t shifted by dx and dy half tiles.
func (t Tile) Moved(dx, dy int) Tile { return Tile{t.X + dx, t.Y + dy, t.Z} }

// Compare orders tiles as boards list them: by z, then y, then x.
func (t Tile) Compare(other Tile) int {
	switch {
	case t.Z != other.Z:
		return cmp.Compare(t.Z, other.Z)
	case t.Y != other.Y:
		return cmp.Compare(t.Y, other.Y)
	}
	return cmp.Compare(t.X, other.X)
}

func (t Tile) String() string { return string(t.appendJSON(nil)) }

// MarshalJSON writes [x,y,z].
func (t Tile) MarshalJSON() ([]byte, error) { return t.appendJSON(nil), nil }

func (t Tile) appendJSON(out []byte) []byte {
	out = strconv.AppendInt(append(out, '['), int64(t.X), 10)
	out = strconv.AppendInt(append(out, ','), int64(t.Y), 10)
	out = strconv.AppendInt(append(out, ','), int64(t.Z), 10)
	return append(out, ']')
}

// UnmarshalJSON reads exactly three whole numbers.
func (t *Tile) UnmarshalJSON(data []byte) error {
	if plain, ok := plainTile(data); ok {
		*t = plain
		return nil
	}
	var xyz []*int32
	if json.Unmarshal(data, &xyz) != nil || len(xyz) != 3 || xyz[0] == nil || xyz[1] == nil || xyz[2] == nil {
		return fmt.Errorf("a tile is three whole numbers, [x, y, z], not %.40q", data)
	}
	*t = Tile{int(*xyz[0]), int(*xyz[1]), int(*xyz[2])}
	return nil
}

// plainTile reads a tile as we write it, ten times as fast as package json.
func plainTile(data []byte) (t Tile, ok bool) {
	x, rest, _ := strings.Cut(strings.Trim(string(data), "[]"), ",")
	y, z, _ := strings.Cut(rest, ",")
	t.X, _ = strconv.Atoi(x)
	t.Y, _ = strconv.Atoi(y)
	t.Z, _ = strconv.Atoi(z)
	return t, t.CheckLimit() == nil && bytes.Equal(t.appendJSON(make([]byte, 0, 16)), data)
}
