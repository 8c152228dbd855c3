package geom

import (
	"flag"
	"math/rand/v2"

	"github.com/latchkey/latchkey/components"
)

var effort = flag.Int("effort", 1, "multiplies the number of random cases")

type (
	vec    = components.Vec
	length = components.Length
	angle  = components.Angle
)

func v(x, y, z length) vec { return vec{X: x, Y: y, Z: z} }

// dice draws shapes of one scale about one spot, so that they often meet. At
// the small scales they often touch exactly.
type dice struct {
	*rand.Rand
	centre vec
	scale  length
}

// cases calls check with dice for each of n cases, which differ only by seed.
func cases(n int, check func(d dice)) {
	for seed := range n {
		d := dice{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
		d.scale = oneOf(d, 3, 8, 40, 1000, 3000, 3000, 100_000, MaxSize)
		d.centre = oneOf(d, vec{}, d.anywhere(), v(MaxCoordinate, -MaxCoordinate, -MaxCoordinate))
		check(d)
	}
}

func oneOf[T any](d dice, choices ...T) T { return choices[d.Uint64N(uint64(len(choices)))] }

func (d dice) upTo(n length) length { return 1 + length(d.Int64N(int64(n))) }

func (d dice) within(n length) length { return length(d.Int64N(2*int64(n)+1) - int64(n)) }

func (d dice) offset(n length) vec { return v(d.within(n), d.within(n), d.within(n)) }

func (d dice) anywhere() vec { return d.offset(MaxCoordinate) }

func inWorld(p vec) vec {
	clamp := func(l length) length { return max(-MaxCoordinate, min(MaxCoordinate, l)) }
	return v(clamp(p.X), clamp(p.Y), clamp(p.Z))
}

func (d dice) spot() vec {
	return inWorld(d.centre.Add(v(d.within(d.scale), d.within(d.scale/2), d.within(d.scale))))
}

func (d dice) yaw() angle {
	quarters := angle(d.upTo(4)) * components.QuarterTurn
	return (quarters + oneOf(d, 0, 0, 8192, angle(d.within(3)), angle(d.upTo(16384)), angle(d.upTo(16384)))).Normalized()
}

func (d dice) size() vec {
	return v(d.upTo(d.scale), d.upTo(d.scale), oneOf(d, 1, d.upTo(d.scale), d.upTo(d.scale)))
}

// box is off its origin half the time, as an open leaf is.
func (d dice) box() Box {
	b := Upright(d.spot(), d.yaw(), d.size())
	if oneOf(d, true, false) {
		for axis := range b.Min {
			by := Half(d.within(d.scale))
			b.Min[axis], b.Max[axis] = b.Min[axis]+by, b.Max[axis]+by
		}
	}
	return b
}

func (d dice) solids() []Solid {
	solids := make([]Solid, d.upTo(6))
	for i := range solids {
		solids[i] = Solid{Box: d.box(), Across: oneOf(d, AxisX, AxisY, AxisZ, AxisLeast)}
	}
	return solids
}

func (d dice) body() Body {
	return Body{At: d.spot(), Yaw: d.yaw(), Size: d.size(), Radius: oneOf(d, 0, d.upTo(d.scale/2))}
}

// path passes near the shapes: from close by, level or not, or from across the world.
func (d dice) path() (from, to vec) {
	from, to = d.spot(), d.spot()
	switch d.upTo(6) {
	case 1:
		to.Y = from.Y
	case 2:
		to.X = from.X
	case 3:
		to = d.anywhere()
	case 4:
		far := d.offset(MaxCoordinate)
		from, to = inWorld(from.Sub(far)), inWorld(from.Add(far))
	}
	return from, to
}

func (d dice) move() (Body, vec) {
	body := d.body()
	from, to := d.path()
	body.At = from
	return body, to
}

// everything is a broad phase that dismisses nothing.
type everything []Solid

func (e everything) SolidsAlong(Body, vec) []Solid { return e }

// tracer is a broad phase that gives as little as it may, spoils its last
// answer, and notes where each leg begins.
type tracer struct {
	solids, answer []Solid
	path           []vec
}

func (t *tracer) SolidsAlong(body Body, to vec) []Solid {
	t.path = append(t.path, body.At)
	clear(t.answer)
	t.answer = nil
	bounds := body.Bounds().Union(placed(body, to).Bounds()).Grown(20)
	for _, solid := range t.solids {
		if bounds.Meets(solid.Bounds()) {
			t.answer = append(t.answer, solid)
		}
	}
	return t.answer
}

func placed(body Body, at vec) Body {
	body.At = at
	return body
}

func person(at vec) Body { return Body{At: at, Size: v(0, 2000, 0), Radius: 400} }

func cart(at vec, yaw angle) Body { return Body{At: at, Yaw: yaw, Size: v(800, 2000, 800)} }

func wall(at vec, yaw angle, size vec) Solid {
	return Solid{Box: Upright(at, yaw, size), Across: AxisLeast}
}
