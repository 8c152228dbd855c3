package store

import (
	"time"

	"github.com/latchkey/latchkey/components"
)

const (
	// DefaultTickRate is what a tick rate of zero stands for.
	DefaultTickRate = 50
	// MaxDuration is the longest that a world takes. It fits in Ticks at the highest rate.
	MaxDuration = 240 * time.Hour
)

// TicksFor returns how many ticks it takes for a duration to pass.
func TicksFor(d time.Duration, tickRate int) components.Ticks {
	return components.Ticks((d*time.Duration(tickRate) + time.Second - 1) / time.Second)
}
