package geom

// maxLip is the highest ledge between two walls, in millimetres, that counts as
// a seam. Walls meant to be flush at an odd yaw miss by a millimetre or two,
// because their positions and yaws are rounded.
const maxLip = 4

// overSeam recognises a block that is only the lip of a wall standing just proud
// of its neighbour. Taken at its word, it would stop a box dead and fling a
// cylinder off at a tangent. It returns the sidestep that clears the lip, if one
// is needed, and the normal of the face to go on along.
func (s *slider) overSeam(o *obstacle, b *block, solids []Solid) (out, normal vector, ok bool) {
	for _, axis := range [...]Axis{AxisX, AxisZ} {
		normal, depth := o.slabs[axis].exit()
		if b.slab == int(axis) || abs(depth) > maxLip*perMillimetre || !s.besideAnother(o, b, normal, solids) {
			continue
		}
		if depth <= 0 { // stopping short has already cleared it
			return vector{}, normal, true
		}
		if out, ok := s.sidestep(normal, depth, solids); ok {
			return out, normal, true
		}
	}
	return vector{}, vector{}, false
}

// sidestep returns a free step that gains depth along a slab's normal.
func (s *slider) sidestep(normal vector, depth int64, solids []Solid) (vector, bool) {
	clears := func(step vector) bool {
		return normal.dot(step) >= depth && s.ownSides.allow(step) &&
			vectorOf(s.body.At).add(step).longest() <= int64(MaxCoordinate) && isFree(&s.body, step, solids)
	}
	// The shortest steps may all round toward the lip.
	for spare := range int64(3) {
		if step, ok := normal.fine().scaled(ratio{depth + spare*perMillimetre, normal.dot(normal)}).round(clears); ok {
			return step, true
		}
	}
	return vector{}, false
}

// besideAnother reports whether a solid other than the block's lies just behind
// the body, against normal.
func (s *slider) besideAnother(o *obstacle, b *block, normal vector, solids []Solid) bool {
	// Look from a little way off the block and back along the path. Otherwise a
	// wall flush with the face that was hit would count, and one that a corner of
	// the body has only just left would not.
	off := o.surface(b.slab, b.step).fine().cutTo(2).nearest().sub(b.step.fine().cutTo(3).nearest())
	probe := s.body.moved(off.sub(normal.fine().cutTo(3 * maxLip).nearest()))
	for i := range solids {
		if i != b.solid && probe.Overlaps(solids[i].Box) && !s.body.Overlaps(solids[i].Box) {
			return true
		}
	}
	return false
}
