package editor_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These tests hold a page to its file, whatever happens to the folder around it.

var (
	longRow  = strings.Replace(row, "....", "[][]", 1)
	drawnRow = row + "\n[[layer]]\ngrid = '''\n[]\n'''\n"
)

// draw lays one tile on top of another, and waits for the count.
func (b *tab) draw(on, count int) {
	b.Helper()
	b.shows("#verdict", " ")
	b.click(tile(on))
	b.has("[data-tile]", count)
}

func (b *tab) save() {
	b.Helper()
	b.control("s")
	b.shows("#saved", "· Saved")
}

func (s *site) holds(namesAndTexts ...string) {
	s.Helper()
	for pair := range slices.Chunk(namesAndTexts, 2) {
		if got := s.read(pair[0]); got != pair[1] {
			s.Errorf("%s holds\n%s\nand not\n%s", pair[0], got, pair[1])
		}
	}
}

func TestACopyOfTheFileTakesNoEdit(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/level1", "hard/level1.toml", row)
	b.shows("#saved", "hard/level1.toml")
	b.write("backup/level1.toml", row)
	b.do(chromedp.Reload())
	b.draw(0, 7)
	b.keys("p")
	b.shows("#cover", "odd number")
	b.keys("p")
	b.shows("#saved", "hard/level1.toml · Unsaved")
	b.save()
	b.holds("hard/level1.toml", drawnRow, "backup/level1.toml", row)
}

func TestANamesakeIsNeverTakenForTheFile(t *testing.T) {
	t.Parallel()
	easy := browse(t, "/edit/level1", "easy/level1.toml", row, "hard/level1.toml", longRow)
	hard := easy.another("/edit/level1-2")
	hard.shows("#saved", "hard/level1.toml")
	easy.draw(0, 7)
	easy.remove("easy/level1.toml")
	easy.shows("#banner", "is gone")
	hard.write("hard/level1.toml", longRow+"# seen\n")
	hard.until("document.querySelector('textarea').value.includes('# seen')")
	hard.has("#banner[hidden]", 1)
	hard.has("[data-dirty]", 0)
	easy.has("dialog", 0)
	easy.save()
	easy.holds("easy/level1.toml", drawnRow, "hard/level1.toml", longRow+"# seen\n")
}

func TestARemovedFileIsSavedWhereItWas(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/deep", "sub/deep.toml", row)
	b.has("[data-tile]", 6)
	b.ok(os.RemoveAll(filepath.Join(b.dir, "sub")))
	b.shows("#banner", "is gone")
	b.save()
	b.holds("sub/deep.toml", row, "deep.toml", "")
}

func TestAnOpenTabFollowsARename(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.draw(0, 7)
	home := b.another("/")
	home.click(`[data-board="row"] button:nth-last-child(2)`)
	home.keys("Lane", kb.Enter)
	b.shows("#saved", "lane.toml · Unsaved")
	b.do(chromedp.Reload())
	b.shows("#saved", "lane.toml · Unsaved")
	b.save()
	b.holds("lane.toml", strings.Replace(drawnRow, "Row", "Lane", 1), "row.toml", "")
	b.keeps(0)
}

func TestANewBoardInheritsNothing(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.draw(0, 7)
	b.keeps(1)
	// A tab that leaves before it hears that its work is kept offers that work again, to be safe.
	b.shows("#verdict", "Odd number")
	evaluate[bool](b, "new Promise((done) => setTimeout(done, 500, true))")
	b.open("/")
	b.remove("row.toml")
	b.shows(".work", "which is gone")
	b.click("#new")
	b.keys("Row", kb.Enter)
	b.shows("#verdict", "No tiles yet")
	b.shows("#saved", "row.toml · Saved")
	b.keys(kb.Enter)
	b.keeps(2)
	b.open("/")
	b.click(".work:last-child a")
	b.has("[data-tile]", 7)
	b.save()
	b.holds("row-2.toml", drawnRow)
}

func TestAnotherGamesLayoutFollowsTheDisk(t *testing.T) {
	t.Parallel()
	const head = "kmahjongg-layout-v1.1\nw8\nh2\nd1\n"
	b := browse(t, "/edit/a", "kde/a.layout", head+"1212....\n4343....\n")
	b.has("[data-tile]", 2)
	b.write("kde/a.layout", head+"12121212\n43434343\n")
	b.has("[data-tile]", 4)
	b.open("/play")
	b.write("kde/a.layout", head+"121212..\n434343..\n")
	b.open("/edit/a")
	b.has("[data-tile]", 3)
	b.save()
	b.shows("#saved", "kde/a.toml")
}

func TestAFileThatGoesAndComesBackIsNoConflict(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.has("[data-tile]", 6)
	b.remove("row.toml")
	b.shows("#banner", "is gone")
	b.write("row.toml", longRow)
	b.has("[data-tile]", 8)
	b.has("dialog, [data-dirty], #banner:not([hidden])", 0)
}

func TestTheConflictDialogFollowsTheDisk(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.draw(0, 7)
	b.write("row.toml", row+"# second\n")
	b.shows("dialog", "# second")
	b.write("row.toml", row)
	b.has("dialog", 0)
	b.write("row.toml", row+"# third\n")
	b.shows("dialog", "# third")
	b.write("row.toml", row+"# fourth\n")
	b.shows("dialog", "# fourth")
	b.click(`dialog [value="Keep mine"]`)
	b.shows("#saved", "· Saved")
	b.holds("row.toml", drawnRow)
	b.eventually(".mahsmith/trash/1/row-theirs.toml", "# fourth")
}

func TestAnOldRenamingLeadsNoPageAstray(t *testing.T) {
	t.Parallel()
	b := browse(t, "/", "row.toml", row)
	b.call("POST", "boards/row/rename", object{"name": "Castle"})
	b.write("row.toml", row)
	b.open("/edit/row")
	b.draw(0, 7)
	b.write("row.toml", row+"# note\n")
	b.shows("dialog", "# note")
	b.call("POST", "boards/row/rename", object{"name": "Tower"})
	b.shows("#saved", "tower.toml")
	b.click(`dialog [value="Keep mine"]`)
	b.shows("#saved", "tower.toml · Saved")
	b.holds("tower.toml", drawnRow, "castle.toml", strings.Replace(row, "Row", "Castle", 1), "row.toml", "")
}

func TestTheLastCopyOfARemovedBoardOutlivesAPlayTest(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.has("[data-tile]", 6)
	b.remove("row.toml")
	b.shows("#banner", "is gone")
	b.keys("p")
	b.has("[data-face]", 6)
	b.keys("p")
	b.shows("#banner", "is gone")
	b.save()
	b.holds("row.toml", row)
}
