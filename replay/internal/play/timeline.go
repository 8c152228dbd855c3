package play

import (
	"fmt"

	"github.com/latchkey/latchkey/replay/internal/journal"
	"github.com/latchkey/latchkey/replay/internal/quote"
	"github.com/latchkey/latchkey/replay/internal/script"
)

// maxArrivals is the most objects whose coming into view, or leaving it, is told one by one.
const maxArrivals = 12

// AppendTimeline appends the run as people read it: each tick's steps, then what came of them.
func (r *Result) AppendTimeline(dst []byte) []byte {
	s := r.Scenario
	title := s.File
	if s.Name != "" {
		title = s.Name + " (" + s.File + ")"
	}
	t := journal.Timeline{TickRate: s.Config.Rate()}
	dst = t.AppendHeader(append(dst, quote.Terminal(title)+"\n\n"...))
	for steps, lines := s.Steps, r.Lines; len(lines) > 0; {
		for ; len(steps) > 0 && steps[0].Tick <= lines[0].Tick; steps = steps[1:] {
			dst = r.appendStep(dst, &t, &steps[0])
		}
		length, objects := sighting(lines)
		if objects > maxArrivals {
			dst = t.AppendRow(dst, lines[0].Tick, lines[0].Event, crowd(lines[0], objects))
		} else {
			for _, l := range lines[:length] {
				dst = t.AppendLine(dst, l)
			}
		}
		lines = lines[length:]
	}
	return append(dst, "\n"+r.verdict()+"\n"...)
}

func (r *Result) appendStep(dst []byte, t *journal.Timeline, s *script.Step) []byte {
	if s.Say != "" {
		dst = t.AppendRemark(dst, s.Say)
	}
	if s.Do == script.Probe {
		return dst // its state line says it all
	}
	return t.AppendRow(dst, s.Tick, "> "+string(s.Do), s.Sentence(r.Scenario.Names))
}

// sighting measures the leading lines in which objects enter one client's view,
// or leave it. Any other line is a sighting of length 1 and no objects.
func sighting(lines []journal.Line) (length, objects int) {
	first := lines[0]
	if first.Event != "appeared" && first.Event != "vanished" {
		return 1, 0
	}
	client, _ := first.Get("client")
	for _, l := range lines {
		who, _ := l.Get("client")
		immediate, _ := l.Get("immediate")
		if l.Tick != first.Tick || who != client || l.Event != first.Event && (immediate != "true" || l.Event == "appeared") {
			break
		}
		if length++; l.Event == first.Event {
			objects++
		}
	}
	return length, objects
}

func crowd(first journal.Line, objects int) string {
	client, _ := first.Get("client")
	if first.Event == "vanished" {
		return fmt.Sprintf("[%s's client] %d objects are gone from view", client, objects)
	}
	return fmt.Sprintf("[%s's client] %d objects come into view", client, objects)
}

func (r *Result) verdict() string {
	switch checks := len(r.Scenario.Expect) + len(r.Scenario.Never); {
	case len(r.Failures) > 0:
		return fmt.Sprintf("FAIL: %d of %d checks", len(r.Failures), checks)
	case checks == 0:
		return "ok: no checks"
	case checks == 1:
		return "ok: 1 check passed"
	default:
		return fmt.Sprintf("ok: %d checks passed", checks)
	}
}
