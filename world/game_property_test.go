package world_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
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

// meddle gives one command, which may well be refused.
func (g *meddler) meddle(seed uint64) {
	dice := rand.New(rand.NewPCG(seed, 0))
	objects := append(g.AppendObjects(nil), nobody)
	id, delay := objects[dice.IntN(len(objects))], time.Duration(dice.IntN(4))*40*time.Millisecond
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
		for range 150 {
			g.meddle(dice.Uint64())
			objects := append(g.AppendObjects(nil), nobody)
			g.ok(g.Move(alice, m(float64(dice.IntN(8)-4), 0, -1)), g.Submit(alice, must(g.hit.Request(objects[dice.IntN(len(objects))], hit{dice.Int32()}))))
			twin := newMeddler(g.restored())
			require.Equal(t, fmt.Sprint(g.step(), g.Hash()), fmt.Sprint(twin.step(), twin.Hash()), "seed %d, tick %d", seed, g.Tick())
		}
		g.ok(recorder.Close(), replay.Verify(t.Context(), bytes.NewReader(file.Bytes())))
	}
}
