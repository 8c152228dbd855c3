package world

import (
	"cmp"
	"fmt"
	"time"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/markup"
	"github.com/latchkey/latchkey/internal/shape"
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

// wholeTicks returns how many ticks fit within a duration.
func (c *clock) wholeTicks(name string, d time.Duration) components.Ticks {
	c.ticks(name, d)
	return components.Ticks(d * time.Duration(c.rate) / time.Second)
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

// resolve checks a config and puts its numbers in the simulation's units.
func (config Config) resolve() (store.Rules, error) {
	r := cmp.Or(config.Rules, DefaultRules())
	c := clock{rate: cmp.Or(config.TickRate, store.DefaultTickRate)}
	interval := c.ticks("request interval", r.RequestInterval)
	rules := store.Rules{
		TickRate:     c.rate,
		Singleplayer: config.Singleplayer,

		Sizes: [...]Vec{
			Door: r.DoorSize, Shutter: r.ShutterSize, Gate: r.GateSize, Hatch: r.HatchSize, Slider: r.SliderSize,
			Sign: r.FixtureSize, Note: r.FixtureSize, Storage: r.FixtureSize, Mannequin: r.FixtureSize, Switch: r.FixtureSize,
		},
		TriggerSize: r.TriggerSize,
		VehicleSize: r.VehicleSize,
		ActorRadius: r.ActorRadius,
		ActorHeight: r.ActorHeight,

		Reach: r.Reach,
		Pace: [...]components.Ticks{
			ActionToggle: interval, ActionWrite: interval, ActionDress: interval,
			ActionOpenStorage:      c.ticks("storage interval", r.StorageInterval),
			components.ActionBuild: c.ticks("build interval", r.BuildInterval),
		},
		FloodDrops: r.FloodDrops,
		CodeTries:  r.CodeTries,
		CodeWindow: c.wholeTicks("code window", r.CodeWindow),
		LockOut:    c.ticks("lock-out", r.LockOut),
		Text:       markup.Limits{MaxBytes: r.TextBytes, MaxLineBreaks: r.LineBreaks, MaxDepth: r.OpenTags, Lenient: config.LenientMarkup},

		Cooldown:    c.wholeTicks("cooldown", r.Cooldown) + 1,
		Swing:       c.ticks("swing", r.Swing),
		LeafRecheck: max(1, c.ticks("leaf recheck", r.LeafRecheck)),
		Barrier:     shape.BarrierRule{Margin: r.BarrierMargin, Thickness: r.BarrierThickness},
		NoiseRadius: r.NoiseRadius,
		CloseDelay:  c.ticks("close delay", r.CloseDelay),
		MaxOpen:     c.ticks("max open", r.MaxOpen),
		Retrigger:   c.ticks("retrigger", r.Retrigger),
		MaxLinked:   r.LinkedDoors,
		LinkRange:   r.LinkRange,

		BuildReach:  r.BuildReach,
		BuildMargin: r.BuildMargin,
		GateRadius:  r.GateRadius,
		GateBehind:  r.GateBehind,
		GateBelow:   r.GateBelow,

		RegionSize:      r.RegionSize,
		ViewRegions:     r.ViewRegions,
		ViewMargin:      r.ViewMargin,
		RequestsPerTick: r.RequestsPerTick,
		RequestTimeout:  c.ticks("request timeout", r.RequestTimeout),
	}
	if err := cmp.Or(c.err, rules.Validate()); err != nil {
		return rules, fmt.Errorf("config: %w", err)
	}
	return rules, nil
}
