package world

import (
	"encoding/binary"
	"fmt"
)

// The layout of Unturned's state bytes. All start with the owner and the group.
const (
	stateOwnership = 16
	stateLeast     = 17 // then a door's open flag, or the length of a sign's text
	stateMostSign  = 255
)

// UnmarshalState fills in a definition from state bytes in Unturned's layout.
// Kind must be set. A door gives Owner, Group, Open and Override; a sign or a
// note gives Owner, Group, Text and Override; storage and mannequins give Owner
// and Group. Later bytes are ignored. After an error the definition is unchanged.
func (o *Object) UnmarshalState(data []byte) error {
	if !o.Kind.Usable() {
		return fmt.Errorf("a %v has no state bytes", o.Kind)
	}
	end, err := stateEnd(o.Kind, data)
	if err != nil {
		return err
	}
	if o.Kind.IsDoor() || o.Kind.HasText() {
		override := OverrideNone
		if len(data) > end {
			override = LockOverride(data[end])
		}
		if override > OverrideUnlocked {
			return fmt.Errorf("state bytes: the lock override is %d; it must be 0, 1 or 2", override)
		}
		o.Override = override
	}
	o.Owner, o.Group = PlayerID(binary.LittleEndian.Uint64(data)), GroupID(binary.LittleEndian.Uint64(data[8:]))
	if o.Kind.IsDoor() {
		o.Open = data[stateOwnership] == 1
	} else if o.Kind.HasText() {
		o.Text = string(data[stateLeast:end])
	}
	return nil
}

// stateEnd returns where the bytes that a kind must have end.
func stateEnd(kind Kind, data []byte) (int, error) {
	end := stateOwnership
	if kind.IsDoor() || kind.HasText() {
		end = stateLeast
	}
	if kind.HasText() && len(data) >= stateLeast {
		end += int(data[stateOwnership])
	}
	switch {
	case len(data) < end:
		return 0, fmt.Errorf("state bytes are too short: this %v needs %d and has %d", kind, end, len(data))
	case kind.HasText() && len(data) > stateMostSign:
		return 0, fmt.Errorf("state bytes are too long: a %v has at most %d and this has %d", kind, stateMostSign, len(data))
	}
	return end, nil
}

// AppendState appends the state bytes of a door, a sign or a note to dst, in
// the layout that [Object.UnmarshalState] and Unturned read.
func (w *World) AppendState(dst []byte, object ID) ([]byte, error) {
	o, ok := w.state().Object(object)
	if !ok {
		return dst, fmt.Errorf("id %d: %w", object, ReasonUnknownTarget)
	}
	r := o.Record()
	out := binary.LittleEndian.AppendUint64(dst, uint64(r.Lock.Owner))
	out = binary.LittleEndian.AppendUint64(out, uint64(r.Lock.Group))
	switch {
	case r.Kind.IsDoor():
		var open byte
		if r.Door.Open {
			open = 1
		}
		return append(out, open, byte(r.Lock.Override), 0, 0), nil
	case r.Kind.HasText():
		out = append(append(out, byte(len(r.Text))), r.Text...)
		if r.Lock.Override != OverrideNone {
			out = append(out, byte(r.Lock.Override))
		}
		if size := len(out) - len(dst); size > stateMostSign {
			return dst, fmt.Errorf("id %d: its state takes %d bytes and the layout allows %d: %w", object, size, stateMostSign, ReasonTooLong)
		}
		return out, nil
	}
	return dst, fmt.Errorf("id %d: %w", object, ReasonWrongKind)
}
