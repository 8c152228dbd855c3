package store

import (
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/latchkey/latchkey/components"
)

// Insert makes an object from a valid record whose id is not in use. It copies the record's lists.
func (s *Store) Insert(r *ObjectRecord) Object {
	var columns [9]ecs.ID
	r = s.plateOf(r)
	o := Object{s, s.world.NewEntity(s.columns.appendFor(columns[:0], r)...)}
	if s.Watcher != nil {
		s.Watcher.Inserted(o, r.ID)
	}
	o.fill(r)
	s.putValues(r.ID, r.With)
	s.objects.put(r.ID, o.entity)
	o.file()
	o.joinLink()
	if vehicle := r.Mount.Vehicle; vehicle != 0 {
		s.riders[vehicle] = insertByID(s.riders[vehicle], 0, o)
	}
	s.hashIn(o.entity)
	if s.Observer != nil {
		s.Observer.Added(o)
	}
	return o
}

func (c *columns) appendFor(dst []ecs.ID, r *ObjectRecord) []ecs.ID {
	dst = append(dst, c.identity, c.placement, c.lock, c.ledger)
	if r.Mount.Vehicle != 0 {
		dst = append(dst, c.mount)
	}
	switch {
	case r.Kind.IsDoor() && r.Automatic:
		return append(dst, c.door, c.animation, c.collider, c.trigger)
	case r.Kind.IsDoor():
		return append(dst, c.door, c.animation, c.collider)
	case r.Kind.HasText():
		return append(dst, c.sign)
	case r.Kind == components.KindStorage:
		return append(dst, c.storage)
	case r.Kind == components.KindMannequin:
		return append(dst, c.outfit)
	case r.Kind == components.KindSwitch && r.Automatic:
		return append(dst, c.panel, c.trigger)
	case r.Kind == components.KindSwitch:
		return append(dst, c.panel)
	}
	return dst
}

// assign copies a component, if both ends have one.
func assign[T any](to, from *T) bool {
	if to == nil || from == nil {
		return false
	}
	*to = *from
	return true
}

func (o Object) fill(r *ObjectRecord) {
	s := o.store
	*o.Identity(), *o.Placement(), *o.Lock() = r.Identity, r.Placement, r.Lock
	o.Lock().Secrets = 0
	o.SetSecrets(r.Key, r.Code)
	assign(o.Mount(), &r.Mount)
	assign(o.Door(), &r.Door)
	assign(o.Animation(), &r.Animation)
	assign(o.Collider(), &r.Collider)
	assign(o.Storage(), &r.Storage)
	assign(o.Outfit(), &r.Outfit)
	if o.Sign() != nil {
		o.SetText(r.Text)
	}
	if trigger := o.Trigger(); assign(trigger, &r.Trigger) {
		trigger.Tags = 0
		s.names.set(&trigger.Tags, slices.Clone(r.Tags), len(r.Tags) == 0)
	}
	if panel := o.Switch(); assign(panel, &r.Switch) {
		panel.Targets = 0
		s.targets.set(&panel.Targets, slices.Clone(r.Targets), len(r.Targets) == 0)
	}
}

// Record returns the object's whole state. The store owns its lists.
func (o Object) Record() ObjectRecord {
	r := ObjectRecord{Identity: *o.Identity(), Placement: *o.Placement(), Lock: *o.Lock()}
	r.Key, r.Code = o.Secrets()
	assign(&r.Mount, o.Mount())
	switch {
	case assign(&r.Door, o.Door()):
		r.Animation, r.Collider = *o.Animation(), *o.Collider()
		if r.Automatic = assign(&r.Trigger, o.Trigger()); r.Automatic {
			r.Tags = o.Tags()
		}
	case assign(&r.Switch, o.Switch()):
		r.Targets = o.Targets()
	case assign(&r.Storage, o.Storage()), assign(&r.Outfit, o.Outfit()):
	case r.Kind.HasText():
		r.Text = o.Text()
	}
	r.Lock.Secrets, r.Trigger.Tags, r.Switch.Targets = 0, 0, 0
	return r
}

// Delete removes an object. Doors that named it as their first go on doing so
// until the caller relinks them.
func (s *Store) Delete(o Object) {
	o.watch()
	if s.Observer != nil {
		s.Observer.Removing(o)
	}
	o.leaveLink()
	if mount := o.Mount(); mount != nil {
		removeFrom(s.riders, mount.Vehicle, o)
	}
	s.secrets.release(&o.Lock().Secrets)
	if sign := o.Sign(); sign != nil {
		s.texts.release(&sign.Text)
	}
	if trigger := o.Trigger(); trigger != nil {
		s.names.release(&trigger.Tags)
	}
	if panel := o.Switch(); panel != nil {
		s.targets.release(&panel.Targets)
	}
	o.unfile()
	s.dropValues(o.ID())
	s.objects.remove(o.ID())
	delete(s.traces, o.ID())
	s.destroy(o.entity)
}
