package query

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
)

// Manages reports whether credentials are those of an object's owner, a member of its group or an admin.
func Manages(o store.Object, who components.Credentials) bool {
	lock := o.Lock()
	return who.Admin || who.Player != 0 && who.Player == lock.Owner || who.Group != 0 && who.Group == lock.Group
}

// Passes is the one lock rule, for requests, triggers and what clients are sent. On the server it writes nothing.
func (q *Query) Passes(o store.Object, class components.Class, who components.Credentials) bool {
	if !o.Lock().Engaged() || Manages(o, who) || class == components.ClassPlayer && q.store.Rules.Singleplayer {
		return true
	}
	key, _ := o.Secrets()
	return key != "" && slices.Contains(who.Keys, key) || o.HasGuest(who.Player) || q.Guest != nil && q.Guest(o, who.Player)
}

// InReach reports whether someone at a point is near enough to use an object.
func (q *Query) InReach(o store.Object, at components.Vec) bool {
	return geom.CompareDistance(at, o.Placement().At, q.store.Rules.Reach) <= 0
}

// Sees reports whether a body has a line of sight to an object, whose own
// solids and those of the doors linked with it hide nothing.
func (q *Query) Sees(viewer *components.Body, o store.Object) bool {
	return q.SeesBox(viewer, *o.Placement(), o.Group())
}

// SeesBody is Sees for another actor, taken as the box around it.
func (q *Query) SeesBody(viewer, other *components.Body) bool {
	box := components.Placement{At: other.At, Yaw: other.Yaw, Size: other.Size}
	if other.Radius != 0 {
		box.Yaw, box.Size.X, box.Size.Z = 0, 2*other.Radius, 2*other.Radius
	}
	return q.SeesBox(viewer, box, q.store.Riders(other.ID))
}

// Eye returns the point that a body sees from.
func Eye(body *components.Body) components.Vec {
	return body.At.Add(components.Vec{Y: body.Size.Y * 9 / 10})
}

// SeesBox reports whether some line is free of solids from a body's eye to the
// nearest point of a box, its centre or a corner, each taken a little inside.
func (q *Query) SeesBox(viewer *components.Body, box components.Placement, ignored []store.Object) bool {
	const inset = 10 * components.Millimeter
	eye, size := Eye(viewer), box.Size
	x, z := max(0, size.X/2-inset), max(0, size.Z/2-inset)
	bottom, top := min(inset, size.Y/2), max(size.Y-inset, size.Y/2)
	from := geom.Rotate(eye.Sub(box.At), -box.Yaw)
	points := [...]components.Vec{
		{X: max(-x, min(x, from.X)), Y: max(bottom, min(top, from.Y)), Z: max(-z, min(z, from.Z))},
		{Y: size.Y / 2},
		{X: -x, Y: top, Z: -z}, {X: x, Y: top, Z: -z}, {X: -x, Y: top, Z: z}, {X: x, Y: top, Z: z},
		{X: -x, Y: bottom, Z: -z}, {X: x, Y: bottom, Z: -z}, {X: -x, Y: bottom, Z: z}, {X: x, Y: bottom, Z: z},
	}
	geom.Place(points[:], box.At, box.Yaw)
	if a, ok := q.store.Actor(viewer.ID); ok && a.Body() == viewer && a.Knows(geom.Enclosing(eye, points[:]).Grown(geom.MaxPlay+1)) {
		return q.anyLineClearNear(a, eye, points[:], ignored)
	}
	return q.AnyLineClear(eye, points[:], ignored)
}
