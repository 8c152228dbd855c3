package cluster_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/cluster"
	"github.com/latchkey/latchkey/cluster/client"
	"github.com/latchkey/latchkey/world"
)

type purse struct{ Coins int32 }

func purses(t *testing.T, w *cluster.World) *world.Component[purse] {
	c, err := world.Register[purse](w.World, "purse", world.VisibleToAll)
	assert.NoError(t, err)
	return c
}

func TestAPlayerTravelsWithTheirComponentsAndTheirToken(t *testing.T) {
	r := newRig(t)
	n := r.start(cluster.Config{Key: secret}, "east", "west")
	token := bearing(tokenFor(t, cluster.Player{ID: 7, Keys: []string{"brass"}}, "east"))
	p := connect(t, token, n).ready()
	var nowhere, once, twice error
	r.in("east", func(w *cluster.World) {
		assert.NoError(t, purses(t, w).Set(p.Actor(), purse{30}))
		assert.NoError(t, w.SetCredentials(p.Actor(), world.Credentials{Player: 7, Keys: []string{"brass", "iron"}}))
		nowhere = w.Travel(p.Actor(), "north", world.Vec{})
		once = w.Travel(p.Actor(), "west", world.Meters(2, 0, 0))
		twice = w.Travel(p.Actor(), "west", world.Vec{})
	})
	require.ErrorContains(t, nowhere, `no other world named "north"`)
	require.NoError(t, once)
	require.ErrorIs(t, twice, world.ReasonUnknownActor)
	p.until("the client has followed", func() bool { return p.World() == "west" }).Close()
	require.NoError(t, n.Close())

	again := connect(t, token, r.start(cluster.Config{Key: secret})).ready()
	assert.Equal(t, "west", again.World())
	r.in("east", func(w *cluster.World) { assert.Empty(t, w.AppendActors(nil)) })
	r.in("west", func(w *cluster.World) {
		assert.Equal(t, []world.ID{again.Actor()}, w.AppendActors(nil))
		a, _ := w.Actor(again.Actor())
		coins, _ := purses(t, w).Get(a.ID)
		assert.Equal(t, []any{world.Meters(2, 0, 0), []string{"brass", "iron"}, purse{30}}, []any{a.At, a.Keys, coins})
	})
}

func TestATravellerWhoseReceiptIsLostArrivesOnce(t *testing.T) {
	r := newRig(t)
	arrivals := make(chan string, 8)
	loseReceipt := sync.OnceFunc(func() { r.limit("east", 1) })
	r.game = func(*cluster.World) cluster.Game {
		return cluster.Game{Arrive: func(_ world.ID, from string) {
			loseReceipt()
			arrivals <- from
		}}
	}
	send := func(w *cluster.World) {
		actor, err := w.AddActor(world.Actor{Class: world.NPC})
		assert.NoError(t, err)
		assert.NoError(t, w.Travel(actor, "west", world.Vec{}))
	}
	n := r.start(cluster.Config{}, "east", "west")
	r.in("east", send)
	assert.Equal(t, "east", <-arrivals)
	r.in("west", func(*cluster.World) {})
	require.NoError(t, n.Close())

	r.limit("east", -1)
	r.start(cluster.Config{})
	r.in("east", send)
	assert.Equal(t, "east", <-arrivals)
	r.in("west", func(w *cluster.World) { assert.Len(t, w.AppendActors(nil), 2) })
	r.in("east", func(w *cluster.World) { assert.Empty(t, w.AppendActors(nil)) })
	assert.Empty(t, arrivals)
}

