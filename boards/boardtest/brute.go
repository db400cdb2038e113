package boardtest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/mahsmith/mahsmith/boards"
)

// Heap returns a small board of tiles that are dropped at random, and overlap by halves.
func Heap(chance *rand.Rand, count int) *boards.Board {
	width, height := 3+chance.IntN(7), 1+chance.IntN(4)
	var tiles []boards.Tile
	for range count {
		t := boards.Tile{X: chance.IntN(width) * (1 + count%2), Y: chance.IntN(height)}
		if chance.IntN(2) == 0 {
			t.X, t.Y = 2*chance.IntN(width), 0
		}
		for _, other := range tiles {
			if (boards.Tile{X: t.X, Y: t.Y, Z: other.Z}).Overlaps(other) {
				t.Z = max(t.Z, other.Z+1)
			}
		}
		tiles = append(tiles, t)
	}
	return boards.New("heap", tiles)
}

// SomeMarks returns a few locks with their keys, goals and face-down tiles, or none.
func SomeMarks(chance *rand.Rand, tiles int) (marks boards.Marks) {
	change := func(edit func(m *boards.Mark)) {
		m := marks.Of(chance.IntN(tiles))
		edit(&m)
		marks = marks.With(m)
	}
	for range chance.IntN(3) {
		colour := fmt.Sprint(chance.IntN(2))
		change(func(m *boards.Mark) { m.Lock = colour })
		change(func(m *boards.Mark) { m.Key = colour })
	}
	for range chance.IntN(5) - 2 {
		change(func(m *boards.Mark) { m.Goal = true })
	}
	for range chance.IntN(3) {
		change(func(m *boards.Mark) { m.Down = true })
	}
	if marks.Check(tiles) != nil {
		return nil
	}
	return marks
}

// CanWin tries every way to play a deal of up to 64 tiles, straight from the rules.
func CanWin(tiles []boards.Tile, r boards.Rules, marks boards.Marks, faces []string) bool {
	type state struct{ lifted, held uint64 }
	isFree := func(tile int, lifted uint64) bool {
		var left, right bool
		lock := marks.Of(tile).Lock
		for other, t := range tiles {
			if lifted>>other&1 == 1 {
				continue
			}
			if t.Covers(tiles[tile]) || lock != "" && marks.Of(other).Key == lock {
				return false
			}
			left, right = left || t.ShutsLeftOf(tiles[tile]), right || t.ShutsRightOf(tiles[tile])
		}
		return lifted>>tile&1 == 0 && (!left || !right || !r.SidesBlock())
	}
	goals := uint64(1)<<len(tiles) - 1
	if marks.Goals() != nil {
		goals = 0
		for _, tile := range marks.Goals() {
			goals |= 1 << tile
		}
	}
	after := func(s state, tile int) (states []state) {
		var alike []int
		size := 1
		for other := range tiles {
			size += int(s.held >> other & 1)
			isPartner := s.held>>other&1 == 1 || !r.HasTray() && other < tile && isFree(other, s.lifted)
			if isPartner && faces[other] == faces[tile] {
				alike = append(alike, other)
			}
		}
		s.lifted |= 1 << tile
		switch {
		case !r.HasTray():
			for _, other := range alike {
				states = append(states, state{s.lifted | 1<<other, 0})
			}
		case len(alike) == r.Match-1:
			states = []state{{s.lifted, s.held &^ (1<<alike[0] | 1<<slices.Max(alike))}}
		case size < r.Slots:
			states = []state{{s.lifted, s.held | 1<<tile}}
		}
		return states
	}
	seen := map[state]bool{}
	var wins func(s state) bool
	wins = func(s state) bool {
		if goals&^(s.lifted&^s.held) == 0 || seen[s] {
			return !seen[s]
		}
		seen[s] = true
		for tile := range tiles {
			if isFree(tile, s.lifted) && slices.ContainsFunc(after(s, tile), wins) {
				return true
			}
		}
		return false
	}
	return wins(state{})
}

// SomeRules returns the classic rules, or a tray that may be small.
func SomeRules(chance *rand.Rand) boards.Rules {
	match := 2 + chance.IntN(2)
	if chance.IntN(3) == 0 {
		return boards.Rules{}
	}
	return boards.Rules{Match: match, Slots: match + chance.IntN(3), Sides: match == 2 != (chance.IntN(8) == 0)}
}
