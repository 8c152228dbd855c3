package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/codec"
	"github.com/latchkey/latchkey/internal/schema"
)

// payload has every field that our requests since format 1 carry.
type payload struct {
	Locked    bool
	NewCode   string `latchkey:"max=128"`
	Player    components.PlayerID
	Blueprint string `latchkey:"max=64"`
	At        components.Vec
	Yaw       components.Angle
}

// declareOurRequests declares them as a game would its own, so that packets need no code for any.
func (m *Manifest) declareOurRequests() {
	m.payloads = mustBind[payload]("request")
	declare := func(action components.Action, fields ...string) {
		layout := &schema.Layout{Name: ours + action.String()}
		for _, f := range m.payloads.Layout.Fields {
			if slices.Contains(fields, f.Name) {
				layout.Fields = append(layout.Fields, f)
			}
		}
		m.add(Declaration{Sort: SortRequest, Layout: layout}, action)
	}
	declare(components.ActionSetLock, "locked")
	declare(components.ActionChangeCode, "new_code")
	declare(components.ActionGrant, "player")
	declare(components.ActionRevoke, "player")
	declare(components.ActionDismantle)
	declare(components.ActionEnterCode)
	declare(components.ActionPress)
	declare(components.ActionBuildBlueprint, "blueprint", "at.x", "at.y", "at.z", "yaw")
}

// RequestIndex returns the index in Requests of a request's type. The actions of format 1 have none.
func (m *Manifest) RequestIndex(r *components.Request) (int, bool) {
	if r.Action == components.ActionCustom {
		index, ok := m.requests[r.Name]
		return index, ok && m.Requests[index].Action == r.Action
	}
	return int(r.Action - components.ActionSetLock), r.Action >= components.ActionSetLock && r.Action < components.ActionCustom
}

// CheckRequest returns an error for a request with an action since format 1 that is malformed,
// as opposed to one that the rules would deny. It does not look at the code.
func (m *Manifest) CheckRequest(r *components.Request) error {
	index, ok := m.RequestIndex(r)
	switch {
	case !ok && r.Action == components.ActionCustom:
		return fmt.Errorf("the world has no request named %.80q", r.Name)
	case !ok:
		return fmt.Errorf("action %v is not one that a player can request", r.Action)
	case r.Action == components.ActionCustom:
		return m.Requests[index].Layout.Check(BytesOf(r.Payload))
	case r.Action == components.ActionChangeCode && !utf8.ValidString(r.NewCode):
		return errors.New("the new code is not UTF-8")
	case r.Action == components.ActionChangeCode:
		return CheckName("new code", r.NewCode)
	case r.Action == components.ActionGrant || r.Action == components.ActionRevoke:
		return CheckGuest(r.Player)
	case r.Action == components.ActionBuildBlueprint:
		err := CheckRange("the length of a blueprint's name", len(r.Name), 0, schema.MaxNameBytes)
		return cmp.Or(err, CheckPoint("position", r.At), CheckYaw(NormalizedYaw(r.Yaw)))
	}
	return nil
}

// CheckGuest returns an error for a player who cannot be a guest.
func CheckGuest(player components.PlayerID) error {
	if player == 0 {
		return errors.New("player 0 is nobody, and cannot be a guest")
	}
	return nil
}

// BytesOf returns a string's bytes, which must not be changed.
func BytesOf(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// Pack checks a request with an action since format 1, and returns its index in Requests and dst with its payload.
func (m *Manifest) Pack(dst []byte, r *components.Request) (index int, _ []byte, err error) {
	if err := m.CheckRequest(r); err != nil {
		return 0, dst, err
	}
	if index, _ = m.RequestIndex(r); r.Action == components.ActionCustom {
		return index, append(dst, r.Payload...), nil
	}
	fields := payload{r.Locked, r.NewCode, r.Player, r.Name, r.At, r.Yaw}
	dst, err = m.payloads.Append(dst, m.Requests[index].Layout, &fields, nil)
	return index, dst, err
}

// Unpack undoes Pack, but for Target and Code, and checks the result. It keeps none of data.
func (m *Manifest) Unpack(index int, data []byte) (components.Request, error) {
	if index < 0 || index >= len(m.Requests) {
		return components.Request{}, fmt.Errorf("there is no request number %d", index)
	}
	t := &m.Requests[index]
	r := components.Request{Action: t.Action}
	if err := t.Layout.Check(data); err != nil {
		return r, err
	}
	if t.Action == components.ActionCustom {
		r.Name, r.Payload = t.Layout.Name, m.payloads.Strings.Of(data)
		return r, nil
	}
	p := m.payloads.Read(t.Layout, data)
	r.Locked, r.NewCode, r.Player, r.Name, r.At, r.Yaw = p.Locked, p.NewCode, p.Player, p.Blueprint, p.At, p.Yaw
	return r, m.CheckRequest(&r)
}

// VisitRequest lists what a request with an action since format 1 has besides its action, target and code.
// It needs no manifest.
func VisitRequest(c *codec.Coder, r *components.Request) {
	switch r.Action {
	case components.ActionSetLock:
		codec.Bool(c, "locked", &r.Locked)
	case components.ActionChangeCode:
		codec.String(c, "new_code", &r.NewCode)
	case components.ActionGrant, components.ActionRevoke:
		codec.Uint(c, "player", &r.Player)
	case components.ActionBuildBlueprint:
		codec.String(c, "blueprint", &r.Name)
		codec.Vec(c, "at", &r.At)
		codec.Int(c, "yaw", &r.Yaw)
	case components.ActionCustom:
		codec.String(c, "request", &r.Name)
		codec.String(c, "payload", &r.Payload)
	}
}
