package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
	"github.com/latchkey/latchkey/internal/store"
)

// allowedBy asks a hook that can only veto.
func (h *hearing) allowedBy(hook func(components.Attempt) bool, target store.Object) bool {
	verdict := server.Verdict{Allow: true}
	if hook != nil {
		h.inHook(func() { verdict.Allow = hook(h.attempt(target, "")) })
	}
	return h.noted(verdict).Allow
}

// rewritten asks the write hook what to make of a text.
func (h *hearing) rewritten(text string) server.Verdict {
	verdict := server.Verdict{Allow: true, Text: text}
	if hook := h.s.Hooks.Write; hook != nil {
		h.inHook(func() { verdict.Text, verdict.Allow = hook(h.attempt(h.target, text)) })
	}
	if len(verdict.Text) > server.MaxTextBytes {
		// One byte over is enough to be refused, and keeps the recording bounded.
		verdict.Text = verdict.Text[:server.MaxTextBytes+1]
	}
	return h.noted(verdict)
}

func (h *hearing) attempt(target store.Object, text string) components.Attempt {
	return components.Attempt{
		Actor: h.request.Actor, Target: target.ID(), Text: text, DryRun: h.dryRun,
		Open: h.request.Action == components.ActionToggle && h.request.Open,
	}
}

// inHook runs the host's code with changes to the world barred. Hooks do not
// nest, so one that calls Can does not meet itself.
func (h *hearing) inHook(call func()) {
	if h.s.InHook {
		return
	}
	h.s.InHook = true
	returned := false
	defer func() {
		h.s.InHook = false
		h.s.Torn = h.s.Torn || !returned && !h.dryRun
	}()
	call()
	returned = true
}

// noted journals a verdict, so that a replay needs none of the host's code.
func (h *hearing) noted(verdict server.Verdict) server.Verdict {
	if h.s.Journal != nil && !h.dryRun {
		h.s.Journal.Verdict(verdict)
	}
	return verdict
}
