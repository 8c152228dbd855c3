package cluster

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"log/slog"
	"maps"
	"os"
	"sort"
	"time"

	"github.com/latchkey/latchkey/cluster/internal/broker"
	"github.com/latchkey/latchkey/cluster/internal/ticklog"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

// Stretch names a part of a world's past. A bound that is zero is no bound.
type Stretch struct {
	NATS, Data   string // as in [Config]; a node may be running on Data or not
	World        string // may be left out if there is only one
	Since, Until time.Time
	First, Last  world.Tick
}

// History is a stretch of a world's log, copied to a temporary file. It needs
// none of the game's code, and must be used by one goroutine at a time.
type History struct {
	file        *os.File
	player      *replay.Player
	first, last world.Tick
	clockStart  world.Tick
	clock       []int64 // when each tick from clockStart on began, in Unix milliseconds
}

// TimedEvent is an event in a world's past. Its By and ByPlayer say who brought it about.
type TimedEvent struct {
	world.Event
	Time time.Time // by the clock of the node that ran the tick
}

// OpenHistory reads as much of a stretch as the retention has kept. It does not disturb the world's owner.
func OpenHistory(ctx context.Context, s Stretch) (_ *History, err error) {
	var b *broker.Broker
	switch quiet := slog.New(slog.DiscardHandler); {
	case (s.NATS == "") == (s.Data == ""):
		err = errors.New("a history needs either NATS servers or a data directory")
	case len(s.World) > maxNameBytes:
		err = checkName("world", s.World)
	case s.NATS != "":
		b, err = broker.Connect(s.NATS, quiet)
	default:
		b, err = broker.Visit(s.Data, quiet)
	}
	if err != nil {
		return nil, err
	}
	defer b.Close()
	h := &History{}
	if h.file, err = os.CreateTemp("", "latchkey-history-"); err != nil {
		return nil, err
	}
	if err := h.fetch(ctx, b, s); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	return h, nil
}

func (h *History) fetch(ctx context.Context, b *broker.Broker, s Stretch) error {
	log, from, through, err := locate(ctx, b, s)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(h.file)
	err = (&past{entries: out}).read(ctx, log, from, through, func(tick world.Tick, at time.Time) bool {
		if h.clock == nil {
			h.clockStart = tick
		}
		h.clock = append(h.clock, at.UnixMilli())
		return (s.Last == 0 || tick < s.Last) && (s.Until.IsZero() || !at.After(s.Until))
	})
	if err := cmp.Or(err, out.Flush()); err != nil {
		return err
	}
	if h.player, err = replay.NewLogPlayer(h.file); err != nil {
		return err
	}
	h.first, h.last = max(h.player.Info().First+1, s.First), h.player.Info().Last
	if s.Last != 0 {
		h.last = min(h.last, s.Last)
	}
	if !s.Since.IsZero() {
		h.first = max(h.first, h.tickAfter(s.Since.UnixMilli()-1))
	}
	if !s.Until.IsZero() {
		h.last = min(h.last, h.tickAfter(s.Until.UnixMilli())-1)
	}
	return nil
}

// locate finds the messages to read: from the snapshot before the stretch, to the end of the log.
func locate(ctx context.Context, b *broker.Broker, s Stretch) (log *ticklog.Log, from, through uint64, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var worlds []string
	err = broker.Retry(ctx, func(ctx context.Context) (err error) {
		if log, err = ticklog.Open(ctx, b, s.World); errors.Is(err, ticklog.ErrNoWorld) {
			if worlds, err = ticklog.Worlds(ctx, b); err != nil || s.World != "" || len(worlds) != 1 {
				return err
			}
			log, err = ticklog.Open(ctx, b, worlds[0])
		}
		if err != nil {
			return err
		}
		if from, err = log.Seek(ctx, func(m ticklog.Mark) bool { return m.Tick < s.First || m.Time.Before(s.Since) }); err != nil {
			return err
		}
		head, err := log.Head(ctx)
		through = head.Sequence
		return err
	})
	switch {
	case err != nil || log != nil:
	case s.World == "":
		err = fmt.Errorf("name one of the worlds %.64q", worlds)
	default:
		err = fmt.Errorf("there is no world named %.80q, only %.64q", s.World, worlds)
	}
	return log, from, through, err
}

func (h *History) tickAfter(milliseconds int64) world.Tick {
	return h.clockStart + world.Tick(sort.Search(len(h.clock), func(i int) bool { return h.clock[i] > milliseconds }))
}

// Ticks returns the first and the last tick of the stretch. If it has none, the first is the greater.
func (h *History) Ticks() (first, last world.Tick) { return h.first, h.last }

// Names returns those that the world was created with, in a new map.
func (h *History) Names() map[world.ID]string { return maps.Clone(h.player.Info().Names) }

// Events replays the stretch, checking each tick's hash, and yields its events in order. An error ends it.
func (h *History) Events(ctx context.Context) iter.Seq2[TimedEvent, error] {
	return func(yield func(TimedEvent, error) bool) {
		for tick := h.first; tick <= h.last; tick++ {
			if err := cmp.Or(ctx.Err(), h.player.Seek(tick)); err != nil {
				yield(TimedEvent{}, err)
				return
			}
			for _, e := range h.player.Events() {
				if !yield(TimedEvent{e, time.UnixMilli(h.clock[tick-h.clockStart])}, nil) {
					return
				}
			}
		}
	}
}

// Export writes the stretch as an ordinary recording, which starts with the state before its first tick.
func (h *History) Export(dst io.Writer) error {
	if h.first > h.last {
		return errors.New("the log has no tick in that stretch")
	}
	return h.player.Export(dst, h.first-1, h.last)
}

// Close removes the temporary file.
func (h *History) Close() error { return errors.Join(h.file.Close(), os.Remove(h.file.Name())) }
