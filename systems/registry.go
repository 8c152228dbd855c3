package systems

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// Declare adds to a world's manifest, by a command unless it has all of that already.
// That of a player's world stays as it was recorded.
func Declare(s *server.State, d store.Declaration) error {
	if s.Replayed && s.Manifest.Declared(&d) != nil {
		return nil
	} else if s.Replayed {
		return fmt.Errorf("the recording has none of that name at tick %d, and a player's world cannot be changed", s.Tick)
	}
	if _, isNews, err := s.Manifest.Resolve(d); err != nil || !isNews {
		return err
	}
	return Apply(s, &server.Command{Op: server.OpDeclare, Declaration: &d})
}

// configure carries out a command that changes what clients must know before they can follow the world.
func configure(s *server.State, c *server.Command) (err error) {
	switch c.Op {
	case server.OpDeclare:
		err = s.Manifest.Declare(*c.Declaration)
	case server.OpSetBlueprints:
		err = s.SetBlueprints(c.Blueprints)
	default:
		err = setRules(s, c.Rules)
	}
	if err == nil {
		s.Relay.Reconfigure()
	}
	return err
}

// changeValue sets or unsets a component of an object or an actor.
func changeValue(s *server.State, c *server.Command) (components.Reason, error) {
	column, known := s.Manifest.Column(c.Value.Name)
	if !known || c.Op == server.OpSet {
		if _, err := s.CheckValue(c.Value); err != nil {
			return components.Allowed, err
		}
	}
	switch _, isActor := s.Actor(c.Target); {
	case !s.IsSettable(column):
		return components.Allowed, fmt.Errorf("%s is the library's own to change", c.Value.Name)
	case !s.Has(c.Target):
		return components.ReasonUnknownTarget, nil
	case isActor && column == s.BuiltIn.Secret.Column:
		return components.ReasonWrongKind, nil
	case c.Op == server.OpSet:
		s.SetValue(c.Target, column, c.Value.Data)
	default:
		s.RemoveValue(c.Target, column)
	}
	return components.Allowed, nil
}

// setRules changes the rules of a running world. What has been set in motion keeps the timers that it has.
func setRules(s *server.State, rules *store.Rules) error {
	old := s.Rules
	if err := cmp.Or(rules.Validate(), checkRulesFit(s, rules)); err != nil {
		return err
	}
	if rules.Barrier == old.Barrier && rules.TrimBarriers == old.TrimBarriers {
		s.Rules = *rules
	} else {
		s.Refile(func() { s.Rules = *rules })
	}
	if rules.LeafRecheck != old.LeafRecheck {
		for _, id := range s.AppendObjectIDs(nil) {
			if o, _ := s.Object(id); o.Door() != nil && !o.Collider().Leaves {
				s.CheckLeavesAt(rules.NextLeafCheck(*o.Animation(), s.Now()), id)
			}
		}
	}
	if rules.Reach < old.Reach {
		s.Stretched = appendHolders(s.Stretched, s)
		releaseStretched(s)
	}
	if rules.Sight != old.Sight || rules.Singleplayer != old.Singleplayer {
		for _, id := range s.AppendActorIDs(nil) {
			a, _ := s.Actor(id)
			reviewAround(s, a)
		}
	}
	return nil
}

// checkRulesFit refuses rules under which the world as it is could not have been made, or restored.
func checkRulesFit(s *server.State, rules *store.Rules) error {
	if rules.TickRate != s.Rules.TickRate || rules.RegionSize != s.Rules.RegionSize {
		return errors.New("the tick rate and the region size of a running world cannot change")
	}
	if rules.Text.MaxBytes >= s.Rules.Text.MaxBytes && rules.MaxLinked >= s.Rules.MaxLinked {
		return nil
	}
	for _, id := range s.AppendObjectIDs(nil) {
		o, _ := s.Object(id)
		r := o.Record()
		if err := cmp.Or(r.Validate(rules), store.CheckRange("the number of linked doors", len(o.Group()), 1, rules.MaxLinked)); err != nil {
			return fmt.Errorf("the object with id %d would break them: %w", id, err)
		}
	}
	for _, b := range s.Manifest.Blueprints {
		if err := b.Object.Validate(rules); err != nil {
			return fmt.Errorf("the blueprint %s would break them: %w", b.Name, err)
		}
	}
	for _, r := range s.Inputs.Requests {
		if r.Blueprint == nil {
			continue
		}
		if err := r.Blueprint.Validate(rules); err != nil {
			return fmt.Errorf("the build of id %d would break them: %w", r.Target, err)
		}
	}
	return nil
}
