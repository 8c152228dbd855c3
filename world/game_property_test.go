package world_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

// meddler is a game whose systems and handler give random commands from every point of the tick.
type meddler struct {
	*scene
	health *world.Component[health]
	hit    *world.RequestType[hit]
}

func newMeddler(s *scene) *meddler {
	g := &meddler{scene: s, health: register[health](s, "health")}
	g.hit = must(world.Handle(s.World, "hit", world.Admission{Lock: true}, func(_, _ world.ID, h hit) world.Reason {
		g.meddle(uint64(h.Damage))
		return world.Reason(h.Damage % 3)
	}))
	for stage := world.BeforeMoves; stage <= world.AfterTriggers; stage++ {
		s.ok(s.AddSystem(world.System{
			Name: stage.String(), Stage: stage, On: []world.EventKind{world.EventDoorOpened, world.EventBarrierOn, world.EventDenied},
			Run: func(due []world.ID, events []world.Event) { g.meddle(s.Hash() + uint64(len(fmt.Sprint(due, events)))) },
		}))
	}
	return g
}

// anything returns an object, an actor other than alice, or an id that names neither.
func (g *meddler) anything(dice *rand.Rand) world.ID {
	ids := slices.DeleteFunc(g.AppendActors(g.AppendObjects([]world.ID{nobody})), func(id world.ID) bool { return id == alice })
	return ids[dice.IntN(len(ids))]
}

// meddle gives one command, which may well be refused.
func (g *meddler) meddle(seed uint64) {
	dice := rand.New(rand.NewPCG(seed, 0))
	id, delay := g.anything(dice), time.Duration(dice.IntN(4))*40*time.Millisecond
	door := world.Object{Kind: world.Door, At: m(float64(dice.IntN(8)-4), 0, 0), Owner: world.PlayerID(dice.IntN(2)), Interlock: "a", ClearAfter: delay, RelockAfter: delay}
	commands := []func() error{
		func() error { return g.Open(id) },
		func() error { return g.Close(id) },
		func() error { return g.Lock(id) },
		func() error { return g.Unlock(id) },
		func() error { return g.Remove(id) },
		func() error { return g.Grant(id, 5) },
		func() error { return g.Transfer(id, door.Owner, 0) },
		func() error { return g.health.Set(id, health{Cause: strings.Repeat("x", dice.IntN(200))}) },
		func() error { return g.health.Remove(id) },
		func() error { return g.After(id, (world.BeforeMoves + world.Stage(dice.IntN(4))).String(), delay) },
		func() error { return g.Bolt(id, delay == 0) },
		func() error { return g.Unbolt(id) },
		func() error { return g.Revoke(id, 5) },
		func() error { return g.ChangeCode(id, "1") },
		func() error { return g.SetSecret(id, delay > 0) },
		func() error { return g.Press(id) },
		func() error { return g.Release(id) },
		func() error { return g.Kill(id) },
		func() error { return g.Revive(id) },
		func() error { return g.SetCredentials(id, world.Credentials{Player: door.Owner, Admin: delay == 0}) },
		func() error { return errorOf(g.AddActor(world.Actor{Class: world.Class(dice.IntN(4)), At: door.At})) },
		func() error { return errorOf(g.Spawn(world.Object{Kind: world.Storage, At: door.At, Mount: id})) },
		func() error { return errorOf(g.Spawn(world.Object{Kind: world.Storage, At: door.At})) },
		func() error { return errorOf(g.Load(world.Object{Kind: world.Slider, At: door.At, Open: delay == 0})) },
		func() error {
			return errorOf(g.Spawn(world.Object{Kind: world.Switch, At: door.At, Targets: []world.ID{id}, Trigger: &world.Trigger{}}))
		},
		func() error {
			twin, _ := g.Definition(id)
			twin.ID, twin.Link, twin.Interlock = 0, id, ""
			return errorOf(g.Spawn(twin))
		},
		func() error { return g.Can(alice, opening(id)) },
		func() error {
			return g.SetRules([]*world.Rules{world.DefaultRules(), world.HardenedRules()}[door.Owner])
		},
		func() error { door.CloseAfter = delay; return errorOf(g.Spawn(door)) },
		func() error { door.Trigger = &world.Trigger{MaxOpen: delay}; return errorOf(g.Spawn(door)) },
	}
	_ = commands[dice.IntN(len(commands))]()
}

func TestWhateverAGamesCodeDoesSurvivesARestoreAndAReplay(t *testing.T) {
	for seed := range uint64(4) {
		dice := rand.New(rand.NewPCG(seed, 1))
		var file bytes.Buffer
		g := newMeddler(hardenedScene(t))
		recorder := must(replay.Record(&file, g.World, replay.Options{KeyframeTicks: 25}))
		for range 60 {
			g.meddle(dice.Uint64())
			_, _ = g.Move(g.anything(dice), m(float64(dice.IntN(8)-4), 0, 1)), g.Submit(g.anything(dice), taking(g.anything(dice)))
			g.ok(g.Move(alice, m(float64(dice.IntN(8)-4), 0, -1)), g.Submit(alice, must(g.hit.Request(g.anything(dice), hit{dice.Int32()}))))
			twin := newMeddler(g.restored())
			require.Equal(t, fmt.Sprint(g.step(), g.Hash()), fmt.Sprint(twin.step(), twin.Hash()), "seed %d, tick %d", seed, g.Tick())
		}
		g.ok(recorder.Close(), replay.Verify(t.Context(), bytes.NewReader(file.Bytes())))
	}
}
