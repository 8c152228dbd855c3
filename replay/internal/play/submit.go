package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// submit gives a step to the world. A refusal by rule is an event, not an error.
func (r *Runner) submit(s *script.Step) error {
	err := r.dispatch(s)
	if _, denied := errors.AsType[world.Reason](err); denied {
		return nil
	}
	return err
}

func (r *Runner) dispatch(s *script.Step) error {
	if s.Do == script.BuildBlueprint {
		r.awaitBuild(s)
	}
	if built, ok := r.built[s.Target]; ok {
		s = new(*s)
		s.Target = built
	}
	if request, ok := s.Request(); ok {
		if c := r.clientOf[s.Actor]; s.Remote && c != nil {
			return r.submitRemotely(c, request)
		}
		return r.world.Submit(s.Actor, request)
	}
	if s.Do == script.Shoot {
		if err := r.denyIfGone(s.Actor); err != nil {
			return err
		}
	}
	if command, ok := s.Command(); ok {
		return command(r.world, s)
	}
	switch s.Do {
	case script.Build, script.Spawn:
		return r.create(s)
	case script.Place, script.Move, script.Walk:
		return r.steer(s)
	case script.Join:
		return r.join(s)
	case script.SetNetwork:
		r.setNetwork(s)
		return nil
	case script.Leave:
		return r.leave(s.Actor)
	case script.Hook, script.Veto, script.Allow:
		r.setHook(s)
		return nil
	case script.Restore:
		return r.restore()
	case script.Probe:
		return nil // answered at the end of the tick
	}
	return fmt.Errorf("unknown action %q", s.Do)
}

// denyIfGone returns a refusal if the id names nothing now. Moves, shots, joins
// and definitions have no denial of their own for that, so it asks the world to
// remove what is not there: the event is then real, and a recording has it too.
func (r *Runner) denyIfGone(id world.ID) error {
	if _, ok := r.world.Actor(id); ok || id == 0 || r.hasObject(id) {
		return nil
	}
	return r.world.Remove(id)
}

func (r *Runner) hasObject(id world.ID) bool {
	_, ok := r.world.Object(id)
	return ok
}

func (r *Runner) create(s *script.Step) (err error) {
	o := s.Object.Object
	o.Targets = slices.Clone(o.Targets)
	for i, id := range o.Targets {
		o.Targets[i] = r.idOf(id)
	}
	for _, id := range append([]world.ID{o.Mount}, o.Targets...) {
		if err := r.denyIfGone(id); err != nil {
			return err
		}
	}
	if s.Do == script.Build {
		_, err = r.world.Build(s.Actor, o)
	} else {
		r.noteLink(o)
		o.Link = r.survivor(o.Link)
		_, err = r.world.Spawn(o)
	}
	// No event comes with a bad definition, even one whose error has a Reason.
	if err != nil {
		return errors.New(err.Error())
	}
	return nil
}

func (r *Runner) noteLink(o world.Object) {
	if o.Link != 0 {
		r.links[o.Link] = append(r.links[o.Link], o.ID)
	}
}

// survivor returns a door of a link that still exists, or zero.
func (r *Runner) survivor(first world.ID) world.ID {
	doors := append([]world.ID{first}, r.links[first]...)
	if i := slices.IndexFunc(doors, r.hasObject); i >= 0 {
		return doors[i]
	}
	return 0
}

// steer ends the actor's walk, and starts the new motion.
func (r *Runner) steer(s *script.Step) error {
	delete(r.walking, s.Actor)
	if err := r.denyIfGone(s.Actor); err != nil {
		return err
	}
	switch {
	case s.Do == script.Walk:
		r.walks, r.walking[s.Actor] = append(r.walks, walk{Step: s}), s
		return nil
	case s.Do == script.Move:
		return r.world.Move(s.Actor, s.To)
	case s.Yaw != nil:
		return cmp.Or(r.world.Place(s.Actor, s.To), r.world.Turn(s.Actor, *s.Yaw))
	}
	return r.world.Place(s.Actor, s.To)
}