func TestATravellerWhoCannotEnterComesBack(t *testing.T) {
	r := newRig(t)
	back := make(chan world.ActorState, 1)
	r.game = func(w *cluster.World) cluster.Game {
		if w.Name() == "west" {
			_, err := world.Register[struct{ Coins bool }](w.World, "purse", world.VisibleToAll)
			assert.NoError(t, err)
		}
		return cluster.Game{Arrive: func(actor world.ID, from string) {
			assert.Equal(t, "west", from)
			a, _ := w.Actor(actor)
			back <- a
		}}
	}
	r.start(cluster.Config{}, "east", "west")
	r.in("east", func(w *cluster.World) {
		actor, err := w.AddActor(world.Actor{At: world.Meters(5, 0, 0), With: []world.Value{purses(t, w).Value(purse{1})}})
		assert.NoError(t, err)
		assert.NoError(t, w.Kill(actor))
		assert.NoError(t, w.Travel(actor, "west", world.Vec{}))
	})
	a := <-back
	assert.Equal(t, world.Meters(5, 0, 0), a.At)
	assert.True(t, a.Dead)
}

func TestAPlayerTravelsFromAHandlerAndFromSetup(t *testing.T) {
	r := newRig(t)
	var portal *world.RequestType[purse]
	var evacuate atomic.Bool
	r.game = func(w *cluster.World) cluster.Game {
		if w.Name() == "east" {
			portal, _ = world.Handle(w.World, "portal", world.Admission{}, func(actor, _ world.ID, _ purse) world.Reason {
				assert.NoError(t, w.Travel(actor, "west", world.Vec{}))
				return world.Allowed
			})
		} else if evacuate.Load() {
			assert.NoError(t, w.Travel(w.AppendActors(nil)[0], "east", world.Vec{}))
		}
		return cluster.Game{Leave: func(world.ID) { t.Error("a traveller has not left the game") }}
	}
	n := r.start(cluster.Config{}, "east", "west")
	p := connect(t, client.Config{Guest: 7, World: "east"}, n).ready()
	r.in("east", func(w *cluster.World) { assert.NoError(t, w.Submit(p.Actor(), must(portal.Request(door, purse{})))) })
	p.until("the client has followed", func() bool { return p.World() == "west" }).Close()
	r.in("east", func(w *cluster.World) {
		_, err := w.ClientStats(1)
		assert.Error(t, err, "the world has let go of the client")
	})
	require.NoError(t, n.Close())

	evacuate.Store(true)
	again := connect(t, client.Config{Guest: 7, World: "west"}, r.start(cluster.Config{})).ready()
	assert.Equal(t, "east", again.World())
}

func TestEveryTokenOfAPlayerLeadsToWhereTheyAre(t *testing.T) {
	r := newRig(t)
	r.game = func(w *cluster.World) cluster.Game {
		return cluster.Game{Leave: func(actor world.ID) { assert.NoError(t, w.Remove(actor)) }}
	}
	n := r.start(cluster.Config{Key: secret}, "east", "north", "west")
	enter := func(name string) *player {
		return connect(t, bearing(tokenFor(t, cluster.Player{ID: 7}, name)), n).ready()
	}
	for _, name := range []string{"east", "north"} {
		p := enter(name)
		r.in(name, func(w *cluster.World) { assert.NoError(t, w.Travel(p.Actor(), "west", world.Vec{})) })
		p.until("the client has followed", func() bool { return p.World() == "west" }).Close()
	}
	assert.Equal(t, "west", enter("east").World())
	r.in("west", func(w *cluster.World) { assert.Len(t, w.AppendActors(nil), 1) })
}

func TestAVehicleTravelsOnlyWithNothingMounted(t *testing.T) {
	r := newRig(t)
	r.start(cluster.Config{}, "east", "west")
	var laden error
	r.in("east", func(w *cluster.World) {
		truck := must(w.AddActor(world.Actor{Class: world.Vehicle, At: world.Meters(20, 0, 0)}))
		plate := must(w.Spawn(world.Object{Kind: world.Sign, Mount: truck}))
		laden = w.Travel(truck, "west", world.Vec{})
		assert.NoError(t, w.Remove(plate))
		assert.NoError(t, w.Travel(truck, "west", world.Vec{}))
	})
	require.ErrorContains(t, laden, "what is mounted on it")
}
