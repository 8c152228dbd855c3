package store

import (
	"slices"

	"github.com/latchkey/latchkey/components"
)

// Insert makes an object from a valid record whose id is not in use. It copies the record's lists.
func (s *Store) Insert(r *ObjectRecord) Object {
	if r.Kind == components.KindSwitch {
		r = s.plateOf(r)
	}
	o := Object{s, s.newObject(s.layoutOf(r))}
	for _, w := range s.watchers() {
		if w != nil {
			w.Inserted(o, r.ID)
		}
	}
	o.fill(r)
	s.putValues(r.ID, r.With)
	s.objects.put(r.ID, o.entity)
	o.watchTrimmed()
	o.enterGrid()
	if r.Door.Link != 0 {
		o.joinLink()
	}
	if vehicle := r.Mount.Vehicle; vehicle != 0 {
		s.riders[vehicle] = insertByID(s.riders[vehicle], 0, o)
	}
	o.hashNew(share(r.Share))
	if s.Observer != nil {
		s.Observer.Added(o)
	}
	return o
}

// hashNew adds a new object to the hash. It works the share out if given zero.
func (o Object) hashNew(hash share) {
	s := o.store
	if s.side != Server {
		return
	}
	if hash == 0 {
		hash = o.hash()
	}
	if s.sum += uint64(hash); !o.sharesLock() {
		o.lockRow().share = hash
	}
}

// layoutOf returns which of the optional components an object has.
func (s *Store) layoutOf(r *ObjectRecord) layout {
	sharesLock := r.Kind == components.KindWall && s.side == Server && r.Key == "" && r.Code == ""
	isDoor, isSwitch := r.Kind.IsDoor(), r.Kind == components.KindSwitch
	bit := func(has bool) layout {
		if has {
			return 1
		}
		return 0
	}
	// In the order of columns.optional.
	return bit(r.Mount.Vehicle != 0) | bit(!sharesLock)<<1 | bit(sharesLock)<<2 | bit(isDoor)<<3 | bit(r.Automatic && (isDoor || isSwitch))<<4 |
		bit(r.Kind.HasText())<<5 | bit(r.Kind == components.KindStorage)<<6 | bit(r.Kind == components.KindMannequin)<<7 | bit(isSwitch)<<8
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
	base := o.base()
	base.Identity = r.Identity
	base.Placement = r.Placement
	assign(o.Mount(), &r.Mount)
	lock := r.Lock
	lock.Secrets = 0
	if w := o.wallLock(); w != nil {
		s.wallLocks.join(w, lock)
		return
	}
	*o.Lock() = lock
	if r.Key != "" || r.Code != "" {
		o.SetSecrets(r.Key, r.Code)
	}
	if door := o.doorRow(); door != nil {
		door.Door, door.Animation, door.Collider = r.Door, r.Animation, r.Collider
	}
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
func (o Object) Record() (r ObjectRecord) {
	o.Read(&r)
	return r
}

// Read is Record without a copy, into a record that is zero.
func (o Object) Read(r *ObjectRecord) {
	base := o.base()
	r.Identity = base.Identity
	r.Placement = base.Placement
	r.Lock = *o.Lock()
	if r.Lock.Secrets != 0 {
		r.Key, r.Code = o.Secrets()
		r.Lock.Secrets = 0
	}
	assign(&r.Mount, o.Mount())
	switch {
	case r.Kind == components.KindWall:
	case r.Kind.IsDoor():
		door := o.doorRow()
		r.Door, r.Animation, r.Collider = door.Door, door.Animation, door.Collider
		if r.Automatic = assign(&r.Trigger, o.Trigger()); r.Automatic {
			r.Tags, r.Trigger.Tags = o.Tags(), 0
		}
	case r.Kind.HasText():
		r.Text = o.Text()
	case assign(&r.Storage, o.Storage()), assign(&r.Outfit, o.Outfit()):
	case assign(&r.Switch, o.Switch()):
		r.Targets, r.Switch.Targets = o.Targets(), 0
	}
}

// Delete removes an object. Doors that named it as their first go on doing so
// until the caller relinks them.
func (s *Store) Delete(o Object) {
	o.watch()
	o.watchTrimmed()
	if s.Observer != nil {
		s.Observer.Removing(o)
	}
	hash := o.lockRow().share
	if o.sharesLock() {
		hash = o.hash()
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
	o.leaveGrid()
	s.dropValues(o.ID())
	s.objects.remove(o.ID())
	delete(s.traces, o.ID())
	o.leavePage()
	if w := o.wallLock(); w != nil {
		s.wallLocks.leave(w)
	}
	s.destroy(o.entity, hash)
}
