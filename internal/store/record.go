package store

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/shape"
)

// ObjectRecord is the whole state of one object, outside any store. Strings and
// lists stand in place of the handles, which mean nothing here. Parts that the
// kind does not have are ignored.
type ObjectRecord struct {
	components.Identity
	Placement components.Placement
	Mount     components.Mount
	Lock      components.Lock
	Key, Code string

	Door      components.Door
	Animation components.Animation
	Collider  components.Collider
	Automatic bool // the door has a Trigger
	Trigger   components.Trigger
	Tags      []string

	Text    string
	Storage components.Storage
	Outfit  components.Outfit
	Switch  components.Switch
	Targets []components.ID

	// Share is [ShareOf] the record, if whoever read it has worked that out, and else zero.
	Share uint64

	With []Value // registered components, for an insertion; Record and Visit leave them out
}

// Shape returns the object's geometry.
func (r *ObjectRecord) Shape() shape.Shape {
	return shape.Shape{Placement: r.Placement, Kind: r.Kind, Double: r.Door.Double}
}

// Visit lists the record's fields. The list is part of the hash and of stored
// files, and is frozen: new state is a registered component.
func (r *ObjectRecord) Visit(c *codec.Coder) {
	codec.Uint(c, "id", &r.ID)
	codec.Uint(c, "kind", &r.Kind)
	codec.Uint(c, "type", &r.Type)
	codec.Vec(c, "size", &r.Placement.Size)
	codec.Uint(c, "mount", &r.Mount.Vehicle)
	// A rider's place in the world follows from its vehicle's, so it is not state.
	if r.Mount.Vehicle == 0 {
		codec.Vec(c, "at", &r.Placement.At)
		codec.Int(c, "yaw", &r.Placement.Yaw)
	} else {
		codec.Vec(c, "at", &r.Mount.At)
		codec.Int(c, "yaw", &r.Mount.Yaw)
	}
	codec.Bool(c, "locked", &r.Lock.Locked)
	codec.Uint(c, "lock_override", &r.Lock.Override)
	codec.Uint(c, "owner", &r.Lock.Owner)
	codec.Uint(c, "group", &r.Lock.Group)
	codec.String(c, "key", &r.Key)
	codec.String(c, "code", &r.Code)

	switch {
	case r.Kind.IsDoor():
		r.visitDoor(c)
	case r.Kind.HasText():
		codec.String(c, "text", &r.Text)
	case r.Kind == components.KindStorage:
		codec.Uint(c, "holder", &r.Storage.Holder)
	case r.Kind == components.KindMannequin:
		VisitOutfit(c, &r.Outfit)
	case r.Kind == components.KindSwitch:
		r.visitSwitch(c)
	}
}

func (r *ObjectRecord) visitDoor(c *codec.Coder) {
	codec.Bool(c, "open", &r.Door.Open)
	codec.Bool(c, "bolted", &r.Door.Bolted)
	codec.Bool(c, "double", &r.Door.Double)
	codec.Uint(c, "link", &r.Door.Link)
	codec.Int(c, "cooldown_ends", &r.Door.ReadyAt)
	codec.Int(c, "swing", &r.Animation.Swing)
	codec.Int(c, "swing_ends", &r.Animation.EndsAt)
	codec.Bool(c, "colliders", &r.Collider.Leaves)
	codec.Bool(c, "reported_colliders", &r.Collider.ReportedLeaves)
	codec.Bool(c, "reported_barrier", &r.Collider.ReportedBarrier)
	codec.Bool(c, "automatic", &r.Automatic)
	if !r.Automatic {
		return
	}
	t := &r.Trigger
	codec.Vec(c, "trigger_size", &t.Size)
	codec.Uint(c, "classes", &t.Classes)
	codec.Strings(c, "tags", &r.Tags, MaxListLength)
	codec.Bool(c, "auto_close", &t.AutoClose)
	codec.Int(c, "close_delay", &t.CloseDelay)
	codec.Int(c, "max_open", &t.MaxOpen)
	codec.Uint(c, "occupants", &t.Occupants)
	codec.Uint(c, "occupant_roll", &t.Roll)
	codec.Int(c, "closes_at", &t.CloseAt)
	codec.Uint(c, "review", &t.Review)
}

func (r *ObjectRecord) visitSwitch(c *codec.Coder) {
	codec.Bool(c, "armed", &r.Switch.Armed)
	codec.Bool(c, "opens", &r.Switch.Opens)
	codec.Bool(c, "live_while_open", &r.Switch.LiveWhileOpen)
	codec.Int(c, "retrigger", &r.Switch.Retrigger)
	codec.Int(c, "retrigger_ends", &r.Switch.ReadyAt)
	codec.Len(c, "targets", &r.Targets, MaxListLength)
	for i := range r.Targets {
		codec.Uint(c, "targets", &r.Targets[i])
	}
}

// VisitOutfit lists an outfit's fields.
func VisitOutfit(c *codec.Coder, outfit *components.Outfit) {
	for i := range outfit.Items {
		codec.Uint(c, "outfit", &outfit.Items[i])
	}
	codec.Uint(c, "pose", &outfit.Pose)
}

// ActorRecord is the whole state of one actor, outside any store.
type ActorRecord struct {
	components.ActorState
	RateLimit components.RateLimit
	With      []Value // as in ObjectRecord
}

// Visit lists the record's fields, on the same terms as [ObjectRecord.Visit].
func (r *ActorRecord) Visit(c *codec.Coder) {
	codec.Uint(c, "id", &r.ID)
	codec.Uint(c, "class", &r.Class)
	codec.Vec(c, "at", &r.At)
	codec.Int(c, "yaw", &r.Yaw)
	codec.Vec(c, "size", &r.Size)
	codec.Int(c, "radius", &r.Radius)
	codec.Bool(c, "dead", &r.Dead)
	VisitCredentials(c, &r.Credentials)
	codec.Uint(c, "holding", &r.Holding)
	for action := components.ActionToggle; action <= components.ActionBuild; action++ {
		codec.Int(c, "rate_limit_ends", &r.RateLimit.ReadyAt[action])
		codec.Uint(c, "rate_limit_drops", &r.RateLimit.Drops[action])
	}
}

// VisitCredentials lists the fields of an actor's credentials.
func VisitCredentials(c *codec.Coder, who *components.Credentials) {
	codec.Uint(c, "player", &who.Player)
	codec.Uint(c, "group", &who.Group)
	codec.Bool(c, "admin", &who.Admin)
	codec.Strings(c, "keys", &who.Keys, MaxListLength)
	codec.Strings(c, "tags", &who.Tags, MaxListLength)
}
