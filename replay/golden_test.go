package replay_test

import (
	"bytes"
	_ "embed"
	"fmt"
	"io"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/replay/replaytest"
	"github.com/latchkey/latchkey/world"
)

// The golden files are embedded, so that their tests run where there is no file system.
var (
	//go:embed testdata/v1.recording
	goldenRecording []byte
	//go:embed testdata/v1.snapshot
	goldenSnapshot []byte
	//go:embed testdata/v1.hashes
	pinnedHashes string
)

const goldenTicks = 1000

// playGolden plays the game of the golden files. The snapshot has events pending and inputs queued.
func playGolden(t *testing.T) (recording, midway []byte) {
	g := newGame(t, 1)
	// Enough objects for the states to be compressed.
	_, err := g.Load(slices.Repeat([]world.Object{{Kind: world.Gate, At: world.Meters(500, 0, 0)}}, 150)...)
	require.NoError(t, err)
	options := replay.Options{Title: "every feature", Names: map[world.ID]string{truck: "truck", front: "front"}, KeyframeTicks: 300, FlushTicks: 100}
	return recorded(t, g.World, options, func() {
		g.play(goldenTicks / 2)
		g.give()
		g.keep(g.Build(people, world.Object{Kind: world.Note}))
		g.allow(g.Shoot(g.spot(), g.spot()))
		g.allow(g.Open(truck))
		for range 12 {
			g.allow(g.Toggle(people, front, true)) // a flood
		}
		midway = snapshot(t, g.World)
		g.play(goldenTicks / 2)
		g.give()
	}), midway
}

func hashesOf(t *testing.T, recording []byte) (hashes string) {
	p := newPlayer(t, recording)
	for p.Step() == nil {
		if w := p.World(); w.Tick()%100 == 0 {
			hashes += fmt.Sprintf("%d %016x\n", w.Tick(), w.Hash())
		}
	}
	require.ErrorIs(t, p.Step(), io.EOF)
	return hashes
}

func TestUpdateGoldenFiles(t *testing.T) {
	if os.Getenv(replaytest.UpdateVariable) != "1" {
		t.Skipf("set %s=1 to write the golden files again", replaytest.UpdateVariable)
	}
	recording, midway := playGolden(t)
	for name, data := range map[string][]byte{"recording": recording, "snapshot": midway, "hashes": []byte(hashesOf(t, recording))} {
		require.NoError(t, os.WriteFile(fmt.Sprintf("testdata/v%d.%s", blocks.Version, name), data, 0o600))
	}
}

func TestPinnedHashes(t *testing.T) {
	assert.Equal(t, pinnedHashes, hashesOf(t, goldenRecording), "replayed")
	recording, _ := playGolden(t)
	assert.Equal(t, pinnedHashes, hashesOf(t, recording), "played afresh")
}

func TestTheVersionOneSnapshotStillContinuesItsRecording(t *testing.T) {
	fromSnapshot, err := replay.ResumeFrom(bytes.NewReader(goldenSnapshot), bytes.NewReader(goldenRecording))
	require.NoError(t, err)
	fromKeyframe, err := replay.Resume(bytes.NewReader(goldenRecording))
	require.NoError(t, err)
	assert.EqualValues(t, goldenTicks, fromSnapshot.Tick())
	assert.Equal(t, snapshot(t, fromKeyframe), snapshot(t, fromSnapshot))
}

// features is a set of things that a recording did.
type features map[string]bool

func (f features) saw(what ...any) { f[fmt.Sprintln(what...)] = true }

func span[T ~uint8](f features, what string, first, last T) {
	for value := first; value <= last; value++ {
		f.saw(what, value)
	}
}

func (f features) sawInputs(tick *tape.Tick) {
	for _, command := range tick.Commands {
		f.saw("command", command.Op)
	}
	for _, r := range tick.Inputs.Requests {
		f.saw("request", r.Action)
	}
	for _, v := range tick.Verdicts {
		f.saw("verdict", v.Allow, v.Text == "<i>censored</i>")
	}
	for _, m := range tick.Inputs.Moves {
		f.saw("motion", m.Motion)
		f.saw("odd yaw", m.Actor == truck && m.Yaw%components.QuarterTurn != 0)
	}
}

// sawSlides looks for a move that ended well off its straight line.
func (f features) sawSlides(moves []server.Move, before map[world.ID]world.Vec, w *world.World) {
	count := map[world.ID]int{}
	for _, m := range moves {
		count[m.Actor]++
	}
	for _, m := range moves {
		if a, _ := w.Actor(m.Actor); m.Motion == server.Sweep && count[m.Actor] == 1 && m.Actor <= people {
			went, meant := a.At.Sub(before[m.Actor]), m.To.Sub(before[m.Actor])
			aside := int64(went.X)*int64(meant.Z) - int64(went.Z)*int64(meant.X)
			f.saw("slide", a.Class, max(aside, -aside) > 500_000)
		}
	}
}

func TestTheGoldenRecordingUsesEveryFeature(t *testing.T) {
	seen, p, ticks := features{}, newPlayer(t, goldenRecording), tickReader(t, goldenRecording)
	for tick := new(tape.Tick); ticks.Read(tick) == nil; {
		w, before := p.World(), map[world.ID]world.Vec{}
		for id := truck; id <= people; id++ {
			a, _ := w.Actor(id)
			before[id] = a.At
			seen.saw("class", a.Class)
		}
		require.NoError(t, p.Step())
		seen.sawInputs(tick)
		seen.sawSlides(tick.Inputs.Moves, before, w)
		for _, e := range p.Events() {
			seen.saw("event", e.Kind)
			seen.saw("cause", e.Cause)
			seen.saw("reason", e.Reason)
		}
	}
	for _, id := range p.World().AppendObjects(nil) {
		o, _ := p.World().Object(id)
		seen.saw("kind", o.Kind)
	}

	want := features{}
	span(want, "command", server.OpLoad, server.OpReserve)
	span(want, "request", components.ActionToggle, components.ActionBuild)
	span(want, "motion", server.Sweep, server.Turn)
	span(want, "event", components.EventDoorOpened, components.EventDressed)
	span(want, "cause", components.CauseRequest, components.CauseLink)
	span(want, "reason", components.ReasonRateLimited, components.ReasonUnknownActor)
	span(want, "kind", world.Door, world.Switch)
	span(want, "class", world.Player, world.Vehicle)
	want.saw("verdict", true, false)
	want.saw("verdict", false, false)
	want.saw("verdict", true, true)
	want.saw("odd yaw", true)
	want.saw("slide", world.Player, true)
	want.saw("slide", world.Vehicle, true)
	for feature := range want {
		assert.True(t, seen[feature], "never seen: %s", feature)
	}
}
