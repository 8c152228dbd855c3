package replay_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

const (
	frontDoor = `{id: front, kind: door}`
	backDoor  = `{id: back, kind: slider, at: [0, 0, -3]}`
)

// scene records a scenario of 60 ticks, unless more says otherwise.
func scene(t *testing.T, objects, steps, more string) []byte {
	text := fmt.Sprintf("objects: [%s]\nactors: [{id: ann, at: [0, 0, -3]}]\nsteps: [%s]\n%s", objects, steps, more)
	if more == "" {
		text += "ticks: 60"
	}
	s, err := script.Parse("scene.yaml", []byte(text))
	require.NoError(t, err)
	var file bytes.Buffer
	_, err = play.Record(t.Context(), s, &file)
	require.NoError(t, err)
	return file.Bytes()
}

func diff(t *testing.T, a, b []byte) (found replay.Comparison, lines []string, err error) {
	found, err = replay.Diff(t.Context(), bytes.NewReader(a), bytes.NewReader(b))
	for _, d := range found.Differences {
		lines = append(lines, d.String())
	}
	return found, lines, err
}

func differences(t *testing.T, a, b []byte) []string {
	_, lines, err := diff(t, a, b)
	require.NoError(t, err)
	return lines
}

func TestARecordingAgreesWithItself(t *testing.T) {
	found, _, err := diff(t, goldenRecording, goldenRecording)
	require.NoError(t, err)
	assert.Equal(t, replay.Comparison{Last: goldenTicks}, found)
}

func TestDiffFindsRunsThatPartAndAgreeAgain(t *testing.T) {
	detour := `{tick: 5, do: place, actor: ann, to: [1, 0, -3]}, {tick: 9, do: place, actor: ann, to: [0, 0, -3]}`
	found, lines, err := diff(t, scene(t, frontDoor, "", ""), scene(t, frontDoor, detour, ""))
	require.NoError(t, err)
	assert.Equal(t, []string{
		"tick 5: ann: at is (0 m, 0 m, -3 m) in A and (1 m, 0 m, -3 m) in B",
		"tick 5: ann: input is none in A and {motion place, actor ann, to (1 m, 0 m, -3 m)} in B",
	}, lines)
	assert.EqualValues(t, 9, found.Rejoined)
}

func TestDiffFindsEventsAndInputsThatLeaveNoMark(t *testing.T) {
	quiet := scene(t, frontDoor, "", "")
	assert.Equal(t, []string{"tick 3: front: input is none in A and {op close, target front} in B"},
		differences(t, quiet, scene(t, frontDoor, `{tick: 3, do: close, target: front}`, "")))
	assert.Equal(t, []string{
		"tick 3: front: event is none in A and {event shot_stopped, target front, at (0 m, 1 m, -0.1 m)} in B",
		"tick 3: the world: input is none in A and {from (0 m, 1 m, -3 m), to (0 m, 1 m, 3 m)} in B",
		`tick 7: front: key is "" in A and "\x1b[2J" in B`,
	}, differences(t, quiet, scene(t, frontDoor,
		`{tick: 3, do: shoot, from: [0, 1, -3], to: [0, 1, 3]}, {tick: 7, do: set_key, target: front, key: "\e[2J"}`, "")))
}

func TestDiffPairsThingsByName(t *testing.T) {
	steps := `{tick: 5, do: toggle, actor: ann, target: front, open: true}`
	a := scene(t, frontDoor+", "+backDoor, steps, "")
	assert.Empty(t, differences(t, a, scene(t, backDoor+", "+frontDoor, steps, "")))
	assert.Equal(t, "tick 8: back: bolted is false in A and true in B",
		differences(t, a, scene(t, backDoor+", "+frontDoor, steps+`, {tick: 8, do: bolt, target: back, open: true}`, ""))[0])

	alone := scene(t, frontDoor, steps, "")
	assert.Equal(t, []string{"tick 0: back: exists is true in A and false in B"}, differences(t, a, alone))
	assert.Equal(t, []string{"tick 0: back: exists is false in A and true in B"}, differences(t, alone, a))
	assert.Empty(t, differences(t, scene(t, frontDoor, "", ""), scene(t, `{id: renamed, kind: door}`, "", "")))
}

func TestDiffNamesRulesAndLengths(t *testing.T) {
	assert.Equal(t, []string{
		"tick 0: the rules: singleplayer is false in A and true in B",
		"tick 41: the recording: last tick is 60 in A and 40 in B",
	}, differences(t, scene(t, frontDoor, "", ""), scene(t, frontDoor, "", "ticks: 40\nconfig: {singleplayer: true}")))
}

func TestDiffNamesAWrongCode(t *testing.T) {
	try := func(code string) []byte {
		return scene(t, `{id: front, kind: door, locked: true, code: "1"}`, `{tick: 2, do: toggle, actor: ann, target: front, open: true`+code+`}`, "")
	}
	assert.Contains(t, differences(t, try(""), try(`, code: "2"`))[0], "tick 2: the world: the record of wrong codes of ann is none in A")
}

func TestDiffComparesTheTicksThatBothHave(t *testing.T) {
	part := func(from, to int) []byte {
		g := newGame(t, 1)
		g.play(from)
		g.give()
		return recorded(t, g.World, replay.Options{}, func() { g.Step(); g.play(to - from - 1) })
	}
	found, _, err := diff(t, part(0, 50), part(20, 50))
	require.NoError(t, err)
	assert.Equal(t, replay.Comparison{First: 21, Last: 50}, found)
	assert.Equal(t, []string{"tick 10: the recording: span is ticks 0 to 10 in A and ticks 20 to 50 in B"}, differences(t, part(0, 10), part(20, 50)))
}

func TestDiffSaysWhatItFoundBeforeARecordingFailed(t *testing.T) {
	file := visit(t)
	_, lines, err := diff(t, file, tampered(t, file, blocks.Ticks, []byte("Shop"), []byte("Stop")))
	require.ErrorContains(t, err, "recording B: the replay departs from the recording at tick 5")
	assert.Equal(t, `tick 5: notice: text is "Shop" in A and "Stop" in B`, lines[0])

	_, _, err = diff(t, file[:len(file)-1], file)
	assert.EqualError(t, err, "recording A: the file is cut short after tick 60")
}

func TestDiffShowsAYawBelowZero(t *testing.T) {
	ask := func(degrees float64) []byte {
		w, _, player := house()
		return recorded(t, w, replay.Options{}, func() {
			require.NoError(t, w.Submit(player, world.Request{Action: world.ActionBuildBlueprint, Yaw: -world.Degrees(degrees)}))
			w.Step()
		})
	}
	assert.Contains(t, differences(t, ask(90), ask(45))[0], "yaw -90°")
}
