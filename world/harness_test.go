package world_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/world"
)

// The cast of the rule tests. Transcripts print these names.
const (
	front world.ID = iota + 1
	back
	side
	fence
	board
	chest
	crate
	dummy
	button
	alice
	bob
	carol
	zombie
	truck
	nobody
)

func nameOf(id world.ID) string {
	names := strings.Fields("- front back side fence board chest crate dummy button alice bob carol zombie truck nobody")
	if id > nobody {
		return fmt.Sprint(id)
	}
	return names[id]
}

// scene is a world that keeps a transcript of its events, one line each:
// the tick, the kind, and then whichever of target, actor, cause and reason it has.
type scene struct {
	*world.World
	t       *testing.T
	watched []world.EventKind
	lines   []string
}

func newScene(t *testing.T, objects ...world.Object) *scene {
	t.Helper()
	return newSceneWith(t, world.Config{}, objects...)
}

func newSceneWith(t *testing.T, config world.Config, objects ...world.Object) *scene {
	t.Helper()
	w, err := world.New(config)
	require.NoError(t, err)
	_, err = w.Load(objects...)
	require.NoError(t, err)
	return &scene{World: w, t: t}
}

// withRules returns a config whose rules are the defaults after a change.
func withRules(change func(*world.Rules)) world.Config {
	rules := world.DefaultRules()
	change(rules)
	return world.Config{Rules: rules}
}

// add brings actors in.
func (s *scene) add(actors ...world.Actor) *scene {
	s.t.Helper()
	for _, actor := range actors {
		s.ok(errorOf(s.AddActor(actor)))
	}
	return s
}

// watch narrows the transcript to some kinds. Without it, the transcript has
// all but the noise, barrier and collider events that come with every change.
func (s *scene) watch(kinds ...world.EventKind) *scene {
	s.watched = kinds
	return s
}

func (s *scene) watchAll() *scene {
	for kind := world.EventDoorOpened; kind <= world.EventLockJammed; kind++ {
		s.watched = append(s.watched, kind)
	}
	return s
}

func (s *scene) watches(kind world.EventKind) bool {
	if s.watched == nil {
		return kind < world.EventBarrierOn || kind > world.EventNoise
	}
	return slices.Contains(s.watched, kind)
}

func (s *scene) ok(errs ...error) {
	s.t.Helper()
	require.NoError(s.t, cmp.Or(errs...))
}

func (s *scene) internals() *server.State { return (*server.Handle)(s.World).State() }

// step runs a tick, and checks that no change in it was missed by the hash.
func (s *scene) step() []world.Event {
	events := s.Step()
	if state := s.internals(); state.FullHash() != state.Store.Hash() {
		require.FailNow(s.t, "the hash missed a change", "tick %d", s.Tick())
	}
	for _, e := range events {
		if s.watches(e.Kind) {
			s.lines = append(s.lines, lineOf(e))
		}
	}
	return events
}

func lineOf(e world.Event) string {
	line := fmt.Sprint(e.Tick, " ", e.Kind)
	for _, id := range []world.ID{e.Target, e.Actor} {
		if id != 0 {
			line += " " + nameOf(id)
		}
	}
	if e.Cause != 0 {
		line += " by " + e.Cause.String()
	}
	if e.Reason != world.Allowed {
		line += ": " + e.Reason.String()
	}
	return line
}

// through runs up to the end of a tick.
func (s *scene) through(tick world.Tick) *scene {
	s.t.Helper()
	require.LessOrEqual(s.t, s.Tick(), tick, "the test goes back in time")
	for s.Tick() < tick {
		s.step()
	}
	return s
}

// at runs up to the start of a tick, so that the inputs given next belong to it.
func (s *scene) at(tick world.Tick) *scene {
	s.t.Helper()
	return s.through(tick - 1)
}

// saw checks the whole transcript since it was last checked.
func (s *scene) saw(lines ...string) {
	s.t.Helper()
	assert.Equal(s.t, strings.Join(lines, "\n"), strings.Join(s.lines, "\n"))
	s.lines = nil
}

