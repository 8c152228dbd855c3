package play

import (
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// policies holds the latest hook step for each target.
type policies map[world.ID]script.Step

func (r *Runner) setHook(s *script.Step) {
	if r.hooks == nil {
		r.hooks = policies{}
		r.world.SetHooks(r.hooks.bind())
	}
	r.hooks[s.Target] = *s
}

func (p policies) bind() world.Hooks {
	allows := func(a world.Attempt) bool { return !p[a.Target].Veto }
	return world.Hooks{Toggle: allows, OpenStorage: allows, Write: func(a world.Attempt) (string, bool) {
		return given(p[a.Target].Rewrite, a.Text), allows(a)
	}}
}
