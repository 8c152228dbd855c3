package replica_test

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

func (g *game) watcherAt(z float64) *player {
	return g.connectBy(g.actor(world.Actor{At: world.Meters(0, 0, z)}), world.Connection{Protocol: 2, Actors: true})
}

func (p *player) hasActor(id world.ID) bool {
	_, held := p.Actor(id)
	return held
}

// marchers adds actors in a line away from the origin, and returns them with what moves them all a step.
func (g *game) marchers(count int) ([]world.ID, func()) {
	ids, at := make([]world.ID, count), make([]world.Vec, count)
	for i := range ids {
		at[i] = world.Vec{X: 250 * world.Meter / world.Length(count) * world.Length(i)}
		ids[i] = g.actor(world.Actor{ID: world.ID(1+i) * 100_003, At: at[i]})
	}
	return ids, func() {
		for i, id := range ids {
			at[i].Z += 90
			g.must(g.Place(id, at[i]))
		}
	}
}

func TestAMovingActorTakesSixBytesAndAStillOneNone(t *testing.T) {
	bytesWith := func(count int) int {
		g := newGame(t, world.Config{})
		_, march := g.marchers(count)
		p := g.watcherAt(-5)
		g.run(10)
		march()
		g.run(1)
		moving := len(p.sent[len(p.sent)-1])
		g.run(2)
		p.sent = nil
		g.run(100)
		assert.Len(t, p.sent, 4, "only heartbeats")
		return moving
	}
	assert.Equal(t, 100*6, bytesWith(130)-bytesWith(30))
}

func TestInACrowdTheNearAreToldOfMostAndNoneStarves(t *testing.T) {
	g := newGame(t, world.Config{})
	ids, march := g.marchers(600)
	door := g.door(0, -8)
	p := g.watcherAt(-5)
	g.run(50)
	updates, last := make([]int, len(ids)), make([]world.Length, len(ids))
	for tick := range 100 {
		if march(); tick == 50 {
			g.must(g.Open(door))
		}
		g.run(1)
		for i, id := range ids {
			if a, _ := p.Actor(id); a.At.Z != last[i] {
				updates[i], last[i] = updates[i]+1, a.At.Z
			}
		}
		if state, _ := p.Object(door); tick == 53 {
			assert.True(t, state.Open)
		}
	}
	assert.Greater(t, updates[0], 90)
	assert.GreaterOrEqual(t, slices.Min(updates), 10)

	g.run(20)
	for _, id := range ids {
		want, _ := g.Actor(id)
		got, _ := p.Actor(id)
		require.Equal(t, want.Body, got.Body)
	}
}

func TestAnActorBehindACornerArrivesBeforeItIsSeenAndNoSooner(t *testing.T) {
	for _, viewerWalks := range []bool{false, true} {
		for _, latency := range []int{0, 5, 10} {
			// One goes along the south side of a block, toward its corner at the origin. The other waits up its east side.
			g := newHardened(t)
			g.spawn(world.Object{Kind: world.Wall, At: world.Meters(-20, 0, 20), Size: world.Meters(40, 3, 40)})
			walking, waiting := world.Meters(-30, 0, -1), world.Meters(1, 0, 10)
			walker, waiter := g.actor(world.Actor{At: walking}), g.actor(world.Actor{At: waiting})
			viewer, other := waiter, walker
			if viewerWalks {
				viewer, other = walker, waiter
			}
			p := g.connectBy(viewer, world.Connection{Protocol: 2, Actors: true})
			p.weather.latency = latency
			for ; walking.X < -500; walking.X += 120 { // at 6 m/s, until a shoulder shows
				g.must(g.Place(walker, walking))
				if g.run(1); walking.X < -6*world.Meter {
					require.False(t, p.hasActor(other))
				}
			}
			require.True(t, p.hasActor(other), "%d ticks each way", latency)

			g.must(g.Place(walker, world.Meters(-30, 0, -1)))
			g.ticksUntil(60+latency, func() {
				a, _ := p.Actor(walker)
				require.True(t, viewerWalks || a.At.X > -5*world.Meter, "it is not followed out of sight")
			}, func() bool { return !p.hasActor(other) })
		}
	}
}

func TestAVehiclesOwnerIsHiddenFromOthers(t *testing.T) {
	g := newHardened(t)
	truck := g.actor(world.Actor{Class: world.Vehicle, At: world.Meters(0, 0, 20), Player: 7})
	p := g.watcherAt(0)
	var told wire.Actor
	p.onPacket = func(packet []byte) {
		var u wire.Update
		g.must(u.Decode(packet, p.epoch))
		if i := slices.IndexFunc(u.Actors, func(a wire.Actor) bool { return a.ID == truck }); i >= 0 {
			told = u.Actors[i]
		}
	}
	g.run(2)
	assert.True(t, told.Foreign && told.Player == 0, "%+v", told)
	g.must(g.SetCredentials(p.actor, world.Credentials{Player: 7}))
	g.run(2)
	assert.True(t, !told.Foreign && told.Player == 7, "%+v", told)
}

