package journal

import (
	"fmt"

	"github.com/latchkey/latchkey/replay/internal/quote"
	"github.com/latchkey/latchkey/world"
)

const rowFormat = "%6s %8s  %-15s  %s\n"

// Timeline lays out rows of text for people. Rows must come in tick order.
type Timeline struct {
	TickRate int
	shown    bool
	last     world.Tick
}

// AppendHeader appends the titles of the columns.
func (t *Timeline) AppendHeader(dst []byte) []byte {
	return fmt.Appendf(dst, rowFormat, "tick", "time", "event", "what happens")
}

// AppendLine appends the row for a line.
func (t *Timeline) AppendLine(dst []byte, l Line) []byte {
	return t.AppendRow(dst, l.Tick, l.Event, l.Sentence())
}

// AppendRow appends a row, whose tick and time are left out if the last row gave them.
func (t *Timeline) AppendRow(dst []byte, tick world.Tick, label, sentence string) []byte {
	number, seconds := "", ""
	if !t.shown || tick != t.last {
		number, seconds = fmt.Sprint(tick), fmt.Sprintf("%.2fs", float64(tick)/float64(t.TickRate))
	}
	t.shown, t.last = true, tick
	return fmt.Appendf(dst, rowFormat, number, seconds, label, quote.Terminal(sentence))
}

// AppendRemark appends a heading between rows.
func (t *Timeline) AppendRemark(dst []byte, remark string) []byte {
	t.shown = false
	return fmt.Appendf(dst, "\n  # %s\n", quote.Terminal(remark))
}
