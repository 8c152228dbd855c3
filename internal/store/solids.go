package store

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// solidsMemo is a slot of a direct-mapped cache of objects' solids. An actor
// asks for the same few tick after tick, and they are spread over six columns.
type solidsMemo struct {
	entity ecs.Entity
	count  int
	solids [3]geom.Solid // two leaves and a barrier
}

const maxSolidsMemos = 1 << 15

// memo returns the slot that an entity may use. A store with few actors has none.
func (s *Store) memo(entity ecs.Entity) *solidsMemo {
	if len(s.memos) == 0 {
		return nil
	}
	return &s.memos[uint(entity.ID())&uint(len(s.memos)-1)]
}

func (s *Store) forgetSolids(entity ecs.Entity) {
	if m := s.memo(entity); m != nil {
		m.entity = ecs.Entity{}
	}
}

// AppendSolids appends what is solid of the object now.
func (o Object) AppendSolids(dst []geom.Solid) []geom.Solid {
	m := o.store.memo(o.entity)
	if m == nil {
		return o.appendSolids(dst)
	}
	if m.entity != o.entity {
		m.entity, m.count = o.entity, len(o.appendSolids(m.solids[:0]))
	}
	return append(dst, m.solids[:m.count]...)
}

// appendSolids is the one definition of solidity.
func (o Object) appendSolids(dst []geom.Solid) []geom.Solid {
	id, shape := o.ID(), o.Shape()
	if shape.Kind == components.KindWall {
		return append(dst, geom.Solid{Box: shape.Box(), Across: geom.AxisLeast, Object: id, Part: components.PartWall})
	}
	door := o.Door()
	if door == nil {
		return dst
	}
	part := func(box geom.Box, part components.Part) geom.Solid {
		return geom.Solid{Box: box, Across: shape.Across(door.Open), Object: id, Part: part}
	}
	if o.Collider().Leaves {
		leaves, count := shape.Leaves(door.Open)
		for _, leaf := range leaves[:count] {
			dst = append(dst, part(leaf, components.PartLeaf))
		}
	} else if !door.Open && o.Mount() != nil {
		dst = append(dst, part(shape.Box(), components.PartDoorway))
	}
	if o.HasBarrier() {
		dst = append(dst, part(shape.Barrier(o.store.Rules.Barrier), components.PartBarrier))
	}
	return dst
}
