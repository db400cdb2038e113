package formats_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/load"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/render"
	"github.com/mahsmith/mahsmith/validate"
)

var tiny = []boards.Tile{{X: 0}, {X: 2}, {X: 4, Y: 1}, {X: 1, Z: 1}}

var samples = map[string]string{
	"kmahjongg": "kmahjongg-layout-v1.1\nw6\nh3\nd2\n# name: Tiny\n1212..\n434312\n....43\n.12...\n.43...\n......\n",
	"gnome": `<!-- a -- b --><mahjongg><MAP name="Tiny"><layer z="1"><tile x="0.5"/></layer><row left="0" ` +
		`right="1.5"/><column x="2" top=".5" bottom=".5"/></MAP></mahjongg>`,
	"kyodai": "Kyodai 3.0\nTiny\n101" + strings.Repeat("0", 35) + "1" + strings.Repeat("0", 642) + "1" +
		strings.Repeat("0", 2718) + "\n",
	"xmahjongg": "# name: Tiny\n0 0 0\n\t0\t2 0 left\n\n1 4 0\n0 1 1\n",
	"mah":       `{"mah":"1.0","boards":[{"id":"x","name":"Tiny","map":[[0,[[0,[[0,2]]],[1,4]]],[1,[[0,[1]]]]]}]}`,
	"pysol":     "Tiny\t0aaaacaaebhba\n",
	"ace":       "-1,1,0,3,3,\n-5,2,0,-2,1,1,127\n",
	"toml":      "name = 'Tiny'\n[[layer]]\ngrid = '[][]()'\n[[layer]]\ntiles = [[1, 0]]\n",
}

func utf16(text string) string {
	data := []byte{0xff, 0xfe}
	for _, c := range []byte(text) {
		data = append(data, c, 0)
	}
	return string(data)
}

func TestEveryFormatIsToldByContentHoweverItWasSaved(t *testing.T) {
	for format, text := range samples {
		crlf := strings.ReplaceAll(text, "\n", "\r\n")
		for _, saved := range []string{
			text,
			crlf,
			"\ufeff" + text,
			utf16(crlf),
			strings.TrimSpace(text),
			strings.ReplaceAll(text, "\n", "  \n") + "\n\n",
		} {
			for _, name := range []string{"Tiny", "Tiny.LAY"} {
				got := formats.Read(name, []byte(saved))
				if len(got) != 1 || got[0].Err() != nil || got[0].Source.Format != format || got[0].Name != "Tiny" ||
					!slices.Equal(got[0].Tiles, tiny) {
					t.Fatalf("%s, %.60q: %+v", format, saved, got)
				}
			}
		}
	}
}

func TestDamageIsNamedWithItsPlace(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"<map>\n<block right='1e9' bottom='1e9'/></map>", "line 2, column 1: x and y must stay below 1024 half tiles"},
		{"<map><block right='500' bottom='500'/></map>", "line 1, column 6: a board has at most 4096 tiles"},
		{"<map><tile x='one'/></map>", `line 1, column 6: x="one" is not a number`},
		{"<map><tile/>", "line 1, column 13: the file ends inside a map"},
		{`[{"map":[[0,[[0,[[0,1000000000]]]]]]}]`, "line 1, column 2: x and y must stay below 1024 half tiles"},
		{
			`[{"map":[[0,[[0.5,1]]]]}]`,
			`line 1, column 2: a Mah board has a "name" in quotes and a "map" of [z, [[y, cells]]] in whole numbers`,
		},
		{`{"mah":"1.0","boards":[`, "line 1, column 23: damaged JSON: unexpected end of JSON input"},
		{
			"kmahjongg-layout-v1.1\nw999999999999\n",
			`line 2, column 2: the size after "w" must be a number from 1 to the limit of 1025`,
		},
		{"kmahjongg-layout-v1.1\nw2\nh2\nd1\n121\n", "line 5, column 1: this row has 3 cells, and the grid is 2 wide"},
		{"Kyodai 6.0\nShort\n0101", "line 3, column 1: the grid has 4 cells, and a Kyodai layout needs 3400"},
		{"0 0 0\n0 99999999999999999999 0\n", "line 2, column 1: x and y must stay below 1024 half tiles"},
		{"0aaaac", "line 1, column 6: the string ends inside a group of three letters"},
		{"-1,1,0,3,", "line 1, column 10: the file ends before the 127 that closes an Ace of Penguins layout"},
		{
			strings.Repeat("<map><block right='63' bottom='63'/></map>", 300),
			"a file holds at most 1048576 tiles over all its layouts",
		},
		{
			"Kyodai 6.0\n\n" + strings.Repeat("0", boards.MaxFileSize) + "\n",
			"the file is larger than the limit of 1 MiB",
		},
	} {
		text, want := c.text, c.want
		got := formats.Read("bad", []byte(text))
		if len(got) != 1 || got[0].Err() == nil || got[0].Err().Error() != want {
			t.Errorf("%.50q: got %v, want %s", text, got[0].Err(), want)
		}
	}
}

