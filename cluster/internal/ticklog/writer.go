package ticklog

import (
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/latchkey/latchkey/cluster/internal/broker"
	"github.com/latchkey/latchkey/world"
)

// ErrFenced is the error for a writer that another has followed.
var ErrFenced = errors.New("another writer has fenced the log")

// Record is what is written at once.
type Record struct {
	Data []byte
	Tick world.Tick // the last that it holds
	// A snapshot may be spread over several records. Completes refers to an earlier
	// one's snapshot, and Whole to one that is all here. Starts is for one that is left unfinished.
	Completes, Whole, Starts bool
}

// Writer appends to a log, one record at a time.
type Writer struct {
	log      *Log
	mark     Mark
	id       string
	started  uint64      // where the unfinished snapshot starts
	Stalling func(error) // if set, hears why each attempt failed
}

// After returns a writer that succeeds only if the log still ends at a mark.
func (l *Log) After(mark Mark) *Writer { return &Writer{log: l, mark: mark, id: rand.Text()[:12]} }

// Fence shuts out every earlier writer, by writing an empty record. Read only
// after it: until then, the last owner may still add to the log.
func (l *Log) Fence(ctx context.Context, stalling func(error)) (*Writer, error) {
	for {
		var head Mark
		err := broker.Retry(ctx, func(ctx context.Context) (err error) {
			if head, err = l.Head(ctx); err != nil {
				stalling(err)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		w := l.After(head)
		w.Stalling = stalling
		if err := w.Append(ctx, Record{Tick: head.Tick}); !errors.Is(err, ErrFenced) {
			return w, err
		}
	}
}

// Seed gives a world's log its first record, a whole snapshot, unless it has one, and reports whether it did.
func Seed(ctx context.Context, b *broker.Broker, worldName string, first Record) (seeded bool, err error) {
	var unfinished uint64 // the last part that has been seen of another's record
	var since time.Time
	err = broker.Retry(ctx, func(attempt context.Context) error {
		log, err := Create(attempt, b, worldName)
		if err != nil {
			return err
		}
		head, err := log.Head(attempt)
		if err != nil || head.Base != 0 {
			return err
		}
		// Writers that cut each other short could go on for ever, so only one that has stopped is followed.
		if head.Sequence != unfinished {
			unfinished, since = head.Sequence, time.Now()
		}
		if time.Since(since) < broker.Attempt {
			return errors.New("another node is still writing its first snapshot")
		}
		err = log.After(head).Append(ctx, first)
		seeded = err == nil
		return err
	})
	return seeded, err
}

// Mark returns the end of what has been written.
func (w *Writer) Mark() Mark { return w.mark }

// Append returns once a record is stored. It tries for as long as ctx lasts,
// unless it is fenced. After an error the writer is of no more use.
func (w *Writer) Append(ctx context.Context, r Record) error {
	start, end := w.mark.Sequence+1, Mark{Base: w.mark.Base, Tick: r.Tick}
	switch {
	case r.Whole:
		end.Base = start
	case r.Completes:
		end.Base = w.started
	}
	if r.Starts {
		w.started = start
	}
	for rest, first := r.Data, true; first || len(rest) > 0; first = false {
		size := min(len(rest), partBytes)
		m := message{Mark: w.mark, previous: w.mark.Sequence, first: first, last: size == len(rest), data: rest[:size]}
		if rest = rest[size:]; m.last {
			m.Mark = end
		}
		if err := w.publish(ctx, &m); err != nil {
			return err
		}
		w.mark = m.Mark
	}
	return nil
}

func (w *Writer) publish(ctx context.Context, m *message) error {
	m.id = w.id + strconv.FormatUint(m.previous, 36)
	body, fenced := m.encode(), false
	err := broker.Retry(ctx, func(ctx context.Context) (err error) {
		m.Sequence, err = w.try(ctx, m, body)
		// A replicated stream may acknowledge a write a moment before it stops counting it as in flight.
		for wait := time.Millisecond / 4; conflict(err) && wait < time.Second/4 && broker.Sleep(ctx, wait); wait *= 2 {
			m.Sequence, err = w.try(ctx, m, body)
		}
		if fenced = errors.Is(err, ErrFenced); fenced {
			return nil
		}
		if err != nil && w.Stalling != nil {
			w.Stalling(err)
		}
		return err
	})
	if fenced {
		return ErrFenced
	}
	return err
}

func (w *Writer) try(ctx context.Context, m *message, body []byte) (sequence uint64, err error) {
	ack, err := w.log.broker.Publish(ctx, w.log.subject, body,
		jetstream.WithMsgID(m.id), jetstream.WithExpectLastSequencePerSubject(m.previous), jetstream.WithRetryAttempts(0))
	switch {
	case err == nil && !ack.Duplicate:
		return ack.Sequence, nil
	case err == nil:
		err = errors.New("an earlier attempt is still being stored")
	case !conflict(err):
		return 0, err
	}
	// What is in the way may be an earlier attempt whose answer was lost.
	switch head, headErr := w.log.head(ctx); {
	case headErr != nil:
		return 0, headErr
	case head.id == m.id:
		return head.Sequence, nil
	case head.Sequence != m.previous:
		return 0, ErrFenced
	}
	return 0, err
}

func conflict(err error) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && (refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence ||
		refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequenceConstant)
}
