package editor_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mahsmith/mahsmith/boards"
	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/boards/formats"
	"github.com/mahsmith/mahsmith/boards/library"
)

func TestANewUserDrawsProvesAndSaves(t *testing.T) {
	t.Parallel()
	b := browse(t, "/")
	b.click(".invitation button")
	b.keys("Lantern", kb.Enter)
	b.shows("#verdict", "No tiles yet")
	b.keys("r")
	b.drag(250, 280, 550, 560)
	b.drag(300, 330, 500, 500)
	b.drag(340, 390, 390, 440)
	b.shows("#counts", "3 layers")
	if evaluate[bool](b, `document.querySelectorAll('[data-tile]').length %% 2 === 1`) {
		b.click("#mend")
	}
	b.shows("#verdict", "Can be emptied")
	b.shows("#difficulty", "Random play wins")
	b.control("s")
	b.shows("#saved", "Saved")
	saved := boardfile.Parse("lantern.toml", []byte(b.read("lantern.toml")))
	b.has("[data-tile]", len(saved.Board.Tiles))
	tidy, err := saved.Tidy()
	if string(tidy) != b.read("lantern.toml") || saved.Board.Layers() != 3 || saved.Board.Name != "Lantern" {
		t.Errorf("%v:\n%s", err, b.read("lantern.toml"))
	}
}

func TestEditsAreJudgedUndoneAndSavedInPlace(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.has("[data-free]", 4)
	b.click(tile(5), chromedp.ButtonRight)
	b.shows("#verdict", "Odd number")
	b.control("z")
	b.shows("#verdict", "Can be emptied")
	b.has("[data-dirty]", 0)
	b.control("y")
	b.has("[data-tile]", 5)
	b.control("s")
	b.eventually("row.toml", strings.Replace(row, "[][]....", "[]......", 1))
}

func TestStuckTilesAreMarkedAndMended(t *testing.T) {
	t.Parallel()
	tower, _ := boardfile.Marshal(boardtest.Tower(4, 2))
	b := browse(t, "/edit/tower", "tower.toml", string(tower))
	b.shows("#verdict", "Can’t be emptied")
	b.has(`[href="#tile-marked"]`, 4)
	b.click("#diagnostics .error")
	b.has("#overlay .pointed", 4)
	b.click("#mend")
	b.shows("#verdict", "Can be emptied")
	b.keys("w")
	b.has("[data-tile]", 0)
}

func TestTheKeyboardAloneDraws(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/blank", "blank.toml", "name = 'Blank'\n")
	b.shows("#verdict", "No tiles yet")
	b.keys("r", kb.Enter, kb.ArrowRight, kb.ArrowRight, kb.ArrowDown, kb.Enter)
	b.keys("bm", kb.Enter)
	b.shows("#counts", "8 tiles · 2 layers")
	b.keys("mF", "]L")
	b.shows("#counts", "10 tiles · 3 layers")
	b.control("s")
	b.eventually(
		"blank.toml", "[][][]\n[][][]\n'''\n\n[[layer]]\ngrid = '''\n[]..[]\n'''\n\n[[layer]]\ngrid = '''\n[]..[]\n",
	)
}

func TestALayerTakesItsCommentAlong(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row+"\n[[layer]] # roof\ngrid = '[][]'\n")
	b.click("#layer-1")
	b.keys("{")
	b.control("s")
	b.eventually("row.toml", "\n\n[[layer]] # roof\ngrid = '[][]'\n\n[[layer]] # ground\n")
}

func TestTheTextAndTheDiskLeadTheDrawing(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.has("[data-tile]", 6)
	b.write("row.toml", strings.Replace(row, "....", "[][]", 1))
	b.has("[data-tile]", 8)
	b.write("row.toml", strings.Replace(row, "....", "[", 1))
	b.shows("#diagnostics", "Line 8: Half a tile")
	b.has("[data-tile]", 8)
	b.click("#diagnostics .error")
	b.keys("()()()")
	b.shows("#counts", "9 tiles")
}

func TestAConflictLosesNeitherVersion(t *testing.T) {
	t.Parallel()
	theirs := row + "# theirs\n"
	for button, names := range map[string][2]string{
		"Keep mine":      {"row.toml", ".mahsmith/trash/1/row-theirs.toml"},
		"Use the disk’s": {".mahsmith/trash/1/row-mine.toml", "row.toml"},
	} {
		t.Run(button, func(t *testing.T) {
			b := browse(t, "/edit/row", "row.toml", row)
			b.click(tile(0))
			b.shows("#counts", "7 tiles")
			b.write("row.toml", theirs)
			b.shows("dialog .versions", "# theirs")
			b.keys(" ", kb.Enter) // keys meant for the board choose nothing
			b.click(`dialog [value="` + button + `"]`)
			b.eventually(names[0], row+"\n[[layer]]")
			b.eventually(names[1], theirs)
		})
	}
}

