package geom

// fine is an offset in 2^-16 mm: a point on a path, before it is rounded to the
// millimetres that positions are kept in.
type fine vector

const (
	fineBits = 16
	fineUnit = 1 << fineBits
)

func (v vector) fine() fine { return fine(v.times(fineUnit)) }

func (f fine) scaled(by ratio) fine {
	return fine{mulDiv(f.x, by.num, by.den), mulDiv(f.y, by.num, by.den), mulDiv(f.z, by.num, by.den)}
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

// round returns the nearest of the whole offsets around f that is acceptable.
// A component that is already whole stays as it is.
func (f fine) round(acceptable func(vector) bool) (vector, bool) {
	var (
		corners [8]vector
		errors  [8]int64
		count   int
	)
	for x := f.x >> fineBits; x<<fineBits < f.x+fineUnit; x++ {
		for y := f.y >> fineBits; y<<fineBits < f.y+fineUnit; y++ {
			for z := f.z >> fineBits; z<<fineBits < f.z+fineUnit; z++ {
				off := vector{x, y, z}.times(fineUnit).sub(vector(f))
				i := count
				for ; i > 0 && errors[i-1] > off.dot(off); i-- {
					corners[i], errors[i] = corners[i-1], errors[i-1]
				}
				corners[i], errors[i] = vector{x, y, z}, off.dot(off)
				count++
			}
		}
	}
	for _, corner := range corners[:count] {
		if acceptable(corner) {
			return corner, true
		}
	}
	return vector{}, false
}
