package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// browserPatience bounds each wait. It is long, since only a failure waits it out.
const browserPatience = time.Minute

// spy runs before the page's own scripts. It notes each value of the inspected
// door's progress, which the page shows on every tick, whatever its frame rate.
const spy = `
	window.$ = (selector) => document.querySelector(selector);
	window.text = (selector) => $(selector)?.textContent;
	window.field = (name) => text('[data-field=' + name + ']');
	window.logged = (selector) => [...document.querySelectorAll('#log ' + selector + ' span')].map((e) => e.textContent);
	window.stage = async () => (await import('/page/main.js')).stage;
	window.colourAt = async (x, z) => {
		const { camera, canvas } = await stage();
		return canvas.getContext('2d').getImageData(...camera.toScreen([x * 1000, 0, z * 1000]), 1, 1).data.join();
	};
	window.within = (inner, outer) => {
		const [a, b] = [inner, outer].map((element) => element.getBoundingClientRect());
		return a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
	};
	// A notice must go for its reason, however slow the machine, and never because its time is up.
	window.setTimeout = ((set) => (act, delay) => (delay >= 4000 ? 0 : set(act, delay)))(setTimeout);
	window.poses = [];
	new MutationObserver(() => {
		const progress = Number(field('progress'));
		if (progress >= 0 && progress !== poses.at(-1)) poses.push(progress);
	}).observe(document, { childList: true, subtree: true });`

// chromium starts a headless browser for the length of a test.
func chromium(t *testing.T) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("the browser test is not short")
	}
	path, err := exec.LookPath("chromium")
	if err != nil {
		require.NotEqual(t, "true", os.Getenv("CI"), "CI must have chromium on PATH")
		t.Skip("chromium is not on PATH")
	}
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1000, 800), chromedp.WSURLReadTimeout(browserPatience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium will not sandbox as root
	)
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	require.NoError(t, chromedp.Do(browser))
	return browser
}

// browserTab fails its test if its page throws or the browser logs an error, such as a breach of the page's policy.
// A socket that fails is no such error, since the page tells the user.
type browserTab struct {
	t   *testing.T
	ctx context.Context
}

func openTab(browser context.Context, t *testing.T, s served) browserTab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	require.NoError(t, chromedp.Do(ctx))
	messages, read := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(read)
		for m, err := range messages {
			if err == nil && (m.Type == chromedp.ConsoleException || m.Type == "error") && !strings.Contains(m.Text, "WebSocket connection") {
				assert.Fail(t, "the page reports an error", m.Text)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); <-read })
	_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: spy})
	require.NoError(t, err)
	tab := browserTab{t, ctx}
	tab.do(chromedp.Navigate("http://" + s.address))
	tab.until(`text('#clock')`)
	return tab
}

// join gives the tab a player, and waits until it holds the world.
func (b browserTab) join() browserTab {
	b.t.Helper()
	b.press("J")
	b.until(`document.body.dataset.mode === 'playing' && !(await stage()).scene().things.some(({ faint }) => faint)`)
	return b
}

// fill gives a control a value, as if the user had.
func (b browserTab) fill(selector, value string) {
	b.t.Helper()
	evaluate[bool](b, fmt.Sprintf(`Object.assign($(%q), { value: %q }).dispatchEvent(new Event('input', { bubbles: true }))`, selector, value))
}

// find selects something by its name, with the keys alone.
func (b browserTab) find(name string) {
	b.t.Helper()
	b.press("/")
	b.do(chromedp.KeyEvent(name + kb.Enter))
}

// do brings the tab to the front, where it draws and takes keys, and acts.
func (b browserTab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, browserPatience)
	defer cancel()
	_, err := chromedp.Call(ctx, page.BringToFront, struct{}{})
	require.NoError(b.t, err)
	require.NoError(b.t, chromedp.Do(ctx, actions...))
}

func evaluate[V any](b browserTab, expression string) V {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, browserPatience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[V]("(async () => "+expression+")()", chromedp.EvalAwaitPromise))
	require.NoError(b.t, err, expression)
	return value
}

// until waits for a JavaScript condition, in which %q stands for each of the texts.
func (b browserTab) until(condition string, texts ...any) {
	b.t.Helper()
	b.do()
	condition = fmt.Sprintf(condition, texts...)
	for deadline := time.Now().Add(browserPatience); !evaluate[bool](b, "Boolean("+condition+")"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			require.FailNow(b.t, "waiting for "+condition, evaluate[string](b, `[".banner", "#stage", "aside", "dialog"].map((part) => $(part).innerText).join(" | ").replaceAll("\n", " ")`))
		}
	}
}

// press hits a letter's key. Unlike chromedp.KeyEvent, it types nothing into a dialog that the key opens.
func (b browserTab) press(letter string) {
	b.t.Helper()
	b.hold(letter)()
}

func (b browserTab) hold(letter string) (release func()) {
	b.t.Helper()
	stroke := func(kind input.DispatchKeyEventType) {
		_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: letter, Code: "Key" + letter})
		require.NoError(b.t, err)
	}
	b.do()
	stroke(input.DispatchKeyEventTypeRawKeyDown)
	return func() { stroke(input.DispatchKeyEventTypeKeyUp) }
}

// clickMap clicks a point of the ground, given in metres.
func (b browserTab) clickMap(x, z float64, clicks int) {
	b.t.Helper()
	at := evaluate[[2]float64](b, fmt.Sprintf(`(await stage()).camera.toScreen([%g, 0, %g])`, x*1000, z*1000))
	top := evaluate[float64](b, `$('#map').getBoundingClientRect().top`)
	b.do(chromedp.MouseClickXY(at[0], at[1]+top, chromedp.ClickCount(clicks)))
}

// walkTo goes to a point and waits for the prompt there.
func (b browserTab) walkTo(x, z float64, prompt string) {
	b.t.Helper()
	b.clickMap(x, z, 2)
	b.until(`$('#prompt').innerText.split('\n').slice(1).join(' ').trim() === %q`, prompt)
}
