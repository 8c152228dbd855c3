package soak

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/timer"
	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/replay/soak/internal/audit"
	"github.com/latchkey/latchkey/world"
)

// inState plants a fault in the world's internals, at the start of every Step.
func inState(fault func(*server.State)) audit.Meddler {
	return func(s *server.State, _ []*play.Client) { fault(s) }
}

// inRules changes them behind the referee's back.
func inRules(fault func(*store.Rules)) audit.Meddler {
	return inState(func(s *server.State) {
		before := s.Rules
		if fault(&s.Rules); s.Rules != before {
			s.Relay.Reconfigure()
		}
	})
}

func inDoors(fault func(*server.State, store.Object)) audit.Meddler {
	return inState(func(s *server.State) {
		for _, id := range s.AppendObjectIDs(nil) {
			if o, _ := s.Object(id); o.Kind().IsDoor() {
				fault(s, o)
			}
		}
	})
}

func inMoves(fault func(*server.Move)) audit.Meddler {
	return inState(func(s *server.State) {
		for i := range s.Inputs.Moves {
			if s.Inputs.Moves[i].Motion == server.Sweep {
				fault(&s.Inputs.Moves[i])
			}
		}
	})
}

// afterRestore knows a restored state by its new store.
func afterRestore(fault func(*server.State)) audit.Meddler {
	stores := map[*server.State]*store.Store{}
	return inState(func(s *server.State) {
		if last, known := stores[s]; known && last != s.Store {
			fault(s)
		}
		stores[s] = s.Store
	})
}

// forgetChanges is a store's observer that tells clients of no change to an object.
type forgetChanges struct{ store.Observer }

func (forgetChanges) Changing(store.Object) {}

type plantedFault struct {
	name      string
	invariant string
	detail    string
	meddle    audit.Meddler
}

func faultsOfTheWorld() []plantedFault {
	return []plantedFault{
		{"a tampered input", "authority", "", inState(func(s *server.State) {
			for i := range s.Inputs.Requests {
				s.Inputs.Requests[i].Open = !s.Inputs.Requests[i].Open
			}
		})},
		{"a dropped close timer", "triggers", `open "true", not "false"`, inState(func(s *server.State) { s.CloseTimers = timer.Queue{} })},
		{"a dropped leaf timer", "colliders", `colliders "false", not "true"`, inState(func(s *server.State) { s.LeafChecks = timer.Queue{} })},
		{"a barrier left off", "seal", "passes through it", inState(func(s *server.State) { s.Rules.Barrier.Margin = -world.Meter })},
		{"a barrier that is not reported", "seal", "lacks an event", inDoors(func(_ *server.State, o store.Object) {
			o.TouchHidden()
			o.Collider().ReportedBarrier = o.HasBarrier()
		})},
		{"leaves that do not wait", "colliders", `colliders "true", not "false"`, inDoors(func(s *server.State, o store.Object) {
			if o.Animation().EndsAt == s.Now() {
				o.Touch()
				o.Collider().Leaves, s.Unreported = true, append(s.Unreported, o.ID())
			}
		})},
		{"a lock that lets anyone by", "authority", "", inState(func(s *server.State) { s.Rules.Singleplayer = true })},
		{"a move that ignores solids", "movement", "ended at", inMoves(func(m *server.Move) { m.Motion = server.Place })},
		{"a move that is lost", "movement", "stopped by nothing", inMoves(func(m *server.Move) { m.Actor = 0 })},
		{"a shove", "movement", "was pushed", inState(func(s *server.State) {
			for _, id := range s.AppendActorIDs(nil) {
				a, _ := s.Actor(id)
				a.SetPose(a.Body().At.Add(world.Vec{Y: 1}), a.Body().Yaw)
			}
		})},
		{"a shot that is lost", "shots", "did not stop a shot", inState(func(s *server.State) { s.Inputs.Shots = nil })},
		{"a trigger that is not reviewed", "triggers", "occupants", inState(func(s *server.State) { s.Reviews = nil })},
	}
}

