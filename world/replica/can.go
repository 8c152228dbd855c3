package replica

import (
	"cmp"
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/systems"
	"github.com/latchkey/latchkey/world"
)

// Can returns what a request by the client's own actor would get, given its class,
// place, size and credentials, for prompts. It runs the server's own checks, but
// for those that need what a client is not told: the code, the rate limit, the
// cooldown, who is in a doorway or holds a storage, and the host's hooks and
// handlers. It does not check text, and knows an interlock only if it holds the
// other door and is told the owner. An object that the replica does not hold is too far,
// and a newer request that [Replica.Submit] would refuse is [world.ReasonWrongKind].
//
// Under protocol 1 it knows only of range, kind, [world.ReasonAutomatic],
// [world.ReasonNoChange], [world.ReasonBolted] and [world.ReasonLocked].
func (r *Replica) Can(actor world.Actor, request world.Request) world.Reason {
	body := r.viewer(&actor)
	switch {
	case request.Action > world.ActionBuild && (r.protocol == wire.Protocol1 || r.store.Manifest.CheckRequest(&request) != nil):
		return world.ReasonWrongKind
	case !store.InWorld(actor.At):
		return world.ReasonTooFar
	}
	if request.Action == world.ActionBuildBlueprint {
		defer r.standDown(r.standAt(body))
	}
	who := world.Credentials{Player: actor.Player, Group: actor.Group, Admin: actor.Admin, Keys: actor.Keys}
	requester := systems.Requester{Query: r.query, Body: body, Who: who}
	switch reason := requester.Foresee(&request); {
	case reason == world.ReasonUnknownTarget:
		return world.ReasonTooFar
	case request.Action == world.ActionToggle && request.Open && (reason == world.Allowed || reason == world.ReasonLocked) &&
		r.interlocked(request.Target, actor.Admin):
		return world.ReasonInterlocked
	default:
		return reason
	}
}

// CanBuild is [Replica.Can] for one of the [Replica.Blueprints], for showing where
// it would fit. It knows only of the objects and actors that the replica holds.
func (r *Replica) CanBuild(actor world.Actor, blueprint string, at world.Vec, yaw world.Angle) world.Reason {
	return r.Can(actor, world.Request{Action: world.ActionBuildBlueprint, Name: blueprint, At: at, Yaw: yaw})
}

// NearestFor is [world.World.NearestFor] for an actor of the given place and size.
func (r *Replica) NearestFor(actor world.Actor) (world.ID, bool) {
	return r.query.NearestFor(r.viewer(&actor))
}

// bodyOf takes zero sizes as the server's defaults.
func (r *Replica) bodyOf(actor *world.Actor) components.Body {
	rules := &r.store.Rules
	body := components.Body{Class: actor.Class, At: actor.At, Yaw: store.NormalizedYaw(actor.Yaw), Radius: actor.Radius}
	if actor.Class == world.Vehicle {
		body.Size = cmp.Or(actor.Size, rules.VehicleSize)
	} else {
		body.Radius, body.Size.Y = cmp.Or(actor.Radius, rules.ActorRadius), cmp.Or(actor.Height, rules.ActorHeight)
	}
	return body
}

// viewer returns the body of the client's own actor as the host describes it, until
// the next call. Sizes that no actor could have are taken as the defaults.
func (r *Replica) viewer(actor *world.Actor) *components.Body {
	if r.asker = r.bodyOf(actor); store.CheckBody(&r.asker) != nil {
		r.asker = r.bodyOf(&world.Actor{Class: actor.Class, At: actor.At})
	}
	if self, ok := r.store.Actor(r.Self()); ok {
		r.asker.Dead = self.Body().Dead
	}
	return &r.asker
}

// standIn is the client's own body, put in the store for a query in which it can be in the way.
type standIn struct {
	actor store.Actor
	added bool
	was   pose
}

// standAt moves the client's own actor to where a body is, or adds the body if there is no such actor.
func (r *Replica) standAt(body *components.Body) standIn {
	if self, ok := r.store.Actor(r.Self()); ok {
		was := poseOf(self)
		self.SetPose(body.At, body.Yaw)
		return standIn{actor: self, was: was}
	}
	record := store.ActorRecord{ActorState: world.ActorState{Body: *body}}
	for record.ID = math.MaxUint32; r.store.Has(record.ID); {
		record.ID--
	}
	return standIn{actor: r.store.InsertActor(&record), added: true}
}

func (r *Replica) standDown(s standIn) {
	if s.added {
		r.store.DeleteActor(s.actor)
	} else {
		s.actor.SetPose(s.was.at, s.was.yaw)
	}
}

// interlocked reports whether a door that is known to share an interlock with
// this one, or with one linked to it, is ajar. Hidden owners all read as zero, and so prove nothing.
func (r *Replica) interlocked(id world.ID, admin bool) bool {
	interlocks := r.store.BuiltIn.Interlock
	target, _ := r.store.Object(id)
	for _, door := range target.Group() {
		interlock, ok := interlocks.Get(door.ID())
		lock := *door.Lock()
		if !ok || r.store.Rules.HideOwners && !admin && lock.Owner == 0 {
			continue
		}
		r.ids = r.store.AppendOwnersOf(r.ids[:0], interlocks.Column)
		if slices.ContainsFunc(r.ids, func(id world.ID) bool {
			other, isObject := r.store.Object(id)
			theirs, _ := interlocks.Get(id)
			return isObject && other != door && other.Door() != nil && theirs == interlock && other.Lock().Owner == lock.Owner &&
				(other.Door().Open || other.Animation().EndsAt > r.store.Now())
		}) {
			return true
		}
	}
	return false
}
