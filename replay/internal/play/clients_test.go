package play_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/internal/play"
)

func TestRareSmallPacketsSpreadAJoinOut(t *testing.T) {
	passes(t, doors(1000)+`
ticks: 500
actors: [{id: ada, at: [0, 0, -3]}]
steps: [{tick: 1, do: join, actor: ada, interval: 0.2, max_bytes: 800}]
expect:
  - {client: ada, tick: {max: 10}, event: appeared, count: {min: 1, max: 200}}
  - {client: ada, event: appeared, count: 1000}
never: [{client: ada, tick: {min: 2, max: 10}}]`)
}

func TestAReliableLinkKeepsItsOrderThroughJitterAndARestore(t *testing.T) {
	passes(t, doors(1000)+`
ticks: 200
actors: [{id: ada, at: [0, 0, -3]}]
steps:
  - {tick: 1, do: join, actor: ada, reliable: true, jitter: 0.5}
  - {tick: 100, do: restore}
expect: [{client: ada, event: appeared, count: 2000}]`)
}

func TestAJoinSpeaksProtocol2AndKnowsNoActorsUnlessAsked(t *testing.T) {
	r, err := play.New(parse(t, `
actors: [{id: new}, {id: old}, {id: nosy}]
steps:
  - {tick: 1, do: join, actor: new}
  - {tick: 1, do: join, actor: old, protocol: 1}
  - {tick: 1, do: join, actor: nosy, actors: true}`))
	require.NoError(t, err)
	stepTo(t, r, 5)
	for i, want := range []struct{ protocol, actors int }{{2, 0}, {1, 0}, {2, 3}} {
		view := r.Clients()[i].Replica
		assert.Equal(t, want.protocol, view.Protocol())
		assert.Len(t, view.AppendActors(nil), want.actors)
	}
}

func TestAClientWalksOnceItKnowsItsPlaceAndUntilItLeaves(t *testing.T) {
	passes(t, `
actors: [{id: ada}]
steps:
  - {tick: 1, do: join, actor: ada, speed_limit: 5, latency: 0.3}
  - {tick: 2, do: walk, actor: ada, to: [3, 0, 4], remote: true}
  - {tick: 200, do: probe, target: ada}
  - {tick: 201, do: walk, actor: ada, to: [3, 0, 90], remote: true}
  - {tick: 300, do: leave, actor: ada}
  - {tick: 400, do: probe, target: ada}
expect: [{tick: 200, x: 3, z: 4}, {tick: 400, z: {min: 9, max: 12}}]`)
}

func TestANewRequestCanBeMadeBeforeTheClientHasHeardAnything(t *testing.T) {
	passes(t, `
objects: [{id: front, kind: door, owner: 1}]
actors: [{id: ada, player: 1, at: [0, 0, -3]}]
steps:
  - {tick: 1, do: join, actor: ada, latency: 0.1}
  - {tick: 1, do: set_lock, actor: ada, target: front, locked: true, remote: true}
expect: [{event: locked}, {client: ada, event: accepted}]`)
}
