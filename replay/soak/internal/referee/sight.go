package referee

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// sees reports whether some line from an actor's eye to an object is free of
// solids, other than its own and those of the doors linked with it.
func (r *Referee) sees(a *actor, o *object) bool {
	surely, maybe := r.sight(a, o.box(), o.group())
	r.guessed = r.guessed || surely != maybe
	return maybe
}

// sight gives two answers, which differ only if a line passes where the rules leave the end of a barrier open.
func (r *Referee) sight(a *actor, target volume, ignored []*object) (surely, maybe bool) {
	eye := upright(a.At.Add(components.Vec{Y: a.Size.Y * 9 / 10}), 0, components.Vec{})
	r.solids = r.solids[:0]
	for _, o := range r.objects {
		if r.near(o, eye.Origin, &target) && !slices.Contains(ignored, o) {
			r.solids = r.appendSolids(r.solids, o)
		}
	}
	// Only what comes near the line to the target's centre can be in the way of another.
	centre, spread := target.seenFrom(eye.Origin).centre, target.reach()+float64(target.Max[y])/4+100
	var inner, outer []obstacle
	for i := range r.solids {
		s := &r.solids[i]
		if whole := (obstacle{&s.outer, s.outer.seenFrom(eye.Origin)}); whole.pierced(centre, spread) {
			inner, outer = append(inner, whole), append(outer, whole)
			if s.volume != s.outer {
				inner[len(inner)-1] = obstacle{&s.volume, s.seenFrom(eye.Origin)}
			}
		}
	}
	if len(outer) == 0 {
		return true, true
	}
	for _, aim := range aims(eye.Origin, &target) {
		if !clearLine(eye.Origin, aim, inner) {
			continue
		}
		if maybe = true; clearLine(eye.Origin, aim, outer) {
			return true, true
		}
	}
	return false, maybe
}

// obstacle is a solid as an eye sees it.
type obstacle struct {
	box *volume
	frame
}

// near reports whether an object's solids could be between an eye and a target, in any pose.
func (r *Referee) near(o *object, eye components.Vec, target *volume) bool {
	if o.Kind != components.KindWall && o.pool == nil {
		return false
	}
	line, centre := between(eye, target.Origin), between(eye, o.At)
	line[y], centre[y] = 0, 0
	along := max(0, min(1, centre.dot(line)/max(1, line.dot(line))))
	extent := either(o.pool == nil, (o.Size.X+o.Size.Z)/2, 2*(o.Size.X+o.Size.Z+r.rules.Barrier.Margin)+o.Size.Y+r.rules.Barrier.Thickness)
	return centre.plus(-along, line).length() <= float64(extent)+target.reach()+100
}

// aims returns a box's nearest point, its centre and its corners, each taken 1 cm inside.
func aims(eye components.Vec, box *volume) []components.Vec {
	const inside = 10 * components.Millimeter
	height := components.Length(box.Max[y] / 2)
	hi := components.Vec{
		X: max(0, components.Length(box.Max[x]/2)-inside), Y: max(height-inside, height/2), Z: max(0, components.Length(box.Max[z]/2)-inside),
	}
	lo, from := components.Vec{X: -hi.X, Y: min(inside, height/2), Z: -hi.Z}, rotated(eye.Sub(box.Origin), (components.FullTurn-box.Yaw)%components.FullTurn)
	points := append(make([]components.Vec, 0, 10),
		components.Vec{X: max(lo.X, min(hi.X, from.X)), Y: max(lo.Y, min(hi.Y, from.Y)), Z: max(lo.Z, min(hi.Z, from.Z))}, components.Vec{Y: height / 2})
	for corner := range 8 {
		points = append(points, components.Vec{X: either(corner&1 == 0, lo.X, hi.X), Y: either(corner&2 == 0, hi.Y, lo.Y), Z: either(corner&4 == 0, lo.Z, hi.Z)})
	}
	for i, p := range points {
		points[i] = box.Origin.Add(rotated(p, box.Yaw))
	}
	return points
}

// clearLine leaves only a line that grazes solids, or runs down a joint, to the narrow phase.
func clearLine(eye, to components.Vec, obstacles []obstacle) bool {
	var grazed []geom.Solid
	line := between(eye, to)
	for i := range obstacles {
		o := &obstacles[i]
		margin := skew(2 * (o.box.reach() + line.length()))
		if !o.pierced(line, margin+float64(geom.MaxPlay)) {
			continue
		}
		if o.pierced(line, -margin) {
			return false
		}
		grazed = append(grazed, geom.Solid{Box: o.box.Box})
	}
	return len(grazed) == 0 || !geom.Blocked(eye, to, grazed)
}

// pierced reports whether a segment from the point of view enters the box, once that is grown by a margin.
func (f *frame) pierced(line point, margin float64) bool {
	enter, leave := 0.0, 1.0
	for axis := 0; axis < len(f.axes) && enter < leave; axis++ {
		centre, half, speed := f.centre.dot(f.axes[axis]), f.half[axis]+margin, line.dot(f.axes[axis])
		if half <= 0 || speed == 0 && math.Abs(centre) >= half {
			return false
		}
		if speed != 0 {
			a, b := (centre-half)/speed, (centre+half)/speed
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		}
	}
	return enter < leave
}
