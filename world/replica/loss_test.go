package replica_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// blackout does something while a player's link loses everything, for some ticks.
func (g *game) blackout(p *player, ticks int, each func()) {
	p.weather.loss = 1
	for range ticks {
		each()
		g.run(1)
	}
	p.weather.loss = 0
}

func (g *game) flip(door world.ID) {
	if state, _ := g.Object(door); state.Open {
		g.must(g.Close(door))
	} else {
		g.must(g.Open(door))
	}
}

func TestALostChangeIsRepairedThoughNothingFollows(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.door(0, 0)
	p := g.join(0, -3)
	g.settle()
	g.blackout(p, 1, func() { g.flip(door) })
	g.run(10)
	assert.Equal(t, []string{"door_opened 1"}, p.told())
	g.requireEqual(p, []world.ID{door}) // in mid-swing
	g.run(500)
	assert.Len(t, p.sent, 2)
}

func TestALostViewIsRepairedThoughNothingFollows(t *testing.T) {
	g := newGame(t, world.Config{})
	g.door(0, 0)
	p := g.join(0, -3)
	g.settle()
	g.blackout(p, 1, func() { g.must(g.Remove(p.actor)) })
	g.run(20)
	assert.Equal(t, []string{"vanished 1"}, p.told())
}

func TestAToggleIsOneUpdateOnASlowLinkToo(t *testing.T) {
	for _, latency := range []int{2, 10, 60} {
		g := newGame(t, world.Config{})
		door := g.door(0, 0)
		p := g.join(0, -3)
		p.weather.latency = latency
		for range 4 { // for the server to learn the round trip
			g.flip(door)
			g.run(300)
		}
		p.sent = nil
		g.flip(door)
		g.run(300)
		assert.Len(t, p.sent, 1, "%d ticks each way", latency)
	}
}

func TestChangesThatCancelOutEmitNothing(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.door(0, 0)
	p := g.join(0, -3)
	g.settle()
	g.blackout(p, 2, func() { g.flip(door) })
	g.blackout(p, 1, func() { g.must(g.Lock(door)) })
	g.blackout(p, 1, func() { g.must(g.Unlock(door)) })
	g.run(50)
	assert.Empty(t, p.told())
}

func TestAfterALongBlackoutOnlyTheDifferenceIsTold(t *testing.T) {
	for name, packets := range map[string]int{"all is lost": 1, "the host sends nothing": 0} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, world.Config{})
			ids := g.doors(20, 0, 10)
			p := g.join(5, 5)
			g.settle()
			p.packets = packets
			g.must(g.Remove(ids[0]))
			g.must(g.Open(ids[1]))
			g.blackout(p, 400, func() {
				for _, id := range ids[200:] {
					g.flip(id)
				}
			})
			g.blackout(p, 30, func() {})
			p.packets = 1
			g.run(100)
			assert.ElementsMatch(t, []string{"vanished 1", "door_opened 2"}, p.told())
			g.requireEqual(p, ids[1:])
		})
	}
}

func TestOldPacketsInAnyOrderChangeNothing(t *testing.T) {
	g := newGame(t, world.Config{})
	door, rubble := g.door(0, 0), g.door(5, 0)
	p := g.join(0, -3)
	for _, do := range []func() error{
		func() error { return g.Open(door) },
		func() error { return g.Place(p.actor, world.Meters(3000, 0, 0)) },
		func() error { return g.Place(p.actor, world.Meters(0, 0, -3)) },
		func() error { return g.Remove(rubble) },
		func() error { return g.Close(door) },
	} {
		g.must(do())
		g.run(30)
	}
	for _, packet := range slices.Backward(p.sent) {
		require.NoError(t, p.Receive(packet))
	}
	assert.Empty(t, p.Step())
	g.requireEqual(p, []world.ID{door})
}

func TestASilentClientIsProbedAFewTimesASecond(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.door(0, 0)
	p := g.join(0, -3)
	g.blackout(p, 1000, func() {})
	p.sent = nil
	g.blackout(p, 600, func() {})
	assert.InDelta(t, 45, len(p.sent), 5)
	g.run(15)
	g.requireEqual(p, []world.ID{door})
}

func TestAJoinOverAVeryBadLinkEnds(t *testing.T) {
	g := newGame(t, world.Config{})
	ids := g.doors(60, 0, 2) // all in one region
	p := g.join(1, -3)
	p.weather = weather{loss: 0.5, duplicate: 0.2, latency: 5, jitter: 5}
	g.run(400)
	g.requireEqual(p, ids)
	assert.Equal(t, len(ids), count(p.events, world.EventAppeared))
}

