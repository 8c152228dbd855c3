package audit

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// state is an object or an actor, as far as any client is told of it. It is zero for one that is not there.
type state struct {
	world.ObjectState // of an actor, the id, the pose, the size, and its player as the owner
	IsActor, Dead     bool
	Class             world.Class
	Radius            world.Length
}

func objectState(o world.ObjectState, _ bool) state {
	o.Occupants, o.Holder, o.Armed = 0, 0, false
	return state{ObjectState: o}
}

func actorState(a world.ActorState, exists bool) state {
	return state{world.ObjectState{ID: a.ID, At: a.At, Yaw: a.Yaw, Size: a.Size, Owner: a.Player}, exists, a.Dead, a.Class, a.Radius}
}

func (s *state) isSolid() bool { return s.Kind == world.Wall || s.Kind.IsDoor() }

// split keeps a door's motion apart from the rest, since either may reach a
// replica first. It leaves out what a replica works out, or is told roughly.
func (s state) split() (motion, rest state) {
	motion.Open, motion.Bolted = s.Open, s.Bolted
	s.Open, s.Bolted, s.Barrier, s.Colliders, s.Progress = false, false, false, false, 0
	if s.Mount.Vehicle != 0 || s.IsActor {
		s.At, s.Yaw = world.Vec{}, 0
	}
	if s.Kind == world.Switch {
		s.Pressable, s.TriggerSize = false, world.Vec{} // they come as components
	}
	return motion, s
}

// value is a component, with its fields as a replica prints them.
type value struct {
	name, fields string
	visibility   components.Visibility
}

// fact is the server's side of one object or actor.
type fact struct {
	id world.ID
	state
	values    []value // those that some client may see
	encoded   []byte  // the same, to notice a change
	changedAt world.Tick
}

// facts has all that has existed while there was a client.
type facts struct {
	all        []*fact
	byID       map[world.ID]*fact
	visibility map[string]components.Visibility
	ids        []world.ID
	scratch    []byte

	stirredAt world.Tick // the last in which there was a step or an event
	solidsAt  world.Tick // the last in which a solid may have changed
}

// newFacts takes who may see each component from the scenario. Of ours, all may see the settings of
// mechanisms and a barrier that has yet to clear, managers the guests, and nobody the rest.
func newFacts(s *script.Scenario) facts {
	visibility := map[string]components.Visibility{"latchkey.guests": components.VisibleToManagers}
	for _, name := range []string{"secret", "close_after", "relock_after", "clear_after", "interlock", "pressable", "plate", "timer.door.clear"} {
		visibility["latchkey."+name] = components.VisibleToAll
	}
	for _, c := range s.Components {
		visibility[c.Name] = c.Visible
	}
	return facts{byID: map[world.ID]*fact{}, visibility: visibility}
}

func (f *facts) record(w *world.World, s *server.State) {
	f.ids = w.AppendActors(w.AppendObjects(f.ids[:0]))
	for _, id := range f.ids {
		if f.byID[id] == nil {
			f.byID[id] = &fact{id: id}
			f.all = append(f.all, f.byID[id])
		}
	}
	for _, p := range f.all {
		now := objectState(w.Object(p.id))
		if now.ID == 0 {
			now = actorState(w.Actor(p.id))
		}
		f.scratch = f.scratch[:0]
		for column, data := range s.Values(p.id) {
			if name := s.Manifest.Layout(column).Name; f.visibility[name] != components.VisibleToNone {
				f.scratch = append(binary.AppendUvarint(append(f.scratch, name...), uint64(len(data))), data...)
			}
		}
		revalued := !bytes.Equal(f.scratch, p.encoded)
		if revalued {
			p.encoded, p.values = slices.Clone(f.scratch), f.valuesOf(s, p.id)
		}
		if !revalued && now == p.state {
			continue
		}
		if p.Progress = now.Progress; (revalued || now != p.state) && (now.isSolid() || p.isSolid()) {
			f.solidsAt = w.Tick()
		}
		p.state, p.changedAt = now, w.Tick()
	}
}

// packets allows for sending everything once, on the small share of each packet that a flood of changes leaves.
func (f *facts) packets() int {
	const record, share = 200, 100 // bytes
	size := 0
	for _, p := range f.all {
		size += record + len(p.Text) + len(p.encoded)
	}
	return size / share
}

func (f *facts) valuesOf(s *server.State, id world.ID) (all []value) {
	for column, data := range s.Values(id) {
		layout := s.Manifest.Layout(column)
		var fields strings.Builder
		for _, field := range layout.Describe(data) {
			fields.WriteString(field.Name + "=" + field.Value + " ")
		}
		all = append(all, value{layout.Name, fields.String(), f.visibility[layout.Name]})
	}
	return all
}

// trail is every version of something that one client could have been sent, no two in a row equal.
type trail[T comparable] struct {
	versions []T
	since    []world.Tick
	reached  int // the oldest that the replica can be at
}

func (t *trail[T]) note(version T, now world.Tick) {
	if len(t.versions) == 0 || t.versions[len(t.versions)-1] != version {
		t.versions, t.since = append(t.versions, version), append(t.since, now)
	}
}

// advance finds the replica's version, no earlier than it last was. Failing that, it returns the oldest that would do.
func (t *trail[T]) advance(got T) (want T, found bool) {
	i := slices.Index(t.versions[t.reached:], got)
	if t.reached += max(0, i); len(t.versions) > 0 {
		want = t.versions[t.reached]
	}
	return want, i >= 0
}

// isStale reports whether the oldest version that the replica can be at had been replaced by a tick.
func (t *trail[T]) isStale(by world.Tick) bool {
	return t.reached+1 < len(t.versions) && t.since[t.reached+1] <= by
}

// expire passes over the versions that had been replaced by a tick, and reports whether the replica was at one.
func (t *trail[T]) expire(by world.Tick) (overdue bool) {
	for t.isStale(by) {
		t.reached, overdue = t.reached+1, true
	}
	return overdue
}
