package relay

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLimitClients(t *testing.T) {
	r := newRig(t, 1)
	r.clients.count = 1<<20 - 1 // as many real ones would take gigabytes
	last, err := r.Connect(eye, Connection{})
	require.NoError(t, err)
	_, err = r.Connect(eye, Connection{})
	require.EqualError(t, err, "1048576 clients are connected, which is the limit")
	assert.NotEmpty(t, r.tick(), "the others are still served")

	_, err = r.Disconnect(last)
	require.NoError(t, err)
	_, err = r.Connect(eye, Connection{})
	assert.NoError(t, err)
}
