package tape

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/replay/internal/blocks"
)

// MaxTick is the latest tick that a file may hold. No sum of ticks overflows below it.
const MaxTick components.Tick = 1 << 53

// ReadState reads the state that starts at the reader's next block. It is safe
// to run, and the caller compares its hash with the one that came with it.
func ReadState(r *blocks.Reader) (s *server.State, hash uint64, err error) {
	in, last := &items{blocks: r}, false
	in.next = func() error {
		if last {
			return r.Damaged(errors.New("the state stops before its hash"))
		}
		if err := r.Next(); err != nil {
			return err
		}
		if last = r.Kind == blocks.StateEnd; !last && r.Kind != blocks.State {
			return r.Damaged(errors.New("a part of a state should be here"))
		}
		return nil
	}
	var h head
	if in.read(h.visit) {
		in.check(cmp.Or(h.rules.Validate(), store.CheckRange("the tick", h.tick, 0, MaxTick)))
	}
	if in.err != nil {
		return nil, 0, in.err
	}
	b := builder{State: server.New(h.rules)}
	b.Tick, b.Inputs.Commands, b.IDs.Through = h.tick, h.commands, h.through
	b.readLists(in)
	in.read(func(c *codec.Coder) { codec.Word(c, "hash", &hash) })
	if !last || !in.drained() || r.Tick != h.tick {
		in.check(errors.New("the state does not end as its blocks do"))
	}
	if in.err != nil {
		return nil, 0, in.err
	}
	if err := b.checkReferences(); err != nil {
		return nil, 0, blocks.Damaged(err)
	}
	b.MakeRoom()
	return b.State, hash, nil
}

// builder puts a state together from records, and refuses those that are unsound.
type builder struct {
	*server.State
	lastID    components.ID   // in the list being read
	referring []components.ID // the objects that name others
}

func (b *builder) readLists(in *items) {
	type tag struct {
		name    string
		carried bool
	}
	readList(in, "actor", func(c *codec.Coder, r *store.ActorRecord) { r.Visit(c) }, b.addActor)
	b.lastID = 0
	readList(in, "object", visitObject, b.addObject)
	b.lastID = b.IDs.Through
	readList(in, "retired id", visitID, b.retire)
	readList(in, "guesser", func(c *codec.Coder, r *server.GuessRecord) { r.Visit(c) }, b.addGuesses)
	readList(in, "tag", func(c *codec.Coder, t *tag) { visitTag(c, &t.name, &t.carried) }, func(t *tag) error {
		b.Tags[t.name] = t.carried
		return store.CheckName("tag", t.name)
	})
	readList(in, "move", VisitMove, appendTo(&b.Inputs.Moves, server.MaxQueued))
	readList(in, "shot", VisitShot, appendTo(&b.Inputs.Shots, server.MaxQueued))
	readList(in, "request", VisitRequest, appendTo(&b.Inputs.Requests, server.MaxQueued))
	readList(in, "event", VisitEvent, b.addEvent)
}

func (b *builder) claim(id components.ID) error {
	if id <= b.lastID {
		return fmt.Errorf("id %d must be above %d", id, b.lastID)
	}
	if b.lastID = id; b.Has(id) {
		return fmt.Errorf("id %d is used twice", id)
	}
	return nil
}

func (b *builder) addActor(r *store.ActorRecord) error {
	if err := cmp.Or(b.claim(r.ID), checkActor(b.State, r)); err != nil {
		return err
	}
	b.InsertActor(r)
	return nil
}

func (b *builder) addObject(r *store.ObjectRecord) error {
	err := cmp.Or(b.claim(r.ID), r.Validate(&b.Rules),
		checkTicks(b.State, r.Door.ReadyAt, r.Animation.EndsAt, r.Trigger.CloseAt, r.Switch.ReadyAt))
	switch {
	case err != nil:
		return err
	case r.Mount.Vehicle != 0 && !b.PlaceOnMount(r):
		return fmt.Errorf("mount %d is not a vehicle", r.Mount.Vehicle)
	case r.Door.Link != 0 && len(b.Linked(r.Door.Link)) >= b.Rules.MaxLinked:
		return fmt.Errorf("more than %d doors are linked to %d", b.Rules.MaxLinked, r.Door.Link)
	case r.Door.Link != 0 || r.Storage.Holder != 0 || len(r.Targets) > 0:
		b.referring = append(b.referring, r.ID)
	}
	b.Install(r)
	return nil
}

func (b *builder) retire(id *components.ID) error {
	err := b.claim(*id)
	b.IDs.Retire(*id)
	return err
}

func (b *builder) addGuesses(r *server.GuessRecord) error {
	if all := b.Guesses.Records(); len(all) > 0 {
		if last := all[len(all)-1]; cmp.Or(cmp.Compare(last.Player, r.Player), cmp.Compare(last.Actor, r.Actor)) >= 0 {
			return errors.New("it is out of order")
		}
	}
	b.Guesses.Put(*r)
	return cmp.Or(checkTicks(b.State, r.ForgetAt), checkTicks(b.State, r.Wrong...))
}

func (b *builder) addEvent(e *components.Event) error {
	b.Emit(*e)
	return cmp.Or(
		store.CheckRange("its kind", e.Kind, components.EventDoorOpened, components.EventDressed),
		store.CheckRange("its cause", e.Cause, 0, components.CauseLink),
		store.CheckRange("its reason", e.Reason, components.Allowed, components.ReasonUnknownActor),
		store.CheckRange("the length of its text", len(e.Text), 0, b.Rules.Text.MaxBytes),
	)
}
