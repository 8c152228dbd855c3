package node_test

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/raid/bot"
	"example.com/raid/game"
	"example.com/raid/node"
	"example.com/raid/player"
	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/replaytest"
	"github.com/latchkey/latchkey/world"
)

// person is a player whom the test plays.
type person struct {
	*player.Player
	t      *testing.T
	others *[]*person
	goal   world.Vec // zero to stand
	events []world.Event
}

// until steps everyone until something is so.
func (p *person) until(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(90 * time.Second); !p.Playing() || !done(); time.Sleep(20 * time.Millisecond) {
		require.True(p.t, time.Now().Before(deadline), "waiting until %s: %v", what, p.Err())
		for _, q := range *p.others {
			q.events = append(q.events, q.Step()...)
			var step world.Vec
			if q.goal != (world.Vec{}) {
				step = q.goal.Sub(q.View.Me().At)
			}
			require.NoError(p.t, q.Walk(step))
		}
	}
}

// gets makes a request, again if it was too soon, and checks the answer.
func (p *person) gets(want world.Reason, ask func() error) {
	p.t.Helper()
	answer := world.ReasonRateLimited
	for answer == world.ReasonRateLimited || answer == world.ReasonCooldown || answer == world.ReasonTimedOut {
		later := time.Now().Add(100 * time.Millisecond)
		p.until("a moment has passed", func() bool { return time.Now().After(later) })
		p.events = nil
		require.NoError(p.t, ask())
		p.until("the answer comes", func() bool {
			i := slices.IndexFunc(p.events, func(e world.Event) bool { return e.Kind == world.EventAccepted || e.Kind == world.EventDenied })
			if i >= 0 {
				answer = p.events[i].Reason
			}
			return i >= 0
		})
	}
	require.Equal(p.t, want.String(), answer.String())
}

func (p *person) asks(want world.Reason, request world.Request) {
	p.t.Helper()
	p.gets(want, func() error { return p.Ask(request) })
}

func (p *person) walksTo(at world.Vec) {
	p.t.Helper()
	p.goal = at
	p.until("they arrive", func() bool { return p.View.Me().At == at })
	p.goal = world.Vec{}
	arrived := time.Now()
	p.until("the server agrees", func() bool { return time.Since(arrived) > 300*time.Millisecond })
}

func (p *person) builds(name string, at world.Vec, yaw world.Angle) world.ID {
	p.t.Helper()
	p.asks(world.Allowed, world.Request{Action: world.ActionBuildBlueprint, Name: name, At: at, Yaw: yaw})
	var id world.ID
	p.until("it stands", func() bool {
		for _, o := range p.Objects() {
			if o.At == at {
				id = o.ID
			}
		}
		return id != 0
	})
	return id
}

func (p *person) knows(id world.ID) bool {
	_, ok := p.View.Object(id)
	return ok
}

func TestAnAddressAtWhichNobodyCouldPlayIsRefused(t *testing.T) {
	data := filepath.Join(t.TempDir(), "data")
	_, err := node.Start(t.Context(), data, ":0")
	require.ErrorContains(t, err, "only on loopback")
	assert.NoDirExists(t, data)
}

func TestARaidWithARestartInTheMiddle(t *testing.T) {
	data := t.TempDir()
	server, err := node.Start(t.Context(), data, "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { _ = server.Close() }()
	var people []*person
	for _, id := range []world.PlayerID{game.Host, 3} {
		p, err := player.Join(server.Addr(), id)
		require.NoError(t, err)
		defer p.Close()
		people = append(people, &person{Player: p, t: t, others: &people})
	}
	host, friend := people[0], people[1]

	// The host walls itself in with a chest, behind a door with a code.
	room := game.Home(game.Host)
	host.until("both have joined", friend.Playing)
	host.walksTo(room.Centre().Sub(world.Meters(0.3, 0, 0)))
	for _, side := range []game.Side{game.North, game.West, game.South} {
		at, yaw := room.Edge(side)
		host.builds("wall", at, yaw)
	}
	at, yaw := room.Edge(game.East)
	door, chest := host.builds("door", at, yaw), host.builds("chest", room.Centre(), 0)
	sign := host.builds("sign", room.Centre().Add(world.Meters(0, 0, 0.6)), 0)
	host.asks(world.Allowed, world.Request{Action: world.ActionWrite, Target: sign, Text: "Mine"})
	host.asks(world.Allowed, world.Request{Action: world.ActionChangeCode, Target: door, NewCode: "4417"})
	host.gets(world.Allowed, func() error { return host.Carry(chest, true) })
	const loot = game.StartingScrap - 3*5 - 15 - 10 - 2

	// Outside, the chest is a secret and the door is locked, until the friend has the code.
	open := world.Request{Action: world.ActionToggle, Target: door, Open: true}
	friend.walksTo(room.Beside(game.East).Beside(game.East).Centre())
	assert.False(t, friend.knows(chest))
	friend.asks(world.ReasonLocked, open)
	friend.asks(world.ReasonWrongCode, world.Request{Action: world.ActionEnterCode, Target: door, Code: "0000"})
	friend.asks(world.Allowed, world.Request{Action: world.ActionEnterCode, Target: door, Code: "4417"})

	require.NoError(t, server.Close())
	server, err = node.Start(t.Context(), data, server.Addr())
	require.NoError(t, err)
	host.events, friend.events = nil, nil
	appeared := func(e world.Event) bool { return e.Kind == world.EventAppeared && e.Target == door }
	host.until("both are back, to the base and the loot", func() bool {
		return slices.ContainsFunc(host.events, appeared) && slices.ContainsFunc(friend.events, appeared) && host.Scrap(chest) == loot
	})
	written, _ := host.View.Object(sign)
	assert.Equal(t, "Mine", written.Text)
	friend.asks(world.Allowed, open)
	assert.True(t, slices.ContainsFunc(friend.events, func(e world.Event) bool { return e.Kind == world.EventDoorOpened && e.Predicted }))
	friend.until("the chest is in sight", func() bool { return friend.Scrap(chest) == loot })

	// The door shuts itself, and the bot breaks it.
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error, 1)
	go func() { stopped <- bot.Run(ctx, server.Addr(), 0) }()
	host.until("the bot has the loot", func() bool { return !host.knows(door) && host.Scrap(chest) == 0 })
	stop()
	require.NoError(t, <-stopped)

	history, err := cluster.OpenHistory(t.Context(), cluster.Stretch{Data: data, World: node.World})
	require.NoError(t, err)
	defer history.Close()
	var breakers []world.PlayerID
	for e, err := range history.Events(t.Context()) {
		if require.NoError(t, err); e.Kind == world.EventRemoved && e.Target == door {
			breakers = append(breakers, e.ByPlayer)
		}
	}
	assert.Equal(t, []world.PlayerID{game.Bot}, breakers)
	var recording bytes.Buffer
	require.NoError(t, history.Export(&recording))
	require.NoError(t, replay.Verify(t.Context(), bytes.NewReader(recording.Bytes())))
	replaytest.Rerun(t, recording.Bytes(), func(w *world.World) error {
		_, err := game.SetUp(w)
		return err
	})
}
