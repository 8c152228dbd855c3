package play_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

func parse(t *testing.T, text string) *script.Scenario {
	t.Helper()
	s, err := script.Parse("s.yaml", []byte(text))
	require.NoError(t, err)
	return s
}

// passes runs a scenario and requires that its own checks hold.
func passes(t *testing.T, text string) *play.Result {
	t.Helper()
	result, err := play.Run(t.Context(), parse(t, text))
	require.NoError(t, err)
	for _, failure := range result.Failures {
		t.Error(failure)
	}
	return result
}

// doors returns a row of objects named d0, d1 and so on.
func doors(count int) string {
	var b strings.Builder
	b.WriteString("objects:\n")
	for i := range count {
		fmt.Fprintf(&b, "  - {id: d%d, kind: door, at: [%d, 0, %d], owner: %[1]d}\n", i, i%100*2, i/100*2)
	}
	return b.String()
}

func TestEveryActionReachesTheWorld(t *testing.T) {
	data, err := os.ReadFile("../script/testdata/every-key.yaml")
	require.NoError(t, err)
	var story []string
	for _, l := range passes(t, string(data)).Lines {
		if _, onClient := l.Get("client"); !onClient {
			story = append(story, fmt.Sprint(l.Tick, " ", l.Sentence()))
		}
	}
	assert.Subset(t, story, []string{
		"2 ada is refused at left: automatic", `3 board reads "a\nb"`, "4 ada opens chest", "5 ada no longer holds chest",
		"6 ada dresses dummy", "7 built is spawned", "8 left is unbolted", "9 left closes at the host's command",
		"10 left opens at the host's command", "11 left is locked", "12 left is unlocked", "13 lab opens by its bolt",
		"15 panel is hit and fires", "17 chest changes hands", "18 board is blank", "21 screen is spawned", "29 screen is removed",
		"30 inner is locked", "31 inner has a new code", "32 player 5 is now a guest of inner", "33 player 5 is no longer a guest of inner",
		"34 bob is refused at inner: wrong_code", "36 player 6 is now a guest of inner", "37 player 6 is no longer a guest of inner",
		"38 inner has a new code", "44 paling is spawned", "45 paling is removed",
	})
}

func TestTransferAndUpdateKeepWhatTheyDoNotName(t *testing.T) {
	passes(t, `
objects: [{id: vault, kind: door, locked: true, owner: 1, group: 7, key: brass}]
actors: [{id: ada, at: [0, 0, -3], keys: [brass]}]
steps:
  - {tick: 1, do: transfer, target: vault, owner: 2}
  - {tick: 1, do: update, actor: ada, tags: [red]}
  - {tick: 1, do: probe, target: vault}
  - {tick: 1, do: toggle, actor: ada, target: vault, open: true}
  - {tick: 50, do: set_key, target: vault, key: iron}
  - {tick: 50, do: set_code, target: vault, code: 007}
  - {tick: 50, do: toggle, actor: ada, target: vault, open: false, code: 7}
expect:
  - {event: state, owner: 2, group: 7}
  - {tick: 1, event: door_opened}
  - {tick: 50, event: denied, reason: wrong_code}`)
}

func TestAStepOnWhatIsGoneIsDenied(t *testing.T) {
	passes(t, `
objects: [{id: front, kind: door}]
actors: [{id: truck, class: vehicle, at: [9, 0, 0]}]
steps:
  - {tick: 1, do: walk, actor: truck, to: [90, 0, 0]}
  - {tick: 2, do: remove, target: front}
  - {tick: 2, do: remove, target: truck}
  - {tick: 3, do: open, target: front}
  - {tick: 3, do: transfer, target: front, owner: 1}
  - {tick: 3, do: spawn, object: {id: panel, kind: switch, targets: [front]}}
  - {tick: 3, do: spawn, object: {id: cab, kind: door, mount: truck}}
  - {tick: 3, do: place, actor: truck, to: [0, 0, 0], yaw: 90}
  - {tick: 3, do: walk, actor: truck, to: [0, 0, 0]}
  - {tick: 3, do: update, actor: truck, admin: true}
  - {tick: 3, do: join, actor: truck}
  - {tick: 4, do: network, actor: truck, loss: 1}
  - {tick: 4, do: probe, target: truck}
  - {tick: 5, do: leave, actor: truck}
expect:
  - {tick: 3, event: denied, reason: unknown_target, target: front, count: 3}
  - {tick: 3, event: denied, reason: unknown_target, target: truck, count: 5}
  - {event: denied, count: 8}
  - {event: state, known: false}
never: [{event: spawned}]`)
}

func TestASpawnedDoorJoinsWhatIsLeftOfItsLink(t *testing.T) {
	passes(t, `
objects: [{id: a, kind: door, link: hall}, {id: b, kind: door, at: [2, 0, 0], link: hall}]
steps:
  - {tick: 1, do: remove, target: a}
  - {tick: 2, do: spawn, object: {id: c, kind: door, at: [4, 0, 0], link: hall}}
  - {tick: 3, do: open, target: b}
expect: [{event: door_opened, target: c, cause: link}]`)
}