// answers runs a tick with one request, and checks its outcome and that Can foretold it.
func (s *scene) answers(want world.Reason, actor world.ID, request world.Request) {
	s.t.Helper()
	if request.Code == "" {
		hash := s.Hash()
		assert.Equal(s.t, want.String(), s.Can(actor, request).String(), "Can, before tick %d", s.Tick()+1)
		assert.Equal(s.t, hash, s.Hash(), "Can changed the world")
	}
	before, _ := s.Object(request.Target)
	s.ok(s.Submit(actor, request))
	assert.Equal(s.t, want.String(), denialIn(s.step(), actor).String(), "tick %d", s.Tick())
	if after, _ := s.Object(request.Target); want != world.Allowed {
		assert.Equal(s.t, []any{before.Open, before.Text, before.Outfit}, []any{after.Open, after.Text, after.Outfit})
	}
}

func denialIn(events []world.Event, actor world.ID) world.Reason {
	for _, e := range events {
		if e.Kind == world.EventDenied && e.Actor == actor {
			return e.Reason
		}
	}
	return world.Allowed
}

// rejects checks that a call is bad input: its error names the cause, and it leaves no trace.
func (s *scene) rejects(cause string, call func() error) {
	s.t.Helper()
	hash, stats, events := s.Hash(), s.Stats(), len(s.internals().Events)
	require.ErrorContains(s.t, call(), cause)
	assert.Equal(s.t, hash, s.Hash(), cause)
	assert.Equal(s.t, stats, s.Stats(), cause)
	assert.Len(s.t, s.internals().Events, events, cause)
}

func (s *scene) rejectsObject(cause string, object world.Object) {
	s.t.Helper()
	s.rejects(cause, func() error { return errorOf(s.Spawn(object)) })
}

func (s *scene) rejectsActor(cause string, actor world.Actor) {
	s.t.Helper()
	s.rejects(cause, func() error { return errorOf(s.AddActor(actor)) })
}

func (s *scene) spawn(object world.Object) {
	s.t.Helper()
	s.ok(errorOf(s.Spawn(object)))
}

func (s *scene) object(id world.ID) world.ObjectState {
	s.t.Helper()
	state, found := s.Object(id)
	require.True(s.t, found, "no object %s", nameOf(id))
	return state
}

func (s *scene) actor(id world.ID) world.ActorState {
	s.t.Helper()
	state, found := s.Actor(id)
	require.True(s.t, found, "no actor %s", nameOf(id))
	return state
}

// moved runs a tick with one swept move and returns where it ended.
func (s *scene) moved(actor world.ID, to world.Vec) world.Vec {
	s.t.Helper()
	s.ok(s.Move(actor, to))
	s.step()
	return s.actor(actor).At
}

// solids returns all that is solid within 50 m of the origin.
func (s *scene) solids() []world.Solid {
	s.t.Helper()
	solids, err := s.AppendSolids(nil, m(-50, -50, -50), m(50, 50, 50))
	s.ok(err)
	return solids
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func m(x, y, z float64) world.Vec { return world.Meters(x, y, z) }

func opening(door world.ID) world.Request {
	return world.Request{Action: world.ActionToggle, Target: door, Open: true}
}

func closing(door world.ID) world.Request {
	return world.Request{Action: world.ActionToggle, Target: door}
}

func writing(sign world.ID, text string) world.Request {
	return world.Request{Action: world.ActionWrite, Target: sign, Text: text}
}

func taking(storage world.ID) world.Request {
	return world.Request{Action: world.ActionOpenStorage, Target: storage}
}

func leaving(storage world.ID) world.Request {
	return world.Request{Action: world.ActionCloseStorage, Target: storage}
}

func dressing(mannequin world.ID) world.Request {
	return world.Request{Action: world.ActionDress, Target: mannequin, Outfit: world.Outfit{Pose: 1}}
}

func withCode(request world.Request, code string) world.Request {
	request.Code = code
	return request
}
