package view

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/replay/tooling"
	"github.com/latchkey/latchkey/world"
)

func TestOnlyObjectsWithSerialNamesAreRelabelled(t *testing.T) {
	w, err := world.New(world.Config{})
	require.NoError(t, err)
	_, err = w.Load(world.Object{Kind: world.Door}, world.Object{Kind: world.Gate}, world.Object{Kind: world.Sign})
	require.NoError(t, err)
	names := tooling.Names{1: "0123abcd-0000-1111-2222-333344445555", 2: "37", 3: "37b", 4: "5"}
	assert.Equal(t, tooling.Names{1: "door 0123abcd", 2: "gate 37", 3: "37b", 4: "5"}, Labels(w, names))
}