func TestWhatTheWorldRefusesHasALineAndNames(t *testing.T) {
	for text, message := range map[string]string{
		"name: a\nconfig: {rules: {view_regions: 99}}":                                                               `2: config: view regions is 99`,
		"actors:\n- {id: a, radius: 4000}":                                                                           `2: "a": radius is 4000 m`,
		"objects:\n- {id: a, kind: door, link: x}\n- {id: b, kind: door, link: x, open: true}":                       `3: "b": linked doors must be in the same state`,
		"objects:\n- {id: a, kind: sign, text: " + strings.Repeat("x", 231) + "}":                                    `2: "a": text is too long`,
		"actors: [{id: a}]\nsteps:\n- {tick: 9, do: build, actor: a, object: {id: b, kind: switch}}":                 `3: a player cannot build a switch`,
		"objects: [{id: a, kind: switch, targets: [b]}]\nsteps: [{tick: 1, do: spawn, object: {id: b, kind: door}}]": `1: "a": target "b" names no object`,
	} {
		_, err := play.Run(t.Context(), parse(t, text))
		assert.ErrorContains(t, err, "s.yaml:"+message)
	}
}

func TestAWalkKeepsItsSpeedInAnyDirection(t *testing.T) {
	passes(t, `
objects: [{kind: wall, at: [0, 0, 900], size: [200, 3, 0.2]}]
actors: [{id: brisk}, {id: slow}, {id: sliding, at: [0, 0, 897]}]
steps:
  - {tick: 1, do: walk, actor: brisk, to: [100, 0, -100]}
  - {tick: 1, do: walk, actor: slow, to: [-30, 0, 40], speed: 0.05}
  - {tick: 1, do: walk, actor: sliding, to: [10, 0, 903]}
  - {tick: 1000, do: probe, target: brisk}
  - {tick: 1000, do: probe, target: slow}
  - {tick: 1000, do: probe, target: sliding}
expect:
  - {target: brisk, x: {min: 56.567, max: 56.57}, z: {min: -56.57, max: -56.567}}
  - {target: slow, x: -0.6, z: 0.8}
  - {target: sliding, x: 10, z: 899.5}`)
}

func TestRemoveTakesAnActorUnderEitherKey(t *testing.T) {
	passes(t, `
actors: [{id: ada}, {id: bob}]
steps: [{tick: 1, do: remove, target: ada}, {tick: 2, do: remove, actor: bob}]
expect: [{tick: 1, event: removed, target: ada}, {tick: 2, event: removed, target: bob}]`)
}

func TestAShutterIsDoubleWhateverItsFileSays(t *testing.T) {
	result := passes(t, `
objects: [{id: window, kind: shutter, double: false, open: true}]
steps: [{tick: 1, do: shoot, from: [3, 1, 0.3], to: [0, 1, 0.3]}]
expect: [{event: shot_stopped, target: window}]`)
	require.Len(t, result.Warnings, 1)
	assert.Contains(t, fmt.Sprint(result.Warnings[0]), "s.yaml:2: a shutter is always double")
}

func TestWalking(t *testing.T) {
	passes(t, `
config: {tick_rate: 60}
actors: [{id: a}, {id: b}, {id: c}, {id: d}, {id: e}]
steps:
  - {tick: 1, do: walk, actor: a, to: [0, 0, 5]}
  - {tick: 1, do: walk, actor: b, to: [-300, 0, 400], speed: 30}
  - {tick: 1, do: walk, actor: c, to: [99, 0, 0], speed: 6}
  - {tick: 11, do: place, actor: c, to: [1, 0, 1]}
  - {tick: 1, do: place, actor: d, to: [50, 0, 0]}
  - {tick: 1, do: walk, actor: d, to: [50, 0, 99], speed: 6}
  - {tick: 1, do: move, actor: e, to: [50, 0, 0]}
  - {tick: 1, do: walk, actor: e, to: [50, 0, 99], speed: 6}
  - {tick: 60, do: probe, target: a}
  - {tick: 60, do: probe, target: b}
  - {tick: 60, do: probe, target: c}
  - {tick: 60, do: probe, target: d}
  - {tick: 60, do: probe, target: e}
  - {tick: 200, do: probe, target: a}
expect:
  - {tick: 60, target: a, z: 4}  # though no tick's share is a whole millimetre
  - {tick: 200, target: a, z: 5}
  - {target: b, x: -18, z: 24}
  - {target: c, x: 1, z: 1}
  - {target: d, x: 50, z: 6}
  - {target: e, x: 50, z: 5.9}`)
}

func TestTowardSpansTheWorld(t *testing.T) {
	far := world.Meters(1e6, 1e6, 1e6)
	assert.Equal(t, world.Meters(-422649.731, -422649.731, -422649.731), play.Toward(world.Vec{}.Sub(far), far, world.MaxCoordinate))
	assert.Equal(t, far, play.Toward(far, far, 0))
}

