package main

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func watchScenario(browser context.Context, t *testing.T) {
	// A player would arrive in the slider's trigger, and open it.
	scenario := save(t, "lab.yaml", `
config: {tick_rate: 20}
ticks: 12
objects: [{id: lab, kind: slider, at: [0, 0, 0]}, {id: cell, kind: door, at: [5, 0, 0]}]
steps: [{tick: 2, do: open, target: cell}, {tick: 10, do: probe, target: lab}]`)
	var printed []string
	for _, row := range regexp.MustCompile(`(?m)^[ \d.s]{17}[a-z_]+ +(.*)$`).FindAllStringSubmatch(sim(t, "run", scenario).stdout, -1) {
		printed = append(printed, row[1])
	}
	require.Contains(t, printed[len(printed)-1], "the state hash is")

	tab := openTab(browser, t, serve(t, scenario))
	tab.until(`$('#log [data-event=end]')`)
	assert.Equal(t, printed, evaluate[[]string](tab, `logged('li:not([data-event=step])').reverse()`))

	tab.do(chromedp.Click(chromedp.CSS("#join")))
	tab.until(`logged('.client').some((line) => line.startsWith('lab ') && line.includes('open'))`)
	tab.do(chromedp.Click(chromedp.CSS("#join")))
	tab.until(`document.body.dataset.mode === 'watching' && (await stage()).scene().actors.length === 0`)
}

func beRefused(browser context.Context, t *testing.T) {
	tab := openTab(browser, t, serve(t, save(t, "vault.yaml", `
config: {tick_rate: 20, rules: {request_timeout: 60}}
objects: [{id: vault, kind: door, at: [0, 0, 0], locked: true, owner: 1, group: 7}]`))).join()
	refuse := func() {
		t.Helper()
		tab.until(`text('#prompt-answer') === 'locked'`)
		tab.press("E")
		tab.until(`text('#notice') === 'vault: locked'`)
	}

	t.Log("a refusal goes when the player walks off")
	refuse()
	tab.clickMap(1.2, -1, 2)
	tab.until(`text('#notice') === ''`)

	t.Log("and when the next request succeeds")
	refuse()
	tab.do(chromedp.SendKeys(chromedp.CSS("#group"), "7"+kb.Enter))
	tab.until(`text('#prompt-answer') === ''`)
	tab.press("E")
	tab.until(`text('#notice') === '' && field('open') === 'true'`)

	t.Log("a request that times out is no refusal")
	tab = openTab(browser, t, serve(t, save(t, "hasty.yaml", `
config: {tick_rate: 20, rules: {request_timeout: 0.2}}
objects: [{id: vault, kind: door, at: [0, 0, 0]}]`))).join()
	tab.fill("#loss", "100")
	tab.press("E")
	tab.until(`text('#notice').startsWith('vault: no answer') && logged('.client')[0] === 'no answer to your request at vault'`)
	assert.Equal(t, "unanswered", evaluate[string](tab, `$('#notice').dataset.tone`))
}

func writeSigns(browser context.Context, t *testing.T) {
	tab := openTab(browser, t, serve(t, save(t, "signs.yaml", `
config: {tick_rate: 20, rules: {request_timeout: 60}}
objects:
  - {id: board, kind: sign, at: [0, 0, 0]}
  - {id: diary, kind: note, at: [6, 0, -6], text: "`+strings.Repeat(`to\n`, 60)+`end"}`))).join()

	t.Log("a text that is refused stays, with the cause and the bytes that are left")
	tab.until(`text('#prompt-answer') === '' && text('#prompt-action') === 'Write on board'`)
	tab.press("E")
	tab.fill("#ask-text", strings.Repeat("é", 116))
	tab.until(`text('#ask-room') === '2 bytes too many'`)
	const unclosed = "<color=#000010>né"
	tab.fill("#ask-text", "<b>"+unclosed+"</i>")
	tab.do(chromedp.KeyEvent(kb.Enter))
	tab.until(`$('#ask').open && text('#ask-answer').includes('bad markup (a tag') && text('#ask-room') === '205 bytes left'`)
	tab.do(chromedp.KeyEvent(kb.Escape))
	tab.until(`!$('#ask').open && text('#prompt-answer') === ''`)
	tab.press("E")
	tab.until(`$('#ask').open && $('#ask-text').value === %q`, "<b>"+unclosed+"</i>")
	tab.fill("#ask-text", unclosed+"</color>")
	tab.do(chromedp.KeyEvent(kb.Enter))

	t.Log("dark text gets a light backing, and every line is on the stage")
	tab.until(`!$('#ask').open && text('.sign:not(.note)') === 'né'`)
	assert.Equal(t, []string{"rgb(0, 0, 16)", "rgb(255, 255, 255)"},
		evaluate[[]string](tab, `(({ color, backgroundColor }) => [color, backgroundColor])(getComputedStyle($('.sign:not(.note) span')))`))
	tab.find("diary")
	tab.until(`$('.note.chosen')?.childElementCount === 61 && [...$('.note').children].every((line) => within(line, $('.note')) && within(line, $('#stage')))`)
}

func outliveServer(browser context.Context, t *testing.T) {
	scenario := save(t, "hall.yaml", stageSet)
	first := serve(t, scenario)
	tab := openTab(browser, t, first).join()
	tab.do(chromedp.SendKeys(chromedp.CSS("#held-keys"), "brass"+kb.Enter))

	first.stop()
	first.wait()
	tab.until(`!$('#offline').hidden && $('#offline').innerText.includes('The server has stopped')`)

	serve(t, scenario, "--listen", first.address)
	tab.until(`$('#offline').hidden && text('#prompt-action') === 'Open front' && !$('#prompt').hidden`)
	tab.press("E")
	tab.until(`logged('.client').includes('front opens')`)
	tab.find("guest 1")
	tab.until(`field('keys') === 'brass'`)
}
