// Package boardtest gives the tests of every package their boards: drawn,
// generated, or from the reference data that lies outside the project.
//
// This is plumbing. It is public because several of the top folders share it, and is not meant for other programs.
package boardtest

import (
	"bufio"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
)

// Drawn reads a board from one grid a layer, in which "/" also ends a row.
// With grids of one row, layer z is on line 3 + 4z.
func Drawn(grids ...string) *boards.Board {
	var text strings.Builder
	for _, grid := range grids {
		text.WriteString("[[layer]]\ngrid = '''\n" + strings.ReplaceAll(grid, "/", "\n") + "\n'''\n")
	}
	return boardfile.Parse("drawn.toml", []byte(text.String())).Board
}

// Of makes a board of tiles.
func Of(tiles []boards.Tile) *boards.Board {
	return boards.New("made", tiles)
}

// Tower is a stack beside some loose tiles.
func Tower(height, loose int) *boards.Board {
	var tiles []boards.Tile
	for z := range height {
		tiles = append(tiles, boards.Tile{Z: z})
	}
	for i := range loose {
		tiles = append(tiles, boards.Tile{X: 4 + 4*(i%16), Y: 2 * (i / 16)})
	}
	return Of(tiles)
}

// Repeated lays copies of a board in rows of ten, without contact.
func Repeated(b *boards.Board, copies int) *boards.Board {
	_, high := boards.Bounds(b.Tiles)
	var tiles []boards.Tile
	for i := range copies {
		for _, t := range b.Tiles {
			tiles = append(tiles, t.Moved(i%10*(high.X+4), i/10*(high.Y+2)))
		}
	}
	return Of(tiles)
}

// Cramped drops n tiles on a field so small that many shapes can't be emptied.
func Cramped(random *rand.Rand, n int) *boards.Board {
	width := 2 + random.IntN(8)
	height := 1 + random.IntN(3)
	var tiles []boards.Tile
	for len(tiles) < n {
		t := boards.Tile{X: random.IntN(width), Y: random.IntN(height)}
		if random.IntN(3) > 0 {
			t.X &^= 1
		}
		for slices.ContainsFunc(tiles, t.Overlaps) {
			t.Z++
		}
		if t.Z < boards.MaxLayers {
			tiles = append(tiles, t)
		} else {
			width++
		}
	}
	return Of(tiles)
}

// CanClear tries every sequence of moves on at most 64 tiles, by the rules as
// written. Groups says which tiles match; with nil, any two do.
func CanClear(tiles []boards.Tile, groups []int) bool {
	lost := map[uint64]bool{}
	var search func(gone uint64) bool
	search = func(gone uint64) bool {
		if gone == 1<<len(tiles)-1 || lost[gone] {
			return !lost[gone]
		}
		free := Free(tiles, func(tile int) bool { return gone>>tile&1 == 1 })
		for i, a := range free {
			for _, b := range free[:i] {
				if (groups == nil || groups[a] == groups[b]) && search(gone|1<<a|1<<b) {
					return true
				}
			}
		}
		lost[gone] = true
		return false
	}
	return search(0)
}

// Free compares every tile with every other to list the free ones.
func Free(tiles []boards.Tile, gone func(tile int) bool) (free []int) {
	for i, t := range tiles {
		var covered, left, right bool
		for j, other := range tiles {
			if !gone(j) {
				covered = covered || other.Covers(t)
				left = left || other.ShutsLeftOf(t)
				right = right || other.ShutsRightOf(t)
			}
		}
		if !gone(i) && !covered && (!left || !right) {
			free = append(free, i)
		}
	}
	return free
}

// Missing ends a test that lacks something: as a skip, or as a failure where
// MAHSMITH_TEST_ALL is set, as it is in CI.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("MAHSMITH_TEST_ALL") != "" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("skipped: this test needs %s", what)
}

// Shared returns a path in the reference data, which is the folder named by
// MAHSMITH_SHARED, or "shared" beside the checkout.
func Shared(t testing.TB, path string) string {
	t.Helper()
	dir := os.Getenv("MAHSMITH_SHARED")
	_, here, _, _ := runtime.Caller(0)
	if dir == "" {
		dir = filepath.Join(filepath.Dir(here), "..", "..", "..", "shared")
	}
	if _, err := os.Stat(filepath.Join(dir, path)); err != nil {
		Missing(t, "the reference data: "+path)
	}
	return filepath.Join(dir, path)
}

// A Case is a shape with its known verdict.
type Case struct {
	File, Name, Kind string
	Index            int
	Emptiable        bool
	Flags            []string
	Tiles            []boards.Tile
}

// Corpus returns the real layouts of other games.
func Corpus(t testing.TB) []Case { return Lines[Case](t, Shared(t, "corpus/expected.jsonl")) }

// Awkward returns shapes on which random removal nearly always fails.
func Awkward(t testing.TB) []Case { return Lines[Case](t, Shared(t, "cases/awkward-shapes.jsonl")) }

// Lines reads a file of JSON Lines.
func Lines[T any](t testing.TB, path string) (all []T) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for decoder := json.NewDecoder(bufio.NewReader(file)); decoder.More(); {
		var line T
		if err := decoder.Decode(&line); err != nil {
			t.Fatal(err)
		}
		all = append(all, line)
	}
	return all
}
