package geom

import "github.com/latchkey/latchkey/components"

// Field is the broad phase.
type Field interface {
	// SolidsAlong returns, in a stable order, at least every solid that comes within
	// SweepMargin of the body on its straight way to to, or to a metre past the first
	// that it meets. The slice need only stay valid until the next call.
	SolidsAlong(body Body, to components.Vec) []Solid
}

const (
	// SweepMargin is how far beside its way a move must know of solids.
	SweepMargin = 20 * components.Millimeter
	// maxLegs bounds the work of one move.
	maxLegs = 16
	// sameSpot is how far, in millimetres, a body may go and still count as
	// touching what it touched before.
	sameSpot = 4
)

// Slide moves the body toward to and returns where it ends: at to if nothing is
// in the way. Otherwise it stops at the first solid and spends the rest of the
// move along that surface, and so on. The path is a chain of straight legs
// between whole millimetres, each tested exactly, so it enters no solid. It is no
// longer than the move asked for, rounding aside, and ends nearer to to than it
// began, or where it began.
//
// No leg brings the body's centre nearer to the mid-plane of a solid that it
// overlapped at the start. Both ends must be within [MaxCoordinate].
func Slide(body Body, to components.Vec, field Field) components.Vec {
	if to == body.At {
		return to
	}
	solids := field.SolidsAlong(body, to)
	if len(solids) == 0 {
		return to
	}
	var first block
	if !first.find(&body, between(body.At, to), solids) {
		return to
	}
	return slideFrom(&body, to, field, solids, &first)
}

// slider is a move that has met something.
type slider struct {
	body   Body
	target components.Vec
	// budget is how many millimetres of the move are left.
	budget int64
	// ownSides binds the whole move. touching adds the surfaces met at this spot.
	ownSides, touching planes
}

func slideFrom(body *Body, to components.Vec, field Field, solids []Solid, first *block) components.Vec {
	var s slider
	s.body, s.target, s.budget = *body, to, first.step.length()+2 // the extra millimetres make up for rounding each leg
	if first.held {
		s.keepOwnSides(solids)
	}
	best, hit := body.At, true
	for range maxLegs {
		step, sidestep := s.nextLeg(first, hit, solids)
		if DistanceSquared(s.body.At, to) < DistanceSquared(best, to) {
			best = s.body.At
		}
		if step.isZero() {
			break
		}
		solids = field.SolidsAlong(s.body, s.body.moved(step).At)
		if hit = first.find(&s.body, step, solids); !hit {
			s.advance(step)
			if !sidestep {
				break
			}
		}
	}
	if DistanceSquared(s.body.At, to) < DistanceSquared(body.At, to) {
		return s.body.At
	}
	return best // rounding cost more than sliding gained
}

func (s *slider) keepOwnSides(solids []Solid) {
	var o obstacle
	bound := sweptBy(&s.body, vector{})
	for i := range solids {
		if solid := &solids[i]; !bound.misses(&solid.Box) {
			if o.around(&s.body, &solid.Box, solid.frame()); o.holds() {
				s.ownSides.add(o.ownSide(&solid.Box, solid.Across))
			}
		}
	}
	s.touching = s.ownSides
}

func (s *slider) advance(step vector) {
	s.body.At = vectorOf(s.body.At).add(step).vec()
	s.budget -= step.length()
}

// nextLeg takes the body up to the block, if there is one, and returns the step
// to try from there: a sidestep over a seam, the rest of the move, or zero.
func (s *slider) nextLeg(b *block, blocked bool, solids []Solid) (step vector, sidestep bool) {
	if !blocked {
		return s.aim(), false
	}
	var o obstacle
	if b.inside {
		// After the first leg, this is a wall whose axis of least penetration has changed.
		solid := &solids[b.solid]
		o.around(&s.body, &solid.Box, solid.frame())
		normal := o.ownSide(&solid.Box, solid.Across)
		s.ownSides.add(normal)
		s.touching.add(normal)
		return s.aim(), false
	}
	taken := b.approach(&s.body, solids, &s.ownSides)
	s.advance(taken)
	if taken.longest() > sameSpot {
		s.touching = s.ownSides
	}
	o.around(&s.body, &solids[b.solid].Box, solids[b.solid].frame())
	if out, normal, ok := s.overSeam(&o, b, solids); ok {
		if added := s.touching.add(normal); !out.isZero() {
			return out, true
		} else if added || !taken.isZero() {
			return s.aim(), false
		}
	}
	if !s.touching.add(o.surface(b.slab, b.step)) && taken.isZero() {
		return vector{}, false
	}
	return s.aim(), false
}

// aim returns the step toward the target along everything the body touches.
func (s *slider) aim() vector {
	ideal := s.withinWorld(s.touching.nearest(between(s.body.At, s.target)).cutTo(s.budget))
	if step, ok := ideal.round(s.touching.allow); ok {
		return step
	}
	// No whole step runs exactly between two facing walls at an odd yaw, but
	// there may be room for one that is a little off.
	step, _ := ideal.round(s.ownSides.allow)
	return step
}

// withinWorld shortens a step so that it ends within MaxCoordinate.
func (s *slider) withinWorld(step fine) fine {
	at, part := vectorOf(s.body.At), ratio{1, 1}
	for _, axis := range [...][2]int64{{at.x, step.x}, {at.y, step.y}, {at.z, step.z}} {
		from, by := axis[0], axis[1]
		if by < 0 {
			from, by = -from, -by
		}
		if room := (ratio{max(0, int64(MaxCoordinate)-from) * fineUnit, by}); room.num < by && room.less(part) {
			part = room
		}
	}
	if part.num == part.den {
		return step
	}
	return step.scaled(part)
}
