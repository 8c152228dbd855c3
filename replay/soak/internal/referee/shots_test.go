package referee

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/world"
)

func TestAShotMayPassASlitButNoJoint(t *testing.T) {
	wall := func(x world.Length) solid {
		return solidOf(upright(world.Vec{X: x}, 0, world.Meters(4, 3, 0.2)), &object{}, geom.AxisLeast)
	}
	for gap, fails := range map[world.Length]bool{1: true, 4: false} {
		var r Referee
		r.checkJoints(new(upright(world.Meters(0, 1, -3), 0, world.Vec{})), world.Meters(0, 1, 3), []solid{wall(-2000), wall(2000 + gap)})
		assert.Equal(t, fails, r.first != nil, gap)
	}
}
