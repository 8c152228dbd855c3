package geom

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/components"
)

// eitherShape runs a test for a cylinder and for a box of the same width.
func eitherShape(t *testing.T, test func(t *testing.T, body func(at vec) Body)) {
	t.Run("cylinder", func(t *testing.T) { test(t, person) })
	t.Run("box", func(t *testing.T) { test(t, func(at vec) Body { return cart(at, 0) }) })
}

func TestSlideAgainstAFace(t *testing.T) {
	eitherShape(t, func(t *testing.T, body func(vec) Body) {
		field := everything{wall(v(0, 0, 0), 0, v(20000, 2400, 100))}
		start := body(v(0, 0, -3000))
		assert.Equal(t, v(0, 0, -450), Slide(start, v(0, 0, MaxCoordinate), field), "stops touching")
		assert.Equal(t, v(3000, 0, -450), Slide(start, v(3000, 0, 3000), field), "slides with the rest")
		assert.Equal(t, v(700, 5, -450), Slide(start, v(700, 5, -450), field), "may end touching")
		assert.Equal(t, start.At, Slide(start, start.At, field))
	})
}

func TestSlideLandsOnFlushTopsAndMeetsCeilings(t *testing.T) {
	eitherShape(t, func(t *testing.T, body func(vec) Body) {
		floor := everything{wall(v(4000, 0, 0), 0, v(4000, 200, 4000)), wall(v(0, 0, 0), 0, v(4000, 200, 4000))}
		assert.Equal(t, v(5000, 200, 70), Slide(body(v(0, 1000, 0)), v(5000, -9000, 70), floor))
		assert.Equal(t, v(1680, 200, 0), Slide(body(v(1600, 200, 0)), v(1680, 100, 0), floor), "at the very seam")
		assert.Equal(t, v(900, -2000, 0), Slide(body(v(0, -3000, 0)), v(900, 5000, 0), floor))
	})
}

func TestSlideClimbsPastStackedWalls(t *testing.T) {
	eitherShape(t, func(t *testing.T, body func(vec) Body) {
		for _, proud := range []length{0, 2} {
			stack := everything{wall(v(0, 2000, -proud), 0, v(4000, 2000, 200)), wall(v(0, 0, 0), 0, v(4000, 2000, 200))}
			assert.Equal(t, v(0, 80, -500-proud), Slide(body(v(0, 0, -500)), v(0, 80, -480), stack))
		}
	})
}

func TestSlidePassesAGapExactlyItsWidth(t *testing.T) {
	eitherShape(t, func(t *testing.T, body func(vec) Body) {
		gap := func(width length) everything {
			return everything{wall(v(-1400, 0, 0), 0, v(2000, 2400, 200)), wall(v(600+width, 0, 0), 0, v(2000, 2400, 200))}
		}
		assert.Equal(t, v(0, 0, 3000), Slide(body(v(0, 0, -3000)), v(0, 0, 3000), gap(800)))
		assert.Less(t, Slide(body(v(0, 0, -3000)), v(0, 0, 3000), gap(799)).Z, length(-100))
	})
}

func TestSlideGlancesOffACorner(t *testing.T) {
	post := everything{wall(v(-1000, 0, 1000), 0, v(2000, 2400, 2000))}
	// Contact is at (240, -320), where the tangent is (0.8, 0.6); 0.6 of the 1 m left goes along it.
	assert.Equal(t, v(720, 0, 40), slideChecked(t, person(v(240, 0, -2000)), v(240, 0, 680), post))
	assert.Equal(t, v(399, 0, -400), Slide(cart(v(399, 0, -2000), 0), v(399, 0, 680), post), "a lone ledge is no seam")
}

func TestSlideStaysWithinTheWorld(t *testing.T) {
	slanted := everything{wall(v(MaxCoordinate, 0, 0), -components.QuarterTurn/2, v(20000, 2400, 100))}
	end := slideChecked(t, person(v(MaxCoordinate-1000, 0, -5000)), v(MaxCoordinate-1000, 0, 9000), slanted)
	assert.InDelta(t, int(MaxCoordinate), int(end.X), 1)
}

func TestABodyInsideLeavesOnItsOwnSide(t *testing.T) {
	eitherShape(t, func(t *testing.T, body func(vec) Body) {
		barrier := everything{{Box: Upright(v(0, 0, 0), 0, v(1450, 2650, 100)), Across: AxisZ}}
		assert.Equal(t, v(0, 0, 3000), Slide(body(v(0, 0, 1)), v(0, 0, 3000), barrier))
		assert.Equal(t, v(300, 9, 1), Slide(body(v(0, 0, 1)), v(300, 9, -3000), barrier), "the rest is slid off")
		assert.Equal(t, v(0, 0, 0), Slide(body(v(0, 0, 0)), v(0, 0, 3000), barrier), "a tie is the negative side")
		assert.Equal(t, v(0, 0, -3000), Slide(body(v(0, 0, 0)), v(0, 0, -3000), barrier))

		index, stop, hit := FirstHit(body(v(0, 0, 1)), v(300, 0, 0), barrier)
		assert.Equal(t, []any{0, v(0, 0, 1), true}, []any{index, stop, hit})
	})
}

func TestAWallsMidPlaneLiesAcrossLeastPenetration(t *testing.T) {
	eitherShape(t, func(t *testing.T, body func(vec) Body) {
		block := everything{wall(v(0, 0, 0), 0, v(4000, 3000, 4000))}
		assert.Equal(t, v(2300, 0, 0), Slide(body(v(2300, 0, 900)), v(0, 0, 0), block))
		assert.Equal(t, v(0, 0, -2300), Slide(body(v(900, 0, -2300)), v(0, 0, 0), block))
		assert.Equal(t, v(0, 2900, 0), Slide(body(v(900, 2900, 900)), v(0, 0, 0), block))
	})
}

func TestABodyInMoreSolidsThanFitStillKeepsEverySide(t *testing.T) {
	var fan everything
	for i := range angle(20) {
		fan = append(fan, Solid{Box: Upright(v(0, 0, 0), 100*i, v(4000, 2400, 100)), Across: AxisZ})
	}
	assert.Equal(t, v(0, 50, -200), slideChecked(t, person(v(0, 0, -200)), v(3000, 50, 0), fan))
	assert.Equal(t, v(0, 0, -3000), slideChecked(t, person(v(0, 0, -200)), v(0, 0, -3000), fan))
}
