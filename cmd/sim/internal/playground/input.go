package playground

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/latchkey/latchkey/cmd/sim/internal/tabs"
	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

const (
	maxNameLength = 24 // characters
	maxLatency    = 1000
)

// input is a tab's JSON message. The page gives one field at a time.
type input struct {
	Join     *bool     `json:"join"` // or else watch
	Inspect  *world.ID `json:"inspect"`
	Place    *view.Vec `json:"place"` // puts the player down near a point
	Walk     *[2]int8  `json:"walk"`  // a heading in X and Z, kept until the next
	Go       *view.Vec `json:"go"`
	Site     *site     `json:"site"`
	Shoot    *view.Vec `json:"shoot"`
	Network  *network  `json:"network"`
	Identity *identity `json:"identity"`
}

// network applies to both directions of a link.
type network struct {
	Loss    uint8  `json:"loss"`    // per cent
	Latency uint16 `json:"latency"` // milliseconds
}

type identity struct {
	Name  string        `json:"name"`
	Group world.GroupID `json:"group,string"`
	Admin bool          `json:"admin"`
	Keys  []string      `json:"keys"`
	Tags  []string      `json:"tags"`
}

// notice tells a tab why the world would not take what its user typed.
type notice struct {
	Notice string `json:"notice"`
}

func (p *Playground) hear(from *guest, m tabs.Message) error {
	var in input
	if !m.Binary {
		if err := json.Unmarshal(m.Data, &in); err != nil {
			return fmt.Errorf("bad message: %w", err)
		}
		if in == (input{}) {
			return errors.New("bad message: it has no field that the playground knows")
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case in.Inspect != nil:
		from.inspected = *in.Inspect
	case in.Join != nil && !*in.Join:
		p.watch(from, nil)
	case from.player == nil && in.Join != nil:
		return p.join(from)
	case from.player == nil: // it was sent before the tab heard that it had left
	case m.Binary:
		from.player.up.Send(p.world.Tick(), m.Data)
	default:
		return p.obey(from.player, in)
	}
	return nil
}

func (p *Playground) obey(from *player, in input) error {
	switch {
	case (in.Walk != nil || in.Go != nil) && !from.bare:
		return errors.New("bad message: under protocol 2 a player walks by its packets")
	case in.Site != nil:
		from.site = *in.Site
	case in.Walk != nil:
		from.goal = nil
		from.heading = world.Vec{X: world.Length(in.Walk[0]) * walkSpeed, Z: world.Length(in.Walk[1]) * walkSpeed}
	case in.Go != nil:
		from.goal = inWorld(*in.Go)
	case in.Place != nil:
		from.goal = nil
		_ = p.world.Place(from.actor, freeSpot(p.world, *inWorld(*in.Place), from.actor)) // refused at the world's edge
	case in.Shoot != nil:
		from.aim = inWorld(*in.Shoot)
	case in.Network != nil:
		return from.setNetwork(*in.Network)
	case in.Identity != nil:
		if err := p.identify(from.actor, *in.Identity); err != nil {
			tabs.SendJSON(from.tab, notice{err.Error()})
		}
	}
	return nil
}

func inWorld(point view.Vec) *world.Vec {
	for i, l := range point {
		point[i] = max(-world.MaxCoordinate, min(l, world.MaxCoordinate))
	}
	return new(point.World())
}

func (p *player) setNetwork(n network) error {
	if n.Loss > 100 || n.Latency > maxLatency {
		return fmt.Errorf("bad message: loss goes up to 100%% and latency up to %d ms", maxLatency)
	}
	p.up.Network = tooling.Network{
		Loss: tooling.Certain / 100 * tooling.Chance(n.Loss), Latency: time.Duration(n.Latency) * time.Millisecond,
	}
	p.down.Network = p.up.Network
	return nil
}

// identify lets a tab be whoever it likes but an owner, which no real game would.
func (p *Playground) identify(actor world.ID, who identity) error {
	name := strings.TrimSpace(who.Name)
	if utf8.RuneCountInString(name) > maxNameLength {
		return fmt.Errorf("a name has at most %d characters", maxNameLength)
	}
	me, _ := p.world.Actor(actor)
	credentials := world.Credentials{Player: me.Player, Group: who.Group, Admin: who.Admin, Keys: who.Keys, Tags: who.Tags}
	if err := p.world.SetCredentials(actor, credentials); err != nil {
		return err
	}
	if name != "" && name != p.names[actor] {
		p.name(actor, name)
	}
	return nil
}
