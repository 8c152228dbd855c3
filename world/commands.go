package world

import (
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/systems"
)

func (w *World) command(c server.Command) error { return systems.Apply(w.state(), &c) }

// Open opens a door and those linked to it, past every check but the bolt and the interlock.
func (w *World) Open(door ID) error {
	return w.command(server.Command{Op: server.OpOpen, Target: door})
}

// Close closes a door and those linked to it, past every check but the bolt. A
// proximity door stays shut on its occupants until one comes or goes.
func (w *World) Close(door ID) error {
	return w.command(server.Command{Op: server.OpClose, Target: door})
}

// Bolt holds a door open or shut against everyone, the host's Open and Close included.
func (w *World) Bolt(door ID, open bool) error {
	return w.command(server.Command{Op: server.OpBolt, Target: door, Open: open})
}

// Unbolt releases a bolt. A proximity door then reacts to whoever is there.
func (w *World) Unbolt(door ID) error {
	return w.command(server.Command{Op: server.OpUnbolt, Target: door})
}

// Lock locks a door, a sign, a note, a storage, a mannequin or a fixture, whatever its definition said.
func (w *World) Lock(object ID) error {
	return w.command(server.Command{Op: server.OpLock, Target: object})
}

// Unlock lets everyone use an object, whatever its definition said.
func (w *World) Unlock(object ID) error {
	return w.command(server.Command{Op: server.OpUnlock, Target: object})
}

// Transfer gives an object a new owner and group, and drops its guests.
func (w *World) Transfer(object ID, owner PlayerID, group GroupID) error {
	return w.command(server.Command{Op: server.OpTransfer, Target: object, Who: Credentials{Player: owner, Group: group}})
}

// SetKey names the key that passes an object's lock. Empty is none.
func (w *World) SetKey(object ID, key string) error {
	return w.command(server.Command{Op: server.OpSetKey, Target: object, Text: key})
}

// SetCode sets the code that passes an object's lock, and drops the guests who
// came by the old one. Empty is none. It emits nothing; ChangeCode does.
func (w *World) SetCode(object ID, code string) error {
	return w.command(server.Command{Op: server.OpSetCode, Target: object, Text: code})
}

// ChangeCode is SetCode as a manager's request does it: with [EventCodeChanged],
// and dropping those guests even if the code is the same.
func (w *World) ChangeCode(object ID, code string) error {
	return w.command(server.Command{Op: server.OpChangeCode, Target: object, Text: code})
}

// Grant makes a player a guest, who passes an object's lock. The 65th is refused with [ReasonListFull].
func (w *World) Grant(object ID, player PlayerID) error {
	return w.command(server.Command{Op: server.OpGrant, Target: object, Who: Credentials{Player: player}})
}

// Revoke takes a player off an object's guests.
func (w *World) Revoke(object ID, player PlayerID) error {
	return w.command(server.Command{Op: server.OpRevoke, Target: object, Who: Credentials{Player: player}})
}

// SetSecret changes [Object].Secret. Storage, notes and mannequins are secret either way.
func (w *World) SetSecret(object ID, secret bool) error {
	s := w.state()
	c := server.Command{Op: server.OpUnset, Target: object, Value: store.Value{Name: s.Manifest.Layout(s.BuiltIn.Secret.Column).Name}}
	if secret {
		c.Op = server.OpSet
	}
	return w.command(c)
}

// Release closes a storage, whoever holds it. Given an actor, it closes the one that the actor holds.
func (w *World) Release(id ID) error {
	return w.command(server.Command{Op: server.OpRelease, Target: id})
}

// Press presses a switch, pressable or not.
func (w *World) Press(panel ID) error {
	return w.command(server.Command{Op: server.OpPress, Target: panel})
}

// SetText writes on a sign or a note. The text is trimmed and checked like a
// player's, but meets neither the lock nor the hook.
func (w *World) SetText(sign ID, text string) error {
	return w.command(server.Command{Op: server.OpSetText, Target: sign, Text: text})
}

// Arm makes a switch take hits.
func (w *World) Arm(panel ID) error {
	return w.command(server.Command{Op: server.OpArm, Target: panel})
}

// Disarm makes shots pass through a switch.
func (w *World) Disarm(panel ID) error {
	return w.command(server.Command{Op: server.OpDisarm, Target: panel})
}

// Kill makes an actor dead: it obstructs, occupies and hears nothing, and lets go of its storage.
func (w *World) Kill(actor ID) error {
	return w.command(server.Command{Op: server.OpKill, Target: actor})
}

// Revive brings a dead actor back where it lies.
func (w *World) Revive(actor ID) error {
	return w.command(server.Command{Op: server.OpRevive, Target: actor})
}

// SetCredentials replaces all that an actor shows to locks and triggers. To
// change one field, start from what [World.Actor] returns.
func (w *World) SetCredentials(actor ID, credentials Credentials) error {
	return w.command(server.Command{Op: server.OpSetCredentials, Target: actor, Who: credentials})
}
