package systems

import (
	"cmp"
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// Apply carries out a host command at once, as the first stage of the coming
// tick. A refusal by rule emits an event and returns an error that wraps its
// Reason. Any other error is bad input, and leaves no trace.
func Apply(s *server.State, c *server.Command) error {
	if err := s.Barred(); err != nil {
		return err
	}
	reason, err := apply(s, c)
	if err != nil {
		return err
	}
	if reason != components.Allowed {
		s.Emit(components.Event{Kind: components.EventDenied, Target: c.Target, Reason: reason})
		err = fmt.Errorf("id %d: %w", c.Target, reason)
	}
	s.Inputs.Commands++
	if s.Journal != nil {
		s.Journaled = *c // so that c does not escape, and a command allocates nothing
		s.Journal.Command(&s.Journaled)
		s.Journaled = server.Command{}
	}
	return err
}

func apply(s *server.State, c *server.Command) (components.Reason, error) {
	switch c.Op {
	case server.OpLoad, server.OpSpawn:
		return components.Allowed, spawn(s, c.Objects, c.Op == server.OpSpawn)
	case server.OpAddActor:
		return components.Allowed, addActor(s, c.Actor)
	case server.OpReserve:
		return components.Allowed, reserve(s, &c.Target)
	}
	if err := checkCommand(c); err != nil {
		return components.Allowed, err
	}
	if o, ok := s.Object(c.Target); ok {
		return commandObject(s, o, c), nil
	}
	if a, ok := s.Actor(c.Target); ok {
		return commandActor(s, a, c), nil
	}
	return components.ReasonUnknownTarget, nil
}

func checkCommand(c *server.Command) error {
	switch c.Op {
	case server.OpSetKey:
		return store.CheckName("key", c.Text)
	case server.OpSetCode:
		return store.CheckName("code", c.Text)
	}
	return cmp.Or(
		store.CheckRange("command", c.Op, server.OpLoad, server.OpReserve),
		checkTextSize("text", c.Text),
		store.CheckCredentials(c.Who),
	)
}

func commandObject(s *server.State, o store.Object, c *server.Command) components.Reason {
	kind := o.Kind()
	key, code := o.Secrets()
	switch op := c.Op; {
	case op == server.OpRemove:
		removeObject(s, o)
	case op == server.OpTransfer:
		transfer(s, o, c.Who.Player, c.Who.Group)

	case (op == server.OpOpen || op == server.OpClose) && kind.IsDoor():
		if o.Door().Bolted {
			return components.ReasonBolted
		}
		setOpen(s, o, op == server.OpOpen, components.CauseHost, 0)
	case op == server.OpBolt && kind.IsDoor():
		bolt(s, o, c.Open)
	case op == server.OpUnbolt && kind.IsDoor():
		unbolt(s, o)

	case (op == server.OpLock || op == server.OpUnlock) && kind.Usable():
		setLocked(s, o, op == server.OpLock)
	case op == server.OpSetKey && kind.Usable():
		setSecrets(s, o, c.Text, code)
	case op == server.OpSetCode && kind.Usable():
		setSecrets(s, o, key, c.Text)

	case op == server.OpSetText && kind.HasText():
		return setText(s, o, c.Text)
	case (op == server.OpArm || op == server.OpDisarm) && kind == components.KindSwitch:
		o.TouchHidden()
		o.Switch().Armed = op == server.OpArm
	default:
		return components.ReasonWrongKind
	}
	return components.Allowed
}

func commandActor(s *server.State, a store.Actor, c *server.Command) components.Reason {
	switch c.Op {
	case server.OpRemove:
		removeActor(s, a)
		return components.Allowed
	case server.OpKill:
		a.Touch()
		a.Body().Dead = true
		release(s, a)
	case server.OpRevive:
		a.Touch()
		a.Body().Dead = false
	case server.OpSetCredentials:
		a.Touch()
		a.SetCredentials(c.Who)
		s.Tags.Carry(c.Who.Tags)
	default:
		return components.ReasonWrongKind
	}
	reviewAround(s, a)
	return components.Allowed
}
