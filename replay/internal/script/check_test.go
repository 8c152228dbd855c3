package script_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

func check(t *testing.T, checks string) []script.Failure {
	s := parse(t, cast+"steps: [{tick: 1, do: join, actor: guest}]\n"+checks)
	server, client := journal.Source{Names: s.Names}, journal.Source{Names: s.Names, Client: 2}
	return s.Check([]journal.Line{
		server.Event(world.Event{Tick: 1, Kind: world.EventDenied, Target: 1, Actor: 2, Reason: world.ReasonLocked}),
		server.Event(world.Event{Tick: 5, Kind: world.EventNoise, Target: 1, Radius: 8 * world.Meter}),
		server.Event(world.Event{Tick: 9, Kind: world.EventNoise, Target: 1, Radius: 8 * world.Meter}),
		client.Event(world.Event{Tick: 9, Kind: world.EventBolted, Target: 1}),
		server.Object(9, world.ObjectState{ID: 1, Kind: world.Door, Owner: 76561190000000001, Progress: 1 - 0.6}),
		journal.End(20, 0xab),
	})
}

func TestWhatAPatternMatches(t *testing.T) {
	for pattern, holds := range map[string]bool{
		"{event: noise, radius: 8.0}":                    true,
		"{event: noise, count: 2}":                       true,
		"{event: noise, count: 1}":                       false,
		"{event: noise, count: {min: 3}}":                false,
		"{event: spawned, count: 0}":                     true,
		"{event: noise, tick: {min: 5, max: 5}}":         true,
		"{event: noise, tick: {min: 6, max: 8}}":         false,
		"{event: bolted}":                                false,
		"{event: bolted, client: guest, immediate: no}":  true,
		"{event: noise, client: guest}":                  false,
		"{owner: 76561190000000001}":                     true,
		"{owner: 76561190000000002}":                     false,
		"{owner: {min: 76561190000000002}}":              false,
		"{progress: 0.4, open: false, known: true}":      true,
		"{event: denied, open: false}":                   false,
		"{tick: {min: 10}}":                              false,
		"{event: end, tick: 20, hash: 00000000000000AB}": true,
	} {
		assert.Equal(t, holds, len(check(t, "expect: ["+pattern+"]")) == 0, pattern)
	}
}

func TestAFailureShowsItsPlaceAndEvidence(t *testing.T) {
	failures := check(t, "expect: [{tick: 8, event: noise}]\nnever: [{reason: locked}]")
	require.Len(t, failures, 2)
	assert.Equal(t, `s.yaml:4: expected {tick: 8, event: noise}, but no event matches
    nearest: {tick: 9, event: noise, target: front, radius: 8}
    nearest: {tick: 5, event: noise, target: front, radius: 8}`, failures[0].String())
	assert.Equal(t, `s.yaml:5: expected never {reason: locked}, but 1 event matches
    matched: {tick: 1, event: denied, target: front, actor: guest, reason: locked}`, failures[1].String())
}
