package viewer

import (
	"slices"
	"strings"

	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

// frame is the state at a tick, as changes to the tab's frame before it.
type frame struct {
	Tick     world.Tick   `json:"tick"`
	Objects  []object     `json:"objects,omitempty"`
	Actors   []view.Actor `json:"actors,omitempty"`
	Gone     []world.ID   `json:"gone,omitempty"`
	Signs    []view.Sign  `json:"signs,omitempty"`
	Details  []detail     `json:"details,omitempty"`
	Events   []view.Event `json:"events,omitempty"`
	Previous world.Tick   `json:"previous"`
	Next     world.Tick   `json:"next"`
}

// object has the fields of the JavaScript client's objects, and three that only a server knows.
type object struct {
	ID          world.ID       `json:"id"`
	Kind        string         `json:"kind"`
	Type        uint32         `json:"type,omitzero"`
	At          view.Vec       `json:"at"`
	Yaw         world.Angle    `json:"yaw,omitzero"`
	Size        view.Vec       `json:"size"`
	Vehicle     world.ID       `json:"vehicle,omitzero"`
	Locked      bool           `json:"locked,omitzero"`
	Owner       world.PlayerID `json:"owner,omitzero,string"`
	Group       world.GroupID  `json:"group,omitzero,string"`
	Key         string         `json:"key,omitzero"`
	Coded       bool           `json:"coded,omitzero"`
	Open        bool           `json:"open,omitzero"`
	Bolted      bool           `json:"bolted,omitzero"`
	Double      bool           `json:"double,omitzero"`
	Link        world.ID       `json:"link,omitzero"`
	Automatic   bool           `json:"automatic,omitzero"`
	TriggerSize view.Vec       `json:"triggerSize,omitzero"`
	Progress    float64        `json:"progress,omitzero"`
	Colliders   bool           `json:"colliders,omitzero"`
	Barrier     bool           `json:"barrier,omitzero"`
	Text        string         `json:"text,omitzero"`
	Outfit      outfit         `json:"outfit,omitzero"`
	Occupants   int            `json:"occupants,omitzero"`
	Holder      world.ID       `json:"holder,omitzero"`
	Armed       bool           `json:"armed,omitzero"`
}

type outfit struct {
	Items [7]uint32 `json:"items"`
	Pose  uint8     `json:"pose"`
}

func objectOf(o world.ObjectState) object {
	return object{
		ID: o.ID, Kind: o.Kind.String(), Type: o.Type, At: view.VecOf(o.At), Yaw: o.Yaw, Size: view.VecOf(o.Size),
		Vehicle: o.Mount.Vehicle, Locked: o.Locked, Owner: o.Owner, Group: o.Group, Key: o.Key, Coded: o.Coded,
		Open: o.Open, Bolted: o.Bolted, Double: o.Double, Link: o.Link, Automatic: o.Automatic,
		TriggerSize: view.VecOf(o.TriggerSize), Progress: o.Progress, Colliders: o.Colliders, Barrier: o.Barrier,
		Text: o.Text, Outfit: outfit(o.Outfit), Occupants: o.Occupants, Holder: o.Holder, Armed: o.Armed,
	}
}

// screen is what one tab has been told.
type screen struct {
	names   tooling.Names
	objects view.Roster[object]
	actors  view.Actors
}

func (s *screen) update(w *world.World, inspected world.ID) frame {
	f := frame{Tick: w.Tick(), Details: detailsOf(w, inspected, s.names)}
	f.Objects, f.Gone = s.objects.Update(w.AppendObjects(nil), func(id world.ID) object {
		o, _ := w.Object(id)
		return objectOf(o)
	})
	for _, o := range f.Objects {
		if o.Text != "" {
			f.Signs = append(f.Signs, view.SignOf(o.Text))
		}
	}
	actors, gone := s.actors.Update(w, s.names)
	f.Actors, f.Gone = actors, append(f.Gone, gone...)
	return f
}

// detail is a stored field that nothing is drawn from, such as a timer.
type detail struct {
	Component string `json:"component"`
	Name      string `json:"name"`
	Value     string `json:"value"`
}

func detailsOf(w *world.World, id world.ID, names tooling.Names) (details []detail) {
	var fields []codec.Field
	if o, ok := tooling.StateOf(w).Object(id); ok {
		record := o.Record()
		fields = tooling.Fields(names, record.Visit)
		if record.Automatic {
			details = append(details, detail{"Trigger", "classes", spellClasses(record.Trigger.Classes)})
		}
	} else if a, ok := tooling.StateOf(w).Actor(id); ok {
		fields = tooling.Fields(names, new(a.Record()).Visit)
		fields = slices.DeleteFunc(fields, func(f codec.Field) bool { return f.Name == "tags" }) // its own, not a trigger's
	}
	for _, f := range fields {
		if component := componentOf(f.Name); component != "" {
			details = append(details, detail{component, f.Name, f.Value})
		}
	}
	return details
}

func spellClasses(set components.ClassSet) string {
	var names []string
	for class := world.Player; class <= world.Vehicle; class++ {
		if set.Has(class) {
			names = append(names, class.String())
		}
	}
	return strings.Join(names, ", ")
}

// componentOf returns nothing for the fields that the page has already, and for a code.
func componentOf(field string) string {
	switch field {
	case "cooldown_ends":
		return "Door"
	case "swing", "swing_ends":
		return "Animation"
	case "tags", "auto_close", "close_delay", "max_open", "closes_at":
		return "Trigger"
	case "opens", "live_while_open", "retrigger", "retrigger_ends", "targets":
		return "Switch"
	case "rate_limit_ends", "rate_limit_drops":
		return "RateLimit"
	}
	return ""
}
