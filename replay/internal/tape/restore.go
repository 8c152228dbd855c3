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

// Saved is a state that has been read, and is safe to run.
type Saved struct {
	*server.State
	SavedHash  uint64            // for the caller to compare with the state's own
	AddedRules []store.NamedRule // those that its writer knew
}

// ReadState reads the state that starts at the reader's next block.
func ReadState(r *blocks.Reader) (Saved, error) {
	b := &builder{version: Version(r.Version)}
	in := &sectionReader{blocks: r, nextBlock: func() error { return b.nextBlock(r) }}
	if b.version == 1 {
		in.bare(stateHead, b.take)
	} else {
		in.next(stateHash, b.take)
	}
	if in.err == nil {
		b.Fill(func() { b.readLists(in) })
	}
	if in.err == nil && (r.Kind != blocks.StateEnd || !in.drained() || r.Tick != b.Tick) {
		in.check(errors.New("the state does not end as its blocks do"))
	}
	if in.err != nil {
		return Saved{}, in.err
	}
	if err := b.finish(); err != nil {
		return Saved{}, blocks.Damaged(err)
	}
	b.MakeRoom()
	return Saved{b.State, b.hash, b.head.added}, nil
}

// builder puts a state together from records, and refuses those that are unsound.
type builder struct {
	*server.State // nil until the head has been read
	version       Version
	head          head
	hash          uint64

	started               bool // a block has been read
	section               section
	count                 int // of the section's records so far
	firstActor, lastActor components.ID
	lastObject            components.ID // the highest
	lastGuesser           server.Guesser
	record                store.ObjectRecord // scratch

	// What can be checked only once all has been read.
	referring  []components.ID // the objects that name others
	retired    []server.IDRange
	blueprints []store.Blueprint
}

// readLists reads all that follows the head.
func (b *builder) readLists(in *sectionReader) {
	if b.version == 1 {
		b.readVersion1(in)
	}
	for take := b.take; in.err == nil && b.section != stateHash; {
		in.next(stateHash, take)
	}
}

// nextBlock goes to the state's next block, past any ticks and names that were written meanwhile.
func (b *builder) nextBlock(r *blocks.Reader) error {
	if b.started && r.Kind == blocks.StateEnd {
		return r.Damaged(errors.New("the state stops before its hash"))
	}
	err := r.Next()
	for err == nil && b.started && r.Format != blocks.Snapshot && (r.Kind == blocks.Ticks || r.Kind == blocks.Names) {
		err = r.Next()
	}
	if err == nil && (!r.Kind.IsState() || (r.Kind == blocks.StateStart) != (!b.started && b.version > 1)) {
		err = r.Damaged(errNoState)
	}
	b.started = true
	return err
}

var errNoState = errors.New("a part of a state should be here")

// take reads one record.
func (b *builder) take(of section, c *codec.Coder) error {
	if b.version > 1 && (of < b.section || (b.State == nil) != (of == stateHead)) {
		return fmt.Errorf("a section of type %d is out of order", of)
	}
	if of != b.section {
		if b.section == stateDeclarations {
			b.Relay.Reconfigure()
		}
		b.section, b.count = of, 0
	}
	b.count++
	switch of {
	case stateHead:
		return b.addHead(c)
	case stateDeclarations:
		return b.blame("declaration", b.declare(c))
	case stateBlueprints:
		grow(&b.blueprints).Visit(c)
		return store.CheckRange("the number of blueprints", b.count, 1, store.MaxBlueprints)
	case stateActors:
		return b.blame("actor", b.addActor(c))
	case stateRetired:
		b.version.idRange(c, grow(&b.retired))
	case stateGuessers:
		return b.blame("guesser", b.addGuesses(c))
	case stateTags:
		return b.blame("tag", b.addTag(c))
	case stateMoves:
		VisitMove(c, grow(&b.Inputs.Moves))
	case stateShots:
		b.version.Shot(c, grow(&b.Inputs.Shots))
	case stateRequests:
		b.version.Request(c, grow(&b.Inputs.Requests))
	case stateEvents:
		return b.blame("event", b.addEvent(c, &b.Events, b.Now()))
	case stateBacklog:
		return b.blame("event of the backlog", b.addEvent(c, &b.Backlog.Events, b.Tick))
	case stateObjects:
		return b.blame("object", b.addObject(c))
	default:
		codec.Word(c, "hash", &b.hash)
	}
	return checkQueues(&b.Inputs)
}

