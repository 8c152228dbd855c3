package script_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// cast gives the tests two names to refer to, on lines 1 and 2.
const cast = "objects: [{id: front, kind: door}]\nactors: [{id: guest}]\n"

func parse(t *testing.T, text string) *script.Scenario {
	t.Helper()
	s, err := script.Parse("s.yaml", []byte(text))
	require.NoError(t, err, text)
	return s
}

func TestUntidyFilesReadAsTheTidyOne(t *testing.T) {
	const tidy = `objects:
  - {id: a, kind: door, at: [1.5, 0, 0], locked: true, owner: 10, code: "0451"}
  - {id: b, kind: door, at: [3, 0, 0], locked: true, owner: 10, code: "0451"}
steps:
  - {tick: 1, do: spawn, object: {id: c, kind: sign, at: [0, 0, 0], text: "1.10"}}
  - {tick: 2, do: spawn, object: {id: d, kind: note, at: [0, 0, 0], text: "null"}}
`
	wide := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(tidy)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	want := parse(t, tidy)
	require.Equal(t, tidy, string(want.YAML()))
	for _, untidy := range []string{
		string(wide),
		"\uFEFF" + strings.ReplaceAll(tidy, "\n", "\r\n"),
		strings.ReplaceAll(tidy, `"`, ""),
		strings.NewReplacer("door", "DOOR", "spawn", "Spawn", "true", "Yes", "1.5", `"1.5"`, "owner: 10", "owner: 010").Replace(tidy),
		strings.NewReplacer("owner: 10", "owner: 1e1", "tick: 1", "tick: 1.0", "tick: 2", `tick: "0x2"`).Replace(tidy),
		strings.ReplaceAll(string(want.JSON()), "  ", "\t"),
		`x-lock: &lock {kind: door, locked: true, owner: 10, code: 0451, at: [1.5, 0, 0]}
steps:
  - {tick: 2, do: spawn, object: {id: d, kind: note, text: null}}
  - {tick: 1, do: spawn, object: {id: c, kind: sign, text: 1.10}}
objects: [{<<: *lock, id: a}, {<<: *lock, id: b, at: [3, 0, 0]}]
actors:
never: ~`,
	} {
		got := parse(t, untidy)
		assert.Equal(t, want.Names, got.Names)
		got.Actors, got.Never = nil, nil
		assert.Equal(t, tidy, string(got.YAML()))
	}
}

func TestValuesReachTheDefinitions(t *testing.T) {
	s := parse(t, `config: {tick_rate: 20, markup: lenient, seed: 7, rules: {reach: 3, cooldown: 0}}
objects:
  - {id: panel, kind: switch, targets: [b], armed: false, opens: false, retrigger: 0}
  - {id: a, kind: slider, link: pair, owner: 18446744073709551615, yaw: -90, swing: 0, trigger: {close_delay: 0, max_open: 0}}
  - {id: b, kind: slider, link: pair, swing: 0.06, trigger: false}
  - {kind: wall, size: [1, 2, 0.0014]}
actors: [{id: guest}]
steps: [{tick: 5, do: kill, actor: guest}]`)
	var objects []world.Object
	for _, o := range s.Objects {
		objects = append(objects, o.Object)
	}
	assert.Equal(t, []world.Object{
		{ID: 1, Kind: world.Switch, Targets: []world.ID{3}, Disarmed: true, SignalOnly: true, Retrigger: world.Instant},
		{ID: 2, Kind: world.Slider, Owner: math.MaxUint64, Yaw: 3 * world.QuarterTurn, Swing: world.Instant,
			Trigger: &world.Trigger{CloseDelay: world.Instant, MaxOpen: world.Never}},
		{ID: 3, Kind: world.Slider, Link: 2, Swing: 60 * time.Millisecond, NoTrigger: true},
		{ID: 4, Kind: world.Wall, Size: world.Meters(1, 2, 0.001)},
	}, objects)
	assert.Equal(t, world.Actor{ID: 5}, s.Actors[0].Actor)
	rules := world.DefaultRules()
	rules.Reach, rules.Cooldown = 3*world.Meter, 0
	assert.Equal(t, world.Config{TickRate: 20, LenientMarkup: true, Rules: rules}, s.Config.Config)
	assert.Equal(t, world.Tick(205), s.Ticks, "10 s past the last step")
}

