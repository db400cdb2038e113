package formats_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/boards/load"
)

func tmx(content string) string {
	return `<map orientation="orthogonal" width="3" height="1" tilewidth="64" tileheight="80">` + content + `</map>`
}

const groundLayer = `<layer name="a" width="3" height="1"><data encoding="csv">1,2147483649,1</data></layer>`

func TestMapsOfTiled(t *testing.T) {
	want := boardtest.Drawn("[][][]", ".[]").Tiles
	for _, content := range []string{
		groundLayer + `<imagelayer name="sky"/><group offsetx="12"><layer width="3" height="1" offsetx="20">
			<data><tile gid="1"/><tile/><tile/></data></layer></group>`,
		groundLayer + `<objectgroup><object id="1" gid="1" x="32" y="80" width="64" height="80"/></objectgroup>`,
		`<tileset firstgid="1" tilewidth="64" tileheight="80" objectalignment="center"/>` + groundLayer +
			`<objectgroup><object id="1" gid="1" x="64" y="40" width="64" height="80"/></objectgroup>`,
		`<tileset firstgid="1" tilewidth="64" tileheight="80"/>` + groundLayer +
			`<tileset firstgid="2" tilewidth="64" tileheight="80"><tileoffset x="32" y="0"/></tileset>
			<objectgroup><object id="1" gid="2" x="0" y="80" width="64" height="80"/></objectgroup>`,
		`<group><properties><property name="z" value="1"/></properties>
			<layer width="3" height="1" offsetx="32"><data encoding="csv">1,0,0</data></layer></group>
			<group><properties><property name="z" value="0"/></properties>` + groundLayer + `</group>`,
		`<tileset firstgid="1" source="t.tsx"/>` + groundLayer +
			`<layer width="3" height="1" offsetx="32"><data encoding="csv">1,0,0</data></layer>`,
		`<objectgroup><object x="25" y="0" width="50" height="50"><properties><property name="z" value="1"/>
			</properties></object><object x="0" y="0" width="50" height="50"/>
			<object x="50" y="0" width="50" height="50"/><object x="100" y="0" width="50" height="50"/></objectgroup>`,
	} {
		b := formats.Read("level.tmx", []byte(tmx(content)))[0]
		if !slices.Equal(b.Tiles, want) || b.Source.Diagnostics != nil {
			t.Errorf("%s: %v, %v", content, b.Tiles, b.Source.Diagnostics)
		}
	}
	const outside = `<tileset firstgid="1" source="t.tsx"/>`
	const object = `<objectgroup><object id="4" gid="1" x="32" y="80" width="64" height="80"/></objectgroup>`
	for text, want := range map[string]string{
		tmx(outside + groundLayer + object):                                     `"t.tsx" is in a file of its own`,
		tmx(outside + strings.Replace(groundLayer, "2147483649", "0", 1)):       "--unit 128",
		tmx(groundLayer + strings.Replace(object, "gid", `visible="0" gid`, 1)): "hidden object 4",
		strings.Replace(tmx(groundLayer), "orthogonal", "isometric", 1):         "is isometric",
		strings.Replace(tmx(groundLayer), "1,2147483649,1", "1,1", 1):           "it has 2 cells",
		strings.Replace(tmx(groundLayer), `name="a"`, `visible="0"`, 1):         "hidden layer",
		tmx(`<objectgroup><object id="4" gid="1" rotation="9"/></objectgroup>`): "object 4 is rotated",
		tmx(groundLayer)[:120]: "damaged XML",
	} {
		if b := formats.Read("level.tmx", []byte(text))[0]; !strings.Contains(fmt.Sprint(b.Source.Diagnostics), want) {
			t.Errorf("%s: %v", text, b.Source.Diagnostics)
		}
	}
}

// Tiled itself reads each map that is written, and saves it again in each of its encodings.
func TestTiledReadsAndWritesOurMaps(t *testing.T) {
	program, err := exec.LookPath("tiled")
	if err != nil {
		boardtest.Missing(t, "tiled")
	}
	board := *library.Get("turtle")
	board.Marks = boards.Marks{{Tile: 3, Face: "gold", Goal: true}, {Tile: 9, Face: "gold", Down: true}}
	dir := t.TempDir()
	run := func(args ...string) {
		command := exec.CommandContext(t.Context(), program, args...)
		command.Dir = dir
		command.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+dir, "XDG_RUNTIME_DIR="+dir)
		if out, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%s", args, err, out)
		}
	}
	for _, format := range []string{formats.TiledFormat, formats.TiledJSONFormat} {
		if _, err := (formats.Conversion{Format: format, Dir: dir}).Convert(&board, false); err != nil {
			t.Fatal(err)
		}
	}
	run("--export-map", "json", "turtle.tmx", "saved.json")
	run("--export-map", "tmx", "turtle.tmj", "saved.tmx")
	written, _ := os.ReadFile(filepath.Join(dir, "turtle.tmx"))
	for i, encoding := range []string{``, `encoding="base64"`, `encoding="base64" compression="gzip"`,
		`encoding="base64" compression="zlib"`, `encoding="base64" compression="zstd"`} {
		// Tiled saves all layers in the encoding of the last one that it read.
		text := strings.Replace(string(written), "</map>", "<layer><data "+encoding+"/></layer></map>", 1)
		text = strings.Replace(text, "<map ", fmt.Sprintf(`<map infinite="%d" `, i%2), 1)
		if err := os.WriteFile(filepath.Join(dir, ".source.tmx"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		for _, form := range []string{"tmx", "json"} {
			run("--export-map", form, ".source.tmx", fmt.Sprint(i, ".", form))
		}
		saved, _ := os.ReadFile(filepath.Join(dir, fmt.Sprint(i, ".tmx")))
		if !strings.Contains(string(saved), encoding) {
			t.Errorf("Tiled has not saved with %s", encoding)
		}
	}
	list, _ := load.Boards(dir)
	if len(list) != 14 {
		t.Errorf("%d maps", len(list))
	}
	for _, b := range list {
		if !slices.Equal(b.Tiles, board.Tiles) || !b.Marks.Equal(board.Marks) || b.Source.Diagnostics != nil {
			t.Errorf("%s: %v, %v", b.Source.File, b.Marks, b.Source.Diagnostics)
		}
	}
}
