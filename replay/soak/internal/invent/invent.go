// Package invent makes a scenario from a seed: a small, crowded world, and
// episodes in which its actors and its host try everything on it at once. It
// uses only integers, so a seed is the same scenario on every CPU.
package invent

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

const (
	ms = time.Millisecond
	// lastEpisode is how long after its start an episode may have a step.
	lastEpisode = 2 * time.Second
)

// author writes one scenario. It does not run it, so it knows only what it has
// defined and removed; that steps often miss their aim is part of the test.
type author struct {
	dice
	*script.Scenario
	rules    *world.Rules
	origin   world.Vec
	now      world.Tick     // when the present episode starts
	objects  []world.Object // those loaded, spawned and built so far
	removed  map[world.ID]bool
	joined   map[world.ID]script.Connection
	linked   map[world.ID]int  // how many doors have joined each first one
	airlocks map[world.ID]bool // the first doors of those that have an interlock
	lastID   world.ID

	// What this run has most of.
	favourite                        world.Kind
	linkOdds, triggerOdds, mountOdds int
	mechanismOdds, interlockOdds     int
	slowLinks                        bool // and a long run, for them to show what they do

	// firstLate is the first id of what is spawned or built.
	firstLate world.ID
}

// Scenario returns the scenario of a seed, numbered as the loader would number its file.
func Scenario(seed uint64) *script.Scenario {
	name := fmt.Sprintf("seed %d", seed)
	a := &author{
		dice:     dice{rand.NewPCG(seed, 0x50AC)},
		Scenario: &script.Scenario{File: name, Name: "soak " + name, Names: journal.Names{}},
		removed:  map[world.ID]bool{}, joined: map[world.ID]script.Connection{}, linked: map[world.ID]int{}, airlocks: map[world.ID]bool{},
	}
	a.configure(seed)
	a.declare()
	a.populate()
	a.direct()
	return a.Scenario
}

func (a *author) configure(seed uint64) {
	a.Config.Seed = seed
	a.Config.TickRate = oneOf(a.dice, 0, 0, 0, 50, 1, 7, 20, 30, 60, 64, 128)
	a.Config.Singleplayer, a.Config.LenientMarkup = a.oneIn(8), a.oneIn(4)
	if a.slowLinks = a.oneIn(20); a.slowLinks {
		a.Config.TickRate = oneOf(a.dice, 7, 10, 20, 128)
	}
	if a.rules = world.DefaultRules(); seed%2 == 0 {
		a.rules = world.HardenedRules()
		a.Config.Rules = a.rules
	}
	if a.oneIn(3) {
		a.rules.RegionSize = oneOf(a.dice, a.rules.RegionSize, 3*world.Meter, 8*world.Meter)
		a.bendRules(a.rules)
		a.Config.Rules = a.rules
	}
	// Sites straddle the corner of a region, or the edge of the world.
	coordinate := func() world.Length {
		return oneOf(a.dice, 0, 0, a.rules.RegionSize*world.Length(a.between(-3, 3)), a.around(900_000*world.Meter),
			(world.MaxCoordinate-siteRadius)*world.Length(oneOf(a.dice, -1, 1)))
	}
	a.origin = world.Vec{X: coordinate(), Y: oneOf(a.dice, 0, 0, 0, coordinate()), Z: coordinate()}
}

func (a *author) bendRules(r *world.Rules) {
	for _, d := range []*time.Duration{
		&r.RequestInterval, &r.StorageInterval, &r.BuildInterval, &r.CodeWindow, &r.LockOut,
		&r.Cooldown, &r.Swing, &r.LeafRecheck, &r.CloseDelay, &r.MaxOpen, &r.Retrigger,
	} {
		*d = oneOf(a.dice, *d, *d, 0, a.duration())
	}
	r.Reach, r.FloodDrops, r.CodeTries = oneOf(a.dice, r.Reach, 5*world.Meter), a.between(1, 10), a.between(1, 5)
	r.BarrierMargin, r.BarrierThickness = oneOf(a.dice, r.BarrierMargin, 0, 301), oneOf(a.dice, r.BarrierThickness, 1, 333)
	r.ViewRegions, r.ViewMargin = a.between(0, 2), min(r.ViewMargin, r.RegionSize/world.Length(a.between(2, 8)))
	r.RequestsPerTick = oneOf(a.dice, 1, 2, 8)

	// Each correction and each policy works without the others.
	for _, on := range []*bool{
		&r.SealJoints, &r.FlushBuilds, &r.TrimBarriers, &r.VerticalTab,
		&r.Sight, &r.BuildsNeedRoom, &r.GuestsByCode, &r.HideOwners, &r.TimersWait, &r.VehiclesStop, &r.StrictText,
	} {
		*on = *on != a.oneIn(8)
	}
	r.LockTries, r.LockWindow = oneOf(a.dice, r.LockTries, 1, a.between(2, 5)), oneOf(a.dice, time.Hour, a.duration(), 3*a.duration())
	r.ClaimRange, r.MountGap = oneOf(a.dice, r.ClaimRange, a.length(0, world.Meter)), oneOf(a.dice, r.MountGap, a.length(0, world.Meter))
	r.SecretRange, r.StorageRecheck = oneOf(a.dice, r.SecretRange, r.SecretRange, 6*world.Meter), oneOf(a.dice, r.StorageRecheck, a.duration())
}

