package referee

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/world"
)

// compareQueries asks the world what a host would about one actor, and takes each in turn.
func (r *Referee) compareQueries(w *world.World) {
	if len(r.actors) == 0 {
		return
	}
	a := r.actors[int(r.now)%len(r.actors)]
	var owned, shared []components.ID
	var nearest *object
	for _, o := range r.objects {
		if a.Player != 0 && o.Owner == a.Player {
			owned = append(owned, o.ID)
		}
		if a.Group != 0 && o.Group == a.Group {
			shared = append(shared, o.ID)
		}
		if want := r.passes(a, o); a.Class == components.ClassPlayer && w.Passes(o.ID, a.Credentials) != want {
			r.fail(Queries, o.ID, "is not said by Passes to be %s to %s", either(want, "open", "locked"), r.names.Of(a.ID))
		}
		nearer := nearest == nil || distance(a.At, o.At) < distance(a.At, nearest.At)
		if nearer && (o.hasLock() || o.Pressable) && r.inReach(a, o) && (!r.rules.Sight || r.sees(a, o)) {
			nearest = o
		}
	}
	if got := w.AppendOwnedBy(nil, a.Player); !slices.Equal(got, owned) {
		r.fail(Queries, a.ID, "is said to own %v, not %v", got, owned)
	}
	if got := w.AppendOwnedByGroup(nil, a.Group); !slices.Equal(got, shared) {
		r.fail(Queries, a.ID, "is in a group that is said to own %v, not %v", got, shared)
	}
	if got, _ := w.NearestFor(a.ID); r.object(got) != nearest {
		r.fail(Queries, a.ID, "is offered the wrong object by NearestFor: %s", r.names.Of(got))
	}
}

// Access is what an actor may learn of an object or of another actor.
type Access struct {
	Passes, Manages bool
	Owner           bool // it is told the owner, even where the rules hide owners
	Secret          bool // the rules keep it from those who do not see it
}

// Access answers for the end of the tick last judged, when both exist.
func (r *Referee) Access(viewer, id components.ID) Access {
	a, o, hiding := r.actor(viewer), r.object(id), r.rules.SecretRange > 0
	if o == nil {
		other := r.actor(id)
		owns := manages(a, &object{ObjectState: components.ObjectState{Owner: other.Player, Group: other.Group}})
		return Access{id == viewer, id == viewer, owns || id == viewer || other.Class == components.ClassPlayer, hiding && id != viewer}
	}
	return Access{r.passes(a, o), manages(a, o), manages(a, o), hiding && slices.ContainsFunc(o.group(), func(member *object) bool {
		_, marked := member.values[secretMark]
		return marked || o.Kind == components.KindStorage || o.Kind == components.KindNote || o.Kind == components.KindMannequin
	})}
}

// Spots reports whether an actor sees a secret object, or the middle of another actor.
func (r *Referee) Spots(viewer, id components.ID) bool {
	a, o := r.actor(viewer), r.object(id)
	if o == nil {
		other := r.actor(id)
		return r.seesBox(a, upright(other.At.Add(components.Vec{Y: other.Size.Y / 2}), 0, components.Vec{}), nil)
	}
	return slices.ContainsFunc(o.group(), func(member *object) bool {
		return distance(a.At, member.At) <= float64(r.rules.SecretRange) && r.sees(a, member)
	})
}