func faultsAroundTheWorld() []plantedFault {
	return []plantedFault{
		{"a change that skips the hash", "hash", "in full", inDoors(func(s *server.State, o store.Object) {
			if s.Hash(); o.Door().Open {
				o.Door().ReadyAt--
			}
		})},
		{"a restore that uses up an id", "restore", "never restored", afterRestore(func(s *server.State) { s.IDs.Retire(math.MaxUint32) })},
		{"a change that clients never hear", "replicas", "is starved", inState(func(s *server.State) { s.Observer = forgetChanges{s.Relay} })},
		{"a view that is too wide", "replicas", "out of view", inRules(func(r *store.Rules) { r.ViewRegions = 4 })},
		{"a request that a client never made", "requests", "more often than it was made", func(_ *server.State, clients []*play.Client) {
			for _, c := range clients {
				_, _ = c.Replica.Submit(world.Request{Action: world.ActionToggle, Target: 1})
			}
		}},
		{"a panic", "panic", "index out of range", inState(func(s *server.State) {
			for i := range s.Inputs.Shots {
				s.Inputs.Shots[i] = s.Inputs.Shots[i+1]
			}
		})},
	}
}

// firstFailure passes over other invariants, since one fault can break several.
func firstFailure(t *testing.T, s *Soak, invariant string) *Failure {
	t.Helper()
	for seed := range uint64(50) {
		failure, err := s.Seed(t.Context(), seed)
		require.NoError(t, err)
		if failure != nil && failure.Invariant == invariant {
			return failure
		}
	}
	require.FailNow(t, "the fault was not caught")
	return nil
}

func TestAPlantedFaultIsCaughtAndShrunkToAFileThatFailsTheSameWay(t *testing.T) {
	for _, fault := range append(faultsOfTheWorld(), faultsAroundTheWorld()...) {
		t.Run(fault.name, func(t *testing.T) {
			faulty := &Soak{meddle: fault.meddle}
			failure := firstFailure(t, faulty, fault.invariant)
			assert.Contains(t, failure.Detail, fault.detail)

			path := filepath.Join(t.TempDir(), "shrunk.yaml")
			require.NoError(t, os.WriteFile(path, failure.Scenario, 0o600))
			shrunk, err := script.Load(path)
			require.NoError(t, err)
			assert.LessOrEqual(t, len(shrunk.Objects)+len(shrunk.Actors)+len(shrunk.Steps), 8, "%s", failure.Scenario)

			again, err := faulty.File(t.Context(), path)
			require.NoError(t, err)
			require.NotNil(t, again)
			assert.Equal(t, failure.Invariant, again.Invariant)
			assert.Equal(t, failure.Tick, again.Tick)

			again, err = new(Soak).File(t.Context(), path)
			require.NoError(t, err)
			assert.Nil(t, again, "without the fault, the file is clean")
		})
	}
}

func TestSeedsOnSeveralGoroutinesEndAsSeedsInTurnDo(t *testing.T) {
	lost := inState(func(s *server.State) {
		if s.Rules.TickRate == 1 {
			s.Inputs.Moves = nil
		}
	})
	inTurn, together := &Soak{meddle: lost}, &Soak{meddle: lost}
	var want *Failure
	var wantClean, clean []uint64
	for seed := uint64(1); want == nil; seed++ {
		if want, _ = inTurn.Seed(t.Context(), seed); want == nil {
			wantClean = append(wantClean, seed)
		}
	}
	got, err := together.Seeds(t.Context(), 1, 1000, func(seed uint64) { clean = append(clean, seed) })
	require.NoError(t, err)
	assert.Equal(t, want, got)
	assert.NotEmpty(t, clean)
	assert.Equal(t, wantClean, clean)
	assert.Equal(t, inTurn.tally, together.tally)
}
