package playground

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs/tabstest"
	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

func TestATabThatWatchesChangesNothingAndALateOneIsToldThePast(t *testing.T) {
	const scenario = `
ticks: 30
objects: [{id: lab, kind: slider, at: [0, 0, 0]}, {id: cell, kind: door, at: [5, 0, 0]}]
steps: [{tick: 2, do: open, target: cell}]`
	alone, err := tooling.Run(t.Context(), parse(t, scenario))
	require.NoError(t, err)
	g := start(t, scenario)
	tab, _ := g.open()
	tab.Say(`{"shoot": [0, 0, 0]}`)
	var log []view.Event
	for range 30 {
		require.NoError(t, g.Step())
		log = append(log, tabstest.NextJSON[news](tab).Events...)
	}
	assert.Equal(t, alone.Hash, g.world.Hash())
	assert.Equal(t, view.EventOfLine(tooling.End(30, alone.Hash)), log[len(log)-1])

	_, late := g.open()
	assert.Equal(t, log, late.Events)
	assert.True(t, late.Objects[1].Open)
}

func TestThePageWalksOnlyByPacketsAlsoAfterARestore(t *testing.T) {
	g := start(t, oneDoor+"\nsteps: [{tick: 3, do: restore}]")
	walker, witness := g.openAndJoin(), g.openAndJoin()
	g.until("the world is restored", func() bool { return walker.latest.Tick > 3 && walker.replica.Self() != 0 })
	g.until("the other's replica sees it walk", func() bool {
		require.NoError(t, walker.replica.Move(world.Meters(-0.1, 0, 0), 0))
		seen, _ := witness.replica.Actor(walker.you)
		return seen.At.X < -world.Meter
	})
	assert.Equal(t, view.Vec{}, witness.actors[walker.you].At, "no place travels beside the packets")

	g.abandon(walker)
	walker.Say(`{"walk": [1, 0]}`)
	assert.Contains(t, walker.Closing().Reason, "walks by its packets")
}

func TestABareSocketStillSpeaksProtocol1(t *testing.T) {
	assert.Equal(t, 1, start(t, oneDoor).enter().replica.Protocol())
}

func TestAPlayerCanJoinAfterAnotherHasBuilt(t *testing.T) {
	g := start(t, "blueprints: {board: {kind: sign}}")
	builder := g.openAndJoin()
	g.until("it has the blueprints", builder.replica.Ready)
	g.say(builder, `{"site": {"name": "board", "at": [900000, 0, 0]}}`)
	g.step()
	assert.Equal(t, "too_far", builder.latest.Site)

	_, err := builder.replica.Submit(world.Request{Action: world.ActionBuildBlueprint, Name: "board", At: world.Meters(0, 0, 2)})
	require.NoError(t, err)
	g.until("it is built", func() bool { return builder.latest.Names[2] == "sign 2" })
	assert.Contains(t, builder.latest.Menu, prompt{Target: 2, Action: "dismantle", Answer: "allowed"})
	stranger := g.openAndJoin()
	assert.Equal(t, world.ID(3), stranger.you)
	assert.False(t, slices.ContainsFunc(stranger.latest.Menu, func(p prompt) bool { return p.Answer != "not_owner" }))
	assert.Len(t, stranger.latest.Menu, 5)
}

func TestWhatAStepBuildsFromABlueprintHasTheStepsName(t *testing.T) {
	g := start(t, `
blueprints: {board: {kind: sign}}
actors: [{id: ada, at: [0, 0, 0], player: 1}]
steps: [{tick: 1, do: build_blueprint, actor: ada, blueprint: board, id: menu, at: [0, 0, 2]}]`)
	tab, _ := g.open()
	require.NoError(t, g.Step())
	n := tabstest.NextJSON[news](tab)
	assert.Equal(t, tooling.Names{2: "menu"}, n.Names)
	assert.Contains(t, n.Events[len(n.Events)-1].Sentence, "menu")
}

func TestAVisitorIsNoPlayerThatAStepMakesAGuest(t *testing.T) {
	g := start(t, `
objects: [{id: vault, kind: door, at: [0, 0, 0], locked: true, owner: 1}]
actors: [{id: ada, at: [0, 0, -2], player: 1}]
steps: [{tick: 1, do: grant, actor: ada, target: vault, player: 1001}]`)
	assert.Equal(t, world.PlayerID(1002), g.openAndJoin().me().Player)
}