func TestAReliableLinkCarriesNoAcks(t *testing.T) {
	g := newGame(t, world.Config{})
	ids := g.doors(100, 0, 2) // more packets than may be unacknowledged
	p := g.connect(g.actor(world.Actor{At: world.Meters(1, 0, -3)}), true)
	p.packets, p.weather.latency = 1000, 1000
	g.run(1001)
	g.requireEqual(p, ids)
	assert.Empty(t, p.up.parcels)
	assert.Empty(t, p.down.parcels)
}

func TestEndsThatDisagreeOnReliableSaySo(t *testing.T) {
	g := newGame(t, world.Config{})
	p := g.join(0, 0)
	g.run(1)
	other, err := replica.New(replica.Config{Epoch: p.epoch, Reliable: true})
	require.NoError(t, err)
	require.ErrorContains(t, other.Receive(p.sent[0]), "the server has Reliable false")
}

func TestAReplicaResynchronisesWithARestartedServer(t *testing.T) {
	old := newGame(t, world.Config{})
	old.spawn(world.Object{Kind: world.Door, Open: true})
	p := old.join(0, -3)
	old.run(500)
	p.told()
	pending := p.submit(t, toggle(1, false))
	staleReply, err := p.AppendPacket(nil, 0)
	require.NoError(t, err)

	g := newGame(t, world.Config{TickRate: 20})
	g.spawn(world.Object{Kind: world.Sign, Text: "New"})
	require.ErrorContains(t, p.Reconnect(world.Connection{Epoch: p.epoch}), "that of the old connection")
	connection := world.Connection{Epoch: 99}
	p.client, err = g.Connect(g.actor(world.Actor{}), connection)
	require.NoError(t, err)
	require.NoError(t, p.Reconnect(connection))
	require.ErrorIs(t, p.Receive(p.sent[0]), world.ErrEpoch)
	require.ErrorIs(t, g.Receive(p.client, staleReply), world.ErrEpoch)

	g.players = []*player{p}
	g.run(1)
	assert.Equal(t, []string{"vanished 1", "denied 1 timed_out", "appeared 1!", "sign_written 1 New!"}, p.told())
	assert.Equal(t, world.Tick(1), p.Tick())
	assert.Equal(t, 20, p.TickRate())
	assert.NotEqual(t, pending, p.submit(t, write(1, "Newer")))
	g.run(2)
	assert.Equal(t, []string{"sign_written 1 Newer", "accepted 1"}, p.told())
}

func TestABadPacketChangesNothingAtEitherEnd(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.door(0, 0)
	p := g.join(0, -3)
	update, err := g.AppendPacket(nil, p.client, 0)
	require.NoError(t, err)
	for n := range update {
		require.ErrorContains(t, p.Receive(update[:n]), "cut short")
	}
	assert.Empty(t, p.Step())
	assert.Empty(t, p.AppendObjects(nil))

	require.NoError(t, p.Receive(update))
	p.submit(t, toggle(door, true))
	p.submit(t, write(door, "text"))
	reply, err := p.AppendPacket(nil, 0)
	require.NoError(t, err)
	for n := range reply {
		require.ErrorContains(t, g.Receive(p.client, reply[:n]), "cut short")
	}
	require.ErrorContains(t, g.Receive(p.client, append([]byte{0x82}, reply[1:]...)), "another protocol version")
	other, err := g.Connect(p.actor, world.Connection{Epoch: p.epoch})
	require.NoError(t, err)
	require.ErrorContains(t, g.Receive(other, reply), "acknowledges packet 1, and only 0 were sent")
	assert.Zero(t, g.Stats().Queued)
}

func TestMisuseIsRefusedByName(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.door(0, 0)
	p := g.join(0, -3)
	_, err := g.Connect(door, world.Connection{})
	require.ErrorIs(t, err, world.ReasonUnknownActor)
	for _, limit := range []int{-1, 1, 799} {
		_, err = g.AppendPacket(nil, p.client, limit)
		require.ErrorContains(t, err, "the least is 800")
	}
	_, err = p.AppendPacket(nil, 511)
	require.ErrorContains(t, err, "the least is 512")

	g.SetHooks(world.Hooks{Toggle: func(world.Attempt) bool {
		_, err = g.AppendPacket(nil, p.client, 0)
		return true
	}})
	g.must(g.Toggle(p.actor, door, true))
	g.run(1)
	require.ErrorContains(t, err, "a hook may read the world but not change it")

	require.NoError(t, g.Disconnect(p.client))
	kept, err := g.AppendPacket([]byte("kept"), p.client, 0)
	assert.Equal(t, "kept", string(kept))
	for _, err := range []error{err, g.Receive(p.client, nil), g.Disconnect(p.client)} {
		require.EqualError(t, err, "no client has id 1")
	}
	assert.Zero(t, g.Stats().Clients+g.Stats().Regions)
}
