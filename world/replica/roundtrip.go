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
)

// roundTrip estimates how many ticks an answer takes, from what any server sends.
type roundTrip struct {
	ticks    step
	assumed  step             // until something is measured
	reported components.Ticks // by the server, from protocol 2 on

	connectedAt step
	welcomedAt  step
	setup       uint64                 // the latest version
	askedAt     [wire.MaxRequests]step // by request number, for the latest, whether or not they have timed out
	answered    uint64                 // the highest number
}

// start notes the first packet. Until its first answer a link is given twice the wait for that, if new
// rules can cut the welcomes short. So is a reliable one, which has no acks to time, and at least a second.
func (t *roundTrip) start(now step, u *wire.Update) {
	switch t.welcomedAt = now; {
	case u.Welcome.Reliable:
		t.assumed = max(step(u.Welcome.Rules.TickRate), 2*(now-t.connectedAt))
	case u.Protocol >= wire.Protocol2:
		t.assumed = 2 * (now - t.connectedAt)
	}
}

// setUp notes a part of a setup. Each new version starts the welcomes afresh, even under the same rules.
func (t *roundTrip) setUp(now step, version uint64) {
	if t.setup != 0 && t.setup != version {
		t.welcomedAt = now
	}
	t.setup = version
}

// welcomed notes a packet with a welcome. The server repeats that until an ack
// reaches it, so the round trip is at least the time since the first.
func (t *roundTrip) welcomed(now step) { t.ticks = max(t.ticks, now-t.welcomedAt) }

func (t *roundTrip) asked(now step, number uint64) { t.askedAt[number%wire.MaxRequests] = now }

// answer times the first outcome of a request. The estimate rises at once and falls slowly.
func (t *roundTrip) answer(now step, number, lastAsked uint64) {
	if number <= t.answered || lastAsked-number >= wire.MaxRequests {
		return
	}
	sample := now - t.askedAt[number%wire.MaxRequests]
	t.ticks, t.answered = max(sample, (3*t.ticks+sample)/4), number
}

// estimate prefers the server's figure, which no loss has lengthened.
func (t *roundTrip) estimate() components.Ticks {
	if t.reported > 0 {
		return t.reported
	}
	return components.Ticks(min(t.ticks, step(store.MaxTicks)))
}

// timeout returns how long a request waits for its answer.
func (t *roundTrip) timeout(rules *store.Rules) components.Ticks {
	second, ticks := step(rules.TickRate), max(t.ticks, step(t.reported))
	if t.answered == 0 && t.reported == 0 {
		ticks = max(ticks, t.assumed)
	}
	return max(rules.RequestTimeout, components.Ticks(roundTripsToWait*min(ticks, longestRoundTrip*second)))
}
