package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/store"
)

// Requester is an actor who asks for something. Its checks need no secret, so
// the server and a replica run the same code and cannot disagree.
type Requester struct {
	Query *query.Query
	Body  *components.Body
	Who   components.Credentials
}

// Foresee returns what a request would get, as far as a replica can tell.
func (r *Requester) Foresee(request *components.Request) components.Reason {
	s := r.Query.Store()
	if r.Body.Dead {
		return components.ReasonDead
	}
	if request.Action == components.ActionBuildBlueprint {
		record, reason := PlaceBlueprint(s, request)
		if reason != components.Allowed {
			return reason
		}
		return r.CheckSite(&record, true)
	}
	o, reason := r.Admit(request)
	switch {
	case reason != components.Allowed:
		return reason
	case needsManager(request.Action):
		return r.checkManagement(o, request)
	case request.Action == components.ActionEnterCode:
		return r.checkCodeEntry(o, request)
	case o != (store.Object{}) && needsLock(s, request) && !r.passes(o):
		return components.ReasonLocked
	}
	return components.Allowed
}

func (r *Requester) passes(o store.Object) bool { return r.Query.Passes(o, r.Body.Class, r.Who) }

func needsLock(s *store.Store, request *components.Request) bool {
	if t := typeOf(s, request); t != nil {
		return t.Admission.Lock
	}
	return request.Action != components.ActionCloseStorage
}

// typeOf returns the manifest's entry for a request, or nil if it has none.
func typeOf(s *store.Store, request *components.Request) *store.RequestType {
	if index, ok := s.Manifest.RequestIndex(request); ok {
		return &s.Manifest.Requests[index]
	}
	return nil
}

// Admit finds the target of any request but a build, and makes the checks that
// come before the hook and the lock. A game's request may have no object for a target.
func (r *Requester) Admit(request *components.Request) (store.Object, components.Reason) {
	s := r.Query.Store()
	o, isObject := s.Object(request.Target)
	if t := typeOf(s, request); t != nil && t.Action == components.ActionCustom && (t.Admission.NoTarget || !isObject) {
		return store.Object{}, r.admitWithoutObject(request, t.Admission)
	}
	switch {
	case !isObject:
		return o, components.ReasonUnknownTarget
	case !r.Query.InReach(o, r.Body.At):
		return o, components.ReasonTooFar
	case s.Rules.Sight && !r.Query.Sees(r.Body, o):
		return o, components.ReasonOutOfSight
	case !takes(s, o, request):
		return o, components.ReasonWrongKind
	case request.Action == components.ActionToggle:
		return o, toggleable(o, request.Open)
	}
	return o, components.Allowed
}

func (r *Requester) admitWithoutObject(request *components.Request, admission store.Admission) components.Reason {
	s := r.Query.Store()
	switch other, isActor := s.Actor(request.Target); {
	case admission.NoTarget && request.Target == 0:
	case admission.NoTarget || !isActor:
		return components.ReasonUnknownTarget
	case geom.CompareDistance(r.Body.At, other.Body().At, s.Rules.Reach) > 0:
		return components.ReasonTooFar
	case s.Rules.Sight && !r.Query.SeesBody(r.Body, other.Body()):
		return components.ReasonOutOfSight
	case admission.Lock:
		return components.ReasonWrongKind
	}
	return components.Allowed
}

func takes(s *store.Store, o store.Object, request *components.Request) bool {
	switch kind := o.Kind(); request.Action {
	case components.ActionToggle:
		return kind.IsDoor()
	case components.ActionWrite:
		return kind.HasText()
	case components.ActionOpenStorage, components.ActionCloseStorage:
		return kind == components.KindStorage
	case components.ActionDress:
		return kind == components.KindMannequin
	case components.ActionSetLock, components.ActionChangeCode, components.ActionGrant, components.ActionRevoke, components.ActionEnterCode:
		return kind.Usable()
	case components.ActionPress:
		return o.IsPressable()
	}
	return request.Action != components.ActionBuildBlueprint && typeOf(s, request) != nil
}
