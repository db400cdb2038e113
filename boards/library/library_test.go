package library_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/library"
	"github.com/mahsmith/mahsmith/gen"
	"github.com/mahsmith/mahsmith/gen/invent"
	"github.com/mahsmith/mahsmith/gen/rate"
	"github.com/mahsmith/mahsmith/validate"
)

func TestEveryBoardIsSoundTidyAndItsOwn(t *testing.T) {
	alike := map[string]string{}
	for i, b := range library.All() {
		isTooTall := b.Layers() > 6 && !b.Rules.HasTray()
		if err := (validate.Options{Strict: true}).Board(b).Err(); err != nil || isTooTall || b.Order != i+1 ||
			b.ID != boards.Slug(b.Name) {
			t.Fatalf("%s, number %d with %d layers: %v", b.ID, b.Order, b.Layers(), err)
		}
		dealer, _ := gen.NewDealer(b, gen.Options{})
		if _, err := dealer.Deal(1); err != nil {
			t.Errorf("%s: %v", b.ID, err)
		}
		if tidy, _ := boardfile.Parse("x.toml", []byte(b.Source.Text)).Tidy(); string(tidy) != b.Source.Text {
			t.Errorf("%s is not tidy", b.ID)
		}
		if other := alike[invent.Likeness(b.Tiles)]; other != "" {
			t.Errorf("%s has the shape of %s", b.ID, other)
		}
		alike[invent.Likeness(b.Tiles)] = b.ID
	}
}

func TestCategories(t *testing.T) {
	all := library.All()
	var got []string
	for _, span := range [][2]int{{0, 13}, {13, 43}, {43, 143}, {143, 148}, {148, 174}, {174, 186}, {186, 191}} {
		var sizes []int
		for _, b := range all[span[0]:span[1]] {
			sizes = append(sizes, len(b.Tiles))
			if b.Category != all[span[0]].Category || b.Layers() < 2 && b.ID != "memory" {
				t.Errorf("%s is out of place, or flat", b.ID)
			}
		}
		got = append(got, fmt.Sprint(all[span[0]].Category, " ", slices.Min(sizes), slices.Max(sizes)))
	}
	want := "classic 144 144, designs 42 122, levels 50 144, modes 36 144, portrait 40 144, " +
		"triples 60 282, lessons 12 46"
	if strings.Join(got, ", ") != want || len(all) != 191 {
		t.Errorf("%d boards: %q", len(all), got)
	}
}

func TestPortraitBoardsFitAnUprightPhone(t *testing.T) {
	for _, b := range library.All() {
		if b.Category != "portrait" {
			continue
		}
		var xs, ys []int
		for _, tile := range b.Tiles {
			xs = append(xs, tile.X)
			ys = append(ys, tile.Y)
		}
		width := slices.Max(xs) - slices.Min(xs) + 2
		height := slices.Max(ys) - slices.Min(ys) + 2
		if width > 2*8 || height > 2*11 || width > height {
			t.Errorf("%s is %d by %d half tiles", b.ID, width, height)
		}
		if count := len(b.Tiles); count < 40 || count > 144 || count%2 != 0 || b.Layers() > 6 {
			t.Errorf("%s has %d tiles in %d layers", b.ID, count, b.Layers())
		}
	}
}

// A rotation hangs on its pool, so one board more or fewer would change every calendar that takes the default.
func TestTheDailyPoolStaysAsReleased(t *testing.T) {
	pinned, err := os.ReadFile("testdata/released-shapes.txt")
	if err != nil {
		t.Fatal(err)
	}
	var got, want []string
	for line := range strings.Lines(string(pinned)) {
		want = append(want, strings.Fields(line)[0])
	}
	for _, b := range library.DailyPool() {
		got = append(got, b.ID)
	}
	if !slices.Equal(got, want[:148]) {
		t.Errorf("the pool is %q", got)
	}
}

func TestLevelsGetHarder(t *testing.T) {
	before := 1.0
	for level := 1; level <= 100; level += 11 {
		wins, _, err := rate.Wins(t.Context(), library.Get(fmt.Sprint("level-", level)), rate.Options{Games: 1500})
		if err != nil || wins.Low > before {
			t.Errorf("level %d is won %v of the time, after %v: %v", level, wins.Rate, before, err)
		}
		before = wins.Rate
	}
}

func TestTheDocsListEveryBoard(t *testing.T) {
	page, _ := os.ReadFile("../../docs/library.md")
	for _, b := range library.All() {
		row := fmt.Sprintf("| `%s` | %d | %d |", b.ID, len(b.Tiles), b.Layers())
		if !strings.Contains(string(page), row) {
			t.Errorf("docs/library.md lacks %s", row)
		}
	}
}

// A deal hangs on its board's shape, so moving one tile would change every seed that a game has shipped.
func TestReleasedBoardsKeepTheirShapes(t *testing.T) {
	pinned, err := os.ReadFile("testdata/released-shapes.txt")
	if count := strings.Count(string(pinned), "\n"); err != nil || count != 174 {
		t.Fatalf("%d shapes are pinned: %v", count, err)
	}
	for line := range strings.Lines(string(pinned)) {
		id, shape, _ := strings.Cut(strings.TrimSpace(line), " ")
		if b := library.Get(id); b == nil || boards.Shape(b.Tiles) != shape || b.Deck != "" {
			t.Errorf("%s is gone, or no longer has the shape %s and the standard deck", id, shape)
		}
	}
}
