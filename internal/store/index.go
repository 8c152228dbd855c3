package store

import (
	"maps"
	"slices"

	"github.com/mlange-42/arche/ecs"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/prefetch"
)

// index finds entities by id. Ids usually run in sequence, and those sit in a
// slice, where neighbours share cache lines. A map takes the ids that would
// leave the slice mostly empty. The zero value is empty.
type index struct {
	dense  []ecs.Entity // by id; the zero entity is none
	sparse map[components.ID]ecs.Entity
	count  int
}

func (x *index) get(id components.ID) (ecs.Entity, bool) {
	if uint64(id) < uint64(len(x.dense)) && !x.dense[id].IsZero() {
		return x.dense[id], true
	}
	entity, ok := x.sparse[id]
	return entity, ok
}

// prefetch comes before a get of each of some ids.
func (x *index) prefetch(ids []components.ID) {
	const perLine = 8
	for i, id := range ids {
		if uint64(id) < uint64(len(x.dense)) && (i == 0 || id/perLine != ids[i-1]/perLine) {
			prefetch.Line(&x.dense[id])
		}
	}
}

func (x *index) put(id components.ID, entity ecs.Entity) {
	x.count++
	if uint64(id) >= uint64(max(len(x.dense), 4*x.count+1024)) {
		if x.sparse == nil {
			x.sparse = map[components.ID]ecs.Entity{}
		}
		x.sparse[id] = entity
		return
	}
	for int(id) >= len(x.dense) {
		x.dense = append(x.dense, ecs.Entity{})
	}
	x.dense[id] = entity
}

func (x *index) remove(id components.ID) {
	x.count--
	if delete(x.sparse, id); uint64(id) < uint64(len(x.dense)) {
		x.dense[id] = ecs.Entity{}
	}
}

// appendIDs appends every id, in order.
func (x *index) appendIDs(dst []components.ID) []components.ID {
	start := len(dst)
	dst = slices.Grow(dst, x.count)
	for id, entity := range x.dense {
		if !entity.IsZero() {
			dst = append(dst, components.ID(id))
		}
	}
	dst = slices.AppendSeq(dst, maps.Keys(x.sparse))
	slices.Sort(dst[start:])
	return dst
}
