package referee

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// followShots takes from the events where each shot stopped, and tests that.
func (r *Referee) followShots(events []components.Event) {
	for _, shot := range r.inputs.Shots {
		bullet, solids := upright(shot.From, 0, components.Vec{}), r.inTheLineOfFire()
		end := shot.To
		next := slices.IndexFunc(events, func(e components.Event) bool { return e.Kind == components.EventShotStopped })
		hit := next >= 0 && events[next].By == shot.By && slices.ContainsFunc(solids, func(s solid) bool { return r.stops(&s, solids, &bullet, shot.To, &events[next]) })
		if hit {
			end = events[next].At
		}
		for _, s := range solids {
			// The end is rounded, which may take a grazing line a millimetre aside.
			if p := pairOf(&bullet, &s.volume); end != shot.From && p.leastGap(between(shot.From, end)) < -p.margin-1 {
				r.fail(Shots, s.of.ID, "did not stop a shot from %v toward %v", shot.From, shot.To)
			}
		}
		if r.rules.SealJoints {
			r.checkJoints(&bullet, end, solids)
		}
		if hit {
			r.as(shot.By, func() { r.strike(r.object(events[next].Target), end) })
			events = events[next+1:]
		}
	}
}

// stops reports whether an event tells of a point that is on the shot, and on the solid or in one of its joints.
func (r *Referee) stops(s *solid, solids []solid, bullet *volume, to components.Vec, e *components.Event) bool {
	line, impact := between(bullet.Origin, to), between(bullet.Origin, e.At)
	along := max(0, min(1, impact.dot(line)/max(1, line.dot(line))))
	if s.of.ID != e.Target || impact.plus(-along, line).length() > 1 {
		return false
	}
	p := pairOf(bullet, &s.outer)
	return p.gap(impact) <= p.margin+1 || r.rules.SealJoints && slices.ContainsFunc(solids, func(other solid) bool {
		q := pairOf(bullet, &other.outer)
		play := 1.5 * (p.margin + q.margin) // at a corner, of 2 mm and what long boxes add
		return other != *s && max(p.gap(impact), q.gap(impact)) <= play+1
	})
}

// checkJoints looks for two solids that a shot passed between, with no more room than rounding makes.
func (r *Referee) checkJoints(bullet *volume, end components.Vec, solids []solid) {
	const aside, rounding = 3, 1.4
	path := between(bullet.Origin, end)
	left := point{-path[z], 0, path[x]}
	if left.length() == 0 {
		return
	}
	left = point{}.plus(aside/left.length(), left)
	for _, a := range solids {
		p := pairOf(bullet, &a.volume)
		if p.margin > aside || p.leastGap(path) > aside {
			continue
		}
		for _, b := range solids {
			// A shot that goes into a joint may be stopped anywhere in it.
			q := pairOf(bullet, &b.volume)
			if q.margin > aside || max(p.gap(path), q.gap(path)) < 10 {
				continue
			}
			// The points to either side of the shot are so deep in the two that little is left between them.
			halfRoom := func(at point) float64 {
				inA, inB := -p.gap(at.plus(1, left)), -q.gap(at.plus(-1, left))
				return max(aside-(inA+inB)/2, rounding-min(inA, inB))
			}
			if 2*leastAlong(path, aside, halfRoom) < rounding {
				r.fail(Shots, a.of.ID, "let a shot from %v to %v through its joint with %s", bullet.Origin, end, r.names.Of(b.of.ID))
			}
		}
	}
}

func (r *Referee) inTheLineOfFire() (solids []solid) {
	for _, o := range r.objects {
		if solids = r.appendSolids(solids, o); r.live(o) {
			solids = append(solids, solidOf(o.box(), o, geom.AxisLeast))
		}
	}
	return solids
}

func (r *Referee) targetsOf(panel *object) (doors []*object) {
	for _, id := range panel.targets {
		if door := r.object(id); door != nil {
			doors = append(doors, door)
		}
	}
	return doors
}

func (r *Referee) live(o *object) bool {
	doors := r.targetsOf(o)
	spent := len(doors) > 0 && !slices.ContainsFunc(doors, func(door *object) bool { return !door.Open })
	return o.Armed && (!spent || o.panel.LiveWhileOpen)
}

func (r *Referee) strike(o *object, at components.Vec) {
	r.expect(components.Event{Kind: components.EventShotStopped, Target: o.ID, At: at})
	if o.Kind == components.KindSwitch && r.now >= o.panel.ReadyAt {
		r.expect(components.Event{Kind: components.EventSwitchShot, Target: o.ID})
		r.work(o)
	}
}

// press does what a shot would: nothing, to a switch that lets shots by or has just been hit.
func (r *Referee) press(o *object, by components.ID) {
	r.expect(components.Event{Kind: components.EventSwitchPressed, Target: o.ID, Actor: by})
	if r.live(o) && r.now >= o.panel.ReadyAt {
		r.work(o)
	}
}

func (r *Referee) work(o *object) {
	o.panel.ReadyAt = r.now.After(o.panel.Retrigger)
	for _, door := range r.targetsOf(o) {
		if o.panel.Opens && !door.Bolted {
			r.setOpen(door, true, components.CauseSwitch, 0)
		}
	}
}
