package geom

import "github.com/latchkey/latchkey/components"

// Cast returns the first solid that the segment enters and where, to the nearest
// millimetre. A tie goes to the lower index. A segment that starts inside hits
// at from. One that only touches a surface misses, unless it touches solids on
// all sides at once: the seam between two walls is no gap. A level segment
// counts as a hair higher than it is, so one along the floor meets what stands
// there, as a 2D game needs. A miss returns -1 and to.
func Cast(from, to components.Vec, solids []Solid) (index int, at components.Vec, hit bool) {
	r := newRay(from, to)
	return r.result(r.firstEntered(solids))
}

func (r *ray) firstEntered(solids []Solid) (index int, first ratio) {
	var grazed sides
	index = -1
	for i := range solids {
		p := r.through(&solids[i])
		if p.sides != allSides {
			grazed |= p.sides
		} else if index < 0 || p.enter.less(first) {
			index, first = i, p.enter
		}
	}
	for i := 0; grazed == allSides && i < len(solids); i++ {
		if p := r.through(&solids[i]); p.sides != 0 && (index < 0 || p.enter.less(first)) && r.enclosedAt(p.enter, &solids[i].Box, solids) {
			index, first = i, p.enter
		}
	}
	return index, first
}

func (r *ray) result(index int, at ratio) (int, components.Vec, bool) {
	step := r.step
	if index >= 0 {
		step = step.fine().scaled(at).nearest()
	}
	return index, vectorOf(r.from).add(step).vec(), index >= 0
}

// sides has a bit for each of a ray's four flanks.
type sides uint8

const allSides sides = 1<<4 - 1

type ray struct {
	from, to components.Vec
	step     vector
	bound    swept
}

func newRay(from, to components.Vec) ray {
	step := between(from, to)
	r := ray{from, to, step, sweptBy(&Body{At: from}, step)}
	r.bound.heights = r.bound.heights.grown(1) // to keep what stands on it
	return r
}

func (r *ray) upright() bool { return r.step.x == 0 && r.step.z == 0 }

// passing is the part of a ray that is in a box or on its surface, and on which
// flanks the box lies. Those are all for a ray that enters it, and none for a miss.
type passing struct {
	enter, leave ratio
	sides        sides
}

func (r *ray) through(solid *Solid) passing {
	box := &solid.Box
	if r.bound.misses(box) {
		return passing{}
	}
	var o obstacle
	o.aroundPoint(r.from, box, solid.frame())
	lies := allSides
	if level := &o.slabs[AxisY]; r.step.y == 0 && level.lo == 0 {
		level.lo--
	}
	for _, axis := range [...]Axis{AxisX, AxisZ} {
		if s := &o.slabs[axis]; s.normal.dot(r.step) == 0 && (s.lo == 0 || s.hi == 0) {
			outward, _ := s.exit()
			lies &= r.flanksAgainst(outward, box)
			s.span = s.grown(1)
		}
	}
	enter, leave, ok := clip(o.slabs[:o.count], r.step)
	if !ok {
		return passing{}
	}
	return passing{enter.at, leave, lies}
}

// flanksAgainst returns the flanks that lie behind a face along which the ray
// runs. Most rays need only a left and a right. An upright one has four
// quadrants around it, which it takes from the box's axes.
func (r *ray) flanksAgainst(normal vector, box *Box) (against sides) {
	a, b := vector{}, vector{-r.step.z, 0, r.step.x}
	if r.upright() {
		a, b = frameOf(box.Yaw % components.QuarterTurn).normals()
	}
	for i, flank := range [...]vector{a.add(b), a.sub(b), b.sub(a), a.add(b).times(-1)} {
		if normal.dot(flank) < 0 {
			against |= 1 << i
		}
	}
	return against
}

// enclosedAt reports whether solids lie on every flank just after a point of the ray.
// Around an upright ray, only boxes square to each other agree on the flanks.
func (r *ray) enclosedAt(t ratio, touched *Box, solids []Solid) bool {
	var covered sides
	for i := range solids {
		if r.upright() && !touched.squareTo(&solids[i].Box) {
			continue
		}
		if p := r.through(&solids[i]); p.sides != 0 && !t.less(p.enter) && t.less(p.leave) {
			covered |= p.sides
		}
	}
	return covered == allSides
}