func TestStatisticsMeasureTheLink(t *testing.T) {
	g := newGame(t, world.Config{})
	ids := g.doors(50, 0, 2)
	lossy := g.join(1, -3)
	reliable := g.connectBy(lossy.actor, world.Connection{Protocol: 2, Actors: true, Reliable: true})
	lossy.weather, reliable.weather = weather{latency: 5, loss: 0.25}, weather{latency: 20}
	statsOf := func(p *player) world.ClientStats {
		stats, err := g.ClientStats(p.client)
		g.must(err)
		return stats
	}
	g.run(1)
	assert.InDelta(t, len(ids)-200, statsOf(lossy).Backlog, 100)
	assert.Equal(t, 1, statsOf(lossy).Unacknowledged)

	g.ticksUntil(1000, func() { g.flip(ids[0]) }, func() bool { return g.Tick() == 1000 })
	stats := statsOf(lossy)
	assert.InDelta(t, 200*time.Millisecond, stats.RoundTrip, float64(20*time.Millisecond))
	assert.InDelta(t, 0.25, stats.Loss, 0.08)
	assert.Equal(t, uint64(len(lossy.sent)), stats.PacketsSent)
	assert.Equal(t, uint64(len(slices.Concat(lossy.sent...))), stats.BytesSent)
	assert.Greater(t, stats.BytesReceived, 8*stats.PacketsReceived)
	assert.Less(t, stats.Backlog, 3)

	stats = statsOf(reliable)
	assert.InDelta(t, 800*time.Millisecond, stats.RoundTrip, float64(20*time.Millisecond))
	assert.Zero(t, stats.Loss)
	_, err := g.ClientStats(99)
	require.EqualError(t, err, "no client has id 99")
}

func TestTasksOnSeveralGoroutinesBuildThePacketsThatOneWould(t *testing.T) {
	play := func(goroutines int) (packets [][][]byte) {
		d := newDisclosure(t, 1)
		for range 8 {
			d.connect(d.actor(world.Actor{At: d.near(world.Vec{}, halfWorld)}), false)
		}
		var tasks []world.PacketTask
		for range goroutines {
			tasks = append(tasks, d.NewPacketTask())
		}
		packets = make([][][]byte, len(d.players))
		serve := func(task world.PacketTask, i int) (failed error) {
			p := d.players[i]
			reply, _ := p.AppendPacket(nil, 0)
			if len(reply) > 0 {
				failed = task.Receive(p.client, reply)
			}
			packet, err := task.AppendPacket(nil, p.client, 0)
			if len(packet) > 0 && len(packets[i])%7 > 0 {
				err = p.Receive(packet)
			}
			packets[i] = append(packets[i], packet)
			return errors.Join(failed, err)
		}
		for range 100 {
			d.stir()
			d.Step()
			d.stirMore() // the first task to run finds these unpublished
			var running sync.WaitGroup
			for first, task := range tasks {
				running.Go(func() {
					for i := first; i < len(d.players); i += goroutines {
						assert.NoError(t, serve(task, i))
					}
				})
			}
			running.Wait()
		}
		return packets
	}
	assert.Equal(t, play(1), play(3))
}

func TestActorsThatChangeFasterThanPacketsHoldStarveNoOthers(t *testing.T) {
	for _, link := range []weather{{}, {latency: 5, jitter: 2, loss: 0.2}} {
		g := newGame(t, world.Config{})
		points := must(world.Register[health](g.World, "health", world.VisibleToAll))
		var crowd []world.ID
		for i := range 100 {
			crowd = append(crowd, g.actor(world.Actor{At: world.Meters(float64(i), 0, 0)}))
		}
		walker := g.actor(world.Actor{})
		p := g.enter(world.Actor{})
		p.weather = link
		seen := must(replica.Bind[health](p.Replica, "health"))
		for tick := range 100 {
			for i, id := range crowd {
				g.must(points.Set(id, health{Points: int32(tick)}))
				g.must(g.Move(id, world.Meters(float64(i), 0, 0.01*float64(tick))))
			}
			g.must(g.Move(walker, world.Meters(0, 0, 0.1*float64(tick))))
			g.run(1)
		}
		require.Equal(t, p.actor, p.Self())
		shown, _ := p.Actor(walker)
		assert.Greater(t, shown.At.Z, 8*world.Meter)
		for _, id := range crowd {
			value, _ := seen.Get(id)
			require.Greater(t, value.Points, int32(60), "actor %d", id)
		}

		g.run(100)
		for _, id := range g.AppendActors(nil) {
			truth, _ := g.Actor(id)
			shown, _ := p.Actor(id)
			require.Equal(t, truth.Body, shown.Body)
		}
	}
}

func TestForgettingAVehicleThatTheServerSendsLeavesItsMountsInPlace(t *testing.T) {
	g := newGame(t, world.Config{})
	truck := g.actor(world.Actor{Class: world.Vehicle, At: world.Meters(9, 0, 0)})
	door := g.spawn(world.Object{Kind: world.Door, Mount: truck})
	p := g.watcherAt(0)
	g.run(5)
	g.must(p.PlaceVehicle(truck, world.Meters(8, 0, 0), 0))
	p.ForgetVehicle(truck)
	g.requireEqual(p, []world.ID{door})
}

func TestAClientHoldsItsOwnActorInAnyCrowd(t *testing.T) {
	g := newGame(t, world.Config{})
	for i := range wire.MaxActors + 1 {
		g.actor(world.Actor{At: world.Meters(float64(i%64), 0, float64(i/64))})
	}
	p := g.enter(world.Actor{})
	p.limit = wire.MaxPacket
	g.run(5)
	assert.Equal(t, p.actor, p.Self())
	assert.Len(t, p.AppendActors(nil), wire.MaxActors)
}
