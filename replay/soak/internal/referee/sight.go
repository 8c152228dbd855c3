package referee

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/shape"
)

// sees reports whether some line from an actor's eye to an object is free of
// solids, other than its own and those of the doors linked with it.
func (r *Referee) sees(a *actor, o *object) bool { return r.seesBox(a, o.box(), o.group()) }

func (r *Referee) seesBox(a *actor, target volume, ignored []*object) bool {
	eye := a.At.Add(components.Vec{Y: a.Size.Y * 9 / 10})
	r.solids = r.solids[:0]
	for _, o := range r.objects {
		if r.near(o, eye, &target) && !slices.Contains(ignored, o) {
			r.solids = r.appendSolids(r.solids, o)
		}
	}
	// Only what comes near the line to the target's centre can be in the way of another.
	centre, spread := target.seenFrom(eye).centre, target.reach()+float64(target.Max[y])/4+100
	obstacles := r.obstacles[:0]
	for i := range r.solids {
		s := &r.solids[i]
		switch whole := (obstacle{&s.outer, s.outer.seenFrom(eye)}); {
		case !whole.pierced(centre, spread):
		case s.volume == s.outer:
			obstacles = append(obstacles, whole)
		default:
			pieces := r.pieces(s.of)
			for j := range pieces {
				obstacles = append(obstacles, obstacle{&pieces[j], pieces[j].seenFrom(eye)})
			}
		}
	}
	if r.obstacles = obstacles; len(obstacles) == 0 {
		return true
	}
	for _, aim := range aims(eye, &target) {
		if clearLine(eye, target.Origin.Add(rotated(aim, target.Yaw)), obstacles) {
			return true
		}
	}
	return false
}

// pieces returns a trimmed barrier as the world cuts it, since what is seen cannot be left open as the cut is.
func (r *Referee) pieces(o *object) []volume {
	if o.pieces != nil {
		return o.pieces
	}
	var walls []geom.Box
	for _, wall := range r.objects {
		if wall.trims(o) {
			walls = append(walls, wall.box().Box)
		}
	}
	door := shape.Shape{Placement: components.Placement{At: o.At, Yaw: o.Yaw, Size: o.Size}, Kind: o.Kind, Double: o.Double}
	for _, box := range new(shape.Trimmer).Barrier(door, r.rules.Barrier, walls) {
		o.pieces = append(o.pieces, volume{Box: box})
	}
	return o.pieces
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

// aims returns a box's nearest point, its centre and its corners, each taken 1 cm inside, along its own axes.
func aims(eye components.Vec, box *volume) [10]components.Vec {
	const inside = 10 * components.Millimeter
	height := components.Length(box.Max[y] / 2)
	hi := components.Vec{
		X: max(0, components.Length(box.Max[x]/2)-inside), Y: max(height-inside, height/2), Z: max(0, components.Length(box.Max[z]/2)-inside),
	}
	lo, from := components.Vec{X: -hi.X, Y: min(inside, height/2), Z: -hi.Z}, rotated(eye.Sub(box.Origin), (components.FullTurn-box.Yaw)%components.FullTurn)
	points := [10]components.Vec{{X: max(lo.X, min(hi.X, from.X)), Y: max(lo.Y, min(hi.Y, from.Y)), Z: max(lo.Z, min(hi.Z, from.Z))}, {Y: height / 2}}
	for corner := range 8 {
		points[2+corner] = components.Vec{X: either(corner&1 == 0, lo.X, hi.X), Y: either(corner&2 == 0, hi.Y, lo.Y), Z: either(corner&4 == 0, lo.Z, hi.Z)}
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
