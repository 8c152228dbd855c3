package store

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/schema"
)

// BuiltIn are our own registered components: all the state that is newer than
// format 1. Declaring one here is what hashes, saves, diffs and replicates it.
type BuiltIn struct {
	Guests      Typed[Guests]
	WrongCodes  Typed[WrongCodes]
	Secret      Typed[Mark] // the host has marked the object
	CloseAfter  Typed[Delay]
	RelockAfter Typed[Delay]
	ClearAfter  Typed[Delay]
	Interlock   Typed[Interlock]
	Waiting     Typed[Waiting]
	Pressable   Typed[Mark]
	Plate       Typed[Plate]
	PlateState  Typed[PlateState]

	CloseTimer  Column
	RelockTimer Column
	ClearTimer  Column // while it runs, an open door's barrier is still up

	rateLimits *schema.Binding[RateLimit]
}

func (s *Store) declareBuiltIn() {
	const all, none = components.VisibleToAll, components.VisibleToNone
	m := &s.Manifest
	m.columns, m.requests = map[string]Column{}, map[string]int{}
	timer := func(name string, visibility components.Visibility) Column {
		return m.addComponent(&schema.Layout{Name: timerPrefix + name, Fields: timerFields()}, visibility)
	}
	s.BuiltIn = BuiltIn{
		Guests:      builtIn[Guests](s, "guests", components.VisibleToManagers),
		WrongCodes:  builtIn[WrongCodes](s, "wrong_codes", none),
		Secret:      builtIn[Mark](s, "secret", all),
		CloseAfter:  builtIn[Delay](s, "close_after", all),
		RelockAfter: builtIn[Delay](s, "relock_after", all),
		ClearAfter:  builtIn[Delay](s, "clear_after", all),
		Interlock:   builtIn[Interlock](s, "interlock", all),
		Waiting:     builtIn[Waiting](s, "waiting", none),
		Pressable:   builtIn[Mark](s, "pressable", all),
		Plate:       builtIn[Plate](s, "plate", all),
		PlateState:  builtIn[PlateState](s, "plate_state", none),
		CloseTimer:  timer("door.close", none),
		RelockTimer: timer("lock.relock", none),
		ClearTimer:  timer("door.clear", all),
		rateLimits:  mustBind[RateLimit]("rate_limit"),
	}
	m.declareOurRequests()
}

// Mark is a component that says all by being there.
type Mark struct{}

// Guests are the players who pass a lock, in the order that they came.
type Guests struct {
	Players [MaxGuests]components.PlayerID // then zeros
	ByCode  [MaxGuests]bool
}

// WrongCodes are when one lock was given its latest wrong codes.
type WrongCodes struct {
	Latest components.Tick
	Ages   [MaxLockTries]components.Ticks // 1 more than how long before Latest each came, youngest first; then zeros
}

// Delay is a span that one of our timers runs for.
type Delay struct{ Ticks components.Ticks }

// Interlock names the doors of one owner of which only one may be open.
type Interlock struct {
	Name string `latchkey:"max=128"`
}

// Waiting is on a proximity door that an interlock keeps shut.
type Waiting struct {
	Since    components.Tick
	For      components.ID // the door that is in its way, if one is
	ForSince components.Tick
}

// Plate makes a switch a pressure plate.
type Plate struct{ Size components.Vec }

// MaxPlateTags is how many tags a pressure plate can list.
const MaxPlateTags = 7

// PlateState is the part of a pressure plate that clients are not told.
type PlateState struct {
	Occupied bool
	Classes  components.ClassSet
	Tags     [MaxPlateTags]string `latchkey:"max=128"`
}

// RateLimit paces one actor's requests of one type.
type RateLimit struct {
	ReadyAt components.Tick
	Drops   uint8 // in a row; stops counting at 255
}

func rateLimitFields() []schema.Field {
	return []schema.Field{{Name: "ready_at", Type: schema.Tick}, {Name: "drops", Type: schema.Uint8}}
}

