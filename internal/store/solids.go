package store

import (
	"github.com/mlange-42/arche/ecs"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/shape"
)

// memo is a slot of a direct-mapped cache of what objects are to a mover. An
// actor asks about the same few tick after tick, and each is spread over seven columns.
type memo struct {
	entity     ecs.Entity
	trigger    uint8 // its bit in footprints, if it has one
	count      uint8
	footprints geom.Footprints
	solids     [3]geom.Solid // at most two leaves and a barrier
}

const maxMemos = 1 << 14

func (s *Store) memoSlot(entity ecs.Entity) *memo {
	return &s.memos[uint(entity.ID())&uint(len(s.memos)-1)]
}

func (s *Store) forgetMemo(entity ecs.Entity) { s.memoSlot(entity).entity = ecs.Entity{} }

func (o Object) memo() *memo {
	m := o.store.memoSlot(o.entity)
	if m.entity == o.entity {
		return m
	}
	*m = memo{entity: o.entity}
	m.count = uint8(len(o.appendSolids(m.solids[:0])))
	for i := range m.count {
		m.footprints.Add(&m.solids[i].Box)
	}
	if t := o.Trigger(); t != nil {
		box := o.Shape().Trigger(t.Size)
		m.trigger = m.footprints.Add(&box)
	}
	return m
}

// AppendSolids appends what is solid of the object now.
func (o Object) AppendSolids(dst []geom.Solid) []geom.Solid {
	start := len(dst)
	if o.store.side == Client {
		dst = o.appendSolids(dst) // a replica writes components without Touch
	} else {
		m := o.memo()
		dst = append(dst, m.solids[:m.count]...)
	}
	if last := len(dst) - 1; last >= start && dst[last].Part == components.PartBarrier && o.store.Rules.TrimBarriers {
		barrier := dst[last]
		dst = dst[:last]
		var walls []geom.Box
		for _, e := range o.store.objectsAlong(barrier.Bounds(), components.Vec{}) {
			if wall := (Object{o.store, e.Item.entity}); wall.Kind() == components.KindWall && wall.Mount() == nil {
				walls = append(walls, wall.Shape().Box())
			}
		}
		for _, barrier.Box = range new(shape.Trimmer).Barrier(o.Shape(), o.store.Rules.Barrier, walls) {
			dst = append(dst, barrier)
		}
	}
	return dst
}

// ignores reports whether it is plain that a cylinder's step can neither meet
// the object's solids nor cross the edge of its trigger.
func (o Object) ignores(body *components.Body, step components.Vec) bool {
	m, stride := o.memo(), max(step.X, -step.X)+max(step.Z, -step.Z)+1
	near := m.footprints.Within(body.At, body.Radius+stride)
	staysInTrigger := near == m.trigger && step.Y == 0 && body.Radius > stride
	return near == 0 || staysInTrigger && m.footprints.Within(body.At, body.Radius-stride) != 0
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
