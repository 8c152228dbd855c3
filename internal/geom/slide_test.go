package geom

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/components"
)

type (
	vec    = components.Vec
	length = components.Length
	angle  = components.Angle
)

func v(x, y, z length) vec { return vec{X: x, Y: y, Z: z} }

// everything is a broad phase that dismisses nothing.
type everything []Solid

func (e everything) SolidsAlong(Body, vec) []Solid { return e }

func person(at vec) Body { return Body{At: at, Size: v(0, 2000, 0), Radius: 400} }

func wall(at vec, yaw angle, size vec) Solid {
	return Solid{Box: Upright(at, yaw, size), Across: AxisLeast}
}

func TestSlideAgainstAFace(t *testing.T) {
	field := everything{wall(v(0, 0, 0), 0, v(20000, 2400, 100))}
	start := person(v(0, 0, -3000))
	assert.Equal(t, v(0, 0, -450), Slide(start, v(0, 0, 50000), field), "stops touching")
	assert.Equal(t, v(3000, 0, -450), Slide(start, v(3000, 0, 3000), field), "slides with the rest")
	assert.Equal(t, v(700, 5, -450), Slide(start, v(700, 5, -450), field), "may end touching")
	assert.Equal(t, start.At, Slide(start, start.At, field))
}
