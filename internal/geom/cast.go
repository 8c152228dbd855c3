package geom

import "github.com/latchkey/latchkey/components"

// Cast returns the first solid that the segment enters and where, to the nearest
// millimetre. A tie goes to the lower index. A segment that starts inside hits
// at from; one that only touches a surface misses. A miss returns -1 and to.
func Cast(from, to components.Vec, solids []Solid) (index int, at components.Vec, hit bool) {
	var (
		o     obstacle
		first ratio
	)
	step := between(from, to)
	swept := sweptBy(&Body{At: from}, step)
	index = -1
	for i := range solids {
		if swept.misses(&solids[i].Box) {
			continue
		}
		o.aroundPoint(from, &solids[i].Box)
		if enter, ok := o.meet(step); ok && (index < 0 || enter.at.less(first)) {
			index, first = i, enter.at
		}
	}
	if index < 0 {
		return -1, to, false
	}
	return index, vectorOf(from).add(step.fine().scaled(first).nearest()).vec(), true
}
