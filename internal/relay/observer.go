package relay

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// Visible is all that clients can see change of an object. Whatever is newer
// than protocol 1 is among Values, so nothing needs adding here.
type Visible struct {
	Record Record
	Motion wire.Motion
	Owner  components.PlayerID
	Group  components.GroupID
	Home   wire.Area
	Values []Value
}

// Record is the part of [Visible] that only a whole record can tell.
type Record struct {
	Key, Text             string
	Outfit                components.Outfit
	Link                  components.ID
	Locked, Coded, Secret bool
}

// Change is an object that has been touched since the last flush.
type Change struct {
	ID   components.ID
	News News
	Kind components.Kind

	// Before is as it was when first touched. It is empty for an object that no client could see then.
	Before Visible
	Tick   components.Tick // that Before's motion counts from
}

// News is how much of an object its watchers must hear. A greater value includes the lesser ones.
type News uint8

// The amounts of news.
const (
	NoNews News = iota
	NewMotion
	NewRecord
)

// touched is what has been touched since the last flush.
type touched struct {
	any     atomic.Bool
	changes []Change // in the order first touched
	index   map[components.ID]int
	actors  []components.ID

	// What the values of the changes are cut from.
	values []Value
	bytes  []byte
}

func (t *touched) reserve(n int) {
	t.changes, t.actors = slices.Grow(t.changes, n), slices.Grow(t.actors, n)
}

func (t *touched) mark() {
	if !t.any.Load() {
		t.any.Store(true)
	}
}

// Touched reports whether anything has been since the last flush. Tasks may ask at the same time.
func (r *Relay) Touched() bool { return r.touched.any.Load() }

// Changes returns the objects touched since the last flush. The slice is good until [Relay.ChangeTo].
func (r *Relay) Changes() []Change { return r.touched.changes }

// OrderChanges puts the changes in order of id if the rules hide anything. The
// order in which they were first touched would show that a hidden part was.
func (r *Relay) OrderChanges() {
	if t := &r.touched; r.settings.hideOwners || r.settings.secretRange > 0 {
		slices.SortFunc(t.changes, func(a, b Change) int { return cmp.Compare(a.ID, b.ID) })
		for i := range t.changes {
			t.index[t.changes[i].ID] = i
		}
	}
}

// ChangeTo finds or starts the change to an object. The pointer is good until the next call.
func (r *Relay) ChangeTo(id components.ID) (_ *Change, first bool) {
	t := &r.touched
	i, found := t.index[id]
	if !found {
		i = len(t.changes)
		t.index[id], t.changes = i, append(t.changes, Change{ID: id})
		t.mark()
	}
	return &t.changes[i], !found
}

// Flushed ends a flush: every change has been published, so the journals and the store agree.
func (r *Relay) Flushed() {
	t := &r.touched
	switch {
	case len(t.changes) > keepCapacity:
		t.index = map[components.ID]int{}
	case len(t.changes) > 4*headroom:
		clear(t.index)
	default:
		for i := range t.changes { // since clearing costs all the room that a burst has left
			delete(t.index, t.changes[i].ID)
		}
	}
	if t.changes, t.values, t.bytes = emptied(t.changes), emptied(t.values), t.bytes[:0]; cap(t.bytes) > 64*keepCapacity {
		t.bytes = nil
	}
	for _, id := range t.actors {
		if a, ok := r.store.Actor(id); ok {
			r.refreshActor(a)
		}
	}
	t.actors = emptied(t.actors)
	r.flushes++
	t.any.Store(false)
}

// Look fills in how an object is now. Its values are good until the flush ends.
func (r *Relay) Look(v *Visible, o store.Object) { r.lookAt(v, o, r.home(o)) }

