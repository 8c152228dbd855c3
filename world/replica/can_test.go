package replica_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// base is a yard of objects with every sort of lock, and walls that hide some from others.
func (g *game) base(random *rand.Rand) (ids []world.ID) {
	kinds := []world.Kind{world.Door, world.Door, world.Slider, world.Sign, world.Storage, world.Fixture, world.Switch, world.Wall}
	for range 40 {
		o := world.Object{Kind: kinds[random.IntN(len(kinds))], At: somewhere(random), Yaw: world.Angle(random.IntN(1 << 16))}
		switch o.Kind {
		case world.Wall:
			o.Size = world.Meters(3, 3, 0.2)
		case world.Switch:
			o.Pressable = random.IntN(2) == 0
		default:
			o.Locked, o.Owner, o.Group = random.IntN(2) == 0, world.PlayerID(random.IntN(3)), world.GroupID(random.IntN(3))
			o.Key, o.Code = []string{"", "brass"}[random.IntN(2)], []string{"", "0451"}[random.IntN(2)]
		}
		id := g.spawn(o)
		if ids = append(ids, id); o.Kind.Usable() && random.IntN(3) == 0 {
			g.must(g.Grant(id, world.PlayerID(1+random.IntN(3))))
		}
	}
	g.must(g.SetBlueprints(
		world.Blueprint{Name: "door", Object: world.Object{Kind: world.Door, Double: true}},
		world.Blueprint{Name: "wall", Object: world.Object{Kind: world.Wall, Size: world.Meters(2, 3, 0.2)}},
	))
	return ids
}

func somewhere(random *rand.Rand) world.Vec {
	return world.Meters(random.Float64()*18-9, 0, random.Float64()*18-9)
}

func TestCanAgreesWithTheServerUnderTheHardenedRules(t *testing.T) {
	actions := []world.Action{
		world.ActionToggle, world.ActionOpenStorage, world.ActionSetLock, world.ActionChangeCode, world.ActionGrant,
		world.ActionRevoke, world.ActionDismantle, world.ActionEnterCode, world.ActionPress,
	}
	met := map[world.Reason]bool{}
	for seed := range uint64(12) {
		g, random := newGame(t, world.Config{Rules: world.HardenedRules()}), rand.New(rand.NewPCG(seed, 0))
		ids := g.base(random)
		me := world.Actor{At: somewhere(random), Player: world.PlayerID(1 + seed%3), Group: world.GroupID(seed / 3 % 2), Admin: seed == 0}
		if seed%4 == 1 {
			me.Keys = []string{"brass"}
		}
		p := g.connectBy(g.actor(me), world.Connection{Protocol: 2, Actors: seed%2 == 0})
		g.run(60)
		for _, id := range ids {
			_, held := p.Object(id)
			for _, action := range actions {
				request := world.Request{Action: action, Target: id, Open: true, Locked: true, Player: 2, NewCode: "1"}
				want, got := g.Can(p.actor, request), p.Can(me, request)
				if met[got] = true; held && want != world.ReasonObstructed && want != world.ReasonCooldown {
					require.Equal(t, want, got, "seed %d, %v of %d", seed, action, id)
				} else if !held {
					require.NotEqual(t, world.Allowed, want)
				}
			}
		}
		want, _ := g.NearestFor(p.actor)
		got, _ := p.NearestFor(me)
		require.Equal(t, want, got)

		for i := range 100 {
			build := world.Request{Action: world.ActionBuildBlueprint, Name: p.Blueprints()[i%2].Name, At: somewhere(random), Yaw: world.Angle(i * 999)}
			want, got := g.Can(p.actor, build), p.CanBuild(me, build.Name, build.At, build.Yaw)
			secretInTheWay := want == world.ReasonBlocked && got == world.Allowed && slices.ContainsFunc(ids, func(id world.ID) bool {
				o, _ := g.Object(id)
				_, held := p.Object(id)
				gap := o.At.Sub(build.At)
				return !held && max(gap.X, -gap.X, gap.Z, -gap.Z) < 1500
			})
			if met[got] = true; !secretInTheWay {
				require.Equal(t, want, got, "seed %d, %+v", seed, build)
			}
		}
	}
	for _, reason := range []world.Reason{
		world.Allowed, world.ReasonOutOfSight, world.ReasonLocked, world.ReasonNotOwner, world.ReasonNoChange,
		world.ReasonClaimed, world.ReasonBlocked, world.ReasonObstructed,
	} {
		assert.True(t, met[reason], reason)
	}
}

