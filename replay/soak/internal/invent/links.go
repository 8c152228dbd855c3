package invent

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// longRun is how many ticks a run with slow links goes on after its busy stretch.
const longRun = 800

// connection joins, leaves or changes a link. Like all that the author must keep
// track of, it has no step later than its first tick.
func (a *author) connection() {
	s := script.Step{Do: script.SetNetwork, Actor: a.anyActor().ID}
	switch _, joined := a.joined[s.Actor]; {
	case a.removed[s.Actor] && !joined:
		return
	case !joined || !a.removed[s.Actor] && a.oneIn(12):
		s.Do, s.Connection = script.Join, a.terms()
		a.joined[s.Actor] = s.Connection
	case a.oneIn(8):
		a.leave(s.Actor)
		return
	case a.slowLinks:
		return
	}
	if s.Network = a.network(); a.joined[s.Actor].Reliable {
		s.Network.Loss, s.Network.Duplicate = 0, 0
	}
	a.do(0, s)
}

func (a *author) leave(actor world.ID) {
	delete(a.joined, actor)
	a.do(0, script.Step{Do: script.Leave, Actor: actor})
}

func (a *author) terms() script.Connection {
	c := script.Connection{Reliable: a.oneIn(4), Protocol: rarely(a.dice, 4, 1)}
	if c.Protocol != 1 {
		c.Actors, c.Predict = rarely(a.dice, 2, new(a.oneIn(2))), a.oneIn(3)
		c.SpeedLimit = rarely(a.dice, 2, a.length(world.Meter, 10*world.Meter))
	}
	return c
}

func (a *author) network() script.Network {
	chance := func() script.Chance { return script.Certain / 10 * script.Chance(rarely(a.dice, 2, a.between(1, 9))) }
	delay := func() time.Duration { return rarely(a.dice, 2, time.Duration(a.between(1, 150))*ms) }
	n := script.Network{
		Loss: chance(), Duplicate: chance(), Latency: delay(), Jitter: delay(),
		MaxBytes: rarely(a.dice, 2, a.leastCap()), Interval: rarely(a.dice, 3, time.Duration(a.between(1, 100))*ms),
	}
	if !a.slowLinks {
		return oneOf(a.dice, script.Network{}, script.Network{}, script.Network{Loss: script.Certain}, n, n, n)
	}
	// As slow as leaves the run time to show that everything arrives.
	most := min(5*time.Second, longRun/10*time.Second/time.Duration(a.Config.Rate()))
	if n.Loss, n.Latency = 0, oneOf(a.dice, most, most/2, n.Latency); n.Latency < most/2 {
		n.Interval = most / time.Duration(a.between(4, 12))
	}
	return n
}

// leastCap returns a cap on packets with little more room than the largest record needs.
func (a *author) leastCap() int {
	if slices.ContainsFunc(a.Components, func(c script.Component) bool {
		return slices.ContainsFunc(c.Fields, func(f script.ComponentField) bool { return f.Type == schema.Text })
	}) {
		return 1060
	}
	return 800
}

// pilot has a client walk its own actor at something, and ask for it to open on the way.
func (a *author) pilot() {
	actor, o := a.anyActor(), a.anyObject(func(k world.Kind) bool { return k <= world.Wall })
	for range 4 {
		if a.joined[actor.ID].SpeedLimit == 0 {
			actor = a.anyActor()
		}
	}
	from, to := a.through(o, actor)
	a.place(0, actor, from)
	a.do(1, script.Step{Do: script.Walk, Actor: actor.ID, To: to, Speed: rarely(a.dice, 2, a.length(300, 20*world.Meter)), Remote: true})
	a.do(a.soon(), script.Step{Do: script.Toggle, Actor: actor.ID, Target: o.ID, Open: !a.oneIn(3), Remote: true})
}

// chatter lengthens a run, and has more news in most of its ticks than a packet holds.
func (a *author) chatter() {
	var signs []world.ID
	for range 4 {
		o := world.Object{ID: a.nextID(), Kind: world.Sign, At: oneOf(a.dice, a.spot(), inWorld(a.afar()))}
		a.Names[o.ID], signs = fmt.Sprint("ticker", len(signs)), append(signs, o.ID)
		a.do(0, script.Step{Do: script.Spawn, Object: script.Object{Object: o}})
	}
	start, every := a.now, world.Tick(a.between(1, 6))
	for a.Ticks = start + longRun; a.now < a.Ticks; a.now += every {
		for _, sign := range signs[:min(int(every), len(signs))] {
			a.do(0, script.Step{Do: script.SetText, Target: sign, Text: fmt.Sprint(a.now, strings.Repeat(".", 220))})
		}
		if a.now < start+longRun/8 && a.oneIn(8) {
			oneOf(a.dice, a.commandDoor, a.travel, a.request, a.setValue)()
		}
	}
	a.now = start
}

// mendLinks leaves only slow links, which lose nothing, as they are.
func (a *author) mendLinks() {
	for _, actor := range a.Actors {
		if _, joined := a.joined[actor.ID]; joined && !a.slowLinks {
			a.do(0, script.Step{Do: script.SetNetwork, Actor: actor.ID})
		}
	}
}
