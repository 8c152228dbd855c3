package relay

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/latchkey/latchkey/components"
	"github.com/latchkey/latchkey/internal/geom"
	"github.com/latchkey/latchkey/internal/query"
	"github.com/latchkey/latchkey/internal/store"
)

// furnish builds a room at any yaw, whose walls may have slits or be low, around a secret that may poke through them.
func furnish(s *store.Store, random *rand.Rand) store.Object {
	within := func(most components.Length) components.Length { return components.Length(random.IntN(int(most))) }
	yaw, id := components.Angle(random.IntN(4)<<14+random.IntN(2)*random.IntN(1<<14)), components.ID(0)
	add := func(kind components.Kind, at components.Vec, turn components.Angle, size components.Vec) store.Object {
		id++
		return s.Insert(&store.ObjectRecord{
			Identity:  components.Identity{ID: id, Kind: kind},
			Placement: components.Placement{At: geom.Rotate(at, yaw+turn), Yaw: (yaw + turn).Normalized(), Size: size},
		})
	}
	for side := range components.Angle(4) {
		for _, x := range []components.Length{-1100, 1100} {
			size := components.Vec{X: 2200, Y: 3000, Z: 50 + within(300)}
			switch random.IntN(12) {
			case 0:
				size.X -= 20 + within(1000)
			case 1:
				size.Y = 1 + within(3000)
			}
			add(components.KindWall, components.Vec{X: x, Z: 2000}, side*components.QuarterTurn, size)
		}
	}
	at := components.Vec{X: within(4000) - 2000, Y: within(2) * within(1500), Z: within(4000) - 2000}
	return add(components.KindStorage, at, components.Angle(random.IntN(1<<16)), components.Vec{X: 1 + within(1500), Y: 1 + within(1000), Z: 1 + within(800)})
}

func TestAHorizonHidesMostOfWhatIsHiddenAndNothingThatIsSeen(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 9))
	var seen, hidden, spared int
	for room := range 300 {
		s := store.New(store.Rules{TickRate: 50, RegionSize: 128 * components.Meter}, store.Server)
		r := New(s)
		secret := furnish(s, random)
		listed := r.listingOf(secret)
		for range 100 {
			viewer := components.Body{Size: components.Vec{Y: 1800}}
			viewer.At = geom.Rotate(components.Vec{X: components.Length(5000 + random.IntN(40_000))}, components.Angle(random.IntN(1<<16)))
			viewer.At.Y = components.Length(random.IntN(8) / 7 * (random.IntN(40_000) - 20_000))
			switch sees, behind := r.query.Sees(&viewer, secret), r.behindHorizon(&listed, query.Eye(&viewer)); {
			case sees && behind:
				t.Fatalf("in room %d, %+v is seen from %v", room, *secret.Placement(), viewer.At)
			case sees:
				seen++
			case behind:
				spared++
				fallthrough
			default:
				hidden++
			}
		}
	}
	assert.Greater(t, seen, 3000)
	assert.Greater(t, spared, hidden/2)
}
