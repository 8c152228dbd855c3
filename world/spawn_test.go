package world_test

import (
	"log/slog"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

func TestLoadingIsSilentAndGivesDoorsAtRest(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door, Open: true}, world.Object{ID: back, Kind: world.Door, At: m(5, 0, 0)}).
		add(world.Actor{ID: alice, At: m(-0.5, 0, 1)}).watchAll()
	assert.Zero(t, s.Tick())
	assert.Equal(t, world.ObjectState{ID: front, Kind: world.Door, Size: m(1.2, 2.4, 0.2), Open: true, Colliders: true, Progress: 1}, s.object(front))
	assert.Equal(t, world.ObjectState{ID: back, Kind: world.Door, At: m(5, 0, 0), Size: m(1.2, 2.4, 0.2), Barrier: true, Colliders: true}, s.object(back))
	assert.Equal(t, world.Allowed, s.Can(alice, closing(front)))
	s.through(50).saw()
}

func TestASpawnInheritsNothingFromTheSlotItReuses(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door, Locked: true, Key: "k", Code: "c"}).add(world.Actor{ID: alice, At: outside()})
	s.ok(s.Bolt(front, true))
	s.through(4).saw("1 bolted front", "1 door_opened front by bolt")
	s.watchAll().ok(s.Remove(front))
	s.spawn(world.Object{ID: back, Kind: world.Door})
	assert.Equal(t, newScene(t, world.Object{ID: back, Kind: world.Door}).object(back), s.object(back))
	assert.Equal(t, world.Allowed, s.Can(alice, opening(back)))
	assert.Equal(t, world.ReasonUnknownTarget, s.Can(alice, opening(front)))
	s.through(100).saw("5 removed front", "5 spawned back")
}

func TestObjectsAndActorsShareIDsThatAreNeverReused(t *testing.T) {
	s := newScene(t, world.Object{ID: 2, Kind: world.Sign}, world.Object{ID: 7, Kind: world.Sign}).add(world.Actor{ID: 4})
	s.ok(s.Remove(2), s.Remove(4))
	for _, id := range []world.ID{2, 4, 7} {
		s.rejectsObject("used already", world.Object{ID: id, Kind: world.Sign})
		s.rejectsActor("used already", world.Actor{ID: id})
	}
	ids, err := s.Load(world.Object{Kind: world.Sign}, world.Object{Kind: world.Sign}, world.Object{ID: 3, Kind: world.Sign})
	s.ok(err)
	assert.Equal(t, []world.ID{1, 5, 3}, ids)
	s.add(world.Actor{}, world.Actor{}, world.Actor{ID: math.MaxUint32}, world.Actor{})
	assert.Equal(t, []world.ID{1, 3, 5, 7}, s.AppendObjects(nil))
	assert.Equal(t, []world.ID{6, 8, 9, math.MaxUint32}, s.AppendActors(nil))
}

func TestLoadAddsAllOrNothing(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Slider})
	good := world.Object{ID: back, Kind: world.Slider, Link: front, Trigger: &world.Trigger{Tags: []string{"staff"}}}
	for cause, bad := range map[string]world.Object{
		"no kind": {}, "given twice": good, "size": {Kind: world.Door, Size: m(-1, 1, 1)},
		"names no object": {Kind: world.Switch, Targets: []world.ID{nobody}}, "same state": {Kind: world.Door, Open: true, Link: back},
	} {
		s.rejects(cause, func() error {
			ids, err := s.Load(good, bad, world.Object{Kind: world.Sign})
			var refused *world.LoadError
			require.ErrorAs(t, err, &refused)
			assert.Equal(t, 1, refused.Index)
			assert.Empty(t, ids)
			return err
		})
	}
	assert.Empty(t, s.UnusedTags())
	s.spawn(good)
}

func TestTheWorldSharesNoSliceWithTheHost(t *testing.T) {
	names, targets := []string{"staff"}, []world.ID{front}
	s := newScene(t,
		world.Object{ID: front, Kind: world.Slider, Trigger: &world.Trigger{Tags: names}}, world.Object{Kind: world.Switch, Targets: targets},
	).add(world.Actor{ID: alice, At: inside(), Keys: names, Tags: names})
	names[0], targets[0] = "changed", nobody
	s.actor(alice).Keys[0], s.actor(alice).Tags[0] = "changed", "changed"
	s.through(1).saw("1 door_opened front by trigger")
	assert.Equal(t, []string{"staff"}, s.actor(alice).Keys)
}

func TestInputsOfAnActorRemovedBeforeTheTickAreDropped(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door}).add(world.Actor{ID: alice, At: outside()})
	s.ok(s.Move(alice, inside()), s.Toggle(alice, front, true), s.Remove(alice))
	s.through(1).saw("1 removed alice", "1 denied front alice: unknown_actor")
}

func TestStatsCountWhatThereIs(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Slider}, world.Object{Kind: world.Sign}).add(world.Actor{ID: alice, At: outside()})
	s.ok(s.Open(front), s.Move(alice, outside()), s.Shoot(inside(), outside()), s.Toggle(alice, front, true))
	assert.Equal(t, world.Stats{Objects: 2, Actors: 1, Timers: 2, Queued: 3}, s.Stats())
	assert.Equal(t, world.Stats{Objects: 2, Actors: 1}, s.through(300).Stats())
}

func TestTraceLogsOneDoorsDecisions(t *testing.T) {
	var log strings.Builder
	plain := &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey || a.Key == slog.LevelKey {
			return slog.Attr{}
		}
		return a
	}}
	logger := slog.New(slog.NewTextHandler(&log, plain))
	s := newScene(t, world.Object{ID: front, Kind: world.Slider, Swing: world.Instant}, world.Object{ID: back, Kind: world.Door, At: m(9, 0, 0)}).
		add(world.Actor{ID: alice, At: m(-1.2, 0, 0)})
	hash := s.Hash()
	require.ErrorIs(t, s.Trace(nobody, logger), world.ReasonUnknownTarget)
	s.ok(s.Trace(front, logger))
	assert.Equal(t, hash, s.Hash())

	s.ok(s.Open(back), s.Toggle(alice, front, true))
	s.at(2).ok(s.Remove(alice))
	s.at(3).ok(s.Trace(front, nil))
	s.through(100)
	assert.Equal(t, `msg=denied side=server target=1 tick=1 actor=10 reason=automatic
msg=occupants side=server target=1 tick=1 count=1 bolted=false
msg=door_opened side=server target=1 tick=1 cause=trigger
msg=noise side=server target=1 tick=1
msg=barrier_off side=server target=1 tick=1
msg=leaves_held side=server target=1 tick=1
msg=colliders_off side=server target=1 tick=1
msg=occupants side=server target=1 tick=2 count=0 bolted=false
msg=close_timer side=server target=1 tick=2 running=true closes_at=40
`, log.String())
}
