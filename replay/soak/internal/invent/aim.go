package invent

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

func (a *author) anyActor() world.Actor { return oneOf(a.dice, a.Actors...).Actor }

// anyObject usually returns one of a kind that fits, if there is any. Nil fits all.
func (a *author) anyObject(fits func(world.Kind) bool) (o world.Object) {
	if len(a.objects) == 0 {
		return o
	}
	for range oneOf(a.dice, 1, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30, 30) {
		if o = oneOf(a.dice, a.objects...); fits == nil || fits(o.Kind) {
			break
		}
	}
	return o
}

func is(kind world.Kind) func(world.Kind) bool { return func(k world.Kind) bool { return k == kind } }

func (a *author) sizeOf(o world.Object) world.Vec {
	r := a.rules
	standard := map[world.Kind]world.Vec{
		world.Door: r.DoorSize, world.Shutter: r.ShutterSize, world.Gate: r.GateSize, world.Hatch: r.HatchSize, world.Slider: r.SliderSize,
	}
	return cmp.Or(o.Size, standard[o.Kind], r.FixtureSize)
}

// beside returns a point in an object's own frame. A vehicle is taken to be where it was last sent.
func (a *author) beside(o world.Object, local world.Vec) world.Vec {
	at := o.At.Add(geom.Rotate(local, o.Yaw))
	i := slices.IndexFunc(a.Actors, func(actor script.Actor) bool { return actor.ID == o.Mount })
	if i < 0 {
		return at
	}
	vehicle := a.Actors[i].Actor
	for _, s := range a.Steps {
		if s.Actor == o.Mount && (s.Do == script.Place || s.Do == script.Move || s.Do == script.Walk) {
			vehicle.At, vehicle.Yaw = s.To, *cmp.Or(s.Yaw, new(vehicle.Yaw))
		}
	}
	return vehicle.At.Add(geom.Rotate(at, vehicle.Yaw))
}

// through returns two points on either side of an object, the first often just touching it.
func (a *author) through(o world.Object, actor world.Actor) (from, to world.Vec) {
	size, radius := a.sizeOf(o), cmp.Or(actor.Radius, a.rules.ActorRadius)
	aside := func() world.Length { return rarely(a.dice, 2, a.around(size.X/2+radius)) }
	near := oneOf(a.dice, size.Z/2+radius, a.rules.BarrierThickness/2+radius, a.length(0, radius), a.length(radius, 3*world.Meter))
	far := oneOf(a.dice, a.length(0, world.Meter), a.length(0, 3*world.Meter), a.length(0, 60*world.Meter))
	side := oneOf[world.Length](a.dice, -1, 1)
	from, to = world.Vec{X: aside(), Z: side * near}, world.Vec{X: aside(), Y: rarely(a.dice, 6, a.around(world.Meter)), Z: -side * far}
	if o.Kind == world.Hatch && !a.oneIn(3) {
		from.Y, from.Z, to.Y, to.Z = from.Z-rarely(a.dice, 2, a.rules.ActorHeight), aside(), to.Z, aside()
	}
	return a.beside(o, from), a.beside(o, to)
}

// approach usually puts an actor near an object, for the sake of a short reach, and returns its id.
func (a *author) approach(o world.Object, actor world.Actor) world.ID {
	if !a.oneIn(3) && actor.ID != o.Mount {
		a.place(0, actor, a.beside(o, a.offset(3*world.Meter)))
	}
	return actor.ID
}

// inLeaf returns a point in or near a place where one of a door's leaves comes to rest.
func (a *author) inLeaf(o world.Object) world.Vec {
	size := a.sizeOf(o)
	rest := oneOf(a.dice, world.Vec{}, world.Vec{X: -size.X / 2, Z: size.X / 2}, world.Vec{X: size.X / 2, Z: size.X / 4},
		world.Vec{X: -size.X}, world.Vec{Y: size.Y})
	return a.beside(o, rest.Add(rarely(a.dice, 2, a.offset(600))))
}

// afar returns a point on the edge of some range, as seen from the site.
func (a *author) afar() world.Vec {
	r := a.rules
	view := r.RegionSize * world.Length(r.ViewRegions+a.below(2))
	coordinate := func() world.Length {
		edge := oneOf(a.dice, 0, r.Reach, view, view, view+r.ViewMargin, 4*view)
		return edge*oneOf[world.Length](a.dice, -1, 1) + oneOf(a.dice, 0, -1, a.around(siteRadius))
	}
	return a.origin.Add(world.Vec{X: coordinate(), Z: coordinate()})
}
