package wire

import (
	"math"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/store"
)

// Credentials are those of a client's own actor, without its tags. Its keys may
// not fit in a packet, so Keys are those from FirstKey on, of KeyCount in all.
type Credentials struct {
	components.Credentials
	KeyCount, FirstKey int
}

// The most bytes that a record of credentials has besides its keys, and that each key has besides its own.
const (
	MaxCredentialsFrame = 3 + CloseBytes + 10 + 10 + 1 + 2 + 2 + 2
	MaxKeyFrame         = 2
)

const flagAdmin = 1

// Credentials writes those of the client's own actor.
func (w *Writer) Credentials(c *Credentials) {
	w.open(extensionCredentials)
	w.buf = append(appendUint(w.buf, uint64(c.Player), uint64(c.Group)), flagIf(c.Admin, flagAdmin))
	w.buf = appendUint(w.buf, c.KeyCount, c.FirstKey, len(c.Keys))
	for _, key := range c.Keys {
		w.buf = appendString(w.buf, key)
	}
	w.Close()
}

func readCredentials(r *reader) (c Credentials) {
	c.Player, c.Group = components.PlayerID(r.uint("player", 0, math.MaxUint64)), components.GroupID(r.uint("group", 0, math.MaxUint64))
	c.Admin = r.byte("flags")&flagAdmin != 0
	c.KeyCount = int(r.uint("count of keys", 0, store.MaxListLength))
	c.FirstKey = int(r.uint("first key", 0, uint64(c.KeyCount)))
	for n := r.uint("keys", 0, uint64(c.KeyCount-c.FirstKey)); n > 0 && r.err == nil; n-- {
		c.Keys = append(c.Keys, r.string("key", store.MaxNameBytes))
	}
	return c
}
