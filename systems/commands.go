package systems

import (
	"cmp"
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// Apply carries out a host command at once: as the first stage of the coming tick,
// or in the midst of one if a game's system gives it. A refusal by rule emits an event
// and returns an error that wraps its Reason. Any other error is bad input, and leaves no trace.
func Apply(s *server.State, c *server.Command) error {
	if err := s.BarredFrom(c.Op); err != nil {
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
	if s.InHook {
		s.Effects++
	} else {
		s.Inputs.Commands++
	}
	if s.Journal != nil {
		s.Journaled = *c // so that c does not escape, and a command allocates nothing
		if s.InHook {
			s.Journal.Effect(&s.Journaled)
		} else {
			s.Journal.Command(&s.Journaled)
		}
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
	case server.OpDeclare, server.OpSetRules, server.OpSetBlueprints:
		return components.Allowed, configure(s, c)
	case server.OpSet, server.OpUnset:
		return changeValue(s, c)
	}
	if err := checkCommand(c); err != nil {
		return components.Allowed, err
	}
	if o, ok := s.Object(c.Target); ok {
		o.Prefetch()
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
	case server.OpSetCode, server.OpChangeCode:
		return store.CheckName("code", c.Text)
	case server.OpGrant, server.OpRevoke:
		return store.CheckGuest(c.Who.Player)
	}
	if !c.Op.Valid() {
		return fmt.Errorf("there is no command %v", c.Op)
	}
	return cmp.Or(checkTextSize("text", c.Text), store.CheckCredentials(c.Who))
}

func commandObject(s *server.State, o store.Object, c *server.Command) components.Reason {
	switch op, kind := c.Op, o.Kind(); {
	case op == server.OpRemove:
		removeObject(s, o, 0)
	case op == server.OpTransfer:
		return transfer(s, o, c.Who.Player, c.Who.Group)
	case (op == server.OpOpen || op == server.OpClose) && kind.IsDoor():
		return commandDoor(s, o, op == server.OpOpen)
	case op == server.OpBolt && kind.IsDoor():
		return bolt(s, o, c.Open)
	case op == server.OpUnbolt && kind.IsDoor():
		unbolt(s, o)
	case op == server.OpSetText && kind.HasText():
		return setText(s, o, c.Text)
	case op == server.OpRelease && kind == components.KindStorage:
		releaseStorage(s, o)
	case (op == server.OpArm || op == server.OpDisarm) && kind == components.KindSwitch:
		o.TouchHidden()
		o.Switch().Armed = op == server.OpArm
	case op == server.OpPress && kind == components.KindSwitch:
		press(s, o, 0)
	case kind.Usable():
		return commandLock(s, o, c)
	default:
		return components.ReasonWrongKind
	}
	return components.Allowed
}

func commandDoor(s *server.State, o store.Object, open bool) components.Reason {
	switch {
	case o.Door().Bolted:
		return components.ReasonBolted
	case open && interlocked(s, o):
		return components.ReasonInterlocked
	}
	setOpen(s, o, open, components.CauseHost, 0)
	return components.Allowed
}

func commandLock(s *server.State, o store.Object, c *server.Command) components.Reason {
	switch _, code := o.Secrets(); c.Op {
	case server.OpLock, server.OpUnlock:
		setLocked(s, o, c.Op == server.OpLock, 0)
	case server.OpSetKey:
		setKey(s, o, c.Text)
	case server.OpSetCode:
		if c.Text != code {
			setCode(s, o, c.Text)
		}
	case server.OpChangeCode:
		changeCode(s, o, c.Text, 0)
	case server.OpGrant:
		return grant(s, o, c.Who.Player, false, 0)
	case server.OpRevoke:
		revoke(s, o, c.Who.Player, 0)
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
	case server.OpRelease:
		release(s, a)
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
		s.UseTags(c.Who.Tags, true)
		s.DropTags(a.Credentials().Tags)
		a.SetCredentials(c.Who)
	default:
		return components.ReasonWrongKind
	}
	reviewAround(s, a)
	return components.Allowed
}
