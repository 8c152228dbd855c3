package viewer

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/world"
)

func TestLimitTheEventsThatAreIndexed(t *testing.T) {
	events := make(index, 999_999, 1_000_000)
	events.add([]world.Event{{Tick: 1}, {Tick: 2}})
	events.add([]world.Event{{Tick: 3}})
	assert.Equal(t, index{{Tick: 1}}, events[999_999:])
}
