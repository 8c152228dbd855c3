package store

import (
	"slices"

	"github.com/latchkey/latchkey/components"
)

// Insert makes an object from a valid record whose id is not in use. It copies the record's lists.
func (s *Store) Insert(r *ObjectRecord) Object {
	r = s.plateOf(r)
	o := Object{s, s.newObject(s.layoutOf(r))}
	for _, w := range s.watchers() {
		if w != nil {
			w.Inserted(o, r.ID)
		}
	}
	o.fill(r)
	s.putValues(r.ID, r.With)
	s.objects.put(r.ID, o.entity)
	o.enterGrid()
	o.joinLink()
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
func (s *Store) layoutOf(r *ObjectRecord) (l layout) {
	sharesLock := r.Kind == components.KindWall && s.side == Server && r.Key == "" && r.Code == ""
	isDoor, isSwitch := r.Kind.IsDoor(), r.Kind == components.KindSwitch
	for bit, has := range [...]bool{ // in the order of columns.optional
		r.Mount.Vehicle != 0, !sharesLock, sharesLock, isDoor, r.Automatic && (isDoor || isSwitch),
		r.Kind.HasText(), r.Kind == components.KindStorage, r.Kind == components.KindMannequin, isSwitch,
	} {
		if has {
			l |= 1 << bit
		}
	}
	return l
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
	*o.base() = base{r.Identity, r.Placement}
	assign(o.Mount(), &r.Mount)
	lock := r.Lock
	lock.Secrets = 0
	if w := o.wallLock(); w != nil {
		s.wallLocks.join(w, lock)
		return
	}
	*o.Lock() = lock
	o.SetSecrets(r.Key, r.Code)
	assign(o.doorRow(), &doorRow{r.Door, r.Animation, r.Collider})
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
	base, door := o.base(), o.doorRow()
	r.Identity, r.Placement, r.Lock = base.Identity, base.Placement, *o.Lock()
	if r.Lock.Secrets != 0 {
		r.Key, r.Code = o.Secrets()
	}
	assign(&r.Mount, o.Mount())
	switch {
	case r.Kind == components.KindWall:
	case door != nil:
		r.Door, r.Animation, r.Collider = door.Door, door.Animation, door.Collider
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
