// Package playground is a game server in which each browser tab is a player.
//
// Objects and requests travel only as real packets, over a simulated link. What
// is the host's to replicate goes beside them as JSON, without loss or delay:
// actors, names, prompts, styled text and the server's own events.
package playground

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs"
	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

// maxEvents is the most of one tick's events that reach the page's log.
const maxEvents = 200

// Playground is a running scenario and its visitors. Its methods are safe for any goroutine.
type Playground struct {
	hello  []byte
	anchor world.Vec     // near which players arrive
	opened chan struct{} // closed by the first join

	mu       sync.Mutex
	runner   *tooling.Runner
	world    *world.World
	recorder *replay.Recorder // nil unless recording
	players  []*player        // in the order of joining
	visitors visitors
	names    tooling.Names // the scenario's, and those of the players here now
	actors   view.Actors
	signs    map[world.ID]view.Sign
}

// news is what a tab is told after each tick. It follows the tick's packets, and the page steps its client on it.
type news struct {
	Tick   world.Tick   `json:"tick"`
	Actors []view.Actor `json:"actors,omitempty"`
	Gone   []world.ID   `json:"gone,omitempty"`
	Signs  []view.Sign  `json:"signs,omitempty"`
	Events []view.Event `json:"events,omitempty"`
	Shots  []shot       `json:"shots,omitempty"`
	Prompt prompt       `json:"prompt,omitzero"`
}

// New takes over a runner.
func New(runner *tooling.Runner) (*Playground, error) {
	s, w := runner.Scenario(), runner.World()
	p := &Playground{
		runner: runner, world: w, anchor: anchorOf(s), opened: make(chan struct{}), visitors: newVisitors(s),
		names: view.Labels(w, s.Names), signs: map[world.ID]view.Sign{},
	}
	for _, o := range s.Objects {
		p.restyle(o.ID)
	}
	var err error
	p.hello, err = json.Marshal(view.Hello{
		Mode: "playground", Title: cmp.Or(s.Name, s.File), TickRate: w.TickRate(), Names: p.names,
	})
	return p, err
}

// Record starts a recording, before any tab joins. Close it once Run and every Attend have returned.
func (p *Playground) Record(dst io.Writer) (_ *replay.Recorder, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.runner.Scenario()
	p.recorder, err = replay.Record(dst, p.world, replay.Options{Title: s.Name, Names: s.Names})
	return p.recorder, err
}

// Run ticks in real time until ctx ends or a step of the scenario is bad input.
// It waits for the first tab, so that the steps are seen. A machine that cannot
// keep up runs the world slower.
func (p *Playground) Run(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-p.opened:
	}
	clock := time.NewTicker(time.Second / time.Duration(p.runner.Scenario().Config.Rate()))
	defer clock.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-clock.C:
			if err := p.Step(); err != nil {
				return err
			}
		}
	}
}

// Step runs one tick. It never waits for a tab.
func (p *Playground) Step() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var n news
	for _, player := range p.players {
		n.Shots = player.act(p.world, n.Shots)
	}
	frame, err := p.runner.Step()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(frame.Steps, func(s tooling.Step) bool { return s.Do == tooling.Restore }) {
		if err := p.rejoin(); err != nil {
			return err
		}
	}
	n.Tick = frame.Tick
	for _, e := range frame.Events {
		if e.Kind == world.EventSignWritten || e.Kind == world.EventSpawned || e.Kind == world.EventRemoved {
			n.Signs = append(n.Signs, p.restyle(e.Target)...)
		}
	}
	return p.broadcast(n, frame.Events)
}

// broadcast sends each tab its packets, and then the news.
func (p *Playground) broadcast(n news, events []world.Event) error {
	if len(p.players) == 0 {
		return nil
	}
	for _, e := range events[:min(len(events), maxEvents)] {
		n.Events = append(n.Events, view.EventOf(e, p.names))
	}
	n.Actors, n.Gone = p.actors.Update(p.world, p.names)
	for _, player := range p.players {
		if err := player.download(p.world); err != nil {
			return err
		}
		n.Prompt = promptFor(p.world, player.actor)
		tabs.SendJSON(player.tab, n)
	}
	return nil
}

// restyle parses an object's text again, and returns it if there is any.
func (p *Playground) restyle(id world.ID) []view.Sign {
	o, _ := p.world.Object(id)
	if o.Text == "" {
		delete(p.signs, id)
		return nil
	}
	p.signs[id] = view.SignOf(o.Text)
	return []view.Sign{p.signs[id]}
}

// Attend gives a tab a player until the tab goes or sends what the page never would.
func (p *Playground) Attend(tab *tabs.Tab) error {
	tab.Send(tabs.Message{Data: p.hello})
	player, err := p.join(tab)
	if err != nil {
		return err
	}
	defer p.leave(player)
	for {
		m, err := tab.Read()
		if err != nil {
			return err
		}
		if err := p.hear(player, m); err != nil {
			return err
		}
	}
}

func (p *Playground) leave(gone *player) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.players = slices.DeleteFunc(p.players, func(other *player) bool { return other == gone })
	delete(p.names, gone.actor)
	// Neither can fail: nothing else knows the client or removes the actor.
	_, _ = p.world.Disconnect(gone.client), p.world.Remove(gone.actor)
}
