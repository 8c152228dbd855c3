package query

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
)

// Passes is the one lock rule, for doors, triggers, signs, storage and mannequins.
func (q *Query) Passes(o store.Object, class components.Class, who components.Credentials) bool {
	lock := o.Lock()
	if !lock.Engaged() || who.Admin ||
		who.Player != 0 && who.Player == lock.Owner ||
		who.Group != 0 && who.Group == lock.Group ||
		class == components.ClassPlayer && q.store.Rules.Singleplayer {
		return true
	}
	key, _ := o.Secrets()
	return key != "" && slices.Contains(who.Keys, key)
}

// InReach reports whether someone at a point is near enough to use an object.
func (q *Query) InReach(o store.Object, at components.Vec) bool {
	return geom.CompareDistance(at, o.Placement().At, q.store.Rules.Reach) <= 0
}

// Target finds what a request is for, and makes the checks that need to know
// no more of the requester than where it stands.
func (q *Query) Target(at components.Vec, r *components.Request) (store.Object, components.Reason) {
	o, ok := q.store.Object(r.Target)
	switch {
	case !ok:
		return o, components.ReasonUnknownTarget
	case !q.InReach(o, at):
		return o, components.ReasonTooFar
	case !takes(o.Kind(), r.Action):
		return o, components.ReasonWrongKind
	case r.Action == components.ActionToggle:
		return o, toggleable(o, r.Open)
	}
	return o, components.Allowed
}

func takes(kind components.Kind, action components.Action) bool {
	switch action {
	case components.ActionToggle:
		return kind.IsDoor()
	case components.ActionWrite:
		return kind.HasText()
	case components.ActionOpenStorage, components.ActionCloseStorage:
		return kind == components.KindStorage
	case components.ActionDress:
		return kind == components.KindMannequin
	}
	return false
}

// toggleable relies on linked doors always agreeing on Open and Bolted.
func toggleable(o store.Object, open bool) components.Reason {
	for _, member := range o.Group() {
		if member.Trigger() != nil {
			return components.ReasonAutomatic
		}
	}
	switch door := o.Door(); {
	case door.Open == open:
		return components.ReasonNoChange
	case door.Bolted:
		return components.ReasonBolted
	}
	return components.Allowed
}
