package referee

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/world"
)

const (
	// detour is how many millimetres a slide may gain by rounding its legs and stepping over seams.
	detour = 8
	// stopsWithin is how near a blocked actor comes to what blocks it, in millimetres.
	stopsWithin = 10
)

func (r *Referee) followMoves(w *world.World) {
	moves := r.inputs.Moves
	lost := map[components.ID]bool{} // after a sweep whose end a later move hides
	for i, move := range moves {
		a := r.actor(move.Actor)
		if a == nil {
			continue
		}
		hidden := slices.ContainsFunc(moves[i+1:], func(m server.Move) bool { return m.Actor == a.ID && m.Motion != server.Turn })
		switch {
		case move.Motion == server.Turn:
			a.Yaw = move.Yaw
		case move.Motion == server.Place:
			a.At, lost[a.ID] = move.To, false
		case hidden:
			lost[a.ID] = true
		default:
			got, _ := w.Actor(a.ID)
			if !lost[a.ID] {
				r.checkSweep(a, move.To, got.At)
			}
			a.At, lost[a.ID] = got.At, false
		}
		r.carry(a, lost[a.ID])
	}
	for _, a := range r.actors {
		if o := r.object(a.Holding); o != nil && !r.inReach(a, o) {
			r.release(a)
		}
	}
}

func (r *Referee) carry(vehicle *actor, lost bool) {
	for _, o := range r.objects {
		if o.Mount.Vehicle == vehicle.ID {
			o.ride(vehicle)
			o.uncharted = lost
		}
	}
}

// solidsFor returns what a move of some length can meet, and whether that is all.
func (r *Referee) solidsFor(a *actor, length float64) (solids []solid, complete bool) {
	complete = true
	for _, o := range r.objects {
		if a.Class == components.ClassVehicle && o.Mount.Vehicle != 0 {
			continue
		}
		if complete = complete && !o.uncharted; !o.uncharted {
			solids = r.appendSolids(solids, o)
		}
	}
	body := a.volume()
	return slices.DeleteFunc(solids, func(s solid) bool { return body.beyond(&s.volume, length) }), complete
}

// checkSweep tests where a move ended against all that the rules promise of any path.
func (r *Referee) checkSweep(a *actor, to, end components.Vec) {
	wish, step := between(a.At, to), between(a.At, end)
	fail := func(format string, args ...any) {
		r.fail(Movement, a.ID, "moved from %v toward %v, ended at %v and "+format, append([]any{a.At, to, end}, args...)...)
	}
	if step.length() > wish.length()+detour || distance(end, to) > wish.length() {
		fail("was pushed")
	}
	body, moved := a.volume(), a.volume()
	moved.Origin = end
	solids, complete := r.solidsFor(a, wish.length())
	// The straight way, a little farther than the move has got along it, must come up to a solid.
	gained := wish.length() - distance(end, to)
	ahead := point{}.plus(min(1, (gained+detour)/max(1, wish.length())), wish)
	explained := end == to || !complete
	for _, s := range solids {
		p := pairOf(&body, &s.volume)
		explained = explained || p.leastGap(ahead) <= stopsWithin+p.margin
		switch name := r.names.Of(s.of.ID); {
		case body.overlaps(s.volume):
			if !p.keepsSide(step, s.across) {
				fail("went deeper into %s", name)
			}
		case moved.overlaps(s.volume):
			fail("entered %s", name)
		case p.wayRound(step) > wish.length()+detour+2*p.margin && p.leastGap(step) < -p.margin:
			fail("crossed %s", name)
		}
	}
	if !explained {
		fail("was stopped by nothing")
	}
}

// keepsSide reports whether a body that starts in a box ends no nearer to its mid-plane.
func (p *pair) keepsSide(step point, across geom.Axis) bool {
	var depths point
	for axis := range depths {
		depths[axis] = either(geom.Axis(axis) == y, 0, p.radius) - p.on[axis].gap(point{})
	}
	for axis, direction := range p.box.axes {
		// Where the axis or the side is too close to call, either will do.
		if geom.Axis(axis) == across || across == geom.AxisLeast && depths[axis] <= slices.Min(depths[:])+p.margin {
			side, gain, slack := p.on[axis].centres, step.dot(direction), skew(step.length())
			if side > -p.margin && gain > -slack || side < p.margin && gain < slack {
				return true
			}
		}
	}
	return false
}

// wayRound returns a length that no path past the box can beat. A body that ends
// across one of the box's mid-planes has crossed it beyond one of four edges, and
// the shortest way is the straight line that unfolding about that edge gives.
func (p *pair) wayRound(step point) (least float64) {
	var from, to point
	for axis := range from {
		from[axis], to[axis] = p.on[axis].centres, p.on[axis].offset(step)
	}
	for across := range from {
		if from[across]*to[across] >= 0 {
			continue
		}
		shortest := math.Inf(1)
		for side := 1; side < 3; side++ {
			axis, rest := (across+side)%3, (across+3-side)%3
			edge := p.box.half[axis] + p.core(geom.Axis(axis))
			for _, sign := range [...]float64{-1, 1} {
				a, b := sign*from[axis]-edge, sign*to[axis]-edge
				// Where the straight line passes beyond this edge, there is no detour.
				if a*math.Abs(to[across])+b*math.Abs(from[across]) >= 0 {
					shortest = 0
				}
				round := point{from[across], a}.length() + point{to[across], b}.length()
				shortest = min(shortest, point{round, to[rest] - from[rest]}.length())
			}
		}
		least = max(least, shortest)
	}
	return least
}

// core returns how far the body surely reaches from its centre along one of the box's axes.
func (p *pair) core(axis geom.Axis) float64 {
	if axis == y {
		return p.body.half[y]
	}
	return p.radius + min(p.body.half[x], p.body.half[z])
}
