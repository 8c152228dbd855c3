package view

import (
	"slices"

	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

// sweepLength is how many objects a glance looks at for no reason but their turn.
const sweepLength = 256

// Changes bring a page's copy of the server's world up to date.
type Changes struct {
	Objects []Object   `json:"objects,omitempty"`
	Actors  []Actor    `json:"actors,omitempty"`
	Gone    []world.ID `json:"gone,omitempty"`
	Signs   []Sign     `json:"signs,omitempty"`
}

// Screen is what one page has been told of the server's world. The zero value is empty.
type Screen struct {
	objects  Roster[Object]
	actors   Actors
	restless []world.ID // the objects that were swinging or mounted when last looked at
	unswept  []world.ID
}

// Survey looks at the whole world.
func (s *Screen) Survey(w *world.World, names tooling.Names) Changes {
	return s.look(w, names, w.AppendObjects(s.objects.IDs()))
}

// Glance is Survey for a world that has run one tick since, at a cost that does not grow with its objects. The few
// changes that have no event, such as a trigger's occupants, are found by a sweep, so in a large world they come late.
func (s *Screen) Glance(w *world.World, names tooling.Names, events []world.Event) Changes {
	if len(s.unswept) == 0 {
		s.unswept = w.AppendObjects(nil)
	}
	swept := min(len(s.unswept), sweepLength)
	ids := slices.Concat(s.restless, s.unswept[:swept])
	s.unswept = s.unswept[swept:]
	for _, e := range events {
		ids = append(ids, e.Target)
	}
	return s.look(w, names, ids)
}

func (s *Screen) look(w *world.World, names tooling.Names, ids []world.ID) (c Changes) {
	slices.Sort(ids)
	s.restless = s.restless[:0]
	c.Objects, c.Gone = s.objects.Update(slices.Compact(ids), func(id world.ID) (Object, bool) {
		o, exists := w.Object(id)
		if o.Mount.Vehicle != 0 || o.Kind.IsDoor() && !o.Colliders {
			s.restless = append(s.restless, id)
		}
		return objectOf(o), exists
	})
	for _, o := range c.Objects {
		if o.Text != "" {
			c.Signs = append(c.Signs, SignOf(o.Text))
		}
	}
	actors, gone := s.actors.Update(w, names)
	c.Actors, c.Gone = actors, append(c.Gone, gone...)
	return c
}

// Object has the fields of the JavaScript client's objects, and three that only a server knows.
type Object struct {
	ID          world.ID       `json:"id"`
	Kind        string         `json:"kind"`
	Type        uint32         `json:"type,omitzero"`
	At          Vec            `json:"at"`
	Yaw         world.Angle    `json:"yaw,omitzero"`
	Size        Vec            `json:"size"`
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
	TriggerSize Vec            `json:"triggerSize,omitzero"`
	Progress    float64        `json:"progress,omitzero"`
	Colliders   bool           `json:"colliders,omitzero"`
	Barrier     bool           `json:"barrier,omitzero"`
	Text        string         `json:"text,omitzero"`
	Outfit      outfit         `json:"outfit,omitzero"`
	Pressable   bool           `json:"pressable,omitzero"`
	Occupants   int            `json:"occupants,omitzero"`
	Holder      world.ID       `json:"holder,omitzero"`
	Armed       bool           `json:"armed,omitzero"`
}

type outfit struct {
	Items [7]uint32 `json:"items"`
	Pose  uint8     `json:"pose"`
}

func objectOf(o world.ObjectState) Object {
	return Object{
		ID: o.ID, Kind: o.Kind.String(), Type: o.Type, At: VecOf(o.At), Yaw: o.Yaw, Size: VecOf(o.Size),
		Vehicle: o.Mount.Vehicle, Locked: o.Locked, Owner: o.Owner, Group: o.Group, Key: o.Key, Coded: o.Coded,
		Open: o.Open, Bolted: o.Bolted, Double: o.Double, Link: o.Link, Automatic: o.Automatic,
		TriggerSize: VecOf(o.TriggerSize), Progress: o.Progress, Colliders: o.Colliders, Barrier: o.Barrier,
		Text: o.Text, Outfit: outfit(o.Outfit), Occupants: o.Occupants, Holder: o.Holder, Armed: o.Armed,
		Pressable: o.Pressable,
	}
}
