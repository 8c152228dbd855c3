package playground

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

const (
	elbowRoom  = 450 * world.Millimeter // a little over an actor's default radius
	spotsApart = 1.1                    // metres
	maxSpots   = 2000                   // a disc about 28 m in radius
)

// anchorOf returns the place near which a player arrives after so many others: a spawn point, or else
// the scenario's first player, or else the front of its first door, or of whatever it has.
func anchorOf(s *tooling.Scenario, arrived int) world.Vec {
	if at, ok := s.SpawnPoint(arrived); ok {
		return at
	}
	if i := slices.IndexFunc(s.Actors, func(a tooling.Actor) bool { return a.Class == world.Player }); i >= 0 {
		return s.Actors[i].At
	}
	for _, fits := range []func(world.Kind) bool{
		func(k world.Kind) bool { return k == world.Door || k == world.Gate || k == world.Slider },
		func(k world.Kind) bool { return k != world.Wall },
		func(world.Kind) bool { return true },
	} {
		if i := slices.IndexFunc(s.Objects, func(o tooling.Object) bool { return o.Mount == 0 && fits(o.Kind) }); i >= 0 {
			o := s.Objects[i]
			sin, cos := math.Sincos(o.Yaw.Degrees() * math.Pi / 180)
			back := o.Size.Z.Meters()/2 + 1
			return o.At.Sub(world.Meters(back*sin, 0, back*cos))
		}
	}
	if len(s.Actors) > 0 {
		return s.Actors[0].At
	}
	return world.Vec{}
}

// freeSpot returns the nearest place to an anchor that is clear of solids and
// other actors. It prefers one in sight of the anchor, so that players meet in one room.
func freeSpot(w *world.World, anchor world.Vec, mover world.ID) world.Vec {
	const goldenAngle = 2.399963229728653
	var crowd []world.ActorState
	for _, id := range w.AppendActors(nil) {
		if a, _ := w.Actor(id); id != mover {
			crowd = append(crowd, a)
		}
	}
	knee := world.Meters(0, 0.5, 0)
	var hidden []world.Vec
	for i := range maxSpots {
		sin, cos := math.Sincos(goldenAngle * float64(i))
		radius := spotsApart * math.Sqrt(float64(i)/math.Pi)
		spot := anchor.Add(world.Meters(radius*cos, 0, radius*sin))
		if !vacant(w, spot) || crowded(crowd, spot) {
			continue
		}
		if hit, err := w.Cast(anchor.Add(knee), spot.Add(knee)); err == nil && hit.Object == 0 {
			return spot
		}
		hidden = append(hidden, spot)
	}
	return append(hidden, anchor)[0]
}

func vacant(w *world.World, spot world.Vec) bool {
	solids, err := w.AppendSolids(nil,
		spot.Sub(world.Vec{X: elbowRoom, Z: elbowRoom}), spot.Add(world.Vec{X: elbowRoom, Y: 2 * world.Meter, Z: elbowRoom}))
	return err == nil && len(solids) == 0
}

func crowded(crowd []world.ActorState, spot world.Vec) bool {
	return slices.ContainsFunc(crowd, func(a world.ActorState) bool {
		apart := a.At.Sub(spot)
		return math.Hypot(apart.X.Meters(), apart.Z.Meters()) < (max(a.Radius, a.Size.X, a.Size.Z) + 2*elbowRoom).Meters()
	})
}
