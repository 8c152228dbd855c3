package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// resolve fills in a definition's defaults. The systems check the ranges of the result.
func (o *Object) resolve(s *store.Store) (store.ObjectRecord, error) {
	if err := o.checkFields(); err != nil {
		return store.ObjectRecord{}, err
	}
	rules := &s.Rules
	c := clock{rate: rules.TickRate}
	r := store.ObjectRecord{
		Identity:  components.Identity{ID: o.ID, Type: o.Type, Kind: o.Kind},
		Placement: components.Placement{At: o.At, Yaw: store.NormalizedYaw(o.Yaw), Size: cmp.Or(o.Size, rules.SizeOf(o.Kind))},
		Lock:      components.Lock{Owner: o.Owner, Group: o.Group, Locked: o.Locked, Override: o.Override},
		Key:       o.Key,
		Code:      o.Code,
		Door:      components.Door{Open: o.Open, Bolted: o.Bolted, Double: o.Double || o.Kind == Shutter, Link: o.Link},
		Animation: components.Animation{Swing: c.ticksOr("swing", o.Swing, rules.Swing)},
		Automatic: o.Trigger != nil || o.Kind == Slider && !o.NoTrigger,
		Text:      o.Text,
		Outfit:    o.Outfit,
		Targets:   slices.Clone(o.Targets),
		Switch: components.Switch{
			Armed: !o.Disarmed, Opens: !o.SignalOnly, LiveWhileOpen: o.LiveWhileOpen,
			Retrigger: c.ticksOr("retrigger", o.Retrigger, rules.Retrigger),
		},
	}
	if o.Mount != 0 {
		r.Mount = components.Mount{Vehicle: o.Mount, At: o.At, Yaw: r.Placement.Yaw}
	}
	var err error
	if r.Automatic {
		trigger := cmp.Or(o.Trigger, &Trigger{})
		r.Tags = slices.Clone(trigger.Tags) // a build waits for Step, and the caller may reuse the list
		r.Trigger, err = trigger.resolve(rules, &c)
	}
	return r, cmp.Or(err, o.resolveBuiltIn(s, &r, &c), c.err)
}

// checkFields refuses what would otherwise be ignored in silence.
func (o *Object) checkFields() error {
	switch kind := o.Kind; {
	case kind == 0:
		return errors.New("the object has no kind")
	case !kind.Valid():
		return fmt.Errorf("kind %v is not a kind of object", kind)
	case kind == Wall && o.Size == Vec{}:
		return errors.New("a wall needs a size")
	case o.Trigger != nil && o.NoTrigger:
		return errors.New("both Trigger and NoTrigger are set")
	case !kind.IsDoor() && o.hasDoorFields():
		return fmt.Errorf("a %v is not a door: it cannot be open, bolted or double, or have a swing, a link, a trigger, NoTrigger, an interlock, CloseAfter or ClearAfter", kind)
	case o.CloseAfter != 0 && (o.Trigger != nil || kind == Slider && !o.NoTrigger):
		return errors.New("a door with a trigger closes by the trigger's timers, and cannot have CloseAfter")
	case kind == Switch && o.Trigger != nil && (o.Trigger.StayOpen || o.Trigger.CloseDelay != 0 || o.Trigger.MaxOpen != 0):
		return errors.New("a pressure plate closes nothing, so its trigger cannot have StayOpen, CloseDelay or MaxOpen")
	case !kind.Usable() && o.RelockAfter != 0:
		return fmt.Errorf("a %v has no lock, and cannot have RelockAfter", kind)
	case !kind.HasText() && o.Text != "":
		return fmt.Errorf("a %v cannot have text", kind)
	case kind != Mannequin && o.Outfit != Outfit{}:
		return fmt.Errorf("a %v cannot have an outfit", kind)
	case kind != Switch && o.hasSwitchFields():
		return fmt.Errorf("a %v is not a switch: it cannot have targets or a switch's settings", kind)
	}
	return nil
}

func (o *Object) hasDoorFields() bool {
	return o.Open || o.Bolted || o.Double || o.Swing != 0 || o.Link != 0 || o.Trigger != nil && o.Kind != Switch || o.NoTrigger ||
		o.CloseAfter != 0 || o.ClearAfter != 0 || o.Interlock != ""
}

func (o *Object) hasSwitchFields() bool {
	return len(o.Targets) > 0 || o.Disarmed || o.SignalOnly || o.LiveWhileOpen || o.Retrigger != 0 || o.Pressable
}

func (t *Trigger) resolve(rules *store.Rules, c *clock) (components.Trigger, error) {
	trigger := components.Trigger{
		Size:       cmp.Or(t.Size, rules.TriggerSize),
		AutoClose:  !t.StayOpen,
		CloseDelay: c.ticksOr("close delay", t.CloseDelay, rules.CloseDelay),
	}
	switch t.MaxOpen {
	case Never:
	case Instant:
		return trigger, errors.New("max open cannot be Instant; give a duration or Never")
	default:
		trigger.MaxOpen = c.ticksOr("max open", t.MaxOpen, rules.MaxOpen)
	}
	for _, class := range t.Classes {
		if class > Vehicle {
			return trigger, fmt.Errorf("trigger class %v is not a class of actor", class)
		}
		trigger.Classes |= 1 << class
	}
	trigger.Classes = cmp.Or(trigger.Classes, 1<<Player|1<<NPC)
	return trigger, nil
}

func (a *Actor) resolve(rules *store.Rules) (*store.ActorRecord, error) {
	r := &store.ActorRecord{}
	r.Body = components.Body{ID: a.ID, Class: a.Class, At: a.At, Yaw: store.NormalizedYaw(a.Yaw)}
	r.Credentials = Credentials{Player: a.Player, Group: a.Group, Admin: a.Admin, Keys: a.Keys, Tags: a.Tags}
	switch {
	case a.Class == Vehicle && (a.Radius != 0 || a.Height != 0):
		return nil, errors.New("a vehicle has a size, not a radius or a height")
	case a.Class == Vehicle:
		r.Size = cmp.Or(a.Size, rules.VehicleSize)
	case a.Size != Vec{}:
		return nil, fmt.Errorf("a %v has a radius and a height, not a size", a.Class)
	default:
		r.Radius, r.Size.Y = cmp.Or(a.Radius, rules.ActorRadius), cmp.Or(a.Height, rules.ActorHeight)
	}
	return r, nil
}
