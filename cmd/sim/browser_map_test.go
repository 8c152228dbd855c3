package main

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

// estate has a house of two floors, with two rooms on each, and a gate that no client in the house is told of.
func estate() string {
	var b strings.Builder
	b.WriteString(`
config: {tick_rate: 20}
spawn_points: [[-2, 0, 1]]
objects:
  - {id: far gate, kind: gate, at: [900, 0, 400]}
  - {id: parlour, kind: door, at: [0, 0, 0], yaw: 90}
  - {id: attic, kind: door, at: [0, 3, 0], yaw: 90}
  - {id: bell, kind: switch, at: [-4, 1, -2], targets: [parlour]}`)
	for floor := range 2 {
		for i, wall := range [][4]float64{{0, -3, 10, 0.2}, {0, 3, 10, 0.2}, {-5, 0, 0.2, 6}, {5, 0, 0.2, 6}, {0, -1.8, 0.2, 2.4}, {0, 1.8, 0.2, 2.4}} {
			fmt.Fprintf(&b, "\n  - {id: wall %d, kind: wall, at: [%g, %d, %g], size: [%g, 3, %g]}", 6*floor+i, wall[0], 3*floor, wall[1], wall[2], wall[3])
		}
	}
	return b.String()
}

func exploreLevel(browser context.Context, t *testing.T) {
	tab := openTab(browser, t, serve(t, save(t, "estate.yaml", estate())))

	t.Log("the whole map shows at first, with a dot for what is too small to draw")
	tab.until(`$('#overview').hidden && await colourAt(900, 400) === '245,181,68,255'`)

	t.Log("a jump to a room shows it, and the whole map beside it")
	tab.press("/")
	tab.do(chromedp.KeyEvent("room"))
	assert.Equal(t, []string{"room, 5 × 6 m, floor 1", "room, 5 × 6 m, floor 1", "room, 5 × 6 m, floor 2", "room, 5 × 6 m, floor 2"},
		evaluate[[]string](tab, `[...document.querySelectorAll('#found small')].map((e) => e.textContent)`))
	tab.do(chromedp.KeyEvent(kb.ArrowDown))
	tab.until(`Math.abs((await stage()).camera.x - 2500) < 300`)
	tab.do(chromedp.KeyEvent(kb.ArrowUp + kb.Enter))
	tab.until(`!$('#overview').hidden && Math.abs((await stage()).camera.x + 2500) < 300`)

	t.Log("one floor shows at a time")
	tab.clickMap(0, 0, 1)
	tab.until(`text('#inspected') === 'parlour' && await colourAt(-4, -2) === '255,123,123,255'`)
	tab.do(chromedp.KeyEvent(kb.PageUp))
	tab.clickMap(0, 0, 1)
	tab.until(`text('#inspected') === 'attic' && await colourAt(-4, -2) !== '255,123,123,255'`)

	t.Log("a player arrives at the spawn point, and can jump to a door that is out of its view")
	tab.press("J")
	tab.until(`text('#prompt-action') === 'Open parlour' && $('#floor').value === '0'`)
	assert.Equal(t, []float64{-2000, 0, 1000}, evaluate[[]float64](tab, `(await stage()).scene().actors[0].at`))
	tab.find("far gate")
	tab.until(`text('#inspected') === 'far gate' && !field('open')`)
	tab.press("G")
	tab.until(`text('#prompt-action') === 'Open far gate' && field('open') === 'false'`)
}

func useOnlyKeys(browser context.Context, t *testing.T) {
	const unreached = `[...document.querySelectorAll('button, input, select, textarea, [tabindex="0"]')]
		.filter((control) => control.checkVisibility() && !reached.has(control)).map((control) => control.outerHTML)`
	tour := func(tab browserTab) {
		t.Helper()
		tab.do(chromedp.EmulateViewport(360, 420), chromedp.Evaluate[chromedp.Void](`
			window.reached = new Set();
			addEventListener('keyup', () => {
				const { left, right, top, bottom } = document.activeElement.getBoundingClientRect();
				if (left >= 0 && right <= innerWidth && top < innerHeight && bottom > 0) reached.add(document.activeElement);
			});
			$('#map').focus()`))
		stops := len(evaluate[[]string](tab, unreached))
		tab.do(chromedp.KeyEvent(strings.Repeat(kb.Tab, stops+2)))
		assert.Empty(t, evaluate[[]string](tab, unreached))
	}

	tab := openTab(browser, t, serve(t, save(t, "estate.yaml", estate())))
	t.Log("every object is selected in turn")
	selected := map[int]bool{}
	for range 16 {
		tab.do(chromedp.KeyEvent("]"))
		selected[evaluate[int](tab, `(await stage()).selected`)] = true
	}
	assert.Len(t, selected, 16)

	t.Log("a switch is shot with no pointer")
	tab.press("J")
	tab.until(`text('#prompt-action') === 'Open parlour'`)
	tab.find("bell")
	tab.press("F")
	tab.until(`logged('.server').includes('parlour opens by a switch')`)

	t.Log("Tab brings every control into a small window, on both pages")
	tour(tab)
	tab = openTab(browser, t, serve(t, record(t, estate())))
	tour(tab)
	tab.do(chromedp.Focus(chromedp.CSS("#forward")), chromedp.KeyEvent(" "))
	tab.until(`text('#clock').startsWith('tick 1 ') && text('#play') === 'Play'`)
}
