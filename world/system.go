package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/systems"
)

// System is behaviour of the game's own, for [World.AddSystem].
type System struct {
	Name  string
	Stage Stage
	On    []EventKind // the kinds of event that wake it, each of them OnServer

	// Run is called in each tick in which it has a timer due or an event to hear.
	// due is the ids whose timers have run out, in order. events are those since
	// this stage of the last tick, so it hears each once. It must not keep either.
	//
	// It may query the world, write components, set timers and give commands.
	// What it does is recorded, so a replay needs none of its code. A panic in
	// it ends the world as one in a hook does; see [Hooks].
	Run func(due []ID, events []Event)
}

// AddSystem adds a system after those that its stage has. Add it again to a
// restored world, where its timers are waiting for it.
func (w *World) AddSystem(system System) error {
	s := w.state()
	index := s.Manifest.SystemNamed(system.Name)
	var events server.EventSet
	err := cmp.Or(s.Barred(), schema.CheckName(system.Name))
	for _, kind := range system.On {
		if events |= 1 << kind; !kind.OnServer() {
			err = fmt.Errorf("a world emits no event of the kind %v", kind)
		}
	}
	switch {
	case system.Run == nil:
		err = errors.New("its Run is nil")
	case slices.ContainsFunc(s.Game.Systems, func(added server.System) bool { return added.Index == index }):
		err = errors.New("it has been added already")
	case err == nil:
		err = systems.Declare(s, store.Declaration{Sort: store.SortSystem, Layout: &schema.Layout{Name: system.Name}, Stage: system.Stage})
	}
	if err != nil {
		return fmt.Errorf("system %.80q: %w", system.Name, err)
	}
	s.Game.Systems = append(s.Game.Systems, server.System{Index: s.Manifest.SystemNamed(system.Name), Events: events, Run: system.Run})
	return nil
}

// After is the command that wakes a system for an object or an actor, so long
// after the tick being made. Each has one timer for each system: this replaces
// it, and [Never] cancels it. Timers are saved, and go when their owner does.
func (w *World) After(id ID, system string, delay time.Duration) error {
	s := w.state()
	timer, ok := w.timerOf(system)
	if !ok {
		return fmt.Errorf("the world has no system named %.80q", system)
	}
	command := server.Command{Op: server.OpUnset, Target: id, Value: store.Value{Name: s.Manifest.Layout(timer).Name}}
	if delay == Never {
		return w.command(command)
	}
	c := clock{rate: w.TickRate()}
	command.Op, command.Value.Data = server.OpSet, s.TimerValue(s.Now().After(c.ticksOr("delay", delay, 0)))
	if c.err != nil {
		return c.err
	}
	return w.command(command)
}

// Due returns the tick in which a system's timer for an object or an actor runs out, and whether it has one.
func (w *World) Due(id ID, system string) (Tick, bool) {
	if timer, ok := w.timerOf(system); ok {
		return w.state().Timer(id, timer)
	}
	return 0, false
}

func (w *World) timerOf(system string) (store.Column, bool) {
	m := &w.state().Manifest
	if index := m.SystemNamed(system); index >= 0 {
		return m.Systems[index].Timer, true
	}
	return 0, false
}

// Admission is what a request of the game's own must pass besides the checks of
// every request: the actor is alive, the target is in reach and in sight, and [Hooks].Allow agrees.
type Admission struct {
	Interval time.Duration // the least time between an actor's requests of this type
	Lock     bool          // the target is an object, and the actor passes its lock or offers its code
	NoTarget bool          // the target is zero; otherwise it is an object or an actor
}

// RequestType makes one of a game's own requests. Make one with [Handle].
type RequestType[T any] struct {
	world   *World
	index   int
	binding *schema.Binding[T]
	scratch []byte
}

// Handle adds a request to a world, whose payload T is a struct as for [Register].
// The host and clients of protocol 2 can submit it.
//
// handler is called once for each that is admitted, in its turn among the tick's
// requests, on the terms of [System].Run. It returns [Allowed], one of our reasons
// or one from [World.NewReason]. A denial does not undo what it has done, so let it check first.
func Handle[T any](w *World, name string, admission Admission, handler func(actor, target ID, payload T) Reason) (*RequestType[T], error) {
	s, c := w.state(), clock{rate: w.TickRate()}
	d := store.Declaration{Sort: store.SortRequest, Admission: store.Admission{
		Interval: c.ticksOr("interval", admission.Interval, 0), Lock: admission.Lock, NoTarget: admission.NoTarget,
	}}
	t, err := &RequestType[T]{world: w}, cmp.Or(s.Barred(), c.err)
	switch {
	case handler == nil:
		err = errors.New("its handler is nil")
	case s.Game.Handlers[name] != nil:
		err = errors.New("it has a handler already")
	case err == nil:
		t.binding, err = declare[T](s, name, d)
	}
	if err != nil {
		return nil, fmt.Errorf("request %.80q: %w", name, err)
	}
	t.index, _ = s.Manifest.RequestNamed(name)
	s.Game.Handlers[name] = func(actor, target ID, payload string) Reason {
		return handler(actor, target, t.binding.Read(t.layout(), store.BytesOf(payload)))
	}
	return t, nil
}

func (t *RequestType[T]) layout() *schema.Layout {
	return t.world.state().Manifest.Requests[t.index].Layout
}

// Request returns the request for [World.Submit] or [World.Can]. The error is for a string that is too long.
func (t *RequestType[T]) Request(target ID, payload T) (_ Request, err error) {
	if t.scratch, err = t.binding.Append(t.scratch[:0], t.layout(), &payload, nil); err != nil {
		return Request{}, err
	}
	return Request{Action: ActionCustom, Target: target, Name: t.layout().Name, Payload: t.binding.Strings.Of(t.scratch)}, nil
}

// NewReason returns a reason of the game's own for a handler to deny with: the
// same one each time for a name, also after a restore. [EventDenied] has the
// name in its Text, on replicas too. A world has at most 128.
func (w *World) NewReason(name string) (Reason, error) {
	s := w.state()
	err := schema.CheckName(name)
	if err == nil {
		err = systems.Declare(s, store.Declaration{Sort: store.SortReason, Layout: &schema.Layout{Name: name}})
	}
	if err != nil {
		return ReasonVetoed, fmt.Errorf("reason %.80q: %w", name, err)
	}
	reason, _ := s.Manifest.ReasonNamed(name)
	return reason, nil
}