// RateLimits returns the accessor of the rate limits of a type of request.
func (s *Store) RateLimits(t *RequestType) Typed[RateLimit] {
	return NewTyped(s, t.RateLimit, s.BuiltIn.rateLimits)
}

func builtIn[T any](s *Store, name string, visibility components.Visibility) Typed[T] {
	binding := mustBind[T](ours + name)
	return NewTyped(s, s.Manifest.addComponent(binding.Layout, visibility), binding)
}

func mustBind[T any](name string) *schema.Binding[T] {
	binding, err := schema.Bind[T](name)
	if err != nil {
		panic(err) // a fault in a type of this package, which every test would meet
	}
	return binding
}

// IsSettable reports whether a command may set a component: a game's own, the timer of one of its systems, or the secret mark.
func (s *Store) IsSettable(column Column) bool {
	m := &s.Manifest
	return !IsOurs(m.Layout(column).Name) || column == s.BuiltIn.Secret.Column ||
		slices.ContainsFunc(m.Systems, func(system SystemType) bool { return system.Timer == column })
}

// checkBuiltIn checks what the layout of one of our components cannot.
func (s *Store) checkBuiltIn(column Column, data []byte) error {
	switch b := &s.BuiltIn; column {
	case b.CloseAfter.Column, b.RelockAfter.Column, b.ClearAfter.Column:
		return CheckRange("a delay in ticks", tickOf(data), 0, components.Tick(MaxTicks))
	case b.Plate.Column:
		return checkSize("trigger size", b.Plate.Read(data).Size)
	case b.PlateState.Column:
		state := b.PlateState.Read(data)
		return cmp.Or(checkClasses(state.Classes), checkNames("trigger tag", state.tags()))
	}
	return nil
}

func (p *PlateState) tags() []string {
	tags := p.Tags[:]
	for len(tags) > 0 && tags[len(tags)-1] == "" {
		tags = tags[:len(tags)-1]
	}
	return tags
}

// plateOf gives a pressure plate's record the Trigger that its components describe. It is
// no state, only the form in which the broad phase and the moves know every trigger.
func (s *Store) plateOf(r *ObjectRecord) *ObjectRecord {
	plate, ok := s.BuiltIn.Plate.In(r.With)
	if !ok {
		return r
	}
	state, _ := s.BuiltIn.PlateState.In(r.With)
	whole := *r
	whole.Automatic, whole.Trigger, whole.Tags = true, components.Trigger{Size: plate.Size, Classes: state.Classes}, state.tags()
	return &whole
}

// Sealed reports whether a door bars the way: it is closed, or its barrier has yet to clear.
func (o Object) Sealed() bool {
	return !o.Door().Open || o.store.HasValue(o.ID(), o.store.BuiltIn.ClearTimer)
}

// IsSecret reports whether the rules may keep an object from clients that cannot see it.
func (o Object) IsSecret() bool {
	kind := o.Kind()
	return kind == components.KindStorage || kind == components.KindNote || kind == components.KindMannequin ||
		o.store.HasValue(o.ID(), o.store.BuiltIn.Secret.Column)
}

// IsPressable reports whether the object is a switch that players can press.
func (o Object) IsPressable() bool {
	return o.Switch() != nil && o.store.HasValue(o.ID(), o.store.BuiltIn.Pressable.Column)
}

// HasGuest reports whether a player is one of the lock's guests. It writes nothing.
func (o Object) HasGuest(player components.PlayerID) bool {
	column := o.store.BuiltIn.Guests.Column
	data, ok := o.store.Value(o.ID(), column)
	return ok && player != 0 && o.store.Manifest.Layout(column).FirstHas(data, uint64(player))
}

// AppendGuests appends the guests of an object's lock.
func (s *Store) AppendGuests(dst []components.PlayerID, id components.ID) []components.PlayerID {
	guests, _ := s.BuiltIn.Guests.Get(id)
	return append(dst, slices.DeleteFunc(guests.Players[:], func(p components.PlayerID) bool { return p == 0 })...)
}
