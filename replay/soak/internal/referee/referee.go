// Package referee is a second, naive reading of the rules. Given a world's
// inputs, it works out what must come of them and compares the world with that.
//
// It has no grid, timer queue or work list: every tick it looks at
// everything. It calls none of the systems or queries. What it does
// share is the text check, the narrow phase for a contact too close to call and,
// for sight alone, the exact cut of a trimmed barrier.
// The rules leave the path of a slide and the point of a hit open, so those two
// are taken from the world and then tested. Where they leave more open than
// that, a disagreement is [Undecided].
package referee

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/world"
)

// Referee follows one world. It must be used by one goroutine at a time.
type Referee struct {
	state *server.State // read only to compare, and to decode a definition
	rules store.Rules
	names journal.Names
	now   components.Tick // the tick being made

	objects    []*object // in order of id
	actors     []*actor  // likewise
	blueprints map[string]store.ObjectRecord
	guesses    map[server.Guesser]*guesses

	inputs   server.Inputs
	hooks    server.Hooks
	by       server.Author      // of the events being expected
	reported []components.Event // by the world
	expected []components.Event
	guessed  bool // the order of two triggers in this tick
	first    *Violation

	// Room for sweeps and sight.
	solids    []solid
	obstacles []obstacle
}

// object is what a query must return, and what the rules remember besides.
type object struct {
	components.ObjectState
	*lock
	values
	code      string
	relocking timer

	pool      *pool // of a door
	swing     components.Ticks
	restsAt   components.Tick
	coolsAt   components.Tick
	closing   timer
	clearing  timer
	trimmed   solid    // its barrier, once that has been worked out
	pieces    []volume // likewise
	interlock string
	waiting   waiting
	swungBy   server.Author                     // in this tick
	toldOf    struct{ barrier, colliders bool } // what events last said

	trigger components.Trigger // only its settings
	tags    []string
	reacts  bool // its trigger does in this tick, even if the occupants are the same
	trodden bool // of a plate
	panel   components.Switch
	targets []components.ID

	uncharted bool // it rides a vehicle that is between two sweeps
}

type actor struct {
	components.ActorState
	values
	readyAt   [components.ActionCustom]components.Tick
	drops     [components.ActionCustom]int
	uncharted bool // after a sweep whose end a later move hides
}

// New starts from a world that is loaded and has not run.
func New(s *server.State, names journal.Names) *Referee {
	r := &Referee{state: s, rules: s.Rules, names: names, now: s.Now(), guesses: map[server.Guesser]*guesses{}}
	r.setBlueprints(s.Manifest.Blueprints)
	for _, id := range s.AppendActorIDs(nil) {
		a, _ := s.Actor(id)
		r.addActor(a.Record().ActorState, s.AppendValues(nil, id))
	}
	for _, id := range s.AppendObjectIDs(nil) {
		o, _ := s.Object(id)
		record := o.Record()
		record.With = s.AppendValues(nil, id)
		r.create(&record, s.Tick)
	}
	return r
}

// Begin takes the queued inputs of the tick, before the world has run it. The
// hooks must give the same answer whenever they are asked.
func (r *Referee) Begin(in *server.Inputs, hooks server.Hooks) {
	r.inputs.Moves = append(r.inputs.Moves[:0], in.Moves...)
	r.inputs.Shots = append(r.inputs.Shots[:0], in.Shots...)
	r.inputs.Requests = append(r.inputs.Requests[:0], in.Requests...)
	r.hooks = hooks
}

// Judge runs the tick that the world has just run, and returns the first
// disagreement, or nil. After one, the referee is of no more use.
func (r *Referee) Judge(w *world.World, events []components.Event) *Violation {
	r.reported, r.guessed = events, false
	r.followMoves(w)
	r.followShots(events)
	for i := range r.inputs.Requests {
		r.serve(&r.inputs.Requests[i], r.state.Served[i].Outcome)
	}
	r.relock()
	r.runTriggers()
	r.closeTimed()
	r.admitWaiters()
	r.recheckHolders()
	r.runLeaves()

	r.checkInterlocks(w)
	r.checkWrongCodes(events)
	r.compareStates(w)
	r.compareEvents(events)
	r.probeSeals(w)
	if r.guessed {
		r.compareGuess()
	}
	if len(events) > 0 {
		r.compareQueries(w)
	}
	r.expected = r.expected[:0]
	r.now++
	return r.first
}

// Rules returns those in force, as the commands have given them.
func (r *Referee) Rules() *store.Rules { return &r.rules }

// Requests returns those of the tick last judged, with their outcomes, until the next Begin.
func (r *Referee) Requests() []server.Request { return r.inputs.Requests }

func (r *Referee) expect(e components.Event) {
	e.Tick, e.By, e.ByPlayer = r.now, r.by.Actor, r.by.Player
	r.expected = append(r.expected, e)
}

// as does something on an actor's account.
func (r *Referee) as(id components.ID, do func()) {
	if r.by = (server.Author{Actor: id}); r.actor(id) != nil {
		r.by.Player = r.actor(id).Player
	}
	do()
	r.by = server.Author{}
}

func (r *Referee) object(id components.ID) *object {
	return find(r.objects, func(o *object) bool { return o.ID == id })
}

func (r *Referee) actor(id components.ID) *actor {
	return find(r.actors, func(a *actor) bool { return a.ID == id })
}

func find[T any](list []*T, fits func(*T) bool) *T {
	if i := slices.IndexFunc(list, fits); i >= 0 {
		return list[i]
	}
	return nil
}

func without[T any](list []*T, gone *T) []*T {
	return slices.DeleteFunc(slices.Clone(list), func(t *T) bool { return t == gone })
}

func either[T any](is bool, yes, no T) T {
	if is {
		return yes
	}
	return no
}
