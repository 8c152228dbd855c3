package wire

import (
	"fmt"
	"math"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/schema"
	"github.com/latchkey/latchkey/internal/store"
)

// The flags beside a request's action.
const (
	requestOpen  = 0x10
	requestCoded = 0x20
)

// Ack says which of the server's packets a client has applied.
type Ack struct {
	Newest uint64 // zero before the first
	Missed uint64 // bit i is set if packet Newest-1-i was not applied
}

// Apply notes that the client has applied a packet, which must be newer than Newest.
func (a *Ack) Apply(number uint64) {
	step := number - a.Newest
	a.Missed = a.Missed<<step | (1<<(step-1) - 1) // a shift of 64 or more gives zero
	a.Newest = number
}

// Applied reports whether the ack vouches for a packet.
func (a Ack) Applied(number uint64) bool {
	back := a.Newest - number
	return back == 0 || back <= AckSpan && a.Missed>>(back-1)&1 == 0
}

// Request is a player's request with its client's number for it.
type Request struct {
	Number uint64
	components.Request
	After uint64 // from protocol 2 on, the last input made before it; zero is none
}

// Named returns a request in the form that travels. That of any action newer than protocol 1
// is [components.ActionCustom], with the name and the payload that the manifest gives it.
func Named(manifest *store.Manifest, q components.Request) (components.Request, error) {
	if q.Action <= components.ActionBuild || q.Action == components.ActionCustom {
		return q, nil
	}
	q.Yaw = store.NormalizedYaw(q.Yaw)
	index, payload, err := manifest.Pack(nil, &q)
	if err != nil {
		return q, err
	}
	name := manifest.Requests[index].Layout.Name
	return components.Request{Action: components.ActionCustom, Target: q.Target, Code: q.Code, Name: name, Payload: string(payload)}, nil
}

// CheckRequest refuses what no packet can carry. Only protocol 2 carries [components.ActionCustom].
func CheckRequest(q components.Request) error {
	switch {
	case q.Action == components.ActionCustom && (q.Name == "" || len(q.Name) > schema.MaxNameBytes || len(q.Payload) > schema.MaxValueBytes):
		return fmt.Errorf("a request needs a name of 1 to %d bytes and a payload of at most %d", schema.MaxNameBytes, schema.MaxValueBytes)
	case q.Action != components.ActionCustom && (q.Action < components.ActionToggle || q.Action > components.ActionDress):
		return fmt.Errorf("a client cannot request the action %v", q.Action)
	case len(q.Code) > store.MaxNameBytes:
		return fmt.Errorf("a code of %d bytes is over the limit of %d", len(q.Code), store.MaxNameBytes)
	case q.Action == components.ActionWrite && len(q.Text) > store.MaxSignBytes:
		return fmt.Errorf("a text of %d bytes: %w", len(q.Text), components.ReasonTooLong)
	}
	return nil
}

// Reply is a client's packet.
type Reply struct {
	Protocol Protocol // zero is 1
	Ack      Ack
	Requests []Request // at most MaxRequests, in rising order of number, each passed by CheckRequest

	// From protocol 2 on.
	FirstInput uint64  // the number of Inputs[0], from 1
	Inputs     []Input // at most MaxInputs, with consecutive numbers

	strings schema.Strings // a request is sent many times
}

// Append writes the reply to dst, with as many of its first requests as fit in
// maxBytes, and returns how many did. Of the inputs, the newest that fit are written, if any do.
func (p *Reply) Append(dst []byte, epoch uint32, maxBytes int) (_ []byte, requests int, anyInputs bool) {
	limit, extended := len(dst)+maxBytes, p.Protocol >= Protocol2
	if extended {
		limit-- // for the end
	}
	dst = append(appendUint(appendHeader(dst, p.Protocol, fromClient, epoch), p.Ack.Newest, p.Ack.Missed), 0)
	countAt := len(dst) - 1
	var scratch [MinReply]byte
	for i := range p.Requests {
		request := appendUint(scratch[:0], p.Requests[i].Number)
		if extended {
			request = appendUint(request, p.Requests[i].After)
		}
		request = appendRequest(request, &p.Requests[i].Request)
		if len(dst)+len(request) > limit {
			break
		}
		dst = append(dst, request...)
		dst[countAt]++
	}
	if extended {
		without := len(dst)
		dst = appendInputs(dst, p.FirstInput, p.Inputs, limit)
		anyInputs = len(dst) > without
		dst = append(dst, tagEnd)
	}
	return dst, int(dst[countAt]), anyInputs
}

