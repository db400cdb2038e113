package editor_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"

	"github.com/chromedp/chromedp"

	"github.com/mahsmith/mahsmith/boards/boardtest"
)

// A tab drives Chromium with real pointer and key events, and fails on any error in the page.
type tab struct {
	*site
	ctx, browser context.Context
	close        func()
}

func browse(t testing.TB, path string, namesAndTexts ...string) *tab {
	return serve(t, namesAndTexts...).visit(path)
}

// visit starts a browser with cookies of its own.
func (s *site) visit(path string) *tab {
	t := s.TB
	names := []string{os.Getenv("MAHSMITH_BROWSER"), "chromium", "chromium-browser", "google-chrome"}
	i := slices.IndexFunc(names, func(name string) bool {
		_, err := exec.LookPath(name)
		return err == nil
	})
	if i < 0 {
		boardtest.Missing(t, "Chromium, on the PATH or in MAHSMITH_BROWSER")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[i]), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	browser, stop := chromedp.NewContext(ctx)
	t.Cleanup(stop)
	s.ok(chromedp.Do(browser))
	return (&tab{site: s, browser: browser}).another(path)
}

// another opens a path in a new tab of the same browser.
func (b *tab) another(path string) *tab {
	ctx, stop := chromedp.NewContext(b.browser)
	messages := chromedp.Console(ctx)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		for message, err := range messages {
			text := fmt.Sprint(message)
			if err == nil && !strings.Contains(text, "Failed to load resource") &&
				!strings.Contains(text, "GL Driver") {
				b.Errorf("in the page: %s", text)
			}
		}
	}()
	other := &tab{b.site, ctx, b.browser, func() {
		stop()
		<-ended
	}}
	b.Cleanup(other.close)
	other.do(chromedp.EmulateViewport(1440, 900))
	// A page that seems to have the focus counts as visible too, as in windows side by side.
	command(other, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	other.open(path)
	return other
}

// command sends one command of the browser's protocol.
func command[In, Out any](b *tab, what cdp.Command[In, Out], params In) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, what, params)
	b.ok(err)
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	b.ok(chromedp.Do(b.ctx, steps...))
}

func (b *tab) open(path string) {
	b.do(chromedp.Navigate(b.url + path))
	if path == "/" { // the home page takes no keys or drops before its script has run
		b.until(`!document.querySelector("#new") || document.querySelector("[data-board]")`)
	}
}

func evaluate[T any](b *tab, format string, args ...any) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
	b.ok(err)
	return value
}

// until polls from outside the page, so that it outlasts a navigation.
func (b *tab) until(format string, args ...any) {
	b.Helper()
	condition := fmt.Sprintf(format, args...)
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		if holds, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("!!("+condition+")")); holds {
			return
		}
		if time.Now().After(deadline) {
			b.Fatalf("never true: %s\nthe page says: %.900s", condition, evaluate[string](b, "document.body.innerText"))
		}
	}
}

func (b *tab) shows(selector, text string) {
	b.Helper()
	b.until("document.querySelector(%q).textContent.includes(%q)", selector, text)
}

func (b *tab) has(selector string, count int) {
	b.Helper()
	b.until("document.querySelectorAll(%q).length === %d", selector, count)
}

// point waits for a spot where an element is not hidden behind another.
func (b *tab) point(selector string) (x, y float64) {
	b.Helper()
	b.until(`window.spot = ((element) => {
		element.scrollIntoView({ block: 'nearest' });
		const box = element.getBoundingClientRect();
		return [.4, .15, .7].flatMap((u) => [.4, .15, .7].map((v) => [box.x + u * box.width, box.y + v * box.height]))
			.find(([x, y]) => element.contains(document.elementFromPoint(x, y)));
	})(document.querySelector(%q))`, selector)
	at := evaluate[[2]float64](b, "window.spot")
	return at[0], at[1]
}

// clickGuard keeps from the page a click that misses its element, and leaves window.missed true then.
// A button has been hit only once it has had the whole click: it may be drawn anew between the press and the release.
const clickGuard = `((selector) => {
	window.guard = new AbortController();
	window.missed = true;
	let strays = false;
	const watch = (event) => {
		const element = document.querySelector(selector);
		const isOnIt = Boolean(element?.contains(event.target));
		if (event.type === 'pointerdown') strays = !isOnIt;
		if (strays) {
			event.preventDefault();
			event.stopImmediatePropagation();
		} else if (isOnIt && (event.type === 'click' || !element.matches('button, a'))) {
			window.missed = false;
		}
	};
	for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'contextmenu']) {
		addEventListener(type, watch, { capture: true, signal: guard.signal });
	}
	return true;
})(%q)`

// click aims again, as a person would, if the element has moved since it was found.
func (b *tab) click(selector string, options ...chromedp.MouseOption) {
	b.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		x, y := b.point(selector)
		evaluate[bool](b, clickGuard, selector)
		b.do(chromedp.MouseClickXY(x, y, options...))
		// If the page has gone, the click has worked.
		missed, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("window.guard?.abort(); window.missed === true"))
		if !missed {
			return
		}
	}
	b.Fatalf("no click reaches %s", selector)
}

func (b *tab) drag(x, y, toX, toY float64) { b.do(chromedp.DragAndDropXY(x, y, toX, toY, 6)) }

func (b *tab) keys(keys ...string) { b.do(chromedp.KeyEvent(strings.Join(keys, ""))) }

func (b *tab) control(key string) {
	b.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

func tile(index int) string { return fmt.Sprintf(`[data-tile="%d"]`, index) }

// eventually waits for a file to hold a text.
func (b *tab) eventually(name, want string) {
	b.Helper()
	for deadline := time.Now().Add(patience); !strings.Contains(b.read(name), want); {
		time.Sleep(5 * time.Millisecond)
		if time.Now().After(deadline) {
			b.Fatalf("%s holds\n%s\nand not\n%s", name, b.read(name), want)
		}
	}
}

// hurry asks the page for no animation, so that it shows the other seats' turns at once.
func (b *tab) hurry() {
	features := []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}
	command(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}
