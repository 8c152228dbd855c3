package world

import (
	"cmp"
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/systems"
)

// Submit queues an actor's request. The next Step grants it or emits
// [EventDenied]; an error here means only that the request is malformed.
func (w *World) Submit(actor ID, request Request) error {
	return systems.QueueRequest(w.state(), &server.Request{Actor: actor, Request: request})
}

// Toggle submits a request that a door be open, or closed.
func (w *World) Toggle(actor, door ID, open bool) error {
	return w.Submit(actor, Request{Action: ActionToggle, Target: door, Open: open})
}

// Write submits a request to replace the text of a sign or a note.
func (w *World) Write(actor, sign ID, text string) error {
	return w.Submit(actor, Request{Action: ActionWrite, Target: sign, Text: text})
}

// Can returns what a request would get if it were the first of the next Step,
// for prompts. It changes nothing and never looks at the code. Hooks are asked, with
// DryRun set, but the handler of a game's own request is not.
func (w *World) Can(actor ID, request Request) Reason {
	return systems.Can(w.state(), server.Request{Actor: actor, Request: request})
}

// Build submits a request to build an object, whose owner and group will be the
// actor's. The id returned is the Target of the [EventSpawned] or [EventDenied]
// that the next Step emits, and is used up either way.
//
// A wall, a switch, a link or a bolt is an error: those are the host's to spawn,
// though players can build a wall or a switch from a [Blueprint].
func (w *World) Build(actor ID, object Object) (ID, error) {
	request, err := w.buildRequest(actor, &object)
	if err == nil {
		err = systems.QueueRequest(w.state(), &request)
	}
	return request.Target, err
}

// CanBuild is [World.Can] for a build, for showing where an object would fit.
// The error is the one that Build would return, and with one the Reason is not [Allowed].
func (w *World) CanBuild(actor ID, object Object) (Reason, error) {
	if err := w.checkValues(object.With, object.Kind.Usable()); err != nil {
		return ReasonWrongKind, err
	}
	object.With = nil // they have no more say in it, and might have to be registered
	request, err := w.buildRequest(actor, &object)
	if err == nil {
		_, err = w.state().ChooseID(object.ID)
	}
	if err != nil {
		return ReasonWrongKind, err
	}
	return systems.Can(w.state(), request), nil
}

func (w *World) buildRequest(actor ID, object *Object) (server.Request, error) {
	s := w.state()
	blueprint, err := w.resolve(object)
	if err != nil {
		return server.Request{}, err
	}
	request := server.Request{Actor: actor, Request: Request{Action: components.ActionBuild}, Blueprint: &blueprint}
	return request, cmp.Or(systems.CheckRequest(s, &request), systems.CheckMount(s, &blueprint))
}

// Blueprint is an object that a player may ask to build with [ActionBuildBlueprint],
// from a client too. Its ID, At, Yaw, Mount, Owner and Group are left zero, for each build to fill in.
type Blueprint struct {
	Name   string
	Object Object
}

// SetBlueprints replaces the list of blueprints. It is saved with the world, and
// clients are told each one's name, kind, type and size.
func (w *World) SetBlueprints(blueprints ...Blueprint) (err error) {
	list := make([]store.Blueprint, len(blueprints))
	for i, b := range blueprints {
		list[i].Name = b.Name
		if list[i].Object, err = w.resolve(&b.Object); err != nil {
			return fmt.Errorf("blueprint %.80q: %w", b.Name, err)
		}
	}
	return w.command(server.Command{Op: server.OpSetBlueprints, Blueprints: list})
}
