package wire

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/latchkey/latchkey/components"
)

// extension is the type of a record that gives its length. A reader skips one
// that it does not know, and whatever follows the fields that it knows.
type extension uint8

// The extensions of a server's packet.
const (
	extensionSetup extension = iota + 1
	extensionHeartbeat
	extensionValues
	extensionDestroyed
	extensionSelf
	extensionActor
	extensionPoses
	extensionCredentials
)

// The extension of a client's packet.
const extensionInputs extension = 1

// openExtension starts an extension, and returns where its body will start.
func openExtension(b []byte, kind extension) (_ []byte, body int) {
	return append(b, tagExtension, byte(kind), 0), len(b) + 3
}

// closeExtension fills in the length, which lengthens the record by at most [CloseBytes].
func closeExtension(b []byte, body int) []byte {
	var scratch [binary.MaxVarintLen32]byte
	return slices.Replace(b, body-1, body, appendUint(scratch[:0], len(b)-body)...)
}

// CloseBytes is the most that [Writer.Close] adds.
const CloseBytes = 2

func (w *Writer) open(kind extension) { w.buf, w.body = openExtension(w.buf, kind) }

// Close ends a list of values or poses.
func (w *Writer) Close() { w.buf = closeExtension(w.buf, w.body) }

// openExtension reads a type and a length, and confines the reader to the body.
// It returns the whole packet, for closeExtension.
func (r *reader) openExtension() (kind extension, packet []byte) {
	kind, packet = extension(r.byte("extension")), r.packet
	if body := r.bytes("extension", int(r.uint("extension length", 0, MaxPacket))); r.err == nil {
		r.packet, r.offset = packet[:r.offset], r.offset-len(body)
	}
	return kind, packet
}

func (r *reader) closeExtension(packet []byte) { r.offset, r.packet = len(r.packet), packet }

// more reports whether an extension's body has bytes left.
func (r *reader) more() bool { return r.err == nil && r.offset < len(r.packet) }

func (u *Update) readExtension(r *reader, kind extension) {
	switch kind {
	case extensionSetup:
		u.Setup, u.HasSetup = readSetupPart(r), true
	case extensionHeartbeat:
		u.RoundTrip, u.HasHeartbeat = r.ticks("round trip"), true
	case extensionValues:
		u.readValues(r)
	case extensionDestroyed:
		u.Destroyed = append(u.Destroyed, r.id("id"))
	case extensionSelf:
		u.Self, u.HasSelf = readSelf(r), true
	case extensionActor:
		u.Actors = append(u.Actors, readActor(r))
	case extensionPoses:
		u.readPoses(r)
	case extensionCredentials:
		u.Credentials = append(u.Credentials, readCredentials(r))
	}
}

// Heartbeat writes the round trip, and asks for an acknowledgement.
func (w *Writer) Heartbeat(roundTrip components.Ticks) {
	w.open(extensionHeartbeat)
	w.buf = appendUint(w.buf, roundTrip)
	w.Close()
}

// Destroyed writes that an object or an actor no longer exists.
func (w *Writer) Destroyed(id components.ID) {
	w.open(extensionDestroyed)
	w.buf = appendUint(w.buf, id)
	w.Close()
}

// Component is a component's place in the manifest of the [Setup], counting from 1.
type Component uint16

// Span is the components from First to Last.
type Span struct{ First, Last Component }

// AllComponents returns the span that holds every component.
func AllComponents() Span { return Span{1, math.MaxUint16} }

// Has reports whether a component is in the span.
func (s Span) Has(c Component) bool { return s.First <= c && c <= s.Last }

// With returns the least span that holds a component and this one, of which the zero value is empty.
func (s Span) With(c Component) Span { return Span{min(cmp.Or(s.First, c), c), max(s.Last, c)} }

// Values says which of a span of components an object or an actor has, and their values.
type Values struct {
	ID components.ID
	Span
	List []Value // in rising order of component
}

// Value is one component's value, encoded as package schema does.
type Value struct {
	Component Component
	Bytes     []byte
}

// The most bytes that a record of values has besides its values, and that each has besides its own.
const (
	MaxValuesFrame = 3 + CloseBytes + 5 + 3 + 3
	MaxValueFrame  = 3 + 2
)

// OpenValues starts a record of values. [Writer.Value] adds each, and [Writer.Close] ends it.
func (w *Writer) OpenValues(id components.ID, span Span) {
	w.open(extensionValues)
	w.buf = appendUint(appendUint(w.buf, id), span.First, span.Last+1) // the highest wraps to 0
}

// Value adds a component to the open record.
func (w *Writer) Value(component Component, bytes []byte) {
	w.buf = append(appendUint(appendUint(w.buf, component), len(bytes)), bytes...)
}

func (u *Update) readValues(r *reader) {
	v := Values{ID: r.id("id")}
	v.First = Component(r.uint("first component", 1, math.MaxUint16))
	if v.Last = Component(r.uint("end component", 0, math.MaxUint16)) - 1; v.Last < v.First {
		r.fail("a span of components ends before it starts")
	}
	start := len(u.values)
	for least := uint64(v.First); r.more(); {
		component := r.uint("component", least, uint64(v.Last))
		u.values = append(u.values, Value{Component(component), r.bytes("value", int(r.uint("value length", 0, MaxPacket)))})
		least = component + 1
	}
	v.List = u.values[start:]
	u.Values = append(u.Values, v)
}
