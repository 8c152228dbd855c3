// Package tape writes and reads what is inside the blocks of snapshots and
// recordings: a world's whole state, and the inputs of each tick.
// docs/replay.md gives the layout.
//
// Files are untrusted. Whatever is read is checked until it is something that
// the systems can run on.
package tape

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/blocks"
)

// Version is a version of the formats. Its methods list the fields that it has of each record.
type Version uint32

// Latest is the version that is written.
const Latest Version = blocks.Version

// Object lists an object's fields.
func (v Version) Object(c *codec.Coder, r *store.ObjectRecord) {
	r.Visit(c)
}

// Actor lists an actor's fields.
func (v Version) Actor(c *codec.Coder, r *store.ActorRecord) {
	r.Visit(c)
}

// Command lists a command's fields, less the objects of a load or a spawn.
func (v Version) Command(c *codec.Coder, command *server.Command) {
	codec.Uint(c, "op", &command.Op)
	switch command.Op {
	case server.OpLoad, server.OpSpawn:
		return
	case server.OpAddActor:
		if c.Reading() {
			command.Actor = &store.ActorRecord{}
		}
		v.Actor(c, command.Actor)
		return
	}
	codec.Uint(c, "target", &command.Target)
	switch command.Op {
	case server.OpBolt:
		codec.Bool(c, "open", &command.Open)
	case server.OpTransfer:
		codec.Uint(c, "owner", &command.Who.Player)
		codec.Uint(c, "group", &command.Who.Group)
	case server.OpSetKey, server.OpSetCode, server.OpSetText:
		codec.String(c, "text", &command.Text)
	case server.OpSetCredentials:
		store.VisitCredentials(c, &command.Who)
	}
}

// Request lists the fields that a request's action uses.
func (v Version) Request(c *codec.Coder, r *server.Request) {
	codec.Uint(c, "action", &r.Action)
	codec.Uint(c, "actor", &r.Actor)
	codec.Uint(c, "target", &r.Target)
	codec.String(c, "code", &r.Code)
	switch r.Action {
	case components.ActionToggle:
		codec.Bool(c, "open", &r.Open)
	case components.ActionWrite:
		codec.String(c, "text", &r.Text)
	case components.ActionDress:
		store.VisitOutfit(c, &r.Outfit)
	case components.ActionBuild:
		if c.Reading() {
			r.Blueprint = &store.ObjectRecord{}
		}
		v.Object(c, r.Blueprint)
	}
}

// VisitMove lists a move's fields as a state holds them. Ticks hold moves more tightly.
func VisitMove(c *codec.Coder, m *server.Move) {
	codec.Uint(c, "motion", &m.Motion)
	codec.Uint(c, "actor", &m.Actor)
	if m.Motion == server.Turn {
		codec.Int(c, "yaw", &m.Yaw)
	} else {
		codec.Vec(c, "to", &m.To)
	}
}

// VisitShot lists a shot's fields.
func VisitShot(c *codec.Coder, shot *server.Shot) {
	codec.Vec(c, "from", &shot.From)
	codec.Vec(c, "to", &shot.To)
}

// Event lists the fields of a server's event, less its tick.
func (v Version) Event(c *codec.Coder, e *components.Event) {
	codec.Uint(c, "event", &e.Kind)
	codec.Uint(c, "target", &e.Target)
	codec.Uint(c, "actor", &e.Actor)
	codec.Uint(c, "cause", &e.Cause)
	codec.Uint(c, "reason", &e.Reason)
	codec.Vec(c, "at", &e.At)
	codec.Int(c, "radius", &e.Radius)
	if codec.String(c, "text", &e.Text); v > 1 {
		codec.Uint(c, "by", &e.By)
		codec.Uint(c, "by_player", &e.ByPlayer)
		codec.Uint(c, "player", &e.Player)
	}
}

// VisitVerdict lists the fields of a hook's verdict.
func VisitVerdict(c *codec.Coder, v *server.Verdict) {
	codec.Bool(c, "allow", &v.Allow)
	codec.String(c, "text", &v.Text)
}
