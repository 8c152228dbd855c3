package replica_test

import (
	"bytes"
	"log/slog"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

func TestAReplicaAnswersAsTheServerThroughAHeldSwing(t *testing.T) {
	rules := world.DefaultRules()
	rules.BarrierMargin, rules.BarrierThickness, rules.ActorRadius, rules.Swing = 300, 700, 450, rules.Swing/2
	g := newGame(t, world.Config{TickRate: 30, Rules: rules})
	door := g.door(0, 0)
	bystander := g.actor(world.Actor{At: world.Meters(-0.5, 0, 1)})
	me := world.Actor{At: world.Meters(0.2, 0, -3)}
	p := g.connect(g.actor(me), false)
	g.settle()
	from, to := world.Meters(0.8, 1, -2), world.Meters(-1, 1, 2)
	for tick := range 60 {
		switch tick {
		case 2, 30, 35:
			g.flip(door)
		case 50:
			g.must(g.Place(bystander, world.Meters(9, 0, 9)))
		}
		g.run(1)
		g.requireEqual(p, []world.ID{door})
		assert.InDelta(t, g.Progress(door, 0.3), p.Progress(door, 0.3), 0)
		answer := func(hit world.Hit, err error) world.Hit {
			require.NoError(t, err)
			return hit
		}
		assert.Equal(t, answer(g.Cast(from, to)), answer(p.Cast(from, to)))
		assert.Equal(t, answer(g.CanMove(p.actor, to)), answer(p.CanMove(me, to)))
		if state, _ := p.Object(door); tick == 25 || tick == 59 {
			assert.Equal(t, tick == 59, state.Colliders)
		}
	}
}

func TestCanChecksWhatAClientKnows(t *testing.T) {
	rules := world.DefaultRules()
	rules.Reach = 10 * world.Meter
	g := newGame(t, world.Config{Rules: rules})
	locked := g.spawn(world.Object{Kind: world.Door, Locked: true, Owner: 1, Group: 2, Key: "brass", Code: "1"})
	slider, bolted := g.spawn(world.Object{Kind: world.Slider}), g.spawn(world.Object{Kind: world.Door, Bolted: true})
	chest := g.spawn(world.Object{Kind: world.Storage, Locked: true})
	p := g.join(0, -9)
	g.settle()
	for _, test := range []struct {
		actor   world.Actor
		request world.Request
		want    world.Reason
	}{
		{world.Actor{}, toggle(99, true), world.ReasonTooFar},
		{world.Actor{At: world.Meters(0, 10.001, 0), Admin: true}, toggle(locked, true), world.ReasonTooFar},
		{world.Actor{At: world.Meters(math.NaN(), 0, 0)}, toggle(locked, true), world.ReasonTooFar},
		{world.Actor{}, write(locked, ""), world.ReasonWrongKind},
		{world.Actor{}, toggle(slider, true), world.ReasonAutomatic},
		{world.Actor{}, toggle(locked, false), world.ReasonNoChange},
		{world.Actor{Admin: true}, toggle(bolted, true), world.ReasonBolted},
		{world.Actor{Player: 2, Group: 1}, world.Request{Action: world.ActionToggle, Target: locked, Open: true, Code: "1"}, world.ReasonLocked},
		{world.Actor{Player: 1}, toggle(locked, true), world.Allowed},
		{world.Actor{Group: 2}, toggle(locked, true), world.Allowed},
		{world.Actor{Keys: []string{"brass"}}, toggle(locked, true), world.Allowed},
		{world.Actor{At: world.Meters(0, 10, 0), Admin: true}, toggle(locked, true), world.Allowed},
		{world.Actor{}, world.Request{Action: world.ActionOpenStorage, Target: chest}, world.ReasonLocked},
		{world.Actor{}, world.Request{Action: world.ActionCloseStorage, Target: chest}, world.Allowed},
	} {
		assert.Equal(t, test.want, p.Can(test.actor, test.request), "%+v", test)
	}
}

func TestAReplicaLearnsThatTheWorldIsSingleplayer(t *testing.T) {
	g := newGame(t, world.Config{Singleplayer: true})
	door := g.spawn(world.Object{Kind: world.Door, Locked: true})
	p := g.join(0, -3)
	g.settle()
	assert.Equal(t, world.Allowed, p.Can(world.Actor{}, toggle(door, true)))
	assert.Equal(t, world.ReasonLocked, p.Can(world.Actor{Class: world.NPC}, toggle(door, true)))
}

func TestAMountedDoorIsNowhereUntilItsVehicleIsPlaced(t *testing.T) {
	g := newGame(t, world.Config{})
	truck := g.actor(world.Actor{Class: world.Vehicle, At: world.Meters(5, 0, 5), Yaw: world.Degrees(30)})
	door := g.spawn(world.Object{Kind: world.Door, Mount: truck, At: world.Meters(0, 0, 2)})
	p := g.join(0, 0)
	g.settle()
	requireNowhere := func() {
		edge := world.Vec{X: world.MaxCoordinate, Y: world.MaxCoordinate, Z: world.MaxCoordinate}
		solids, err := p.AppendSolids(nil, world.Vec{}.Sub(edge), edge)
		require.NoError(t, err)
		assert.Empty(t, solids)
		_, found := p.Nearest(world.Vec{}, math.MaxInt32)
		assert.False(t, found)
		state, held := p.Object(door)
		assert.True(t, held)
		assert.Zero(t, state.At)
	}
	requireNowhere()
	require.ErrorContains(t, p.PlaceVehicle(truck, world.Vec{}, world.Degrees(math.NaN())), "yaw is NaN")
	require.NoError(t, p.PlaceVehicle(truck, world.Meters(5, 0, 5), world.Degrees(30)-4*world.QuarterTurn))
	g.requireEqual(p, []world.ID{door})
	p.ForgetVehicle(truck)
	requireNowhere()
}

type censor struct{}

func (censor) Mask(text string) string { return strings.ReplaceAll(text, "darn", "****") }

func TestDisplayTextIsEachClientsChoice(t *testing.T) {
	const text = "<b>darn</b> it"
	plain, err := replica.New(replica.Config{})
	require.NoError(t, err)
	assert.Equal(t, text, plain.Display(text))
	prim, err := replica.New(replica.Config{Filter: censor{}})
	require.NoError(t, err)
	assert.Equal(t, "<b>****</b> it", prim.Display(text))
	assert.Equal(t, []replica.Span{{Text: "****", Bold: true}, {Text: " it"}}, prim.Spans(text))
}

func TestATraceFollowsOneObjectInAndOutOfView(t *testing.T) {
	g := newGame(t, world.Config{})
	door, other := g.door(0, 0), g.door(5, 0)
	p := g.join(0, -3)
	var log bytes.Buffer
	require.NoError(t, p.Trace(door, slog.New(slog.NewTextHandler(&log, nil))))
	g.run(1)
	g.must(g.Open(other))
	g.must(g.Lock(door))
	g.run(1)
	require.NoError(t, p.Trace(door, nil))
	g.must(g.Open(door))
	g.run(1)
	assert.Regexp(t, `^.*msg=appeared side=client target=1 tick=1 immediate=true
.*msg=door_closed side=client target=1 tick=1 immediate=true
.*msg=locked side=client target=1 tick=2
$`, log.String())
}

func TestAReplicaThatHasHeardNothingIsEmptyAndCanAsk(t *testing.T) {
	r, err := replica.New(replica.Config{})
	require.NoError(t, err)
	to := world.Meters(1, 0, 1)
	hit, err := r.CanMove(world.Actor{}, to)
	require.NoError(t, err)
	assert.Equal(t, world.Hit{At: to}, hit)
	assert.Empty(t, r.AppendObjects(nil))
	assert.Equal(t, world.ReasonTooFar, r.Can(world.Actor{}, toggle(1, true)))

	request, err := r.Submit(toggle(1, true))
	require.NoError(t, err)
	packet, err := r.AppendPacket(nil, 0)
	require.NoError(t, err)
	assert.NotEmpty(t, packet)
	for range 49 {
		require.Empty(t, r.Step())
	}
	assert.Equal(t, []world.Event{{Tick: 50, Kind: world.EventDenied, Target: 1, Request: request, Reason: world.ReasonTimedOut}}, r.Step())
}
