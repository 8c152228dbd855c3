package replay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/tape"
	"github.com/latchkey/latchkey/world"
)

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
	for _, shot := range tick.Inputs.Shots {
		f.saw("shooter", shot.By != 0)
	}
	for _, call := range tick.Calls {
		f.saw("call", call.Point)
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

func featuresOf(t *testing.T, recording []byte) features {
	seen, p, ticks := features{}, newPlayer(t, recording), tickReader(t, recording)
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
		for _, d := range stateOf(w).Declarations() {
			seen.saw("declared", d.Layout.Name)
		}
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
	return seen
}

func (f features) assertIn(t *testing.T, seen features) {
	for feature := range f {
		assert.True(t, seen[feature], "never seen: %s", feature)
	}
}

func TestTheVersionOneRecordingUsesEveryFeatureOfItsDay(t *testing.T) {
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
	want.assertIn(t, featuresOf(t, goldenRecording))
}

func TestTheVersionTwoRecordingUsesEveryFeatureSince(t *testing.T) {
	want := features{}
	span(want, "command", server.OpDeclare, server.OpRelease)
	span(want, "request", components.ActionSetLock, components.ActionCustom)
	span(want, "event", components.EventGranted, components.EventLockJammed)
	span(want, "reason", components.ReasonOutOfSight, components.ReasonListFull)
	want.saw("reason", store.FirstGameReason)
	want.saw("kind", world.Fixture)
	want.saw("shooter", true)
	for _, point := range []server.Point{server.PointHook, server.PointHandler, server.Point(world.AfterMoves)} {
		want.saw("call", point)
	}
	for _, name := range strings.Fields(`guests wrong_codes secret close_after relock_after clear_after interlock waiting pressable
		plate plate_state timer.door.close timer.lock.relock timer.door.clear timer.repair rate_limit.hit rate_limit.latchkey.grant`) {
		want.saw("declared", "latchkey."+name)
	}
	want.assertIn(t, featuresOf(t, golden(t, "v2.recording")))
}
