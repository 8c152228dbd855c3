package query

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// IsLiveSwitch reports whether an object is a switch that takes hits now.
func (q *Query) IsLiveSwitch(o store.Object) bool { return q.isLiveSwitch(o) }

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