func TestUnsavedWorkOutlivesAReloadARestartAndAPlayTest(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.click(tile(0))
	b.click(tile(3))
	b.shows("#counts", "8 tiles")
	b.do(chromedp.Reload())
	b.shows("#counts", "8 tiles")
	b.keys("p")
	b.has("[data-face]", 8)
	b.keys("p")
	b.shows("#counts", "8 tiles")
	b = b.afterRestart("/edit/row")
	b.shows("#counts", "8 tiles")
	b.has("[data-dirty]", 1)
	if b.read("row.toml") != row {
		t.Error("the file changed without a save")
	}
}

func TestHomeImportsDeletesAndRestores(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror="alert(1)">`
	owl := *library.Get("owl")
	owl.Name = markup
	export, _ := formats.Write(&owl, "kyodai")
	b := browse(t, "/")
	b.has(".invitation", 1)
	evaluate[bool](b, `{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([%q], 'bird.lay'));
		dispatchEvent(new DragEvent('drop', { dataTransfer }));
	}`, export.Files[0].Data)
	b.shows(`[data-board="bird"] b`, markup)
	b.click(`[data-board="bird"] button:last-child`)
	b.has(`[data-board="bird"]`, 0)
	b.click(".toast button")
	b.has(`[data-board="bird"]`, 1)
	b.click("#search")
	b.keys("onerror")
	b.has(".card", 1)
	if !slices.Equal(boardfile.Parse("bird.toml", []byte(b.read("bird.toml"))).Board.Tiles, owl.Tiles) {
		t.Errorf("imported as\n%s", b.read("bird.toml"))
	}
}

// One op is a click on the Turtle, timed in the page until the verdict on it is there.
func BenchmarkEditToVerdict(t *testing.B) {
	b := browse(t, "/edit/turtle")
	b.shows("#verdict", "Can be emptied")
	evaluate[bool](b, `(() => {
		window.waits = [];
		let pressed = 0;
		addEventListener('pointerdown', () => (pressed = performance.now()), true);
		new MutationObserver(() => {
			if (!pressed || verdict.textContent.startsWith('Checking')) return;
			waits.push(performance.now() - pressed);
			pressed = 0;
		}).observe(verdict, { childList: true });
		return true;
	})()`)
	x, y := b.point(tile(143))
	for i := 0; t.Loop(); i++ {
		b.do(chromedp.MouseClickXY(x, y, []chromedp.MouseOption{chromedp.ButtonLeft, chromedp.ButtonRight}[i%2]))
		time.Sleep(200 * time.Millisecond) // a person's pace; polling would compete with the page
		b.until("waits.length > %d", i)
	}
	t.ReportMetric(evaluate[float64](b, "waits.reduce((a, b) => a + b) / waits.length"), "ms/verdict")
}

// One op is a stroke of 40 new tiles over 1,440, with a pointer event for each frame.
func BenchmarkDragging(t *testing.B) {
	large, _ := boardfile.Marshal(boardtest.Of(block(48, 30)))
	b := browse(t, "/edit/large", "large.toml", string(large))
	b.has("[data-tile]", 1440)
	x, y := b.point(tile(15 * 48))
	total := 0.0
	for t.Loop() {
		b.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft))
		total += evaluate[float64](b, `(async () => {
			const began = performance.now();
		const left = (selector) => document.querySelector(selector).getBoundingClientRect().x;
		const step = left(%q) - left(%q);
			for (let i = 1; i <= 40; i++) {
				const at = { pointerId: 1, clientX: %f + i * step, clientY: %f };
			board.dispatchEvent(new PointerEvent('pointermove', at));
				await new Promise(requestAnimationFrame);
			}
			return (performance.now() - began) / 40;
		})()`, tile(1), tile(0), x, y)
		b.do(chromedp.MouseEvent(chromedp.MouseReleased, x, y, chromedp.ButtonLeft))
		b.until("document.querySelectorAll('[data-tile]').length > 1475")
		b.control("z")
		b.has("[data-tile]", 1440)
	}
	t.ReportMetric(total/float64(t.N), "ms/frame")
}

func block(width, height int) (tiles []boards.Tile) {
	for i := range width * height {
		tiles = append(tiles, boards.Tile{X: 2 * (i % width), Y: 2 * (i / width)})
	}
	return tiles
}
