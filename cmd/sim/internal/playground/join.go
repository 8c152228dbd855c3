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

// joined is a tab's second message.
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

func (p *Playground) join(tab *tabs.Tab) (*player, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	actor, name := p.visitors.next()
	if p.visitors.count == 1 {
		close(p.opened)
	}
	actor.At = freeSpot(p.world, p.anchor)
	if _, err := p.world.AddActor(actor); err != nil {
		return nil, err
	}
	rate, seed, stream := p.world.TickRate(), p.runner.Scenario().Config.Seed, 2*uint64(actor.ID)
	player := &player{tab: tab, actor: actor.ID, down: tooling.NewLink(rate, seed, stream), up: tooling.NewLink(rate, seed, stream+1)}
	epoch, err := player.connect(p.world)
	if err != nil {
		return nil, err
	}
	p.players = append(p.players, player)
	p.name(actor.ID, name)
	// The next tick's news are changes to this roster, and bring the new actor.
	tabs.SendJSON(tab, joined{
		Epoch: epoch, You: actor.ID, Name: name, Actors: p.actors.All(), Signs: slices.Collect(maps.Values(p.signs)),
	})
	return player, nil
}

func (p *Playground) name(actor world.ID, name string) {
	p.names[actor] = name
	if p.recorder != nil {
		_ = p.recorder.Name(actor, name) // closing the recorder reports a failure
	}
}

// rejoin connects every tab afresh, since a scenario's restore step drops all clients.
func (p *Playground) rejoin() error {
	for _, player := range p.players {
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
		v.taken[step.Object.Owner] = true
		if step.Owner != nil {
			v.taken[*step.Owner] = true
		}
	}
	return v
}

func (v *visitors) next() (actor world.Actor, name string) {
	v.count++
	v.actor++
	for v.player++; v.taken[v.player]; {
		v.player++
	}
	return world.Actor{ID: v.actor, Player: v.player}, fmt.Sprintf("guest %d", v.count)
}
