package formats_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/library"
)

// nose is in the order of its indices. Its files list the raised tile first.
var nose = []boards.Tile{{X: 0, Y: 0}, {X: 2, Y: 0}, {X: 4, Y: 1}, {X: 1, Y: 0, Z: 1}}

func TestLevelFiles(t *testing.T) {
	for _, c := range []struct{ columns, text string }{
		{"", `{"level": 3, "size": {"x": 9, "y": 9}, "data": {"slots": [{"col": 1, "row": 0, "layer": 2},
			{"col": 0, "row": 0, "layer": 1}, {"col": 2, "row": 0, "layer": 1}, {"col": 4, "row": 1, "layer": 1}]}}`},
		{"", `[{"id": 7, "position": {"x": -0.5, "y": 0, "z": 1}}, {"position": {"x": -1, "y": 0}},
			{"position": {"x": 0, "y": 0}}, {"position": {"x": "1", "y": 0.5}}]`},
		{"", `{"layers": [
			{"z": 1, "tiles": [{"x": 1, "y": 0}]},
			{"z": 0, "tiles": [{"x": 0, "y": 0}, {"x": 2, "y": 0}, {"x": 4, "y": 1}]}]}`},
		{"", `<?xml version="1.0" encoding="utf-16"?><level><camera x="5" y="5"/><t X="1" Y="0" Layer="1"/>
			<t X="0" Y="0" Layer="0"/><t X="2" Y="0" Layer="0"/><t X="4" Y="1" Layer="0"/></level>`},
		{"", `<level><layer z="1"><t x="1" y="0"/></layer>
			<layer z="0"><t x="0" y="0"/><t x="2" y="0"/><t x="4" y="1"/></layer></level>`},
		{"", "My level;;;\r\n\"id\";Layer;X pos;Y pos\r\n7;1;0,5;0\r\n;;;\r\n8;0;0;0\r\n9;0;1;0\r\n10;0;2;0,5\r\n"},
		{"z,x,y", "```json\n// Nose\n[[1,1,0], [0,0,0], [0,2,0], [0,4,1],]\n```\n"},
		{"", "# layer x y\n1 1 0\n0 0 0\n0 2 0\n0 4 1\n"},
		{"z,x,y", "Nose\n2 1 0 // the top\n\n1 0 0\n1 2 0\n1 4 1\n"},
		{"x,y,z", "(1, 0, 1), (0, 0, 0),\n(2, 0, 0), (4, 1, 0)"},
		{"x,y,z", "0,5;0;1\n0;0;0\n1;0;0\n2;0,5;0\n"},
		{"x,y,z", "-1,0,1,\n-2,0,0,\n0,0,0,\n2,1,0,\n"},
		{"_,y,x,z", `{"tiles": [[7,0,1,1], [8,0,0,0], [9,0,2,0], [10,1,4,0]]}`},
		{"x,y", `{"1": [[1,0]], "0": [[0,0], [2,0], [4,1]]}`},
		{"", "%YAML 1.1\n--- !u!114 &1 stripped\nA:\n  b: 1\n--- !u!114 &2\nB:\n  t:\n  - {x: 1, y: 0, z: 1}\n" +
			"  - &low {x: 0, y: 0, z: 0}\n  - {<<: *low, x: 2}\n  - x: 4\n    y: 1\n"},
		{"x,y,z", `[{"pos": [1,0,1]}, {"pos": [0,0,0]}, {"pos": [2,0,0]}, {"pos": [4,1,0]}]`},
	} {
		list := formats.Options{Columns: c.columns, Chosen: true}.Read("level.dat", []byte(c.text))
		if len(list) != 1 {
			t.Errorf("%s: %d boards", c.text, len(list))
		} else if b := list[0]; !slices.Equal(b.Tiles, nose) || b.Source.Diagnostics != nil ||
			!slices.Equal(b.Source.Order, []int{1, 2, 3, 0}) {
			t.Errorf("%s: %v in the order %v, %v", c.text, b.Tiles, b.Source.Order, b.Source.Diagnostics)
		}
	}
}

