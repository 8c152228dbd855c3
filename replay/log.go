package replay

import (
	"errors"
	"io"
	"maps"

	"github.com/latchkey/latchkey/replay/internal/blocks"
	"github.com/latchkey/latchkey/world"
)

// LogEntry is a piece of a log. A log is the Data of consecutive entries, each
// of them whole, end to end. It may start at any entry, and can be played from its first complete keyframe.
type LogEntry struct {
	Tick world.Tick // the last one completed
	Data []byte     // valid until the call that it is given to returns

	// Once an entry that ends a keyframe is safely stored, all before the
	// latest entry that starts one may be dropped. One entry may do both.
	StartsKeyframe, EndsKeyframe bool
}

// RecordLog is [Record] for a host that keeps an append-only log and trims it.
// It calls add with the world as it is, and then at the end of each Step with
// that tick and the commands that came before it. An error from add stops the recorder.
//
// [Recorder.Flush] and [Recorder.Close] add an entry for whatever has been given
// since the last Step. FlushTicks is ignored, and names are written again with each keyframe.
// A world that comes from [ResumeLog] may go on in the same log, if it is recorded before anything changes it.
func RecordLog(w *world.World, options Options, add func(LogEntry) error) (*Recorder, error) {
	if _, err := stateToSave(w, "start a recording"); err != nil {
		return nil, err
	}
	if add == nil {
		return nil, errors.New("the function that adds an entry is nil")
	}
	log := &logBuffer{add: add, names: map[world.ID]string{}}
	log.entry = LogEntry{Tick: w.Tick(), StartsKeyframe: true, EndsKeyframe: true}
	options.FlushTicks = 1
	return record(log, log, w, options)
}

// ResumeLog is [Resume] for a log. It returns the world at the end of the last entry, and what describes the log.
func ResumeLog(log io.ReaderAt) (*world.World, Info, error) { return resume(log, blocks.Log) }

// NewLogPlayer is [NewPlayer] for a log. A log has no end, so it is never cut short.
func NewLogPlayer(log io.ReaderAt) (*Player, error) { return newPlayer(log, blocks.Log) }

// logBuffer is the writer under a log's recorder. Each flush makes an entry.
type logBuffer struct {
	add   func(LogEntry) error
	entry LogEntry
	names map[world.ID]string // all that have been written
}

// describe comes before the flush at the end of a tick.
func (l *logBuffer) describe(r *Recorder, starts, ends bool) {
	l.entry.Tick, l.entry.StartsKeyframe, l.entry.EndsKeyframe = r.state.Tick, starts, ends
	if starts {
		maps.Copy(l.names, r.names)
		maps.Copy(r.names, l.names)
	}
}

func (l *logBuffer) Write(data []byte) (int, error) {
	l.entry.Data = append(l.entry.Data, data...)
	return len(data), nil
}

func (l *logBuffer) Flush() error {
	if len(l.entry.Data) == 0 {
		return nil
	}
	err := l.add(l.entry)
	l.entry.StartsKeyframe, l.entry.EndsKeyframe = false, false
	if l.entry.Data = l.entry.Data[:0]; cap(l.entry.Data) > blocks.MaxBody {
		l.entry.Data = nil // it held a whole state
	}
	return err
}
