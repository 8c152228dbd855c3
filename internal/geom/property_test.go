package geom

import (
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// agree compares an answer with the oracle's over many cases, of which a fair
// share must go each way.
func agree(t *testing.T, n int, answers func(d dice) (want, got bool, inputs []any)) {
	t.Helper()
	n *= *effort
	yes := 0
	cases(n, func(d dice) {
		want, got, inputs := answers(d)
		require.Equal(t, want, got, "%#v", inputs)
		if want {
			yes++
		}
	})
	assert.InDelta(t, 0.5, float64(yes)/float64(n), 0.45)
}

// brink bisects between a point where holds is true and one where it may not
// be, and returns one of the last two: a case within a millimetre of touching.
func (d dice) brink(in, out vec, holds func(vec) bool) vec {
	for between(in, out).longest() > 1 {
		middle := v(in.X+(out.X-in.X)/2, in.Y+(out.Y-in.Y)/2, in.Z+(out.Z-in.Z)/2)
		if holds(middle) {
			in = middle
		} else {
			out = middle
		}
	}
	return oneOf(d, in, out, d.spot())
}

func middleOf(b Box) vec {
	at, size := b.Pose()
	return inWorld(at.Add(v(0, size.Y/2, 0)))
}

func TestBoxOverlapAgreesWithOracle(t *testing.T) {
	agree(t, 1000, func(d dice) (bool, bool, []any) {
		a, b := d.box(), d.box()
		a.Origin = d.brink(middleOf(b), d.anywhere(), func(p vec) bool { a.Origin = p; return a.Overlaps(b) })
		require.Equal(t, a.Overlaps(b), b.Overlaps(a))
		return oracleBoxes(a, b), a.Overlaps(b), []any{a, b}
	})
}

func TestQueryBoxOverlapAgreesWithOracle(t *testing.T) {
	agree(t, 1000, func(d dice) (bool, bool, []any) {
		b, far := d.box(), oneOf(d, d.spot(), d.anywhere())
		query := Aligned(far, d.brink(middleOf(b), far, func(p vec) bool { return Aligned(far, p).Overlaps(b) }))
		require.Equal(t, query.Overlaps(b), b.Overlaps(query))
		return oracleBoxes(query, b), query.Overlaps(b), []any{query, b}
	})
}

func TestSphereOverlapAgreesWithOracle(t *testing.T) {
	agree(t, 1000, func(d dice) (bool, bool, []any) {
		b, radius := d.box(), d.upTo(oneOf(d, d.scale, MaxCoordinate))
		centre := d.brink(middleOf(b), d.anywhere(), func(p vec) bool { return b.OverlapsSphere(p, radius) })
		return oracleSphere(b, centre, radius), b.OverlapsSphere(centre, radius), []any{b, centre, radius}
	})
}

func TestBodyOverlapAgreesWithOracle(t *testing.T) {
	agree(t, 1000, func(d dice) (bool, bool, []any) {
		body, b := d.body(), d.box()
		out := d.anywhere()
		out.Y = oneOf(d, out.Y, middleOf(b).Y)
		body.At = d.brink(middleOf(b), out, func(p vec) bool { return placed(body, p).Overlaps(b) })
		var o obstacle
		o.around(&body, &b, frameOf(b.Yaw))
		require.Equal(t, body.Overlaps(b), o.holds(), "moves and queries disagree")
		return oracleSweep(body, body.At, b), body.Overlaps(b), []any{body, b}
	})
}

func TestSweepAgreesWithOracle(t *testing.T) {
	agree(t, 1500, func(d dice) (bool, bool, []any) {
		body, to := d.move()
		solid := Solid{Box: d.box()}
		meets := func(to vec) bool {
			_, _, hit := FirstHit(body, to, []Solid{solid})
			return hit || body.Overlaps(solid.Box)
		}
		to = oneOf(d, to, d.brink(middleOf(solid.Box), to, meets))
		return oracleSweep(body, to, solid.Box), meets(to), []any{body, to, solid.Box}
	})
}

func TestTheUsualCasesAgreeWithTheGeneralTest(t *testing.T) {
	cases(20000**effort, func(d dice) {
		body, to := d.move()
		solid := Solid{Box: d.box(), Across: AxisLeast}
		if oneOf(d, true, false) { // a short step from just beside it
			body.At = d.brink(middleOf(solid.Box), body.At, func(p vec) bool { return placed(body, p).Overlaps(solid.Box) })
			to = inWorld(body.At.Add(d.offset(oneOf[length](d, 2, 100))))
		}
		step := between(body.At, to)
		want, wanted := solid.meetObstacle(&body, solid.frame(), step)
		if got, found := solid.meet(&body, step); got != want || found != wanted {
			t.Fatalf("%v %v, not %v %v: %#v", found, got, wanted, want, []any{body, to, solid})
		}
	})
}

func TestClearancesNeverPromiseTooMuch(t *testing.T) {
	cases(20000**effort, func(d dice) {
		body, to := d.move()
		body.Radius = d.upTo(d.scale / 2)
		solid := Solid{Box: d.box()}
		inside := body.Overlaps(solid.Box)
		to = d.brink(body.At, oneOf(d, to, middleOf(solid.Box)), func(p vec) bool { return placed(body, p).Overlaps(solid.Box) == inside })
		ground, height := solid.Gaps(&body)
		if promised := max(ground, height, solid.Depth(&body)); placed(body, to).Overlaps(solid.Box) != inside {
			require.GreaterOrEqual(t, between(body.At, to).length()+1, promised-promised>>20, "%#v", []any{body, to, solid})
		}
		require.GreaterOrEqual(t, Stride(body.At, to), between(body.At, to).length())
	})
}

func TestWhatIsSurelyHiddenIsHidden(t *testing.T) {
	sure := 0
	cases(20000**effort, func(d dice) {
		solid := Solid{Box: d.box()}
		from, to := d.path()
		hides := func(p vec) bool { return solid.SurelyHides(from, []vec{p}) != 0 }
		if to = d.brink(inWorld(middleOf(solid.Box).Add(middleOf(solid.Box).Sub(d.spot()))), to, hides); hides(to) {
			sure++
			require.True(t, Blocked(from, to, []Solid{solid}), "%#v", []any{from, to, solid})
		}
	})
	assert.Greater(t, sure, 1000)
}

func TestCastAgreesWithOracle(t *testing.T) {
	agree(t, 1000, func(d dice) (bool, bool, []any) {
		solids := d.solids()
		from, to := d.path()
		to = oneOf(d, to, d.brink(middleOf(solids[0].Box), to, func(p vec) bool { _, _, hit := Cast(from, p, solids); return hit }))
		want, when := -1, whole(1)
		for i, solid := range solids {
			if at, hit := oracleCast(from, to, solid.Box); hit && below(at, when) {
				want, when = i, at
			}
		}
		index, at, hit := Cast(from, to, solids)
		if hit && index != want {
			if start, inSeam := oracleSeam(from, to, solids[index].Box, solids); inSeam && below(start, when) {
				want, when = index, start
			}
		}
		require.Equal(t, want, index, "%#v", []any{from, to, solids})
		for _, c := range [][3]length{{from.X, to.X, at.X}, {from.Y, to.Y, at.Y}, {from.Z, to.Z, at.Z}} {
			off := sub(mul(when, whole(c[1]-c[0])), whole(c[2]-c[0]))
			require.False(t, below(add(big.NewRat(1, 2), tiny(40)), off.Abs(off)), "not the nearest millimetre")
		}
		return want >= 0, hit, []any{from, to, solids}
	})
}

func TestBoundsAreTight(t *testing.T) {
	cases(500**effort, func(d dice) {
		b := d.box()
		r, corners := b.Bounds(), outline(b)
		lo, hi := corners[0], corners[0]
		for _, c := range corners {
			lo, hi = point{least(lo.x, c.x), least(lo.z, c.z)}, point{most(hi.x, c.x), most(hi.z, c.z)}
		}
		for _, spare := range []rat{sub(lo.x, whole(r.MinX)), sub(lo.z, whole(r.MinZ)), sub(whole(r.MaxX), hi.x), sub(whole(r.MaxZ), hi.z)} {
			require.True(t, spare.Sign() >= 0 && below(spare, whole(2)), "%v to spare around %#v", spare.FloatString(3), b)
		}
	})
}

// nearSolid reports whether the body is within 1 cm of one of the solids.
func nearSolid(body Body, solids []Solid) bool {
	// A margin of 5.5 mm on each axis reaches 9.6 mm at a corner.
	return slices.ContainsFunc(solids, func(s Solid) bool { return body.Overlaps(s.Grown(11, 11, 11)) })
}

func TestFirstHitStopsJustShort(t *testing.T) {
	cases(10000**effort, func(d dice) {
		body, to := d.move()
		solids := d.solids()
		index, stop, hit := FirstHit(body, to, solids)
		inputs := []any{body, to, solids}
		if !hit {
			require.Equal(t, to, stop)
			require.Equal(t, to, Slide(body, to, everything(solids)), "%#v", inputs)
			return
		}
		_, _, again := FirstHit(body, stop, solids)
		require.False(t, again, "the way to the stop is not free: %#v", inputs)
		_, _, alone := FirstHit(body, to, solids[index:index+1])
		require.True(t, alone, "%#v", inputs)
		require.True(t, nearSolid(placed(body, stop), solids), "%#v", inputs)
	})
}

// keepsOwnSide reports whether a leg takes the body no nearer to the mid-plane
// of a solid that it started in. For a wall it must keep some axis.
func keepsOwnSide(start Body, path []vec, s Solid) bool {
	if s.Across == AxisLeast {
		return slices.ContainsFunc([]Axis{AxisX, AxisY, AxisZ}, func(axis Axis) bool {
			return keepsOwnSide(start, path, Solid{Box: s.Box, Across: axis})
		})
	}
	last := oracleSide(start, s.Box, s.Across)
	positive := last.Sign() > 0
	for _, at := range path {
		side := oracleSide(placed(start, at), s.Box, s.Across)
		if positive && below(side, last) || !positive && below(last, side) {
			return false
		}
		last = side
	}
	return true
}

// slideChecked slides, and checks each promise of Slide on every leg.
func slideChecked(t *testing.T, body Body, to vec, solids []Solid) vec {
	t.Helper()
	field := &tracer{solids: solids}
	end := Slide(body, to, field)
	inputs := []any{body, to, solids}
	path := append([]vec{body.At}, field.path...)
	if !slices.Contains(path, end) {
		path = append(path, end)
	}
	path = slices.Compact(path)
	require.Equal(t, inWorld(end), end)
	require.True(t, end == body.At || DistanceSquared(end, to) < DistanceSquared(body.At, to), "no nearer: %#v", inputs)
	var travelled int64
	for i := 1; i < len(path); i++ {
		travelled += between(path[i-1], path[i]).length()
	}
	asked := between(body.At, to).length()
	require.LessOrEqual(t, travelled, asked+asked>>22+10, "too far: %#v", inputs)
	for _, solid := range solids {
		if body.Overlaps(solid.Box) {
			require.True(t, keepsOwnSide(body, path, solid), "neared a mid-plane: %#v", inputs)
			continue
		}
		for i := 1; i < len(path); i++ {
			require.False(t, oracleSweep(placed(body, path[i-1]), path[i], solid.Box), "leg %d enters a solid: %#v", i, inputs)
		}
	}
	if end != to {
		near := func(at vec) bool { return nearSolid(placed(body, at), solids) }
		require.True(t, slices.ContainsFunc(path, near), "stopped by nothing: %#v", inputs)
	}
	return end
}

func TestSlideKeepsItsPromises(t *testing.T) {
	cases(1500**effort, func(d dice) {
		body, to := d.move()
		solids := d.solids()
		body.At = slideChecked(t, body, oneOf(d, to, middleOf(solids[0].Box)), solids)
		slideChecked(t, body, to, solids)
	})
}
