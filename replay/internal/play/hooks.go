package play

import (
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// policies is what the steps have told the host's hooks so far.
type policies struct {
	byTarget map[world.ID]script.Step // the latest hook step for each
	rulings  map[scope]ruling         // the latest veto or allow step for each
	ruled    int                      // how many of those steps there have been
}

// scope is the requests that a step is about. A field that is zero stands for any.
type scope struct {
	actor, target world.ID
	action        world.Action
}

type ruling struct {
	number int
	veto   bool
}

func (r *Runner) setHook(s *script.Step) {
	if r.hooks == nil {
		r.hooks = &policies{byTarget: map[world.ID]script.Step{}, rulings: map[scope]ruling{}}
	}
	if s.Do == script.Hook {
		r.hooks.byTarget[s.Target] = *s
	} else {
		r.hooks.ruled++
		r.hooks.rulings[scope{s.Actor, s.Target, s.Action}] = ruling{r.hooks.ruled, s.Do == script.Veto}
	}
	r.world.SetHooks(r.hooks.bind())
}

// move makes what has been said of one target hold for another, of which nothing has.
func (p *policies) move(from, to world.ID) {
	if s, ok := p.byTarget[from]; ok {
		p.byTarget[to] = s
	}
	for about, said := range p.rulings {
		if about.target == from {
			p.rulings[scope{about.actor, to, about.action}] = said
		}
	}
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
	if p.ruled > 0 {
		hooks.Allow = p.allow
	}
	return hooks
}

// allow follows the latest step that is about the attempt.
func (p *policies) allow(a world.Attempt) bool {
	var latest ruling
	for _, actor := range [...]world.ID{0, a.Actor} {
		for _, target := range [...]world.ID{0, a.Target} {
			for _, action := range [...]world.Action{0, a.Action} {
				if found := p.rulings[scope{actor, target, action}]; found.number > latest.number {
					latest = found
				}
			}
		}
	}
	return !latest.veto
}
