package relay

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLimitClients(t *testing.T) {
	r := newRig(t, 1)
	r.clients.count = 1<<20 - 1 // as many real ones would take gigabytes
	last, err := r.Connect(eye, 0, false)
	require.NoError(t, err)
	_, err = r.Connect(eye, 0, false)
	require.EqualError(t, err, "1048576 clients are connected, which is the limit")
	assert.NotEmpty(t, r.tick(), "the others are still served")

	require.NoError(t, r.Disconnect(last))
	_, err = r.Connect(eye, 0, false)
	assert.NoError(t, err)
}
