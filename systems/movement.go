package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// moveActors applies the tick's moves. One whose actor has been removed since is dropped.
func moveActors(s *server.State) {
	for i := range s.Inputs.Moves {
		move := &s.Inputs.Moves[i]
		a, ok := s.Actor(move.Actor)
		if !ok {
			continue
		}
		if move.Motion == server.Turn || !a.MoveFreely(move.To) {
			moveAmongObjects(s, a, move)
		}
		if a.Access().Holding != 0 {
			s.Stretched = append(s.Stretched, move.Actor)
		}
	}
	releaseStretched(s)
}

func moveAmongObjects(s *server.State, a store.Actor, move *server.Move) {
	before := a.Shape()
	after := before
	switch move.Motion {
	case server.Sweep:
		after.At = s.Query.Slide(a, move.To)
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
	reviewCrossed(s, a, before, after)
	a.SetPose(after.At, after.Yaw)
	if body := a.Body(); body.Class == components.ClassVehicle {
		carryRiders(s, body)
	}
}
