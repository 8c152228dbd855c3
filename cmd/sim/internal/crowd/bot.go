package crowd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/latchkey/latchkey/cluster/client"
	"github.com/latchkey/latchkey/world"
)

const (
	walkingSpeed = 3  // metres a second
	roaming      = 10 // metres from where it arrived
	// thinkTime is just over the default rate limit.
	thinkTime = 550 * time.Millisecond
)

// bot is one player, who wanders and has one request pending at a time.
type bot struct {
	*client.Client
	crowd       *crowd
	connectedAt time.Time
	offline     bool
	home, goal  world.Vec
	at          world.Vec

	pending  world.RequestID
	value    string // that the pending request asks for
	askedAt  time.Time
	nextTurn time.Time
	held     []*account
}

func (b *bot) step() {
	events := b.Step()
	switch {
	case b.Err() != nil:
		b.offline = true
	case b.connectedAt.IsZero():
		b.connectedAt, b.offline = time.Now(), false
	case b.offline:
		b.crowd.Reconnects++
		b.offline = false
		b.release() // the old connection's requests are gone with it
	}
	for i := range events {
		b.hear(&events[i])
	}
	me, placed := b.Replica().Actor(b.Actor())
	if !placed || b.offline || !b.crowd.playing {
		return
	}
	b.walk(me.At)
	if b.pending == 0 && time.Now().After(b.nextTurn) {
		b.act(me)
	}
}

func (b *bot) release() {
	for _, a := range b.held {
		a.holder = nil
	}
	b.held = b.held[:0]
}

func (b *bot) hear(e *world.Event) {
	c, a := b.crowd, b.crowd.accounts[e.Target]
	switch {
	case a == nil:
	case e.Kind == world.EventAppeared:
		c.doubt(e.Target, b)
	case e.Request != 0 && e.Request == b.pending:
		b.settle(a, e)
	case (e.Kind == world.EventDoorOpened || e.Kind == world.EventDoorClosed || e.Kind == world.EventSignWritten) && !e.Immediate && a.author == b:
		// The author has seen all that the crowd did to it, so anything else is a timer's doing or a stranger's.
		if o, seen := b.Replica().Object(e.Target); seen && !a.allows(valueOf(o)) {
			a.shared = true
		}
	}
}

func (b *bot) settle(a *account, e *world.Event) {
	c := b.crowd
	b.pending = 0
	switch {
	case e.Reason == world.ReasonTimedOut:
		c.Unanswered++
		return // it may still apply, until a later one is answered
	case e.Kind == world.EventAccepted:
		c.Confirmed++
		a.values, a.maybe = append(a.values, b.value), nil
	default:
		c.Denied++
		a.maybe = a.maybe[:max(0, len(a.maybe)-1)]
	}
	c.answered()
	c.waits = append(c.waits, time.Since(b.askedAt))
	b.release()
}

func around(centre world.Vec, meters float64) world.Vec {
	return centre.Add(world.Meters(meters*(2*rand.Float64()-1), 0, meters*(2*rand.Float64()-1)))
}

func (b *bot) walk(at world.Vec) {
	rate := b.Replica().TickRate()
	if b.nextTurn.IsZero() {
		b.home, b.goal, b.at = at, at, at
		b.nextTurn = time.Now().Add(rand.N(thinkTime))
	}
	went, way := at.Sub(b.at), b.goal.Sub(at)
	b.crowd.WalkedMeters += math.Hypot(went.X.Meters(), went.Z.Meters())
	b.at = at
	left := math.Hypot(way.X.Meters(), way.Z.Meters())
	if left < 0.5 || rand.N(2*rate) == 0 { // a wall may be in the way
		b.goal = around(b.home, roaming)
		return
	}
	share := walkingSpeed / float64(rate) / left
	step := world.Meters(way.X.Meters()*share, 0, way.Z.Meters()*share)
	_ = b.Replica().Move(step, world.Degrees(math.Atan2(way.X.Meters(), way.Z.Meters())*180/math.Pi)) // a game need not let its players move
}

// act looks at one object nearby, and toggles it or writes on it if nobody else is about to.
func (b *bot) act(me world.ActorState) {
	c, view := b.crowd, b.Replica()
	b.nextTurn = time.Now().Add(thinkTime / 10)
	id, _ := view.Nearest(around(me.At, roaming), roaming*world.Meter)
	o, _ := view.Object(id)
	a, request := c.accounts[id], world.Request{Target: id}
	switch {
	case a != nil && (a.holder != nil && a.holder != b || c.doubted[id] != nil):
		return
	case o.Kind.IsDoor() && o.Link == 0:
		request.Action, request.Open = world.ActionToggle, !o.Open
	case o.Kind == world.Sign || o.Kind == world.Note:
		c.written++
		request.Action, request.Text = world.ActionWrite, fmt.Sprintf("%s %d", c.label, c.written)
	default:
		return
	}
	if view.Can(world.Actor{At: me.At, Player: b.Player()}, request) != world.Allowed {
		return
	}
	if b.pending, _ = view.Submit(request); b.pending == 0 {
		return
	}
	if a == nil {
		a = &account{values: []string{valueOf(o)}}
		c.accounts[id] = a
	}
	o.Open, o.Text = request.Open, request.Text
	b.value, b.askedAt, b.nextTurn = valueOf(o), time.Now(), time.Now().Add(thinkTime)
	a.maybe, a.author, a.holder, b.held = append(a.maybe, b.value), b, b, append(b.held, a)
}
