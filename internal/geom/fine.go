package geom

import (
	"math"
	"slices"
)

// fine is an offset in 2^-16 mm: a point on a path, before it is rounded to the
// millimetres that positions are kept in.
type fine vector

const (
	fineBits = 16
	fineUnit = 1 << fineBits
)

func (v vector) fine() fine { return fine(v.times(fineUnit)) }

func (f fine) scaled(by ratio) fine {
	if f.y != 0 { // most steps are level
		f.y = mulDiv(f.y, by.num, by.den)
	}
	return fine{mulDiv(f.x, by.num, by.den), f.y, mulDiv(f.z, by.num, by.den)}
}

func (f fine) nearest() vector {
	return vector{divRound(f.x, fineUnit), divRound(f.y, fineUnit), divRound(f.z, fineUnit)}
}

// cutTo shortens f to at most the given millimetres. A limit below zero leaves nothing.
func (f fine) cutTo(limit int64) fine {
	limit = max(0, limit)
	if length := vector(f).length(); length > limit*fineUnit {
		return f.scaled(ratio{limit * fineUnit, length})
	}
	return f
}

// backed shortens f by the given millimetres, or to nothing.
func (f fine) backed(by int64) fine {
	if by == 0 {
		return f
	}
	length := vector(f).length()
	if length <= by*fineUnit {
		return fine{}
	}
	return f.scaled(ratio{length - by*fineUnit, length})
}

// round returns the nearest of the whole offsets around f that is acceptable, and
// of two as near the lesser. A component that is already whole stays as it is.
func (f fine) round(acceptable func(vector) bool) (vector, bool) {
	const part = fineUnit - 1
	floor, over := vector{f.x >> fineBits, f.y >> fineBits, f.z >> fineBits}, vector{f.x & part, f.y & part, f.z & part}
	// A corner is three bits, under what rounding up on those axes adds to the squared error.
	var corners [8]int64
	count := 1
	for bit, over := range [...]int64{over.z, over.y, over.x} {
		if over != 0 {
			for i := range count {
				corners[count+i] = corners[i] + (fineUnit-2*over)<<3 + 1<<bit
			}
			count *= 2
		}
	}
	for range count {
		best := slices.Min(corners[:count])
		if step := floor.add(vector{best >> 2 & 1, best >> 1 & 1, best & 1}); acceptable(step) {
			return step, true
		}
		corners[slices.Index(corners[:count], best)] = math.MaxInt64
	}
	return vector{}, false
}
