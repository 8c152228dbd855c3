package viewer

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs"
	"github.com/latchkey/latchkey/cmd/sim/internal/tabs/tabstest"
	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

func recording(t *testing.T) []byte {
	t.Helper()
	s, err := tooling.Parse("test.yaml", []byte(`
ticks: 200
objects:
  - {id: front, kind: slider, at: [0, 0, 0], locked: true, code: "0451"}
  - {id: board, kind: sign, at: [5, 0, 0], text: <b>Hi</b>}
steps:
  - {tick: 10, do: open, target: front}
  - {tick: 100, do: remove, target: board}`))
	require.NoError(t, err)
	var file bytes.Buffer
	_, err = tooling.Record(t.Context(), s, &file)
	require.NoError(t, err)
	return file.Bytes()
}

func watch(t *testing.T, file []byte) (*Viewer, tabstest.Tab, reel) {
	t.Helper()
	v, err := New(t.Context(), bytes.NewReader(file), "test.rec")
	require.NoError(t, err)
	tab := tabstest.Open(t, tabstest.Serve(t, tabs.Server{Attend: v.Attend}))
	require.Equal(t, "front", tabstest.NextJSON[view.Hello](tab).Names[1])
	return v, tab, tabstest.NextJSON[reel](tab)
}

func seekTo(tab tabstest.Tab, tick world.Tick) frame {
	tab.Say(fmt.Sprintf(`{"seek": %d, "inspect": 1}`, tick))
	return tabstest.NextJSON[frame](tab)
}

func TestEachFrameIsTheChangeFromTheLastInEitherDirection(t *testing.T) {
	v, tab, r := watch(t, recording(t))
	assert.Empty(t, v.Warnings())
	assert.Equal(t, reel{First: 0, Last: 200, Kinds: r.Kinds}, r)
	first := seekTo(tab, 0)
	assert.Len(t, first.Objects, 2)
	assert.Equal(t, []mark{{10, "door_opened"}, {35, "colliders_on"}, {100, "removed"}}, first.Chosen.Marks)
	assert.Empty(t, seekTo(tab, 9).Objects)

	late := seekTo(tab, 1000)
	assert.Equal(t, []world.Tick{200, 100, 200}, []world.Tick{late.Tick, late.Previous, late.Next})
	assert.Equal(t, []world.ID{2}, late.Gone)

	back := seekTo(tab, 20)
	assert.Equal(t, []world.Tick{20, 10, 35}, []world.Tick{back.Tick, back.Previous, back.Next})
	require.Len(t, back.Objects, 2)
	assert.InDelta(t, 0.4, back.Objects[0].Progress, 1e-9)
	assert.Equal(t, []view.Sign{view.SignOf("<b>Hi</b>")}, back.Signs)
	assert.Equal(t, "front opens at the host's command", back.Events[0].Sentence)
	assert.Equal(t, world.Tick(10), back.Events[len(back.Events)-1].Tick)
}

func TestDetailsHaveTheTimersAndNeverTheCode(t *testing.T) {
	_, tab, _ := watch(t, recording(t))
	f := seekTo(tab, 20)
	assert.Subset(t, f.Details, []view.Detail{
		{Component: "Trigger", Name: "closes_at", Value: "260"}, {Component: "Trigger", Name: "classes", Value: "player, npc"},
		{Component: "Animation", Name: "swing_ends", Value: "35"},
	})
	assert.NotContains(t, fmt.Sprint(f), "0451")
}

func TestARecordingThatIsCutShortOrDamagedIsShownAsFarAsItGoes(t *testing.T) {
	whole := recording(t)
	damaged := slices.Clone(whole)
	damaged[len(damaged)-40] ^= 1
	for cause, file := range map[string][]byte{"cut short": whole[:len(whole)-1], "damaged": damaged} {
		v, tab, r := watch(t, file)
		require.Len(t, v.Warnings(), 1)
		assert.Regexp(t, fmt.Sprintf("^test.rec: .*%s.*; the viewer stops at tick %d ", cause, r.Last), v.Warnings()[0])
		assert.True(t, r.Broken)
		assert.Equal(t, r.Last, seekTo(tab, 1000).Tick)
		assert.GreaterOrEqual(t, r.Last, world.Tick(100))
	}
}

func TestAnythingButASeekClosesTheTab(t *testing.T) {
	_, tab, _ := watch(t, recording(t))
	tab.Say(`{"walk": [1, 0]}`)
	assert.Equal(t, "bad message: it is no seek", tab.Closing().Reason)
}