func (r *Relay) lookAt(v *Visible, o store.Object, home wire.Area) {
	lock, kind := o.Lock(), o.Kind()
	key, code := o.Secrets()
	*v = Visible{
		Record: Record{Key: key, Locked: lock.Engaged(), Coded: code != "", Secret: r.isSecret(o)},
		Owner:  lock.Owner, Group: lock.Group, Home: home,
	}
	switch {
	case kind.IsDoor():
		v.Motion, v.Record.Link = r.motion(o), o.Door().Link
	case kind.HasText():
		v.Record.Text = o.Text()
	case kind == components.KindMannequin:
		v.Record.Outfit = *o.Outfit()
	}
	t := &r.touched
	start := len(t.values)
	t.values = r.appendVisible(t.values, o.ID(), ^Access(0))
	v.Values = t.values[start:]
	for i := range v.Values {
		t.bytes = append(t.bytes, v.Values[i].Bytes...)
		v.Values[i].Bytes = t.bytes[len(t.bytes)-len(v.Values[i].Bytes):]
	}
}

// Added implements [store.Observer].
func (r *Relay) Added(o store.Object) {
	if mount := o.Mount(); mount != nil {
		r.carriers[mount.Vehicle] = r.vehicleCell(mount.Vehicle)
	}
	if len(r.regions) > 0 {
		r.ChangeTo(o.ID())
		r.forgetHorizons(o)
	}
}

// Changing implements [store.Observer].
func (r *Relay) Changing(o store.Object) {
	if len(r.regions) == 0 {
		return
	}
	if change, first := r.ChangeTo(o.ID()); first {
		r.forgetHorizons(o)
		if home := r.home(o); len(r.watched(home)) > 0 {
			change.Kind, change.Tick = o.Kind(), r.store.Tick
			r.lookAt(&change.Before, o, home)
		}
	}
}

// Moved implements [store.Observer]. Clients hear only of a move to another region.
func (r *Relay) Moved(o store.Object) {
	vehicle := o.Mount().Vehicle
	if cell := r.vehicleCell(vehicle); cell != r.carriers[vehicle] {
		for _, rider := range r.store.Riders(vehicle) {
			r.Changing(rider)
		}
		r.carriers[vehicle] = cell
	}
}

// Removing implements [store.Observer]. What is left of a link is sent again,
// since the journal's records of it name the door that goes.
func (r *Relay) Removing(o store.Object) {
	if len(r.regions) > 0 {
		for _, member := range o.Group() {
			r.Changing(member)
			change, _ := r.ChangeTo(member.ID())
			change.News = NewRecord
		}
	}
	if mount := o.Mount(); mount != nil && len(r.store.Riders(mount.Vehicle)) == 1 {
		delete(r.carriers, mount.Vehicle)
	}
}

func (r *Relay) vehicleCell(id components.ID) wire.Cell {
	vehicle, _ := r.store.Actor(id)
	return r.cellAt(vehicle.Body().At)
}

// ActorAdded implements [store.Observer].
func (r *Relay) ActorAdded(a store.Actor) {
	r.actorsVersion = max(1, r.actorsVersion+1)
	r.ActorChanging(a)
}

// ActorChanging implements [store.Observer].
func (r *Relay) ActorChanging(a store.Actor) {
	t, id := &r.touched, a.ID()
	if (r.clients.count > 0 || len(r.users) > 0) && (len(t.actors) == 0 || t.actors[len(t.actors)-1] != id) {
		t.actors = append(t.actors, id)
		t.mark()
	}
}

// ActorRemoving implements [store.Observer].
func (r *Relay) ActorRemoving(a store.Actor) {
	r.actorsVersion = max(1, r.actorsVersion+1)
	r.actors.remove(a.ID())
	if u := r.users[a.ID()]; u != nil {
		u.speed, u.stride = Speed{}, wire.Stride{}
		if len(u.clients) == 0 {
			delete(r.users, a.ID())
		}
	}
}

func (r *Relay) refreshActor(a store.Actor) {
	if u := r.users[a.ID()]; u != nil {
		r.refreshCredentials(u, a.Credentials())
	}
	r.actors.refresh(r, a)
}
