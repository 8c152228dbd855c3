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
	// No later tick depends on this answer, so one that could go either way is passed over.
	if got, _ := w.NearestFor(a.ID); r.object(got) != nearest && !r.guessed {
		r.fail(Queries, a.ID, "is offered the wrong object by NearestFor: %s", r.names.Of(got))
	}
}

// Access is what an actor may learn of an object.
type Access struct {
	Passes, Manages, Guest bool
	Secret                 bool // the rules keep the object from those who do not see it
}

// Access answers for the end of the tick last judged. It is zero if either is gone.
func (r *Referee) Access(actor, object components.ID) Access {
	a, o := r.actor(actor), r.object(object)
	if a == nil || o == nil {
		return Access{}
	}
	_, marked := o.values[secretMark]
	hides := o.Kind == components.KindStorage || o.Kind == components.KindNote || o.Kind == components.KindMannequin
	return Access{r.passes(a, o), manages(a, o), o.placeOf(a.Player) >= 0, r.rules.SecretRange > 0 && (marked || hides)}
}

// Spots reports whether an actor sees an object within the range of secrets, and whether it might be taken to.
func (r *Referee) Spots(actor, object components.ID) (surely, maybe bool) {
	a, o := r.actor(actor), r.object(object)
	if distance(a.At, o.At) > float64(r.rules.SecretRange) {
		return false, false
	}
	return r.sight(a, o.box(), o.group())
}
