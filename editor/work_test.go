package editor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These tests hold that unsaved work stays until whoever made it saves or discards it.

func TestASaveInAnotherTabLeavesAClosedTabsWork(t *testing.T) {
	t.Parallel()
	a := browse(t, "/edit/row", "row.toml", row)
	a.draw(0, 7)
	a.keeps(1)
	b := a.another("/edit/row")
	b.has("[data-tile]", 6)
	a.close()
	b.click(tile(5), chromedp.ButtonRight)
	b.has("[data-tile]", 5)
	b.save()
	b.keeps(1)
	b.click("#banner button")
	b.shows("dialog", "The file changed on disk")
	b.has("[data-tile]", 7)
}

func TestTwoClosedTabsKeepADraftEach(t *testing.T) {
	t.Parallel()
	a := browse(t, "/edit/row", "row.toml", row)
	b := a.another("/edit/row")
	b.has("[data-tile]", 6)
	a.draw(0, 7)
	b.draw(1, 7)
	b.draw(2, 8)
	// The older tab leaves last, and returns.
	b.open("/play")
	a.open("/play")
	a.open("/edit/row")
	a.has("[data-tile]", 7)
	a.keeps(2)
	home := a.another("/")
	home.shows("#work", "Open in another tab")
	a.close()
	b.close()
	home.has("#work a", 2)
	home.shows("#work", "7 tiles")
	home.shows("#work", "8 tiles")
	home.click("#work button")
	home.click(`dialog [value="Discard"]`)
	home.keeps(1)
}

func TestWorkOnAFileThatHasMovedCanBeReached(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "sub/row.toml", row)
	b.draw(0, 7)
	b.keeps(1)
	home := b.another("/")
	b.close()
	b.ok(os.Rename(filepath.Join(b.dir, "sub"), filepath.Join(b.dir, "moved")))
	home.shows("#work", "sub/row.toml, which has moved to moved/row.toml")
	home.click("#work a")
	home.has("[data-tile]", 7)
	home.has(`[aria-label="Revert"]:disabled`, 1)
	home.save()
	home.holds("sub/row.toml", "", "moved/row.toml", drawnRow)
}

func TestWithTheServerDownNothingIsDropped(t *testing.T) {
	t.Parallel()
	const warnsOnLeaving = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
	b := browse(t, "/edit/row", "row.toml", row)
	b.shows("#verdict", "Can be emptied")
	b.down.Store(true)
	b.draw(0, 7)
	b.click("textarea")
	b.keys("#")
	b.shows("#toasts", "not typed, since the server does not answer")
	b.until(warnsOnLeaving)
	b.control("s")
	b.shows("#toasts", "may have to be started again") // the save has failed, and so it can't succeed below
	b.down.Store(false)
	b.shows("#verdict", "Odd number")
	b.keeps(1)
	b.until("!" + warnsOnLeaving)
	b.save()
	b.holds("row.toml", drawnRow)
}

func TestWorkThatDidNotReachTheServerIsSentAgain(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/row", "row.toml", row)
	b.shows("#verdict", "Can be emptied")
	evaluate[bool](b, `((real) => {
		window.losesDrafts = true;
		window.fetch = (url, options) => {
			if (!losesDrafts || !url.includes('/draft')) return real(url, options);
			window.lostChecked ||= document.querySelector('#verdict').textContent.includes('Odd number');
			return Promise.reject(new TypeError('lost on the way'));
		};
		return true;
	})(fetch.bind(window))`)
	b.draw(0, 7)
	b.until("window.lostChecked")
	evaluate[bool](b, "window.losesDrafts = false")
	b.keeps(1)
}

func TestTheSavedBoardCanAlwaysBeReached(t *testing.T) {
	t.Parallel()
	const edits = 60
	b := browse(t, "/edit/row", "row.toml", row)
	b.shows("#verdict", "Can be emptied")
	b.keys(strings.Repeat(kb.ArrowDown, 3), strings.Repeat(kb.ArrowRight+kb.Enter, edits))
	b.has("[data-tile]", 6+edits)
	b.keys("p")
	b.has("[data-face]", 6+edits)
	b.keys("p")
	b.shows("#counts", "66 tiles")
	b.click(`[aria-label="Revert"]`)
	b.has("[data-tile]", 6)
	b.keeps(0)
	b.control("z")
	b.has("[data-tile]", 6+edits)
	for range edits {
		b.control("z")
	}
	b.has("[data-tile]", 6)
	b.has("[data-dirty]", 0)
}

func TestManyVisiblePagesCanAllSave(t *testing.T) {
	t.Parallel()
	first := browse(t, "/edit/row", "row.toml", row)
	last := first
	for range 7 {
		last = first.another("/edit/row")
		last.has("[data-tile]", 6)
	}
	first.close() // it was the one that listened
	last.draw(0, 7)
	last.save()
	last.write("row.toml", longRow)
	last.has("[data-tile]", 8)
}

func TestTheFirstReleasesDraftOpensInThePage(t *testing.T) {
	t.Parallel()
	b := browse(t, "/")
	b.site = serveReleasedFolder(t)
	b.open("/")
	b.has("#work a", 2)
	b.open("/edit/row")
	b.shows("#saved", "sub/row.toml · Unsaved")
	b.has("[data-tile]", 6)
}

func TestADuplicatedTabsNewerWorkStays(t *testing.T) {
	t.Parallel()
	a := browse(t, "/edit/row", "row.toml", row)
	a.draw(0, 7)
	a.keys("p") // it leaves only once it knows that the server has its work
	a.shows("#cover", "odd number")
	a.open("/play")
	twin := a.another("/play")
	evaluate[bool](twin, "!!Object.assign(sessionStorage, %s)", evaluate[string](a, "JSON.stringify(sessionStorage)"))
	twin.open("/edit/row")
	twin.has("[data-tile]", 7)
	twin.draw(1, 8)
	twin.open("/")
	twin.shows("#work", "8 tiles")
	twin.close()
	a.open("/edit/row")
	a.has("[data-tile]", 8)
}
