package server

import "github.com/latchkey/latchkey/components"

// Hooks are the host's say in requests that have passed every rule. A nil one allows.
type Hooks struct {
	Toggle      func(components.Attempt) bool
	OpenStorage func(components.Attempt) bool
	Write       func(components.Attempt) (string, bool)
}

// Verdict is what came of asking a hook.
type Verdict struct {
	Allow bool
	Text  string // for a write
}
