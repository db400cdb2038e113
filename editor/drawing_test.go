package editor_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/mahsmith/mahsmith/boards/boardfile"
	"github.com/mahsmith/mahsmith/boards/boardtest"
	"github.com/mahsmith/mahsmith/gen/pack"
)

const roofed = row + "\n# the roof\n\n[[layer]] # roof\ngrid = '''\n[]\n'''\n"

func TestAnEmptiedLayerKeepsItsComments(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", roofed)
	b.has("[data-tile]", 7)
	b.click(tile(6), chromedp.ButtonRight)
	b.shows("#counts", "6 tiles")
	b.click("#layer-0")
	b.keys("L", "l", "{")
	b.do(chromedp.KeyEvent(kb.Delete, chromedp.KeyModifiers(chromedp.ModifierShift)))
	b.shows("#toasts", "Deleted layer 2")
	b.save()
	if text := b.read("row.toml"); !strings.Contains(text, "# the roof\n\n[[layer]] # roof") {
		t.Errorf("got\n%s", text)
	}
}

func TestHiddenLayersAndTheSelectionFollowUndo(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", roofed)
	b.click("#eye-0")
	b.keys("{")
	b.has(`#eye-1[aria-label^="Show"]`, 1)
	b.control("z")
	b.has(`#eye-0[aria-label^="Show"]`, 1)
	b.click("#eye-0")
	b.keys("t")
	b.control("a")
	b.keys(kb.ArrowRight)
	b.control("z")
	b.has(`[href="#tile-chosen"]`, 7)
	b.click("#eye-1")
	b.keys(kb.Delete)
	b.has("[data-tile]", 1)
}

func TestTheMirrorStaysOnTheBoardsAxis(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.shows("#verdict", "Can be emptied")
	b.keys("m")
	b.click(`[aria-label="Shift the layer right"]`)
	b.click(`[aria-label="Shift the layer right"]`)
	b.until("document.querySelector('textarea').value.includes('..[][][][]')")
	b.draw(0, 8)
	b.save()
	b.eventually("row.toml", "..[]....[]\n")
}

func TestABrokenTextRefusesOtherEditsOutLoud(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row+"[")
	b.shows("#verdict", "has an error")
	b.click(`[aria-label="Delete the layer"]`)
	b.shows("#toasts", "The TOML has an error")
	b.click("#author")
	b.keys("Me")
	b.until("author.value === '' && !toasts.textContent.includes('Deleted')")
}

func TestShortcutsOnARussianKeyboard(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	press := func(key, code string, modifiers int64) {
		for _, kind := range []input.DispatchKeyEventType{"keyDown", "keyUp"} {
			command(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{
				Type:      kind,
				Key:       key,
				Code:      code,
				Modifiers: modifiers,
			})
		}
	}
	const control = 2
	b.draw(0, 7)
	b.draw(1, 8)
	press("я", "KeyZ", control)
	press("ы", "KeyS", control)
	b.eventually("row.toml", drawnRow)
	press("у", "KeyE", 0)
	b.has(`[data-tool="erase"]`, 1)
}

func TestSelectingCopyingAndPastingBetweenBoards(t *testing.T) {
	t.Parallel()
	solid, _ := boardfile.Marshal(boardtest.Of(block(6, 6)))
	b := browse(t, "/edit/solid", "solid.toml", string(solid), "blank.toml", "name = 'Blank'\n")
	b.shows("#verdict", "Can be emptied")
	b.keys("v")
	x, y := b.point(tile(7))
	toX, toY := b.point(tile(15))
	b.drag(x, y, toX, toY)
	b.has(`[href="#tile-chosen"]`, 6)
	b.has("[data-dirty]", 0)
	b.control("c")
	b.keys(".")
	b.shows("#counts", "36 tiles · 2 layers")
	x, y = b.point(tile(35))
	b.drag(x, y, x+200, y)
	b.control("x")
	b.has("[data-tile]", 30)
	b.open("/edit/blank")
	b.shows("#verdict", "No tiles yet")
	b.control("v")
	b.save()
	b.eventually("blank.toml", "'''\n[][][]\n[][][]\n'''")
}

func TestARectangleLaysWhatItsPreviewShowed(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.shows("#verdict", "Can be emptied")
	b.keys("r")
	x, y := b.point(tile(0))
	toX, _ := b.point(tile(3))
	_, toY := b.point(tile(5))
	b.do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft))
	b.do(chromedp.MouseEvent(chromedp.MouseMoved, toX, toY, chromedp.ButtonLeft))
	b.has("#overlay use", 6) // two of its eight places have nothing under them
	b.do(chromedp.MouseEvent(chromedp.MouseReleased, toX, toY, chromedp.ButtonLeft))
	b.has("[data-tile]", 12)
}