func TestOtherFilesAreNoBoards(t *testing.T) {
	for name, text := range map[string]string{
		"README.md":  "Write this:\n\n[[layer]]\ngrid = '[]'\n",
		"a.svg":      "<svg><map/></svg>",
		"pack.json":  `{"boards":[{"tiles":[]}]}`,
		"deck.toml":  `faces = ["a"]`,
		"app.js.map": `{"version":3}`,
		"notes":      "1 2 3\nbuy milk\nand eggs",
		"a.csv":      "1,2,3\n4,5,127\n",
	} {
		if got := formats.Read(name, []byte(text)); got != nil {
			t.Errorf("%s was read as %s", name, got[0].Source.Format)
		}
	}
}

func TestManyLayoutsGetDistinctSafeIDs(t *testing.T) {
	var ids []string
	for _, b := range formats.Read(
		"all.txt", []byte("../../A b\t0aaa\na-B\t0aaa\nbroken\t0a\na b 2\t0aaa\nCON\t0aaa\n0aaa\n"),
	) {
		ids = append(ids, b.ID)
	}
	if want := []string{"a-b", "a-b-3", "broken", "a-b-2", "con-board", "all"}; !slices.Equal(ids, want) {
		t.Errorf("got %q", ids)
	}
}

func TestNamesStayText(t *testing.T) {
	board := boardtest.Repeated(
		boardtest.Drawn("[][][]/[][][]/[][][]/[][][]", "[][][]/[][][]/[][][]/[][][]", "[][][]/[][][]/[][][]/[][][]"), 1,
	)
	board.ID = "../up"
	board.Name = "<a b=\"&\">\\n\n0 0 0\r\nw9\tFileName=x"
	board.Author = "Ünal\n1 1 1"
	for _, format := range formats.Names() {
		b := *board
		if format == "xmahjongg" {
			b.Tiles = library.Get("turtle").Tiles
		}
		out, err := formats.Write(&b, format)
		if err != nil {
			t.Fatal(format, err)
		}
		back := formats.Read(out.Files[0].Name, out.Files[0].Data)[0]
		if strings.HasPrefix(format, "kmahjongg") {
			formats.ReadDesktop(out.Files[1].Data).Describe(back)
		}
		words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
		if format != "ace" && format != "csv" && !strings.HasPrefix(words(back.Name), words(b.Name)) ||
			!filepath.IsLocal(out.Files[0].Name) ||
			format != "ace" && format != "csv" && format != "pysol" && words(back.Author) != words(b.Author) {
			t.Errorf("%s: %q by %q in %s", format, back.Name, back.Author, out.Files[0].Name)
		}
	}
}

func TestRefusalsNameTheLimit(t *testing.T) {
	turtle := library.Get("turtle")
	for _, c := range []struct {
		format string
		board  *boards.Board
		want   string
	}{
		{"ace", turtle, "Ace of Penguins has a field 29 half tiles wide, and the board's width is 30"},
		{"gnome", boardtest.Repeated(turtle, 2), "GNOME Mahjongg has a limit of 144 tiles, and the board has 288"},
		{"kyodai", boardtest.Tower(6, 6), "Kyodai has a limit of 5 layers, and the board has 6"},
		{"xmahjongg", boardtest.Of(tiny), "xmahjongg needs exactly 144 tiles, and the board has 4"},
		{"mah", boardtest.Tower(1, 2), "Mah needs an even number of tiles, at least 2, and the board has 3"},
		{"pysol", boardtest.Tower(13, 3), ""},
		{"pysol", boardtest.Of(append(boardtest.Tower(1, 2).Tiles, boards.Tile{Z: 8})),
			"PySolFC has a limit of 8 layers, except in an unbroken stack that starts " +
				"lower; the tile at [0,0,8] is past it"},
	} {
		_, err := formats.Write(c.board, c.format)
		if (err == nil) != (c.want == "") || err != nil && err.Error() != c.want {
			t.Errorf("%s: %v", c.format, err)
		}
	}
}

