package wire

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
)

// Header is the start of a server's packet.
type Header struct {
	Protocol Protocol
	Number   uint64
	Tick     components.Tick // the last that the server completed; from protocol 2 on
}

// Update is a server's packet, decoded. Every record is true of the moment the
// packet was made, so their order in it is not kept.
type Update struct {
	Header
	Welcome    Welcome
	HasWelcome bool
	View       Area
	HasView    bool
	Objects    []Object
	Doors      []Door
	Gone       []components.ID // out of view, or under protocol 1 destroyed
	Pages      []Page
	Outcomes   []Outcome

	// From protocol 2 on. Their bytes point into the packet.
	Setup        SetupPart
	HasSetup     bool
	RoundTrip    components.Ticks // zero until the server has measured it
	HasHeartbeat bool
	Self         Self
	HasSelf      bool
	Destroyed    []components.ID
	Values       []Values
	Actors       []Actor
	Poses        []Pose
	Credentials  []Credentials

	age     components.Ticks
	carried carried
	values  []Value // what the lists of Values are cut from
}

// Decode replaces u with a packet of the given connection, of either protocol,
// and reuses u's memory. After an error u means nothing.
func (u *Update) Decode(packet []byte, epoch uint32) error {
	r := reader{packet: packet}
	r.header(0, epoch, Protocol2)
	u.carried.reset()
	*u = Update{
		Header:  Header{Protocol: r.protocol, Number: r.uint("packet number", 1, MaxCounter)},
		Objects: u.Objects[:0], Doors: u.Doors[:0], Gone: u.Gone[:0], Pages: u.Pages[:0], Outcomes: u.Outcomes[:0],
		Destroyed: u.Destroyed[:0], Values: u.Values[:0], Actors: u.Actors[:0], Poses: u.Poses[:0], Credentials: u.Credentials[:0],
		carried: u.carried, values: u.values[:0],
	}
	if r.protocol >= Protocol2 {
		u.Tick = components.Tick(r.uint("tick", 0, MaxCounter))
	}
	for tag := r.byte("tag"); tag != tagEnd && r.err == nil; tag = r.byte("tag") {
		u.readRecord(&r, tag)
	}
	return r.end()
}

func (u *Update) readRecord(r *reader, tag byte) {
	switch {
	case tag < tagObject:
		u.readToggle(r, tag)
	case tag < tagDoor:
		u.readObject(r, tag)
	case tag <= tagDoor|flagOpen|flagBolted|flagHeld:
		door := Door{ID: r.id("id"), motion: motionOf(tag), age: u.age}
		door.motion.Remaining = r.ticks("remaining")
		u.Doors = append(u.Doors, door)
	case tag == tagWelcome:
		u.HasWelcome = true
		u.Welcome.read(r)
	case tag == tagView:
		u.View, u.HasView = r.area("view"), true
	case tag == tagPage:
		u.Pages = append(u.Pages, readPage(r))
	case tag == tagGone:
		u.Gone = append(u.Gone, r.id("id"))
	case tag == tagAge:
		u.age = r.ticks("age")
	case tag == tagOutcome:
		u.Outcomes = append(u.Outcomes, readOutcome(r))
	case tag == tagExtension && r.protocol >= Protocol2:
		kind, rest := r.openExtension()
		u.readExtension(r, kind)
		r.closeExtension(rest)
	default:
		r.fail("unknown record %#02x", tag)
	}
}

func (u *Update) readToggle(r *reader, tag byte) {
	bits := uint32(tag&^tagLongToggle)<<8 | uint32(r.byte("toggle"))
	if tag >= tagLongToggle {
		bits = bits<<8 | uint32(r.byte("toggle"))
	}
	if bits>>1 == 0 {
		r.fail("a toggle has no id")
	}
	u.Doors = append(u.Doors, Door{ID: components.ID(bits >> 1), motion: Motion{Open: bits&1 != 0}, age: u.age, toggle: true})
}

func (u *Update) readObject(r *reader, tag byte) {
	kind := components.Kind(tag & kindMask)
	if !r.protocol.HasKind(kind) {
		r.fail("unknown kind %d", kind)
		return
	}
	if tag&tagFresh != 0 {
		u.carried.reset()
	}
	u.Objects = append(u.Objects, Object{})
	o := &u.Objects[len(u.Objects)-1]
	u.carried.readObject(r, o, kind)
	o.Remaining = max(0, o.Remaining-u.age)
}

func readOutcome(r *reader) Outcome {
	o := Outcome{Number: r.uint("request number", 1, MaxCounter), Reason: components.Reason(r.byte("reason"))}
	if !r.protocol.HasReason(o.Reason) {
		r.fail("reason is %d, which no server of protocol %d sends", o.Reason, r.protocol)
	}
	return o
}

func (v *Welcome) read(r *reader) {
	flags, rules := r.uint("welcome flags", 0, flagSingleplayer|flagReliable), &v.Rules
	rules.Singleplayer, v.Reliable = flags&flagSingleplayer != 0, flags&flagReliable != 0
	v.Tick = components.Tick(r.uint("tick", 0, MaxCounter))
	rules.TickRate = int(r.uint("tick rate", 1, store.MaxTickRate))
	rules.RequestTimeout = components.Ticks(r.uint("request timeout", 1, uint64(store.MaxTicks)))
	rules.RegionSize = r.length("region size", components.Meter, maxSize)
	rules.Reach = r.length("reach", 0, maxSize)
	rules.Barrier.Margin = r.length("barrier margin", 0, store.MaxMargin)
	rules.Barrier.Thickness = r.length("barrier thickness", 1, store.MaxMargin)
	rules.ActorRadius = r.length("actor radius", 1, geom.MaxRadius)
	rules.ActorHeight = r.length("actor height", 1, maxSize)
	rules.VehicleSize = r.size("vehicle size")
}

func readPage(r *reader) Page {
	p := Page{Cell: r.cell("region"), First: r.id("first id"), Last: components.ID(r.uint32("end id")) - 1}
	if p.Last < p.First {
		r.fail("a page ends before it starts")
	}
	return p
}
