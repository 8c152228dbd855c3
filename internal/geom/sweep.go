package geom

import "github.com/latchkey/latchkey/components"

// FirstHit sweeps the body straight toward to, as the first leg of [Slide] does,
// and returns the first solid in the way and where the body stops. A solid that
// the body already overlaps is in the way, at once, only if the move nears its
// mid-plane. A miss returns -1 and to.
func FirstHit(body Body, to components.Vec, solids []Solid) (index int, stop components.Vec, hit bool) {
	var first block
	if !first.find(&body, between(body.At, to), solids) {
		return -1, to, false
	}
	index = first.solid
	return index, body.moved(first.approach(&body, solids, &planes{})).At, true
}

// Contact returns about where a body's position is when its straight way first meets a solid, or to.
func Contact(body Body, to components.Vec, solids []Solid) components.Vec {
	var first block
	if !first.find(&body, between(body.At, to), solids) {
		return to
	}
	return body.moved(first.step.fine().scaled(first.at).nearest()).At
}

// swept is a loose bound on a body's step, to dismiss most boxes without
// turning anything.
type swept struct {
	x, z    span // millimetres
	heights span // half millimetres
}

func sweptBy(body *Body, step vector) swept {
	reach, heights := body.reach(), body.heights()
	return swept{
		x:       span{min(0, step.x) - reach, max(0, step.x) + reach}.shifted(int64(body.At.X)),
		z:       span{min(0, step.z) - reach, max(0, step.z) + reach}.shifted(int64(body.At.Z)),
		heights: span{heights.lo + 2*min(0, step.y), heights.hi + 2*max(0, step.y)},
	}
}

func (s *swept) misses(box *Box) bool {
	reach, x, z := box.reach(), int64(box.Origin.X), int64(box.Origin.Z)
	if x+reach < s.x.lo || x-reach > s.x.hi || z+reach < s.z.lo || z-reach > s.z.hi {
		return true
	}
	heights := box.heights()
	return heights.hi <= s.heights.lo || heights.lo >= s.heights.hi
}

// block is the contact that ends a step.
type block struct {
	contact
	step  vector
	solid int
	// inside is set when the solid holds the body and forbids the step.
	inside bool
	// held is set when any solid holds the body.
	held bool
}

// find makes b the first block of a step, if there is one. It is the exact test that every leg of every move has passed.
func (b *block) find(body *Body, step vector, solids []Solid) (hit bool) {
	b.step, b.inside, b.held = step, false, false
	for i := range solids {
		switch enter, found := solids[i].meet(body, step); {
		case found == forbids:
			b.contact, b.solid, b.inside, b.held = contact{at: ratio{0, 1}}, i, true, true
			return true
		case found == holds:
			b.held = true
		case found == entered && (!hit || enter.before(b.contact)):
			b.contact, b.solid, hit = enter, i, true
		}
	}
	return hit
}

// isFree reports whether a step has no block.
func isFree(body *Body, step vector, solids []Solid) bool {
	for i := range solids {
		if _, found := solids[i].meet(body, step); found == forbids || found == entered {
			return false
		}
	}
	return true
}

// outcome is what a solid does to a step.
type outcome uint8

const (
	missed outcome = iota
	entered
	holds   // the body is in the solid, and the step keeps to its own side
	forbids // the body is in the solid, and the step nears the mid-plane
)

// meet settles the usual cases of a cylinder by itself, as meetObstacle would: a
// step that stays beyond a face, and one that enters through the middle of a face.
func (s *Solid) meet(body *Body, step vector) (contact, outcome) {
	heights := s.heights().shifted(-2 * int64(body.At.Y))
	heights.lo -= 2 * int64(body.Size.Y)
	if heights.misses(2 * step.y) {
		return contact{}, missed
	}
	if body.Radius <= 0 {
		if bound := sweptBy(body, step); bound.misses(&s.Box) {
			return contact{}, missed
		}
		return s.meetObstacle(body, s.frame(), step)
	}
	f := s.frame()
	radius := f.measure(2 * int64(body.Radius))
	offsetX, offsetZ := f.local(between(body.At, s.Origin))
	rateX, rateZ := f.local(step)
	x, z := s.footprint(f)
	x, z = x.shifted(offsetX), z.shifted(offsetZ)
	if z.grown(radius).misses(rateZ) || x.grown(radius).misses(rateX) {
		return contact{}, missed
	}
	if heights.holds(2 * step.y) {
		if at := z.grown(radius).entry(rateZ); at.num >= 0 && x.holds(rateX) {
			return contact{at: at, slab: int(AxisZ)}, entered
		}
		if at := x.grown(radius).entry(rateX); at.num >= 0 && z.holds(rateZ) {
			return contact{at: at, slab: int(AxisX)}, entered
		}
	}
	// A step that stays beyond both faces of one corner can meet only the disc about it.
	if x.misses(rateX) && z.misses(rateZ) {
		if p := (passage{-x.gap(0), -z.gap(0), radius, rateX, rateZ}); p.plainlyMisses() || p.passesBy() {
			return contact{}, missed
		}
	}
	return s.meetObstacle(body, f, step)
}

func (s *Solid) meetObstacle(body *Body, f frame, step vector) (contact, outcome) {
	var o obstacle
	o.around(body, &s.Box, f)
	if o.holds() {
		if o.ownSide(&s.Box, s.Across).dot(step) < 0 {
			return contact{}, forbids
		}
		return contact{}, holds
	}
	if enter, ok := o.meet(step); ok {
		return enter, entered
	}
	return contact{}, missed
}

// approach returns a free, whole step that ends at the block or a few
// millimetres short, and makes b the block that it really stops at.
//
// Rounding bends the line, so each candidate is swept anew. If all of them catch
// on something that the true line just missed, that becomes the block. Backing
// off farther each round reaches the zero step in the end.
func (b *block) approach(body *Body, solids []Solid, ownSides *planes) vector {
	free := func(step vector) bool { return step.isZero() || ownSides.allow(step) && isFree(body, step, solids) }
	for round := 0; b.at.num > 0; round++ {
		touch := b.step.fine().scaled(b.at)
		for _, back := range [...]int64{0, 1, 2, 4} {
			if step, ok := touch.backed(back << round).round(free); ok {
				return step
			}
		}
		if nearer := (block{}); nearer.find(body, touch.backed(4<<round).nearest(), solids) && !nearer.inside {
			*b = nearer
		}
	}
	return vector{}
}