func TestCanKnowsAnInterlockWhoseOwnerItIsTold(t *testing.T) {
	g := newGame(t, world.Config{Rules: world.HardenedRules()})
	airlock := func(x float64, owner world.PlayerID, open bool) world.ID {
		return g.spawn(world.Object{Kind: world.Door, At: world.Meters(x, 0, 0), Interlock: "airlock", Owner: owner, Open: open})
	}
	outer, inner, neighbours := airlock(-2, 7, true), airlock(0, 7, false), airlock(2, 8, false)
	owner, stranger := g.enter(world.Actor{Player: 7, At: world.Meters(0, 0, -3)}), g.enter(world.Actor{Player: 9, At: world.Meters(0, 0, -3)})
	g.settle()
	assert.Equal(t, world.ReasonInterlocked, owner.Can(owner.Me(), toggle(inner, true)))
	assert.Equal(t, world.Allowed, owner.Can(owner.Me(), toggle(neighbours, true)))
	assert.Equal(t, world.Allowed, stranger.Can(stranger.Me(), toggle(neighbours, true)), "hidden owners are not one owner")

	g.must(g.Close(outer))
	for range 30 {
		g.run(1)
		require.Equal(t, g.Can(owner.actor, toggle(inner, true)), owner.Can(owner.Me(), toggle(inner, true)), g.Tick())
	}
	assert.Equal(t, world.Allowed, owner.Can(owner.Me(), toggle(inner, true)))
}

func TestCanKnowsDeathGuestsAndOthersVehicles(t *testing.T) {
	g := newGame(t, world.Config{Rules: world.HardenedRules()})
	door := g.spawn(world.Object{Kind: world.Door, Locked: true, Owner: 7, Code: "0451"})
	g.must(g.SetBlueprints(world.Blueprint{Name: "sign", Object: world.Object{Kind: world.Sign}}))
	truck := g.actor(world.Actor{Class: world.Vehicle, Player: 7, At: world.Meters(0, 0, -8)})
	owner, visitor := g.enter(world.Actor{Player: 7, At: world.Meters(2, 0, -3)}), g.enter(world.Actor{Player: 9, At: world.Meters(0, 0, -3)})
	g.run(30)
	mount := world.Request{Action: world.ActionBuildBlueprint, Name: "sign", Target: truck, At: world.Meters(0, 1, 2.3)}
	assert.Equal(t, world.Allowed, owner.Can(owner.Me(), mount))
	assert.Equal(t, world.ReasonClaimed, visitor.Can(visitor.Me(), mount))

	assert.Equal(t, world.ReasonLocked, visitor.Can(visitor.Me(), toggle(door, true)))
	visitor.submit(t, world.Request{Action: world.ActionEnterCode, Target: door, Code: "0451"})
	g.run(5)
	assert.Equal(t, world.Allowed, visitor.Can(visitor.Me(), toggle(door, true)))
	assert.Equal(t, []world.PlayerID{9}, owner.AppendGuests(nil, door))
	assert.Empty(t, visitor.AppendGuests(nil, door))

	g.must(g.Kill(visitor.actor))
	g.run(2)
	assert.Equal(t, world.ReasonDead, visitor.Can(visitor.Me(), toggle(door, true)))
}

func TestCanCallsWrongKindWhatSubmitRefuses(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.spawn(world.Object{Kind: world.Door, Owner: 7})
	g.must(g.SetBlueprints(world.Blueprint{Name: "sign", Object: world.Object{Kind: world.Sign}}))
	me := world.Actor{Player: 7, At: world.Meters(0, 0, -2)}
	p, old := g.enter(me), g.connect(g.actor(me), false)
	g.settle()
	for _, request := range []world.Request{
		{Action: world.ActionGrant, Target: door},
		{Action: world.ActionChangeCode, Target: door, NewCode: "\xff"},
		{Action: world.ActionBuildBlueprint, Name: "sign", At: world.Meters(3, 0, 0), Yaw: world.Degrees(math.NaN())},
		{Action: world.ActionCustom, Name: "unheard_of"},
	} {
		_, err := p.Submit(request)
		require.Error(t, err)
		assert.Equal(t, world.ReasonWrongKind, g.Can(p.actor, request))
		assert.Equal(t, world.ReasonWrongKind, p.Can(me, request), request.Action)
	}
	dismantle := world.Request{Action: world.ActionDismantle, Target: door}
	assert.Equal(t, []world.Reason{world.Allowed, world.ReasonWrongKind}, []world.Reason{p.Can(me, dismantle), old.Can(me, dismantle)})
	_, err := must(replica.BindRequest[struct{}](old.Replica, "wave")).Request(0, struct{}{})
	require.ErrorContains(t, err, "needs protocol 2")
}

func TestTheOwnActorIsInTheWayWhereTheGameSaysItIs(t *testing.T) {
	for _, actors := range []bool{false, true} {
		g := newGame(t, world.Config{})
		g.must(g.SetBlueprints(world.Blueprint{Name: "post", Object: world.Object{Kind: world.Wall, Size: world.Meters(1, 2, 1)}}))
		door := g.door(0, 0)
		p := g.connectBy(g.actor(world.Actor{}), world.Connection{Protocol: 2, Actors: actors})
		g.run(5)
		me := p.Me()
		me.At = world.Meters(0, 0, -4)
		assert.Equal(t, world.ReasonObstructed, p.CanBuild(me, "post", me.At, 0))
		must(p.Predict(me, toggle(door, true)))
		assert.Positive(t, p.Progress(door, 0.5))
		assert.Zero(t, p.Me().At)
	}
}
