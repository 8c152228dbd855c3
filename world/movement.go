package world

import (
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/systems"
)

// Move sweeps an actor toward a point in the next Step, at any speed. It stops
// within 1 cm of a solid and slides along it, and never passes through one.
// Actors do not collide with each other. Read the result with [World.Actor].
func (w *World) Move(actor ID, to Vec) error {
	return systems.QueueMove(w.state(), server.Move{Motion: server.Sweep, Actor: actor, To: to})
}

// Place puts an actor at a point in the next Step, through anything. It is for
// teleports, and for hosts with their own physics, who can ask [World.CanMove] first.
func (w *World) Place(actor ID, to Vec) error {
	return systems.QueueMove(w.state(), server.Move{Motion: server.Place, Actor: actor, To: to})
}

// Turn sets an actor's yaw in the next Step, in order with its moves and, like
// Place, through anything. Yaw matters to vehicles and what is mounted on them.
func (w *World) Turn(actor ID, yaw Angle) error {
	return systems.QueueMove(w.state(), server.Move{Motion: server.Turn, Actor: actor, Yaw: store.NormalizedYaw(yaw)})
}

// Shoot fires along a segment in the next Step. The nearest solid or live
// switch stops it, with [EventShotStopped]. Actors do not, and nor does a solid
// that it only touches; see [World.Cast].
func (w *World) Shoot(from, to Vec) error {
	return systems.QueueShot(w.state(), server.Shot{From: from, To: to})
}

// ShootAs is Shoot by an actor, whom the events that follow name in [Event].By. Zero is nobody.
func (w *World) ShootAs(actor ID, from, to Vec) error {
	return systems.QueueShot(w.state(), server.Shot{From: from, To: to, By: actor})
}
