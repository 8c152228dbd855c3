package replica

import (
	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

func either(is bool, yes, no world.EventKind) world.EventKind {
	if is {
		return yes
	}
	return no
}

// reportAppearance gives a new object's state as events for the host to snap to.
func (r *Replica) reportAppearance(d *wire.Object) {
	snap := func(kind world.EventKind, text string) {
		r.emit(world.Event{Kind: kind, Target: d.ID, Text: text, Immediate: true})
	}
	snap(world.EventAppeared, "")
	if d.Kind.IsDoor() {
		snap(either(d.Door.Open, world.EventDoorOpened, world.EventDoorClosed), "")
	}
	if d.Door.Bolted {
		snap(world.EventBolted, "")
	}
	if d.Text != "" {
		snap(world.EventSignWritten, d.Text)
	}
}

func (r *Replica) reportChanges(before *world.ObjectState, d *wire.Object) {
	r.reportMotion(d.ID, before.Open, before.Bolted, d.Motion())
	r.reportIf(before.Locked != d.Lock.Locked, either(d.Lock.Locked, world.EventLocked, world.EventUnlocked), d.ID)
	r.reportIf(before.Owner != d.Lock.Owner || before.Group != d.Lock.Group, world.EventTransferred, d.ID)
	if before.Text != d.Text {
		r.emit(world.Event{Kind: world.EventSignWritten, Target: d.ID, Text: d.Text})
	}
	r.reportIf(before.Outfit != d.Outfit, world.EventDressed, d.ID)
}

// reportMotion never shows a door moving while it is bolted, unless it stays so.
func (r *Replica) reportMotion(id world.ID, wasOpen, wasBolted bool, m wire.Motion) {
	r.reportIf(wasBolted && !m.Bolted, world.EventUnbolted, id)
	r.reportIf(wasOpen != m.Open, either(m.Open, world.EventDoorOpened, world.EventDoorClosed), id)
	r.reportIf(!wasBolted && m.Bolted, world.EventBolted, id)
}

func (r *Replica) reportIf(changed bool, kind world.EventKind, id world.ID) {
	if changed {
		r.emit(world.Event{Kind: kind, Target: id})
	}
}
