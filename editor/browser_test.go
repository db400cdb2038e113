package editor_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/mahsmith/mahsmith/boards/boardtest"
)

// A tab drives Chromium with real pointer and key events, and fails on any error in the page.
type tab struct {
	*site
	ctx     context.Context
	profile cdp.BrowserContextID
	close   func()
}

func browse(t testing.TB, path string, namesAndTexts ...string) *tab {
	return serve(t, namesAndTexts...).visit(path)
}

var stopBrowser = func() {}

// sharedBrowser is started by the first test that needs it. It is nil if there is none to start.
var sharedBrowser = sync.OnceValues(func() (context.Context, error) {
	names := []string{os.Getenv("MAHSMITH_BROWSER"), "chromium", "chromium-browser", "google-chrome"}
	i := slices.IndexFunc(names, func(name string) bool {
		_, err := exec.LookPath(name)
		return err == nil
	})
	if i < 0 {
		return nil, nil
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[i]), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		// The browser's own interface would take more time than the pages do.
		chromedp.Flag("disable-features", "Translate,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"+
			"SpareRendererForSitePerProcess,BackForwardCache,RenderDocument,OptimizationHints,PaintHolding"),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	stopBrowser = stop
	browser, _ := chromedp.NewContext(allocator)
	return browser, chromedp.Do(browser)
})

func TestMain(m *testing.M) {
	m.Run()
	stopBrowser()
}

func (s *site) browser() context.Context {
	browser, err := sharedBrowser()
	if browser == nil {
		boardtest.Missing(s.TB, "Chromium, on the PATH or in MAHSMITH_BROWSER")
	}
	s.ok(err)
	return browser
}

// visit opens a path. Storage goes by the port, which an earlier test may have had.
func (s *site) visit(path string) *tab {
	_, err := chromedp.Call(s.browser(), storage.ClearDataForOrigin,
		storage.ClearDataForOriginParams{Origin: s.url, StorageTypes: "local_storage"})
	s.ok(err)
	return (&tab{site: s}).another(path)
}

// visitAsAnother opens a path with cookies of its own, which costs several times as much.
func (s *site) visitAsAnother(path string) *tab {
	browser := s.browser()
	profile, err := chromedp.CallBrowser(browser, target.CreateBrowserContext, target.CreateBrowserContextParams{})
	s.ok(err)
	s.Cleanup(func() {
		_, _ = chromedp.CallBrowser(browser, target.DisposeBrowserContext,
			target.DisposeBrowserContextParams(profile))
	})
	return (&tab{site: s, profile: profile.BrowserContextID}).another(path)
}

// afterRestart serves the folder anew, and opens a path in a tab that takes this one's place. A tab must not move to
// another port: Chromium may ask for the last page's icon under the next page's policy, and log that as an error.
func (b *tab) afterRestart(path string) *tab {
	b.close()
	b.restart()
	return b.visit(path)
}

// another opens a path in a new tab of the same browser.
func (b *tab) another(path string) *tab {
	options := []chromedp.ContextOption{chromedp.WithNewWindow(false)} // a window costs far more than a tab
	if b.profile != "" {
		options = append(options, chromedp.WithExistingBrowserContext(b.profile))
	}
	ctx, stop := chromedp.NewContext(b.browser(), options...)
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
	other := &tab{b.site, ctx, b.profile, func() {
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
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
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

// click aims once. A control that moves or is drawn anew under the pointer would lose a person's click too.
func (b *tab) click(selector string, options ...chromedp.MouseOption) {
	b.Helper()
	x, y := b.point(selector)
	evaluate[bool](b, clickGuard, selector)
	b.do(chromedp.MouseClickXY(x, y, options...))
	// If the page has gone, the click has worked.
	missed, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("window.guard?.abort(); window.missed === true"))
	if missed {
		b.Fatalf("%s moved or was replaced as it was clicked", selector)
	}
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
