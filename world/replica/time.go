package replica

import (
	"time"

	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

// Tick returns the replica's clock: the server's tick, less the latency. The
// first packet sets it. Under protocol 1 each Step then adds one. Under protocol 2
// it is [Replica.Time] rounded, so now and then a Step adds none or two.
func (r *Replica) Tick() world.Tick { return r.clock.tick(r.clock.now, r.steps) }

// Time is the clock in ticks, in a frame a fraction (0 to 1) of the way to the
// next Step. Under protocol 2 it follows the server through drift and stalls by
// running slow or fast, and so never jumps or goes back.
func (r *Replica) Time(fraction float64) float64 {
	return float64(r.clock.origin+world.Tick(r.steps)) + float64(r.clock.now.at(fraction))/float64(oneTick)
}

// PoseTick returns the server's tick at which [Replica.Pose] shows other actors.
// It trails the clock by as much as the link's jitter and losses call for.
func (r *Replica) PoseTick() world.Tick { return r.clock.tick(r.clock.drawn, r.steps) }

// TickRate returns how many ticks make a second on the server, which is how
// often to call Step. It is 0 until the first packet.
func (r *Replica) TickRate() int { return r.store.Rules.TickRate }

// RoundTrip returns the time from a packet to its answer, as well as it is known.
func (r *Replica) RoundTrip() time.Duration {
	return time.Duration(r.roundTrip.estimate()) * time.Second / time.Duration(max(1, r.TickRate()))
}

// Protocol returns the version of the protocol that the server speaks. It is 0 until the first packet.
func (r *Replica) Protocol() int { return int(r.protocol) }

func (r *Replica) second() step { return step(r.store.Rules.TickRate) }

func (r *Replica) advanceTime() {
	if r.store.Tick++; r.protocol >= wire.Protocol2 {
		r.clock.advance(r.second())
	}
}
