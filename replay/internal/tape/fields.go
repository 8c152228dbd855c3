// Package tape writes and reads what is inside the blocks of snapshots and
// recordings: a world's whole state, and the inputs of each tick.
// docs/formats.md gives the layout.
//
// Files are untrusted. Whatever is read is checked until it is something that
// the systems can run on.
package tape

import (
	"math"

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
	v.values(c, &r.With)
}

// Actor lists an actor's fields.
func (v Version) Actor(c *codec.Coder, r *store.ActorRecord) {
	r.Visit(c)
	v.values(c, &r.With)
}

func (v Version) values(c *codec.Coder, values *[]store.Value) {
	if v > 1 {
		store.VisitValues(c, values)
	}
}

// Command lists a command's fields, less the objects of a load or a spawn.
func (v Version) Command(c *codec.Coder, command *server.Command) {
	if command.Visit(c); command.Op == server.OpAddActor {
		v.values(c, &command.Actor.With)
	}
}

// Clone returns a command that shares nothing with one that has been applied.
func Clone(command *server.Command) (clone server.Command) {
	visit := func(c *codec.Coder, command *server.Command) {
		Latest.Command(c, command)
		codec.Len(c, "objects", &command.Objects, math.MaxInt)
		for i := range command.Objects {
			Latest.Object(c, &command.Objects[i])
		}
	}
	var written codec.Coder
	visit(&written, command)
	visit(codec.Reader(written.Buf), &clone)
	return clone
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
	default:
		store.VisitRequest(c, &r.Request)
	}
}

// Stripped returns a served request as it is stored. One that was refused before
// anything of it was read loses all that could be long, so that a flood cannot fill a disk.
func Stripped(r server.Request) server.Request {
	if !r.Unread {
		return r
	}
	r.Text, r.Code, r.NewCode, r.Payload = "", "", "", ""
	if b := r.Blueprint; b != nil && (len(b.Text)+len(b.Key)+len(b.Code)+len(b.Tags)+len(b.With) > 0) {
		b = new(*b)
		b.Text, b.Key, b.Code, b.Tags, b.With = "", "", "", nil, nil
		r.Blueprint = b
	}
	return r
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

// Shot lists a shot's fields.
func (v Version) Shot(c *codec.Coder, shot *server.Shot) {
	codec.Vec(c, "from", &shot.From)
	if codec.Vec(c, "to", &shot.To); v > 1 {
		codec.Uint(c, "by", &shot.By)
	}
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

// VisitCall lists where the game's code was called and what it answered, without its commands.
func VisitCall(c *codec.Coder, call *server.Call) {
	codec.Uint(c, "point", &call.Point)
	codec.Uint(c, "request_index", &call.Request)
	codec.Uint(c, "reason", &call.Reason)
}

// VisitVerdict lists the fields of a hook's verdict.
func VisitVerdict(c *codec.Coder, v *server.Verdict) {
	codec.Bool(c, "allow", &v.Allow)
	codec.String(c, "text", &v.Text)
}
