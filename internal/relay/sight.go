package relay

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/store"
)

// Where the rules keep secrets, an actor is sent while it is in sight or about to be.
const (
	// An actor out of sight is checked this often when near, and any other at the slower pace.
	nearCheckMilliseconds = 200
	farCheckMilliseconds  = 300
	nearActors            = 32 * components.Meter

	// peerLingerMilliseconds is how long a client keeps one that it no longer sees. It hears nothing of it meanwhile.
	peerLingerMilliseconds = 700

	// Either of the two may step this far aside, and as far again as a runner gets in the client's round trip.
	minLead     = 2 * components.Meter
	maxLead     = 4 * components.Meter
	runnerSpeed = 6 * components.Meter // a second
)

// shows reports whether a client should hold an actor, and keeps p.seen.
func (t *Task) shows(p *peer) bool {
	client, now := t.client, t.store.Tick
	inView := client.view.Has(p.cell)
	switch {
	case t.settings.secretRange == 0 || p.ID == client.actor:
		p.seen = true
		return inView && !p.removed
	case p.removed && p.seen:
		return false
	case p.removed || !inView:
		p.seen = false
	case p.Class == components.ClassVehicle && t.sendsRidersOf(p.ID):
		p.seen, p.seenAt = true, now
	case now >= p.checkAt || p.seen && p.movedAt >= p.seenAt && geom.CompareDistance(p.At, p.at, maxLead) > 0: // a teleport is not followed
		wait := farCheckMilliseconds
		if p.seen = t.mightSee(p.trackedActor); p.seen {
			p.seenAt = now
		} else if geom.CompareDistance(p.At, client.at(), nearActors) <= 0 {
			wait = nearCheckMilliseconds
		}
		period := t.milliseconds(wait) // pairs take turns
		p.checkAt = now + period - (now+components.Tick(p.ID)+components.Tick(client.id))%period
	}
	held := p.state == peerAnnounced || p.state == peerKnown
	return p.seen || held && now-p.seenAt < t.milliseconds(peerLingerMilliseconds)
}

// sendsRidersOf reports whether a client is sent something that it cannot place without this vehicle.
func (t *Task) sendsRidersOf(vehicle components.ID) bool {
	return slices.ContainsFunc(t.store.Riders(vehicle), func(o store.Object) bool { return !t.isSecret(o) || t.client.holdsSecret(o.ID()) })
}

// mightSee reports whether a client's actor sees another, or would if either or
// both stepped aside. No step passes a solid, so a sealed room keeps its secret.
func (t *Task) mightSee(a *trackedActor) bool {
	t.Lock()
	defer t.Unlock()
	riders := t.store.Riders(a.ID)
	viewer := t.client.viewer
	if t.query.SeesBody(viewer, &a.Body) {
		return true
	}
	eye, head := query.Eye(viewer), query.Eye(&a.Body)
	x, z := float64(head.X-eye.X), float64(head.Z-eye.Z)
	distance := max(1, math.Sqrt(float64(x*x)+float64(z*z)))
	lead := float64(min(maxLead, minLead+runnerSpeed*components.Length(min(t.client.traffic.roundTripTicks(), t.milliseconds(1000)))/components.Length(t.store.Rules.TickRate)))
	aside := components.Vec{X: components.Length(-z * lead / distance), Z: components.Length(x * lead / distance)}

	heads := [...]components.Vec{head, t.toward(head, head.Add(aside)), t.toward(head, head.Sub(aside))}
	for _, from := range [...]components.Vec{eye, t.toward(eye, eye.Add(aside)), t.toward(eye, eye.Sub(aside))} {
		if t.query.AnyLineClear(from, heads[:], riders) {
			return true
		}
	}
	return false
}

// toward returns a point on the way to another, well short of any solid.
func (t *Task) toward(from, to components.Vec) components.Vec {
	hit, err := t.query.Cast(from, to)
	if err != nil {
		return from // it is beyond the edge of the world
	}
	if hit.Object == 0 {
		return to
	}
	way := hit.At.Sub(from)
	return from.Add(components.Vec{X: way.X * 7 / 8, Z: way.Z * 7 / 8})
}
