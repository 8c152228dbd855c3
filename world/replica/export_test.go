package replica

import (
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/world"
)

// What the golden files list, and the Go client uses without showing.

func (r *Replica) Store() *store.Store { return r.store }

func (r *Replica) IsGuest(object world.ID) bool { return r.holdings.byID[object].guest }

func (r *Replica) IsForeign(actor world.ID) bool {
	a, _ := r.store.Actor(actor)
	return a.Access().Player == stranger
}
