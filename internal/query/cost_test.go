package query

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/store"
)

const meter = components.Meter

type vec = components.Vec

// walls is a store that holds nothing else.
type walls struct {
	*Query
	last components.ID
}

func newWalls() *walls {
	return &walls{Query: New(store.New(store.Rules{SealJoints: true}, store.Server))}
}

func (w *walls) add(at vec, yaw components.Angle, length components.Length) {
	w.last++
	w.store.Insert(&store.ObjectRecord{
		Identity:  components.Identity{ID: w.last, Kind: components.KindWall},
		Placement: components.Placement{At: at, Yaw: yaw, Size: vec{X: length, Y: 3 * meter, Z: 200}},
	})
}

func (w *walls) all() (solids []geom.Solid) {
	for _, id := range w.store.AppendObjectIDs(nil) {
		o, _ := w.store.Object(id)
		solids = o.AppendSolids(solids)
	}
	return solids
}

type everything []geom.Solid

func (e everything) SolidsAlong(geom.Body, vec) []geom.Solid { return e }

var walker = geom.Body{Size: vec{Y: 2 * meter}, Radius: 400}

func TestALongWayIsSearchedOnlyAsFarAsItIsFree(t *testing.T) {
	w := newWalls()
	for i := range components.Length(1000) {
		w.add(vec{X: 1500 + 3*meter*i, Z: 1500 + 3*meter*i}, components.QuarterTurn/2, 6*meter)
	}
	far := vec{X: 3000 * meter, Z: 3000 * meter}
	assert.Less(t, w.SlideBody(walker, far).X, 2*meter)
	assert.Less(t, len(w.nearby), 10)
	assert.Equal(t, components.ID(1), w.Shot(vec{}, far).Object)
	assert.Less(t, len(w.nearby), 10)
}

func TestAMoveLooksAtNoWallThatIsOnlyOverItsGround(t *testing.T) {
	w := newWalls()
	for i := range components.Length(100) {
		w.add(vec{Y: 3 * meter * (i + 1)}, 0, 4*meter)
		w.add(vec{X: 50*meter + 3*meter*i}, components.QuarterTurn/2, 2000*meter)
	}
	w.SlideBody(walker, vec{X: meter})
	assert.Empty(t, w.nearby)
}

func TestShortenedSearchesAgreeWithTestingEverySolid(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	within := func(reach components.Length) components.Length {
		return components.Length(rng.Int32N(2*int32(reach))) - reach
	}
	spot := func() vec { return vec{X: within(60 * meter), Y: within(2 * meter), Z: within(60 * meter)} }
	w := newWalls()
	for range 100 {
		w.add(spot(), components.Angle(rng.Int32N(int32(components.FullTurn))), []components.Length{meter, 4 * meter, 8 * meter, 70 * meter}[rng.IntN(4)])
	}
	var targets [20][3]vec
	for i := range targets {
		at := spot()
		targets[i] = [...]vec{at, at.Add(vec{X: 500}), at.Add(vec{Y: 500, Z: 500})}
	}
	const cases = 1500
	seen := 0
	for i := range cases {
		if o, ok := w.store.Object(components.ID(i / 40)); ok { // perhaps one that has hidden something
			w.store.Delete(o)
		}
		solids, points, body := w.all(), targets[i%len(targets)][:], walker
		if body.At = spot(); i%3 == 0 {
			body.At = points[0].Add(vec{X: within(5 * meter), Z: within(5 * meter)})
		}
		require.Equal(t, geom.Slide(body, points[0], everything(solids)), w.SlideBody(body, points[0]))
		_, at, _ := geom.CastSealed(body.At, points[0], solids)
		require.Equal(t, at, w.Shot(body.At, points[0]).At)
		visible := slices.ContainsFunc(points, func(p vec) bool { return !geom.Blocked(body.At, p, solids) })
		require.Equal(t, visible, w.AnyLineClear(body.At, points, nil))
		if visible {
			seen++
		}
	}
	assert.InDelta(t, 0.5, float64(seen)/cases, 0.35)
}
