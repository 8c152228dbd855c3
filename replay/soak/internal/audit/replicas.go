package audit

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/replay/soak/internal/referee"
	"github.com/latchkey/latchkey/world"
	"github.com/latchkey/latchkey/world/replica"
)

// watcher follows one client.
type watcher struct {
	*play.Client
	known         map[world.ID]*watched
	hearsOfActors bool

	joinedAt   world.Tick
	joinedOver script.Network
	unsteady   bool       // its link has changed or lost packets, or it has had to reconnect
	flawed     bool       // its link has had a fault of any kind
	delay      world.Tick // the longest that any of its packets can have taken
	interval   world.Tick // the longest between two of them
	lastUpset  world.Tick // when it last could lose a packet, or had to reconnect
	patience   world.Tick // how long it has to catch up once packets flow

	asked []asked
}

// watched is one object or actor as one client knows it.
type watched struct {
	// What the client may know.
	want          state      // as of when it last could be sent
	wantedAt      world.Tick // when that last changed
	motion, rest  trail[state]
	values        []*watchedValue
	view, spotted sight
	secret        bool
	publicAt      world.Tick // when it was last found to be no secret

	// Whether it is to hold it.
	sight       sight
	sightSince  world.Tick
	spottedAt   world.Tick // when it last could be sent; zero for never
	unspottedAt world.Tick
	lingers     bool

	// What it does hold.
	got        state
	appearedAt world.Tick
	told       story
	heardAt    world.Tick // of its last event
}

type watchedValue struct {
	name string
	trail[string]
}

func (o *watched) valueNamed(name string) *watchedValue {
	if i := slices.IndexFunc(o.values, func(v *watchedValue) bool { return v.name == name }); i >= 0 {
		return o.values[i]
	}
	return nil
}

func (r *run) checkReplicas(f play.Frame) error {
	clients := r.runner.Clients()
	maps.DeleteFunc(r.watchers, func(c *play.Client, _ *watcher) bool { return !slices.Contains(clients, c) })
	if len(clients) == 0 {
		return nil
	}
	if r.facts.record(r.runner.World(), r.state()); len(f.Steps)+len(f.Events) > 0 {
		r.facts.stirredAt = f.Tick
	}
	for _, c := range clients {
		if r.watchers[c] == nil {
			asks := c.Connection
			actors := *cmp.Or(asks.Actors, new(len(r.runner.Scenario().Components) > 0)) || asks.Predict || asks.SpeedLimit > 0
			r.watchers[c] = &watcher{
				Client: c, known: map[world.ID]*watched{}, hearsOfActors: actors && asks.Protocol != 1,
				joinedAt: f.Tick, joinedOver: c.Down.Network, lastUpset: f.Tick,
			}
		}
		w := r.watchers[c]
		w.noteLink(f, r.runner.World().TickRate(), r.facts.packets())
		if id, err := r.checkClient(w, f.Tick); err != nil {
			return fmt.Errorf("on %s's replica, %s %w", r.name(c.Actor), r.name(id), err)
		}
	}
	return nil
}

func (w *watcher) noteLink(f play.Frame, rate, packets int) {
	n := w.Down.Network
	ticks := func(d time.Duration) world.Tick { return world.Tick(store.TicksFor(d, rate)) }
	w.flawed = w.flawed || n != script.Network{}
	w.interval = max(w.interval, ticks(n.Interval))
	w.delay = max(w.delay, ticks(n.Latency)+ticks(n.Jitter))
	// A packet that is overtaken is as good as lost.
	overtakes := !w.Connection.Reliable && ticks(n.Jitter) > ticks(n.Interval)
	if n.Loss > 0 || overtakes || restores(f) {
		w.lastUpset, w.unsteady = f.Tick, true
	}
	w.unsteady = w.unsteady || n != w.joinedOver
	if w.flawed {
		// A second and four round trips, and the packets that it takes to send everything.
		w.patience = world.Tick(rate) + 8*(w.delay+1) + w.interval*world.Tick(8+packets)
	}
}

func restores(f play.Frame) bool {
	return slices.ContainsFunc(f.Steps, func(s script.Step) bool { return s.Do == script.Restore })
}

// checkClient returns the first object or actor that is wrong on a replica.
func (r *run) checkClient(w *watcher, now world.Tick) (world.ID, error) {
	rate := r.runner.World().TickRate()
	viewer := r.facts.byID[w.Actor]
	for _, p := range r.facts.all {
		o := w.known[p.id]
		isNew := o == nil
		if isNew {
			o = &watched{unspottedAt: now - 1}
			w.known[p.id] = o
		}
		moved := isNew || viewer == nil || max(viewer.changedAt, p.changedAt, r.rulesAt, r.facts.solidsAt) == now ||
			p.Mount.Vehicle != 0 && r.facts.byID[p.Mount.Vehicle].changedAt == now
		if moved || r.facts.stirredAt == now {
			r.look(w, p, o, now, moved)
		}
		o.see(now, rate)
	}
	for _, e := range w.Events {
		if e.Request != 0 || e.Kind == world.EventCorrected {
			continue
		}
		if w.known[e.Target] == nil {
			return e.Target, errors.New("never existed while there was a client")
		}
		if err := r.hear(w, e, now); err != nil {
			return e.Target, err
		}
	}
	for _, p := range r.facts.all {
		if err := w.check(p, now); err != nil {
			return p.id, err
		}
	}
	return 0, nil
}

