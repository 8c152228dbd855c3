package replica

import (
	"cmp"
	"errors"
	"slices"

	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

// mover holds the inputs of the client's own actor that the server has yet to confirm.
type mover struct {
	self   wire.Self // the server's last word
	first  uint64    // how many inputs came before these
	inputs []wire.Input
	madeAt []step // of each input
	sent   uint64 // the number of the last that was in a packet

	// lead is the server's tick less the step, for an input on arrival.
	lead    world.Tick
	hasLead bool

	nextAt step // the first step that takes another Move
	from   pose // where the latest Move began
}

// last returns the number of the newest input.
func (m *mover) last() uint64 { return m.first + uint64(len(m.inputs)) }

// Move asks the server to sweep the client's own actor by an offset and turn it
// to a yaw, and predicts the result at once with the server's own slide. The
// offset is cut to the actor's speed limit, and Move does nothing until the
// server has given it one, or while it is dead.
//
// Call it once after each Step, with a zero offset while the player stands. If
// the server comes to another result, a Step returns [world.EventCorrected].
func (r *Replica) Move(by world.Vec, yaw world.Angle) error {
	m, in := &r.mover, wire.Input{Step: by, Yaw: store.NormalizedYaw(yaw)}
	if err := cmp.Or(store.CheckPoint("offset", by), store.CheckYaw(in.Yaw)); err != nil {
		return err
	}
	if r.steps < m.nextAt {
		return errors.New("the actor has moved in this tick already; the server takes one move a tick")
	}
	self, ok := r.store.Actor(m.self.Actor)
	if !ok || m.self.Stride == (wire.Stride{}) {
		return nil
	}
	m.nextAt, m.from = r.steps+1, poseOf(self)
	if in.Step = m.self.Stride.Clamp(by); r.holdsBack(in.Step == world.Vec{} && in.Yaw == m.from.yaw) {
		return nil
	}
	m.inputs, m.madeAt = append(m.inputs, in), append(m.madeAt, r.steps)
	r.foreseeInput(self, len(m.inputs)-1)
	return nil
}

// holdsBack reports whether to leave out this tick's input. The server takes one
// a tick, so after a stall, or if this end's clock is fast, they pile up there.
func (r *Replica) holdsBack(idle bool) bool {
	const oneIn = 10 // few enough not to be felt
	second := r.store.Rules.TickRate
	piledUp := r.mover.self.Queued > max(2, second*3/10)
	return piledUp && (idle || r.steps%oneIn == 0) || len(r.mover.inputs) >= longestRoundTrip*second
}

// Unconfirmed returns how many moves the server has yet to confirm. With none,
// the client's own actor is where the server last said.
func (r *Replica) Unconfirmed() int { return len(r.mover.inputs) }

// confirm takes the server's word on the client's own actor.
func (r *Replica) confirm(self wire.Self) {
	m := &r.mover
	if m.self = self; self.Input <= m.first || self.Input > m.last() {
		return
	}
	n := int(self.Input - m.first)
	m.lead, m.hasLead = r.newest-world.Tick(self.Age)-world.Tick(self.Queued)-world.Tick(m.madeAt[n-1]), true
	m.first, m.inputs, m.madeAt = self.Input, slices.Delete(m.inputs, 0, n), slices.Delete(m.madeAt, 0, n)
}

// arrival returns the first of the server's ticks that can serve what was made in a step.
func (r *Replica) arrival(madeAt step) world.Tick {
	lead := r.clock.tick(r.clock.now, 0).After(r.roundTrip.estimate())
	if r.mover.hasLead {
		lead = r.mover.lead
	}
	return max(r.newest+1, lead+world.Tick(madeAt))
}

// unsent returns the inputs for the next packet, and the number of the first:
// those that the server may lack, so that any one packet makes up for all the lost ones.
func (m *mover) unsent(reliable bool) (first uint64, _ []wire.Input) {
	arrived := m.self.Input + uint64(m.self.Queued)
	if reliable {
		arrived = m.sent
	}
	arrived = max(m.first, min(m.last(), arrived))
	return arrived + 1, m.inputs[arrived-m.first:]
}
