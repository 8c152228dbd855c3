package play_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/replay/internal/play"
	"github.com/latchkey/latchkey/replay/internal/script"
	"github.com/latchkey/latchkey/world"
)

// delays sends 10,000 packets at tick 0 and counts the arrivals of each tick.
func delays(seed uint64, network script.Network) map[world.Tick]int {
	link := play.NewLink(50, seed, 0)
	link.Network = network
	for range 10_000 {
		link.Send(0, []byte{1})
	}
	arrived := map[world.Tick]int{}
	for now := range world.Tick(20) {
		for range link.Arrivals(now) {
			arrived[now]++
		}
	}
	return arrived
}

func TestALinkHasTheFaultsItIsGiven(t *testing.T) {
	assert.Equal(t, map[world.Tick]int{0: 10_000}, delays(1, script.Network{}))
	assert.Empty(t, delays(1, script.Network{Loss: script.Certain}))
	assert.Equal(t, map[world.Tick]int{3: 20_000}, delays(1, script.Network{Duplicate: script.Certain, Latency: 41 * time.Millisecond}))
	assert.InDelta(t, 7000, delays(1, script.Network{Loss: script.Certain / 10 * 3})[0], 200)

	jittery := delays(1, script.Network{Latency: 20 * time.Millisecond, Jitter: 60 * time.Millisecond})
	assert.InDeltaMapValues(t, map[world.Tick]int{1: 2500, 2: 2500, 3: 2500, 4: 2500}, jittery, 200)
}

func TestTheSeedDecidesTheFaults(t *testing.T) {
	network := script.Network{Loss: script.Certain / 2, Jitter: 100 * time.Millisecond}
	first := delays(1, network)
	assert.Equal(t, first, delays(1, network))
	assert.NotEqual(t, first, delays(2, network))
}

func TestALinkCopiesPacketsAndKeepsTheirOrder(t *testing.T) {
	link, buffer := play.NewLink(50, 0, 0), []byte{0}
	for buffer[0] = range byte(3) {
		link.Send(1, buffer)
	}
	var arrived []byte
	for packet := range link.Arrivals(1) {
		arrived = append(arrived, packet...)
	}
	assert.Equal(t, []byte{0, 1, 2}, arrived)
}
