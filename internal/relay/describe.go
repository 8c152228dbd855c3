package relay

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// describe fills in all that clients may know of an object. Nothing else of it
// reaches a packet.
func (r *Relay) describe(d *wire.Object, o store.Object) {
	*d = wire.Object{ObjectRecord: o.Record()}
	if d.Kind.IsDoor() {
		d.SetMotion(r.motion(o))
	}
	if d.Mount.Vehicle != 0 || d.Door.Link != 0 || d.Kind == components.KindWall {
		if home := r.home(o); d.Mount.Vehicle != 0 || home != r.cellAt(d.Placement.At).Area() {
			d.Home = home
		}
	}
}

// motion counts from the last tick completed. A door that the host has changed
// since then has a tick more than its swing to go.
func (r *Relay) motion(o store.Object) wire.Motion {
	door, remaining := o.Door(), components.Ticks(max(0, o.Animation().EndsAt-r.store.Tick))
	return wire.Motion{Remaining: remaining, Open: door.Open, Bolted: door.Bolted, Held: remaining == 0 && !o.Collider().Leaves}
}

func (r *Relay) cellAt(at components.Vec) wire.Cell { return wire.CellAt(at, r.store.Rules.RegionSize) }

// home returns the regions from which an object is seen. That is one, except
// for a wall so long that a player could stand beside it and not see its centre.
func (r *Relay) home(o store.Object) wire.Area {
	if mount := o.Mount(); mount != nil {
		return r.carriers[mount.Vehicle].Area()
	}
	place := o.Group()[0].Placement()
	if max(place.Size.X, place.Size.Z) <= r.store.Rules.RegionSize || o.Kind() != components.KindWall {
		return r.cellAt(place.At).Area()
	}
	bounds := o.Shape().Box().Bounds()
	return wire.Area{
		Lo: r.cellAt(components.Vec{X: bounds.MinX, Z: bounds.MinZ}),
		Hi: r.cellAt(components.Vec{X: bounds.MaxX, Z: bounds.MaxZ}).Area().Hi,
	}
}

// membersOf finds the objects whose home has a region, in order of id.
// Riders and linked doors may stand outside it.
func (r *Relay) membersOf(cell wire.Cell) []member {
	size := r.store.Rules.RegionSize
	x, z := components.Length(cell.X)*size, components.Length(cell.Z)*size
	ground := geom.Rect{MinX: x, MinZ: z, MaxX: x + size, MaxZ: z + size}

	r.objects = r.store.AppendObjectsIn(r.objects[:0], ground)
	dst := r.takeMembers(len(r.objects))
	for _, o := range r.objects {
		if group := o.Group(); group[0] == o && o.Mount() == nil && r.home(o).Has(cell) {
			dst = appendAsMembers(dst, group)
		}
	}
	if len(r.carriers) > 0 {
		r.actors = r.store.AppendActorsIn(r.actors[:0], ground)
		for _, a := range r.actors {
			if at, carries := r.carriers[a.ID()]; carries && at == cell {
				dst = appendAsMembers(dst, r.store.Riders(a.ID()))
			}
		}
	}
	r.objects = emptied(r.objects)
	slices.SortFunc(dst, func(a, b member) int { return cmp.Compare(a.id, b.id) })
	return dst
}

func appendAsMembers(dst []member, objects []store.Object) []member {
	for _, o := range objects {
		dst = append(dst, member{id: o.ID()})
	}
	return dst
}
