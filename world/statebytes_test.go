package world_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/world"
)

// ownership is the owner 0x0807060504030201 and the group 9, with which all state bytes start.
const ownership = "\x01\x02\x03\x04\x05\x06\x07\x08\x09\x00\x00\x00\x00\x00\x00\x00"

func owned(object world.Object) world.Object {
	object.ID, object.Owner, object.Group = front, 0x0807060504030201, 9
	return object
}

func TestStateBytesAreWrittenAndReadBack(t *testing.T) {
	for rest, object := range map[string]world.Object{
		"\x00\x00\x00\x00": {Kind: world.Door},
		"\x01\x01\x00\x00": {Kind: world.Gate, Open: true, Override: world.OverrideLocked},
		"\x00\x02\x00\x00": {Kind: world.Hatch, Override: world.OverrideUnlocked},
		"\x00":             {Kind: world.Sign},
		"\x03hé":           {Kind: world.Sign, Text: "hé"},
		"\x01a\x02":        {Kind: world.Note, Text: "a", Override: world.OverrideUnlocked},
	} {
		data, err := newScene(t, owned(object)).AppendState([]byte("kept"), front)
		require.NoError(t, err)
		assert.Equal(t, "kept"+ownership+rest, string(data))

		read := world.Object{ID: front, Kind: object.Kind}
		require.NoError(t, read.UnmarshalState(data[4:]))
		assert.Equal(t, owned(object), read)
	}
}

func TestStateBytesFollowPlay(t *testing.T) {
	s := newScene(t, world.Object{ID: front, Kind: world.Door, Locked: true})
	s.ok(s.Open(front), s.Unlock(front), s.Transfer(front, 0x0807060504030201, 9))
	data, err := s.AppendState(nil, front)
	s.ok(err)
	assert.Equal(t, ownership+"\x01\x02\x00\x00", string(data))
}

func TestADoorReadsSeventeenBytesOrMoreAndOnlyOneIsOpen(t *testing.T) {
	for rest, open := range map[string]bool{"\x01": true, "\x02": false, "\xff": false, "\x01\x00" + strings.Repeat("\xff", 300): true} {
		door := world.Object{ID: front, Kind: world.Door, Open: !open, Override: world.OverrideLocked}
		require.NoError(t, door.UnmarshalState([]byte(ownership+rest)))
		assert.Equal(t, owned(world.Object{Kind: world.Door, Open: open}), door)
	}
}

func TestBadStateBytesKeepTheOldState(t *testing.T) {
	for _, c := range []struct {
		kind        world.Kind
		data, cause string
	}{
		{world.Door, "", "too short"}, {world.Door, ownership, "too short"}, {world.Storage, ownership[:15], "too short"},
		{world.Sign, ownership, "too short"}, {world.Sign, ownership + "\x03ab", "too short"},
		{world.Door, ownership + "\x01\x03", "lock override"}, {world.Sign, ownership + "\x01a\x03", "lock override"},
		{world.Wall, ownership + "\x00", "no state bytes"}, {0, ownership + "\x00", "no state bytes"},
	} {
		object := world.Object{Kind: c.kind, Owner: 5}
		require.ErrorContains(t, object.UnmarshalState([]byte(c.data)), c.cause)
		assert.Equal(t, world.Object{Kind: c.kind, Owner: 5}, object)
	}
	s := newScene(t, post(inside()))
	require.ErrorIs(t, errorOf(s.AppendState(nil, fence)), world.ReasonWrongKind)
	require.ErrorIs(t, errorOf(s.AppendState(nil, nobody)), world.ReasonUnknownTarget)
}

func TestLimitSignStateBytes(t *testing.T) {
	sign := world.Object{ID: board, Kind: world.Sign}
	longest := ownership + "\xee" + strings.Repeat("a", 238)
	require.ErrorContains(t, sign.UnmarshalState([]byte(longest+"\x01")), "too long")
	require.NoError(t, sign.UnmarshalState([]byte(longest)))

	s := newSceneWith(t, withRules(func(r *world.Rules) { r.TextBytes = 300 }), sign)
	s.ok(errorOf(s.AppendState(nil, board)), s.Lock(board))
	data, err := s.AppendState([]byte("kept"), board)
	require.ErrorIs(t, err, world.ReasonTooLong)
	assert.Equal(t, "kept", string(data))
}

// Any bytes are either refused, leaving the definition alone, or survive a trip through a world.
func FuzzStateBytes(f *testing.F) {
	for _, rest := range []string{"", "\x01", "\x01\x02\x00\x00", "\x02hi\x01", "\xffa", "\xee" + strings.Repeat("a", 238)} {
		f.Add(uint8(world.Door), []byte(ownership+rest))
		f.Add(uint8(world.Sign), []byte(ownership+rest))
	}
	config := withRules(func(r *world.Rules) { r.TextBytes = 255 })
	f.Fuzz(func(t *testing.T, kind uint8, data []byte) {
		blank := world.Object{ID: front, Kind: world.Kind(kind)}
		read, again := blank, blank
		if read.UnmarshalState(data) != nil {
			require.Equal(t, blank, read)
			return
		}
		written, err := newSceneWith(t, config, read).AppendState(nil, front)
		if read.Kind == world.Storage || read.Kind == world.Mannequin {
			require.ErrorIs(t, err, world.ReasonWrongKind)
			return
		}
		require.NoError(t, err)
		require.Equal(t, data[:16], written[:16])
		require.NoError(t, again.UnmarshalState(written))
		require.Equal(t, read, again)
	})
}
