package world_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

// slab is a box in an object's own frame, in millimetres.
type slab struct{ x0, x1, y0, y1, z0, z1 float64 }

// turned takes a point of a frame with this yaw into the world.
func turned(x, z, degrees float64) (worldX, worldZ float64) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return x*cos + z*sin, z*cos - x*sin
}

func assertSlabs(t *testing.T, of world.Object, part world.Part, want ...slab) {
	t.Helper()
	for _, degrees := range []float64{0, 90, 180, 270, 30, -137.5} {
		of.ID, of.At, of.Yaw = front, m(7, 1, -3), world.Degrees(degrees)
		got := slices.DeleteFunc(newScene(t, of).solids(), func(solid world.Solid) bool { return solid.Part != part })
		require.Len(t, got, len(want))
		tolerance := 1.0
		if math.Mod(degrees, 90) == 0 {
			tolerance = 1e-6
		}
		for i, box := range want {
			x, z := turned((box.x0+box.x1)/2, (box.z0+box.z1)/2, degrees)
			at := got[i].At.Sub(of.At)
			assert.InDeltaSlice(t, []float64{x, box.y0, z}, []float64{float64(at.X), float64(at.Y), float64(at.Z)}, tolerance, "yaw %v", degrees)
			assert.Equal(t, m((box.x1-box.x0)/1000, (box.y1-box.y0)/1000, (box.z1-box.z0)/1000), got[i].Size)
			assert.Equal(t, of.Yaw, got[i].Yaw)
		}
	}
}

func TestEachKindHasItsDefaultSize(t *testing.T) {
	cube := m(0.5, 0.5, 0.5)
	for kind, size := range map[world.Kind]world.Vec{
		world.Door: m(1.2, 2.4, 0.2), world.Shutter: m(1.2, 1.2, 0.1), world.Gate: m(4, 3, 0.2), world.Hatch: m(1.2, 0.2, 1.2),
		world.Slider: m(2, 2.4, 0.2), world.Sign: cube, world.Note: cube, world.Storage: cube, world.Mannequin: cube, world.Switch: cube,
	} {
		s := newScene(t, world.Object{ID: front, Kind: kind, Type: math.MaxUint32})
		state := s.object(front)
		assert.Equal(t, size, state.Size, kind)
		assert.Equal(t, uint32(math.MaxUint32), state.Type)
		assert.Equal(t, kind == world.Shutter, state.Double, kind)
		assert.Equal(t, kind == world.Slider, state.Automatic, kind)
		assert.Equal(t, size != cube, len(s.solids()) > 0, "whether a %v is solid", kind)
	}
}

func TestOpenPoses(t *testing.T) {
	for _, c := range []struct {
		kind   world.Kind
		double bool
		leaves []slab
	}{
		{world.Door, false, []slab{{-600, -400, 0, 2400, -100, 1100}}},
		{world.Door, true, []slab{{-600, -400, 0, 2400, -100, 500}, {400, 600, 0, 2400, -100, 500}}},
		{world.Shutter, false, []slab{{-600, -500, 0, 1200, -50, 550}, {500, 600, 0, 1200, -50, 550}}},
		{world.Gate, false, []slab{{-2000, 2000, 3000, 6000, -100, 100}}},
		{world.Gate, true, []slab{{-2000, -1800, 0, 3000, -100, 1900}, {1800, 2000, 0, 3000, -100, 1900}}},
		{world.Hatch, false, []slab{{-600, 600, 0, 1200, -600, -400}}},
		{world.Hatch, true, []slab{{-600, 0, 0, 1200, -600, -400}, {0, 600, 0, 1200, -600, -400}}},
		{world.Slider, false, []slab{{-3000, -1000, 0, 2400, -100, 100}}},
		{world.Slider, true, []slab{{-2000, -1000, 0, 2400, -100, 100}, {1000, 2000, 0, 2400, -100, 100}}},
	} {
		t.Run(fmt.Sprint(c.kind, " double=", c.double), func(t *testing.T) {
			door := world.Object{Kind: c.kind, Double: c.double, Open: true}
			assertSlabs(t, door, world.PartLeaf, c.leaves...)
			assertSlabs(t, door, world.PartBarrier)
		})
	}
}

func TestClosedLeavesFillTheDoorway(t *testing.T) {
	assertSlabs(t, world.Object{Kind: world.Door}, world.PartLeaf, slab{-600, 600, 0, 2400, -100, 100})
	assertSlabs(t, world.Object{Kind: world.Hatch}, world.PartLeaf, slab{-600, 600, 0, 200, -600, 600})
	assertSlabs(t, world.Object{Kind: world.Gate, Double: true}, world.PartLeaf,
		slab{-2000, 0, 0, 3000, -100, 100}, slab{0, 2000, 0, 3000, -100, 100})
}

func TestABarrierIsWiderTallerAndATenthOfAMetreThick(t *testing.T) {
	assertSlabs(t, world.Object{Kind: world.Door}, world.PartBarrier, slab{-725, 725, -125, 2525, -50, 50})
	assertSlabs(t, world.Object{Kind: world.Door, Size: m(1, 2, 0.02), Double: true}, world.PartBarrier, slab{-625, 625, -125, 2125, -50, 50})
	assertSlabs(t, world.Object{Kind: world.Hatch}, world.PartBarrier, slab{-725, 725, 50, 150, -725, 725})
}

func TestAWallIsItsBox(t *testing.T) {
	assertSlabs(t, world.Object{Kind: world.Wall, Size: m(8, 3, 1)}, world.PartWall, slab{-4000, 4000, 0, 3000, -500, 500})
}

func TestActorsHaveDefaultShapes(t *testing.T) {
	s := newScene(t).add(world.Actor{ID: alice}, world.Actor{ID: zombie, Class: world.NPC, Radius: 7, Height: 9, Yaw: -world.QuarterTurn})
	assert.Equal(t, []world.Length{400, 2000}, []world.Length{s.actor(alice).Radius, s.actor(alice).Size.Y})
	assert.Equal(t, []world.Length{7, 9}, []world.Length{s.actor(zombie).Radius, s.actor(zombie).Size.Y})
	assert.Equal(t, 3*world.QuarterTurn, s.actor(zombie).Yaw)
}
