package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// movesAhead is how many moves take about as long as a read from memory.
const movesAhead = 3

// moveActors applies the tick's moves. One whose actor has been removed since is dropped.
func moveActors(s *server.State) {
	for i := range s.Inputs.Moves {
		if i+movesAhead < len(s.Inputs.Moves) {
			s.PrefetchMove(s.Inputs.Moves[i+movesAhead].Actor)
		}
		move := &s.Inputs.Moves[i]
		a, ok := s.Actor(move.Actor)
		if !ok {
			continue
		}
		switch {
		case move.Motion != server.Turn:
			if near := a.TryMove(move.To); near != nil {
				moveAmongObjects(s, a, move, near)
			}
		case a.Body().Radius != 0: // a cylinder turns in place
			a.SetPose(a.Body().At, move.Yaw)
		default:
			moveAmongObjects(s, a, move, s.NothingNear())
		}
		if len(s.Holders) > 0 && a.Access().Holding != 0 {
			s.Stretched = append(s.Stretched, move.Actor)
		}
	}
	releaseStretched(s)
}

func moveAmongObjects(s *server.State, a store.Actor, move *server.Move, near *store.Near) {
	before := a.Shape()
	after := before
	switch move.Motion {
	case server.Sweep:
		after.At = s.Query.SlideNear(near, before, move.To)
		if s.Rules.VehiclesStop && before.Radius == 0 {
			after.At = stopForPlayers(s, a, after.At)
		}
	case server.Turn:
		after.Yaw = move.Yaw
	default:
		after.At = move.To
	}
	if after == before {
		return
	}
	body := a.Body()
	if near.Covers(after.At) {
		reviewCrossed(s, body, before, after, near.Triggers)
	} else {
		s.Nearby = s.AppendObjectsAlong(s.Nearby[:0], before.AABB(), components.Vec{})
		s.Nearby = s.AppendObjectsAlong(s.Nearby, after.AABB(), components.Vec{})
		reviewCrossed(s, body, before, after, s.Nearby)
	}
	a.SetPose(after.At, after.Yaw)
	if body.Class == components.ClassVehicle {
		carryRiders(s, body)
	}
}

// reviewCrossed marks the triggers, among some objects, that a move enters or leaves.
func reviewCrossed(s *server.State, mover *components.Body, before, after geom.Body, objects []store.Object) {
	for _, o := range objects {
		t := o.Trigger()
		if t == nil || mover.Dead || !t.Classes.Has(mover.Class) {
			continue
		}
		if box := o.Shape().Trigger(t.Size); before.Overlaps(box) != after.Overlaps(box) {
			review(s, o, components.ReviewCount)
		}
	}
}
