package geom

import "github.com/latchkey/latchkey/components"

// Rect is a closed rectangle on the ground, for the broad phase.
type Rect struct{ MinX, MinZ, MaxX, MaxZ components.Length }

// Around returns the square that reaches r from at. The sums must fit a Length,
// as they do for any r up to [MaxCoordinate].
func Around(at components.Vec, r components.Length) Rect {
	return Rect{at.X - r, at.Z - r, at.X + r, at.Z + r}
}

// Union returns the least rectangle that contains both.
func (r Rect) Union(other Rect) Rect {
	return Rect{min(r.MinX, other.MinX), min(r.MinZ, other.MinZ), max(r.MaxX, other.MaxX), max(r.MaxZ, other.MaxZ)}
}

// Grown returns r with a margin on each side, under the same limit as [Around].
func (r Rect) Grown(margin components.Length) Rect {
	return Rect{r.MinX - margin, r.MinZ - margin, r.MaxX + margin, r.MaxZ + margin}
}

// Meets reports whether the rectangles share a point, if only on an edge.
func (r Rect) Meets(other Rect) bool {
	// One test of four signs, because four branches would be four mispredictions.
	// The differences fit, as rectangles stay within a few MaxSize of the world.
	return (other.MaxX-r.MinX)|(r.MaxX-other.MinX)|(other.MaxZ-r.MinZ)|(r.MaxZ-other.MinZ) >= 0
}

// Contains reports whether every point of other is in r.
func (r Rect) Contains(other Rect) bool {
	return r.MinX <= other.MinX && other.MaxX <= r.MaxX && r.MinZ <= other.MinZ && other.MaxZ <= r.MaxZ
}
