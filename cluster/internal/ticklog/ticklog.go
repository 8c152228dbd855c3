// Package ticklog keeps a world's log in a JetStream stream of its own.
//
// The log is a run of records, each of which is there whole or not at all. Every
// write names the message that it follows, so a writer whose place has been
// taken can never write again: that is the fence. Every message also names its
// base, the record from which the world can be rebuilt up to it, so recovery,
// seeking and trimming need no index.
package ticklog

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/latchkey/latchkey/cluster/internal/broker"
	"github.com/latchkey/latchkey/world"
)

// ErrNoWorld is the error for a world that was never created.
var ErrNoWorld = errors.New("there is no such world")

// Log is one world's stream. It is safe for concurrent use.
type Log struct {
	broker  *broker.Broker
	stream  jetstream.Stream
	subject string
}

const subjectPrefix = "latchkey.log."

func names(worldName string) (stream, subject string) {
	token := broker.Token(worldName)
	return "latchkey-" + token, subjectPrefix + token
}

// Open finds a world's log.
func Open(ctx context.Context, b *broker.Broker, worldName string) (*Log, error) {
	name, subject := names(worldName)
	stream, err := b.Stream(ctx, name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		err = ErrNoWorld
	}
	if err != nil {
		return nil, err
	}
	return &Log{b, stream, subject}, nil
}

// Create is [Open], and makes an empty log if there is none.
func Create(ctx context.Context, b *broker.Broker, worldName string) (*Log, error) {
	if l, err := Open(ctx, b, worldName); !errors.Is(err, ErrNoWorld) {
		return l, err
	}
	replicas, err := b.Replicas()
	if err != nil {
		return nil, err
	}
	name, subject := names(worldName)
	stream, err := b.CreateStream(ctx, jetstream.StreamConfig{
		Name: name, Description: worldName, Subjects: []string{subject}, Replicas: replicas, Storage: jetstream.FileStorage,
		Discard: jetstream.DiscardNew, Duplicates: 10 * time.Second,
	})
	if err != nil {
		return nil, err
	}
	return &Log{b, stream, subject}, nil
}

// Worlds returns the names of the worlds that have a log, in order.
func Worlds(ctx context.Context, b *broker.Broker) (worlds []string, err error) {
	streams := b.ListStreams(ctx, jetstream.WithStreamListSubject(subjectPrefix+"*"))
	for stream := range streams.Info() {
		worlds = append(worlds, stream.Config.Description)
	}
	slices.Sort(worlds)
	return worlds, streams.Err()
}

// Mark describes the log as it was once a message had been stored.
type Mark struct {
	Sequence uint64     // of the message; zero for an empty log
	Base     uint64     // where the latest whole snapshot starts; zero if there is none yet
	Tick     world.Tick // the last in a whole record
	Time     time.Time  // by the server's clock
}

// message is a part of a record. Its body is a version, the flags, three varints and the data.
type message struct {
	Mark
	id          string
	previous    uint64 // the sequence before this one, by which a reader notices a gap
	first, last bool   // part of its record
	data        []byte
}

const (
	version   = 1
	flagFirst = 1 << 0
	flagLast  = 1 << 1
	// partBytes is far below a server's limit of 1 MiB, so that a slow link still answers within an attempt.
	partBytes = 256 << 10
)

func (m *message) encode() []byte {
	body := append(make([]byte, 0, 32+len(m.data)), version, 0)
	if m.first {
		body[1] |= flagFirst
	}
	if m.last {
		body[1] |= flagLast
	}
	for _, n := range []uint64{m.previous, m.Base, uint64(m.Tick)} {
		body = binary.AppendUvarint(body, n)
	}
	return append(body, m.data...)
}

func decode(sequence uint64, stored time.Time, header nats.Header, body []byte) (message, error) {
	if len(body) < 2 || body[0] != version {
		return message{}, fmt.Errorf("message %d of the log is not in version %d of its format", sequence, version)
	}
	m := message{id: header.Get(jetstream.MsgIDHeader), first: body[1]&flagFirst != 0, last: body[1]&flagLast != 0, data: body[2:]}
	var tick uint64
	for _, field := range []*uint64{&m.previous, &m.Base, &tick} {
		var size int
		if *field, size = binary.Uvarint(m.data); size <= 0 {
			return message{}, fmt.Errorf("message %d of the log is damaged", sequence)
		}
		m.data = m.data[size:]
	}
	m.Sequence, m.Time, m.Tick = sequence, stored, world.Tick(tick)
	return m, nil
}

func fetched(raw *jetstream.RawStreamMsg, err error) (message, error) {
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return message{}, nil
	} else if err != nil {
		return message{}, err
	}
	return decode(raw.Sequence, raw.Time, raw.Header, raw.Data)
}

