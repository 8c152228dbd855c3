package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

const (
	markupAsText = `<img src=x onerror="window.broken=true">`

	// The front door's leaf is drawn at the first point when open, and its barrier at the second when shut.
	leafIsDrawnOpen = `await colourAt(-0.5, 0.8) === '245,181,68,255'`
	barrierIsDrawn  = `await colourAt(0.3, 0) === '79,214,240,255'`
)

// stageSet has the tabs arrive by the front door. Its low tick rate spares a slow machine.
const stageSet = `
name: <img src=x> hall
config: {tick_rate: 20, rules: {request_timeout: 60}}
objects:
  - {id: front, kind: door, at: [0, 0, 0]}
  - {id: vault, kind: door, at: [6, 0, 0], locked: true, owner: 1, code: "0451"}
  - {id: board, kind: sign, at: [-6, 0, 0]}
`

// TestInABrowser tries each page once. With LATCHKEY_BROWSER=all it tries everything, which takes some seconds more.
func TestInABrowser(t *testing.T) {
	browser := chromium(t)
	trials := map[string]func(context.Context, *testing.T){"tabs play together": playInTabs, "a recording is watched": watchRecording}
	if os.Getenv("LATCHKEY_BROWSER") == "all" {
		maps.Copy(trials, map[string]func(context.Context, *testing.T){
			"a scenario is watched": watchScenario,
			"refusals":              beRefused,
			"signs":                 writeSigns,
			"the server stops":      outliveServer,
			"a base":                runBase,
			"the built-in map":      tourYard,
			"a level":               exploreLevel,
			"only the keyboard":     useOnlyKeys,
			"a recording is sifted": siftRecording,
		})
	}
	for name, try := range trials {
		t.Run(name, func(t *testing.T) { try(browser, t) })
	}
}

func playInTabs(browser context.Context, t *testing.T) {
	s := serve(t, save(t, "hall.yaml", stageSet))
	ada, bob := openTab(browser, t, s).join(), openTab(browser, t, s).join()

	t.Log("one tab opens a door, and the other sees it swing once")
	bob.until(`field('progress') === '0.00' && ` + barrierIsDrawn)
	ada.until(`text('#prompt-action') === 'Open front'`)
	ada.press("E")
	bob.until(`field('progress') === '1.00' && field('leaves') === 'true' && ` + leafIsDrawnOpen)
	swing := evaluate[[]float64](bob, `poses`)
	assert.IsIncreasing(t, swing)
	assert.Greater(t, len(swing), 2)

	t.Log("a tab that joins later finds it open, with no swing")
	late := openTab(browser, t, s).join()
	late.until(`field('open') === 'true' && ` + leafIsDrawnOpen)
	assert.Equal(t, []float64{1}, evaluate[[]float64](late, `poses`))
	assert.Equal(t, []string{"front is already open: no swing"}, evaluate[[]string](late, `logged('.client[data-event^=door]')`))
	assert.Equal(t, []string{"front opens"}, evaluate[[]string](bob, `logged('.client[data-event^=door]')`))

	t.Log("a held key walks, and the prompt goes with the distance")
	release := late.hold("W")
	late.until(`$('#prompt').hidden`)
	release()

	t.Log("a stranger is told that a door is locked, and then enters its code")
	const lockedPrompt = "Open vault locked: C enters a code"
	bob.walkTo(6, -1.5, lockedPrompt)
	bob.press("E")
	bob.until(`logged('.client').includes('you are refused at vault: locked')`)
	assert.Equal(t, "false", evaluate[string](bob, `field('open')`))
	bob.until(`text('#prompt-answer').startsWith('locked')`)
	bob.press("C")
	bob.do(chromedp.KeyEvent("0451" + kb.Enter))
	bob.until(`logged('.client').includes('vault opens')`)

	t.Log("markup on a sign, in a name or in the title stays text")
	ada.walkTo(-6, -1.5, "Write on board")
	ada.press("E")
	ada.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(`$("#ask-text").value = %q`, "<b>Hi</b> "+markupAsText)), chromedp.KeyEvent(kb.Enter))
	bob.until(`text('.sign') === %q && text('.sign .bold') === 'Hi'`, "Hi "+markupAsText)
	ada.do(chromedp.SendKeys(chromedp.CSS("#name"), kb.End+"<img src=x>"+kb.Enter))
	bob.until(`(await stage()).scene().actors.some(({ name }) => name === 'guest 1<img src=x>')`)
	bob.do(chromedp.Evaluate[chromedp.Void](`stage().then((s) => s.select(4))`))
	bob.until(`text('#inspected') === 'guest 1<img src=x>' && text('#title') === '<img src=x> hall'`)
	for _, tab := range []browserTab{ada, bob, late} {
		assert.False(t, evaluate[bool](tab, `Boolean(window.broken || $('img[src=x]'))`))
	}
}
