package journal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/world"
)

// The two events that are no [world.EventKind].
const (
	EventState = "state"
	EventEnd   = "end"
)

// Source makes the lines of the server, or of one client.
type Source struct {
	Names    Names
	Client   world.ID                 // the client's actor; zero for the server
	Display  func(text string) string // a client's view of sign text
	Predicts bool                     // the client does
}

// Event returns the line for an event.
func (s Source) Event(e world.Event) Line {
	l := s.start(e.Tick, e.Kind.String())
	if e.Kind != world.EventFlooding {
		l.id("target", e.Target, s.Names)
	}
	switch e.Kind {
	case world.EventDoorOpened, world.EventDoorClosed:
		if s.Client == 0 {
			l.text("cause", e.Cause.String())
			l.id("actor", e.Actor, s.Names)
		}
	case world.EventNoise:
		l.number("radius", e.Radius.Meters())
	case world.EventDenied:
		l.id("actor", e.Actor, s.Names)
		l.text("reason", cmp.Or(e.Text, e.Reason.String())) // only the event has the name of a game's own
	case world.EventSignWritten:
		s.sign(&l, e.Text)
	case world.EventAlerted, world.EventFlooding, world.EventStorageOpened, world.EventStorageClosed, world.EventDressed:
		l.id("actor", e.Actor, s.Names)
	case world.EventGranted, world.EventRevoked:
		l.id("actor", e.Actor, s.Names)
		l.whole("player", uint64(e.Player))
	case world.EventCodeChanged, world.EventSwitchPressed, world.EventLockJammed:
		l.id("actor", e.Actor, s.Names)
	case world.EventVanished, world.EventActorVanished:
		l.flag("destroyed", e.Destroyed)
	case world.EventComponentAdded, world.EventComponentChanged, world.EventComponentRemoved:
		l.text("component", e.Text)
	case world.EventCorrected:
		l.point(e.At)
	}
	if e.By != e.Actor || !slices.ContainsFunc(l.Fields, func(f Field) bool { return f.Name == "actor" }) {
		l.id("by", e.By, s.Names)
	}
	if s.Predicts {
		l.flag("predicted", e.Predicted)
	}
	return s.finish(l, e.Immediate)
}

// Object returns the state line of an object.
func (s Source) Object(tick world.Tick, o world.ObjectState) Line {
	l := s.state(tick, o.ID, true)
	l.flag("locked", o.Locked)
	l.whole("owner", uint64(o.Owner))
	l.whole("group", uint64(o.Group))
	switch {
	case o.Kind.IsDoor():
		l.flag("open", o.Open)
		l.flag("bolted", o.Bolted)
		l.flag("barrier", o.Barrier)
		l.flag("colliders", o.Colliders)
		l.number("progress", o.Progress)
		l.whole("occupants", uint64(o.Occupants))
	case o.Kind.HasText():
		s.sign(&l, o.Text)
	}
	return s.finish(l, false)
}

// Actor returns the state line of an actor.
func (s Source) Actor(tick world.Tick, a world.ActorState) Line {
	l := s.state(tick, a.ID, true)
	l.point(a.At)
	l.flag("alive", !a.Dead)
	return s.finish(l, false)
}

// Unknown returns the state line of something that is gone or unseen.
func (s Source) Unknown(tick world.Tick, id world.ID) Line {
	return s.finish(s.state(tick, id, false), false)
}

// End returns the last line of a run.
func End(tick world.Tick, hash uint64) Line {
	l := Line{Tick: tick, Event: EventEnd}
	l.text("hash", fmt.Sprintf("%016x", hash))
	return l
}

func (s Source) start(tick world.Tick, event string) Line {
	l := Line{Tick: tick, Event: event, Fields: make([]Field, 0, 3)}
	l.id("client", s.Client, s.Names)
	return l
}

func (s Source) state(tick world.Tick, id world.ID, known bool) Line {
	l := s.start(tick, EventState)
	l.id("target", id, s.Names)
	l.flag("known", known)
	return l
}

func (s Source) sign(l *Line, text string) {
	l.text("text", text)
	if s.Client != 0 {
		l.text("display", s.Display(text))
	}
}

func (s Source) finish(l Line, immediate bool) Line {
	if s.Client != 0 {
		l.flag("immediate", immediate)
	}
	return l
}

// Specimens returns lines that between them have every field of every event,
// as the server or a client prints it.
func Specimens(onClient bool) []Line {
	s := Source{}
	if onClient {
		s = Source{Client: 1, Display: func(text string) string { return text }, Predicts: true}
	}
	var lines []Line
	for kind := world.EventDoorOpened; kind <= world.EventCorrected; kind++ {
		if e := (world.Event{Kind: kind, Target: 1, Actor: 1, Text: "a"}); onClient {
			lines = append(lines, s.Event(e))
		} else if e.By = 2; kind.OnServer() {
			lines = append(lines, s.Event(e))
		}
	}
	var actor world.ActorState
	actor.ID = 1
	lines = append(lines, s.Actor(0, actor),
		s.Object(0, world.ObjectState{ID: 1, Kind: world.Door}), s.Object(0, world.ObjectState{ID: 1, Kind: world.Sign}))
	if !onClient {
		lines = append(lines, End(0, 0))
	}
	return lines
}
