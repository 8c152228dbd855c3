package referee

import (
	"slices"

	"github.com/latchkey/latchkey/components"
)

// followShots takes from the events where each shot stopped, and tests that.
func (r *Referee) followShots(events []components.Event) {
	for _, shot := range r.inputs.Shots {
		bullet, solids := upright(shot.From, 0, components.Vec{}), r.inTheLineOfFire()
		end := shot.To
		next := slices.IndexFunc(events, func(e components.Event) bool { return e.Kind == components.EventShotStopped })
		hit := next >= 0 && slices.ContainsFunc(solids, func(s solid) bool { return s.stops(&bullet, shot.To, &events[next]) })
		if hit {
			end = events[next].At
		}
		for _, s := range solids {
			// The end is rounded, which may take a grazing line a millimetre aside.
			if p := pairOf(&bullet, &s.volume); end != shot.From && p.leastGap(between(shot.From, end)) < -p.margin-1 {
				r.fail(Shots, s.of.ID, "did not stop a shot from %v toward %v", shot.From, shot.To)
			}
		}
		if hit {
			r.expect(components.Event{Kind: components.EventShotStopped, Target: events[next].Target, At: end})
			r.strike(r.object(events[next].Target))
			events = events[next+1:]
		}
	}
}

// stops reports whether an event tells of a point that is both on the solid and on the shot.
func (s *solid) stops(bullet *volume, to components.Vec, e *components.Event) bool {
	line, impact := between(bullet.Origin, to), between(bullet.Origin, e.At)
	along := max(0, min(1, impact.dot(line)/max(1, line.dot(line))))
	p := pairOf(bullet, &s.volume)
	return s.of.ID == e.Target && impact.plus(-along, line).length() <= 1 && p.gap(impact) <= p.margin+1
}

func (r *Referee) inTheLineOfFire() (solids []solid) {
	for _, o := range r.objects {
		if solids = r.appendSolids(solids, o); r.live(o) {
			solids = append(solids, solid{volume: o.box(), of: o})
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

func (r *Referee) strike(o *object) {
	if o.Kind != components.KindSwitch || r.now < o.panel.ReadyAt {
		return
	}
	o.panel.ReadyAt = r.now.After(o.panel.Retrigger)
	r.expect(components.Event{Kind: components.EventSwitchShot, Target: o.ID})
	for _, door := range r.targetsOf(o) {
		if o.panel.Opens && !door.Bolted {
			r.setOpen(door, true, components.CauseSwitch, 0)
		}
	}
}
