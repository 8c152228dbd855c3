package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const knock = `name: a knock
ticks: 2
objects: [{id: front, kind: door, locked: true, owner: 1, code: 0451}]
actors: [{id: guest, at: [0, 0, -3]}]
steps: [{tick: 1, do: toggle, actor: guest, target: front, open: true, code: 9999}]
`

func TestTheTourPassesItsChecks(t *testing.T) {
	got := sim(t, "run")
	assert.Equal(t, outcome{exitOK, got.stdout, ""}, got)
	assert.Regexp(t, `ok: \d+ checks passed\n$`, got.stdout)
}

func TestTheTimeline(t *testing.T) {
	path := save(t, "knock.yaml", knock+"expect: [{event: denied}]")
	before, after, _ := strings.Cut(sim(t, "run", path).stdout, "the state hash is ")
	assert.Equal(t, "a knock ("+path+`)

  tick     time  event            what happens
     1    0.02s  > toggle         guest asks to open front, with a code
                 denied           guest is refused at front: wrong_code
     2    0.04s  end              `, before)
	assert.Regexp(t, `^[0-9a-f]{16}\n\nok: 1 check passed\n$`, after)
}

func TestJSONIsOnlyLinesOfEvents(t *testing.T) {
	got := sim(t, "run", "--json", save(t, "knock.yaml", knock+"expect: [{event: door_opened, actor: guest}]"))
	assert.Equal(t, exitFailed, got.code)
	assert.Regexp(t, `^\{"tick":1,"event":"denied","target":"front","actor":"guest","reason":"wrong_code"}
\{"tick":2,"event":"end","hash":"[0-9a-f]{16}"}
$`, got.stdout)
	assert.Contains(t, got.stderr, `knock.yaml:6: expected {event: door_opened, actor: guest}, but no event matches
    nearest: {tick: 1, event: denied, target: front, actor: guest, reason: wrong_code}`)
}

func TestEveryFileRunsAndTheWorstDecides(t *testing.T) {
	good, failing := save(t, "good.yaml", knock), save(t, "failing.yaml", knock+"never: [{event: denied}]")
	bad := save(t, "bad.yaml", knock+"expct: []")
	assert.Equal(t, exitOK, sim(t, "run", good, good).code)
	assert.Equal(t, exitFailed, sim(t, "run", failing, good).code)

	got := sim(t, "run", bad, failing, good)
	assert.Equal(t, exitBadInput, got.code)
	assert.Contains(t, got.stderr, `bad.yaml:6: unknown key "expct"; did you mean "expect"?`)
	assert.Contains(t, got.stderr, "failing.yaml:6: expected never")
	assert.Contains(t, got.stdout, "1 of 3 scenarios passed")
}

func TestABadDefinitionLateInARunPrintsNothing(t *testing.T) {
	got := sim(t, "run", "--json", save(t, "late.yaml", `objects: [{id: a, kind: door, link: x}]
steps:
  - {tick: 1, do: open, target: a}
  - {tick: 9, do: spawn, object: {id: b, kind: door, link: x}}`))
	assert.Equal(t, outcome{exitBadInput, "", got.stderr}, got)
	assert.Contains(t, got.stderr, "late.yaml:4: linked doors must be in the same state")
}

func TestATagThatNobodyCarriedIsAWarning(t *testing.T) {
	got := sim(t, "run", save(t, "tags.yaml", `
objects: [{id: lab, kind: slider, trigger: {tags: [rde, blue]}}]
actors: [{id: ada, at: [9, 0, 0]}]
steps: [{tick: 1, do: update, actor: ada, tags: [blue]}]`))
	assert.Equal(t, exitOK, got.code)
	assert.Regexp(t, `^warning: .*tags.yaml: a trigger lists the tag "rde", which no actor ever carried\n$`, got.stderr)
}

func TestUsersTextCannotDriveTheTerminal(t *testing.T) {
	path := save(t, "escape.yaml", `name: &evil "\e[2J\u202e\u009b\r"
objects: [{id: *evil, kind: sign, text: *evil}, {id: lab, kind: slider, link: *evil, trigger: {tags: [*evil]}}]
steps: [{tick: 1, do: probe, target: *evil, say: *evil}, {tick: 2, do: set_text, target: *evil, text: *evil}]
never: [{text: *evil}]`)
	timeline, lines := sim(t, "run", path), sim(t, "run", "--json", path)
	assert.Contains(t, timeline.stdout, `\x1b[2J\u202e\u009b\r reads`)
	assert.NotRegexp(t, "[\x1b\u202e\u009b\r]", timeline.stdout+timeline.stderr+lines.stdout)
	for line := range strings.Lines(lines.stdout) {
		assert.True(t, json.Valid([]byte(line)), line)
	}
}

func TestTheManualsScenarioPasses(t *testing.T) {
	manual, err := os.ReadFile("../../docs/scenarios.md")
	require.NoError(t, err)
	_, rest, _ := strings.Cut(string(manual), "```yaml\n")
	text, _, _ := strings.Cut(rest, "```")
	assert.Contains(t, sim(t, "run", save(t, "door.yaml", text)).stdout, "ok: 3 checks passed")
}