func TestALargeJoinIsCompleteInItsTickAndBriefInTheTimeline(t *testing.T) {
	result := passes(t, doors(10_000)+`
ticks: 2
actors: [{id: ada, at: [0, 0, -3]}]
steps: [{tick: 1, do: join, actor: ada}]
expect: [{client: ada, tick: 1, event: appeared, count: 10000}]`)
	timeline := string(result.AppendTimeline(nil))
	assert.Contains(t, timeline, "[ada's client] 10000 objects come into view")
	assert.Less(t, strings.Count(timeline, "\n"), 10)
}

func TestLimitPacketsInATick(t *testing.T) {
	var signs strings.Builder // each fills a packet
	for i := range 4100 {
		fmt.Fprintf(&signs, "  - {id: s%d, kind: sign, text: *long}\n", i)
	}
	passes(t, "x-text: &long "+strings.Repeat("a", 700)+"\nobjects:\n"+signs.String()+`
config: {rules: {text_bytes: 700}}
ticks: 2
actors: [{id: ada}]
steps: [{tick: 1, do: join, actor: ada}]
expect:
  - {client: ada, tick: 1, event: appeared, count: {min: 4000, max: 4096}}
  - {client: ada, event: appeared, count: 4100}`)
}

func TestClientsComeAndGo(t *testing.T) {
	passes(t, doors(1)+`
actors: [{id: ada, at: [0, 0, -3]}]
steps:
  - {tick: 1, do: join, actor: ada, latency: 0.05}
  - {tick: 2, do: probe, target: d0, client: ada}
  - {tick: 50, do: network, actor: ada}
  - {tick: 51, do: open, target: d0}
  - {tick: 60, do: leave, actor: ada}
  - {tick: 61, do: close, target: d0}
  - {tick: 62, do: probe, target: d0, client: ada}
  - {tick: 99, do: join, actor: ada}
expect:
  - {client: ada, tick: 2, known: false}
  - {client: ada, tick: 4, event: appeared}
  - {client: ada, tick: 51, event: door_opened}
  - {client: ada, tick: 62, known: false}
  - {client: ada, tick: 99, event: door_closed, immediate: true}
never: [{client: ada, event: door_closed, immediate: false}]`)
}

func stepTo(t *testing.T, r *play.Runner, tick world.Tick) (story []string) {
	t.Helper()
	for r.World().Tick() < tick {
		frame, err := r.Step()
		require.NoError(t, err)
		for _, l := range frame.Lines {
			story = append(story, l.Sentence())
		}
	}
	return story
}

func TestReplicasKnowWhereVehiclesAre(t *testing.T) {
	r, err := play.New(parse(t, `
objects: [{id: cab, kind: door, mount: truck, at: [0, 0, 1]}]
actors: [{id: truck, class: vehicle}, {id: ada, at: [9, 0, 0]}]
steps:
  - {tick: 1, do: join, actor: ada}
  - {tick: 2, do: place, actor: truck, to: [20, 0, 0], yaw: 90}`))
	require.NoError(t, err)
	for tick, want := range []world.Vec{world.Meters(0, 0, 1), world.Meters(21, 0, 0)} {
		stepTo(t, r, world.Tick(tick+1))
		cab, _ := r.Clients()[0].Replica.Object(1)
		assert.Equal(t, want, cab.At)
	}
}

func TestASwappedWorldReconnectsItsClients(t *testing.T) {
	s := parse(t, doors(1)+`
actors: [{id: ada, at: [0, 0, -3]}]
steps: [{tick: 1, do: join, actor: ada, latency: 0.1}, {tick: 19, do: open, target: d0}]`)
	r, err := play.New(s)
	require.NoError(t, err)
	stepTo(t, r, 20)

	twin, err := play.Build(s)
	require.NoError(t, err)
	require.ErrorContains(t, r.Swap(twin), "the run is at tick 20 and the new world at tick 0")
	for range 20 {
		twin.Step()
	}
	require.NoError(t, r.Swap(twin))
	assert.Equal(t, []string{
		"[ada's client] d0 is gone from view",
		"[ada's client] d0 comes into view",
		"[ada's client] d0 is shut (no animation)",
	}, stepTo(t, r, 99), "the old world's packet about the opening is refused")
}

func TestTheOrderOfKeysDoesNotReachTheHash(t *testing.T) {
	const rest = "\nticks: 1\nactors: [{id: a, with: {b: {x: 1, y: 2}, c: {}}}]"
	assert.Equal(t, passes(t, "components: {b: {fields: {x: int, y: int}}, c: {}}"+rest).Hash,
		passes(t, "components: {c: {}, b: {fields: {y: int, x: int}}}"+rest).Hash)
}

func TestAShotByAnActorWhoIsGoneIsDenied(t *testing.T) {
	passes(t, `
actors: [{id: ada}]
steps: [{tick: 1, do: remove, actor: ada}, {tick: 2, do: shoot, actor: ada, from: [0, 0, 0], to: [0, 0, 1]}]
expect: [{tick: 2, event: denied, target: ada}]`)
}
