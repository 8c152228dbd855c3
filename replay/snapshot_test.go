package replay_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/replay/replaytest"
	"github.com/latchkey/latchkey/world"
)

func TestAWorldRestoredAtEveryTickKeepsInStep(t *testing.T) {
	for seed := range uint64(3) {
		g := newGame(t, seed)
		replaytest.Sync(t, g.World)
		g.play(300)
	}
}

func TestARestoredWorldGoesOnAloneWithTheSameEvents(t *testing.T) {
	g, twin := newGame(t, 4), newGame(t, 4)
	for _, each := range []*game{g, twin} {
		each.play(100)
		each.give()
	}
	restored, err := replay.Restore(bytes.NewReader(snapshot(t, twin.World)))
	require.NoError(t, err)
	restored.SetHooks(world.Hooks(stateOf(twin.World).Hooks))
	twin.World = restored
	assert.Equal(t, []string{"stuff"}, twin.UnusedTags())
	for range 400 {
		require.True(t, slices.Equal(g.Step(), twin.Step()))
		require.Equal(t, g.Hash(), twin.Hash())
		g.give()
		twin.give()
	}
}

func TestTakingSnapshotsDoesNotDisturbAWorld(t *testing.T) {
	g, watched := newGame(t, 5), newGame(t, 5)
	for range 100 {
		g.give()
		watched.give()
		snapshot(t, watched.World)
		require.True(t, slices.Equal(g.Step(), watched.Step()))
	}
	assert.Equal(t, snapshot(t, g.World), snapshot(t, watched.World))
}

func TestAStateSpansBlocksHoweverWellItCompresses(t *testing.T) {
	w, _, player := house()
	keys := slices.Repeat([]string{strings.Repeat("k", store.MaxNameBytes)}, store.MaxListLength)
	require.NoError(t, w.SetCredentials(player, world.Credentials{Keys: keys, Tags: keys}))
	file := recorded(t, w, replay.Options{KeyframeTicks: 1}, func() {
		_, err := w.Load(slices.Repeat([]world.Object{{Kind: world.Sign, Text: strings.Repeat("a", 200)}}, 1000)...)
		require.NoError(t, err)
		w.Step()
	})
	require.NoError(t, verify(t, file))
	assert.Greater(t, len(split(t, file)), 10)
	assert.Less(t, len(file), 500_000)
}

func TestARestoredWorldHasNoClients(t *testing.T) {
	w, _, player := house()
	alone := snapshot(t, w)
	_, err := w.Connect(player, world.Connection{})
	require.NoError(t, err)
	assert.Equal(t, alone, snapshot(t, w))
}

