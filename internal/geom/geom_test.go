package geom

import (
	"fmt"
	"hash/fnv"
	"math"
	"testing"

	"github.com/solarlune/resolv"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
)

func TestEveryYawIsCorrectlyRounded(t *testing.T) {
	for yaw := range components.FullTurn {
		sin, cos := trueSinCos(yaw)
		want := frame{int64(math.Round(cos * axisScale)), int64(math.Round(sin * axisScale))}
		require.Equal(t, want, frameOf(yaw), "yaw %d", yaw)
	}
}

func TestRotateKeepsLengths(t *testing.T) {
	assert.Equal(t, v(3, 2, -1), Rotate(v(1, 2, 3), components.QuarterTurn))
	assert.Equal(t, v(-3, 2, 1), Rotate(v(1, 2, 3), -components.QuarterTurn))
	for yaw := angle(0); yaw < components.FullTurn; yaw += 37 {
		tip := Rotate(v(MaxSize/2, 0, 0), yaw)
		require.InDelta(t, int(MaxSize/2), math.Sqrt(float64(DistanceSquared(tip, vec{}))), 0.72)
		long := Upright(vec{}, yaw, v(MaxSize, 10, 10))
		require.True(t, long.OverlapsSphere(Rotate(v(MaxSize/2+9, 0, 0), yaw), 10))
		require.False(t, long.OverlapsSphere(Rotate(v(MaxSize/2+11, 0, 0), yaw), 10))
	}
}

func TestPoseOfABoxOffItsOrigin(t *testing.T) {
	leaf := Box{Origin: v(10, 20, 30), Yaw: components.QuarterTurn, Min: [3]Half{-1200, 200, -200}, Max: [3]Half{-800, 4800, 2200}}
	at, size := leaf.Pose()
	assert.Equal(t, []vec{v(510, 120, 530), v(200, 2300, 1200)}, []vec{at, size})
}

func TestAlignedBoxes(t *testing.T) {
	const most = math.MaxInt32
	outermost := Upright(v(MaxCoordinate+MaxSize, -MaxCoordinate-MaxSize, 0), 77, v(1, 1, 1))
	assert.True(t, Aligned(v(-most, -most, -most), v(most, most, most)).Overlaps(outermost))
	assert.Equal(t, Rect{-3, 1, 4, 2}, Aligned(v(4, 0, 1), v(-3, 0, 2)).Bounds())
	cube := Upright(vec{}, 0, v(2, 2, 2))
	assert.True(t, Aligned(v(0, 1, 0), v(0, 1, 0)).Overlaps(cube), "a point inside")
	assert.False(t, Aligned(v(1, 1, 0), v(1, 1, 0)).Overlaps(cube), "a point on a face")
}

func TestRectsAreClosed(t *testing.T) {
	r := Around(vec{}, 2)
	assert.True(t, r.Meets(Rect{2, 2, 3, 3}))
	assert.False(t, r.Meets(Rect{3, 2, 3, 3}))
	assert.True(t, r.Contains(r))
	assert.False(t, r.Contains(r.Grown(1)))
}

func TestCompareDistance(t *testing.T) {
	far := v(600_000_000, -800_000_000, 0)
	assert.Zero(t, CompareDistance(far, vec{}.Sub(far), 2_000_000_000))
	assert.Equal(t, 1, CompareDistance(far.Add(v(0, 0, 1)), vec{}.Sub(far), 2_000_000_000))
	assert.Equal(t, -1, CompareDistance(far, vec{}, 1_000_000_001))
	assert.Equal(t, 1, CompareDistance(far, far, -1))
	assert.Equal(t, uint64(math.MaxUint64), DistanceSquared(v(math.MaxInt32, math.MaxInt32, 0), v(math.MinInt32, math.MinInt32, 0)))
}

// resolv is right when outlines cross by a clear margin and when shapes are clear of each other.
func TestCylinderOverlapAgreesWithResolvShapes(t *testing.T) {
	agree(t, 2000, func(d dice) (bool, bool, []any) {
		for {
			b := Upright(vec{}, d.yaw(), v(d.upTo(4000), 100, d.upTo(400)))
			body := person(v(d.within(1500), 0, d.within(1500)))
			inner, outer := body, body
			inner.Radius, outer.Radius = 398, 402
			if inner.Overlaps(b) != outer.Overlaps(b) || b.Max[AxisX] < 900 {
				continue
			}
			var corners []float64
			for _, c := range outline(b) {
				x, _ := c.x.Float64()
				z, _ := c.z.Float64()
				corners = append(corners, x, z)
			}
			circle := resolv.NewCircle(float64(body.At.X), float64(body.At.Z), 400)
			return circle.IsIntersecting(resolv.NewConvexPolygon(0, 0, corners)), body.Overlaps(b), []any{body, b}
		}
	})
}

// A change to this sum changes how recordings play back.
func TestResultsAreTheSameOnEveryCPU(t *testing.T) {
	sum := fnv.New64a()
	cases(10000, func(d dice) {
		body, to := d.move()
		solids := d.solids()
		b := solids[0].Box
		var text []byte
		text = fmt.Appendln(text, Slide(body, to, everything(solids)), Slide(body, middleOf(b), everything(solids)))
		text = fmt.Append(text, fmt.Sprint(FirstHit(body, to, solids)), fmt.Sprint(Cast(body.At, to, solids)))
		text = fmt.Appendln(text, b.Bounds(), b.Overlaps(d.box()), body.Overlaps(b), b.OverlapsSphere(to, d.scale), Rotate(to, b.Yaw))
		_, err := sum.Write(text)
		require.NoError(t, err)
	})
	assert.Equal(t, "3329a1d2e3d1dbcf", fmt.Sprintf("%016x", sum.Sum64()))
}

type workload struct {
	name string
	run  func()
}

func workloads() []workload {
	s := site{yaw: 5000}
	fence := s.fence(0)[1:4]
	var none, near Field = everything{}, fence
	free, leaning, corner := person(s.at(0, -3000)), person(s.at(0, -401)), person(s.at(3200, -400))
	along, into, past, through := s.at(80, -3000), s.at(57, -344), s.at(3200, -320), s.at(0, 3000)
	truck := cart(s.at(0, -300), 900)
	return []workload{
		{"SlideInTheOpen", func() { Slide(free, along, none) }},
		{"SlidePastThreeWalls", func() { Slide(free, along, near) }},
		{"SlideAlongAWall", func() { Slide(leaning, into, near) }},
		{"SlideRoundACorner", func() { Slide(corner, past, near) }},
		{"Cast", func() { Cast(free.At.Add(v(0, 1000, 0)), through, fence) }},
		{"CylinderOverlap", func() { leaning.Overlaps(fence[1].Box) }},
		{"BoxOverlap", func() { truck.Overlaps(fence[1].Box) }},
	}
}

func TestNothingAllocates(t *testing.T) {
	for _, w := range workloads() {
		assert.Zero(t, testing.AllocsPerRun(10, w.run), w.name)
	}
}

func BenchmarkNarrowPhase(b *testing.B) {
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			for b.Loop() {
				w.run()
			}
		})
	}
}
