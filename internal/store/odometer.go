package store

import "math/bits"

// odometer counts the millimetres that an actor has gone. Each of its neighbours
// is due at the reading before which it cannot be reached, and is not looked at
// until then. The readings are lanes of 15 bits, so that a few subtractions test all.
type odometer struct {
	due     [dueWords]uint64 // neighbour i has lane i/dueWords of word i%dueWords
	reading int32
}

const (
	dueWords      = 8
	maxNeighbours = 4 * dueWords
	never         = 1<<15 - 1
	everyLane     = 0x0001_0001_0001_0001
)

// dueSet has a bit for each of some neighbours.
type dueSet uint64

// next takes the first neighbour out of a set that is not empty.
func (d *dueSet) next() int {
	bit := bits.TrailingZeros64(uint64(*d))
	*d &= *d - 1
	return (bit/16*dueWords + bit%dueWords) % maxNeighbours
}

// reset makes the first so many neighbours due at once.
func (o *odometer) reset(count int) {
	o.reading = 0
	for word := range o.due {
		lanes := (count - word + dueWords - 1) / dueWords
		o.due[word] = never * everyLane << (16 * lanes)
	}
}

// dueWithin returns the neighbours that can be reached within a distance that takes the reading short of never.
func (o *odometer) dueWithin(distance int64) dueSet {
	const guards = everyLane << 15
	limit, d := uint64(int64(o.reading)+distance)*everyLane|guards, &o.due
	return dueSet((limit-d[0])&guards>>15 | (limit-d[1])&guards>>14 | (limit-d[2])&guards>>13 | (limit-d[3])&guards>>12 |
		(limit-d[4])&guards>>11 | (limit-d[5])&guards>>10 | (limit-d[6])&guards>>9 | (limit-d[7])&guards>>8)
}

// postpone notes that a neighbour cannot be reached within a distance, which may be negative.
func (o *odometer) postpone(neighbour int, distance int64) {
	word, shift := &o.due[uint(neighbour)%dueWords], uint(neighbour)/dueWords*16
	*word = *word&^(never<<shift) | uint64(max(0, min(never, int64(o.reading)+distance)))<<shift
}

// lasts reports whether the reading stays short of never over a distance.
func (o *odometer) lasts(distance int64) bool { return int64(o.reading)+distance < never }

func (o *odometer) advance(distance int64) { o.reading = int32(min(never, int64(o.reading)+distance)) }
