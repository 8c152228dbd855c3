package replica_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

func TestTheLargestThingsReplicateFromCornerToCorner(t *testing.T) {
	const edge, most = world.MaxCoordinate, world.MaxSize
	huge, yaw := world.Vec{X: most, Y: most, Z: most}, world.Degrees(45)
	for _, regionSize := range []world.Length{world.Meter, most} {
		rules := world.DefaultRules()
		rules.RegionSize, rules.ViewRegions, rules.ViewMargin = regionSize, 7, regionSize/2
		rules.Reach, rules.NoiseRadius, rules.BarrierMargin = most, most, 64*world.Meter
		g := newGame(t, world.Config{Rules: rules})
		corners := []world.Vec{{X: edge, Y: edge, Z: edge}, {X: -edge, Y: -edge, Z: -edge}}
		truck := g.actor(world.Actor{Class: world.Vehicle, At: corners[1], Yaw: yaw, Size: huge})
		p := g.connect(truck, false)
		largestDoor := func(mount world.ID, at world.Vec) world.ID {
			return g.spawn(world.Object{Kind: world.Gate, Mount: mount, At: at, Yaw: yaw, Size: huge, Trigger: &world.Trigger{Size: huge}})
		}
		rider := largestDoor(truck, world.Vec{X: most / 2, Y: -most / 2, Z: most / 2})
		for _, corner := range corners {
			door := largestDoor(0, corner)
			wall := g.spawn(world.Object{Kind: world.Wall, At: corner, Yaw: yaw, Size: huge})
			g.must(g.Place(truck, corner))
			g.must(p.PlaceVehicle(truck, corner, yaw))
			g.flip(door)
			g.run(40)
			g.requireEqual(p, []world.ID{rider, door, wall})

			want, err := g.Cast(world.Vec{Y: corner.Y}, corner)
			g.must(err)
			hit, err := p.Cast(world.Vec{Y: corner.Y}, corner)
			g.must(err)
			assert.NotZero(t, hit.Object)
			assert.Equal(t, want, hit)
			nearest, _ := p.Nearest(corner, 2*edge)
			assert.Equal(t, door, nearest)
		}
	}
}
