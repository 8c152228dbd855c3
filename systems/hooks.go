package systems

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/server"
)

// allowed asks the hook that hears of every request. Only a build has a kind and a place.
func (v *validation) allowed(kind components.Kind, at components.Vec) bool {
	s, allow := v.s, true
	if s.Hooks.Allow == nil && s.Playback == nil {
		return true
	}
	attempt := v.attempt(v.request.Target, "")
	attempt.Action, attempt.Kind, attempt.At = v.request.Action, kind, at
	if attempt.Action == components.ActionBuildBlueprint || attempt.Action == components.ActionCustom {
		attempt.Name = v.request.Name
	}
	if v.dryRun {
		if s.Hooks.Allow != nil {
			v.inHook(func() { allow = s.Hooks.Allow(attempt) })
		}
		return allow
	}
	return components.Allowed == call(s, server.Site{Point: server.PointHook, Request: v.index}, server.MaySetValues, func() components.Reason {
		if s.Hooks.Allow(attempt) {
			return components.Allowed
		}
		return components.ReasonVetoed
	})
}

// allowedBy asks a hook of one action that can only veto.
func (v *validation) allowedBy(hook func(components.Attempt) bool, target components.ID) bool {
	verdict := server.Verdict{Allow: true}
	if hook != nil {
		v.inHook(func() { verdict.Allow = hook(v.attempt(target, "")) })
	}
	return v.noted(verdict).Allow
}

// rewritten asks the write hook what to make of a text.
func (v *validation) rewritten(text string) server.Verdict {
	verdict := server.Verdict{Allow: true, Text: text}
	if hook := v.s.Hooks.Write; hook != nil {
		v.inHook(func() { verdict.Text, verdict.Allow = hook(v.attempt(v.request.Target, text)) })
	}
	if len(verdict.Text) > server.MaxTextBytes {
		// One byte over is enough to be refused, and keeps the recording bounded.
		verdict.Text = verdict.Text[:server.MaxTextBytes+1]
	}
	return v.noted(verdict)
}

func (v *validation) attempt(target components.ID, text string) components.Attempt {
	r := &v.request
	return components.Attempt{Actor: r.Actor, Target: target, Text: text, DryRun: v.dryRun, Open: r.Action == components.ActionToggle && r.Open}
}

// inHook runs a hook that may only read. Hooks do not nest, so one that calls Can does not meet itself.
func (v *validation) inHook(hook func()) {
	if !v.s.InHook || v.s.Permission == server.MayCommand {
		callOut(v.s, server.MayRead, v.dryRun, hook)
	}
}

// noted journals a verdict, so that a replay needs none of the host's code.
func (v *validation) noted(verdict server.Verdict) server.Verdict {
	if v.s.Journal != nil && !v.dryRun {
		v.s.Journal.Verdict(verdict)
	}
	return verdict
}
