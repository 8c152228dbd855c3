package plan

import "github.com/latchkey/latchkey/world"

const (
	maxCoordinate = 1_000_000 * world.Meter
	maxSize       = 4096 * world.Meter
)

func defaultSize(kind world.Kind) world.Vec {
	return map[world.Kind]world.Vec{
		world.Door: world.Meters(1.2, 2.4, 0.2), world.Shutter: world.Meters(1.2, 1.2, 0.1), world.Gate: world.Meters(4, 3, 0.2),
		world.Hatch: world.Meters(1.2, 0.2, 1.2), world.Slider: world.Meters(2, 2.4, 0.2),
	}[kind]
}