// head and from ask the stream's leader, since the stream allows no direct reads.
func (l *Log) head(ctx context.Context) (message, error) {
	return fetched(l.stream.GetLastMsgForSubject(ctx, l.subject))
}

func (l *Log) from(ctx context.Context, sequence uint64) (message, error) {
	return fetched(l.stream.GetMsg(ctx, sequence, jetstream.WithGetMsgSubject(l.subject)))
}

// Head returns the end of the log.
func (l *Log) Head(ctx context.Context) (Mark, error) {
	m, err := l.head(ctx)
	return m.Mark, err
}

// Seek returns where to start reading to have the world as of the last message
// for which early is true, or else as of the oldest that is kept. Once early is false it must stay so.
func (l *Log) Seek(ctx context.Context, early func(Mark) bool) (uint64, error) {
	oldest, err := l.from(ctx, 1)
	if err != nil {
		return 0, err
	}
	head, err := l.head(ctx)
	if err != nil {
		return 0, err
	}
	start := oldest.previous + 1
	for low, high := oldest.Sequence, head.Sequence; low > 0 && low <= high; {
		middle := low + (high-low)/2
		m, err := l.from(ctx, middle)
		if err != nil {
			return 0, err
		}
		if early(m.Mark) {
			start, low = max(start, m.Base), middle+1
		} else {
			high = middle - 1
		}
	}
	return start, nil
}

// Trim drops what is not needed to replay from a moment on. The last message always stays, and with it the fence.
func (l *Log) Trim(ctx context.Context, keepFrom time.Time) error {
	start, err := l.Seek(ctx, func(m Mark) bool { return m.Time.Before(keepFrom) })
	if err != nil || start <= 1 { // to the server, a purge with no bound is a purge of everything
		return err
	}
	return l.stream.Purge(ctx, jetstream.WithPurgeSequence(start))
}

// Read passes on each whole record among the messages from one sequence
// through another. A record is valid during the call only. Once a whole snapshot
// has been passed on, visit can end the reading by returning false.
func (l *Log) Read(ctx context.Context, from, through uint64, visit func(record []byte) bool) error {
	r := reader{log: l, from: from, last: from - 1}
	for failures := 0; r.last < through; {
		before := r.last
		stopped, err := r.pull(ctx, through, visit)
		if stopped {
			return err
		}
		if failures++; r.last > before {
			failures = 0
		}
		if err != nil && (failures == 10 || !broker.Sleep(ctx, 100*time.Millisecond)) {
			return errors.Join(fmt.Errorf("reading the log after message %d: %w", r.last, err), ctx.Err())
		}
	}
	return nil
}

type reader struct {
	log        *Log
	from, last uint64
	record     []byte
}

// pull reads with one consumer, for as long as its server answers. Another may go on unless it has stopped.
func (r *reader) pull(ctx context.Context, through uint64, visit func([]byte) bool) (stopped bool, err error) {
	attempt, cancel := context.WithTimeout(ctx, broker.Attempt)
	defer cancel()
	consumer, err := r.log.stream.CreateConsumer(attempt, jetstream.ConsumerConfig{
		DeliverPolicy: jetstream.DeliverByStartSequencePolicy, OptStartSeq: r.last + 1,
		AckPolicy: jetstream.AckNonePolicy, MemoryStorage: true, Replicas: 1, InactiveThreshold: 10 * time.Second,
	})
	if err != nil {
		return false, err
	}
	messages, err := consumer.Messages(jetstream.PullMaxMessagesWithBytesLimit(2000, 8<<20))
	if err != nil {
		return false, err
	}
	defer messages.Stop()
	for delivered := uint64(1); r.last < through && ctx.Err() == nil; delivered++ {
		raw, err := messages.Next(jetstream.NextMaxWait(broker.Attempt))
		if err != nil {
			return false, err
		}
		meta, err := raw.Metadata()
		if err != nil || meta.Sequence.Consumer != delivered {
			return false, errors.Join(errors.New("a message was lost on the way"), err)
		}
		m, err := decode(meta.Sequence.Stream, meta.Timestamp, nil, raw.Data())
		if err != nil {
			return true, err
		}
		if m.previous != r.last {
			return true, fmt.Errorf("the log lacks messages %d to %d, which were trimmed or deleted", r.last+1, m.previous)
		}
		if m.first {
			r.record = r.record[:0] // with any parts of a record that a dead writer began
		}
		r.last, r.record = m.Sequence, append(r.record, m.data...)
		if m.last && !visit(r.record) && m.Base >= r.from {
			return true, nil
		}
	}
	return true, ctx.Err()
}
