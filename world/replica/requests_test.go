package replica_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

func toggle(door world.ID, open bool) world.Request {
	return world.Request{Action: world.ActionToggle, Target: door, Open: open}
}

func write(sign world.ID, text string) world.Request {
	return world.Request{Action: world.ActionWrite, Target: sign, Text: text}
}

func (p *player) submit(t testing.TB, request world.Request) world.RequestID {
	t.Helper()
	id, err := p.Submit(request)
	require.NoError(t, err)
	return id
}

func TestARequestIsPendingUntilItsOutcome(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.spawn(world.Object{Kind: world.Door, Locked: true, Code: "0451"})
	p := g.join(0, -3)
	g.settle()
	request := toggle(door, true)
	id := p.submit(t, request)
	g.run(1)
	assert.True(t, p.Pending(id))
	g.run(1)
	assert.False(t, p.Pending(id))
	assert.Equal(t, []world.Event{{Tick: g.Tick(), Kind: world.EventDenied, Target: door, Request: id, Reason: world.ReasonLocked}}, p.events)

	g.settle()
	g.run(25)
	request.Code = "0451"
	p.submit(t, request)
	g.run(2)
	assert.Equal(t, []string{"door_opened 1", "accepted 1"}, p.told())
}

func TestAClientCannotTellWhatIsMissingFromWhatIsFar(t *testing.T) {
	g := newGame(t, world.Config{Singleplayer: true})
	distant := g.door(2000, 0)
	p := g.join(0, 0)
	p.submit(t, toggle(distant, true))
	p.submit(t, toggle(77, true))
	g.run(2)
	assert.Equal(t, []string{"denied 1 too_far", "denied 77 too_far"}, p.told())
}

func TestARepeatGetsItsStoredOutcomeBeforeAnyCheck(t *testing.T) {
	g := newGame(t, world.Config{})
	door := g.door(0, 0)
	p := g.join(0, -3)
	g.settle()
	p.weather = weather{latency: 10, duplicate: 0.5}
	p.submit(t, toggle(door, true))
	g.run(100)
	assert.Equal(t, []string{"door_opened 1", "accepted 1"}, p.told())
	assert.Zero(t, count(g.events, world.EventDenied))
}

func TestARequestOlderThanTheNewestAppliedIsDropped(t *testing.T) {
	g := newGame(t, world.Config{Singleplayer: true})
	sign := g.spawn(world.Object{Kind: world.Sign})
	p := g.join(0, -3)
	g.settle()
	p.submit(t, write(sign, "old"))
	delayed, err := p.AppendPacket(nil, 0)
	require.NoError(t, err)
	g.blackout(p, 49, func() {})
	assert.Empty(t, p.told())
	g.blackout(p, 1, func() {})
	assert.Equal(t, []string{"denied 1 timed_out"}, p.told())

	p.submit(t, write(sign, "new"))
	g.run(2)
	require.NoError(t, g.Receive(p.client, delayed))
	g.run(2)
	assert.Equal(t, []string{"sign_written 1 new", "accepted 1"}, p.told())
}

func TestEightRequestsEnterATickAndTheRestFollowInOrder(t *testing.T) {
	for _, reliable := range []bool{false, true} {
		g := newGame(t, world.Config{Singleplayer: true})
		sign := g.spawn(world.Object{Kind: world.Sign})
		p := g.connect(g.actor(world.Actor{}), reliable)
		g.settle()
		for i := range 20 {
			p.submit(t, write(sign, strconv.Itoa(i)))
		}
		g.run(1)
		assert.Equal(t, 8, g.Stats().Queued)
		g.events = nil
		g.run(40)
		require.Len(t, g.events, 20)
		for i, e := range g.events {
			assert.Equal(t, strconv.Itoa(i), e.Text)
		}
		assert.Equal(t, 20, count(p.events, world.EventAccepted))
	}
}

func TestAFullOutboxIsAnsweredInTimeOnAReliableLink(t *testing.T) {
	g := newGame(t, world.Config{Singleplayer: true})
	sign := g.spawn(world.Object{Kind: world.Sign})
	p := g.connect(g.actor(world.Actor{}), true)
	g.settle()
	for i := range 64 {
		p.submit(t, write(sign, strconv.Itoa(i)))
	}
	_, err := p.Submit(write(sign, "one more"))
	require.ErrorContains(t, err, "64 requests are pending")
	g.run(50)
	assert.Equal(t, 64, count(p.events, world.EventAccepted))
}

func TestARequestThatNoPacketCanCarryIsRefused(t *testing.T) {
	g := newGame(t, world.Config{})
	p := g.join(0, 0)
	_, err := p.Submit(world.Request{})
	require.ErrorContains(t, err, "cannot request the action #0")
	_, err = p.Submit(write(1, strings.Repeat("x", 1001)))
	require.ErrorIs(t, err, world.ReasonTooLong)
	_, err = p.Submit(world.Request{Action: world.ActionToggle, Code: strings.Repeat("1", 129)})
	require.ErrorContains(t, err, "a code of 129 bytes")

	long, short := p.submit(t, write(1, strings.Repeat("x", 600))), p.submit(t, write(2, "x"))
	packet, err := p.AppendPacket(nil, 512)
	require.NoError(t, err)
	assert.NotEmpty(t, packet)
	assert.True(t, p.Pending(short))
	assert.Equal(t, []world.Event{{Tick: 1, Kind: world.EventDenied, Target: 1, Request: long, Reason: world.ReasonTooLong}}, p.Step())
}