func (r *run) hear(w *watcher, e world.Event, now world.Tick) error {
	o, p := w.known[e.Target], r.facts.byID[e.Target]
	if o.heardAt = now; e.Kind == world.EventAppeared || e.Kind == world.EventActorAppeared {
		o.appearedAt = now
	}
	gone := (e.Kind == world.EventVanished || e.Kind == world.EventActorVanished) && now-r.restoredAt > 1
	switch {
	case gone && e.Destroyed && p.ID != 0:
		return errors.New("is said to be destroyed, and is not")
	case gone && o.sight == visible && o.sightSince <= o.appearedAt-w.delay:
		return errors.New("has vanished, though it has been in view since before it appeared")
	case gone && !w.flawed && o.secret && !p.IsActor && o.view == visible && max(r.rulesAt, o.publicAt) < o.appearedAt && p.changedAt <= o.appearedAt &&
		now-o.appearedAt < world.Tick(store.TicksFor(flicker, w.Replica.TickRate())):
		return errors.New("is a secret that flickers")
	}
	return o.told.hear(e)
}

// check compares one object or actor with what the client may know.
func (w *watcher) check(p *fact, now world.Tick) error {
	o := w.known[p.id]
	if o.heardAt != now && o.sight == hidden && o.got.ID == 0 && now%16 != 0 {
		return nil // it cannot have come without an event, but for a fault that will still be there
	}
	shown := objectState(w.Replica.Object(p.id))
	got := shown
	if w.Connection.Predict && shown.Kind.IsDoor() {
		got = objectState(w.Replica.Confirmed(p.id))
	} else if shown.ID == 0 {
		got = actorState(w.Replica.Actor(p.id))
		shown = got
	}
	if err := o.told.check(&shown); err != nil {
		return err
	}
	if !got.IsActor && got.Link != 0 && got.Link != got.ID {
		if first, _ := w.Replica.Object(got.Link); first.Link == got.Link && shared(&first) != shared(&shown.ObjectState) {
			return fmt.Errorf("disagrees with the door it is linked to: it has %s", referee.Difference(shared(&shown.ObjectState), shared(&first)))
		}
	}
	since := max(w.lastUpset, o.sightSince)
	settled := now-since >= w.patience
	due, changed := settled && o.sight == visible, got != o.got
	switch o.got = got; {
	case got.ID == 0 && due:
		return errors.New("is in view and has not appeared")
	case got.ID == 0:
		return nil
	case o.appearedAt == now && (o.spottedAt == 0 || o.spottedAt < now-w.delay):
		return errors.New("is heard of from out of view")
	case settled && o.sight == hidden:
		return errors.New("is still held, though removed or out of view")
	}
	if err := o.follow(changed, either(due, now-w.patience, 0)); err != nil {
		return err
	}
	// Components are costly to read, and most of their changes come with an event.
	if o.heardAt == now || now%16 == 0 || now == max(since, p.changedAt)+w.patience {
		if err := w.checkValues(p.id, o, either(due, now-w.patience, 0)); err != nil {
			return err
		}
	}
	if due && now-o.wantedAt >= w.patience && w.atRest(p, now) && got != o.want {
		return fmt.Errorf("has not converged: it has %s", referee.Difference(got, o.want))
	}
	return nil
}

// atRest reports whether a replica can be expected to have an exact pose.
func (w *watcher) atRest(p *fact, now world.Tick) bool {
	if (p.id == w.Actor || p.Mount.Vehicle == w.Actor) && w.Replica.Unconfirmed() > 0 {
		return false
	}
	return !p.IsActor || now-p.changedAt >= w.patience+world.Tick(w.Replica.TickRate())
}

// shared returns what linked doors never disagree on.
func shared(o *world.ObjectState) world.ObjectState {
	return world.ObjectState{Open: o.Open, Bolted: o.Bolted, Locked: o.Locked, Owner: o.Owner, Group: o.Group}
}

// follow checks that the replica's state is one that it could have been sent, and no older than that of a tick.
func (o *watched) follow(changed bool, by world.Tick) error {
	if !changed && !o.motion.isStale(by) && !o.rest.isStale(by) {
		return nil
	}
	motion, rest := o.got.split()
	for _, track := range [...]struct {
		*trail[state]
		got *state
	}{{&o.motion, &motion}, {&o.rest, &rest}} {
		if changed {
			if want, found := track.advance(*track.got); !found {
				return fmt.Errorf("has stepped back, or to a state that it may not know: it has %s", referee.Difference(*track.got, want))
			}
		}
		if track.expire(by) {
			if want, found := track.advance(*track.got); !found {
				return fmt.Errorf("is starved of a change of tick %d: it has %s", track.since[track.reached], referee.Difference(*track.got, want))
			}
		}
	}
	return nil
}

// checkValues is follow for components. Until they are due, any may be missing, as they can come after their object.
func (w *watcher) checkValues(id world.ID, o *watched, by world.Tick) error {
	fields := w.Replica.Fields(id)
	for _, v := range o.values {
		var got strings.Builder
		fields = slices.DeleteFunc(fields, func(f replica.Field) bool {
			belongs := strings.HasPrefix(f.Name+".", v.name+".")
			if belongs {
				got.WriteString(f.Name + "=" + f.Value + " ")
			}
			return belongs
		})
		if v.expire(by); got.Len() == 0 && by == 0 {
			continue
		}
		if want, found := v.advance(got.String()); !found {
			return fmt.Errorf("has its component %s as %q, and not as %q or later", v.name, got.String(), want)
		}
		if held := got.Len() > 0; !store.IsOurs(v.name) && held != slices.Contains(o.told.components, v.name) {
			return fmt.Errorf("has gained or lost its component %s without an event", v.name)
		}
	}
	if len(fields) > 0 {
		return fmt.Errorf("has the field %s of a component that it may not see", fields[0].Name)
	}
	return nil
}
