package replica

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/internal/wire"
	"github.com/latchkey/latchkey/world"
)

func TestRequestIDsWrapPastZeroWhileTheirNumbersRise(t *testing.T) {
	r, err := New(Config{})
	require.NoError(t, err)
	r.outbox.lastID, r.outbox.lastNumber = math.MaxUint32-1, math.MaxUint32-1
	for _, want := range []world.RequestID{math.MaxUint32, 1} {
		id, err := r.Submit(world.Request{Action: world.ActionToggle})
		require.NoError(t, err)
		assert.Equal(t, want, id)
	}
	packet, err := r.AppendPacket(nil, 0)
	require.NoError(t, err)
	var reply wire.Reply
	require.NoError(t, reply.Decode(packet, 0))
	assert.Equal(t, uint64(1<<32), reply.Requests[1].Number)

	r.takeOutcome(wire.Outcome{Number: 1 << 32})
	assert.False(t, r.Pending(1))
	assert.True(t, r.Pending(math.MaxUint32))
}
