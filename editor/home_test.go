package editor_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/render"
)

func TestADoubleClickDeletesOneBoard(t *testing.T) {
	t.Parallel()
	b := browse(t, "/", "a.toml", row, "b.toml", row, "c.toml", row)
	x, y := b.point(`[data-board="a"] button:last-child`)
	b.do(chromedp.MouseClickXY(x, y))
	b.has(`[data-board="a"]`, 0)
	b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	b.write("d.toml", row)
	b.has(`[data-board="d"]`, 1)
	b.holds("b.toml", row, "c.toml", row)
}

func TestFiltersCountWhatTheyLeave(t *testing.T) {
	t.Parallel()
	b := browse(t, "/", "easy/a.toml", row, "easy/b.toml", drawnRow, "hard/c.toml", "category = 'mine'\n"+row)
	choose := func(filter, value string) {
		evaluate[bool](
			b,
			"Object.assign(document.getElementById(%q), { value: %q }).dispatchEvent(new Event('input'))",
			filter,
			value,
		)
	}
	b.shows("#folder", "easy/ (2)")
	b.shows("#category", "mine (1)")
	choose("folder", "easy/")
	b.shows("#verdict", "can be emptied (1)odd count (1)")
	b.shows("#size", "0 to 48 tiles (2)")
	choose("verdict", "odd count")
	b.has(".card", 1)
	b.shows("#shown", "1 of 194 boards")
}

// It runs alone, since Chromium cancels the choice of a folder when another tab comes to the front.
func TestImportingAFolder(t *testing.T) {
	b := browse(t, "/")
	b.has(".invitation", 1)
	theirs := serve(t, "set/good.toml", row, "set/notes.txt", "Hello.", "set/more/bad.layout",
		"kmahjongg-layout-v1.1\nw2\nh2\nd1\n121\n")
	evaluate[bool](b, `{
		HTMLInputElement.prototype.click = function () { this.id = 'picker'; document.body.append(this); };
		new MutationObserver(() => (window.said ||= progress.textContent)).observe(progress, { childList: true });
		true;
	}`)
	b.click("#filters summary")
	b.click("#import-folder")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#picker"), []string{filepath.Join(theirs.dir, "set")}))
	b.shows("dialog", "Imported 1 board and skipped 1 other file; 1 failed")
	b.shows("dialog", "set/more/bad.layout: line 5")
	b.until("said.startsWith('Importing 1 of 3')")
	b.shows(`[data-board="good"]`, "set/good.toml")
}

// One op is from asking for the home page until its first cards can be used.
func BenchmarkHomeOf1500Boards(t *testing.B) {
	var namesAndTexts []string
	for i := range 1500 {
		text, _ := boardfile.Marshal(
			boardtest.Of(append(block(12, 12)[:142], boards.Tile{X: 30 + i%50}, boards.Tile{Y: 30 + i/50})),
		)
		namesAndTexts = append(namesAndTexts, fmt.Sprintf("set-%d/%d.toml", i%10, i), string(text))
	}
	b := browse(t, "/play", namesAndTexts...)
	for t.Loop() {
		b.open("/")
		b.until("document.querySelector('.card img')?.naturalWidth")
	}
}

func TestADroppedLevelFileIsAskedAbout(t *testing.T) {
	t.Parallel()
	b := browse(t, "/")
	b.has(".invitation", 1)
	evaluate[bool](b, `{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File(['[[0,0,0],[2,0,0]]'], 'pair.json'));
		dispatchEvent(new DragEvent('drop', { dataTransfer }));
	}`)
	b.shows("dialog", "How is pair.json written?")
	b.click("dialog .primary")
	b.eventually("pair.toml", "[][]")
}

func TestPagesDrawInAStudiosArt(t *testing.T) {
	t.Parallel()
	s := folderOf(t, "plain.toml", "deck = 'no-bonus'\n"+row)
	var err error
	s.look.Tileset, err = render.ReadTileset(boardtest.Shared(t, "corpus-art/svg"))
	s.ok(err)
	s.restart()
	b := s.visit("/play/turtle")
	b.shows("#cover", "has no picture of 1f")
	b.open("/play/plain")
	b.has("[data-face]", 6)
	b.has(".definitions image", 35)
}