func TestMahGetsItsOwnID(t *testing.T) {
	out, _ := formats.Write(&boards.Board{ID: "tiny", Name: "Tiny", Tiles: tiny}, "mah")
	got := string(out.Files[0].Data)
	if got != `{"mah":"1.0","boards":[{"id":"1638048452","name":"Tiny","map":[[0,`+
		`[[0,[[0,2]]],[1,4]]],[1,[[0,1]]]]}]}`+"\n" {
		t.Error(got)
	}
}

func TestCorpusReadsAndRoundTrips(t *testing.T) {
	read := map[string][]*boards.Board{}
	written := map[string]int{}
	for _, c := range boardtest.Corpus(t) {
		if read[c.File] == nil {
			read[c.File], _ = load.Boards(boardtest.Shared(t, "corpus/"+c.File))
		}
		b := read[c.File][c.Index]
		if b.Err() != nil || b.Name != c.Name || !slices.Equal(b.Tiles, c.Tiles) {
			t.Errorf("%s %d: %q, want %q; %v", c.File, c.Index, b.Name, c.Name, b.Err())
		}
		for _, format := range formats.Names() {
			out, err := formats.Write(b, format)
			if err != nil {
				if !strings.Contains(err.Error(), ", and the board") {
					t.Errorf("%s as %s: %v", c.File, format, err)
				}
				continue
			}
			written[format]++
			warned := slices.ContainsFunc(out.Warnings, func(w string) bool {
				return strings.Contains(w, "next layer")
			})
			if back := formats.Read("x", out.Files[0].Data); !slices.Equal(back[0].Tiles, c.Tiles) ||
				!slices.Contains([]string{"toml", "json", "csv", "tiled", "tiled-json"}, format) &&
					warned != slices.Contains(c.Flags, "cover_rule_matters") {
				t.Errorf("%s as %s: %v", c.File, format, out.Warnings)
			}
		}
	}
	t.Log("exports written:", written)
}

// fuzz holds each reader to one promise: whatever it accepts can be validated and written again.
func fuzz(f *testing.F, format, extension string) {
	f.Add([]byte(samples[format]))
	f.Add([]byte(samples[format][:len(samples[format])/2]))
	f.Fuzz(func(t *testing.T, data []byte) {
		formats.ReadDesktop(data)
		for _, b := range formats.Read("fuzz"+extension, data) {
			if err := b.Err(); err != nil {
				if strings.Contains(err.Error(), "\n") {
					t.Fatalf("an error of several lines: %q", err)
				}
				continue
			}
			if err := boards.CheckLimits(b.Tiles); err != nil {
				t.Fatal(err)
			}
			drawsAndDeals(t, b)
			for _, to := range []string{"toml", format} {
				if _, err := formats.Write(b, to); err != nil &&
					(to == "toml" || strings.Contains(err.Error(), "read back")) {
					t.Fatal(err)
				}
			}
		}
	})
}

// drawsAndDeals holds that whatever is read can be drawn, and whatever is accepted can be dealt.
func drawsAndDeals(t *testing.T, b *boards.Board) {
	report := validate.Options{Budget: 1e6}.Board(b)
	picture := render.Judged(b, report)
	if report.Err() == nil {
		dealer, err := gen.NewDealer(b, gen.Options{})
		if err != nil {
			t.Fatal(err)
		}
		deal, err := dealer.Deal(1)
		if err != nil {
			t.Fatal(err)
		}
		picture.Faces = deal.Faces
	}
	drawn, err := render.Board(picture, render.Options{Size: 32})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := drawn.PNG(); err != nil || len(drawn.SVG()) == 0 {
		t.Fatal(err)
	}
}

func FuzzKMahjongg(f *testing.F) { fuzz(f, "kmahjongg", ".layout") }
func FuzzGNOME(f *testing.F)     { fuzz(f, "gnome", ".map") }
func FuzzKyodai(f *testing.F)    { fuzz(f, "kyodai", ".lay") }
func FuzzXmahjongg(f *testing.F) { fuzz(f, "xmahjongg", "") }
func FuzzMah(f *testing.F)       { fuzz(f, "mah", ".mah") }
func FuzzPySol(f *testing.F)     { fuzz(f, "pysol", ".pysol") }
func FuzzAce(f *testing.F)       { fuzz(f, "ace", ".tp") }
func FuzzTOML(f *testing.F)      { fuzz(f, "toml", ".toml") }
