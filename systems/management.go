package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/store"
)

func needsManager(action components.Action) bool {
	return action >= components.ActionSetLock && action <= components.ActionDismantle
}

// checkManagement validates a request that only an object's managers may make.
func (r *Requester) checkManagement(o store.Object, request *components.Request) components.Reason {
	switch action := request.Action; {
	case !query.Manages(o, r.Who):
		return components.ReasonNotOwner
	case action == components.ActionSetLock && o.Lock().Engaged() == request.Locked,
		action == components.ActionRevoke && !o.HasGuest(request.Player):
		return components.ReasonNoChange
	case action == components.ActionGrant:
		guests, _ := r.Query.Store().BuiltIn.Guests.Get(o.ID())
		_, reason := placeFor(&guests, request.Player, false)
		return reason
	}
	return components.Allowed
}

func (v *validation) manage() components.Reason {
	s, r := v.s, &v.request
	if reason := v.checkManagement(v.target, &r.Request); reason != components.Allowed || v.dryRun {
		return reason
	}
	switch r.Action {
	case components.ActionSetLock:
		setLocked(s, v.target, r.Locked, r.Actor)
	case components.ActionChangeCode:
		changeCode(s, v.target, r.NewCode, r.Actor)
	case components.ActionGrant:
		return grant(s, v.target, r.Player, false, r.Actor)
	case components.ActionRevoke:
		revoke(s, v.target, r.Player, r.Actor)
	case components.ActionDismantle:
		removeObject(s, v.target, r.Actor)
	}
	return components.Allowed
}