func TestBadInputNamesItsLineAndCause(t *testing.T) {
	for _, c := range []struct{ text, message string }{
		{"name: a\nobjcts: []", `2: unknown key "objcts"; did you mean "objects"?`},
		{"[1]", "1: a scenario must be a map"},
		{"null", "1: the file is empty"},
		{"objects: 3", `1: objects must be a list`},
		{"objects: [door]", `1: an object must be a map of keys and values, not "door"`},
		{"objects:\n- id: a\n  knd: door", `3: unknown key "knd"; did you mean "kind"?`},
		{"objects:\n- id: a\n  kind: dor", `3: unknown kind "dor"; did you mean "door"?`},
		{"objects: [{id: a}]", `1: an object needs the key "kind"`},
		{"objects: [{kind: door}]", `1: a door needs the key "id"`},
		{"objects: [{id: a, kind: wall}]", `1: a wall needs the key "size"`},
		{"objects: [{id: '', kind: door}]", `1: id must be a name`},
		{"objects: [{id: a, kind: sign, open: false}]", `1: a sign does not take "open"`},
		{"objects: [{id: a, kind: sign, text: [x]}]", `1: text must be text (put it in quotes)`},
		{"objects: [{id: a, kind: door, at: [0, 0]}]", `1: at must be three numbers, [x, y, z], not a list of 2`},
		{"objects: [{id: a, kind: door, at: [.nan, 0, 0]}]", `1: at must be a number of metres from -1000000 to 1000000, not ".nan"`},
		{"objects: [{id: a, kind: door, yaw: NaN}]", `1: yaw must be a number of degrees`},
		{"objects: [{id: a, kind: door, at: [1e7, 0, 0]}]", `1: at must be`},
		{"objects: [{id: a, kind: door, size: [0, 0, 0]}]", `1: size must be a number of metres from 0.001 to 4096, not "0"`},
		{"objects: [{id: a, kind: door, swing: -1}]", `1: swing must be a number of seconds from 0`},
		{"objects: [{id: a, kind: door, locked: maybe}]", `1: locked must be true or false, not "maybe"`},
		{"objects: [{id: a, kind: door, owner: -1}]", `1: owner must be a whole number`},
		{"objects: [{id: a, kind: door, owner: 18446744073709551616}]", `1: owner must be a whole number`},
		{"objects: [{id: a, kind: door, owner: 7.656119e+16}]", `1: owner must be a whole number`},
		{"objects: [{id: a, kind: door, owner: 1.00000000000000000001}]", `1: owner must be a whole number`},
		{"objects: [{id: a, kind: door, trigger: }]", `1: trigger must be a map, {} for the defaults, or false, not empty`},
		{"objects: [{id: a, kind: door, trigger: {tag: [x]}}]", `1: unknown key "tag"; did you mean "tags"?`},
		{"objects: [{id: a, kind: door, trigger: {classes: []}}]", `1: classes must be at least one class`},
		{"objects: [{id: a, kind: door, mount: g}]\nactors: [{id: g}]", `1: mount must be a vehicle, not "g"`},
		{"objects: [{id: a, kind: switch, targets: [a]}]", `1: targets must be doors, not "a"`},
		{"objects: [{id: a, kind: door}]\nactors: [{id: a}]", `2: duplicate id "a"; the first is on line 1`},
		{"actors: [{id: a, radius: 0}]", `1: radius must be a number of metres from 0.001`},
		{"actors: [{id: a, size: [1, 1, 1]}]", `1: an actor of class player does not take "size"`},
		{"actors: [{id: a, class: vehical}]", `1: unknown class "vehical"; did you mean "vehicle"?`},
		{"actors: [{id: a, keys: brass}]", `1: keys must be a list`},
		{"config: {tick_rate: 0}", `1: tick_rate must be a whole number from 1 to 1000`},
		{"config: {rules: {raech: 1}}", `1: unknown key "raech"; did you mean "reach"?`},
		{"ticks: 100000001", `1: ticks must be a whole number from 0 to 100000000`},
		{"level: a.ldtk", `1: level must be a map, such as {file: "a.ldtk"}`},
		{"level: {file: a.ldtk, wall_hight: 2}", `1: unknown key "wall_hight"; did you mean "wall_height"?`},
		{cast + "steps: [{tick: 1, do: togle}]", `3: unknown action "togle"; did you mean "toggle"?`},
		{cast + "steps: [{tick: 1, do: remove}]", `3: the step remove needs exactly one of the keys "target" and "actor"`},
		{cast + "steps: [{tick: 1, do: remove, actor: front}]", `3: actor must be an actor, not "front"`},
		{"actors: [{id: a}]\nsteps: [{tick: 1, do: remove, actor: a, target: a}]", `2: the step remove needs exactly one`},
		{cast + "steps: [{tick: 0, do: open, target: front}]", `3: tick must be a whole number from 1`},
		{cast + "steps: [{do: open, target: front}]", `3: the step open needs the key "tick"`},
		{cast + "steps: [{tick: 1, do: open, target: frnt}]", `3: unknown id "frnt"; did you mean "front"?`},
		{cast + "steps: [{tick: 1, do: open, target: front, actor: guest}]", `3: the step open does not take "actor"`},
		{cast + "steps: [{tick: 1, do: toggle, actor: guest, target: front}]", `3: the step toggle needs the key "open"`},
		{cast + "steps: [{tick: 1, do: kill, actor: front}]", `3: actor must be an actor, not "front"`},
		{cast + "steps: [{tick: 1, do: transfer, target: front}]", `3: the step transfer needs`},
		{cast + "steps: [{tick: 1, do: update, actor: guest}]", `3: the step update needs`},
		{cast + "steps: [{tick: 1, do: dress, actor: guest, target: front, outfit: [1]}]", `3: outfit must be seven item ids`},
		{cast + "steps: [{tick: 1, do: join, actor: guest, loss: 1.5}]", `3: loss must be a chance from 0 to 1`},
		{cast + "steps: [{tick: 1, do: leave, actor: guest}]", `3: "guest" has no client at tick 1`},
		{cast + "steps: [{tick: 1, do: spawn, object: {id: front, kind: door}}]", `3: duplicate id "front"`},
		{cast + "steps: [{tick: 1, do: build, actor: guest, object: {id: b, kind: door, link: x}}]", `3: a player cannot build a door with a link`},
		{cast + "ticks: 5\nsteps: [{tick: 6, do: open, target: front}]", `4: this step at tick 6 would never run`},
		{cast + "never: [{event: door_open}]", `3: unknown event "door_open"; did you mean "door_opened"?`},
		{cast + "never: [{reasn: locked}]", `3: unknown key "reasn"; did you mean "reason"?`},
		{cast + "never: [{reason: toofar}]", `3: unknown reason "toofar"; did you mean "too_far"?`},
		{cast + "never: [{cause: timr}]", `3: unknown cause "timr"; did you mean "timer"?`},
		{cast + "never: [{actor: gest}]", `3: unknown actor "gest"; did you mean "guest"?`},
		{cast + "never: [{client: guest}]", `3: client must be an actor that has a join step`},
		{cast + "never: [{event: noise, count: 1}]", `3: a never pattern does not take "count"`},
		{cast + "expect: [{}]", `3: a pattern needs a field`},
		{cast + "expect: [{x: {}}]", `3: the range for x needs min, max or both`},
		{cast + "expect: [{x: {min: 2, max: 1}}]", `3: the range for x is empty`},
		{cast + "expect: [{x: {mn: 2}}]", `3: unknown key "mn"; did you mean "min"?`},
		{`"\e[2J": 1`, `1: unknown key "\x1b[2J"`},
	} {
		_, err := script.Parse("s.yaml", []byte(c.text))
		assert.ErrorContains(t, err, "s.yaml:"+c.message, c.text)
	}
}

func TestWarnsOfWhatWouldFailSilently(t *testing.T) {
	s := parse(t, `objects: [{id: a, kind: door, link: hall}]
never:
  - {event: door_opened, reason: locked}
  - {event: appeared}
  - {event: state, target: a, x: 1}`)
	assert.Equal(t, []string{
		"s.yaml:3: {event: door_opened, reason: locked} can match nothing: no event has all these fields",
		"s.yaml:4: {event: appeared} can match nothing: no event has all these fields",
		`s.yaml:1: no other door has the link "hall"`,
	}, s.Warnings)
}

func TestFilesThatCannotBeRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.yaml")
	_, err := script.Load(path)
	require.ErrorIs(t, err, os.ErrNotExist)
	require.ErrorContains(t, err, path)

	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Truncate(path, script.MaxFileBytes+1))
	_, err = script.Load(path)
	assert.ErrorContains(t, err, "the file is too large: the limit is 128 MiB")
}
