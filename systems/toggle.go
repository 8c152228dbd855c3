package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// toggle validates a toggle from the cooldown on; the checks before it are the
// ones that replicas share. Each check covers every linked door before the next begins.
func (h *hearing) toggle() components.Reason {
	s, group := h.s, h.target.Group()
	for _, door := range group {
		if s.Now() < door.Door().ReadyAt {
			return components.ReasonCooldown
		}
	}
	for _, door := range group {
		if doorwayObstructed(s, door) {
			return components.ReasonObstructed
		}
	}
	// Linked doors share their lock, so a wrong code counts once.
	if reason := h.tryLock(); reason != components.Allowed {
		return reason
	}
	for _, door := range group {
		if !h.allowedBy(s.Hooks.Toggle, door) {
			return components.ReasonVetoed
		}
	}
	if !h.dryRun {
		setOpen(s, h.target, h.request.Open, components.CauseRequest, h.request.Actor)
	}
	return components.Allowed
}

func doorwayObstructed(s *server.State, o store.Object) bool {
	shape, mounted := o.Shape(), o.Mount() != nil
	if o.HasBarrier() {
		// The barrier is thinner than the doorway. Someone who only leans on it
		// must not be able to shut the owner in.
		return obstructed(s, mounted, shape.Box(), shape.Barrier(s.Rules.Barrier))
	}
	return obstructed(s, mounted, shape.Box())
}
