package replica

import (
	"github.com/latchkey/latchkey/world"
)

func either(is bool, yes, no world.EventKind) world.EventKind {
	if is {
		return yes
	}
	return no
}

func doorEvent(open bool) world.EventKind {
	return either(open, world.EventDoorOpened, world.EventDoorClosed)
}

// reportAppearance gives a new object's state as events for the host to snap to.
func (r *Replica) reportAppearance(id world.ID) {
	now, _ := r.query.Object(id)
	snap := func(kind world.EventKind, text string) {
		r.emit(world.Event{Kind: kind, Target: id, Text: text, Immediate: true})
	}
	snap(world.EventAppeared, "")
	if now.Kind.IsDoor() {
		snap(doorEvent(now.Open), "")
	}
	if now.Bolted {
		snap(world.EventBolted, "")
	}
	if now.Text != "" {
		snap(world.EventSignWritten, now.Text)
	}
}

// reportChanges never shows a door moving while it is bolted, unless it stays so.
func (r *Replica) reportChanges(before *world.ObjectState) {
	id := before.ID
	now, _ := r.query.Object(id)
	r.reportIf(before.Bolted && !now.Bolted, world.EventUnbolted, id)
	r.reportIf(before.Open != now.Open, doorEvent(now.Open), id)
	r.reportIf(!before.Bolted && now.Bolted, world.EventBolted, id)
	r.reportIf(before.Locked != now.Locked, either(now.Locked, world.EventLocked, world.EventUnlocked), id)
	if before.Owner != now.Owner || before.Group != now.Group {
		r.emit(world.Event{Kind: world.EventTransferred, Target: id, Immediate: r.onlyShownOrHidden(before, &now)})
	}
	if before.Text != now.Text {
		r.emit(world.Event{Kind: world.EventSignWritten, Target: id, Text: now.Text})
	}
	r.reportIf(before.Outfit != now.Outfit, world.EventDressed, id)
}

func (r *Replica) reportIf(changed bool, kind world.EventKind, id world.ID) {
	if changed {
		r.emit(world.Event{Kind: kind, Target: id})
	}
}
