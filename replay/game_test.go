package replay_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

// The ids of a game's first actors and objects.
const (
	truck  world.ID = 1
	people world.ID = 9 // the last actor
	front  world.ID = 10
	lab    world.ID = 14
	safe   world.ID = 21
	panel  world.ID = 23
	things world.ID = 26 // the last object
)

// game plays a crowded yard at random, and the same way for the same seed on every machine.
type game struct {
	*world.World
	tb      testing.TB
	random  *rand.Rand
	created []world.ID
}

func stateOf(w *world.World) *server.State { return (*server.Handle)(w).State() }

func newGame(tb testing.TB, seed uint64) *game {
	w, err := world.New(world.Config{TickRate: 10})
	require.NoError(tb, err)
	return newGameIn(tb, w, seed)
}

func newGameIn(tb testing.TB, w *world.World, seed uint64) *game {
	g := &game{World: w, tb: tb, random: rand.New(rand.NewPCG(seed, 0))}
	g.SetHooks(world.Hooks{
		Toggle:      func(world.Attempt) bool { return !g.oneIn(6) },
		OpenStorage: func(world.Attempt) bool { return !g.oneIn(6) },
		Write:       func(a world.Attempt) (string, bool) { return pick(g, a.Text, "<i>censored</i>"), !g.oneIn(4) },
	})
	g.add(world.Actor{Class: world.Vehicle, At: world.Meters(9, 0, 9)})
	g.add(world.Actor{Class: world.NPC, Tags: []string{"staff"}})
	g.add(world.Actor{Class: world.Prop})
	for player := range world.PlayerID(6) {
		g.add(world.Actor{At: g.spot(), Player: player, Admin: player == 5, Keys: []string{"iron"}[:player%2]})
	}
	_, err := g.Load(yard()...)
	require.NoError(tb, err)
	return g
}

func yard() []world.Object {
	at, yaw := world.Meters, world.Degrees
	return []world.Object{
		{ID: front, Kind: world.Door, Yaw: yaw(17.3)},
		{ID: 11, Kind: world.Shutter, At: at(-4, 1, 2), Yaw: yaw(-101), Locked: true, Owner: 2, Key: "iron"},
		{ID: 12, Kind: world.Gate, At: at(5, 0, -5), Yaw: yaw(45), Double: true},
		{ID: 13, Kind: world.Hatch, At: at(3, 0, 4), Yaw: yaw(200.5)},
		{ID: lab, Kind: world.Slider, At: at(-6, 0, -6), Yaw: yaw(33)},
		{ID: 15, Kind: world.Door, At: at(0, 0, 8), Trigger: &world.Trigger{Tags: []string{"staff", "stuff"}}},
		{ID: 16, Kind: world.Door, At: at(7, 0, 0)},
		{ID: 17, Kind: world.Door, At: at(8.3, 0, 0), Yaw: yaw(180), Link: 16},
		{ID: 18, Kind: world.Wall, At: at(-2, 0, -3), Yaw: yaw(71.9), Size: at(9, 3, 0.3)},
		{ID: 19, Kind: world.Sign, At: at(1, 1, 1), Text: "Welcome"},
		{ID: 20, Kind: world.Note, At: at(1, 1, 2)},
		{ID: safe, Kind: world.Storage, At: at(2, 0, 2), Locked: true, Owner: 1, Code: "0451"},
		{ID: 22, Kind: world.Mannequin, At: at(-1, 0, 5)},
		{ID: panel, Kind: world.Switch, At: at(-8, 4, 3), Targets: []world.ID{front, lab}},
		{ID: 24, Kind: world.Door, Mount: truck, At: at(0, 0, 2.2), Yaw: yaw(3)},
		{ID: 25, Kind: world.Storage, Mount: truck},
		{ID: things, Kind: world.Slider, Mount: truck, At: at(1.2, 0, 0), Yaw: yaw(90)},
	}
}

func pick[T any](g *game, from ...T) T { return from[g.random.IntN(len(from))] }

func (g *game) oneIn(n int) bool { return g.random.IntN(n) == 0 }

func (g *game) between(least, most world.ID) world.ID {
	return least + world.ID(g.random.Uint32N(uint32(most-least+1)))
}

func (g *game) spot() world.Vec {
	along := func() world.Length { return world.Length(g.random.Int32N(20_001) - 10_000) }
	return world.Vec{X: along(), Z: along()}
}

func (g *game) yaw() world.Angle { return world.Angle(g.random.Int32N(1 << 16)) }

// allow lets a refusal by rule pass, and no other error.
func (g *game) allow(err error) {
	if _, refused := errors.AsType[world.Reason](err); !refused {
		require.NoError(g.tb, err)
	}
}

func (g *game) add(a world.Actor) world.ID {
	id, err := g.AddActor(a)
	require.NoError(g.tb, err)
	return id
}

func (g *game) keep(id world.ID, err error) {
	g.allow(err)
	g.created = append(g.created, id)
}

// play runs so many ticks.
func (g *game) play(ticks int) {
	for range ticks {
		g.give()
		g.Step()
	}
}

