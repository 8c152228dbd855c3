package relay

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

const (
	// A client may have a second of inputs waiting, and beyond that loses the oldest.
	queueMilliseconds = 1000
	// Up to this depth inputs keep their pace of one a tick, which is what evens out jitter.
	pacedMilliseconds = 200
	// maxInputsPerTick bounds the sweeps that one client can cost a tick.
	maxInputsPerTick = 4
)

// Speed is a limit in lengths a second. Package world documents it.
type Speed struct{ Ground, Vertical components.Length }

type numberedInput struct {
	wire.Input
	number uint64
}

// SetSpeed lets the clients of an actor move it, present ones and later ones.
func (r *Relay) SetSpeed(actor components.ID, speed Speed) error {
	if _, ok := r.store.Actor(actor); !ok {
		return fmt.Errorf("id %d: %w", actor, components.ReasonUnknownActor)
	}
	err := cmp.Or(store.CheckRange("ground speed", speed.Ground, 0, wire.MaxStep), store.CheckRange("vertical speed", speed.Vertical, 0, wire.MaxStep))
	if err != nil {
		return err
	}
	u, rate := r.userOf(actor), components.Length(r.store.Rules.TickRate)
	u.speed, u.stride = speed, wire.Stride{Ground: speed.Ground / rate, Vertical: speed.Vertical / rate}
	for _, client := range u.clients {
		if client.actorSync == nil && client.extended() && speed != (Speed{}) {
			r.startActorSync(client, false)
		}
	}
	if len(u.clients) == 0 && speed == (Speed{}) {
		delete(r.users, actor)
	}
	return nil
}

func (u *user) strideOf(body *components.Body) wire.Stride {
	if body.Dead {
		return wire.Stride{}
	}
	return u.stride
}

// takeInputs queues those that are new. Any that were lost before them are passed over.
func (r *Relay) takeInputs(client *Client, first uint64, inputs []wire.Input) {
	b := client.actorSync
	if b == nil {
		return
	}
	for i, input := range inputs {
		if number := first + uint64(i); number > b.received {
			b.received = number
			b.inputs.push(numberedInput{input, number})
			r.wake(client)
		}
	}
	if excess := b.inputs.len() - max(maxInputsPerTick, int(r.milliseconds(queueMilliseconds))); excess > 0 {
		b.applied = b.inputs.all()[excess-1].number
		b.inputs.drop(excess)
	}
}

func (r *Relay) wake(client *Client) {
	if !client.actorSync.waiting {
		client.actorSync.waiting, r.movers = true, append(r.movers, client)
	}
}

// Move is a sweep of an actor toward a point, or else a turn.
type Move struct {
	Actor components.ID
	To    components.Vec
	Yaw   components.Angle
	Turn  bool
}

// Admit returns the moves that clients' inputs make in the coming tick, and queues the
// requests that were waiting for them. The slice is good until the next call.
func (r *Relay) Admit(queue Queue) []Move {
	r.moves = r.moves[:0]
	r.movers = slices.DeleteFunc(r.movers, func(client *Client) bool {
		b := client.actorSync
		r.admitInputs(client)
		for held := &client.inbox.held; client.requestIsNext() && r.enter(client, &held.all()[0], queue); {
			held.drop(1)
		}
		b.waiting = b.inputs.len()+client.inbox.held.len() > 0
		return !b.waiting
	})
	return r.moves
}

// requestIsNext reports whether the first of the held requests comes before every input that waits.
func (client *Client) requestIsNext() bool {
	held, inputs := client.inbox.held.all(), client.actorSync.inputs.all()
	return len(held) > 0 && (len(inputs) == 0 || inputs[0].number > held[0].After)
}

// admitInputs spends one tick's stride. What is not spent is not kept, so
// however inputs are timed, no tick moves an actor further than that.
func (r *Relay) admitInputs(client *Client) {
	b, u, now := client.actorSync, client.user, r.store.Now()
	actor, exists := r.store.Actor(client.actor)
	if !exists {
		b.inputs.clear()
	}
	if b.inputs.len() == 0 || u.movedAt == now {
		return
	}
	body, stride := *actor.Body(), u.strideOf(actor.Body())
	turns := u.speed != (Speed{}) && !body.Dead && body.Class != components.ClassVehicle // a turn would take a vehicle through solids
	left, to := stride, body.At
	for count := 0; count < maxInputsPerTick && b.inputs.len() > 0 && !client.requestIsNext(); count++ {
		input := b.inputs.all()[0]
		step := stride.Clamp(input.Step)
		spent := wire.StrideOf(step)
		if count > 0 && (b.inputs.len() <= int(r.milliseconds(pacedMilliseconds)) || spent.Ground > left.Ground || spent.Vertical > left.Vertical) {
			break
		}
		b.inputs.drop(1)
		b.applied, b.appliedAt, u.movedAt = input.number, now, now
		left = wire.Stride{Ground: left.Ground - spent.Ground, Vertical: left.Vertical - spent.Vertical}
		if turns && input.Yaw != body.Yaw {
			body.Yaw, r.moves = input.Yaw, append(r.moves, Move{Actor: body.ID, Yaw: input.Yaw, Turn: true})
		}
		if step == (components.Vec{}) {
			continue
		}
		if to != body.At { // the step before has yet to be swept
			body.At = r.query.SlideBody(store.ShapeOf(&body), to)
		}
		to = withinWorld(body.At.Add(step))
		r.moves = append(r.moves, Move{Actor: body.ID, To: to})
	}
}

func withinWorld(at components.Vec) components.Vec {
	within := func(c components.Length) components.Length {
		return max(-geom.MaxCoordinate, min(geom.MaxCoordinate, c))
	}
	return components.Vec{X: within(at.X), Y: within(at.Y), Z: within(at.Z)}
}
