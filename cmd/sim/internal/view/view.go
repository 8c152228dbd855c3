// Package view is the JSON that the page draws from, apart from replication
// packets. Lengths are millimetres, and 64-bit ids are decimal strings.
package view

import (
	"slices"
	"strings"

	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

// Vec is a point or a size.
type Vec [3]world.Length

// VecOf returns a world's vector as the page spells it.
func VecOf(v world.Vec) Vec { return Vec{v.X, v.Y, v.Z} }

// World is the inverse of [VecOf].
func (v Vec) World() world.Vec { return world.Vec{X: v[0], Y: v[1], Z: v[2]} }

// Hello is the first message to every tab.
type Hello struct {
	Mode     string        `json:"mode"` // "playground" or "viewer"
	Title    string        `json:"title"`
	TickRate int           `json:"tickRate"`
	Names    tooling.Names `json:"names,omitempty"`
	Rules    Rules         `json:"rules"`
	Rooms    []Room        `json:"rooms,omitempty"`
	Warnings []string      `json:"warnings,omitempty"` // for the page to show until they are dismissed
	Join     bool          `json:"join,omitzero"`      // the page joins the playground without being asked to
}

// HelloFor returns the greeting for a world.
func HelloFor(mode, title string, w *world.World, names tooling.Names) Hello {
	rules := &tooling.StateOf(w).Rules
	return Hello{
		Mode: mode, Title: title, TickRate: w.TickRate(), Names: names,
		Rules: Rules{rules.Barrier.Margin, rules.Barrier.Thickness, rules.Text.MaxBytes, rules.Text.MaxLineBreaks},
	}
}

// Rules are those that the page draws or explains.
type Rules struct {
	BarrierMargin    world.Length `json:"barrierMargin"`
	BarrierThickness world.Length `json:"barrierThickness"`
	TextBytes        int          `json:"textBytes"`
	LineBreaks       int          `json:"lineBreaks"`
}

// Room is a part of a level that its designer named.
type Room struct {
	Name string `json:"name"`
	At   Vec    `json:"at"` // the middle of its floor
	Size Vec    `json:"size"`
}

// Actor is what is drawn and shown of an actor.
type Actor struct {
	ID     world.ID       `json:"id"`
	Name   string         `json:"name"`
	Class  string         `json:"class"`
	At     Vec            `json:"at"`
	Yaw    world.Angle    `json:"yaw"`
	Size   Vec            `json:"size"`
	Radius world.Length   `json:"radius"`
	Dead   bool           `json:"dead"`
	Player world.PlayerID `json:"player,string"`
	Group  world.GroupID  `json:"group,string"`
	Admin  bool           `json:"admin"`
	Keys   string         `json:"keys"`
	Tags   string         `json:"tags"`
	Holds  world.ID       `json:"holds"`
}

// Actors remembers the actors that a page has been told of.
type Actors struct {
	Roster[Actor]
	Placeless bool // the page learns from packets where they are
}

// Update returns the actors that are new or have changed since the last call, and those that have gone.
func (r *Actors) Update(w *world.World, names tooling.Names) (changed []Actor, gone []world.ID) {
	ids := w.AppendActors(r.IDs())
	slices.Sort(ids)
	return r.Roster.Update(slices.Compact(ids), func(id world.ID) (Actor, bool) {
		a, exists := w.Actor(id)
		if r.Placeless {
			a.At, a.Yaw = world.Vec{}, 0
		}
		return Actor{
			ID: id, Name: names.Of(id), Class: a.Class.String(), At: VecOf(a.At), Yaw: a.Yaw, Size: VecOf(a.Size),
			Radius: a.Radius, Dead: a.Dead, Player: a.Player, Group: a.Group, Admin: a.Admin,
			Keys: strings.Join(a.Keys, ", "), Tags: strings.Join(a.Tags, ", "), Holds: a.Holding,
		}, exists
	})
}

// Event is one of the server's events, with a sentence for the log.
type Event struct {
	Tick     world.Tick   `json:"tick"`
	Event    string       `json:"event"`
	Sentence string       `json:"sentence"`
	Target   world.ID     `json:"target"`
	Reason   string       `json:"reason,omitempty"`
	At       Vec          `json:"at,omitzero"`
	Radius   world.Length `json:"radius,omitzero"`
}

// EventOf returns an event as the page is told it.
func EventOf(e world.Event, names tooling.Names) Event {
	line := tooling.Source{Names: names}.Event(e)
	event := EventOfLine(line)
	event.Reason, _ = line.Get("reason")
	event.Target, event.At, event.Radius = e.Target, VecOf(e.At), e.Radius
	return event
}

// EventOfLine returns a line of a run, for the log alone.
func EventOfLine(line tooling.Line) Event {
	return Event{Tick: line.Tick, Event: line.Event, Sentence: line.Sentence()}
}
