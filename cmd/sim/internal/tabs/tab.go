package tabs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/coder/websocket"
)

// maxReason is the most that a close frame can say.
const maxReason = 123

// ErrStalled is what [Tab.Read] returns once a tab has been dropped for not keeping up.
var ErrStalled = errors.New("the tab has stalled")

// Message is a packet, or else JSON.
type Message struct {
	Binary bool
	Data   []byte
}

// Tab is one WebSocket. One goroutine may read it, and any may send.
type Tab struct {
	Query url.Values // of the socket's address

	conn    *websocket.Conn
	limits  Limits
	ctx     context.Context
	drop    context.CancelCauseFunc
	backlog chan Message
	verdict chan error // why the tab is being dismissed
	paidTo  time.Time  // when the messages read so far would have been within the rate
}

func newTab(ctx context.Context, conn *websocket.Conn, limits Limits) *Tab {
	conn.SetReadLimit(limits.MessageBytes)
	t := &Tab{conn: conn, limits: limits, backlog: make(chan Message, limits.Backlog), verdict: make(chan error, 1)}
	t.ctx, t.drop = context.WithCancelCause(ctx)
	return t
}

// Read waits for a message. It fails once the tab has gone or broken a limit, or the server stops.
func (t *Tab) Read() (Message, error) {
	kind, data, err := t.conn.Read(t.ctx)
	if cause := context.Cause(t.ctx); cause != nil {
		return Message{}, cause
	}
	if err != nil {
		return Message{}, err
	}
	now, cost := time.Now(), time.Second/time.Duration(t.limits.Rate)
	if t.paidTo.Before(now) {
		t.paidTo = now
	}
	if t.paidTo = t.paidTo.Add(cost); t.paidTo.Sub(now) > cost*time.Duration(t.limits.Burst) {
		return Message{}, fmt.Errorf("more than %d messages a second", t.limits.Rate)
	}
	return Message{Binary: kind == websocket.MessageBinary, Data: data}, nil
}

// Send queues a message and keeps its data. It never waits: a tab with a full backlog is dropped.
func (t *Tab) Send(m Message) {
	select {
	case t.backlog <- m:
	default:
		t.drop(ErrStalled)
	}
}

// SendJSON is Send for a value, which is encoded before it returns.
func SendJSON[V any](t *Tab, value V) {
	data, err := json.Marshal(value)
	if err != nil {
		t.drop(err)
		return
	}
	t.Send(Message{Data: data})
}

// Dismiss has the tab closed and told why. It never waits.
func (t *Tab) Dismiss(cause error) {
	select {
	case t.verdict <- cause:
	default:
	}
}

// Backlog returns how many messages wait to be written.
func (t *Tab) Backlog() int { return len(t.backlog) }

func (t *Tab) write() {
	for {
		select {
		case <-t.ctx.Done():
			return
		case cause := <-t.verdict:
			t.close(cause)
		case m := <-t.backlog:
			kind := websocket.MessageText
			if m.Binary {
				kind = websocket.MessageBinary
			}
			t.patiently(func(ctx context.Context) error { return t.conn.Write(ctx, kind, m.Data) })
		}
	}
}

// ping finds a tab that has stopped reading, long before the kernel's buffers fill.
func (t *Tab) ping() {
	for {
		select {
		case <-t.ctx.Done():
			return
		case <-time.After(t.limits.Patience / 3):
			t.patiently(t.conn.Ping)
		}
	}
}

func (t *Tab) patiently(do func(context.Context) error) {
	deadline := time.AfterFunc(t.limits.Patience, func() { t.drop(ErrStalled) })
	defer deadline.Stop()
	_ = do(t.ctx) // if the connection has failed, Read says why
}

// close tells the tab why it is being closed. One that does not answer holds up nothing but its own seat.
func (t *Tab) close(cause error) {
	if cause == nil || t.ctx.Err() != nil {
		return
	}
	reason := cause.Error()
	_ = t.conn.Close(websocket.StatusPolicyViolation, strings.ToValidUTF8(reason[:min(len(reason), maxReason)], ""))
}
