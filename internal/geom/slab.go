package geom

// slab is the open set of steps whose dot product with normal lies within span.
type slab struct {
	normal vector
	span
}

// exit returns the outward normal of the slab's face that is nearer to the zero
// step, and how deep that step is behind it. A tie is the negative face.
func (s *slab) exit() (normal vector, depth int64) {
	if s.hi < -s.lo {
		return s.normal, s.hi
	}
	return s.normal.times(-1), -s.lo
}

// misses reports whether the open span has no part of the way from zero to rate.
func (s span) misses(rate int64) bool { return s.hi <= min(0, rate) || s.lo >= max(0, rate) }

// holds reports whether the open span has all of that way.
func (s span) holds(rate int64) bool { return s.lo < min(0, rate) && s.hi > max(0, rate) }

// entry returns when a way that does not miss the span enters it. That is negative if it starts inside.
func (s span) entry(rate int64) ratio {
	if rate < 0 {
		return ratio{-s.hi, -rate}
	}
	return ratio{s.lo, rate}
}

// contact is where a step first enters something.
type contact struct {
	at ratio
	// slab is the one entered last, or -1 for none: a start inside, or a rounded corner.
	slab int
	// onEdge is set unless the step enters through the middle of a face.
	onEdge bool
}

// before orders contacts by time. In a tie a face comes before an edge, so a
// body on one wall does not catch on the end of the next, flush with it.
func (c contact) before(other contact) bool {
	if other.onEdge && !c.onEdge {
		return !other.at.less(c.at)
	}
	return c.at.less(other.at)
}

// clip returns the part of a step that lies in every slab, if there is any.
func clip(slabs []slab, step vector) (enter contact, leave ratio, ok bool) {
	enter, leave = contact{at: ratio{0, 1}, slab: -1}, ratio{1, 1}
	for i := range slabs {
		s, rate := slabs[i].span, slabs[i].normal.dot(step)
		if rate < 0 {
			s, rate = span{-s.hi, -s.lo}, -rate
		}
		if s.hi <= 0 || s.lo >= rate {
			return enter, leave, false
		}
		if at := (ratio{s.lo, rate}); s.lo >= 0 {
			if enter.slab < 0 || enter.at.less(at) {
				enter = contact{at: at, slab: i}
			} else if !at.less(enter.at) {
				enter.onEdge = true
			}
		}
		if at := (ratio{s.hi, rate}); s.hi < rate && at.less(leave) {
			leave = at
		}
	}
	return enter, leave, enter.at.less(leave)
}
