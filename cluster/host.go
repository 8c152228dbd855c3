package cluster

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/latchkey/latchkey/cluster/internal/broker"
	"github.com/latchkey/latchkey/cluster/internal/ticklog"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

const (
	// maxUnconfirmed is how many ticks a world runs ahead of its log before it pauses.
	maxUnconfirmed = 64
	// maxCatchUp is how many ticks a late world makes up for. Beyond that it loses the time.
	maxCatchUp = 5
)

var errLeaseLost = errors.New("another node holds the lease")

// host is one run of one world, from its fence to its end.
type host struct {
	node  *Node
	name  string
	log   *slog.Logger
	began time.Time

	life     context.Context // ends the run at once
	abort    context.CancelCauseFunc
	wanted   context.Context // ends it in good order
	handOver context.CancelFunc
	done     chan struct{}
	tasks    sync.WaitGroup
	inbox    chan func() // for the start of the next tick

	running     atomic.Bool
	tickRate    int // set before running
	confirmed   atomic.Int64
	confirmedAt atomic.Int64 // as a time.Duration since began
	playerCount atomic.Int64
	fault       atomic.Pointer[error] // why it is not confirming

	// The rest belongs to the world's goroutine.
	world    *world.World
	stepped  world.Tick // the last one that the node itself ran
	game     Game
	options  replay.Options
	recorder *replay.Recorder
	ledger   *ledger
	// What a handover may choose between: the steps since the last snapshot, and a new one.
	replayCost, snapshotCost time.Duration
	committer
	players
	couriers map[string]bool // the worlds to which travellers are on their way
}

func (n *Node) startHost(name string, last *host) *host {
	h := &host{
		node: n, name: name, log: n.log.With("world", name), began: time.Now(),
		done: make(chan struct{}), inbox: make(chan func(), 256), couriers: map[string]bool{},
	}
	n.metrics.starts.Inc()
	if last != nil {
		h.fault.Store(last.fault.Load())
	}
	h.life, h.abort = context.WithCancelCause(context.Background())
	h.wanted, h.handOver = context.WithCancel(n.life)
	go func() {
		defer close(h.done)
		err := h.run()
		h.running.Store(false)
		h.abort(err)
		h.handOver()
		h.tasks.Wait()
		h.reportEnd(context.Cause(h.life))
	}()
	return h
}

func (h *host) reportEnd(err error) {
	log := h.log.With("confirmed", h.confirmed.Load())
	switch {
	case errors.Is(err, context.Canceled):
		log.Info("world stopped")
	case errors.Is(err, ticklog.ErrFenced) || errors.Is(err, errLeaseLost):
		log.Warn("world stopped", "error", err)
	default:
		h.fault.Store(&err)
		log.Error("world stopped", "error", err)
	}
}

func (h *host) ended() bool {
	select {
	case <-h.done:
		return true
	default:
		return false
	}
}

// post has f called at the start of a tick, unless ctx or the run ends first.
func (h *host) post(ctx context.Context, f func()) {
	select {
	case h.inbox <- f:
	case <-ctx.Done():
	case <-h.life.Done():
	}
}

func (h *host) run() (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v", p)
			h.log.Error("panic", "stack", string(debug.Stack()))
		}
	}()
	impatient := context.AfterFunc(h.wanted, func() { h.abort(nil) }) // until it ticks, there is nothing to hand over
	if err := h.takeOver(); err != nil || !impatient() {
		return err
	}
	arrivals, err := h.node.broker.Conn().Subscribe(travelSubject(h.name), h.receiveTravellers)
	if err != nil {
		return err
	}
	defer func() { _ = arrivals.Unsubscribe() }() // it fails only if the connection is closed

	period, due := time.Second/time.Duration(h.tickRate), time.Now()
	timer := time.NewTimer(0)
	defer timer.Stop()
	for err == nil {
		select {
		case <-h.life.Done():
			return nil
		case <-h.wanted.Done():
			return h.finish()
		case err = <-h.stored:
			err = h.confirm(err)
		case <-timer.C:
			err = h.tick()
			if due = due.Add(period); time.Since(due) > maxCatchUp*period {
				due = time.Now()
			}
			timer.Reset(time.Until(due))
		}
	}
	return err
}

