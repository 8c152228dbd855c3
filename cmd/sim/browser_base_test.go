package main

import (
	"context"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

// ask clicks a button of the menu once the server would answer so, and types into any dialog that it opens.
func (b browserTab) ask(action, answer, typed string) {
	b.t.Helper()
	b.until(`!$('#ask').open && $('#%s:not([hidden])')?.dataset.answer === %q`, action, answer)
	b.do(chromedp.Click(chromedp.CSS("#" + action)))
	if typed != "" {
		b.do(chromedp.KeyEvent(typed + kb.Enter))
	}
}

// goTo puts the player down beside something, and waits for the prompt there.
func (b browserTab) goTo(name, prompt string) {
	b.t.Helper()
	b.find(name)
	b.press("G")
	b.until(`!$('#prompt').hidden && text('#prompt-action') === %q`, prompt)
}

func runBase(browser context.Context, t *testing.T) {
	s := serve(t, save(t, "plot.yaml", `
config: {hardened: true, tick_rate: 20, rules: {request_timeout: 60}}
blueprints: {door: {kind: door}}
spawn_points: [[0, 0, 0], [1, 0, 0]]`))
	ada := openTab(browser, t, s).join()

	t.Log("a player builds from a blueprint, and owns what it built")
	ada.until(`!$('#blueprint-row').hidden && $('#blueprint').length === 2`)
	ada.press("B")
	ada.until(`!$('#build').hidden && text('#build-action') === 'Build door'`)
	ada.press("B")
	ada.until(`text('#inspected') === 'door 2' && field('owner') === '1001' && text('#build-answer') !== ''`)
	ada.ask("change_code", "allowed", "1234")
	ada.until(`field('coded') === 'true'`)
	ada.ask("set_lock", "allowed", "")
	ada.until(`field('locked') === 'true' && text('#set_lock') === 'Unlock'`)

	t.Log("a stranger manages nothing, and is not told whose it is")
	bob := openTab(browser, t, s).join()
	bob.ask("dismantle", "not_owner", "")
	bob.until(`text('#notice').startsWith('door 2: not owner (only its owner') && field('owner') === '0'`)

	t.Log("guests come by name or by code, and only the owner is sent the list")
	ada.ask("grant", "allowed", "1002")
	ada.until(`field('players') === '[1002]' && logged('.client').includes('door 2 gains latchkey.guests')`)
	bob.until(`text('#prompt-answer') === '' && field('guest') === 'true' && !field('players')`)
	ada.ask("revoke", "allowed", "1002")
	bob.until(`text('#prompt-answer').startsWith('locked')`)
	bob.ask("enter_code", "allowed", "1234")
	bob.until(`!$('#ask').open && field('guest') === 'true'`)

	ada.ask("dismantle", "allowed", "")
	bob.until(`logged('.client').includes('door 2 is no more') && $('#prompt').hidden`)

	t.Log("walking crosses the link, and others see it in their packets")
	const adaAt = `(await stage()).scene().actors.find(({ name }) => name === 'guest 1').at[0]`
	ada.fill("#loss", "100")
	before := evaluate[int](ada, `parseInt(text('#clock').slice(5))`)
	release := ada.hold("A")
	ada.until(`parseInt(text('#clock').slice(5)) > %d`, before+10)
	assert.Zero(t, evaluate[float64](bob, adaAt))
	ada.fill("#loss", "0")
	ada.until(adaAt + ` < -500`)
	release()
	bob.until(adaAt + ` < -500`)
}

func tourYard(browser context.Context, t *testing.T) {
	tab := openTab(browser, t, serve(t))

	t.Log("the built-in map is joined at once, and keeps what a closed room holds from the player")
	tab.until(`(await stage()).scene().things.some(({ text }) => text.includes('Guest book'))`)
	tab.until(`(await stage()).live && !(await stage()).scene().things.some(({ faint }) => faint)`)
	assert.False(t, evaluate[bool](tab, `(await stage()).scene().things.some(({ kind }) => kind === 'storage')`))

	t.Log("the airlock opens one door at a time")
	tab.goTo("outer-lock", "Open outer-lock")
	tab.press("E")
	tab.until(`field('progress') === '1.00'`)
	tab.goTo("inner-lock", "Open inner-lock")
	tab.until(`text('#prompt-answer') === 'interlocked'`)

	t.Log("a button opens the shed, and so does the plate")
	tab.goTo("button", "Press button")
	tab.press("E")
	tab.until(`logged('.client').includes('shed opens')`)
	tab.find("plate")
	tab.press("G")
	tab.until(`$('#log').querySelectorAll('[data-event=switch_pressed]').length === 2`)

	t.Log("a code opens the plant room, where a fixture has a component of the map's own")
	tab.goTo("plant-room", "Enter the code of plant-room")
	tab.press("E")
	tab.do(chromedp.KeyEvent("1234" + kb.Enter))
	tab.until(`!$('#ask').open && logged('.client').includes('plant-room opens')`)
	tab.find("generator")
	const fuel = `field('kind') === 'fixture' && field('litres') === '40' && field('grade') === '"diesel"'`
	tab.until(fuel)
	tab.press("J")
	tab.until(`document.body.dataset.mode === 'watching' && (await stage()).scene().things.some(({ kind }) => kind === 'storage') && ` + fuel)
}