func TestAStackFarTooTallIsMendedInTheDrawingsWords(t *testing.T) {
	t.Parallel()
	tower, _ := boardfile.Marshal(boardtest.Tower(20, 2))
	b := browse(t, "/edit/tower", "tower.toml", string(tower))
	b.shows("#diagnostics", "Line ")
	b.keys("c")
	b.shows("#diagnostics", "of layer 20")
	b.until("!/line/i.test(diagnostics.textContent)")
	b.click("#mend")
	b.shows("#verdict", "Can be emptied")
}

func TestExport(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/turtle")
	b.shows("#verdict", "Can be emptied")
	evaluate[bool](b, "!!(URL.createObjectURL = (blob) => { window.exported = blob; return '#'; })")
	evaluate[bool](b, "!!(HTMLAnchorElement.prototype.click = () => {})")
	export := func(format, fairness, count string) {
		evaluate[bool](b, `{
			const [format, fairness, , count] = document.querySelectorAll('dialog select, dialog input');
			[format.value, fairness.value, count.value] = [%q, %q, %q];
			format.dispatchEvent(new Event('change'));
		}`, format, fairness, count)
		b.click("dialog .primary")
	}
	b.keys("x")
	export("pack", "2", "0")
	b.shows("dialog [role=alert]", "whole number of deals")
	export("pack", "2", "999999")
	b.shows("dialog [role=alert]", "from 1 to 6944 deals")
	export("pack", "2", "3")
	b.has("dialog", 0)
	p, err := pack.Read(strings.NewReader(evaluate[string](b, "exported.text()")))
	if err != nil || len(p.Deals) != 3 || !p.Deals[2].Fair || p.Deals[2].Depth != 2 {
		t.Errorf("%v, %+v", err, p)
	}
	b.keys("x")
	export("svg", "any", "-1") // a field that is hidden can't stand in the way
	b.has("dialog", 0)
	if picture := evaluate[string](b, "exported.text()"); !strings.Contains(picture, "<svg") {
		t.Errorf("got %.80s", picture)
	}
}

func TestTouch(t *testing.T) {
	t.Parallel()
	b := browse(t, "/", "row.toml", row)
	b.do(chromedp.EmulateViewport(820, 1100, chromedp.EmulateMobile, chromedp.EmulateTouch))
	b.open("/edit/row")
	b.shows("#tip", "Two fingers")
	b.until(`[...document.querySelectorAll('button, input, .button')].map((e) => e.getBoundingClientRect())
		.every((box) => box.width === 0 || Math.min(box.width, box.height) >= 44)`)
	touch := func(kind input.DispatchTouchEventType, places ...[2]float64) {
		points := []*input.TouchPoint{}
		for i, at := range places {
			points = append(points, &input.TouchPoint{X: at[0], Y: at[1], ID: new(float64(i))})
		}
		command(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	}
	at := func(index int) [2]float64 {
		x, y := b.point(tile(index))
		return [2]float64{x, y}
	}
	left, right := at(0), at(3)
	touch("touchStart", right)
	touch("touchEnd")
	b.has("[data-tile]", 7)
	b.control("z")
	b.has("[data-tile]", 6)

	touch("touchStart", left)
	b.has("[data-tile]", 7)
	touch("touchStart", left, right)
	touch("touchMove", left, [2]float64{right[0] + 60, right[1]})
	touch("touchEnd")
	b.has("[data-tile]", 6)
	if at(3) == right {
		t.Error("the pinch did not zoom")
	}
	b.control("y")
	b.save()
	b.eventually("row.toml", "......[]\n")
}

// The transitions are tested under Node, with this server to write them into the text.
func TestTheStoreUnderNode(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("node"); err != nil {
		boardtest.Missing(t, "Node")
	}
	node := exec.CommandContext(t.Context(), "node", "--test", "testdata/store.test.mjs")
	node.Env = append(os.Environ(), "SERVER="+serve(t).url)
	if out, err := node.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestNoEditMovesTheLayerButtons(t *testing.T) {
	t.Parallel()
	const top = `document.querySelector('#layer-shifts').getBoundingClientRect().top`
	b := browse(t, "/edit/row", "row.toml", row)
	b.shows("#difficulty", "Random play")
	before := evaluate[float64](b, top)
	b.draw(0, 7)
	b.has("#mend", 1)
	b.has("#layer-1", 1)
	if after := evaluate[float64](b, top); after != before {
		t.Errorf("the buttons moved from %v to %v", before, after)
	}
}
