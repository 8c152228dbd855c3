package referee

import (
	"math"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// The geometry here is the textbook's, in floating-point millimetres. Its last
// bits differ between CPUs, but nothing is decided within a margin far wider.

const x, y, z = geom.AxisX, geom.AxisY, geom.AxisZ

type point [3]float64

func pointOf(v components.Vec) point { return point{float64(v.X), float64(v.Y), float64(v.Z)} }

func (p point) plus(times float64, q point) point {
	return point{p[x] + times*q[x], p[y] + times*q[y], p[z] + times*q[z]}
}

func (p point) dot(q point) float64 { return p[x]*q[x] + p[y]*q[y] + p[z]*q[z] }

func (p point) length() float64 { return math.Sqrt(p.dot(p)) }

func between(from, to components.Vec) point { return pointOf(to).plus(-1, pointOf(from)) }

// distance compares exactly with any whole length that a rule can hold.
func distance(a, b components.Vec) float64 { return between(a, b).length() }

// axesOf returns the directions of a box's own X, Y and Z. Quarter turns are exact.
func axesOf(yaw components.Angle) [3]point {
	sin, cos := 0.0, 1.0
	if odd := yaw % components.QuarterTurn; odd != 0 {
		sin, cos = math.Sincos(float64(odd) * 2 * math.Pi / float64(components.FullTurn)) //nolint:forbidigo // see above
	}
	for range yaw / components.QuarterTurn {
		sin, cos = cos, -sin
	}
	return [3]point{{cos, 0, -sin}, {0, 1, 0}, {sin, 0, cos}}
}

// skew is how far the world's rounded axes may stray from true ones over a distance.
func skew(distance float64) float64 { return 1 + distance/10_000 }

// rotated turns an offset. It keeps the world's rounding if that is close to the truth.
func rotated(v components.Vec, yaw components.Angle) components.Vec {
	axes, local := axesOf(yaw), pointOf(v)
	want := point{}.plus(local[x], axes[x]).plus(local[y], axes[y]).plus(local[z], axes[z])
	if rounded := geom.Rotate(v, yaw); pointOf(rounded).plus(-1, want).length() <= skew(local.length()) {
		return rounded
	}
	return components.Vec{X: components.Length(want[x]), Y: v.Y, Z: components.Length(want[z])}
}

// volume is a box, or an upright cylinder about one with no width and no thickness.
type volume struct {
	geom.Box
	radius components.Length
}

func upright(at components.Vec, yaw components.Angle, size components.Vec) volume {
	w, h, t := geom.Half(size.X), geom.Half(size.Y), geom.Half(size.Z)
	return volume{Box: geom.Box{Origin: at, Yaw: yaw, Min: [3]geom.Half{-w, 0, -t}, Max: [3]geom.Half{w, 2 * h, t}}}
}

func (v volume) grown(margin components.Length) volume {
	for axis := range v.Min {
		v.Min[axis] -= 2 * geom.Half(margin)
		v.Max[axis] += 2 * geom.Half(margin)
	}
	return v
}

// reach bounds how far the volume extends from its origin on the ground.
func (v *volume) reach() float64 {
	return float64(max(-v.Min[x], v.Max[x])+max(-v.Min[z], v.Max[z]))/2 + float64(v.radius)
}

// frame is a volume by its centre, as seen from some point.
type frame struct {
	centre, half point
	axes         [3]point
}

func (v *volume) seenFrom(origin components.Vec) frame {
	f := frame{centre: between(origin, v.Origin), axes: axesOf(v.Yaw)}
	for axis := range f.axes {
		if middle := v.Max[axis] + v.Min[axis]; middle != 0 {
			f.centre = f.centre.plus(float64(middle)/4, f.axes[axis])
		}
		f.half[axis] = float64(v.Max[axis]-v.Min[axis]) / 4
	}
	return f
}

// extent returns half of the frame's shadow on a direction.
func (f *frame) extent(along point) float64 {
	cos, sin := f.axes[x][x], f.axes[z][x]
	return f.half[x]*math.Abs(cos*along[x]-sin*along[z]) + f.half[y]*math.Abs(along[y]) + f.half[z]*math.Abs(sin*along[x]+cos*along[z])
}

// shadows are those of a body and a box on one direction.
type shadows struct {
	along          point
	centres, reach float64 // from the box's centre to the body's, and the distance at which they touch
}

// offset returns how far the body's centre is from the box's after a step.
func (s *shadows) offset(step point) float64 { return s.centres + step.dot(s.along) }

func (s *shadows) gap(step point) float64 { return math.Abs(s.offset(step)) - s.reach }

// pair is a body and a box, which may be asked their distance after any step of the body.
type pair struct {
	body, box frame
	on        [5]shadows // the box's three axes, then the body's X and Z
	radius    float64
	margin    float64 // a gap nearer to zero than this is too close to call
}

func pairOf(body, box *volume) (p pair) {
	p.body, p.box = body.seenFrom(body.Origin), box.seenFrom(body.Origin)
	p.radius, p.margin = float64(body.radius), skew(2*(body.reach()+box.reach()))
	centres := p.body.centre.plus(-1, p.box.centre)
	for i, along := range [...]point{p.box.axes[x], p.box.axes[y], p.box.axes[z], p.body.axes[x], p.body.axes[z]} {
		p.on[i] = shadows{along, centres.dot(along), p.body.extent(along) + p.box.extent(along)}
	}
	return p
}

// gap is positive when the two are apart and negative when they overlap. It is convex in step.
func (p *pair) gap(step point) float64 {
	across, along := p.on[x].gap(step), p.on[z].gap(step)
	ground := max(across, along)
	if p.radius == 0 {
		ground = max(ground, p.on[3].gap(step), p.on[4].gap(step))
	} else if across > 0 && along > 0 {
		ground = point{across, along}.length()
	}
	return max(ground-p.radius, p.on[y].gap(step))
}

// leastGap returns the smallest gap on a straight step, to a hundredth of a millimetre.
func (p *pair) leastGap(step point) float64 { return leastAlong(step, 50+p.margin, p.gap) }

// leastAlong returns the least of a convex gap on a straight step, or any bound on it that is over enough.
func leastAlong(step point, enough float64, gap func(point) float64) float64 {
	at := func(t float64) float64 { return gap(point{}.plus(t, step)) }
	lo, hi := 0.0, 1.0
	for length := step.length(); (hi-lo)*length > 0.01; {
		a, b := (2*lo+hi)/3, (lo+2*hi)/3
		gapA, gapB := at(a), at(b)
		// A gap changes no faster than the body moves, so this one is far from zero.
		if least := min(gapA, gapB) - (hi-lo)*length/3; least > enough {
			return least
		}
		if gapA < gapB {
			hi = b
		} else {
			lo = a
		}
	}
	return at(lo)
}

// beyond reports whether a body stays well clear of a box on any path of this length.
func (v *volume) beyond(box *volume, length float64) bool {
	d := between(v.Origin, box.Origin)
	return point{d[x], d[z]}.length() > v.reach()+box.reach()+length+100
}

// overlaps leaves only a touch, or nearly one, to the narrow phase, whose rounding defines it.
func (v volume) overlaps(box volume) bool {
	if v.beyond(&box, 0) {
		return false
	}
	p := pairOf(&v, &box)
	square := v.Yaw%components.QuarterTurn == 0 && box.Yaw%components.QuarterTurn == 0
	if gap := p.gap(point{}); square || math.Abs(gap) > p.margin {
		return gap < 0
	}
	if v.radius == 0 {
		return v.Overlaps(box.Box)
	}
	return geom.Body{At: v.Origin, Radius: v.radius, Size: components.Vec{Y: components.Length(v.Max[y] / 2)}}.Overlaps(box.Box)
}

// nearerThan is overlaps for a sphere.
func (v volume) nearerThan(radius components.Length, centre components.Vec) bool {
	p := pairOf(new(upright(centre, 0, components.Vec{})), &v)
	var outside point
	for axis := range outside {
		outside[axis] = max(0, p.on[axis].gap(point{}))
	}
	if gap := outside.length() - float64(radius); math.Abs(gap) > p.margin {
		return gap < 0
	}
	return v.OverlapsSphere(centre, radius)
}
