package cluster

import (
	"fmt"
	"time"

	"github.com/latchkey/latchkey/cluster/internal/ticklog"
)

// quietCommit is the longest that ticks stay unlogged when nobody is waiting on them.
const quietCommit = 200 * time.Millisecond

// committer moves ticks into the log. One record is in flight at a time, as the
// fence requires, and the ticks that pass meanwhile gather in the next.
type committer struct {
	writer *ticklog.Writer
	open   *batch
	sent   *batch     // nil when the writer is idle
	stored chan error // what became of sent
}

func newCommitter(writer *ticklog.Writer) committer {
	return committer{writer: writer, open: &batch{urgent: true}, stored: make(chan error, 1)}
}

// commit sends the open batch to the log, if the writer is idle and it is worth a write.
func (h *host) commit() {
	b := h.open
	waitedOn := b.urgent || len(b.held) > 0 || len(b.effects) > 0
	worthIt := waitedOn || b.ticks >= maxUnconfirmed/2 || b.ticks > 0 && time.Since(b.opened) >= quietCommit
	if h.sent != nil || !worthIt {
		return
	}
	var accounts *ledger
	if b.Whole || b.Starts {
		accounts = h.ledger.clone() // encoding it would be a hitch
	}
	b.sealed = time.Now()
	h.sent, h.open = b, &batch{Record: ticklog.Record{Tick: b.Tick, Data: make([]byte, 0, min(len(b.Data), 64<<10))}}
	h.tasks.Go(func() {
		if accounts != nil {
			b.addLedger(accounts)
		}
		h.stored <- h.writer.Append(h.life, b.Record)
	})
}

// confirm lets out what was waiting for the batch that has been stored.
func (h *host) confirm(err error) error {
	if err != nil {
		return err
	}
	b := h.sent
	h.sent = nil
	h.confirmed.Store(int64(b.Tick))
	h.confirmedAt.Store(int64(time.Since(h.began)))
	h.running.Store(true)
	if h.fault.Swap(nil) != nil {
		h.log.Info("confirming again", "tick", b.Tick)
	}
	h.node.metrics.commitSeconds.Observe(time.Since(b.sealed).Seconds())
	h.node.metrics.logBytes.Add(float64(len(b.Data)))
	for _, held := range b.held {
		held.to.send(held.message)
	}
	h.commit() // first, so that the log works while the effects run
	for _, effect := range b.effects {
		effect()
	}
	return nil
}

// pause stands in for a tick. After a whole lease it ends the run, since another
// node may own the world by now, and the players should go and look.
func (h *host) pause() error {
	h.node.metrics.pausedTicks.Inc()
	if waited := time.Since(h.sent.sealed); waited > h.node.config.Lease {
		err := fmt.Errorf("the log has stored nothing for %v", waited.Round(time.Second))
		if fault := h.fault.Load(); fault != nil {
			return fmt.Errorf("%w: %w", err, *fault)
		}
		return err
	}
	return nil
}

// trouble says why the world is not confirming, from any goroutine.
func (h *host) trouble() error {
	if fault := h.fault.Load(); fault != nil {
		return *fault
	}
	if !h.running.Load() {
		return nil
	}
	// Every failure of the log is a fault, so a silence without one is the game's.
	silent := time.Since(h.began) - time.Duration(h.confirmedAt.Load())
	if silent > h.node.config.Lease+2*time.Second/time.Duration(h.tickRate) {
		return fmt.Errorf("no tick has been confirmed for %v; the game's code may be stuck", silent.Round(time.Second))
	}
	return nil
}

// stalling hears of each failed attempt on the log, from any goroutine.
func (h *host) stalling(err error) {
	if h.life.Err() != nil {
		return
	}
	h.node.metrics.logErrors.Inc()
	err = fmt.Errorf("cannot write to the log: %w", h.node.broker.Explain(err))
	if last := h.fault.Swap(&err); last == nil || (*last).Error() != err.Error() {
		h.log.Error("confirmations have stopped", "error", err)
	}
}
