package geom

import "slices"

// normalBits bounds a normal's components, so that its dot product with a step
// across the whole world fits.
const normalBits = 30

// planes is a set of half-spaces that a step must stay in. Every face is level
// or upright, so height and the ground are constrained apart.
type planes struct {
	normals      [16]groundNormal // of the upright planes
	count        int
	noUp, noDown bool
	// pinned forbids every step on the ground: the safe answer to more planes than fit.
	pinned bool
}

// groundNormal is small, because a slide clears and copies many.
type groundNormal struct{ x, z int32 }

func (n groundNormal) dot(v vector) int64 { return int64(n.x)*v.x + int64(n.z)*v.z }

// add forbids steps against normal, and reports whether that is news.
func (p *planes) add(normal vector) (added bool) {
	upright := groundNormal{int32(normal.x), int32(normal.z)}
	switch {
	case normal.y > 0:
		added, p.noDown = !p.noDown, true
	case normal.y < 0:
		added, p.noUp = !p.noUp, true
	case normal.isZero() || slices.Contains(p.normals[:p.count], upright):
	case p.count == len(p.normals):
		added, p.pinned = !p.pinned, true
	default:
		p.normals[p.count] = upright
		p.count++
		added = true
	}
	return added
}

func (p *planes) allow(step vector) bool {
	if p.noUp && step.y > 0 || p.noDown && step.y < 0 || p.pinned && (step.x != 0 || step.z != 0) {
		return false
	}
	for _, normal := range p.normals[:p.count] {
		if normal.dot(step) < 0 {
			return false
		}
	}
	return true
}

// nearest returns the allowed step that is nearest to wish.
func (p *planes) nearest(wish vector) fine {
	best := p.nearestOnGround(vector{wish.x, 0, wish.z})
	if p.allow(vector{y: wish.y}) {
		best.y = wish.y * fineUnit
	}
	return best
}

func (p *planes) nearestOnGround(wish vector) fine {
	if p.allow(wish) {
		return wish.fine()
	}
	// The answer is the projection on a plane that wish goes into, if any other allows it.
	for _, normal := range p.normals[:p.count] {
		tangent := vector{-int64(normal.z), 0, int64(normal.x)}
		along, norm := tangent.dot(wish), tangent.dot(tangent)
		if along < 0 {
			tangent, along = tangent.times(-1), -along
		}
		if normal.dot(wish) < 0 && p.allow(tangent) {
			return tangent.fine().scaled(ratio{along, norm})
		}
	}
	return fine{}
}