// give submits a tick's worth of inputs.
func (g *game) give() {
	for actor := truck; actor <= people; actor++ {
		if a, _ := g.Actor(actor); g.oneIn(3) {
			g.allow(g.Move(actor, a.At.Add(world.Vec{X: (g.spot().X - a.At.X) / 3, Z: (g.spot().Z - a.At.Z) / 3})))
		}
	}
	for range 3 {
		g.request()
	}
	g.command()
}

func (g *game) request() {
	r := world.Request{
		Action: pick(g, world.ActionToggle, world.ActionToggle, world.ActionWrite, world.ActionOpenStorage, world.ActionCloseStorage, world.ActionDress),
		Target: g.between(front, things+1), Open: g.oneIn(2), Code: pick(g, "", "0451", "1234", "9999"),
		Text:   pick(g, "Shop", "<b>Ünï</b>", " ", "a\x00b", strings.Repeat("long", 60), strings.Repeat("a\n", 11), "<b>open"),
		Outfit: world.Outfit{Items: [7]uint32{g.random.Uint32()}, Pose: 3},
	}
	switch {
	case r.Action == world.ActionToggle || g.oneIn(10):
	case r.Action == world.ActionWrite:
		r.Target = g.between(19, 20)
	case r.Action == world.ActionDress:
		r.Target = 22
	default:
		r.Target = pick(g, safe, safe, 25)
	}
	g.allow(g.Submit(g.between(3, people+1), r))
}

func (g *game) command() {
	door, thing, actor := g.between(front, 17), g.between(front, things), g.between(2, people)
	blueprint := world.Object{Kind: pick(g, world.Door, world.Gate, world.Slider, world.Sign), At: g.spot(), Yaw: g.yaw()}
	pick(g,
		func() { g.allow(g.Open(door)) },
		func() { g.allow(g.Close(door)) },
		func() { g.allow(pick(g, g.Lock, g.Unlock, g.Unlock)(door)) },
		func() { g.allow(pick(g, g.Arm, g.Arm, g.Disarm)(panel)) },
		func() { g.allow(pick(g, g.Kill, g.Revive, g.Revive, g.Revive)(actor)) },
		func() { g.allow(g.Bolt(door, g.oneIn(2))) },
		func() {
			g.allow(errors.Join(g.Unbolt(door), g.Unbolt(g.between(front, 17)), g.Unbolt(g.between(front, 17))))
		},
		func() { g.allow(g.Transfer(thing, world.PlayerID(actor), 7)) },
		func() { g.allow(pick(g, g.SetKey, g.SetCode, g.SetText)(thing, pick(g, "iron", "0451"))) },
		func() {
			g.allow(g.SetCredentials(actor, world.Credentials{Group: pick[world.GroupID](g, 0, 7), Tags: []string{"staff"}}))
		},
		func() { g.allow(g.Place(actor, pick(g, g.spot(), g.spot(), world.Vec{}, world.Meters(40, 0, 0)))) },
		func() { g.allow(g.Turn(truck, g.yaw())) },
		func() { g.allow(g.Shoot(g.spot(), pick(g, g.spot(), world.Meters(-8, 4.2, 3)))) },
		func() { g.keep(g.Build(actor, blueprint)) },
		func() { g.keep(g.Spawn(blueprint)) },
		g.addStray, g.removeOldest, g.removeOldest, g.removeOldest, g.removeOldest,
	)()
}

// addStray uses an id out of sequence, which must be remembered once it is gone.
func (g *game) addStray() {
	id := 1_000_000 + 2*world.ID(g.Tick())
	if stateOf(g.World).IDUsed(id) {
		return
	}
	if g.oneIn(2) {
		g.keep(g.add(world.Actor{ID: id, At: g.spot()}), nil)
		g.allow(g.Move(id, g.spot()))
		return
	}
	_, err := g.Load(world.Object{ID: id, Kind: world.Door, At: g.spot(), Open: true, Trigger: &world.Trigger{}})
	g.keep(id, err)
}

func (g *game) removeOldest() {
	if len(g.created) > 0 {
		g.allow(g.Remove(g.created[0]))
		g.created = g.created[1:]
	}
}

// recorded returns a recording of whatever play does to a world.
func recorded(tb testing.TB, w *world.World, options replay.Options, play func()) []byte {
	var file bytes.Buffer
	recorder, err := replay.Record(&file, w, options)
	require.NoError(tb, err)
	play()
	require.NoError(tb, recorder.Close())
	return file.Bytes()
}

func snapshot(tb testing.TB, w *world.World) []byte {
	var file bytes.Buffer
	require.NoError(tb, replay.Snapshot(&file, w))
	return file.Bytes()
}

func newPlayer(tb testing.TB, file []byte) *replay.Player {
	p, err := replay.NewPlayer(bytes.NewReader(file))
	require.NoError(tb, err)
	return p
}

func verify(tb testing.TB, file []byte) error {
	return replay.Verify(tb.Context(), bytes.NewReader(file))
}

func restore(file []byte) error {
	_, err := replay.Restore(bytes.NewReader(file))
	return err
}
