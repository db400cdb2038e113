package editor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/mahsmith/mahsmith/editor/project"
	"github.com/mahsmith/mahsmith/gen/campaign"
)

// These tests run a project from its pages.

const runnable = `# Our game.
record = "shipped"

[campaign]
out = "public/campaign"
levels = 3
tiles = "24:32"
win_rate = "90:70" # gentle

[daily]
out = "public/daily"
ahead = 3
min_days = 1

[game]
out = "public"
`

const listFile = "campaigns/campaign/levels.toml"

func openProject(t *testing.T, path string) *tab {
	return browse(t, path, project.FileName, runnable, "mahsmith.key", "secret", "boards/row.toml", row)
}

func (b *tab) build() {
	b.Helper()
	b.click("#build")
	b.has(`[data-stage="previewed"]`, 1)
	b.click("#building .primary")
	b.has(`[data-stage="built"]`, 1)
	b.has(`[data-build="fresh"]`, 1)
	b.click("#building footer > :last-child")
}

func (b *tab) press(label string) {
	b.Helper()
	const find = "[...document.querySelectorAll('dialog[open] button, #banner button')].find((b) => b.textContent " +
		"=== %q)"
	b.until(find, label)
	evaluate[bool](b, "!"+find+".click()", label)
}

func (b *tab) text(name string) string {
	data, _ := os.ReadFile(filepath.Join(b.dir, name))
	return string(data)
}

func TestTheHomePageBuildsAndFollowsTheCheck(t *testing.T) {
	t.Parallel()
	b := openProject(t, "/")
	b.has(`[data-build="stale"]`, 1)
	b.click("#build")
	b.shows("#building", "levels 1 to 3: new")
	if b.text("public/game.json") != "" {
		t.Error("the preview has written a file")
	}
	b.press("Cancel")
	b.build()
	report := project.Build(t.Context(), project.Request{File: filepath.Join(b.dir, project.FileName), Check: true})
	if !report.OK {
		t.Error(report.Findings)
	}

	b.write("boards/twin.toml", row)
	b.has(`[data-build="failed"]`, 1)
	b.shows(`[data-board="twin"]`, "near twin")
	b.shows(`[data-board="row"]`, "near twin")
	b.shows("#verdict", "near twin (2)")
	b.has(`#project a[href*="boards/twin.toml"]`, 2)
	b.shows("#project", "looks like boards/row.toml")
	b.ok(os.Remove(filepath.Join(b.dir, "boards/twin.toml")))
	b.has(`[data-build="fresh"]`, 1)
	b.ok(os.Remove(filepath.Join(b.dir, "public/tiles.png")))
	b.has(`[data-build="stale"]`, 1)
	b.build()

	b.open("/game/public/")
	b.has("#levels a", 3)
	for _, path := range []string{"/game/mahsmith.key", "/game/public/..%2Fmahsmith.key"} {
		b.until("fetch(%q).then((r) => (window.refused = !r.ok)) && window.refused", path)
		evaluate[bool](b, "window.refused = false")
	}
}

func TestAStoppedBuildWritesNothing(t *testing.T) {
	t.Parallel()
	long := strings.Replace(runnable, "levels = 3", "levels = 2000\nplayer = 'crowd'", 1)
	b := browse(t, "/", project.FileName, long, "mahsmith.key", "secret", "boards/row.toml", row)
	b.has(`[data-build="stale"]`, 1)
	b.click("#build")
	b.press("Stop")
	b.shows("#building", "Nothing was changed")
	if b.text(listFile) != "" {
		t.Error("the stopped build has written the level list")
	}
}

func TestACampaignIsShapedOnItsPage(t *testing.T) {
	t.Parallel()
	b := openProject(t, "/campaign")
	b.has(`[data-build="stale"]`, 1)
	b.build()
	shipped, _ := campaign.Read(b.dir + "/public/campaign")
	b.write(listFile, strings.Replace(b.text(listFile), " }\n", " } # the first\n", 1))
	b.has("#level-3", 1)
	evaluate[bool](b, "import('/web/shared/revise.js').then(({ page }) => page.refresh()).then(() => true)")
	listed := b.text(listFile)

	x, y := b.point("#win_rate-1 circle")
	b.drag(x, y, x, y+60)
	b.until("!document.querySelector('#undo').disabled")
	if text := b.text(project.FileName); text == runnable || !strings.Contains(text, `" # gentle`) {
		t.Errorf("the project file is now\n%s", text)
	}
	b.write(project.FileName, b.text(project.FileName)+"# from elsewhere\n")
	b.click("#undo")
	b.eventually(project.FileName, runnable+"# from elsewhere\n")

	b.until("!document.querySelector('#redo').disabled")
	evaluate[bool](b, "import('/web/shared/revise.js').then(({ page }) => page.refresh()).then(() => true)")
	b.click("#level-1")
	fillIn(b, `[aria-label="Move to level"]`, "3", "input")
	b.press("Move to level")
	b.shows("dialog[open]", "have shipped")
	if b.text(listFile) != listed {
		t.Error("the list was changed before the designer agreed")
	}
	b.press("Change it")
	b.shows("#level-3", "was level 1")
	b.eventually(listFile, "90 } # the first\n")
	b.click("#level-1")
	b.press("Choose another board…")
	b.click(`dialog [data-board="row"]`)
	b.eventually(listFile, `1 = { board = "../../boards/row.toml"`)
	b.shows("#level-1", "dealt at the next build")
	b.click("#build")
	b.shows("#building .replaced", "level 3")
	b.press("Cancel")
	b.build()
	b.shows("#level-1", "6 tiles")
	if shipped != nil && !strings.Contains(b.text("public/campaign/campaign.json"), shipped.Levels[0].Board.ID) {
		t.Error("the level that was moved has gone")
	}

	b.open("/")
	b.click(`[data-board="row"] button:nth-last-child(2)`)
	b.keys("Line\r")
	b.shows("#toasts", "levels.toml names it")
	b.eventually("boards/row.toml", "Line")
}

