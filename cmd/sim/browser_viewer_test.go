package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// record runs a scenario, and returns the path of its recording.
func record(t *testing.T, scenario string) string {
	t.Helper()
	recording := filepath.Join(t.TempDir(), "game.rec")
	got := sim(t, "run", save(t, "game.yaml", scenario), "--record", recording)
	require.Equal(t, exitOK, got.code, got.stderr)
	return recording
}

func watchRecording(browser context.Context, t *testing.T) {
	recording := record(t, stageSet+`
ticks: 100
steps: [{tick: 20, do: open, target: front}, {tick: 70, do: bolt, target: front}]`)
	tab := openTab(browser, t, serve(t, recording))
	at := func(tick, state string) {
		t.Helper()
		tab.until(`text('#clock').startsWith(%q) && ['open', 'bolted', 'progress', 'leaves'].map(field).join(' ') === %q`, "tick "+tick+" ", state)
	}
	assert.Equal(t, 4, evaluate[int](tab, `$('#marks').childElementCount`))
	assert.True(t, evaluate[bool](tab, `$('#warnings').hidden`))
	tab.clickMap(0, 0, 1)
	at("0", "false false 0.00 true")

	tab.do(chromedp.Click(chromedp.CSS("#scrubber"))) // in its middle
	at("50", "true false 1.00 true")
	tab.until(leafIsDrawnOpen)

	tab.do(chromedp.Click(chromedp.CSS("#next")), chromedp.KeyEvent(kb.ArrowRight+kb.ArrowRight))
	at("72", "false true 0.80 false")
	tab.until(barrierIsDrawn)

	tab.do(chromedp.SendKeys(chromedp.CSS("#tick"), kb.End+kb.Backspace+kb.Backspace+"23"+kb.Enter))
	at("23", "true false 0.30 false")

	tab.do(chromedp.SendKeys(chromedp.CSS("#speed"), kb.End), chromedp.Click(chromedp.CSS("#play")))
	at("100", "false true 0.00 true")
}

func siftRecording(browser context.Context, t *testing.T) {
	var steps strings.Builder
	for i := range 200 {
		fmt.Fprintf(&steps, "\n  - {tick: %d, do: toggle, actor: ada, target: front, open: %t}", 30*i+1, i%2 == 0)
	}
	whole, err := os.ReadFile(record(t, stageSet+`
actors: [{id: ada, at: [0, 0, -2]}, {id: bob, at: [6, 0, -2]}]
steps:
  - {tick: 1502, do: toggle, actor: bob, target: vault, open: true}
  - {tick: 3016, do: toggle, actor: ada, target: vault, open: true}`+steps.String()))
	require.NoError(t, err)
	whole[len(whole)*9/10] ^= 1
	tab := openTab(browser, t, serve(t, save(t, "damaged.rec", string(whole))))

	t.Log("the page says where the recording is damaged")
	tab.until(`/damaged.rec: .*damaged.* byte \d+.* stops at tick (\d+)/.exec($('#warnings').innerText)?.[1] === $('#scrubber').max`)

	t.Log("refusals have a lane of their own, and lead to their tick")
	assert.Equal(t, []string{"1502", "3016"}, evaluate[[]string](tab, `[...$('#refusals').children].map((mark) => mark.dataset.tick)`))
	assert.Greater(t, evaluate[int](tab, `$('#marks').childElementCount`), 100)
	tab.do(chromedp.Click(chromedp.CSS("#refusals i")))
	tab.until(`text('#clock').startsWith('tick 1502 ')`)

	t.Log("the log is filtered by kind, actor and object, and the steps follow it")
	const ada, bob = "ada is refused at vault: locked", "bob is refused at vault: locked"
	tab.fill("#filter-kind", "denied")
	tab.until(`logged('li').join() === %q && $('#marks').childElementCount === 0`, ada+","+bob)
	tab.fill("#filter-actor", "bob")
	tab.until(`logged('li').join() === %q`, bob)
	tab.fill("#filter-actor", "")
	tab.fill("#filter-kind", "")
	tab.fill("#filter-object", "vault")
	tab.until(`logged('li').join() === %q && text('#chosen').startsWith('2 of ')`, ada+","+bob)
	tab.do(chromedp.Click(chromedp.CSS("#next")))
	tab.until(`text('#clock').startsWith('tick 3016 ')`)
}
