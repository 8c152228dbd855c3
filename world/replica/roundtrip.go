package replica

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// step counts calls of Step. Unlike the clock, it never follows the server.
type step int64

const (
	// roundTripsToWait leaves time for a request or its answer to be lost once.
	roundTripsToWait = 3
	// longestRoundTrip, in seconds, bounds what a blackout can make of the estimate.
	longestRoundTrip = 20
	// reliableRoundTrip, in seconds, stands in until a reliable link's first answer, since it has no acks to time.
	reliableRoundTrip = 10
)

// roundTrip estimates how many ticks an answer takes, from what any server sends.
type roundTrip struct {
	ticks      step
	welcomedAt step
	askedAt    [wire.MaxRequests]step // by request number, for the latest, whether or not they have timed out
	answered   uint64                 // the highest number
}

// welcomed notes a packet with a welcome. The server repeats that until an ack
// reaches it, so the round trip is at least the time since the first.
func (t *roundTrip) welcomed(now step, first bool) {
	if first {
		t.welcomedAt = now
	}
	t.ticks = max(t.ticks, now-t.welcomedAt)
}

func (t *roundTrip) asked(now step, number uint64) { t.askedAt[number%wire.MaxRequests] = now }

// answer times the first outcome of a request. The estimate rises at once and falls slowly.
func (t *roundTrip) answer(now step, number, lastAsked uint64) {
	if number <= t.answered || lastAsked-number >= wire.MaxRequests {
		return
	}
	sample := now - t.askedAt[number%wire.MaxRequests]
	t.ticks, t.answered = max(sample, (3*t.ticks+sample)/4), number
}

// timeout returns how long a request waits for its answer.
func (t *roundTrip) timeout(rules *store.Rules, reliable bool) components.Ticks {
	second, ticks := step(rules.TickRate), t.ticks
	if reliable && t.answered == 0 {
		ticks = reliableRoundTrip * second
	}
	return max(rules.RequestTimeout, components.Ticks(roundTripsToWait*min(ticks, longestRoundTrip*second)))
}
