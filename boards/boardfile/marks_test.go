package boardfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/validate"
)

const marked = `format = 2
rules = "holder"

[marks]
G = { goal = true, face = "gold", meta = { points = 5, tags = ["a"] } }
K = { key = "red" }
L = { lock = "red" }

[[layer]]
grid = '''
..[G[][L[]
..[][K[](G
'''
`

func TestMarksSurviveEveryWayOfWriting(t *testing.T) {
	file := boardfile.Parse("x.toml", []byte(marked))
	tidy, err := file.Tidy()
	fresh, freshErr := boardfile.Marshal(file.Board)
	longer, longerErr := file.WithTiles(append(file.Tiles(), boards.Tile{Z: 1}))
	if err != nil || freshErr != nil || longerErr != nil || len(file.Board.Marks) != 4 {
		t.Fatal(err, freshErr, longerErr, file.Board.Marks)
	}
	for _, data := range [][]byte{tidy, fresh, longer} {
		if b := boardfile.Parse("x.toml", data).Board; !b.Marks.Equal(file.Board.Marks) || b.Rules != file.Board.Rules {
			t.Errorf("%s", data)
		}
	}
}

func TestAFirstMarkRaisesTheFormat(t *testing.T) {
	for _, text := range []string{"format = 1\n# up\n[[layer]]\ngrid = '[][]'\n", "layer = [{ grid = '[][]' }]"} {
		file, letter, err := boardfile.Parse("x.toml", []byte(text)).WithMark(boards.Mark{Down: true})
		if err != nil {
			t.Fatal(err)
		}
		data, err := file.WithMarkedTiles(file.Tiles(), map[boards.Tile]string{{X: 2}: letter})
		if err != nil || !strings.HasPrefix(string(data), "format = 2\n") || !strings.Contains(string(data), "[][D") {
			t.Errorf("%s: %v", data, err)
		}
	}
}

func TestFaultsInMarksHaveTheirPlace(t *testing.T) {
	for _, c := range [][3]string{
		{"[K", "[Q", "12:6 unknown-mark"},
		{"[K", "[]", "11:7 no-key"},
		{"(G", "()", "11:3 set-faces"},
		{"format = 2", "format = 1", "2:1 needs-format"},
		{"format = 2\nrules = \"holder\"", "\n", "4:2 needs-format"},
		{"goal =", "gaol =", "5:7 unknown-key"},
		{"[G[][L[]\n..[][K[](G", "[L[G[K[L\n..[][][](G", "11:7 locked-key"},
		{`"holder"`, `"triples"`, "12:9 odd-count"},
		{`"holder"`, `"tripels"`, "2:9 bad-value"},
	} {
		b := boardfile.Parse("x.toml", []byte(strings.Replace(marked, c[0], c[1], 1))).Board
		found := boards.Diagnose(validate.Board(b).Err())
		if got := fmt.Sprintf("%d:%d %s", found.Line, found.Column, found.Code); got != c[2] {
			t.Errorf("%s gives %s: %v", c[1], got, found)
		}
	}
	own := boardfile.Parse("x.toml", []byte("rules = 'ours'\nmarks = 3\nlayer = [{ grid = '[][]' }]"))
	if err := own.Board.Err(); err != nil {
		t.Errorf("a board of format 1 with keys of its own no longer opens: %v", err)
	}
}
