package editor_test

import "testing"

// choosePicture puts a drawing into the open dialog's file input.
func choosePicture(b *tab, drawing string) {
	evaluate[bool](b, `{
		const chosen = new DataTransfer();
		chosen.items.add(new File([%q], 'logo.svg', { type: 'image/svg+xml' }));
		const input = document.querySelector('dialog [type=file], [name=picture]');
		input.files = chosen.files;
		input.dispatchEvent(new Event('change'));
	}`, drawing)
}

func fillIn(b *tab, selector, value, event string) {
	b.has(selector, 1)
	evaluate[bool](b, `{
		const input = document.querySelector(%q);
		input.value = %q;
		input.dispatchEvent(new Event(%q));
	}`, selector, value, event)
}

const logo = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4" fill="gold"/></svg>`

func TestFitShowsItsChangeAndCanBeUndone(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/turtle")
	b.has("[data-tile]", 144)
	b.click(`[aria-label="Fit to a count"]`)
	fillIn(b, "dialog [name=count]", "137", "input")
	b.shows("dialog", "odd count")
	fillIn(b, "dialog [name=count]", "136", "input")
	b.shows("dialog", "loses 8 tiles")
	b.has(`dialog [href="#tile-marked"]`, 8)
	b.click("dialog .primary")
	b.has("dialog", 0)
	b.has("[data-tile]", 136)
	b.control("z")
	b.has("[data-tile]", 144)
}

func TestGuidesOutlastAReload(t *testing.T) {
	t.Parallel()
	b := browse(t, "/edit/turtle")
	b.has("[data-tile]", 144)
	b.click(`button[aria-label="Guides"]`)
	fillIn(b, "dialog [name=frame]", "8x11", "input")
	choosePicture(b, "no picture")
	b.click("dialog .primary")
	b.shows("dialog", "read as a picture")
	choosePicture(b, logo)
	b.click("dialog .primary")
	b.has("dialog", 0)
	b.has("#guides > :is(image, rect)", 2)
	b.open("/edit/turtle")
	b.has("#guides > :is(image, rect)", 2)
}

func TestABoardStartsFromAPicture(t *testing.T) {
	t.Parallel()
	b := browse(t, "/")
	b.has(".invitation", 1)
	b.click("header .primary")
	b.click("dialog a")
	b.has(".idea", 8)
	b.has(`main[aria-busy="false"]`, 1)
	fillIn(b, `[name="family"]`, "picture", "change")
	b.click("#more")
	b.shows("#fault", "Choose a picture")
	choosePicture(b, logo)
	b.has("main h2", 2)
	b.click(".idea button")
	b.click(".idea a")
	b.has("[data-tile]", 96)
}
