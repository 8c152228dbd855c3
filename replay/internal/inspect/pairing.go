package inspect

import (
	"maps"
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/journal"
)

// Pairing says what in one run, A, stands for what in another, B. Things pair
// by name where both runs have the name once, and otherwise by id. B is
// translated into A's ids before it is compared.
type Pairing struct {
	names    journal.Names // by A's ids
	toA, toB map[components.ID]components.ID
	a, b     codec.Coder // scratch
}

// Pair pairs two runs by their names.
func Pair(a, b journal.Names) *Pairing {
	p := &Pairing{names: journal.Names{}, toA: map[components.ID]components.ID{}, toB: map[components.ID]components.ID{}}
	inA := unique(a)
	for name, idB := range unique(b) {
		if idA := inA[name]; idA != 0 && idB != 0 && idA != idB {
			p.toA[idB], p.toB[idA] = idA, idB
		}
	}
	// What B has under an id that is now taken gets one from the far end of the range.
	spare := components.ID(math.MaxUint32)
	for _, id := range slices.Sorted(maps.Keys(p.toB)) {
		if _, paired := p.toA[id]; !paired {
			p.toA[id], p.toB[spare] = spare, id
			p.names[spare] = b.Of(id)
			spare--
		}
	}
	for id, name := range b {
		p.names[p.fromB(id)] = name
	}
	maps.Copy(p.names, a)
	return p
}

// unique returns the id of each name, or zero for a name that several have.
func unique(names journal.Names) map[string]components.ID {
	ids := make(map[string]components.ID, len(names))
	for id, name := range names {
		if _, taken := ids[name]; taken {
			id = 0
		}
		ids[name] = id
	}
	return ids
}

// SameIDs reports whether the runs number things alike.
func (p *Pairing) SameIDs() bool { return len(p.toA) == 0 }

func (p *Pairing) fromB(id components.ID) components.ID {
	if other, ok := p.toA[id]; ok {
		return other
	}
	return id
}

// inB returns B's id for one of A's, or zero if it has none.
func (p *Pairing) inB(id components.ID) components.ID {
	if other, ok := p.toB[id]; ok {
		return other
	}
	if p.fromB(id) != id {
		return 0
	}
	return id
}

// translation puts one side's values in A's ids. What it returns shares nothing that it changed.
type translation struct {
	*Pairing
	isB bool
}

func (p *Pairing) sides() (a, b translation) { return translation{p, false}, translation{p, true} }

func (t translation) ids(ids ...*components.ID) {
	for _, id := range ids {
		if t.isB {
			*id = t.fromB(*id)
		}
	}
}

func (t translation) object(r store.ObjectRecord) store.ObjectRecord {
	if t.SameIDs() {
		return r
	}
	t.ids(&r.ID, &r.Mount.Vehicle, &r.Door.Link, &r.Storage.Holder)
	r.Trigger.Roll = 0 // a hash of ids
	r.Targets = slices.Clone(r.Targets)
	for i := range r.Targets {
		t.ids(&r.Targets[i])
	}
	return r
}

func (t translation) actor(r store.ActorRecord) store.ActorRecord {
	t.ids(&r.ID, &r.Holding)
	return r
}
