// Package wire is the codec of the packets that docs/protocol.md describes. It
// knows the bytes and the range of every field, and nothing of what to send.
package wire

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/internal/store"
)

// Protocol is a version of the protocol, the low seven bits of a packet's first byte.
type Protocol uint8

// The versions. The second has all the records of the first, and extensions.
const (
	Protocol1 Protocol = iota + 1
	Protocol2
)

// HasKind reports whether the protocol can describe objects of a kind.
func (p Protocol) HasKind(kind components.Kind) bool {
	return kind.Valid() && (p >= Protocol2 || kind <= components.KindSwitch)
}

// HasReason reports whether an outcome of the protocol can give a reason.
func (p Protocol) HasReason(reason components.Reason) bool {
	return reason < components.ReasonTimedOut || p >= Protocol2 && reason > components.ReasonTimedOut
}

// fromClient is set in the first byte of a client's packet, so that a packet
// echoed back to its sender is refused.
const fromClient = 0x80

// Sizes of a packet in bytes.
const (
	DefaultPacket = 1200
	MaxPacket     = 65535
	// MinReply is the least cap on a client's packet. It holds a write of the
	// default length with the longest code.
	MinReply = 512
)

// MinUpdate returns the least cap on a server's packet: room for a welcome, a
// view and a page around the largest thing that cannot be split, which is a sign
// or a link.
func MinUpdate(rules *store.Rules) int {
	const frame, shared, each = 110, store.MaxNameBytes + 50, 64
	return frame + shared + max(each*rules.MaxLinked, each+rules.Text.MaxBytes)
}

// MinUpdateFor returns the least cap on a server's packet that has room for any value of a component.
func MinUpdateFor(layout *schema.Layout) int {
	const frame = 22 + MaxView // the header and the end; the welcome and the setup can go ahead
	return frame + MaxValuesFrame + MaxValueFrame + layout.MostBytes()
}

// Limits of the fields.
const (
	// MaxCounter bounds ticks and the numbers of packets and requests. They never
	// wrap, and a float64 holds each exactly.
	MaxCounter = 1<<53 - 1

	// AckSpan is how many packets before the newest an [Ack] speaks for.
	AckSpan = 64

	// MaxRequests is how many requests a client may have unanswered.
	MaxRequests = 64

	maxCoordinate = geom.MaxCoordinate
	maxSize       = geom.MaxSize
	maxCell       = 1<<30 - 1
)

type refusal string

func (e refusal) Error() string { return string(e) }

// The ways in which a packet is refused.
const (
	ErrMalformed refusal = "malformed packet"
	ErrVersion   refusal = "packet of another protocol version"
	ErrEpoch     refusal = "packet of another connection"
)

// The first byte of each record in a server's packet.
const (
	tagToggle     = 0x00 // to 0x7F, with 15 bits
	tagLongToggle = 0x80 // to 0xBF, with 22 bits
	tagObject     = 0xC0 // plus the kind
	tagFresh      = 0x10 // added to tagObject: forget what earlier objects carried
	tagDoor       = 0xE0 // plus the flags of a Motion
	tagWelcome    = 0xF0
	tagView       = 0xF1
	tagPage       = 0xF2
	tagGone       = 0xF3
	tagAge        = 0xF4
	tagOutcome    = 0xF5
	tagExtension  = 0xFE // from protocol 2 on, in a client's packet too
	tagEnd        = 0xFF
)

// The flags of an object. The first three are also those of a door record.
const (
	flagOpen = 1 << iota
	flagBolted
	flagHeld
	flagDouble
	flagLocked
	flagCoded
	flagAutomatic
	flagSwinging
)

// The flags of a welcome.
const (
	flagSingleplayer = 1 << iota
	flagReliable
)

func flagIf(set bool, flag byte) byte {
	if set {
		return flag
	}
	return 0
}
