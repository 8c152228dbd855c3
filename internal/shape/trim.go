package shape

import (
	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
)

// play keeps rounding from deciding whether a wall lies along an edge.
const play = 2 * geom.Half(geom.MaxPlay)

// Trimmer cuts barriers back from the far side of thin walls and floors. It
// keeps only scratch, and the zero value is ready.
type Trimmer struct {
	covers []cover
	boxes  []geom.Box
}

// edge is a side of a doorway, in the plane of its barrier.
type edge struct {
	out, along geom.Axis
	sign       geom.Half // of the outward direction
}

// limit returns how far outward a box reaches.
func (e edge) limit(b *geom.Box) geom.Half { return max(e.sign*b.Min[e.out], e.sign*b.Max[e.out]) }

// start returns how far outward a box begins.
func (e edge) start(b *geom.Box) geom.Half { return min(e.sign*b.Min[e.out], e.sign*b.Max[e.out]) }

// between returns the box with a new outward range.
func (e edge) between(b geom.Box, start, limit geom.Half) geom.Box {
	b.Min[e.out], b.Max[e.out] = min(e.sign*start, e.sign*limit), max(e.sign*start, e.sign*limit)
	return b
}

// cover is a stretch of an edge on which the margin ends early, inside a wall.
type cover struct {
	edge            edge
	from, to, limit geom.Half
}

// Barrier returns a door's barrier among some walls, until the next call. Where
// the margin would come out on the far side of a wall, it ends in the middle of
// that wall instead, so it still seals any gap up to there. The first box is
// what no wall cuts off; others follow only where walls lie along part of an edge.
func (t *Trimmer) Barrier(s Shape, rule BarrierRule, walls []geom.Box) []geom.Box {
	doorway, whole := s.Box(), s.Barrier(rule)
	u, v := x, y
	if s.Kind == components.KindHatch {
		v = z
	}
	edges := [...]edge{{u, v, -1}, {u, v, 1}, {v, u, -1}, {v, u, 1}}

	core := whole
	t.covers = t.covers[:0]
	for i := range walls {
		seen, square := walls[i].Seen(doorway), (walls[i].Yaw-doorway.Yaw)%components.QuarterTurn == 0
		for _, e := range edges {
			// Most walls plainly end short of an edge, or far beyond its margin.
			if far := e.limit(&seen); far < e.limit(&doorway)-play || (square || e.out == y) && far-far/1000 > e.limit(&whole)+play {
				continue
			}
			if c, ok := e.coverBy(&walls[i], &doorway, &whole, 2*geom.Half(rule.Thickness)); ok {
				t.covers = append(t.covers, c)
				core = e.between(core, e.start(&core), min(e.limit(&core), c.limit))
			}
		}
	}
	t.boxes = append(t.boxes[:0], core)
	for _, e := range edges {
		if e.limit(&core) < e.limit(&whole) {
			t.addUncovered(e, e.limit(&doorway), e.limit(&whole))
		}
	}
	return t.boxes
}

// coverBy reports whether the margin at an edge passes right through a wall, and where.
func (e edge) coverBy(wall, doorway, whole *geom.Box, thickness geom.Half) (cover, bool) {
	start, limit := e.limit(doorway), e.limit(whole)
	beyond := limit
	if (wall.Yaw-doorway.Yaw)%components.QuarterTurn != 0 && e.out != y {
		beyond += thickness // a corner of the barrier comes out of a slanting wall before the rest
	}
	// A wall that only stands beside an end of the edge is not along it.
	strip, inset := e.between(*whole, start-play, beyond), min(play, (doorway.Max[e.along]-doorway.Min[e.along])/4)
	strip.Min[e.along], strip.Max[e.along] = doorway.Min[e.along]+inset, doorway.Max[e.along]-inset
	if !strip.Overlaps(*wall) || e.between(strip, beyond-1, beyond).Overlaps(*wall) {
		return cover{}, false
	}
	part := strip.ShrunkTo(*wall)
	c := cover{e, part.Min[e.along] - play, part.Max[e.along] + play, max(start, (max(start, e.start(&part))+e.limit(&part))/2)}
	// A corner of the margin goes with the end of the edge beside it.
	if c.from <= strip.Min[e.along] {
		c.from = whole.Min[e.along]
	}
	if c.to >= strip.Max[e.along] {
		c.to = whole.Max[e.along]
	}
	return c, c.limit < limit
}

// addUncovered adds the stretches of an edge on which the margin reaches farther than the first box.
func (t *Trimmer) addUncovered(e edge, start, whole geom.Half) {
	core := t.boxes[0]
	for from := core.Min[e.along]; from < core.Max[e.along]; {
		to, limit := core.Max[e.along], whole
		for _, c := range t.covers {
			switch {
			case c.edge != e || c.to <= from:
			case c.from > from:
				to = min(to, c.from)
			default:
				to, limit = min(to, c.to), min(limit, c.limit)
			}
		}
		if limit > e.limit(&core) {
			stretch := e.between(core, start, limit)
			stretch.Min[e.along], stretch.Max[e.along] = from, to
			t.boxes = append(t.boxes, stretch)
		}
		from = to
	}
}
