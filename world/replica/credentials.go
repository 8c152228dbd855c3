package replica

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

// credentials are those of the client's own actor. A key that has yet to come is empty.
type credentials struct {
	world.Credentials
	told bool

	// Until this step, owners may come and go only because the client may now know more of them, or less.
	ownersSettleAt step
}

// Me returns the client's own actor, for [Replica.Can] and the like. Under
// protocol 2 it has the Player, Group, Admin and Keys that the server has sent,
// and unless [Replica.Self] is zero, its body at its predicted place. It allocates only to copy keys.
func (r *Replica) Me() world.Actor {
	self, _ := r.Actor(r.Self())
	who := &r.credentials
	me := world.Actor{
		ID: self.ID, Class: self.Class, At: self.At, Yaw: self.Yaw, Player: cmp.Or(self.Player, who.Player), Group: who.Group, Admin: who.Admin,
		Keys: slices.DeleteFunc(append([]string(nil), who.Keys...), func(key string) bool { return key == "" }),
	}
	if self.Class == world.Vehicle {
		me.Size = self.Size
	} else {
		me.Radius, me.Height = self.Radius, self.Size.Y
	}
	return me
}

func (r *Replica) takeCredentials(told *wire.Credentials) {
	who := &r.credentials
	if who.told && r.store.Rules.HideOwners && (who.Player != told.Player || who.Group != told.Group || who.Admin != told.Admin) {
		r.expectOwners()
	}
	who.told, who.Player, who.Group, who.Admin = true, told.Player, told.Group, told.Admin
	kept := min(len(who.Keys), told.KeyCount)
	who.Keys = append(who.Keys[:kept], make([]string, told.KeyCount-kept)...)
	copy(who.Keys[told.FirstKey:], told.Keys)
}

// expectOwners follows a change to which owners the client may know. Their records come as soon as an answer would.
func (r *Replica) expectOwners() {
	r.credentials.ownersSettleAt = r.steps + step(r.roundTrip.timeout(&r.store.Rules))
}

// onlyShownOrHidden reports whether a change of owners is likely to be no transfer.
func (r *Replica) onlyShownOrHidden(before, now *world.ObjectState) bool {
	unowned := func(o *world.ObjectState) bool { return o.Owner == 0 && o.Group == 0 }
	return r.steps < r.credentials.ownersSettleAt && (unowned(before) || unowned(now))
}
