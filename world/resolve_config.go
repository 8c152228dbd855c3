package world

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// clock turns durations into ticks, and keeps the first fault.
type clock struct {
	rate int
	err  error
}

// ticks returns how many ticks it takes for a duration to pass.
func (c *clock) ticks(name string, d time.Duration) components.Ticks {
	c.err = cmp.Or(c.err, store.CheckRange(name, d, 0, store.MaxDuration))
	return store.TicksFor(d, c.rate)
}

// ticksOr is ticks for a definition, where zero is the default.
func (c *clock) ticksOr(name string, d time.Duration, standard components.Ticks) components.Ticks {
	switch d {
	case 0:
		return standard
	case Instant:
		return 0
	}
	return c.ticks(name, d)
}

// duration undoes ticks.
func (c *clock) duration(ticks components.Ticks) time.Duration {
	return time.Duration(ticks) * time.Second / time.Duration(c.rate)
}

// rulePairs copies rules between a game's units and the simulation's, either way, from one list.
type rulePairs struct {
	clock
	outward bool // to the game's
}

func pair[T any](p *rulePairs, game, simulation *T) {
	if p.outward {
		*game = *simulation
	} else {
		*simulation = *game
	}
}

func (p *rulePairs) span(name string, game *time.Duration, simulation *components.Ticks) {
	if p.outward {
		*game = p.duration(*simulation)
	} else {
		*simulation = p.ticks(name, *game)
	}
}

// inclusiveSpan is span for the ticks that fit within a duration, and so many more.
func (p *rulePairs) inclusiveSpan(name string, game *time.Duration, simulation *components.Ticks, more components.Ticks) {
	rate := time.Duration(p.rate)
	if p.outward {
		*game = (time.Duration(max(0, *simulation-more))*time.Second + rate - 1) / rate
	} else {
		p.ticks(name, *game)
		*simulation = components.Ticks(*game*rate/time.Second) + more
	}
}

