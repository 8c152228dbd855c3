package playground

import (
	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

// useRange is how near something must be to get the prompt. The rules' own reach is longer.
const useRange = 3 * world.Meter

// prompt is a request that the page offers, and what the server would answer.
type prompt struct {
	Target world.ID `json:"target"`
	Action string   `json:"action"` // empty for an object that has no use
	Open   bool     `json:"open"`
	Answer string   `json:"answer"`
}

// site is where a player is thinking of building.
type site struct {
	Name string      `json:"name"` // of a blueprint, or empty for none
	At   view.Vec    `json:"at"`
	Yaw  world.Angle `json:"yaw"`
}

func offer(w *world.World, actor world.ID, request world.Request) prompt {
	answer, namesGuest := w.Can(actor, request), request.Action == world.ActionGrant || request.Action == world.ActionRevoke
	if answer == world.ReasonLocked && request.Action == world.ActionEnterCode || answer == world.ReasonNoChange && namesGuest {
		answer = world.Allowed // it depends on what the player has yet to type
	}
	return prompt{request.Target, request.Action.String(), request.Open, answer.String()}
}

// promptFor offers the use of the object that a player has selected, if it is near, or else of the nearest in sight.
func promptFor(w *world.World, actor, selected world.ID) prompt {
	if use := useOf(w, actor, selected); use.Action != "" {
		return use
	}
	nearest, _ := w.NearestFor(actor)
	return useOf(w, actor, nearest)
}

func useOf(w *world.World, actor, id world.ID) prompt {
	me, _ := w.Actor(actor)
	o, exists := w.Object(id)
	if !exists || tooling.Toward(me.At, o.At, useRange) != o.At {
		return prompt{}
	}
	request := world.Request{Target: id}
	switch {
	case o.Pressable:
		request.Action = world.ActionPress
	case o.Coded && (o.Automatic || o.Kind == world.Fixture) && !w.Passes(id, me.Credentials):
		request.Action = world.ActionEnterCode
	case o.Kind.IsDoor():
		request.Action, request.Open = world.ActionToggle, !o.Open
	case o.Kind.HasText():
		request.Action = world.ActionWrite
	case o.Kind == world.Mannequin:
		request.Action = world.ActionDress
	case me.Holding == id:
		request.Action = world.ActionCloseStorage
	case o.Kind == world.Storage:
		request.Action = world.ActionOpenStorage
	default:
		return prompt{Target: id}
	}
	return offer(w, actor, request)
}

// menuFor offers what else can be asked of an object.
func menuFor(w *world.World, actor, target world.ID) (menu []prompt) {
	o, exists := w.Object(target)
	me, _ := w.Actor(actor)
	hasLock := o.Kind.Usable()
	for _, choice := range []struct {
		action  world.Action
		applies bool
	}{
		{world.ActionSetLock, hasLock}, {world.ActionEnterCode, o.Coded}, {world.ActionChangeCode, hasLock}, {world.ActionGrant, hasLock},
		{world.ActionRevoke, hasLock}, {world.ActionDismantle, true}, {world.ActionPress, o.Pressable},
	} {
		if exists && choice.applies {
			menu = append(menu, offer(w, actor, world.Request{Action: choice.action, Target: target, Locked: !o.Locked, Player: me.Player}))
		}
	}
	return menu
}

// answer returns what a request to build there would get.
func (s site) answer(w *world.World, actor world.ID) string {
	if s.Name == "" {
		return ""
	}
	return offer(w, actor, world.Request{Action: world.ActionBuildBlueprint, Name: s.Name, At: *inWorld(s.At), Yaw: s.Yaw}).Answer
}
