package world

import "github.com/latchkey/latchkey/internal/geom"

// The limits of space.
const (
	// MaxCoordinate is how far from the origin anything can be, along each axis: 1,000 km.
	MaxCoordinate Length = geom.MaxCoordinate
	// MaxSize is the longest side of any box: 4,096 m.
	MaxSize Length = geom.MaxSize
)
