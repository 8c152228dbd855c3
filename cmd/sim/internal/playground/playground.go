// Package playground is a game server that browser tabs watch, or join as players.
//
// A tab that watches is told the server's own state, and changes nothing. For a
// player, objects, actors, moves and requests travel only as real packets, over a
// simulated link. What is the host's business goes beside them as JSON, without loss
// or delay: names, credentials, shots, prompts, styled text and the server's own events.
package playground

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs"
	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

// maxEvents is the most of one tick's events that reach the page's log, and the most that a new tab is told of the past.
const maxEvents = 200

// Options set up a playground.
type Options struct {
	Join bool         // a page joins as soon as it opens
	Warn func(string) // is told at once of what goes wrong without stopping the game
}

// Playground is a running scenario and its guests. Its methods are safe for any goroutine.
type Playground struct {
	options Options
	opened  chan struct{}
	open    func() // closes opened, once

	mu       sync.Mutex
	runner   *tooling.Runner
	world    *world.World
	recorder *replay.Recorder // nil unless recording
	guests   []*guest         // in the order of arriving
	visitors visitors
	names    tooling.Names // the scenario's, and those of the players here now and of what they have built
	signs    map[world.ID]view.Sign
	history  []view.Event
	warnings []string
}

// guest is a tab.
type guest struct {
	tab       *tabs.Tab
	player    *player     // nil while it watches
	screen    view.Screen // while it watches
	inspected world.ID
}

// isBare reports whether the tab is some other client of the socket than the page, which asks to watch first.
func (g *guest) isBare() bool { return !g.tab.Query.Has("watch") }

// news is what a tab is told after each tick. It follows the tick's packets, and the page steps its client on it.
type news struct {
	view.Changes               // for a player, only actors and signs
	Tick         world.Tick    `json:"tick"`
	Events       []view.Event  `json:"events,omitempty"`
	Shots        []shot        `json:"shots,omitempty"`
	Warning      string        `json:"warning,omitempty"`
	Details      []view.Detail `json:"details,omitempty"` // for a tab that watches
	Names        tooling.Names `json:"names,omitempty"`   // of what players have built

	// For a player.
	Prompt prompt    `json:"prompt,omitzero"`
	Menu   []prompt  `json:"menu,omitempty"` // for what is inspected, or else for what has the prompt
	Site   string    `json:"site,omitempty"` // the answer to building there
	Link   linkStats `json:"link,omitzero"`
}

// New takes over a runner.
func New(runner *tooling.Runner, options Options) *Playground {
	s, w := runner.Scenario(), runner.World()
	p := &Playground{
		options: options, runner: runner, world: w, opened: make(chan struct{}), visitors: newVisitors(s),
		names: view.Labels(w, s.Names), signs: map[world.ID]view.Sign{},
	}
	for _, warning := range s.Warnings {
		p.warnings = append(p.warnings, strings.TrimPrefix(warning, s.File+": ")) // the page has the file in its title
	}
	p.open = sync.OnceFunc(func() { close(p.opened) })
	for _, o := range s.Objects {
		p.restyle(o.ID)
	}
	return p
}

// Record starts a recording, before any tab opens. Close it once Run and every Attend have returned.
func (p *Playground) Record(dst io.Writer) (_ *replay.Recorder, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.runner.Scenario()
	halfASecond := (p.world.TickRate() + 1) / 2
	p.recorder, err = replay.Record(dst, p.world, replay.Options{Title: s.Name, Names: s.Names, FlushTicks: halfASecond})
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
	n := news{Names: tooling.Names{}}
	for player := range p.players {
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
	for i, e := range frame.Events {
		p.label(e, frame.Lines[i], &n)
	}
	n.Tick, n.Events, n.Warning = frame.Tick, p.logOf(frame), p.checkRecording()
	for _, e := range frame.Events {
		if e.Kind == world.EventRemoved && p.runner.Scenario().Names[e.Target] == "" {
			delete(p.names, e.Target) // only now that the log has had the name
		}
	}
	p.history = append(p.history, n.Events...)
	p.history = p.history[max(0, len(p.history)-maxEvents):]
	for _, g := range p.guests {
		if err := p.tell(g, n, frame.Events); err != nil {
			return err
		}
	}
	return nil
}

// label adds to the news the styled text or the name that an event calls for.
func (p *Playground) label(e world.Event, line tooling.Line, n *news) {
	if e.Kind != world.EventSignWritten && e.Kind != world.EventSpawned && e.Kind != world.EventRemoved {
		return
	}
	n.Signs = append(n.Signs, p.restyle(e.Target)...)
	if o, exists := p.world.Object(e.Target); exists && p.names[o.ID] == "" {
		name, _ := line.Get("target") // a step's build from a blueprint gets its name only now
		if name == p.names.Of(o.ID) {
			name = fmt.Sprint(o.Kind, " ", o.ID)
		}
		p.name(o.ID, name)
		n.Names[o.ID] = name
	}
}

// tell sends a tab its packets, and then the news.
func (p *Playground) tell(g *guest, n news, events []world.Event) error {
	if g.player == nil {
		n.Changes, n.Details = g.screen.Glance(p.world, p.names, events), view.DetailsOf(p.world, g.inspected, p.names)
	} else {
		if err := g.player.download(p.world); err != nil {
			return err
		}
		n.Actors, n.Gone = g.player.actors.Update(p.world, p.names)
		n.Prompt, n.Site, n.Link = promptFor(p.world, g.player.actor, g.inspected), g.player.site.answer(p.world, g.player.actor), g.player.stats(p.world)
		n.Menu = menuFor(p.world, g.player.actor, cmp.Or(g.inspected, n.Prompt.Target))
	}
	tabs.SendJSON(g.tab, n)
	return nil
}

func (p *Playground) players(yield func(*player) bool) {
	for _, g := range p.guests {
		if g.player != nil && !yield(g.player) {
			return
		}
	}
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

// Attend serves a tab until it goes or sends what the page never would.
func (p *Playground) Attend(tab *tabs.Tab) error {
	g := &guest{tab: tab}
	defer p.dismiss(g)
	if err := p.admit(g); err != nil {
		return err
	}
	for {
		m, err := tab.Read()
		if err != nil {
			return err
		}
		if err := p.hear(g, m); err != nil {
			return err
		}
	}
}

// admit greets a tab. A bare one is a player at once.
func (p *Playground) admit(g *guest) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.runner.Scenario()
	hello := view.HelloFor("playground", cmp.Or(s.Name, s.File), p.world, p.names)
	hello.Join, hello.Warnings = p.options.Join, p.warnings
	for _, room := range s.Rooms {
		size := room.Max.Sub(room.Min)
		hello.Rooms = append(hello.Rooms, view.Room{Name: room.Name, At: view.VecOf(room.Min.Add(world.Vec{X: size.X / 2, Z: size.Z / 2})), Size: view.VecOf(size)})
	}
	tabs.SendJSON(g.tab, hello)
	p.guests = append(p.guests, g)
	p.open()
	if g.isBare() {
		return p.join(g)
	}
	p.watch(g, p.history)
	return nil
}

func (p *Playground) dismiss(gone *guest) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.leave(gone)
	p.guests = slices.DeleteFunc(p.guests, func(other *guest) bool { return other == gone })
}
