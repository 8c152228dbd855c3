package plan

import (
	"math"

	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/level/internal/source"
)

// Point is a place or a step on the map. A level must give the same objects on
// every CPU, so each product here is converted to float64, which stops the
// compiler from fusing it with a sum, and package math's trigonometry is not used.
type Point struct{ X, Z float64 }

// PointOf reads a point from two of a node's members.
func PointOf(n *source.Node, x, y string) Point { return Point{n.Get(x).Float(), n.Get(y).Float()} }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Z + q.Z} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Z - q.Z} }

// Mul multiplies axis by axis.
func (p Point) Mul(q Point) Point { return Point{float64(p.X * q.X), float64(p.Z * q.Z)} }

// Div divides axis by axis.
func (p Point) Div(q Point) Point { return Point{float64(p.X / q.X), float64(p.Z / q.Z)} }

// Scale returns p times a number.
func (p Point) Scale(by float64) Point { return p.Mul(Point{by, by}) }

// Turn rotates p as far as the unit vector heading is from +X.
func (p Point) Turn(heading Point) Point {
	return heading.Scale(p.X).Add(heading.across().Scale(p.Z))
}

func (p Point) across() Point       { return Point{-p.Z, p.X} }
func (p Point) dot(q Point) float64 { return float64(p.X*q.X) + float64(p.Z*q.Z) }
func (p Point) length() float64     { return math.Sqrt(p.dot(p)) }

// Heading returns the unit vector that lies some degrees from +X toward +Z,
// which is clockwise on a map. Quarter turns are exact.
func Heading(degrees float64) Point {
	degrees = math.Mod(math.Mod(degrees, 360)+360, 360)
	radians := float64(math.Mod(degrees, 90) * (math.Pi / 180))
	// The power series of e^ix, which has converged by then for x under a quarter turn.
	var sum Point
	for term, n := (Point{X: 1}), 1.0; n < 24; n++ {
		sum, term = sum.Add(term), term.across().Scale(radians/n)
	}
	for range int(degrees / 90) {
		sum = sum.across()
	}
	return sum
}

// widthAxis returns where an object's local +X points at a yaw.
func widthAxis(yaw world.Angle) Point { return Heading(-yaw.Degrees()) }

// yawAlong returns the yaw, under half a turn, that lays an object's width along a line.
func yawAlong(line Point) world.Angle {
	switch {
	case line.Z == 0:
		return 0
	case line.X == 0:
		return world.QuarterTurn
	case line.Z > 0:
		line = line.Scale(-1)
	}
	// Bisect for the last yaw that is less than half a step past the line.
	var yaw world.Angle
	for step := 2 * world.QuarterTurn; step > 0; step /= 2 {
		halfway := Heading(-float64((2*(yaw+step) - 1).Degrees() / 2))
		if yaw+step <= 2*world.QuarterTurn && halfway.across().dot(line) <= 0 {
			yaw += step
		}
	}
	return yaw % (2 * world.QuarterTurn)
}

// Rect is a rectangle at any angle: a corner and the two sides that leave it.
type Rect struct{ Corner, Width, Depth Point }

// Upright returns the rectangle with a top-left corner and a size.
func Upright(corner, size Point) Rect { return Rect{corner, Point{X: size.X}, Point{Z: size.Z}} }

func (r Rect) scale(by float64) Rect {
	return Rect{r.Corner.Scale(by), r.Width.Scale(by), r.Depth.Scale(by)}
}

func (r Rect) centre() Point { return r.Corner.Add(r.Width.Add(r.Depth).Scale(0.5)) }

// IsSkewed reports whether the sides are so far from square that it is no rectangle.
func (r Rect) IsSkewed() bool {
	return math.Abs(r.Width.dot(r.Depth)) > float64(r.Width.length()*r.Depth.length())/1e6
}

func (r Rect) isUpright() bool {
	return r.Width.Z == 0 && r.Depth.X == 0 || r.Width.X == 0 && r.Depth.Z == 0
}

// Bounds returns the top-left corner and the size of the least upright rectangle around some points.
func Bounds(points ...Point) (corner, size Point) {
	lo, hi := points[0], points[0]
	for _, p := range points {
		lo, hi = Point{min(lo.X, p.X), min(lo.Z, p.Z)}, Point{max(hi.X, p.X), max(hi.Z, p.Z)}
	}
	return lo, hi.Sub(lo)
}

func (r Rect) bounds() (lo, hi Point) {
	far := r.Corner.Add(r.Width)
	lo, size := Bounds(r.Corner, far, r.Corner.Add(r.Depth), far.Add(r.Depth))
	return lo, lo.Add(size)
}

// round takes millimetres to a Length. Halves go up on both sides of zero, so
// that moving a shape does not change its size. So does what float error has left
// just short of a half, or two cells could disagree about the edge between them.
func round(millimeters float64) world.Length { return world.Length(math.Floor(millimeters + 0.50001)) }
