package formats_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/library"
)

// inPixels writes a level whose tiles have some size, and whose layers are each moved a little further.
func inPixels(tiles []boards.Tile, width, height, nudge float64) []byte {
	var items []string
	for _, t := range tiles {
		moved := nudge * float64(t.Z)
		items = append(items, fmt.Sprintf(`{"x": %v, "y": %v, "z": %d}`,
			float64(t.X)*width/2+moved-3*width, float64(t.Y)*height/2-moved, t.Z))
	}
	return []byte("[" + strings.Join(items, ",") + "]")
}

func readLevel(o formats.Options, data []byte) *boards.Board {
	o.Chosen = true
	return o.Read("level.json", data)[0]
}

func TestNoScaleIsMisread(t *testing.T) {
	refusals := map[[2]float64][]string{}
	isStepped := func(id string) bool { return id == "level-69" } // its rows meet only at corners
	for _, b := range library.All() {
		for _, size := range [][2]float64{
			{2, 2}, {1, 1}, {96, 96}, {4, 6}, {4, 4}, {1.28, 1.6}, {2, 1}, {2, 4}, {.5, .5},
		} {
			data := inPixels(b.Tiles, size[0], size[1], 0)
			told := readLevel(formats.Options{Unit: fmt.Sprint(size[0], "x", size[1])}, data)
			if !slices.Equal(told.Tiles, b.Tiles) || told.Source.Diagnostics != nil {
				t.Errorf("%s at %v: %v", b.ID, size, told.Source.Diagnostics)
			}
			untold := readLevel(formats.Options{}, data)
			if formats.NeedsUnit(untold) {
				refusals[size] = append(refusals[size], b.ID)
			} else if !slices.Equal(untold.Tiles, b.Tiles) && b.ID+fmt.Sprint(size) != "level-69[2 1]" {
				// That one is just as good a board in half tiles.
				t.Errorf("%s at %v is misread: %v", b.ID, size, untold.Source.Diagnostics)
			}
		}
	}
	for _, plain := range [][2]float64{{2, 2}, {1, 1}} {
		if !slices.Equal(slices.DeleteFunc(refusals[plain], isStepped), []string{"memory"}) { // no two tiles touch
			t.Errorf("at %v these are refused: %v", plain, refusals[plain])
		}
	}
}

func TestARefusalNamesTheLikelyUnit(t *testing.T) {
	b := readLevel(formats.Options{}, inPixels(library.Get("turtle").Tiles, 64, 80, 0))
	if b.Err() == nil || !strings.Contains(b.Err().Error(), "likely --unit 64x80") {
		t.Error(b.Err())
	}
}

func TestNudgedLayersSnapOnlyIfTheyBlockAlike(t *testing.T) {
	pyramid := boardtest.Drawn("[][][]/[][][]/[][][]", ".()()/.()()", "/..[]").Tiles
	for _, nudge := range []float64{2, 12, -12, 9.5} {
		b := readLevel(formats.Options{Unit: "96"}, inPixels(pyramid, 96, 96, nudge))
		if !slices.Equal(b.Tiles, pyramid) || b.Source.Diagnostics[0].Code != boards.CodeSnapped {
			t.Errorf("nudged by %v: %v, %v", nudge, b.Tiles, b.Source.Diagnostics)
		}
	}
	// An eighth of each upper tile lies on a neighbour of the tile under it.
	stack := boardtest.Drawn("[][][]/[][][]", "[][]/[][]").Tiles
	data := inPixels(stack, 96, 96, 12)
	b := readLevel(formats.Options{Unit: "96"}, data)
	if b.Err() == nil || !strings.Contains(b.Err().Error(), "(-276, -12) on layer 1 is not a place for a tile") {
		t.Error(b.Err())
	}
	b = readLevel(formats.Options{Unit: "96", Snap: true}, data)
	if !slices.Equal(b.Tiles, stack) || !strings.Contains(b.Source.Diagnostics[0].Message, "changes whether") {
		t.Error(b.Tiles, b.Source.Diagnostics)
	}
}

func TestALayersOffsetIsAddedAndSaid(t *testing.T) {
	b := readLevel(formats.Options{}, []byte(`{"layers": [{"tiles": [{"x": 0, "y": 0}, {"x": 1, "y": 0}]},
		{"offsetX": 0.5, "tiles": [{"x": 0, "y": 0}]}]}`))
	if !slices.Equal(b.Tiles, boardtest.Drawn("[][]", ".[]").Tiles) || b.Source.Diagnostics[0].Code != "assumed" {
		t.Error(b.Tiles, b.Source.Diagnostics)
	}
}

func TestValuesOnTilesBecomeMarksOrAreNamed(t *testing.T) {
	data := []byte(`[{"x": 2, "y": 0, "Type": 0, "hidden": true, "extra": {"points": 5}, "ice": 0},
		{"x": 0, "y": 0, "Type": 0, "hidden": false, "skin": "red"}, {"x": 4, "y": 0, "Type": -1}]`)
	b := readLevel(formats.Options{Marks: "face=type, down=hidden, extra.points"}, data)
	want := boards.Marks{
		{Tile: 0, Face: "0"},
		{Tile: 1, Face: "0", Down: true, Meta: map[string]any{"extra.points": 5}},
	}
	if !b.Marks.Equal(want) || !slices.Equal(b.Source.Unread, []string{"skin"}) {
		t.Error(b.Marks, b.Source.Unread)
	}
	export, err := formats.Conversion{Format: "toml", Dir: t.TempDir()}.Convert(b, true)
	if err != nil || !strings.Contains(fmt.Sprint(export.Warnings), "values for skin are left out") {
		t.Error(export, err)
	}
	b = readLevel(formats.Options{Columns: "x,y,_", Marks: "face=3"}, []byte(`[[0, 0, "red"], [2, 0, "red"]]`))
	if !slices.Equal(b.Marks.Faces(), []string{"red", "red"}) {
		t.Error(b.Marks, b.Err())
	}
}
