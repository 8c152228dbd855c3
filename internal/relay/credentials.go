package relay

import (
	"github.com/latchkey/latchkey/internal/store"
	"github.com/latchkey/latchkey/internal/wire"
)

// scheduleCredentials has a client told what its own actor shows to locks.
func (client *Client) scheduleCredentials() {
	if client.extended() {
		client.schedule(credentialsNote(0, store.MaxListLength))
	}
}

// credentialsNote names the credentials with the keys from first up to end.
func credentialsNote(first, end int) note {
	return note{span: wire.Span{First: wire.Component(first), Last: wire.Component(end)}, topic: topicCredentials}
}

// credentials writes as many of a note's keys as fit, and schedules the rest.
func (t *Task) credentials(n note) bool {
	record := wire.Credentials{Credentials: t.client.who, KeyCount: len(t.client.who.Keys)}
	keys := record.Keys[:min(int(n.span.Last), record.KeyCount)]
	first := min(int(n.span.First), len(keys))
	end, room := first, t.limit-t.writer.Len()-wire.MaxCredentialsFrame
	for ; end < len(keys); end++ {
		if room -= wire.MaxKeyFrame + len(keys[end]); room < 0 && end > first {
			break
		}
	}
	record.FirstKey, record.Keys = first, keys[first:end]
	mark := t.writer.Mark()
	if t.writer.Credentials(&record); !t.fits(mark, 0) {
		return false
	}
	if t.sent(credentialsNote(first, end)); end < len(keys) {
		t.client.schedule(credentialsNote(end, len(keys)))
	}
	return true
}
