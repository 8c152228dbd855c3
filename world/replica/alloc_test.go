package replica_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

// assertNoAllocation counts over a whole run of ticks, so that a rare allocation does not round to none.
func assertNoAllocation(t *testing.T, warmUpRuns int, tick func(n int)) {
	if testing.CoverMode() != "" {
		t.Skip("coverage counters defeat the inlining that keeps values on the stack")
	}
	run := func() {
		for n := range 600 {
			tick(n)
		}
	}
	for range warmUpRuns {
		run()
	}
	assert.Zero(t, testing.AllocsPerRun(1, run))
}

func TestTheServerAllocatesNothingForTogglesLossesAndBorderCrossings(t *testing.T) {
	g := newGame(t, world.Config{})
	ids := g.doors(50, -384, 16)
	p := g.join(0, 0)
	var packet []byte
	var update wire.Update
	var reply wire.Reply
	assertNoAllocation(t, 1, func(n int) {
		g.flip(ids[n*7%len(ids)])
		g.must(g.Place(p.actor, world.Vec{X: world.Length(n/50%2*40-20) * world.Meter}))
		g.Step()
		var err error
		packet, err = g.AppendPacket(packet[:0], p.client, 0)
		if g.must(err); len(packet) > 0 && n%3 > 0 {
			g.must(update.Decode(packet, p.epoch))
			reply.Ack.Apply(update.Number)
			packet, _, _ = reply.Append(packet[:0], p.epoch, wire.MinReply)
			g.must(g.Receive(p.client, packet))
		}
	})
}

func TestNeitherEndAllocatesForARequestedToggle(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.door(0, 0)
	p := g.join(0, -3)
	g.settle()
	var packet []byte
	accepted := 0
	assertNoAllocation(t, 12, func(n int) { // until the stored outcomes are at their limit
		var err error
		if n%50 == 0 {
			_, err = p.Submit(toggle(door, n%100 == 0))
			g.must(err)
		}
		g.Step()
		packet, err = g.AppendPacket(packet[:0], p.client, 0)
		if g.must(err); len(packet) > 0 {
			g.must(p.Receive(packet))
		}
		accepted += count(p.Step(), world.EventAccepted)
		packet, err = p.AppendPacket(packet[:0], 0)
		if g.must(err); len(packet) > 0 {
			g.must(g.Receive(p.client, packet))
		}
	})
	assert.Equal(t, 14*12, accepted)
}
