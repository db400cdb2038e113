package boardfile_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
)

const tiny = "name = \"Tiny\"\n[[layer]]\ngrid = '''\n[][]()\n..[]..\n'''\n[[layer]]\ngrid = '''\n.[]\n'''\n"

var tinyTiles = []boards.Tile{{X: 0}, {X: 2}, {X: 4, Y: 1}, {X: 2, Y: 2}, {X: 1, Z: 1}}

func parse(text string) *boardfile.File { return boardfile.Parse("tiny.toml", []byte(text)) }

func utf16(order unicode.Endianness, text string) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func spellings() map[string]string {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(tiny) }
	return map[string]string{
		"plain":              tiny,
		"byte-order mark":    "\ufeff" + tiny,
		"UTF-16 LE and CRLF": utf16(unicode.LittleEndian, swap("\n", "\r\n")),
		"UTF-16 BE":          utf16(unicode.BigEndian, tiny),
		"CRLF":               swap("\n", "\r\n"),
		"no final newline":   strings.TrimSuffix(tiny, "\n"),
		"trailing spaces":    swap("\n", " \t \n"),
		"ragged rows":        swap("..[]..", "..[]"),
		"spaces as cells":    swap(".", " "),
		"no-break spaces":    swap(".", "\u00a0", " = ", "\u00a0=\u00a0"),
		"another case":       swap("name", "Name", "layer", "LAYER", "grid", "Grid"),
		"basic strings":      swap("'''", `"""`),
		"indented":           swap("[][]()", "    [][]()", "..[]..", "    ..[]..", "\n.[]\n", "\n\t.[]\n"),
		"empty rows above":   swap("grid = '''\n", "grid = '''\n\n\n"),
		"a list of tiles":    swap("grid = '''\n.[]\n'''", "tiles = [[1, 0]]"),
		"a list and a grid":  swap("..[]..\n'''", "'''\ntiles = [[2, 2]]"),
		"inline tables":      "name = 'Tiny'\nlayer = [{grid = \"[][]()\\n..[]\"}, {tiles = [[1, 0]]}]\n",
	}
}

func TestEverySpellingReadsTheSame(t *testing.T) {
	for name, text := range spellings() {
		b := parse(text).Board
		if len(b.Source.Diagnostics) > 0 || b.Name != "Tiny" || !slices.Equal(b.Tiles, tinyTiles) {
			t.Errorf("%s: %q, %v, %v", name, b.Name, b.Tiles, b.Source.Diagnostics)
		}
	}
}

func TestFindingsPointAtTheirCharacter(t *testing.T) {
	grid := func(rows string) string { return "[[layer]]\ngrid = '''\n" + rows + "\n'''\n" }
	for _, c := range []struct{ text, want string }{
		{grid("[]["), `3:3 error half-tile: half a tile`},
		{grid("[]") + grid("..(]"), `7:3 error half-tile: half a tile`},
		{grid("[]..x"), `3:5 error bad-character: "x" can't stand in a grid`},
		{grid("[]\t[]"), `3:3 error tab: a tab makes the column`},
		{grid("  []..\n  []..\n   []."), `5:1 error indentation`},
		{"[[layer]]\ngrid = \"\\u005B]\\n..[\"\n", `2:20 error half-tile`},
		{"name = 'é'\r\n" + strings.ReplaceAll(grid("[]é"), "\n", "\r\n"), `4:3 error bad-character`},
		{"format = 3\n", `1:10 error newer-format`},
		{"nmae = 'x'\n", `1:1 warning unknown-key`},
		{grid("[]") + "name = 'x'", `5:1 warning unknown-key: "name" belongs to the board`},
		{"name = 3\n", `1:8 error bad-value`},
		{"name = 'a'\nNAME = 'b'\n", `2:1 error duplicate-key`},
		{"[[layer]]\ntiles = [[0, 0], [1]]\n", `2:18 error bad-value`},
		{"[[layer]]\ngrid = '''\n[]\n", `error syntax`},
	} {
		var got []string
		for _, d := range parse(c.text).Board.Source.Diagnostics {
			got = append(got, fmt.Sprintf("%d:%d %s %s: %s", d.Line, d.Column, d.Severity, d.Code, d.Message))
		}
		if len(got) != 1 || !strings.Contains(got[0], c.want) {
			t.Errorf("%q\n got %q\nwant %q", c.text, got, c.want)
		}
	}
}

func TestAnUnknownKeyNamesTheNearest(t *testing.T) {
	found := parse("catgory = 'x'\n" + tiny).Board.Source.Diagnostics[0]
	if !strings.Contains(found.Message+found.Hint, `"category"`) {
		t.Errorf("got %+v", found)
	}
}

func TestLimitsAreOneRefusal(t *testing.T) {
	for name, text := range map[string]string{
		"size":          tiny + strings.Repeat("# padding\n", 110_000),
		"nested lists":  "a = " + strings.Repeat("[", 60_000),
		"nested tables": "a = " + strings.Repeat("{a = ", 12_000),
		"dotted keys":   strings.Repeat("a.", 30_000) + "a = 1",
		"long header":   "[" + strings.Repeat("a.", 30_000) + "a]",
		"tiles":         "[[layer]]\ngrid = '''\n" + strings.Repeat(strings.Repeat("[]", 64)+"\n", 65) + "'''",
		"layers":        strings.Repeat("[[layer]]\ngrid = '[]'\n", 65),
		"width":         "[[layer]]\ntiles = [[0, 0], [1024, 0]]",
	} {
		if found := parse(text).Board.Source.Diagnostics; len(found) != 1 || found[0].Code != boards.CodeLimit {
			t.Errorf("%s: got %.200v", name, found)
		}
	}
	full := strings.Repeat("[[layer]]\ngrid = '"+strings.Repeat("[]", 64)+"'\n", 64)
	if b := parse(full).Board; b.Err() != nil || len(b.Tiles) != boards.MaxTiles {
		t.Errorf("a board at the limits: %d tiles, %v", len(b.Tiles), b.Err())
	}
}
