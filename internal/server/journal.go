package server

import "github.com/latchkey/latchkey/components"

// Journal hears everything that changes a world, which is enough to repeat it.
// It must not keep or change what it is given.
type Journal interface {
	// Command follows each command that applied or was denied. Bad input is left out.
	Command(*Command)
	// Begin comes at the start of Step, with all that was queued.
	Begin(*Inputs)
	// Verdict follows each point at which a hook has a say, whether or not one is installed.
	Verdict(Verdict)
	// End comes when Step is complete.
	End([]components.Event)
	// Effect is Command for one given within a call.
	Effect(*Command)
	// Call follows a call that had effects, which are those since the last, or that refused.
	Call(Site, components.Reason)
}