// takeOver fences the log, rebuilds the world from it and sets the game up.
func (h *host) takeOver() error {
	var log *ticklog.Log
	err := broker.Retry(h.life, func(ctx context.Context) (err error) {
		if log, err = ticklog.Open(ctx, h.node.broker, h.name); err != nil {
			h.stalling(err)
		}
		return err
	})
	if err != nil {
		return err
	}
	h.tasks.Go(func() { h.trim(log) }) // first, since it may be what makes room for the fence
	writer, err := log.Fence(h.life, h.stalling)
	if err != nil {
		return err
	}
	if err := h.restore(log, writer.Mark()); err != nil {
		return fmt.Errorf("rebuilding the world from its log: %w", err)
	}
	h.log.Info("world resumed", "tick", h.world.Tick(), "hash", fmt.Sprintf("%016x", h.world.Hash()))
	h.confirmed.Store(int64(h.world.Tick()))
	h.committer = newCommitter(writer)
	if err := h.record(); err != nil {
		return err
	}
	h.expectPlayers()
	if h.game, err = h.node.config.Setup(&World{h.world, h}); err != nil {
		return fmt.Errorf("setting the world up: %w", err)
	}
	h.tickRate = h.world.TickRate()
	h.game.Linger = cmp.Or(h.game.Linger, 30*time.Second)
	return nil
}

func (h *host) restore(log *ticklog.Log, fence ticklog.Mark) error {
	if fence.Base == 0 {
		return errors.New("it holds no snapshot")
	}
	var entries bytes.Buffer
	past := past{entries: &entries, ledger: newLedger()}
	if err := past.read(h.life, log, fence.Base, fence.Sequence, nil); err != nil {
		return err
	}
	w, info, err := replay.ResumeLog(bytes.NewReader(entries.Bytes()))
	if err != nil {
		return err
	}
	h.world, h.stepped = w, w.Tick()
	ticks := h.node.config.SnapshotInterval.Seconds() * float64(h.world.TickRate())
	h.ledger, h.options = past.ledger, replay.Options{Title: h.name, Names: info.Names, KeyframeTicks: max(1, int(ticks))}
	return nil
}

// record starts the world's entries, the first of which is a whole snapshot.
func (h *host) record() (err error) {
	began := time.Now()
	h.recorder, err = replay.RecordLog(h.world, h.options, func(e replay.LogEntry) error {
		if e.EndsKeyframe {
			h.replayCost = 0
		}
		return h.open.addEntry(e)
	})
	h.snapshotCost = time.Since(began)
	return err
}

// tick is one turn of the game's loop. Everything that changes the world happens
// in here, and all of it goes into the same record as the packets that tell of it.
func (h *host) tick() error {
	if h.world.Tick()-world.Tick(h.confirmed.Load()) >= maxUnconfirmed {
		return h.pause()
	}
	began := time.Now()
	for range len(h.inbox) {
		(<-h.inbox)()
	}
	h.receivePackets()
	events := h.world.Step()
	h.replayCost += time.Since(began)
	h.open.addClock(h.world.Tick(), began)
	if h.game.Tick != nil {
		h.game.Tick(events)
	}
	if h.stepped++; h.world.Tick() != h.stepped {
		return errors.New("the game has called Step, or recovered from a panic in it; only the node may step a world")
	}
	h.reviewPlayers(events)
	h.disconnectDismissed()
	if err := h.recorder.Flush(); err != nil {
		return err
	}
	h.dispatchTravellers()
	h.holdPackets()
	h.commit()
	h.node.metrics.tickSeconds.Observe(time.Since(began).Seconds())
	return nil
}

// handoverTimeout leaves half of the two seconds to the next owner.
const handoverTimeout = time.Second

// finish confirms what it can. It ends the log with a snapshot if the next owner would take longer to replay without one.
func (h *host) finish() error {
	err := h.recorder.Close()
	if err == nil && h.replayCost > h.snapshotCost {
		err = h.record()
	}
	if err != nil {
		return err
	}
	h.open.urgent = true
	h.commit()
	for deadline := time.After(handoverTimeout); h.sent != nil; {
		select {
		case err := <-h.stored:
			if err = h.confirm(err); err != nil {
				return err
			}
		case <-deadline:
			return nil
		}
	}
	h.log.Info("world handed over", "tick", h.world.Tick(), "hash", fmt.Sprintf("%016x", h.world.Hash()))
	return nil
}

// trim holds the log to the retention.
func (h *host) trim(log *ticklog.Log) {
	config := &h.node.config
	for more := true; more; more = broker.Sleep(h.life, max(config.SnapshotInterval, time.Second)) {
		ctx, cancel := context.WithTimeout(h.life, patience)
		if err := log.Trim(ctx, time.Now().Add(-config.Retention)); err != nil && h.life.Err() == nil {
			h.log.Warn("the log was not trimmed", "error", err)
		}
		cancel()
	}
}
