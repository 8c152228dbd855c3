package world

import (
	"cmp"
	"slices"
	"time"

	"github.com/latchkey/latchkey/components"
)

// Definition returns what would make an object again as it is now, in this world
// or another, and whether it exists. It has the key, the code, the guests and
// the game's components. It has no running timer, swing, holder or count of
// wrong codes, and its ids are this world's.
func (w *World) Definition(id ID) (Object, bool) {
	s := w.state()
	o, ok := s.Object(id)
	if !ok {
		return Object{}, false
	}
	r, c := o.Record(), clock{rate: w.TickRate()}
	d := Object{
		ID: id, Kind: r.Kind, Type: r.Type, At: r.Placement.At, Yaw: r.Placement.Yaw, Size: r.Placement.Size,
		Locked: r.Lock.Locked, Override: r.Lock.Override, Owner: r.Lock.Owner, Group: r.Lock.Group, Key: r.Key, Code: r.Code,
		Open: r.Door.Open, Bolted: r.Door.Bolted, Double: r.Door.Double, NoTrigger: r.Kind == Slider && !r.Automatic,
		Text: r.Text, Outfit: r.Outfit, With: w.valuesOf(id),
	}
	d.readBuiltIn(s.Store, &c)
	if r.Mount.Vehicle != 0 {
		d.Mount, d.At, d.Yaw = r.Mount.Vehicle, r.Mount.At, r.Mount.Yaw
	}
	if r.Door.Link != id {
		d.Link = r.Door.Link
	}
	if t := o.Trigger(); t != nil {
		d.Trigger = triggerOf(t, o.Tags())
	}
	switch {
	case r.Kind.IsDoor():
		if d.Swing = c.spelt(r.Animation.Swing); r.Automatic {
			t := d.Trigger
			t.StayOpen, t.CloseDelay, t.MaxOpen = !r.Trigger.AutoClose, c.spelt(r.Trigger.CloseDelay), cmp.Or(c.duration(r.Trigger.MaxOpen), Never)
		}
	case r.Kind == Switch:
		d.Targets = slices.DeleteFunc(slices.Clone(r.Targets), func(target ID) bool { return !s.Has(target) })
		d.Disarmed, d.SignalOnly, d.LiveWhileOpen, d.Retrigger = !r.Switch.Armed, !r.Switch.Opens, r.Switch.LiveWhileOpen, c.spelt(r.Switch.Retrigger)
	}
	return d, true
}

// spelt is a duration in a definition, where zero would mean the default.
func (c *clock) spelt(ticks components.Ticks) time.Duration {
	return cmp.Or(c.duration(ticks), Instant)
}

func triggerOf(t *components.Trigger, tags []string) *Trigger {
	trigger := &Trigger{Size: t.Size, Tags: slices.Clone(tags)}
	for class := Player; class <= Vehicle; class++ {
		if t.Classes.Has(class) {
			trigger.Classes = append(trigger.Classes, class)
		}
	}
	return trigger
}

// ActorDefinition is [World.Definition] for an actor. It does not say whether the actor is dead.
func (w *World) ActorDefinition(id ID) (Actor, bool) {
	a, ok := w.Actor(id)
	if !ok {
		return Actor{}, false
	}
	d := Actor{
		ID: id, Class: a.Class, At: a.At, Yaw: a.Yaw, Size: a.Size,
		Player: a.Player, Group: a.Group, Admin: a.Admin, Keys: a.Keys, Tags: a.Tags, With: w.valuesOf(id),
	}
	if a.Class != Vehicle {
		d.Radius, d.Height, d.Size = a.Radius, a.Size.Y, Vec{}
	}
	return d, true
}
