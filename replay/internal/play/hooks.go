package play

import (
	"slices"

	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// policies is what the steps have told the host's hooks so far.
type policies struct {
	byTarget map[world.ID]script.Step // the latest hook step for each
	vetoes   []script.Step            // the veto and allow steps, in order
}

func (r *Runner) setHook(s *script.Step) {
	if r.hooks == nil {
		r.hooks = &policies{byTarget: map[world.ID]script.Step{}}
	}
	if s.Do == script.Hook {
		r.hooks.byTarget[s.Target] = *s
	} else {
		r.hooks.vetoes = append(r.hooks.vetoes, *s)
	}
	r.world.SetHooks(r.hooks.bind())
}

// bind sets only the hooks that a step has asked for, since a recording has their verdicts.
func (p *policies) bind() (hooks world.Hooks) {
	if len(p.byTarget) > 0 {
		allows := func(a world.Attempt) bool { return !p.byTarget[a.Target].Veto }
		hooks.Toggle, hooks.OpenStorage = allows, allows
		hooks.Write = func(a world.Attempt) (string, bool) {
			if rewrite := p.byTarget[a.Target].Rewrite; rewrite != nil {
				a.Text = *rewrite
			}
			return a.Text, allows(a)
		}
	}
	if len(p.vetoes) > 0 {
		hooks.Allow = p.allow
	}
	return hooks
}

// allow follows the latest step that is about the attempt.
func (p *policies) allow(a world.Attempt) bool {
	for _, s := range slices.Backward(p.vetoes) {
		if (s.Actor == 0 || s.Actor == a.Actor) && (s.Target == 0 || s.Target == a.Target) && (s.Action == 0 || s.Action == a.Action) {
			return s.Do == script.Allow
		}
	}
	return true
}