// changeRules hardens a running world, softens it or bends it.
func (a *author) changeRules() {
	rules := oneOf(a.dice, world.DefaultRules(), world.HardenedRules(), new(*a.rules))
	if rules.RegionSize = a.rules.RegionSize; a.oneIn(2) {
		a.bendRules(rules)
	}
	rules.ViewMargin = min(rules.ViewMargin, rules.RegionSize/2)
	a.rules = rules
	a.do(0, script.Step{Do: script.SetRules, Rules: rules})
}

// ticks returns how many ticks it takes for a duration to pass.
func (a *author) ticks(d time.Duration) world.Tick {
	return world.Tick(store.TicksFor(d, a.Config.Rate()))
}

// direct writes the steps: a busy stretch, and then calm on mended links, for replicas to catch up.
func (a *author) direct() {
	deck := a.deck()
	busy := min(300, max(30, a.ticks(time.Duration(a.between(3, 6))*time.Second)))
	a.now = 1
	for range a.between(0, 2) {
		a.connection()
	}
	for episodes := a.between(40, 120); a.now <= busy; a.now++ {
		for range (a.below(int(busy)) + episodes) / int(busy) {
			oneOf(a.dice, deck...)()
		}
	}
	a.Ticks = a.now + a.ticks(2*lastEpisode) + 20
	if a.slowLinks {
		a.chatter()
	}
	a.mendLinks()
	slices.SortStableFunc(a.Steps, func(x, y script.Step) int { return cmp.Compare(x.Tick, y.Tick) })
	a.finish()
}

// finish numbers the steps, and sends straight to the server those whose client
// has left, could not send them or might have more requests pending than it can hold.
func (a *author) finish() {
	clear(a.joined)
	made := map[world.ID]int{}
	for i := range a.Steps {
		s := &a.Steps[i]
		s.Line = i + 1
		switch c, joined := a.joined[s.Actor]; {
		case s.Do == script.Join:
			a.joined[s.Actor] = s.Connection
		case s.Do == script.Leave:
			delete(a.joined, s.Actor)
		case !s.Remote:
		case s.Do == script.Walk:
			s.Remote = c.SpeedLimit > 0
		default:
			request, _ := s.Request()
			s.Remote = joined && made[s.Actor] < wire.MaxRequests && (c.Protocol != 1 || request.Action < world.ActionSetLock)
			if s.Remote {
				made[s.Actor]++
			}
		}
	}
}

// do adds a step, some ticks into the present episode.
func (a *author) do(after world.Tick, s script.Step) {
	s.Tick = a.now + min(after, a.ticks(lastEpisode)+10)
	s.From, s.To = inWorld(s.From), inWorld(s.To)
	a.Steps = append(a.Steps, s)
}

func inWorld(v world.Vec) world.Vec {
	cut := func(l world.Length) world.Length { return max(-world.MaxCoordinate, min(world.MaxCoordinate, l)) }
	return world.Vec{X: cut(v.X), Y: cut(v.Y), Z: cut(v.Z)}
}

// soon returns a delay, often one on the edge of a rule's.
func (a *author) soon() world.Tick {
	edge := oneOf(a.dice, a.rules.Swing, a.rules.Cooldown, a.rules.RequestInterval, a.rules.CloseDelay, a.rules.Retrigger)
	return oneOf(a.dice, 0, 1, a.ticks(a.duration()), max(0, a.ticks(edge)+world.Tick(a.between(-1, 1))))
}
