// Package query answers the questions that the server and a replica must
// answer alike. Nothing here changes the state.
package query

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
)

// Query reads one store. Its buffers are reused from call to call.
type Query struct {
	// Guest tells a replica of the guests whose lists it is not sent. It is nil on the server.
	Guest func(store.Object, components.PlayerID) bool

	changed    map[components.ID]bool // the doors that the first eventsRead pending events have opened or closed
	changedAt  components.Tick
	eventsRead int

	objects []store.Object // of ObjectsIn
	living  []store.Actor  // of LivingIn

	store  *store.Store
	nearby []store.Object
	solids []geom.Solid
	near   *store.Near // during SlideNear

	occluders []occluders // a power of two
}

// New returns a Query of a store.
func New(s *store.Store) *Query { return &Query{store: s, changed: map[components.ID]bool{}} }

// Store returns the store that the Query reads.
func (q *Query) Store() *store.Store { return q.store }

// Reserve makes room to find so many actors at once.
func (q *Query) Reserve(actors int) { q.living = slices.Grow(q.living[:0], actors) }

// LivingIn returns the living actors in or near a box, in no order, until its next call.
func (q *Query) LivingIn(box geom.AABB) []store.Actor {
	q.living = q.store.AppendLivingNear(q.living[:0], box)
	return q.living
}

// ObjectsIn returns the objects that may reach into a box, in order of id, until its next call or one of Nearest.
func (q *Query) ObjectsIn(box geom.AABB) []store.Object {
	q.objects = q.store.AppendObjectsAlong(q.objects[:0], box, components.Vec{})
	return q.objects
}

// Object returns a copy of an object's state. pending is as for Progress.
func (q *Query) Object(id components.ID, pending ...components.Event) (components.ObjectState, bool) {
	o, ok := q.store.Object(id)
	if !ok {
		return components.ObjectState{}, false
	}
	r := o.Record()
	state := components.ObjectState{
		ID: r.ID, Kind: r.Kind, Type: r.Type,
		At: r.Placement.At, Yaw: r.Placement.Yaw, Size: r.Placement.Size, Mount: r.Mount,
		Locked: r.Lock.Engaged(), Owner: r.Lock.Owner, Group: r.Lock.Group, Key: r.Key, Coded: r.Code != "",
		Open: r.Door.Open, Bolted: r.Door.Bolted, Double: r.Door.Double, Link: r.Door.Link, Colliders: r.Collider.Leaves,
		Automatic: r.Automatic, TriggerSize: r.Trigger.Size, Occupants: int(r.Trigger.Occupants),
		Text: r.Text, Outfit: r.Outfit, Holder: r.Storage.Holder, Armed: r.Switch.Armed,
	}
	if r.Kind == components.KindSwitch {
		plate, _ := q.store.BuiltIn.Plate.Get(id)
		state.Pressable, state.TriggerSize = o.IsPressable(), plate.Size
	}
	if r.Kind.IsDoor() {
		state.Barrier, state.Progress = o.HasBarrier(), q.Progress(id, 0, pending...)
	}
	return state, true
}

// Progress returns how far open a door is, a fraction of the way from the last
// tick to the next. It is 0 for anything else. On the server, pending is the events of the tick being made.
func (q *Query) Progress(id components.ID, fraction float64, pending ...components.Event) float64 {
	o, ok := q.store.Object(id)
	if !ok || o.Door() == nil {
		return 0
	}
	if !(fraction > 0) { // NaN too
		fraction = 0
	}
	animation := o.Animation()
	swing := float64(max(1, animation.Swing))
	left := max(0, float64(animation.Remaining(q.store.Tick))-min(fraction, 1))
	if now := q.store.Now(); animation.EndsAt >= now && q.changedNow(id, pending) {
		// Its animation says nothing of the time before.
		left = float64(animation.Remaining(now))
	}
	if o.Door().Open {
		return (swing - left) / swing
	}
	return left / swing
}

// changedNow reports whether a door has opened or closed in the tick being made.
// It reads each event once, so that asking after each of many commands costs no more than they do.
func (q *Query) changedNow(door components.ID, pending []components.Event) bool {
	if len(pending) == 0 {
		return false
	}
	if q.changedAt != q.store.Now() {
		clear(q.changed)
		q.changedAt, q.eventsRead = q.store.Now(), 0
	}
	for ; q.eventsRead < len(pending); q.eventsRead++ {
		if e := &pending[q.eventsRead]; e.Kind == components.EventDoorOpened || e.Kind == components.EventDoorClosed {
			q.changed[e.Target] = true
		}
	}
	return q.changed[door]
}

// Nearest returns the usable object whose position is nearest a point and at
// most a distance from it. Of two equally near, the lower id wins.
func (q *Query) Nearest(at components.Vec, within components.Length) (components.ID, bool) {
	return q.nearest(at, within, nil)
}

// NearestFor is Nearest among the objects that a body can reach and see.
func (q *Query) NearestFor(body *components.Body) (components.ID, bool) {
	return q.nearest(body.At, q.store.Rules.Reach, body)
}

func (q *Query) nearest(at components.Vec, within components.Length, viewer *components.Body) (components.ID, bool) {
	if !store.InWorld(at) || within < 0 {
		return 0, false
	}
	var nearest components.ID
	best := uint64(within)*uint64(within) + 1
	for _, o := range q.ObjectsIn(around(at, within)) {
		place := o.Placement().At
		if place.Y < -outermost {
			continue // a replica has parked it, for want of its vehicle's place
		}
		distance := geom.DistanceSquared(at, place)
		if distance < best && (o.Kind().Usable() || o.IsPressable()) && (viewer == nil || !q.store.Rules.Sight || q.Sees(viewer, o)) {
			nearest, best = o.ID(), distance
		}
	}
	return nearest, nearest != 0
}

// outermost is as far out as an object can stand: on a vehicle at the edge of the world.
const outermost = geom.MaxCoordinate + geom.MaxSize

// around is the cube about a point, cut to where objects can stand.
func around(at components.Vec, radius components.Length) geom.AABB {
	const edge = int64(outermost)
	cut := func(centre, offset components.Length) components.Length {
		return components.Length(max(-edge, min(edge, int64(centre)+int64(offset))))
	}
	corner := func(offset components.Length) components.Vec {
		return components.Vec{X: cut(at.X, offset), Y: cut(at.Y, offset), Z: cut(at.Z, offset)}
	}
	return geom.AABB{Min: corner(-radius), Max: corner(radius)}
}
