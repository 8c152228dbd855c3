package systems

import (
	"cmp"
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// QueueMove checks a move and keeps it for the coming tick.
func QueueMove(s *server.State, move server.Move) error {
	// The commonest call of all, so the errors are worded only when there is one.
	if s.Barred() != nil || len(s.Inputs.Moves) >= server.MaxQueued || !store.InWorld(move.To) || move.Yaw != move.Yaw.Normalized() {
		return cmp.Or(checkRoom(s, len(s.Inputs.Moves), "moves"), store.CheckPoint("destination", move.To), store.CheckYaw(move.Yaw))
	}
	if _, ok := s.Actor(move.Actor); !ok {
		return fmt.Errorf("id %d: %w", move.Actor, components.ReasonUnknownActor)
	}
	s.Inputs.Moves = append(s.Inputs.Moves, move)
	return nil
}

// QueueShot checks a shot and keeps it for the coming tick.
func QueueShot(s *server.State, shot server.Shot) error {
	if err := cmp.Or(checkRoom(s, len(s.Inputs.Shots), "shots"), query.CheckSegment(shot.From, shot.To)); err != nil {
		return err
	}
	if _, ok := s.Actor(shot.By); !ok && shot.By != 0 {
		return fmt.Errorf("id %d: %w", shot.By, components.ReasonUnknownActor)
	}
	s.Inputs.Shots = append(s.Inputs.Shots, shot)
	return nil
}

// QueueRequest checks the form of a request and keeps it for the coming tick,
// where the rules judge it. A build's id is reserved first, as a command.
func QueueRequest(s *server.State, r *server.Request) error {
	if err := cmp.Or(checkRoom(s, len(s.Inputs.Requests), "requests"), CheckRequest(s, r)); err != nil {
		return err
	}
	if r.Blueprint != nil {
		reservation := server.Command{Op: server.OpReserve, Target: r.Blueprint.ID}
		if err := Apply(s, &reservation); err != nil {
			return err
		}
		r.Blueprint.ID, r.Target = reservation.Target, reservation.Target
	}
	s.Inputs.Requests = append(s.Inputs.Requests, *r)
	return nil
}

// CheckRequest returns an error for a request that is malformed, as opposed to one that the rules would deny.
func CheckRequest(s *server.State, r *server.Request) error {
	if r.Blueprint != nil {
		return checkBlueprint(s, r.Blueprint)
	}
	if r.Action < components.ActionToggle || r.Action > components.ActionDress {
		return cmp.Or(s.Manifest.CheckRequest(&r.Request), checkTextSize("code", r.Code))
	}
	return cmp.Or(checkTextSize("text", r.Text), checkTextSize("code", r.Code))
}

func checkBlueprint(s *server.State, r *store.ObjectRecord) error {
	if r.Kind == components.KindWall || r.Kind == components.KindSwitch {
		return fmt.Errorf("a player cannot build a %v, except from a blueprint", r.Kind)
	}
	return cmp.Or(r.ValidateBuild(&s.Rules), s.CheckValues(r.With))
}

func checkRoom(s *server.State, queued int, what string) error {
	if err := s.Barred(); err != nil {
		return err
	}
	if queued >= server.MaxQueued {
		return fmt.Errorf("%d %s are waiting for Step, which is the limit", queued, what)
	}
	return nil
}

func checkTextSize(what, text string) error {
	if len(text) > server.MaxTextBytes {
		return fmt.Errorf("%s is too long: %d bytes, and the limit is %d", what, len(text), server.MaxTextBytes)
	}
	return nil
}
