package playground

import (
	"fmt"

	"github.com/latchkey/latchkey/cmd/sim/internal/view"
	"github.com/latchkey/latchkey/replay/tooling"
)

// logOf returns what sim run prints of a tick: its steps, the server's events, the lines of the
// scenario's own clients and probes, and after its last tick, unless someone has joined, the hash.
func (p *Playground) logOf(f tooling.Frame) (log []view.Event) {
	room := func(count int) int { return max(0, min(count, maxEvents-len(log))) }
	for _, e := range f.Events[:room(len(f.Events))] {
		log = append(log, view.EventOf(e, p.names))
	}
	others := f.Lines[len(f.Events):]
	for _, line := range others[:room(len(others))] {
		log = append(log, view.EventOfLine(line))
	}
	var steps []view.Event
	for _, step := range f.Steps[:room(len(f.Steps))] {
		sentence := step.Sentence(p.names)
		if step.Say != "" {
			sentence += " (" + step.Say + ")"
		}
		steps = append(steps, view.Event{Tick: f.Tick, Event: "step", Sentence: "> " + sentence})
	}
	if f.Tick == p.runner.Scenario().Ticks && p.visitors.count == 0 {
		log = append(log, view.EventOfLine(tooling.End(f.Tick, p.world.Hash())))
	}
	return append(steps, log...)
}

// checkRecording returns a warning in the tick in which the recording fails. The game goes on.
func (p *Playground) checkRecording() (warning string) {
	if p.recorder == nil || p.recorder.Err() == nil {
		return ""
	}
	warning = fmt.Sprintf("the recording has stopped at tick %d, and keeps what came before: %v", p.world.Tick(), p.recorder.Err())
	p.recorder, p.warnings = nil, append(p.warnings, warning)
	if p.options.Warn != nil {
		p.options.Warn(warning)
	}
	return warning
}
