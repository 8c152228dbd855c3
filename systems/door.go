package systems

import (
	"slices"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// setOpen is the only way that a door opens or closes, whatever the cause. It
// takes linked doors along, and does nothing if the door is already so or an interlock stops it.
func setOpen(s *server.State, o store.Object, open bool, cause components.Cause, actor components.ID) {
	if o.Door().Open == open || open && interlocked(s, o) {
		return
	}
	swing(s, o, cause, actor)
	for _, member := range o.Group() {
		if member != o {
			swing(s, member, components.CauseLink, actor)
		}
	}
	restartMaxOpen(s, o, s.Now())
}

// swing starts one door toward its other state.
func swing(s *server.State, o store.Object, cause components.Cause, actor components.ID) {
	now, id := s.Now(), o.ID()
	door, animation := o.Door(), o.Animation()
	o.Touch()
	door.Open = !door.Open
	door.ReadyAt = now.After(s.Rules.Cooldown)
	// The way back is as long as the way travelled.
	animation.EndsAt = now.After(animation.Swing - animation.Remaining(now))
	suspendColliders(s, o)
	moveBarrier(s, o)
	restartClose(s, o, now)
	s.TakeInterlock(o)
	s.RemoveValue(id, s.BuiltIn.Waiting.Column)

	kind := components.EventDoorClosed
	if door.Open {
		kind = components.EventDoorOpened
	}
	s.Emit(components.Event{Kind: kind, Target: id, Actor: actor, Cause: cause})
	makeNoise(s, id, o.Placement().At)
}

func makeNoise(s *server.State, door components.ID, at components.Vec) {
	radius := s.Rules.NoiseRadius
	s.Emit(components.Event{Kind: components.EventNoise, Target: door, At: at, Radius: radius})
	if !s.HasNPCs() {
		return
	}
	s.Picked = s.Picked[:0]
	for _, a := range s.Query.LivingIn(geom.Cube(at, radius)) {
		if body := a.Body(); body.Class == components.ClassNPC && geom.CompareDistance(at, body.At, radius) < 0 {
			s.Picked = append(s.Picked, body.ID)
		}
	}
	slices.Sort(s.Picked)
	for _, npc := range s.Picked {
		s.Emit(components.Event{Kind: components.EventAlerted, Target: door, Actor: npc})
	}
}

// bolt holds a door and its partners open or shut.
func bolt(s *server.State, o store.Object, open bool) components.Reason {
	if open && interlocked(s, o) {
		return components.ReasonInterlocked
	}
	setBolted(s, o, true, components.EventBolted)
	setOpen(s, o, open, components.CauseBolt, 0)
	setCloseTimer(s, o, 0)
	return components.Allowed
}

func unbolt(s *server.State, o store.Object) {
	if o.Door().Bolted {
		setBolted(s, o, false, components.EventUnbolted)
		reviewGroup(s, o, components.ReviewReact)
	}
}

func setBolted(s *server.State, o store.Object, bolted bool, kind components.EventKind) {
	for _, member := range o.Group() {
		if member.Door().Bolted != bolted {
			member.Touch()
			member.Door().Bolted = bolted
			restartClose(s, member, s.Now())
			s.Emit(components.Event{Kind: kind, Target: member.ID()})
		}
	}
}