func TestGridsOfDigits(t *testing.T) {
	want := boardtest.Drawn("[][][][][]/..[][]", "..[]").Tiles
	for _, text := range []string{
		"12111\n.11\n",
		"1 2 1 1 1\n0 1 1 0 0\n",
		"1,2,1,1,1\n0,1,1,0,0\n",
		"Layer 1\n11111\n01100\n\nLayer 2\n01000\n00000\n",
		"1,2,1,1,1\n,1,1,,\n",
		";;;;;\n;1;2;1;1;1\n;;1;1;;\n;;;;;\n",
		"1\t2\t1\t1\t1\n\t1\t1\n",
		"\"1\n\",2,1,1,1\n,1,1,,\n",
		"Layer 1,,,,\n1,1,1,1,1\n,1,1,,\n,,,,\nLayer 2,,,,\n,1,,,\n",
		"Layer 1,,,,\n,,,,\n1,1,1,1,1\n,1,1,,\n,,,,\nLayer 2,,,,\n,,,,\n,1,,,\n",
		"Layer 2,,,,\n,1,,,\nLayer 1,,,,\n1,1,1,1,1\n,1,1,,\n",
		"Layer 2\n01000\n00000\n\nLayer 1\n11111\n01100\n",
		"1,1,1,1,1\n0,1,1,0,0\n\n0,1,0,0,0\n0,0,0,0,0\n",
		`{"layers": [{"grid": ["11111", "01100"]}, {"grid": ["01000"]}]}`,
		`{"rows": ["12111", "01100"]}`,
		`[[[true,true,true,true,true], [false,true,true]], [[false,true]]]`,
	} {
		list := (formats.Options{Chosen: true}).Read("level.txt", []byte(text))
		if len(list) != 1 || !slices.Equal(list[0].Tiles, want) {
			t.Errorf("%s: %v", text, list)
		}
	}
}

func TestALevelFileIsNeverGuessedInSilence(t *testing.T) {
	for _, c := range []struct{ columns, text, want string }{
		{"", "[[0,0,0],[2,0,0]]", "--columns"},
		{"", "[[[1,1],[1,2]],[[1.5,1.5],[2.5,1.5]]]", "--columns"},
		{"", "1 0 0\n1 2 0\n", "taken for y, x and layer"},
		{"x,y,z", "0 0 0\n2 0\n", "line 2, column 1: this position has 2 values"},
		{"x,y,z", "0 0 0\n2 O 0\n", "line 2, column 1: \"2 O 0\" is not a position"},
		{"", "x,y,z\n0,0,0\n2,,0\n", `its y is "", which is not a number`},
		{"", "x,y,z\n#REF!,0,0\n2,0,0\n", `its x is "#REF!"`},
		{"", `[{"x":0,"y":0},{"x":1.3,"y":0}]`, "--unit 1.3"},
		{"", `[{"x":0,"y":0},{"x":1,"y":0,"z":0.5}]`, "layers go by whole numbers"},
		{"", `{"cells": {"0_0": 1, "1_0": 2}}`, `keys such as "0_0"`},
		{"", "level,attempts,wins\n1,9,8\n2,9,7\n3,8,6\n", "not a board: it has the columns level, attempts, wins"},
		{"", "level attempts wins\n1 9 8\n2 9 7\n3 8 6\n", "taken for y, x and layer"},
		{"", "1,x,1,1,1,1\n1,1,1,1,1,1\n", `line 1, column 3: the cell "x" is not a number`},
		{"", "1\t1\t1\t1\t1\n1\t1\tl\t1\t1\n", `line 2, column 5: the cell "l"`},
		{"", "1 x 1 1 1\n1 1 1 1 1\n", "line 1, column 1: this row"},
		{"", "1221\n12O1\n1221\n", "line 2, column 1: this row"},
		{"", "1,1,1,1,1\n,,,,\n0,1,1,0,0\n", "--columns grid"},
		{"", "1\t1\t1\t1\t1\n\t\t\t\t\n1\t1\t1\t1\t1\n", "--columns grid"},
		{"", ",1,2,3,4,5\n1,1,1,1,1,1\n2,1,2,2,1,1\n", "may number the columns"},
		{"", "0,1,2,3,4\n1,1,1,1,1\n1,2,2,1,1\n", "may number the columns"},
		{"", "x,y\n0,0\n<<<<<<< HEAD\n2,0\n=======\n4,0\n>>>>>>> b\n", "line 3, column 1: git has left conflict"},
		{"", "version https://git-lfs.github.com/spec/v1\nsize 12\n", "git lfs pull"},
		{"", "0,0,0,,,\n2,0,0,,,\n", "--columns"},
		{"", "x,y,note\n0,0,\"a\nb\"\n2,q,\n", `line 4, column 1: its y is "q"`},
		{"", "%YAML 1.1\n---\ntiles:\n- x: 0\n y: 0\n", "damaged YAML"},
		{"", `[{"x":0,"y":0},{"x":2`, "cut short"},
	} {
		list := formats.Options{Columns: c.columns, Chosen: true}.Read("level.txt", []byte(c.text))
		if len(list) != 1 || !strings.Contains(fmt.Sprint(list[0].Source.Diagnostics), c.want) {
			t.Errorf("%s: %v", c.text, list)
		}
	}
}

