package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// moveActors applies the tick's moves. One whose actor has been removed since is dropped.
func moveActors(s *server.State) {
	for i := range s.Inputs.Moves {
		move := &s.Inputs.Moves[i]
		if a, ok := s.Actor(move.Actor); ok {
			moveActor(s, a, move)
		}
	}
	releaseStretched(s)
}

func moveActor(s *server.State, a store.Actor, move *server.Move) {
	body := a.Body()
	before := store.ShapeOf(body)
	after := before
	if move.Motion == server.Turn {
		after.Yaw = move.Yaw
	} else {
		after.At = move.To
	}
	if !a.InOpenGround(before.Bounds().Union(after.Bounds()).Grown(query.SweepMargin)) {
		if move.Motion == server.Sweep {
			after.At = s.Query.Slide(a, move.To)
		}
		reviewCrossed(s, a, before, after)
	}
	if after == before {
		return
	}
	a.SetPose(after.At, after.Yaw)
	if a.Access().Holding != 0 {
		s.Stretched = append(s.Stretched, body.ID)
	}
	if body.Class == components.ClassVehicle {
		carryRiders(s, body)
	}
}

func carryRiders(s *server.State, vehicle *components.Body) {
	s.Carry(vehicle.ID, vehicle.At, vehicle.Yaw)
	for _, o := range s.Riders(vehicle.ID) {
		review(s, o, components.ReviewCount)
		if storage := o.Storage(); storage != nil && storage.Holder != 0 {
			s.Stretched = append(s.Stretched, storage.Holder)
		}
	}
}
