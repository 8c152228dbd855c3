package geom

import "github.com/latchkey/latchkey/components"

// Boxes that were drawn flush miss each other or overlap a little, because their
// positions are rounded to millimetres and their yaws to a ten-thousandth of a radian.
const (
	// minPlay is the play between any two boxes: a gap or an overlap below it is rounding.
	minPlay = 2 * components.Millimeter
	// MaxPlay is the most that the play grows to between long boxes at an odd yaw.
	MaxPlay = 16 * components.Millimeter
	// playPerLength is how much of two such boxes' summed lengths adds one unit of play.
	playPerLength = 20_000
)

// fit is how the shadows of two boxes lie on an axis of one of them.
type fit struct {
	normal     vector
	own, other span
	play       int64
}

// depth is how far the shadows overlap. It is negative for a gap.
func (f *fit) depth() int64 { return min(f.own.hi-f.other.lo, f.other.hi-f.own.lo) }

// common is what the shadows share, and inside out for a gap.
func (f *fit) common() span { return span{max(f.own.lo, f.other.lo), min(f.own.hi, f.other.hi)} }

// fitsOf returns the fits on the upright axis, the ground axes of a and those of b, measured from a point.
func fitsOf(a, b *Box, from components.Vec) (fits [5]fit) {
	level := -2 * int64(from.Y)
	fits[0] = fit{vector{y: 2}, a.heights().shifted(level), b.heights().shifted(level), 2 * int64(minPlay)}
	frameA, frameB := frameOf(a.Yaw), frameOf(b.Yaw)
	fits[1], fits[2] = groundFits(a, frameA, b, frameB, from)
	fits[3], fits[4] = groundFits(b, frameB, a, frameA, from)
	return fits
}

func groundFits(own *Box, f frame, other *Box, otherFrame frame, from components.Vec) (x, z fit) {
	x.normal, z.normal = f.normals()
	x.own, z.own = own.shadow(f, from, f)
	x.other, z.other = other.shadow(otherFrame, from, f)
	x.play, z.play = int64(minPlay)*perMillimetre, int64(minPlay)*perMillimetre
	if (own.Yaw|other.Yaw)%components.QuarterTurn != 0 {
		// A yaw that is a little off moves the ends of a box across its length.
		const most = int64(MaxPlay) * perMillimetre
		x.play = min(most, x.play+(z.own.length()+z.other.length())/playPerLength)
		z.play = min(most, z.play+(x.own.length()+x.other.length())/playPerLength)
	}
	return x, z
}

// Intrudes reports whether the boxes overlap by more than rounding explains: by
// 2 mm, or up to [MaxPlay] across the length of long boxes at an odd yaw.
func (b Box) Intrudes(other Box) bool {
	if !b.Overlaps(other) {
		return false
	}
	for _, f := range fitsOf(&b, &other, b.Origin) {
		if f.depth() < f.play {
			return false
		}
	}
	return true
}

// CastSealed is [Cast] for which a joint is no gap either. A joint is where two
// solids meet, face to face or at an edge, with no more between them than
// rounding explains. It counts as part of the later of the two. The solids must
// include all that are within [MaxPlay] of the segment.
func CastSealed(from, to components.Vec, solids []Solid) (index int, at components.Vec, hit bool) {
	r := newRay(from, to)
	index, first := r.firstEntered(solids)
	limit := ratio{1, 1}
	if index >= 0 {
		limit = first
	}
	if joined, enter := r.firstJoint(solids, limit); joined >= 0 {
		index, first = joined, enter
	}
	return r.result(index, first)
}

// Blocked reports whether [CastSealed] would hit anything.
func Blocked(from, to components.Vec, solids []Solid) bool {
	r := newRay(from, to)
	grazes := 0
	for i := range solids {
		if solid := &solids[i]; r.nears(solid) {
			if r.through(solid).sides == allSides {
				return true
			}
			grazes++
		}
	}
	if grazes < 2 {
		return false
	}
	_, _, hit := CastSealed(from, to, solids)
	return hit
}

// firstJoint returns the first joint that the ray is through by the limit. One
// that it has not left by then leads it into a solid, and that hit stands.
func (r *ray) firstJoint(solids []Solid, limit ratio) (index int, first ratio) {
	index = -1
	for i := 1; i < len(solids); i++ {
		if solid := &solids[i]; !r.nears(solid) || r.through(solid).sides == allSides {
			continue
		}
		for j := range i {
			if !solids[i].mayJoin(&solids[j].Box) || !r.nears(&solids[j]) {
				continue
			}
			enter, leave, ok := r.throughJoint(&solids[i].Box, &solids[j].Box)
			if ok && !limit.less(leave) && (index < 0 || enter.less(first)) {
				index, first = i, enter
			}
		}
	}
	return index, first
}

func (b *Box) mayJoin(other *Box) bool {
	d := between(b.Origin, other.Origin)
	return max(abs(d.x), abs(d.z)) <= b.reach()+other.reach()+2*int64(MaxPlay)
}

// nears reports whether the ray comes near enough to a box to pass through one of its joints.
func (r *ray) nears(solid *Solid) bool {
	const margin = 2*Half(MaxPlay) + 1
	if solid.Beside(r.from, r.to) {
		return false
	}
	grown := solid.Grown(margin, margin, margin)
	if r.bound.misses(&grown) {
		return false
	}
	var o obstacle
	o.aroundPoint(r.from, &grown, solid.frame())
	_, _, ok := clip(o.slabs[:o.count], r.step)
	return ok
}

// throughJoint clips the ray to the joint of two boxes, if they have one. That is
// what the two would share if they grew by their play along the axes on which they meet.
func (r *ray) throughJoint(a, b *Box) (enter, leave ratio, ok bool) {
	fits := fitsOf(a, b, r.from)
	meetOnGround := false
	for i := range fits {
		depth := fits[i].depth()
		if depth <= -fits[i].play {
			return enter, leave, false
		}
		meetOnGround = meetOnGround || i > 0 && depth < fits[i].play
	}
	stacked := fits[0].depth() <= 0
	if !stacked && !meetOnGround {
		return enter, leave, false
	}
	var slabs [len(fits)]slab
	for i := range fits {
		f := &fits[i]
		slabs[i] = slab{f.normal, f.common()}
		// Boxes at an angle to each other meet along no one axis.
		if i > 0 && (f.depth() < f.play || meetOnGround && !a.squareTo(b)) {
			slabs[i].span = slabs[i].grown(f.play)
		}
	}
	// Heights need no play, since no yaw turns them.
	heights := &slabs[0].span
	if stacked {
		*heights = span{heights.hi, heights.lo}
	}
	if r.step.y == 0 {
		heights.lo-- // a level ray is a hair higher than it is
	} else if stacked {
		*heights = heights.grown(1)
	}
	first, leave, ok := clip(slabs[:], r.step)
	return first.at, leave, ok
}