func (b *builder) blame(what string, err error) error {
	if err != nil {
		return fmt.Errorf("%s %d: %w", what, b.count, err)
	}
	return nil
}

func (b *builder) addHead(c *codec.Coder) error {
	// A log has nowhere else to say its version.
	if stated := uint32(b.version); b.version > 1 {
		if codec.Uint(c, "version", &stated); stated != uint32(b.version) {
			return cmp.Or(blocks.CheckVersion(max(1, stated)), fmt.Errorf("the state says that it is of version %d", stated))
		}
	}
	h := &b.head
	b.version.head(c, h)
	for _, rule := range h.added {
		c.Check(h.rules.SetAdded(rule))
	}
	if err := cmp.Or(c.Err(), h.rules.Validate(), store.CheckRange("the tick", h.tick, 0, MaxTick)); err != nil {
		return err
	}
	b.State = server.New(h.rules)
	b.Tick, b.Inputs.Commands, b.IDs.Through, b.Backlog.Heard = h.tick, h.commands, h.through, h.heard
	return nil
}

func (b *builder) declare(c *codec.Coder) error {
	var d store.Declaration
	if d.Visit(c); c.Err() != nil {
		return c.Err()
	}
	return b.Manifest.Declare(d)
}

func (b *builder) addActor(c *codec.Coder) error {
	var r store.ActorRecord
	b.version.Actor(c, &r)
	if err := cmp.Or(c.Err(), checkAbove(r.ID, b.lastActor), checkActor(b.State, &r), b.CheckValues(r.With)); err != nil {
		return err
	}
	b.firstActor, b.lastActor = cmp.Or(b.firstActor, r.ID), r.ID
	b.InstallActor(&r)
	return nil
}

func (b *builder) addObject(c *codec.Coder) error {
	r := &b.record
	*r = store.ObjectRecord{}
	bytes := c.Buf
	r.Visit(c)
	r.Share = store.ShareOf(bytes[:len(bytes)-len(c.Buf)]) // a record has one encoding, so this saves making it again
	b.version.values(c, &r.With)
	switch err := b.checkObject(r); {
	case c.Err() != nil:
		return c.Err()
	case err != nil:
		return err
	case r.Mount.Vehicle != 0 && !b.PlaceOnMount(r):
		return fmt.Errorf("mount %d is not a vehicle", r.Mount.Vehicle)
	case r.Door.Link != 0 && len(b.Linked(r.Door.Link)) >= b.Rules.MaxLinked:
		return fmt.Errorf("more than %d doors are linked to %d", b.Rules.MaxLinked, r.Door.Link)
	case r.Door.Link != 0 || r.Storage.Holder != 0 || len(r.Targets) > 0:
		b.referring = append(b.referring, r.ID)
	}
	b.lastObject = max(b.lastObject, r.ID)
	b.Install(r)
	return nil
}

func (b *builder) addGuesses(c *codec.Coder) error {
	var r server.GuessRecord
	if r.Visit(c); b.count > 1 && b.lastGuesser.Compare(r.Guesser) >= 0 {
		return errors.New("it is out of order")
	}
	b.lastGuesser = r.Guesser
	b.Guesses.Put(r)
	return cmp.Or(checkTicks(b.State, r.ForgetAt), checkTicks(b.State, r.Wrong...))
}

func (b *builder) addTag(c *codec.Coder) error {
	var tag string
	var carried bool
	visitTag(c, &tag, &carried)
	b.Tags[tag] = b.Tags[tag] || carried
	return store.CheckName("tag", tag)
}

func (b *builder) addEvent(c *codec.Coder, list *[]components.Event, tick components.Tick) error {
	e := grow(list)
	b.version.Event(c, e)
	switch e.Tick = tick; {
	case !e.Kind.OnServer():
		return fmt.Errorf("its kind is %v, which no server emits", e.Kind)
	case !b.Manifest.IsAnswer(e.Reason):
		return fmt.Errorf("its reason is %s, which no server gives", e.Reason.String())
	}
	return cmp.Or(
		store.CheckRange("its cause", e.Cause, 0, components.CauseLink),
		store.CheckRange("the length of its text", len(e.Text), 0, store.MaxSignBytes),
	)
}
