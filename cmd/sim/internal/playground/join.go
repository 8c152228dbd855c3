package playground

import (
	"fmt"
	"maps"
	"slices"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs"
	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

// watching starts a tab's copy of the server's world afresh.
type watching struct {
	view.Changes
	Watching bool         `json:"watching"`
	Events   []view.Event `json:"events,omitempty"` // from before the tab opened
	Entrance view.Vec     `json:"entrance"`         // near which the next player will arrive
}

// joined tells a tab that it is a player.
type joined struct {
	Epoch  uint32       `json:"epoch"`
	You    world.ID     `json:"you"`
	Name   string       `json:"name"`
	Actors []view.Actor `json:"actors,omitempty"`
	Signs  []view.Sign  `json:"signs,omitempty"`
}

// rejoined tells a tab to start a new client.
type rejoined struct {
	Epoch uint32 `json:"epoch"`
}

func (p *Playground) watch(g *guest, past []view.Event) {
	p.leave(g)
	g.screen = view.Screen{}
	tabs.SendJSON(g.tab, watching{g.screen.Survey(p.world, p.names), true, past, view.VecOf(p.entrance())})
}

func (p *Playground) entrance() world.Vec { return anchorOf(p.runner.Scenario(), p.visitors.count) }

func (p *Playground) join(g *guest) error {
	at := freeSpot(p.world, p.entrance(), 0)
	actor, name := p.visitors.next(p.world)
	actor.At = at
	id, err := p.world.AddActor(actor)
	if err != nil {
		return err
	}
	rate, seed, stream := p.world.TickRate(), p.runner.Scenario().Config.Seed, 2*uint64(id)
	g.player = &player{tab: g.tab, actor: id, down: tooling.NewLink(rate, seed, stream), up: tooling.NewLink(rate, seed, stream+1)}
	g.screen, g.player.bare = view.Screen{}, g.isBare()
	g.player.actors.Placeless = !g.player.bare
	epoch, err := g.player.connect(p.world)
	if err != nil {
		return err
	}
	p.name(id, name)
	actors, _ := g.player.actors.Update(p.world, p.names)
	tabs.SendJSON(g.tab, joined{Epoch: epoch, You: id, Name: name, Actors: actors, Signs: slices.Collect(maps.Values(p.signs))})
	return nil
}

// leave takes a tab's player, if it has one, out of the world.
func (p *Playground) leave(g *guest) {
	if g.player == nil {
		return
	}
	// Neither can fail: nothing else knows the client or removes the actor.
	_, _ = p.world.Disconnect(g.player.client), p.world.Remove(g.player.actor)
	g.player = nil
}

func (p *Playground) name(id world.ID, name string) {
	p.names[id] = name
	if p.recorder != nil {
		_ = p.recorder.Name(id, name) // closing the recorder reports a failure
	}
}

// rejoin connects every tab afresh, since a scenario's restore step drops all clients.
func (p *Playground) rejoin() error {
	for player := range p.players {
		epoch, err := player.connect(p.world)
		if err != nil {
			return err
		}
		tabs.SendJSON(player.tab, rejoined{epoch})
	}
	return nil
}

// visitors numbers the tabs' players, so that each is a stranger to the scenario.
type visitors struct {
	count  int
	actor  world.ID       // the last given out, or that a step will use
	player world.PlayerID // the last given out
	taken  map[world.PlayerID]bool
}

func newVisitors(s *tooling.Scenario) visitors {
	v := visitors{player: 1000, taken: map[world.PlayerID]bool{}}
	for id := range s.Names {
		v.actor = max(v.actor, id)
	}
	for _, o := range s.Objects {
		v.taken[o.Owner] = true
	}
	for _, a := range s.Actors {
		v.taken[a.Player] = true
	}
	for _, step := range s.Steps {
		v.taken[step.Object.Owner], v.taken[step.Player] = true, true
		if step.Owner != nil {
			v.taken[*step.Owner] = true
		}
	}
	return v
}

func (v *visitors) next(w *world.World) (actor world.Actor, name string) {
	v.count++
	for v.actor++; ; v.actor++ { // past what players have built
		if _, err := tooling.StateOf(w).ChooseID(v.actor); err == nil {
			break
		}
	}
	for v.player++; v.taken[v.player]; {
		v.player++
	}
	return world.Actor{ID: v.actor, Player: v.player}, fmt.Sprintf("guest %d", v.count)
}
