package audit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/replay/soak/internal/referee"
	"github.com/latchkey/latchkey/world"
)

// watcher follows one client.
type watcher struct {
	*play.Client
	objects map[world.ID]*watched

	flawed    bool       // its link has had a fault of any kind
	delay     world.Tick // the longest that any of its packets can have taken
	lastUpset world.Tick // when it last could lose a packet, or had to reconnect

	asked []world.Tick // when each request was made; zero once it is answered
}

// watched is one object as one client knows it.
type watched struct {
	state   world.ObjectState // at the last look; zero if the replica lacked it
	told    story
	reached [2]int // the oldest version of each track that the replica can be at

	sight      sight
	sightSince world.Tick
	lastInView world.Tick // zero for never
}

func (r *run) checkReplicas(f play.Frame) error {
	clients := r.runner.Clients()
	maps.DeleteFunc(r.watchers, func(c *play.Client, _ *watcher) bool { return !slices.Contains(clients, c) })
	if len(clients) == 0 {
		return nil
	}
	r.history.record(r.runner.World())
	ids := slices.Sorted(maps.Keys(r.history))
	for _, c := range clients {
		if r.watchers[c] == nil {
			r.watchers[c] = &watcher{Client: c, objects: map[world.ID]*watched{}, lastUpset: f.Tick}
		}
		w := r.watchers[c]
		w.noteLink(f, r.runner.World().TickRate())
		if id, err := r.checkClient(w, ids, f.Tick); err != nil {
			return fmt.Errorf("on %s's replica, %s %w", r.name(c.Actor), r.name(id), err)
		}
	}
	return nil
}

func (w *watcher) noteLink(f play.Frame, rate int) {
	n := w.Down.Network
	w.flawed = w.flawed || n != script.Network{}
	// Latency and jitter are each rounded up.
	w.delay = max(w.delay, world.Tick((n.Latency+n.Jitter)*time.Duration(rate)/time.Second)+2)
	if n.Loss > 0 || slices.ContainsFunc(f.Steps, func(s script.Step) bool { return s.Do == script.Restore }) {
		w.lastUpset = f.Tick
	}
}

// patience is how long a replica has to catch up once packets flow: no time at
// all on a perfect link, and otherwise a second and four round trips.
func (w *watcher) patience(rate int) world.Tick {
	if !w.flawed {
		return 0
	}
	return world.Tick(rate) + 8*w.delay
}

// checkClient returns the first object that is wrong on a replica.
func (r *run) checkClient(w *watcher, ids []world.ID, now world.Tick) (world.ID, error) {
	server := r.runner.World()
	viewer, exists := server.Actor(w.Actor)
	for _, id := range ids {
		seen := hidden
		if latest := &r.history[id].latest; exists && latest.ID != 0 {
			seen = sightOf(server, &r.rules, viewer.At, latest)
		}
		if w.objects[id] == nil {
			w.objects[id] = &watched{}
		}
		w.objects[id].see(seen, now)
	}
	for _, e := range w.Events {
		if e.Request != 0 {
			continue
		}
		if w.objects[e.Target] == nil {
			return e.Target, errors.New("never existed while there was a client")
		}
		if err := w.objects[e.Target].told.hear(e); err != nil {
			return e.Target, err
		}
	}
	for _, id := range ids {
		if err := w.checkObject(id, r.history[id], now, server.TickRate()); err != nil {
			return id, err
		}
	}
	return 0, nil
}

func (o *watched) see(seen sight, now world.Tick) {
	if seen != o.sight {
		o.sight, o.sightSince = seen, now
	}
	if seen != hidden {
		o.lastInView = now
	}
}

func (w *watcher) checkObject(id world.ID, p *past, now world.Tick, rate int) error {
	o := w.objects[id]
	got, held := w.Replica.Object(id)
	if held && got != o.state && (o.state.ID == 0 || split(got) != split(o.state)) {
		if o.lastInView == 0 || o.lastInView < now-w.delay {
			return errors.New("is heard of from out of view")
		}
		if err := o.advance(got, p); err != nil {
			return err
		}
	}
	o.state = got
	if err := o.told.check(&got); err != nil {
		return err
	}
	if first, ok := w.Replica.Object(got.Link); ok && first.Link == got.Link && shared(&first) != shared(&got) {
		return fmt.Errorf("disagrees with the door it is linked to: it has %s", referee.Difference(shared(&got), shared(&first)))
	}
	// A change may be a move to another region, and a replica that misses one drops the object for a while.
	settled := now-max(w.lastUpset, o.sightSince) >= w.patience(rate)
	switch due := settled && o.sight == visible && now-p.changedAt >= w.patience(rate); {
	case settled && held && o.sight == hidden:
		return errors.New("is still held, though removed or out of view")
	case due && !held:
		return errors.New("is in view and has not appeared")
	case due && got != p.latest:
		return fmt.Errorf("has not converged: it has %s", referee.Difference(got, p.latest))
	}
	return nil
}

// shared returns what linked doors never disagree on.
func shared(o *world.ObjectState) world.ObjectState {
	return world.ObjectState{Open: o.Open, Bolted: o.Bolted, Locked: o.Locked, Owner: o.Owner, Group: o.Group}
}

// advance finds the replica's state in the server's history, no earlier than it last was.
func (o *watched) advance(got world.ObjectState, p *past) error {
	for track, version := range split(got) {
		ahead := p.versions[track][o.reached[track]:]
		i := slices.Index(ahead, version)
		if i < 0 {
			return fmt.Errorf("has stepped back, or to a state that never was: it has %s", referee.Difference(version, ahead[0]))
		}
		o.reached[track] += i
	}
	return nil
}