func (p *rulePairs) copy(r *Rules, s *store.Rules) {
	pair(p, &r.DoorSize, &s.Sizes[Door])
	pair(p, &r.ShutterSize, &s.Sizes[Shutter])
	pair(p, &r.GateSize, &s.Sizes[Gate])
	pair(p, &r.HatchSize, &s.Sizes[Hatch])
	pair(p, &r.SliderSize, &s.Sizes[Slider])
	for kind := int(Sign); kind < len(s.Sizes); kind++ {
		pair(p, &r.FixtureSize, &s.Sizes[kind])
	}
	pair(p, &r.TriggerSize, &s.TriggerSize)
	pair(p, &r.VehicleSize, &s.VehicleSize)
	pair(p, &r.ActorRadius, &s.ActorRadius)
	pair(p, &r.ActorHeight, &s.ActorHeight)

	pair(p, &r.Reach, &s.Reach)
	for _, action := range [...]Action{ActionToggle, ActionWrite, ActionDress} {
		p.span("request interval", &r.RequestInterval, &s.Pace[action])
	}
	p.span("storage interval", &r.StorageInterval, &s.Pace[ActionOpenStorage])
	p.span("build interval", &r.BuildInterval, &s.Pace[ActionBuild])
	pair(p, &r.FloodDrops, &s.FloodDrops)
	pair(p, &r.CodeTries, &s.CodeTries)
	p.inclusiveSpan("code window", &r.CodeWindow, &s.CodeWindow, 0)
	p.span("lock-out", &r.LockOut, &s.LockOut)

	pair(p, &r.TextBytes, &s.Text.MaxBytes)
	pair(p, &r.LineBreaks, &s.Text.MaxLineBreaks)
	pair(p, &r.OpenTags, &s.Text.MaxDepth)

	p.inclusiveSpan("cooldown", &r.Cooldown, &s.Cooldown, 1)
	p.span("swing", &r.Swing, &s.Swing)
	p.span("leaf recheck", &r.LeafRecheck, &s.LeafRecheck)
	pair(p, &r.BarrierMargin, &s.Barrier.Margin)
	pair(p, &r.BarrierThickness, &s.Barrier.Thickness)
	pair(p, &r.NoiseRadius, &s.NoiseRadius)
	p.span("close delay", &r.CloseDelay, &s.CloseDelay)
	p.span("max open", &r.MaxOpen, &s.MaxOpen)
	p.span("retrigger", &r.Retrigger, &s.Retrigger)
	pair(p, &r.LinkedDoors, &s.MaxLinked)
	pair(p, &r.LinkRange, &s.LinkRange)

	pair(p, &r.BuildReach, &s.BuildReach)
	pair(p, &r.BuildMargin, &s.BuildMargin)
	pair(p, &r.GateRadius, &s.GateRadius)
	pair(p, &r.GateBehind, &s.GateBehind)
	pair(p, &r.GateBelow, &s.GateBelow)

	pair(p, &r.RegionSize, &s.RegionSize)
	pair(p, &r.ViewRegions, &s.ViewRegions)
	pair(p, &r.ViewMargin, &s.ViewMargin)
	pair(p, &r.RequestsPerTick, &s.RequestsPerTick)
	p.span("request timeout", &r.RequestTimeout, &s.RequestTimeout)

	pair(p, &r.SealJoints, &s.SealJoints)
	pair(p, &r.FlushBuilds, &s.FlushBuilds)
	pair(p, &r.TrimBarriers, &s.TrimBarriers)
	pair(p, &r.VerticalTab, &s.Text.VerticalTab)

	pair(p, &r.Sight, &s.Sight)
	pair(p, &r.BuildScale, &s.BuildScale)
	pair(p, &r.ClaimRange, &s.ClaimRange)
	pair(p, &r.BuildsNeedRoom, &s.BuildsNeedRoom)
	pair(p, &r.MountGap, &s.MountGap)
	p.span("storage recheck", &r.StorageRecheck, &s.StorageRecheck)
	pair(p, &r.LockTries, &s.LockTries)
	p.inclusiveSpan("lock window", &r.LockWindow, &s.LockWindow, 0)
	pair(p, &r.GuestsByCode, &s.GuestsByCode)
	pair(p, &r.HideOwners, &s.HideOwners)
	pair(p, &r.SecretRange, &s.SecretRange)
	pair(p, &r.TimersWait, &s.TimersWait)
	pair(p, &r.VehiclesStop, &s.VehiclesStop)
	pair(p, &r.StrictText, &s.Text.Strict)
}

// resolve checks a config and puts its numbers in the simulation's units.
func (config Config) resolve() (store.Rules, error) {
	rules := store.Rules{TickRate: cmp.Or(config.TickRate, store.DefaultTickRate), Singleplayer: config.Singleplayer}
	rules.Text.Lenient = config.LenientMarkup
	p := rulePairs{clock: clock{rate: rules.TickRate}}
	p.copy(cmp.Or(config.Rules, DefaultRules()), &rules)
	rules.LeafRecheck = max(1, rules.LeafRecheck)
	if err := cmp.Or(p.err, rules.Validate()); err != nil {
		return rules, fmt.Errorf("config: %w", err)
	}
	return rules, nil
}

// Rules returns a copy of the world's rules, with durations rounded to whole ticks.
func (w *World) Rules() *Rules {
	var rules Rules
	p := rulePairs{clock: clock{rate: w.TickRate()}, outward: true}
	p.copy(&rules, &w.state().Rules)
	return &rules
}

// SetRules changes the rules of a running world, as a recorded command. Objects
// keep their sizes and timers their ticks. RegionSize cannot change, and nor can
// TextBytes or LinkedDoors fall below what the world holds.
func (w *World) SetRules(rules *Rules) error {
	if rules == nil {
		return errors.New("the rules are nil; start from Rules, DefaultRules or HardenedRules")
	}
	old := &w.state().Rules
	resolved, err := Config{TickRate: old.TickRate, Singleplayer: old.Singleplayer, LenientMarkup: old.Text.Lenient, Rules: rules}.resolve()
	if err != nil {
		return err
	}
	return w.command(server.Command{Op: server.OpSetRules, Rules: &resolved})
}