// TestUnsoundStatesAreRefused forges states whose checksums and hashes are right.
func TestUnsoundStatesAreRefused(t *testing.T) {
	object := func(id world.ID, change func(*store.ObjectRecord)) func(*server.State) {
		return func(s *server.State) {
			o, _ := s.Object(id)
			r := o.Record()
			s.Delete(o)
			change(&r)
			s.Insert(&r)
		}
	}
	actor := func(change func(*store.ActorRecord)) func(*server.State) {
		return func(s *server.State) {
			a, _ := s.Actor(people)
			r := a.Record()
			s.DeleteActor(a)
			change(&r)
			s.InsertActor(&r)
		}
	}
	build := func(id world.ID) func(*server.State) {
		return func(s *server.State) {
			o, _ := s.Object(19)
			r := server.Request{Request: world.Request{Action: components.ActionBuild, Target: id}, Blueprint: new(o.Record())}
			r.Blueprint.ID = id
			s.Inputs.Requests = append(s.Inputs.Requests, r)
		}
	}
	for want, plant := range map[string]func(*server.State){
		"leaf recheck is 0":         func(s *server.State) { s.Rules.LeafRecheck = 0 },
		"the tick is -1":            func(s *server.State) { s.Tick = -1 },
		"id 26 is both used":        func(s *server.State) { s.IDs.Through-- },
		"id 26 is used twice":       func(s *server.State) { s.IDs.Through = 0; s.IDs.Retire(things) },
		"id 10 is used twice":       actor(func(r *store.ActorRecord) { r.ID = front }),
		"id 0 must be above 0":      actor(func(r *store.ActorRecord) { r.ID = 0 }),
		"radius is 0 m":             actor(func(r *store.ActorRecord) { r.Radius = 0 }),
		"only a vehicle has":        actor(func(r *store.ActorRecord) { r.Size.X = 1 }),
		"it holds 10":               actor(func(r *store.ActorRecord) { r.Holding = front }),
		"kind #40":                  object(front, func(r *store.ObjectRecord) { r.Kind = 40 }),
		"mount 9 is not a vehicle":  object(24, func(r *store.ObjectRecord) { r.Mount.Vehicle = people }),
		"link 18 is not the first":  object(front, func(r *store.ObjectRecord) { r.Door.Link = 18 }),
		"link 10 is not the first":  object(front, func(r *store.ObjectRecord) { r.Door.Link = front }),
		"differs from link 16":      object(17, func(r *store.ObjectRecord) { r.Door.Open = true }),
		"more than 1 doors":         func(s *server.State) { s.Rules.MaxLinked = 1 },
		"holder 9 is no actor":      object(safe, func(r *store.ObjectRecord) { r.Storage.Holder = people }),
		"target 18 is not a door":   object(panel, func(r *store.ObjectRecord) { r.Targets = []world.ID{18} }),
		"target 27 is not a door":   object(panel, func(r *store.ObjectRecord) { r.Targets = []world.ID{27} }),
		"target 14 is not a door":   func(s *server.State) { o, _ := s.Object(lab); s.Delete(o); build(lab)(s) },
		"tick is -4611686018427387": object(front, func(r *store.ObjectRecord) { r.Animation.EndsAt = -1 << 62 }),
		"id 19 is not reserved":     build(19),
		"id 27 is not reserved":     build(27),
		"id 28 is not reserved":     func(s *server.State) { s.IDs.Retire(28); build(28)(s); build(28)(s) },
		"action #99":                func(s *server.State) { s.Inputs.Requests = []server.Request{{Request: world.Request{Action: 99}}} },
		"motion is #3":              func(s *server.State) { s.Inputs.Moves = []server.Move{{Motion: 3}} },
		"destination is":            func(s *server.State) { s.Inputs.Moves = []server.Move{{To: world.Meters(2e6, 0, 0)}} },
		"a shot: end is":            func(s *server.State) { s.Inputs.Shots = []server.Shot{{To: world.Meters(2e6, 0, 0)}} },
		"its kind is appeared":      func(s *server.State) { s.Emit(world.Event{Kind: world.EventAppeared}) },
		"guesser 1: ":               func(s *server.State) { s.Guesses.Put(server.GuessRecord{ForgetAt: 1 << 62}) },
		"was saved with the hash":   func(s *server.State) { o, _ := s.Object(front); o.Lock().Owner++ },
	} {
		g := newGame(t, 1)
		plant(stateOf(g.World))
		err := restore(snapshot(t, g.World))
		require.ErrorIs(t, err, replay.ErrDamaged, want)
		assert.ErrorContains(t, err, want)
	}
}

func TestACountIsNotTakenOnTrust(t *testing.T) {
	state := split(t, goldenSnapshot)[0]
	head := new(codec.Coder)
	stateOf(newGame(t, 1).World).Rules.Visit(head)
	state.body = slices.Concat(head.Buf, []byte("\x00\x00\x00\xff\xff\xff\xff\xff\xff\xff\xff\x7f")) // tick, commands, ids, actors
	require.ErrorContains(t, restore(asVersion1(seal(blocks.Snapshot, state))), "the state stops before its hash")
}

func TestANilOrZeroWorldIsRefused(t *testing.T) {
	for _, w := range []*world.World{nil, {}} {
		var file bytes.Buffer
		require.ErrorContains(t, replay.Snapshot(&file, w), "nil or zero")
		_, err := replay.Record(&file, w, replay.Options{})
		require.ErrorContains(t, err, "nil or zero")
		assert.Zero(t, file.Len())
	}
}

// No command puts a plate on a door, or a door's timer on an actor, but a file can.
func TestOurComponentsWhereTheyDoNotBelongCauseNoPanic(t *testing.T) {
	b, samples := newBase(t, 1), map[store.Column][]byte{}
	for range 300 {
		b.play(1)
		for _, id := range b.AppendActors(b.AppendObjects(nil)) {
			for column, data := range stateOf(b.World).Values(id) {
				samples[column] = bytes.Clone(data)
			}
		}
	}
	for column, data := range samples {
		name := stateOf(b.World).Manifest.Layout(column).Name
		for _, ids := range [][]world.ID{{truck, people}, {front, 16, 24}, {lab}, {18, 19, safe}, {panel}} {
			planted := newBase(t, 1)
			for _, id := range ids {
				stateOf(planted.World).SetValue(id, column, data)
			}
			w, err := replay.Restore(bytes.NewReader(snapshot(t, planted.World)))
			if requireRefusal(t, err); err == nil {
				assert.NotPanics(t, func() {
					for range 400 {
						w.Step()
					}
					exercise(t, w)
				}, "%s on %v", name, ids)
			}
		}
	}
}