func TestAProjectsOtherFilesAreNotFoundAsBoards(t *testing.T) {
	const tiles = `"tiles":[[0,0,0],[2,0,0],[4,0,0],[6,0,0]]`
	for name, text := range map[string]string{
		"pack.json":      `{"format":"mahsmith-pack","boards":[{"id":"a","shape":"b",` + tiles + `}]}`,
		"theirs.json":    `{"boards":[{"id":"a",` + tiles + `}],"deals":[]}`,
		"path.json":      `[{"x":0,"y":0,"z":0},{"x":40,"y":3,"z":2},{"x":9,"y":70,"z":5},{"x":30,"y":30,"z":1}]`,
		"atlas.json":     `{"frames":[{"x":0,"y":0},{"x":2,"y":0},{"x":4,"y":0},{"x":6,"y":0}]}`,
		"collision.json": `[[1,1,1,1,1],[1,0,0,0,1]]`,
		"broken.json":    `{"a":`,
		"scores.csv":     "name,score\na,1\n",
		"notes.txt":      "1\n2\n2027\n",
	} {
		if list := formats.Read(name, []byte(text)); list != nil {
			t.Errorf("%s is taken for %v", name, list[0].Tiles)
		}
	}
}

func TestLevelFilesAreWrittenBack(t *testing.T) {
	turtle := library.Get("turtle")
	for _, format := range []string{"json", "csv"} {
		for _, o := range []formats.Options{
			{}, {Unit: "whole"}, {Unit: "75x90"}, {Columns: "z,x,y"}, {Columns: "_,y,x,z", Unit: "whole"},
		} {
			export, err := o.Write(turtle, format)
			if err != nil {
				t.Fatal(err)
			}
			back := o.Read(export.Files[0].Name, export.Files[0].Data)
			if len(back) != 1 || !slices.Equal(back[0].Tiles, turtle.Tiles) {
				t.Errorf("%s, %+v: %.200s", format, o, export.Files[0].Data)
			}
		}
	}
}

func TestTheReferenceLevelFiles(t *testing.T) {
	for _, dir := range []string{"cases/level-files", "cases/misread-files"} {
		dir = boardtest.Shared(t, dir)
		for _, c := range boardtest.Lines[struct {
			File  string
			Flags []string
			Tiles []boards.Tile
		}](t, filepath.Join(dir, "expected.jsonl")) {
			data, _ := os.ReadFile(filepath.Join(dir, c.File))
			flags := map[string]string{}
			for pair := range slices.Chunk(c.Flags, 2) {
				flags[pair[0]] = pair[1]
			}
			list := formats.Options{Columns: flags["--columns"], Unit: flags["--unit"], Chosen: true}.Read(c.File, data)
			if len(list) != 1 || !slices.Equal(list[0].Tiles, c.Tiles) || (list[0].Err() == nil) != (c.Tiles != nil) {
				t.Errorf("%s: %v", c.File, list)
			}
			for _, b := range (formats.Options{Chosen: true}).Read(c.File, data) {
				if b.Err() == nil && !slices.Equal(b.Tiles, c.Tiles) && flags["--columns"] == "" {
					t.Errorf("%s is misread without flags, as %v", c.File, b.Tiles)
				}
			}
		}
	}
}

func FuzzLevels(f *testing.F) {
	for _, text := range []string{
		`[{"x":0,"y":0},{"x":2,"y":0}]`, "x,y\n0,0\n", "<a><b x='1' y='2'/></a>", "121\n", "1 2 3\n",
		",1,2\n,,\n1,,\n", "%YAML 1.1\n---\n- {x: 1, y: 2}\n", `<map tilewidth="1" tileheight="1"><layer/></map>`,
	} {
		f.Add([]byte(text), "z,x,y")
		f.Add([]byte(text), "")
	}
	f.Fuzz(func(t *testing.T, data []byte, columns string) {
		for _, b := range (formats.Options{Columns: columns, Chosen: true}).Read("level.txt", data) {
			if b.Err() == nil {
				drawsAndDeals(t, b)
			}
		}
	})
}