func TestAnEditOfSourcesThatHaveChangedIsRefused(t *testing.T) {
	t.Parallel()
	b := openProject(t, "/campaign")
	b.click("#lengthen")
	b.write(project.FileName, strings.Replace(runnable, "levels = 3", "levels = 4", 1))
	fillIn(b, "dialog input", "9", "input")
	b.press("Set")
	b.shows("dialog[open]", "has changed on the disk")
	b.eventually(project.FileName, "levels = 4")
}

func TestAnEditIsNotDroppedWhileAnotherIsUnderWay(t *testing.T) {
	t.Parallel()
	b := openProject(t, "/campaign")
	evaluate[bool](b, `import('/web/shared/revise.js').then(async ({ revise }) => {
		const edit = { do: 'length', value: 9, version: %q };
		await Promise.all([revise(edit), revise(edit), revise({ do: 'undo' })]);
		return true;
	})`, b.call("GET", "campaign", nil)["version"])
	b.holds(project.FileName, runnable)
	b.until("!document.querySelector('#redo').disabled")
}

func TestMoreIdeasComeWhenAFamilyHasRunOut(t *testing.T) {
	t.Parallel()
	s := serve(t)
	batches := s.call("POST", "ideas", object{"tiles": 40, "frame": "6x8"})["batches"].([]any)
	liked := batches[0].(object)["ideas"].([]any)[0].(object)["id"]
	const requests = 4
	for range requests {
		batches, _ = s.call("POST", "ideas", object{"like": liked})["batches"].([]any)
	}
	if len(batches) != 1+requests {
		t.Errorf("there are %d batches", len(batches))
	}
}

func TestABuildShipsOnlyWhatWasPreviewed(t *testing.T) {
	t.Parallel()
	b := openProject(t, "/")
	b.has(`[data-build="stale"]`, 1)
	b.click("#build")
	b.shows("#building", "levels 1 to 3")
	b.write(project.FileName, strings.Replace(runnable, "levels = 3", "levels = 4", 1))
	b.press("Build now")
	b.shows("#building", "has changed since the preview")
	b.holds(listFile, "")
}

func TestALevelThatWasSetByHandCanFollowTheRampAgain(t *testing.T) {
	t.Parallel()
	b := openProject(t, "/campaign")
	b.has(`[data-build="stale"]`, 1)
	b.build()
	b.write(listFile, strings.Replace(b.text(listFile), "win_rate = 90", "win_rate = 75", 1))
	b.shows("#level-1", "dealt at the next build")
	b.has(`[data-build="fresh"]`, 0)
	b.build()
	b.shows("#level-1", "set by hand")
	evaluate[bool](b, "import('/web/shared/revise.js').then(({ page }) => page.refresh()).then(() => true)")
	b.click("#level-1")
	b.press("Follow the ramp…")
	b.press("Replace them and build")
	b.eventually(listFile, "win_rate = 90")
	b.until("!document.querySelector('#level-1').textContent.includes('set by hand')")
}

func TestTheGallerySaysWhatWouldNotShip(t *testing.T) {
	t.Parallel()
	b := browse(t, "/", project.FileName, "boards = ['row.toml']\nhouse = { tiles = ':24' }\n", "row.toml", row)
	b.call("POST", "ideas", object{"tiles": 40})
	b.open("/invent")
	b.shows(".idea", "Your house rules ask for")
	b.click(".idea button")
	b.shows(".idea", "Not in the build")
	b.click(".idea .row.warning button")
	b.eventually(project.FileName, `['row.toml', "`)
}

func TestADayIsGivenABoard(t *testing.T) {
	t.Parallel()
	b := openProject(t, "/calendar?month=2099-02")
	b.click(`[data-date="2099-02-03"] button`)
	b.click(`dialog [data-board="turtle"]`)
	b.shows(`[data-date="2099-02-03"]`, "Turtle")
	b.eventually(project.FileName, "min_days = 1\npins = { 2099-02-03 = \"turtle\" }\n")
	b.do(chromedp.Reload())
	b.until("document.querySelector('#undo')?.disabled === false")
	b.click("#undo")
	b.eventually(project.FileName, runnable)
}

