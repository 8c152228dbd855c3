package store

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/schema"
)

// A timer is a component whose name starts with timerPrefix and whose first
// field is a tick. So it is hashed, saved and removed like any other, and its queue is only an index.

func timerFields() []schema.Field { return []schema.Field{{Name: "at", Type: schema.Tick}} }

// TimerValue returns the value of a timer for a tick, until the next call on the store.
func (s *Store) TimerValue(at components.Tick) []byte {
	s.values.scratch = binary.AppendVarint(s.values.scratch[:0], int64(max(1, at)))
	return s.values.scratch
}

func tickOf(timer []byte) components.Tick {
	at, _ := binary.Varint(timer)
	return components.Tick(at)
}

// Timer returns the tick for which a timer is set, and whether it is.
func (s *Store) Timer(id components.ID, column Column) (components.Tick, bool) {
	data, ok := s.Value(id, column)
	return tickOf(data), ok
}

// SetTimer sets a timer, in place of any that the object or the actor has in that column.
func (s *Store) SetTimer(id components.ID, column Column, at components.Tick) {
	s.SetValue(id, column, s.TimerValue(at))
}

func (s *Store) indexTimer(id components.ID, column Column, data []byte) {
	if !strings.HasPrefix(s.Manifest.Layout(column).Name, timerPrefix) {
		return
	}
	queue := &s.values.columns[column].timers
	queue.Set(tickOf(data), id)
	queue.Prune(func(at components.Tick, id components.ID) bool {
		wanted, ok := s.Timer(id, column)
		return ok && wanted == at
	})
}

// AppendDue appends, in order, the ids whose timer in a column has run out. The
// caller must remove or reset each, since none is reported twice.
func (s *Store) AppendDue(dst []components.ID, column Column) []components.ID {
	if int(column) >= len(s.values.columns) || s.values.columns[column].timers.Len() == 0 {
		return dst
	}
	now, start, queue := s.Now(), len(dst), &s.values.columns[column].timers
	for id, due := queue.Due(now); due; id, due = queue.Due(now) {
		if at, ok := s.Timer(id, column); ok && at <= now {
			dst = append(dst, id)
		}
	}
	slices.Sort(dst[start:])
	return dst[:start+len(slices.Compact(dst[start:]))]
}

// CountTimers counts the entries of the timers' queues.
func (s *Store) CountTimers() (count int) {
	for i := range s.values.columns {
		count += s.values.columns[i].timers.Len()
	}
	return count
}
