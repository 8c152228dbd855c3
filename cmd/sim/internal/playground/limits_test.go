package playground

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLimitTheEventsOfATickInTheLog(t *testing.T) {
	g := start(t, oneDoor+"\nsteps:"+strings.Repeat("\n  - {tick: 2, do: lock, target: front}\n  - {tick: 2, do: unlock, target: front}", 101))
	guest := g.enter()
	g.step()
	assert.Len(t, guest.latest.Events, 200)
}

func TestLimitAPlayersName(t *testing.T) {
	g := start(t, oneDoor)
	guest, longest := g.enter(), strings.Repeat("é", 24)
	for _, name := range []string{longest, longest + "é"} {
		g.say(guest, fmt.Sprintf(`{"identity": {"name": %q}}`, name))
		g.step()
		assert.Equal(t, longest, guest.me().Name)
	}
}
