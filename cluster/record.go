package cluster

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/latchkey/latchkey/cluster/internal/ticklog"
	"github.com/latchkey/latchkey/replay"
	"github.com/latchkey/latchkey/world"
)

// item is the first byte of each item in a record. A length and that many bytes follow.
type item byte

const (
	itemEntry  item = iota + 1 // a replay.LogEntry
	itemClock                  // a tick, and when it began in Unix milliseconds, as varints
	itemNote                   // a change to the ledger, in JSON
	itemLedger                 // all of the ledger, in JSON; it ends each record in which a snapshot starts
)

// batch is a record in the making, and what waits for it to be stored.
type batch struct {
	ticklog.Record
	ticks          int
	opened, sealed time.Time
	urgent         bool

	packets []byte // that held points into
	held    []heldMessage
	effects []func()
}

type heldMessage struct {
	to *client
	message
}

func (b *batch) add(kind item, data []byte) {
	b.Data = append(binary.AppendUvarint(append(b.Data, byte(kind)), uint64(len(data))), data...)
}

func (b *batch) addEntry(e replay.LogEntry) error {
	b.add(itemEntry, e.Data)
	b.Tick, b.Starts = e.Tick, b.Starts || e.StartsKeyframe
	if e.EndsKeyframe && b.Starts {
		b.Whole, b.Starts = true, false
	} else if e.EndsKeyframe {
		b.Completes = true
	}
	return nil
}

func (b *batch) addClock(tick world.Tick, now time.Time) {
	if b.ticks++; b.ticks == 1 {
		b.opened = now
	}
	var buf [2 * binary.MaxVarintLen64]byte
	b.add(itemClock, binary.AppendVarint(binary.AppendVarint(buf[:0], int64(tick)), now.UnixMilli()))
}

func (b *batch) addLedger(l *ledger) { b.add(itemLedger, mustJSON(l)) }

// mustJSON encodes this package's own plain data, which cannot fail.
func mustJSON(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// past takes a log's records apart.
type past struct {
	entries io.Writer
	ledger  *ledger // nil if it is not wanted
}

// read goes through a stretch of a log. If clock is set it hears of each tick, and can end the stretch with the tick's record.
func (p *past) read(ctx context.Context, log *ticklog.Log, from, through uint64, clock func(world.Tick, time.Time) (more bool)) error {
	var failure error
	err := log.Read(ctx, from, through, func(record []byte) bool {
		more := true
		for len(record) > 0 && failure == nil {
			size, n := binary.Uvarint(record[1:])
			if n <= 0 || size > uint64(len(record)-1-n) {
				failure = errors.New("a record of the log is damaged")
				break
			}
			kind, data := item(record[0]), record[1+n:][:size]
			record = record[1+n+len(data):]
			if kind != itemClock {
				failure = p.take(kind, data)
			} else if tick, n := binary.Varint(data); clock != nil && n > 0 {
				milliseconds, _ := binary.Varint(data[n:])
				more = clock(world.Tick(tick), time.UnixMilli(milliseconds))
			}
		}
		return more && failure == nil
	})
	return errors.Join(err, failure)
}

func (p *past) take(kind item, data []byte) (err error) {
	switch {
	case kind == itemEntry:
		_, err = p.entries.Write(data)
	case kind != itemNote && kind != itemLedger:
		err = fmt.Errorf("the log has an item of kind %d, which a newer version wrote", kind)
	case p.ledger == nil:
	case kind == itemLedger:
		p.ledger = newLedger()
		err = json.Unmarshal(data, p.ledger)
	default:
		var n note
		if err = json.Unmarshal(data, &n); err == nil {
			p.ledger.apply(n)
		}
	}
	return err
}