func TestABoardOutsideTheBuildIsOfferedAPlace(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/new", project.FileName, "boards = ['old.toml'] # by name\n[pack]\nout = 'out/p.json'\n",
		"old.toml", row, "new.toml", row)
	b.shows("#banner", "no build reads it")
	b.press("Add it")
	b.eventually(project.FileName, `boards = ['old.toml', "new.toml"] # by name`)
	b.has("#banner[hidden]", 1)
}

func TestIdeasAreKeptAndComeBack(t *testing.T) {
	t.Parallel()
	b := browse(t, "/invent", project.FileName, "house = { frame = '6x8', tiles = '24:40' }")
	b.has(".idea", 8)
	b.shows("main h2", "40 tiles · 6x8")
	b.has(`main[aria-busy="false"]`, 1)
	b.click(".idea:nth-child(1) button", chromedp.ClickCount(1))
	b.has("[data-kept]", 1)
	b.click(".idea:nth-child(2) button")
	b.has("[data-kept]", 2)
	b.click(".idea:nth-child(3) button:last-child")
	b.shows("main h2", "Like ")
	b = b.afterRestart("/invent")
	b.has("main h2", 2)
	b.has("[data-kept]", 2)
	if kept, _ := os.ReadDir(filepath.Join(b.dir, "boards")); len(kept) != 2 {
		t.Errorf("%d boards were made", len(kept))
	}
}

func TestAPageFollowsAFileThatIsMoved(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row, "easy/other.toml", drawnRow, "hard/more.toml", drawnRow)
	move := func(from, to string) { b.ok(os.Rename(filepath.Join(b.dir, from), filepath.Join(b.dir, to))) }
	b.has("[data-tile]", 6)
	move("row.toml", "easy/row.toml")
	b.shows("#saved", "easy/row.toml · Saved")
	b.until("fetch('/api/boards').then((r) => r.json()).then(({ work }) => (window.work = work)) && work?.length === 0")
	b.draw(0, 7)
	move("easy/row.toml", "hard/row.toml")
	b.shows("#banner", "moved to hard/row.toml")
	b.save()
	b.holds("hard/row.toml", drawnRow, "easy/other.toml", drawnRow, "hard/more.toml", drawnRow)
}

func TestUnsavedWorkFollowsAFileThatMovedWhileTheEditorWasOff(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row, "easy/other.toml", drawnRow)
	b.draw(0, 7)
	b.keeps(1)
	b.close()
	b.ok(os.Rename(filepath.Join(b.dir, "row.toml"), filepath.Join(b.dir, "easy/row.toml")))
	b.restart()
	b = b.visit("/")
	b.shows("#work", "row.toml, which has moved to easy/row.toml")
	b.click("#work a")
	b.shows("#banner", "moved to easy/row.toml")
	b.save()
	b.holds("easy/row.toml", drawnRow, "easy/other.toml", drawnRow)
}

func TestAFileThatIsCutOffIsStillThere(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.has("[data-tile]", 6)
	b.write("row.toml", "format = 1\nnam")
	b.shows("#diagnostics", "Line 2")
	b.shows("#saved", "Saved")
	b.write("row.toml", "format = 1\nname = ")
	b.until("!/x00/.test(diagnostics.textContent) && /Line 2.*value/.test(diagnostics.textContent)")
}

func TestOverlappingTilesAreMendedAndKeysFollowAStroke(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", "[[layer]]\ntiles = [[0, 0], [1, 0], [4, 0], [6, 0], [8, 0], [10, 0]]\n")
	b.click("#mend")
	b.shows("#verdict", "Can be emptied")
	evaluate[bool](b, `import('/web/edit/store.js').then(async ({ current, dispatch }) => {
		const { withTiles } = await import('/web/edit/edits.js');
		dispatch(withTiles, [...current().board.tiles, [20, 0, 0]]);
		return !dispatchEvent(new KeyboardEvent('keydown', { key: 'n', code: 'KeyN' }));
	})`)
	b.until("import('/web/edit/store.js').then((s) => (window.steps = s.current().past.length)) && window.steps === 3")
	b.shows("#verdict", "Can be emptied")
}

func TestMarksArePaintedAndUndone(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.has("[data-tile]", 6)
	b.keys("k")
	b.click(tile(1))
	b.save()
	b.eventually("row.toml", "D = { down = true }")
	b.control("z")
	b.save()
	b.holds("row.toml", row)
}

func TestATrayGameIsWonByHints(t *testing.T) {
	t.Parallel()
	b := browse(t, "/play/heap", "heap.toml", "format = 2\nrules = 'triples'\n"+row)
	b.has("#tray div", 7)
	for left := 6; left > 0; left-- {
		b.has("[data-tile]", left)
		b.keys("h")
		b.click(".hinted")
	}
	b.shows("#cover", "You cleared")
}