func appendRequest(b []byte, q *components.Request) []byte {
	open := q.Action == components.ActionToggle && q.Open
	b = append(b, byte(q.Action)|flagIf(open, requestOpen)|flagIf(q.Code != "", requestCoded))
	b = appendUint(b, q.Target)
	if q.Code != "" {
		b = appendString(b, q.Code)
	}
	switch q.Action {
	case components.ActionWrite:
		b = appendString(b, q.Text)
	case components.ActionDress:
		b = appendOutfit(b, &q.Outfit)
	case components.ActionCustom:
		b = appendString(appendString(b, q.Name), q.Payload)
	}
	return b
}

// Decode replaces p with a packet of the given connection, reusing p's memory
// and keeping none of the packet's. After an error p means nothing.
func (p *Reply) Decode(packet []byte, epoch uint32) error {
	return p.DecodeUpTo(Protocol2, packet, epoch)
}

// DecodeUpTo is Decode for a connection that knows no protocol after this one.
func (p *Reply) DecodeUpTo(newest Protocol, packet []byte, epoch uint32) error {
	r := reader{packet: packet}
	r.header(fromClient, epoch, newest)
	p.Ack = Ack{Newest: r.uint("ack", 0, MaxCounter), Missed: r.uint("missed", 0, math.MaxUint64)}
	p.Protocol, p.Requests, p.FirstInput, p.Inputs = r.protocol, p.Requests[:0], 0, p.Inputs[:0]
	extended := r.protocol >= Protocol2
	var number uint64
	for range r.uint("request count", 0, MaxRequests) {
		number = r.uint("request number", number+1, MaxCounter)
		var after uint64
		if extended {
			after = r.uint("after", 0, MaxCounter)
		}
		p.Requests = append(p.Requests, Request{number, p.readRequest(&r), after})
	}
	if extended {
		p.readExtensions(&r)
	}
	return r.end()
}

func (p *Reply) readExtensions(r *reader) {
	for tag := r.byte("tag"); tag != tagEnd && r.err == nil; tag = r.byte("tag") {
		if tag != tagExtension {
			r.fail("unknown record %#02x", tag)
		}
		kind, rest := r.openExtension()
		if kind == extensionInputs {
			p.readInputs(r)
		}
		r.closeExtension(rest)
	}
}

func (p *Reply) readRequest(r *reader) components.Request {
	head := r.byte("action")
	q := components.Request{Action: components.Action(head &^ (requestOpen | requestCoded)), Target: components.ID(r.uint32("target"))}
	if head&requestCoded != 0 {
		q.Code = r.string("code", store.MaxNameBytes)
	}
	switch q.Action {
	case components.ActionToggle:
		q.Open = head&requestOpen != 0
	case components.ActionWrite:
		q.Text = r.string("text", store.MaxSignBytes)
	case components.ActionDress:
		q.Outfit = r.outfit()
	case components.ActionOpenStorage, components.ActionCloseStorage:
	case components.ActionCustom:
		if r.protocol < Protocol2 {
			r.fail("unknown action %d", q.Action)
		}
		q.Name = p.strings.Of(r.bytes("name", int(r.uint("name", 1, schema.MaxNameBytes))))
		q.Payload = p.strings.Of(r.bytes("payload", int(r.uint("payload", 0, schema.MaxValueBytes))))
	default:
		r.fail("unknown action %d", q.Action)
	}
	return q
}
