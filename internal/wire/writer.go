package wire

import "github.com/latchkey/latchkey/components"

// Writer builds a server's packet, or records to copy into many packets, in a
// buffer that it reuses. It sets no limit: a caller that has written too much
// goes back to a [Mark].
type Writer struct {
	buf      []byte
	age      components.Ticks // of the records being written
	carrying bool             // the reader will hold the same carried fields
	carried  carried

	body     int // where the body of the open extension starts
	lastPose Pose
}

// Mark is a place between two records.
type Mark struct {
	length int
	age    components.Ticks
}

// Reset starts on records that stand alone, for [Writer.Copy].
func (w *Writer) Reset() { w.Rewind(Mark{}) }

// Begin starts a packet.
func (w *Writer) Begin(epoch uint32, h Header) {
	w.Reset()
	if w.buf = appendUint(appendHeader(w.buf, h.Protocol, 0, epoch), h.Number); h.Protocol >= Protocol2 {
		w.buf = appendUint(w.buf, h.Tick)
	}
}

// End closes the packet, which takes one byte.
func (w *Writer) End() { w.buf = append(w.buf, tagEnd) }

// Bytes returns what is written. It is valid until the next call.
func (w *Writer) Bytes() []byte { return w.buf }

// Len returns how many bytes are written.
func (w *Writer) Len() int { return len(w.buf) }

// Mark returns the present place.
func (w *Writer) Mark() Mark { return Mark{len(w.buf), w.age} }

// Rewind drops what was written after m.
func (w *Writer) Rewind(m Mark) { w.buf, w.age, w.carrying = w.buf[:m.length], m.age, false }

// Copy writes records that another Writer made, after a Reset, age ticks ago.
func (w *Writer) Copy(records []byte, age components.Ticks) {
	w.setAge(age)
	w.buf, w.carrying = append(w.buf, records...), false
}

func (w *Writer) setAge(age components.Ticks) {
	if age != w.age {
		w.buf, w.age = appendUint(append(w.buf, tagAge), age), age
	}
}

// Welcome writes the clock and the rules.
func (w *Writer) Welcome(v *Welcome) {
	r := &v.Rules
	w.buf = append(w.buf, tagWelcome, flagIf(r.Singleplayer, flagSingleplayer)|flagIf(v.Reliable, flagReliable))
	w.buf = appendUint(w.buf, int64(v.Tick), int64(r.TickRate), int64(r.RequestTimeout))
	w.buf = appendUint(w.buf, r.RegionSize, r.Reach, r.Barrier.Margin, r.Barrier.Thickness, r.ActorRadius, r.ActorHeight)
	w.buf = appendSize(w.buf, r.VehicleSize)
}

// MaxView is the most bytes that [Writer.View] writes.
const MaxView = 17

// View writes the regions that the client sees.
func (w *Writer) View(view Area) { w.buf = appendArea(append(w.buf, tagView), view) }

// MaxPage is the most bytes that [Writer.Page] writes.
const MaxPage = 21

// Page writes that the packet describes a range of a region's objects.
func (w *Writer) Page(p Page) {
	w.buf = appendUint(appendCell(append(w.buf, tagPage), p.Cell), p.First, p.Last+1) // the highest id wraps to 0
}

// Gone writes that something is out of view, or under protocol 1 that it is destroyed.
func (w *Writer) Gone(id components.ID) { w.buf = appendUint(append(w.buf, tagGone), id) }

// Outcome writes the answer to a request.
func (w *Writer) Outcome(o Outcome) {
	w.buf = append(appendUint(append(w.buf, tagOutcome), o.Number), byte(o.Reason))
}

// Door writes a door's motion in the shortest form that holds it.
func (w *Writer) Door(id components.ID, m Motion, swing components.Ticks) {
	w.setAge(0)
	toggle := m == Motion{Open: m.Open, Remaining: swing}
	bits := uint64(id)<<1 | uint64(flagIf(m.Open, 1))
	switch {
	case toggle && bits < 1<<15:
		w.buf = append(w.buf, tagToggle|byte(bits>>8), byte(bits))
	case toggle && bits < 1<<22:
		w.buf = append(w.buf, tagLongToggle|byte(bits>>16), byte(bits>>8), byte(bits))
	default:
		w.buf = appendUint(appendUint(append(w.buf, tagDoor|m.flags()), id), m.Remaining)
	}
}

// Object writes all of an object.
func (w *Writer) Object(o *Object) {
	w.setAge(0)
	tag := tagObject | byte(o.Kind)
	if !w.carrying {
		w.carried.reset()
		w.carrying = true
		tag |= tagFresh
	}
	w.buf = w.carried.appendObject(append(w.buf, tag), o)
}
