package referee

import (
	"iter"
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
			a.At, a.uncharted = move.To, false
		case hidden:
			a.uncharted = true
		default:
			got, _ := w.Actor(a.ID)
			if !a.uncharted {
				r.checkSweep(a, move.To, got.At)
			}
			a.At, a.uncharted = got.At, false
		}
		r.carry(a)
	}
	r.releaseStretched()
}

func (r *Referee) releaseStretched() {
	for _, a := range r.actors {
		if o := r.object(a.Holding); o != nil && !r.inReach(a, o) {
			r.release(a)
		}
	}
}

func (r *Referee) carry(vehicle *actor) {
	for _, o := range r.objects {
		if o.Mount.Vehicle == vehicle.ID {
			o.ride(vehicle)
			o.uncharted = vehicle.uncharted
		}
	}
}

// solidsFor returns what a move of some length can meet, and whether that is all. The slice is the referee's room.
func (r *Referee) solidsFor(a *actor, length float64) (solids []solid, complete bool) {
	r.solids, complete = r.solids[:0], true
	for _, o := range r.objects {
		if a.Class == components.ClassVehicle && o.Mount.Vehicle != 0 {
			continue
		}
		if complete = complete && !o.uncharted; !o.uncharted {
			r.solids = r.appendSolids(r.solids, o)
		}
	}
	body := a.volume()
	return slices.DeleteFunc(r.solids, func(s solid) bool { return body.beyond(&s.outer, length) }), complete
}

// checkSweep tests where a move ended against all that the rules promise of any path.
func (r *Referee) checkSweep(a *actor, to, end components.Vec) {
	wish, step := between(a.At, to), between(a.At, end)
	fail := func(format string, args ...any) {
		r.fail(Movement, a.ID, "moved from %v toward %v, ended at %v and "+format, append([]any{a.At, to, end}, args...)...)
	}
	// A slide that a player cuts short is rounded once more.
	rounding := either(r.rules.VehiclesStop && a.Class == components.ClassVehicle, 1.0, 0)
	if step.length() > wish.length()+detour || distance(end, to) > wish.length()+rounding {
		fail("was pushed")
	}
	body := a.volume()
	solids, complete := r.solidsFor(a, wish.length())
	// The straight way, a little farther than the move has got along it, must come up to a solid.
	gained := wish.length() - distance(end, to)
	ahead := point{}.plus(min(1, (gained+detour)/max(1, wish.length())), wish)
	explained := end == to || !complete
	for _, s := range solids {
		explained = explained || s.meets(&body, ahead)
		if breach := s.breach(body, end.Sub(a.At), wish.length()); breach != "" {
			fail("%s %s", breach, r.names.Of(s.of.ID))
		}
	}
	// To a solid on a vehicle, it is the player who moves, the other way.
	slides := func() bool { return slices.ContainsFunc(solids, func(s solid) bool { return s.meets(&body, wish) }) }
	for player, s := range r.bystanders(a) {
		bystander := player.volume()
		explained = explained || player.uncharted || s.meets(&bystander, point{}.plus(-1, ahead)) ||
			!bystander.beyond(&s.volume, wish.length()) && slides()
		if breach := s.breach(bystander, a.At.Sub(end), wish.length()); breach != "" && !player.uncharted {
			fail("so %s %s its %s", r.names.Of(player.ID), breach, r.names.Of(s.of.ID))
		}
	}
	if !explained {
		fail("was stopped by nothing")
	}
}

// bystanders pairs each player who can stop a vehicle with each solid that is mounted on it.
func (r *Referee) bystanders(vehicle *actor) iter.Seq2[*actor, solid] {
	return func(yield func(*actor, solid) bool) {
		var solids []solid
		for _, o := range r.objects {
			if r.rules.VehiclesStop && o.Mount.Vehicle == vehicle.ID {
				solids = r.appendSolids(solids, o)
			}
		}
		for _, a := range r.actors {
			spine := a.volume()
			spine.radius = components.Millimeter
			if len(solids) == 0 || a.Class != components.ClassPlayer || a.Dead || !a.uncharted && spine.overlaps(vehicle.volume()) {
				continue
			}
			for _, s := range solids {
				if !yield(a, s) {
					return
				}
			}
		}
	}
}

// meets reports whether a body comes up to the solid on a straight step.
func (s *solid) meets(body *volume, step point) bool {
	p := pairOf(body, &s.outer)
	return p.leastGap(step) <= stopsWithin+p.margin
}

// breach says what a body has done to the solid, if anything, by getting so far on a path of at most some length.
func (s *solid) breach(body volume, by components.Vec, length float64) string {
	p, step, moved := pairOf(&body, &s.volume), pointOf(by), body
	moved.Origin = body.Origin.Add(by)
	switch {
	case body.overlaps(s.volume):
		return either(p.keepsSide(step, s.across), "", "went deeper into")
	case body.overlaps(s.outer) && p.keepsSide(step, s.across):
	case moved.overlaps(s.volume):
		return "entered"
	case p.wayRound(step) > length+detour+2*p.margin && p.leastGap(step) < -p.margin:
		return "crossed"
	}
	return ""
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
// across one of the box's mid-planes has crossed it beyond an edge of the section
// in which the two overlap, and the shortest way is the straight line that
// unfolding about that edge gives.
func (p *pair) wayRound(step point) (least float64) {
	from := p.body.centre.plus(-1, p.box.centre)
	to := from.plus(1, step)
	for across, normal := range p.box.axes {
		before, after := from.dot(normal), to.dot(normal)
		if before*after >= 0 {
			continue
		}
		shortest := math.Inf(1)
		for _, e := range p.section(geom.Axis(across)) {
			alongEdge := step.plus(-step.dot(normal), normal).plus(-step.dot(e.out), e.out).length()
			for _, sign := range [...]float64{-1, 1} {
				a, b := sign*from.dot(e.out)-e.at, sign*to.dot(e.out)-e.at
				// Where the straight line passes beyond this edge, there is no detour.
				if a*math.Abs(after)+b*math.Abs(before) >= 0 {
					shortest = 0
				}
				shortest = min(shortest, point{point{before, a}.length() + point{after, b}.length(), alongEdge}.length())
			}
		}
		least = max(least, shortest)
	}
	return least
}

// edges are two opposite sides of a section, at a distance from the box's centre.
type edges struct {
	out point
	at  float64
}

// section returns the sides of a polygon in a mid-plane of the box. A body whose centre is in it overlaps the box.
func (p *pair) section(across geom.Axis) (sides []edges) {
	if across != y {
		ground, core := z-across, p.radius+min(p.body.half[x], p.body.half[z])
		return []edges{{p.box.axes[y], p.on[y].reach}, {p.box.axes[ground], p.box.half[ground] + core}}
	}
	// A level section is no rectangle: a body that is turned or round can pass a corner more closely.
	for _, i := range [...]geom.Axis{x, z, 3, 4} {
		sides = append(sides, edges{p.on[i].along, p.on[i].reach + p.radius})
	}
	const chords = 64 // to a half turn, which strays from the arc by 0.0003 of the radius
	for i := 0; i < chords && p.radius > 0; i++ {
		turned := axesOf(components.FullTurn * components.Angle(2*i+1) / (4 * chords))[x]
		out := point{}.plus(turned[x], p.box.axes[x]).plus(turned[z], p.box.axes[z])
		sides = append(sides, edges{out, p.box.extent(out) + p.radius*axesOf(components.FullTurn / (4 * chords))[x][x]})
	}
	return sides
}
